package tests

import (
	"fmt"
	"regexp"
	"runtime/debug"
	"strings"
	"testing"
)

// lines formats a line for each i from 1 to n, from the arguments i and i-1.
func lines(n int, format string) string {
	var b strings.Builder
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&b, format+"\n", i, i-1)
	}
	return b.String()
}

func pixelShader(head, body string) string {
	return head + "\nfloat4 main(float4 v : TEXCOORD) : SV_Target {\n" + body + "\nreturn v;\n}\n"
}

func nested(open, middle, end string) string {
	const depth = 500_000
	return strings.Repeat(open, depth) + middle + strings.Repeat(end, depth)
}

// Each source is past a limit. The answer must be a short refusal that points into the source.
func TestLimits(t *testing.T) {
	for name, source := range map[string]string{
		"parentheses":       pixelShader("", "v = "+nested("(", "v", ")")+";"),
		"blocks":            pixelShader("", nested("{", "", "}")),
		"initializer":       pixelShader("", "float x = "+nested("{", "1", "}")+";"),
		"unary operators":   pixelShader("", "v = "+nested("!", "v", "")+";"),
		"macro arguments":   pixelShader("#define F(x) x", "v = "+nested("F(", "v", ")")+";"),
		"condition":         pixelShader("#if "+nested("(", "1", ")")+"\n#endif", ""),
		"pasted recursion":  pixelShader("#define AB(x) A##B(x)", "v = AB(v);"),
		"doubling macro":    pixelShader("#define M0 v\n"+lines(40, "#define M%[1]d M%[2]d + M%[2]d"), "v = M40;"),
		"doubling to empty": pixelShader("#define M0\n"+lines(40, "#define M%[1]d M%[2]d M%[2]d"), "M40"),
		"doubling function": pixelShader("float4 f0(float4 x) { return sin(x); }\n"+lines(40, "float4 f%[1]d(float4 x) { return f%[2]d(f%[2]d(x)); }"), "v = f40(v);"),
		"doubling struct":   pixelShader("struct S0 { float4 a; };\n"+lines(40, "struct S%[1]d { S%[2]d a, b; };"), "S40 s = (S40)0;"),
		"includes itself":   `#include "a.hlsl"`,
		"includes twice":    "#include \"a.hlsl\"\n#include \"a.hlsl\"\n",
		"huge array":        pixelShader("", "float a[60000][60000]; a[v.x][v.y] = 1; v = a[v.z][v.w];"),
		"nested unrolling":  pixelShader("", strings.Repeat("[unroll] for (int i = 0; i < 1000; i++) { ", 3)+"v = sin(v); }}}"),
		"endless unrolling": pixelShader("", "[unroll(2000000000)] for (int i = 0; i < v.x; i++) v = sin(v);"),
		"chain of calls":    pixelShader("void f0() {}\n"+lines(20_000, "void f%[1]d() { f%[2]d(); }"), "f20000();"),
		"guarded calls":     pixelShader("void f0(float x) {}\n"+lines(2000, "void f%[1]d(float x) { if (x > %[1]d) f%[2]d(x); }"), "f2000(v.x);"),
		"early returns":     pixelShader("float f(float x) {\n"+lines(2000, "if (x == %d) return %d;")+"return x; }", "v *= f(v.x);"),
		"long name":         pixelShader("", "v = "+strings.Repeat("a", 1_000_000)+";"),
		"cases as branches": pixelShader("", "[branch] switch (v.x) {\n"+lines(2000, "case %d: v *= %d; break;")+"}"),
		"many functions":    pixelShader(lines(40_000, "int f%d() { return %d; }"), ""),
		"recursion":         pixelShader("float4 g(float4 x); float4 f(float4 x) { return g(x); } float4 g(float4 x) { return f(x); }", "v = f(v);"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := newWorkspace(t, files{"a.hlsl": source}).fxc("-T ps_5_0 a.hlsl -Fo a.cso")
			if o.status != 1 || len(o.stderr) > 1000 || !regexp.MustCompile(`(?m)^a\.hlsl\([0-9,-]+\): error`).MatchString(o.stderr) {
				t.Errorf("exit status %d\n%.1200s", o.status, o.stderr)
			}
		})
	}
}

// Each source is within every limit on a single thing, and their product is too much. These take
// much memory, so they run one at a time, and with the stack that a 32-bit host allows.
func TestLimitsInCombination(t *testing.T) {
	const stackOf32Bits = 250_000_000
	defer debug.SetMaxStack(debug.SetMaxStack(stackOf32Bits))
	chain := func(call string) string {
		return pixelShader("float4 f0(float4 x) { return x; }\n"+lines(40, "float4 f%[1]d(float4 x) { "+call+" }"), "v = f40(v);")
	}
	const deep, large = "nested more than", "MiB of instructions and variables"
	for name, c := range map[string]struct{ profile, source, want string }{
		"sums in calls":     {"ps_5_0", chain("return f%[2]d(x)" + strings.Repeat("+x", 4000) + ";"), deep},
		"swizzles in calls": {"ps_5_0", chain("return f%[2]d(x)" + strings.Repeat(".yzwx", 4000) + ";"), deep},
		"large locals":      {"ps_5_0", pixelShader("", lines(2000, "float4 a%[1]d[65536]; a%[1]d[7] = v; v += a%[1]d[7];")), large},
		"inlined locals": {"ps_5_0", pixelShader("float4 f0(float4 x) { float4 a[65536]; a[7] = x; return a[7]; }\n"+
			lines(12, "float4 f%[1]d(float4 x) { return f%[2]d(f%[2]d(x)); }"), "v = f12(v);"), large},
		"uniforms in shaders": {"fx_5_0", lines(2000, "float u%[1]d;") + "float4 main(uniform float k) : SV_Target { return k; }\n" +
			"technique11 {" + lines(2000, "pass { SetPixelShader(CompileShader(ps_5_0, main(%[1]d))); }") + "}", large},
		"indices into an array": {"ps_5_0", pixelShader("float4x4 a[65536];", strings.Repeat("v += a[v.x][0];\n", 2000)), "steps"},
	} {
		o := newWorkspace(t, files{"a.hlsl": c.source}).fxc("-T " + c.profile + " a.hlsl -Fo a.cso")
		if o.status != 1 || len(o.stderr) > 1000 || !strings.Contains(o.stderr, c.want) {
			t.Errorf("%s: exit status %d\n%.1200s", name, o.status, o.stderr)
		}
	}
}

func TestErrorLimit(t *testing.T) {
	source := pixelShader(lines(1000, "Texture2D t%[1]d; // %[2]d"), lines(1000, "v += t%d.Load(%d);"))
	o := newWorkspace(t, files{"a.hlsl": source}).fxc("-T ps_5_0 a.hlsl -Fo a.cso")
	if n := strings.Count(o.stderr, ": error X"); o.status != 1 || n != 100 {
		t.Errorf("exit status %d, with %d errors", o.status, n)
	}
}

func TestResponseFileLimits(t *testing.T) {
	w := newWorkspace(t, files{"self": "@self", "wide": strings.Repeat("@wider ", 1000), "wider": strings.Repeat("/Od ", 1000)})
	for arg, want := range map[string]string{"@self": "nested more than", "@wide": "holds more than"} {
		if o := w.fxc(arg); o.status != 2 || !strings.Contains(o.stderr, want) {
			t.Errorf("%s: %+v", arg, o)
		}
	}
}
