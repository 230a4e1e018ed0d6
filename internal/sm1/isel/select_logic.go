package isel

import (
	"math"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/sm1/bind"
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/ir"
)

// condition stands for bools. It is what cmp and texkill read: the sign of a float.
type condition struct {
	// A lane is true if test is at least zero there, or with negative set, if it is below zero.
	test     ir.Operand
	negative bool
	// unit means that test is 0 or -1. In a vertex shader it always is.
	unit bool
}

// fromBit returns the condition for floats that are 0 or 1.
func fromBit(bit ir.Operand) condition { return condition{negate(bit), true, true} }

func (c condition) not() condition {
	c.negative = !c.negative
	return c
}

func (s *selector) isVertex() bool { return s.limits.Stage == ir.Vertex }

func (s *selector) condition(o ir.Operand) condition {
	if o.Value == nil || s.conditions[o.Value.ID].test.Absent() {
		return fromBit(s.number(o))
	}
	c := s.conditions[o.Value.ID]
	c.test = c.test.Pick(o.Swizzle)
	return c
}

// toNumber returns 1 where c is true, and 0 elsewhere.
func (s *selector) toNumber(c condition) ir.Operand {
	switch {
	case c.unit && c.negative:
		return negate(c.test)
	case c.unit:
		return s.op(ir.SM1Add, c.test, splat(1, c.test))
	}
	return s.choose(c, splat(1, c.test), splat(0, c.test))
}

// asNegative returns c in the form whose test is below zero where it is true.
func (s *selector) asNegative(c condition) condition {
	switch {
	case c.negative:
		return c
	case c.unit:
		return fromBit(s.toNumber(c))
	}
	return condition{s.choose(c, splat(-1, c.test), splat(0, c.test)), true, true}
}

// logic selects an instruction whose result is bool.
func (s *selector) logic(in *ir.Instr) condition {
	arg := func(i int) condition { return s.condition(in.Args[i]) }
	switch in.Op {
	case ir.Mov:
		return arg(0)
	case ir.Not:
		return arg(0).not()
	case ir.And:
		return s.and(arg(0), arg(1))
	case ir.Or:
		return s.and(arg(0).not(), arg(1).not()).not()
	case ir.Xor:
		return s.compare(ir.Ne, in.Args[0], in.Args[1])
	case ir.Convert:
		return s.compare(ir.Ne, in.Args[0], ir.Number(in.Args[0].Type(), 0))
	case ir.Eq, ir.Ne, ir.Lt, ir.Le, ir.Gt, ir.Ge:
		return s.compare(in.Op, in.Args[0], in.Args[1])
	case ir.Select:
		a, b := arg(1), arg(2)
		if a.negative != b.negative {
			a, b = s.asNegative(a), s.asNegative(b)
		}
		return condition{s.choose(arg(0), a.test, b.test), a.negative, a.unit && b.unit}
	case ir.Vec:
		return s.concatConditions(in.Args)
	}
	bind.Unsupported(s.c, in)
	return condition{}
}

func (s *selector) concatConditions(args []ir.Operand) condition {
	parts, all := make([]condition, len(args)), condition{unit: true}
	for i, a := range args {
		parts[i] = s.condition(a)
		all.negative = all.negative || parts[i].negative
	}
	tests := make([]ir.Operand, len(args))
	for i, p := range parts {
		if p.negative != all.negative {
			p = s.asNegative(p)
		}
		tests[i], all.unit = p.test, all.unit && p.unit
	}
	all.test = s.vec(tests...)
	return all
}

func (s *selector) and(a, b condition) condition {
	unit := a.unit && b.unit
	switch {
	case a.negative && b.negative && unit: // as a bit, the result needs no negation
		return fromBit(s.op(ir.SM1Mul, negate(a.test), negate(b.test)))
	case a.negative && b.negative:
		return condition{s.op(ir.SM1Max, a.test, b.test), true, false}
	case !a.negative && !b.negative && unit:
		return fromBit(s.op(ir.SM1Max, negate(a.test), negate(b.test))).not()
	case !a.negative && !b.negative:
		return condition{s.op(ir.SM1Min, a.test, b.test), false, false}
	case a.negative:
		a, b = b, a
	}
	if unit {
		return fromBit(s.choose(a, negate(b.test), splat(0, b.test)))
	}
	return condition{s.choose(a, b.test, splat(0, b.test)), true, b.unit}
}

