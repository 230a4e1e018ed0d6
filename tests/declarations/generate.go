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
}

func program(seed uint64, t ir.Target) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, gen.Stream(t))), target: t, nextRegister: map[string]int{"u": 4}}
	if !t.IsSM1() {
		g.text.WriteString("Texture2D common;\nSamplerState commonSampler;\n")
	}
	for range g.IntN(7) {
		pick(g, g.uniform, g.uniform, g.buffer, g.resource)()
	}
	g.entryPoint()
	return g.text.String()
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) block(head string, lines []string) {
	fmt.Fprintf(&g.text, "%s {\n    %s\n};\n", head, strings.Join(lines, "\n    "))
}

func (g *generator) hasUAVs() bool {
	return g.target.Major >= 5 && (g.target.Stage == ir.Compute || g.target.Stage == ir.Pixel)
}

func (g *generator) hasResources() bool {
	return g.target.Stage == ir.Pixel || (!g.target.IsSM1() && !g.target.IsLevel9())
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
	if g.target.HasRanges() && letter != "c" && g.chance(30) {
		return fmt.Sprintf(" : register(%s%d, space%d)", letter, first, g.IntN(3))
	}
	return fmt.Sprintf(" : register(%s%d)", letter, first)
}

func (g *generator) uniform() {
	v := g.member(2, g.target.Model() == 50)
	clause := ""
	if !v.t.isObject && v.t.fields == nil {
		clause = g.register("c", v.rows())
	}
	fmt.Fprintf(&g.text, "%v%s;\n", v, clause)
	g.use("", v)
}

func (g *generator) buffer() {
	if g.target.HasRanges() && g.chance(30) {
		v := variable{name: g.name("b"), t: g.record(1, false)}
		fmt.Fprintf(&g.text, "ConstantBuffer<%s> %s%s;\n", v.t.name, v.name, g.register("b", 1))
		g.use("", v)
		return
	}
	var lines []string
	isPacked, row := g.chance(25), 0
	for range 1 + g.IntN(4) {
		v, clause := g.member(2, !isPacked && g.target.Model() == 50), ""
		if isPacked {
			row += g.IntN(2)
			clause, row = fmt.Sprintf(" : packoffset(c%d)", row), row+v.rows()
		}
		lines = append(lines, v.String()+clause+";")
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
	for len(v.lengths) < 2 && g.chance(35) {
		v.lengths = append(v.lengths, 1+g.IntN(3))
		count *= v.lengths[len(v.lengths)-1]
	}
	fmt.Fprintf(&g.text, "%v%s;\n", v, g.register(v.t.letter, count))
	g.use("", v)
}
