package sm1

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/d3dbc"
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
		a, b := s.alike(arg(1), arg(2))
		return condition{s.choose(arg(0), a.test, b.test), a.negative, a.unit && b.unit}
	case ir.Vec:
		return s.concatConditions(in.Args)
	}
	unsupported(s.c, in)
	return condition{}
}

// alike gives two conditions the same sense, by changing a literal if there is one.
func (s *selector) alike(a, b condition) (condition, condition) {
	switch {
	case a.negative == b.negative:
	case a.test.Const != nil:
		a = flipLiteral(a)
	case b.test.Const != nil:
		b = flipLiteral(b)
	default:
		a, b = s.asNegative(a), s.asNegative(b)
	}
	return a, b
}

func flipLiteral(c condition) condition {
	return condition{mapLiteral(c.test, func(_ int, x float64) float64 {
		if x < 0 {
			return 0
		}
		return -1
	}), !c.negative, true}
}

func (s *selector) concatConditions(args []ir.Operand) condition {
	parts, all := make([]condition, len(args)), condition{unit: true}
	for i, a := range args {
		parts[i] = s.condition(a)
		all.negative = all.negative || parts[i].negative && parts[i].test.Const == nil
	}
	tests := make([]ir.Operand, len(args))
	for i, p := range parts {
		if p.negative != all.negative && p.test.Const != nil {
			p = flipLiteral(p)
		} else if p.negative != all.negative {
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
	distance, known := s.difference(a, b), s.facts.of(x).plus(s.facts.of(y).negated())
	if known.Hi <= 0 {
		distance, known = negate(distance), known.negated()
	} else if !known.nonNegative() && !s.isVertex() && s.limits.Major < 3 && !s.b.Precise {
		// As with fxc, a difference so small that its square is zero counts for none.
		distance, known = s.op(ir.SM1Mul, distance, distance), known.abs()
	} else if !known.nonNegative() {
		if known = known.abs(); s.isVertex() || s.limits.Has(d3dbc.AbsModifier) || known.Whole {
			distance = s.abs(distance)
		} else { // as in fxc, so that numbers whose difference squares to zero are equal
			distance, known = s.op(ir.SM1Mul, distance, distance), anything().abs()
		}
	}
	differs := condition{test: negate(distance), negative: true, unit: known.isBool()}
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

func (s *selector) less(a, b ir.Operand) condition {
	switch {
	case !s.isVertex():
		return condition{test: s.difference(a, b), negative: true}
	case a.Is(0) && inFile(b, ir.SM1Const): // saves the read port that zero would take
		a = negate(b)
	case b.Is(0) && inFile(a, ir.SM1Const):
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
		if c.unit && inFile(c.test, ir.SM1Const) { // a bool uniform is its own 0 or 1, which saves a read port
			if no.Is(0) {
				no = c.test
			} else if yes.Is(1) {
				yes = negate(c.test)
			}
		}
		return s.op(ir.SM1Cmp, c.test, no, yes)
	}
	bit := negate(c.test)
	switch {
	case no.Is(0) || isUndefined(no):
		return s.op(ir.SM1Mul, bit, yes)
	case yes.Is(0) || isUndefined(yes):
		return s.op(ir.SM1Mad, c.test, no, no)
	case s.b.Precise || isHuge(yes) || isHuge(no):
	case yes.Const != nil && no.Const != nil:
		return s.op(ir.SM1Mad, bit, mapLiteral(yes, func(i int, x float64) float64 { return x - no.Float(i) }), no)
	default:
		return s.op(ir.SM1Mad, bit, s.op(ir.SM1Add, yes, negate(no)), no)
	}
	return s.op(ir.SM1Mad, bit, yes, s.op(ir.SM1Mad, c.test, no, no))
}

func isUndefined(o ir.Operand) bool { return o.Const != nil && o.Swizzle.Mask()&^o.Const.Undef == 0 }

// isHuge reports whether o is a literal so large that a difference with it would lose the other side.
func isHuge(o ir.Operand) bool {
	const huge = 1024
	for i := 0; o.Const != nil && i < o.Len(); i++ {
		if x := o.Float(i); !o.IsUndef(i) && !(x > -huge && x < huge) {
			return true
		}
	}
	return false
}

// branchCondition returns a b register, or a comparison for ifc or breakc.
func (s *selector) branchCondition(cond ir.Operand) ir.Operand {
	x, holds := analysis.Origin(cond), true
	if laneDef(x) == ir.SM1SetP {
		return cond
	}
	if inFile(x, ir.SM1BoolConst) {
		return x
	}
	if x.Value != nil && s.conditions[x.Value.ID].test.Absent() && inFile(s.numbers[x.Value.ID], ir.SM1BoolConst) {
		return s.numbers[x.Value.ID].Pick(x.Swizzle)
	}
	s.c.Did(nil, "select")
	x, holds = withoutNot(x, holds)
	for compare := ir.CompareGt; compare <= ir.CompareLe; compare++ {
		if compare.Op() == laneDef(x) {
			return s.test(compare, holds, s.number(laneArg(x, 0)), s.number(laneArg(x, 1)))
		}
	}
	if laneDef(x) == ir.Convert && laneArg(x, 0).Type().Scalar != ir.Bool {
		return s.test(ir.CompareNe, holds, s.number(laneArg(x, 0)), floats(0))
	}
	c := s.condition(cond)
	return s.test(ir.CompareGe, !c.negative, c.test, floats(0))
}

// test compares two lanes. Against zero it compares with the negation, which needs no constant.
func (s *selector) test(compare ir.SM1Compare, holds bool, a, b ir.Operand) ir.Operand {
	if !holds {
		compare = opposite(compare)
	}
	if b.Is(0) {
		b = negate(a)
	} else if a.Is(0) {
		a = negate(b)
	}
	result := s.b.Emit(ir.SM1SetP, ir.Bool.X(1), a, b)
	result.Def().Attrs = compareAttrs(compare)
	return result
}

func compareAttrs(compare ir.SM1Compare) *ir.Attrs {
	return &ir.Attrs{SM1Attrs: ir.SM1Attrs{Compare: compare}}
}

// opposite relies on the bytecode's numbering, which has a bit each for greater, equal and less.
func opposite(compare ir.SM1Compare) ir.SM1Compare { return compare ^ 7 }

func (s *selector) discard(in *ir.Instr) {
	if !s.limits.HasOp(ir.SM1TexKill) {
		unsupported(s.c, in)
		return
	}
	test := padded(s.asNegative(s.condition(in.Args[0])).test)
	if !isPlain(test) || !s.canAddress(test) || inFile(test, ir.SM1Const) || test.Const != nil {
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
		return !inFile(o, ir.SM1Position) && !inFile(o, ir.SM1Face)
	}
	return o.Value != nil || inFile(o, ir.SM1Texture)
}
