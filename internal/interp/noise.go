package interp

import (
	"cmp"
	"math"
	"math/rand/v2"

	"github.com/hlslpipe/hlslpipe/ir"
)

// noise makes the choices that a compiler or a device is free to make, at random: how a float
// rounds, what an undefined value is, and what becomes of a NaN in code that is not precise. How far
// a result moves under noise is how far another correct program's result may lie from it.
type noise struct {
	*rand.Rand
	// bias is the chance that a free choice goes up. Some trials lean one way, as a result may
	// move only if many choices agree.
	bias float64
	// spreadsSpecials lets arithmetic pass NaN and infinity on, as a device does, so that they reach the
	// comparisons and clamps at the end of a long chain.
	spreadsSpecials bool
	// keepsRounding leaves rounding alone, as the least error takes a run off the pole that it had met.
	keepsRounding bool
	// comparedDenormal is set once a test has read a denormal. The choice that it leads to may be a min,
	// a max or an abs, which flush.
	comparedDenormal bool
}

func newNoise(trial int) *noise {
	biases := [...]float64{0.5, 0.5, 0.95, 0.05}
	return &noise{
		Rand:            rand.New(rand.NewPCG(uint64(trial), 0)),
		bias:            biases[trial%len(biases)],
		spreadsSpecials: trial%3 == 2,
		keepsRounding:   trial%9 == 2,
	}
}

func (n *noise) goesUp() bool { return n.Float64() < n.bias }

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
	sign := -1.0
	if n.goesUp() {
		sign = 1
	}
	if s == ir.Bool {
		return ir.Encode(s, sign+1)
	}
	switch n.IntN(6) {
	case 0:
		return 0
	case 1:
		return encode(s, float64(n.IntN(7)-2))
	case 2: // past whatever it is compared with
		return encode(s, sign*math.Ldexp(1+n.Float64(), n.IntN(30)))
	}
	return encode(s, sign*math.Ldexp(n.ExpFloat64(), n.IntN(8)-3))
}

// anythingOrNaN is for an op that a compiler may drop, such as a clamp of a sine, so that a NaN gets through.
func (n *noise) anythingOrNaN(s ir.Scalar) uint64 {
	if s.In(ir.Floats) && n.IntN(3) == 0 {
		return ir.Encode(s, math.NaN())
	}
	return n.anything(s)
}

// accuracy is how exact an op on floats is.
type accuracy uint8

const (
	moved        accuracy = iota // passes bits on, whatever they are
	exact                        // has one result for ordinary numbers
	rounded                      // exact where the true result has few bits, in any order of evaluation
	approximated                 // off in the last bits whatever the operands, as x * rcp(y) is
	periodic                     // off by an amount, not a fraction, after its angle is reduced
)

func accuracyOf(op ir.Op) accuracy {
	switch op {
	case ir.Mov, ir.Select, ir.Bitcast, ir.DoubleLow, ir.DoubleHigh:
		return moved
	case ir.Add, ir.Sub, ir.Mul, ir.Mad, ir.Fma, ir.Dot, ir.SM1Dp3, ir.SM1Dp4, ir.SM1Dp2Add, ir.SM1Lrp, ir.SM1Crs, ir.SM1Dst:
		return rounded
	case ir.Div, ir.Rcp, ir.Rsq, ir.Sqrt, ir.Exp2, ir.Log2, ir.Pow, ir.Lit,
		ir.SM1Rcp, ir.SM1Rsq, ir.SM1Exp, ir.SM1ExpP, ir.SM1Log, ir.SM1LogP, ir.SM1Pow, ir.SM1Nrm, ir.SM1Lit:
		return approximated
	case ir.Sin, ir.Cos, ir.SM1SinCos:
		return periodic
	}
	return exact
}

// compute is [ir.Op.Eval] for the current instruction, with noise if the run has any. It may change args.
func (r *run) compute(op ir.Op, on, to ir.Scalar, n int, args []ir.Lanes) ir.Lanes {
	info := op.Info()
	meaning := cmp.Or(info.Like, op)
	if info.On != ir.NoScalar {
		on, to = info.On, cmp.Or(info.To, info.On)
	}
	if r.noise == nil {
		r.markOutcomes(meaning, on, n, args)
		return op.Eval(on, to, n, args)
	}
	how := accuracyOf(meaning)
	if how == moved || !on.In(ir.Floats) || (meaning == ir.Convert && on.Full() == to.Full()) {
		return op.Eval(on, to, n, args)
	}
	if meaning.Info().Test != nil {
		to = ir.Bool
	}
	step := noisyStep{noise: r.noise, op: op, meaning: meaning, on: on, to: to, how: how}
	step.strict = r.isStrict(r.current)
	return step.compute(n, args)
}

