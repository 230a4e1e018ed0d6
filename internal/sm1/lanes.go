package sm1

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/d3dbc"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// fuseLanes builds several lanes of a vec with one mad, whose literals say which lanes are scaled,
// copied or constant. A vec that only reorders another one becomes a swizzle of it.
//
//	before                                after
//	%1 = sm1.add f32 v0.y, c4.x           %2 = sm1.mad f32x2 c4.xx, (0.0, 1.0), v0.xy
//	%2 = vec f32x2 v0.x, %1
func fuseLanes(c *pass.Context, f *ir.Func) {
	x := laneFuser{c: c, limits: limitsOf(c.Unit), uses: analysis.NewUses(c.Scratch, f), holders: scratch.Table[*ir.Instr](c.Scratch, f.NumValues())}
	for in := range f.Body.Walk() {
		if in.Op != ir.Vec || in.Type().Scalar != ir.F32 || x.reuse(in) || in.Precise || c.Unit.Options.IEEEStrict {
			continue
		}
		for tries := 0; tries < 2 && in.Parent != nil && x.fuse(in); tries++ {
		}
	}
}

type laneFuser struct {
	c      *pass.Context
	limits *d3dbc.Limits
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
	if at < 0 || !x.limits.Has(d3dbc.FreeSwizzles) || slices.ContainsFunc(x.uses.Of(vec.Results[0]), needsPlainOperand) {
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

// term is one lane as a product and a sum: the operands of a mad. The first is absent in a lane
// that any number will do for, as the second is zero.
type term struct {
	args [3]ir.Operand
	// absorbed is the instruction that the term stands for, if it is no mere copy.
	absorbed *ir.Instr
}

// terms lists the ways to write a lane.
func (x *laneFuser) terms(vec *ir.Instr, lane ir.Operand) []term {
	zero, one := floats(0), floats(1)
	if lane.Const != nil {
		return []term{{args: [3]ir.Operand{{}, zero, mapLiteral(lane, func(_ int, x float64) float64 { return x })}}}
	}
	var list []term
	if def := lane.Def(); def != nil && x.isAbsorbable(vec, def) {
		add := func(a, k, b ir.Operand) {
			if a.Const != nil {
				return
			}
			if a.Mod&ir.NegMod != 0 {
				a, k = negate(a), negate(k)
			}
			list = append(list, term{[3]ir.Operand{a, k, b}, def})
		}
		switch a := through(lane, 0); def.Op {
		case ir.SM1Mov:
			add(a, one, zero)
		case ir.SM1Add:
			add(a, one, through(lane, 1))
			add(through(lane, 1), one, a)
		case ir.SM1Mul:
			add(a, through(lane, 1), zero)
			add(through(lane, 1), a, zero)
		case ir.SM1Mad:
			add(a, through(lane, 1), through(lane, 2))
			add(through(lane, 1), a, through(lane, 2))
		}
	}
	return append(list, term{args: [3]ir.Operand{lane, one, zero}}, term{args: [3]ir.Operand{{}, zero, lane}})
}

// isAbsorbable reports whether a mad can do the work of def.
func (x *laneFuser) isAbsorbable(vec, def *ir.Instr) bool {
	const mostReaders = 16
	if def.Op != ir.SM1Mov && def.Op != ir.SM1Add && def.Op != ir.SM1Mul && def.Op != ir.SM1Mad ||
		def.Parent != vec.Parent || def.Saturate || def.Precise || slices.ContainsFunc(def.Args, isRelative) {
		return false
	}
	return len(x.uses.Of(def.Results[0])) <= mostReaders
}

func (t *term) fits(model *term) bool {
	for i, a := range t.args {
		if b := model.args[i]; !a.Absent() && (a.Const == nil || b.Const == nil) && !sameSource(a, b) {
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
			if models[i].args[0].Absent() {
				continue
			}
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
			if a.Absent() {
				a = x.idleLane(model.args[0], i)
			}
			if args[k].Absent() {
				args[k] = a
			} else {
				args[k], _ = ir.Join(args[k], a)
			}
		}
	}
	f.op, f.args, f.attrs = ir.SM1Mad, args[:], model.attrs()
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
		sameMove := func(o ir.Operand) bool { return o.Const != nil && lanes[i].Const != nil || sameSource(o, lanes[i]) }
		whole := slices.IndexFunc(lanes, sameMove) == i
		for k := i; whole && k < len(lanes); k++ {
			whole = !sameMove(lanes[k]) || chosen[k] != nil && chosen[k].absorbed == t.absorbed
		}
		if whole {
			f.gain += x.worth(vec, lanes[i], t)
		}
		if t != nil && t.attrs() == nil && t.absorbed != nil {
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

func (t *term) attrs() *ir.Attrs {
	if t.absorbed == nil {
		return nil
	}
	return t.absorbed.Attrs
}

// idleLane returns the lane of a register to multiply by zero at a position.
func (x *laneFuser) idleLane(model ir.Operand, position int) ir.Operand {
	if inFile(model, ir.SM1Const) && !x.limits.Has(d3dbc.FreeSwizzles) && model.Swizzle.At(0) < 2 && position < 2 {
		model.Swizzle = ir.Pick(position)
	}
	return model
}

// worth estimates, in tenths, the instructions that a vec spends on a lane and its like.
func (x *laneFuser) worth(vec *ir.Instr, lane ir.Operand, t *term) int {
	const sure, likely = 10, 5
	if lane.IsUndef(0) {
		return 0
	}
	if lane.Value == nil {
		return sure
	}
	isShared := slices.ContainsFunc(x.uses.Of(lane.Value), func(in *ir.Instr) bool { return in != vec })
	users := x.uses.Of(vec.Results[0])
	switch {
	case t.absorbed != nil && (!isShared || !x.limits.Has(d3dbc.FreeSwizzles) && slices.ContainsFunc(users, isRead)):
		return sure
	case len(users) == 1 && users[0].Op == ir.Store && (x.limits.Stage == ir.Vertex || x.limits.Major == 3) && (isShared || isRead(lane.Def())):
		return sure
	case t.absorbed != nil:
		return likely
	}
	return 0
}

// encodableAt reports whether an instruction that writes some lanes can read o as it is.
func encodableAt(limits *d3dbc.Limits, o ir.Operand, written ir.Mask) bool {
	swizzles := limitedSwizzles()
	return limits.Has(d3dbc.FreeSwizzles) || o.Const != nil ||
		slices.ContainsFunc(swizzles[:], func(s ir.Swizzle) bool { return s.Then(written.Swizzle()) == o.Swizzle })
}
