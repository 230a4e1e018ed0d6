package tests

import (
	"testing"

	"github.com/hlslpipe/hlslpipe"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/internal/front"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/irtext"
)

func check(b *testing.B, err error) {
	if err != nil {
		b.Helper()
		b.Fatal(err)
	}
}

func BenchmarkStage(b *testing.B) {
	long := pixelShader("float4 k[32];", lines(200, "if (v.x > k[%[1]d %% 32].y) v = frac(v.yzwx * k[%[2]d %% 32] + %[1]d); else v.zw += 1;"))
	for _, shader := range []struct{ name, source string }{
		{"small", pixelShader("float4 tint;", "v *= tint;")}, {"typical", lighting(b)}, {"long", long},
	} {
		for _, profile := range []string{"ps_3_0", "ps_5_0"} {
			b.Run("shader="+shader.name+"/profile="+profile, func(b *testing.B) { benchmarkStages(b, shader.source, profile) })
		}
	}
}

func benchmarkStages(b *testing.B, source, profile string) {
	config, err := driver.ParseConfig("passes.toml", hlslpipe.DefaultPasses())
	check(b, err)
	c := driver.Compilation{Passes: pass.Manager{Config: config}, Log: &diag.Log{}}
	request := front.Request{Input: front.Input{Name: "a.hlsl", Source: []byte(source)}}
	request.Target, _ = ir.ParseTarget(profile)

	m, err := c.Parse(b.Context(), request)
	check(b, err)
	parsed := irtext.Print(m)
	check(b, c.Optimize(b.Context(), m))
	optimized := irtext.Print(m)
	check(b, c.Lower(b.Context(), m))
	code, err := driver.Assemble(m, false)
	check(b, err)

	// A stage that changes its input gets a fresh one each time, off the clock.
	stage := func(name string, input []byte, run func(fresh *ir.Module) error) {
		b.Run("stage="+name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				var fresh *ir.Module
				if input != nil {
					b.StopTimer()
					fresh, err = irtext.Parse("a.ir", input)
					check(b, err)
					b.StartTimer()
				}
				check(b, run(fresh))
			}
		})
	}
	stage("parse", nil, func(*ir.Module) error { _, err := c.Parse(b.Context(), request); return err })
	stage("opt", parsed, func(m *ir.Module) error { return c.Optimize(b.Context(), m) })
	stage("lower", optimized, func(m *ir.Module) error { return c.Lower(b.Context(), m) })
	stage("asm", nil, func(*ir.Module) error { _, err := driver.Assemble(m, false); return err })
	stage("dis", nil, func(*ir.Module) error { _, err := driver.Disassemble("a.cso", code); return err })
	stage("read-ir", nil, func(*ir.Module) error { _, err := irtext.Parse("a.ir", parsed); return err })
	stage("print-ir", parsed, func(m *ir.Module) error { irtext.Print(m); return nil })
	stage("all", nil, func(*ir.Module) error {
		_, err := hlslpipe.Compile(request.Source, hlslpipe.Options{Profile: profile})
		return err
	})
}

// BenchmarkCommand is all that a run of hlsl-fxc does on a tiny shader: flags, passes.toml and files.
func BenchmarkCommand(b *testing.B) {
	w := newWorkspace(b, files{"a.hlsl": pixelShader("", "")})
	b.ReportAllocs()
	for b.Loop() {
		w.must(w.fxc("-T ps_5_0 a.hlsl -Fo a.cso"))
	}
}
