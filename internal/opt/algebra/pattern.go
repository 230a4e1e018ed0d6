package algebra

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/ir"
)

// pattern is an expression in a rule: a variable, a number or a node.
type pattern interface{ isPattern() }

// variable matches any operand, and the same one wherever it recurs. k and l match literals only.
type variable uint8

const (
	a variable = iota
	b
	c
	p // by custom, p and q are bools
	q
	k
	l
	numVariables
)

// number is a literal with one value in each lane, of whichever type its place needs.
type number float64

const (
	zero number = 0
	one  number = 1
	// allOnes is true, or an integer of all ones.
	allOnes number = -1
)

// scalar only gives its type to a conversion.
type scalar ir.Scalar

// sharing says who else may read the result of a node that is matched.
type sharing uint8

const (
	anyone sharing = iota
	nobody
	siblings // the other lanes of the vector op that the root came from
)

// node is an op on patterns.
type node struct {
	op      ir.Op
	sharing sharing
	// yields limits the result of a conversion that is matched. One that is built has the type that
	// its place needs, or else that of as.
	yields ir.ScalarSet
	as     pattern
	args   []pattern
	// fn, in place of op, computes a lane of a literal. test is a condition on the operand's range.
	fn   func(float64) float64
	test func(analysis.Range) bool
}

func (variable) isPattern() {}
func (number) isPattern()   {}
func (scalar) isPattern()   {}
func (*node) isPattern()    {}

// op and def stay calls, as inlined at every rule they would make up 5% of a tool's code.
//
//go:noinline
func op(code ir.Op, args ...pattern) *node { return &node{op: code, args: args} }

// oneUse matches only where the rewrite makes x dead.
func oneUse(x *node) *node {
	x.sharing = nobody
	return x
}

// grouped is oneUse that also takes a scalar which one vector op spreads over its lanes.
func grouped(x *node) *node {
	x.sharing = siblings
	return x
}

func neg(x pattern) *node          { return op(ir.Neg, x) }
func abs(x pattern) *node          { return op(ir.Abs, x) }
func sat(x pattern) *node          { return op(ir.Sat, x) }
func add(x, y pattern) *node       { return op(ir.Add, x, y) }
func sub(x, y pattern) *node       { return op(ir.Sub, x, y) }
func mul(x, y pattern) *node       { return op(ir.Mul, x, y) }
func div(x, y pattern) *node       { return op(ir.Div, x, y) }
func rem(x, y pattern) *node       { return op(ir.Rem, x, y) }
func least(x, y pattern) *node     { return op(ir.Min, x, y) }
func most(x, y pattern) *node      { return op(ir.Max, x, y) }
func rcp(x pattern) *node          { return op(ir.Rcp, x) }
func rsq(x pattern) *node          { return op(ir.Rsq, x) }
func sqrt(x pattern) *node         { return op(ir.Sqrt, x) }
func exp2(x pattern) *node         { return op(ir.Exp2, x) }
func log2(x pattern) *node         { return op(ir.Log2, x) }
func pow(x, y pattern) *node       { return op(ir.Pow, x, y) }
func floor(x pattern) *node        { return op(ir.Floor, x) }
func ceil(x pattern) *node         { return op(ir.Ceil, x) }
func trunc(x pattern) *node        { return op(ir.Trunc, x) }
func frac(x pattern) *node         { return op(ir.Frac, x) }
func eq(x, y pattern) *node        { return op(ir.Eq, x, y) }
func ne(x, y pattern) *node        { return op(ir.Ne, x, y) }
func lt(x, y pattern) *node        { return op(ir.Lt, x, y) }
func ge(x, y pattern) *node        { return op(ir.Ge, x, y) }
func and(x, y pattern) *node       { return op(ir.And, x, y) }
func or(x, y pattern) *node        { return op(ir.Or, x, y) }
func xor(x, y pattern) *node       { return op(ir.Xor, x, y) }
func not(x pattern) *node          { return op(ir.Not, x) }
func shl(x, y pattern) *node       { return op(ir.Shl, x, y) }
func shr(x, y pattern) *node       { return op(ir.Shr, x, y) }
func choose(p, x, y pattern) *node { return op(ir.Select, p, x, y) }
func convert(x pattern) *node      { return op(ir.Convert, x) }
func bitcast(x pattern) *node      { return op(ir.Bitcast, x) }

