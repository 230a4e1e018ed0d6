package sm1

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// fuseLanes computes the sums and products among the lanes of a vec with one mad, whose literals say
// which lanes are scaled and which are shifted. A lane that is copied or literal stays out of it, as
// arithmetic could flush it or make it NaN. A vec that only reorders another one becomes a swizzle of it.
//
//	before                                after
//	%1 = sm1.add f32 v0.x, 3.0            %3 = sm1.mad f32x2 v0.xy, (1.0, 2.0), (3.0, 0.0)
//	%2 = sm1.mul f32 v0.y, 2.0
//	%3 = vec f32x2 %1, %2
func fuseLanes(c *pass.Context, f *ir.Func) {
	x := laneFuser{c: c, limits: &c.Profile, uses: analysis.NewUses(c.Scratch, f), holders: scratch.Table[*ir.Instr](c.Scratch, f.NumValues())}
	for in := range f.Body.Walk() {
		if in.Op != ir.Vec || in.Type().Scalar != ir.F32 || x.reuse(in) || isStrict(c, in) {
			continue
		}
		for tries := 0; tries < 2 && in.Parent != nil && x.fuse(in); tries++ {
		}
	}
}

type laneFuser struct {
	c      *pass.Context
	limits *target.Profile
	uses   analysis.Uses
	// holders gives, by value ID, the last vec that has a lane of the value.
	holders []*ir.Instr
}

// lanesOf lists where each lane of a vec comes from.
func lanesOf(vec *ir.Instr, list []ir.Operand) []ir.Operand {
	for _, part := range vec.Args {
		for i := range part.Len() {
			list = append(list, analysis.Origin(part.Lane(i)))
		}
	}
	return list
}

// reuse replaces a vec by an earlier one that has all its lanes.
func (x *laneFuser) reuse(vec *ir.Instr) bool {
	var buffer, heldBuffer [ir.MaxLanes]ir.Operand
	lanes := lanesOf(vec, buffer[:0])
	at := slices.IndexFunc(lanes, func(o ir.Operand) bool { return o.Value != nil && int(o.Value.ID) < len(x.holders) })
	if at < 0 || !x.limits.FreeSwizzles || slices.ContainsFunc(x.uses.Of(vec.Results[0]), needsPlainOperand) {
		return false
	}
	if holder := x.holders[lanes[at].Value.ID]; holder != nil && holder.Parent == vec.Parent {
		held, picks := lanesOf(holder, heldBuffer[:0]), ir.Swizzle(0)
		for _, lane := range lanes {
			if i := slices.IndexFunc(held, lane.Equal); i >= 0 {
				picks = picks.Append(i)
			}
		}
		if picks.Len() == len(lanes) && x.c.Allow(vec, "reuse-vec") {
			vec.Replace(holder.Result().Pick(picks))
			return true
		}
	}
	for _, lane := range lanes {
		if lane.Value != nil && int(lane.Value.ID) < len(x.holders) {
			x.holders[lane.Value.ID] = vec
		}
	}
	return false
}

func needsPlainOperand(in *ir.Instr) bool {
	return isRead(in) || in.Op.IsNeutral() || in.Op == ir.SM1MovA
}

// term is one lane as a product and a sum: the operands of a mad.
type term struct {
	args [3]ir.Operand
	// absorbed is the instruction that the term stands for.
	absorbed *ir.Instr
}

// terms lists the ways to write a lane.
func (x *laneFuser) terms(vec *ir.Instr, lane ir.Operand) []term {
	def := lane.Def()
	if def == nil || !x.isAbsorbable(vec, def) {
		return nil
	}
	var list []term
	for side := range 2 {
		a, other := through(lane, side), through(lane, 1-side)
		if a.Const != nil {
			continue
		}
		factor, addend := other, floats(0)
		switch def.Op {
		case ir.SM1Add:
			factor, addend = floats(1), other
		case ir.SM1Mad:
			addend = through(lane, 2)
		}
		if a.Mod&ir.NegMod != 0 {
			a, factor = negate(a), negate(factor)
		}
		list = append(list, term{[3]ir.Operand{a, factor, addend}, def})
	}
	return list
}

// isAbsorbable reports whether a mad can do the work of def.
func (x *laneFuser) isAbsorbable(vec, def *ir.Instr) bool {
	const mostReaders = 16
	if (def.Op != ir.SM1Add && def.Op != ir.SM1Mul && def.Op != ir.SM1Mad) ||
		def.Parent != vec.Parent || def.Saturate || def.Precise || slices.ContainsFunc(def.Args, isRelative) {
		return false
	}
	return len(x.uses.Of(def.Results[0])) <= mostReaders
}

func (t *term) fits(model *term) bool {
	for i, a := range t.args {
		if b := model.args[i]; (a.Const == nil || b.Const == nil) && !sameSource(a, b) {
			return false
		}
	}
	return true
}

