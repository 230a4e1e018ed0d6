package intrinsic_test

import (
	"fmt"
	"math"
	"strings"
)

// valueTest is a pixel shader's body or result, with its value for the inputs.
type valueTest struct {
	from string // the first profile to try
	body string
	want []float64
}

// lanewise computes a function of the inputs a, b and c.
func lanewise(f func(a, b, c float64) float64) []float64 {
	result := make([]float64, 4)
	for i := range result {
		result[i] = f(inputs["a"][i], inputs["b"][i], inputs["c"][i])
	}
	return result
}

func of(input string, f func(float64) float64) []float64 {
	x := inputs[input]
	return []float64{f(x[0]), f(x[1]), f(x[2]), f(x[3])}
}

func all(x float64) []float64 { return []float64{x, x, x, x} }

func valueTests() []valueTest {
	type v = []float64
	const lengthSquared, aDotB = 1.640625, -0.984375
	bend := 0.25*aDotB + math.Sqrt(1-0.0625*(1-aDotB*aDotB))
	return []valueTest{
		{"", "abs(a)", of("a", math.Abs)},
		{"", "abs(i)", of("i", math.Abs)},
		{"", "acos(a)", of("a", math.Acos)},
		{"", "asin(a)", of("a", math.Asin)},
		{"", "atan(b)", of("b", math.Atan)},
		{"", "atan2(a, b)", lanewise(func(a, b, _ float64) float64 { return math.Atan2(a, b) })},
		{"", "atan2(-a, -b)", lanewise(func(a, b, _ float64) float64 { return math.Atan2(-a, -b) })},
		{"", "ceil(b)", of("b", math.Ceil)},
		{"", "floor(b)", of("b", math.Floor)},
		{"", "trunc(b)", of("b", math.Trunc)},
		{"", "round(b + 0.2)", v{2, 3, -1, 0}},
		{"ps_4", "float4(round(c.w), round(2.5), 0, 0)", v{2, 3, 0, 0}},
		{"", "frac(b)", v{0, 0, 0.5, 0.125}},
		{"", "sin(b)", of("b", math.Sin)},
		{"", "cos(b)", of("b", math.Cos)},
		{"", "tan(a)", of("a", math.Tan)},
		{"", "float4 s, k; sincos(b, s, k); return s + 2 * k;", of("b", func(x float64) float64 { return math.Sin(x) + 2*math.Cos(x) })},
		{"", "sinh(b)", of("b", math.Sinh)},
		{"", "cosh(b)", of("b", math.Cosh)},
		{"", "tanh(b)", of("b", math.Tanh)},
		{"", "tanh(b * 1000)", v{1, 1, -1, 1}},
		{"", "exp(b)", of("b", math.Exp)},
		{"", "exp2(b)", of("b", math.Exp2)},
		{"", "log(c)", of("c", math.Log)},
		{"", "log2(c)", of("c", math.Log2)},
		{"", "log10(c)", of("c", math.Log10)},
		{"", "sqrt(c)", of("c", math.Sqrt)},
		{"", "rsqrt(c)", of("c", func(x float64) float64 { return 1 / math.Sqrt(x) })},
		{"", "rcp(c)", v{4, 0.25, 1, 0.4}},
		{"", "pow(c, b)", lanewise(func(_, b, c float64) float64 { return math.Pow(c, b) })},
		{"", "ldexp(a, b)", lanewise(func(a, b, _ float64) float64 { return a * math.Exp2(b) })},
		{"", "degrees(a)", of("a", func(x float64) float64 { return x * 180 / math.Pi })},
		{"", "radians(b)", of("b", func(x float64) float64 { return x * math.Pi / 180 })},
		{"", "fmod(b, a + 1)", v{0.5, 0, -1.5, 0}},
		{"", "b % -1.25", v{0.75, 0.5, -0.25, 0.125}},
		{"", "i % 5 + 10 * (i / 5)", v{-12, 12, 0, 22}},
		{"", "float4 whole; return modf(b, whole) + 10 * whole;", v{20, 30, -10.5, 0.125}},
		{"", "float4 e; return frexp(c * 3, e) + 10 * e;", v{0.75, 40.75, 20.75, 30.9375}},
		{"", "min(a, b)", v{0.5, -0.25, -1.5, -0.875}},
		{"", "max(i, 1)", v{1, 7, 1, 12}},
		{"", "clamp(b, a, c)", v{0.25, 3, 0.75, 0.125}},
		{"", "saturate(b)", v{1, 1, 0, 0.125}},
		{"", "mad(a, b, c)", lanewise(func(a, b, c float64) float64 { return a*b + c })},
		{"", "lerp(a, b, c)", lanewise(func(a, b, c float64) float64 { return a + c*(b-a) })},
		{"", "step(a, b)", v{1, 1, 0, 1}},
		{"", "smoothstep(0, c, b)", v{1, 0.84375, 0, 0.00725}},
		{"", "sign(a) + 2 * sign(i)", v{-1, 1, 1, 1}},
		{"", "float4(all(a), all(i), any(i), any(a > 1))", v{1, 0, 1, 0}},
		{"", "float4(all(m), any(m), all(a.xyz < 1), any(i.zz))", v{0, 1, 1, 0}},
		{"ps_4", "isnan(sqrt(a)) + 2 * (log(b) != log(b)) + 4 * isnan(asfloat(~u))", v{4, 5, 6, 5}},
		{"ps_4", "float4 x = b; [loop] for (int n = 0; n < i.y; n++) x = sqrt(x); return isnan(x);", v{0, 0, 1, 0}},
		{"ps_4", "isinf(asfloat(0x7f800000 * (u & 1))) + 2 * isfinite(a) + 4 * isnan(a)", v{3, 2, 2, 3}},

		{"", "dot(a, b)", all(aDotB)},
		{"", "dot(i, i)", all(242)},
		{"", "length(a)", all(math.Sqrt(lengthSquared))},
		{"", "distance(b.xy, float2(-1, -1))", all(5)},
		{"", "normalize(a)", of("a", func(x float64) float64 { return x / math.Sqrt(lengthSquared) })},
		{"", "cross(a.xyz, b.xyz).xyzz", v{-1.875, 2.25, 2, 2}},
		{"", "reflect(a, b)", lanewise(func(a, b, _ float64) float64 { return a - 2*aDotB*b })},
		{"", "refract(a, b, c.x)", lanewise(func(a, b, _ float64) float64 { return 0.25*a - bend*b })},
		{"", "refract(a, b, 100)", all(0)},
		{"", "faceforward(c, a, b) + 2 * faceforward(c, a, a)", v{-0.25, -4, -1, -2.5}},
		{"", "dst(a, b)", v{1, -0.75, 0.75, 0.125}},
		{"", "lit(a.x, a.z, b.x) + lit(a.y, a.z, b.x)", v{2, 0.5, 0.5625, 2}},
		{"ps_4", "D3DCOLORtoUBYTE4(abs(a))", v{191, 63, 127, 223}},
		{"", "mul(b, m)", v{7.375, 10.75, -5.375, 11.25}},
		{"", "mul(m, b)", v{2.875, 14.25, -4.375, 11.25}},
		{"", "mul(transpose(m), b)", v{7.375, 10.75, -5.375, 11.25}},
		{"", "mul(m, m)[1] + mul(2, b)", v{16, 26, 0, 23.25}},
		{"", "(float4)mul(float2x2(b), (float2x2)m)", v{7, 12, -2.875, 0.5}},
		{"", "(float4)mul((float2x2)m, float2x2(b))", v{4, 6, -4, 3.5}},
		{"", "(float4)mul((float4x1)b, (float1x1)c.y)", v{8, 12, -6, 0.5}},
		{"", "float4(determinant(m), determinant((float3x3)m), determinant((float2x2)m), determinant(b.y))", v{determinant(inputs["m"]), 41, 8, 3}},

		{"ps_4", "float4(asint(a.x) >> 23, asuint(b.z) >> 30, asfloat(u.x << 30), asint(u.w) < 0)", v{126, 2, 2, 1}},
		{"ps_4", "countbits(u)", v{1, 4, 0, 2}},
		{"ps_4", "(int4)firstbitlow(u)", v{0, 8, -1, 0}},
		{"ps_4", "(int4)firstbithigh(u)", v{0, 11, -1, 31}},
		{"ps_4", "(int4)firstbithigh(i)", v{2, 2, -1, 3}},
		{"ps_4", "reversebits(u) >> 20", v{2048, 15, 0, 2048}},
		{"ps_4", "f32tof16(c)", v{0x3400, 0x4400, 0x3c00, 0x4100}},
		{"ps_4", "f16tof32(u + 0x3000)", v{0.12512207, 1.75, 0.125, 0.12512207}},
		{"ps_5", "msad4(u.x + 0x0200, uint2(0x04030201, u.y), 10)", v{10, 12, 14, 15}},
		{"ps_5", "AddUint64(u.wzxy, u.wxxx)", v{2, 2, 2, 0x0f01}},
		{"ps_5", "(float4)fma((double4)a, (double4)b, (double4)c)", v{1.25, 3.25, -0.125, 2.390625}},
		{"ps_5", "uint2 low, high; asuint((double2)b.xy, low, high); return float4(high >> 16, (float2)asdouble(low, high));", v{0x4000, 0x4008, 2, 3}},
		{"ps_4", `printf("%f", a.x); errorf("none"); source_mark(); return a;`, inputs["a"]},
		{"ps_4", "if (a.x > 1) abort(); return a;", inputs["a"]},
	}
}

