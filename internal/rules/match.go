package rules

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Matcher applies a table of rules within one function.
type Matcher struct {
	Context *pass.Context
	// Unmet has the flags of the rules that do not suit the unit.
	Unmet  Flags
	Uses   *analysis.UseCounts
	Ranges *analysis.Ranges
	// Sensitive says where no rule may regroup. While it is nil, that is at every float.
	Sensitive analysis.Sensitivity
	// IsStrict reports whether an instruction takes exact rewrites only.
	IsStrict func(*ir.Instr) bool
	// Admits, if set, must hold for each instruction that a pattern matches below its root.
	Admits func(root, in *ir.Instr) bool
	// Added collects the instructions that rewrites have emitted.
	Added []*ir.Instr

	byRoot [][]*Rule
	// inner lists what the current attempt has matched below its root.
	inner []*ir.Instr
}

// NewMatcher returns a matcher that is strict about precise floats and all doubles.
func NewMatcher(c *pass.Context, f *ir.Func, t *Table) Matcher {
	t.prepare()
	return Matcher{
		Context:  c,
		byRoot:   t.byRoot,
		Uses:     analysis.CountUses(c.Scratch, f),
		Ranges:   analysis.NewRanges(c.Scratch, c.Unit, f),
		IsStrict: func(in *ir.Instr) bool { return IsPrecise(c.Unit, in) || computesOn(in, ir.Doubles) },
	}
}

// IsPrecise reports whether in computes on floats that precise or -Gis protects.
func IsPrecise(u *ir.Unit, in *ir.Instr) bool {
	return (in.Precise || u.Options.IEEEStrict) && computesOn(in, ir.Floats)
}

func computesOn(in *ir.Instr, set ir.ScalarSet) bool {
	return in.Type().Scalar.In(set) || in.Args[0].Type().Scalar.In(set)
}

// IsLiteral reports whether o is a literal without a modifier, whose lanes are all defined.
func IsLiteral(o ir.Operand) bool {
	return o.Const != nil && o.Mod == 0 && o.Swizzle.Mask()&o.Const.Undef == 0
}

// IsShared reports whether o has no more readers than a sharing allows, beside one in or under root.
func (m *Matcher) IsShared(o ir.Operand, allowed Sharing, root *ir.Instr) bool {
	if allowed == Anyone {
		return true
	}
	count := m.Uses.Of(o.Value)
	if allowed == Siblings && root.Group != 0 && m.Uses.Group(o.Value) == root.Group {
		return count <= ir.MaxLanes
	}
	return count == 1
}

// Matches reports whether some rule applies at an instruction.
func (m *Matcher) Matches(root *ir.Instr) bool {
	x := match{Matcher: m, root: root}
	for range x.rules {
		return true
	}
	return false
}

// match is an attempt to apply a rule at an instruction.
type match struct {
	*Matcher
	root  *ir.Instr
	rule  *Rule
	bound [NumVariables]ir.Operand
	// isBound has a bit for each variable.
	isBound uint8
	// swaps has a bit for each commuting node, in the order in which they are met, and met counts those.
	swaps, met uint
	// strict is set once a node computes on floats that no inexact rule may touch.
	strict bool
	// precise is set once such a node is marked so. What replaces it is then precise too.
	precise bool
}

// rules yields each rule that applies at the root, with its variables bound. A rule comes once for each
// order of commuting operands in which it applies.
func (m *match) rules(yield func(*Rule) bool) {
	in := m.root
	if int(in.Op) >= len(m.byRoot) || len(m.byRoot[in.Op]) == 0 || len(in.Results) != 1 {
		return
	}
	on := FlagOf(in.Type().Scalar)
	if in.Op.Info().Form == ir.Compares {
		on = FlagOf(in.Args[0].Type().Scalar)
	}
	var has shapes
	for _, o := range in.Args {
		if o.Const != nil {
			has |= literalShape
		} else if def := o.Def(); def != nil {
			has |= shapeOf(def.Op)
		}
	}
	for _, r := range m.byRoot[in.Op] {
		if r.needs&^has != 0 || r.Flags&on == 0 || r.Flags&m.Unmet != 0 {
			continue
		}
		m.rule, m.swaps = r, 0
		for more := true; more; more = m.nextOrder() {
			m.isBound, m.met, m.strict, m.precise = 0, 0, false, false
			m.inner = m.inner[:0]
			if m.operands(r.From, in, ir.Identity(in.Type().Len()), 0) && m.suits(r) && !yield(r) {
				return
			}
		}
	}
}

// nextOrder backtracks: it swaps the operands of the last commuting node that was met and is not
// swapped yet. It reports whether there is one.
func (m *match) nextOrder() bool {
	for m.met > 0 && m.swaps>>(m.met-1)&1 != 0 {
		m.met--
	}
	if m.met == 0 {
		return false
	}
	m.swaps = m.swaps&(1<<m.met-1) | 1<<(m.met-1)
	return true
}

