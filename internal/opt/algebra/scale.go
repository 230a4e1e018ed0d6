package algebra

import (
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/ir"
)

// scaler multiplies an expression by a literal without an instruction, through the literals in it.
type scaler struct {
	*simplifier
	root *ir.Instr
	// budget bounds the instructions that are looked at.
	budget int
	// distributes says that the literal has so few digits that terms which cancel still do once scaled.
	distributes bool
}

// absorbFactor removes a product with a literal, if the other factor can take that in.
//
//	(a*2 + dot(v, (1, 3))) * 4  becomes  a*8 + dot(v, (4, 12))
func (s *simplifier) absorbFactor(in *ir.Instr) ir.Operand {
	const mostVisits = 48
	o, factor := in.Args[0], in.Args[1]
	if in.Type().Lanes > 1 || !in.Type().Scalar.In(ir.Singles) || factor.Const == nil || o.Const != nil || s.isStrict(in) {
		return ir.Operand{}
	}
	size := analysis.Exactly(ir.F32, math.Abs(factor.Float(0)))
	x := scaler{s, in, mostVisits, short(size) || powerOfTwo(size)}
	if s.ranges.Of(o, 0).Whole && !x.distributes { // a quotient of whole numbers keeps its one rounding
		return ir.Operand{}
	}
	plan := x.plan(o, factor.Float(0))
	if plan == nil || !s.c.Allow(in, "absorb-factor") {
		return ir.Operand{}
	}
	return plan()
}

// planned builds an operand, once all of a rewrite is known to be possible.
type planned func() ir.Operand

// plan returns what builds one lane times a factor, or nil if that is not free.
func (x *scaler) plan(o ir.Operand, factor float64) planned {
	if isLiteral(o) {
		product := o.Float(0) * factor
		if size := math.Abs(product); !(size < 0x1p60) || size != 0 && size < 0x1p-60 {
			return nil
		}
		return func() ir.Operand { return ir.Number(o.Type(), product) }
	}
	in := o.Def()
	if x.budget--; x.budget < 0 || in == nil || !x.isSimple(in) || in.Type().Lanes > 1 || !x.isShared(o, nobody, nil) || x.isStrict(in) ||
		in.Parent != x.root.Parent {
		return nil
	}
	switch in.Op {
	case ir.Mul:
		if plan := x.through(in, factor, 1); plan != nil {
			return plan
		}
		return x.through(in, factor, 0)
	case ir.Div:
		if plan := x.through(in, factor, 0); plan != nil {
			return plan
		}
		return x.through(in, 1/factor, 1)
	case ir.Add, ir.Sub:
		if !x.distributes {
			return nil
		}
		return x.through(in, factor, 0, 1)
	case ir.Select:
		return x.through(in, factor, 1, 2)
	case ir.Neg:
		return x.through(in, factor, 0)
	case ir.Rcp:
		return x.through(in, 1/factor, 0)
	case ir.Dot:
		if plan := x.throughDot(in, factor, 1); plan != nil {
			return plan
		}
		return x.throughDot(in, factor, 0)
	}
	switch {
	case factor <= 0:
	case in.Op == ir.Abs:
		return x.through(in, factor, 0)
	case in.Op == ir.Min, in.Op == ir.Max:
		return x.through(in, factor, 0, 1)
	}
	return nil
}

// through plans a copy of in with some of its operands scaled.
func (x *scaler) through(in *ir.Instr, factor float64, operands ...int) planned {
	var plans [3]planned
	for _, i := range operands {
		if plans[i] = x.plan(in.Args[i], factor); plans[i] == nil {
			return nil
		}
	}
	return func() ir.Operand {
		var args [3]ir.Operand
		for i, o := range in.Args {
			if args[i] = o; plans[i] != nil {
				args[i] = plans[i]()
			}
		}
		return x.emitLike(in, args[:len(in.Args)]...)
	}
}

func (x *scaler) throughDot(in *ir.Instr, factor float64, side int) planned {
	vector := in.Args[side]
	if vector.Value != nil && !x.isShared(vector, nobody, nil) {
		return nil
	}
	plans := make([]planned, vector.Len())
	for i := range plans {
		if plans[i] = x.plan(analysis.Source(vector, i), factor); plans[i] == nil {
			return nil
		}
	}
	return func() ir.Operand {
		lanes := make([]ir.Operand, len(plans))
		for i, plan := range plans {
			lanes[i] = plan()
		}
		return x.emitLike(in, in.Args[1-side], x.gather(in, lanes))
	}
}

// emitLike adds an instruction with the op, the place and the group of another.
func (s *simplifier) emitLike(in *ir.Instr, args ...ir.Operand) ir.Operand {
	return s.emit(in, in.Op, in.Type(), args...)
}

// gather returns the vector of some lanes.
func (s *simplifier) gather(before *ir.Instr, lanes []ir.Operand) ir.Operand {
	b := ir.Before(before)
	b.Group = 0
	return s.adopt(b.Vec(lanes...))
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

func (s *simplifier) spreadingOf(in *ir.Instr) (x spreading) {
	if !s.isSimple(in) || s.isStrict(in) {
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
			return s.readers[lane.Results[0].ID] != readers{1, s.readers[in.Results[0].ID].group}
		})}
	}
	return x
}

func (s *simplifier) spreadingAt(in *ir.Instr) spreading {
	if in == nil || int(in.ID) >= len(s.spread) {
		return spreading{}
	}
	return s.spread[in.ID]
}

// scalarsFirst multiplies the scalar factors of a vector with each other.
//
//	(v * s) * t  becomes  v * (s * t)
func (s *simplifier) scalarsFirst(in *ir.Instr) ir.Operand {
	outer := s.spreadingAt(in)
	product := in.Args[1-outer.scalar].Def()
	inner := s.spreadingAt(product)
	if !outer.isOne || !inner.isOne || !inner.private || product.Parent != in.Parent {
		return ir.Operand{}
	}
	first, second := product.Args[inner.scalar], in.Args[outer.scalar]
	if s.unmet&sm1 == 0 && isRegister(first) && isRegister(second) || !s.c.Allow(in, "scalars-first") {
		return ir.Operand{}
	}
	b := ir.Before(in)
	b.Group = 0
	return s.emitLike(in, product.Args[1-inner.scalar], s.adopt(b.Op(ir.Mul, first, second)))
}

// isRegister reports whether o is a literal or a load. Direct3D 9 needs a move to multiply two.
func isRegister(o ir.Operand) bool { return o.Const != nil || o.Def() != nil && o.Def().Op == ir.Load }

// scalarOutOfDot scales the result of a dot in place of its operand.
//
//	dot(v * s, w)  becomes  dot(v, w) * s
func (s *simplifier) scalarOutOfDot(in *ir.Instr) ir.Operand {
	for side, vector := range in.Args {
		if vector.Value == nil || !s.isShared(vector, nobody, nil) || s.isStrict(in) {
			continue
		}
		var buffer [ir.MaxLanes]ir.Operand
		products := buffer[:vector.Len()]
		for i := range products {
			products[i] = analysis.Source(vector, i)
		}
		lanes, scalar := unscaled(products)
		if lanes != nil && !slices.ContainsFunc(products, func(o ir.Operand) bool {
			return !s.isShared(o, nobody, nil) || s.isStrict(o.Def()) || o.Def().Parent != in.Parent
		}) && s.c.Allow(in, "scalar-out-of-dot") {
			return s.emit(in, ir.Mul, in.Type(), s.emitLike(in, s.gather(in, lanes), in.Args[1-side]), scalar)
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
