package compat

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// maxFlattened is how many vector instructions the arms of a branch without an attribute may hold.
const maxFlattened = 64

// flatten turns a branch into selects when both arms are safe to run and cheap, as fxc does.
//
//	before                          after
//	%4 = if %c -> f32 {             %3 = add f32 %1, %2
//	  %3 = add f32 %1, %2           %4 = select f32 %c, %3, %1
//	  yield %3
//	} else { yield %1 }
func flatten(c *pass.Context, f *ir.Func) {
	analysis.InnermostFirst(f.Body, func(br *ir.Instr) {
		if !analysis.YieldsBothWays(br) {
			return
		}
		if reason := reasonToBranch(c, br); reason != "" {
			c.Missed(br, "branch kept: %s", reason)
		} else if c.Allow(br, "flattened a branch") {
			flattenBranch(c, br)
		}
	})
}

// flattenBranch hands [flatten] on to the selects, so that form-branches leaves them.
func flattenBranch(c *pass.Context, br *ir.Instr) {
	var attrs *ir.Attrs
	if br.Attr().Hint == ir.HintFlatten && !c.Profile.IsSM1() {
		attrs = &ir.Attrs{Hint: ir.HintFlatten}
	}
	edit.Flatten(br, attrs)
}

func reasonToBranch(c *pass.Context, br *ir.Instr) string {
	options := &c.Unit.Options
	if br.Attr().Hint == ir.HintBranch || options.PreferFlow && br.Attr().Hint == ir.NoHint {
		return "a branch was asked for"
	}
	if c.Profile.IsSM1() {
		return reasonToBranchOnSM1(c, br)
	}
	cost := 0
	for _, arm := range br.Blocks {
		for in := arm.First(); in != arm.Last(); in = in.Next() {
			switch {
			case in.Op != ir.Discard && !analysis.MaySpeculate(in), analysis.IndexesDescriptors(in):
				return "its " + in.Op.String() + " must not run on the other path"
			case options.AvoidFlow:
			case analysis.AccessesResource(in):
				return "it accesses a resource"
			case in.Op != ir.Load && in.Op != ir.Vec && countsForItsVector(in):
				cost++
			}
		}
	}
	if cost > maxFlattened {
		return "its arms are long"
	}
	return ""
}

// firstUnflattenable returns an instruction of br that can neither run on the other path nor be
// made conditional, or nil.
func firstUnflattenable(br *ir.Instr) *ir.Instr {
	for in := range analysis.Inside(br) {
		switch {
		case in.Op.Is(ir.Terminator) && analysis.Within(in.Destination(), br):
		case len(in.Blocks) > 0, in.Op == ir.Discard, analysis.MaySpeculate(in):
		case in.Op == ir.Store && analysis.MemoryOf(in, in.Args[0].Path) == analysis.Private:
		default:
			return in
		}
	}
	return nil
}

// switchToIfs turns a switch into a chain of ifs, with the default last.
func switchToIfs(c *pass.Context, sw *ir.Instr) {
	attrs := sw.Attrs
	if c.Profile.IsSM1() { // a switch on a bool reads no b register
		attrs = &ir.Attrs{Hint: sw.Attr().Hint, SM1Attrs: ir.SM1Attrs{NoBoolRegister: true}}
	}
	edit.MergeJumps(sw, ir.Break)
	selector, b := sw.Args[0], ir.Before(sw)
	fill := func(arm, from *ir.Block) {
		if end := from.Last(); end.Destination() == sw {
			end.Op = ir.Yield
		}
		for from.First() != nil {
			arm.Insert(from.First(), nil)
		}
	}
	var fallback, rest *ir.Block
	for _, block := range sw.Blocks {
		if block.IsDefault {
			fallback = block
			continue
		}
		var cond ir.Operand
		for i, label := range block.Cases {
			if match := b.Op(ir.Eq, selector, ir.Literal(selector.Type().Scalar, uint64(label))); i == 0 {
				cond = match
			} else {
				cond = b.Op(ir.Or, cond, match)
			}
		}
		br := b.If(cond)
		br.Attrs = attrs
		results := edit.AddResults(br, edit.TypesOf(sw.Results))
		if rest == nil {
			edit.ReplaceValues(sw.Results, results)
		} else {
			b.Do(ir.Yield, results...)
		}
		fill(br.Blocks[0], block)
		rest = br.Blocks[1]
		b = ir.AtEnd(rest, sw.Pos)
	}
	if rest == nil {
		edit.ReplaceByBlock(sw, fallback)
		return
	}
	fill(rest, fallback)
	sw.Remove()
}
