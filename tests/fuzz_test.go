package tests

import (
	"errors"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/irtext"
)

// onlyValidatorRefuses reports whether a refusal is of code that we made. As in fxc, the validator
// also gets to refuse a source's own maxvertexcount.
func onlyValidatorRefuses(source, profile string, refusal *hlslpipe.Error) bool {
	last := refusal.Diagnostics[len(refusal.Diagnostics)-1]
	if isFrontEnds := last.Code >= 1000 && last.Code < 4000; isFrontEnds || strings.Contains(last.Message, "output vertex count") {
		return false
	}
	_, err := hlslpipe.Compile([]byte(source), hlslpipe.Options{Profile: profile, Flags: hlslpipe.SkipValidation})
	return err == nil
}

// FuzzCompile takes HLSL through all stages. Its seeds are the lit tests' sources, at the profiles that they name.
func FuzzCompile(f *testing.F) {
	profiles := target.Names()
	add := func(source string) {
		for i, profile := range profiles {
			if strings.Contains(source, profile+" ") {
				f.Add(source, uint8(i))
			}
		}
	}
	add(lighting(f) + "// ps_2_0 ps_3_0 ps_4_0_level_9_1 ps_5_0 ")
	add(spriteEffect + "// fx_2_0 ")
	for _, pattern := range []string{"*/*.hlsl", "*/*/*.hlsl", "*/*/*.fx"} {
		paths, _ := filepath.Glob(pattern) // the patterns are well formed
		for _, path := range paths {
			add(readFile(f, path))
		}
	}
	empty := f.TempDir()
	f.Fuzz(func(t *testing.T, source string, pick uint8) {
		profile := profiles[int(pick)%len(profiles)]
		result, err := hlslpipe.Compile([]byte(source), hlslpipe.Options{Profile: profile})
		if refusal, ok := errors.AsType[*hlslpipe.Error](err); ok {
			if onlyValidatorRefuses(source, profile, refusal) {
				t.Fatalf("%s: invalid code was generated: %v", profile, err)
			}
			return
		} else if err != nil {
			t.Fatalf("%s: %v", profile, err)
		}
		if strings.HasPrefix(profile, "rootsig") || strings.Contains(source, "__FILE__") {
			return
		}
		if o := (workspace{t, empty}).pipe(source, profile); o.stdout != string(result.Bytecode) {
			t.Fatalf("%s: the pipe gives other bytes, with exit status %d\n%s", profile, o.status, o.stderr)
		}
	})
}

// FuzzStages gives IR text to each stage that reads it. A stage may refuse, but never with an internal error.
func FuzzStages(f *testing.F) {
	for _, pattern := range []string{"*/*.ir", "*/*/*.ir"} {
		paths, _ := filepath.Glob(pattern) // the patterns are well formed
		for _, path := range paths {
			f.Add(regexp.MustCompile(`(?m)^\s*;.*\n`).ReplaceAllString(readFile(f, path), ""))
		}
	}
	empty := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := irtext.Parse("fuzz.ir", []byte(text)); err != nil {
			return
		}
		run := func(input, tool string) outcome {
			o := workspace{t, empty}.feed(input, tool)
			if o.status > 1 {
				t.Fatalf("%s: exit status %d\n%s", tool, o.status, o.stderr)
			}
			return o
		}
		run(text, "hlsl-asm")
		for _, input := range []string{text, run(text, "hlsl-opt").stdout} {
			run(run(input, "hlsl-lower-sm1").stdout, "hlsl-asm")
			run(run(input, "hlsl-lower-sm4").stdout, "hlsl-asm")
		}
	})
}
