package gen

import (
	"fmt"
	"math"
)

// Chains apply related functions to each other's results, which is where the rules of algebra match.

// positiveLinks keep a positive number positive. None does more than square its distance from one.
var positiveLinks = [...]string{
	"(1 / %[1]s)", "sqrt(%[1]s)", "rsqrt(%[1]s)", "(%[1]s * %[1]s)", "pow(%[1]s, -0.5f)", "pow(%[1]s, 1.5f)", "exp2(log2(%[1]s))",
	"(%[1]s / %[2]s)", "(%[2]s / %[1]s)", "(%[1]s * %[2]s)", "(%[1]s * 2)", "(-(1 / -%[1]s))", "pow(%[1]s, %[2]s)",
}

func (g *generator) positiveChain(n, depth int) expr {
	start := func() string {
		return fmt.Sprintf(pick(g, "exp2(%s)", "(abs(%s) + 0.5f)", "(%s * 0.5f + 1)"), g.bounded(floatKind, n, depth, 1))
	}
	text, links := start(), 2+g.IntN(2)
	for range links {
		text = exprf(0, pick(g, positiveLinks[:]...), text, start()).text
	}
	return expr{text, math.Exp2(math.Exp2(float64(links)))}
}

// signedLinks add at most 4 to a number's size. The second operand is a literal.
var signedLinks = [...]string{
	"(-%[1]s)", "abs(%[1]s)", "min(%[1]s, %[2]s)", "max(%[1]s, %[2]s)", "(%[1]s + %[2]s)", "(%[2]s - %[1]s)",
	"((%[1]s > 0) ? %[1]s : -%[1]s)", "((%[1]s <= 0) ? %[1]s : -%[1]s)",
}

var floatLinks = [...]string{
	"saturate(%[1]s)", "floor(%[1]s)", "ceil(%[1]s)", "trunc(%[1]s)", "frac(%[1]s)", "min(%[1]s, 1)", "max(%[1]s, 0)", "cos(%[1]s)", "sin(%[1]s)",
}

func (g *generator) signedChain(k kind, n, depth int) expr {
	e := g.bounded(k, n, depth, 16)
	for range 2 + g.IntN(2) {
		link := pick(g, signedLinks[:]...)
		if k == floatKind && g.oneIn(2) {
			link = pick(g, floatLinks[:]...)
		}
		e = exprf(e.bound+literalBound(k), link, e, g.literal(k, n))
	}
	return e
}

// scaledLinks take the vector, a scalar that they all share, another vector and another scalar. The
// last three are within [-1, 1]. Each has the most by which it multiplies a bound of at least 1.
var scaledLinks = [...]expr{
	{"(%[1]s * %[2]s)", 1}, {"(%[1]s * %[2]s)", 1}, {"(%[4]s * %[1]s)", 1}, {"(%[1]s / (abs(%[2]s) + 1))", 1}, {"(%[1]s * %[3]s)", 1},
	{"(-%[1]s * 0.75f)", 1}, {"(%[1]s + %[3]s * %[2]s)", 2}, {"(%[3]s * %[2]s - %[1]s)", 2}, {"((%[1]s * 2 - 1) * %[4]s)", 3},
	{"(%[3]s * dot(%[1]s, %[3]s))", 4}, {"(%[3]s * (%[4]s - dot(%[1]s, %[3]s)))", 5}, {"lerp(%[4]s, %[1]s, %[2]s)", 3},
	{"lerp(%[1]s, %[4]s, %[2]s)", 3}, {"lerp(%[1]s, 1, %[2]s)", 3}, {"lerp(0.25f, %[1]s, %[4]s)", 3},
	{"normalize(normalize(abs(%[1]s) + 0.5f))", 1},
}

func (g *generator) scaledChain(n, depth int) expr {
	unit := func(lanes int) expr { return g.bounded(floatKind, lanes, depth, 1) }
	e, shared := expr{unit(n).text, 1}, unit(1)
	for range 2 + g.IntN(3) {
		link := pick(g, scaledLinks[:]...)
		e = exprf(e.bound*link.bound, link.text, e, shared, unit(n), unit(1))
	}
	return e
}

// bitLinks take a literal and a shift count.
var bitLinks = [...]string{
	"(%[1]s << %[3]d)", "(%[1]s >> %[3]d)", "(%[1]s & %[2]s)", "(%[1]s | %[2]s)", "(%[1]s ^ %[2]s)", "(~%[1]s)",
	"(%[1]s + %[2]s)", "(%[1]s * %[2]s)", "(%[1]s + 1u)", "(%[1]s / (1u << %[3]d))",
}

func (g *generator) bitChain(n, depth int) expr {
	e := g.expr(uintKind, n, depth)
	for range 2 + g.IntN(3) {
		e = exprf(math.MaxUint32, pick(g, bitLinks[:]...), e, g.number(uintKind), g.detail.IntN(32))
	}
	return e
}

// swapBits swaps ever larger fields of a word, in any order. All five steps reverse it.
func (g *generator) swapBits() {
	if g.legacy {
		return
	}
	masks := [...]uint32{0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff, 0x0000ffff}
	v := g.local(vectorOf(uintKind, 1+g.IntN(2)))
	g.line("%s = %s;", v.t.declare(v.name), g.expr(uintKind, v.t.lanes, 1))
	for _, i := range g.Perm(pick(g, 3, 4, 5, 5)) {
		g.line("%[1]s = (%[1]s & %#[2]xu) << %[3]d %[4]s (%[1]s & ~%#[2]xu) >> %[3]d;", v.name, masks[i], 1<<i, pick(g, "|", "^"))
	}
	g.line("%s %s;", v.name, pick(g, "&= 255u", ">>= 7", "^= 5u"))
	g.see(v)
}
