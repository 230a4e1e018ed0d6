package interp

import (
	"iter"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// thread is one invocation. It is a coroutine that runs until it needs the others: at a
// derivative or a barrier.
type thread struct {
	*run
	// instance is vForkInstanceID or vJoinInstanceID.
	instance int
	// id is the pixel of the quad, the thread of the group, the control point or the instance.
	id        int
	isPatch   bool // in a hull shader's patch constant phases
	discarded bool
	ownSteps  int
	registers registers // nil at level paths

	values  []ir.Lanes // of the function that is running
	marks   coverage   // likewise
	args    []ir.Lanes // scratch
	private [][]cell   // by variable
	refs    map[*ir.Var]place
	streams [ir.MaxStreams]stream

	// clock holds the enclosing calls, and the enclosing loops with their iterations. With the ID
	// of an instruction, it orders the moments of all threads.
	clock []int32
	team  []*thread
	// offered is what the thread brings to a derivative. quad is what all four brought, if met.
	offered ir.Lanes
	quad    [4]ir.Lanes
	met     bool
	pause   func(struct{}) bool
}

func (r *run) newThread(id int) *thread {
	t := &thread{run: r, id: id, private: make([][]cell, r.numVars), marks: r.marksOf(r.unit.Entry())}
	t.refs = map[*ir.Var]place{}
	if r.bank != nil {
		t.registers = r.bank.newRegisters(t)
	}
	return t
}

// step counts an instruction against the limits.
func (t *thread) step(in *ir.Instr) {
	const busyThreads = 32 // how many may each come near the limit
	t.ownSteps++
	t.steps++
	t.begin(in, t.marks)
	if t.ownSteps > t.MaxSteps || t.steps/busyThreads > t.MaxSteps {
		diag.Abort(stepLimitError{diag.Errorf(diag.NoCode, in.Pos, "still running after %d steps", t.MaxSteps), t.steps})
	}
}

// enter starts a loop or a call, iterate the loop's next iteration, and leave ends either.
func (t *thread) enter(in *ir.Instr) {
	const deepest = 4096 // bytecode can recurse
	if t.clock = append(t.clock, in.ID, 0); len(t.clock) > 2*deepest {
		diag.Abortf(in.Pos, "calls and loops nest more than %d deep", deepest)
	}
}

func (t *thread) iterate() { t.clock[len(t.clock)-1]++ }
func (t *thread) leave()   { t.clock = t.clock[:len(t.clock)-2] }

// halt is the panic that ends a thread early.
type halt struct{}

func (t *thread) wait(in *ir.Instr) {
	t.clock = append(t.clock, in.ID)
	if !t.pause(struct{}{}) {
		panic(halt{})
	}
	t.clock = t.clock[:len(t.clock)-1]
	t.begin(in, t.marks)
}

// barrier waits for the thread group.
func (t *thread) barrier(in *ir.Instr) {
	if t.unit.Target.Stage == ir.Compute {
		t.wait(in)
	}
}

// discard turns a pixel into a helper, which goes on for the sake of derivatives but has no effect.
func (t *thread) discard() {
	t.discarded = true
	if !slices.ContainsFunc(t.team, func(other *thread) bool { return !other.discarded }) {
		panic(halt{})
	}
}

func (t *thread) runUntilHalt(body func(*thread)) {
	defer func() {
		if cause := recover(); cause != nil && cause != (halt{}) {
			panic(cause)
		}
	}()
	body(t)
}

// mayWait reports whether an instruction may need the other threads.
func mayWait(in *ir.Instr) bool { return in.Op.Is(ir.Derivative) || in.Attr().GroupSync }

// runTogether runs body in n threads, and returns them once all have ended.
func (r *run) runTogether(n int, body func(*thread)) []*thread {
	team := make([]*thread, n)
	for id := range team {
		team[id] = r.newThread(id)
		team[id].team = team
	}
	if r.waits || r.noise != nil {
		r.interleave(team, body)
		return team
	}
	for _, t := range team {
		t.runUntilHalt(body)
	}
	return team
}

// interleave runs each thread as a coroutine, which is slower to start than a call.
func (r *run) interleave(team []*thread, body func(*thread)) {
	type coroutine struct {
		*thread
		resume func() (struct{}, bool)
	}
	live := make([]coroutine, len(team))
	for id, t := range team {
		resume, stop := iter.Pull(func(pause func(struct{}) bool) {
			t.pause = pause
			t.runUntilHalt(body)
		})
		defer stop()
		live[id] = coroutine{t, resume}
	}
	isQuad := r.unit.Target.Stage == ir.Pixel
	ready := slices.Clone(live)
	for len(live) > 0 {
		if isQuad && r.noise != nil { // pixels write to UAVs in no set order
			r.noise.Shuffle(len(ready), func(i, j int) { ready[i], ready[j] = ready[j], ready[i] })
		}
		for _, c := range ready {
			if _, waiting := c.resume(); !waiting {
				c.pause = nil
			}
		}
		live = slices.DeleteFunc(live, func(c coroutine) bool { return c.pause == nil })
		ready = append(ready[:0], live...)
		if isQuad && len(live) > 0 {
			earliest := slices.MinFunc(live, func(a, b coroutine) int { return slices.Compare(a.clock, b.clock) })
			ready = slices.DeleteFunc(ready, func(c coroutine) bool { return !slices.Equal(c.clock, earliest.clock) })
			for _, c := range ready {
				c.met = len(ready) == len(c.quad)
				for i := range c.quad {
					c.quad[i] = team[i].offered
				}
			}
		}
	}
}

// neighbours returns what the operand o, whose value here is own, holds in each pixel of the quad.
// In varying control flow that is known only of an input.
func (t *thread) neighbours(in *ir.Instr, o ir.Operand, own ir.Lanes) (quad [4]ir.Lanes, known bool) {
	if t.unit.Target.Stage != ir.Pixel {
		diag.Abortf(in.Pos, "%v needs a pixel shader", in.Op)
	}
	t.offered = own
	if t.wait(in); t.met {
		return t.quad, true
	}
	if def := o.Def(); def != nil && def.Op == ir.Load && o.Mod == 0 {
		o = def.Args[0].Pick(o.Swizzle)
	}
	if o.Const == nil && !isFixedInput(o.Path) {
		return quad, false
	}
	for i, other := range t.team {
		quad[i] = other.read(in, &o, ir.F32)
	}
	return quad, true
}

func isFixedInput(p *ir.Path) bool {
	if p == nil || !p.IsConst() {
		return false
	}
	if p.Var != nil {
		return p.Var.Storage == ir.Input || p.Var.Storage == ir.Uniform
	}
	return p.File.Info().ReadOnly
}

// derivative computes one of the neutral derivative ops.
func (t *thread) derivative(in *ir.Instr, op ir.Op, o ir.Operand, own ir.Lanes) ir.Lanes {
	quad, known := t.neighbours(in, o, own)
	if !known {
		return t.undefinedLanes(ir.F32)
	}
	from, across := 0, 1
	switch op {
	case ir.DdxFine:
		from = t.id &^ 1
	case ir.DdyFine:
		from, across = t.id&1, 2
	case ir.Ddy, ir.DdyCoarse:
		across = 2
	}
	return t.compute(ir.Sub, ir.F32, ir.F32, ir.MaxLanes, []ir.Lanes{quad[from+across], quad[from]})
}
