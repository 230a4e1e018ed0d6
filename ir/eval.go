package ir

import "math"

// Computable reports whether [Op.Eval] knows the op: whether its result follows from the bits
// of its operands in one invocation.
func (op Op) Computable() bool {
	info := op.Info()
	if info.Flags&Pure == 0 {
		return false
	}
	if info.Like != NoOp {
		return info.Like.Computable()
	}
	return op == Convert || info.F32 != nil || info.F64 != nil || info.Int != nil || info.Uint != nil ||
		info.Test != nil || info.Bits != nil || info.Whole != nil
}

// Eval computes a computable op, for the folder and the interpreter alike. on is the scalar of
// the first operand, n its width, and to the scalar of the result. A target op's row overrides
// the scalars. Source modifiers and saturation are the caller's: see [Modifier.Apply].
func (op Op) Eval(on, to Scalar, n int, args []Lanes) Lanes {
	info := op.Info()
	if info.On != NoScalar {
		on, to = info.On, info.To
	}
	if info.Like != NoOp {
		if !op.Is(PerLane) && info.Whole != nil {
			return info.evalWhole(on, n, args)
		}
		return info.Like.Eval(on, to, n, args)
	}
	if info.Whole != nil {
		return info.evalWhole(on, n, args)
	}
	flushedArgs, flushesResult := op.flushing(on, to, len(args))
	var result Lanes
	for lane := range n {
		var x [4]uint64
		for i := range args {
			x[i] = args[i][lane]
		}
		for i := range flushedArgs {
			x[i] = Flush(x[i])
		}
		if op == Convert {
			result[lane] = convert(on, to, x[0])
		} else {
			result[lane] = info.evalLane(on.Full(), x)
		}
		if flushesResult {
			result[lane] = Flush(result[lane])
		}
	}
	return result
}

// Flush turns the bits of a 32-bit denormal into a zero of its sign.
func Flush(single uint64) uint64 {
	const sign, exponent = 0x80000000, 0x7f800000
	if single&exponent == 0 {
		return single & sign
	}
	return single
}

// flushing returns how many of a lane's first operands are flushed, and whether its result is.
// Direct3D flushes 32-bit denormals on their way into and out of arithmetic and comparisons.
// It keeps those of doubles, and those that are only moved.
func (op Op) flushing(on, to Scalar, args int) (operands int, result bool) {
	info := op.Info()
	switch {
	case op == Convert && on.In(Singles) != to.In(Singles):
		if on.In(Singles) {
			return 1, false
		}
		return 0, true
	case op == Convert, op == Neg, op == Abs, op == SM1Abs, !on.In(Singles), info.Bits != nil:
		return 0, false
	case op == SM1Cmp, op == SM1Cnd, op == FXLCCmp:
		return 1, false
	}
	return args, info.Test == nil
}

// evalWhole computes an op that mixes lanes, all of which are arithmetic on 32-bit floats.
func (info *OpInfo) evalWhole(on Scalar, n int, args []Lanes) Lanes {
	flushed := make([]Lanes, len(args))
	for i, arg := range args {
		flushed[i] = arg.flushed()
	}
	return info.Whole(on, n, flushed).flushed()
}

func (l Lanes) flushed() Lanes { return Lanes{Flush(l[0]), Flush(l[1]), Flush(l[2]), Flush(l[3])} }

func (info *OpInfo) evalLane(on Scalar, x [4]uint64) uint64 {
	single := func(i int) float32 { return math.Float32frombits(uint32(x[i])) }
	switch {
	case info.Bits != nil:
		return info.Bits(x[0], x[1], x[2])
	case info.Test != nil:
		return boolBits(info.Test(Decode(on, x[0]), Decode(on, x[1])))
	case on == F32 && info.F32 != nil:
		return floatBits(info.F32(single(0), single(1), single(2)))
	case on.In(Floats) && info.F64 != nil: // one step in float64 rounds to the right float32
		return Encode(on, info.F64(Decode(on, x[0]), Decode(on, x[1]), Decode(on, x[2])))
	case info.Int != nil && (on == I32 || info.Uint == nil):
		return uint64(uint32(info.Int(int32(x[0]), int32(x[1]), int32(x[2]))))
	}
	return uint64(info.Uint(uint32(x[0]), uint32(x[1]), uint32(x[2]), uint32(x[3])))
}

