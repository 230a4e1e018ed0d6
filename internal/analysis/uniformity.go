package analysis

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Uniformity says what is the same for all invocations that run together: the pixels of a quad,
// or the threads of a group. In doubt, a thing varies. It describes the function as it was when
// it was built; newer values and instructions vary.
type Uniformity struct {
	// varies is indexed by node: the lanes of all values first, then points of flow and variables.
	varies []bool
	values int
	flow   []node // by instruction
}

type node int32

// IsUniform reports whether the lanes that o picks, and its indices, are the same everywhere.
func (u *Uniformity) IsUniform(o ir.Operand) bool {
	if o.Path != nil {
		return !pathVaries(o.Path) && !IsPrivate(o.Path) &&
			!slices.ContainsFunc(o.Path.Index, func(x ir.Index) bool { return !u.IsUniform(x.Dynamic) })
	}
	if o.Value == nil {
		return true
	}
	for i := range o.Len() {
		if int(o.Value.ID) >= u.values || u.varies[laneNode(o, i)] {
			return false
		}
	}
	return true
}

// FlowIsUniform reports whether an instruction is reached by all invocations or by none.
// A discarded pixel still runs for the sake of its neighbours.
func (u *Uniformity) FlowIsUniform(in *ir.Instr) bool {
	return int(in.ID) < len(u.flow) && !u.varies[u.flow[in.ID]]
}

// NewUniformity analyses a function, in time linear in its size. Parameters and calls vary.
func NewUniformity(f *ir.Func) *Uniformity { return NewGroupUniformity(f, nil) }

// NewGroupUniformity is [NewUniformity] as barriers need it. It takes shared memory to be free of
// races, so that threads read the same at one address, and it knows that a constant does not vary.
// With nil for ranges it does neither.
func NewGroupUniformity(f *ir.Func, ranges *Ranges) *Uniformity {
	return (&dependences{ranges: ranges}).solve(f)
}

// NewQuadUniformity is [NewUniformity] for a pixel shader of shader model 4 or later. The pixels
// of a quad belong to one primitive, so a nointerpolation input does not vary.
func NewQuadUniformity(f *ir.Func) *Uniformity { return (&dependences{isQuad: true}).solve(f) }

func (g *dependences) solve(f *ir.Func) *Uniformity {
	g.build(f)
	g.varies = g.reachableFrom(g.source)
	return g.Uniformity
}

func (g *dependences) build(f *ir.Func) {
	ranges := g.ranges
	g.Uniformity = &Uniformity{values: f.NumValues(), flow: make([]node, f.NumInstrs())}
	g.private = map[privateKey]node{}
	g.first = make([]int32, f.NumValues()*ir.MaxLanes)
	if ranges != nil {
		g.constant = make([]bool, len(g.first))
		for in := range f.Body.Walk() {
			for _, v := range in.Results {
				for i := range v.Type.Len() {
					g.constant[laneNode(v.Use(), i)] = ranges.Of(v.Use(), i).IsConst()
				}
			}
		}
	}
	g.source = g.newNode()
	for _, p := range f.Params {
		if p.Value != nil {
			g.toValue(g.source, p.Value)
		}
	}
	start := g.newNode()
	if f.Role == ir.Helper {
		g.add(g.source, start)
	}
	g.block(f.Body, start)
}

// dependences is a graph in which whatever the source reaches varies.
type dependences struct {
	*Uniformity
	ranges *Ranges // for a group only
	isQuad bool
	// constant marks, by node, the lanes that ranges knows.
	constant []bool
	source   node
	// first is, by node, one more than the index of its latest edge.
	first   []int32
	edges   []edge
	private map[privateKey]node
	open    []construct
}

type edge struct {
	to   node
	next int32
}

// privateKey names private memory: a variable, or an indexable register array.
type privateKey struct {
	variable *ir.Var
	file     ir.RegisterFile
}

// construct is an enclosing if, switch or loop, with the flow into its blocks and after it.
type construct struct {
	in            *ir.Instr
	inside, after node
}

func laneNode(o ir.Operand, i int) node { return node(int(o.Value.ID)*ir.MaxLanes + o.Swizzle.At(i)) }

func (g *dependences) newNode() node {
	g.first = append(g.first, 0)
	return node(len(g.first) - 1)
}

func (g *dependences) add(from, to node) {
	if int(to) < len(g.constant) && g.constant[to] {
		return
	}
	g.edges = append(g.edges, edge{to, g.first[from]})
	g.first[from] = int32(len(g.edges))
}

func (g *dependences) toValue(from node, v *ir.Value) {
	for lane := range v.Type.Len() {
		g.add(from, laneNode(v.Use(), lane))
	}
}

// fromOperand makes a node depend on all that an operand reads.
func (g *dependences) fromOperand(o ir.Operand, to node) {
	switch {
	case o.Value != nil:
		for i := range o.Len() {
			g.add(laneNode(o, i), to)
		}
	case o.Path != nil:
		if IsPrivate(o.Path) {
			g.add(g.privateNode(o.Path), to)
		} else if pathVaries(o.Path) && !g.readsAlike(o.Path) {
			g.add(g.source, to)
		}
		for _, x := range o.Path.Index {
			g.fromOperand(x.Dynamic, to)
		}
	}
}

// readsAlike reports whether the kind of invocations rules out what [pathVaries] must allow for.
func (g *dependences) readsAlike(p *ir.Path) bool {
	if g.isQuad {
		return isFlatInput(p)
	}
	return g.ranges != nil && p.Var != nil && p.Var.Storage == ir.Shared
}

// laneByLane makes the lanes of v from the first on depend on those of an operand.
func (g *dependences) laneByLane(o ir.Operand, v *ir.Value, first int) {
	for i := range min(o.Len(), v.Type.Len()-first) {
		g.fromOperand(o.Lane(i), laneNode(v.Use(), first+i))
	}
}

