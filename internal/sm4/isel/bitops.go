package isel

import (
	"math"

	"github.com/hlslpipe/hlslpipe/ir"
)

// The fields of a float.
const (
	fractionBits = 23
	exponentBias = 127
	infinity     = 0x7f800000

	halfShift    = 13 // between the fractions of a half and a float
	halfRebias   = exponentBias - 15
	halfInfinity = 0x7c00
	halfSign     = 0x8000
)

// emulateBitOp spells out an op that came with shader model 5. The result is absent for any other.
func (b words) emulateBitOp(in *ir.Instr) ir.Operand {
	arg := func(i int) ir.Operand { return b.Convert(ir.U32, in.Args[i]) }
	switch isSigned := in.Type().Scalar.In(ir.Signed); in.Op {
	case ir.CountBits:
		return b.countBits(arg(0))
	case ir.FirstBitLow:
		x := arg(0)
		return b.unlessZero(x, b.with(ir.Sub, b.exponent(b.Op(ir.And, x, b.Op(ir.Neg, x))), exponentBias))
	case ir.FirstBitHigh:
		return b.firstBitHigh(in.Args[0], isSigned)
	case ir.ReverseBits:
		return b.reverseBits(arg(0))
	case ir.ExtractBits:
		return b.extractBits(arg(0), arg(1), b.Convert(in.Type().Scalar.Full(), in.Args[2]))
	case ir.InsertBits:
		mask, base := b.Op(ir.Shl, b.lowBits(arg(0)), arg(1)), arg(3)
		return b.Op(ir.Xor, base, b.Op(ir.And, mask, b.Op(ir.Xor, base, b.Op(ir.Shl, arg(2), arg(1)))))
	case ir.F16ToF32:
		return b.fromHalf(arg(0))
	case ir.F32ToF16:
		return b.toHalf(b.Convert(ir.F32, in.Args[0]))
	}
	return ir.Operand{}
}

func (b words) bitcast(to ir.Scalar, o ir.Operand) ir.Operand {
	return b.Emit(ir.Bitcast, to.X(b.lanes), o)
}

func (b words) lowBits(width ir.Operand) ir.Operand {
	return b.with(ir.Sub, b.Op(ir.Shl, b.literal(ir.U32, 1), width), 1)
}

// exponent returns the biased position of the top bit of x, which must not round up as a float.
func (b words) exponent(x ir.Operand) ir.Operand {
	return b.with(ir.Shr, b.bitcast(ir.U32, b.Convert(ir.F32, x)), fractionBits)
}

func (b words) unlessZero(x, position ir.Operand) ir.Operand {
	return b.Op(ir.Select, b.with(ir.Ne, x, 0), position, b.literal(ir.U32, math.MaxUint32))
}

func (b words) firstBitHigh(x ir.Operand, isSigned bool) ir.Operand {
	if isSigned {
		x = b.Op(ir.Xor, x, b.with(ir.Shr, x, 31))
	}
	x = b.Convert(ir.U32, x)
	sparse := b.Op(ir.And, x, b.Op(ir.Not, b.with(ir.Shr, x, 1)))
	return b.unlessZero(x, b.Op(ir.Sub, b.literal(ir.U32, exponentBias+31), b.exponent(sparse)))
}

func (b words) countBits(x ir.Operand) ir.Operand {
	x = b.Op(ir.Sub, x, b.with(ir.And, b.with(ir.Shr, x, 1), 0x55555555))
	x = b.Op(ir.Add, b.with(ir.And, x, 0x33333333), b.with(ir.And, b.with(ir.Shr, x, 2), 0x33333333))
	x = b.with(ir.And, b.Op(ir.Add, x, b.with(ir.Shr, x, 4)), 0x0f0f0f0f)
	return b.with(ir.Shr, b.with(ir.Mul, x, 0x01010101), 24)
}

func (b words) reverseBits(x ir.Operand) ir.Operand {
	for i, mask := range [...]uint32{0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff} {
		x = b.Op(ir.Add, b.with(ir.Shl, b.with(ir.And, x, mask), 1<<i), b.with(ir.And, b.with(ir.Shr, x, 1<<i), mask))
	}
	return b.Op(ir.Add, b.with(ir.Shl, x, 16), b.with(ir.Shr, x, 16))
}

func (b words) extractBits(width, offset, x ir.Operand) ir.Operand {
	field := b.Op(ir.Shr, x, offset)
	if x.Type().Scalar == ir.U32 {
		return b.Op(ir.And, field, b.lowBits(width))
	}
	spare := b.Op(ir.Neg, width) // a shift counts modulo 32
	return b.Op(ir.Select, b.with(ir.Ne, b.with(ir.And, width, 31), 0), b.Op(ir.Shr, b.Op(ir.Shl, field, spare), spare), b.literal(ir.I32, 0))
}

func (b words) fromHalf(h ir.Operand) ir.Operand {
	magnitude, exponent := b.with(ir.And, h, halfSign-1), b.with(ir.And, h, halfInfinity)
	rebias := b.Op(ir.Select, b.with(ir.Eq, exponent, halfInfinity),
		b.literal(ir.U32, infinity-halfInfinity<<halfShift), b.literal(ir.U32, halfRebias<<fractionBits))
	normal := b.Op(ir.Add, b.with(ir.Shl, magnitude, halfShift), rebias)
	denormal := b.bitcast(ir.U32, b.with(ir.Mul, b.Convert(ir.F32, magnitude), math.Float32bits(0x1p-24)))
	unsigned := b.Op(ir.Select, b.with(ir.Ne, exponent, 0), normal, denormal)
	return b.bitcast(ir.F32, b.Op(ir.Add, b.with(ir.Shl, b.with(ir.And, h, halfSign), 16), unsigned))
}

// toHalf rounds towards zero.
func (b words) toHalf(x ir.Operand) ir.Operand {
	word := b.bitcast(ir.U32, x)
	magnitude := b.with(ir.And, word, math.MaxInt32)
	normal := b.with(ir.Min, b.with(ir.Sub, b.with(ir.Shr, magnitude, halfShift), halfRebias<<(fractionBits-halfShift)), halfInfinity-1)
	denormal := b.Convert(ir.U32, b.with(ir.Mul, b.Op(ir.Abs, x), math.Float32bits(0x1p24)))
	finite := b.Op(ir.Select, b.with(ir.Lt, magnitude, math.Float32bits(0x1p-14)), denormal, normal)
	special := b.Op(ir.Select, b.with(ir.Eq, magnitude, infinity), b.literal(ir.U32, halfInfinity), b.literal(ir.U32, halfSign-1))
	unsigned := b.Op(ir.Select, b.with(ir.Lt, magnitude, infinity), finite, special)
	return b.Op(ir.Or, unsigned, b.with(ir.And, b.with(ir.Shr, word, 16), halfSign))
}
