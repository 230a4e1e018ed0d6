package gen

import (
	"fmt"
	"slices"
)

// indexing says which indices a path may have.
type indexing uint8

const (
	anyIndex indexing = iota
	// wholeIndex is anyIndex for one that is held in a variable, and so is in range before it is converted.
	wholeIndex
	// addressIndex is anyIndex into the constants of a vertex shader, which every profile can index.
	addressIndex
	// writtenIndex is for a destination, where only arrays that the target keeps in memory are dynamic.
	writtenIndex
	// stableIndex is writtenIndex for an argument, whose place the call must not be able to change.
	stableIndex
	// literalIndex is known once calls are inlined and loops unrolled.
	literalIndex
)

func (how indexing) writes() bool { return how == writtenIndex || how == stableIndex }

// mayVary reports whether an index may be unknown until the shader runs.
func (g *generator) mayVary(how indexing, inArray bool) bool {
	switch {
	case how == literalIndex:
		return false
	case inArray && (!g.legacy || how == addressIndex):
		return true
	}
	return !how.writes() && !g.small
}

// index returns an index below n.
func (g *generator) index(n int, how indexing, inArray bool, depth int) string {
	dynamic := g.mayVary(how, inArray)
	for _, v := range slices.Backward(g.scope) {
		if v.below == 0 || v.below > n || (!dynamic && !v.literal) {
			continue
		}
		if g.oneIn(2) || (v.counter && g.oneIn(2)) {
			return g.indexFrom(v, n)
		}
	}
	if !dynamic || how == stableIndex || depth <= 0 || (how != wholeIndex && !g.oneIn(3)) {
		return fmt.Sprint(g.IntN(n))
	}
	return g.computedIndex(n, how, depth-1)
}

// indexFrom moves an index variable within the range below n.
func (g *generator) indexFrom(v variable, n int) string {
	isSigned := v.t.kind == intKind
	switch choice := g.IntN(8); {
	case choice < 2 && v.t.kind != floatKind:
		return fmt.Sprintf("%d - %s", n-1, v.name)
	case choice == 2 && v.below < n:
		return fmt.Sprintf("%s + %d", v.name, 1+g.IntN(n-v.below))
	case choice == 3 && 2*v.below <= n:
		return v.name + " * 2"
	case choice == 4 && isSigned:
		return v.name + " / 2"
	case choice == 5 && v.t.kind != floatKind && !g.legacy:
		return fmt.Sprintf("(%s + 1) %% %d", v.name, n)
	}
	return v.name
}

func (g *generator) computedIndex(n int, how indexing, depth int) string {
	switch choice := g.IntN(12); {
	case choice == 0:
		return fmt.Sprintf("%s ? %d : %d", g.expr(boolKind, 1, depth), g.IntN(n), g.IntN(n))
	case choice == 1:
		return fmt.Sprintf("clamp(%s, 0, %d.5f)", g.expr(floatKind, 1, depth), n-1)
	case choice == 2:
		return fmt.Sprintf("saturate(%s) * %d", g.expr(floatKind, 1, depth), n-1)
	case choice == 3 && !g.legacy && how != wholeIndex: // a negative float is converted to the unsigned index 0
		return fmt.Sprintf("min(params.w - %s, %d)", g.expr(floatKind, 1, depth), n-1)
	case choice < 8 || g.legacy:
		return fmt.Sprintf("clamp(%s, 0, %d)", g.expr(intKind, 1, depth), n-1)
	}
	return fmt.Sprintf("%s %% %du", g.expr(uintKind, 1, depth), n)
}

func (g *generator) indexVariable(name string) variable {
	k := pick(g, intKind, intKind, intKind, uintKind, uintKind, floatKind)
	if k == uintKind && g.legacy {
		k = intKind
	}
	return variable{name: name, t: vectorOf(k, 1), below: 2 + g.IntN(2)}
}

// holdIndex declares a variable that later accesses take their index from. storage is "static " or empty.
func (g *generator) holdIndex(storage string) {
	v := g.indexVariable(g.name("k"))
	declaration := storage + v.t.declare(v.name)
	switch choice := g.IntN(6); {
	case choice == 0 && !g.small:
		g.line("%s = %s;", declaration, g.index(v.below, wholeIndex, false, 2))
	case choice == 1 && !g.small && storage == "":
		g.line("%s = %d;", declaration, g.IntN(v.below))
		g.line("if (%s) %s = %d;", g.condition(), v.name, g.IntN(v.below))
	default:
		v.literal = true
		g.line("%s%s = %s;", pick(g, "", "", "const "), declaration, g.index(v.below, literalIndex, false, 0))
	}
	g.see(v)
}
