package interp

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hlslpipe/hlslpipe/irtext"
)

// FuzzRun checks that valid IR of any level gives a result or a message, and never a panic.
func FuzzRun(f *testing.F) {
	f.Add([]byte("hlslir 1\n" + pixelShader("%a = sample f32x4 @tex, @s, %uv.xy; %b = load f32x4 @table[%n]; %c = ddx f32x4 %a; store @color, %c")))
	lowered, _ := filepath.Glob("../dxbc/testdata/*.ir") // the pattern is well formed
	for _, name := range lowered {
		text, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		m, err := irtext.Parse("fuzz.ir", text)
		for i := 0; err == nil && i < len(m.Units); i++ {
			var p *Program
			if p, err = Load(m, m.Units[i]); err != nil {
				return
			}
			if result, err := p.Run(Inputs{Seed: 1}, Options{MaxSteps: 200}); (result == nil) == (err == nil) {
				t.Errorf("result %v, error %v", result, err)
			}
		}
	})
}
