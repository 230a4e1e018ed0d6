package syntax

import (
	"strings"

	pp "github.com/hlslpipe/hlslpipe/internal/front/preprocess"
)

// techniqueVersion returns 0 unless the token at hand begins a technique.
func (p *parser) techniqueVersion() int {
	switch {
	case strings.EqualFold(p.tok.Text, "technique"):
		return 9
	case p.isWord("technique10"):
		return 10
	case p.isWord("technique11"):
		return 11
	}
	return 0
}

// optionalName takes a keyword and the name after it, if there is one.
func (p *parser) optionalName() Name {
	keyword := p.next()
	if p.isIdent() {
		return p.ident()
	}
	return Name{At: At{keyword.Pos}}
}

func (p *parser) technique() *Technique {
	t := &Technique{Version: p.techniqueVersion()}
	t.Name, t.Annotations = p.optionalName(), p.annotations()
	for p.expect(pp.LBrace); p.until(pp.RBrace); {
		if !strings.EqualFold(p.tok.Text, "pass") {
			p.unexpected().Help("expected 'pass'")
		}
		t.Passes = append(t.Passes, &Pass{p.optionalName(), p.annotations(), p.states()})
	}
	return t
}

func (p *parser) group() *Group {
	g := &Group{Name: p.ident(), Annotations: p.annotations()}
	p.expect(pp.LBrace)
	for more := true; more; more = p.until(pp.RBrace) {
		if p.techniqueVersion() < 10 {
			p.unexpected().Help("expected 'technique10' or 'technique11'")
		}
		g.Techniques = append(g.Techniques, p.technique())
	}
	return g
}

func (p *parser) annotations() []*Variables {
	if !p.accept(pp.Less) {
		return nil
	}
	p.nest()
	defer p.unnest()
	defer p.forget(len(p.undo))
	var list []*Variables
	for p.until(pp.Greater) {
		if p.tok.Kind == pp.GreaterEq { // the end of the list, and the '=' of an initializer
			p.tok.Kind, p.tok.Text = pp.Assign, "="
			break
		}
		list = append(list, p.variables(p.here(), p.typeSpec(), false))
		p.expect(pp.Semicolon)
	}
	return list
}

// bareStates parses { states }, or { { states }, ... }.
func (p *parser) bareStates() Expr {
	if p.peek(1) != pp.LBrace {
		return &StateBlock{At: p.here(), States: p.states()}
	}
	list := &List{At: At{p.next().Pos}}
	for more := true; more; more = p.accept(pp.Comma) {
		list.Items = append(list.Items, &StateBlock{At: p.here(), States: p.states()})
	}
	p.expect(pp.RBrace)
	return list
}

func (p *parser) states() []*State {
	outer := p.inState
	p.inState = true
	var states []*State
	for p.expect(pp.LBrace); p.until(pp.RBrace); {
		states = append(states, p.state())
		p.expect(pp.Semicolon)
	}
	p.inState = outer
	return states
}

func (p *parser) state() *State {
	s := &State{Name: p.word()}
	if p.accept(pp.LParen) {
		s.IsCall, s.Args = true, p.arguments()
		return s
	}
	if p.accept(pp.LBracket) {
		if p.tok.Kind != pp.Int {
			p.unexpected().Help("the index of a state is an integer literal")
			return s
		}
		s.Index = new(int(p.number().(*Number).Value))
		p.expect(pp.RBracket)
	}
	p.expect(pp.Assign)
	if strings.HasSuffix(strings.ToUpper(p.tok.Text), "WEIGHTS") && p.tok.Kind != pp.Ident { // 1WEIGHTS is a value of VertexBlend
		t := p.next()
		s.Value = &Name{At: At{t.Pos}, Text: t.Text}
	} else if p.accept(pp.Less) {
		s.Value = p.binary(pp.Add.Precedence())
		p.expect(pp.Greater)
	} else {
		s.Value = p.initializer()
	}
	return s
}

// effectOperand parses the literals for shaders and states.
func (p *parser) effectOperand() Expr {
	at := p.here()
	switch word := p.tok.Text; {
	case p.acceptWord("sampler_state") || p.acceptWord("stateblock_state"):
		return &StateBlock{at, word, p.states()}
	case p.acceptWord("compile"):
		profile := p.ident()
		return &Compile{at, &profile, p.shaderCall()}
	case p.acceptWord("CompileShader"):
		p.expect(pp.LParen)
		profile := p.ident()
		p.expect(pp.Comma)
		c := &Compile{at, &profile, p.shaderCall()}
		p.expect(pp.RParen)
		return c
	case p.acceptWord("asm"):
		p.expect(pp.LBrace)
		start := p.at
		for p.until(pp.RBrace) {
			p.next()
		}
		return &Asm{at, p.tokens[start:max(p.at-1, start)]}
	}
	p.unexpected().Help("expected an expression")
	return &Null{at}
}

func (p *parser) shaderCall() *Call {
	name := p.qualifiedName()
	p.expect(pp.LParen)
	args := p.arguments()
	return &Call{At: p.from(name.Pos), Func: &name, Args: args}
}
