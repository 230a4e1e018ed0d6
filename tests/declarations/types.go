package main

import (
	"fmt"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir"
)

// dataType is a number, a vector, a matrix, an object or a struct.
type dataType struct {
	name string
	// read is a format that turns a variable of this type into a float. It is empty for a struct.
	read      string
	fields    []variable
	isObject  bool
	isInteger bool
	// letter is the register set of an object.
	letter string
	// rows is at least the number of registers that it takes.
	rows int
	// numbers counts the literals that initialize it. lacksDefault is set if it holds objects, or what fxc
	// records wrong defaults for: doubles, and minimum precisions in a struct.
	numbers      int
	lacksDefault bool
}

type variable struct {
	name    string
	t       *dataType
	lengths []int
}

func (v variable) String() string {
	text := v.t.name + " " + v.name
	for _, n := range v.lengths {
		text += fmt.Sprintf("[%d]", n)
	}
	return text
}

func (v variable) elements() int {
	count := 1
	for _, n := range v.lengths {
		count *= n
	}
	return count
}

func (v variable) rows() int { return v.elements() * v.t.rows }

func (v variable) numbers() int { return v.elements() * v.t.numbers }

func (g *generator) scalar(isVarying bool) string {
	switch {
	case g.target.Stage == ir.Effect && g.target.Major > 2:
	case isVarying && (g.target.IsSM1() || g.target.IsLevel9()):
		return "float"
	case g.target.IsSM1() || g.target.IsLevel9():
		return pick(g, "float", "float", "float", "float", "int", "bool")
	case isVarying:
		return pick(g, "float", "float", "float", "float", "half", "int", "uint", "bool", "min16float")
	case g.target.Major >= 5 && g.chance(8):
		return pick(g, "double", "min16float", "min16uint")
	}
	return pick(g, "float", "float", "int", "uint", "bool")
}

func (g *generator) number(isVarying bool) *dataType {
	scalar, rows, columns := g.scalar(isVarying), 1+g.IntN(4), 1+g.IntN(4)
	t := &dataType{name: scalar, read: "%s", rows: 1, numbers: 1, isInteger: strings.Contains(scalar, "int") || scalar == "bool"}
	switch draw := g.IntN(10); {
	case draw < 2:
		t.name = fmt.Sprintf("%s%s%dx%d", pick(g, "", "", "row_major ", "column_major "), scalar, rows, columns)
		t.read, t.rows = fmt.Sprintf("%%s._m%d%d", g.IntN(rows), g.IntN(columns)), max(rows, columns)
		t.numbers = rows * columns
	case draw < 7:
		t.name, t.read = fmt.Sprint(scalar, columns), fmt.Sprintf("%%s.%c", "xyzw"[g.IntN(columns)])
		t.numbers = columns
	}
	if scalar == "float" && !strings.Contains(t.name, "x") && !isVarying && g.target.Major >= 4 && g.chance(3) {
		t.name = pick(g, "unorm ", "snorm ") + t.name
	}
	if scalar == "double" {
		t.rows, t.lacksDefault = t.rows*2, true
	}
	return t
}

// rareObjects are further resources, each with the first shader model in which all stages have it.
var rareObjects = [...]struct {
	name, read, letter string
	model              int
}{
	{"SamplerComparisonState", "common.SampleCmpLevelZero(%s, sum.xx, sum)", "s", 41},
	{"TextureCube<float3>", "%s.SampleLevel(commonSampler, sum.xxx, 0).x", "t", 40},
	{"Texture2DArray<int2>", "%s.Load(0).y", "t", 40},
	{"Texture2DMS<float4, 4>", "%s.Load(int2(0, 0), 1).z", "t", 40},
	{"ByteAddressBuffer", "%s.Load(4)", "t", 50},
	{"RWByteAddressBuffer", "%s.Load(4)", "u", 50},
	{"RWTexture2D<uint>", "%s[uint2(0, 1)]", "u", 50},
	{"RWStructuredBuffer<float2>", "%s.IncrementCounter()", "u", 50},
	{"ConsumeStructuredBuffer<int>", "%s.Consume()", "u", 50},
}

