package syntax

import (
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	pp "github.com/hlslpipe/hlslpipe/internal/front/preprocess"
)

const (
	parameterOnly = In | Out | Primitives
	// ofNumbers are part of a numeric type's name.
	ofNumbers = Unorm | Snorm | Unsigned
	// ofElements are the modifiers of a type in <angle brackets>, and ofCasts those of one in a cast.
	ofElements = ofNumbers | RowMajor | ColumnMajor
	ofCasts    = ofElements | Const | Volatile | Precise | Sample | GloballyCoherent
)

// declarations parses up to a closing brace or the end of the file.
func (p *parser) declarations(parse func() Decl) []Decl {
	p.nest()
	defer p.unnest()
	var decls []Decl
	for p.tok.Kind != pp.RBrace && p.tok.Kind != pp.EOF {
		if start := p.at; !p.accept(pp.Semicolon) {
			p.chain = 0
			decls = append(decls, parse())
			p.recoverFrom(start)
		}
	}
	return decls
}

func (p *parser) members(parse func() Decl) []Decl {
	p.expect(pp.LBrace)
	decls := p.declarations(parse)
	p.expect(pp.RBrace)
	return decls
}

func (p *parser) declaration() Decl {
	switch {
	case p.techniqueVersion() != 0:
		return p.technique()
	case p.acceptWord("fxgroup"):
		return p.group()
	case p.acceptWord("namespace"):
		return &Namespace{p.ident(), p.members(p.declaration)}
	}
	return p.member()
}

// member parses what may stand in a struct as well as at the top level.
func (p *parser) member() Decl {
	if p.isWord("typedef") {
		return p.typedef()
	}
	attributes := p.attributes()
	start := p.here()
	modifiers := p.modifiers(0, parameterOnly)
	if attributes == nil && (p.isWord("cbuffer") || p.isWord("tbuffer")) {
		return p.buffer(modifiers)
	}
	t := p.typeAfter(modifiers)
	if after := p.skipName(p.at); after > p.at && p.peekAt(after).Kind == pp.LParen {
		return p.function(attributes, t)
	}
	v := p.variables(start, t, false)
	if attributes != nil {
		p.unexpected().Help("attributes belong to functions and statements")
	}
	p.expect(pp.Semicolon)
	return v
}

func (p *parser) typedef() *Typedef {
	start := At{p.next().Pos}
	v := p.variables(start, p.typeSpec(), true)
	p.expect(pp.Semicolon)
	return (*Typedef)(v)
}

func (p *parser) buffer(modifiers Modifiers) *Buffer {
	b := &Buffer{Modifiers: modifiers, IsTexture: p.tok.Text == "tbuffer"}
	p.next()
	b.Name = p.ident()
	b.Bindings = p.bindings()
	b.Annotations = p.annotations()
	b.Members = p.members(p.declaration)
	return b
}

func (p *parser) attributes() []Attribute {
	var list []Attribute
	for p.accept(pp.LBracket) {
		a := Attribute{Name: p.word()}
		if p.accept(pp.LParen) {
			if p.tok.Kind == pp.RParen {
				p.unexpected()
			}
			a.Args = p.arguments()
		}
		p.expect(pp.RBracket)
		list = append(list, a)
	}
	return list
}

// modifiers adds to those seen so far. A forbidden one is a syntax error.
func (p *parser) modifiers(seen, forbidden Modifiers) Modifiers {
	for p.keyword != nil && p.keyword.modifiers != 0 {
		m := p.keyword.modifiers
		switch {
		case m.Has(forbidden & parameterOnly):
			p.unexpected().Help("only a parameter can be '%s'", p.tok.Text)
		case m.Has(forbidden):
			p.unexpected().Help("'%s' belongs to a declaration", p.tok.Text)
		case seen.Has(m), m.Has(Primitives) && seen.Has(Primitives):
			p.log.Errorf(diag.ConflictingModifiers, p.tok.Pos, "duplicate usages specified")
		case seen.Has(ofNumbers) && !m.Has(ofNumbers):
			p.unexpected().Help("'%v' must stand directly before the type", seen&ofNumbers)
		}
		seen |= m
		p.next()
	}
	return seen
}

func (p *parser) typeSpec() *TypeSpec { return p.typeAfter(p.modifiers(0, parameterOnly)) }

// typeWith parses a type that declares nothing, and so may have only some modifiers.
func (p *parser) typeWith(allowed Modifiers) *TypeSpec { return p.typeAfter(p.modifiers(0, ^allowed)) }

func (p *parser) isStructKeyword() bool {
	return p.keyword != nil && (p.tok.Text == "struct" || p.tok.Text == "class" || p.tok.Text == "interface")
}

func (p *parser) typeAfter(modifiers Modifiers) *TypeSpec {
	t := &TypeSpec{Modifiers: modifiers, Packing: p.tok.Packing}
	switch {
	case p.isStructKeyword():
		p.structType(t)
	case p.keyword != nil && p.keyword.typ != nil:
		t.Keyword = p.keyword.typ
		t.Name = p.word()
		p.templateArguments(t)
	case p.isIdent() || p.tok.Kind == pp.Scope:
		t.Name = p.qualifiedName()
	default:
		p.unexpected().Help("expected a type")
	}
	return t
}

func (p *parser) templateArguments(t *TypeSpec) {
	rule := templates[t.Keyword.Form]
	if t.Keyword.Form <= ObjectForm || rule.optional && p.tok.Kind != pp.Less {
		return
	}
	p.nest()
	defer p.unnest()
	p.expect(pp.Less)
	t.Elem = p.typeWith(ofElements)
	for len(t.Sizes) < rule.least || len(t.Sizes) < rule.most && p.tok.Kind == pp.Comma {
		p.expect(pp.Comma)
		t.Sizes = append(t.Sizes, p.binary(pp.Add.Precedence()))
	}
	if p.tok.Kind == pp.Shr { // closes two lists
		p.tok.Kind, p.tok.Text = pp.Greater, ">"
	} else {
		p.expect(pp.Greater)
	}
}

