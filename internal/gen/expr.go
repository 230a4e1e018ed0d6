package gen

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir"
)

// expr is the text of an expression, which needs no parentheses, and a bound on its magnitude.
type expr struct {
	text  string
	bound float64
}

func exprf(bound float64, format string, args ...any) expr {
	return expr{fmt.Sprintf(format, args...), bound}
}

func (e expr) String() string { return e.text }

// storedBound is what a variable holds at most, but for a few additions. Unsigned integers wrap.
func storedBound(k kind) float64 { return [...]float64{16, 16, math.MaxUint32, 1, 16}[k] }

// stored returns an expression that fits in a variable.
func (g *generator) stored(t *dataType, depth int) string {
	return g.bounded(t.kind, t.lanes, depth, 4*storedBound(t.kind)).text
}

func (g *generator) bounded(k kind, n, depth int, bound float64) expr {
	switch e := g.expr(k, n, depth); {
	case e.bound <= bound || k == uintKind:
		return e
	case k == floatKind && e.bound <= 64*bound:
		return exprf(bound, "(%s * %s)", e, floatLiteral(math.Exp2(-math.Ceil(math.Log2(e.bound/bound)))))
	case k == intKind && !g.legacy && g.oneIn(2):
		return exprf(bound, "(%s %% %d)", e, int(bound)-g.IntN(2))
	default:
		return exprf(bound, "clamp(%s, %d, %d)", e, -int(bound), int(bound))
	}
}

func floatLiteral(x float64) string {
	text := fmt.Sprint(x)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text + "f"
}

func convert(e expr, from, to kind, n int) expr {
	switch {
	case from == to:
		return e
	case from == uintKind && to != boolKind:
		e = exprf(15, "(%s & 15u)", e)
	case (from == floatKind || from == doubleKind) && to == uintKind:
		e = exprf(e.bound, "abs(%s)", e)
	}
	if to == boolKind || to == uintKind {
		e.bound = storedBound(to)
	}
	return exprf(e.bound, "((%s)%s)", vectorOf(to, n).name, e)
}

func (g *generator) literal(k kind, n int) expr {
	lanes, splat := make([]string, n), g.oneIn(2)
	for i := range lanes {
		if lanes[i] = g.number(k).text; splat {
			lanes[i] = lanes[0]
		}
	}
	return exprf(literalBound(k), "%s(%s)", vectorOf(k, n).name, strings.Join(lanes, ", "))
}

func literalBound(k kind) float64 { return [...]float64{4, 4, math.MaxUint32, 1, 4}[k] }

// number returns a bare literal, often one that an optimiser treats specially.
func (g *generator) number(k kind) expr {
	d, text := g.detail, ""
	switch k {
	case floatKind, doubleKind:
		quarters, tenths := float64(d.IntN(33)-16)/4, float64(d.IntN(61)-30)/10
		text = floatLiteral([...]float64{0, 0, 1, 1, -1, 0.5, 2, quarters, tenths}[d.IntN(9)])
		if k == doubleKind {
			text = strings.TrimSuffix(text, "f") + "L"
		}
	case intKind:
		text = fmt.Sprint([...]int{0, 1, d.IntN(9) - 4, d.IntN(9) - 4}[d.IntN(4)])
	case uintKind:
		text = fmt.Sprintf("%du", [...]uint32{d.Uint32N(4), d.Uint32N(40), 1 << d.IntN(32), 1<<d.IntN(32) - 1, ^uint32(0) << d.IntN(32), d.Uint32()}[d.IntN(6)])
	default:
		text = fmt.Sprint(d.IntN(2) == 0)
	}
	return expr{text, literalBound(k)}
}

// seenExpr is an expression that can be written again while the variable last is at the place scope-1.
type seenExpr struct {
	expr
	kind         kind
	lanes, scope int
	last         string
}

// expr repeats itself now and then, as the rules of algebra and cse need equal operands.
func (g *generator) expr(k kind, n, depth int) expr {
	const longest, memory = 60, 12
	if depth == literalsOnly {
		return g.literal(k, n)
	}
	for _, s := range slices.Backward(g.seen[max(len(g.seen)-memory, 0):]) {
		if depth <= 1 && s.kind == k && s.lanes == n && s.scope <= len(g.scope) && g.scope[s.scope-1].name == s.last && g.oneIn(g.variety) {
			return s.expr
		}
	}
	e := g.newExpr(k, n, depth)
	if len(e.text) <= longest {
		g.seen = append(g.seen, seenExpr{e, k, n, len(g.scope), g.scope[len(g.scope)-1].name})
	}
	return e
}

