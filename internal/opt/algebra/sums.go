package algebra

import (
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// term is a multiple of a lane, or with no lane, a constant.
type term struct {
	lane   ir.Operand
	factor float64
}

// sum is a tree of additions that nothing else reads, as a list.
type sum struct {
	*simplifier
	root   *ir.Instr
	terms  [12]term
	len    int
	merged bool
}

// collectTerms merges the constants of a sum, and the multiples of one value.
//
//	((a*2 + 1) + b) - a + 3  becomes  (a + 4) + b
func (s *simplifier) collectTerms(in *ir.Instr) (total ir.Operand) {
	t := in.Type()
	if t.Lanes > 1 || s.isStrict(in) || in.Op == ir.Add && in.Args[0].Equal(in.Args[1]) {
		return total
	}
	x := sum{simplifier: s, root: in}
	x.collect(in.Result(), 1, len(x.terms))
	terms := slices.DeleteFunc(x.terms[:x.len], func(t term) bool { return t.factor == 0 })
	if !x.merged || slices.ContainsFunc(terms, func(t term) bool { return !(math.Abs(t.factor) <= math.MaxFloat32) }) ||
		!s.c.Allow(in, "collect-terms") {
		return total
	}
	for _, next := range terms {
		o := ir.Number(t, next.factor)
		if t.Scalar.In(ir.Ints) {
			o = ir.Literal(t.Scalar, uint64(uint32(int64(next.factor))))
		}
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
func (x *sum) collect(o ir.Operand, sign float64, room int) {
	in := o.Def()
	if in == nil || in != x.root && (!x.isShared(o, nobody, nil) || !x.isSimple(in) || x.isStrict(in) || in.Parent != x.root.Parent) {
		x.add(o, sign)
		return
	}
	first, second := in.Args[0].Pick(o.Swizzle), in.Args[len(in.Args)-1].Pick(o.Swizzle)
	switch {
	case in != x.root && x.isLerp(in):
		x.add(o, sign)
	case in.Op == ir.Add && first.Equal(second):
		x.add(first, 2*sign)
	case in.Op == ir.Mul && second.Const != nil && first.Const == nil:
		x.add(first, sign*second.Float(0))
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

// isLerp reports whether in is a + t * (b - a), which a Direct3D 9 pixel shader does in one slot.
func (x *sum) isLerp(in *ir.Instr) bool {
	if in.Op != ir.Add || x.unmet&(sm1|freeSelect) != 0 {
		return false
	}
	for side, from := range in.Args {
		if product := in.Args[1-side].Def(); product != nil && product.Op == ir.Mul && slices.ContainsFunc(product.Args, func(o ir.Operand) bool {
			return o.Def() != nil && o.Def().Op == ir.Sub && o.Def().Args[1].Equal(from)
		}) {
			return true
		}
	}
	return false
}

func (x *sum) add(o ir.Operand, factor float64) {
	if o.Const != nil {
		o, factor = ir.Operand{}, factor*o.Float(0)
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
