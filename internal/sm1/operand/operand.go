// Package operand builds, tests and bounds the operands of Direct3D 9 code, for all parts of the back end.
package operand

import (
	"github.com/hlslpipe/hlslpipe/ir"
)

// AllLanes is the mask of a whole register.
const AllLanes ir.Mask = 1<<ir.MaxLanes - 1

// Floats returns an f32 literal.
func Floats(lanes ...float64) ir.Operand {
	c := &ir.Const{Scalar: ir.F32}
	for i, x := range lanes {
		c.Bits[i] = ir.Encode(ir.F32, x)
	}
	return c.Lanes(ir.Identity(len(lanes)))
}

// LiteralLane returns a lane of a literal with its modifier applied.
func LiteralLane(o ir.Operand, i int) float64 {
	return ir.Decode(o.Const.Scalar, o.Mod.Apply(o.Const.Scalar, o.Bits(i)))
}

// IsNumber reports whether o is a defined literal of one lane.
func IsNumber(o ir.Operand) bool { return o.Const != nil && o.Len() == 1 && !o.IsUndef(0) }

// InFile reports whether o is a register of the file.
func InFile(o ir.Operand, file ir.RegisterFile) bool { return o.Path != nil && o.Path.File == file }

// IsRelative reports whether o is a register with a dynamic index.
func IsRelative(o ir.Operand) bool { return o.Path != nil && !o.Path.IsConst() }

// IsPlain reports whether o has neither a swizzle nor a modifier.
func IsPlain(o ir.Operand) bool { return o.Mod == 0 && o.Swizzle == ir.Identity(o.Len()) }

// Padded repeats the last lane of o up to four lanes.
func Padded(o ir.Operand) ir.Operand {
	for last := o.Swizzle.At(o.Len() - 1); o.Len() < ir.MaxLanes; {
		o.Swizzle = o.Swizzle.Append(last)
	}
	return o
}

// DefOp returns the op that computes the one lane o, or NoOp.
func DefOp(o ir.Operand) ir.Op {
	if def := o.Def(); def != nil {
		return def.Op
	}
	return ir.NoOp
}

// Concat is [ir.Builder.Vec] for f32 parts, some of which may be registers.
func Concat(b *ir.Builder, parts ...ir.Operand) ir.Operand {
	v := b.Vec(parts...)
	if v.Value != nil && v.Value.Type.Scalar == ir.NoScalar {
		v.Value.Type.Scalar = ir.F32
	}
	return v
}

// Through returns operand i of the per-lane instruction that computes o, for o's lanes.
func Through(o ir.Operand, i int) ir.Operand { return o.Def().Args[i].Pick(o.Swizzle) }

// Shifted adds a number to each lane of a swizzle: xy shifted by 2 is zw.
func Shifted(s ir.Swizzle, by int) ir.Swizzle {
	var r ir.Swizzle
	for i := range s.Len() {
		r = r.Append(s.At(i) + by)
	}
	return r
}

// Whole returns all four lanes of a register.
func Whole(p *ir.Path) ir.Operand { return p.Lanes(ir.Identity(ir.MaxLanes)) }

// IsUndefined reports whether o is a literal none of whose lanes is defined.
func IsUndefined(o ir.Operand) bool { return o.Const != nil && o.Swizzle.Mask()&^o.Const.Undef == 0 }

// ShareRegister reports whether one operand can read the lanes of both.
func ShareRegister(a, b ir.Operand) bool {
	if a.Const != nil || b.Const != nil {
		return a.Const != nil && b.Const != nil
	}
	return a.Value == b.Value && a.Mod == b.Mod && a.Path.Equal(b.Path)
}

// Joined returns one operand that reads all the lanes, or else an absent one.
func Joined(lanes ...ir.Operand) ir.Operand {
	all := lanes[0]
	var numbers []float64
	for i, lane := range lanes {
		switch {
		case !ShareRegister(lanes[0], lane):
			return ir.Operand{}
		case lane.Const != nil:
			numbers = append(numbers, LiteralLane(lane, 0))
		case i > 0:
			all.Swizzle = all.Swizzle.Append(lane.Swizzle.At(0))
		}
	}
	if numbers != nil {
		return Floats(numbers...)
	}
	return all
}
