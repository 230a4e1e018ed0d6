package preprocess

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// evaluator computes the expression of an #if, in 32-bit unsigned integers as fxc does: -1 > 0.
type evaluator struct {
	p         *preprocessor
	directive diag.Pos
	tokens    []Token
	depth     int
	failed    bool
}

func (p *preprocessor) evaluate(directive diag.Pos, tokens []Token) bool {
	e := evaluator{p: p, directive: directive, tokens: p.expandCondition(tokens)}
	value := e.conditional(true)
	if len(e.tokens) > 0 {
		e.fail()
	}
	return value != 0 && !e.failed
}

// expandCondition expands macros, but not the operand of "defined".
func (p *preprocessor) expandCondition(tokens []Token) []Token {
	var out []Token
	p.within(tokens, func() {
		for t := p.next(); t.Kind != EOF; t = p.next() {
			out = append(out, t)
			if t.Text != "defined" {
				continue
			}
			operand := p.raw()
			if operand.Kind == LParen {
				out, operand = append(out, operand), p.raw()
			}
			if operand.Kind != EOF {
				out = append(out, operand)
			}
		}
	})
	return out
}

func (e *evaluator) fail() {
	if !e.failed {
		e.p.unexpected(e.directive, e.tokens)
	}
	e.failed, e.tokens = true, nil
}

func (e *evaluator) peek() Token {
	if len(e.tokens) == 0 {
		return Token{}
	}
	return e.tokens[0]
}

func (e *evaluator) accept(k Kind) bool {
	if e.peek().Kind != k {
		return false
	}
	e.tokens = e.tokens[1:]
	return true
}

func (e *evaluator) expect(k Kind) {
	if !e.accept(k) {
		e.fail()
	}
}

// nested parses one level further down.
func (e *evaluator) nested(parse func(live bool) uint32, live bool) uint32 {
	if e.depth == maxNesting {
		e.p.abort(diag.NoCode, e.directive, "the #if expression is nested more than %d deep", maxNesting)
		e.failed, e.tokens = true, nil
		return 0
	}
	e.depth++
	value := parse(live)
	e.depth--
	return value
}

// conditional and the rest take live, which is false in an operand that && || or ?: skips.
func (e *evaluator) conditional(live bool) uint32 {
	cond := e.binary(1, live)
	if !e.accept(Question) {
		return cond
	}
	yes := e.nested(e.conditional, live && cond != 0)
	e.expect(Colon)
	no := e.nested(e.conditional, live && cond == 0)
	if cond != 0 {
		return yes
	}
	return no
}

func (e *evaluator) binary(lowest int, live bool) uint32 {
	x := e.unary(live)
	for op := e.peek(); op.Kind.Precedence() >= lowest; op = e.peek() {
		e.accept(op.Kind)
		decided := op.Kind == AndAnd && x == 0 || op.Kind == OrOr && x != 0
		y := e.binary(op.Kind.Precedence()+1, live && !decided)
		if y == 0 && (op.Kind == Div || op.Kind == Rem) {
			if y = 1; live {
				e.p.log.Errorf(diag.DivisionByZeroInCondition, op.Pos, "division by zero in preprocessor expression")
			}
		}
		x = apply(op.Kind, x, y)
	}
	return x
}

func truth(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

func apply(operator Kind, x, y uint32) uint32 {
	if operator == AndAnd || operator == OrOr {
		x, y = truth(x != 0), truth(y != 0)
	}
	op, operands := operator.Op(), []ir.Lanes{{uint64(x)}, {uint64(y)}}
	if op.Info().Form == ir.Compares {
		return truth(op.Eval(ir.U32, ir.Bool, 1, operands)[0] != 0)
	}
	return uint32(op.Eval(ir.U32, ir.U32, 1, operands)[0])
}

func (e *evaluator) unary(live bool) uint32 {
	t := e.peek()
	switch {
	case e.accept(Not):
		return truth(e.nested(e.unary, live) == 0)
	case e.accept(Tilde):
		return ^e.nested(e.unary, live)
	case e.accept(Sub):
		return -e.nested(e.unary, live)
	case e.accept(Add):
		return e.nested(e.unary, live)
	case e.accept(LParen):
		value := e.nested(e.conditional, live)
		e.expect(RParen)
		return value
	case e.accept(Ident):
		if t.Text == "defined" {
			return truth(e.defined())
		}
		return 0
	case t.Kind == Int || t.Kind == Char:
		if value, _, ok := t.Integer(); ok {
			e.accept(t.Kind)
			return uint32(value)
		}
	}
	e.fail()
	return 0
}

func (e *evaluator) defined() bool {
	parenthesized := e.accept(LParen)
	name := e.peek()
	if e.expect(Ident); parenthesized {
		e.expect(RParen)
	}
	return e.p.lookUp(name.Text) != nil
}