// determinant expands a square matrix along its first row.
func determinant(m []float64) float64 {
	n := int(math.Sqrt(float64(len(m))))
	if n == 1 {
		return m[0]
	}
	sum, sign := 0.0, 1.0
	for col := range n {
		var minor []float64
		for i := n; i < len(m); i++ {
			if i%n != col {
				minor = append(minor, m[i])
			}
		}
		sum, sign = sum+sign*m[col]*determinant(minor), -sign
	}
	return sum
}

// stageTest is a shader for functions whose results depend on more than their arguments.
type stageTest struct{ name, profile, source string }

func stageTests() []stageTest {
	var tests []stageTest
	add := func(profile, format string, calls ...string) {
		for _, call := range calls {
			tests = append(tests, stageTest{call, profile, fmt.Sprintf(format, call)})
		}
	}
	add("ps_5_0", "int2 n; float4 main(float4 p : TEXCOORD) : SV_Target { return %s; }",
		"ddx(p)", "ddy(p)", "ddx_coarse(p)", "ddy_coarse(p)", "ddx_fine(p)", "ddy_fine(p)", "fwidth(p)", "clip(p.x), p",
		"EvaluateAttributeCentroid(p)", "EvaluateAttributeAtSample(p, n.x & 3)", "EvaluateAttributeSnapped(p, n & 7)",
		"GetRenderTargetSampleCount()", "GetRenderTargetSamplePosition(n.x & 3).xyxy", "CheckAccessFullyMapped((uint)n.x)")
	add("ps_5_0", "Texture2D t; Texture2DMS<float> m; Buffer b; float4 main() : SV_Target { return %s; }",
		"t.Length.xyxy", "t.mips[1].Length.xyxy", "t.mips.Length", "m.sample.Length", "b.Length")
	add("ps_5_1", "Buffer b[4]; float4 main(uint n : INDEX) : SV_Target { return b[%s][0]; }", "NonUniformResourceIndex(n & 3)")
	for dim, lanes := range []string{"1D.x", "2D.xy", "3D.xyz", "CUBE.xyz"} {
		name, swizzle, _ := strings.Cut(lanes, ".")
		tex, at := "tex"+name, "p."+swizzle
		add("ps_3_0", fmt.Sprintf("sampler%s s : register(s%d); float4 main(float4 p : TEXCOORD) : COLOR { return %%s; }", name, dim),
			tex+"(s, "+at+")", tex+"bias(s, p)", tex+"lod(s, p)", tex+"proj(s, p)",
			tex+"(s, "+at+", p.w, p.z)", tex+"grad(s, "+at+", p.w, p.z)")
	}

	const compute = `RWStructuredBuffer<int> out0; RWTexture2D<uint> image; groupshared int shared0; int n;
		[numthreads(1, 1, 1)] void main() { int old = 0; shared0 = 5; %s; out0[1] = old + shared0; }`
	for _, place := range []string{"out0[0]", "image[uint2(1, 0)]", "shared0"} {
		for _, op := range []string{"Add", "And", "Or", "Xor", "Min", "Max", "Exchange"} {
			add("cs_5_0", compute, "Interlocked"+op+"("+place+", n, old)")
		}
		add("cs_5_0", compute, "InterlockedCompareStore("+place+", 5, n)", "InterlockedCompareExchange("+place+", 5, n, old)")
	}
	for _, memory := range []string{"All", "Device", "Group"} {
		add("cs_5_0", compute, memory+"MemoryBarrier()", memory+"MemoryBarrierWithGroupSync()")
	}
	add("gs_4_0", `struct V { float4 p : SV_Position; };
		[maxvertexcount(4)] void main(line V v[2], inout LineStream<V> s) { s.Append(v[0]); s.Append(v[1]); %s; }`,
		"s.RestartStrip(); s.Append(v[1]); s.Append(v[0])")

	for _, partitioning := range []string{"integer", "pow2", "fractional_odd", "fractional_even"} {
		hull := `float4 e, k; struct V { float4 p : POSITION; };
			struct Patch { float edges[2] : SV_TessFactor; float4 rounded : ROUNDED; float4 inside : INSIDE; };
			Patch factors() { Patch o = (Patch)0; o.edges[0] = o.edges[1] = 1; %s; return o; }
			[domain("isoline")] [partitioning("` + partitioning + `")] [outputtopology("line")] [outputcontrolpoints(1)]
			[patchconstantfunc("factors")] V main(InputPatch<V, 1> v) { return v[0]; }`
		add("hs_5_0", hull, "ProcessIsolineTessFactors(e.x * 9, e.y * 9, o.rounded.x, o.rounded.y)")
		for _, kind := range []string{"Avg", "Max", "Min"} {
			add("hs_5_0", hull,
				"ProcessTriTessFactors"+kind+"(e.xyz * 9, k.x, o.rounded.xyz, o.inside.x, o.inside.y)",
				"ProcessQuadTessFactors"+kind+"(e * 9, k.x, o.rounded, o.inside.xy, o.inside.zw)",
				"Process2DQuadTessFactors"+kind+"(e * 9, k.xy, o.rounded, o.inside.xy, o.inside.zw)")
		}
	}
	return tests
}

