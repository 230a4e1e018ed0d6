// Package rootlang parses HLSL's root signature language.
package rootlang

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/rootsig"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/rootinfo"
)

// Resolve replaces the text of a unit's root signature, if it has any, by the checked record.
// The error is a [*diag.Message] at the entry point.
func Resolve(u *ir.Unit) (err error) {
	defer diag.Catch(&err)
	version, pos := u.Options.RootSignatureVersion, u.Pos
	if u.Target.Stage == ir.RootSignature && u.RootSignature == nil {
		version = u.Target.String() // here even an empty text is a root signature
	} else if u.Stage.RootSignature == "" {
		return nil
	}
	if f := u.Entry(); f != nil {
		pos = cmp.Or(f.Pos, pos)
	}
	p := parser{rest: u.Stage.RootSignature, pos: pos, signature: &rootinfo.Signature{Version10: version == "rootsig_1_0"}}
	p.advance()
	for p.token != "" {
		p.item()
		if p.token != "" {
			p.expect(",")
		}
	}
	u.RootSignature, u.Stage.RootSignature = p.signature, ""
	return rootsig.Check(p.signature, pos)
}

type parser struct {
	token, rest string
	pos         diag.Pos
	signature   *rootinfo.Signature
	hasFlags    bool
}

func (p *parser) fail(code diag.Code, format string, args ...any) {
	diag.Abort(diag.Errorf(code, p.pos, "root signature: "+format, args...))
}

func (p *parser) unexpected(wanted string) {
	if p.token == "" {
		p.fail(diag.RootSignatureSyntax, "expected %s, but the text ends", wanted)
	}
	p.fail(diag.RootSignatureSyntax, "expected %s, found %.40q", wanted, p.token)
}

// advance moves to the next token and returns the current one.
func (p *parser) advance() string {
	const blanks, marks = " \t\r\n", "(),=|"
	current, text := p.token, strings.TrimLeft(p.rest, blanks)
	end := strings.IndexAny(text, blanks+marks)
	if end < 0 {
		end = len(text)
	} else if end == 0 {
		end = 1
	}
	p.token, p.rest = text[:end], text[end:]
	return current
}

func (p *parser) accept(word string) bool {
	found := strings.EqualFold(p.token, word)
	if found {
		p.advance()
	}
	return found
}

func (p *parser) expect(mark string) {
	if !p.accept(mark) {
		p.unexpected("'" + mark + "'")
	}
}

// acceptKind reads the name of a range, or else of a clause at the top level.
func (p *parser) acceptKind(isRange bool) (kind, bool) {
	for k := range kind(len(kinds)) {
		if k.isRange() == isRange && p.accept(kinds[k].name) {
			return k, true
		}
	}
	return 0, false
}

func (p *parser) item() {
	s := p.signature
	if p.accept(rootFlags.key) {
		if p.hasFlags {
			p.fail(diag.RootSignatureRepeatedFlags, "RootFlags cannot be specified more than once")
		}
		p.expect("(")
		p.hasFlags, s.Flags = true, p.value(&rootFlags)
		p.expect(")")
		return
	}
	switch k, ok := p.acceptKind(false); {
	case !ok:
		p.unexpected("RootFlags, RootConstants, CBV, SRV, UAV, DescriptorTable or StaticSampler")
	case k == staticSampler:
		s.Samplers = append(s.Samplers, p.clause(k).sampler())
	default:
		s.Parameters = append(s.Parameters, p.clause(k).rootParameter())
	}
}

func (p *parser) clause(k kind) clause {
	c, given := newClause(k), [fieldCount]bool{}
	p.expect("(")
	for more := true; more; more = p.accept(",") {
		if k == table {
			if inner, ok := p.acceptKind(true); ok {
				c.ranges = append(c.ranges, p.clause(inner))
				continue
			}
		}
		f := p.parameter(&c)
		if given[f] {
			p.fail(diag.RootSignatureSyntax, "%s has the same parameter twice", kinds[k].name)
		}
		given[f] = true
	}
	p.expect(")")
	switch {
	case k != table && !given[register]:
		p.fail(diag.RootSignatureMissingParameter, "%s needs a %c register", kinds[k].name, kinds[k].letter)
	case k == constants && !given[constantCount]:
		p.fail(diag.RootSignatureMissingParameter, "RootConstants needs num32BitConstants")
	}
	return c
}

func (p *parser) parameter(c *clause) field {
	k := kinds[c.kind]
	for _, f := range c.kind.parameters() {
		if f != register && p.accept(spellings[f].key) {
			if f.isFlags() && p.signature.Version10 {
				p.fail(diag.RootSignatureNeedsVersion11, "descriptors have no flags in rootsig_1_0")
			}
			p.expect("=")
			c.values[f] = p.value(&spellings[f])
			return f
		}
	}
	n, err := strconv.ParseUint(p.token[min(1, len(p.token)):], 10, 32)
	switch {
	case err != nil || c.kind == table || !strings.Contains("bstu", p.token[:1]):
		p.unexpected("a parameter of " + k.name)
	case p.token[0] != k.letter:
		p.fail(diag.RootSignatureWrongRegister, "%s takes a %c register, not %s", k.name, k.letter, p.token)
	}
	p.advance()
	c.values[register] = uint32(n)
	return register
}

func (p *parser) value(s *spelling) uint32 {
	if s.syntax == flagSet && p.accept("0") {
		return 0
	}
	value := p.word(s)
	for s.syntax == flagSet && p.accept("|") {
		value |= p.word(s)
	}
	return value
}

func (p *parser) word(s *spelling) uint32 {
	value, ok := s.lookup(p.token)
	switch {
	case !ok && s.syntax == integer:
		n, err := strconv.ParseUint(strings.TrimPrefix(p.token, "+"), 10, 32)
		value, ok = uint32(n), err == nil
	case s.syntax == real:
		digits := strings.TrimSuffix(strings.ToLower(p.token), "f")
		x, err := strconv.ParseFloat(digits, 32)
		value, ok = math.Float32bits(float32(x)), err == nil && strings.Trim(digits, "0123456789.e+-") == ""
	}
	if !ok {
		p.unexpected("a value for " + s.key)
	}
	p.advance()
	return value
}
