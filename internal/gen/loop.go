package gen

import (
	"fmt"

	"github.com/hlslpipe/hlslpipe/ir"
)

func (g *generator) loop() {
	f := g.place.function
	switch choice := g.IntN(8); {
	case choice < 2:
		g.walk()
	case choice < 4 && g.mayMarch && g.place.loops == 0 && (f == nil || !f.pure):
		g.march()
	default:
		g.shortLoop()
	}
}

func (g *generator) counter(trips int) variable {
	return variable{name: g.name("i"), t: vectorOf(intKind, 1), below: trips, counter: true}
}

// inLoop returns the place of a loop's body.
func (g *generator) inLoop() place {
	inner := g.place
	inner.loops++
	inner.canBreak, inner.canContinue = true, true
	return inner
}

// shortLoop writes a loop of a few iterations in one of many spellings, around any statements.
func (g *generator) shortLoop() {
	trips := 2 + g.IntN(3)
	if !g.small && g.place.loops == 0 && g.oneIn(6) {
		trips = pick(g, 1, 7, 12)
	}
	i, inner := g.counter(trips), g.inLoop()
	limit, end, outlives := fmt.Sprint(trips), "", false
	if !g.small && g.oneIn(2) {
		limit = fmt.Sprintf("min(%s, %d)", g.expr(intKind, 1, 1), trips)
	}
	isOutermost := inner.loops == 1 && inner.function == nil
	isStatic := g.small && g.profile.IsSM1() && g.profile.StaticFlow && isOutermost && inner.depth == 0
	switch choice := g.IntN(18); {
	case choice < 6 && isStatic: // where a loop has no other exit
		i.below, inner.canBreak, inner.canContinue = 0, false, false
		g.line("for (int %[1]s = 0; %[1]s < count; %[1]s++) {", i.name)
		g.within(inner, func() { g.assign() }, i)
		g.line("}")
		return
	case choice < 3 || g.small: // without the attribute, a use of the counter may force it to unroll
		i.literal = true
		g.line("%[3]sfor (int %[1]s = 0; %[1]s < %[2]d; %[1]s++) {", i.name, trips, pick(g, "", "[unroll] "))
	case choice == 3:
		g.line("for (int %[1]s = %[2]d; %[1]s >= 0; %[1]s -= %[3]d) {", i.name, trips-1, 1+g.IntN(2))
	case choice == 4:
		outlives = true
		g.line("int %s = -1;", i.name)
		g.line("while (++%s < %s) {", i.name, limit)
	case choice == 5:
		outlives, end = true, fmt.Sprintf(" while (++%s < %s);", i.name, limit)
		g.line("int %s = 0;", i.name)
		g.line("do {")
	case choice == 6:
		i.t, i.below = vectorOf(floatKind, 1), 0
		g.line("for (float %[1]s = -0.5f; %[1]s <= %[2]s - 2; %[1]s += 0.75f) {", i.name, limit)
	case choice == 7:
		i.t = vectorOf(floatKind, 1)
		g.line("for (float %[1]s = 0; %[1]s < %[2]s; %[1]s++) {", i.name, limit)
	case choice == 8 && isOutermost: // rep or loop in Direct3D 9
		i.below = 0
		g.line("for (int %[1]s = 0; %[1]s < count; %[1]s++) {", i.name)
	case choice == 9 && !g.legacy:
		i.t = vectorOf(uintKind, 1)
		start := g.expr(uintKind, 1, 0)
		g.line("for (uint %[1]s = %[2]s & 1u; %[1]s < %[3]d; %[1]s += %[4]d) {", i.name, start, trips, 1+g.IntN(3))
	case choice == 10:
		g.line("for (int %[1]s = 0; ; %[1]s++) {", i.name)
		g.line("if (%s >= %s) break; %s", i.name, limit, keepMark)
	case choice == 11:
		g.line("[unroll(%[3]d)] for (int %[1]s = 0; %[1]s < %[2]s; %[1]s++) {", i.name, limit, trips)
	case choice == 12 || choice == 13:
		form := pick(g, "%[1]s < %[2]s && %[3]s", "%[3]s && %[2]s > %[1]s", "%[1]s < count && %[1]s < %[2]s")
		g.line("for (int %[1]s = 0; %[2]s; %[1]s++) {", i.name, fmt.Sprintf(form, i.name, limit, g.condition()))
	case choice == 14:
		outlives = true
		g.line("int %s;", i.name)
		g.line("for (%[1]s = 0; %[1]s < %[2]s; ++%[1]s) {", i.name, limit)
	default:
		hint := pick(g, "", "", "[loop] ", "[loop] ", "[fastopt] ")
		g.line("%[3]sfor (int %[1]s = 0; %[1]s < %[2]s; %[1]s++) {", i.name, limit, hint)
	}
	g.within(inner, func() {
		if i.literal && g.oneIn(2) {
			g.tap()
		}
		g.blockBody(g.oneIn(8))
	}, i)
	g.line("}%s", end)
	if outlives {
		g.see(variable{name: i.name, t: i.t})
	}
}

