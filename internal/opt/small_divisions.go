package opt

import (
	"math"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// smallDivisions divides a small unsigned integer by a literal with a product and a shift. A driver
// that does not know the range needs the high half of a product, which takes four times as long.
//
//	before                          after
//	%0 = div u32 %thread, 10        %p = mul u32 %thread, 13
//	%1 = rem u32 %thread, 10        %0 = shr u32 %p, 7
//	                                %q = mul u32 %0, 10
//	                                %1 = sub u32 %thread, %q
func smallDivisions(c *pass.Context, f *ir.Func) {
	if c.Profile.FloatsOnly || c.Profile.Stage == ir.Expression {
		return
	}
	ranges := analysis.NewRanges(c.Scratch, c.Unit, f)
	for in := range f.Body.Walk() {
		if (in.Op != ir.Div && in.Op != ir.Rem) || in.Type() != ir.U32.X(1) || in.Args[1].Const == nil || in.Args[1].IsUndef(0) {
			continue
		}
		x, divisor := in.Args[0], in.Args[1].Bits(0)
		factor, shift, ok := reciprocalUpTo(uint64(ranges.Of(x, 0).Hi), divisor)
		if !ok || !c.Allow(in, "divided by a product") {
			continue
		}
		b := ir.Before(in)
		result := b.Op(ir.Shr, b.Op(ir.Mul, x, ir.Literal(ir.U32, factor)), ir.Literal(ir.U32, shift))
		if in.Op == ir.Rem {
			result = b.Op(ir.Sub, x, b.Op(ir.Mul, result, in.Args[1]))
		}
		in.Replace(result)
	}
}

// reciprocalUpTo finds the least shift for which x * factor >> shift is x / divisor for each x up to
// most, and the product fits in 32 bits. A power of two needs no product, and gets none.
func reciprocalUpTo(most, divisor uint64) (factor, shift uint64, ok bool) {
	if divisor&(divisor-1) == 0 {
		return 0, 0, false
	}
	for shift = range wordBits {
		factor = 1<<shift/divisor + 1
		if excess := factor*divisor - 1<<shift; excess*most < 1<<shift {
			return factor, shift, factor*most <= math.MaxUint32
		}
	}
	return 0, 0, false
}
