package isel

import (
	"math/bits"

	"github.com/hlslpipe/hlslpipe/ir"
)

// combine selects one instruction for an op and the op that feeds it, and reports whether it did.
func (s *selector) combine(in *ir.Instr, op ir.Op, on ir.Scalar, args []ir.Operand) bool {
	if op == ir.Not {
		return s.invertComparison(in)
	}
	if op == ir.Shr && s.model >= 50 {
		return s.extractByShifts(in, on)
	}
	if op == ir.Shl && s.model >= 50 {
		return s.insertField(in, in.Result(), ir.Number(in.Type(), 0))
	}
	if len(args) != 2 {
		return false
	}
	for i, x := range args {
		y := args[1-i]
		switch {
		case op == ir.Add && s.fuseProduct(in, on, x, y),
			op == ir.And && s.model >= 50 && on != ir.Bool && s.extractByMask(in, x, y),
			op == ir.Or && s.model >= 50 && on != ir.Bool && s.insertInto(in, x, y):
			return true
		}
	}
	return false
}

// operandsIf returns the operands of the op that computes o for this reader alone, if it is that op.
// Conversions between integers are looked past.
func (s *selector) operandsIf(op ir.Op, o ir.Operand) (x, y ir.Operand, ok bool) {
	def := s.onlyDef(o)
	if def != nil && def.Op == ir.Convert && def.Type().Scalar.In(ir.Ints) && def.Args[0].Type().Scalar.In(ir.Ints) {
		o = def.Args[0].Pick(o.Swizzle)
		def = s.onlyDef(o)
	}
	// Packing may have given other lanes of an integer op to other readers.
	if whole := o.Def(); def == nil && whole != nil && whole.Op == op && whole.Type().Scalar.In(ir.Ints) && o.Swizzle.Mask().Len() < whole.Type().Len() {
		def = whole
	}
	if def == nil || def.Op != op || def.Precise {
		return x, y, false
	}
	return def.Args[0].Pick(o.Swizzle), def.Args[1].Pick(o.Swizzle), true
}

// fuseProduct makes a mad of the sum of a product, or of a shift by a literal.
func (s *selector) fuseProduct(in *ir.Instr, on ir.Scalar, product, addend ir.Operand) bool {
	mad := directOp(ir.Mad, on)
	x, y, ok := s.operandsIf(ir.Mul, product)
	if !ok {
		if x, y, ok = s.operandsIf(ir.Shl, product); ok && y.Const != nil {
			y = mapLiteral(ir.I32, y, func(n uint32) uint32 { return 1 << (n & 31) })
		} else {
			return false
		}
	}
	if mad == ir.NoOp || on.In(ir.Floats) && !s.isInexact(in) || !s.Allow(in, "fuse a mad") {
		return false
	}
	s.become(in, mad, x, modified(y, product.Mod), addend)
	return true
}

var opposites = [...]ir.Op{ir.Eq: ir.Ne, ir.Ne: ir.Eq, ir.Lt: ir.Ge, ir.Ge: ir.Lt, ir.Gt: ir.Ge, ir.Le: ir.Lt}

// invertComparison drops a not. Ordered comparisons of floats have no opposite, as both fail on a NaN.
func (s *selector) invertComparison(in *ir.Instr) bool {
	def := s.onlyDef(in.Args[0])
	if def == nil || def.Op.Info().Form != ir.Compares {
		return false
	}
	op, on := meaning(def)
	if on.In(ir.Floats) && !op.Is(ir.Commutes) || !s.Allow(in, "invert a comparison") {
		return false
	}
	x, y := def.Args[0].Pick(in.Args[0].Swizzle), def.Args[1].Pick(in.Args[0].Swizzle)
	if op == ir.Gt || op == ir.Le {
		x, y = y, x
	}
	s.become(in, directOp(opposites[op], on), x, y)
	return true
}

// isLowMask reports whether x is from 1 to 31 ones at the bottom.
func isLowMask(x uint32) bool { return x != 0 && x&(x+1) == 0 && x>>31 == 0 }

func ones(x uint32) uint32 { return uint32(bits.OnesCount32(x)) }

func isShiftCount(n uint32) bool { return n < 32 }

// eachPair reports whether two literals pass a test in every lane.
func eachPair(a, b ir.Operand, test func(a, b uint32) bool) bool {
	for i := range a.Len() {
		if !test(uint32(a.Bits(i)), uint32(b.Bits(i))) {
			return false
		}
	}
	return true
}

