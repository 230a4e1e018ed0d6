package hlslpipe

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"reflect"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
)

const flat = "float4 main() : SV_Target { return 1; }"

func TestConcurrentCompiles(t *testing.T) {
	source, err := os.ReadFile("examples/lighting.hlsl")
	if err != nil {
		t.Fatal(err)
	}
	profiles := []string{"ps_2_0", "ps_3_0", "ps_4_0", "ps_5_0"}
	codes := make([][]byte, 3*len(profiles))
	var all sync.WaitGroup
	for i := range codes {
		all.Go(func() {
			if result, err := Compile(source, Options{Profile: profiles[i%len(profiles)]}); err != nil {
				t.Error(err)
			} else {
				codes[i] = result.Bytecode
			}
		})
	}
	all.Wait()
	for i, code := range codes {
		if !bytes.Equal(code, codes[i%len(profiles)]) {
			t.Errorf("two runs for %s differ", profiles[i%len(profiles)])
		}
	}
}

func TestWarnings(t *testing.T) {
	source := []byte("float3 main(float4 v : V) : SV_Target { return v; }")
	result, err := Compile(source, Options{Profile: "ps_4_0"})
	if err != nil || len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0].String(), "): warning X3206: ") {
		t.Fatalf("got %+v, %v", result, err)
	}
	if _, err := Compile(source, Options{Profile: "ps_4_0", Flags: WarningsAreErrors}); err == nil || !strings.Contains(err.Error(), "error X3206") {
		t.Errorf("as errors: %v", err)
	}
}

func TestBadOptions(t *testing.T) {
	for want, opts := range map[string]Options{
		"Profile is empty":   {},
		"X3506":              {Profile: "ps_7_0"},
		"X3501":              {Profile: "ps_4_0", Entry: "missing"},
		"unknown bits":       {Profile: "ps_4_0", Flags: 1 << 31},
		"no level":           {Profile: "ps_4_0", Optimization: 9},
		"exclude each other": {Profile: "ps_4_0", Flags: RowMajor | ColumnMajor},
	} {
		_, err := Compile([]byte(flat), opts)
		if _, ok := errors.AsType[*Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestEachFlagSetsAnOptionOfItsOwn(t *testing.T) {
	seen := []any{Flags(0).options()}
	for flag := Flags(1); flag < firstUnknownFlag; flag <<= 1 {
		for _, other := range seen {
			if reflect.DeepEqual(flag.options(), other) {
				t.Errorf("flag %#x has no effect of its own", flag)
			}
		}
		seen = append(seen, flag.options())
	}
}

// openFunc is a file system that has only Open.
type openFunc func(name string) (fs.File, error)

func (open openFunc) Open(name string) (fs.File, error) { return open(name) }

func TestIncludesStayInsideTheFileSystem(t *testing.T) {
	files := fstest.MapFS{"lib/Flat.h": {Data: []byte(flat)}}
	watched := openFunc(func(name string) (fs.File, error) {
		if !fs.ValidPath(name) {
			t.Errorf("asked for %q", name)
		}
		return files.Open(name)
	})
	for include, found := range map[string]bool{`..\lib\flat.h`: true, "../../lib/Flat.h": false, "/lib/Flat.h": false, "../go.mod": false} {
		_, err := Compile([]byte(`#include "`+include+`"`), Options{Profile: "ps_4_0", Name: "src/a.hlsl", Includes: watched})
		if (err == nil) != found || !found && !strings.Contains(err.Error(), "X1507") {
			t.Errorf("%s: %v", include, err)
		}
	}
	if _, err := Compile([]byte(`#include "examples/lighting.hlsl"`), Options{Profile: "ps_4_0"}); err == nil {
		t.Error("a file was read from the working directory")
	}
}

func TestCancelWhileCompiling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	cancelling := openFunc(func(name string) (fs.File, error) {
		cancel()
		return fstest.MapFS{"a.h": {Data: []byte(flat)}}.Open(name)
	})
	if _, err := CompileContext(ctx, []byte(`#include "a.h"`), Options{Profile: "ps_4_0", Includes: cancelling}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestPanicBecomesAnError(t *testing.T) {
	broken := openFunc(func(string) (fs.File, error) { panic("planted") })
	if _, err := Compile([]byte(`#include "a.h"`), Options{Profile: "ps_4_0", Includes: broken}); !errors.Is(err, ErrInternal) {
		t.Errorf("got %v", err)
	}
}

func TestReflectRefusesOtherData(t *testing.T) {
	for _, data := range []string{"", flat, "DXBC", "\x00\x02\xff\xff"} {
		if _, err := Reflect([]byte(data)); !errors.As(err, new(*Error)) {
			t.Errorf("%q: got %v", data, err)
		}
	}
}
