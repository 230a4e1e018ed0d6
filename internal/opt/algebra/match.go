package algebra

import (
	"math"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/ir"
)

// match is an attempt to apply a rule at an instruction.
type match struct {
	*simplifier
	root  *ir.Instr
	bound [numVariables]ir.Operand
	// isBound has a bit for each variable.
	isBound uint8
	// swaps has a bit for each commuting node, in the order in which they are met, and met counts those.
	swaps, met uint
	// strict is set once a node computes on floats that no inexact rule may touch.
	strict bool
	// precise is set once such a node is marked so. What replaces it is then precise too.
	precise bool
}

// matchingRules yields each rule that applies at the root, with its variables bound.
func (m *match) matchingRules(yield func(*rule) bool) {
	in := m.root
	on := flagOf(in.Type().Scalar)
	if in.Op.Info().Form == ir.Compares {
		on = flagOf(in.Args[0].Type().Scalar)
	}
	var has shapes
	for _, o := range in.Args {
		if o.Const != nil {
			has |= literalShape
		} else if def := o.Def(); def != nil {
			has |= shapeOf(def.Op)
		}
	}
	for _, r := range m.rules[in.Op] {
		if r.needs&^has != 0 || r.flags&on == 0 || r.flags&m.unmet != 0 || (r.flags&early == 0 && !m.c.Unit.Frozen) {
			continue
		}
		if m.try(r) && !yield(r) {
			return
		}
	}
}

// try reports whether the rule applies, and leaves its variables bound.
func (m *match) try(r *rule) bool {
	for m.swaps = 0; ; m.swaps |= 1 << (m.met - 1) {
		m.isBound, m.met, m.strict, m.precise = 0, 0, false, false
		if m.operands(r.from, m.root, ir.Identity(m.root.Type().Len())) && m.suits(r) {
			return true
		}
		for m.met > 0 && m.swaps>>(m.met-1)&1 != 0 {
			m.met--
		}
		if m.met == 0 {
			return false
		}
		m.swaps &= 1<<m.met - 1
	}
}

func (m *match) suits(r *rule) bool {
	if m.strict && r.flags&inexact != 0 {
		return false
	}
	if r.flags&regroups != 0 && m.sensitive.Has(m.root) {
		return false
	}
	for _, condition := range r.when {
		if !m.holds(condition) {
			return false
		}
	}
	_, ok := m.literal(r.to, m.root.Type().Scalar)
	return ok
}

func (m *match) holds(condition *node) bool {
	if condition.yields != 0 {
		return m.firstScalar(condition.args, m.root.Type().Scalar).In(condition.yields)
	}
	for lane := range m.root.Type().Len() {
		if m.bounds(condition, ir.Bool, lane).Lo != 1 {
			return false
		}
	}
	return true
}

// operands matches those of in, which has x's op, for some lanes of its result.
func (m *match) operands(x *node, in *ir.Instr, lanes ir.Swizzle) bool {
	if m.isStrict(in) {
		m.strict = true
		m.precise = m.precise || in.Precise
	}
	swap := 0
	if x.op.Is(ir.Commutes) {
		swap = int(m.swaps >> m.met & 1)
		m.met++
	}
	for i, arg := range x.args {
		if i < 2 {
			i ^= swap
		}
		if !m.operand(arg, in.Args[i].Pick(lanes)) {
			return false
		}
	}
	return true
}

func (m *match) operand(x pattern, o ir.Operand) bool {
	switch x := x.(type) {
	case variable:
		if m.isBound>>x&1 != 0 {
			return m.bound[x].Equal(o)
		}
		m.bound[x], m.isBound = o, m.isBound|1<<x
		return x < k || isLiteral(o)
	case number:
		return isLiteral(o) && o.Is(x.in(o.Const.Scalar))
	case *node:
		in := o.Def()
		return in != nil && in.Op == x.op && m.isShared(o, x.sharing, m.root) && m.isSimple(in) &&
			(x.yields == 0 || in.Type().Scalar.In(x.yields)) && m.operands(x, in, o.Swizzle)
	}
	return false
}

// in returns the number as a scalar holds it.
func (x number) in(s ir.Scalar) float64 {
	switch {
	case x >= 0:
	case s == ir.Bool:
		return 1
	case s.In(ir.Unsigned):
		return math.MaxUint32 + 1 + float64(x)
	}
	return float64(x)
}

// scalarOf returns the scalar that a pattern has of itself, if it has one.
func (m *match) scalarOf(x pattern) ir.Scalar {
	switch x := x.(type) {
	case variable:
		return m.bound[x].Type().Scalar
	case scalar:
		return ir.Scalar(x)
	case *node:
		typed := x.args
		switch x.op.Info().Form {
		case ir.Compares:
			return ir.Bool
		case ir.Converts:
			return m.scalarOf(x.as)
		case ir.Selects:
			typed = typed[1:]
		case ir.Shifts:
			typed = typed[:1]
		}
		return m.firstScalar(typed, ir.NoScalar)
	}
	return ir.NoScalar
}

