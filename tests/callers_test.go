package tests

import (
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe"
)

// Each test here runs the command line of a real build, and reads the output as that build does.

func headerBytes(t *testing.T, array string) string {
	t.Helper()
	m := regexp.MustCompile(`^\s*\{([0-9,\s]+)\};\s*$`).FindStringSubmatch(array)
	if m == nil {
		t.Fatalf("not an array of numbers alone: %q", array)
	}
	var code []byte
	for number := range strings.SplitSeq(m[1], ",") {
		n, err := strconv.ParseUint(strings.TrimSpace(number), 10, 8)
		if err != nil {
			t.Fatal(err)
		}
		code = append(code, byte(n))
	}
	return string(code)
}

func arrayNamed(t *testing.T, header, name string) string {
	t.Helper()
	_, array, ok := strings.Cut(header, "\nconst BYTE "+name+"[] =")
	if !ok {
		t.Fatalf("the header has no array %s:\n%s", name, header)
	}
	return headerBytes(t, array)
}

func reflect(t *testing.T, code, profile string) *hlslpipe.Reflection {
	t.Helper()
	r, err := hlslpipe.Reflect([]byte(code))
	if err != nil {
		t.Fatal(err)
	}
	if !strings.HasPrefix(r.Profile, profile) {
		t.Errorf("the profile is %s, not %s", r.Profile, profile)
	}
	return r
}

func TestCallerEbitengine(t *testing.T) {
	w := newWorkspace(t, files{"0.hlsl": lighting(t)})
	for profile, entry := range map[string]string{"vs_4_0": "vertex", "ps_4_0": "main"} {
		w.must(w.feed("", "hlsl-fxc", "/nologo", "/O3", "/T", profile, "/E", entry, "/Fo", w.path("0.fxc"), w.path("0.hlsl")))
		reflect(t, w.read("0.fxc"), profile)
	}
}

// Gio tries level 9 first, and counts on a failure to move on to 4_0.
func TestCallerGio(t *testing.T) {
	w := newWorkspace(t, files{
		"fits.hlsl":   lighting(t),
		"bits.hlsl":   "Texture2D<uint> t; float4 main(float2 p : P) : SV_Target { return t.Load(int3(p, 0)) >> 3; }",
		"kernel.hlsl": "RWByteAddressBuffer b; [numthreads(32, 1, 1)] void main(uint i : SV_GroupIndex) { b.Store(4 * i, i); }",
	})
	w.must(w.fxc("/Fo shader.bin /T ps_4_0_level_9_1 /E main fits.hlsl"))
	if !strings.Contains(w.read("shader.bin"), "Aon9") {
		t.Error("the container has no Direct3D 9 half")
	}
	if o := w.fxc("/Fo shader.bin /T ps_4_0_level_9_1 /E main bits.hlsl"); o.status != 1 {
		t.Errorf("level 9 must refuse: %+v", o)
	}
	w.must(w.fxc("/Fo shader.bin /T ps_4_0 /E main bits.hlsl"))
	reflect(t, w.read("shader.bin"), "ps_4_0")
	w.must(w.fxc("/Fo shader.bin /T cs_5_0 /E main kernel.hlsl"))
	if threads := reflect(t, w.read("shader.bin"), "cs_5_0").Threads; threads != [3]int{32, 1, 1} {
		t.Errorf("the group is %v", threads)
	}
}

const spriteEffect = `
float4x4 transform;
sampler image;
void place(inout float4 p : POSITION, inout float2 uv : TEXCOORD0) { p = mul(p, transform); }
float4 paint(float2 uv : TEXCOORD0) : COLOR { return tex2D(image, uv); }
technique Sprite { pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 paint(); } }
`

// FNA's reader looks up each name of a constant table among the effect's parameters.
func TestCallerFNA(t *testing.T) {
	w := newWorkspace(t, files{"x.fx": spriteEffect})
	if o := w.fxc("/T fx_2_0 x.fx /Fo x.fxb"); o.status != 0 {
		t.Fatal(o.stderr)
	}
	effect := w.read("x.fxb")
	if !strings.HasPrefix(effect, "\x01\x09\xff\xfe") {
		t.Fatalf("no effect starts with %q", effect[:4])
	}
	var names []string
	parameters, _, _ := strings.Cut(effect, "CTAB")
	for _, shader := range reflect(t, effect, "fx_2_0").Shaders {
		for _, b := range shader.Bindings {
			if strings.Contains(parameters, b.Name+"\x00") {
				names = append(names, b.Name)
			}
		}
	}
	if slices.Sort(names); !slices.Equal(names, []string{"image", "transform"}) {
		t.Errorf("the constants that are parameters: %v", names)
	}
}

