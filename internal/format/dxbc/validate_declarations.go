package dxbc

import (
	"fmt"
	"math"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// register identifies what a declaration declares.
type register struct {
	file  ir.RegisterFile
	index int
}

func isVarying(f ir.RegisterFile) bool { return fileFormOf(f).access&(declaredIn|declaredOut) != 0 }

// position says which index of a path tells its register from others: the last of an input, as a
// vertex comes before it, and else the first. It is -1 if there is none.
func position(p *ir.Path) int {
	if isVarying(p.File) {
		return len(p.Index) - 1
	}
	return min(len(p.Index)-1, 0)
}

func registerOf(p *ir.Path) register {
	if i := position(p); i >= 0 && p.File != ir.SM4ImmediateBuffer {
		return register{p.File, p.Index[i].Offset}
	}
	return register{file: p.File}
}

func registerName(p *ir.Path) string {
	if position(p) < 0 || p.File == ir.SM4ImmediateBuffer {
		return p.File.Info().Name
	}
	return fmt.Sprint(p.File.Info().Name, registerOf(p).index)
}

type declared struct {
	by *ir.Instr
	// lanes are those of an input or output, and system those of them that are system values.
	lanes, system ir.Mask
	// ranged lanes are in an index range, and earlier ones were declared for earlier streams.
	ranged, earlier ir.Mask
	// counted is the op that has changed the counter of a UAV.
	counted ir.Op
}

type declarations struct {
	registers     map[register]*declared
	temps, arrays uint64
	indexed       [len(fileForms)]bool
}

func (d *declarations) entry(r register) *declared {
	if d.registers[r] == nil {
		if d.registers == nil {
			d.registers = map[register]*declared{}
		}
		d.registers[r] = &declared{}
	}
	return d.registers[r]
}

// scopeOf returns where a file's registers are declared.
func (v *validator) scopeOf(f ir.RegisterFile) *declarations {
	if isVarying(f) || f == ir.SM4IndexableTemp {
		return &v.local
	}
	return &v.global
}

// declarationOf is nil for a resource of a class instance, which is chosen at run time.
func (v *validator) declarationOf(p *ir.Path) *ir.Instr {
	if !p.Index[0].IsConst() {
		return nil
	}
	return v.global.registers[registerOf(p)].by
}

func (v *validator) declare(in *ir.Instr) {
	if v.inCode {
		v.fail("declarations must come before the code")
	}
	switch a := in.Attr(); in.Op {
	case ir.SM4DclTemps:
		if v.local.temps > 0 {
			v.fail("there already is one")
		}
		v.local.temps = uint64(word(in.Args[0]))
	case ir.SM4DclIndexableTemp:
		v.local.arrays += uint64(index(in.Args[0], 1))
		v.inRange(word(in.Args[1]), 1, ir.MaxLanes, "lanes")
		v.declareOnce(in.Args[0].Path)
	case ir.SM4DclImmediateConstantBuffer:
		v.inRange(uint32(len(in.Args)), 0, target.SM4BufferRows, "rows")
		v.declareOnce(ir.Register(ir.SM4ImmediateBuffer))
	case ir.SM4DclIndexRange:
		v.declareRange(in.Args[0], word(in.Args[1]))
	case ir.SM4DclStream:
		v.inRange(index(in.Args[0], 0)+1, 1, ir.MaxStreams, "streams")
		v.stream = index(in.Args[0], 0) % ir.MaxStreams
		v.declareOnce(in.Args[0].Path)
		v.forgetOutputs()
	case ir.SM4DclTGSMRaw, ir.SM4DclTGSMStructured:
		v.declareShared(in)
	case ir.SM4DclThreadGroup:
		v.threadGroup(word(in.Args[0]), word(in.Args[1]), word(in.Args[2]))
	case ir.SM4DclGSInstances:
		v.inRange(word(in.Args[0]), 1, target.SM4GSInstances, "instances")
	case ir.SM4DclFunctionBody, ir.SM4DclFunctionTable, ir.SM4DclInterface:
		v.declareOnce(in.Args[0].Path)
		for _, o := range in.Args[1:] {
			v.use(o, functionBody)
		}
	case ir.SM4DclInputPrimitive, ir.SM4DclOutputTopology, ir.SM4DclTessDomain, ir.SM4DclTessPartitioning, ir.SM4DclTessOutputPrimitive:
		if *a == (ir.Attrs{}) {
			v.fail("the attribute that it declares is missing")
		}
	default:
		v.declareRegister(in)
	}
	if n := v.local.temps + v.local.arrays; n > target.SM4Temps {
		v.failAs(diag.TooManyTemps, "the shader needs %d temporary registers; the limit is %d", n, target.SM4Temps)
	}
}

func (v *validator) inRange(n, least, most uint32, what string) {
	if n < least || n > most {
		v.fail("it has %d %s; %v allows %d to %d", n, what, v.target, least, most)
	}
}

func (v *validator) declareOnce(p *ir.Path) {
	d := v.scopeOf(p.File).entry(registerOf(p))
	if d.by != nil {
		v.fail("%s is declared twice", registerName(p))
	}
	d.by = v.in
}

func (v *validator) declareRegister(in *ir.Instr) {
	list := operandsOf(in.Op, v.target)
	switch {
	case list == "":
	case list.at(0).isBinding():
		v.declareBinding(in, in.Args[0])
	case list.at(0).in(newInput, newOutput):
		v.declareVarying(in, in.Args[0])
	}
}

// slots returns how many registers a file of bindings has before shader model 5.1.
func (v *validator) slots(f ir.RegisterFile) uint32 {
	switch f {
	case ir.SM4Sampler:
		return target.SM4Samplers
	case ir.SM4ConstantBuffer:
		return target.SM4Buffers + 1
	case ir.SM4UAV:
		return uint32(target.UAVs(v.target))
	}
	return target.SM4Resources
}

func (v *validator) declareBinding(in *ir.Instr, o ir.Operand) {
	v.declareOnce(o.Path)
	slots, a := v.slots(o.Path.File), in.Attr()
	switch o.Path.File {
	case ir.SM4ConstantBuffer:
		v.inRange(bufferRows(in), 0, target.SM4BufferRows, "rows")
	case ir.SM4UAV:
		if v.target.Major < 5 && index(o, 0) >= slots {
			v.fail("below shader model 5 there is only u0, in compute shaders")
		}
	}
	switch {
	case v.target.HasRanges() && index(o, 1) > index(o, 2):
		v.fail("the range ends before it starts")
	case !v.target.HasRanges() && index(o, 0) >= slots:
		v.fail("%v has %d registers of this kind, and so no %s", v.target, slots, registerName(o.Path))
	case declaredDim(in) == ir.DimStructured && len(in.Args) > 1:
		if stride := word(in.Args[1]); stride == 0 || stride > target.SM4Stride || stride%4 != 0 {
			v.fail("the stride must be a multiple of 4 up to %d", target.SM4Stride)
		}
	case in.Op != ir.SM4DclResource && in.Op != ir.SM4DclUAVTyped:
	case a.Dim == ir.NoDim || a.Dim > ir.DimBuffer || a.Returns[0] == 0:
		v.fail("a typed resource needs its dim and returns")
	case a.Dim == ir.DimCubeArray && v.target.Model() < 41:
		v.fail("cube arrays need shader model 4.1")
	}
}

// bufferRows returns the size in a constant buffer's declaration; zero leaves it open.
func bufferRows(decl *ir.Instr) uint32 {
	if len(decl.Args) > 1 {
		return word(decl.Args[1])
	}
	return index(decl.Args[0], 1)
}

func (v *validator) declareShared(in *ir.Instr) {
	v.declareOnce(in.Args[0].Path)
	size, limit := uint64(word(in.Args[1])), uint64(target.SharedBytes(v.target))
	if size == 0 || size%4 != 0 {
		v.fail("the size must be a multiple of 4")
	}
	if in.Op == ir.SM4DclTGSMStructured {
		size *= uint64(word(in.Args[2]))
	}
	if v.sharedBytes += size; v.sharedBytes > limit {
		v.fail("the shader has %d bytes of shared memory; the limit is %d", v.sharedBytes, limit)
	}
}

func (v *validator) threadGroup(x, y, z uint32) {
	threads := uint32(target.Threads(v.target))
	v.inRange(x, 1, threads, "threads in x")
	v.inRange(y, 1, threads, "threads in y")
	v.inRange(z, 1, target.SM4ThreadsInZ, "threads in z")
	v.inRange(x*y*z, 1, threads, "threads")
}

func (v *validator) declareVarying(in *ir.Instr, o ir.Operand) {
	r, name, a := registerOf(o.Path), registerName(o.Path), in.Attr()
	d, lanes := v.local.entry(r), max(o.Swizzle.Mask(), 1)
	isForPixels := in.Op >= ir.SM4DclInputPS && in.Op <= ir.SM4DclInputPSSIV
	isSystem := in.Op != ir.SM4DclInput && in.Op != ir.SM4DclInputPS && in.Op != ir.SM4DclOutput
	if isSystem {
		d.system |= lanes
	}
	ordinary := (d.lanes | lanes) &^ d.system
	registers := target.Varyings(v.target, r.file == ir.SM4Output)
	switch {
	case r.index < 0 || r.index >= registers:
		v.fail("%v has %d registers of this kind, and so no %s", v.target, registers, name)
	case d.lanes&lanes != 0:
		v.fail("lanes of %s are declared twice", name)
	case isSystem && (a.SystemValue == 0 || a.SystemValue > ir.NameLineDensity):
		v.fail("the system value is missing or unknown")
	case r.file == ir.SM4Input && isForPixels != (v.target.Stage == ir.Pixel):
		v.fail("a pixel shader declares its inputs with dcl_input_ps")
	case isForPixels && (a.Interpolate == 0 || a.Interpolate > ir.SM4NoPerspectiveSample):
		v.fail("the interpolation mode is missing or unknown")
	case d.by != nil && d.by.Attr().Interpolate != a.Interpolate:
		v.fail("the lanes of %s have different interpolation modes", name)
	case v.target.Stage == ir.Pixel && d.system != 0 && ordinary > d.system&-d.system:
		v.fail("system values must come after the ordinary lanes of %s", name)
	case position(o.Path) >= 0 && lanes&^v.signatureLanes(r) != 0:
		v.fail("the signature lacks lanes of %s.%v", name, o.Swizzle)
	}
	d.by, d.lanes = in, d.lanes|lanes
	if r.file == ir.SM4Output {
		v.streamScalars[v.stream] += uint64(lanes.Len())
	}
}

// signatureLanes returns the lanes of an input or output register that its signature describes.
func (v *validator) signatureLanes(r register) (lanes ir.Mask) {
	kind := inputSignature
	switch {
	case r.file == ir.SM4PatchConstant, r.file == ir.SM4Output && v.phase >= ir.SM4HSForkPhase:
		kind = patchSignature
	case r.file == ir.SM4Output, r.file == ir.SM4OutputPoint:
		kind = outputSignature
	}
	for _, e := range *kind.of(sm4info.Of(v.unit)) {
		if int(e.Register) == r.index && (kind != outputSignature || e.Stream == v.stream) {
			lanes |= e.Mask
		}
	}
	return lanes
}

// forgetOutputs lets the next stream declare the same registers again. Code may write those of any.
func (v *validator) forgetOutputs() {
	for i := range target.SM4Varyings {
		if d := v.local.registers[register{ir.SM4Output, i}]; d != nil {
			*d = declared{by: d.by, earlier: d.earlier | d.lanes}
		}
	}
}

func (v *validator) declareRange(o ir.Operand, count uint32) {
	r := registerOf(o.Path)
	if r.file == ir.SM4Output && v.target.Stage == ir.Pixel {
		v.fail("a pixel shader's outputs cannot be indexed")
	}
	v.inRange(count, 1, target.SM4Varyings, "registers")
	v.local.indexed[r.file-firstFile] = true
	for i := range int(count) {
		d := v.local.entry(register{r.file, r.index + i})
		if d.ranged&o.Swizzle.Mask() != 0 {
			v.fail("the range overlaps another")
		}
		if start := v.local.entry(r).by; start != nil && d.by != nil && d.by.Attr().Interpolate != start.Attr().Interpolate {
			v.fail("the registers of a range must have one interpolation mode")
		}
		d.ranged |= o.Swizzle.Mask()
	}
}

// use checks a register in code against its declaration.
func (v *validator) use(o ir.Operand, k kind) {
	p := o.Path
	r := registerOf(p)
	isDynamic := position(p) >= 0 && !p.Index[position(p)].IsConst()
	if v.seen[ir.SM4Label-first] != nil && v.seen[ir.SM4HSDecls-first] != nil && (p.File == ir.SM4Temp || v.scopeOf(p.File) == &v.local) {
		return // a hull shader's function bodies follow its last phase, but may belong to any
	}
	switch p.File {
	case ir.SM4Null, ir.SM4Rasterizer, ir.SM4This:
		return
	case ir.SM4LabelFile, ir.SM4Temp:
		if isDynamic {
			v.fail("%s registers cannot be indexed", p.File.Info().Name)
		} else if p.File == ir.SM4Temp && uint64(uint32(r.index)) >= v.local.temps {
			v.fail("%s is beyond the %d that dcl_temps declares", registerName(p), v.local.temps)
		}
		return
	}
	switch d := v.scopeOf(p.File).registers[r]; {
	case isDynamic && isVarying(p.File):
		if !v.local.indexed[p.File-firstFile] {
			v.fail("indexing %s needs a dcl_indexrange", p.File.Info().Name)
		}
	case isDynamic && p.File != ir.SM4ImmediateBuffer && v.seen[ir.SM4DclInterface-first] != nil:
		// A class instance finds its buffer, textures and samplers through the this register.
	case d == nil || d.by == nil:
		v.fail("%s is not declared", registerName(p))
	case isDynamic && p.File != ir.SM4ImmediateBuffer:
		v.fail("%s registers cannot be indexed", p.File.Info().Name)
	case k == destination && isVarying(p.File) && o.Swizzle.Mask()&^(d.lanes|d.earlier) != 0:
		v.fail("it writes lanes of %s that are not declared", registerName(p))
	default:
		v.bounds(o, k, d.by)
	}
}

// bounds checks the indices that follow the one that names the register.
func (v *validator) bounds(o ir.Operand, k kind, decl *ir.Instr) {
	p := o.Path
	within := func(i int, least, most uint32) {
		if n := index(o, i); p.Index[i].IsConst() && (n < least || n > most) {
			v.fail("index %d is outside the declaration of %s", int32(n), registerName(p))
		}
	}
	switch last := len(p.Index) - 1; p.File {
	case ir.SM4ConstantBuffer:
		within(last, 0, min(bufferRows(decl)-1, math.MaxInt32))
		if !v.target.HasRanges() && !p.Index[last].IsConst() && !decl.Attr().DynamicIndexed {
			v.fail("%s is not declared dynamic_indexed", registerName(p))
		}
	case ir.SM4IndexableTemp:
		within(last, 0, index(decl.Args[0], 1)-1)
		if k == destination && o.Swizzle.Mask()>>word(decl.Args[1]) != 0 {
			v.fail("it writes lanes of %s that are not declared", registerName(p))
		}
	case ir.SM4Input, ir.SM4InputPoint, ir.SM4OutputPoint:
		if last > 0 {
			within(0, 0, index(decl.Args[0], 0)-1)
		}
	}
}

var neededDeclarations = [...][]ir.Op{
	ir.Geometry: {ir.SM4DclInputPrimitive, ir.SM4DclMaxOut},
	ir.Hull: {ir.SM4HSDecls, ir.SM4DclInputControlPointCount, ir.SM4DclOutputControlPointCount, ir.SM4DclTessDomain,
		ir.SM4DclTessPartitioning, ir.SM4DclTessOutputPrimitive},
	ir.Domain:  {ir.SM4DclTessDomain},
	ir.Compute: {ir.SM4DclThreadGroup},
}

func (v *validator) requiredDeclarations() {
	for _, op := range neededDeclarations[v.target.Stage] {
		if v.seen[op-first] == nil {
			v.fail("%v needs %s", v.target, mnemonic(op))
		}
	}
	if v.in = v.seen[ir.SM4DclMaxOut-first]; v.in == nil {
		return
	}
	for _, scalars := range v.streamScalars {
		if n := scalars * uint64(word(v.in.Args[0])); n > target.SM4EmittedScalars {
			v.fail("the shader may emit %d scalars; the limit is %d", n, target.SM4EmittedScalars)
		}
	}
}