// isStrict reports whether an instruction has to follow IEEE 754, which Direct3D 9 does not.
func (r *run) isStrict(in *ir.Instr) bool {
	return !r.runsOnD3D9() && (in.Precise || r.unit.Options.IEEEStrict || testsForSpecials(in))
}

// testsForSpecials reports whether an instruction is an isnan, isinf or isfinite.
func testsForSpecials(in *ir.Instr) bool {
	switch in.Op {
	case ir.Ne:
		return in.Args[0].Equal(in.Args[1])
	case ir.Eq, ir.Lt:
		return in.Args[1].Is(math.Inf(1))
	case ir.Abs:
		next := in.Next()
		return next.Op != ir.Abs && testsForSpecials(next) && next.Args[0].Def() == in
	}
	return false
}

// noisyStep is one op on floats under noise.
type noisyStep struct {
	*noise
	op, meaning ir.Op
	on, to      ir.Scalar
	how         accuracy
	strict      bool
}

func (s noisyStep) compute(n int, args []ir.Lanes) ir.Lanes {
	if s.how == rounded && (s.strict || s.on == ir.F64) {
		s.how = exact
	}
	free := s.freeLanes(n, args)
	for i := range args {
		for lane, bits := range args[i] {
			if s.how == periodic {
				args[i][lane] = ir.Encode(s.on, s.disturbAngle(ir.Decode(s.on, bits)))
			} else if s.how != exact && isLong(bits) {
				args[i][lane] = s.disturb(s.on, bits)
			}
		}
	}
	result := s.op.Eval(s.on, s.to, n, args)
	for lane, bits := range result {
		// A device compares a NaN the same way in every iteration, which takes a trial that always chooses.
		if free.Has(lane) && ((s.spreadsSpecials && s.to == ir.Bool) || s.IntN(4) != 0) {
			result[lane] = s.anythingOrNaN(s.to)
		} else if s.to.In(ir.Floats) {
			result[lane] = s.disturbResult(bits, s.how == rounded && s.absorbs(args, lane))
		}
	}
	return result
}

// mixedLanes says how many lanes of whole registers an op mixes. The others are often undefined.
var mixedLanes = map[ir.Op]int{ir.SM1Dp2Add: 2, ir.SM1Dp3: 3, ir.SM1Crs: 3, ir.SM1Nrm: 3}

// disturbAngle may also lose a tiny angle altogether, as its reduction adds half a turn.
func (n *noise) disturbAngle(x float64) float64 {
	if math.Abs(x) < 0x1p-20 && n.IntN(4) == 0 {
		return 0
	}
	return x + (math.Abs(x)+math.Pi)*n.error(ir.F32)
}

// freeLanes returns the lanes of the result that have an operand on which compilers differ.
func (s noisyStep) freeLanes(n int, args []ir.Lanes) (free ir.Mask) {
	if !s.op.Is(ir.PerLane) {
		n = cmp.Or(mixedLanes[s.op], n)
	}
	for _, arg := range args {
		for lane, bits := range arg[:n] {
			x := ir.Decode(s.on, bits)
			overflows := s.meaning == ir.Convert && s.to.In(ir.Ints) && math.Abs(x) > math.MaxInt32
			isSpecial := !isFinite(x) && (s.endsSpecials() || !s.spreadsSpecials)
			isTiny := s.on != ir.F64 && isDenormal(bits)
			if (!s.strict && (overflows || isSpecial)) || isTiny {
				free |= 1 << lane
			}
			if isTiny && !s.strict && s.to == ir.Bool {
				s.comparedDenormal = true
			}
		}
	}
	if free != 0 && !s.op.Is(ir.PerLane) {
		return ir.FirstLanes(ir.MaxLanes)
	}
	return free
}

// endsSpecials reports whether the op may make a number, or a bool, of a NaN.
func (s noisyStep) endsSpecials() bool {
	return !s.to.In(ir.Floats) || s.meaning == ir.Min || s.meaning == ir.Max || s.meaning == ir.Sat
}

