package sm1

import (
	"math"

	"github.com/hlslpipe/hlslpipe/ir"
)

// fact bounds a lane, taken as a number.
type fact struct {
	lo, hi float32
	whole  bool
}

func anything() fact { return fact{lo: float32(math.Inf(-1)), hi: float32(math.Inf(1))} }

func (f fact) within(lo, hi float32) bool { return f.lo >= lo && f.hi <= hi }
func (f fact) nonNegative() bool          { return f.lo >= 0 }
func (f fact) isBool() bool               { return f.whole && f.within(0, 1) }
func (f fact) negated() fact              { return fact{-f.hi, -f.lo, f.whole} }
func (f fact) or(g fact) fact             { return fact{min(f.lo, g.lo), max(f.hi, g.hi), f.whole && g.whole} }
func (f fact) plus(g fact) fact           { return bounded(f.lo+g.lo, f.hi+g.hi, f.whole && g.whole) }

func (f fact) abs() fact {
	return fact{max(f.lo, -f.hi, 0), max(-f.lo, f.hi), f.whole}
}

func (f fact) times(g fact) fact {
	product := func(a, b float32) float32 {
		if a == 0 || b == 0 { // an infinite bound stands for large finite numbers
			return 0
		}
		return a * b
	}
	a, b, c, d := product(f.lo, g.lo), product(f.lo, g.hi), product(f.hi, g.lo), product(f.hi, g.hi)
	return bounded(min(a, b, c, d), max(a, b, c, d), f.whole && g.whole)
}

// rounded is the fact of any rounding of f to a whole number.
func (f fact) rounded() fact {
	return fact{float32(math.Floor(float64(f.lo))), float32(math.Ceil(float64(f.hi))), true}
}

func bounded(lo, hi float32, whole bool) fact {
	if !(lo <= hi) { // NaN
		f := anything()
		f.whole = whole
		return f
	}
	return fact{lo, hi, whole}
}

// ofType is what a scalar type alone says. Applications set integer and bool registers to
// whole numbers, and to 0 or 1.
func ofType(s ir.Scalar) fact {
	f := anything()
	f.whole = s.In(ir.Ints | ir.Bools)
	if s.In(ir.Unsigned | ir.Bools) {
		f.lo = 0
	}
	if s == ir.Bool {
		f.hi = 1
	}
	return f
}

// facts knows which lanes of a function's neutral ops are whole, and their bounds.
type facts struct {
	lanes [][ir.MaxLanes]fact // by value ID
	// seen marks the values that some yield, break or loop entry has reached.
	seen    []bool
	changed bool
	tables  map[*ir.Var]fact
}

// findFacts assumes the best of loop parameters, and weakens that until it holds.
func findFacts(f *ir.Func) *facts {
	const optimisticRounds = 4
	x := &facts{lanes: make([][ir.MaxLanes]fact, f.NumValues()), seen: make([]bool, f.NumValues()), tables: map[*ir.Var]fact{}}
	for _, p := range f.Params {
		if p.Value != nil {
			x.forget(p.Value)
		}
	}
	for round := 0; round == 0 || x.changed; round++ {
		x.changed = false
		for in := range f.Body.Walk() {
			if in.Op == ir.Loop && round >= optimisticRounds {
				for _, p := range in.Blocks[0].Params {
					x.forget(p)
				}
			}
			x.visit(in)
		}
	}
	return x
}

func (x *facts) forget(v *ir.Value) {
	for i := range x.lanes[v.ID] {
		x.lanes[v.ID][i] = anything()
	}
	x.seen[v.ID] = true
}

// of returns what holds for all lanes of o.
func (x *facts) of(o ir.Operand) fact {
	f := x.lane(o, 0)
	for i := 1; i < o.Len(); i++ {
		f = f.or(x.lane(o, i))
	}
	return f
}

func (x *facts) lane(o ir.Operand, i int) fact {
	switch {
	case o.IsUndef(i):
		return fact{whole: true}
	case o.Const != nil:
		n := literalLane(o, i)
		return bounded(float32(n), float32(n), n == math.Trunc(n))
	case o.Value != nil && o.Mod == 0 && int(o.Value.ID) < len(x.lanes):
		return x.lanes[o.Value.ID][o.Swizzle.At(i)]
	}
	return anything()
}

