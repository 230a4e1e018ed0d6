package gen

import (
	"fmt"
	"math"
)

// Idioms are arithmetic whose point an optimiser can miss: a small term, a rounding, a special value.

// gaps are not negative, and are exactly zero for many operands.
var gaps = [...]string{
	"(1 - saturate(%[1]s))", "(1 - saturate(%[1]s))", "(2 - min(%[1]s, 2))", "(max(%[1]s, -1) + 1)", "abs(%[1]s - %[2]s)",
	"max(%[1]s, 0)", "(%[1]s * %[1]s)", "(1 - step(%[1]s, %[2]s))",
}

// guardForms take a gap, and the small number that keeps it from zero.
var guardForms = [...]expr{
	{"(%[2]s / (%[1]s + %[2]s))", 1}, {"(%[1]s / (%[1]s + %[2]s))", 1}, {"(log2(%[1]s + %[2]s) * 0.25f)", 8},
	{"(rsqrt(%[1]s + %[2]s) * sqrt(%[2]s))", 1}, {"(%[2]s / max(%[1]s, %[2]s))", 1}, {"min(1 / (%[2]s + %[1]s) * %[2]s, 2)", 2},
}

// epsilonGuard divides by something that only a small term keeps from zero.
func (g *generator) epsilonGuard(a, b expr) expr {
	gap := fmt.Sprintf(pick(g, gaps[:]...), a, b) + pick(g, "", " * 2", " * 3", " * 0.5f", " / 4", " * 10")
	form := pick(g, guardForms[:]...)
	return exprf(form.bound, form.text, gap, pick(g, "1e-4f", "1e-5f", "1e-6f", "1e-7f", "1e-8f"))
}

// scales are the numbers of steps that colours, cells and percentages come in.
var scales = [...]string{"3", "10", "15", "31", "63", "100", "255", "255.001953f", "255.99f", "256", "1023"}

// quantizeForms take a number and a scale.
var quantizeForms = [...]expr{
	{"(floor(%[1]s * %[2]s) / %[2]s)", 17}, {"(floor(saturate(%[1]s) * %[2]s) * 0.015625f)", 16},
	{"(floor(%[1]s * %[2]s + 0.5f) / %[2]s)", 17}, {"(trunc(%[1]s * %[2]s) / %[2]s)", 17}, {"frac(%[1]s * %[2]s)", 1},
	{"floor((floor(%[1]s) + %[2]s + 0.5f) / %[2]s)", 7},
}

func (g *generator) quantize(a expr) expr {
	form := pick(g, quantizeForms[:]...)
	return exprf(form.bound, form.text, a, pick(g, scales[:]...))
}

// slotForms have the shapes that save slots on Direct3D 9. They take two vectors of three lanes within [-1, 1].
var slotForms = [...]expr{
	{"dot(float4(params.xyz, 1), %[1]s.xyzx)", 49}, {"dot(float3(1 - params.x, params.y, 0.5f), %[1]s)", 34},
	{"dot(float3(%[1]s.x * 0.5f + 1, -%[1]s.y, %[1]s.z), %[2]s)", 4},
	{"(lerp(%[1]s.x, %[2]s.x, %[1]s.y) + lerp(%[1]s.x, %[2]s.y, %[1]s.z) + lerp(%[1]s.x, %[2]s.z, %[2]s.x))", 9},
	{"(((%[1]s.x - 0.5f) * 1.2f + 0.5f) - ((%[2]s.y + 0.75f) * 0.7f - 1) + (%[1]s.z * %[2]s.z + 2))", 8},
	{"(dot(%[1]s.xy, %[2]s.xy) + %[1]s.z)", 3}, {"(%[1]s.x + %[1]s.y + %[1]s.z)", 3},
	{"(dot(%[1]s, %[1]s) > 0.25f ? dot(normalize(%[1]s), %[2]s) : %[2]s.x)", 3},
	{"(sin(%[1]s.x + 1.5f) * cos(%[2]s.y * 3 - 2))", 1},
}

