package syntax

import pp "github.com/hlslpipe/hlslpipe/internal/front/preprocess"

func (p *parser) block() *Block {
	defer p.forget(len(p.undo))
	b := &Block{At: p.here()}
	p.expect(pp.LBrace)
	b.List = p.statements()
	p.expect(pp.RBrace)
	return b
}

func (p *parser) isLabel() bool {
	return p.keyword != nil && (p.tok.Text == "case" || p.tok.Text == "default")
}

// statements parses up to a closing brace or a case label.
func (p *parser) statements() []Stmt {
	var list []Stmt
	for p.tok.Kind != pp.RBrace && p.tok.Kind != pp.EOF && !p.isLabel() {
		start := p.at
		list = append(list, p.statement())
		p.recoverFrom(start)
	}
	return list
}

func (p *parser) statement() Stmt {
	p.nest()
	defer p.unnest()
	p.chain = 0
	attributes := p.attributes()
	at := p.here()
	switch {
	case p.tok.Kind == pp.LBrace:
		return p.block()
	case p.keyword == nil:
	case p.acceptWord("if"):
		s := &If{At: at, Attributes: attributes, Cond: p.condition(), Then: p.statement()}
		if p.acceptWord("else") {
			s.Else = p.statement()
		}
		return s
	case p.acceptWord("for"):
		return p.forLoop(&Loop{At: at, Attributes: attributes})
	case p.acceptWord("while"):
		return &Loop{At: at, Attributes: attributes, Cond: p.condition(), Body: p.statement()}
	case p.acceptWord("do"):
		return p.doLoop(&Loop{At: at, Attributes: attributes, TestsLast: true})
	case p.acceptWord("switch"):
		return &Switch{At: at, Attributes: attributes, Selector: p.condition(), Cases: p.cases()}
	case p.isWord("typedef"):
		return p.typedef()
	default:
		if s := p.jump(); s != nil {
			return s
		}
	}
	return p.simpleStatement()
}

var jumpWords = [...]string{Return: "return", Break: "break", Continue: "continue", Discard: "discard"}

func (p *parser) jump() *Jump {
	for kind, word := range jumpWords {
		if at := p.here(); p.acceptWord(word) {
			s := &Jump{At: at, Kind: JumpKind(kind)}
			if s.Kind == Return && p.tok.Kind != pp.Semicolon {
				s.Value = p.expression()
			}
			p.expect(pp.Semicolon)
			return s
		}
	}
	return nil
}

// simpleStatement parses variables, an expression or nothing, and a semicolon.
func (p *parser) simpleStatement() Stmt {
	at := p.here()
	var s Stmt
	switch {
	case p.tok.Kind == pp.Semicolon:
		s = &Block{At: at}
	case p.startsDeclaration():
		s = p.variables(at, p.typeSpec(), false)
	default:
		s = &Evaluate{at, p.expression()}
	}
	p.expect(pp.Semicolon)
	return s
}

func (p *parser) startsTypeKeyword() bool {
	return p.keyword != nil && (p.keyword.typ != nil || p.keyword.modifiers != 0 && !p.inState || p.isStructKeyword())
}

func (p *parser) startsDeclaration() bool {
	if p.keyword != nil {
		return p.startsTypeKeyword() && p.peek(1) != pp.LParen
	}
	after := p.skipName(p.at)
	return after > p.at && p.peekAt(after).Kind == pp.Ident
}

func (p *parser) condition() Expr {
	p.expect(pp.LParen)
	cond := p.expression()
	p.expect(pp.RParen)
	return cond
}

func (p *parser) forLoop(s *Loop) *Loop {
	p.expect(pp.LParen)
	s.Init = p.simpleStatement()
	if p.tok.Kind != pp.Semicolon {
		s.Cond = p.expression()
	}
	p.expect(pp.Semicolon)
	if p.tok.Kind != pp.RParen {
		s.Step = p.expression()
	}
	p.expect(pp.RParen)
	s.Body = p.statement()
	return s
}

func (p *parser) doLoop(s *Loop) *Loop {
	s.Body = p.statement()
	if !p.acceptWord("while") {
		p.unexpected().Help("expected 'while'")
	}
	s.Cond = p.condition()
	p.expect(pp.Semicolon)
	return s
}

func (p *parser) cases() []*Case {
	defer p.forget(len(p.undo))
	p.expect(pp.LBrace)
	var cases []*Case
	for len(cases) == 0 || p.isLabel() {
		c := &Case{At: p.here()}
		if !p.isLabel() {
			p.unexpected().Help("expected 'case' or 'default'")
		}
		for p.isLabel() {
			if label := p.next(); label.Text == "case" {
				c.Values = append(c.Values, p.conditional())
			} else {
				c.Defaults = append(c.Defaults, label.Pos)
			}
			p.expect(pp.Colon)
		}
		if p.tok.Kind == pp.RBrace {
			p.unexpected().Help("a label needs a statement, such as 'break;'")
		}
		c.Body = p.statements()
		cases = append(cases, c)
	}
	p.expect(pp.RBrace)
	return cases
}