func (p *parser) structType(t *TypeSpec) {
	s := &Struct{IsInterface: p.tok.Text == "interface"}
	if t.Pos = p.next().Pos; p.tok.Kind != pp.LBrace {
		t.Name = p.qualifiedName()
		if p.tok.Kind != pp.LBrace && p.tok.Kind != pp.Colon {
			t.Tagged = true
			return
		}
		p.declare(t.Text, true)
	}
	for more := p.accept(pp.Colon); more; more = p.accept(pp.Comma) {
		base := p.qualifiedName()
		s.Bases = append(s.Bases, &base)
	}
	outer := len(p.undo)
	s.Name, s.Members, t.Struct = t.Name, p.members(p.member), s
	p.forget(outer)
}

// variables parses the names after a type, up to the semicolon.
func (p *parser) variables(start At, t *TypeSpec, areTypes bool) *Variables {
	v := &Variables{At: start, Type: t}
	if p.tok.Kind == pp.Semicolon && t.Modifiers == 0 && (t.Tagged || (t.Struct != nil && t.Text != "")) {
		return v
	}
	for more := true; more; more = p.accept(pp.Comma) {
		d := &Declarator{Name: p.qualifiedName(), Dims: p.dimensions(true)}
		if !areTypes {
			p.declaratorTail(d)
		}
		p.declare(d.Text, areTypes)
		v.Names = append(v.Names, d)
	}
	return v
}

func (p *parser) declaratorTail(d *Declarator) {
	d.Bindings = p.bindings()
	d.Annotations = p.annotations()
	switch {
	case p.accept(pp.Assign):
		d.Init = p.initializer()
	case p.tok.Kind == pp.LBrace:
		d.Init, d.BareStates = p.bareStates(), true
	}
}

func (p *parser) dimensions(mayBeOpen bool) []Expr {
	var dims []Expr
	for p.accept(pp.LBracket) {
		if len(dims) == maxNesting {
			p.fail(diag.Errorf(diag.NoCode, p.tok.Pos, "the array has more than %d dimensions", maxNesting))
		}
		var size Expr
		if !mayBeOpen || p.tok.Kind != pp.RBracket {
			size = p.expression()
		}
		p.expect(pp.RBracket)
		dims = append(dims, size)
	}
	return dims
}

func (p *parser) initializer() Expr {
	p.chain = 0
	if p.tok.Kind != pp.LBrace {
		return p.assignment()
	}
	p.nest()
	defer p.unnest()
	list := &List{At: At{p.next().Pos}, Items: []Expr{p.initializer()}}
	for p.accept(pp.Comma) && p.tok.Kind != pp.RBrace {
		list.Items = append(list.Items, p.initializer())
	}
	p.expect(pp.RBrace)
	return list
}

func (p *parser) bindings() Bindings {
	var b Bindings
	for p.accept(pp.Colon) {
		switch start := p.tok.Pos; {
		case p.acceptWord("register"):
			b.Registers = append(b.Registers, p.register(start))
		case p.acceptWord("packoffset"):
			p.expect(pp.LParen)
			b.PackOffset = &PackOffset{Slot: p.word().Text}
			if p.accept(pp.Dot) {
				b.PackOffset.Lane = p.word().Text
			}
			p.expect(pp.RParen)
			b.PackOffset.At = p.from(start)
		default:
			b.Semantic = p.ident().Text
		}
	}
	return b
}

func (p *parser) register(start diag.Pos) Register {
	var r Register
	slot := func() {
		if r.Slot, r.Offset = p.word().Text, nil; p.accept(pp.LBracket) {
			r.Offset = p.expression()
			p.expect(pp.RBracket)
		}
	}
	p.expect(pp.LParen)
	slot()
	for p.accept(pp.Comma) {
		isProfile := len(r.Slot) == 2 && r.Slot[1] == 's'
		if r.Profile == "" && (isProfile || !strings.HasPrefix(strings.ToLower(p.tok.Text), "space")) {
			r.Profile, r.IsIgnored = r.Slot, r.Offset != nil
			slot()
			continue
		}
		r.Space = p.word().Text
		break
	}
	p.expect(pp.RParen)
	r.At = p.from(start)
	return r
}

func (p *parser) refuseDefinition(t *TypeSpec) {
	if t.Struct != nil {
		p.unexpected().Help("a struct cannot be defined in a function's heading")
	}
}

func (p *parser) function(attributes []Attribute, result *TypeSpec) *Function {
	f := &Function{Name: p.qualifiedName(), Attributes: attributes, Result: result}
	p.refuseDefinition(result)
	defer p.forget(len(p.undo))
	p.expect(pp.LParen)
	if p.isWord("void") && p.peek(1) == pp.RParen {
		p.next()
	}
	for more := p.tok.Kind != pp.RParen; more; more = p.accept(pp.Comma) {
		param := &Param{Type: p.typeAfter(p.modifiers(0, 0))}
		p.refuseDefinition(param.Type)
		param.Name, param.Dims = p.ident(), p.dimensions(true)
		p.declaratorTail(&param.Declarator)
		p.declare(param.Text, false)
		f.Params = append(f.Params, param)
	}
	p.expect(pp.RParen)
	f.Bindings = p.bindings()
	p.annotations() // nothing can read those of a function
	if !p.accept(pp.Semicolon) {
		f.Body = p.block()
	}
	return f
}