func convert(from, to Scalar, bits uint64) uint64 {
	if from.Full() == to.Full() || from.In(Ints) && to.In(Ints) {
		return bits
	}
	return Encode(to, Decode(from, bits))
}

// Apply modifies one lane of scalar s.
func (m Modifier) Apply(s Scalar, bits uint64) uint64 {
	if m&NotMod != 0 {
		return boolBits(bits == 0)
	}
	if !s.In(Floats) {
		if m&AbsMod != 0 && int32(bits) < 0 {
			bits = uint64(-uint32(bits))
		}
		if m&NegMod != 0 {
			bits = uint64(-uint32(bits))
		}
		return bits
	}
	sign := uint64(1) << 31
	if s == F64 {
		sign = 1 << 63
	}
	if m&AbsMod != 0 {
		bits &^= sign
	}
	if m&NegMod != 0 {
		bits ^= sign
	}
	return bits
}

func choose(cond, a, b uint64) uint64 {
	if cond != 0 {
		return a
	}
	return b
}

func dot(_ Scalar, n int, args []Lanes) Lanes {
	sum := float32(math.Copysign(0, -1)) // which, unlike 0, changes no first product
	for i := range n {
		sum += float32(math.Float32frombits(uint32(args[0][i])) * math.Float32frombits(uint32(args[1][i])))
	}
	return Lanes{floatBits(sum)}
}

// minNumber and maxNumber prefer a number to a NaN, as Direct3D does.
func minNumber(a, b float64) float64 {
	if math.IsNaN(a) || b < a {
		return b
	}
	return a
}

func maxNumber(a, b float64) float64 {
	if math.IsNaN(a) || b > a {
		return b
	}
	return a
}

// Division by zero gives all ones, as udiv does. Signed division goes through it, as in bytecode.
func unsignedDiv(a, b, _, _ uint32) uint32 {
	if b == 0 {
		return math.MaxUint32
	}
	return a / b
}

func unsignedRem(a, b, _, _ uint32) uint32 {
	if b == 0 {
		return math.MaxUint32
	}
	return a % b
}

func signedDiv(a, b, _ int32) int32 {
	q := int32(unsignedDiv(uint32(max(a, -a)), uint32(max(b, -b)), 0, 0))
	if a^b < 0 {
		return -q
	}
	return q
}

func signedRem(a, b, _ int32) int32 {
	r := int32(unsignedRem(uint32(max(a, -a)), uint32(max(b, -b)), 0, 0))
	if a < 0 {
		return -r
	}
	return r
}

func bitPosition(n int) uint32 {
	if n == 32 {
		return math.MaxUint32
	}
	return uint32(n)
}

func extractBits[T int32 | uint32](width, offset, x T) T {
	width, offset = width&31, offset&31
	switch {
	case width == 0:
		return 0
	case width+offset < 32:
		return x << (32 - width - offset) >> (32 - width)
	}
	return x >> offset
}

func insertBits(width, offset, inserted, base uint32) uint32 {
	mask := (uint32(1)<<(width&31) - 1) << (offset & 31)
	return inserted<<(offset&31)&mask | base&^mask
}

func msad(reference, source, sum, _ uint32) uint32 {
	total := uint64(sum)
	for shift := 0; shift < 32; shift += 8 {
		if r, s := uint8(reference>>shift), uint8(source>>shift); r != 0 {
			total += uint64(max(r, s) - min(r, s))
		}
	}
	return uint32(min(total, math.MaxUint32))
}

// toFloat16 rounds towards zero, as Direct3D does.
func toFloat16(bits, _, _ uint64) uint64 {
	sign, x := bits>>16&0x8000, math.Abs(Decode(F32, bits))
	switch {
	case math.IsNaN(x):
		return sign | 0x7fff
	case math.IsInf(x, 0):
		return sign | 0x7c00
	case x < 0x1p-14:
		return sign | uint64(x*0x1p24)
	}
	return sign | min((bits&0x7fffffff)>>13-(127-15)<<10, 0x7bff)
}

func fromFloat16(bits, _, _ uint64) uint64 {
	sign, exponent, fraction := bits&0x8000<<16, bits>>10&31, bits&0x3ff
	switch exponent {
	case 0:
		return sign | floatBits(float32(fraction)*0x1p-24)
	case 31:
		return sign | 0x7f800000 | fraction<<13
	}
	return sign | (exponent+127-15)<<23 | fraction<<13
}
