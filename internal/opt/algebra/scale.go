package algebra

import (
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/rules"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// emitLike adds an instruction with the op, the place and the group of another.
func (s *Simplifier) emitLike(in *ir.Instr, args ...ir.Operand) ir.Operand {
	return s.Emit(in, in.Op, in.Type(), args...)
}

// gather returns the vector of some lanes.
func (s *Simplifier) gather(before *ir.Instr, lanes []ir.Operand) ir.Operand {
	b := ir.Before(before)
	b.Group = 0
	known := b.Block.Func.NumValues()
	vector := b.Vec(lanes...)
	if b.Block.Func.NumValues() > known {
		s.Adopt(vector)
	}
	return vector
}

// siblingsOf lists in and the instructions near it that came from the same vector op, and are alike.
func siblingsOf(in *ir.Instr, alike func(*ir.Instr) bool) (lanes [ir.MaxLanes]*ir.Instr, n int) {
	const reach = 9
	lanes[0], n = in, 1
	for _, step := range [...]func(*ir.Instr) *ir.Instr{(*ir.Instr).Prev, (*ir.Instr).Next} {
		for x, far := step(in), 0; n < ir.MaxLanes && far < reach && x != nil && x.Group != 0 && x.Group == in.Group; x, far = step(x), far+1 {
			if x.Op == in.Op && alike(x) {
				lanes[n] = x
				n++
			}
		}
	}
	return lanes, n
}

// spreading describes a lane of the product of a vector and a scalar.
type spreading struct {
	isOne bool
	// scalar is the operand that all lanes share.
	scalar uint8
	// private is set if each lane has one reader, and all those are of one vector op.
	private bool
}

// findSpreads describes the products of a function, before rewrites take their lanes apart.
func (s *Simplifier) findSpreads(f *ir.Func) {
	s.spread = scratch.Table[spreading](s.Context.Scratch, f.NumInstrs())
	for in := range f.Body.Walk() {
		if in.Op == ir.Mul && in.Group != 0 {
			s.spread[in.ID] = s.spreadingOf(in)
		}
	}
}

func (s *Simplifier) spreadingOf(in *ir.Instr) (x spreading) {
	if !s.isSimple(in) || s.IsStrict(in) {
		return x
	}
	for side, scalar := range in.Args {
		lanes, n := siblingsOf(in, func(lane *ir.Instr) bool { return lane.Args[side].Equal(scalar) })
		if n == 1 {
			continue
		} else if x.isOne {
			return spreading{}
		}
		x = spreading{true, uint8(side), !slices.ContainsFunc(lanes[:n], func(lane *ir.Instr) bool {
			return s.Uses.Of(lane.Results[0]) != 1 || s.Uses.Group(lane.Results[0]) != s.Uses.Group(in.Results[0])
		})}
	}
	return x
}

func (s *Simplifier) spreadingAt(in *ir.Instr) spreading {
	if in == nil || int(in.ID) >= len(s.spread) {
		return spreading{}
	}
	return s.spread[in.ID]
}

// Rescales reports whether a factor is a literal so far from 1 that the other factors may overflow or underflow without it.
func Rescales(factor ir.Operand) bool {
	const farthest = 16
	if factor.Const == nil {
		return false
	}
	_, exponent := math.Frexp(factor.Float(0))
	return exponent < -farthest || exponent > farthest
}

// scalarsFirst multiplies the scalar factors of a vector with each other.
//
//	(v * s) * t  becomes  v * (s * t)
func (s *Simplifier) scalarsFirst(in *ir.Instr) ir.Operand {
	outer := s.spreadingAt(in)
	product := in.Args[1-outer.scalar].Def()
	inner := s.spreadingAt(product)
	if !outer.isOne || !inner.isOne || !inner.private || product.Parent != in.Parent || s.Sensitive.Has(in) {
		return ir.Operand{}
	}
	first, second := product.Args[inner.scalar], in.Args[outer.scalar]
	needsMove := s.Context.Profile.OneReadPort && isRegister(first) && isRegister(second)
	if needsMove || Rescales(product.Args[1-inner.scalar]) || !s.Context.Allow(in, "scalars-first") {
		return ir.Operand{}
	}
	b := ir.Before(in)
	b.Group = 0
	return s.emitLike(in, product.Args[1-inner.scalar], s.Adopt(b.Op(ir.Mul, first, second)))
}

// isRegister reports whether o is a literal or a load. With one read port, a product of two needs a move.
func isRegister(o ir.Operand) bool { return o.Const != nil || o.Def() != nil && o.Def().Op == ir.Load }

// scalarOutOfDot scales the result of a dot in place of its operand.
//
//	dot(v * s, w)  becomes  dot(v, w) * s
func (s *Simplifier) scalarOutOfDot(in *ir.Instr) ir.Operand {
	for side, vector := range in.Args {
		if vector.Value == nil || !s.IsShared(vector, rules.Nobody, nil) || s.IsStrict(in) || s.Sensitive.Has(in) {
			continue
		}
		sources := analysis.Sources(vector)
		products := sources[:vector.Len()]
		lanes, scalar := unscaled(products)
		if lanes != nil && !slices.ContainsFunc(products, func(o ir.Operand) bool {
			return !s.IsShared(o, rules.Nobody, nil) || s.IsStrict(o.Def()) || o.Def().Parent != in.Parent
		}) && s.Context.Allow(in, "scalar-out-of-dot") {
			return s.Emit(in, ir.Mul, in.Type(), s.emitLike(in, s.gather(in, lanes), in.Args[1-side]), scalar)
		}
	}
	return ir.Operand{}
}

// unscaled reads a vector as the product of another and a scalar. The lanes are nil if it is none.
func unscaled(vector []ir.Operand) (lanes []ir.Operand, scalar ir.Operand) {
	var products [ir.MaxLanes][2]ir.Operand
	for i, lane := range vector {
		if lane.Mod != 0 || lane.Def() == nil || lane.Def().Op != ir.Mul {
			return nil, scalar
		}
		products[i] = [2]ir.Operand{lane.Def().Args[0].Pick(lane.Swizzle), lane.Def().Args[1].Pick(lane.Swizzle)}
	}
	for _, scalar = range products[0] {
		lanes = nil
		for _, factors := range products[:len(vector)] {
			if factors[0].Equal(scalar) {
				lanes = append(lanes, factors[1])
			} else if factors[1].Equal(scalar) {
				lanes = append(lanes, factors[0])
			}
		}
		if len(lanes) == len(vector) && len(lanes) > 1 {
			return lanes, scalar
		}
	}
	return nil, scalar
}

// lengthOfUnit knows the factor by which normalize would scale a vector that it has scaled before.
//
//	rsq(dot(n, n))  becomes  1, where n is v * rsq(dot(v, v))
func (s *Simplifier) lengthOfUnit(in *ir.Instr) ir.Operand {
	unit := s.normalizedBy(in)
	if unit == nil {
		return ir.Operand{}
	}
	lanes, scale := unscaled(unit)
	if lanes == nil || slices.ContainsFunc(unit, func(o ir.Operand) bool { return s.IsStrict(o.Def()) }) {
		return ir.Operand{}
	}
	if !slices.EqualFunc(lanes, s.normalizedBy(scale.Def()), ir.Operand.Equal) || !s.Context.Allow(in, "normalized-twice") {
		return ir.Operand{}
	}
	return ir.Number(in.Type(), 1)
}

// normalizedBy returns the lanes of v if in, which may be nil, is rsq(dot(v, v)) of 32-bit floats.
func (s *Simplifier) normalizedBy(in *ir.Instr) []ir.Operand {
	if in == nil || in.Op != ir.Rsq || in.Type() != ir.F32.X(1) || s.IsStrict(in) {
		return nil
	}
	dot := analysis.DefBy(in.Args[0], ir.Dot)
	if dot == nil || s.IsStrict(dot) {
		return nil
	}
	x, y := analysis.Sources(dot.Args[0]), analysis.Sources(dot.Args[1])
	if n := dot.Args[0].Len(); slices.EqualFunc(x[:n], y[:n], ir.Operand.Equal) {
		return x[:n]
	}
	return nil
}
