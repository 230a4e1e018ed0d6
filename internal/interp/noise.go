package interp

import (
	"math"
	"math/rand/v2"

	"github.com/hlslpipe/hlslpipe/ir"
)

// noise makes the choices that a compiler or a device is free to make, at random: how a float
// rounds, and what an undefined value is. How far a result moves under noise is how far another
// correct program's result may lie from it.
type noise struct{ *rand.Rand }

func newNoise(trial int) *noise { return &noise{rand.New(rand.NewPCG(uint64(trial), 0))} }

// undefined returns a lane that the program has no right to read.
func (r *run) undefined(s ir.Scalar) uint64 {
	switch {
	case r.noise != nil:
		return r.noise.anything(s)
	case s == ir.F64:
		return poisonDouble
	}
	return poison
}

func (r *run) undefinedLanes(s ir.Scalar) ir.Lanes {
	return ir.Lanes{r.undefined(s), r.undefined(s), r.undefined(s), r.undefined(s)}
}

func (n *noise) anything(s ir.Scalar) uint64 {
	if s == ir.NoScalar {
		s = [...]ir.Scalar{ir.F32, ir.F32, ir.I32}[n.IntN(3)]
	}
	switch n.IntN(4) {
	case 0:
		return 0
	case 1:
		return encode(s, float64(n.IntN(7)-2))
	}
	return encode(s, n.NormFloat64()*math.Exp2(float64(n.IntN(8)-3)))
}

// accuracy is how exact an op is.
type accuracy uint8

const (
	exact        accuracy = iota
	rounded               // exact where the true result has few bits, in any order of evaluation
	approximated          // off in the last bits whatever the operands, as x * rcp(y) is
	periodic              // off by an amount, not a fraction, after its angle is reduced
)

func accuracyOf(op ir.Op) accuracy {
	if like := op.Info().Like; like != ir.NoOp {
		op = like
	}
	switch op {
	case ir.Add, ir.Sub, ir.Mul, ir.Mad, ir.Fma, ir.Dot, ir.SM1Dp3, ir.SM1Dp4, ir.SM1Dp2Add, ir.SM1Lrp, ir.SM1Crs, ir.SM1Dst:
		return rounded
	case ir.Div, ir.Rcp, ir.Rsq, ir.Sqrt, ir.Exp2, ir.Log2, ir.Pow,
		ir.SM1Rcp, ir.SM1Rsq, ir.SM1Exp, ir.SM1ExpP, ir.SM1Log, ir.SM1LogP, ir.SM1Pow, ir.SM1Nrm, ir.SM1Lit:
		return approximated
	case ir.Sin, ir.Cos, ir.SM1SinCos:
		return periodic
	}
	return exact
}

// compute is [ir.Op.Eval], with noise if the run has any. It may change args.
func (r *run) compute(op ir.Op, on, to ir.Scalar, n int, args []ir.Lanes) ir.Lanes {
	if r.noise == nil {
		return op.Eval(on, to, n, args)
	}
	s, how := on, accuracyOf(op)
	if override := op.Info().On; override != ir.NoScalar {
		s = override
	}
	if how == exact || !s.In(ir.Floats) {
		return op.Eval(on, to, n, args)
	}
	for i := range args {
		for lane, bits := range args[i] {
			if how == periodic {
				x := ir.Decode(s, bits)
				args[i][lane] = ir.Encode(s, x+(math.Abs(x)+math.Pi)*r.noise.error(s))
			} else if isLong(bits) {
				args[i][lane] = r.noise.disturb(s, bits)
			}
		}
	}
	result := op.Eval(on, to, n, args)
	for lane, bits := range result {
		if x := ir.Decode(s, bits); math.IsNaN(x) || math.IsInf(x, 0) {
			// Without -Gis, a compiler may assume that there are none.
			if r.noise.IntN(2) == 0 {
				result[lane] = r.noise.anything(s)
			}
		} else if how != rounded || isLong(bits) {
			result[lane] = r.noise.disturb(s, bits)
		}
	}
	return result
}

// disturbPower gives a power of a negative base any value, unless every compiler multiplies it out.
func (n *noise) disturbPower(in *ir.Instr, base ir.Lanes, result *ir.Lanes) {
	const largestProduct = 4
	exponent := in.Args[1]
	if exponent.Const != nil && exponent.Is(exponent.Float(0)) && math.Abs(exponent.Float(0)) <= largestProduct {
		return
	}
	for lane, bits := range base {
		if ir.Decode(ir.F32, bits) <= 0 { // zero to the power of zero too
			result[lane] = n.anything(ir.F32)
		}
	}
}

// blendsToSelect reports whether the target chooses by b + c * (a - b), as it has no conditional move.
func (p *Program) blendsToSelect() bool {
	t := p.unit.Target
	return t.Stage == ir.Vertex && (t.IsSM1() || t.IsLevel9())
}

// disturbBlend gives a choice between a and b the rounding error of their difference.
func (n *noise) disturbBlend(a, b ir.Lanes, result *ir.Lanes) {
	for lane, bits := range result {
		size := max(math.Abs(ir.Decode(ir.F32, a[lane])), math.Abs(ir.Decode(ir.F32, b[lane])))
		if (isLong(a[lane]) || isLong(b[lane])) && a[lane] != poison && b[lane] != poison {
			result[lane] = ir.Encode(ir.F32, ir.Decode(ir.F32, bits)+size*n.error(ir.F32))
		}
	}
}

// isLong reports whether a float uses its last bits, and so has probably been rounded.
func isLong(bits uint64) bool { return bits&0xff != 0 }

// error returns a relative error of up to eight units in the last place.
func (n *noise) error(s ir.Scalar) float64 {
	if s == ir.F64 {
		return (2*n.Float64() - 1) * 0x1p-49
	}
	return (2*n.Float64() - 1) * 0x1p-20
}

func (n *noise) disturb(s ir.Scalar, bits uint64) uint64 {
	return ir.Encode(s, ir.Decode(s, bits)*(1+n.error(s)))
}
