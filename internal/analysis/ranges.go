package analysis

import (
	"math"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir"
)

// Range bounds the numbers that a lane may hold, NaN aside. A bool is 0 or 1.
type Range struct {
	Lo, Hi float64
	// Rough marks a lane that came through a loop or private memory, which are not followed.
	Rough bool
}

// IsConst reports whether the lane can hold one number only.
func (r Range) IsConst() bool { return r.Lo == r.Hi }

func between(lo, hi float64) Range { return Range{Lo: lo, Hi: hi} }

func (r Range) union(s Range) Range {
	return Range{min(r.Lo, s.Lo), max(r.Hi, s.Hi), r.Rough || s.Rough}
}

// wholeRange returns all that a scalar can hold.
func wholeRange(s ir.Scalar) Range {
	switch s.Full() {
	case ir.Bool:
		return between(0, 1)
	case ir.I32:
		return between(math.MinInt32, math.MaxInt32)
	case ir.U32:
		return between(0, math.MaxUint32)
	}
	return between(math.Inf(-1), math.Inf(1))
}

// Ranges holds the range of each lane of each value of a function at the paths level.
// Float bounds ignore rounding.
type Ranges struct {
	lanes   [][ir.MaxLanes]Range
	threads [3]int
}

// NewRanges analyses a function of a unit in one walk.
func NewRanges(u *ir.Unit, f *ir.Func) *Ranges {
	r := &Ranges{lanes: make([][ir.MaxLanes]Range, f.NumValues()), threads: u.Stage.Threads}
	for _, p := range f.Params {
		if p.Value != nil {
			r.setRough(p.Value)
		}
	}
	r.block(f.Body)
	return r
}

// Of returns the range of lane i of an operand.
func (r *Ranges) Of(o ir.Operand, i int) Range {
	switch {
	case o.Value != nil && int(o.Value.ID) < len(r.lanes):
		return r.lanes[o.Value.ID][o.Swizzle.At(i)]
	case o.Const != nil && !o.IsUndef(i) && !math.IsNaN(o.Float(i)):
		return between(o.Float(i), o.Float(i))
	}
	whole := wholeRange(o.Type().Scalar)
	whole.Rough = true
	return whole
}

func (r *Ranges) setRough(values ...*ir.Value) {
	for _, v := range values {
		for lane := range v.Type.Len() {
			r.lanes[v.ID][lane] = r.Of(ir.Undef(v.Type), lane)
		}
	}
}

func (r *Ranges) block(b *ir.Block) {
	r.setRough(b.Params...)
	for in := range b.All() {
		for _, inner := range in.Blocks {
			r.block(inner)
		}
		switch {
		case len(in.Blocks) > 0:
			r.join(in)
		case len(in.Results) == 1 && in.Op.IsNeutral():
			v := in.Results[0]
			for lane := range v.Type.Len() {
				r.lanes[v.ID][lane] = fit(r.result(in, lane), v.Type.Scalar)
			}
		default:
			r.setRough(in.Results...)
		}
	}
}

func (r *Ranges) join(in *ir.Instr) {
	r.setRough(in.Results...)
	first := true
	for jump := range Jumps(in) {
		if jump.Op == ir.Continue {
			continue
		}
		for i, v := range in.Results {
			for lane := range v.Type.Len() {
				x := r.Of(jump.Args[i], lane)
				if !first {
					x = x.union(r.lanes[v.ID][lane])
				}
				r.lanes[v.ID][lane] = x
			}
		}
		first = false
	}
}

// fit widens a range to its whole type if an integer may have wrapped, or a bound is no number.
func fit(x Range, s ir.Scalar) Range {
	if whole := wholeRange(s); !(x.Lo >= whole.Lo && x.Hi <= whole.Hi) {
		x.Lo, x.Hi = whole.Lo, whole.Hi
	}
	return x
}

func (r *Ranges) result(in *ir.Instr, lane int) Range {
	switch {
	case in.Op == ir.Vec:
		for _, part := range in.Args {
			if lane < part.Len() {
				return r.Of(part, lane)
			}
			lane -= part.Len()
		}
	case in.Op == ir.Dot:
		var sum Range
		for i := range in.Args[0].Len() {
			sum = plus(sum, r.product(in, i))
		}
		return sum
	case in.Op.Is(ir.PerLane):
		x := r.arithmetic(in, lane)
		for _, o := range in.Args {
			x.Rough = x.Rough || r.Of(o, lane).Rough
		}
		return x
	case in.Arg(0).Path != nil && in.Args[0].Path.Var != nil:
		return r.read(in, lane)
	}
	return wholeRange(in.Type().Scalar)
}

