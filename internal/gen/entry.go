package gen

import (
	"fmt"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir"
)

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

func (g *generator) vertexOrPixelEntry() {
	isPixel := g.profile.Stage == ir.Pixel
	var list []string
	if !g.small && g.oneIn(3) {
		v := variable{name: g.name("in"), t: g.varyings(""), writable: true}
		list, g.scope = append(list, v.t.declare(v.name)), append(g.scope, v)
	} else {
		for i := range 1 + g.IntN(3) {
			v := variable{name: g.name("in"), t: vectorOf(floatKind, 1+g.IntN(4)), writable: true}
			list, g.scope = append(list, fmt.Sprintf("%s : TEXCOORD%d", v.t.declare(v.name), i)), append(g.scope, v)
		}
	}
	if g.hasUAV = isPixel && g.profile.Major >= 5 && g.oneIn(4); g.hasUAV {
		g.line("RWStructuredBuffer<float4> pixels : register(u4);")
		list = append(list, "float4 position : SV_Position")
		g.effects = []func(){func() {
			g.line("pixels[(uint)position.y * 64 + (uint)position.x] %s %s;", pick(g, "=", "+="), g.bounded(floatKind, 4, 2, 16))
		}}
	}
	var outputs []variable
	addOutput := func(t *dataType, semantic string) {
		v := variable{name: g.name("out"), t: t, writable: true}
		list, outputs = append(list, "out "+t.declare(v.name)+semantic), append(outputs, v)
	}
	if !isPixel && !g.small && g.oneIn(3) {
		addOutput(g.varyings(g.position()), "")
	} else {
		for i := range 1 + g.IntN(min(g.size+1, 4)) {
			t, semantic := g.output(i)
			addOutput(t, " : "+semantic)
		}
	}
	g.line("void main(%s) {", strings.Join(list, ", "))
	g.initialize(outputs...)
	if isPixel {
		g.gradients()
	}
	g.mayReturn = true
	g.body(outputs...)
	g.line("}")
}

func (g *generator) position() string {
	if g.profile.IsSM1() {
		return "POSITION"
	}
	return "SV_Position"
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
	default:
		return t, g.position()
	}
}

// varyings declares a struct of at most seven vectors with semantics, and a position if that has a name.
func (g *generator) varyings(position string) *dataType {
	t := &dataType{name: g.name("Varyings")}
	var members []string
	add := func(f *dataType, modifier, semantic string) {
		members = append(members, fmt.Sprintf("%s%s : %s;", modifier, f.declare(fieldName(len(t.fields))), semantic))
		t.fields = append(t.fields, f)
	}
	if position != "" {
		add(vectorOf(floatKind, 4), "", position)
	}
	for i, next := g.IntN(3), 0; i >= 0; i-- {
		f, modifier := vectorOf(floatKind, 1+g.IntN(4)), ""
		switch choice := g.IntN(6); {
		case choice == 0 && !g.legacy:
			f, modifier = vectorOf(pick(g, intKind, uintKind), f.lanes), "nointerpolation "
		case choice == 1:
			f = &dataType{elem: f, length: 2}
		case choice == 2:
			f, modifier = &dataType{name: "float2x2", lanes: 2, rows: 2}, g.order()
		}
		add(f, modifier, fmt.Sprint("TEXCOORD", next))
		next += f.leaves()
	}
	g.line("struct %s { %s };", t.name, strings.Join(members, " "))
	return t
}

func (g *generator) initialize(outputs ...variable) {
	for _, v := range outputs {
		if v.t.isVector() {
			g.line("%s = %s; %s", v.name, g.stored(v.t, 1), keepMark)
		} else {
			g.line("%s = (%s)1; %s", v.name, v.t.name, keepMark)
		}
	}
}

// body writes the statements of an entry point, whose outputs are initialized.
func (g *generator) body(outputs ...variable) {
	g.scope = append(g.scope, outputs...)
	g.statements(1 + g.IntN(4*g.size))
	g.observe(outputs)
}

// observe adds a part of each variable to an output, so that little of the program is dead.
func (g *generator) observe(outputs []variable) {
	for _, v := range g.scope {
		if !v.writable || g.small && g.oneIn(2) {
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
	for _, index := range []string{"0", "2", dynamic} {
		g.scope = append(g.scope, variable{name: "points[" + index + "]", t: t})
	}
}

// result declares the variable that an entry point puts out.
func (g *generator) result(t *dataType) variable {
	v := variable{name: g.name("out"), t: t, writable: true}
	g.line("%s = (%s)1; %s", t.declare(v.name), t.name, keepMark)
	return v
}

func (g *generator) geometryEntry() {
	in, out := g.varyings(""), g.varyings(g.position())
	g.line("[maxvertexcount(32)]")
	g.line("void main(triangle %s points[3], uint id : SV_PrimitiveID, inout PointStream<%s> stream) {", in.name, out.name)
	g.points(in, "id % 3")
	vertex := g.result(out)
	emit := func() { g.line("stream.Append(%s);", vertex.name) }
	g.effects, g.mayReturn = []func(){emit}, true
	g.body(vertex)
	emit()
	g.line("}")
}

const patchConstants = "struct Patch { float a[3] : SV_TessFactor; float b : SV_InsideTessFactor; float3 c[2] : EXTRA; };"

func patchType() *dataType {
	scalar := vectorOf(floatKind, 1)
	return &dataType{name: "Patch", fields: []*dataType{{elem: scalar, length: 3}, scalar, {elem: vectorOf(floatKind, 3), length: 2}}}
}

func (g *generator) hullEntry() {
	in, out, globals := g.varyings(""), g.varyings(""), len(g.scope)
	phase := func(t *dataType, dynamic string) {
		g.points(in, dynamic)
		v := g.result(t)
		g.body(v)
		g.line("return %s;", v.name)
		g.line("}")
		g.scope, g.seen = g.scope[:globals], nil
	}
	g.line(patchConstants)
	g.line("Patch constants(InputPatch<%s, 3> points, uint id : SV_PrimitiveID, OutputPatch<%s, 3> results) {", in.name, out.name)
	g.scope = append(g.scope, variable{name: "results[1]", t: out})
	phase(patchType(), "id % 3")
	g.line(`[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)] [patchconstantfunc("constants")]`)
	g.line("%s main(InputPatch<%s, 3> points, uint id : SV_OutputControlPointID) {", out.name, in.name)
	phase(out, "id")
}

func (g *generator) domainEntry() {
	in, out := g.varyings(""), g.varyings(g.position())
	g.line(patchConstants)
	g.line(`[domain("tri")]`)
	g.line("%s main(Patch patch, float3 where : SV_DomainLocation, const OutputPatch<%s, 3> points) {", out.name, in.name)
	g.scope = append(g.scope, variable{name: "patch.a[1]", t: vectorOf(floatKind, 1)}, variable{name: "patch.c", t: patchType().fields[2]},
		variable{name: "where", t: vectorOf(floatKind, 3)})
	g.points(in, "(uint)count % 3")
	v := g.result(out)
	g.body(v)
	g.line("return %s;", v.name)
	g.line("}")
}
