package tests

import (
	"image/color"
	"image/png"
	"strings"
	"testing"
)

func TestPicture(t *testing.T) {
	w := newWorkspace(t, files{"a.hlsl": `float blue;
float4 main(float2 uv : TEXCOORD0) : SV_Target { clip(0.9 - uv.x * uv.y * 2); return float4(uv, blue, 0); }
float4 vertex() : SV_Position { return 0; }`})
	for _, profile := range []string{"ps_2_0", "ps_5_0"} {
		w.must(w.fxc("a.hlsl -Fo a.bin -T " + profile))
		w.must(w.command("hlsl-run a.bin --png a.png --size 5x2 --set blue=3"))
		picture, err := png.Decode(strings.NewReader(w.read("a.png")))
		if err != nil || picture.Bounds().Dx() != 5 || picture.Bounds().Dy() != 2 {
			t.Fatalf("%s: %v, %v", profile, picture, err)
		}
		for at, want := range map[[2]int]color.NRGBA{{2, 0}: {128, 64, 255, 255}, {2, 1}: {128, 191, 255, 255}, {4, 1}: {}} {
			if got := picture.At(at[0], at[1]); got != want {
				t.Errorf("%s: pixel %v is %v, want %v", profile, at, got, want)
			}
		}
	}
	w.must(w.fxc("a.hlsl -Fo a.bin -T vs_5_0 -E vertex"))
	w.expect(w.command("hlsl-run a.bin --png a.png"), 1, "only a pixel shader can be drawn")
}
