// Package gen writes random HLSL programs whose results are well defined, for testing the compiler.
//
// Every variable is initialized, indices are in range, divisors are not zero and loops end.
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
	return t.Stage <= ir.Effect && (t.Stage != ir.Pixel || t.Major >= 2)
}

// Options narrow or widen the language that a program uses.
type Options struct {
	// Compatible allows what only -Gec accepts.
	Compatible bool
	// IEEEStrict leaves out what -Gis refuses.
	IEEEStrict bool
	// ForFXC leaves out what fxc is known to miscompile with and without -Od.
	ForFXC bool
}

// Program returns the program of a seed for a supported target. Its entry point is main, unless it is an effect.
func Program(seed uint64, t ir.Target, options Options) string {
	g := &generator{
		Options:  options,
		shape:    rand.NewPCG(seed, Stream(t)),
		detail:   rand.New(rand.NewPCG(^seed, Stream(t))),
		inEffect: t.Stage == ir.Effect,
	}
	g.Rand = rand.New(g.shape)
	g.variety = pick(g, 4, 10, 40)
	if g.inEffect {
		g.effect(t)
	} else {
		g.aimAt(t)
		g.uniforms()
		g.shader("main")
	}
	return g.text.String()
}

// Stream numbers the targets, so that one seed makes other choices for each.
func Stream(t ir.Target) uint64 {
	return uint64(t.Variant)<<16 | uint64(t.Stage)<<8 | uint64(t.Model())
}

type generator struct {
	// Rand draws on shape. detail picks only lanes and literals, so that a shape can be repeated with others.
	*rand.Rand
	shape  *rand.PCG
	detail *rand.Rand
	Options
	inEffect bool
	// One in variety of the simple expressions repeats an earlier one.
	variety int

	text   strings.Builder
	indent int
	names  int

	structs []*dataType
	scope   []variable
	seen    []seenExpr
	shaderState
}

// shaderState is what each shader of an effect has for itself.
type shaderState struct {
	profile target.Profile
	// legacy targets have no real integers, and small ones no dynamic flow.
	legacy, small bool
	size          int
	hasDoubles    bool
	// mayMarch allows one long loop.
	mayMarch bool

	functions []*function
	resources []resource
	entryName string
	// entryArguments are what an effect passes for the entry point's uniform parameters.
	entryArguments []string
	// effects are statements that only the stage's entry point may have, and hasUAV says that it writes memory.
	effects []func()
	hasUAV  bool
	// earlyReturn is the statement that ends the entry point early, or empty if none may.
	earlyReturn string
	place       place
}

type variable struct {
	name     string
	t        *dataType
	writable bool
	static   bool
	// uniform variables are in constant registers, and buffered ones in a UAV.
	uniform, buffered bool
	// literalStores is set where fxc stores at no run-time index: in a signature, and in a copy of a uniform.
	literalStores bool
	// below is set for a variable that can be an index: it is less than that, and not negative.
	below int
	// A literal index is known once calls are inlined and loops unrolled.
	literal bool
	counter bool
}

// place is where in the program the next statement goes.
type place struct {
	function     *function // nil in main
	depth, loops int
	// canBreak and canContinue say what encloses it.
	canBreak, canContinue bool
}

// aimAt starts a shader for a target.
func (g *generator) aimAt(t ir.Target) {
	g.shaderState = shaderState{profile: target.Of(t), legacy: t.IsSM1() || t.IsLevel9()}
	g.small = !g.profile.DynamicFlow || t.IsLevel9()
	switch {
	case t.Major >= 3 && !t.IsLevel9():
		g.size = 1 + g.IntN(5)
	case t.Major == 1 || t.Variant == ir.Plain || t.Variant == ir.Level90 || t.Variant == ir.Level91:
		g.size = 1
	default:
		g.size = 1 + g.IntN(2)
	}
	g.hasDoubles = t.Major >= 5 && !g.inEffect && g.oneIn(5)
	g.mayMarch = !g.small && (g.legacy || g.oneIn(4))
}

// shader writes an entry point, and the statics, resources and functions that only it uses.
func (g *generator) shader(name string) {
	g.entryName = name
	g.nested(func() {
		g.statics()
		g.declareResources()
		for range g.IntN(g.size + 1) {
			g.function()
		}
		g.entry()
	})
}

// nested calls write, and then forgets the variables and objects that it declared.
func (g *generator) nested(write func()) {
	scope, resources, seen := g.scope, g.resources, len(g.seen)
	write()
	if len(g.resources) > len(resources) {
		g.seen = g.seen[:min(seen, len(g.seen))]
	}
	g.scope, g.resources = scope, resources
}

// local names a new variable, which is not yet declared or in scope.
func (g *generator) local(t *dataType) variable {
	return variable{name: g.name("v"), t: t, writable: true}
}

// see brings variables into scope.
func (g *generator) see(variables ...variable) { g.scope = append(g.scope, variables...) }

func (g *generator) line(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if strings.HasPrefix(text, "}") {
		g.indent--
	}
	g.text.WriteString(strings.Repeat("    ", g.indent) + text + "\n")
	if strings.HasSuffix(text, "{") {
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
