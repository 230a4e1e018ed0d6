package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// specializeArms copies the readers of an if's result into both arms, if one arm yields a literal
// with which they all fold away. That path then skips them, and the other may fuse them into mads.
//
//	before                          after
//	%1 = if %lit -> f32 {           %2 = if %lit -> f32 {
//	  ...                             ...
//	  yield %0                        %3 = add f32 %sum, %0
//	} else { yield 0.0 }              yield %3
//	%2 = add f32 %sum, %1           } else { yield %sum }     ; once folded
func specializeArms(c *pass.Context, f *ir.Func) {
	const mostReaders = ir.MaxLanes
	if !c.Profile.PaysByLane || c.Unit.Options.IEEEStrict {
		return
	}
	uses := analysis.NewUses(c.Scratch, f)
	analysis.InnermostFirst(f.Body, func(br *ir.Instr) {
		if !analysis.YieldsBothWays(br) {
			return
		}
		for _, result := range br.Results {
			readers := uses.Of(result)
			if len(readers) == 0 || len(readers) > mostReaders {
				continue
			}
			foldsAll := func(arm *ir.Block) bool {
				return !slices.ContainsFunc(readers, func(in *ir.Instr) bool { return !mayJoin(in, br) || !foldsIn(in, arm) })
			}
			if slices.ContainsFunc(br.Blocks, foldsAll) && c.Allow(br, "moved the readers of a result into the arms") {
				for _, in := range readers {
					copyIntoArms(in, br)
				}
			}
		}
	})
}

// mayJoin reports whether in is arithmetic after br, whose other operands are at hand in br.
func mayJoin(in, br *ir.Instr) bool {
	if in.Parent != br.Parent || in.Precise || !in.Op.Is(ir.PerLane) || !analysis.MayEnter(in) || in.Op == ir.NonUniform {
		return false
	}
	if in.Type().Scalar == ir.Bool { // it is cheaper to compare again than to carry a bool out of a branch
		return false
	}
	in.Resolve()
	return !slices.ContainsFunc(in.Args, func(o ir.Operand) bool {
		def := o.Def()
		return !analysis.IsPlain(o) || (def != nil && def.Parent == br.Parent && def.ID > br.ID && !loadsFixedRegister(def))
	})
}

func loadsFixedRegister(in *ir.Instr) bool {
	p := analysis.RegisterLoaded(in)
	return p != nil && p.IsConst()
}

// seenIn returns what an operand is at the end of an arm.
func seenIn(arm *ir.Block, o ir.Operand) ir.Operand {
	if o.Def() == arm.Owner {
		return analysis.PassedBy(arm.Last(), o)
	}
	return o
}

// foldsIn reports whether in would take no instruction in an arm.
func foldsIn(in *ir.Instr, arm *ir.Block) bool {
	has := func(x float64) bool {
		return slices.ContainsFunc(in.Args, func(o ir.Operand) bool { return o.Def() == arm.Owner && seenIn(arm, o).Is(x) })
	}
	switch {
	case !slices.ContainsFunc(in.Args, func(o ir.Operand) bool { return seenIn(arm, o).Const == nil }):
		return true
	case in.Op == ir.Add, in.Op == ir.Or:
		return has(0)
	case in.Op == ir.Mul:
		return has(0) || has(1)
	case in.Op == ir.Sub:
		return seenIn(arm, in.Args[1]).Is(0)
	}
	return false
}

// copyIntoArms replaces in by a new result of br.
func copyIntoArms(in, br *ir.Instr) {
	if in.Parent == nil { // it reads the result twice
		return
	}
	for _, arm := range br.Blocks {
		end := arm.Last()
		b := &ir.Builder{Block: arm, Next: end, Pos: in.Pos, Group: in.Group}
		args := make([]ir.Operand, len(in.Args))
		for i, o := range in.Args {
			if def := o.Def(); def != nil && loadsFixedRegister(def) {
				o = b.Emit(ir.Load, def.Type(), def.Args[0]).Pick(o.Swizzle)
			}
			args[i] = seenIn(arm, o)
		}
		copied := b.Emit(in.Op, in.Type(), args...)
		copied.Def().Attrs = in.Attrs
		end.Args = append(slices.Clip(end.Args), copied)
	}
	in.Replace(edit.AddResults(br, []ir.Vector{in.Type()})[0])
}
