package d3dbc

import (
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// checkOperands applies the rules that concern one instruction alone.
func (v *validator) checkOperands() {
	in := v.in
	if in.kind == target.SetupOp {
		return
	}
	if in.dst.exists() {
		v.checkDestination(in.dst)
	}
	for i, r := range in.sources {
		v.checkSource(i, r)
	}
	if p := in.predicate; p.exists() {
		v.require(p.swizzle == ir.Identity(4) || p.isReplicated(), "a predicate is whole or one replicated lane")
	}
	v.checkPorts()
	if in.kind == target.TextureOp {
		v.checkTextureOp()
	} else {
		v.checkMacro()
	}
}

func isScalarOutput(file ir.RegisterFile) bool {
	return file == ir.SM1OutDepth || file == ir.SM1OutFog || file == ir.SM1OutPointSize
}

func (v *validator) checkDestination(r register) {
	in := v.in
	loadsAddress := in.Op == ir.SM1MovA || in.Op == ir.SM1Mov && v.Major == 1 && r.file == ir.SM1Address
	v.requireOf(r, !r.file.Info().ReadOnly && r.file != ir.SM1LoopCounter, "is read-only")
	v.require(loadsAddress == (r.file == ir.SM1Address), "a0 is written by mova, or by mov in vs_1_1, and mova writes nothing else")
	v.require(!loadsAddress || v.Major > 1 || r.mask == maskX, "vs_1_1 has a0.x alone")
	v.require((in.Op == ir.SM1SetP) == (r.file == ir.SM1Predicate), "p0 is written by setp, which writes nothing else")
	v.require(v.Stage == ir.Pixel || !in.attrs.Partial, "only pixel shaders have _pp")
	v.require(!in.attrs.AtCentroid || v.Stage == ir.Pixel && in.kind == target.TextureOp, "_centroid belongs on a declaration or a texture instruction")
	if in.Saturate {
		v.require(v.Stage == ir.Pixel || v.Major == 3, "vertex shaders have _sat from vs_3_0 on")
		v.require(in.kind != target.TextureOp && in.Op != ir.SM1Frc && in.Op != ir.SM1SinCos && in.Op != ir.SM1SetP && !loadsAddress, "the instruction cannot saturate")
	}
	size := v.output(ir.UsagePointSize)
	if isScalarOutput(r.file) || (size != nil && size.dst.address == r.address) {
		v.requireOf(r, in.Op != ir.SM1Lit, "is a scalar, which lit cannot write")
		v.requireOf(r, r.mask == maskXYZW, "is a scalar, and takes no mask")
		for _, s := range in.sources {
			v.requireOf(r, s.isReplicated() || in.reads[0] != 0, "is a scalar, so each source replicates one lane")
		}
	}
	if v.Major == 2 && (r.file == ir.SM1OutColor || r.file == ir.SM1OutDepth) {
		v.requireOf(r, in.Op == ir.SM1Mov && !in.Saturate && r.mask == maskXYZW && in.sources[0].mod == 0,
			"is written whole, by a mov without modifiers")
		v.requireOf(r, r.file == ir.SM1OutDepth || in.Op != ir.SM1Mov || in.sources[0].isPlain(), "is written from a source without a swizzle")
	}
}

// specialFiles returns the files that source i must be in, or nil if it is an ordinary number.
func (in *instruction) specialFiles(i int) []ir.RegisterFile {
	switch op := in.Op; {
	case op == ir.SM1If, op == ir.SM1CallNZ && i == 1:
		return []ir.RegisterFile{ir.SM1BoolConst, ir.SM1Predicate}
	case op == ir.SM1BreakP:
		return []ir.RegisterFile{ir.SM1Predicate}
	case op == ir.SM1Call, op == ir.SM1CallNZ, op == ir.SM1Label:
		return []ir.RegisterFile{ir.SM1LabelFile}
	case op == ir.SM1Loop && i == 0:
		return []ir.RegisterFile{ir.SM1LoopCounter}
	case op == ir.SM1Loop, op == ir.SM1Rep:
		return []ir.RegisterFile{ir.SM1IntConst}
	case in.kind == target.TextureOp && i == 1:
		return []ir.RegisterFile{ir.SM1Sampler}
	}
	return nil
}

func (v *validator) checkSource(i int, r register) {
	in := v.in
	v.requireOf(r, r.adjust == ir.NoAdjust, "has a modifier of ps_1_x")
	if files := in.specialFiles(i); files != nil {
		if !slices.Contains(files, r.file) {
			v.fail(diag.NoCode, "expected a register %s#, found %v", files[0].Info().Name, r.address)
		}
		isCondition := r.file == ir.SM1Predicate || r.file == ir.SM1BoolConst
		v.requireOf(r, r.mod == 0 || r.mod == ir.NotMod && isCondition, "cannot have this modifier")
		v.requireOf(r, r.file != ir.SM1Predicate || r.isReplicated(), "must replicate one lane")
		v.requireOf(r, r.swizzle == ir.Identity(4) || r.file == ir.SM1Predicate || r.file == ir.SM1Sampler, "takes no swizzle")
		return
	}
	switch r.file {
	case ir.SM1Temp, ir.SM1Input, ir.SM1Const, ir.SM1Texture, ir.SM1Position:
	case ir.SM1Face:
		v.requireOf(r, in.attrs.Compare != ir.NoCompare || in.Op == ir.SM1Cmp && i == 0, "can only be compared, or be the condition of cmp")
		v.requireOf(r, r.mod&ir.AbsMod == 0 && r.swizzle == ir.Identity(4), "takes neither _abs nor a swizzle")
	default:
		v.requireOf(r, false, "cannot be read here")
	}
	v.requireOf(r, r.mod == 0 || v.Major < 3 || (in.Op != ir.SM1Dsx && in.Op != ir.SM1Dsy), "cannot have a modifier in dsx or dsy")
	v.requireOf(r, r.mod&ir.NotMod == 0, "is no bool or predicate, and cannot be inverted")
	v.requireOf(r, r.mod&ir.AbsMod == 0 || v.AbsModifier, "cannot have _abs before shader model 3")
	v.requireOf(r, v.CanSwizzle(r.swizzle, ir.Identity(4)), "may only have the swizzles .x, .y, .z, .w, .yzxw, .zxyw and .wzyx in this profile")
	if in.scalars>>i&1 != 0 {
		v.requireOf(r, r.isReplicated() || v.Major == 1 && r.swizzle == ir.Identity(4), "must replicate one lane")
	}
}

// checkPorts limits how many registers of one file an instruction reads.
func (v *validator) checkPorts() {
	sources := v.in.sources
	if v.in.Op == ir.SM1SinCos {
		sources = sources[:1]
	}
	var temps []int
	var constant, input register
	constants := 0
	for _, r := range sources {
		switch r.file {
		case ir.SM1Temp:
			if !slices.Contains(temps, r.index) {
				temps = append(temps, r.index)
			}
		case ir.SM1Const:
			if constants++; constants > 1 {
				v.requireOf(r, r.address == constant.address, "is a second constant register, and an instruction reads one")
				v.require(r.mod&ir.AbsMod == constant.mod&ir.AbsMod, "_abs goes on every constant operand or on none")
			}
			constant = r
		case ir.SM1Input, ir.SM1Texture:
			v.requireOf(r, !input.exists() || r.address == input.address, "is a second input register, and an instruction reads one")
			input = r
		}
	}
	v.require(len(temps) <= 3, "an instruction reads at most three temporary registers")
	v.require(constants <= v.ConstReads, "shader model 2 reads a constant register at most twice in one instruction")
}

func (v *validator) checkTextureOp() {
	in := v.in
	coordinate := in.sources[0]
	if in.Op == ir.SM1TexKill {
		v.requireOf(coordinate, coordinate.file != ir.SM1Const && (coordinate.file != ir.SM1Input || v.Major == 3), "must be a temporary or a texture coordinate")
		v.require(coordinate.mask == maskXYZW || v.Major == 3, "the mask must be .xyzw before ps_3_0")
		return
	}
	for _, r := range in.sources {
		v.requireOf(r, r.mod == 0, "takes no modifier in a texture instruction")
		v.requireOf(r, r.isPlain() || v.Major == 3, "takes no swizzle in a texture instruction before shader model 3")
	}
	if v.Major == 2 {
		v.requireOf(in.dst, in.dst.file == ir.SM1Temp && in.dst.mask == maskXYZW, "must be a whole temporary register")
		v.requireOf(coordinate, coordinate.file == ir.SM1Temp || coordinate.file == ir.SM1Texture, "must be a temporary or a texture coordinate")
	}
}

// checkMacro applies the rules of the instructions that a driver may expand into several.
func (v *validator) checkMacro() {
	in, dst := v.in, v.in.dst
	switch in.Op {
	case ir.SM1Pow:
		v.requireOwnTemp(1)
	case ir.SM1Lrp:
		v.requireOwnTemp(0, 2)
	case ir.SM1Nrm:
		v.requireOwnTemp(0)
		v.require(dst.mask|maskW == maskXYZW, "the mask must be .xyz or .xyzw")
	case ir.SM1Crs:
		v.requireOwnTemp(0, 1)
		v.require(dst.mask&maskW == 0, "the mask cannot have w")
		v.require(in.sources[0].swizzle == ir.Identity(4) && in.sources[1].swizzle == ir.Identity(4), "the sources take no swizzle")
	case ir.SM1SinCos:
		v.checkSinCos()
	case ir.SM1Sgn:
		x, a, b := in.sources[0].address, in.sources[1].address, in.sources[2].address
		v.require(a.file == ir.SM1Temp && b.file == ir.SM1Temp && a != b && a != x && b != x, "the scratch registers are two different temporaries, apart from the source")
		v.require(in.sources[1].isPlain() && in.sources[2].isPlain(), "the scratch registers take no swizzle or modifier")
	case ir.SM1Frc:
		v.require(v.Major > 1 || dst.mask|maskX == maskXY, "the mask must be .y or .xy in vs_1_1")
	}
	if in.rows > 0 {
		matrix := in.sources[1]
		v.require(dst.mask == ir.FirstLanes(int(in.rows)), "the mask must have a lane for each row, from x on")
		v.requireOf(matrix, matrix.isPlain(), "is a matrix, and takes no swizzle or modifier")
		v.require(dst.address != in.sources[0].address && (dst.file != matrix.file || dst.index < matrix.index || dst.index >= matrix.index+int(in.rows)),
			"the destination cannot be a source")
	}
}

// requireOwnTemp wants a temporary destination that is none of the given sources.
func (v *validator) requireOwnTemp(sources ...int) {
	dst := v.in.dst
	v.requireOf(dst, dst.file == ir.SM1Temp, "must be a temporary register")
	for _, i := range sources {
		if dst.address == v.in.sources[i].address {
			v.fail(diag.NoCode, "%v cannot be both the destination and source %d", dst.address, i+1)
		}
	}
}

// SinCosConstants are what sincos takes as its second and third source before shader model 3.
var SinCosConstants = [2][4]float32{
	{-1.5500992e-06, -2.1701389e-05, 0.0026041667, 0.00026041668},
	{-0.020833334, -0.125, 1, 0.5},
}

func (v *validator) checkSinCos() {
	const tolerance = 1e-5
	in := v.in
	v.requireOwnTemp(0)
	v.require(in.dst.mask&^maskXY == 0, "the mask must be .x, .y or .xy")
	if angle := in.sources[0]; v.defined[angle.address] != nil {
		v.require(math.Abs(floatOf(v.defined[angle.address][angle.swizzle.At(0)])) <= math.Pi+tolerance, "the angle must be from -π to π")
	}
	for i, r := range in.sources[1:] {
		v.require(r.file == ir.SM1Const && r.isPlain() && in.sources[1].address != in.sources[2].address,
			"the angle is followed by two different constant registers, without swizzles or modifiers")
		for lane, bits := range v.defined[r.address] {
			want := float64(SinCosConstants[i][lane])
			v.requireOf(r, math.Abs(floatOf(bits)/want-1) < tolerance, "does not hold the constants of the series")
		}
	}
}

func floatOf(bits uint32) float64 { return float64(math.Float32frombits(bits)) }