func (g *generator) newExpr(k kind, n, depth int) expr {
	if depth == 0 && g.oneIn(6) {
		return g.literal(k, n)
	}
	if depth == 0 || g.oneIn(6) {
		v := g.recent()
		for try := 0; try < 3 && v.t.innermost().kind != k; try++ {
			v = g.recent()
		}
		return g.readAs(v, k, n, depth)
	}
	if g.oneIn(3) {
		return g.reshaped(k, n, depth-1)
	}
	return [...]func(n, depth int) expr{g.floatExpr, g.intExpr, g.uintExpr, g.boolExpr, g.doubleExpr}[k](n, depth-1)
}

// reshaped makes the expressions that every kind has.
func (g *generator) reshaped(k kind, n, depth int) expr {
	switch g.IntN(9) {
	case 0:
		from := g.anyKind()
		return convert(g.expr(from, n, depth), from, k, n)
	case 1:
		a, b := g.expr(k, n, depth), g.expr(k, n, depth)
		return exprf(max(a.bound, b.bound), "(%s ? %s : %s)", g.expr(boolKind, pick(g, 1, n), depth), a, b)
	case 2:
		lanes := 1 + g.IntN(4)
		e := g.expr(k, lanes, depth)
		return expr{g.swizzle(e.text, lanes, n), e.bound}
	case 3:
		if call, t := g.pureCall(depth); t != nil {
			return convert(expr{g.swizzle(call, t.lanes, n), 5 * storedBound(t.kind)}, t.kind, k, n)
		}
	case 4:
		if k != boolKind { // a choice among the operands of the test
			a, b := g.expr(k, n, depth), g.expr(k, n, g.IntN(depth+1))
			form := pick(g, "((%[1]s %[3]s %[2]s) ? %[1]s : %[2]s)", "((%[1]s %[3]s %[2]s) ? %[2]s : %[1]s)", "((%[1]s %[3]s 0) ? %[1]s : %[2]s)")
			return exprf(max(a.bound, b.bound), form, a, b, g.comparison())
		}
	case 5, 6:
		lanes, bound := make([]string, n), 0.0
		g.alike(n, func(i int) {
			e := g.expr(k, 1, depth)
			lanes[i], bound = e.text, max(bound, e.bound)
		})
		return exprf(bound, "%s(%s)", vectorOf(k, n).name, strings.Join(lanes, ", "))
	}
	var parts []string
	bound := 0.0
	for left := n; left > 0; {
		lanes := 1 + g.IntN(left)
		e := g.expr(k, lanes, g.IntN(depth+1))
		parts, bound, left = append(parts, e.text), max(bound, e.bound), left-lanes
	}
	return exprf(bound, "%s(%s)", vectorOf(k, n).name, strings.Join(parts, ", "))
}

// operands returns two expressions, of which the second may be a scalar or repeat the first.
func (g *generator) operands(k kind, n, depth int) (a, b expr) {
	switch a = g.expr(k, n, depth); g.IntN(12) {
	case 0:
		return a, a
	case 1, 2, 3:
		return a, g.number(k)
	}
	return a, g.expr(k, pick(g, n, n, 1), g.IntN(depth+1))
}

// arithmetic makes what floats and signed integers share.
func (g *generator) arithmetic(k kind, n, depth int) expr {
	const largestFactor = 256
	a, b := g.operands(k, n, depth)
	if g.oneIn(6) {
		a, b = exprf(b.bound, "((%s)%s)", vectorOf(k, n).name, b), a
	}
	switch choice := g.IntN(9); {
	case choice < 3 && max(a.bound, b.bound) <= largestFactor:
		return exprf(a.bound*b.bound, "(%s * %s)", a, b)
	case choice < 6:
		return exprf(a.bound+b.bound, "(%s %s %s)", a, pick(g, "+", "-"), b)
	case choice < 8:
		return exprf(max(a.bound, b.bound), "%s(%s, %s)", pick(g, "min", "max"), a, b)
	}
	return exprf(a.bound, pick(g, "(-%s)", "abs(%s)", "(-abs(%s))"), a)
}