// object returns a resource that the target can read.
func (g *generator) object() *dataType {
	t := &dataType{isObject: true, lacksDefault: true, letter: "t", rows: 1}
	isModern := !g.target.IsSM1() && !g.target.IsLevel9()
	switch draw := g.IntN(10); {
	case g.target.IsSM1():
		dim := pick(g, "2D", "2D", "3D", "CUBE")
		t.name, t.read, t.letter = pick(g, "sampler", "sampler"+dim), "tex"+dim+"(%s, sum.xxx).x", "s"
		if dim == "2D" || g.target.Stage == ir.Vertex {
			t.read = "tex" + dim + pick(g, "proj", "bias") + "(%s, sum.xxxx).x"
		}
		if g.target.Major == 3 {
			t.read = "tex" + dim + "lod(%s, sum.xxxx).x"
		}
	case isModern && g.target.Stage != ir.Effect && g.chance(25):
		rare := pick(g, rareObjects[:]...)
		// fxc loses counters in a patch constant function, and in the arrays of shader model 5.1.
		losesCounter := strings.Contains(rare.read, "Counter") && (g.target.Stage == ir.Hull || g.target.HasRanges())
		if g.target.Model() >= rare.model && !losesCounter {
			t.name, t.read, t.letter = rare.name, rare.read, rare.letter
			break
		}
		fallthrough
	case draw < 2:
		t.name, t.read, t.letter = "SamplerState", "common."+g.sample("%s"), "s"
	case draw < 6 || !isModern:
		t.name, t.read = "Texture2D", "%s."+g.sample("commonSampler")
	case draw < 7:
		t.name, t.read = pick(g, "Buffer<float2>", "Buffer<unorm float4>", "Texture1D<snorm float2>", "Buffer<uint3>"), "%s[1].y"
	case draw < 8 && g.target.Major >= 5:
		element := g.record(1, false)
		t.name, t.read = "StructuredBuffer<"+element.name+">", g.read("%s[1]", element)
	case g.hasUAVs():
		t.name, t.read, t.letter = pick(g, "RWBuffer<float>", "RWStructuredBuffer<float>"), "%s[1]", "u"
	default:
		t.name, t.read = "Texture3D<float>", "%s.Load(0)"
	}
	return t
}

func (g *generator) sample(sampler string) string {
	if g.target.IsLevel9() {
		return "Sample(" + sampler + ", sum.xx).x"
	}
	return "SampleLevel(" + sampler + ", sum.xx, 0).x"
}

// member returns a variable of any type, with structs nested up to a depth.
func (g *generator) member(depth int, withObjects bool) variable {
	v := variable{name: g.name("v")}
	switch {
	case depth > 0 && len(g.records) > 0 && g.chance(10):
		v.t = pick(g, g.records...)
	case depth > 0 && g.chance(20):
		v.t = g.record(depth-1, withObjects)
	case withObjects && g.chance(20):
		v.t = g.object()
	default:
		v.t = g.number(false)
		if g.chance(5) {
			alias := g.name("T")
			fmt.Fprintf(&g.text, "typedef %s %s;\n", v.t.name, alias)
			v.t.name, v.t.lacksDefault = alias, v.t.lacksDefault || strings.Contains(v.t.name, "min16")
		}
	}
	for len(v.lengths) < 2 && g.chance(22) {
		v.lengths = append(v.lengths, 1+g.IntN(3))
	}
	return v
}

// record declares a struct.
func (g *generator) record(depth int, withObjects bool) *dataType {
	t := &dataType{name: g.name("S")}
	var lines []string
	for range 1 + g.IntN(3) {
		field := g.member(depth, withObjects)
		t.fields, t.rows = append(t.fields, field), t.rows+field.rows()
		t.numbers, t.lacksDefault = t.numbers+field.numbers(), t.lacksDefault || field.t.lacksDefault || strings.Contains(field.t.name, "min16")
		lines = append(lines, field.String()+";")
	}
	g.block("struct "+t.name, lines)
	if !t.lacksDefault {
		g.records = append(g.records, t)
	}
	return t
}

// read returns one of the numbers that a value of a type holds or gives.
func (g *generator) read(path string, t *dataType) string {
	if t.fields == nil {
		return strings.Replace(t.read, "%s", path, 1)
	}
	return g.readPart(path+".", pick(g, t.fields...))
}

// mayIndex reports whether an array is one of uniforms or resources that the target can index at run time.
func (g *generator) mayIndex(prefix string, v variable) bool {
	isLegacy := g.target.IsSM1() || g.target.IsLevel9()
	if g.target.HasRanges() && prefix == "" && (v.name[0] == 'r' || v.name[0] == 'b') {
		return true
	}
	if prefix != "" || v.name[0] != 'v' || v.t.lacksDefault {
		return false
	}
	return g.target.Stage == ir.Vertex || (!isLegacy && g.target.Stage != ir.Effect)
}

func (g *generator) readPart(prefix string, v variable) string {
	path := prefix + v.name
	for _, n := range v.lengths {
		index := fmt.Sprint(g.IntN(n))
		if g.mayIndex(prefix, v) && g.chance(15) {
			index = "(int)sum"
		}
		path += "[" + index + "]"
	}
	return g.read(path, v.t)
}
