package analysis

import "github.com/hlslpipe/hlslpipe/ir"

// Iteration propagates constants through one iteration of a loop, on demand and without changing it.
type Iteration struct {
	loop      *ir.Instr
	continues []*ir.Instr
	// known holds the values that have been asked for, as literals. An absent operand is unknown.
	known map[*ir.Value]ir.Operand
	// ranges, if set, decides comparisons between a known and an unknown value.
	ranges func() *Ranges
}

// newIteration stands for any iteration: it knows nothing of the loop's parameters.
func newIteration(loop *ir.Instr, continues []*ir.Instr) *Iteration {
	return &Iteration{loop: loop, continues: continues, known: map[*ir.Value]ir.Operand{}}
}

// FirstIteration knows the values that unrolling would make constant in every iteration, as they are in the first.
func FirstIteration(loop *ir.Instr) *Iteration {
	t := newIteration(loop, Continues(loop))
	params := t.firstParams()
	for settled := false; !settled; {
		t.enter(params)
		settled = true
		for i := range params {
			if isKnown(params[i]) && t.next(i).Absent() {
				params[i], settled = ir.Operand{}, false
			}
		}
	}
	return t
}

func isKnown(o ir.Operand) bool { return !o.Absent() }

func (t *Iteration) firstParams() []ir.Operand {
	params := make([]ir.Operand, len(t.loop.Args))
	for i, a := range t.loop.Args {
		params[i] = t.Value(a)
	}
	return params
}

// enter starts an iteration with the given parameters.
func (t *Iteration) enter(params []ir.Operand) {
	clear(t.known)
	for i, p := range t.loop.Blocks[0].Params {
		t.known[p] = params[i]
	}
}

// next returns parameter i of the next iteration, if every continue agrees on it.
func (t *Iteration) next(i int) (common ir.Operand) {
	for n, jump := range t.continues {
		o := t.Value(jump.Args[i])
		if n > 0 && !o.Equal(common) {
			return ir.Operand{}
		}
		common = o
	}
	return common
}

// Path returns p with the indices that are known as constants.
func (t *Iteration) Path(p *ir.Path) *ir.Path {
	return p.MapIndices(func(o ir.Operand) ir.Operand {
		if known := t.Value(o); isKnown(known) {
			return known
		}
		return o
	})
}

// Value returns o as a literal, or absent.
func (t *Iteration) Value(o ir.Operand) ir.Operand {
	o = o.Resolved()
	if o.Const != nil && o.Swizzle.Mask()&o.Const.Undef == 0 {
		return o
	}
	whole, seen := t.known[o.Value]
	if !seen && DefinedIn(o, t.loop) {
		whole = t.compute(o.Value)
		t.known[o.Value] = whole
	}
	if whole.Absent() || o.Mod != 0 {
		return ir.Operand{}
	}
	return whole.Pick(o.Swizzle)
}

func (t *Iteration) compute(v *ir.Value) (unknown ir.Operand) {
	in := v.Def
	in.Resolve()
	in.Parent.Func.Meter.Spend(4, in.Pos) // evaluating costs more than a visit
	switch {
	case in.Op == ir.If:
		return t.yielded(v.Use())
	case in.Op == ir.Load:
		if o, ok := TableEntry(t.Path(in.Args[0].Path).Lanes(in.Args[0].Swizzle)); ok {
			return o
		}
		return unknown
	case (in.Op != ir.Vec && !in.Op.Computable()) || len(in.Results) != 1:
		return unknown
	}
	var args [ir.MaxLanes]ir.Operand
	allKnown := true
	for i, a := range in.Args {
		args[i] = t.Value(a)
		allKnown = allKnown && isKnown(args[i])
	}
	if !allKnown {
		return t.decided(in, args[0], args[1])
	}
	if in.Op == ir.Vec {
		return ir.Before(in).Vec(args[:len(in.Args)]...) // literals join without an instruction
	}
	if o, ok := Evaluate(in, args[:len(in.Args)]); ok {
		return o
	}
	return unknown
}

func (t *Iteration) yielded(result ir.Operand) (unknown ir.Operand) {
	if cond := t.Value(result.Def().Args[0]); isKnown(cond) {
		return t.Value(yieldedBy(1-int(cond.Float(0)), result))
	}
	yes := t.Value(yieldedBy(0, result))
	if yes.Absent() || !yes.Equal(t.Value(yieldedBy(1, result))) {
		return unknown
	}
	return yes
}

// yieldedBy returns what an arm of an if gives to a result. It is absent if the arm jumps elsewhere.
func yieldedBy(arm int, result ir.Operand) ir.Operand {
	return PassedBy(result.Def().Blocks[arm].Last(), result)
}

// decided returns the result of a logical op or a comparison that one known operand settles.
// As fxc does, it takes the other operand of a comparison for a number.
func (t *Iteration) decided(in *ir.Instr, a, b ir.Operand) (unknown ir.Operand) {
	switch {
	case in.Type() != ir.Bool.X(1):
		return unknown
	case in.Op == ir.And && (a.Is(0) || b.Is(0)):
		return BoolLiteral(false)
	case in.Op == ir.Or && (a.Is(1) || b.Is(1)):
		return BoolLiteral(true)
	case in.Op.Info().Form != ir.Compares || (a.Absent() && b.Absent()) || t.ranges == nil:
		return unknown
	}
	numbers := func(known, o ir.Operand) Range {
		if isKnown(known) {
			return between(known.Float(0), known.Float(0))
		}
		x := t.ranges().Of(o, 0)
		return between(x.Lo, x.Hi)
	}
	if holds := compared(in.Op, numbers(a, in.Args[0]), numbers(b, in.Args[1])); holds.IsConst() {
		return BoolLiteral(holds.Lo != 0)
	}
	return unknown
}