// floatForms are functions of operands within [-16, 16], with bounds on their results. The fourth
// operand ends the name of the result's type: a cast to it keeps a scalar from becoming a vector of one lane.
var floatForms = [...]expr{
	{"saturate(%[1]s)", 1}, {"saturate(%[1]s * %[2]s + %[3]s)", 1}, {"frac(%[1]s)", 1}, {"floor(%[1]s)", 16}, {"ceil(%[1]s)", 16},
	{"trunc(%[1]s)", 16}, {"round(%[1]s + 0.03125f)", 17}, {"step(%[1]s, %[2]s)", 1}, {"(sign(%[1]s) * 1.0f)", 1},
	{"lerp(%[1]s, %[2]s, saturate(%[3]s))", 16}, {"(%[1]s * %[2]s + %[3]s)", 272}, {"clamp(%[1]s, -1.5f, 2.0f)", 2},
	{"(%[1]s / (abs(%[2]s) + 1.0f))", 16}, {"(%[1]s / 4.0f)", 4}, {"(1.0f - %[1]s)", 17}, {"sqrt(abs(%[1]s) + 0.25f)", 5},
	{"rsqrt(%[1]s * %[1]s + 1.0f)", 1}, {"exp2(min(%[1]s, 3.0f))", 8}, {"log2(abs(%[1]s) + 0.5f)", 5}, {"exp(-abs(%[1]s))", 1},
	{"pow(abs(%[1]s) + 0.5f, saturate(%[2]s))", 17}, {"pow(%[1]s, 2.0f)", 256}, {"sin(%[1]s)", 1}, {"cos(%[1]s)", 1},
	{"smoothstep(-1.0f, 3.0f, %[1]s)", 1}, {"fmod(%[1]s, 2.75f)", 3}, {"((float%[4]s)normalize(abs(%[1]s) + 0.5f))", 1},
	{"sqrt(%[1]s * %[1]s)", 16}, {"(1.0f / sqrt(abs(%[1]s) + 0.5f))", 2}, {"(%[2]s / sqrt(%[1]s * %[1]s + 1.0f))", 16},
	{"(%[1]s - floor(%[1]s))", 1}, {"(%[1]s - frac(%[1]s))", 16}, {"clamp(%[1]s, 0, 1)", 1}, {"max(%[1]s, -(%[1]s))", 16},
	{"log2(exp2(clamp(%[1]s, -4, 4)))", 4}, {"pow(saturate(%[1]s), 5)", 1}, {"pow(abs(%[1]s), 0.5f)", 4}, {"pow(2, min(%[1]s, 2))", 4},
	{"(%[1]s * 2 - 1)", 33}, {"((%[1]s + 1) * 0.5f)", 9}, {"(%[1]s * %[2]s + %[1]s * %[3]s)", 512}, {"(%[1]s * (%[2]s > 0))", 16},
	{"lerp(%[1]s, %[2]s, step(0, %[3]s))", 16}, {"(%[1]s / -3.0f)", 6}, {"(2 / (abs(%[1]s) + 1))", 2}, {"log(abs(%[1]s) + 1)", 3},
	{"ldexp(%[1]s, saturate(%[2]s))", 32}, {"radians(%[1]s)", 1}, {"(%[1]s %% (abs(%[2]s) + 1))", 17}, {"min(max(%[1]s, 0), 0.75f)", 1},
	{"((float%[4]s)reflect(%[1]s, saturate(%[2]s)))", 144}, {"tanh(clamp(%[1]s, -4, 4))", 1},
}

// roomyForms take too many instructions for a small target. Compilers approximate them each in their own way.
var roomyForms = [...]expr{
	{"atan(%[1]s)", 2}, {"atan2(%[1]s, abs(%[2]s) + 0.5f)", 2}, {"asin(frac(%[1]s))", 2}, {"acos(-frac(%[1]s))", 4}, {"tan(frac(%[1]s))", 2},
}

// precisionForms go through other types, in shader model 5.
var precisionForms = [...]expr{
	{"((float%[4]s)((double%[4]s)%[1]s * %[2]s + %[3]s))", 272}, {"((float%[4]s)max((double%[4]s)%[1]s, -(double%[4]s)%[2]s))", 16},
	{"((float%[4]s)((min16float%[4]s)floor(%[1]s) * (min16float)0.5))", 8}, {"f16tof32(f32tof16(floor(%[1]s)))", 16},
	{"asfloat(asuint(%[1]s) & 0x7fffffffu)", 16}, {"rcp(abs(%[1]s) + 1)", 1}, {"mad(%[1]s, %[2]s, %[3]s)", 272},
}

