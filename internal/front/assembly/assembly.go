// Package assembly parses the Direct3D 9 assembly in an effect's asm blocks.
// The rules of each profile are left to the validator of the bytecode.
package assembly

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	pp "github.com/hlslpipe/hlslpipe/internal/front/preprocess"
	"github.com/hlslpipe/hlslpipe/ir"
)

// parser reads characters, as the tokens of HLSL split a word such as ps.1.1 in the wrong places.
type parser struct {
	text string
	// places has the position of each byte of text, and of its end.
	places []diag.Pos
	at     int
	target ir.Target
	err    *diag.Message
}

// Parse returns a unit at level registers, or nil after it has logged an error. pos is that of the block.
func Parse(tokens []pp.Token, pos diag.Pos, log *diag.Log) *ir.Unit {
	p := newParser(tokens, pos)
	p.version()
	f := ir.NewFunc("main", ir.Entry)
	for b := ir.AtEnd(f.Body, pos); p.more(); {
		p.instruction(b)
	}
	if p.err != nil {
		log.Add(p.err)
		return nil
	}
	return &ir.Unit{Target: p.target, Level: ir.Registers, Pos: pos, Funcs: []*ir.Func{f}}
}

func newParser(tokens []pp.Token, pos diag.Pos) *parser {
	var text []byte
	p, inComment := &parser{}, false
	for _, t := range tokens {
		if inComment = inComment && !t.StartsLine || t.Kind == pp.Semicolon; inComment {
			continue
		}
		if t.StartsLine {
			text = append(text, '\n')
		} else if t.Spaced {
			text = append(text, ' ')
		}
		for text, pos = append(text, t.Text...), t.Pos; len(p.places) < len(text); {
			p.places = append(p.places, pos)
		}
	}
	for i, c := range text {
		if c >= 'A' && c <= 'Z' {
			text[i] += 'a' - 'A'
		}
	}
	p.text, p.places = string(text), append(p.places, pos)
	return p
}

func (p *parser) fail(code diag.Code, format string, args ...any) {
	if p.err == nil {
		p.err = diag.Errorf(code, p.places[max(p.at-1, 0)], format, args...)
	}
	p.at = len(p.text)
}

// more skips blanks, and reports whether anything follows.
func (p *parser) more() bool {
	p.span(" \n")
	return p.at < len(p.text)
}

// span takes a run of some characters.
func (p *parser) span(characters string) string {
	start := p.at
	for p.at < len(p.text) && strings.IndexByte(characters, p.text[p.at]) >= 0 {
		p.at++
	}
	return p.text[start:p.at]
}

// glued takes text that follows without a blank.
func (p *parser) glued(text string) bool {
	found := strings.HasPrefix(p.text[p.at:], text)
	if found {
		p.at += len(text)
	}
	return found
}

// accept takes text that follows on the same line.
func (p *parser) accept(text string) bool {
	p.span(" ")
	return p.glued(text)
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.fail(diag.AssemblySyntax, "syntax error: expected '%s'", text)
	}
}

const (
	digits  = "0123456789"
	letters = "abcdefghijklmnopqrstuvwxyz"
)

func (p *parser) version() {
	p.more()
	word := p.span(letters + digits + "._")
	name := strings.ReplaceAll(word, ".", "_")
	if strings.HasSuffix(name, "_1_0") { // the assembler of Direct3D 9 takes 1.0 as 1.1
		name = name[:len(name)-1] + "1"
	}
	known := "vs_1_1 vs_2_0 vs_2_x vs_2_sw vs_3_0 vs_3_sw ps_1_1 ps_1_2 ps_1_3 ps_1_4 ps_2_0 ps_2_x ps_2_sw ps_3_0 ps_3_sw"
	if p.target, _ = ir.ParseTarget(name); !slices.Contains(strings.Fields(known), name) {
		p.fail(diag.UnknownAssemblyVersion, "an asm block starts with its version, such as ps_2_0, not with '%s'", word)
	}
}