// read bounds what an instruction gets from memory or a resource.
func (r *Ranges) read(in *ir.Instr, lane int) Range {
	from, x := in.Args[0], wholeRange(in.Type().Scalar)
	_, object := from.Path.Object()
	switch storage := from.Path.Var.Storage; {
	case in.Op == ir.Size, in.Op == ir.BufferSize, in.Op == ir.SampleCount:
		x.Lo = 0
	case in.Op == ir.SampleCmp, in.Op == ir.SampleCmpZero, in.Op == ir.GatherCmp:
		x.Rough = true // a filter's weights are the device's
	case object != nil && object.Object.Norm != ir.NoNorm && in.Op != ir.Lod && in.Op != ir.LodUnclamped:
		if x = between(0, 1); object.Object.Norm == ir.Snorm {
			x.Lo = -1
		}
	case storage == ir.Input && in.Op == ir.Load && r.threads[0] > 0:
		switch semantic := strings.ToLower(SemanticAt(from.Path)); semantic {
		case "sv_groupindex":
			x = between(0, float64(r.threads[0]*r.threads[1]*r.threads[2]-1))
		case "sv_groupthreadid":
			x = between(0, float64(r.threads[min(from.Swizzle.At(lane), 2)]-1))
		}
	case storage != ir.Uniform && storage != ir.Input:
		x.Rough = true
	}
	return x
}

func plus(a, b Range) Range { return Range{a.Lo + b.Lo, a.Hi + b.Hi, a.Rough || b.Rough} }

func negative(a Range) Range { return Range{-a.Hi, -a.Lo, a.Rough} }

func magnitude(a Range) Range { return Range{max(a.Lo, -a.Hi, 0), max(a.Hi, -a.Lo), a.Rough} }

func times(a, b Range) Range {
	mul := func(x, y float64) float64 {
		if x == 0 || y == 0 {
			return 0
		}
		return x * y
	}
	p, q, s, t := mul(a.Lo, b.Lo), mul(a.Lo, b.Hi), mul(a.Hi, b.Lo), mul(a.Hi, b.Hi)
	return Range{min(p, q, s, t), max(p, q, s, t), a.Rough || b.Rough}
}

func reciprocal(a Range) Range {
	switch {
	case a.Lo >= 0:
		return between(1/math.Abs(a.Hi), 1/math.Abs(a.Lo))
	case a.Hi <= 0:
		return negative(reciprocal(negative(a)))
	}
	return wholeRange(ir.F32)
}

func rising(f func(float64) float64, a Range) Range { return between(f(a.Lo), f(a.Hi)) }

// product multiplies the first two operands, and knows that a square is not negative.
func (r *Ranges) product(in *ir.Instr, lane int) Range {
	a, b := r.Of(in.Args[0], lane), r.Of(in.Args[1], lane)
	if in.Args[0].Lane(lane).Equal(in.Args[1].Lane(lane)) {
		a, b = magnitude(a), magnitude(b)
	}
	return times(a, b)
}

func (r *Ranges) arithmetic(in *ir.Instr, lane int) Range {
	var args [4]Range
	for i, o := range in.Args {
		args[i] = r.Of(o, lane)
	}
	a, b, c := args[0], args[1], args[2]
	scalar := in.Type().Scalar
	switch in.Op {
	case ir.Mov, ir.NonUniform:
		return a
	case ir.Convert:
		return converted(a, scalar)
	case ir.Neg:
		return negative(a)
	case ir.Abs:
		return magnitude(a)
	case ir.Add:
		return plus(a, b)
	case ir.Sub:
		return plus(a, negative(b))
	case ir.Mul:
		return r.product(in, lane)
	case ir.Mad, ir.Fma:
		return plus(r.product(in, lane), c)
	case ir.Min:
		return between(min(a.Lo, b.Lo), min(a.Hi, b.Hi))
	case ir.Max:
		return between(max(a.Lo, b.Lo), max(a.Hi, b.Hi))
	case ir.Select:
		return b.union(c)
	}
	switch {
	case in.Op.Info().Form == ir.Compares:
		return compared(in.Op, a, b)
	case scalar.In(ir.Floats):
		return floatResult(in.Op, a, b)
	}
	return integerResult(in.Op, a, b, scalar)
}