var refusals = []struct{ profile, body, code string }{
	{"ps_5_0", "dot(m, m)", "X3013"},
	{"ps_5_0", "max(a, m)", "X3013"},
	{"ps_5_0", "cross(a.xy, b.xy).x", "X3013"},
	{"ps_5_0", "transpose(a)", "X3013"},
	{"ps_5_0", "asint(a > 0)", "X3013"},
	{"ps_5_0", "fma(a, b, c)", "X3013"},
	{"ps_5_0", "lit(a, b, c)", "X3013"},
	{"ps_5_0", "t.Load(i.xy)", "X3013"},
	{"ps_5_0", "t.Sample(s, a.xy)", "X3013"},
	{"ps_3_0", "tex3D(s, a.xyz)", "X3013"},
	{"ps_4_0", "tex2D(s, a.xy)", "X3523"},
	{"ps_3_0", "i & 1", "X3535"},
	{"ps_4_0", "msad4(u.x, u.xy, u)", "X3535"},
	{"ps_4_1", "t.GatherGreen(state, a.xy)", "X3535"},
	{"ps_4_1", "t.Sample(state, a.xy, 0, 1)", "X3535"},
	{"ps_5_0", "NonUniformResourceIndex(u)", "X3535"},
	{"ps_5_0", "float x, y; ProcessIsolineTessFactors(a.x, a.y, x, y); return x;", "X3535"},
	{"ps_3_0", "asint(a)", "X3543"},
	{"ps_5_0", "int n = 0; InterlockedAdd(n, 1); return n;", "X3549"},
	{"ps_5_0", "GroupMemoryBarrier(); return a;", "X3664"},
	{"ps_4_0", "EvaluateAttributeCentroid(a)", "X3672"},
	{"ps_3_0", "f16tof32(u)", "X3704"},
	{"ps_5_0", "(min16int4)i / (min16int4)u", "X3706"},
	{"ps_4_0", "t.Gather(state, a.xy)", "X4532"},
	{"ps_5_0", "noise(a)", "X4532"},
	{"ps_4_0", "layers.SampleCmp(comparer, a.xyz, 1)", "X4532"},
	{"ps_4_1", "buffer.Length", "X4532"},
	{"ps_4_0", "samples.Load(i.xy, 0)", "X4539"},
	{"ps_5_0", "ints.Sample(state, a.xy)", "X4582"},
}