// Firefox joins each value to its flag, and takes the first bracketed path of each line as a dependency.
func TestCallerFirefox(t *testing.T) {
	w := newWorkspace(t, files{"gfx/compositor.hlsl": `#include "blend.hlslh"`, "gfx/blend.hlslh": lighting(t)})
	stdout := w.must(w.fxc("-nologo -Tvs_4_0 gfx/compositor.hlsl -Evertex -VnQuadVS -Vi -DLIGHTS=1 -Fhtmp.h"))
	var dependencies []string
	for _, m := range regexp.MustCompile(`(?m)^[^[\n]*\[([^\]]+)\]`).FindAllStringSubmatch(stdout, -1) {
		if _, err := os.Stat(w.path(m[1])); err == nil {
			dependencies = append(dependencies, m[1])
		}
	}
	if !slices.Contains(dependencies, "gfx/blend.hlslh") {
		t.Errorf("the dependencies are %v, from:\n%s", dependencies, stdout)
	}
	reflect(t, arrayNamed(t, w.read("tmp.h"), "QuadVS"), "vs_4_0")
}

// Zed turns everything after the first = that follows "const BYTE" into Rust.
func TestCallerZed(t *testing.T) {
	w := newWorkspace(t, files{"shaders.hlsl": lighting(t)})
	w.must(w.feed("", "hlsl-fxc", "/T", "ps_4_1", "/E", "main", "/Fh", w.path("quad_ps.h"), "/Vn", "QUAD_BYTES", "/O3", w.path("shaders.hlsl")))
	_, definition, _ := strings.Cut(w.read("quad_ps.h"), "const BYTE")
	_, array, _ := strings.Cut(definition, "=")
	if headerBytes(t, array) != w.must(w.fxc("/T ps_4_1 /O3 shaders.hlsl /Fo -")) {
		t.Error("the header's bytes are not those of /Fo")
	}
}

func TestCallerDirectXTK(t *testing.T) {
	w := newWorkspace(t, files{"Basic.fx": lighting(t), "Compiled/.keep": ""})
	for _, profile := range []string{"ps_4_0_level_9_1", "ps_4_0", "ps_5_1"} {
		w.must(w.fxc(`Basic.fx /nologo /WX /Ges /Zi /Zpc /Qstrip_reflect /Qstrip_debug /T` + profile +
			` /Emain /FhCompiled\Basic_main.inc /FdCompiled\Basic_main.pdb /VnBasic_main`))
		r := reflect(t, arrayNamed(t, w.read("Compiled/Basic_main.inc"), "Basic_main"), profile[:6])
		if len(r.Bindings) != 0 || len(r.Inputs) != 3 {
			t.Errorf("%s: stripping left %d bindings and %d inputs", profile, len(r.Bindings), len(r.Inputs))
		}
	}
}

// MSBuild's FXC task, which CMake's VS_SHADER_FLAGS feeds too, quotes joined values in a UTF-16 response file.
func TestCallerMSBuild(t *testing.T) {
	w := newWorkspace(t, files{
		"My Shaders/lit.hlsl": `#include "all.hlsli"`, "Shared Code/all.hlsli": lighting(t), "x64/Debug/.keep": "",
		"tmp.rsp": utf16Text(`/I"Shared Code\\" /Zi /E"main" /Od /D "LIGHTS=1" /Fo"x64\Debug\lit.cso" /T ps_5_0 /nologo "My Shaders\lit.hlsl"`+"\r\n", false),
	})
	w.must(w.fxc("@tmp.rsp"))
	reflect(t, w.read("x64/Debug/lit.cso"), "ps_5_0")
}

// bgfx reads "(line,col", sokol-shdc splits at colons, and ANGLE looks for "error X3531:" to retry with other flags.
func TestCallersThatReadMessages(t *testing.T) {
	w := newWorkspace(t, files{
		"a.hlsl": "float4 main() : SV_Target {\n  return tint;\n}",
		"b.hlsl": "sampler s[2]; float4 main(float4 v : TEXCOORD) : COLOR { [loop] for (int i = 0; i < 2; i++) v += tex2D(s[i], v.xy); return v; }",
	})
	want := regexp.MustCompile(`^a\.hlsl\(2,10(-13)?\): error X3004: .*tint.*\ncompilation failed; no code produced\n$`)
	if o := w.fxc("/T ps_4_0 a.hlsl"); o.status != 1 || !want.MatchString(o.stderr) {
		t.Errorf("%+v", o)
	}
	if o := w.fxc("/T ps_3_0 b.hlsl"); o.status != 1 || !strings.Contains(o.stderr, "error X3531:") {
		t.Errorf("%+v", o)
	}
}
