package d3dbc

import (
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// flow is the state of the control-flow checks.
type flow struct {
	open     []construct
	routines []routine
	// labels holds the number of the routine at each label.
	labels   map[int]int
	returned bool
}

// construct is an open if, loop or rep.
type construct struct {
	op ir.Op
	nesting
	hasElse, hasBreak bool
	// gradient is the first instruction inside that may not run under varying flow.
	gradient *instruction
}

// nesting describes the constructs around a place.
type nesting struct {
	static, dynamic, loops, calls int
	hasCounter                    bool
}

func (n nesting) within(outer nesting) nesting {
	return nesting{n.static + outer.static, n.dynamic + outer.dynamic, n.loops + outer.loops, n.calls + outer.calls, n.hasCounter || outer.hasCounter}
}

// routine is the main program or a subroutine. Calls only go forward, so all callers of a routine
// are known by the time it is checked.
type routine struct {
	called bool
	// entry is the worst case over all calls.
	entry nesting
}

func (v *validator) checkFlow() {
	v.routines = make([]routine, 1)
	v.labels = map[int]int{}
	v.each(func() {
		if v.in.Op != ir.SM1Label {
			return
		}
		label := v.in.sources[0]
		v.requireOf(label, v.labels[label.index] == 0, "is defined twice")
		v.labels[label.index] = len(v.routines)
		v.routines = append(v.routines, routine{})
	})
	current := 0
	v.open = []construct{{}}
	v.each(func() {
		if v.in.Op == ir.SM1Label {
			v.require(v.returned, "a subroutine follows a ret")
			current++
			v.open[0], v.returned = construct{nesting: v.routines[current].entry}, false
			v.requireOf(v.in.sources[0], v.routines[current].called, "is never called")
		}
		v.require(!v.returned, "only a label can follow ret")
		v.checkNesting(current)
		v.checkPlace()
	})
	v.require(len(v.open) == 1, "an if, loop or rep has no end")
	v.require(current == 0 || v.returned, "the last subroutine has no ret")
}

func (v *validator) innermost() *construct { return &v.open[len(v.open)-1] }

func (in *instruction) isDynamic() bool {
	return in.Op == ir.SM1IfC || len(in.sources) > 0 && in.sources[len(in.sources)-1].file == ir.SM1Predicate
}

func (v *validator) checkNesting(current int) {
	in := v.in
	v.require(!in.isDynamic() || v.HasOp(ir.SM1IfC), "the profile has no dynamic flow control")
	switch in.Op {
	case ir.SM1If, ir.SM1IfC:
		if in.isDynamic() {
			v.enter(ir.SM1If, nesting{dynamic: 1})
		} else {
			v.enter(ir.SM1If, nesting{static: 1})
		}
	case ir.SM1Loop, ir.SM1Rep:
		v.enter(in.Op, nesting{loops: 1, hasCounter: in.Op == ir.SM1Loop})
		v.checkLoopBounds(in.sources[len(in.sources)-1])
	case ir.SM1Else:
		v.require(v.innermost().op == ir.SM1If && !v.innermost().hasElse, "there is no if that it belongs to")
		v.innermost().hasElse = true
	case ir.SM1EndIf:
		v.leave(ir.SM1If)
	case ir.SM1EndLoop:
		v.leave(ir.SM1Loop)
	case ir.SM1EndRep:
		v.leave(ir.SM1Rep)
	case ir.SM1Break, ir.SM1BreakC, ir.SM1BreakP:
		v.checkBreak()
	case ir.SM1Call, ir.SM1CallNZ:
		v.checkCall(current)
	case ir.SM1Ret:
		v.require(len(v.open) == 1, "a routine returns at its end, outside any if, loop or rep")
		v.returned = true
	}
}

func (v *validator) deepen(by nesting) nesting {
	n := by.within(v.innermost().nesting)
	if n.loops > v.LoopDepth {
		v.fail(diag.LoopDepth, "loops nest %d deep, and %v allows %d", n.loops, v.Target, v.LoopDepth)
	}
	if max(n.static, n.dynamic) > target.MaxBranchDepth {
		v.fail(diag.NoCode, "branches nest more than %d deep", target.MaxBranchDepth)
	}
	return n
}

func (v *validator) enter(op ir.Op, by nesting) {
	v.open = append(v.open, construct{op: op, nesting: v.deepen(by)})
}

func (v *validator) leave(op ir.Op) {
	c := *v.innermost()
	if c.op != op {
		v.fail(diag.NoCode, "there is no %s to end here", opName(op))
	}
	v.open = v.open[:len(v.open)-1]
	if c.gradient == nil {
		return
	}
	if v.in = c.gradient; c.hasBreak {
		v.failGradient()
	}
	if v.innermost().gradient == nil {
		v.innermost().gradient = c.gradient
	}
}

func (v *validator) checkLoopBounds(r register) {
	bounds := v.defined[r.address]
	if bounds == nil || v.Variant == ir.Software {
		return
	}
	v.requireOf(r, bounds[0] <= target.MaxLoopCount, "must hold a count from 0 to 255")
	if step := int32(bounds[2]); v.in.Op == ir.SM1Loop {
		v.requireOf(r, bounds[1] <= target.MaxLoopCount && step >= math.MinInt8 && step <= math.MaxInt8, "must hold a start from 0 to 255 and a step from -128 to 127")
	}
}

func (v *validator) checkBreak() {
	if v.in.Op == ir.SM1BreakC {
		v.deepen(nesting{dynamic: 1})
	}
	for i := len(v.open) - 1; i > 0; i-- {
		if v.open[i].op != ir.SM1If {
			v.open[i].hasBreak = true
			return
		}
	}
	v.require(false, "there is no loop or rep to leave")
}

func (v *validator) checkCall(current int) {
	label := v.in.sources[0]
	v.requireOf(label, v.labels[label.index] > current, "must be defined further down")
	here := v.deepen(nesting{calls: 1, dynamic: int(wire.Flag(v.in.isDynamic(), 1))})
	v.require(here.calls <= min(v.LoopDepth, target.MaxCallDepth), "calls nest deeper than the profile allows")
	callee := &v.routines[v.labels[label.index]]
	was := callee.entry
	callee.entry = nesting{
		max(was.static, here.static), max(was.dynamic, here.dynamic), max(was.loops, here.loops), max(was.calls, here.calls),
		here.hasCounter && (was.hasCounter || !callee.called),
	}
	callee.called = true
}

// checkPlace applies the rules for what may stand inside which constructs.
func (v *validator) checkPlace() {
	in, here := v.in, v.innermost()
	isCounted := func(r register) bool { return r.relative == ir.SM1LoopCounter }
	usesCounter := isCounted(in.dst) || slices.ContainsFunc(in.sources, isCounted)
	v.require(!usesCounter || here.hasCounter, "aL exists only inside a loop")
	if in.dst.file == ir.SM1OutColor || in.dst.file == ir.SM1OutDepth {
		v.requireOf(in.dst, v.Major == 3 || !in.predicate.exists(), "cannot be written under a predicate")
	}
	if !in.Op.Is(ir.Derivative) || in.sources[0].file != ir.SM1Temp {
		return
	}
	if here.dynamic > 0 || in.predicate.exists() {
		v.failGradient()
	}
	if here.gradient == nil {
		here.gradient = in
	}
}

func (v *validator) failGradient() {
	v.fail(diag.GradientInFlow, "the gradient of a temporary register is undefined in a dynamic branch, under a predicate, and in a loop with a break")
}
