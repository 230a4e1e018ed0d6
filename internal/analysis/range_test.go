package analysis

import (
	"cmp"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/hlslpipe/hlslpipe/ir"
)

// witnessed is a range with a lane that it has to allow.
type witnessed struct {
	Range
	bits uint64
}

func (w witnessed) holds(s ir.Scalar) bool {
	x := ir.Decode(s, w.bits)
	if math.IsNaN(x) {
		return w.MayBeNaN()
	}
	isWithin := w.Lo <= x && x <= w.Hi
	return isWithin && (!w.Whole || x == math.Trunc(x)) && (!s.In(ir.Ints) || uint32(w.bits)&w.Clear == 0)
}

var (
	witnessScalars = []ir.Scalar{ir.F32, ir.F64, ir.I32, ir.U32, ir.Bool}
	edgeIntegers   = []float64{0, 1, -1, 2, 3, -7, 31, 32, 33, 49, 255, 0xff00, 1<<24 + 1, math.MaxInt32, math.MinInt32}
	edgeFloats     = append([]float64{
		0.5, -0.25, 0.1, -1e-9, 1e-30, -1e-30, 1e-40, 1e30, -1e30, 3e9, -140, math.MaxFloat32,
		math.Inf(1), math.Inf(-1), math.NaN(),
	}, edgeIntegers...)
)

func edgeWitness(r *rand.Rand, s ir.Scalar) witnessed {
	bits := ir.Encode(s, edgeFloats[r.IntN(len(edgeFloats))])
	if s.In(ir.Ints) {
		bits = uint64(uint32(int64(edgeIntegers[r.IntN(len(edgeIntegers))])))
	}
	return witnessed{Exactly(s, ir.Decode(s, bits)), bits}
}

// firstWitnesses returns edge values of each scalar, known exactly, between two bounds, or not at all.
func firstWitnesses(r *rand.Rand) map[ir.Scalar][]witnessed {
	pool := map[ir.Scalar][]witnessed{}
	for _, s := range witnessScalars {
		for range 4 {
			w, other := edgeWitness(r, s), edgeWitness(r, s)
			pool[s] = append(pool[s], w, witnessed{w.Union(other.Range), w.bits}, witnessed{Anything(s), w.bits})
		}
	}
	return pool
}

// TestRangesAllowWhatOpsCompute builds random expressions of every op, and evaluates each beside its range.
func TestRangesAllowWhatOpsCompute(t *testing.T) {
	var ops []ir.Op
	for _, op := range ir.Ops() {
		if op.IsNeutral() && op.Is(ir.PerLane) && op.Computable() {
			ops = append(ops, op)
		}
	}
	for seed := range uint64(600) {
		r := rand.New(rand.NewPCG(3, seed))
		pool := firstWitnesses(r)
		for range 400 {
			op := ops[r.IntN(len(ops))]
			on, to := witnessScalars[r.IntN(len(witnessScalars))], witnessScalars[r.IntN(len(witnessScalars))]
			info := op.Info()
			if info.Form == ir.Compares {
				to = ir.Bool
			} else if info.Form != ir.Converts {
				to = on
			}
			if !on.In(info.Types) || (info.Yields != 0 && !to.In(info.Yields)) {
				continue
			}
			ranges, lanes := make([]Range, info.Args), make([]ir.Lanes, info.Args)
			for i := range ranges {
				from := pool[on]
				if op == ir.Select && i == 0 {
					from = pool[ir.Bool]
				}
				w := from[r.IntN(len(from))]
				ranges[i], lanes[i][0] = w.Range, w.bits
			}
			if op == ir.Pow && ir.Decode(on, lanes[0][0]) < 0 && !ranges[1].IsConst() { // no device gives this a meaning
				continue
			}
			if op == ir.Select {
				on = ir.Bool
			}
			w := witnessed{Apply(op, on, to, ranges...), op.Eval(on, to, 1, lanes)[0]}
			if to.In(ir.Floats) && ir.Decode(to, w.bits) == 0 { // ranges know one zero
				w.bits = 0
			}
			if !w.holds(to) {
				t.Fatalf("seed %d: %v %v of %x in %+v is %v, outside %+v", seed, op, on, lanes, ranges, ir.Decode(to, w.bits), w.Range)
			}
			pool[to] = append(pool[to], w)
		}
	}
}

