package algebra

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// term is a multiple of a lane, or with no lane, a constant.
type term struct {
	lane   ir.Operand
	factor uint32
}

// sum is a tree of additions that nothing else reads, as a list.
type sum struct {
	*simplifier
	root   *ir.Instr
	terms  [12]term
	len    int
	merged bool
}

// collectTerms merges the constants of a sum of integers, and the multiples of one value. In a sum of
// floats that would lose small terms.
//
//	((a*2 + 1) + b) - a + 3  becomes  (a + 4) + b
func (s *simplifier) collectTerms(in *ir.Instr) (total ir.Operand) {
	t := in.Type()
	if t.Lanes > 1 || !t.Scalar.In(ir.Ints) || (in.Op == ir.Add && in.Args[0].Equal(in.Args[1])) {
		return total
	}
	x := sum{simplifier: s, root: in}
	x.collect(in.Result(), 1, len(x.terms))
	terms := slices.DeleteFunc(x.terms[:x.len], func(t term) bool { return t.factor == 0 })
	if !x.merged || !s.c.Allow(in, "collect-terms") {
		return total
	}
	for _, next := range terms {
		o := ir.Literal(t.Scalar, uint64(next.factor))
		if !next.lane.Absent() { // the rules then drop a factor of one
			o = s.emit(in, ir.Mul, t, next.lane, o)
		}
		if total.Absent() {
			total = o
		} else {
			total = s.emit(in, ir.Add, t, total, o)
		}
	}
	if total.Absent() {
		return ir.Number(t, 0)
	}
	return total
}

// collect adds o with a sign, as no more than room terms.
func (x *sum) collect(o ir.Operand, sign uint32, room int) {
	in := o.Def()
	if in == nil || (in != x.root && (!x.isShared(o, nobody, nil) || !x.isSimple(in) || in.Parent != x.root.Parent)) {
		x.add(o, sign)
		return
	}
	first, second := in.Args[0].Pick(o.Swizzle), in.Args[len(in.Args)-1].Pick(o.Swizzle)
	switch {
	case in.Op == ir.Add && first.Equal(second):
		x.add(first, 2*sign)
	case in.Op == ir.Mul && second.Const != nil && first.Const == nil:
		x.add(first, sign*uint32(second.Bits(0)))
	case in.Op == ir.Neg:
		x.add(first, -sign)
	case (in.Op == ir.Add || in.Op == ir.Sub) && room > 1:
		before := x.len
		x.collect(first, sign, room-1)
		if in.Op == ir.Sub {
			sign = -sign
		}
		x.collect(second, sign, room-max(x.len-before, 1))
	default:
		x.add(o, sign)
	}
}

func (x *sum) add(o ir.Operand, factor uint32) {
	if o.Const != nil {
		o, factor = ir.Operand{}, factor*uint32(o.Bits(0))
	}
	i := slices.IndexFunc(x.terms[:x.len], func(t term) bool { return t.lane == o })
	if i < 0 {
		x.terms[x.len] = term{o, factor}
		x.len++
		return
	}
	x.terms[i].factor += factor
	x.merged = true
}
