package d3dbc

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Bounds on the register files of all profiles.
const (
	maxTemps    = 32
	maxVaryings = 16
	maxSamplers = 16
	fileCount   = ir.SM1Predicate + 1
)

// declarations is what the dcl and def instructions have said.
type declarations struct {
	codeBegan bool
	declared  [fileCount][maxVaryings]ir.Mask
	dims      [maxSamplers]ir.Dim
	// semantics holds the dcl of each semantic of the inputs and of the outputs.
	semantics [2][ir.UsageSample + 1][maxUsageIndex + 1]*instruction
	defined   map[address][]uint32
}

func (d *declarations) output(usage ir.SM1Usage) *instruction { return d.semantics[1][usage][0] }

func isDeclarable(file ir.RegisterFile) bool {
	switch file {
	case ir.SM1Input, ir.SM1Texture, ir.SM1Output, ir.SM1Sampler, ir.SM1Position, ir.SM1Face:
		return true
	}
	return false
}

func (v *validator) checkDeclaration() {
	in := v.in
	if in.kind != target.SetupOp {
		v.codeBegan = true
		return
	}
	v.require(!v.codeBegan, "declarations and definitions come before all other instructions")
	v.require(!in.Saturate, "a declaration cannot saturate")
	if in.Op == ir.SM1Dcl {
		v.checkDcl(in.dst)
		return
	}
	file := [...]ir.RegisterFile{ir.F32: ir.SM1Const, ir.I32: ir.SM1IntConst, ir.Bool: ir.SM1BoolConst}[in.Op.Info().On]
	v.requireOf(in.dst, in.dst.file == file && in.dst.mask == maskXYZW, "must be a whole constant register of the literal's type")
	v.require(!in.attrs.Partial && !in.attrs.AtCentroid, "a definition takes neither _pp nor _centroid")
	v.requireOf(in.dst, v.defined[in.dst.address] == nil, "is defined twice")
	v.defined[in.dst.address] = in.literal
}

func (v *validator) checkDcl(r register) {
	v.requireOf(r, isDeclarable(r.file), "is no input, output or sampler")
	a, declared := v.in.attrs, &v.declared[r.file][r.index]
	packs := v.Major == 3 && (r.file == ir.SM1Output || r.file == ir.SM1Input && v.Stage == ir.Pixel)
	v.requireOf(r, *declared == 0 || packs && *declared&r.mask == 0, "overlaps an earlier declaration")
	*declared |= r.mask
	interpolated := r.file == ir.SM1Texture || r.file == ir.SM1Input && v.Stage == ir.Pixel && v.Major == 3
	v.requireOf(r, interpolated || (!a.AtCentroid && !a.Partial), "takes neither _pp nor _centroid")
	switch r.file {
	case ir.SM1Sampler:
		v.requireOf(r, a.Dim != ir.NoDim && r.mask == maskXYZW, "needs a dimension, and takes no mask")
		v.dims[r.index] = a.Dim
	case ir.SM1Input:
		v.requireOf(r, r.mask == maskXYZW || v.Stage == ir.Pixel || v.Major == 3, "takes no mask before vs_3_0")
	case ir.SM1Texture:
		v.requireOf(r, r.mask == ir.FirstLanes(r.mask.Len()), "is declared as .x, .xy, .xyz or .xyzw")
	case ir.SM1Position:
		v.requireOf(r, r.mask&^maskXY == 0, "is declared as .x, .y or .xy")
	case ir.SM1Face:
		v.requireOf(r, r.mask == maskXYZW, "takes no mask")
	}
	if a.Usage != ir.NoUsage {
		v.checkSemantic(r, a)
	}
}

func (v *validator) checkSemantic(r register, a *ir.Attrs) {
	earlier := &v.semantics[wire.Flag(r.file == ir.SM1Output, 1)][a.Usage][a.UsageIndex]
	if *earlier != nil {
		v.fail(diag.NoCode, "%s%d is declared twice", a.Usage.Names()[a.Usage], a.UsageIndex)
	}
	*earlier = v.in
	if !v.AllowsUsage(r.file, a.Usage, a.UsageIndex) {
		v.fail(diag.NoCode, "%v cannot be declared as %s%d in %v", r.address, a.Usage.Names()[a.Usage], a.UsageIndex, v.Target)
	}
	if a.UsageIndex > 0 {
		return
	}
	v.requireOf(r, a.Usage != ir.UsageTessFactor || r.mask == maskX, "holds the tessellation factor, and so is declared as .x")
	if r.file == ir.SM1Output && (a.Usage == ir.UsagePosition || a.Usage == ir.UsagePointSize) {
		v.requireOf(r, r.mask == maskXYZW, "holds the position or the point size, and so is declared whole")
	}
}
