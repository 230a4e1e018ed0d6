package algebra

import (
	"github.com/hlslpipe/hlslpipe/internal/rules"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// This file has the words that the rules are written in. Package rules explains them.

type (
	rule    = rules.Rule
	pattern = rules.Pattern
	node    = rules.Node
	number  = rules.Number
)

const (
	a, b, c, p, q, k, l = rules.A, rules.B, rules.C, rules.P, rules.Q, rules.K, rules.L

	zero, one, allOnes number = 0, 1, -1

	floats, signed, unsigned, bools = rules.Floats, rules.Signed, rules.Unsigned, rules.Bools
	ints, numbers                   = rules.Ints, rules.Numbers
	exact, inexact, loose           = rules.Exact, rules.Inexact, rules.Inexact | rules.Regroups
)

var (
	def, op                          = rules.Def, rules.Op
	oneUse, grouped                  = rules.OneUse, rules.Grouped
	convertTo, convertAs, asUnsigned = rules.ConvertTo, rules.ConvertAs, rules.AsUnsigned
	is, isOf, isRoot                 = rules.Is, rules.IsOf, rules.IsRoot
)

// What a rule may need of the profile. Each pair is a feature of [target.Features] and its opposite.
const (
	floatsOnly = rules.FirstNeed << iota
	integers
	basicMath
	fullMath
	freeSelect
	noSelect
	freeSat
	// paths rules would undo what happens before the back ends.
	paths
)

// unmetNeeds returns the flags of the rules that do not suit a profile and a level.
func unmetNeeds(profile *target.Profile, level ir.Level) rules.Flags {
	unmet := func(has bool, with, without rules.Flags) rules.Flags {
		if has {
			return without
		}
		return with
	}
	// The expressions of all effects are simplified as those of Direct3D 9 are.
	return unmet(profile.FloatsOnly || profile.Stage == ir.Expression, floatsOnly, integers) |
		unmet(profile.BasicMath, basicMath, fullMath) |
		unmet(profile.Select, freeSelect, noSelect) |
		unmet(profile.Saturate, freeSat, 0) |
		unmet(level == ir.Paths, paths, 0)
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
