package interp

import (
	"math"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// access is a neutral resource op with its operands read. A back end's resource instruction
// runs by filling one in.
type access struct {
	in *ir.Instr
	op ir.Op
	// resource is nil for the render target.
	resource *resource
	sampler  sampler
	// args is indexed like the neutral op's operands. An absent one is zero.
	args [7]ir.Lanes
	// coord is the operand of a coordinate, for its derivatives.
	coord ir.Operand
	// channel is the lane that a gather reads.
	channel int
	// scalar is the result's for size, and says whether an atomic is signed.
	scalar ir.Scalar
	// words counts the 32-bit lanes that a raw or structured store writes.
	words int
}

// resourceOp runs a neutral op of the Resource form.
func (t *thread) resourceOp(in *ir.Instr) ir.Lanes {
	switch in.Op {
	case ir.Barrier:
		if in.Attr().GroupSync {
			t.barrier(in)
		}
	case ir.Emit:
		t.emit(in, in.Attr().Stream)
	case ir.Cut:
		t.cut(in, in.Attr().Stream)
	case ir.Abort:
		t.abort(in)
	case ir.EvalCentroid, ir.EvalSample, ir.EvalSnapped:
		return t.evaluateAt(in.Op, t.arg(in, 0), t.arg(in, 1))
	default:
		return t.accessObject(in)
	}
	return ir.Lanes{}
}

func (t *thread) accessObject(in *ir.Instr) ir.Lanes {
	a := access{in: in, op: in.Op, coord: in.Arg(2), channel: in.Attr().Channel}
	if len(in.Results) > 0 {
		a.scalar = in.Type().Scalar
	}
	roles := in.Op.Info().Operands
	for i, o := range in.Args {
		switch role := roles[i]; {
		case o.Absent(), role == ir.ResourceRole, role == ir.PlaceRole:
		case role == ir.SamplerRole:
			a.sampler, a.resource = t.samplerAt(in, o.Path, in.Args[0].Absent())
		case role == ir.ValueRole:
			a.scalar = o.Type().Scalar
			a.args[i], a.words = splitDoubles(t.arg(in, i), a.scalar), o.Len()*wordsIn(a.scalar)
		default:
			a.args[i] = t.arg(in, i)
		}
	}
	if roles[0] == ir.PlaceRole && in.Args[1].Absent() {
		before := t.read(in, &in.Args[0], a.scalar)
		t.write(in, &in.Args[0], ir.Lanes{a.combine(before[0])}, a.scalar)
		return before
	}
	if p := in.Arg(0).Path; p != nil {
		a.resource = t.resourceAt(in, p)
	}
	result := joinDoubles(t.access(&a), a.scalar)
	for lane, bits := range result {
		result[lane] = canonical(a.scalar, bits)
	}
	return result
}

func (t *thread) resourceAt(in *ir.Instr, p *ir.Path) *resource {
	if p.Var == nil {
		return t.registers.resource(in, t.register(in, p))
	}
	at := t.locate(in, p)
	return t.resourceOf(t.objectAt(in, &at), in.Attr().Dim)
}

// samplerAt returns a sampler's state, and if it is combined, its texture.
func (t *thread) samplerAt(in *ir.Instr, p *ir.Path, combined bool) (state sampler, texture *resource) {
	if combined {
		texture = t.resourceAt(in, p)
	}
	if p.Var == nil {
		return t.registers.sampler(in, t.register(in, p)), texture
	}
	at := t.locate(in, p)
	return t.sampler(t.objectAt(in, &at).name), texture
}

// splitDoubles and joinDoubles go between values of type s and 32-bit lanes.
func splitDoubles(value ir.Lanes, s ir.Scalar) ir.Lanes {
	if s != ir.F64 {
		return value
	}
	return ir.Lanes{value[0] & math.MaxUint32, value[0] >> 32, value[1] & math.MaxUint32, value[1] >> 32}
}

func joinDoubles(words ir.Lanes, s ir.Scalar) ir.Lanes {
	if s != ir.F64 {
		return words
	}
	return ir.Lanes{words[0] | words[1]<<32, words[2] | words[3]<<32}
}

// access returns four 32-bit lanes of what the resource gives.
func (t *thread) access(a *access) (result ir.Lanes) {
	res := a.resource
	switch op := a.op; {
	case op == ir.SampleCount:
		return ir.Lanes{encode(a.scalar, float64(sampleCount(res)))}
	case op == ir.SamplePos:
		return floatLanes(samplePosition(a.args[1][0], sampleCount(res)))
	case res == nil:
		diag.Abortf(a.in.Pos, "%v has no resource", a.in.Op)
	case op.IsSample(), op == ir.Gather, op == ir.GatherCmp, op == ir.Lod, op == ir.LodUnclamped:
		return t.sample(a)
	case op == ir.Fetch:
		return res.fetch(res.texelAt(a.args[1], a.args[3]), int(int32(a.args[2][0])))
	case op == ir.Size:
		return res.dimensions(int(int32(a.args[1][0])), a.scalar)
	case op == ir.BufferSize && res.dim == ir.DimRaw:
		return ir.Lanes{uint64(4 * res.size[0])}
	case op == ir.BufferSize:
		return ir.Lanes{uint64(res.size[0])}
	case op == ir.LoadRaw, op == ir.LoadStruct:
		for i := range result {
			result[i] = res.load(res.wordAt(a.args[1][0], a.args[2][0], i))
		}
	case t.discarded:
		return t.undefinedLanes(ir.U32)
	default:
		return t.update(a)
	}
	return result
}

// update runs the accesses that write.
func (t *thread) update(a *access) (result ir.Lanes) {
	res := a.resource
	store := func(at address, bits uint64) {
		if res.dim == ir.DimStructured && uint32(at.word) >= uint32(len(res.words)) || res.scratch && !res.contains(at.texel, 0) {
			t.undefine(a.in, "the store is out of range")
		}
		res.store(at, bits)
	}
	switch a.op {
	case ir.Write:
		for word, bits := range a.args[2] {
			store(address{res.texelAt(a.args[1], ir.Lanes{}), int32(word)}, bits)
		}
	case ir.StoreRaw:
		for i, bits := range a.args[2][:min(a.words, ir.MaxLanes)] {
			store(res.wordAt(a.args[1][0], 0, i), bits)
		}
	case ir.StoreStruct:
		for i, bits := range a.args[3][:min(a.words, ir.MaxLanes)] {
			store(res.wordAt(a.args[1][0], a.args[2][0], i), bits)
		}
	case ir.CounterInc:
		result[0] = uint64(res.counter)
		res.counter++
	case ir.CounterDec:
		res.counter--
		result[0] = uint64(res.counter)
	default:
		at := address{texel: res.texelAt(a.args[1], ir.Lanes{})}
		if res.dim >= ir.DimRaw {
			at = res.wordAt(a.args[1][0], a.args[1][1], 0)
		}
		result[0] = res.load(at)
		store(at, a.combine(result[0]))
	}
	return result
}

// combine returns what an atomic leaves in place of old.
func (a *access) combine(old uint64) uint64 {
	switch {
	case a.op == ir.AtomicExchange:
		return a.args[2][0]
	case a.op != ir.AtomicCmpExchange:
		return a.op.Info().Like.Eval(a.scalar, a.scalar, 1, []ir.Lanes{{old}, a.args[2]})[0]
	case old == a.args[2][0]:
		return a.args[3][0]
	}
	return old
}

// wordAt returns the i-th word from a byte address, or from a byte offset into an element.
func (res *resource) wordAt(index, offset uint64, i int) address {
	if res.dim == ir.DimRaw {
		return address{texel: texel{int32(index/4) + int32(i)}}
	}
	return address{texel{int32(index)}, int32(offset/4) + int32(i)}
}

func (res *resource) texelAt(coord, offset ir.Lanes) (at texel) {
	axes := res.dim.Axes()
	for axis := range axes {
		at[axis] = int32(coord[axis] + offset[axis])
	}
	if res.dim.Coords() > axes {
		at[2] = int32(coord[axes])
	}
	return at
}

// fetch reads a texel. plane is its mip level or sample.
func (res *resource) fetch(at texel, plane int) (value ir.Lanes) {
	level := plane
	switch {
	case res.writable || res.dim == ir.DimBuffer:
		level, plane = 0, 0
	case res.dim == ir.Dim2DMS || res.dim == ir.Dim2DMSArray:
		if level = 0; plane < 0 || plane >= res.samples {
			return res.undefinedLanes(ir.NoScalar)
		}
	}
	for word := 0; word < len(value) && res.contains(at, level); word++ {
		if plane == 0 {
			value[word] = res.load(address{at, int32(word)})
		} else {
			value[word] = res.initial(address{at, int32(word)}, plane)
		}
	}
	return value
}

func (res *resource) dimensions(level int, s ir.Scalar) (value ir.Lanes) {
	value[3] = encode(s, float64(res.mips))
	if level < 0 || level >= res.mips {
		return value
	}
	bounds, axes, layers := res.extent(level), res.axes(), res.layers
	if res.isCube() {
		layers /= cubeFaces
	}
	for axis := range axes {
		value[axis] = encode(s, float64(bounds[axis]))
	}
	if res.dim.Coords() > res.dim.Axes() {
		value[axes] = encode(s, float64(layers))
	}
	return value
}

const renderTargetSamples = 4

func sampleCount(res *resource) int {
	if res == nil {
		return renderTargetSamples
	}
	return res.samples
}

// samplePosition repeats the standard pattern of four samples.
func samplePosition(index uint64, count int) float4 {
	if index >= uint64(count) {
		return float4{}
	}
	sixteenths := [...][2]float64{{-2, -6}, {6, -2}, {-6, 2}, {2, 6}}[index%4]
	return float4{sixteenths[0] / 16, sixteenths[1] / 16}
}

// evaluateAt returns an input's value elsewhere in a pixel, which is fully covered. As the op
// may run in varying control flow, the slope is not the quad's but one for all inputs.
func (t *thread) evaluateAt(op ir.Op, centre, where ir.Lanes) ir.Lanes {
	var shift float4
	switch op {
	case ir.EvalSample:
		shift = samplePosition(where[0], renderTargetSamples)
	case ir.EvalSnapped:
		for axis := range 2 {
			shift[axis] = float64(int32(where[axis])<<28>>28) / 16
		}
	}
	value := floats(centre)
	for lane := range value {
		value[lane] += t.slope * (shift[0] + 2*shift[1])
	}
	return floatLanes(value)
}

// readsMiddleRow reports whether the access is a tex1D, which from shader model 4 on reads a 2D texture.
func (a *access) readsMiddleRow() bool {
	return a.in.Attr().Dim == ir.Dim1D && a.resource.dim == ir.Dim2D
}

// sample runs the ops that take a sampler.
func (t *thread) sample(a *access) ir.Lanes {
	coord := func(value ir.Lanes) float4 {
		c := floats(value)
		if a.op == ir.SampleProj {
			c = floats(t.compute(ir.Div, ir.F32, ir.F32, 3, []ir.Lanes{value, {value[3], value[3], value[3]}}))
		}
		if a.readsMiddleRow() {
			c[1] = 0.5
		}
		return c
	}
	l := newLookup(a.resource, a.sampler, coord(a.args[2]))
	var first, least float64 // the float operand before the offset, and the one after
	afterOffset := false
	for i, role := range a.op.Info().Operands {
		switch {
		case role == ir.OffsetRole:
			afterOffset = true
			for axis, n := range a.args[i] {
				l.offset[axis] = uint64(uint32(int32(n) << 26 >> 26)) // six bits count
			}
		case role == ir.FloatRole && afterOffset:
			least = floats(a.args[i])[0]
		case role == ir.FloatRole:
			first = floats(a.args[i])[0]
		}
	}
	l.compare, l.reference = a.op == ir.SampleCmp || a.op == ir.SampleCmpZero || a.op == ir.GatherCmp, first
	var level float64
	switch a.op {
	case ir.Gather, ir.GatherCmp:
		return l.gather(a.channel)
	case ir.SampleCmpZero:
	case ir.SampleLevel:
		level = first
	case ir.SampleGrad:
		level = l.level(floats(a.args[3]), floats(a.args[4]))
	default:
		level = l.level(t.gradients(a, coord))
	}
	switch a.op {
	case ir.SampleBias:
		level += first
	case ir.Lod:
		return floatLanes(float4{l.clampLevel(level, 0)})
	case ir.LodUnclamped:
		const finest = -32 // in place of the logarithm of zero
		return floatLanes(float4{max(level, finest)})
	}
	return floatLanes(l.filter(l.clampLevel(level, least)))
}

func (t *thread) gradients(a *access, coord func(ir.Lanes) float4) (across, down float4) {
	quad, known := t.neighbours(a.in, a.coord, a.args[2])
	if !known {
		return floats(t.undefinedLanes(ir.F32)), floats(t.undefinedLanes(ir.F32))
	}
	corner, right, below := coord(quad[0]), coord(quad[1]), coord(quad[2])
	for axis := range corner {
		across[axis], down[axis] = right[axis]-corner[axis], below[axis]-corner[axis]
	}
	return across, down
}
