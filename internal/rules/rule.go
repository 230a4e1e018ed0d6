// Package rules matches rewrite rules on the ops of any op set. A rule takes one line:
//
//	Def("mul-mul", mul(mul(a, k), l), mul(a, mul(k, l)), Inexact)
//
// The matcher tries commuting operands both ways, follows swizzles, proves a rule's conditions from
// the ranges of its variables, and keeps inexact rules away from precise values. The tables belong
// to the passes that use them.
package rules

import (
	"sync"

	"github.com/hlslpipe/hlslpipe/ir"
)

// Flags say where a rule applies.
type Flags uint32

// The flags that the matcher knows.
const (
	// Floats, Signed, Unsigned and Bools limit a rule by the scalar that its root computes on: that of
	// the operands if it compares, and else that of the result. A rule that names none takes all.
	Floats Flags = 1 << iota
	Signed
	Unsigned
	Bools
	// Inexact rules may change a float's rounding, its sign of zero, or what becomes of a NaN or an infinity.
	Inexact
	// Regroups rules move a rounding, which only a value that leads to no step or pole can bear.
	Regroups
	// FirstNeed and the bits above it are a table's own. See [Matcher.Unmet].
	FirstNeed

	Exact   Flags = 0
	Ints          = Signed | Unsigned
	Numbers       = Floats | Ints
)

// FlagOf returns the flag that admits a scalar.
func FlagOf(s ir.Scalar) Flags {
	switch {
	case s.In(ir.Floats):
		return Floats
	case s.In(ir.Signed):
		return Signed
	case s.In(ir.Unsigned):
		return Unsigned
	}
	return Bools
}

// Rule rewrites From as To. Its name serves remarks and bisection.
type Rule struct {
	Name  string
	From  *Node
	To    Pattern
	Flags Flags
	// when lists conditions, which the ranges of the variables must prove.
	when []*Node
	// needs sums up the operands of From, which rules out most instructions at a glance.
	needs shapes
}

// shapes is a set of kinds of operand: literals, and the results of each op. Ops may share a bit.
type shapes uint64

const literalShape shapes = 1 << 63

func shapeOf(op ir.Op) shapes { return 1 << (op % 63) }

// Def returns a rule. Each condition is a comparison, or comes from [Is], [IsOf] or [IsRoot].
//
//go:noinline
func Def(name string, from *Node, to Pattern, flags Flags, when ...*Node) *Rule {
	if flags&(Numbers|Bools) == 0 {
		flags |= Numbers | Bools
	}
	r := &Rule{Name: name, From: from, To: to, Flags: flags, when: when}
	for _, arg := range from.Args {
		switch arg := arg.(type) {
		case *Node:
			if !arg.PastCast && !IsModifier(arg, from.Op) {
				r.needs |= shapeOf(arg.Op)
			}
		case Variable:
			if arg.IsLiteral() {
				r.needs |= literalShape
			}
		default:
			r.needs |= literalShape
		}
	}
	return r
}

// Table is a list of rules, which is built on first use. Those of one op are tried in the order given.
type Table struct {
	List func() []*Rule
	once sync.Once
	all  []*Rule
	// byRoot holds the rules by the op at their root.
	byRoot [][]*Rule
}

// All returns the rules, which the caller must not change.
func (t *Table) All() []*Rule {
	t.prepare()
	return t.all
}

func (t *Table) prepare() {
	t.once.Do(func() {
		t.all = t.List()
		for _, r := range t.all {
			for len(t.byRoot) <= int(r.From.Op) {
				t.byRoot = append(t.byRoot, nil)
			}
			t.byRoot[r.From.Op] = append(t.byRoot[r.From.Op], r)
		}
	})
}