// exitWithValue leaves a loop, and keeps something of its last iteration.
func (g *generator) exitWithValue() {
	g.line("if (%s) {", g.condition())
	g.nested(g.assign)
	g.line("%s;", g.loopJump())
	g.line("}")
}

// walk goes along an array, and reads a neighbour of each element. A guard keeps that in range,
// so the access says nothing about how often the loop runs.
func (g *generator) walk() {
	const longest = 8
	array, t := g.part(func(t *dataType) bool { return t.elem != nil && t.length <= longest }, anyIndex, 0)
	if t == nil {
		g.shortLoop()
		return
	}
	i, offset := g.counter(t.length), pick(g, -1, -1, 1, 1, 0, 1-t.length)
	if offset == 0 {
		i.below += 2
	}
	prefix, limit := pick(g, "", "", "[unroll] "), fmt.Sprint(i.below)
	switch choice := g.IntN(6); {
	case choice < 3 || g.small:
		i.literal = true
	case choice == 3:
		prefix = "[loop] "
	case choice == 4:
		prefix, limit = "", fmt.Sprintf("min(count, %d)", i.below)
	default:
		prefix, limit = fmt.Sprintf("if (count <= %d) ", i.below), "count"
	}
	neighbour := variable{name: fmt.Sprintf("%s[%s + %d]", array, i.name, offset), t: t.elem}
	outside := fmt.Sprintf("%s + %d >= %d", i.name, offset, t.length)
	switch {
	case offset == -1 && g.oneIn(2):
		outside = i.name + " == 0"
	case offset < 0:
		outside = fmt.Sprintf("%s < %d", i.name, -offset)
	case offset == 1 && g.oneIn(2):
		outside = fmt.Sprintf("%s == %s - 1", i.name, limit)
	}
	g.line("%[3]sfor (int %[1]s = 0; %[1]s < %[2]s; %[1]s++) {", i.name, limit, prefix)
	g.within(g.inLoop(), func() {
		if g.oneIn(2) {
			g.addTo(g.recent())
		}
		g.guarded(neighbour, outside, offset >= 0, limit == "count" && !g.ForFXC)
	}, i)
	g.line("}")
}

// guarded uses a variable that exists only where outside is false. isFinal says that outside stays true
// for the rest of the loop. A select evaluates both sides, so fxc refuses it in a loop that it can count,
// and cuts any other loop short.
func (g *generator) guarded(v variable, outside string, isFinal, maySelect bool) {
	use := func() {
		g.see(v)
		g.addTo(v)
		if g.oneIn(2) {
			g.tap()
		}
		g.statements(g.IntN(2))
	}
	switch choice := g.IntN(7); {
	case choice < 2 && maySelect:
		sum, t := g.destination()
		if t != nil {
			g.add(sum, t, fmt.Sprintf("%s ? %s : %s", outside, g.stored(t, 0), g.readAs(v, t.kind, t.lanes, 0)))
		}
		return
	case choice == 2:
		g.line("if (%s) { %s", outside, keepMark)
		g.indent++
		g.nested(g.assign)
		g.line("} else {")
		g.nested(use)
		g.line("}")
		return
	case choice == 3 && isFinal && g.mayReturn():
		g.line("if (%s) { %s", outside, keepMark)
		g.indent++
		g.nested(g.returnStatement)
		g.line("}")
	case choice < 6 && isFinal:
		g.line("if (%s) break; %s", outside, keepMark)
	default:
		g.line("if (%s) continue; %s", outside, keepMark)
	}
	use()
}

