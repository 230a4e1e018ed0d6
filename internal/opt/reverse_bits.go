package opt

import (
	"math"
	"math/bits"

	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// reverseBits finds the shifts and masks that reverse the bits of an integer, as a Hammersley
// sequence does. It follows each bit of each value back to the bit that it is a copy of.
//
//	before                          after
//	%0 = shl u32 %x, 16             %18 = reverse_bits u32 %x
//	%1 = shr u32 %x, 16
//	%2 = or u32 %0, %1
//	...
//	%18 = or u32 %16, %17
func reverseBits(c *pass.Context, f *ir.Func) {
	const fewestSteps = 8 // the result may take three
	if c.Unit.Target.Model() < 50 {
		return
	}
	known := shuffles{}
	for in := range f.Body.Walk() {
		s, ok := known.follow(in)
		if !ok {
			continue
		}
		shift, mask, isReversal := s.asReversal()
		if !isReversal || s.steps < fewestSteps || !c.Allow(in, "reversed bits in one instruction") {
			known[in.Results[0]] = s
			continue
		}
		b := ir.Before(in)
		x := b.Op(ir.ReverseBits, b.Convert(ir.U32, s.source))
		x = b.Op(ir.Shr, x, ir.Literal(ir.U32, uint64(max(shift, 0))))
		x = b.Op(ir.Shl, x, ir.Literal(ir.U32, uint64(max(-shift, 0))))
		in.Replace(b.Convert(in.Type().Scalar, b.Op(ir.And, x, ir.Literal(ir.U32, uint64(mask)))))
	}
}

const wordBits = 32

// shuffle is an integer whose bits are zero or copies of those of another.
type shuffle struct {
	source ir.Operand
	// from holds the bit of the source that each bit is, as a mask. It is zero for a bit that is zero.
	from [wordBits]uint32
	// steps is the length of the longest chain of instructions that leads here.
	steps int
}

type shuffles map[*ir.Value]shuffle

func (known shuffles) of(o ir.Operand) shuffle {
	s, ok := known[o.Value]
	if !ok {
		s.source = o
		for i := range s.from {
			s.from[i] = 1 << i
		}
	}
	return s
}

// follow describes the result of in, if it is a shuffle.
func (known shuffles) follow(in *ir.Instr) (s shuffle, ok bool) {
	if !in.Op.Is(ir.PerLane) || in.Type().Len() > 1 || !in.Type().Scalar.In(fullInts) {
		return s, false
	}
	x, y := in.Args[0], in.Arg(1)
	if x.Value == nil || !x.Type().Scalar.In(fullInts) || !allPlain(in.Args) {
		return s, false
	}
	switch isLiteral := y.Const != nil && !y.IsUndef(0); {
	case in.Op == ir.Convert:
		s, ok = known[x.Value]
		return s, ok
	case in.Op == ir.And && isLiteral:
		s = known.of(x).moved(0, uint32(y.Bits(0)))
	case in.Op == ir.Shl && isLiteral:
		s = known.of(x).moved(int(y.Bits(0)%wordBits), math.MaxUint32)
	case in.Op == ir.Shr && isLiteral && x.Type().Scalar == ir.U32:
		s = known.of(x).moved(-int(y.Bits(0)%wordBits), math.MaxUint32)
	case (in.Op == ir.Or || in.Op == ir.Add || in.Op == ir.Xor) && y.Value != nil:
		return known.of(x).joined(known.of(y))
	default:
		return s, false
	}
	return s, true
}

// moved shifts the bits up, and keeps those of a mask.
func (s shuffle) moved(up int, mask uint32) shuffle {
	result := shuffle{source: s.source, steps: s.steps + 1}
	for i := max(up, 0); i < wordBits+min(up, 0); i++ {
		if mask>>i&1 != 0 {
			result.from[i] = s.from[i-up]
		}
	}
	return result
}

// joined combines two shuffles of one source that have no place in common.
func (s shuffle) joined(t shuffle) (shuffle, bool) {
	for i, bit := range t.from {
		if bit != 0 && s.from[i] != 0 {
			return s, false
		}
		s.from[i] |= bit
	}
	s.steps = max(s.steps, t.steps) + 1
	return s, s.source.Equal(t.source)
}

// asReversal reads the shuffle as reversebits(source) >> shift & mask.
func (s shuffle) asReversal() (shift int, mask uint32, ok bool) {
	for i, bit := range s.from {
		if bit == 0 {
			continue
		}
		distance := bits.LeadingZeros32(bit) - i
		if mask != 0 && distance != shift {
			return 0, 0, false
		}
		shift, mask = distance, mask|1<<i
	}
	return shift, mask, bits.OnesCount32(mask) > 1
}