func converted(a Range, to ir.Scalar) Range {
	switch {
	case to.In(ir.Floats):
		return a
	case to != ir.Bool:
		return rising(math.Trunc, a)
	case a.Lo > 0 || a.Hi < 0:
		return between(1, 1)
	}
	return between(0, min(math.Ceil(magnitude(a).Hi), 1))
}

func compared(op ir.Op, a, b Range) Range {
	var always, never bool
	switch op {
	case ir.Lt:
		always, never = a.Hi < b.Lo, a.Lo >= b.Hi
	case ir.Eq:
		always, never = a.IsConst() && b.IsConst() && a.Lo == b.Lo, a.Hi < b.Lo || b.Hi < a.Lo
	case ir.Gt, ir.Le:
		return compared(Mirrored(op), b, a)
	default:
		return plus(between(1, 1), negative(compared(Negated(op), a, b)))
	}
	switch {
	case always:
		return between(1, 1)
	case never:
		return between(0, 0)
	}
	return between(0, 1)
}

func floatResult(op ir.Op, a, b Range) Range {
	positive := between(max(a.Lo, 0), max(a.Hi, 0))
	switch op {
	case ir.Sat:
		return between(min(positive.Lo, 1), min(positive.Hi, 1))
	case ir.Div:
		return times(a, reciprocal(b))
	case ir.Rcp:
		return reciprocal(a)
	case ir.Sqrt:
		return rising(math.Sqrt, positive)
	case ir.Rsq:
		return reciprocal(rising(math.Sqrt, positive))
	case ir.Exp2:
		return between(powerOfTwo(math.Floor(a.Lo)), powerOfTwo(math.Ceil(a.Hi)))
	case ir.Log2:
		if a.Lo >= 1 {
			return between(0, a.Hi)
		} else if a.Hi <= 1 {
			return between(math.Inf(-1), 0)
		}
	case ir.Pow:
		if a.Lo >= 0 && a.Hi <= 1 && b.Lo >= 0 {
			return between(0, 1)
		}
		return between(0, math.Inf(1))
	case ir.Sin, ir.Cos:
		return between(-1, 1)
	case ir.Frac:
		return between(0, 1)
	case ir.Floor:
		return rising(math.Floor, a)
	case ir.Ceil:
		return rising(math.Ceil, a)
	case ir.Trunc:
		return rising(math.Trunc, a)
	case ir.Round:
		return rising(math.RoundToEven, a)
	}
	return wholeRange(ir.F32)
}

// powerOfTwo is exact, and so the same on every host.
func powerOfTwo(whole float64) float64 {
	const beyondDouble = 2000
	return math.Ldexp(1, int(min(max(whole, -beyondDouble), beyondDouble)))
}

func integerResult(op ir.Op, a, b Range, s ir.Scalar) Range {
	natural := a.Lo >= 0 && b.Lo >= 0
	isShift := b.IsConst() && b.Lo >= 0 && b.Lo < 32
	switch {
	case op == ir.Not && s == ir.Bool:
		return between(1-a.Hi, 1-a.Lo)
	case op == ir.And && s == ir.Bool:
		return between(min(a.Lo, b.Lo), min(a.Hi, b.Hi))
	case op == ir.Or && s == ir.Bool:
		return between(max(a.Lo, b.Lo), max(a.Hi, b.Hi))
	case op == ir.And && natural:
		return between(0, min(a.Hi, b.Hi))
	case op == ir.And && b.Lo >= 0:
		return between(0, b.Hi)
	case op == ir.And && a.Lo >= 0:
		return between(0, a.Hi)
	case op == ir.Or && natural:
		return between(max(a.Lo, b.Lo), a.Hi+b.Hi)
	case op == ir.Xor && natural:
		return between(0, a.Hi+b.Hi)
	case op == ir.Shl && isShift:
		return times(a, rising(powerOfTwo, b))
	case op == ir.Shr && isShift:
		return rising(math.Floor, times(a, reciprocal(rising(powerOfTwo, b))))
	case op == ir.Div && natural && b.Lo > 0:
		return between(math.Floor(a.Lo/b.Hi), math.Floor(a.Hi/b.Lo))
	case op == ir.Rem && natural && b.Lo > 0:
		return between(0, min(a.Hi, b.Hi-1))
	case op == ir.CountBits:
		return between(0, 32)
	}
	return wholeRange(s)
}