func (m *match) suits(r *Rule) bool {
	if m.strict && r.Flags&Inexact != 0 {
		return false
	}
	if r.Flags&Regroups != 0 && m.Sensitive.Has(m.root) {
		return false
	}
	for _, condition := range r.when {
		if !m.holds(condition) {
			return false
		}
	}
	if to, isNode := r.To.(*Node); isNode && !to.Op.IsNeutral() {
		return true // a target's op takes operands of any type
	}
	_, ok := m.fold(r.To, m.root.Type().Scalar)
	return ok
}

// operands matches those of in, which has x's op, for some lanes of its result. negated has a bit for
// each operand that is read with the other sign.
func (m *match) operands(x *Node, in *ir.Instr, lanes ir.Swizzle, negated uint8) bool {
	if m.IsStrict(in) {
		m.strict = true
		m.precise = m.precise || in.Precise
	}
	info, swap := x.Op.Info(), 0
	if info.Flags&ir.Commutes != 0 {
		swap = int(m.swaps >> m.met & 1)
		m.met++
	}
	for i, arg := range x.Args {
		if i < 2 {
			i ^= swap
		}
		o := in.Args[i]
		if info.Flags&ir.PerLane != 0 {
			o = o.Pick(lanes)
		}
		if negated>>i&1 != 0 {
			o = Negate(o)
		}
		if !m.operand(arg, o, x.Op) {
			return false
		}
	}
	return true
}

// operand matches an operand of the op reader.
func (m *match) operand(x Pattern, o ir.Operand, reader ir.Op) bool {
	switch x := x.(type) {
	case Variable:
		if m.isBound>>x&1 != 0 {
			return m.bound[x].Equal(o)
		}
		m.bound[x], m.isBound = o, m.isBound|1<<x
		return !x.IsLiteral() || IsLiteral(o)
	case Number:
		return IsLiteral(o) && o.Is(x.In(o.Const.Scalar))
	case *Node:
		if IsModifier(x, reader) {
			return m.operand(x.Args[0], Negate(o), reader)
		}
		return m.node(x, o)
	}
	return false
}

// node matches the instruction that computes o.
func (m *match) node(x *Node, o ir.Operand) bool {
	if x.PastCast && isIntegerCast(o) && m.IsShared(o, x.sharing, m.root) {
		o = o.Def().Args[0].Pick(o.Swizzle)
	}
	in := o.Def()
	if in == nil || in.Op != x.Op || in.Saturate || len(in.Results) != 1 || !m.IsShared(o, x.sharing, m.root) {
		return false
	}
	if (x.yields != 0 && !in.Type().Scalar.In(x.yields)) || (m.Admits != nil && !m.Admits(m.root, in)) {
		return false
	}
	m.inner = append(m.inner, in)
	if o.Mod == 0 {
		return m.operands(x, in, o.Swizzle, 0)
	}
	// An inexact rule sees -(a * b) as -a * b, and -(a + b) as -a + -b. The sign of a zero may differ.
	if o.Mod != ir.NegMod || m.rule.Flags&Inexact == 0 {
		return false
	}
	switch in.Op.Info().Like {
	case ir.Mul:
		return m.operands(x, in, o.Swizzle, 0b01)
	case ir.Add:
		return m.operands(x, in, o.Swizzle, 0b11)
	}
	return false
}

func isIntegerCast(o ir.Operand) bool {
	in := o.Def()
	return in != nil && o.Mod == 0 && in.Op == ir.Convert &&
		in.Type().Scalar.In(ir.Ints) && in.Args[0].Type().Scalar.In(ir.Ints)
}

// Negate changes the sign of a target op's operand. A literal zero stays positive.
func Negate(o ir.Operand) ir.Operand {
	if o.Const == nil {
		o.Mod ^= ir.NegMod
		return o
	}
	negated := *o.Const
	for i, bits := range negated.Bits {
		bits = (o.Mod ^ ir.NegMod).Apply(negated.Scalar, bits)
		if ir.Decode(negated.Scalar, bits) == 0 {
			bits = 0
		}
		negated.Bits[i] = bits
	}
	return negated.Lanes(o.Swizzle)
}

func (m *match) holds(condition *Node) bool {
	if condition.yields != 0 {
		return m.firstScalar(condition.Args, m.root.Type().Scalar).In(condition.yields)
	}
	for lane := range m.root.Type().Len() {
		if m.bounds(condition, ir.Bool, lane).Lo != 1 {
			return false
		}
	}
	return true
}

// bounds returns the range of a lane of a pattern of scalar s.
func (m *match) bounds(x Pattern, s ir.Scalar, lane int) analysis.Range {
	switch x := x.(type) {
	case Variable:
		return m.Ranges.Of(m.bound[x], lane)
	case Number:
		return analysis.Exactly(s, x.In(s))
	}
	nd := x.(*Node)
	var args [3]analysis.Range
	for i, arg := range nd.Args {
		args[i] = m.bounds(arg, m.operandScalar(nd, i, s), lane)
	}
	switch {
	case nd.fn != nil:
		return analysis.Exactly(s, nd.fn(args[0].Lo))
	case nd.test == nil:
		return analysis.Apply(nd.Op, m.operandScalar(nd, 0, s), s, args[:len(nd.Args)]...)
	case nd.test(args[0]):
		return analysis.Exactly(ir.Bool, 1)
	}
	return analysis.Exactly(ir.Bool, 0)
}
