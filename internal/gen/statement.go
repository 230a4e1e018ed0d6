package gen

import (
	"fmt"
	"slices"
	"strings"
)

func (g *generator) exprDepth() int {
	if g.legacy && g.profile.Major != 3 {
		return g.IntN(3)
	}
	return g.IntN(4)
}

func (g *generator) statements(n int) {
	for range n {
		g.statement()
	}
}

func (g *generator) statement() {
	const deepest, deepestLoop = 3, 2
	nests := g.place.depth < min(deepest, g.size)
	switch choice := g.IntN(32); {
	case choice < 4:
		g.declare(g.visibleType())
	case choice < 7 && nests:
		g.ifStatement()
	case choice < 10 && nests && g.place.loops < deepestLoop:
		g.loop()
	case choice == 10 && nests && !g.small:
		g.switchStatement()
	case choice == 11 && g.place.canBreak:
		g.exitWithValue()
	case choice < 13 && g.place.canBreak:
		g.line("if (%s) %s;", g.condition(), g.loopJump())
	case choice < 15 && len(g.functions) > 0 && g.place.loops < deepestLoop:
		g.call(pick(g, g.functions...))
	case choice == 15:
		g.copyAggregate()
	case choice == 16 || choice == 17:
		g.assignLanes()
	case choice == 18 && !g.hasUAV:
		g.line("%sif (%s) {", pick(g, "", "[flatten] "), g.condition())
		g.nested(g.assign)
		g.line("}")
	case choice == 19 || choice == 20:
		g.holdIndex("")
	case choice == 21:
		g.declare(arrayOf(g.vectorType(), 2+g.IntN(3)))
	case choice == 22 && len(g.resources) > 0 && !g.legacy && g.oneIn(2):
		g.holdObject()
	case choice == 22:
		pick(g, g.holdLargeConstant, g.split, func() { g.repack("") }, g.gather, g.swapBits, g.storeInArms)()
	case choice == 27 && !g.legacy:
		g.guardedTerm()
	case choice > 27 && g.place.function == nil && len(g.effects) > 0:
		pick(g, g.effects...)()
	default:
		g.assign()
	}
}

func (g *generator) condition() expr {
	if g.oneIn(12) { // a static branch in Direct3D 9
		return expr{pick(g, "enabled", "!enabled"), 1}
	}
	if g.oneIn(3) { // which may repeat an earlier test
		return g.expr(boolKind, 1, 1)
	}
	return g.boolExpr(1, g.IntN(2))
}

func (g *generator) declare(t *dataType) variable {
	v := g.local(t)
	declaration := g.order(t) + t.declare(v.name)
	switch choice := g.IntN(24); {
	case choice < 2:
		declaration = "precise " + declaration
	case choice == 2:
		declaration, v.writable = "const "+declaration, false
	case choice < 5 && t.isVector():
		declaration = strings.Replace(declaration, "float", "half", 1)
	}
	g.line("%s = %s;", declaration, g.initializer(t, g.exprDepth()))
	g.see(v)
	return v
}

func (g *generator) assign() { g.assignTo(g.destination()) }

func (g *generator) assignTo(text string, t *dataType) {
	switch choice := g.IntN(8); {
	case t == nil:
		g.declare(g.vectorType())
	case choice < 4 || t.kind == boolKind:
		g.line("%s = %s;", text, g.stored(t, g.exprDepth()))
	case t.kind == uintKind:
		g.line("%s %s %s;", text, pick(g, "+=", "-=", "*=", "^=", "|="), g.stored(t, g.exprDepth()))
	case choice == 4:
		g.line(pick(g, "%s++;", "--%s;"), text)
	case choice == 5 && t.kind == floatKind:
		g.line("%s *= %s;", text, g.bounded(floatKind, t.lanes, g.exprDepth(), 1))
	default:
		g.line("%s %s %s;", text, pick(g, "+=", "-="), g.bounded(t.kind, t.lanes, g.exprDepth(), 16))
	}
}

// addTo adds a part of v to some variable.
func (g *generator) addTo(v variable) {
	if sum, t := g.destination(); t != nil {
		g.add(sum, t, g.readAs(v, t.kind, t.lanes, 0).text)
	}
}

// guardedTerm adds up a value that only one arm of a branch sets, as the light of one lamp is.
func (g *generator) guardedTerm() {
	t := g.vectorType()
	v := g.local(t)
	g.line("%s = %s;", t.declare(v.name), pick(g, "0", "0", "1"))
	g.line("[branch] if (%s) %s = %s;", g.condition(), v.name, g.stored(t, g.exprDepth()))
	g.addTo(v)
}

