package irgen

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/front/emit"
	"github.com/hlslpipe/hlslpipe/internal/front/intrinsic"
	pp "github.com/hlslpipe/hlslpipe/internal/front/preprocess"
	"github.com/hlslpipe/hlslpipe/internal/front/sema"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

// value is what an expression gives: numbers, or else the path to an array, struct or object.
// That path may be a variable's, which a later assignment can change. Type is always set.
type value struct {
	emit.Value
	path *ir.Path
}

func at(p *ir.Path, t *types.Type) value { return value{emit.Value{Type: t}, p} }

type placeKind uint8

const (
	stored   placeKind = iota // at path
	computed                  // number, which no variable holds
	texel                     // of the resource at path; number is its coordinate
	picked                    // components of whole
	indexed                   // the lane or row of whole that number picks at run time
	joined                    // the components of all members, converted
)

// place is something that can be read, and mostly written, with all its indices evaluated.
type place struct {
	kind       placeKind
	t          *types.Type
	path       *ir.Path
	number     *emit.Value
	level      *emit.Value // of a texel
	whole      *place
	components []int
	members    []*place
}

func storedAt(p *ir.Path, t *types.Type) *place { return &place{t: t, path: p} }

// place evaluates the indices in e. Any expression has one, if only to be read.
func (f *function) place(e sema.Expr) *place {
	f.enter(e.Position())
	defer f.exit()
	t := e.Type()
	if linked(e) != nil {
		return f.linkedPlace(e)
	}
	switch e := e.(type) {
	case *sema.VarRef:
		if t.IsNumeric() && (isTable(e.Var) || f.isLargeInteger(e.Var)) {
			return &place{kind: computed, t: t, number: new(f.b.Constant(t, e.Var.Value))}
		}
		return storedAt(f.variable(e.Var), t)
	case *sema.Field:
		if streamIn(e.X.Type()) != nil {
			return storedAt(f.value(e.X).path, t)
		}
		return storedAt(e.X.Type().FieldAt(f.value(e.X).path, e.Index), t)
	case *sema.Upcast:
		return storedAt(f.upcast(f.value(e.X).path, e.X.Type(), t), t)
	case *sema.Swizzle:
		return f.place(e.X).pick(t, e.Components)
	case *sema.Index:
		if streamIn(e.X.Type()) != nil {
			return storedAt(f.value(e.X).path, t)
		}
		index := f.subscript(e) // as in fxc, before what it indexes
		whole := f.place(e.X)
		f.b.Pos = e.Pos
		return f.element(whole, t, index)
	case *sema.Texel:
		p := &place{kind: texel, t: t, path: f.place(e.X).path, level: new(emit.Value)}
		if e.Level != nil {
			*p.level = f.number(e.Level)
		}
		p.number = new(f.number(e.Coord))
		return p
	}
	v := f.value(e)
	if t.IsNumeric() {
		return &place{kind: computed, t: t, number: new(v.Value)}
	}
	return storedAt(v.path, t)
}

// subscript evaluates an index. Where Direct3D 9 has an address register, a float that indexes an array
// stays a float, so that [emit.Builder.Index] marks its conversion.
func (f *function) subscript(e *sema.Index) emit.Value {
	conversion, converts := e.Index.(*sema.Convert)
	if t := f.b.Target; e.ByFloat && converts && e.X.Type().Kind == types.Array && t.IsSM1() && t.Stage == ir.Vertex {
		return f.number(conversion.X)
	}
	return f.number(e.Index)
}

func (p *place) pick(t *types.Type, components []int) *place {
	if p.kind != picked {
		return &place{kind: picked, t: t, whole: p, components: components}
	}
	outer := make([]int, len(components))
	for i, c := range components {
		outer[i] = p.components[c]
	}
	return &place{kind: picked, t: t, whole: p.whole, components: outer}
}

// parts counts the rows of a matrix, or the lanes of a vector.
func parts(t *types.Type) int {
	if t.Kind == types.Matrix {
		return t.Rows
	}
	return t.Cols
}

// part is a row of a matrix, or a lane of a vector.
func (p *place) part(t *types.Type, i int) *place {
	components := make([]int, t.Components())
	for c := range components {
		components[c] = i*len(components) + c
	}
	return p.pick(t, components)
}

