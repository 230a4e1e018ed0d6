// Package gen writes random HLSL programs whose results are well defined, for testing the compiler.
//
// Every variable is initialized, indices are in range, divisors are not zero and loops are short.
// Each expression carries a bound on its magnitude, which keeps floats finite and signed integers
// exact even where they are floats. A statement takes one line, so that [Reduce] can drop it.
package gen

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Supports reports whether programs can be written for a target.
func Supports(t ir.Target) bool {
	switch t.Stage {
	case ir.Vertex, ir.Pixel:
		return t.Major >= 2
	case ir.Geometry, ir.Hull, ir.Domain:
		return true
	}
	return t.Stage == ir.Compute && t.Major >= 5
}

// Program returns the program of a seed for a supported target. Its entry point is main.
func Program(seed uint64, t ir.Target) string {
	stream := uint64(t.Stage)<<8 | uint64(t.Model())
	g := &generator{shape: rand.NewPCG(seed, stream), detail: rand.New(rand.NewPCG(^seed, stream)), profile: target.Of(t)}
	g.Rand, g.legacy = rand.New(g.shape), t.IsSM1() || t.IsLevel9()
	g.size, g.variety = 1+g.IntN(5), pick(g, 4, 10, 40)
	if g.small = t.Major < 3 || t.IsLevel9(); g.small {
		g.size = 1
	}
	g.globals()
	for range g.IntN(g.size + 1) {
		g.function()
	}
	g.entry()
	return g.text.String()
}

type generator struct {
	// Rand draws on shape. detail picks only lanes and literals, so that a shape can be repeated with others.
	*rand.Rand
	shape   *rand.PCG
	detail  *rand.Rand
	profile target.Profile
	// legacy targets have no real integers, and small ones few instructions and no dynamic flow.
	legacy, small bool
	size          int
	// One in variety of the simple expressions repeats an earlier one.
	variety int

	text   strings.Builder
	indent int
	names  int

	structs   []*dataType
	functions []*function
	scope     []variable
	reads     []resourceRead
	seen      []seenExpr
	// effects are statements that only the stage's entry point may have, and hasUAV says that it writes memory.
	effects []func()
	hasUAV  bool
	// mayReturn lets the entry point end early.
	mayReturn bool
	place     place
}

type variable struct {
	name     string
	t        *dataType
	writable bool
	static   bool
	// below is set for a loop counter, which is less than it. A literal one is in a loop that is unrolled.
	below   int
	literal bool
}

type function struct {
	name   string
	result *dataType // nil for void
	params []parameter
	// pure functions change nothing, and so can be called within an expression.
	pure bool
}

type parameter struct {
	t       *dataType
	written bool
}

// place is where in the program the next statement goes.
type place struct {
	function     *function // nil in main
	depth, loops int
	// canBreak and canContinue say what encloses it.
	canBreak, canContinue bool
}

func (g *generator) line(format string, args ...any) {
	if strings.HasPrefix(format, "}") {
		g.indent--
	}
	g.text.WriteString(strings.Repeat("    ", g.indent))
	fmt.Fprintf(&g.text, format+"\n", args...)
	if strings.HasSuffix(format, "{") {
		g.indent++
	}
}

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

// alike calls write n times, with the same choices but for lanes and literals. That gives vectorize work.
func (g *generator) alike(n int, write func(i int)) {
	shape, seen := *g.shape, slices.Clip(g.seen)
	for i := range n {
		*g.shape, g.seen = shape, seen
		write(i)
	}
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) globals() {
	for range g.IntN(g.size + 1) {
		g.structType()
	}
	g.uniform("", vectorOf(floatKind, 4))
	g.uniform("", vectorOf(intKind, 1+g.IntN(4)))
	g.line("bool enabled;")
	g.line("int count;")
	inBuffer := !g.legacy && g.oneIn(2)
	if inBuffer {
		g.line("cbuffer Constants {")
	}
	for range g.size {
		g.uniform(g.order(), g.anyType(2))
	}
	if inBuffer {
		g.line("};")
	}
	g.declareResources()
	for range g.IntN(g.size + 1) {
		v := variable{name: g.name("s"), t: g.anyType(1), static: true, writable: g.oneIn(2)}
		if v.writable {
			g.line("static %s = %s;", v.t.declare(v.name), g.initializer(v.t, 1))
		} else {
			g.line("static const %s = %s;", v.t.declare(v.name), g.initializer(v.t, literalsOnly))
		}
		g.scope = append(g.scope, v)
	}
}

func (g *generator) uniform(order string, t *dataType) {
	v := variable{name: g.name("u"), t: t}
	if t.innermost().rows == 0 {
		order = ""
	}
	g.line("%s%s;", order, t.declare(v.name))
	g.scope = append(g.scope, v)
}

func (g *generator) function() {
	f := &function{name: g.name("f"), pure: g.oneIn(2), result: g.vectorType()}
	if !f.pure {
		f.result = pick(g, nil, g.vectorType(), g.element(1))
	}
	outer := g.scope
	var list []string
	var outs []variable
	for range 1 + g.IntN(3) {
		p, mode := parameter{t: g.visibleType(), written: !f.pure && !g.oneIn(3)}, ""
		if len(f.params) > 0 && g.oneIn(2) { // so that one variable can be passed twice
			p.t = f.params[0].t
		}
		v := variable{name: g.name("p"), t: p.t, writable: true}
		if p.written {
			mode = "inout "
		}
		if p.written && p.t.isVector() && g.oneIn(3) {
			mode, outs = "out ", append(outs, v)
		} else {
			g.scope = append(g.scope, v)
		}
		f.params, list = append(f.params, p), append(list, mode+p.t.declare(v.name))
	}
	result := "void"
	if f.result != nil {
		result = f.result.name
	}
	g.line("%s %s(%s) {", result, f.name, strings.Join(list, ", "))
	g.place = place{function: f}
	for _, v := range outs {
		g.line("%s = %s; %s", v.name, g.stored(v.t, 1), keepMark)
	}
	g.scope = append(g.scope, outs...)
	g.statements(1 + g.IntN(2*g.size))
	g.returnStatement()
	g.line("}")
	g.scope, g.functions = outer, append(g.functions, f)
}
