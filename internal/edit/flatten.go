package edit

import "github.com/hlslpipe/hlslpipe/ir"

// Flatten runs both arms, with their discards and stores made conditional, and selects the results.
// The selects get attrs, which may be nil.
func Flatten(br *ir.Instr, attrs *ir.Attrs) {
	br.Resolve()
	cond := br.Args[0]
	for i, arm := range br.Blocks {
		for in := range arm.Walk() {
			predicate(in, cond, i == 1)
		}
		HoistBody(arm, br)
	}
	b := ir.Before(br)
	yes, no := br.Blocks[0].Last().Args, br.Blocks[1].Last().Args
	for i, r := range br.Results {
		b.Group = max(groupOf(yes[i]), groupOf(no[i]))
		chosen := b.Op(ir.Select, cond.Splat(r.Type.Len()), yes[i], no[i])
		chosen.Def().Attrs = attrs
		r.ReplaceUses(chosen)
	}
	br.Remove()
}

func groupOf(o ir.Operand) int32 {
	if def := o.Resolved().Def(); def != nil {
		return def.Group
	}
	return 0
}

func predicate(in *ir.Instr, cond ir.Operand, negated bool) {
	if in.Op != ir.Discard && in.Op != ir.Store {
		return
	}
	b := ir.Before(in)
	if negated {
		cond = b.Op(ir.Not, cond)
	}
	if cond = cond.Splat(in.Args[0].Len()); in.Op == ir.Discard {
		in.Args[0] = b.Op(ir.And, cond, in.Args[0])
		return
	}
	old := b.Emit(ir.Load, in.Args[1].Type(), in.Args[0])
	in.Args[1] = b.Op(ir.Select, cond, in.Args[1], old)
}
