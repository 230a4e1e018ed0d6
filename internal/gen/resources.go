package gen

import (
	"fmt"
	"slices"
	"strings"
)

// resourceClass is a type of object, and a way to read a float4 within [-16, 16] from it. In the
// form, the first operand is the object, the second a float4 within [-4, 4], the third an int4
// within [0, 3], and the fourth an int2 that is known when the shader is compiled.
type resourceClass struct {
	typeName, form string
	model          int // the first that has it
	gradient       bool
}

// resource is an object in scope, or an array of them.
type resource struct {
	*resourceClass
	name    string
	lengths []int
	// A ranged array can be indexed at run time.
	ranged bool
}

func (r resource) declaration(name string) string {
	text := r.typeName + " " + name
	for _, n := range r.lengths {
		text += fmt.Sprintf("[%d]", n)
	}
	return text
}

var combinedClasses = []*resourceClass{
	{typeName: "sampler2D", form: "tex2D(%[1]s, %[2]s.xy)", gradient: true},
	{typeName: "sampler", form: "tex2D(%[1]s, %[2]s.zw)", gradient: true},
	{typeName: "sampler2D", form: "tex2Dproj(%[1]s, abs(%[2]s) + 0.5f)", gradient: true},
	{typeName: "sampler2D", form: "tex2Dbias(%[1]s, %[2]s)", gradient: true},
	{typeName: "sampler3D", form: "tex3D(%[1]s, %[2]s.xyz)", gradient: true},
	{typeName: "samplerCUBE", form: "texCUBE(%[1]s, %[2]s.xyz + 0.03f)", gradient: true},
	{typeName: "sampler2D", form: "tex2Dlod(%[1]s, %[2]s)", model: 30},
	{typeName: "sampler2D", form: "tex2Dlod(%[1]s, float4(%[2]s.xy, 0, 0))", model: 30},
	{typeName: "sampler3D", form: "tex3Dlod(%[1]s, float4(%[2]s.xyz, 0))", model: 30},
}

// level9Classes are the first of objectClasses.
const level9Classes = 2

var objectClasses = []*resourceClass{
	{typeName: "Texture2D", form: "%[1]s.Sample(filter, %[2]s.xy)", gradient: true},
	{typeName: "TextureCube", form: "%[1]s.Sample(filter, %[2]s.xyz + 0.03f)", gradient: true},
	{typeName: "Texture2D", form: "%[1]s.Sample(filter, %[2]s.zw, %[4]s)", gradient: true},
	{typeName: "Texture3D", form: "%[1]s.SampleBias(filter, %[2]s.xyz, %[2]s.w)", gradient: true},
	{typeName: "Texture2D", form: "%[1]s.SampleCmp(comparer, %[2]s.xy, %[2]s.z).xxxx", gradient: true},
	{typeName: "Texture2D", form: "%[1]s.SampleCmpLevelZero(comparer, %[2]s.xy, %[2]s.z, %[4]s).xxxx"},
	{typeName: "Texture2D", form: "%[1]s.SampleLevel(filter, %[2]s.xy, 0)"},
	{typeName: "Texture2D", form: "%[1]s.SampleLevel(filter, %[2]s.xy, 0, %[4]s)"},
	{typeName: "Texture2DArray", form: "%[1]s.SampleLevel(filter, %[2]s.xyz, %[2]s.w)"},
	{typeName: "TextureCube", form: "%[1]s.SampleLevel(filter, %[2]s.xyz + 0.03f, 1)"},
	{typeName: "Texture1D<float2>", form: "%[1]s.SampleLevel(filter, %[2]s.y, 0, %[4]s.x).xyyx"},
	{typeName: "Texture2D", form: "%[1]s.SampleGrad(filter, %[2]s.xy, float2(0.125f, 0), %[2]s.zw / 16)"},
	{typeName: "Texture2D", form: "%[1]s.Load(%[3]s.xyz, %[4]s)"},
	{typeName: "Texture2D<int4>", form: "((float4)(%[1]s[%[3]s.xy] %% 16))"},
	{typeName: "Buffer<float4>", form: "%[1]s[%[3]s.w]"},
	{typeName: "Texture2DMS<float4, 4>", form: "%[1]s.Load(%[3]s.xy, %[3]s.z)", model: 41},
	{typeName: "Texture2DMS<float4>", form: "%[1]s.GetSamplePosition(%[3]s.x).xyxy", model: 41},
	{typeName: "Texture2DMS<unorm float4>", form: "%[1]s.GetSamplePosition(%[3]s.x).xyxy", model: 41},
	{typeName: "Texture2D", form: "%[1]s.GatherGreen(filter, %[2]s.xy + 0.003f, %[4]s)", model: 50},
	{typeName: "ByteAddressBuffer", form: "((float4)(%[1]s.Load4(%[3]s.x * 4) & 15u))", model: 50},
	{typeName: "StructuredBuffer<float3x4>", form: "%[1]s[%[3]s.x][1]", model: 50},
}

func (g *generator) declareResources() {
	const most = 3
	if g.profile.HasRanges() {
		g.line("static uint lane;")
	}
	classes := objectClasses
	isCombined := g.profile.IsSM1() || (g.Compatible && !g.legacy && !g.inEffect && g.oneIn(2))
	if isCombined {
		classes = combinedClasses
	} else if g.profile.IsLevel9() {
		classes = classes[:level9Classes]
	}
	for range most {
		r := resource{resourceClass: pick(g, classes...), name: g.name("t")}
		if r.model > g.profile.Model() || (r.gradient && !g.isPixel()) {
			continue
		}
		if g.oneIn(3) && (!g.profile.IsSM1() || g.isPixel()) {
			r.lengths = []int{2 + g.IntN(3)}
		} else if g.oneIn(12) && !isCombined && !g.inEffect {
			r.lengths = []int{2, 2}
		}
		mayNest := !isCombined && !g.inEffect
		switch choice := g.IntN(8); {
		case choice == 0 && mayNest:
			g.resourceInBuffer(r)
		case choice == 1 && mayNest && g.profile.Model() == 50: // on which fxc crashes in 5.1
			r = g.resourceInStruct(r, "")
		default:
			r.ranged = g.profile.HasRanges()
			if r.ranged && len(r.lengths) > 0 && g.oneIn(2) {
				r.name = g.name(Divergent)
			}
			g.line("%s;", r.declaration(r.name))
		}
		g.resources = append(g.resources, r)
	}
}