// convertTo matches a conversion to one of some scalars.
func convertTo(yields ir.ScalarSet, x pattern) *node {
	return &node{op: ir.Convert, args: []pattern{x}, yields: yields}
}

// convertAs builds a conversion to the type of another pattern.
func convertAs(as, x pattern) *node { return &node{op: ir.Convert, args: []pattern{x}, as: as} }

func asUnsigned(x pattern) *node { return convertAs(scalar(ir.U32), x) }

// compute builds a literal from another.
func compute(fn func(float64) float64, x pattern) *node { return &node{fn: fn, args: []pattern{x}} }

// is makes a condition of a test on the range of x.
func is(test func(analysis.Range) bool, x pattern) *node {
	return &node{test: test, args: []pattern{x}}
}

// isOf is the condition that x is of one of some scalars, and isRoot that the root's result is.
func isOf(set ir.ScalarSet, x pattern) *node { return &node{yields: set, args: []pattern{x}} }
func isRoot(set ir.ScalarSet) *node          { return &node{yields: set} }

// flags say where a rule applies.
type flags uint16

const (
	// The scalars that the root computes on: its operands' if it compares, else its result's.
	// A rule that names none takes all.
	floats flags = 1 << iota
	signed
	unsigned
	bools
	// early rules also run before freeze-interface. Those that drop an operand are ones that fxc has.
	early
	// inexact rules may change a float's rounding, its sign of zero, or what becomes of a NaN or an infinity.
	inexact
	// regroups rules move a rounding, which only a value that leads to no step or pole can bear.
	regroups
	// sm1 and sm4 limit a rule to a back end, and freeSat to the profiles where saturation costs nothing.
	sm1
	sm4
	freeSat
	// freeSelect limits it to those with an instruction to select, and noSelect to those that multiply by 0 or 1.
	freeSelect
	noSelect
	// paths rules would undo what happens before the back ends.
	paths
	// guess rules are fxc's mistakes. They only serve to predict what it binds.
	guess

	exact   flags = 0
	loose         = inexact | regroups
	ints          = signed | unsigned
	numbers       = floats | ints
)

func flagOf(s ir.Scalar) flags {
	switch {
	case s.In(ir.Floats):
		return floats
	case s.In(ir.Signed):
		return signed
	case s.In(ir.Unsigned):
		return unsigned
	}
	return bools
}

// rule rewrites from as to. Operands of commuting ops match in either order.
type rule struct {
	name  string
	from  *node
	to    pattern
	flags flags
	// when lists conditions, which the ranges of the variables must prove.
	when []*node
	// needs sums up the operands of from, which rules out most instructions at a glance.
	needs shapes
}

// shapes is a set of kinds of operand: literals, and the results of each op. Ops may share a bit.
type shapes uint64

const literalShape shapes = 1 << 63

func shapeOf(code ir.Op) shapes { return 1 << (code % 63) }

//go:noinline
func def(name string, from *node, to pattern, f flags, when ...*node) *rule {
	if f&(numbers|bools) == 0 {
		f |= numbers | bools
	}
	r := &rule{name: name, from: from, to: to, flags: f, when: when}
	for _, arg := range from.args {
		if inner, isNode := arg.(*node); isNode {
			r.needs |= shapeOf(inner.op)
		} else if v, isVariable := arg.(variable); !isVariable || v >= k {
			r.needs |= literalShape
		}
	}
	return r
}
