package sm1

import (
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

const allLanes ir.Mask = 1<<ir.MaxLanes - 1

// floats returns an f32 literal.
func floats(lanes ...float64) ir.Operand {
	c := &ir.Const{Scalar: ir.F32}
	for i, x := range lanes {
		c.Bits[i] = ir.Encode(ir.F32, x)
	}
	return c.Lanes(ir.Identity(len(lanes)))
}

// splat returns x in as many lanes as like has.
func splat(x float64, like ir.Operand) ir.Operand { return ir.Number(ir.F32.X(like.Len()), x) }

// mapLiteral returns the f32 literal with f of each defined lane of o.
func mapLiteral(o ir.Operand, f func(lane int, x float64) float64) ir.Operand {
	c := &ir.Const{Scalar: ir.F32}
	for i := range o.Len() {
		if o.IsUndef(i) {
			c.Undef |= 1 << i
		} else {
			c.Bits[i] = ir.Encode(ir.F32, f(i, literalLane(o, i)))
		}
	}
	return c.Lanes(ir.Identity(o.Len()))
}

// literalLane returns a lane of a literal with its modifier applied.
func literalLane(o ir.Operand, i int) float64 {
	return ir.Decode(o.Const.Scalar, o.Mod.Apply(o.Const.Scalar, o.Bits(i)))
}

// allLanesAre reports whether o is a literal whose defined lanes all pass a test.
func allLanesAre(o ir.Operand, test func(float64) bool) bool {
	for i := 0; o.Const != nil && i < o.Len(); i++ {
		if !o.IsUndef(i) && !test(literalLane(o, i)) {
			return false
		}
	}
	return o.Const != nil
}

// isNumber reports whether o is a defined literal of one lane.
func isNumber(o ir.Operand) bool { return o.Const != nil && o.Len() == 1 && !o.IsUndef(0) }

func negate(o ir.Operand) ir.Operand {
	if o.Const != nil {
		return mapLiteral(o, func(_ int, x float64) float64 { return 0 - x })
	}
	o.Mod ^= ir.NegMod
	return o
}

// sameSource reports whether two operands read one value or register, with one modifier.
func sameSource(a, b ir.Operand) bool {
	return a.Const == nil && b.Const == nil && a.Value == b.Value && a.Mod == b.Mod && a.Path.Equal(b.Path)
}

// inFile reports whether o is a register of the file.
func inFile(o ir.Operand, file ir.RegisterFile) bool { return o.Path != nil && o.Path.File == file }

func isRelative(o ir.Operand) bool { return o.Path != nil && !o.Path.IsConst() }

// isReplicated reports whether all lanes of o are the same.
func isReplicated(o ir.Operand) bool {
	return o.Swizzle.Mask().Len() == 1 || o.Const != nil && o.Is(o.Float(0))
}

// isPlain reports whether o has neither a swizzle nor a modifier.
func isPlain(o ir.Operand) bool { return o.Mod == 0 && o.Swizzle == ir.Identity(o.Len()) }

// padded repeats the last lane of o up to four lanes.
func padded(o ir.Operand) ir.Operand {
	for last := o.Swizzle.At(o.Len() - 1); o.Len() < ir.MaxLanes; {
		o.Swizzle = o.Swizzle.Append(last)
	}
	return o
}

// encodable reports whether an instruction that writes its first lanes can read o as it is.
func encodable(limits *target.Profile, o ir.Operand) bool {
	return o.Const != nil || limits.CanSwizzle(o.Swizzle, ir.Identity(o.Len()))
}

// laneDef returns the op that computes the one lane o, or NoOp.
func laneDef(o ir.Operand) ir.Op {
	if def := o.Def(); def != nil {
		return def.Op
	}
	return ir.NoOp
}

// concat is [ir.Builder.Vec] for f32 parts, some of which may be registers.
func concat(b *ir.Builder, parts ...ir.Operand) ir.Operand {
	v := b.Vec(parts...)
	if v.Value != nil && v.Value.Type.Scalar == ir.NoScalar {
		v.Value.Type.Scalar = ir.F32
	}
	return v
}

// isStrict reports whether in must keep its own rounding.
func isStrict(c *pass.Context, in *ir.Instr) bool { return in.Precise || c.Unit.Options.IEEEStrict }
