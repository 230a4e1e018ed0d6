package lower

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/ir"
)

// CoalesceResults makes a loop give its parameters as its results, so that each can share a register with its
// result. The hardware ends a loop when it has counted down, and no move can run at that exit.
//
//	before                           after
//	%r = loop (%a = ..) -> f32 {     %r = loop (%a = ..) -> f32x2 {
//	  if %done { break %a.y }          if %done { break %a }
//	  if %c { break %x }               if %c { break (vec %a.x, %x) }
func CoalesceResults(c *pass.Context, loop *ir.Instr) {
	clearHeadExit(c, loop) // select makes a number of a bool where it is passed
	n, counted := CounterOf(loop)
	if !counted || PassesParams(n.Exit.Blocks[0].First()) {
		return
	}
	c.Did(loop, "coalesce-results")
	t := resultCoalescer{loop: loop, body: loop.Blocks[0]}
	head := n.Exit.Blocks[0].First()
	homes := make([][]ir.Operand, len(head.Args)) // by result and lane: a lane of a parameter
	for i, o := range head.Args {
		homes[i] = t.claim(o.Resolved())
	}
	for _, leave := range BreaksOf(loop) {
		if leave != head {
			leave.Args = t.gather(leave, head, homes)
		}
	}
	old := loop.Results
	loop.Results, head.Args = nil, nil
	for _, p := range t.params {
		t.body.Func.AddResult(loop, p.Type)
		head.Args = append(head.Args, p.Use())
	}
	after := ir.After(loop)
	for i, r := range old {
		lanes := slices.Clone(homes[i])
		for k, home := range lanes {
			lanes[k].Value = loop.Results[slices.Index(t.params, home.Value)]
		}
		r.ReplaceUses(after.Vec(lanes...))
	}
}

// PassesParams reports whether a break passes distinct whole parameters of its loop, or nothing defined.
func PassesParams(leave *ir.Instr) bool {
	seen := map[*ir.Value]bool{}
	for _, o := range leave.Args {
		o = o.Resolved()
		if !operand.IsUndefined(o) && (o.Def() != leave.Destination() || !o.Equal(o.Value.Use()) || seen[o.Value]) {
			return false
		}
		seen[o.Value] = true
	}
	return true
}

type resultCoalescer struct {
	loop *ir.Instr
	body *ir.Block
	// params are those that become results, and claimed their lanes that stand for an old result's.
	params  []*ir.Value
	claimed []ir.Mask
}

// claim returns a lane of a parameter for each lane of o. Where o is not made of unclaimed lanes,
// a new parameter computes it ahead of each iteration.
func (t *resultCoalescer) claim(o ir.Operand) []ir.Operand {
	lanes := make([]ir.Operand, o.Len())
	for i := range lanes {
		lanes[i] = analysis.Origin(o.Lane(i))
		if lanes[i].Def() != t.loop || t.isClaimed(lanes[i]) || slices.ContainsFunc(lanes[:i], lanes[i].Equal) {
			return t.claim(t.addParameter(o))
		}
	}
	for _, lane := range lanes {
		if !slices.Contains(t.params, lane.Value) {
			t.params, t.claimed = append(t.params, lane.Value), append(t.claimed, 0)
		}
		t.claimed[slices.Index(t.params, lane.Value)] |= lane.Swizzle.Mask()
	}
	return lanes
}

func (t *resultCoalescer) isClaimed(lane ir.Operand) bool {
	at := slices.Index(t.params, lane.Value)
	return at >= 0 && t.claimed[at]&lane.Swizzle.Mask() != 0
}

func (t *resultCoalescer) addParameter(o ir.Operand) ir.Operand {
	p, next := t.body.Func.NewValue(ir.F32.X(o.Len()), t.loop), t.body.Last()
	first, again := t.evaluate(ir.Before(t.loop), o, t.loop.Args, valueMap{}), p.Use()
	if o.Def() == t.loop || (o.Def() != nil && o.Def().Parent == t.body) {
		again = t.evaluate(ir.Before(next), o, next.Args, valueMap{})
	}
	t.body.Params = append(t.body.Params, p)
	t.loop.Args, next.Args = append(t.loop.Args, first), append(next.Args, again)
	return p.Use()
}

type valueMap map[*ir.Value]ir.Operand

// evaluate computes o, which precedes the loop's first exit, for the given values of the parameters.
func (t *resultCoalescer) evaluate(b *ir.Builder, o ir.Operand, params []ir.Operand, done valueMap) ir.Operand {
	o = o.Resolved()
	def := o.Def()
	if def != t.loop && (def == nil || def.Parent != t.body) {
		return o
	}
	value, known := done[o.Value]
	if def == t.loop {
		value = params[slices.Index(t.body.Params, o.Value)].Resolved()
	} else if !known {
		again := t.body.Func.NewInstr(def.Op, def.Pos, def.Args...)
		again.Attrs, again.Saturate, again.Precise = def.Attrs, def.Saturate, def.Precise
		again.MapReads(func(o ir.Operand) ir.Operand { return t.evaluate(b, o, params, done) })
		b.Block.Insert(again, b.Next)
		value = t.body.Func.AddResult(again, def.Type()).Use()
		done[o.Value] = value
	}
	value = value.Pick(o.Swizzle)
	value.Mod = o.Mod
	return value
}

// gather returns the operands of a break, laid out as the parameters. A lane that the loop's first
// exit, head, passes too is in its home already.
func (t *resultCoalescer) gather(leave, head *ir.Instr, homes [][]ir.Operand) []ir.Operand {
	lanes := make([][]ir.Operand, len(t.params))
	for i, p := range t.params {
		for k := range p.Type.Len() { // a lane that is no result stays as it is
			lanes[i] = append(lanes[i], p.Use().Lane(k))
		}
	}
	for i, o := range leave.Args {
		for k, home := range homes[i] {
			if lane := o.Resolved().Lane(k); !lane.Equal(head.Args[i].Resolved().Lane(k)) {
				lanes[slices.Index(t.params, home.Value)][home.Swizzle.At(0)] = lane
			}
		}
	}
	args := make([]ir.Operand, len(lanes))
	for i := range args {
		args[i] = operand.Concat(ir.Before(leave), lanes[i]...)
	}
	return args
}
