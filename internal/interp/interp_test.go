package interp

import (
	"errors"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/irtext"
)

func load(t testing.TB, text string) *Program {
	t.Helper()
	m, err := irtext.Parse("test.ir", []byte("hlslir 1\n"+text))
	if err != nil {
		t.Fatal(err)
	}
	u := m.Units[len(m.Units)-1]
	if err := ir.Verify(u); err != nil {
		t.Fatal(err)
	}
	p, err := Load(m, u)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// pixelShader wraps the body of a function that reads @u, @n and @uv and writes @color.
func pixelShader(body string) string {
	return `target ps_5_0
@u = uniform f32x4
@n = uniform i32
@table = uniform [2 x f32x4]
@tex = uniform texture2d<f32x4>
@other = uniform texture2d<f32x4>
@s = uniform sampler
@uv = input f32x4 semantic(TEXCOORD0)
@color = output f32x4 semantic(SV_Target)
entry func @main() {
  $t = local [2 x f32x4]
  %u = load f32x4 @u
  %n = load i32 @n
  %uv = load f32x4 @uv
` + strings.ReplaceAll(body, "; ", "\n") + "\n}\n"
}

func TestCompareAccepts(t *testing.T) {
	for name, pair := range map[string][2]string{
		"reassociation": {
			"%a = mul f32x4 %u, 1000.1; %b = add f32x4 %a, %uv; %c = sub f32x4 %b, %a; store @color, %c",
			"store @color, %uv",
		},
		"a step after rounding": {
			"%a = mul f32x4 %u, 41; %b = div f32x4 %a, 41; %c = floor f32x4 %b; store @color, %c",
			"%a = mul f32x4 %u, 41; %b = mul f32x4 %a, 0.024390243; %c = floor f32x4 %b; store @color, %c",
		},
		"any value for an undefined one": {
			"%a = load f32x4 $t[0]; %b = sat f32x4 %a; store @color, %b",
			"store @color, %u",
		},
		"a read out of range": {
			"%i = add i32 %n, 20; %a = load f32x4 @table[%i]; %b = mul f32x4 %a, %u; store @color, %b",
			"store @color, (0.0, 0.0, 0.0, 0.0)",
		},
		"no infinities": {
			"%a = div f32x4 %u, 0; %b = mul f32x4 %a, 0; store @color, %b",
			"store @color, (0.0, 0.0, 0.0, 0.0)",
		},
		"an output that was not written": {"store @color.xy, %u.xy", "store @color, %u"},
	} {
		if _, err := (Comparison{Seeds: 16}).Run(load(t, pixelShader(pair[0])), load(t, pixelShader(pair[1]))); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestCompareRefuses(t *testing.T) {
	const sample = "%a = sample f32x4 @tex, @s, %w.xy; store @color, %a"
	for name, pair := range map[string][2]string{
		"a swizzle":         {"store @color, %u", "store @color, %u.xywz"},
		"a small error":     {"%a = mul f32x4 %u, 0.1; store @color, %a", "%a = mul f32x4 %u, 0.1001; store @color, %a"},
		"a tie":             {"%c = lt i32 %n, 1; discard %c", "%c = le i32 %n, 1; discard %c"},
		"a lost store":      {"store @color, %u", "store @color.xyz, %u.xyz"},
		"an undefined read": {"store @color, %u", "%a = load f32x4 $t[1]; store @color, %a"},
		"a texture":         {"%w = mov f32x4 %uv; " + sample, "%w = mov f32x4 %uv; " + strings.Replace(sample, "@tex", "@other", 1)},
		"an endless loop":   {"store @color, %u", "loop {; }; store @color, %u"},
		"a derivative in varying flow": {
			"%w = mul f32x4 %uv, %uv; %d = ddx f32x4 %w; %f = mul f32 %uv.x, 16; %g = frac f32 %f; %c = lt f32 %g, 0.5; if %c {; store @color, %d; }",
			"%w = mul f32x4 %uv, %uv; %f = mul f32 %uv.x, 16; %g = frac f32 %f; %c = lt f32 %g, 0.5; if %c {; %d = ddx f32x4 %w; store @color, %d; }",
		},
	} {
		_, err := Comparison{Seeds: 16, MaxSteps: 1000}.Run(load(t, pixelShader(pair[0])), load(t, pixelShader(pair[1])))
		if _, ok := errors.AsType[*Mismatch](err); !ok {
			t.Errorf("%s: got %v, want a mismatch", name, err)
		}
	}
}

func TestStepLimit(t *testing.T) {
	p := load(t, pixelShader("loop {; }"))
	if _, err := p.Run(Inputs{}, Options{MaxSteps: 100}); !errors.Is(err, ErrStepLimit) {
		t.Errorf("got %v", err)
	}
	if tally, err := (Comparison{MaxSteps: 100}).Run(p, p); err != nil || tally.Agreed != 0 || tally.Skipped == 0 {
		t.Errorf("got %+v, %v", tally, err)
	}
}

func BenchmarkRun(b *testing.B) {
	p := load(b, pixelShader(`%sum = loop (%i = 0, %acc = %u) -> f32x4 {; %done = ge i32 %i, 20; if %done {; break %acc; }
		%a = sample f32x4 @tex, @s, %acc.xy; %more = mad f32x4 %a, %uv, %acc; %next = add i32 %i, 1; continue %next, %more; }; store @color, %sum`))
	for b.Loop() {
		if _, err := p.Run(Inputs{Seed: 1}, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
