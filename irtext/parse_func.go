package irtext

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/work"
	"github.com/hlslpipe/hlslpipe/ir"
)

func (p *parser) function() {
	start := p.pos()
	role := ir.Role(max(slices.Index(roleWords[:], p.peekWord()), 0))
	if role != ir.Helper {
		p.word("")
	}
	if !p.acceptWord("func") {
		p.expected(`"func"`)
	}
	f := ir.NewFunc("", role)
	f.Meter, f.Pos = p.meter, start
	p.meter.Keep(work.FuncBytes, start)
	p.fn, p.locals, p.values, p.numbered = f, map[label]*ir.Var{}, map[label]*ir.Value{}, p.numbered[:0]
	p.expect('@')
	f.Name = declare(p, p.funcs, f)
	for p.expect('('); p.peek() != ')' && (len(f.Params) == 0 || p.accept(',')); {
		f.Params = append(f.Params, p.parameter())
	}
	p.expect(')')
	f.Results = p.resultTypes()
	p.expect('{')
	f.Pos = p.position(start)
	p.placed = append(p.placed, placement{f, start})
	p.block(f.Body)
	p.unit.Funcs = append(p.unit.Funcs, f)
}

func (p *parser) parameter() ir.Parameter {
	if start := p.pos(); p.accept('$') {
		v := &ir.Var{Storage: ir.Param, Pos: start}
		v.Name = declare(p, p.locals, v)
		p.expect(':')
		v.Type = p.typ()
		p.inlineRecord(record(&v.VarAttrs))
		p.placed = append(p.placed, placement{v, start})
		return ir.Parameter{Var: v}
	}
	name := p.valueName()
	p.expect(':')
	v := p.fn.NewValue(p.vector(), nil)
	p.define(name, v)
	return ir.Parameter{Value: v}
}

func (p *parser) resultTypes() (types []ir.Vector) {
	for more := p.acceptArrow(); more; more = p.accept(',') {
		types = append(types, p.vector())
	}
	return types
}

// valueName is a value's label. A numbered value has only a suffix.
type valueName struct {
	label
	pos ir.Pos
}

func (n valueName) String() string {
	if n.name == "" {
		return "%" + strconv.Itoa(n.suffix)
	}
	return "%" + n.label.String()
}

func (p *parser) valueName() valueName {
	pos := p.pos()
	p.expect('%')
	if isDigit(p.peek()) {
		return valueName{label{suffix: p.count("a value's number")}, pos}
	}
	return valueName{p.label(), pos}
}

// find returns a value by name. Printed IR numbers its values in order, which needs no map.
func (p *parser) find(n valueName) *ir.Value {
	if n.name == "" && n.suffix < len(p.numbered) {
		return p.numbered[n.suffix]
	}
	return p.values[n.label]
}

func (p *parser) define(n valueName, v *ir.Value) {
	if p.find(n) != nil {
		p.failAt(n.pos, "%v is defined twice", n)
	}
	if v.Name = n.name; n.name == "" && n.suffix == len(p.numbered) {
		p.numbered = append(p.numbered, v)
	} else {
		p.values[n.label] = v
	}
}

// block reads instructions up to and including the closing brace.
func (p *parser) block(b *ir.Block) {
	p.enter()
	for p.skipLines(); p.peek() != '}'; p.endLine() {
		if p.peek() == '$' {
			p.fn.Locals = append(p.fn.Locals, p.variable(p.locals))
		} else {
			p.instr(b)
		}
	}
	p.terminate(b)
	p.advance(1)
	p.leave()
}

func (p *parser) terminate(b *ir.Block) {
	if !b.Terminated() && p.unit.Level != ir.Registers {
		p.add(b, naturalEnd(b), p.pos())
	}
}

func (p *parser) add(b *ir.Block, op ir.Op, pos ir.Pos) *ir.Instr {
	in := p.fn.NewInstr(op, pos)
	b.Insert(in, nil)
	p.placed = append(p.placed, placement{in, pos})
	return in
}

func (p *parser) instr(b *ir.Block) {
	var buffer [2]valueName
	start, results := p.pos(), buffer[:0]
	if p.peek() == '%' {
		for len(results) == 0 || p.accept(',') {
			results = append(results, p.valueName())
			p.bound(len(results))
		}
		p.expect('=')
	}
	in := p.add(b, p.op(), start)
	p.attributes(in)
	if in.Op == ir.If || in.Op == ir.Switch || in.Op == ir.Loop {
		p.flow(in, len(results))
	} else {
		p.plain(in, len(results))
	}
	for i, name := range results {
		p.define(name, in.Results[i])
	}
}

// bound stops a list before it takes much memory that the meter has not heard of yet.
func (p *parser) bound(length int) {
	const longestList = 1 << 20
	if length > longestList {
		p.failAt(p.pos(), "the list has more than %d items", longestList)
	}
}