func (x *facts) visit(in *ir.Instr) {
	switch in.Op {
	case ir.If, ir.Switch, ir.Return:
	case ir.Loop:
		x.merge(in.Blocks[0].Params, in.Args, false)
	case ir.Continue:
		x.merge(in.Destination().Blocks[0].Params, in.Args, true)
	case ir.Yield, ir.Break:
		x.merge(in.Destination().Results, in.Args, false)
	case ir.Vec:
		lanes := x.lanes[in.Results[0].ID][:0]
		for _, part := range in.Args {
			for i := range part.Len() {
				lanes = append(lanes, x.lane(part, i))
			}
		}
	default:
		for _, r := range in.Results {
			for i := range r.Type.Len() {
				x.lanes[r.ID][i] = x.compute(in, r.Type.Scalar, i)
			}
		}
	}
}

// merge lets receivers also take args. Around a loop, a bound that moves goes to zero or all the way.
func (x *facts) merge(receivers []*ir.Value, args []ir.Operand, aroundLoop bool) {
	for n, v := range receivers {
		for i := range v.Type.Len() {
			known, f := &x.lanes[v.ID][i], x.lane(args[n], i)
			if x.seen[v.ID] {
				f = f.or(*known)
			}
			if aroundLoop && f != *known {
				x.changed = true
				if f.lo < known.lo {
					f.lo = ofType(ir.F32).lo
					if x.lane(args[n], i).nonNegative() {
						f.lo = 0
					}
				}
				if f.hi > known.hi {
					f.hi = ofType(ir.F32).hi
				}
			}
			*known = f
		}
		x.seen[v.ID] = true
	}
}

// table returns what holds for every number of a constant.
func (x *facts) table(v *ir.Var) fact {
	f, known := x.tables[v]
	if known {
		return f
	}
	f.whole = true
	for slot := range v.Type.Slots() {
		_, leaf := v.Type.Slot(slot)
		for lane := range leaf.Vector.Len() {
			f = f.or(x.lane(ir.Literal(leaf.Vector.Scalar, v.InitBits(slot, lane)), 0))
		}
	}
	x.tables[v] = f
	return f
}

func (x *facts) compute(in *ir.Instr, result ir.Scalar, lane int) fact {
	arg := func(i int) fact { return x.lane(in.Args[i], lane) }
	positive := fact{hi: anything().hi}
	if result == ir.Bool {
		return ofType(result)
	}
	switch in.Op {
	case ir.Mov:
		return arg(0)
	case ir.Convert:
		if result.In(ir.Ints) {
			return arg(0).rounded()
		}
		return arg(0)
	case ir.Neg:
		return arg(0).negated()
	case ir.Abs:
		return arg(0).abs()
	case ir.Sat:
		return fact{0, 1, arg(0).whole}
	case ir.Add:
		return arg(0).plus(arg(1))
	case ir.Sub:
		return arg(0).plus(arg(1).negated())
	case ir.Mul, ir.Mad:
		product := arg(0).times(arg(1))
		// D3DCOLORtoUBYTE4 is this product alone, and its result counts as an integer.
		const byteScale = 255.001953
		product.whole = product.whole || arg(1) == fact{lo: byteScale, hi: byteScale}
		if in.Args[0].Lane(lane).Equal(in.Args[1].Lane(lane)) {
			product.lo = max(product.lo, 0)
		}
		if in.Op == ir.Mad {
			return product.plus(arg(2))
		}
		return product
	case ir.Min:
		return fact{min(arg(0).lo, arg(1).lo), min(arg(0).hi, arg(1).hi), arg(0).whole && arg(1).whole}
	case ir.Max:
		return fact{max(arg(0).lo, arg(1).lo), max(arg(0).hi, arg(1).hi), arg(0).whole && arg(1).whole}
	case ir.Select:
		return arg(1).or(arg(2))
	case ir.Floor, ir.Ceil, ir.Trunc, ir.Round:
		return arg(0).rounded()
	case ir.Frac:
		return fact{hi: 1}
	case ir.Sin, ir.Cos:
		return fact{lo: -1, hi: 1}
	case ir.Sqrt, ir.Rsq, ir.Exp2, ir.Pow:
		return positive
	case ir.Rcp, ir.Div:
		if arg(0).nonNegative() && arg(len(in.Args)-1).nonNegative() {
			positive.whole = result.In(ir.Ints)
			return positive
		}
	case ir.Dot:
		sum := fact{whole: true}
		for i := range in.Args[0].Len() {
			sum = sum.plus(x.lane(in.Args[0], i).times(x.lane(in.Args[1], i)))
		}
		if in.Args[0].Equal(in.Args[1]) {
			sum.lo = max(sum.lo, 0)
		}
		return sum
	case ir.Load:
		if v := in.Args[0].Path.Var; v != nil && v.Storage == ir.Constant {
			return x.table(v)
		}
	}
	return ofType(result)
}
