package analysis

import (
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
		return w.Singular
	}
	slack := 0.0
	if s == ir.F32 && !math.IsInf(x, 0) {
		slack = 1e-6 * math.Abs(x)
	}
	return w.Lo-slack <= x && x <= w.Hi+slack && (!w.Whole || x == math.Trunc(x)) && (!s.In(ir.Ints) || uint32(w.bits)&w.Clear == 0)
}

// TestRangesAllowWhatOpsCompute builds random expressions, and evaluates each beside its range.
func TestRangesAllowWhatOpsCompute(t *testing.T) {
	scalars := []ir.Scalar{ir.F32, ir.I32, ir.U32, ir.Bool}
	numbers := []float64{0, 1, -1, 2, 3, -7, 0.5, -0.25, 31, 32, 255, 1000, 0xff00}
	var ops []ir.Op
	for _, op := range ir.Ops() {
		if op.IsNeutral() && op.Is(ir.PerLane) && op.Computable() && op.Info().Types != ir.Doubles && op.Info().Yields != ir.Doubles {
			ops = append(ops, op)
		}
	}
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(3, seed))
		pool := map[ir.Scalar][]witnessed{}
		for _, s := range scalars {
			for range 4 {
				bits := ir.Encode(s, numbers[r.IntN(len(numbers))])
				pool[s] = append(pool[s], witnessed{wholeRange(s), bits}, witnessed{Exactly(s, ir.Decode(s, bits)), bits})
			}
		}
		for range 400 {
			op, on, to := ops[r.IntN(len(ops))], scalars[r.IntN(4)], scalars[r.IntN(4)]
			info := op.Info()
			if info.Form == ir.Compares {
				to = ir.Bool
			} else if info.Form != ir.Converts {
				to = on
			}
			if !on.In(info.Types) || info.Yields != 0 && !to.In(info.Yields) {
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
			if op == ir.Select {
				on = ir.Bool
			}
			w := witnessed{Apply(op, on, to, ranges...), op.Eval(on, to, 1, lanes)[0]}
			if op == ir.Pow && ir.Decode(on, lanes[0][0]) < 0 && !ranges[1].IsConst() { // no device gives this a meaning
				continue
			}
			if to == ir.F32 && w.bits == 1<<31 { // ranges know one zero
				w.bits = 0
			}
			if !w.holds(to) {
				t.Fatalf("seed %d: %v %v of %x in %+v is %v, outside %+v", seed, op, on, lanes, ranges, ir.Decode(to, w.bits), w.Range)
			}
			// Ranges do not follow overflow or underflow.
			if size := math.Abs(ir.Decode(to, w.bits)); to != ir.F32 || w.Singular || size < 1e9 && (size > 1e-9 || op != ir.Exp2 && op != ir.Pow && size == 0) {
				pool[to] = append(pool[to], w)
			}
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
