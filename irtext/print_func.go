package irtext

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

var roleWords = [...]string{ir.Entry: "entry", ir.PatchConstant: "patch"}

// naturalEnd returns the terminator that a block may leave out.
func naturalEnd(b *ir.Block) ir.Op {
	switch {
	case b.Owner == nil:
		return ir.Return
	case b.Owner.Op == ir.If:
		return ir.Yield
	case b.Owner.Op == ir.Loop:
		return ir.Continue
	}
	return ir.Break
}

func isImplicit(in *ir.Instr) bool {
	return in.Next() == nil && in.Op == naturalEnd(in.Parent) && len(in.Args) == 0 && (in.Prev() == nil || !in.Prev().Op.Is(ir.Terminator))
}

// writesOperandType reports whether the type after an op is that of its operands.
func writesOperandType(op ir.Op) bool {
	return op.IsNeutral() && (op.Info().Form == ir.Compares || op.Info().Form == ir.Reduces)
}

func (p *printer) functions(u *ir.Unit) {
	p.funcs = make(map[*ir.Func]label, len(u.Funcs))
	labels := labeller{}
	for _, f := range u.Funcs {
		p.funcs[f] = labels.next(f.Name)
	}
	for _, f := range u.Funcs {
		p.put("\n")
		p.function(f)
	}
}

func (p *printer) function(f *ir.Func) {
	p.values, p.valueLabels, p.nextNumber = make([]named[*ir.Value], f.NumValues()), labeller{}, 0
	locals := labeller{}
	p.putIf(f.Role != ir.Helper, roleWords[f.Role]+" ")
	p.label("func @", p.funcs[f])
	p.put("(")
	for i, param := range f.Params {
		p.separate(i)
		if param.Var != nil {
			p.declareVar(param.Var, locals)
			p.put(": ")
			p.typ(param.Var.Type)
			p.inlineRecord(record(&param.Var.VarAttrs), " ")
		} else {
			p.define(param.Value)
			p.put(": ")
			p.vector(param.Value.Type)
		}
	}
	p.put(")")
	p.putIf(len(f.Results) > 0, " -> ")
	for i, t := range f.Results {
		p.separate(i)
		p.vector(t)
	}
	p.put(" {")
	p.endLine(f.Pos)
	for _, v := range f.Locals {
		p.indent(1)
		p.variable(v, locals)
	}
	p.block(f.Body, 1)
	p.put("}\n")
}

func (p *printer) vector(t ir.Vector) {
	p.put(t.Scalar.String())
	if t.Lanes > 1 {
		p.out = append(p.out, 'x', '0'+t.Lanes)
	}
}

// define labels a value and prints it. A numbered value keeps its number in the suffix.
func (p *printer) define(v *ir.Value) {
	l := label{suffix: p.nextNumber}
	if v.Name != "" {
		l = p.valueLabels.next(v.Name)
	} else {
		p.nextNumber++
	}
	p.values[v.ID] = named[*ir.Value]{v, l}
	p.value(v)
}

func (p *printer) value(v *ir.Value) {
	switch {
	case int(v.ID) >= len(p.values) || p.values[v.ID].bearer != v:
		p.label("%", label{name: v.Name + " (undefined)"})
	case v.Name != "":
		p.label("%", p.values[v.ID].label)
	default:
		p.put("%")
		p.number(p.values[v.ID].label.suffix)
	}
}

func (p *printer) block(b *ir.Block, depth int) {
	const deepestIndent = 64
	flat := 0
	for in := b.First(); in != nil && !isImplicit(in); in = in.Next() {
		before, after := target.Indentation(in.Op)
		flat = max(flat+before, 0)
		p.indent(min(depth+flat, deepestIndent))
		flat += after
		p.instr(in, min(depth, deepestIndent))
	}
}

func (p *printer) instr(in *ir.Instr, depth int) {
	for i, v := range in.Results {
		p.separate(i)
		p.define(v)
	}
	p.putIf(len(in.Results) > 0, " = ")
	p.put(in.Op.String())
	p.attributes(in)
	if len(in.Blocks) > 0 {
		p.flow(in, depth)
		return
	}
	var written ir.Vector
	for i, v := range in.Results {
		t := v.Type
		if writesOperandType(in.Op) {
			t = in.Arg(0).Type()
			if t.Scalar == ir.NoScalar {
				t.Scalar = in.Arg(1).Type().Scalar
			}
		}
		if i == 0 {
			written = t
		}
		p.putIf(i > 0, ",")
		p.put(" ")
		p.vector(t)
	}
	if in.Op == ir.Call {
		p.label(" @", p.funcs[in.Callee])
		p.put("(")
	} else {
		p.putIf(len(in.Args) > 0, " ")
	}
	for i, a := range in.Args {
		p.separate(i)
		p.operand(a, expectationAt(in, written, i))
	}
	p.putIf(in.Op == ir.Call, ")")
	p.endLine(in.Pos)
}

func (p *printer) attributes(in *ir.Instr) {
	start := len(p.out)
	p.putIf(in.Saturate, " sat")
	p.putIf(in.Precise, " precise")
	if in.Group != 0 {
		p.put(" group(")
		p.number(int(in.Group))
		p.put(")")
	}
	if in.Attrs != nil {
		p.inlineRecord(record(in.Attrs), " ")
	}
	p.bracketFrom(start, '[', ']')
}

