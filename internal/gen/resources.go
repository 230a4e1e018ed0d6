package gen

import (
	"fmt"

	"github.com/hlslpipe/hlslpipe/ir"
)

// resourceRead gives a float4 within [-16, 16]. In its form, the first operand is the resource's
// name, the second a float4 within [-4, 4], and the third an int4 within [0, 3].
type resourceRead struct {
	declaration, form string
	model             int // the first that has it
	gradient          bool
	name              string
}

var combinedReads = [...]resourceRead{
	{declaration: "sampler2D %s;", form: "tex2D(%[1]s, %[2]s.xy)", gradient: true},
	{declaration: "sampler2D %s[2];", form: "tex2D(%[1]s[1], %[2]s.zw)", gradient: true},
	{declaration: "sampler2D %s;", form: "tex2Dproj(%[1]s, abs(%[2]s) + 0.5f)", gradient: true},
	{declaration: "sampler2D %s;", form: "tex2Dbias(%[1]s, %[2]s)", gradient: true},
	{declaration: "sampler3D %s;", form: "tex3D(%[1]s, %[2]s.xyz)", gradient: true},
	{declaration: "samplerCUBE %s;", form: "texCUBE(%[1]s, %[2]s.xyz + 0.03f)", gradient: true},
	{declaration: "sampler2D %s;", form: "tex2Dlod(%[1]s, %[2]s)", model: 30},
	{declaration: "sampler3D %s;", form: "tex3Dlod(%[1]s, float4(%[2]s.xyz, 0))", model: 30},
}

var objectReads = [...]resourceRead{
	{declaration: "Texture2D %s;", form: "%[1]s.Sample(filter, %[2]s.xy)", gradient: true},
	{declaration: "Texture2D %s[2];", form: "%[1]s[1].Sample(filter, %[2]s.zw, int2(1, -2))", gradient: true},
	{declaration: "Texture3D %s;", form: "%[1]s.SampleBias(filter, %[2]s.xyz, %[2]s.w)", gradient: true},
	{declaration: "Texture2D %s;", form: "%[1]s.SampleCmp(comparer, %[2]s.xy, %[2]s.z).xxxx", gradient: true},
	{declaration: "Texture2D %s;", form: "%[1]s.SampleLevel(filter, %[2]s.xy, 0)"},
	{declaration: "Texture2DArray %s;", form: "%[1]s.SampleLevel(filter, %[2]s.xyz, %[2]s.w)"},
	{declaration: "TextureCube %s;", form: "%[1]s.SampleLevel(filter, %[2]s.xyz + 0.03f, 1)"},
	{declaration: "Texture1D<float2> %s;", form: "%[1]s.SampleLevel(filter, %[2]s.y, 0, -1).xyyx"},
	{declaration: "Texture2D %s;", form: "%[1]s.SampleGrad(filter, %[2]s.xy, float2(0.125f, 0), %[2]s.zw / 16)"},
	{declaration: "Texture2D %s;", form: "%[1]s.Load(%[3]s.xyz, int2(1, 0))"},
	{declaration: "Texture2D<int4> %s;", form: "((float4)(%[1]s[%[3]s.xy] %% 16))"},
	{declaration: "Buffer<float4> %s;", form: "%[1]s[%[3]s.w]"},
	{declaration: "Texture2D %s;", form: "%[1]s.GatherGreen(filter, %[2]s.xy + 0.003f)", model: 50},
	{declaration: "ByteAddressBuffer %s;", form: "((float4)(%[1]s.Load4(%[3]s.x * 4) & 15u))", model: 50},
	{declaration: "StructuredBuffer<float3x4> %s;", form: "%[1]s[%[3]s.x][1]", model: 50},
}

func (g *generator) declareResources() {
	const most = 3
	reads := objectReads[:]
	switch {
	case g.profile.IsLevel9():
		reads = reads[:1]
	case g.legacy:
		reads = combinedReads[:]
	}
	if !g.profile.IsSM1() {
		g.line("SamplerState filter;")
		g.line("SamplerComparisonState comparer;")
	}
	for range most {
		if r := pick(g, reads...); r.model <= g.profile.Model() && (!r.gradient || g.profile.Stage == ir.Pixel) {
			r.name = g.name("t")
			g.line(r.declaration, r.name)
			g.reads = append(g.reads, r)
		}
	}
}

// readResource returns a read that takes a gradient or not, or "" if the program has no such resource.
func (g *generator) readResource(gradient bool, depth int) string {
	for _, i := range g.Perm(len(g.reads)) {
		if r := g.reads[i]; r.gradient == gradient {
			depth = min(depth, 1)
			return fmt.Sprintf(r.form, r.name, g.bounded(floatKind, 4, depth, 4), exprf(3, "clamp(%s, 0, 3)", g.expr(intKind, 4, depth)))
		}
	}
	return ""
}

// gradients uses the neighbouring pixels, at the top of main where all of them run.
func (g *generator) gradients() {
	for range g.IntN(3) {
		text := g.readResource(true, 1)
		if !g.small && g.oneIn(3) {
			text = fmt.Sprintf("%s(%s)", pick(g, "ddx", "ddy", "fwidth"), g.bounded(floatKind, 4, 1, 4))
		}
		if text != "" {
			v := variable{name: g.name("v"), t: vectorOf(floatKind, 4), writable: true}
			g.line("float4 %s = %s;", v.name, text)
			g.scope = append(g.scope, v)
			g.gradientInFlow(v)
		}
	}
}

// gradientInFlow may add a read under flow that is the same for the whole quad, which some targets must unroll or flatten.
func (g *generator) gradientInFlow(sum variable) {
	if text := g.readResource(true, 0); text != "" && !g.small && g.oneIn(3) {
		flow := pick(g, "if (enabled)", "if (count > 1)", "for (int tap = 0; tap < 3; tap++)", "for (int n = 0; n < min(count, 2); n++)")
		g.line("%s %s = %[2]s * 0.5f + %s;", flow, sum.name, text)
	}
}
