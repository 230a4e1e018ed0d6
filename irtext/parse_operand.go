package irtext

import (
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/work"
	"github.com/hlslpipe/hlslpipe/ir"
)

func (p *parser) operand(e expectation) ir.Operand {
	var mod ir.Modifier
	if p.accept('~') {
		mod |= ir.NotMod
	}
	if p.peek() == '-' && !p.atNumber() {
		p.advance(1)
		mod |= ir.NegMod
	}
	if p.accept('|') {
		mod |= ir.AbsMod
	}
	o := p.bareOperand(e)
	if mod&ir.AbsMod != 0 {
		p.expect('|')
	}
	o.Mod = mod
	return o
}

func (p *parser) atNumber() bool {
	rest := strings.TrimPrefix(p.text[p.at:], "-")
	return rest != "" && isDigit(rest[0]) || strings.HasPrefix(rest, "inf") && (len(rest) == 3 || !isWordChar(rest[3]))
}

func (p *parser) bareOperand(e expectation) ir.Operand {
	switch {
	case p.peek() == '%':
		return p.valueOperand()
	case p.accept('@'):
		return p.path(lookUp(p, "variable @", p.globals))
	case p.accept('$'):
		return p.path(lookUp(p, "variable $", p.locals))
	case p.peek() == '(' || p.atNumber():
		return p.literal(ir.NoScalar, e)
	}
	switch word := p.peekWord(); word {
	case "":
		p.expected("an operand")
	case "_":
		p.word("")
		return ir.Operand{}
	case "true", "false", "undef":
		return p.literal(ir.NoScalar, e)
	}
	pos, word := p.pos(), p.word("")
	if s, lanes, _ := numericType(word); p.peek() == '(' && (word == "l" || s != ir.NoScalar && lanes == 0) {
		return p.literal(s, e) // l(...) is how Direct3D assembly writes a literal
	}
	return p.register(pos, word)
}

func (p *parser) valueOperand() ir.Operand {
	name := p.valueName()
	v := p.find(name)
	if v == nil {
		p.failAt(name.pos, "%v is not defined", name)
	}
	o := v.Use()
	if p.accept('.') {
		o.Swizzle = p.swizzle(v.Type.Len())
	}
	return o
}

func (p *parser) swizzle(lanes int) ir.Swizzle {
	pos, word := p.pos(), p.word("a swizzle")
	var s ir.Swizzle
	for i := range len(word) {
		lane := strings.IndexByte("xyzw"[:lanes], word[i])
		if lane < 0 || i == ir.MaxLanes {
			p.failAt(pos, "%.40q is no swizzle of the lanes %s", word, "xyzw"[:lanes])
		}
		s = s.Append(lane)
	}
	return s
}

func (p *parser) path(v *ir.Var) ir.Operand {
	o, t := ir.Operand{Path: &ir.Path{Var: v}}, v.Type
	for {
		var step ir.Index
		switch pos := p.pos(); {
		case t.Kind == ir.StructKind && p.accept('.'):
			step.Offset = p.field(t)
		case t.IsValue() && p.accept('.'):
			o.Swizzle = p.swizzle(t.Vector.Len())
			return o
		case t.Elem != nil && p.peek() == '[':
			step = p.index()
		case p.peek() == '.' || p.peek() == '[':
			p.failAt(pos, "%v has no such part", t)
		default:
			return o
		}
		o.Path.Index = append(o.Path.Index, step)
		t, _ = t.Step(step.Offset)
	}
}

func (p *parser) field(t *ir.Type) int {
	pos := p.pos()
	if isDigit(p.peek()) {
		i := p.count("a field's number")
		if i >= len(t.Fields) {
			p.failAt(pos, "%v has only %d fields", t, len(t.Fields))
		}
		return i
	}
	name := p.str("a field")
	i := fieldNamed(t, name)
	if i < 0 {
		p.failAt(pos, "%v has no field %.40q", t, name)
	}
	return i
}

func (p *parser) index() (x ir.Index) {
	p.enter()
	p.meter.Keep(work.OperandBytes, p.pos())
	p.expect('[')
	if !p.atNumber() {
		x.Dynamic = p.operand(expectation{})
	}
	if x.IsConst() || p.accept('+') {
		x.Offset = p.offset(p.pos(), p.token("an index"))
	}
	p.expect(']')
	p.leave()
	return x
}

// offset admits all 32-bit numbers, signed or not: SM5.1 ends an unbounded range at the largest.
func (p *parser) offset(pos ir.Pos, text string) int {
	n, err := strconv.ParseInt(text, 10, 33)
	if err != nil {
		p.failAt(pos, "%.40q is no valid index", text)
	}
	return int(n)
}

func (p *parser) register(pos ir.Pos, word string) ir.Operand {
	name := strings.TrimRight(word, "0123456789")
	file, ok := ir.RegisterFileNamed(p.unit.Target, name)
	if !ok {
		p.failAt(pos, "expected an operand, found %.40q, which is no register of %v", word, p.unit.Target)
	}
	o := ir.Operand{Path: &ir.Path{File: file}}
	if len(name) < len(word) {
		o.Path.Index = append(o.Path.Index, ir.Index{Offset: p.offset(pos, word[len(name):])})
	}
	for p.peek() == '[' {
		o.Path.Index = append(o.Path.Index, p.index())
	}
	if p.accept('.') {
		o.Swizzle = p.swizzle(ir.MaxLanes)
	}
	if p.text[p.at-1] != ' ' && p.accept('{') { // after a blank, a brace opens a block
		p.inlineRecord(record(&o.Path.Notes))
		p.expect('}')
	}
	return o
}
