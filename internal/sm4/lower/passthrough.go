package lower

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// inputPoints counts the vertices or control points that the shader is given.
func (s *unitState) inputPoints() int {
	for _, v := range s.Unit.Vars {
		if v.Rate == ir.PerVertex || v.Rate == ir.PerOutputPoint && s.Unit.Target.Stage == ir.Domain {
			return v.Type.Len
		}
	}
	return 0
}

// PassesThrough reports whether the lowered entry function of a hull shader only copies each of
// its control points unchanged. Bytecode leaves such a phase out, but as with fxc, not under -Od.
func PassesThrough(u *ir.Unit, inputPoints int) bool {
	sameRow := func(a, b sm4info.Element) bool {
		a.Used, a.Semantic, a.Index = b.Used, b.Semantic, b.Index
		return a == b
	}
	if u.Target.Stage != ir.Hull || inputPoints != u.Stage.OutputPoints ||
		len(sm4info.Of(u).Outputs) > 0 && !slices.EqualFunc(sm4info.Of(u).Inputs, sm4info.Of(u).Outputs, sameRow) {
		return false
	}
	for in := range u.Entry().Body.All() {
		switch {
		case in.Op == ir.Store && copiesControlPoint(in) && u.Options.Optimize != ir.Od:
		case in.Op == ir.Load, in.Op == ir.Return, in.Op.Is(ir.Pure | ir.Declaration):
		default:
			return false
		}
	}
	return true
}

func copiesControlPoint(store *ir.Instr) bool {
	to := store.Args[0]
	for i := range to.Len() {
		from := loadedRegister(store.Args[1].Lane(i))
		if from.Absent() || from.Path.File != ir.SM4Input || to.Path.File != ir.SM4Output || from.Swizzle != to.Lane(i).Swizzle ||
			len(from.Path.Index) != 2 || !slices.Equal(from.Path.Index[1:], to.Path.Index) {
			return false
		}
		point := from.Path.Index[0]
		if point.IsConst() || point.Offset != 0 {
			return false
		}
		if id := loadedRegister(point.Dynamic); id.Absent() || id.Path.File != ir.SM4OutputPointID {
			return false
		}
	}
	return true
}
