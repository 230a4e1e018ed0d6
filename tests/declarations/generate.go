package main

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/gen"
	"github.com/hlslpipe/hlslpipe/ir"
)

// generator writes a shader that is little more than its declarations. It adds up some of their numbers,
// and leaves the rest unused. A declaration or a use takes one line, so that it can be dropped.
type generator struct {
	*rand.Rand
	target ir.Target
	text   strings.Builder
	names  int
	// uses holds the entry point's statements that read, and writes those that follow them.
	uses, writes []string
	// nextRegister holds, by register set, a number above all that have been reserved.
	nextRegister map[string]int
	// records holds the structs of numbers, for other variables to have too.
	records []*dataType
}

func program(seed uint64, t ir.Target) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, gen.Stream(t))), target: t, nextRegister: map[string]int{"u": 4}}
	if t.Stage == ir.Effect {
		g.effect()
		return g.text.String()
	}
	if !t.IsSM1() {
		g.text.WriteString("Texture2D common;\nSamplerState commonSampler;\n")
	}
	for range g.IntN(7) {
		pick(g, g.uniform, g.uniform, g.buffer, g.resource)()
	}
	if t.Model() == 50 && g.chance(15) {
		g.classes()
	}
	g.entryPoint()
	return g.text.String()
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

// sometimes returns a text, or else nothing.
func (g *generator) sometimes(percent int, text string) string {
	if g.chance(percent) {
		return text
	}
	return ""
}

func (g *generator) literal() string { return pick(g, "0", "1", "3", "7", "0.25", "2.5", "true") }

func (g *generator) literals(count int) string {
	list := make([]string, count)
	for i := range list {
		list[i] = g.literal()
	}
	return "{" + strings.Join(list, ", ") + "}"
}

func (g *generator) initializer(v variable) string { return g.literals(v.numbers()) }

// defaultValue returns an initializer for some variables that hold only single-precision numbers.
func (g *generator) defaultValue(v variable) string {
	if v.t.lacksDefault {
		return ""
	}
	return g.sometimes(15, " = "+g.initializer(v))
}

// packOffset returns a clause for the first free row or the next, and moves that row past the variable.
func (g *generator) packOffset(v variable, row *int) string {
	first, lane := *row+g.IntN(2), ""
	*row = first + v.rows()
	if v.numbers() == 1 && v.t.read == "%s" && v.lengths == nil && !v.t.lacksDefault {
		lane = pick(g, "", ".y", ".z", ".w")
	}
	return fmt.Sprintf(" : packoffset(c%d%s)", first, lane)
}

// classes declares an interface, classes that implement it, and instances of them.
func (g *generator) classes() {
	base := g.name("I")
	fmt.Fprintf(&g.text, "interface %s { float get(); };\n", base)
	var classes []*dataType
	for range 1 + g.IntN(3) {
		field := g.member(0, false)
		classes = append(classes, &dataType{name: g.name("C"), fields: []variable{field}})
		fmt.Fprintf(&g.text, "class %s : %s { %v; float get() { return (float)%s; } };\n",
			classes[len(classes)-1].name, base, field, g.readPart("", field))
	}
	for range g.IntN(5) {
		instance := variable{name: g.name("c"), t: pick(g, classes...)}
		if g.chance(25) {
			instance.lengths = []int{2}
		}
		fmt.Fprintf(&g.text, pick(g, "%[2]v;\n", "cbuffer %s { %v; };\n"), g.name("B"), instance)
	}
	for range 1 + g.IntN(2) {
		v := variable{name: g.name("i"), t: &dataType{name: base, read: "%s.get()"}}
		if g.chance(25) {
			v.lengths = []int{2}
		}
		fmt.Fprintf(&g.text, "%v;\n", v)
		g.use("", v)
	}
}

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) block(head string, lines []string) {
	fmt.Fprintf(&g.text, "%s {\n    %s\n};\n", head, strings.Join(lines, "\n    "))
}

func (g *generator) hasUAVs() bool {
	return g.target.Major >= 5
}

func (g *generator) hasResources() bool {
	return g.target.Stage == ir.Pixel || g.target.Major == 3 || (!g.target.IsSM1() && !g.target.IsLevel9())
}

