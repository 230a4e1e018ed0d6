package bind

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// checkModel40 refuses the uses of textures that came with shader model 4.1.
func (b *binder) checkModel40(in *ir.Instr) {
	texture := in.Arg(0).Path
	if b.model > 40 || in.Op.Info().Form != ir.Resource || texture == nil || texture.Var == nil {
		return
	}
	object, target := texture.Type().Object, b.Unit.Target
	dim := object.Kind.Dim()
	isMultisampled := dim == ir.Dim2DMS || dim == ir.Dim2DMSArray
	compares := in.Op == ir.SampleCmp || in.Op == ir.SampleCmpZero
	switch {
	case dim == ir.DimCubeArray:
		b.Errorf(diag.SamplerMismatch, in.Pos, "%v has no arrays of cube textures", target)
	case isMultisampled && object.Samples == 0:
		b.Errorf(diag.SamplerMismatch, in.Pos, "%v needs a multisampled texture to declare its number of samples", target)
	case isMultisampled && target.Stage != ir.Pixel, compares && (dim == ir.Dim1DArray || dim == ir.Dim2DArray):
		b.Errorf(diag.NoInstruction, in.Pos, "cannot map expression to %v instruction set", target)
	}
}
