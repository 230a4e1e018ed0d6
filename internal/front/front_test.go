package front

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

func request(flags, source string) Request {
	req := Request{Input: Input{Name: "a.hlsl", Source: []byte(source)}, Entry: "main"}
	req.Target, _ = ir.ParseTarget("ps_5_0")
	for flag := range strings.FieldsSeq(flags) {
		if target, ok := ir.ParseTarget(flag); ok {
			req.Target = target
		}
		req.Options.Compatible = req.Options.Compatible || flag == "-Gec"
		req.Options.Strict = req.Options.Strict || flag == "-Ges"
	}
	return req
}

// verdict spells a log as testdata/messages.txt does.
func verdict(log *diag.Log) string {
	var warnings []string
	for _, m := range log.Messages {
		if m.Severity == diag.Error {
			return fmt.Sprint("E", m.Code)
		}
		warnings = append(warnings, fmt.Sprint("W", m.Code))
	}
	if warnings == nil {
		return "ok"
	}
	return strings.Join(slices.Compact(warnings), ",")
}

type messageCase struct {
	line int
	want string
	req  Request
}

func messageCases(tb testing.TB) []messageCase {
	text, err := os.ReadFile("testdata/messages.txt")
	if err != nil {
		tb.Fatal(err)
	}
	var cases []messageCase
	for i, line := range strings.Split(string(text), "\n") {
		if line == "" || line[0] == '#' {
			continue
		}
		want, source, _ := strings.Cut(line, " ")
		flags := ""
		if source = strings.TrimSpace(source); source[0] == '-' {
			flags, source, _ = strings.Cut(source, " :: ")
		}
		if !strings.Contains(source, "main") {
			globals, body, _ := strings.Cut(source, "@")
			source = globals + " float4 main() : SV_Target { " + body + " return 0; }"
		}
		cases = append(cases, messageCase{i + 1, want, request(flags, source)})
	}
	return cases
}

func TestMessages(t *testing.T) {
	for _, c := range messageCases(t) {
		var log diag.Log
		m := Compile(c.req, &log)
		if got := verdict(&log); got != c.want || (m == nil) != log.Failed() {
			t.Errorf("line %d: %s: got %s %v, want %s", c.line, c.req.Source, got, log.Messages, c.want)
		}
	}
}

func repeat(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i+1, i)
	}
	return b.String()
}

func TestLimits(t *testing.T) {
	const big = "struct Big { float4x4 a[65536]; };\n"
	for want, source := range map[string]string{
		"has more than 4194304 components": big + "struct Bigger { Big b[5]; };",
		"nested more than 200 deep":        "struct S0 { int a; };" + repeat(300, "struct S%d { S%d a; };"),
		"more than 1000 overloads":         repeat(1100, "struct S%[1]d { int a%[2]d; }; void f(S%[1]d s) {}"),
		"more than 200 bases":              "struct S0 { int a; };" + repeat(300, "struct S%d : S%d {};"),
		"more than 33554432 components":    big + repeat(40, "void f%d() { Big b%d = (Big)0; }"),
	} {
		var log diag.Log
		if Compile(request("", source), &log) != nil || !strings.Contains(log.Messages[0].Text, want) {
			t.Errorf("got %v, want a message with %q", log.Messages[0], want)
		}
	}
}

func FuzzFrontEnd(f *testing.F) {
	for _, c := range messageCases(f) {
		f.Add(string(c.req.Source), uint8(c.line))
	}
	profiles := []string{"ps_5_0", "ps_3_0", "vs_4_0_level_9_1", "cs_5_1", "fx_5_0", "fx_2_0", "ps_4_0 -Gec"}
	f.Fuzz(func(t *testing.T, source string, profile uint8) {
		var log diag.Log
		m := Compile(request(profiles[int(profile)%len(profiles)], source), &log)
		if (m == nil) != log.Failed() {
			t.Fatalf("the module is %v with the messages %v", m, log.Messages)
		} else if m == nil {
			return
		}
		for _, u := range m.Units {
			if err := ir.Verify(u); err != nil {
				t.Fatal(err)
			}
		}
	})
}

// BenchmarkCompile reads a library of which the entry point uses little, as most shaders do.
func BenchmarkCompile(b *testing.B) {
	source := "#define SQUARE(x) ((x) * (x))\nstruct Light { float3 position; float4 color; };\n" +
		"cbuffer Frame { float4x4 view; Light lights[8]; };\nfloat4 shade0(float3 p, float3 n) { return p.xyzz; }\n" +
		repeat(500, `// Sums the diffuse light at a point.
float4 shade%d(float3 p, float3 n) {
	float4 sum = float4(0.1, 0.1, 0.1, 1);
	for (int i = 0; i < 8; i++) {
		float3 toLight = lights[i].position - mul(float4(p, 1), view).xyz;
		if (dot(toLight, n) > 0)
			sum += lights[i].color * saturate(dot(normalize(toLight), n)) / SQUARE(length(toLight));
	}
	return sum + shade%d(p, -n);
}
`) + "float4 main(float3 p : P, float3 n : N) : SV_Target { return shade1(p, n); }"
	req := request("", source)
	b.SetBytes(int64(len(source)))
	b.ReportAllocs()
	for b.Loop() {
		if log := new(diag.Log); Compile(req, log) == nil {
			b.Fatal(log.Messages)
		}
	}
}

func TestSuggestion(t *testing.T) {
	for body, want := range map[string]string{"return colour;": "color", "return Saturate(color);": "saturate"} {
		var log diag.Log
		Compile(request("", "float4 main(float4 color : C) : SV_Target { "+body+" }"), &log)
		if got := log.Messages[0].Hint; got != "did you mean '"+want+"'?" {
			t.Errorf("%s: got the hint %q, want %s", body, got, want)
		}
	}
}