// add makes a destination depend on a value, and on what it held.
func (g *generator) add(sum string, t *dataType, value string) {
	if t.kind == boolKind {
		g.line("%[1]s = %[1]s != (%[2]s);", sum, value)
	} else {
		g.line("%s += %s;", sum, value)
	}
}

// assignLanes writes like expressions, which may read each other's results, to the lanes of a vector.
func (g *generator) assignLanes() {
	text, t := g.part(func(t *dataType) bool { return t.isVector() && t.lanes > 1 }, writtenIndex, 1)
	if t == nil {
		g.assign()
		return
	}
	lanes := g.Perm(t.lanes)[:2+g.IntN(t.lanes-1)]
	values := make([]string, len(lanes))
	g.alike(len(lanes), func(i int) { values[i] = g.stored(vectorOf(t.kind, 1), g.IntN(3)) })
	for i, lane := range lanes {
		g.line("%s.%c = %s;", text, laneNames[lane], values[i])
		if g.place.depth < 2 && g.oneIn(8) {
			g.place.depth++
			g.statement()
			g.place.depth--
		}
	}
}

func (g *generator) copyAggregate() {
	dst, t := g.part(func(t *dataType) bool { return !t.isVector() && g.oneIn(2) }, writtenIndex, 1)
	if t != nil {
		if src := g.aggregate(t, 1); src != "" {
			g.line("%s = %s;", dst, src)
			return
		}
	}
	g.assign()
}

func (g *generator) loopJump() string {
	if g.place.canContinue && g.oneIn(2) {
		return "continue"
	}
	return "break"
}

// within calls write for the inside of a nested block, in which locals are visible too.
func (g *generator) within(inner place, write func(), locals ...variable) {
	outer := g.place
	g.place = inner
	g.place.depth++
	g.nested(func() {
		g.see(locals...)
		write()
	})
	g.place = outer
}

// block writes the statements of a nested block.
func (g *generator) block(inner place, mayLeave bool) {
	g.within(inner, func() { g.blockBody(mayLeave) })
}

func (g *generator) blockBody(mayLeave bool) {
	g.statements(g.IntN(3))
	g.assign()
	switch choice := g.IntN(12); {
	case !mayLeave:
	case choice < 3 && g.place.canBreak:
		g.line("%s;", g.loopJump())
	case choice < 5 && g.mayReturn() && (g.place.function != nil || g.oneIn(2)):
		g.returnStatement()
	case choice == 5 && g.place.function == nil && g.isPixel():
		if g.oneIn(2) {
			g.line("if (%s) discard;", g.condition())
		} else {
			g.line("clip(%s + 1.03125f);", g.expr(floatKind, 1+g.IntN(4), 1))
		}
	}
}

func (g *generator) ifStatement() {
	hint := ""
	if !g.small && g.oneIn(3) {
		hint = "[branch] "
	}
	g.line("%sif (%s) {", hint, g.condition())
	switch g.IntN(8) {
	case 0: // arms that differ only in lanes and literals
		g.alike(2, func(arm int) {
			g.block(g.place, false)
			g.line("%s", [...]string{"} else {", "}"}[arm])
		})
		return
	case 1:
		g.ifStatement()
		g.line("}")
		return
	}
	g.block(g.place, true)
	if g.oneIn(5) && !g.small {
		g.line("} else if (%s) {", g.condition())
		g.block(g.place, true)
	}
	if g.oneIn(2) {
		g.line("} else {")
		g.block(g.place, true)
	}
	g.line("}")
}

func (g *generator) switchStatement() {
	inner := g.place
	inner.canBreak, inner.canContinue = true, false
	selector, lowest := g.expr(intKind, 1, 1), -1
	if g.legacy || g.ForFXC { // fxc may miscompile a constant selector, and refuses a negative one in Direct3D 9
		selector, lowest = exprf(0, "abs(enabled ? count : %s)", selector), 0
	}
	g.line("%sswitch (%s) {", pick(g, "", "", "[branch] "), selector)
	labels := g.Perm(5)
	if g.ForFXC { // which may skip a case whose labels descend
		slices.SortFunc(labels[:4], func(a, b int) int { return b - a })
		labels[0], labels[1] = labels[1], labels[0]
	}
	for n := 2 + g.IntN(2); n > 0; n-- { // fxc miscompiles many a switch of one clause
		label := fmt.Sprintf("case %d:", lowest+labels[n])
		if n == 1 {
			label = pick(g, label, "default:", fmt.Sprintf("case %d: %s", lowest+labels[0], label))
		}
		g.line("%s {", label)
		g.block(inner, false)
		g.line("break;")
		g.line("}")
	}
	g.line("}")
}
