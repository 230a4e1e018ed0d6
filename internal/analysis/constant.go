package analysis

import "github.com/hlslpipe/hlslpipe/ir"

// Evaluate evaluates in on the given operands, if they are all defined literals.
func Evaluate(in *ir.Instr, operands []ir.Operand) (ir.Operand, bool) {
	var args [ir.MaxLanes]ir.Lanes
	info, t := in.Op.Info(), in.Type()
	for i, a := range operands {
		if a.Const == nil || a.Swizzle.Mask()&a.Const.Undef != 0 {
			return a, false
		}
		on := a.Const.Scalar
		if info.On != ir.NoScalar {
			on = info.On
		}
		for lane := range a.Len() {
			args[i][lane] = a.Mod.Apply(on, a.Bits(lane))
			if dividesInts := (in.Op == ir.Div || in.Op == ir.Rem) && on.In(ir.Ints); dividesInts && i == 1 && args[i][lane] == 0 {
				return a, false
			}
		}
	}
	first := operands[0]
	bits := in.Op.Eval(first.Const.Scalar, t.Scalar, first.Len(), args[:len(in.Args)])
	if in.Saturate {
		bits = ir.Sat.Eval(t.Scalar, t.Scalar, t.Len(), []ir.Lanes{bits})
	}
	return ir.Literal(t.Scalar, bits[:t.Len()]...), true
}

// TableEntry returns the literal that a load of place gives, if place is a known slot of a const variable.
func TableEntry(place ir.Operand) (ir.Operand, bool) {
	if v := place.Path.Var; v != nil && v.Storage == ir.Constant {
		if slot, leaf, ok := ExactSlot(place.Path); ok && leaf.IsValue() {
			return InitialValue(v, slot, leaf.Vector).Pick(place.Swizzle), true
		}
	}
	return place, false
}

// ExactSlot returns the slot that a path names, if it is one known slot.
func ExactSlot(p *ir.Path) (slot int, leaf *ir.Type, ok bool) {
	leaf = p.Var.Type
	for _, x := range p.Index {
		if leaf.Kind == ir.ObjectKind {
			break
		}
		if !x.IsConst() || leaf.Kind != ir.StructKind && (x.Offset < 0 || x.Offset >= leaf.Len) {
			return slot, leaf, false
		}
		var first int
		leaf, first = leaf.Step(x.Offset)
		slot += first
	}
	return slot, leaf, leaf.IsValue() || leaf.Kind == ir.ObjectKind
}

// InitialValue returns the literal that a slot of a static or const variable starts as.
func InitialValue(v *ir.Var, slot int, t ir.Vector) ir.Operand {
	var bits ir.Lanes
	for lane := range t.Len() {
		bits[lane] = v.InitBits(slot, lane)
	}
	return ir.Literal(t.Scalar, bits[:t.Len()]...)
}

// BoolLiteral returns true or false as an operand.
func BoolLiteral(b bool) ir.Operand {
	if b {
		return ir.Literal(ir.Bool, ir.True)
	}
	return ir.Literal(ir.Bool, 0)
}