// bracketFrom encloses what was printed since start, if anything, dropping its leading blank.
func (p *printer) bracketFrom(start int, opening, closing byte) {
	if len(p.out) > start {
		p.out[start] = opening
		p.out = append(p.out, closing)
	}
}

func (p *printer) flow(in *ir.Instr, depth int) {
	p.putIf(len(in.Args) > 0, " ")
	if in.Op == ir.Loop {
		for i, v := range in.Blocks[0].Params {
			p.putIf(i == 0, "(")
			p.separate(i)
			p.define(v)
			if in.Arg(i).Type() != v.Type { // a register has no type
				p.put(": ")
				p.vector(v.Type)
			}
			p.put(" = ")
			p.operand(in.Arg(i), expectation{})
		}
		p.putIf(len(in.Args) > 0, ")")
	} else {
		p.operand(in.Arg(0), expectation{})
	}
	p.putIf(len(in.Results) > 0, " -> ")
	for i, v := range in.Results {
		p.separate(i)
		p.vector(v.Type)
	}
	p.put(" {")
	p.endLine(in.Pos)
	for i, b := range in.Blocks {
		switch {
		case in.Op == ir.Switch:
			p.switchCase(in, b, depth+1)
		case i == 0:
			p.block(b, depth+1)
		case b.First() != nil && !isImplicit(b.First()):
			p.indent(depth)
			p.put("} else {\n")
			p.block(b, depth+1)
		}
	}
	p.indent(depth)
	p.put("}\n")
}

func (p *printer) switchCase(in *ir.Instr, b *ir.Block, depth int) {
	p.indent(depth)
	p.putIf(len(b.Cases) > 0, "case ")
	for i, c := range b.Cases {
		p.separate(i)
		p.lane(caseScalar(in), uint64(c))
	}
	if b.IsDefault {
		p.separate(len(b.Cases))
		p.put("default")
	}
	p.put(" {\n")
	p.block(b, depth+1)
	p.indent(depth)
	p.put("}\n")
}

func caseScalar(sw *ir.Instr) ir.Scalar {
	if sw.Arg(0).Type().Scalar.In(ir.Unsigned) {
		return ir.U32
	}
	return ir.I32
}

func (p *printer) operand(o ir.Operand, e expectation) {
	p.putIf(o.Mod&ir.NotMod != 0, "~")
	p.putIf(o.Mod&ir.NegMod != 0, "-")
	p.putIf(o.Mod&ir.AbsMod != 0, "|")
	switch {
	case o.Const != nil:
		p.literal(o, e)
	case o.Value != nil:
		p.value(o.Value)
		p.swizzle(o.Swizzle, o.Value.Type.Len())
	case o.Path == nil:
		p.put("_")
	case o.Path.Var != nil:
		p.path(o)
	default:
		p.register(o)
	}
	p.putIf(o.Mod&ir.AbsMod != 0, "|")
}

// swizzle prints s unless it is all of a vector's lanes in order.
func (p *printer) swizzle(s ir.Swizzle, lanes int) {
	if s != 0 && s != ir.Identity(lanes) {
		p.out = append(p.out, '.')
		for i := range s.Len() {
			p.out = append(p.out, "xyzw"[s.At(i)])
		}
	}
}

func (p *printer) path(o ir.Operand) {
	p.varName(o.Path.Var)
	t := o.Path.Var.Type
	for _, x := range o.Path.Index {
		if t.Kind == ir.StructKind {
			p.field(t, x.Offset)
		} else {
			p.index(x)
		}
		t, _ = t.Step(x.Offset)
	}
	p.swizzle(o.Swizzle, t.Vector.Len())
}

// field prints a field by name, or by number where an earlier field has that name too.
func (p *printer) field(t *ir.Type, i int) {
	p.put(".")
	if name := t.Fields[i].Name; fieldNamed(t, name) == i {
		p.out = appendName(p.out, name)
	} else {
		p.number(i)
	}
}

func fieldNamed(t *ir.Type, name string) int {
	return slices.IndexFunc(t.Fields, func(f ir.Field) bool { return f.Name == name })
}

func (p *printer) index(x ir.Index) {
	p.put("[")
	if !x.IsConst() {
		p.operand(x.Dynamic, expectation{})
		p.putIf(x.Offset != 0, " + ")
	}
	if x.IsConst() || x.Offset != 0 {
		p.number(x.Offset)
	}
	p.put("]")
}

func (p *printer) register(o ir.Operand) {
	info, indices := o.Path.File.Info(), o.Path.Index
	p.put(info.Name)
	if len(indices) > 0 && indices[0].IsConst() && indices[0].Offset >= 0 && (len(indices) == 1 || !info.Bracketed) {
		p.number(indices[0].Offset)
		indices = indices[1:]
	}
	for _, x := range indices {
		p.index(x)
	}
	p.swizzle(o.Swizzle, 0)
	if o.Path.Notes != (ir.RegisterNotes{}) {
		start := len(p.out)
		p.inlineRecord(record(&o.Path.Notes), " ")
		p.bracketFrom(start, '{', '}')
	}
}
