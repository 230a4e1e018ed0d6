package rules

import (
	"math"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Pattern is an expression in a rule: a [Variable], a [Number] or a [Node].
type Pattern interface{ isPattern() }

// Variable matches any operand, and the same one wherever it recurs.
type Variable uint8

// The variables. By custom, P and Q are bools. K and L match literals only.
const (
	A Variable = iota
	B
	C
	P
	Q
	K
	L
	NumVariables
)

// IsLiteral reports whether v matches literals only.
func (v Variable) IsLiteral() bool { return v >= K }

// Number is a literal with one value in each lane, of whichever type its place needs.
// Minus one is also true, and an unsigned integer of all ones.
type Number float64

// In returns the number as a scalar holds it.
func (x Number) In(s ir.Scalar) float64 {
	switch {
	case x >= 0:
	case s == ir.Bool:
		return 1
	case s.In(ir.Unsigned):
		return math.MaxUint32 + 1 + float64(x)
	}
	return float64(x)
}

// scalar only gives its type to a conversion.
type scalar ir.Scalar

// Sharing says who else may read the result of a node that is matched.
type Sharing uint8

// The kinds of sharing.
const (
	Anyone Sharing = iota
	Nobody
	Siblings // the other lanes of the vector op that the root came from
)

// Node is an op on patterns. An op that mixes lanes, such as sm1.dp3, reads its operands whole.
// Below the root it must give one number in all its lanes.
type Node struct {
	Op   ir.Op
	Args []Pattern
	// PastCast lets a conversion between integers stand between the node and its reader.
	PastCast bool
	sharing  Sharing
	// yields limits the result of a conversion that is matched. One that is built has the type that
	// its place needs, or else that of as.
	yields ir.ScalarSet
	as     Pattern
	// fn, in place of Op, computes a lane of a literal. test is a condition on the operand's range.
	fn   func(float64) float64
	test func(analysis.Range) bool
}

func (Variable) isPattern() {}
func (Number) isPattern()   {}
func (scalar) isPattern()   {}
func (*Node) isPattern()    {}

// Op returns a node. It and [Def] stay calls, as inlined at every rule they would make up 5% of a tool's code.
//
//go:noinline
func Op(op ir.Op, args ...Pattern) *Node { return &Node{Op: op, Args: args} }

// Of returns what makes the nodes of an op, so that a table can give it a short name.
func Of(op ir.Op) func(...Pattern) *Node {
	return func(args ...Pattern) *Node { return Op(op, args...) }
}

// IsModifier reports whether x stands for the modifier of an operand, as a neg does under a target's op.
func IsModifier(x *Node, reader ir.Op) bool { return x.Op == ir.Neg && !reader.IsNeutral() }

// OneUse matches only where the rewrite makes x dead.
func OneUse(x *Node) *Node {
	x.sharing = Nobody
	return x
}

// Grouped is [OneUse] that also takes a scalar which one vector op spreads over its lanes.
func Grouped(x *Node) *Node {
	x.sharing = Siblings
	return x
}

// AnySign also matches x converted to another type of integer.
func AnySign(x *Node) *Node {
	x.PastCast = true
	return x
}

// ConvertTo matches a conversion to one of some scalars.
func ConvertTo(yields ir.ScalarSet, x Pattern) *Node {
	return &Node{Op: ir.Convert, Args: []Pattern{x}, yields: yields}
}

// ConvertAs builds a conversion to the type of another pattern.
func ConvertAs(as, x Pattern) *Node { return &Node{Op: ir.Convert, Args: []Pattern{x}, as: as} }

// AsUnsigned builds a conversion to u32.
func AsUnsigned(x Pattern) *Node { return ConvertAs(scalar(ir.U32), x) }

// Compute builds a literal from another.
func Compute(fn func(float64) float64, x Pattern) *Node { return &Node{fn: fn, Args: []Pattern{x}} }

// Is makes a condition of a test on the range of x.
func Is(test func(analysis.Range) bool, x Pattern) *Node {
	return &Node{test: test, Args: []Pattern{x}}
}

// IsOf is the condition that x is of one of some scalars.
func IsOf(set ir.ScalarSet, x Pattern) *Node { return &Node{yields: set, Args: []Pattern{x}} }

// IsRoot is the condition that the root's result is of one of some scalars.
func IsRoot(set ir.ScalarSet) *Node { return &Node{yields: set} }