// compare selects a comparison of two neutral operands.
func (s *selector) compare(op ir.Op, x, y ir.Operand) condition {
	if op == ir.Gt || op == ir.Le || x.Is(0) && (op == ir.Eq || op == ir.Ne) {
		x, y = y, x
	}
	a, b := s.number(x), s.number(y)
	switch op {
	case ir.Lt, ir.Gt:
		return s.less(a, b)
	case ir.Ge, ir.Le:
		if s.isVertex() {
			return fromBit(s.op(ir.SM1Sge, a, b))
		}
		return s.less(a, b).not()
	}
	if x.Equal(y) {
		return s.equalsItself(a, op == ir.Eq)
	}
	distance, known := s.difference(a, b), operand.FloatRange(ir.Sub, s.ranges.OfAll(x), s.ranges.OfAll(y))
	if known.Hi <= 0 {
		distance, known = negate(distance), operand.FloatRange(ir.Neg, known)
	} else if known.Lo < 0 {
		distance, known = s.abs(distance), operand.FloatRange(ir.Abs, known)
	}
	differs := condition{test: negate(distance), negative: true, unit: known.Whole && known.Within(0, 1)}
	switch {
	case s.isVertex() && !differs.unit && op == ir.Eq:
		return fromBit(s.op(ir.SM1Sge, negate(distance), distance))
	case s.isVertex() && !differs.unit:
		return fromBit(s.op(ir.SM1Slt, negate(distance), distance))
	case op == ir.Eq:
		return differs.not()
	}
	return differs
}

// equalsItself returns the condition that x is no NaN, or its opposite. x - x would be NaN for an infinity too.
func (s *selector) equalsItself(x ir.Operand, holds bool) condition {
	var c condition
	if s.isVertex() {
		c = fromBit(s.op(ir.SM1Sge, x, x))
	} else {
		c = fromBit(s.op(ir.SM1Cmp, s.abs(x), splat(1, x), splat(0, x)))
	}
	c.negative = holds
	return c
}

func (s *selector) less(a, b ir.Operand) condition {
	switch {
	case !s.isVertex():
		return condition{test: s.difference(a, b), negative: true}
	case a.Is(0) && operand.InFile(b, ir.SM1Const): // saves the read port that zero would take
		a = negate(b)
	case b.Is(0) && operand.InFile(a, ir.SM1Const):
		b = negate(a)
	}
	return fromBit(s.op(ir.SM1Slt, a, b))
}

func (s *selector) difference(a, b ir.Operand) ir.Operand {
	switch {
	case b.Is(0):
		return a
	case a.Is(0):
		return negate(b)
	}
	return s.op(ir.SM1Add, a, negate(b))
}

// choose returns yes where c is true, and no elsewhere.
func (s *selector) choose(c condition, yes, no ir.Operand) ir.Operand {
	if !c.negative {
		yes, no = no, yes
	}
	if !s.isVertex() {
		if c.unit && operand.InFile(c.test, ir.SM1Const) { // a bool uniform is its own 0 or 1, which saves a read port
			if no.Is(0) {
				no = c.test
			} else if yes.Is(1) {
				yes = negate(c.test)
			}
		}
		return s.op(ir.SM1Cmp, c.test, no, yes)
	}
	return s.blend(negate(c.test), yes, no)
}

// blend chooses by a bit, as a vertex shader has no conditional move. For finite arms it is exact,
// unlike no + bit * (yes - no), which loses a small yes.
func (s *selector) blend(bit, yes, no ir.Operand) ir.Operand {
	withoutNo := func() ir.Operand { return s.op(ir.SM1Mad, negate(bit), no, no) }
	switch {
	case no.Is(0) || operand.IsUndefined(no):
		return s.op(ir.SM1Mul, bit, yes)
	case yes.Is(0) || operand.IsUndefined(yes):
		return withoutNo()
	}
	if step := s.exactStep(no, yes); !step.Absent() {
		return s.op(ir.SM1Mad, bit, step, no)
	}
	return s.op(ir.SM1Mad, bit, yes, withoutNo())
}

// exactStep returns a number whose sum with from is to, if that takes no new subtraction. Otherwise it is absent.
func (s *selector) exactStep(from, to ir.Operand) ir.Operand {
	if from.Const != nil && to.Const != nil {
		isExact := true
		step := mapLiteral(to, func(i int, x float64) float64 {
			difference := float32(x - from.Float(i))
			isExact = isExact && difference+float32(from.Float(i)) == float32(x)
			return float64(difference)
		})
		if isExact {
			return step
		}
	}
	sum := to.Def()
	if sum == nil || sum.Saturate || to.Mod&ir.AbsMod != 0 || s.strict {
		return ir.Operand{}
	}
	term := func(i int) ir.Operand { return signed(to, operand.Through(to, i)) }
	switch {
	case sum.Op == ir.SM1Add && term(0).Equal(from):
		return term(1)
	case sum.Op == ir.SM1Add && term(1).Equal(from):
		return term(0)
	case sum.Op == ir.SM1Mad && term(2).Equal(from):
		return s.op(ir.SM1Mul, term(0), operand.Through(to, 1))
	}
	return ir.Operand{}
}

