package algebra

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/ir"
)

// narrowDot drops the lanes of a dot that have a factor of zero, and takes a negation out of it.
func (s *simplifier) narrowDot(in *ir.Instr) ir.Operand {
	var buffers [2][ir.MaxLanes]ir.Operand
	x, y, t := buffers[0][:0], buffers[1][:0], in.Type()
	for lane := range in.Args[0].Len() {
		first, second := analysis.Source(in.Args[0], lane), analysis.Source(in.Args[1], lane)
		if first.IsUndef(0) || second.IsUndef(0) || first.Path != nil || second.Path != nil || first.Mod|second.Mod != 0 || s.isStrict(in) {
			return ir.Operand{}
		}
		if !first.Is(0) && !second.Is(0) {
			x, y = append(x, first), append(y, second)
		}
	}
	dot := func() ir.Operand { return s.emitLike(in, s.gather(in, x), s.gather(in, y)) }
	switch {
	case len(x) == 0 && s.c.Allow(in, "dot-zero"):
		return ir.Number(t, 0)
	case len(x) == 1 && s.c.Allow(in, "dot-one-lane"):
		return s.emit(in, ir.Mul, t, x[0], y[0])
	case len(x) < 2:
	case len(x) < in.Args[0].Len() && s.c.Allow(in, "dot-zero-lane"):
		return dot()
	case s.c.Unit.Frozen && (allNegated(x) || allNegated(y)) && s.c.Allow(in, "dot-neg"):
		if stripNegations(x) != stripNegations(y) {
			return s.emit(in, ir.Neg, t, dot())
		}
		return dot()
	}
	return ir.Operand{}
}

func allNegated(lanes []ir.Operand) bool {
	return !slices.ContainsFunc(lanes, func(o ir.Operand) bool {
		return o.Def() == nil || o.Def().Op != ir.Neg || o.Def().Args[0].Value == nil
	})
}

// stripNegations replaces lanes that are all negations by their operands, and reports whether they were.
func stripNegations(lanes []ir.Operand) bool {
	if !allNegated(lanes) {
		return false
	}
	for i, o := range lanes {
		lanes[i] = o.Def().Args[0].Pick(o.Swizzle)
	}
	return true
}

// flatGradient knows that the derivative of a little arithmetic on uniforms is zero.
func (s *simplifier) flatGradient(in *ir.Instr) ir.Operand {
	const depth = 6
	if in.Op.Is(ir.Derivative) && !s.isStrict(in) && isUniform(in.Args[0], depth) && s.c.Allow(in, "flat-gradient") {
		return ir.Number(in.Type(), 0)
	}
	return ir.Operand{}
}

func isUniform(o ir.Operand, depth int) bool {
	switch in := o.Def(); {
	case in == nil:
		return isLiteral(o)
	case in.Op == ir.Load:
		place := in.Args[0].Path
		return place.Var != nil && place.Var.Storage == ir.Uniform && place.IsConst() && analysis.IsMovable(in)
	default:
		return depth > 0 && (in.Op.Computable() || in.Op == ir.Vec) &&
			!slices.ContainsFunc(in.Args, func(arg ir.Operand) bool { return !isUniform(arg, depth-1) })
	}
}

// foldIntoSelect computes an op on both sides of a choice between literals, if its other operands
// are literals too, or such choices by the same condition.
func (s *simplifier) foldIntoSelect(in *ir.Instr) ir.Operand {
	var cond ir.Operand
	var yes, no [4]ir.Operand
	t := in.Type()
	for i, o := range in.Args {
		if yes[i], no[i] = o, o; o.Const != nil {
			continue
		}
		choice := o.Def()
		if choice == nil || choice.Op != ir.Select || !isLiteral(choice.Args[1]) || !isLiteral(choice.Args[2]) || !s.isSimple(choice) ||
			t.Scalar != ir.Bool && !s.isShared(o, siblings, in) || !cond.Absent() && !cond.Equal(choice.Args[0].Pick(o.Swizzle)) {
			return ir.Operand{}
		}
		cond, yes[i], no[i] = choice.Args[0].Pick(o.Swizzle), choice.Args[1].Pick(o.Swizzle), choice.Args[2].Pick(o.Swizzle)
	}
	if cond.Absent() || !in.Op.Computable() {
		return ir.Operand{}
	}
	ifTrue, trueFits := evaluate(in.Op, t, yes[:len(in.Args)])
	ifFalse, falseFits := evaluate(in.Op, t, no[:len(in.Args)])
	if !trueFits || !falseFits || !s.c.Allow(in, "fold-into-select") {
		return ir.Operand{}
	}
	return s.emit(in, ir.Select, t, cond, ifTrue, ifFalse)
}
