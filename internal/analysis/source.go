package analysis

import "github.com/hlslpipe/hlslpipe/ir"

// Source follows lane i of o through vec instructions to where it comes from.
func Source(o ir.Operand, i int) ir.Operand {
	o = o.Lane(i).Resolved()
	for o.Mod == 0 && o.Def() != nil && o.Def().Op == ir.Vec {
		lane := o.Swizzle.At(0)
		for _, part := range o.Def().Args {
			if lane < part.Len() {
				o = part.Lane(lane).Resolved()
				break
			}
			lane -= part.Len()
		}
	}
	return o
}