func (m *match) firstScalar(list []pattern, otherwise ir.Scalar) ir.Scalar {
	for _, x := range list {
		if s := m.scalarOf(x); s != ir.NoScalar {
			return s
		}
	}
	return otherwise
}

// operandScalar returns the scalar of operand i of a node whose result is of scalar s.
func (m *match) operandScalar(x *node, i int, s ir.Scalar) ir.Scalar {
	switch form := x.op.Info().Form; {
	case form == ir.Compares, form == ir.Converts, x.test != nil:
		return m.firstScalar(x.args, m.root.Type().Scalar)
	case form == ir.Selects && i == 0:
		return ir.Bool
	case form == ir.Shifts && i == 1, x.fn != nil:
		return m.firstScalar(x.args[i:], ir.U32)
	}
	return s
}

// bounds returns the range of a lane of a pattern of scalar s.
func (m *match) bounds(x pattern, s ir.Scalar, lane int) analysis.Range {
	switch x := x.(type) {
	case variable:
		return m.ranges.Of(m.bound[x], lane)
	case number:
		return analysis.Exactly(s, x.in(s))
	}
	nd := x.(*node)
	var args [3]analysis.Range
	for i, arg := range nd.args {
		args[i] = m.bounds(arg, m.operandScalar(nd, i, s), lane)
	}
	switch {
	case nd.fn != nil:
		return analysis.Exactly(s, nd.fn(args[0].Lo))
	case nd.test == nil:
		return analysis.Apply(nd.op, m.operandScalar(nd, 0, s), s, args[:len(nd.args)]...)
	case nd.test(args[0]):
		return analysis.Exactly(ir.Bool, 1)
	}
	return analysis.Exactly(ir.Bool, 0)
}

// literal folds a pattern of scalar s; the result is absent if it is no constant. ok is false if the
// pattern cannot be built: it has an op that its type lacks, or a constant that a float cannot hold.
func (m *match) literal(x pattern, s ir.Scalar) (o ir.Operand, ok bool) {
	t := s.X(m.root.Type().Len())
	switch x := x.(type) {
	case variable:
		if isLiteral(m.bound[x]) {
			o = m.bound[x]
		}
		return o, m.bound[x].Type() == t
	case number:
		return ir.Number(t, x.in(s)), true
	}
	nd, isConst := x.(*node), true
	var args [3]ir.Operand
	for i, arg := range nd.args {
		if args[i], ok = m.literal(arg, m.operandScalar(nd, i, s)); !ok {
			return o, false
		}
		isConst = isConst && !args[i].Absent()
	}
	if nd.fn != nil {
		var bits ir.Lanes
		for lane := range t.Len() {
			bits[lane] = ir.Encode(s, nd.fn(args[0].Float(lane)))
		}
		return ir.Literal(s, bits[:t.Len()]...), true
	}
	info := nd.op.Info()
	if !m.operandScalar(nd, len(nd.args)-1, s).In(info.Types) || info.Yields != 0 && !s.In(info.Yields) {
		return o, false
	}
	if !isConst {
		return o, true
	}
	return evaluate(nd.op, t, args[:len(nd.args)])
}

// evaluate computes an op on literals. ok is false if a float overflows or underflows.
func evaluate(code ir.Op, t ir.Vector, literals []ir.Operand) (o ir.Operand, ok bool) {
	const smallestNormal = 0x1p-126
	var args [4]ir.Lanes
	for i, x := range literals {
		for lane := range x.Len() {
			args[i][lane] = x.Bits(lane)
		}
	}
	bits := code.Eval(literals[0].Const.Scalar, t.Scalar, t.Len(), args[:len(literals)])
	o = ir.Literal(t.Scalar, bits[:t.Len()]...)
	for lane := 0; lane < t.Len() && t.Scalar.In(ir.Floats); lane++ {
		size := math.Abs(o.Float(lane))
		vanished := (code == ir.Mul || code == ir.Div) && literals[0].Float(lane) != 0 && literals[1].Float(lane) != 0
		if !(size <= math.MaxFloat32) || size < smallestNormal && (size != 0 || vanished) {
			return o, false
		}
	}
	return o, true
}

// build emits a pattern of scalar s before the root.
func (m *match) build(x pattern, s ir.Scalar) ir.Operand {
	if v, ok := x.(variable); ok {
		return m.bound[v]
	}
	if o, _ := m.literal(x, s); !o.Absent() {
		return o
	}
	nd := x.(*node)
	var args [3]ir.Operand
	for i, arg := range nd.args {
		args[i] = m.build(arg, m.operandScalar(nd, i, s))
	}
	if nd.op.Info().Form == ir.Converts && args[0].Type().Scalar == s {
		return args[0]
	}
	o := m.emit(m.root, nd.op, s.X(m.root.Type().Len()), args[:len(nd.args)]...)
	o.Def().Precise = m.root.Precise || m.precise
	return o
}