func (g *generator) floatExpr(n, depth int) expr {
	small := func(lanes int) expr { return g.bounded(floatKind, lanes, g.IntN(depth+1), 16) }
	switch choice := g.IntN(20); {
	case choice == 13:
		return g.epsilonGuard(small(n), small(n))
	case choice == 14 && g.legacy && n == 1 && g.oneIn(2):
		return g.slotSaver(0)
	case choice == 14:
		return g.quantize(small(n))
	case choice < 5:
		form := pick(g, floatForms[:]...)
		if !g.small && g.oneIn(16) {
			form = pick(g, roomyForms[:]...)
		} else if g.profile.Major >= 5 && g.oneIn(10) {
			form = pick(g, precisionForms[:]...)
			if g.IEEEStrict {
				form.text = strings.ReplaceAll(form.text, "min16float", "float")
			}
		}
		lanes := strings.TrimPrefix(vectorOf(floatKind, n).name, "float")
		return exprf(form.bound, form.text, g.bounded(floatKind, n, depth, 16), small(n), small(n), lanes)
	case choice == 10 && n == 1: // a dot that is written out
		terms := make([]string, 2+g.IntN(3))
		g.alike(len(terms), func(i int) { terms[i] = fmt.Sprintf("%s * %s", small(1), small(1)) })
		return exprf(1024, "(%s)", strings.Join(terms, " + "))
	case choice < 7 && n == 1:
		lanes := 2 + g.IntN(3)
		return exprf(1024, pick(g, "dot(%[1]s, %[2]s)", "dot(%[1]s, %[2]s)", "dot(%[1]s, %[1]s)", "distance(%[1]s, %[2]s)", "length(abs(%[1]s) + 0.125f)"), small(lanes), small(lanes))
	case choice == 5 && n == 3:
		return exprf(512, "cross(%s, %s)", small(3), small(3))
	case choice < 9:
		if text, t := g.part(func(t *dataType) bool { return t.rows > 0 }, anyIndex, depth); t != nil {
			return g.product(text, t, n, small)
		}
	case choice == 11 && !g.small:
		return g.positiveChain(n, min(depth, 1))
	case choice == 15 && n > 1 && !g.small:
		return g.scaledChain(n, min(depth, 1))
	case choice == 12:
		return g.signedChain(floatKind, n, min(depth, 1))
	case choice == 9:
		if text := g.readResource(false, depth); text != "" {
			return expr{g.swizzle(text, ir.MaxLanes, n), 16}
		}
	}
	return g.arithmetic(floatKind, n, depth)
}

func (g *generator) product(matrix string, t *dataType, n int, vector func(lanes int) expr) expr {
	rows, columns := t.rows, t.lanes
	if g.oneIn(4) {
		matrix, rows, columns = "transpose("+matrix+")", columns, rows
	}
	if g.oneIn(2) {
		return expr{g.swizzle(fmt.Sprintf("mul(%s, %s)", matrix, vector(columns)), rows, n), 1024}
	}
	return expr{g.swizzle(fmt.Sprintf("mul(%s, %s)", vector(rows), matrix), columns, n), 1024}
}

// matrixExpr computes a matrix from those in scope, or returns "" if none suits.
func (g *generator) matrixExpr(t *dataType, depth int) string {
	find := func(suits func(m *dataType) bool) (string, *dataType) {
		return g.part(func(m *dataType) bool { return m.rows > 0 && suits(m) }, anyIndex, depth)
	}
	if left, l := find(func(m *dataType) bool { return m.rows == t.rows }); l != nil && g.oneIn(2) {
		if right, r := find(func(m *dataType) bool { return m.rows == l.lanes && m.lanes == t.lanes }); r != nil {
			return fmt.Sprintf("clamp(mul(%s, %s), -16, 16)", left, right)
		}
	}
	if text, m := find(func(m *dataType) bool { return m.rows >= t.lanes && m.lanes >= t.rows }); m != nil && g.oneIn(2) {
		return fmt.Sprintf("((%s)transpose(%s))", t.name, text)
	}
	if text, m := find(func(m *dataType) bool { return m.rows >= t.rows && m.lanes >= t.lanes }); m != nil {
		return fmt.Sprintf("((%s)%s * %s + 0.5f)", t.name, text, g.bounded(floatKind, 1, depth, 1))
	}
	return ""
}

func (g *generator) intExpr(n, depth int) expr {
	if g.oneIn(10) {
		return g.signedChain(intKind, n, min(depth, 1))
	}
	if g.oneIn(20) {
		return g.largeConstant(n)
	}
	if !g.oneIn(3) {
		return g.arithmetic(intKind, n, depth)
	}
	a, b := g.operands(intKind, n, depth)
	if g.legacy || g.oneIn(4) {
		return g.division(a, b)
	}
	switch g.IntN(4) {
	case 1:
		return exprf(a.bound, "(%s %s (%s | 1))", a, pick(g, "/", "%"), b)
	case 2:
		return exprf(8*a.bound, "(%s %s %d)", a, pick(g, "<<", ">>"), g.IntN(4))
	case 0:
		return exprf(a.bound+1, "(~%s)", a)
	}
	return exprf(2*max(a.bound, b.bound), "(%s %s %s)", a, pick(g, "&", "|", "^"), b)
}