func TestRangesOfCounters(t *testing.T) {
	for _, c := range []struct {
		start, test, step string
		lo, hi            float64
	}{
		{"0", "ge i32 %i, 10", "1", 0, 10},
		{"0", "gt i32 %i, 10", "3", 0, 13},
		{"9", "lt i32 %i, 0", "-1", -1, 9},
		{"0", "ge i32 %i, %n", "1", 0, math.MaxInt32},
		{"0", "gt i32 %i, %n", "1", math.MinInt32, math.MaxInt32},
		{"0", "eq i32 %i, 7", "2", math.MinInt32, math.MaxInt32},
	} {
		u, v := probe(t, "%n = convert i32 %k\nloop (%i = "+c.start+") {\n%done = "+c.test+
			"\nif %done {\nbreak\n}\n%probe = mov i32 %i\n%next = add i32 %i, "+c.step+"\ncontinue %next\n}")
		if got := NewRanges(nil, u, u.Entry()).Of(v.Use(), 0); got.Lo != c.lo || got.Hi != c.hi {
			t.Errorf("from %s until %s by %s: got %+v, want %v to %v", c.start, c.test, c.step, got, c.lo, c.hi)
		}
	}
}

// TestRangesOfTargetOps gives each target op that is like a neutral one operands that are one of two
// edge values, with modifiers and saturation. Now and then an operand has another scalar than the op's.
func TestRangesOfTargetOps(t *testing.T) {
	u, last := probe(t, "%probe = mov u32 %k")
	b, r, bounded := ir.Before(last.Def), rand.New(rand.NewPCG(4, 0)), 0
	ranges := NewRanges(nil, u, u.Entry())
	unknown := b.Op(ir.Eq, last.Def.Args[0], ir.Number(last.Type, 0))
	for _, op := range ir.Ops() {
		info := op.Info()
		if op.IsNeutral() || info.Like == ir.NoOp || !op.Is(ir.PerLane) || !op.Computable() {
			continue
		}
		for range 60 {
			on := cmp.Or(info.On, ir.F32)
			args, chosen := make([]ir.Operand, info.Args), make([]ir.Operand, info.Args)
			for i := range args {
				s := on
				if on != ir.F64 && r.IntN(8) == 0 {
					s = []ir.Scalar{ir.F32, ir.I32, ir.U32}[r.IntN(3)]
				}
				chosen[i] = ir.Literal(s, edgeWitness(r, s).bits)
				args[i] = b.Op(ir.Select, unknown, chosen[i], ir.Literal(s, edgeWitness(r, s).bits))
				if s == on && on.In(ir.Floats) && math.Abs(chosen[i].Float(0)) > 1e-35 { // ranges know one zero
					args[i].Mod = ir.Modifier(r.IntN(4))
					chosen[i].Mod = args[i].Mod
				}
			}
			result := b.Emit(op, cmp.Or(info.To, on).X(1), args...)
			scalar := result.Type().Scalar
			result.Def().Saturate = scalar.In(ir.Floats) && r.IntN(4) == 0
			got, _ := Evaluate(result.Def(), chosen)
			w := witnessed{ranges.Of(result, 0), got.Bits(0)}
			if !w.holds(scalar) {
				t.Fatalf("%v of %+v is %v, outside %+v", op, chosen, got.Float(0), w.Range)
			}
			if w.Hi-w.Lo < 1000 {
				bounded++
			}
		}
	}
	if bounded < 1000 {
		t.Errorf("only %d results have narrow ranges", bounded)
	}
}