func (g *generator) slotSaver(depth int) expr {
	unit := func() string { return fmt.Sprintf("((float3)%s)", g.bounded(floatKind, 3, depth, 1)) }
	form := pick(g, slotForms[:]...)
	return exprf(form.bound, form.text, unit(), unit())
}

// mayNotBeFinite are computed from two finite numbers.
var mayNotBeFinite = [...]string{"(%[1]s / floor(%[2]s))", "sqrt(%[1]s + params.x)", "log2(floor(%[1]s + params.y))"}

// classify tests for special values. Only shader model 4 and later say when arithmetic makes them.
func (g *generator) classify(n, depth int) expr {
	operand := g.expr(floatKind, n, min(depth, 1)).text
	if !g.legacy && !g.ForFXC && g.oneIn(2) {
		divisor := fmt.Sprintf("(%s + params.z)", g.expr(floatKind, n, 0))
		operand = fmt.Sprintf(pick(g, mayNotBeFinite[:]...), operand, divisor)
	}
	return exprf(1, "%s(%s)", pick(g, "isnan", "isnan", "isinf", "isfinite"), operand)
}

// doubleForms are functions of doubles within [-16, 16]. Some count on each sum being rounded as it is written.
var doubleForms = [...]expr{
	{"fma(%[1]s, %[2]s, %[3]s)", 272}, {"(%[1]s / (abs(%[2]s) + 1.0L))", 16}, {"saturate(%[1]s)", 1},
	{"((%[1]s + 6755399441055744.0L) - 6755399441055744.0L)", 17},
	{"((%[1]s + 4398046511104.0L + %[2]s) - 4398046511104.0L)", 33},
	{"((%[1]s * 134217729.0L - (%[1]s * 134217729.0L - %[1]s) - %[1]s) * 1048576.0L)", 1},
	{"(((%[1]s * 1.000000001L) - %[1]s) * 1e9L)", 17},
}

func (g *generator) doubleExpr(n, depth int) expr {
	if g.oneIn(2) {
		return g.arithmetic(doubleKind, n, depth)
	}
	small := func() expr { return g.bounded(doubleKind, n, g.IntN(depth+1), 16) }
	form := pick(g, doubleForms[:]...)
	return exprf(form.bound, form.text, small(), small(), small())
}

// largeConstant is arithmetic on integers too large for a float, which is exact where the compiler does it.
func (g *generator) largeConstant(n int) expr {
	large, modulus := 1<<24+g.detail.IntN(1<<30), pick(g, 7, 10, 13, 16)
	text := pick(g,
		fmt.Sprintf("%d %% %d", large, modulus),
		fmt.Sprintf("%d - %d", large, large-modulus),
		fmt.Sprintf("%d / %d", large, large/modulus),
		fmt.Sprintf("(%du + %du) %% %du", math.MaxUint32-large/2, large, modulus))
	return exprf(16, "((%s)(%s))", vectorOf(intKind, n).name, text)
}

// holdLargeConstant does the same with a variable, as a hash does with its seed.
func (g *generator) holdLargeConstant() {
	seed, v := g.name("seed"), g.local(vectorOf(intKind, 1))
	g.line("%sint %s = %d;", pick(g, "", "const "), seed, 1<<24+g.detail.IntN(1<<30))
	g.line("int %s = %s %% %d;", v.name, seed, pick(g, 7, 10, 13, 16))
	g.see(v)
}

// split calls an intrinsic that has an out parameter.
func (g *generator) split() {
	t := vectorOf(floatKind, 1+g.IntN(4))
	a, b := g.local(t), g.local(t)
	form := pick(g, "%[1]s %[2]s, %[3]s; sincos(%[4]s, %[2]s, %[3]s);", "%[1]s %[2]s; %[1]s %[3]s = modf(%[4]s, %[2]s);")
	g.line(form, t.name, a.name, b.name, g.bounded(floatKind, t.lanes, 1, 16))
	g.see(a, b)
}
