package opt

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// selectLanes removes the dynamic indices into spread variables, which stand for the lanes of a
// vector or the rows of a matrix. As in fxc, an index out of range reads zero, and a store is an
// error unless the unit is relaxed.
//
//	before                          after
//	%x = load f32 $v[%i]            %0 = load f32 $v[0]
//	                                %1 = load f32 $v[1]
//	                                %2 = eq i32x2 %i.xx, (0, 1)
//	                                %3 = select f32 %2.x, %0, 0.0
//	                                %x = select f32 %2.y, %1, %3
func selectLanes(c *pass.Context, u *ir.Unit) {
	s := laneSelector{c: c}
	for _, f := range u.Funcs {
		for in := range f.Body.Walk() {
			switch {
			case !analysis.IndexesSpread(in):
			case in.Op == ir.Store && !u.Options.Relaxed:
				c.Errorf(diag.NotAddressable, in.Pos, "array reference cannot be used as an l-value; not natively addressable").
					Help("the index of a lane or a row must be known; --relaxed assigns to each under a condition")
			case in.Op == ir.Store:
				c.Did(in, "stored to each lane under a condition")
				s.store(in)
			default:
				c.Did(in, "selected a lane")
				in.Replace(s.load(in))
			}
		}
	}
}

type laneSelector struct {
	c *pass.Context
}

// matches returns a bool for each part, which is true for the one that p picks.
func (s *laneSelector) matches(b *ir.Builder, p *ir.Path) ir.Operand {
	index, n := p.Index[0].Dynamic, p.Var.Type.Len
	if s.c.Profile.IsSM1() {
		index = b.Convert(ir.F32, index)
	}
	scalar := index.Type().Scalar
	numbers := ir.Literal(scalar, ir.Encode(scalar, 0), ir.Encode(scalar, 1), ir.Encode(scalar, 2), ir.Encode(scalar, 3))
	return b.Op(ir.Eq, index.Splat(n), numbers.Pick(ir.Identity(n)))
}

func (s *laneSelector) load(in *ir.Instr) ir.Operand {
	b, p := ir.Before(in), in.Args[0].Path
	parts := make([]ir.Operand, p.Var.Type.Len)
	for i := range parts {
		parts[i] = b.Emit(ir.Load, in.Type(), p.Var.Path(i).Lanes(in.Args[0].Swizzle))
	}
	if t := in.Type(); s.c.Profile.IsSM1() && t.Len() == 1 && t.Scalar.In(ir.Singles) && len(parts) > 1 {
		return s.sumOfLanes(b, p, b.Vec(parts...))
	}
	result, matches := ir.Number(in.Type(), 0), s.matches(b, p)
	for i, part := range parts {
		result = b.Op(ir.Select, matches.Lane(i).Splat(part.Len()), part, result)
	}
	return result
}

// sumOfLanes picks a lane with Direct3D 9's dot. A product with a unit vector lets an infinity in
// another lane spoil the result, so it serves only where there is no instruction to select.
func (s *laneSelector) sumOfLanes(b *ir.Builder, p *ir.Path, lanes ir.Operand) ir.Operand {
	t := lanes.Type()
	if s.c.Profile.Stage != ir.Pixel {
		return b.Op(ir.Dot, lanes, b.Convert(t.Scalar, s.unitVector(b, p)))
	}
	return b.Op(ir.Dot, b.Op(ir.Select, s.matches(b, p), lanes, ir.Number(t, 0)), ir.Number(t, 1))
}

func (s *laneSelector) unitVector(b *ir.Builder, p *ir.Path) ir.Operand {
	if !s.c.Profile.IndexedUniforms || s.c.Profile.Stage == ir.Expression {
		return s.matches(b, p)
	}
	return b.Load(analysis.IdentityTable(s.c.Unit).Path().With(p.Index[0])).Pick(ir.Identity(p.Var.Type.Len))
}

func (s *laneSelector) store(in *ir.Instr) {
	b, p, value := ir.Before(in), in.Args[0].Path, in.Args[1]
	matches := s.matches(b, p)
	for i := range p.Var.Type.Len {
		part := p.Var.Path(i).Lanes(in.Args[0].Swizzle)
		b.Do(ir.Store, part, b.Op(ir.Select, matches.Lane(i).Splat(value.Len()), value, b.Emit(ir.Load, value.Type(), part)))
	}
	in.Remove()
}