// arm returns an arm of a select. A vertex shader multiplies the arm that is not taken by zero, so one
// that may be infinite or NaN, as in d > 0 ? 1 / d : 0, is clamped to the finite floats.
func (s *selector) arm(o ir.Operand) ir.Operand {
	x, known := s.number(o), s.ranges.OfAll(o)
	isUnbounded := math.IsInf(known.Hi-known.Lo, 0)
	mayBeInfinite := known.Singular || (isUnbounded && s.c.Unit.Options.IEEEStrict)
	if !s.isVertex() || !mayBeInfinite {
		return x
	}
	x = s.op(ir.SM1Min, x, splat(math.MaxFloat32, x))
	if math.IsInf(known.Lo, -1) {
		x = s.op(ir.SM1Max, x, splat(-math.MaxFloat32, x))
	}
	return x
}

// branchCondition returns a b register, or a comparison for ifc or breakc.
func (s *selector) branchCondition(cond ir.Operand) ir.Operand {
	x, holds := analysis.Origin(cond), true
	if operand.DefOp(x) == ir.SM1SetP {
		return cond
	}
	if operand.InFile(x, ir.SM1BoolConst) {
		return x
	}
	if x.Value != nil && s.conditions[x.Value.ID].test.Absent() &&
		operand.InFile(s.numbers[x.Value.ID], ir.SM1BoolConst) {
		return s.numbers[x.Value.ID].Pick(x.Swizzle)
	}
	s.c.Did(nil, "select")
	x, holds = analysis.WithoutNot(x, holds)
	for compare := ir.CompareGt; compare <= ir.CompareLe; compare++ {
		if compare.Op() == operand.DefOp(x) {
			return s.test(compare, holds, s.number(analysis.LaneArg(x, 0)), s.number(analysis.LaneArg(x, 1)))
		}
	}
	if operand.DefOp(x) == ir.Convert && analysis.LaneArg(x, 0).Type().Scalar != ir.Bool {
		return s.test(ir.CompareNe, holds, s.number(analysis.LaneArg(x, 0)), operand.Floats(0))
	}
	c := s.condition(cond)
	return s.test(ir.CompareGe, !c.negative, c.test, operand.Floats(0))
}

// test compares two lanes. Against zero it compares with the negation, which needs no constant.
func (s *selector) test(compare ir.SM1Compare, holds bool, a, b ir.Operand) ir.Operand {
	if !holds {
		compare = Opposite(compare)
	}
	if b.Is(0) {
		b = negate(a)
	} else if a.Is(0) {
		a = negate(b)
	}
	result := s.b.Emit(ir.SM1SetP, ir.Bool.X(1), a, b)
	result.Def().Attrs = &ir.Attrs{SM1Attrs: ir.SM1Attrs{Compare: compare}}
	return result
}

// Opposite relies on the bytecode's numbering, which has a bit each for greater, equal and less.
func Opposite(compare ir.SM1Compare) ir.SM1Compare { return compare ^ 7 }

func (s *selector) discard(in *ir.Instr) {
	if !s.limits.HasOp(ir.SM1TexKill) {
		bind.Unsupported(s.c, in)
		return
	}
	test := operand.Padded(s.asNegative(s.condition(in.Args[0])).test)
	if !operand.IsPlain(test) || !s.canAddress(test) || operand.InFile(test, ir.SM1Const) || test.Const != nil {
		test = s.move(test)
	}
	s.b.Do(ir.SM1TexKill, test)
}

// move copies o into a temporary register with its lanes in order.
func (s *selector) move(o ir.Operand) ir.Operand {
	if o.Mod == 0 && !encodable(s.limits, o) { // the allocator takes it apart
		return s.b.Emit(ir.Vec, ir.F32.X(o.Len()), o)
	}
	return s.op(ir.SM1Mov, o)
}

// canAddress reports whether a texture instruction can read o's register.
func (s *selector) canAddress(o ir.Operand) bool {
	if s.limits.Major == 3 {
		return !operand.InFile(o, ir.SM1Position) && !operand.InFile(o, ir.SM1Face)
	}
	return o.Value != nil || operand.InFile(o, ir.SM1Texture)
}
