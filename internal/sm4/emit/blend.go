package emit

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// BlendMoves makes one of two moves from one source into different lanes of a register.
//
//	before                             after
//	sm4.mov o0.xy, v0.xyxx             sm4.mov o0.xyw, v0.xyxx
//	sm4.mov o0.w, v0.x
func BlendMoves(c *pass.Context, f *ir.Func) {
	for second := range f.Body.All() {
		first, moveUp := partnerOf(second)
		if first == nil || !c.Allow(second, "blend two moves") {
			continue
		}
		if moveUp {
			blend(first, second)
		} else {
			blend(second, first)
		}
	}
}

func isPlainMove(in *ir.Instr) bool {
	if in.Op != ir.SM4Mov || in.Saturate || in.Precise || in.Attrs != nil || len(in.Args) != 2 || in.Args[0].Path == nil {
		return false
	}
	to, from := in.Args[0], in.Args[1]
	return (to.Path.File == ir.SM4Temp || to.Path.File == ir.SM4Output || to.Path.File == ir.SM4IndexableTemp) &&
		to.Path.Notes == ir.RegisterNotes{} && from.Mod == 0 && (from.Len() == 1 || from.Len() == ir.MaxLanes) &&
		(from.Path == nil || from.Path.Notes == ir.RegisterNotes{})
}

func sameSource(a, b *ir.Instr) bool { return a.Args[1].Path.Equal(b.Args[1].Path) }

// partnerOf finds an earlier move into the same register, and says which of the two can go to the other.
func partnerOf(second *ir.Instr) (first *ir.Instr, moveUp bool) {
	const farthest = 16
	if !isPlainMove(second) {
		return nil, false
	}
	to, n := second.Args[0], 0
	for first = second.Prev(); first != nil && first.Op.Info().Dsts > 0 && !first.Op.Is(ir.Declaration) && n < farthest; first = first.Prev() {
		if n++; !isPlainMove(first) || !first.Args[0].Path.Equal(to.Path) || disturbs(first, second) {
			continue
		}
		if !sameSource(first, second) {
			continue
		}
		if moveUp = passes(second, first, second); moveUp || passes(first, first, second) {
			return first, moveUp
		}
	}
	return nil, false
}

// passes reports whether a move may change places with all that lies between two instructions.
func passes(move, first, last *ir.Instr) bool {
	for in := first.Next(); in != last; in = in.Next() {
		if disturbs(in, move) || disturbs(move, in) {
			return false
		}
	}
	return true
}

// disturbs reports whether writer may write a lane that other reads or writes.
func disturbs(writer, other *ir.Instr) bool {
	for _, to := range writer.Args[:min(writer.Op.Info().Dsts, len(writer.Args))] {
		for i, o := range other.Args {
			if i == 1 && isPlainMove(other) {
				o = movedLanes(other)
			}
			if to.Path != nil && touches(o, to) {
				return true
			}
		}
	}
	return false
}

func touches(o, written ir.Operand) bool {
	if o.Path == nil {
		return false
	}
	mayBeSame := o.Path.File == written.Path.File && (!o.Path.IsConst() || !written.Path.IsConst() || slices.Equal(o.Path.Index, written.Path.Index))
	return mayBeSame && o.Swizzle.Mask()&written.Swizzle.Mask() != 0 ||
		slices.ContainsFunc(o.Path.Index, func(x ir.Index) bool { return touches(x.Dynamic, written) })
}

// movedLanes returns a move's source with a lane for each that it writes.
func movedLanes(move *ir.Instr) ir.Operand {
	from, mask := move.Args[1], move.Args[0].Swizzle
	if from.Len() == 1 {
		return from.Splat(mask.Len())
	}
	return from.Pick(mask)
}

// blend lets one move do the work of another too, and removes that.
func blend(kept, other *ir.Instr) {
	ours, theirs := kept.Args[0].Swizzle, other.Args[0].Swizzle
	to := kept.Args[0].Path.Lanes((ours.Mask() | theirs.Mask()).Swizzle())
	a, b := movedLanes(kept), movedLanes(other)
	positions := ours
	for i := range theirs.Len() {
		positions = positions.Append(theirs.At(i))
	}
	if a.Const != nil && a.Const.Scalar != b.Const.Scalar {
		a.Const = &ir.Const{Scalar: b.Const.Scalar, Bits: a.Const.Bits}
	}
	both, _ := ir.Join(a, b)
	kept.Args[0], kept.Args[1] = to, spread(both, positions)
	other.Remove()
}
