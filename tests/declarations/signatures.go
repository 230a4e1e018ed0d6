package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir"
)

// signature hands out the semantics of a list of inputs or outputs.
type signature struct {
	next int
	// system holds the declarations of the system values that it may still get.
	system         []string
	isInterpolated bool
}

// systemValues returns the types and semantics of some that inputs or outputs may have.
func (g *generator) systemValues(isOutput bool) []string {
	distances := []string{"float SV_ClipDistance0", "float2 SV_ClipDistance1", "float SV_CullDistance0"}
	switch stage := g.target.Stage; {
	case g.target.IsSM1() || g.target.IsLevel9() || (stage == ir.Domain && !isOutput):
		return nil
	case stage == ir.Vertex && !isOutput:
		return []string{"uint SV_VertexID", "uint SV_InstanceID"}
	case stage == ir.Pixel:
		list := append(distances, "float4 SV_Position", "uint SV_RenderTargetArrayIndex", "uint SV_PrimitiveID", "bool SV_IsFrontFace")
		if g.target.Major >= 5 {
			list = append(list, "uint SV_SampleIndex", "uint SV_Coverage")
		}
		return list
	case stage == ir.Geometry:
		return append(distances, "uint SV_RenderTargetArrayIndex", "uint SV_ViewportArrayIndex")
	case stage == ir.Hull:
		return nil
	}
	return distances
}

// varying returns a variable and its declaration. Under a struct with a semantic, fields need none.
func (g *generator) varying(s *signature, depth int, needsSemantic bool) (v variable, declaration string) {
	v.name = g.name("a")
	if needsSemantic && len(s.system) > 0 && g.chance(12) {
		at := g.IntN(len(s.system))
		name, semantic, _ := strings.Cut(s.system[at], " ")
		s.system = slices.Delete(s.system, at, at+1)
		v.t = &dataType{name: name, read: "%s.x", rows: 1}
		return v, v.String() + " : " + semantic
	}
	hasOwn := needsSemantic
	if depth > 0 && g.chance(30) {
		hasOwn = needsSemantic && g.chance(30)
		v.t = g.varyings(s, depth-1, needsSemantic && !hasOwn)
	} else {
		v.t = g.number(true)
	}
	if (hasOwn || !needsSemantic) && g.chance(15) {
		v.lengths = []int{1 + g.IntN(2)}
	}
	declaration = v.String()
	if s.isInterpolated && !v.t.isInteger && v.t.fields == nil && g.chance(20) {
		declaration = pick(g, "nointerpolation ", "centroid ", "noperspective ", "linear ", "noperspective centroid ", "sample ") + declaration
	}
	if hasOwn {
		declaration += fmt.Sprint(" : ", g.semantic(), s.next)
		s.next += v.rows()
	}
	return v, declaration
}

func (g *generator) semantic() string {
	if g.target.IsSM1() && g.target.Major < 3 {
		return "TEXCOORD"
	}
	if g.target.IsSM1() && g.chance(15) {
		return pick(g, "COLOR", "FOG", "TANGENT")
	}
	return pick(g, "TEXCOORD", "TEXCOORD", "TexCoord", "NORMAL", "BLENDWEIGHT")
}

// varyings declares a struct of them, with any further lines at a random place.
func (g *generator) varyings(s *signature, depth int, needsSemantics bool, further ...string) *dataType {
	t := &dataType{name: g.name("V")}
	lines := further
	for range 1 + g.IntN(3) {
		field, declaration := g.varying(s, depth, needsSemantics)
		t.fields, t.rows = append(t.fields, field), t.rows+field.rows()
		lines = append(lines, declaration+";")
	}
	g.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	g.block("struct "+t.name, lines)
	return t
}

// parameters returns some inputs or outputs of the entry point.
func (g *generator) parameters(direction string, isInterpolated bool) (list []string) {
	s := &signature{isInterpolated: isInterpolated && !g.target.IsSM1() && !g.target.IsLevel9()}
	s.system = g.systemValues(direction == "out")
	for range g.IntN(3) {
		v, declaration := g.varying(s, 2, true)
		list = append(list, direction+" "+declaration)
		if direction == "in" {
			g.use("", v)
		} else {
			g.fill(v)
		}
	}
	return list
}

func (g *generator) fill(v variable) {
	cast := strings.TrimPrefix(strings.TrimPrefix(v.t.name, "row_major "), "column_major ")
	for _, n := range v.lengths {
		cast += fmt.Sprintf("[%d]", n)
	}
	g.writes = append(g.writes, fmt.Sprintf("%s = (%s)sum;", v.name, cast))
}

