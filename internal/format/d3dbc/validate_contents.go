package d3dbc

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// contents tracks the registers through the code. As in Direct3D's own validator, a lane counts as
// set once any instruction above has written it, on whichever path.
type contents struct {
	written [fileCount][maxTemps]ir.Mask
	// order is the highest order of dependent read that has ever reached each temp.
	order      [maxTemps]int
	hasCalled  bool
	indexesOut bool
}

func (v *validator) checkContents() {
	v.each(func() {
		in := v.in
		if in.kind == target.SetupOp {
			return
		}
		for i, r := range in.sources {
			lanes := v.lanesRead(i)
			for row := range in.span(i) {
				v.checkRead(address{r.index + row, r.file, r.relative, r.lane}, lanes)
			}
		}
		if in.Op == ir.SM1Call || in.Op == ir.SM1CallNZ {
			v.assumeSubroutines()
		}
		v.checkDependentRead()
		if in.predicate.exists() {
			v.checkRead(in.predicate.address, in.predicate.swizzle.Then(in.dst.mask.Swizzle()).Mask())
		}
		if in.dst.exists() {
			v.checkWrite(in.dst)
		}
	})
	if v.Stage == ir.Pixel {
		v.checkPixelOutputs()
	} else {
		v.checkVertexOutputs()
	}
}

// lanesRead returns the lanes of the register behind source i that the result depends on.
func (v *validator) lanesRead(i int) ir.Mask {
	in := v.in
	r, written := in.sources[i], in.dst.mask
	if isScalarOutput(in.dst.file) || !in.dst.exists() {
		written = maskX
	}
	given := func(cond, lanes ir.Mask) ir.Mask { return ir.Mask(wire.Flag(written&cond != 0, uint32(lanes))) }
	positions := written
	switch {
	case in.Op == ir.SM1TexKill && r.file == ir.SM1Input:
		return r.mask
	case in.Op == ir.SM1TexKill:
		return r.mask &^ maskW
	case in.kind == target.TextureOp && i != 1:
		positions = ir.FirstLanes(max(v.dims[in.sources[1].index].Axes(), 1))
		if in.attrs.Project || in.attrs.Bias || in.Op == ir.SM1TexLdL {
			positions |= maskW
		}
	case in.Op == ir.SM1Sgn && i > 0:
		return 0
	case in.Op == ir.SM1Nrm:
		positions |= maskXYZ
	case in.Op == ir.SM1Lit:
		positions = given(maskY, maskX) | given(maskZ, maskXY|maskW)
	case in.Op == ir.SM1Dst:
		positions &= maskY | maskZ<<i
	case in.Op == ir.SM1Crs:
		positions = given(maskX, maskY|maskZ) | given(maskY, maskX|maskZ) | given(maskZ, maskXY)
	case in.reads[i] != 0:
		positions = in.reads[i]
	}
	return r.swizzle.Then(positions.Swizzle()).Mask()
}

func (v *validator) checkRead(a address, lanes ir.Mask) {
	if a.relative == ir.SM1Address {
		v.checkRead(address{file: ir.SM1Address}, 1<<a.lane)
	}
	switch {
	case a.file == ir.SM1Temp || a.file == ir.SM1Address || a.file == ir.SM1Predicate:
		if missing := lanes &^ v.written[a.file][a.index]; missing != 0 {
			v.fail(diag.RegisterNotWritten, "%v.%v is read before it is written", a, missing.Swizzle())
		}
	case isDeclarable(a.file) && a.relative == 0:
		v.checkDeclared(a, lanes)
	}
}

func (v *validator) checkDeclared(a address, lanes ir.Mask) {
	if missing := lanes &^ v.declared[a.file][a.index]; missing != 0 && a.file == ir.SM1Sampler {
		v.fail(diag.NoCode, "%v is not declared", a)
	} else if missing != 0 {
		v.fail(diag.NoCode, "%v.%v is not declared", a, missing.Swizzle())
	}
}

// assumeSubroutines counts what any subroutine writes as set, from the first call on.
func (v *validator) assumeSubroutines() {
	if v.hasCalled {
		return
	}
	v.hasCalled = true
	start := slices.IndexFunc(v.code, func(in instruction) bool { return in.Op == ir.SM1Label })
	for _, in := range v.code[start:] {
		if in.dst.exists() && in.dst.file != ir.SM1OutColor && in.dst.file != ir.SM1OutDepth {
			v.written[in.dst.file][in.dst.index] |= in.dst.mask
		}
	}
}

func (v *validator) checkWrite(r register) {
	written := &v.written[r.file][r.index]
	switch {
	case r.relative != 0:
		v.indexesOut = true
		position, size := v.output(ir.UsagePosition), v.output(ir.UsagePointSize)
		v.require((position == nil || position.dst.index == 0) && (size == nil || size.dst.index == 1), "where outputs are indexed, the position is o0 and the point size o1")
	case r.file == ir.SM1Output:
		v.checkDeclared(r.address, r.mask)
	case r.file == ir.SM1OutColor || r.file == ir.SM1OutDepth:
		v.requireOf(r, *written == 0 || v.Major == 3 || v.hasFlow(), "is written twice")
	case v.in.Op == ir.SM1SinCos && v.Major == 2:
		*written &^= maskXYZ
	}
	*written |= r.mask
}

func (v *validator) hasFlow() bool {
	return slices.ContainsFunc(v.code, func(in instruction) bool { return in.kind == target.FlowOp })
}

// checkDependentRead counts as Direct3D does: a texture instruction is one order above its
// coordinate if that is a temp, and above its destination if that was written before.
func (v *validator) checkDependentRead() {
	in, order := v.in, 0
	step := int(wire.Flag(in.kind == target.TextureOp, 1))
	for _, r := range in.sources {
		if r.file == ir.SM1Temp {
			order = max(order, v.order[r.index]+step)
		}
	}
	dst := in.dst
	if in.Op == ir.SM1TexKill {
		dst = in.sources[0]
	}
	if dst.file == ir.SM1Temp {
		if v.written[ir.SM1Temp][dst.index] != 0 {
			order = max(order, v.order[dst.index]+step)
		}
		v.order[dst.index] = order
	}
	if v.DependentReads > 0 && order > v.DependentReads {
		v.fail(diag.DependentReadOrder, "this is a dependent texture read of order %d, and %v allows %d", order, v.Target, v.DependentReads)
	}
}

func (v *validator) checkPixelOutputs() {
	if v.Major == 3 {
		return
	}
	colors := v.written[ir.SM1OutColor][:v.Outputs]
	v.require(colors[0] != 0, "a pixel shader must write oC0")
	for i := 1; i < len(colors); i++ {
		v.require(colors[i] == 0 || colors[i-1] != 0, "the render targets that a pixel shader writes have no gaps")
	}
}

func (v *validator) checkVertexOutputs() {
	const positionRule = "a vertex shader must write all four lanes of its position"
	if position := v.output(ir.UsagePosition); position != nil {
		v.require(v.written[ir.SM1Output][position.dst.index] == maskXYZW || v.indexesOut, positionRule)
	}
	if v.Major == 3 {
		return
	}
	v.require(v.written[ir.SM1OutPosition][0] == maskXYZW, positionRule)
	for i, mask := range v.written[ir.SM1OutTexCoord] {
		if mask != ir.FirstLanes(mask.Len()) {
			v.fail(diag.NoCode, "oT%d ends up as .%v, and must be .x, .xy, .xyz or .xyzw", i, mask.Swizzle())
		}
	}
}