// extractByMask makes a ubfe of (x >> offset) & mask.
func (s *selector) extractByMask(in *ir.Instr, shifted, mask ir.Operand) bool {
	x, offset, ok := s.operandsIf(ir.Shr, shifted)
	if !ok || !everyLane(mask, isLowMask) {
		return false
	}
	staysClearOfSign := func(offset, mask uint32) bool { return offset+ones(mask) <= 32 }
	if !x.Type().Scalar.In(ir.Unsigned) && (!everyLane(offset, isShiftCount) || !eachPair(offset, mask, staysClearOfSign)) ||
		!s.Allow(in, "extract a bit field") {
		return false
	}
	s.become(in, ir.SM4UBfe, mapLiteral(ir.U32, mask, ones), offset, x)
	return true
}

// extractByShifts makes a bit field extraction of (x << left) >> right.
func (s *selector) extractByShifts(in *ir.Instr, on ir.Scalar) bool {
	x, left, ok := s.operandsIf(ir.Shl, in.Args[0])
	right := in.Args[1]
	if !ok || on != on.Full() || !everyLane(left, isShiftCount) || !everyLane(right, isShiftCount) ||
		!eachPair(left, right, func(l, r uint32) bool { return l <= r && r > 0 }) || !s.Allow(in, "extract a bit field") {
		return false
	}
	var offsets ir.Lanes
	for i := range right.Len() {
		offsets[i] = right.Bits(i) - left.Bits(i)
	}
	width := mapLiteral(ir.U32, right, func(r uint32) uint32 { return 32 - r })
	s.become(in, directOp(ir.ExtractBits, on), width, ir.Literal(ir.U32, offsets[:right.Len()]...), x)
	return true
}

// field is the low bits of a value, moved up by an offset.
type field struct{ value, mask, offset ir.Operand }

// asField reads (x & mask) << offset, where the shift may be missing.
func (s *selector) asField(o ir.Operand, root *ir.Instr) (f field, ok bool) {
	f.offset = ir.Number(ir.U32.X(o.Len()), 0)
	if root != nil && o.Def() == root {
		o, f.offset = root.Args[0], root.Args[1]
	} else if x, offset, isShift := s.operandsIf(ir.Shl, o); isShift {
		o, f.offset = x, offset
	}
	if f.value, f.mask, ok = s.operandsIf(ir.And, o); f.value.Const != nil {
		f.value, f.mask = f.mask, f.value
	}
	return f, ok && everyLane(f.mask, isLowMask)
}

// insertField makes a bfi of a field over a base that is clear where the field goes.
func (s *selector) insertField(in *ir.Instr, o, base ir.Operand) bool {
	f, ok := s.asField(o, in)
	if !ok || !s.Allow(in, "insert a bit field") {
		return false
	}
	s.become(in, ir.SM4Bfi, mapLiteral(ir.U32, f.mask, ones), f.offset, f.value, base)
	return true
}

// insertInto makes a bfi of field | rest, where rest is known to be clear under the field.
func (s *selector) insertInto(in *ir.Instr, o, rest ir.Operand) bool {
	f, ok := s.asField(o, nil)
	if !ok || !everyLane(f.offset, isShiftCount) {
		return false
	}
	base, kept, isMasked := s.operandsIf(ir.And, rest)
	isMasked = isMasked && kept.Const != nil
	for i := range o.Len() {
		place := uint32(f.mask.Bits(i)) << f.offset.Bits(i)
		if possibleBits(rest.Lane(i), deepestSource/2)&place != 0 {
			return false
		}
		isMasked = isMasked && uint32(kept.Bits(i)) == ^place
	}
	if isMasked { // the bfi clears those bits itself
		rest = base
	}
	return s.insertField(in, o, rest)
}

// possibleBits returns the bits that one lane of an integer may have set.
func possibleBits(lane ir.Operand, depth int) uint32 {
	const all = ^uint32(0)
	if lane.Const != nil {
		return uint32(lane.Bits(0))
	}
	def := lane.Def()
	if def == nil || depth == 0 || len(def.Args) != 2 || !def.Op.Is(ir.PerLane) || !def.Op.IsNeutral() {
		return all
	}
	x, y := def.Args[0].Pick(lane.Swizzle), def.Args[1].Pick(lane.Swizzle)
	switch {
	case def.Op == ir.And:
		return possibleBits(x, depth-1) & possibleBits(y, depth-1)
	case def.Op == ir.Or:
		return possibleBits(x, depth-1) | possibleBits(y, depth-1)
	case def.Op == ir.Shl && y.Const != nil:
		return possibleBits(x, depth-1) << (y.Bits(0) & 31)
	case def.Op == ir.Shr && y.Const != nil && def.Type().Scalar == ir.U32:
		return possibleBits(x, depth-1) >> (y.Bits(0) & 31)
	}
	return all
}
