package fx

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/hlslpipe/hlslpipe/internal/format/dxbc"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/irtext"
)

// samples returns the effects in testdata, which are spelled as the reader spells them.
func samples(t testing.TB) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob("testdata/*.ir") // the pattern is well formed
	texts := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[filepath.Base(path)] = string(text)
	}
	if len(texts) == 0 {
		t.Fatal("there are no samples")
	}
	return texts
}

func assemble(text string) ([]byte, error) {
	m, err := irtext.Parse("effect.ir", []byte(text))
	if err == nil {
		err = Validate(m)
	}
	if err != nil {
		return nil, err
	}
	return Write(m)
}

func TestReadingGivesWhatWasWritten(t *testing.T) {
	for name, text := range samples(t) {
		code, err := assemble(text)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		m, err := Read(code)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if diff := cmp.Diff(text, string(irtext.Print(m))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
		for length := range len(code) - 4 {
			if _, err := Read(code[:length]); err == nil {
				t.Fatalf("%s: the first %d of %d bytes were accepted", name, length, len(code))
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	const expression = "target fxlc_2_0\nlevel registers\nname(e)\nentry func @main() {\n%s\n}\n"
	pass := func(state string) string { return "effect { technique { pass { state(" + state + ") } } }\n" }
	uses := pass("name(FogEnd) floats(0) expression(e)")
	for _, c := range []struct{ text, want string }{
		{pass("name(Colour) ints(1)"), `no state "Colour"`},
		{pass("name(FogEnd)"), "needs a number for each component"},
		{pass("name(PixelShader) shader(p)"), `no unit "p"`},
		{pass("name(Texture) parameter(t)"), `no parameter "t"`},
		{"@x = uniform f32\n" + pass("name(Texture) parameter(x)"), "cannot take this value"},
		{"@x = uniform f64\n", "cannot hold a value of type f64"},
		{"@x = uniform blend_state\n", "cannot hold an object"},
		{"@x = static f32\n", "uniforms with distinct names"},
		{"effect { group { name(g) } }\n", "no groups"},
		{"effect { technique { annotation(name(a) type(f32x2) floats(1)) } }\n", "a number for each component"},
		{uses + strings.Replace(expression, "%s", "fxlc.iadd oc0.x, c0.x, c0.y", 1), "no instruction of fxlc_2_0"},
		{uses + strings.Replace(expression, "%s", "fxlc.mov oc0.xy, c0.yx", 1), "neighbouring lanes"},
		{uses + strings.Replace(expression, "%s", "fxlc.mov c0.x, c0.y", 1), "cannot write"},
		{uses + strings.Replace(expression, "%s", "fxlc.mov oc0.x, l3.y", 1), "l3 is read, but has no def"},
		{uses + strings.Replace(expression, "%s\n}", "}\nd3d9 { ctab { constant(name(gone) set(c) count(1)) } }", 1), "no parameter of the effect"},
	} {
		if _, err := assemble("hlslir 1\ntarget fx_2_0\n" + c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s\ngives %v, want %q", c.text, err, c.want)
		}
	}
}

// FuzzRead checks that whatever is read is valid IR, and that writing it reaches a fixed point.
func FuzzRead(f *testing.F) {
	for _, text := range samples(f) {
		code, err := assemble(text)
		if err != nil {
			f.Fatal(err)
		}
		if chunks, err := dxbc.Chunks(code); err == nil { // no mutation would get past the checksum
			code = chunks[0].Data
		}
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Read(data)
		if err != nil {
			return
		}
		for _, u := range m.Units {
			if err := ir.Verify(u); err != nil {
				t.Fatal(err)
			}
		}
		_, _ = Listing(m, dxbc.ListingOptions{}) // it may refuse, but not panic
		_ = Validate(m)
		first, err := Write(m)
		if err != nil {
			return
		}
		if m, err = Read(first); err != nil {
			t.Fatalf("what was written cannot be read: %v", err)
		}
		if second, err := Write(m); err != nil || !bytes.Equal(first, second) {
			t.Fatalf("a second round differs: %v", err)
		}
	})
}
