package syntax

import (
	"math"
	"strings"

	pp "github.com/hlslpipe/hlslpipe/internal/front/preprocess"
	"github.com/hlslpipe/hlslpipe/ir"
)

func (p *parser) expression() Expr {
	x := p.assignment()
	for p.accept(pp.Comma) {
		p.link()
		y := p.assignment()
		x = &Binary{p.from(x.Position()), pp.Comma, x, y}
	}
	return x
}

// compounds gives the operator within each assignment operator.
var compounds = [...]Operator{
	pp.ShlAssign: pp.Shl, pp.ShrAssign: pp.Shr, pp.AddAssign: pp.Add, pp.SubAssign: pp.Sub, pp.MulAssign: pp.Mul,
	pp.DivAssign: pp.Div, pp.RemAssign: pp.Rem, pp.AndAssign: pp.And, pp.OrAssign: pp.Or, pp.XorAssign: pp.Xor,
	pp.Assign: pp.Assign,
}

func (p *parser) assignment() Expr {
	p.nest()
	defer p.unnest()
	x := p.conditional()
	if int(p.tok.Kind) >= len(compounds) || compounds[p.tok.Kind] == pp.EOF {
		return x
	}
	op := compounds[p.next().Kind]
	y := p.assignment()
	return &Assign{p.from(x.Position()), op, x, y}
}

func (p *parser) conditional() Expr {
	cond := p.binary(1)
	if !p.accept(pp.Question) {
		return cond
	}
	then := p.expression()
	p.expect(pp.Colon)
	otherwise := p.assignment()
	return &Conditional{p.from(cond.Position()), cond, then, otherwise}
}

// binary parses operators that bind at least so tightly.
func (p *parser) binary(lowest int) Expr {
	x := p.unary()
	for p.tok.Kind.Precedence() >= lowest {
		p.link()
		op := p.next().Kind
		y := p.binary(op.Precedence() + 1)
		x = &Binary{p.from(x.Position()), op, x, y}
	}
	return x
}

func (p *parser) operand() Expr {
	p.nest()
	defer p.unnest()
	return p.unary()
}

func (p *parser) unary() Expr {
	start := p.tok.Pos
	switch op := p.tok.Kind; op {
	case pp.Inc, pp.Dec, pp.Add, pp.Sub, pp.Not, pp.Tilde:
		p.next()
		x := p.operand()
		return &Unary{At: p.from(start), Op: op, X: x}
	case pp.LParen:
		if p.startsCast() {
			p.next()
			c := &Cast{Type: p.typeWith(ofCasts), Dims: p.dimensions(false)}
			p.expect(pp.RParen)
			c.X = p.operand()
			c.At = p.from(start)
			return c
		}
	}
	return p.postfix(p.primary())
}

// startsCast reports whether the parenthesis at hand holds a type.
func (p *parser) startsCast() bool {
	at := p.at + 1
	for k := p.keywordAt(at); k != nil && k.modifiers != 0; k = p.keywordAt(at) {
		at++
	}
	switch k := p.keywordAt(at); {
	case k == nil:
	case k.typ == nil:
		return p.peekAt(at).Text == "struct"
	case p.inState && k.typ.Form == ObjectForm:
		return false
	default:
		return p.peekAt(p.skipTemplate(at+1)).Kind != pp.LParen
	}
	after := p.skipName(at)
	switch kind := p.peekAt(after).Kind; {
	case after == at || kind != pp.RParen && kind != pp.LBracket:
		return false
	case p.namesType(p.tokens[after-1].Text):
		return true
	default: // a name directly before an operand can only be meant as a type
		return kind == pp.RParen && !p.inState && (p.peekAt(after+1).Kind == pp.LParen || p.peekAt(after+1).Kind == pp.Int)
	}
}

// skipTemplate returns the token after any <arguments> at a token.
func (p *parser) skipTemplate(at int) int {
	const longest = 32
	if p.peekAt(at).Kind != pp.Less {
		return at
	}
	for end := at + longest; at < end && p.peekAt(at).Kind != pp.Greater; {
		at++
	}
	return at + 1
}

