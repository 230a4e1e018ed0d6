package sm1

import (
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
)

// fact bounds a lane, taken as a float. One that is Whole and Rough came from D3DCOLORtoUBYTE4,
// and is near enough to a whole number to index with.
type fact analysis.Range

func anything() fact { return fact{Lo: math.Inf(-1), Hi: math.Inf(1)} }

func (f fact) within(lo, hi float32) bool { return f.Lo >= float64(lo) && f.Hi <= float64(hi) }
func (f fact) nonNegative() bool          { return f.Lo >= 0 }
func (f fact) mayBeZero() bool            { return f.Lo <= 0 && f.Hi >= 0 }
func (f fact) isBool() bool               { return f.Whole && f.within(0, 1) }
func (f fact) negated() fact              { return f.apply(ir.Neg, fact{}) }
func (f fact) abs() fact                  { return f.apply(ir.Abs, fact{}) }
func (f fact) plus(g fact) fact           { return f.apply(ir.Add, g) }
func (f fact) times(g fact) fact          { return f.apply(ir.Mul, g) }
func (f fact) or(g fact) fact             { return fact(analysis.Range(f).Union(analysis.Range(g))) }

// apply is for the ops that Direct3D 9 computes as the IR defines them. Its roots, for one, take
// the magnitude of their operand.
func (f fact) apply(op ir.Op, g fact) fact {
	return fact(analysis.Apply(op, ir.F32, ir.F32, analysis.Range(f), analysis.Range(g)))
}

// rounded is the fact of any rounding of f to a whole number.
func (f fact) rounded() fact {
	return fact{Lo: math.Floor(f.Lo), Hi: math.Ceil(f.Hi), Marks: analysis.Marks{Whole: true}}
}

// ofType is what a scalar type alone says. Applications set integer and bool registers to
// whole numbers, and to 0 or 1.
func ofType(s ir.Scalar) fact {
	f := anything()
	f.Whole = s.In(ir.Ints | ir.Bools)
	if s.In(ir.Unsigned | ir.Bools) {
		f.Lo = 0
	}
	if s == ir.Bool {
		f.Hi = 1
	}
	return f
}

// facts knows which lanes of a function's neutral ops are whole, and their bounds. Unlike
// [analysis.Ranges] it follows every value around loops, as integers are floats here, and each one
// that is not known to be whole costs a truncation.
type facts struct {
	lanes [][ir.MaxLanes]fact // by value ID
	// seen marks the values that some yield, break or loop entry has reached.
	seen    []bool
	changed bool
	tables  map[*ir.Var]fact
	unit    *ir.Unit
}