// vertices returns the struct of an array of vertices named points, some of whose numbers are used.
func (g *generator) vertices() string {
	t := g.varyings(&signature{}, 1, true, "float4 position : SV_Position;")
	g.use("", variable{name: "points", t: t, lengths: []int{3}})
	return t.name
}

// vertex returns the struct of a vertex named result, which the entry point fills.
func (g *generator) vertex() string {
	t := g.varyings(&signature{isInterpolated: true, system: g.systemValues(true)}, 1, true, "float4 position : SV_Position;")
	g.writes = append(g.writes, fmt.Sprintf("%s result = (%[1]s)sum;", t.name))
	return t.name
}

// patchFunction writes the patch constant function. It takes over some of the entry point's uses.
func (g *generator) patchFunction() {
	list := append(g.parameters("out", false), "out float inside : SV_InsideTessFactor")
	if g.chance(50) {
		list, g.writes = append(list, "out float edges[3] : SV_TessFactor"), append(g.writes, "edges = (float[3])sum;")
	} else {
		g.text.WriteString("struct Edges { float edges[3] : SV_TessFactor; };\n")
		list, g.writes = append(list, "out Edges edges"), append(g.writes, "edges = (Edges)sum;")
	}
	g.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	kept := g.IntN(len(g.uses) + 1)
	body := slices.Concat([]string{firstStatement}, g.uses[kept:], g.writes, []string{"inside = 1;"})
	g.uses, g.writes = g.uses[:kept], nil
	g.block("void factors("+strings.Join(list, ", ")+")", body)
}

// pixelOutputs returns some beside the first render target.
func (g *generator) pixelOutputs() (list []string) {
	outputs := []string{"float2 %s : SV_Target2", "uint %s : SV_Target1", "float %s : SV_Depth"}
	if g.target.IsSM1() || g.target.IsLevel9() {
		outputs = []string{"float4 %s : SV_Target1", "float %s : SV_Depth"}
	} else if g.target.Model() > 40 {
		outputs = append(outputs, "uint %s : SV_Coverage")
	}
	for _, output := range outputs {
		if name := g.name("o"); g.chance(15) {
			list, g.writes = append(list, "out "+fmt.Sprintf(output, name)), append(g.writes, name+" = sum;")
		}
	}
	return list
}

const firstStatement = "float sum = 0.5;"

const hullAttributes = `[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)] [patchconstantfunc("factors")]
`

func (g *generator) entryPoint() {
	head, list, last := "float4", []string(nil), "return sum;"
	semantic := ""
	switch g.target.Stage {
	case ir.Vertex:
		list, semantic = append(g.parameters("in", false), g.parameters("out", true)...), " : SV_Position"
		if g.chance(15) {
			list = slices.Insert(list, g.IntN(len(list)+1), "inout "+g.number(true).name+" passed : COLOR1")
		}
	case ir.Pixel:
		list, semantic = append(g.parameters("in", true), g.pixelOutputs()...), " : SV_Target"
	case ir.Geometry:
		list = []string{"triangle " + g.vertices() + " points[3]", "inout PointStream<" + g.vertex() + "> stream"}
		head, last = "[maxvertexcount(1)] void", "stream.Append(result);"
		if g.target.Major >= 5 && g.chance(30) {
			second := g.varyings(&signature{}, 1, true).name
			list, last = append(list, "inout PointStream<"+second+"> second"), last+" second.Append(("+second+")sum);"
		}
	case ir.Hull:
		g.patchFunction()
		list = []string{"InputPatch<" + g.vertices() + ", 3> points"}
		head, last = hullAttributes+g.vertex(), "return result;"
	case ir.Domain:
		list = append(g.parameters("in", false), "float edges[3] : SV_TessFactor", "float inside : SV_InsideTessFactor")
		list = append(list, "OutputPatch<"+g.vertices()+", 3> points")
		head, last = `[domain("tri")] `+g.vertex(), "return result;"
	default:
		head, last = "RWStructuredBuffer<float> results;\n[numthreads(1, 1, 1)] void", "results[0] = sum;"
	}
	if g.target.Stage != ir.Hull && g.chance(15) {
		v := g.member(1, false)
		list = append(list, "uniform "+v.String())
		g.use("", v)
	}
	body := append(append([]string{firstStatement}, g.uses...), g.writes...)
	g.block(fmt.Sprintf("%s main(%s)%s", head, strings.Join(list, ", "), semantic), append(body, last))
}