func (p *parser) postfix(x Expr) Expr {
	for start := x.Position(); ; p.link() {
		switch op := p.tok.Kind; op {
		case pp.Dot:
			p.next()
			name := p.qualifiedName()
			if p.accept(pp.LParen) {
				args := p.arguments()
				x = &Call{p.from(start), x, &name, args}
			} else {
				x = &Member{p.from(start), x, &name}
			}
		case pp.LBracket:
			p.next()
			index := p.expression()
			p.expect(pp.RBracket)
			x = &Index{p.from(start), x, index}
		case pp.Inc, pp.Dec:
			p.next()
			x = &Unary{p.from(start), op, true, x}
		default:
			return x
		}
	}
}

// arguments parses a list after its opening parenthesis.
func (p *parser) arguments() []Expr {
	var args []Expr
	for more := p.tok.Kind != pp.RParen; more; more = p.accept(pp.Comma) {
		args = append(args, p.assignment())
	}
	p.expect(pp.RParen)
	return args
}

func (p *parser) primary() Expr {
	at := p.here()
	switch p.tok.Kind {
	case pp.Int, pp.Char, pp.Float:
		return p.number()
	case pp.String:
		var text strings.Builder
		for p.tok.Kind == pp.String {
			text.WriteString(p.next().Unquoted())
		}
		return &String{p.from(at.Pos), text.String()}
	case pp.LParen:
		p.next()
		x := p.expression()
		p.expect(pp.RParen)
		return x
	case pp.Ident, pp.Scope:
		if p.keyword != nil {
			return p.keywordOperand()
		}
		name := p.qualifiedName()
		if !p.accept(pp.LParen) {
			return &name
		}
		args := p.arguments()
		return &Call{At: p.from(at.Pos), Func: &name, Args: args}
	}
	p.unexpected().Help("expected an expression")
	return &Null{at}
}

func (p *parser) keywordOperand() Expr {
	at := p.here()
	switch {
	case p.acceptWord("true"):
		return &Number{At: at, Scalar: ir.Bool, Value: 1}
	case p.acceptWord("false"):
		return &Number{At: at, Scalar: ir.Bool}
	case p.acceptWord("NULL"):
		return &Null{at}
	case p.inState && (p.keyword.modifiers != 0 || p.keyword.isOldObject()):
		name := p.word()
		return &name
	case p.startsTypeKeyword() && !p.isStructKeyword() && (p.keyword.typ == nil || p.keyword.typ.Form != ObjectForm):
		t := p.typeWith(Unsigned)
		p.expect(pp.LParen)
		args := p.arguments()
		return &Construct{p.from(at.Pos), t, args}
	}
	return p.effectOperand()
}

func (p *parser) number() Expr {
	n, ok := &Number{At: p.here()}, false
	if p.tok.Kind == pp.Float {
		var suffix byte
		n.Value, suffix, ok = p.tok.Real()
		n.Scalar = [...]ir.Scalar{ir.F32, ir.Half, ir.F32, ir.F64}[strings.IndexByte("hfl", suffix)+1]
		n.IsPlain = suffix == 0
	} else {
		ok = n.readInteger(p.tok)
		if value, suffix, _ := p.tok.Integer(); ok && suffix == "" && value > math.MaxUint32 {
			p.unexpected().Help("an integer has 32 bits; write %d.0 for a float", value)
		}
	}
	if !ok {
		p.unexpected().Help("'%s' is no valid number", p.tok.Text)
	}
	p.next()
	return n
}

// readInteger wraps to 32 bits. As in fxc, a hexadecimal or octal number without a suffix is unsigned.
func (n *Number) readInteger(t *pp.Token) bool {
	value, suffix, ok := t.Integer()
	isHexOrOctal := t.Text[0] == '0' && strings.Trim(t.Text, "0") != ""
	if strings.Contains(suffix, "u") || (isHexOrOctal && (suffix == "" || uint32(value) > math.MaxInt32)) {
		n.Scalar, n.Value = ir.U32, float64(uint32(value))
	} else {
		n.Scalar, n.IsPlain, n.Value = ir.I32, suffix == "", float64(int32(value))
	}
	return ok
}
