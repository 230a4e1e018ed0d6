package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/ir"
)

// flow folds an if, switch or loop and all inside it.
func (fo folder) flow(owner *ir.Instr) {
	if taken := takenBlock(owner); taken != nil && fo.c.Allow(owner, "removed a branch that is decided") {
		fo.block(taken)
		edit.ReplaceByBlock(owner, taken)
		return
	}
	if owner.Op == ir.Loop {
		fo.constantParams(owner)
	}
	for _, b := range owner.Blocks {
		fo.block(b)
	}
	if owner.Op == ir.Loop && len(analysis.Continues(owner)) == 0 && fo.c.Allow(owner, "removed a loop that runs once") {
		edit.ReplaceValues(owner.Blocks[0].Params, owner.Args)
		edit.ReplaceByBlock(owner, owner.Blocks[0])
		return
	}
	if owner.Op == ir.Loop {
		fo.continueLast(owner)
	}
	if !fo.keeps(owner) {
		fo.commonResults(owner)
	}
	if owner.Op == ir.If {
		fo.sinkSurvivingArm(owner)
	}
}

// continueLast turns a loop that ends in a break into one that ends in a continue, which is the
// form whose exit tests the analyses know.
//
//	before                          after
//	if %c { A; continue }           if %c {} else { B; break }
//	B; break                        A; continue
func (fo folder) continueLast(loop *ir.Instr) {
	body := loop.Blocks[0]
	for body.Last().Op == ir.Break {
		continues := analysis.Continues(loop)
		if len(continues) == 0 {
			return
		}
		arm := continues[len(continues)-1].Parent
		for arm.Owner.Parent != body {
			arm = arm.Owner.Parent
		}
		br := arm.Owner
		if br.Op != ir.If || len(br.Results) > 0 || arm.Last().Op == ir.Yield {
			return
		}
		other := br.Blocks[1-slices.Index(br.Blocks, arm)]
		if other.First().Op != ir.Yield || !fo.c.Allow(br, "made a branch the exit test of its loop") {
			return
		}
		other.First().Remove()
		for br.Next() != nil {
			other.Insert(br.Next(), nil)
		}
		for arm.First() != nil {
			body.Insert(arm.First(), nil)
		}
		ir.AtEnd(arm, br.Pos).Do(ir.Yield)
	}
}

// takenBlock returns the block that a constant condition or selector picks.
func takenBlock(owner *ir.Instr) *ir.Block {
	switch selector := owner.Arg(0); {
	case owner.Attr().Hint == ir.HintDispatch:
		return nil
	case owner.Op == ir.Switch && len(owner.Blocks) == 1:
		return owner.Blocks[0]
	case owner.Op == ir.Loop || selector.Const == nil || selector.IsUndef(0) || selector.Mod != 0:
		return nil
	case owner.Op == ir.If && selector.Is(0):
		return owner.Blocks[1]
	case owner.Op == ir.If:
		return owner.Blocks[0]
	}
	i := slices.IndexFunc(owner.Blocks, func(b *ir.Block) bool { return slices.Contains(b.Cases, uint32(owner.Args[0].Bits(0))) })
	if i < 0 {
		i = slices.IndexFunc(owner.Blocks, func(b *ir.Block) bool { return b.IsDefault })
	}
	return owner.Blocks[i]
}

// constantParams removes the parameters that no iteration changes.
func (fo folder) constantParams(loop *ir.Instr) {
	body := loop.Blocks[0]
	continues := analysis.Continues(loop)
	keep := make([]bool, len(body.Params))
	for i, p := range body.Params {
		changes := slices.ContainsFunc(continues, func(jump *ir.Instr) bool {
			return !jump.Args[i].Equal(p.Use()) && !jump.Args[i].Equal(loop.Args[i])
		})
		keep[i] = changes || !analysis.IsPlain(loop.Args[i]) || !fo.c.Allow(loop, "removed a constant loop parameter")
		if !keep[i] {
			p.ReplaceUses(loop.Args[i])
		}
	}
	body.Params = keepCarried(body.Params, append(continues, loop), keep)
}

// commonResults removes the results that are the same on every way out, that repeat the
// condition, or that repeat an earlier result.
func (fo folder) commonResults(owner *ir.Instr) {
	if len(owner.Results) == 0 {
		return
	}
	exits := analysis.Exits(owner)
	keep := make([]bool, len(owner.Results))
	for i, r := range owner.Results {
		common, ok := knownResult(owner, exits, i)
		if keep[i] = !ok || !analysis.IsPlain(common) || !fo.c.Allow(owner, "removed a result that is known"); !keep[i] {
			r.ReplaceUses(common)
		}
	}
	owner.Results = keepCarried(owner.Results, exits, keep)
}

func knownResult(owner *ir.Instr, exits []*ir.Instr, i int) (ir.Operand, bool) {
	t := owner.Results[i].Type
	if owner.Op == ir.If && len(exits) == 2 && t == ir.Bool.X(1) && exits[0].Args[i].Is(1) && exits[1].Args[i].Is(0) {
		return owner.Args[0], testsBool(owner)
	}
	var common ir.Operand
	for _, jump := range exits {
		switch o := jump.Args[i]; {
		case allUndef(o):
		case common.Absent() || common.Equal(o):
			common = o
		default:
			return o, false
		}
	}
	if common.Absent() {
		return ir.Undef(t), true
	}
	return common, !analysis.DefinedIn(common, owner)
}

// sinkSurvivingArm moves the body of an arm after its if, where the other arm jumps away.
// It also drops what follows an if that never ends.
func (fo folder) sinkSurvivingArm(br *ir.Instr) {
	thenYields, elseYields := analysis.ArmsYield(br)
	if thenYields && elseYields {
		return
	}
	stays := br.Blocks[1]
	if thenYields {
		stays = br.Blocks[0]
	}
	end := stays.Last()
	isIdle := analysis.IsEmpty(stays) && end.Op == ir.Yield && len(end.Args) == 0
	if isIdle || !fo.c.Allow(br, "moved an arm after its branch") {
		return
	}
	next := br.Next()
	edit.HoistBody(stays, next)
	if end.Op == ir.Yield {
		edit.ReplaceValues(br.Results, end.Args)
		end.Args = nil
	} else {
		br.Parent.Insert(end, next)
		for end.Next() != nil {
			end.Next().Remove()
		}
		ir.AtEnd(stays, end.Pos).Do(ir.Yield)
	}
	br.Results = nil
}
