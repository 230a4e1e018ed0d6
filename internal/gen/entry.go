package gen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir"
)

func (g *generator) isPixel() bool { return g.profile.Stage == ir.Pixel }

func (g *generator) entry() {
	g.place = place{}
	switch g.profile.Stage {
	case ir.Compute:
		g.computeEntry()
	case ir.Geometry:
		g.geometryEntry()
	case ir.Hull:
		g.hullEntry()
	case ir.Domain:
		g.domainEntry()
	default:
		g.vertexOrPixelEntry()
	}
}

// header opens the entry point, which may take uniforms after its other parameters.
func (g *generator) header(result, semantic string, parameters ...string) {
	for g.oneIn(4) {
		v, initial := variable{name: g.name("u"), t: g.vectorType()}, ""
		argument := g.literal(v.t.kind, v.t.lanes).text
		if g.inEffect && v.t.kind == floatKind && g.oneIn(2) {
			argument = g.swizzle("params", 4, v.t.lanes)
		}
		if strings.Contains(strings.Join(parameters, ""), "=") || g.oneIn(3) {
			initial = " = " + g.literal(v.t.kind, v.t.lanes).text
		}
		parameters = append(parameters, "uniform "+v.t.declare(v.name)+initial)
		g.entryArguments = append(g.entryArguments, argument)
		g.see(v)
	}
	g.line("%s %s(%s)%s {", result, g.entryName, strings.Join(parameters, ", "), semantic)
}

func (g *generator) vertexOrPixelEntry() {
	g.hasUAV = g.isPixel() && g.profile.Major >= 5 && g.oneIn(4)
	if g.hasUAV {
		g.line("RWStructuredBuffer<float4> pixels : register(u4);")
		g.effects = []func(){func() {
			value := g.bounded(floatKind, 4, 2, 16)
			g.line("pixels[(uint)position.y * 64 + (uint)position.x] %s %s;", pick(g, "=", "+="), value)
		}}
	}
	firstInput := len(g.scope)
	parameters, outputs := g.inputs(), g.outputs()
	var variables []variable
	for _, o := range outputs {
		variables = append(variables, o.variable)
	}
	first := outputs[0]
	if g.oneIn(2) {
		g.header("void", "", append(parameters, join(outputs))...)
		g.earlyReturn = "return;"
	} else {
		parameters = slices.DeleteFunc(append(parameters, join(outputs[1:])), func(p string) bool { return p == "" })
		g.header(first.t.name, first.semantic, parameters...)
		g.line("%s%s;", first.modifier, first.t.declare(first.name))
		g.earlyReturn = fmt.Sprintf("return %s;", first.name)
	}
	g.setLane(g.readAs(g.scope[firstInput], uintKind, 1, 0).text)
	g.initialize(variables...)
	if g.isPixel() {
		g.gradients()
	}
	g.body(variables...)
	g.returnStatement()
	g.line("}")
}

func (g *generator) initialize(outputs ...variable) {
	for _, v := range outputs {
		if v.t.isVector() {
			g.line("%s = %s; %s", v.name, g.stored(v.t, 1), keepMark)
		} else {
			g.line("%s = (%s)1; %s", v.name, v.t.spelling(), keepMark)
		}
	}
}

// body writes the statements of an entry point, whose outputs are initialized.
func (g *generator) body(outputs ...variable) {
	g.see(outputs...)
	g.statements(1 + g.IntN(4*g.size))
	g.observe(outputs)
}

// observe adds a part of each variable to an output, so that little of the program is dead.
func (g *generator) observe(outputs []variable) {
	for _, v := range g.scope {
		if !v.writable || (g.size == 1 && g.small && g.oneIn(2)) {
			continue
		}
		out, t := g.leaf(pick(g, outputs...), stableIndex, 0)
		for range min(v.t.leaves(), 2) {
			g.line("%s += %s;", out, g.readAs(v, t.kind, t.lanes, 1).text)
		}
	}
}

// points makes some elements of an array of three vertices visible, one of them by a dynamic index.
func (g *generator) points(t *dataType, dynamic string) {
	g.setLane(g.readAs(variable{name: "points[1]", t: t}, uintKind, 1, 0).text)
	for _, index := range []string{"0", "2", dynamic} {
		g.see(variable{name: "points[" + index + "]", t: t})
	}
}

// result declares the variable that an entry point puts out.
func (g *generator) result(t *dataType) variable {
	v := variable{name: g.name("out"), t: t, writable: true}
	g.line("%s = (%s)1; %s", t.declare(v.name), t.name, keepMark)
	return v
}

func (g *generator) geometryEntry() {
	in, out := g.varyings("", false), g.varyings(g.position(), false)
	g.line("[maxvertexcount(32)]")
	stream := fmt.Sprintf("inout %s<%s> stream", pick(g, "PointStream", "LineStream", "TriangleStream"), out.name)
	g.header("void", "", "triangle "+in.name+" points[3]", "uint id : SV_PrimitiveID", stream)
	g.points(in, "id % 3")
	vertex := g.result(out)
	emit := func() { g.line("stream.Append(%s);", vertex.name) }
	g.effects = []func(){emit, emit, func() { g.line("stream.RestartStrip();") }}
	g.earlyReturn = "return;"
	g.body(vertex)
	emit()
	g.line("}")
}

// patchStruct declares the constants of a patch.
func (g *generator) patchStruct() *dataType {
	scalar := vectorOf(floatKind, 1)
	t := &dataType{name: g.name("Patch"), fields: []*dataType{arrayOf(scalar, 3), scalar, arrayOf(vectorOf(floatKind, 3), 2)}}
	g.line("struct %s { float a[3] : SV_TessFactor; float b : SV_InsideTessFactor; float3 c[2] : EXTRA; };", t.name)
	return t
}

// returning writes the rest of an entry point that returns a struct.
func (g *generator) returning(t *dataType) {
	v := g.result(t)
	g.earlyReturn = fmt.Sprintf("return %s;", v.name)
	g.body(v)
	g.returnStatement()
	g.line("}")
}

func (g *generator) hullEntry() {
	in, out, patch := g.varyings("", false), g.varyings("", false), g.patchStruct()
	g.line("%s constants(InputPatch<%s, 3> points, uint id : SV_PrimitiveID, OutputPatch<%s, 3> results) {",
		patch.name, in.name, out.name)
	g.nested(func() {
		g.see(variable{name: "results[1]", t: out})
		g.points(in, "id % 3")
		g.returning(patch)
	})
	g.seen = nil // the phases have variables of one name
	g.line(`[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]`)
	g.line(`[patchconstantfunc("constants")]`)
	g.line("%s %s(InputPatch<%s, 3> points, uint id : SV_OutputControlPointID) {", out.name, g.entryName, in.name)
	g.points(in, "id")
	g.returning(out)
}

func (g *generator) domainEntry() {
	in, out, patch := g.varyings("", false), g.varyings(g.position(), false), g.patchStruct()
	g.line(`[domain("tri")]`)
	g.header(out.name, "", patch.declare("patch"), "float3 where : SV_DomainLocation",
		fmt.Sprintf("const OutputPatch<%s, 3> points", in.name))
	g.see(variable{name: "patch.a[1]", t: vectorOf(floatKind, 1)}, variable{name: "patch.c", t: patch.fields[2]},
		variable{name: "where", t: vectorOf(floatKind, 3)})
	g.points(in, "(uint)count % 3")
	g.returning(out)
}
