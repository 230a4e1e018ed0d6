package signature

import (
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// pointOf tells where an input or output belongs.
func pointOf(stage ir.Stage, v *ir.Var) target.Points {
	isOutput := v.Storage == ir.Output
	choose := func(input, output target.Points) target.Points {
		if isOutput {
			return output
		}
		return input
	}
	switch {
	case stage == ir.Vertex:
		return choose(target.VertexIn, target.VertexOut)
	case stage == ir.Pixel:
		return choose(target.PixelIn, target.PixelOut)
	case stage == ir.Compute:
		return choose(target.ComputeIn, 0)
	case stage == ir.Geometry && v.Rate.IsArrayed():
		return target.GeometryVertexIn
	case stage == ir.Geometry:
		return choose(target.GeometryIn, target.GeometryOut)
	case stage == ir.Hull && v.Rate == ir.PerOutputPoint:
		return target.ControlPointOut
	case v.Rate.IsArrayed():
		return target.ControlPointIn
	case stage == ir.Domain:
		return choose(target.DomainIn, target.VertexOut)
	case v.Rate == ir.PerPatch:
		return choose(target.PatchIn, target.PatchOut)
	}
	return choose(target.HullIn, target.ControlPointOut)
}

// tessellation gives each domain's factors: how many, and the first one's names.
var tessellation = [...]struct{ edges, inside factors }{
	ir.Isoline:    {edges: factors{2, sm4info.SystemLineDensity, ir.NameLineDensity}},
	ir.TriDomain:  {factors{3, sm4info.SystemTriEdge, ir.NameTriEdge}, factors{1, sm4info.SystemTriInside, ir.NameTriInside}},
	ir.QuadDomain: {factors{4, sm4info.SystemQuadEdge, ir.NameQuadEdge}, factors{2, sm4info.SystemQuadInside, ir.NameQuadInside}},
}

type factors struct {
	count int
	value sm4info.SystemValue
	name  ir.SM4Name
}

func (f factors) at(index int) (sm4info.SystemValue, ir.SM4Name) {
	if f.value == sm4info.SystemLineDensity && index == 1 {
		return sm4info.SystemLineDetail, ir.NameLineDetail
	}
	return f.value, f.name + ir.SM4Name(index)
}
