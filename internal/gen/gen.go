// Package gen writes random HLSL programs whose results are well defined, for testing the compiler.
//
// Every variable is initialized, indices are in range, divisors are not zero and loops are short.
// Each expression carries a bound on its magnitude, which keeps floats finite and signed integers
// exact even where they are floats. A statement takes one line, so that [Reduce] can drop it.
package gen

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Supports reports whether programs can be written for a target.
func Supports(t ir.Target) bool {
	return t.Major >= 2 && (t.Stage == ir.Vertex || t.Stage == ir.Pixel || t.Stage == ir.Compute && t.Major >= 5)
}

// Program returns the program of a seed for a supported target. Its entry point is main.
func Program(seed uint64, t ir.Target) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, uint64(t.Stage))), profile: target.Of(t), legacy: t.IsSM1() || t.IsLevel9()}
	g.size = 1 + g.IntN(4)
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
	*rand.Rand
	profile target.Profile
	// legacy targets have no real integers, and small ones few instructions and no dynamic flow.
	legacy, small bool
	size          int

	text   strings.Builder
	indent int
	names  int

	structs   []*dataType
	functions []*function
	scope     []variable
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

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) globals() {
	for range g.IntN(g.size + 1) {
		g.structType()
	}
	g.uniform("", vectorOf(floatKind, 4))
	g.uniform("", vectorOf(intKind, 1+g.IntN(4)))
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
	switch {
	case !g.legacy:
		g.line("Texture2D image;")
		g.line("SamplerState filter;")
	case g.canSample():
		g.line("sampler2D image;")
	}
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

func (g *generator) canSample() bool {
	return !g.legacy || g.profile.Stage == ir.Pixel && !g.profile.IsLevel9()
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

func (g *generator) entry() {
	g.place = place{}
	if g.profile.Stage == ir.Compute {
		g.computeEntry()
		return
	}
	var list []string
	for i := range 1 + g.IntN(3) {
		v := variable{name: g.name("in"), t: vectorOf(floatKind, 1+g.IntN(4)), writable: true}
		list, g.scope = append(list, fmt.Sprintf("%s : TEXCOORD%d", v.t.declare(v.name), i)), append(g.scope, v)
	}
	var outputs []variable
	for i := range 1 + g.IntN(min(g.size+1, 4)) {
		t, semantic := g.output(i)
		v := variable{name: g.name("out"), t: t, writable: true}
		list, outputs = append(list, fmt.Sprintf("out %s : %s", t.declare(v.name), semantic)), append(outputs, v)
	}
	g.line("void main(%s) {", strings.Join(list, ", "))
	for _, v := range outputs {
		g.line("%s = %s; %s", v.name, g.stored(v.t, 1), keepMark)
	}
	if g.profile.Stage == ir.Pixel {
		g.gradients()
	}
	g.scope = append(g.scope, outputs...)
	g.statements(1 + g.IntN(4*g.size))
	g.observe(outputs)
	g.line("}")
}

func (g *generator) output(i int) (*dataType, string) {
	switch t := vectorOf(floatKind, 4); {
	case g.profile.Stage == ir.Pixel && g.profile.IsSM1():
		return t, fmt.Sprint("COLOR", i)
	case g.profile.Stage == ir.Pixel:
		if i > 0 && !g.legacy {
			t = vectorOf(pick(g, floatKind, intKind, uintKind), 4)
		}
		return t, fmt.Sprint("SV_Target", i)
	case i > 0:
		return vectorOf(floatKind, 1+g.IntN(4)), fmt.Sprint("TEXCOORD", i)
	case g.profile.IsSM1():
		return t, "POSITION"
	default:
		return t, "SV_Position"
	}
}

// gradients uses the neighbouring pixels, at the top of main where all of them run.
func (g *generator) gradients() {
	for range g.IntN(3) {
		v, uv := variable{name: g.name("v"), t: vectorOf(floatKind, 4), writable: true}, g.bounded(floatKind, 2, 1, 4).text
		switch {
		case !g.small && g.oneIn(3):
			g.line("float4 %s = %s(%s).xyyx;", v.name, pick(g, "ddx", "ddy"), uv)
		case !g.legacy:
			g.line("float4 %s = image.Sample(filter, %s);", v.name, uv)
		case g.canSample():
			g.line("float4 %s = tex2D(image, %s);", v.name, uv)
		default:
			continue
		}
		g.scope = append(g.scope, v)
	}
}

// observe adds a part of each variable to an output, so that little of the program is dead.
func (g *generator) observe(outputs []variable) {
	for _, v := range g.scope {
		if !v.writable || g.small && g.oneIn(2) {
			continue
		}
		out := pick(g, outputs...)
		for range min(v.t.leaves(), 2) {
			g.line("%s += %s;", out.name, g.readAs(v, out.t.kind, out.t.lanes, 1).text)
		}
	}
}
