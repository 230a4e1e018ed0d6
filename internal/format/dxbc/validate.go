package dxbc

import (
	"cmp"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/d3dbc"
	"github.com/hlslpipe/hlslpipe/internal/format/rootsig"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Validate checks that a unit can be encoded, and that Direct3D would accept the result.
func Validate(u *ir.Unit) error {
	var log diag.Log
	if err := Review(u, &log); err != nil || !log.Failed() {
		return err
	}
	return log.Messages[slices.IndexFunc(log.Messages, func(m *diag.Message) bool { return m.Severity == diag.Error })]
}

// Review is [Validate] for code written by hand. It returns a fault after which nothing more can be
// checked, and logs the others, with warnings of lanes that nothing writes.
func Review(u *ir.Unit, log *diag.Log) (err error) {
	defer diag.Catch(&err)
	checkEncodable(u)
	if u.Target.Stage != ir.RootSignature {
		v := validator{checker: checker{unit: u, target: u.Target}}
		v.program()
		checkContents(u, log)
	}
	if u.Half != nil {
		diag.Check(d3dbc.Validate(u.Half))
	}
	if u.RootSignature == nil {
		return nil
	}
	return cmp.Or(rootsig.Check(u.RootSignature, u.EntryPos()), verifyBindings(u.RootSignature, u))
}

// validator applies Direct3D's rules to instructions that fit their forms.
type validator struct {
	checker
	flowChecker
	// global holds the declarations of the whole shader, and local those of a hull shader's phase.
	global, local declarations
	seen          [ir.SM4Message - first + 1]*ir.Instr
	phase         ir.Op
	inCode        bool
	sharedBytes   uint64
	stream        uint32
	// streamScalars counts the output lanes of each stream.
	streamScalars [ir.MaxStreams]uint64
}

func (v *validator) program() {
	v.records()
	v.each(v.instruction)
	v.endPhase()
	v.requiredDeclarations()
	v.stageFits()
}

func (v *validator) instruction(in *ir.Instr) {
	if !in.Op.ExistsIn(v.target) {
		v.fail("%v has no such op", v.target)
	}
	list := operandsOf(in.Op, v.target)
	for i, o := range in.Args {
		v.operand(o, list.at(i))
	}
	switch {
	case in.Op == ir.SM4CustomData:
	case isPhase(in.Op):
		v.startPhase(in)
	case in.Op.Is(ir.Declaration):
		v.declare(in)
		v.declarationFits(in)
	default:
		if v.inCode = true; v.target.Stage == ir.Hull && v.phase <= ir.SM4HSDecls {
			v.fail("a hull shader's code must be in a control point, fork or join phase")
		}
		v.modifiers(in)
		v.resourceUse(in, list)
		v.instructionFits(in)
		v.flow(in)
	}
	v.seen[in.Op-first] = in
}

func (v *validator) startPhase(in *ir.Instr) {
	repeats := in.Op == ir.SM4HSForkPhase || in.Op == ir.SM4HSJoinPhase
	if in.Op < v.phase || in.Op == v.phase && !repeats || v.phase == 0 && in.Op != ir.SM4HSDecls {
		v.fail("the phases go in the order hs_decls, control point, fork, join")
	}
	v.endPhase()
	v.phase, v.inCode, v.local = in.Op, false, declarations{}
}

func (v *validator) operand(o ir.Operand, k kind) {
	if k == scalarSource && o.Len() > 1 && o.Swizzle.Mask().Len() > 1 {
		v.fail("an operand that must be one lane has %d", o.Len())
	}
	p := o.Path
	if p == nil {
		return
	}
	f := fileFormOf(p.File)
	needsLanes := !f.scalar && p.File != ir.SM4Null && (k.isMasked() || k.in(source, scalarSource, interpolant, texture, memory, typedUAV, view))
	switch {
	case v.target.Model() < int(f.since) || !f.stages.Allows(v.target.Stage):
		v.fail("%v has no register %s", v.target, p.File.Info().Name)
	case needsLanes && o.Len() == 0:
		v.fail("%s needs its lanes", registerName(p))
	case p.Notes.NonUniformIndex && (!v.target.HasRanges() || !isBound(p.File)):
		v.fail("only a resource of shader model 5.1 can be nonuniform")
	case !v.in.Op.Is(ir.Declaration):
		v.use(o, k)
	}
	for _, x := range p.Index {
		v.operand(x.Dynamic, scalarSource)
	}
}

// takesFloats reports whether an op's sources may be absolute values.
func takesFloats(op ir.Op) bool {
	return op.Info().On.In(ir.Floats) || op.Info().On == ir.NoScalar
}

func (v *validator) modifiers(in *ir.Instr) {
	info := in.Op.Info()
	givesFloats := info.To == ir.NoScalar && takesFloats(in.Op) || info.To.In(ir.Floats) || !in.Op.Is(ir.PerLane)
	if in.Saturate && (!givesFloats || in.Op.Is(ir.WritesMemory)) {
		v.fail("only a float result can saturate")
	}
	isBitwise := slices.Contains([]ir.Op{ir.And, ir.Or, ir.Xor, ir.Not, ir.AtomicAnd, ir.AtomicOr, ir.AtomicXor}, info.Like)
	for _, o := range in.Args {
		if o.Mod&ir.AbsMod != 0 && !takesFloats(in.Op) || o.Mod != 0 && isBitwise {
			v.fail("the op's integer operands cannot have this modifier")
		}
	}
	if info.On == ir.F64 && info.To == ir.NoScalar || info.To == ir.F64 {
		if m := in.Args[0].Swizzle.Mask(); m.Has(0) != m.Has(1) || m.Has(2) != m.Has(3) {
			v.fail("a double takes lanes xy or zw")
		}
	}
	if in.Op == ir.SM4Sync {
		a := in.Attr()
		if v.target.Stage != ir.Compute && (a.GroupSync || a.SharedFence || a.GroupFence) {
			v.fail("only compute shaders have groups")
		} else if !a.SharedFence && !a.GroupFence && !a.DeviceFence {
			v.fail("there must be a fence")
		}
	}
}

// resourceUse checks an instruction against the declarations of its resource and sampler.
func (v *validator) resourceUse(in *ir.Instr, list operandList) {
	a, at := in.Attr(), list.find(texture, view, multisampled, typedUAV, memory, storeTarget, atomicTarget)
	if at < 0 || in.Args[at].Path.File == ir.SM4Rasterizer {
		if hasOffset(a) || a.Dim != ir.NoDim {
			v.fail("the op has no resource for its attributes to describe")
		}
		return
	}
	p := in.Args[at].Path
	decl := v.declarationOf(p)
	if decl == nil {
		return
	}
	dim := declaredDim(decl)
	switch {
	case !slices.Contains(dimsOf(in.Op, list.at(at)), dim):
		v.fail("%s is declared as %s, which the op cannot use", registerName(p), dim.Names()[dim])
	case a.Dim != ir.NoDim && (a.Dim != dim || v.target.Major < 5):
		v.fail("dim must be that of the declaration, and needs shader model 5")
	case hasOffset(a) && (list.at(at) != texture || dim >= ir.DimCube):
		v.fail("a %s resource takes no texel offset", dim.Names()[dim])
	case list.at(at) == atomicTarget && decl.Op == ir.SM4DclUAVTyped && !holdsIntegers(decl) && in.Op != ir.SM4ImmAtomicExch:
		v.fail("%s must be declared as sint or uint", registerName(p)) // fxc also exchanges floats
	}
	if at = list.find(sampler); at < 0 || in.Op == ir.SM4Lod {
		return
	}
	if decl = v.declarationOf(in.Args[at].Path); decl != nil && decl.Attr().Comparison != compares(in.Op) {
		v.fail("%s has the wrong mode: comparisons, and only they, need a comparison sampler", registerName(in.Args[at].Path))
	}
}

func holdsIntegers(decl *ir.Instr) bool {
	returns := decl.Attr().Returns[0]
	return returns == ir.ReturnsSint || returns == ir.ReturnsUint
}

func compares(op ir.Op) bool {
	return slices.Contains([]ir.Op{ir.SampleCmp, ir.SampleCmpZero, ir.GatherCmp}, op.Meaning())
}

func declaredDim(decl *ir.Instr) ir.Dim {
	switch decl.Op {
	case ir.SM4DclResourceRaw, ir.SM4DclUAVRaw, ir.SM4DclTGSMRaw:
		return ir.DimRaw
	case ir.SM4DclResourceStructured, ir.SM4DclUAVStructured, ir.SM4DclTGSMStructured:
		return ir.DimStructured
	}
	return decl.Attr().Dim
}

// Each op takes a run of this list.
var dimsByUse = [...]ir.Dim{ir.DimRaw, ir.DimStructured, ir.DimBuffer, ir.Dim1D, ir.Dim1DArray, ir.Dim3D,
	ir.Dim2D, ir.Dim2DArray, ir.DimCube, ir.DimCubeArray, ir.Dim2DMS, ir.Dim2DMSArray}

func dimsFrom(from, to ir.Dim) []ir.Dim {
	return dimsByUse[code(dimsByUse[:], from) : code(dimsByUse[:], to)+1]
}

// dimsOf lists what an op can use as its resource, which is an operand of kind k.
func dimsOf(op ir.Op, k kind) []ir.Dim {
	if op == ir.SM4LdMS || op == ir.SM4LdMSS || k == multisampled {
		return dimsFrom(ir.Dim2DMS, ir.Dim2DMSArray)
	}
	switch op.Meaning() {
	case ir.LoadRaw, ir.StoreRaw:
		return dimsFrom(ir.DimRaw, ir.DimRaw)
	case ir.LoadStruct, ir.StoreStruct, ir.CounterInc, ir.CounterDec:
		return dimsFrom(ir.DimStructured, ir.DimStructured)
	case ir.Fetch, ir.Write:
		return dimsFrom(ir.DimBuffer, ir.Dim2DArray)
	case ir.BufferSize:
		return dimsFrom(ir.DimRaw, ir.DimBuffer)
	case ir.Size:
		return dimsFrom(ir.Dim1D, ir.Dim2DMSArray)
	case ir.Gather, ir.GatherCmp:
		return dimsFrom(ir.Dim2D, ir.DimCubeArray)
	}
	if k == atomicTarget {
		return dimsFrom(ir.DimRaw, ir.Dim2DArray)
	}
	return dimsFrom(ir.Dim1D, ir.DimCubeArray)
}
