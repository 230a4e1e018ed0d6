package isel

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// LegalizeOperands settles the operands that the generic passes after select have changed, or had
// to see as plain values. A literal loses its modifier, as its encoding has none. A store that
// will be a mov of its own reads its source as any instruction does. Operands take the forms that fxc
// writes: see splitLanes, readWholeTexel, addLane and copyRareOperands.
//
//	before                               after
//	%1 = sm4.add f32 %x, -f32(2.0)       %1 = sm4.add f32 %x, -2.0
//	%2 = sm4.mov f32 -%1                 store x0[%i].x, -%1
//	store x0[%i].x, %2
func LegalizeOperands(c *pass.Context, f *ir.Func) {
	s := newSelector(c, f)
	s.backwards(f.Body, s.legalize)
	for in := range f.Body.Walk() {
		s.widenSources(in)
	}
	for in := range f.Body.Walk() { // last, as it leaves the counts of uses behind
		switch {
		case needsSplit(in, s.model):
			s.Did(in, "split by a scalar operand")
			splitLanes(in)
		case needsWholeTexel(in, s.model):
			s.Did(in, "read a whole texel")
			readWholeTexel(in)
		case WritesSeveralLanes(in.Op) && in.Type().Len() == 1:
			s.Did(in, "write a second lane")
			addLane(in)
		}
	}
	for in := range f.Body.Walk() {
		s.copyRareOperands(in)
	}
}

func (s *selector) legalize(in *ir.Instr) {
	if place := in.Arg(0).Path; in.Op == ir.Store && (place.File == ir.SM4IndexableTemp || !place.IsConst()) {
		value := in.Args[1]
		s.rewrite(in, ir.Store, in.Args[0], s.source(value, floatModifiers(value.Type().Scalar)))
	}
	if in.Op == ir.SM4Mad && in.Args[0].Const != nil && in.Args[1].Const == nil {
		s.Did(in, "put a literal factor second, as fxc does")
		in.Args[0], in.Args[1] = in.Args[1], in.Args[0]
	}
	for i, o := range in.Args {
		if !isModifiedLiteral(o) {
			continue
		}
		s.Did(in, "apply a modifier to a literal")
		switch {
		case o.Const.Scalar == ir.F64:
			in.Args[i] = applyModifier(o, ir.Doubles)
		case in.Op.Info().On.In(ir.Ints):
			in.Args[i] = applyModifier(o, ir.Ints)
		default:
			in.Args[i] = applyModifier(o, ir.Singles)
		}
	}
}

func isModifiedLiteral(o ir.Operand) bool { return o.Const != nil && o.Mod != 0 }

// Upgrade brings IR that the first release saved after select up to date. That release left resource
// ops, instructions of two results and the modifiers of literals for regalloc. A function that select and
// legalize-operands have since been through stays as it is.
func Upgrade(c *pass.Context, f *ir.Func) {
	for in := range f.Body.Walk() {
		if !isFinal(in, c.Unit.Target.Model()) {
			Select(c, f)
			f.Renumber()
			LegalizeOperands(c, f)
			return
		}
	}
}

// isFinal reports whether an instruction needs only its registers.
func isFinal(in *ir.Instr, model int) bool {
	switch {
	case faultOf(in) != "" || slices.ContainsFunc(in.Args, isModifiedLiteral):
		return false
	case needsSplit(in, model) || needsWholeTexel(in, model):
		return false
	case in.Attr().Hint == ir.HintDispatch:
		return in.Arg(0).Path != nil
	}
	return !in.Op.IsNeutral() || len(in.Blocks) > 0 || in.Op.Is(ir.Terminator) || slices.Contains(copies[:], in.Op)
}

// copies are the neutral ops that only move bits. The allocator makes moves of those that it cannot avoid.
var copies = [...]ir.Op{ir.Load, ir.Store, ir.Mov, ir.Vec, ir.Bitcast, ir.MakeDouble, ir.DoubleLow, ir.DoubleHigh}