// marchHeaders take the counter, the number of iterations, a condition, and the sum so far.
var marchHeaders = [...]string{
	"for (int %[1]s = 0; %[1]s < %[2]d; %[1]s++) {",
	"for (int %[1]s = 0; %[1]s < %[2]d; %[1]s++) {",
	"for (int %[1]s = 1; %[1]s <= %[2]d; ++%[1]s) {",
	"for (int %[1]s = %[2]d; %[1]s > 0; %[1]s--) {",
	"for (int %[1]s = -%[2]d; %[1]s < %[2]d; %[1]s += 2) {",
	"for (float %[1]s = 0; %[1]s < %[2]d; %[1]s += 1) {",
	"for (int %[1]s = 0; %[1]s < %[2]d && %[4]s.x < 100; %[1]s++) {",
	"for (int %[1]s = 0; %[1]s < count; %[1]s++) {",
	"for (int %[1]s = 0; %[1]s < count && %[4]s.x < 100; %[1]s++) {",
	"for (int %[1]s = 0; %[3]s && %[1]s < count; %[1]s++) {",
}

// march writes a loop whose length is near or past the 255 iterations of Direct3D 9. Its body only
// sums and searches, so that values stay bounded.
func (g *generator) march() {
	const longestRep = 255
	g.mayMarch = false
	if g.place.function != nil {
		g.place.function.marches = true
	}
	trips, hint := pick(g, 17, 64, 254, 255, 256, 256, 257, 300), ""
	if (trips <= longestRep || !g.legacy) && g.oneIn(2) {
		hint = "[loop] "
	}
	i := g.name("i")
	sum := g.local(vectorOf(floatKind, 1+g.IntN(4)))
	g.line("%s = 0;", sum.t.declare(sum.name))
	hit := g.local(g.vectorType())
	g.line("%s = %s;", hit.t.declare(hit.name), g.stored(hit.t, 0))
	g.line("%s", hint+fmt.Sprintf(pick(g, marchHeaders[:]...), i, trips, g.condition(), sum.name))

	inner := g.inLoop()
	inner.loops++ // which keeps calls out
	along := variable{name: g.name("v"), t: vectorOf(floatKind, 1)}
	g.line("float %s = %s * %s;", along.name, i, pick(g, "0.01f", "0.015625f"))
	g.within(inner, func() {
		steps := []func(){
			func() {
				g.line("%s += %s * %s + 0.25f;", sum.name, g.bounded(floatKind, sum.t.lanes, 1, 4), along.name)
			},
			func() { g.search(hit, along) },
		}
		for _, step := range g.Perm(len(steps))[:1+g.IntN(len(steps))] {
			steps[step]()
		}
	}, along)
	g.line("}")
	g.line("%s *= 0.015625f;", sum.name)
	g.see(sum, hit)
}

// search ends a march where it hits something, which on many inputs it never does.
func (g *generator) search(hit, along variable) {
	height := g.bounded(floatKind, 1, 1, 4)
	g.line("if (%s * %s > %s) {", height, along.name, pick(g, "2", "5", "params.y + 4"))
	found := convert(expr{g.swizzle(along.name, 1, hit.t.lanes), 4}, floatKind, hit.t.kind, hit.t.lanes)
	g.line("%s = %s;", hit.name, pick(g, found.text, g.stored(hit.t, 1)))
	if g.place.function != nil && g.oneIn(3) {
		g.nested(g.returnStatement)
	} else {
		g.line("break;")
	}
	g.line("}")
}

// gradientInFlow may add a read under flow that is the same for the whole quad, which some targets
// must unroll or flatten.
func (g *generator) gradientInFlow(sum variable) {
	if g.profile.Stage != ir.Pixel || g.small || !g.oneIn(3) {
		return
	}
	i := g.counter(3)
	flow := pick(g, "if (enabled)", "if (count > 1)",
		fmt.Sprintf("for (int %[1]s = 0; %[1]s < min(count, 2); %[1]s++)", i.name),
		fmt.Sprintf("for (int %[1]s = 0; %[1]s < count; %[1]s++)", i.name), "")
	g.nested(func() {
		if flow == "" {
			flow, i.literal = fmt.Sprintf("for (int %[1]s = 0; %[1]s < 3; %[1]s++)", i.name), true
			g.see(i)
		}
		if text := g.readResource(true, 0); text != "" {
			g.line("%s %s = %[2]s * 0.5f + %s;", flow, sum.name, text)
		}
	})
}