// use reads no, one or two numbers of a variable.
func (g *generator) use(prefix string, v variable) {
	for range g.IntN(3) {
		g.uses = append(g.uses, fmt.Sprintf("sum += (float)%s;", g.readPart(prefix, v)))
	}
}

// register returns a clause that reserves some free registers of a set, or nothing.
func (g *generator) register(letter string, count int) string {
	if !g.chance(30) {
		return ""
	}
	first := g.nextRegister[letter] + g.IntN(3)
	g.nextRegister[letter] = first + count
	if g.chance(10) { // these may be taken
		first = g.IntN(first + 1)
	}
	if letter != "b" && g.chance(8) {
		return fmt.Sprintf(" : register(%s, %s%d)", pick(g, "vs", "ps", g.target.String()), letter, first)
	}
	if g.target.HasRanges() && letter != "c" && g.chance(30) {
		return fmt.Sprintf(" : register(%s%d, space%d)", letter, first, g.IntN(3))
	}
	return fmt.Sprintf(" : register(%s%d)", letter, first)
}

func (g *generator) uniform() {
	v := g.member(2, g.target.Model() == 50)
	clause := ""
	if !v.t.isObject {
		clause = g.register("c", v.rows())
	}
	if g.target.Model() == 50 && v.t.lacksDefault {
		clause += g.register("t", v.rows()) + g.register("s", v.rows())
	}
	if g.target.IsSM1() && g.chance(20) {
		g.flowUniform()
	}
	fmt.Fprintf(&g.text, "%v%s%s;\n", v, clause, g.defaultValue(v))
	g.use("", v)
}

// flowUniform declares a bool that a branch may test, or an int that may count a loop.
func (g *generator) flowUniform() {
	name := g.name("f")
	declaration, letter, use := "bool", "b", "[branch] if (%s) sum = sum * sum + 2;"
	if g.chance(50) {
		declaration, letter, use = "int", "i", "for (int n%[1]s = 0; n%[1]s < %[1]s; n%[1]s++) sum = sum * sum + 2;"
	}
	fmt.Fprintf(&g.text, "%s %s%s;\n", declaration, name, g.register(letter, 1))
	if (g.target.Stage == ir.Vertex || g.target.Major == 3) && g.chance(70) {
		g.uses = append(g.uses, fmt.Sprintf(use, name))
	}
}

func (g *generator) buffer() {
	if g.target.HasRanges() && g.chance(30) {
		v := variable{name: g.name("b"), t: g.record(1, false)}
		if g.chance(30) {
			v.lengths = []int{1 + g.IntN(3)}
		}
		wrapped := variable{v.name, &dataType{name: "ConstantBuffer<" + v.t.name + ">"}, v.lengths}
		fmt.Fprintf(&g.text, "%v%s;\n", wrapped, g.register("b", v.elements()))
		g.use("", v)
		return
	}
	var lines []string
	isPacked, row := g.chance(25), 0
	for range 1 + g.IntN(4) {
		v, clause := g.member(2, !isPacked && g.target.Model() == 50), ""
		if isPacked {
			clause = g.packOffset(v, &row)
		}
		lines = append(lines, v.String()+clause+g.defaultValue(v)+";")
		g.use("", v)
	}
	keyword, letter := "cbuffer", "b"
	if !g.target.IsSM1() && !g.target.IsLevel9() && g.chance(15) {
		keyword, letter = "tbuffer", "t"
	}
	g.block(keyword+" "+g.name("B")+g.register(letter, 1), lines)
}

func (g *generator) resource() {
	if !g.hasResources() {
		return
	}
	v, count := variable{name: g.name("r"), t: g.object()}, 1
	if (g.target.HasRanges() && g.chance(10)) || g.chance(1) {
		space := g.sometimes(70, fmt.Sprintf(" : register(%s0, space%d)", v.t.letter, 3+g.names))
		fmt.Fprintf(&g.text, "%v[]%s;\n", v, space)
		v.lengths = []int{3}
		g.use("", v)
		return
	}
	for len(v.lengths) < 2 && g.chance(35) {
		v.lengths = append(v.lengths, 1+g.IntN(3))
		count *= v.lengths[len(v.lengths)-1]
	}
	fmt.Fprintf(&g.text, "%v%s;\n", v, g.register(v.t.letter, count))
	g.use("", v)
}