func (f *function) element(whole *place, t *types.Type, index emit.Value) *place {
	step := f.b.Index(index)
	switch {
	case !whole.t.IsNumeric():
		return storedAt(f.load(whole).path.With(step), t)
	case step.IsConst() && step.Offset >= 0 && step.Offset < parts(whole.t):
		return whole.part(t, step.Offset)
	case whole.kind == stored && whole.path.Type().RowMajor && isAddressable(whole.path):
		return storedAt(whole.path.With(step), t)
	}
	return &place{kind: indexed, t: t, whole: whole, number: new(index)}
}

// isAddressable reports whether p is in memory, where a row of a matrix has an address.
func isAddressable(p *ir.Path) bool { return p.Var.Storage == ir.Uniform || isSharedMemory(p) }

// isSharedMemory reports whether other invocations may see the numbers at p.
func isSharedMemory(p *ir.Path) bool {
	object, _ := p.Object()
	return object != nil || p.Var.Storage == ir.Shared
}

func (p *place) root() *place {
	for p.whole != nil {
		p = p.whole
	}
	return p
}

func (f *function) load(p *place) value {
	if !p.t.IsNumeric() && p.kind != texel {
		return at(p.path, p.t)
	}
	switch p.kind {
	case computed:
		return value{Value: *p.number}
	case texel:
		return f.result(intrinsic.Fetch(f.b, p.path, p.t, *p.number, *p.level), p.t)
	case picked:
		if path, lanes := p.lanes(); path != nil {
			return value{Value: emit.Of(p.t, f.b.Cast(f.b.Scalar(p.t), f.b.Builder.Load(path).Pick(lanes)))}
		}
		return value{Value: f.b.Pick(f.load(p.whole).Value, p.t, p.components...)}
	case joined:
		list := make([]emit.Value, len(p.members))
		for i, member := range p.members {
			list[i] = f.load(member).Value
		}
		return value{Value: f.b.Compose(p.t, list...)}
	case indexed:
		return value{Value: f.b.Load(f.spread(p).With(f.b.Index(*p.number)), p.t)}
	}
	return value{Value: f.b.Load(p.path, p.t)}
}

// lanes returns the one stored vector that holds all of p, or nil.
func (p *place) lanes() (*ir.Path, ir.Swizzle) {
	switch {
	case p.kind == stored && p.t.Kind <= types.Vector:
		return p.path, ir.Identity(p.t.Cols)
	case p.kind != picked || p.whole.kind != stored:
		return nil, 0
	}
	t := p.whole.path.Type()
	var lanes ir.Swizzle
	first, _ := t.Component(p.components[0])
	for _, c := range p.components {
		slot, lane := t.Component(c)
		if slot != first {
			return nil, 0
		}
		lanes = lanes.Append(lane)
	}
	if t.Kind == ir.MatrixKind {
		return p.whole.path.At(first), lanes
	}
	return p.whole.path, lanes
}

// registerInArray returns a matrix in a private array and some lanes, if the index of an indexed place
// picks those lanes of one of that matrix's stored vectors. Such vectors have addresses.
func (p *place) registerInArray() (*ir.Path, ir.Swizzle) {
	root := p.root()
	if root.kind != stored || root.t.Kind != types.Matrix || len(root.path.Index) == 0 {
		return nil, 0
	}
	matrix, storage := root.path, root.path.Var.Storage
	if matrix.Type().Kind != ir.MatrixKind || storage == ir.Output || matrix.Prefix(len(matrix.Index)-1).Type().Kind != ir.ArrayKind {
		return nil, 0
	}
	var common ir.Swizzle
	for i := range parts(p.whole.t) {
		path, lanes := p.whole.part(p.t, i).lanes()
		if path == nil || !path.Equal(matrix.At(i)) || (i > 0 && lanes != common) {
			return nil, 0
		}
		common = lanes
	}
	return matrix, common
}