func (p *parser) op() ir.Op {
	pos, name := p.pos(), p.token("an instruction or \"}\"")
	op, ok := ir.OpNamed(name)
	if !ok {
		var names []string
		for _, op := range ir.Ops() {
			names = append(names, op.String())
		}
		p.unknown(pos, "op", name, names)
	}
	return op
}

func (p *parser) attributes(in *ir.Instr) {
	if !p.accept('[') {
		return
	}
	for !p.accept(']') {
		switch {
		case p.acceptWord("sat"):
			in.Saturate = true
		case p.acceptWord("precise"):
			in.Precise = true
		case p.acceptWord("group"):
			p.expect('(')
			in.Group = int32(p.count("a group's number"))
			p.expect(')')
		default:
			if in.Attrs == nil {
				in.Attrs = &ir.Attrs{}
			}
			p.entry(record(in.Attrs))
		}
	}
}

func (p *parser) plain(in *ir.Instr, results int) {
	var written ir.Vector
	for i := range results {
		if i > 0 {
			p.expect(',')
		}
		t := p.vector()
		if i == 0 {
			written = t
		}
		if form := in.Op.Info().Form; writesOperandType(in.Op) && form == ir.Compares {
			t.Scalar = ir.Bool
		} else if writesOperandType(in.Op) {
			t.Lanes = 1
		}
		p.fn.AddResult(in, t)
	}
	if in.Op == ir.Call {
		p.expect('@')
		pos := p.pos()
		p.calls = append(p.calls, pendingCall{in, p.label(), pos})
		p.expect('(')
	}
	in.Args = p.args[:0]
	for more := strings.IndexByte("\n!})", p.peek()) < 0; more; more = p.accept(',') {
		pos, o := p.pos(), p.operand(expectationAt(in, written, len(in.Args)))
		if t := o.Type(); writesOperandType(in.Op) && results > 0 && o.Path == nil && t != written {
			p.failAt(pos, "%v %v has an operand of type %v", in.Op, written, t)
		}
		if o.Path != nil && o.Path.Var != nil && o.Swizzle == 0 && in.Op != ir.Copy && in.Op != ir.Call {
			if t := o.Path.Type(); t.IsValue() {
				o.Swizzle = ir.Identity(t.Vector.Len())
			}
		}
		in.Args = append(in.Args, o)
		p.bound(len(in.Args))
	}
	p.args = in.Args
	p.fn.SetArgs(in, p.args...)
	if in.Op == ir.Call {
		p.expect(')')
	}
	in.Pos = p.position(in.Pos)
}

func (p *parser) flow(in *ir.Instr, results int) {
	if in.Op == ir.Loop {
		p.loopParameters(in)
	} else {
		in.Args = []ir.Operand{p.operand(expectation{})}
	}
	for _, t := range p.resultTypes() {
		p.fn.AddResult(in, t)
	}
	if len(in.Results) != results {
		p.failAt(in.Pos, "%v has %d results, but %d types after \"->\"", in.Op, results, len(in.Results))
	}
	p.expect('{')
	in.Pos = p.position(in.Pos)
	switch in.Op {
	case ir.Loop:
		p.block(in.Blocks[0])
	case ir.Switch:
		for p.skipLines(); !p.accept('}'); p.skipLines() {
			p.switchCase(in)
		}
	default:
		p.block(p.fn.AddBlock(in))
		if other := p.fn.AddBlock(in); p.acceptWord("else") {
			p.expect('{')
			p.block(other)
		} else {
			p.terminate(other)
		}
	}
}

func (p *parser) loopParameters(in *ir.Instr) {
	body := p.fn.AddBlock(in)
	if !p.accept('(') {
		return
	}
	for len(in.Args) == 0 || p.accept(',') {
		name := p.valueName()
		var t ir.Vector
		if p.accept(':') {
			t = p.vector()
		}
		p.expect('=')
		initial := p.operand(expectation{})
		v := p.fn.NewValue(cmp.Or(t, initial.Type()), in)
		p.define(name, v)
		in.Args, body.Params = append(in.Args, initial), append(body.Params, v)
	}
	p.expect(')')
}

func (p *parser) switchCase(in *ir.Instr) {
	b := p.fn.AddBlock(in)
	if !p.acceptWord("case") && p.peekWord() != "default" {
		p.expected(`"case" or "default"`)
	}
	for more := true; more; more = p.accept(',') {
		if p.acceptWord("default") {
			b.IsDefault = true
		} else {
			b.Cases = append(b.Cases, uint32(p.laneBits(p.pos(), caseScalar(in), p.token("a case"))))
		}
	}
	p.expect('{')
	p.block(b)
}