// findFacts assumes the best of loop parameters, and weakens that until it holds.
func findFacts(c *pass.Context, f *ir.Func) *facts {
	const optimisticRounds = 4
	x := &facts{lanes: scratch.Table[[ir.MaxLanes]fact](c.Scratch, f.NumValues()), seen: scratch.Table[bool](c.Scratch, f.NumValues()), tables: map[*ir.Var]fact{}}
	x.unit = c.Unit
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

// isFromPreshader reports whether a path is a c register of a shader with a preshader that holds no uniform.
func isFromPreshader(u *ir.Unit, p *ir.Path) bool {
	if u.Preshader == "" || p.Var != nil || p.File != ir.SM1Const || !p.IsConst() || sm1info.Of(u) == nil || sm1info.Of(u).Table == nil {
		return false
	}
	at := p.Index[0].Offset
	return !slices.ContainsFunc(sm1info.Of(u).Table.Constants, func(k sm1info.Constant) bool {
		return k.Set == sm1info.FloatSet && k.Register <= at && at < k.Register+k.Count
	})
}

func (x *facts) forget(v *ir.Value) {
	for i := range x.lanes[v.ID] {
		x.lanes[v.ID][i] = anything()
		x.lanes[v.ID][i].Marks = analysis.Marks{Singular: true, Rough: true, NaN: true}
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
		return fact{}.rounded()
	case o.Const != nil:
		n := literalLane(o, i)
		if !math.IsNaN(n) {
			return fact(analysis.Exactly(ir.F32, float64(float32(n))))
		}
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
				known := x.compute(in, r.Type.Scalar, i)
				known.Singular = x.isSingular(in, i)
				x.lanes[r.ID][i] = known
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
				if f.Lo < known.Lo {
					f.Lo = ofType(ir.F32).Lo
					if x.lane(args[n], i).nonNegative() {
						f.Lo = 0
					}
				}
				if f.Hi > known.Hi {
					f.Hi = ofType(ir.F32).Hi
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
	f.Whole = true
	for slot := range v.Type.Slots() {
		_, leaf := v.Type.Slot(slot)
		for lane := range leaf.Vector.Len() {
			f = f.or(x.lane(ir.Literal(leaf.Vector.Scalar, v.InitBits(slot, lane)), 0))
		}
	}
	x.tables[v] = f
	return f
}

// isSingular reports whether a lane of a result may be infinite or NaN although the shader's inputs are not.
func (x *facts) isSingular(in *ir.Instr, lane int) bool {
	const largestExponent = 127
	if in.Op == ir.Load && isFromPreshader(x.unit, in.Args[0].Path) {
		return in.Type().Scalar.In(ir.Floats) // which may have met the pole
	}
	if !in.Op.Is(ir.Pure) || in.Op.Info().Form == ir.Resource || in.Op == ir.Sat || in.Type().Scalar == ir.Bool {
		return false
	}
	arg := func(i int) fact {
		if in.Op.Is(ir.PerLane) {
			return x.lane(in.Args[i], lane)
		}
		return x.of(in.Args[i])
	}
	var hasPole bool
	switch in.Op {
	case ir.Rcp, ir.Rsq, ir.Log2:
		hasPole = arg(0).mayBeZero()
	case ir.Div, ir.Rem:
		hasPole = arg(1).mayBeZero()
	case ir.Exp2:
		hasPole = arg(0).Hi > largestExponent
	case ir.Pow:
		hasPole = arg(0).mayBeZero() && arg(1).Lo <= 0
	case ir.Min, ir.Max: // each gives its other operand for a NaN, and passes the infinity of one sign
		passed := arg(0).or(arg(1))
		if in.Op == ir.Max {
			passed = passed.negated()
		}
		if !math.IsInf(passed.Lo, -1) {
			return arg(0).Singular && arg(1).Singular
		}
	}
	for i := range in.Args {
		hasPole = hasPole || arg(i).Singular
	}
	return hasPole
}

func (x *facts) compute(in *ir.Instr, result ir.Scalar, lane int) fact {
	arg := func(i int) fact { return x.lane(in.Args[i], lane) }
	positive := fact{Hi: anything().Hi}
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
	case ir.Neg, ir.Abs:
		return arg(0).apply(in.Op, fact{})
	case ir.Sat:
		return fact{Hi: 1, Marks: analysis.Marks{Whole: arg(0).Whole}}
	case ir.Add, ir.Sub, ir.Min, ir.Max:
		return arg(0).apply(in.Op, arg(1))
	case ir.Mul, ir.Mad:
		product := arg(0).times(arg(1))
		if in.Attr().Whole && !product.Whole {
			product.Whole, product.Rough = true, true
		}
		if in.Args[0].Lane(lane).Equal(in.Args[1].Lane(lane)) {
			product.Lo = max(product.Lo, 0)
		}
		if in.Op == ir.Mad {
			return product.plus(arg(2))
		}
		return product
	case ir.Select:
		return arg(1).or(arg(2))
	case ir.Floor, ir.Ceil, ir.Trunc, ir.Round:
		return arg(0).rounded()
	case ir.Frac:
		return fact{Hi: 1}
	case ir.Sin, ir.Cos:
		return fact{Lo: -1, Hi: 1}
	case ir.Sqrt, ir.Rsq, ir.Exp2, ir.Pow:
		return positive
	case ir.Rcp, ir.Div:
		if arg(0).nonNegative() && arg(len(in.Args)-1).nonNegative() {
			positive.Whole = result.In(ir.Ints)
			return positive
		}
	case ir.Dot:
		sum := fact{}.rounded()
		for i := range in.Args[0].Len() {
			sum = sum.plus(x.lane(in.Args[0], i).times(x.lane(in.Args[1], i)))
		}
		if in.Args[0].Equal(in.Args[1]) {
			sum.Lo = max(sum.Lo, 0)
		}
		return sum
	case ir.Load:
		if v := in.Args[0].Path.Var; v != nil && v.Storage == ir.Constant {
			return x.table(v)
		}
	}
	return ofType(result)
}
