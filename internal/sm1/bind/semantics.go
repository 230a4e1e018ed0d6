package bind

import (
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// semanticLinker links by Direct3D 9's own semantics.
type semanticLinker struct{ *pathLowerer }

func (*semanticLinker) position(_ *ir.Builder, value ir.Operand) ir.Operand { return value }

// usageOf returns the usage that a semantic names, in either spelling, or NoUsage.
func usageOf(x ir.Varying, value target.SystemValue, as ir.SM1Usage) ir.SM1Usage {
	const mostIndices = 16
	name := strings.ToLower(x.Semantic)
	usage := ir.SM1Usage(max(slices.Index(ir.NoUsage.Names(), name), 0))
	if target.SystemValueOf(name) == value {
		usage = as
	}
	if x.Index >= mostIndices {
		return ir.NoUsage
	}
	return usage
}

func usageAttrs(usage ir.SM1Usage, index int) *ir.Attrs {
	return &ir.Attrs{SM1Attrs: ir.SM1Attrs{Usage: usage, UsageIndex: index}}
}

func (l *semanticLinker) input(v *ir.Var, x ir.Varying) link {
	usage, name := usageOf(x, target.Position, ir.UsagePosition), strings.ToLower(semanticOf(x))
	if l.limits.Stage == ir.Pixel && l.limits.Major < 3 && (x.NoInterpolation || x.NoPerspective || x.PerSample) {
		l.c.Errorf(diag.BadInterpolation, v.Pos, "%v does not have the interpolation mode of %s", l.c.Unit.Target, semanticOf(x))
	}
	switch limits := l.limits; {
	case limits.Stage == ir.Vertex:
		if limits.AllowsUsage(ir.SM1Input, usage, x.Index) {
			return l.declaredInput(v, x, usage)
		}
	case limits.Major < 3:
		if usage == ir.UsageColor && x.Index < limits.Inputs {
			return link{register: ir.Register(ir.SM1Input, x.Index), attrs: &ir.Attrs{}}
		} else if usage == ir.UsageTexCoord && x.Index < limits.TexCoords {
			return link{register: ir.Register(ir.SM1Texture, x.Index), attrs: &ir.Attrs{}}
		}
	case name == "vpos0" || (x.Index == 0 && target.SystemValueOf(x.Semantic) == target.Position):
		return link{register: ir.Register(ir.SM1Position), attrs: &ir.Attrs{}}
	case name == "vface0":
		if x.Type.Len() != 1 {
			l.c.Errorf(diag.UnsupportedType, v.Pos, "VFACE must be a scalar")
		}
		return link{register: ir.Register(ir.SM1Face), attrs: &ir.Attrs{}}
	case limits.AllowsUsage(ir.SM1Input, usage, x.Index):
		return l.declaredInput(v, x, usage)
	}
	l.c.Errorf(diag.BadSemantic, v.Pos, "%v has no input semantic %s", l.c.Unit.Target, semanticOf(x))
	return link{}
}

// declaredInput returns the v register that has a semantic, which is the next one if none has.
func (l *semanticLinker) declaredInput(v *ir.Var, x ir.Varying, usage ir.SM1Usage) link {
	attrs, next := usageAttrs(usage, x.Index), 0
	for _, dcl := range l.inputs {
		if dcl.Attrs.Usage == usage && dcl.Attrs.UsageIndex == x.Index {
			return link{register: dcl.Args[0].Path, attrs: attrs}
		}
		if operand.InFile(dcl.Args[0], ir.SM1Input) {
			next++
		}
	}
	if next == l.limits.Inputs {
		l.c.Errorf(diag.TooManyInputs, v.Pos, "%v has %d input registers, which leaves none for %s", l.c.Unit.Target, next, semanticOf(x))
	}
	return link{register: ir.Register(ir.SM1Input, next), attrs: attrs}
}

func (l *semanticLinker) output(v *ir.Var, x ir.Varying) link {
	usage := usageOf(x, target.Position, ir.UsagePosition)
	switch limits := l.limits; {
	case limits.Stage == ir.Pixel:
		if register := pixelOutput(x, limits.Outputs); register != nil {
			return link{register: register}
		}
	case limits.Major == 3:
		if usage == ir.UsageTessFactor && x.Type.Len() != 1 {
			l.c.Errorf(diag.UnsupportedType, v.Pos, "TESSFACTOR must be a scalar")
			return link{}
		}
		if limits.AllowsUsage(ir.SM1Output, usage, x.Index) {
			return l.declaredOutput(v, x, usage)
		}
	case usage == ir.UsageColor && x.Index < limits.Registers(ir.SM1OutVertexColor):
		return link{register: ir.Register(ir.SM1OutVertexColor, x.Index)}
	case usage == ir.UsageTexCoord && x.Index < limits.TexCoords:
		return link{register: ir.Register(ir.SM1OutTexCoord, x.Index)}
	case x.Index > 0:
	case usage == ir.UsagePosition:
		return link{register: ir.Register(ir.SM1OutPosition)}
	case usage == ir.UsageFog:
		return link{register: ir.Register(ir.SM1OutFog)}
	case usage == ir.UsagePointSize:
		return link{register: ir.Register(ir.SM1OutPointSize)}
	}
	l.c.Errorf(diag.BadSemantic, v.Pos, "%v has no output semantic %s", l.c.Unit.Target, semanticOf(x))
	return link{}
}

// pixelOutput returns the register of a pixel shader's output, or nil.
func pixelOutput(x ir.Varying, targets int) *ir.Path {
	switch {
	case usageOf(x, target.RenderTarget, ir.UsageColor) == ir.UsageColor && x.Index < targets:
		return ir.Register(ir.SM1OutColor, x.Index)
	case usageOf(x, target.Depth, ir.UsageDepth) == ir.UsageDepth && x.Index == 0:
		return ir.Register(ir.SM1OutDepth)
	}
	return nil
}

func (l *semanticLinker) declaredOutput(v *ir.Var, x ir.Varying, usage ir.SM1Usage) link {
	for _, out := range l.outputs {
		if out.attrs.Usage == usage && out.attrs.UsageIndex == x.Index {
			return out.link
		}
	}
	if len(l.outputs) == l.limits.Outputs {
		l.c.Errorf(diag.TooManyOutputs, v.Pos, "%v has %d output registers, which leaves none for %s", l.c.Unit.Target, len(l.outputs), semanticOf(x))
	}
	return link{register: ir.Register(ir.SM1Output, len(l.outputs)), attrs: usageAttrs(usage, x.Index)}
}
