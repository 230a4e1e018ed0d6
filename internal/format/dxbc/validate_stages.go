package dxbc

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// soleDeclarations may each appear once in a shader.
var soleDeclarations = [...]ir.Op{
	ir.SM4DclGlobalFlags, ir.SM4DclThreadGroup, ir.SM4DclInputPrimitive, ir.SM4DclMaxOut, ir.SM4DclGSInstances,
	ir.SM4DclInputControlPointCount, ir.SM4DclOutputControlPointCount, ir.SM4DclTessDomain, ir.SM4DclTessPartitioning,
	ir.SM4DclTessOutputPrimitive, ir.SM4DclHSMaxTessFactor,
}

func (v *validator) last(op ir.Op) *ir.Instr { return v.seen[op-first] }

// declarationFits checks a declaration against those before it, and that its attributes have a meaning.
func (v *validator) declarationFits(in *ir.Instr) {
	a := in.Attr()
	isUnknown := func(r ir.SM4Return) bool { return !isNamed(r) }
	isLayerIndex := a.SystemValue == ir.NameRenderTargetIndex || a.SystemValue == ir.NameViewportIndex
	isGenerated := in.Op == ir.SM4DclInputSGV || in.Op == ir.SM4DclInputPSSGV || in.Op == ir.SM4DclOutputSGV
	switch {
	case v.last(in.Op) != nil && slices.Contains(soleDeclarations[:], in.Op):
		v.fail("there already is one")
	case slices.ContainsFunc(a.Returns[:], isUnknown), !isNamed(a.Partitioning), !isNamed(a.TessTopology),
		a.PatchPoints > target.SM4ControlPoints:
		v.fail("an attribute has a value that does not exist")
	case in.Op == ir.SM4DclStream && v.last(in.Op) == nil && v.last(ir.SM4DclOutputTopology) != nil:
		v.fail("the first stream must come before the outputs and their topology")
	case in.Op == ir.SM4DclUAVTyped && !slices.Contains(dimsFrom(ir.DimBuffer, ir.Dim2DArray), a.Dim):
		v.fail("a typed UAV is a buffer or a plain texture, not a cube or multisampled")
	case a.Samples != 0 && a.Dim != ir.Dim2DMS && a.Dim != ir.Dim2DMSArray:
		v.fail("only a multisampled texture has samples")
	case isGenerated && in.Args[0].Len() > 1:
		v.fail("a generated value has one lane")
	case isLayerIndex && in.Args[0].Len() > 1:
		v.fail("the index of a render target or a viewport has one lane")
	case isLayerIndex && in.Op == ir.SM4DclInputPSSIV && a.Interpolate != ir.SM4Constant:
		v.fail("the index of a render target or a viewport cannot be interpolated")
	case in.Op == ir.SM4DclInterface:
		v.callSites(in)
	}
}

// callSites checks that each table of an interface has a body for each call site.
func (v *validator) callSites(in *ir.Instr) {
	for _, o := range in.Args[1:] {
		if d := v.global.registers[registerOf(o.Path)]; d != nil && uint32(len(d.by.Args)-1) != index(in.Args[0], 2) {
			v.fail("%s must have a body for each of the %d call sites", registerName(o.Path), index(in.Args[0], 2))
		}
	}
}

// instructionFits checks an instruction against the declarations of flags, streams, interfaces and counters.
func (v *validator) instructionFits(in *ir.Instr) {
	if preciseLanes(in) != 0 && v.target.Major >= 5 && !v.allowsRefactoring() {
		v.fail("without refactoringAllowed all is precise, and nothing can be marked so")
	}
	switch in.Op {
	case ir.SM4Emit, ir.SM4Cut, ir.SM4EmitThenCut:
		if v.last(ir.SM4DclStream) != nil {
			v.fail("where streams are declared, it must name one")
		}
	case ir.SM4ResInfo:
		if !isNamed(in.Attr().InfoType) {
			v.fail("an attribute has a value that does not exist")
		}
	case ir.SM4FCall:
		p := in.Args[0].Path
		d := v.global.registers[registerOf(p)]
		switch {
		case d == nil:
		case word(in.Args[1]) >= index(d.by.Args[0], 2):
			v.fail("%s has no call site %d", registerName(p), word(in.Args[1]))
		case !p.IsConst() && !d.by.Attr().DynamicIndexed:
			v.fail("%s is not declared dynamic_indexed", registerName(p))
		}
	case ir.SM4ImmAtomicAlloc, ir.SM4ImmAtomicConsume:
		v.counter(in)
	}
}

func (v *validator) allowsRefactoring() bool {
	flags := v.last(ir.SM4DclGlobalFlags)
	return flags != nil && flags.Attr().RefactoringAllowed
}

// counter checks that a UAV's counter goes one way.
func (v *validator) counter(in *ir.Instr) {
	p := in.Args[1].Path
	d := v.global.registers[registerOf(p)]
	if d == nil || v.target.HasRanges() { // a range has many counters
		return
	}
	if d.counted != ir.NoOp && d.counted != in.Op {
		v.fail("the counter of %s cannot go both up and down", registerName(p))
	}
	d.counted = in.Op
}

// The first two outputs of the tessellator. The others are triangles.
const pointOutput, lineOutput ir.TessTopology = 1, 2

// stageFits checks what only all the declarations of a stage together can show.
func (v *validator) stageFits() {
	switch v.target.Stage {
	case ir.Hull:
		v.in = v.last(ir.SM4DclTessOutputPrimitive)
		topology, isIsoline := v.in.Attr().TessTopology, v.last(ir.SM4DclTessDomain).Attr().TessDomain == ir.Isoline
		if topology != pointOutput && isIsoline != (topology == lineOutput) {
			v.fail("an isoline gives points or lines, and the other domains points or triangles")
		}
	case ir.Geometry:
		a, streams := v.last(ir.SM4DclInputPrimitive).Attr(), 0
		vertices := max(uint32(a.Primitive.Vertices()), uint32(a.PatchPoints))
		v.each(func(in *ir.Instr) {
			declaresVertices := in.Op >= ir.SM4DclInput && in.Op <= ir.SM4DclInputSIV && in.Args[0].Path.File == ir.SM4Input
			if declaresVertices && index(in.Args[0], 0) != vertices {
				v.fail("the input primitive has %d vertices", vertices)
			}
			if in.Op == ir.SM4DclStream {
				streams++
			}
		})
		v.each(func(in *ir.Instr) {
			if in.Op == ir.SM4DclOutputTopology && streams > 1 && in.Attr().Primitive != ir.Point {
				v.fail("with several streams, each must be of points")
			}
		})
	}
}