func (p *parser) instruction(b *ir.Builder) {
	var attrs ir.Attrs
	b.Pos, attrs.CoIssue = p.places[p.at], p.accept("+")
	if p.accept("(") {
		guard := p.operand(true)
		attrs.PredicateNot = guard.Mod == ir.NotMod
		for i := range attrs.Predicate {
			attrs.Predicate[i] = 1 << guard.Swizzle.At(i)
		}
		if p.expect(")"); guard.Path.File != ir.SM1Predicate {
			p.fail(diag.AssemblySyntax, "syntax error: only p0 can guard an instruction")
		}
	}
	p.more()
	words := strings.Split(p.span(letters+digits+"_"), "_")
	in := b.Do(p.opcode(words[0], &attrs))
	for _, word := range words[1:] {
		p.modifier(in, &attrs, word)
	}
	p.operands(in)
	// But for ps_1_x, Microsoft's assembler writes sub as an add of the negated source.
	if in.Op == ir.SM1Sub && len(in.Args) == 3 && (p.target.Stage == ir.Vertex || p.target.Major > 1) {
		in.Op = ir.SM1Add
		in.Args[2].Mod ^= ir.NegMod
	}
	if in.Op == ir.SM1Dcl && p.err == nil && attrs.Usage == ir.NoUsage && in.Args[0].Path.File == ir.SM1Input && p.target.Stage == ir.Vertex {
		p.fail(diag.AssemblySyntax, "syntax error: the dcl of a vertex input needs a usage, as in dcl_position")
	}
	if attrs != (ir.Attrs{}) {
		in.Attrs = new(attrs)
	}
}

func (p *parser) opcode(word string, attrs *ir.Attrs) ir.Op {
	switch word {
	case "tex":
		return ir.SM1TexLd
	case "texldp", "texldb":
		attrs.Project, attrs.Bias = word == "texldp", word == "texldb"
		return ir.SM1TexLd
	case "texcrd":
		return ir.SM1TexCoord
	}
	op, ok := ir.OpNamed("sm1." + word)
	if !ok {
		p.fail(diag.AssemblySyntax, "syntax error: unknown instruction '%s'", word)
		return ir.SM1Nop
	}
	return op
}

// modifier applies what follows an underscore in an opcode.
func (p *parser) modifier(in *ir.Instr, attrs *ir.Attrs, word string) {
	const noShift = 3
	shift := slices.Index([]string{"d8", "d4", "d2", "_", "x2", "x4", "x8"}, word)
	compare := slices.Index(ir.NoCompare.Names(), word)
	dim := slices.Index([]string{ir.Dim2D: "2d", ir.Dim3D: "volume", ir.DimCube: "cube"}, word)
	usageName, usageIndex := ir.SplitSemantic(word)
	usage := slices.Index(ir.NoUsage.Names(), usageName)
	switch {
	case word == "sat":
		in.Saturate = true
	case word == "pp":
		attrs.Partial = true
	case word == "centroid":
		attrs.AtCentroid = true
	case shift >= 0:
		attrs.Shift = shift - noShift
	case compare > 0:
		if attrs.Compare = ir.SM1Compare(compare); in.Op == ir.SM1If {
			in.Op = ir.SM1IfC
		} else if in.Op == ir.SM1Break {
			in.Op = ir.SM1BreakC
		}
	case in.Op == ir.SM1Dcl && dim > 0:
		attrs.Dim = ir.Dim(dim)
	case in.Op == ir.SM1Dcl && usage > 0:
		attrs.Usage, attrs.UsageIndex = ir.SM1Usage(usage), usageIndex
	case word != "pred" || in.Op != ir.SM1If && in.Op != ir.SM1Break && in.Op != ir.SM1CallNZ:
		p.fail(diag.AssemblySyntax, "syntax error: unknown instruction modifier '_%s'", word)
	case in.Op == ir.SM1Break:
		in.Op = ir.SM1BreakP
	}
}

func (p *parser) operands(in *ir.Instr) {
	info := in.Op.Info()
	if info.Dsts == 0 && info.Args == 0 {
		return
	}
	in.Args = append(in.Args, p.operand(info.Dsts == 0 && in.Op != ir.SM1TexKill))
	if in.Op == ir.SM1Def || in.Op == ir.SM1DefI || in.Op == ir.SM1DefB {
		in.Args = append(in.Args, p.literal(in.Op))
		return
	}
	for p.accept(",") {
		in.Args = append(in.Args, p.operand(true))
	}
}

func (p *parser) literal(op ir.Op) ir.Operand {
	if op == ir.SM1DefB {
		p.expect(",")
		if p.accept("true") {
			return ir.Literal(ir.Bool, ir.True)
		}
		p.expect("false")
		return ir.Literal(ir.Bool, 0)
	}
	var lanes ir.Lanes
	for i := range lanes {
		p.expect(",")
		p.more()
		sign := p.span("+-")
		p.more()
		word := p.span(digits + ".e")
		if strings.HasSuffix(word, "e") {
			word += p.span("+-") + p.span(digits)
		}
		p.glued("f")
		x, err := strconv.ParseFloat(sign+word, 64)
		if lanes[i] = ir.Encode(op.Info().On, x); err != nil {
			p.fail(diag.AssemblySyntax, "syntax error: expected a number")
		}
	}
	return ir.Literal(op.Info().On, lanes[:]...)
}
