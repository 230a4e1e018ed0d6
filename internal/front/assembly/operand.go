package assembly

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// operand reads a source such as -c3[a0.x + 1]_abs.xy, or a destination.
func (p *parser) operand(isSource bool) (o ir.Operand) {
	var adjust ir.SM1Adjust
	switch p.more(); {
	case p.glued("-"):
		o.Mod = ir.NegMod
	case p.glued("!"):
		o.Mod = ir.NotMod
	case p.glued("1"):
		adjust = ir.AdjustComplement
		p.expect("-")
	}
	o.Path = p.register()
	o.Path.Notes.Adjust = adjust
	p.sourceModifier(&o)
	if p.accept("[") {
		p.index(o.Path)
		p.sourceModifier(&o)
	}
	o.Swizzle = p.swizzle()
	for isSource && o.Len() < ir.MaxLanes { // the last lane repeats
		o.Swizzle = o.Swizzle.Append(o.Swizzle.At(o.Len() - 1))
	}
	if p.sourceModifier(&o); o.Swizzle == ir.Identity(ir.MaxLanes) && slices.Contains(laneless[:], o.Path.File) {
		o.Swizzle = 0
	}
	return o
}

var (
	laneless  = [...]ir.RegisterFile{ir.SM1Sampler, ir.SM1LabelFile, ir.SM1IntConst, ir.SM1BoolConst, ir.SM1LoopCounter}
	unindexed = [...]ir.RegisterFile{
		ir.SM1OutPosition, ir.SM1OutFog, ir.SM1OutPointSize, ir.SM1OutDepth, ir.SM1LoopCounter, ir.SM1Position, ir.SM1Face,
	}
)

func (p *parser) register() *ir.Path {
	p.more()
	name := p.span(letters)
	for file := ir.SM1Temp; file <= ir.SM1Predicate; file++ {
		switch {
		case !strings.EqualFold(file.Info().Name, name):
		case slices.Contains(unindexed[:], file):
			return ir.Register(file)
		case strings.HasPrefix(p.text[p.at:], "["):
			return ir.Register(file, 0)
		default:
			return ir.Register(file, p.integer())
		}
	}
	p.fail(diag.AssemblySyntax, "syntax error: expected a register, not '%s'", name)
	return ir.Register(ir.SM1Temp, 0)
}

func (p *parser) integer() int {
	n, err := strconv.ParseUint(p.span(digits), 10, 16)
	if err != nil {
		p.fail(diag.AssemblySyntax, "syntax error: expected a register's number")
	}
	return int(n)
}

// index reads a sum of numbers and of one address register, up to its bracket.
func (p *parser) index(path *ir.Path) {
	if len(path.Index) == 0 {
		p.fail(diag.AssemblySyntax, "syntax error: %s takes no index", path.File.Info().Name)
		return
	}
	for x, more := &path.Index[0], true; more; more = p.accept("+") {
		if p.more() && strings.IndexByte(digits, p.text[p.at]) >= 0 || !x.IsConst() {
			x.Offset += p.integer()
		} else if x.Dynamic = p.register().Whole(); x.Dynamic.Path.File != ir.SM1LoopCounter {
			x.Dynamic.Swizzle = ir.Pick(p.swizzle().At(0))
		}
	}
	p.expect("]")
}

func (p *parser) sourceModifier(o *ir.Operand) {
	if !p.glued("_") {
		return
	}
	word := strings.NewReplacer("db", "dz", "da", "dw").Replace(p.span(letters + digits))
	if adjust := slices.Index(ir.NoAdjust.Names(), word); word == "abs" {
		o.Mod |= ir.AbsMod
	} else if adjust > 0 && o.Path.Notes.Adjust == ir.NoAdjust {
		o.Path.Notes.Adjust = ir.SM1Adjust(adjust)
	} else {
		p.fail(diag.AssemblySyntax, "syntax error: '_%s' cannot modify this source", word)
	}
}

func (p *parser) swizzle() (s ir.Swizzle) {
	if !p.glued(".") {
		return ir.Identity(ir.MaxLanes)
	}
	word := p.span(letters)
	if word == "" || len(word) > ir.MaxLanes || strings.Trim(word, "xyzwrgba") != "" {
		p.fail(diag.AssemblySyntax, "syntax error: '%s' is no swizzle", word)
		return ir.Identity(ir.MaxLanes)
	}
	for i := range len(word) {
		s = s.Append(strings.IndexByte("xyzwrgba", word[i]) % ir.MaxLanes)
	}
	return s
}
