package analysis

import (
	"cmp"
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Ranges finds the range of a lane of a function when first asked. The function may grow
// meanwhile, but must not be renumbered.
type Ranges struct {
	first   []int32 // by value, into lanes; zero until the value is analysed
	lanes   []Range
	threads [3]int
	depth   int
	// blends says that the target chooses by multiplying one arm by zero, which makes a NaN of an infinity.
	blends bool
	// trusting makes the analysis guess, as fxc does, that only a singular lane can be NaN.
	trusting bool
	// followsCurves is set by [NewCurveRanges].
	followsCurves bool
	// device is set by [SolveRanges].
	device Device
	// loop is set where the ranges are those of one iteration. outer then answers for the code around it.
	loop  *ir.Instr
	outer *Ranges
}

// NewRanges prepares to analyse a function of a unit.
func NewRanges(space *scratch.Space, u *ir.Unit, f *ir.Func) *Ranges {
	lanes := append(scratch.List[Range](space, f.NumValues()*2+1), Range{})
	return &Ranges{first: scratch.Table[int32](space, f.NumValues()), lanes: lanes, threads: u.Stage.Threads,
		blends: !target.Of(u.Target).Select}
}

// NewFxcRanges is [NewRanges] with fxc's guess that inputs, uniforms and texels are finite.
// It is for predicting what fxc says or binds, and proves nothing.
func NewFxcRanges(space *scratch.Space, u *ir.Unit, f *ir.Func) *Ranges {
	r := NewRanges(space, u, f)
	r.trusting = true
	return r
}

// Of returns the range of lane i of an operand.
func (r *Ranges) Of(o ir.Operand, i int) Range {
	x := r.lookUp(o, i)
	x.NaN = x.NaN && !r.trusting
	return x
}

// OfAll returns the union of the ranges of an operand's lanes.
func (r *Ranges) OfAll(o ir.Operand) Range {
	x := r.Of(o, 0)
	for i := 1; i < o.Len(); i++ {
		x = x.Union(r.Of(o, i))
	}
	return x
}

func (r *Ranges) lookUp(o ir.Operand, i int) Range {
	const deepest = 200 // bounds the stack, but must not hide the end of a loop
	if o.Value != nil {
		o = o.Resolved()
	}
	switch v := o.Value; {
	case o.Mod != 0:
		return r.modified(o, i)
	case o.Const != nil && !o.IsUndef(i):
		return Exactly(o.Const.Scalar, o.Float(i))
	case o.Const != nil && r.device != nil:
		return Exactly(o.Const.Scalar, 0)
	case v == nil || v.Def == nil:
	case int(v.ID) < len(r.first) && r.first[v.ID] != 0:
		return r.lanes[int(r.first[v.ID])+o.Swizzle.At(i)]
	case r.loop != nil && !DefinedIn(o, r.loop):
		return r.outer.lookUp(o, i)
	case r.depth < deepest || r.loop != nil:
		r.depth++
		r.analyse(v)
		r.depth--
		return r.lanesOf(v)[o.Swizzle.At(i)]
	}
	return rough(o.Type().Scalar)
}

// modified applies the modifiers of a float. What they do to other bits depends on the op that reads them.
func (r *Ranges) modified(o ir.Operand, i int) Range {
	scalar, mod := o.Type().Scalar, o.Mod
	if !scalar.In(ir.Floats) {
		return rough(scalar)
	}
	o.Mod = 0
	x := r.lookUp(o, i)
	if mod&ir.AbsMod != 0 {
		x = Apply(ir.Abs, scalar, scalar, x)
	}
	if mod&ir.NegMod != 0 {
		x = Apply(ir.Neg, scalar, scalar, x)
	}
	return x
}

func (r *Ranges) analyse(v *ir.Value) {
	switch in := v.Def; {
	case in.Op == ir.Loop && slices.Contains(in.Blocks[0].Params, v):
		r.parameter(v)
	case len(in.Blocks) > 0:
		r.join(in)
	case len(in.Results) != 1:
		r.setRough(v)
	default:
		var lanes [ir.MaxLanes]Range
		for i := range v.Type.Len() {
			lanes[i] = r.result(in, i)
			if r.device != nil {
				lanes[i] = r.device(r, in, i, lanes[i])
			}
			if in.Saturate {
				lanes[i] = Apply(ir.Sat, v.Type.Scalar, v.Type.Scalar, lanes[i])
			}
		}
		copy(r.lanesOf(v), lanes[:])
	}
}

// lanesOf returns the ranges of a value for writing.
func (r *Ranges) lanesOf(v *ir.Value) []Range {
	for len(r.first) <= int(v.ID) {
		r.first = append(r.first, 0)
	}
	if r.first[v.ID] == 0 {
		r.first[v.ID] = int32(len(r.lanes))
		for range v.Type.Len() {
			r.lanes = append(r.lanes, Range{})
		}
	}
	return r.lanes[r.first[v.ID]:][:v.Type.Len()]
}

func (r *Ranges) setRough(values ...*ir.Value) {
	for _, v := range values {
		lanes := r.lanesOf(v)
		for i := range lanes {
			lanes[i] = rough(v.Type.Scalar)
		}
	}
}

// parameter bounds the lanes of a loop parameter that are induction variables. The others may be anything.
func (r *Ranges) parameter(p *ir.Value) {
	r.setRough(p)
	for lane := range p.Type.Len() {
		x, ok := InductionOf(p.Use().Lane(lane))
		if !ok {
			continue
		}
		start := r.Of(x.Start, 0)
		end := math.Copysign(math.Inf(1), x.Step) // an integer that gets there has wrapped
		if test, isCounted := Counted(p.Def); isCounted && test.Counter.Lane.Equal(x.Lane) {
			end = lastCount(test, r.Of(test.Limit, 0), end)
		}
		counter := Range{Lo: min(start.Lo, end), Hi: max(start.Hi, end), Marks: start.Marks}
		counter.Rough = true
		counter.Whole = start.Whole && hasNoFraction(x.Step)
		r.lanesOf(p)[lane] = fit(counter, p.Type.Scalar)
	}
}

// lastCount bounds the counter that ends a loop.
func lastCount(loop CounterTest, limit Range, otherwise float64) float64 {
	if limit.MayBeNaN() {
		return otherwise
	}
	step := loop.Counter.Step
	if loop.Limit.Type().Scalar.In(ir.Ints) && (loop.Leaves == ir.Ge || loop.Leaves == ir.Le) {
		step -= math.Copysign(1, step)
	}
	switch rises := loop.Counter.Step > 0; {
	case rises && (loop.Leaves == ir.Ge || loop.Leaves == ir.Gt):
		return limit.Hi + step
	case !rises && (loop.Leaves == ir.Le || loop.Leaves == ir.Lt):
		return limit.Lo + step
	}
	return otherwise
}

func (r *Ranges) join(in *ir.Instr) {
	r.setRough(in.Results...)
	for n, jump := range Exits(in) {
		for i, v := range in.Results {
			for lane := range v.Type.Len() {
				x := r.Of(jump.Args[i], lane)
				if n > 0 {
					x = x.Union(r.lanesOf(v)[lane])
				}
				r.lanesOf(v)[lane] = x
			}
		}
	}
}

func (r *Ranges) result(in *ir.Instr, lane int) Range {
	scalar := in.Type().Scalar
	switch {
	case !in.Op.IsNeutral():
		return r.targetResult(in, lane)
	case in.Op == ir.Vec:
		part := Part(in, lane)
		if part.Type().Scalar == scalar { // after selection, a part may lend only its bits
			return r.Of(part, 0)
		}
	case in.Op == ir.Dot:
		sum := Exactly(scalar, 0)
		for i := range in.Args[0].Len() {
			sum = Apply(ir.Add, scalar, scalar, sum, r.product(in, i))
		}
		return sum
	case in.Op == ir.Mul:
		return r.product(in, lane)
	case in.Op == ir.Mad:
		return Apply(ir.Add, scalar, scalar, r.product(in, lane), r.Of(in.Args[2], lane))
	case in.Op.Is(ir.PerLane) && in.Args[0].Len() == in.Type().Len():
		var args [4]Range
		for i, o := range in.Args {
			args[i] = r.Of(o, lane)
		}
		x := Apply(in.Op, in.Args[0].Type().Scalar, scalar, args[:len(in.Args)]...)
		if r.followsCurves {
			x = alongCurve(in.Op, x, args[0], args[1])
		}
		if in.Op == ir.Select && r.blends {
			x.NaN = x.NaN || x.isUnbounded()
		}
		if r.trusting && in.Op == ir.Rsq { // fxc takes a root's reciprocal for a number, but not what a select chooses
			x.Singular = args[0].Singular
		} else if r.trusting && in.Op == ir.Select && x.isUnknown() {
			x.Singular = true
		}
		return x
	case in.Arg(0).Path != nil && in.Args[0].Path.Var != nil:
		return fit(r.read(in, lane), scalar)
	}
	return Anything(scalar)
}

// targetResult bounds a target's op by the neutral op that it is like. Such an op reads and writes
// bits, so a value of another scalar than the op's own may be anything.
func (r *Ranges) targetResult(in *ir.Instr, lane int) Range {
	info, scalar := in.Op.Info(), in.Type().Scalar
	on := cmp.Or(info.On, scalar)
	to := cmp.Or(info.To, on)
	if info.Like.Info().Form == ir.Compares {
		to = ir.Bool
	}
	if info.Like == ir.NoOp || !in.Op.Is(ir.PerLane) || on == ir.Bool || to != scalar {
		return rough(scalar)
	}
	var args [4]Range
	for i, o := range in.Args {
		args[i] = rough(on)
		if o.Type().Scalar == on {
			args[i] = r.Of(o, lane)
		}
	}
	if info.Like == ir.Mad {
		return Apply(ir.Add, on, on, Apply(ir.Mul, on, on, args[0], args[1]), args[2])
	}
	return Apply(info.Like, on, scalar, args[:len(in.Args)]...)
}

// product multiplies the first two operands, and knows that a square is not negative.
func (r *Ranges) product(in *ir.Instr, lane int) Range {
	scalar, a, b := in.Type().Scalar, r.Of(in.Args[0], lane), r.Of(in.Args[1], lane)
	x, y := &in.Args[0], &in.Args[1]
	if scalar.In(ir.Floats) && x.Value != nil && x.Value == y.Value && x.Swizzle.At(lane) == y.Swizzle.At(lane) {
		a = Apply(ir.Abs, scalar, scalar, a)
		b = a
	}
	return Apply(ir.Mul, scalar, scalar, a, b)
}

// mostGroups is Direct3D's limit on each dimension of a dispatch.
const mostGroups = 65535

func readsTexels(op ir.Op) bool {
	switch op {
	case ir.Sample, ir.SampleBias, ir.SampleLevel, ir.SampleGrad, ir.Gather, ir.Fetch:
		return true
	}
	return false
}

// read bounds what an instruction gets from memory or a resource.
func (r *Ranges) read(in *ir.Instr, lane int) Range {
	from, x := in.Args[0], Anything(in.Type().Scalar)
	_, object := from.Path.Object()
	switch storage := from.Path.Var.Storage; {
	case in.Op == ir.Size, in.Op == ir.BufferSize, in.Op == ir.SampleCount:
		x.Lo = 0
	case in.Op == ir.SampleCmp, in.Op == ir.SampleCmpZero, in.Op == ir.GatherCmp:
		x.Rough = true // a filter's weights are the device's
	case object != nil && object.Object.Norm != ir.NoNorm && readsTexels(in.Op):
		x = between(0, 1)
		if object.Object.Norm == ir.Snorm {
			x.Lo = -1
		}
	case object != nil && (object.Object.Kind.IsUAV() || object.Object.Kind == ir.StructuredBuffer):
		x.Singular = true // it holds any bits
	case storage == ir.Input && in.Op == ir.Load && r.threads[0] > 0:
		switch SystemValueAt(from.Path) {
		case target.GroupIndex:
			x = between(0, float64(r.threads[0]*r.threads[1]*r.threads[2]-1))
		case target.GroupID:
			x = between(0, mostGroups-1)
		case target.DispatchThreadID:
			x = between(0, float64(mostGroups*r.threads[min(from.Swizzle.At(lane), 2)]-1))
		case target.GroupThreadID:
			x = between(0, float64(r.threads[min(from.Swizzle.At(lane), 2)]-1))
		}
	case storage != ir.Uniform && storage != ir.Input:
		x.Rough = true
	}
	return x
}

// StaysInRange reports whether each dynamic index of a path into a variable is proved to pick an element.
func (r *Ranges) StaysInRange(p *ir.Path) bool {
	t := p.Var.Type
	for _, x := range p.Index {
		if !x.IsConst() && !r.Of(x.Dynamic, 0).Within(0, float64(t.Len-1)) {
			return false
		}
		t, _ = t.Step(x.Offset)
	}
	return true
}
