package interp

import (
	"context"
	"image"
	"image/color"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Render draws a pixel shader's first render target over a rectangle. A discarded pixel is
// transparent, and any other opaque, as shaders use alpha for much else.
func (p *Program) Render(ctx context.Context, in Inputs, opts Options, width, height int) (*image.NRGBA, error) {
	if p.unit.Target.Stage != ir.Pixel {
		return nil, diag.Errorf(diag.NoCode, p.unit.Pos, "only a pixel shader can be drawn, and this is %v", p.unit.Target)
	}
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	output := p.semantic(nameOf(target.RenderTarget), 0, ir.Output).String()
	for y := 0; y < height && ctx.Err() == nil; y += 2 {
		for x := 0; x < width; x += 2 {
			in.canvas = &canvas{width, height, x, y}
			result, err := p.Run(in, opts)
			if err != nil {
				return nil, err
			}
			for pixel := range 4 {
				if result.Find(pixelPrefix(pixel)+discardEvent) == nil {
					picture.SetNRGBA(x+pixel&1, y+pixel>>1, colourOf(result.Find(pixelPrefix(pixel)+output)))
				}
			}
		}
	}
	return picture, ctx.Err()
}

// canvas is the size of a picture, and the top left pixel of a quad in it.
type canvas struct{ width, height, x, y int }

func colourOf(values []Number) color.NRGBA {
	var rgb [3]uint8
	for i, n := range values[:min(len(values), len(rgb))] {
		if !n.IsUndefined() {
			rgb[i] = uint8(min(ir.Encode(ir.U32, n.Float()*255+0.5), 255))
		}
	}
	return color.NRGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: 255}
}