// spread copies the lanes or rows that an indexed place picks among to an array. It vanishes if
// unrolling makes the index known.
func (f *function) spread(p *place) *ir.Path {
	array := f.temporary(types.ArrayOf(p.t, parts(p.whole.t)))
	array.Var.Spread = true
	whole := &place{kind: computed, t: p.whole.t, number: new(f.load(p.whole).Value)}
	for i := range parts(whole.t) {
		f.b.Store(array.At(i), f.load(whole.part(p.t, i)).Value)
	}
	return array
}

// store assigns a value of the place's type.
func (f *function) store(p *place, v value) {
	if p.kind == texel && !p.t.IsNumeric() {
		intrinsic.Write(f.b, p.path, *p.number, intrinsic.Arg{Value: v.Value, Path: v.path})
		return
	}
	if p.kind == joined && !p.t.IsNumeric() {
		f.storeMembers(p, v)
		return
	}
	if !p.t.IsNumeric() {
		f.noteAssigned(p.path, ir.FirstLanes(ir.MaxLanes))
		f.copy(p.path, v.path, p.t)
		return
	}
	f.resolve(p, func(p *place) { f.storeNumber(p, v.Value) })
}

// resolve calls use with p, or in shared memory under a condition for each place that p may be:
// there a store must leave the other lanes alone.
func (f *function) resolve(p *place, use func(*place)) {
	switch root := p.root(); {
	case p == root || root.kind != stored || !isSharedMemory(root.path):
		use(p)
	case p.kind == picked:
		f.resolve(p.whole, func(whole *place) { use(whole.pick(p.t, p.components)) })
	default:
		for i := range parts(p.whole.t) {
			matches := f.b.Binary(pp.Equal, *p.number, f.b.Number(p.number.Type, float64(i)))
			f.branch(matches.Vecs[0], func() { f.resolve(p.whole.part(p.t, i), use) }, nil)
		}
	}
}

func (f *function) storeNumber(p *place, v emit.Value) {
	switch p.kind {
	case stored:
		f.noteAssigned(p.path, ir.FirstLanes(ir.MaxLanes))
		f.b.Store(p.path, v)
	case texel:
		intrinsic.Write(f.b, p.path, *p.number, intrinsic.Arg{Value: v})
	case picked:
		f.storeComponents(p, v)
	case indexed:
		if matrix, lanes := p.registerInArray(); matrix != nil {
			f.noteAssigned(matrix, ir.FirstLanes(ir.MaxLanes))
			f.b.StoreLanes(matrix.With(f.b.Index(*p.number)), lanes, f.b.Cast(matrix.Type().Vector.Scalar, f.b.Operand(v)))
			return
		}
		array := f.spread(p)
		f.b.Store(array.With(f.b.Index(*p.number)), v)
		list := make([]emit.Value, parts(p.whole.t))
		for i := range list {
			list[i] = f.b.Load(array.At(i), p.t)
		}
		f.storeNumber(p.whole, f.b.Compose(p.whole.t, list...))
	case joined:
		first := 0
		for _, member := range p.members {
			part := f.b.Gather(member.t.With(v.Type.Number), func(i int) ir.Operand { return v.Component(first + i) })
			f.store(member, value{Value: f.b.Convert(part, member.t)})
			first += member.t.Components()
		}
	case computed:
	}
}

func (f *function) storeComponents(p *place, v emit.Value) {
	if path, lanes := p.lanes(); path != nil {
		f.noteAssigned(path, lanes.Mask())
		f.b.StoreLanes(path, lanes, f.b.Cast(path.Type().Vector.Scalar, f.b.Operand(v)))
		return
	}
	whole, scalar := p.whole, types.ScalarOf(p.t.Scalar)
	if whole.kind == stored {
		for i := range p.components {
			f.storeComponents(whole.pick(scalar, p.components[i:i+1]), f.b.Pick(v, scalar, i))
		}
		return
	}
	var old emit.Value
	if len(p.components) < whole.t.Components() {
		if whole.kind == texel {
			f.refusePartialTexel()
		}
		old = f.load(whole).Value
	}
	list := make([]emit.Value, whole.t.Components())
	for c := range list {
		if i := slices.Index(p.components, c); i >= 0 {
			list[c] = f.b.Pick(v, scalar, i)
		} else {
			list[c] = f.b.Pick(old, scalar, c)
		}
	}
	f.storeNumber(whole, f.b.Compose(whole.t, list...))
}