// division divides signed integers, often a multiple of the divisor, where a quotient of floats may fall short.
func (g *generator) division(a, b expr) expr {
	op, divisor := pick(g, "/", "%"), pick(g, 2, 3, 4, 5, 7, 10, 41, 100, -2, -5)
	switch g.IntN(4) {
	case 0:
		return exprf(a.bound, "(%s %s (abs(%s) + 1))", a, op, b)
	case 1:
		factor := pick(g, 3, 10, 20, divisor)
		return exprf(100*a.bound, "((%s * %d) %s %d)", a, factor, op, divisor)
	}
	return exprf(a.bound, "(%s %s %d)", a, op, divisor)
}

var uintForms = [...]string{
	"(%[1]s + %[2]s)", "(%[1]s - %[2]s)", "(%[1]s * %[2]s)", "(%[1]s & %[2]s)", "(%[1]s | %[2]s)", "(%[1]s ^ %[2]s)", "(~%[1]s)",
	"(%[1]s << (%[2]s & 31u))", "(%[1]s >> (%[2]s & 31u))", "(%[1]s / (%[2]s | 1u))", "(%[1]s %% (%[2]s | 1u))",
	"(%[1]s / %[3]du)", "(%[1]s %% %[3]du)", "(%[1]s * %[3]du + %[2]s)", "(%[1]s << %[3]du)", "(%[1]s >> %[3]du)",
	"((%[1]s >> %[3]du) & 255u)", "((%[1]s & 7u) << %[3]du)", "((%[1]s & 0xff00u) | (%[2]s & 0xffu))",
	"min(%[1]s, %[2]s)", "max(%[1]s, %[2]s)", "((%[1]s << %[3]du) >> %[4]du)", "((%[1]s >> %[3]du) << %[4]du)",
	"((%[1]s << %[3]du) | (%[2]s & ((1u << %[3]du) - 1u)))", "((%[1]s & %[2]s) | (%[1]s & ~%[2]s))", "asuint(asint(%[1]s << %[3]du) >> %[4]d)",
	"((%[1]s >> %[3]du) & ((1u << %[4]du) - 1u))", "(%[1]s << %[2]s)",
	"((%[1]s & 1023u) / %[3]du)", "((%[1]s >> %[4]du) %% %[3]du)", "(((%[1]s & ~7u) << 1) | (%[1]s & 7u) | 8u)",
	"(((%[1]s & 0x33333333u) << 2) | ((%[2]s & 0xccccccccu) >> 2))", "((%[1]s + %[3]du) + (%[2]s + %[4]du))",
}

var bitCountForms = [...]string{"countbits(%[1]s)", "reversebits(%[1]s)", "firstbitlow(%[1]s)", "firstbithigh(%[1]s)"}

func (g *generator) uintExpr(n, depth int) expr {
	if g.oneIn(4) {
		return g.bitChain(n, depth)
	}
	form := pick(g, uintForms[:]...)
	if g.profile.Major >= 5 && g.oneIn(8) {
		form = pick(g, bitCountForms[:]...)
	}
	a, b := g.operands(uintKind, n, depth)
	return exprf(math.MaxUint32, form, a, b, 1+g.IntN(31), 1+g.IntN(31))
}

func (g *generator) boolExpr(n, depth int) expr {
	switch choice := g.IntN(8); {
	case choice == 3 && g.oneIn(3):
		return g.classify(n, depth)
	case choice == 3 && g.oneIn(3):
		form := pick(g, "(%[1]s >= 0 && %[1]s < %[2]d)", "(%[1]s >= 0 && %[1]s <= %[2]d)", "(%[1]s < 0 || %[1]s >= %[2]d)", "(%[1]s < 0 || %[1]s > %[2]d)")
		return exprf(1, form, g.expr(intKind, n, depth), g.IntN(6)-1)
	case choice == 0:
		return exprf(1, "(!%s)", g.expr(boolKind, n, depth))
	case choice == 1 && n == 1:
		return exprf(1, "%s(%s)", pick(g, "any", "all"), g.expr(g.anyKind(), 2+g.IntN(3), depth))
	case choice < 3:
		a, b := g.operands(boolKind, n, depth)
		return exprf(1, "(%s %s %s)", a, pick(g, "&&", "||", "!=", "=="), b)
	}
	k := g.anyKind()
	if k == boolKind {
		k = floatKind
	}
	a, b := g.operands(k, n, depth)
	return exprf(1, "(%s %s %s)", a, g.comparison(), b)
}

func (g *generator) comparison() string { return pick(g, "<", ">", "<=", ">=", "<", ">", "==", "!=") }