func (g *dependences) privateNode(p *ir.Path) node {
	key := privateKey{p.Var, p.File}
	n, ok := g.private[key]
	if !ok {
		n = g.newNode()
		g.private[key] = n
	}
	return n
}

// IsPrivate reports whether a path names memory of which each invocation has its own, and can write.
func IsPrivate(p *ir.Path) bool {
	if p.Var == nil {
		return target.HoldsPrivateArrays(p.File)
	}
	return p.Var.Storage == ir.Local || p.Var.Storage == ir.Static || p.Var.Storage == ir.Output
}

// pathVaries reports whether invocations may read different bits at one place that is not private.
func pathVaries(p *ir.Path) bool {
	if p.Var == nil {
		return !target.HoldsUniforms(p.File)
	}
	switch p.Var.Storage {
	case ir.Uniform:
		_, object := p.Object()
		return object != nil && object.Object.Kind.IsUAV()
	case ir.Input:
		return SystemValueAt(p) != target.GroupID
	}
	return p.Var.Storage == ir.Shared || p.Var.Storage == ir.Param
}

// SystemValueAt returns the system value that a path into an input or output names, if any.
func SystemValueAt(p *ir.Path) target.SystemValue {
	semantic, t := p.Var.Semantic, p.Var.Type
	for _, x := range p.Index {
		if semantic == "" && t.Kind == ir.StructKind {
			semantic = t.Fields[x.Offset].Semantic
		}
		t, _ = t.Step(x.Offset)
	}
	name, _ := ir.SplitSemantic(semantic)
	return target.SystemValueOf(name)
}

// isFlatInput reports whether a path names a pixel shader's input that is marked nointerpolation,
// and has one value for a whole primitive.
func isFlatInput(p *ir.Path) bool {
	if p.Var == nil || p.Var.Storage != ir.Input {
		return false
	}
	isFlat, t := p.Var.NoInterpolation, p.Var.Type
	for _, x := range p.Index {
		isFlat = isFlat || (t.Kind == ir.StructKind && t.Fields[x.Offset].NoInterpolation)
		t, _ = t.Step(x.Offset)
	}
	perPixel := []target.SystemValue{target.Position, target.SampleIndex, target.Coverage, target.InnerCoverage}
	return isFlat && !slices.Contains(perPixel, SystemValueAt(p))
}

func (g *dependences) block(b *ir.Block, flow node) {
	for in := range b.All() {
		g.flow[in.ID] = flow
		switch {
		case len(in.Blocks) > 0:
			flow = g.construct(in, flow)
		case in.Op.Is(ir.Terminator):
			g.jump(in, flow)
		default:
			g.instr(in, flow)
		}
	}
}

func (g *dependences) construct(in *ir.Instr, flow node) (after node) {
	c := construct{in, g.newNode(), g.newNode()}
	g.add(flow, c.inside)
	g.add(flow, c.after)
	for i, o := range in.Args {
		if in.Op == ir.Loop {
			g.laneByLane(o, in.Blocks[0].Params[i], 0)
		} else {
			g.fromOperand(o, c.inside)
		}
	}
	g.open = append(g.open, c)
	for _, b := range in.Blocks {
		g.block(b, c.inside)
	}
	g.open = g.open[:len(g.open)-1]
	return c.after
}

// jump passes a terminator's flow on: invocations that took it are missing after each construct
// that it skips the end of, and from later trips of each loop that it leaves.
func (g *dependences) jump(in *ir.Instr, flow node) {
	to := in.Destination()
	for _, c := range slices.Backward(g.open) {
		if c.in.Op == ir.Loop && in.Op != ir.Continue {
			g.add(flow, c.inside)
		}
		if c.in == to {
			break
		}
		g.add(flow, c.after)
	}
	if to == nil {
		return
	}
	joined := to.Results
	if in.Op == ir.Continue {
		joined = to.Blocks[0].Params
	}
	for i, v := range joined {
		g.laneByLane(in.Args[i], v, 0)
		g.toValue(flow, v)
	}
}

func (g *dependences) instr(in *ir.Instr, flow node) {
	switch {
	case in.Op == ir.Vec:
		first := 0
		for _, o := range in.Args {
			g.laneByLane(o, in.Results[0], first)
			first += o.Len()
		}
		return
	case in.Op.Is(ir.PerLane) && len(in.Results) == 1:
		for _, o := range in.Args {
			g.laneByLane(o, in.Results[0], 0)
		}
		return
	}
	all := g.newNode()
	for _, o := range in.Args {
		// A UAV's size is fixed, though its contents are not.
		if o.Path == nil || in.Op != ir.Size && in.Op != ir.BufferSize || !o.Path.IsConst() {
			g.fromOperand(o, all)
		}
	}
	if in.Op.Is(ir.HasEffect) { // a call or an atomic
		g.add(g.source, all)
	}
	for _, r := range in.Results {
		g.toValue(all, r)
	}
	for i, o := range in.Args {
		if o.Path != nil && IsPrivate(o.Path) && in.Op.Is(ir.WritesMemory) && (i == 0 || in.Op == ir.Call) {
			g.add(all, g.privateNode(o.Path))
			g.add(flow, g.privateNode(o.Path))
		}
	}
}

func (g *dependences) reachableFrom(start node) []bool {
	reached := make([]bool, len(g.first))
	reached[start] = true
	for work := []node{start}; len(work) > 0; {
		from := work[len(work)-1]
		work = work[:len(work)-1]
		for e := g.first[from]; e != 0; e = g.edges[e-1].next {
			if to := g.edges[e-1].to; !reached[to] {
				reached[to] = true
				work = append(work, to)
			}
		}
	}
	return reached
}