// resourceInBuffer declares objects among the numbers of a constant buffer.
func (g *generator) resourceInBuffer(r resource) {
	g.line("cbuffer %s {", g.name("Buffer"))
	g.member(g.vectorType())
	g.line("%s;", r.declaration(r.name))
	g.member(g.vectorType())
	g.line("};")
}

// resourceInStruct declares a struct that has objects between numbers. It is a uniform, or a local that holds object.
func (g *generator) resourceInStruct(r resource, object string) resource {
	typeName, name := g.name("Layer"), r.name
	before := variable{name: name + ".a", t: g.vectorType(), writable: object != ""}
	after := variable{name: name + ".c", t: g.anyType(1), writable: object != ""}
	r.name += ".b"
	declaration := fmt.Sprintf("struct %s { %s; %s; %s; } %s;",
		typeName, before.t.declare("a"), r.declaration("b"), after.t.declare("c"), name)
	if object == "" {
		g.line("%s", declaration)
	} else {
		g.line("%s %s = %s; %s = %s; %s = (%s)1;",
			declaration, before.name, g.stored(before.t, 1), r.name, object, after.name, after.t.spelling())
		after.t, after.name = after.t.firstElement(after.name)
	}
	g.see(before, after)
	return r
}

// holdObject copies an object to a local, or into a local struct.
func (g *generator) holdObject() {
	source := pick(g, g.resources...)
	r, object := resource{resourceClass: source.resourceClass, name: g.name("t")}, g.object(source, 1)
	if g.oneIn(2) {
		r = g.resourceInStruct(r, object)
	} else {
		g.line("%s = %s;", r.declaration(r.name), object)
	}
	g.resources = slices.Insert(slices.Clip(g.resources), 0, r)
}

// Divergent starts the name of an array of objects whose every index depends on NonUniformResourceIndex.
const Divergent = "divergent"

// divergentIndices take an unsigned number that differs between invocations, and the length of the array.
var divergentIndices = [...]string{
	"NonUniformResourceIndex(%[1]s %% %[2]du)",
	"NonUniformResourceIndex(%[1]s) %% %[2]du",
	"min((NonUniformResourceIndex(%[1]s) >> 1 & 3u) + (count & 1), %[2]du - 1)",
	"((NonUniformResourceIndex(%[1]s) >> 1 & 255u) * 7 + count) %% %[2]du",
	"(uint)abs(params[NonUniformResourceIndex(%[1]s) & 3u]) %% %[2]du",
}

// setLane gives the number that divergent indices start from, at the top of an entry point.
func (g *generator) setLane(value string) {
	if g.profile.HasRanges() {
		g.line("lane = %s; %s", value, keepMark)
	}
}

// object returns one object of a resource.
func (g *generator) object(r resource, depth int) string {
	var text strings.Builder
	text.WriteString(r.name)
	for _, n := range r.lengths {
		index := g.index(n, literalIndex, true, 0)
		if strings.HasPrefix(r.name, Divergent) {
			lane := fmt.Sprintf("(lane + %s)", g.expr(uintKind, 1, max(depth-1, 0)))
			index = fmt.Sprintf(pick(g, divergentIndices[:]...), lane, n)
		} else if r.ranged && g.oneIn(2) {
			index = fmt.Sprintf("(uint)count %% %du", n)
		}
		text.WriteString("[" + index + "]")
	}
	return text.String()
}

// readResource returns a read that takes a gradient or not, or "" if the program has no such resource.
func (g *generator) readResource(gradient bool, depth int) string {
	const offsets = 8
	for _, i := range g.Perm(len(g.resources)) {
		r := g.resources[i]
		if r.gradient != gradient {
			continue
		}
		depth = min(depth, 1)
		texel := fmt.Sprintf("clamp(%s, 0, 3)", g.expr(intKind, 4, depth))
		offset := fmt.Sprintf("int2(%s, %d)", g.index(offsets, literalIndex, false, 0), g.IntN(5)-2)
		return fmt.Sprintf(r.form, g.object(r, depth), g.bounded(floatKind, 4, depth, 4), texel, offset)
	}
	return ""
}

// tap adds a texel to some variable. Where a counter picks the texture or the offset, its loop must be unrolled.
func (g *generator) tap() {
	sum, t := g.destination()
	if text := g.readResource(false, 0); text != "" && t != nil {
		g.add(sum, t, convert(expr{g.swizzle(text, 4, t.lanes), 16}, floatKind, t.kind, t.lanes).text)
	}
}

// gradients uses the neighbouring pixels, at the top of main where all of them run.
func (g *generator) gradients() {
	for range g.IntN(3) {
		text := g.readResource(true, 1)
		if !g.small && g.oneIn(3) {
			text = fmt.Sprintf("%s(%s)", pick(g, "ddx", "ddy", "fwidth"), g.bounded(floatKind, 4, 1, 4))
		}
		if text != "" {
			v := g.local(vectorOf(floatKind, 4))
			g.line("float4 %s = %s;", v.name, text)
			g.see(v)
			g.gradientInFlow(v)
		}
	}
}
