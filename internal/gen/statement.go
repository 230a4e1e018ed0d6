package gen

import (
	"fmt"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir"
)

func (g *generator) exprDepth() int {
	if g.small {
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
	switch choice := g.IntN(26); {
	case choice < 4:
		g.declare(g.visibleType())
	case choice < 7 && nests:
		g.ifStatement()
	case choice < 10 && nests && g.place.loops < deepestLoop:
		g.loop()
	case choice == 10 && nests && !g.small:
		g.switchStatement()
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
		scope := g.scope
		g.assign()
		g.scope = scope
		g.line("}")
	case choice > 22 && g.place.function == nil && len(g.effects) > 0:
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
	v, order := variable{name: g.name("v"), t: t, writable: true}, ""
	if t.innermost().rows > 0 {
		order = g.order()
	}
	declaration := t.declare(v.name)
	if t.isVector() && t.kind == floatKind && g.oneIn(8) {
		declaration = pick(g, "precise ", "const ") + declaration
		if g.oneIn(2) {
			declaration = strings.Replace(t.declare(v.name), "float", "half", 1)
		}
		v.writable = !strings.HasPrefix(declaration, "const")
	}
	g.line("%s%s = %s;", order, declaration, g.initializer(t, g.exprDepth()))
	g.scope = append(g.scope, v)
	return v
}

func (g *generator) assign() {
	text, t := g.destination()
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
		if src, found := g.part(t.equal, anyIndex, 1); found != nil {
			g.line("%s = %s;", dst, src)
			return
		}
	}
	g.assign()
}

// arguments reports whether it found something to pass for each parameter.
func (g *generator) arguments(f *function, depth int) (string, bool) {
	var list []string
	for _, p := range f.params {
		how := anyIndex
		if p.written {
			how = stableIndex
		}
		text, t := g.part(p.t.equal, how, depth)
		if !p.written && p.t.isVector() {
			text = g.stored(p.t, depth)
		} else if t == nil {
			return "", false
		}
		list = append(list, text)
	}
	return strings.Join(list, ", "), true
}

func (g *generator) call(f *function) {
	if caller := g.place.function; caller != nil && caller.pure && !f.pure {
		g.assign()
		return
	}
	args, ok := g.arguments(f, 1)
	for !ok {
		g.declare(pick(g, f.params...).t)
		args, ok = g.arguments(f, 1)
	}
	if f.result == nil {
		g.line("%s(%s);", f.name, args)
		return
	}
	if f.result.isVector() && g.oneIn(4) { // both operands of && and || are evaluated
		g.line("if (enabled %s any(%s(%s))) {", pick(g, "&&", "||"), f.name, args)
		scope := g.scope
		g.assign()
		g.scope = scope
		g.line("}")
		return
	}
	v := variable{name: g.name("v"), t: f.result, writable: true}
	g.line("%s = %s(%s);", v.t.declare(v.name), f.name, args)
	g.scope = append(g.scope, v)
}

func (g *generator) returnStatement() {
	switch f := g.place.function; {
	case f == nil || f.result == nil:
		g.line("return;")
	case f.result.isVector():
		g.line("return %s;", g.stored(f.result, g.exprDepth()))
	default:
		g.line("return %s;", g.declare(f.result).name)
	}
}

func (g *generator) loopJump() string {
	if g.place.canContinue && g.oneIn(2) {
		return "continue"
	}
	return "break"
}

// block writes the statements of a nested block, in which locals are visible too.
func (g *generator) block(inner place, mayLeave bool, locals ...variable) {
	outer, scope := g.place, g.scope
	inner.depth++
	g.place, g.scope = inner, append(g.scope, locals...)
	g.statements(g.IntN(3))
	g.assign()
	switch choice := g.IntN(12); {
	case !mayLeave:
	case choice < 3 && inner.canBreak:
		g.line("%s;", g.loopJump())
	case choice < 5 && (inner.function != nil || g.mayReturn && g.oneIn(2)):
		g.returnStatement()
	case choice == 5 && inner.function == nil && g.profile.Stage == ir.Pixel:
		if g.oneIn(2) {
			g.line("if (%s) discard;", g.condition())
		} else {
			g.line("clip(%s + 1.03125f);", g.expr(floatKind, 1+g.IntN(4), 1))
		}
	}
	g.place, g.scope = outer, scope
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
			g.line([...]string{"} else {", "}"}[arm])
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

func (g *generator) loop() {
	trips := 2 + g.IntN(3)
	if !g.small && g.place.loops == 0 && g.oneIn(6) {
		trips = pick(g, 1, 7, 12)
	}
	counter := variable{name: g.name("i"), t: vectorOf(intKind, 1), below: trips}
	inner := g.place
	inner.loops, inner.canBreak, inner.canContinue = inner.loops+1, true, true
	limit, end := fmt.Sprint(trips), "}"
	if !g.small && g.oneIn(2) {
		limit = fmt.Sprintf("min(%s, %d)", g.expr(intKind, 1, 1), trips)
	}
	switch choice := g.IntN(13); {
	case choice < 2 || g.small:
		counter.literal = true
		g.line("[unroll] for (int %[1]s = 0; %[1]s < %[2]d; %[1]s++) {", counter.name, trips)
	case choice == 2:
		g.line("for (int %[1]s = %[2]d; %[1]s >= 0; %[1]s -= %[3]d) {", counter.name, trips-1, 1+g.IntN(2))
	case choice == 3:
		g.line("int %s = -1;", counter.name)
		g.line("while (++%s < %s) {", counter.name, limit)
	case choice == 4:
		g.line("int %s = 0;", counter.name)
		g.line("do {")
		end = fmt.Sprintf("} while (++%s < %s);", counter.name, limit)
	case choice == 5:
		counter.t, counter.below = vectorOf(floatKind, 1), 0
		g.line("for (float %[1]s = -0.5f; %[1]s <= %[2]s - 2; %[1]s += 0.75f) {", counter.name, limit)
	case choice == 6 && inner.loops == 1: // rep or loop in Direct3D 9
		counter.below = 0
		g.line("for (int %[1]s = 0; %[1]s < count; %[1]s++) {", counter.name)
	case choice == 9 && !g.legacy:
		counter.t = vectorOf(uintKind, 1)
		g.line("for (uint %[1]s = %[2]s & 1u; %[1]s < %[3]d; %[1]s += %[4]d) {", counter.name, g.expr(uintKind, 1, 0), trips, 1+g.IntN(3))
	case choice == 7:
		g.line("for (int %[1]s = 0; ; %[1]s++) {", counter.name)
		g.line("if (%s >= %s) break; %s", counter.name, limit, keepMark)
	case choice == 8:
		g.line("[unroll(%[3]d)] for (int %[1]s = 0; %[1]s < %[2]s; %[1]s++) {", counter.name, limit, trips)
	default:
		g.line("%[3]sfor (int %[1]s = 0; %[1]s < %[2]s; %[1]s++) {", counter.name, limit, pick(g, "", "[loop] "))
	}
	g.block(inner, g.oneIn(8), counter)
	g.line("}%s", end[1:])
}

func (g *generator) switchStatement() {
	inner := g.place
	inner.canBreak, inner.canContinue = true, false
	selector, lowest := g.expr(intKind, 1, 1), -1
	if g.legacy { // where fxc refuses a negative selector, and miscompiles a constant one
		selector, lowest = exprf(0, "abs(enabled ? count : %s)", selector), 0
	}
	g.line("%sswitch (%s) {", pick(g, "", "", "[branch] "), selector)
	labels := g.Perm(5)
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