// fusion is a mad for some lanes of a vec.
type fusion struct {
	op    ir.Op
	args  []ir.Operand
	lanes ir.Mask
	attrs *ir.Attrs
	// gain is in tenths of an instruction.
	gain int
}

func (x *laneFuser) fuse(vec *ir.Instr) bool {
	var buffer [ir.MaxLanes]ir.Operand
	lanes := lanesOf(vec, buffer[:0])
	if slices.ContainsFunc(lanes, func(o ir.Operand) bool { return o.Mod != 0 || inFile(o, ir.SM1Face) }) {
		return false
	}
	var choices [ir.MaxLanes][]term
	for i, lane := range lanes {
		choices[i] = x.terms(vec, lane)
	}
	var best fusion
	for _, models := range choices {
		for i := range models {
			if found := x.follow(vec, lanes, &choices, &models[i]); found.gain > best.gain {
				best = found
			}
		}
	}
	if best.gain <= 0 || !x.c.Allow(vec, "fuse-lanes") {
		return false
	}
	b := ir.Before(vec)
	fused, next := b.Emit(best.op, ir.F32.X(best.lanes.Len()), best.args...), 0
	fused.Def().Attrs = best.attrs
	if best.lanes.Len() == len(lanes) {
		vec.Replace(fused)
		return true
	}
	for i := range lanes {
		if best.lanes.Has(i) {
			lanes[i], next = fused.Lane(next), next+1
		}
	}
	vec.Parent.Func.SetArgs(vec, lanes...)
	return true
}

// follow takes the lanes that can read the same registers as model.
func (x *laneFuser) follow(vec *ir.Instr, lanes []ir.Operand, choices *[ir.MaxLanes][]term, model *term) (f fusion) {
	var chosen [ir.MaxLanes]*term
	var args [3]ir.Operand
	for i := range lanes {
		at := slices.IndexFunc(choices[i], func(t term) bool { return t.fits(model) })
		if at < 0 {
			continue
		}
		chosen[i], f.lanes = &choices[i][at], f.lanes|1<<i
		for k, a := range chosen[i].args {
			if args[k].Absent() {
				args[k] = a
			} else {
				args[k], _ = ir.Join(args[k], a)
			}
		}
	}
	f.op, f.args, f.attrs = ir.SM1Mad, args[:], model.absorbed.Attrs
	switch {
	case f.lanes.Len() < 2:
		return fusion{}
	case args[2].Is(0):
		f.op, f.args = ir.SM1Mul, args[:2]
	case args[1].Is(1):
		f.op, f.args = ir.SM1Add, []ir.Operand{args[0], args[2]}
	}
	if slices.ContainsFunc(f.args, func(o ir.Operand) bool { return !encodableAt(x.limits, o, f.lanes) }) {
		return fusion{}
	}
	const instruction, sharedCopy = 10, 4
	f.gain = -instruction
	for i, t := range chosen[:len(lanes)] {
		if t == nil {
			continue
		}
		// An instruction is saved, and counted at its first lane, if all of its lanes are taken.
		isSibling := func(o ir.Operand) bool { return o.Value == lanes[i].Value }
		isSaved := slices.IndexFunc(lanes, isSibling) == i
		for k := i; isSaved && k < len(lanes); k++ {
			isSaved = !isSibling(lanes[k]) || chosen[k] != nil
		}
		if isSaved {
			f.gain += x.worth(vec, lanes[i])
		}
		if t.absorbed.Attrs == nil {
			f.attrs = nil
		}
	}
	if !fitsPorts(x.limits, f.args) {
		if f.gain -= sharedCopy; f.args[0].Const == nil && f.args[1].Const != nil && f.args[len(f.args)-1].Const != nil {
			f.gain -= instruction // nothing else will want a copy of these literals
		}
	}
	return f
}

// worth estimates, in tenths, the instructions that a vec spends on a lane and its like.
func (x *laneFuser) worth(vec *ir.Instr, lane ir.Operand) int {
	const sure, likely = 10, 5
	isShared := slices.ContainsFunc(x.uses.Of(lane.Value), func(in *ir.Instr) bool { return in != vec })
	users := x.uses.Of(vec.Results[0])
	isCoordinate := !x.limits.FreeSwizzles && slices.ContainsFunc(users, isRead)
	isOutput := len(users) == 1 && users[0].Op == ir.Store && x.limits.DirectOutputs
	if !isShared || isCoordinate || isOutput {
		return sure
	}
	return likely
}

// encodableAt reports whether an instruction that writes some lanes can read o as it is.
func encodableAt(limits *target.Profile, o ir.Operand, written ir.Mask) bool {
	return o.Const != nil || limits.CanSwizzle(o.Swizzle, written.Swizzle())
}
