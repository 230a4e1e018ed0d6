package algebra

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/rules"
	"github.com/hlslpipe/hlslpipe/ir"
)

// factorsOf appends the lanes of a dot's operands to x and y, but for those that have a factor of zero.
// ok is false if the dot must stay as it is.
func (s *Simplifier) factorsOf(in *ir.Instr, x, y []ir.Operand) (_, _ []ir.Operand, ok bool) {
	for lane := range in.Args[0].Len() {
		first, second := analysis.Source(in.Args[0], lane), analysis.Source(in.Args[1], lane)
		if first.IsUndef(0) || second.IsUndef(0) || !analysis.IsPlain(first) || !analysis.IsPlain(second) {
			return nil, nil, false
		}
		if !first.Is(0) && !second.Is(0) {
			x, y = append(x, first), append(y, second)
		}
	}
	return x, y, !s.IsStrict(in)
}

// narrowDot drops the lanes of a dot that have a factor of zero.
func (s *Simplifier) narrowDot(in *ir.Instr) ir.Operand {
	var buffers [2][ir.MaxLanes]ir.Operand
	x, y, ok := s.factorsOf(in, buffers[0][:0], buffers[1][:0])
	switch {
	case !ok || (len(x) > 1 && len(x) == in.Args[0].Len()) || !s.Context.Allow(in, "dot-zero-lane"):
		return ir.Operand{}
	case len(x) == 0:
		return ir.Number(in.Type(), 0)
	case len(x) == 1:
		return s.Emit(in, ir.Mul, in.Type(), x[0], y[0])
	}
	return s.emitLike(in, s.gather(in, x), s.gather(in, y))
}

// negationOutOfDot negates the result of a dot in place of its operand.
//
//	dot(-v, w)  becomes  -dot(v, w)
func (s *Simplifier) negationOutOfDot(in *ir.Instr) ir.Operand {
	var buffers [2][ir.MaxLanes]ir.Operand
	x, y, ok := s.factorsOf(in, buffers[0][:0], buffers[1][:0])
	if !ok || len(x) < 2 || (!allNegated(x) && !allNegated(y)) || !s.Context.Allow(in, "dot-neg") {
		return ir.Operand{}
	}
	changesSign := stripNegations(x) != stripNegations(y)
	dot := s.emitLike(in, s.gather(in, x), s.gather(in, y))
	if changesSign {
		return s.Emit(in, ir.Neg, in.Type(), dot)
	}
	return dot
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
func (s *Simplifier) flatGradient(in *ir.Instr) ir.Operand {
	const depth = 6
	if in.Op.Is(ir.Derivative) && !s.IsStrict(in) && isUniform(in.Args[0], depth) && s.Context.Allow(in, "flat-gradient") {
		return ir.Number(in.Type(), 0)
	}
	return ir.Operand{}
}

func isUniform(o ir.Operand, depth int) bool {
	switch in := o.Def(); {
	case in == nil:
		return rules.IsLiteral(o)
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
func (s *Simplifier) foldIntoSelect(in *ir.Instr) ir.Operand {
	var cond ir.Operand
	var yes, no [4]ir.Operand
	t := in.Type()
	for i, o := range in.Args {
		if yes[i], no[i] = o, o; o.Const != nil {
			continue
		}
		choice := o.Def()
		if choice == nil || choice.Op != ir.Select || !rules.IsLiteral(choice.Args[1]) || !rules.IsLiteral(choice.Args[2]) || !s.isSimple(choice) ||
			t.Scalar != ir.Bool && !s.IsShared(o, rules.Siblings, in) || !cond.Absent() && !cond.Equal(choice.Args[0].Pick(o.Swizzle)) {
			return ir.Operand{}
		}
		cond, yes[i], no[i] = choice.Args[0].Pick(o.Swizzle), choice.Args[1].Pick(o.Swizzle), choice.Args[2].Pick(o.Swizzle)
	}
	if cond.Absent() || !in.Op.Computable() {
		return ir.Operand{}
	}
	ifTrue, trueFits := rules.Evaluate(in.Op, t, yes[:len(in.Args)])
	ifFalse, falseFits := rules.Evaluate(in.Op, t, no[:len(in.Args)])
	if !trueFits || !falseFits || !s.Context.Allow(in, "fold-into-select") {
		return ir.Operand{}
	}
	return s.Emit(in, ir.Select, t, cond, ifTrue, ifFalse)
}
