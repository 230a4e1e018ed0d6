package irtext_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/hlslpipe/hlslpipe/irtext"
)

const canonical = `hlslir 1
target ps_5_0  !3:1-4
options(optimize(Od) Gis silenced(3206, 3571))
frozen
source 0 "dir/a \"b\".hlsl"
source 1 "inc.h"

type Layer = { tint: f32x4 semantic(COLOR) centroid, maps: [2 x texture2d<unorm f32x4>], tint: f32x1 }
type "" = { a: i32, m: column_major halfx2x1 }
cbuffer @Camera register(set(b) at(0))
@layers = uniform [4 x Layer] used(first(1) count(2) lanes(x))
@"$odd name" = uniform "" in @Camera packoffset(0) = (-3, 1.5, 0x7fc00001)  !1/2:5
@filter = uniform sampler
@data = uniform rw_structured_buffer<u32x2>
@uv = input f32x2 semantic(TEXCOORD0)
@color = output f32x4 semantic(SV_Target0)

entry func @main() {
  $t = local [3 x f32x4]
  $t#2 = local f32
  %uv = load f32x2 @uv
  %0 = sample f32x4 @layers[0].maps[1], @filter, %uv.yx, _, 1.0  !12:14-19
  %1 = gt f32 %0.w, 0.5
  %2 = if[hint(branch)] %1 -> f32x4 {  !13:3
    %3 = convert i32 %0.x
    %4 = load f32 @layers[%3].2
    %5 = mul[precise] f32x4 %4.xxxx, (1.0, undef, -inf, 1e-20)
    yield %5
  } else {
    yield f32(undef, undef, undef, undef)
  }
  %6 = loop (%i = 0u, %h = half(1.0)) -> half {
    %7 = atomic_add u32 @data[%i].y, _, 1u
    switch %7 {
      case 1, 4000000000 {
        continue %7, %h
      }
      case 2, default {
      }
    }
    break %h
  }
  %8 = call f32 @helper(%uv, $t#2)
  store $t[1].yw, 2.0
  copy @color, $t[1]
}

func @helper(%v: f32x2, $out: f32) -> f32 {
  %0 = dot f32x2 %v, %v
  return %0
}
`

func reprint(t *testing.T, text string) string {
	t.Helper()
	m, err := irtext.Parse("test.ir", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return string(irtext.Print(m))
}

func TestRoundTrip(t *testing.T) {
	if diff := cmp.Diff(canonical, reprint(t, canonical)); diff != "" {
		t.Error(diff)
	}
}

func TestTextAsSavedOnWindows(t *testing.T) {
	crlf := strings.ReplaceAll(canonical, "\n", "\r\n")
	utf16 := []byte{0xFF, 0xFE}
	for _, c := range []byte(crlf) {
		utf16 = append(utf16, c, 0)
	}
	for name, text := range map[string]string{"bom": "\xEF\xBB\xBF" + crlf, "utf16": string(utf16), "no last newline": strings.TrimSpace(crlf)} {
		if reprint(t, text) != canonical {
			t.Errorf("%s reads differently", name)
		}
	}
}

func TestErrors(t *testing.T) {
	const head = "hlslir 1\ntarget ps_5_0\n@u = uniform f32x2\nentry func @main() {\n"
	for body, want := range map[string]string{
		"%0 = ad f32 1, 2":                    `(5,6): error: unknown op "ad"; did you mean "add"?`,
		"%0 = add f32 %1, 2":                  "(5,14): error: %1 is not defined",
		"%0 = load f32x2 @u.xz":               `(5,20): error: "xz" is no swizzle of the lanes xy`,
		"%0 = load f32x3 @u":                  "(5,1): error: load: the path holds f32x2, not f32x3",
		"store @u, 1":                         `(5,1): error: store: uniform "u" is read-only`,
		"%0 = and f32 1, 2":                   "(5,1): error: and: the op is not defined on f32",
		"break":                               "(5,1): error: break: nothing that it could end encloses it",
		"return\nreturn":                      "(5,1): error: return: a terminator must end its block",
		"%0 = if true -> f32 {\nyield 1.0\n}": "(7,2): error: yield: expected 1 operands, found 0",
		"if true {\n%0 = mov f32 1\n}\n%1 = mov f32 %0": "(8,1): error: mov: an operand's value is not visible here",
		"%0 = mov f32 1  !3:4":                          "(5,17): error: source 0 is not declared",
		strings.Repeat("loop {\n", 3000):                "error: nested more than 2000 deep",
	} {
		_, err := irtext.Parse("t.ir", []byte(head+body+"\n}\n"))
		if err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", body, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(canonical)
	f.Add("hlslir 1\ntarget ps_4_0\nlevel registers\nentry func @main() {\n  sm4.add[sat] r0.xy, -|r1.xyxx|, (1.0, 2.0, 0.0, 0.0)\n}\n")
	f.Fuzz(func(t *testing.T, text string) {
		m, err := irtext.Parse("fuzz.ir", []byte(text))
		if err != nil {
			return
		}
		printed := string(irtext.Print(m))
		if diff := cmp.Diff(printed, reprint(t, printed)); diff != "" {
			t.Error(diff)
		}
	})
}