// absorbs reports whether a sum has an operand so much smaller than another that it may have left no trace.
func (s noisyStep) absorbs(args []ir.Lanes, lane int) bool {
	if s.meaning != ir.Add && s.meaning != ir.Sub {
		return false
	}
	a, b := math.Abs(ir.Decode(s.on, args[0][lane])), math.Abs(ir.Decode(s.on, args[1][lane]))
	return min(a, b) != 0 && min(a, b) < max(a, b)*0x1p-16
}

func (s noisyStep) disturbResult(bits uint64, inexact bool) uint64 {
	switch x := ir.Decode(s.to, bits); {
	case !isFinite(x) && !s.strict && !s.spreadsSpecials && s.IntN(2) == 0: // a compiler may assume that there are none
		return s.anything(s.to)
	case math.IsNaN(x), x == 0 && (!s.strict || s.meaning == ir.Min || s.meaning == ir.Max || s.meaning == ir.Sat):
		if s.goesUp() {
			return ir.NegMod.Apply(s.to, bits)
		}
	case s.how == approximated && s.keepsRounding && s.IntN(2) == 0: // as log2(exp2(x)) may be x itself
		return ir.Encode(s.to, nearestShort(x))
	case s.how > rounded, s.how == rounded && (inexact || isLong(bits)):
		return s.disturb(s.to, bits)
	}
	return bits
}

// nearestShort returns a number of few bits that is within the error of x, or else x.
func nearestShort(x float64) float64 {
	if short := math.Round(x*0x1p12) * 0x1p-12; short != 0 && math.Abs(short-x) < 0x1p-20*max(math.Abs(x), 1) {
		return short
	}
	return x
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func isDenormal(single uint64) bool { return ir.Flush(single) != single }

// disturbPower gives a power of a negative base any value, unless every compiler multiplies it out.
func (n *noise) disturbPower(in *ir.Instr, base ir.Lanes, result *ir.Lanes) {
	const largestProduct = 4
	exponent := in.Args[1]
	if exponent.Const != nil && exponent.Is(exponent.Float(0)) && math.Abs(exponent.Float(0)) <= largestProduct {
		return
	}
	for lane, bits := range base {
		if !(ir.Decode(ir.F32, bits) > 0) || !isFinite(ir.Decode(ir.F32, bits)) { // zero to the power of zero too
			result[lane] = n.anythingOrNaN(ir.F32)
		}
	}
}

// disturbChoice may flush what a program reads or selects after it has compared a denormal.
func (n *noise) disturbChoice(result *ir.Lanes) {
	for lane, bits := range result {
		if n.comparedDenormal && isDenormal(bits) && n.goesUp() {
			result[lane] = ir.Flush(bits)
		}
	}
}

// blendsToSelect reports whether the target chooses by b + c * (a - b), as it has no conditional move.
func (p *Program) blendsToSelect() bool { return p.unit.Target.Stage == ir.Vertex && p.runsOnD3D9() }

// disturbBlend gives a choice between a and b the rounding error of their difference.
func (n *noise) disturbBlend(a, b ir.Lanes, result *ir.Lanes) {
	for lane, bits := range result {
		size := max(math.Abs(ir.Decode(ir.F32, a[lane])), math.Abs(ir.Decode(ir.F32, b[lane])))
		if (isLong(a[lane]) || isLong(b[lane])) && a[lane] != poison && b[lane] != poison {
			result[lane] = ir.Encode(ir.F32, ir.Decode(ir.F32, bits)+size*n.error(ir.F32))
		}
	}
}

// isLong reports whether a float uses its last bits, and so has probably been rounded, or is so
// large that a sum with it would be.
func isLong(bits uint64) bool {
	return bits&0xff != 0 || math.Abs(ir.Decode(ir.F32, bits)) >= 0x1p16
}

// error returns a relative error of up to eight units in the last place.
func (n *noise) error(s ir.Scalar) float64 {
	if n.keepsRounding {
		return 0
	}
	size := n.Float64() * 0x1p-20
	if s == ir.F64 {
		size *= 0x1p-29
	}
	if n.goesUp() {
		return size
	}
	return -size
}

func (n *noise) disturb(s ir.Scalar, bits uint64) uint64 {
	return ir.Encode(s, ir.Decode(s, bits)*(1+n.error(s)))
}
