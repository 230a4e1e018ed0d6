// Package rootlang parses HLSL's root signature language.
package rootlang

import (
	"math"
	"slices"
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
	version, pos := u.Options.RootSignatureVersion, u.EntryPos()
	if u.Target.Stage == ir.RootSignature && u.RootSignature == nil {
		version = u.Target.String() // here even an empty text is a root signature
	} else if u.Stage.RootSignature == "" {
		return nil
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

// advance moves to the next token.
func (p *parser) advance() {
	const blanks, marks = " \t\r\n", "(),=|"
	text := strings.TrimLeft(p.rest, blanks)
	end := strings.IndexAny(text, blanks+marks)
	if end < 0 {
		end = len(text)
	} else if end == 0 {
		end = 1
	}
	p.token, p.rest = text[:end], text[end:]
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

// clause is one name that takes arguments in brackets.
type clause struct {
	name string
	kind rootinfo.Kind
}

var (
	parameters = []clause{{"DescriptorTable", rootinfo.Table}, {"RootConstants", rootinfo.Constants},
		{"CBV", rootinfo.CBV}, {"SRV", rootinfo.SRV}, {"UAV", rootinfo.UAV}}
	ranges = []clause{{"CBV", rootinfo.CBV}, {"SRV", rootinfo.SRV}, {"UAV", rootinfo.UAV}, {"Sampler", rootinfo.Samplers}}
)

func (p *parser) acceptClause(choices []clause) (clause, bool) {
	for _, c := range choices {
		if p.accept(c.name) {
			return c, true
		}
	}
	return clause{}, false
}

func (p *parser) item() {
	s := p.signature
	switch c, isParameter := p.acceptClause(parameters); {
	case isParameter:
		s.Parameters = append(s.Parameters, p.parameter(c))
	case p.accept("StaticSampler"):
		s.Samplers = append(s.Samplers, p.staticSampler())
	case !p.accept("RootFlags"):
		p.unexpected("RootFlags, RootConstants, CBV, SRV, UAV, DescriptorTable or StaticSampler")
	case p.hasFlags:
		p.fail(diag.RootSignatureRepeatedFlags, "RootFlags cannot be specified more than once")
	default:
		p.expect("(")
		p.hasFlags, s.Flags = true, p.value("RootFlags", &rootFlags)
		p.expect(")")
	}
}

// setting is an argument of the form key = value. It sets to, or for a float, float.
type setting struct {
	key    string
	to     *uint32
	values *valueSet
	float  *float32
}

func (p *parser) parameter(c clause) rootinfo.Parameter {
	r := rootinfo.Parameter{Kind: c.kind}
	visibility := setting{key: "visibility", to: (*uint32)(&r.Visibility), values: &visibilities}
	space := setting{key: "space", to: &r.Space, values: &numbers}
	switch c.kind {
	case rootinfo.Table:
		p.arguments(c, nil, &r.Ranges, visibility)
	case rootinfo.Constants:
		count := setting{key: "num32BitConstants", to: &r.Constants, values: &numbers}
		if given := p.arguments(c, &r.Register, nil, visibility, space, count); !given[count.key] {
			p.fail(diag.RootSignatureMissingParameter, "RootConstants needs num32BitConstants")
		}
	default:
		p.arguments(c, &r.Register, nil, visibility, space, setting{key: "flags", to: &r.Flags, values: &descriptorFlags})
	}
	return r
}

func (p *parser) tableRange(c clause) rootinfo.Range {
	r := rootinfo.Range{Kind: c.kind, Count: 1, Offset: rootinfo.Endless}
	p.arguments(c, &r.Register, nil,
		setting{key: "numDescriptors", to: &r.Count, values: &counts},
		setting{key: "space", to: &r.Space, values: &numbers},
		setting{key: "flags", to: &r.Flags, values: &rangeFlags},
		setting{key: "offset", to: &r.Offset, values: &offsets},
	)
	return r
}

func (p *parser) staticSampler() rootinfo.Sampler {
	wrap := addressModes.names["WRAP"]
	s := rootinfo.Sampler{
		Filter: filters.names["ANISOTROPIC"], AddressU: wrap, AddressV: wrap, AddressW: wrap, Anisotropy: 16,
		Comparison: comparisons.names["LESS_EQUAL"], BorderColor: borderColors.names["OPAQUE_WHITE"], MaxLOD: math.MaxFloat32,
	}
	p.arguments(clause{"StaticSampler", rootinfo.Samplers}, &s.Register, nil,
		setting{key: "filter", to: &s.Filter, values: &filters},
		setting{key: "addressU", to: &s.AddressU, values: &addressModes},
		setting{key: "addressV", to: &s.AddressV, values: &addressModes},
		setting{key: "addressW", to: &s.AddressW, values: &addressModes},
		setting{key: "mipLODBias", float: &s.MipBias},
		setting{key: "maxAnisotropy", to: &s.Anisotropy, values: &numbers},
		setting{key: "comparisonFunc", to: &s.Comparison, values: &comparisons},
		setting{key: "borderColor", to: &s.BorderColor, values: &borderColors},
		setting{key: "minLOD", float: &s.MinLOD},
		setting{key: "maxLOD", float: &s.MaxLOD},
		setting{key: "space", to: &s.Space, values: &numbers},
		setting{key: "visibility", to: (*uint32)(&s.Visibility), values: &visibilities},
	)
	return s
}

// arguments reads the arguments of a clause, which come in any order: its settings, and either a
// register or the ranges of a table. It returns the keys that were given.
func (p *parser) arguments(c clause, register *uint32, table *[]rootinfo.Range, settings ...setting) map[string]bool {
	const registerKey = ""
	given := map[string]bool{}
	p.expect("(")
	for more := true; more; more = p.accept(",") {
		key := registerKey
		if at := slices.IndexFunc(settings, func(s setting) bool { return p.accept(s.key) }); at >= 0 {
			key = settings[at].key
			p.setting(settings[at])
		} else if register != nil {
			*register = p.register(c)
		} else if inner, isRange := p.acceptClause(ranges); isRange {
			*table = append(*table, p.tableRange(inner))
			continue
		} else {
			p.unexpected("a parameter of " + c.name)
		}
		if given[key] {
			p.fail(diag.RootSignatureSyntax, "%s has the same parameter twice", c.name)
		}
		given[key] = true
	}
	p.expect(")")
	if register != nil && !given[registerKey] {
		p.fail(diag.RootSignatureMissingParameter, "%s needs a %c register", c.name, c.kind.Letter())
	}
	return given
}

func (p *parser) register(c clause) uint32 {
	n, err := strconv.ParseUint(p.token[min(1, len(p.token)):], 10, 32)
	switch {
	case err != nil || !strings.Contains("bstu", p.token[:1]):
		p.unexpected("a parameter of " + c.name)
	case p.token[0] != c.kind.Letter():
		p.fail(diag.RootSignatureWrongRegister, "%s takes a %c register, not %s", c.name, c.kind.Letter(), p.token)
	}
	p.advance()
	return uint32(n)
}

// setting reads what follows a key.
func (p *parser) setting(s setting) {
	if s.key == "flags" && p.signature.Version10 {
		p.fail(diag.RootSignatureNeedsVersion11, "descriptors have no flags in rootsig_1_0")
	}
	p.expect("=")
	if s.float == nil {
		*s.to = p.value(s.key, s.values)
		return
	}
	digits := strings.TrimSuffix(strings.ToLower(p.token), "f")
	x, err := strconv.ParseFloat(digits, 32)
	if err != nil || strings.Trim(digits, "0123456789.e+-") != "" {
		p.unexpected("a value for " + s.key)
	}
	*s.float = float32(x)
	p.advance()
}

func (p *parser) value(key string, set *valueSet) (value uint32) {
	if set.flags && p.accept("0") {
		return 0
	}
	for more := true; more; more = set.flags && p.accept("|") {
		named, ok := set.lookup(p.token)
		if !ok {
			p.unexpected("a value for " + key)
		}
		value |= named
		p.advance()
	}
	return value
}
