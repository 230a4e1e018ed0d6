package compat

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// dropUnreadParts repeats a live lane of a vec in place of each part that no effect depends on, so
// that dce removes what computed it. Even under -Od, fxc binds and declares nothing
// that only such a lane reads. The other levels find these lanes by scalarizing.
//
//	before                          after
//	%2 = vec f32x2 %0, %1           %2 = vec f32x2 %0, %0
//	%3 = mul f32x2 %2, %k           %3 = mul f32x2 %2, %k
//	store @out.x, %3.x              store @out.x, %3.x
func dropUnreadParts(c *pass.Context, f *ir.Func) {
	live := findLiveLanes(c, f)
	for in := range f.Body.Walk() {
		switch {
		case len(in.Results) != 1 || live.of(in) == 0 || live.of(in).Len() == in.Type().Len():
		case in.Op == ir.Vec:
			dropParts(c, in, live.ofParts(in))
		case worksByLane(in):
			for i := range in.Args {
				repeatLiveLane(c, in, &in.Args[i], live.of(in))
			}
		}
	}
}

// dropParts takes the live lanes of each part of a vec.
func dropParts(c *pass.Context, vec *ir.Instr, parts []ir.Mask) {
	var filler ir.Operand
	for i, lanes := range parts {
		if lanes != 0 {
			filler = vec.Args[i].Lane(lanes.Swizzle().At(0))
			repeatLiveLane(c, vec, &vec.Args[i], lanes)
		}
	}
	for i, lanes := range parts {
		part := &vec.Args[i]
		if lanes == 0 && part.Value != nil && part.Value != filler.Value && c.Allow(vec, "dropped an unread part") {
			*part = filler.Splat(part.Len())
		}
	}
}

// repeatLiveLane lets an operand read at its dead positions what it reads at a live one. From shader
// model 4 on, the signature lists the lanes that are read.
func repeatLiveLane(c *pass.Context, in *ir.Instr, o *ir.Operand, live ir.Mask) {
	if o.Value == nil || c.Profile.IsSM1() {
		return
	}
	var positions ir.Swizzle
	for i := range o.Len() {
		if live.Has(i) {
			positions = positions.Append(i)
		} else {
			positions = positions.Append(live.Swizzle().At(0))
		}
	}
	if narrow := o.Pick(positions); narrow.Swizzle.Mask() != o.Swizzle.Mask() && c.Allow(in, "dropped an unread lane") {
		*o = narrow
	}
}

// worksByLane reports whether each lane of an instruction's one result depends on that lane of its operands alone.
func worksByLane(in *ir.Instr) bool {
	isOtherWidth := func(a ir.Operand) bool { return a.Path != nil || a.Len() != in.Type().Len() }
	return in.Op.Is(ir.Pure) && len(in.Results) == 1 && in.Op.Is(ir.PerLane) && !slices.ContainsFunc(in.Args, isOtherWidth)
}

// liveLanes holds, by value ID, the lanes that some effect depends on.
type liveLanes struct {
	lanes   []ir.Mask
	changed bool
}

func findLiveLanes(c *pass.Context, f *ir.Func) *liveLanes {
	l := &liveLanes{lanes: scratch.Table[ir.Mask](c.Scratch, f.NumValues()), changed: true}
	order := slices.Collect(f.Body.Walk())
	for l.changed { // each round follows the values of a loop through one more iteration
		l.changed = false
		f.Meter.Spend(len(order), f.Pos)
		for _, in := range slices.Backward(order) {
			l.visit(in)
		}
	}
	return l
}

func (l *liveLanes) of(in *ir.Instr) ir.Mask { return l.lanes[in.Results[0].ID] }

// ofParts returns the live lanes of each operand of a vec.
func (l *liveLanes) ofParts(vec *ir.Instr) []ir.Mask {
	parts, rest := make([]ir.Mask, len(vec.Args)), l.of(vec)
	for i, a := range vec.Args {
		parts[i] = rest & ir.FirstLanes(a.Len())
		rest >>= a.Len()
	}
	return parts
}

func (l *liveLanes) visit(in *ir.Instr) {
	isPure := in.Op.Is(ir.Pure) && len(in.Results) == 1
	switch {
	case isPure && l.of(in) == 0:
	case in.Op == ir.Vec:
		parts := l.ofParts(in)
		for i, a := range in.Args {
			l.need(a, parts[i])
		}
	case worksByLane(in):
		for _, a := range in.Args {
			l.need(a, l.of(in))
		}
	case in.Op == ir.Loop:
		l.pass(in, in.Blocks[0].Params)
	case in.Op == ir.Continue:
		l.pass(in, in.Destination().Blocks[0].Params)
	case in.Op == ir.Break || in.Op == ir.Yield:
		l.pass(in, in.Destination().Results)
	default:
		for o := range in.Reads() {
			l.need(o, ir.FirstLanes(o.Len()))
		}
	}
}

// pass needs of each operand what is live of the value that receives it.
func (l *liveLanes) pass(sender *ir.Instr, receivers []*ir.Value) {
	for i, a := range sender.Args {
		l.need(a, l.lanes[receivers[i].ID])
	}
}

func (l *liveLanes) need(o ir.Operand, positions ir.Mask) {
	if o.Value == nil {
		return
	}
	lanes := o.Swizzle.Then(positions.Swizzle()).Mask()
	if lanes&^l.lanes[o.Value.ID] != 0 {
		l.lanes[o.Value.ID] |= lanes
		l.changed = true
	}
}
