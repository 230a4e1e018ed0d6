package tests

import (
	"bytes"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe"
	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/internal/gen"
	"github.com/hlslpipe/hlslpipe/internal/interp"
	"github.com/hlslpipe/hlslpipe/ir"
)

// firstShader returns the first shader of an fx_2_0 effect, or nil if it does not fit its profile.
func firstShader(t *testing.T, source string, flags hlslpipe.Flags) (p *interp.Program, hasPreshader bool) {
	t.Helper()
	result, err := hlslpipe.Compile([]byte(source), hlslpipe.Options{Profile: "fx_2_0", Flags: flags})
	if err != nil {
		return nil, false
	}
	m, err := driver.Disassemble("effect", result.Bytecode)
	if err == nil {
		p, err = interp.Load(m, m.Units[1])
	}
	if err != nil {
		t.Fatal(err)
	}
	return p, m.Units[1].Preshader != nil
}

func TestPreshadersKeepTheMeaningOfRandomShaders(t *testing.T) {
	const seeds = 100
	extracted := 0
	for seed := range uint64(seeds) {
		source := gen.Program(seed, ir.Target{Stage: ir.Effect, Major: 2}, gen.Options{})
		want, _ := firstShader(t, source, hlslpipe.NoPreshader)
		if want == nil {
			continue
		}
		got, hasPreshader := firstShader(t, source, 0)
		if got == nil {
			t.Errorf("seed %d: it compiles only without a preshader", seed)
		} else if _, err := (interp.Comparison{}).Run(want, got); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		} else if hasPreshader {
			extracted++
		}
	}
	if extracted < seeds/4 {
		t.Errorf("only %d shaders had a preshader", extracted)
	}
}

// manyShaders is an effect with a shader for each of n passes. Those from firstBad on overflow their profile.
func manyShaders(n, firstBad int) []byte {
	var b strings.Builder
	b.WriteString("float k;\n")
	for i := range n {
		fmt.Fprintf(&b, "float4 f%d(float4 v : TEXCOORD0) : COLOR0 { for (int i = 0; i < %d; i++) v = frac(v * v.x + sin(k + %d)); return v; }\n",
			i, 2+100*min(i/firstBad, 1), i)
	}
	b.WriteString("technique {\n")
	for i := range n {
		fmt.Fprintf(&b, "pass { PixelShader = compile ps_2_0 f%d(); }\n", i)
	}
	return []byte(b.String() + "}\n")
}

func TestConcurrentShadersOfAnEffectMatchASerialRun(t *testing.T) {
	const shaders = 24
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	compile := func(cores int) (code []byte, failure string) {
		runtime.GOMAXPROCS(cores)
		result, err := hlslpipe.Compile(manyShaders(shaders, shaders), hlslpipe.Options{Profile: "fx_2_0"})
		if err != nil {
			t.Fatal(err)
		}
		if _, err = hlslpipe.Compile(manyShaders(shaders, shaders/2), hlslpipe.Options{Profile: "fx_2_0"}); err == nil {
			t.Fatal("the shaders that are too long compiled")
		}
		return result.Bytecode, err.Error()
	}
	wantCode, wantFailure := compile(1)
	if code, failure := compile(8); !bytes.Equal(code, wantCode) || failure != wantFailure {
		t.Errorf("the bytes or the messages differ:\n%s\n%s", wantFailure, failure)
	}
}

func BenchmarkEffect(b *testing.B) {
	source := manyShaders(64, 64)
	for b.Loop() {
		if _, err := hlslpipe.Compile(source, hlslpipe.Options{Profile: "fx_2_0"}); err != nil {
			b.Fatal(err)
		}
	}
}
