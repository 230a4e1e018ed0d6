package hlslpipe

import (
	"context"
	"errors"
	"io/fs"
	"strings"
	"testing"
	"time"
)

// watchedContext calls a function each time that a stage looks at it. It has no Done channel, so
// only those looks can end a compilation.
type watchedContext struct {
	context.Context
	look func() error
}

func (w watchedContext) Err() error { return w.look() }

func longShader(statements int) []byte {
	return []byte("#define STEP v = frac(v.yzwx * k[1]) + f(v.x);\nfloat4 k[2];\n" +
		"float f(float x) { for (int i = 0; i < 3; i++) if (x > i) x = sin(x); return x; }\n" +
		"float4 main(float4 v : TEXCOORD) : SV_Target {\n" + strings.Repeat("STEP\n", statements) + "return v;\n}\n")
}

// Wherever the context ends, the compilation stops at once, and with the context's error.
func TestCancelAtAnyMoment(t *testing.T) {
	for _, profile := range []string{"ps_3_0", "ps_5_0"} {
		run := func(lastLook int) (looks int, err error) {
			ctx := watchedContext{context.Background(), func() error {
				looks++
				if looks > lastLook {
					return context.Canceled
				}
				return nil
			}}
			_, err = CompileContext(ctx, longShader(20), Options{Profile: profile})
			return looks, err
		}
		total, err := run(1 << 30)
		if err != nil {
			t.Fatal(err)
		}
		for last := 0; last < total; last += 1 + last/8 {
			if looks, err := run(last); !errors.Is(err, context.Canceled) || looks != last+1 {
				t.Errorf("%s, cancelled after %d of %d looks: %d looks, %v", profile, last, total, looks, err)
			}
		}
	}
}

func TestFrontEndLooksAtTheContext(t *testing.T) {
	const statements = 10_000
	many := strings.Repeat("v = v;\n", statements)
	for stage, source := range map[string]string{
		"skipped text": "#if 0\n" + many + "#endif\n#error",
		"macros":       "#define NONE(x)\n#define MANY NONE(" + strings.Repeat("v ", 4*statements) + ")\nMANY\n#error",
		"parser":       "void f(float v) {" + many + "}}",
	} {
		looks := 0
		ctx := watchedContext{context.Background(), func() error { looks++; return nil }}
		_, err := CompileContext(ctx, []byte(source), Options{Profile: "ps_4_0"})
		if !errors.As(err, new(*Error)) || looks < statements/500 {
			t.Errorf("%s: %d looks, %v", stage, looks, err)
		}
	}
}

func TestCancelWhileAnIncludeBlocks(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	blocking := openFunc(func(string) (fs.File, error) {
		cancel()
		<-t.Context().Done()
		return nil, fs.ErrNotExist
	})
	_, err := CompileContext(ctx, []byte(`#include "a.h"`), Options{Profile: "ps_4_0", Includes: blocking})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkCancel reports the longest time for which work could outlast its context.
func BenchmarkCancel(b *testing.B) {
	var longest time.Duration
	for b.Loop() {
		last := time.Now()
		ctx := watchedContext{context.Background(), func() error {
			longest = max(longest, time.Since(last))
			last = time.Now()
			return nil
		}}
		if _, err := CompileContext(ctx, longShader(1000), Options{Profile: "ps_5_0"}); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(longest.Seconds()*1000, "longest-ms")
}
