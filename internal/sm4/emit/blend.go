package emit

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// BlendMoves makes one instruction of two moves into different lanes of a register. A movc with a
// literal condition copies the same bits as they do.
//
//	before                             after
//	sm4.mov o0.xyz, v0.xyzx            sm4.movc o0.xyzw, (-1, -1, -1, 0), v0.xyzx, (1.0, 1.0, 1.0, 1.0)
//	sm4.mov o0.w, 1.0
func BlendMoves(c *pass.Context, f *ir.Func) {
	if c.Unit.Options.Optimize == ir.Od {
		return
	}
	// Moves from one register go first, as their result may still take part in a blend.
	for _, sourcesDiffer := range [...]bool{false, true} {
		for second := range f.Body.All() {
			first, moveUp := partnerOf(second, sourcesDiffer)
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

// fxc reads and writes indexable temporaries with mov alone, so drivers have met nothing else.
func touchesArray(in *ir.Instr) bool {
	return slices.ContainsFunc(in.Args, func(o ir.Operand) bool { return o.Path != nil && o.Path.File == ir.SM4IndexableTemp })
}

// partnerOf finds an earlier move into the same register, and says which of the two can go to the other.
func partnerOf(second *ir.Instr, sourcesDiffer bool) (first *ir.Instr, moveUp bool) {
	const farthest = 16
	if !isPlainMove(second) {
		return nil, false
	}
	to, n := second.Args[0], 0
	for first = second.Prev(); first != nil && first.Op.Info().Dsts > 0 && !first.Op.Is(ir.Declaration) && n < farthest; first = first.Prev() {
		if n++; !isPlainMove(first) || !first.Args[0].Path.Equal(to.Path) || disturbs(first, second) {
			continue
		}
		if sourcesDiffer && (touchesArray(first) || touchesArray(second)) || sameSource(first, second) == sourcesDiffer {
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
	if sameSource(kept, other) {
		positions := ours
		for i := range theirs.Len() {
			positions = positions.Append(theirs.At(i))
		}
		if a.Const != nil && a.Const.Scalar != b.Const.Scalar {
			a.Const = &ir.Const{Scalar: b.Const.Scalar, Bits: a.Const.Bits}
		}
		both, _ := ir.Join(a, b)
		kept.Args[0], kept.Args[1] = to, spread(both, positions)
	} else {
		var picks ir.Lanes
		for i := range ours.Len() {
			picks[ours.At(i)] = ir.True
		}
		kept.Op = ir.SM4MovC
		kept.Parent.Func.SetArgs(kept, to, ir.Literal(ir.I32, picks[:]...), spread(a, ours), spread(b, theirs))
	}
	other.Remove()
}
