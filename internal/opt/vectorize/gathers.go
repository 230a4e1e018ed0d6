package vectorize

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// sourceVectors lists the single lanes that have one group and one op, where there are several.
func sourceVectors(f *ir.Func) (runs [][]*ir.Instr) {
	var open [][]*ir.Instr // of the current group
	finish := func() {
		runs = append(runs, slices.DeleteFunc(open, func(run []*ir.Instr) bool { return len(run) < 2 })...)
		open = open[:0]
	}
	for in := range f.Body.Walk() {
		if in.Op == ir.Vec {
			if run := selectsOf(in); len(run) > 1 {
				finish()
				runs = append(runs, run)
			}
		}
		if in.Group == 0 || !in.Op.Is(ir.PerLane) || !in.Op.IsNeutral() || in.Op == ir.Neg || in.Type().Lanes > 1 {
			continue
		}
		if len(open) > 0 && (open[0][0].Group != in.Group || open[0][0].Parent != in.Parent || len(open) > ir.MaxLanes) {
			finish()
		}
		if at := slices.IndexFunc(open, func(run []*ir.Instr) bool { return run[0].Op == in.Op && len(run) < ir.MaxLanes }); at >= 0 {
			open[at] = append(open[at], in)
		} else {
			open = append(open, append(make([]*ir.Instr, 0, ir.MaxLanes), in))
		}
	}
	finish()
	return runs
}

// selectsOf returns, in their order, the parts of a vec that flatten has made, unless they share a group.
func selectsOf(vec *ir.Instr) (run []*ir.Instr) {
	for _, part := range vec.Args {
		def := part.Def()
		if def != nil && def.Op == ir.Select && def.Type().Lanes == 1 && def.Parent == vec.Parent && !slices.Contains(run, def) {
			run = append(run, def)
		}
	}
	if !slices.ContainsFunc(run, func(in *ir.Instr) bool { return in.Group == 0 || in.Group != run[0].Group }) {
		return nil
	}
	slices.SortFunc(run, func(x, y *ir.Instr) int { return int(x.ID - y.ID) })
	return run
}

// scattered is lanes of several uniforms or inputs that a block reads as one operand.
type scattered struct {
	block *ir.Block
	lanes [ir.MaxLanes]ir.Operand
}

// shareGathers moves such lanes together where enough vector ops read them to pay for the moves,
// as with a row of a column-major matrix. It reports whether anything changed.
//
//	before                               after
//	%1 = add[group(1)] f32 %a.w, %v.x    %row = vec f32x2 %a.w, %b.w
//	%2 = add[group(1)] f32 %b.w, %v.y    %1 = add[group(1)] f32 %row.x, %v.x
//	...                                  %2 = add[group(1)] f32 %row.y, %v.y
func shareGathers(c *pass.Context, runs [][]*ir.Instr) (changed bool) {
	type reader struct {
		run []*ir.Instr
		arg int
	}
	var order []scattered
	readers := map[scattered][]reader{}
	for _, run := range runs {
		found, at := scattered{}, -1
		for i := range run[0].Args {
			if s, registers := scatteredOperand(run, i); registers > 1 && at >= 0 {
				at = -1 // one gather would not be enough
				break
			} else if registers > 1 {
				found, at = s, i
			}
		}
		if at >= 0 {
			if readers[found] == nil {
				order = append(order, found)
			}
			readers[found] = append(readers[found], reader{run, at})
		}
	}
	for _, s := range order {
		first := readers[s][0]
		_, registers := scatteredOperand(first.run, first.arg)
		lanes, place := s.lanes[:len(first.run)], first.run[0]
		isLate := func(lane ir.Operand) bool { return lane.Def().ID > place.ID }
		if len(readers[s])*(registers-1) <= registers || slices.ContainsFunc(lanes, isLate) || !c.Allow(place, "gathered lanes for several readers") {
			continue
		}
		b := ir.Before(place)
		b.Group, changed = 0, true
		vec := b.Vec(lanes...)
		for _, r := range readers[s] {
			for lane, in := range r.run {
				in.Args[r.arg] = vec.Lane(lane)
			}
		}
	}
	return changed
}

// scatteredOperand returns operand i of a run and how many registers it is in, if all are read-only.
func scatteredOperand(run []*ir.Instr, i int) (s scattered, registers int) {
	s.block = run[0].Parent
	for lane, in := range run {
		o := in.Args[i]
		if def := o.Def(); def == nil || analysis.RegisterLoaded(def) == nil {
			return s, 0
		}
		if s.lanes[lane] = o; !slices.ContainsFunc(s.lanes[:lane], func(other ir.Operand) bool { return other.Value == o.Value }) {
			registers++
		}
	}
	return s, registers
}
