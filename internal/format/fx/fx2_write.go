package fx

import (
	"slices"
	"strconv"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/d3dbc"
	"github.com/hlslpipe/hlslpipe/internal/format/states"
	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/fxinfo"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
)

// An fx_2_0 file is a pool of types, values and strings; then the parameters and techniques, which
// point into it; then the contents of objects; and then those of states, which are called resources.

// fx2Objects is indexed by [sm1info.Base].
var fx2Objects = [...]ir.ObjectClass{
	sm1info.String: ir.String, ir.UntypedTexture, ir.Texture1D, ir.Texture2D, ir.Texture3D, ir.TextureCube,
	ir.Sampler, ir.Sampler1D, ir.Sampler2D, ir.Sampler3D, ir.SamplerCube, ir.PixelShader, ir.VertexShader,
}

// What a resource holds.
const (
	holdsCode = iota
	holdsName
	holdsNameAndIndex
)

const (
	fx2Shared = 1
	// samplerStateIndex is the index that a state has in a sampler's block.
	samplerStateIndex = 256
)

// statePlace is how a resource points back at its state.
type statePlace struct {
	// technique is none for a sampler, and then pass counts parameters.
	technique, pass, element, state uint32
}

type fx2Writer struct {
	*effect
	pool, stream wire.Writer
	// These lists are written last to first. An entry holds the objects of a whole array.
	entries, resources         [][]byte
	objectCount, contentsCount uint32
	// slots counts what the runtime keeps device state for: passes, samplers and shaders.
	slots uint32
}

func writeFX2(e *effect) []byte {
	if len(e.Groups)+len(e.Interfaces) > 0 {
		e.fail("fx_2_0 has no groups and no interfaces")
	}
	w := fx2Writer{effect: e, objectCount: 1}
	w.pool.Words(0)
	for i, v := range e.unit.Vars {
		w.declare(uint32(i), v)
	}
	ofParameters := w.entries
	w.entries = nil
	for i := range e.Techniques {
		w.technique(uint32(i), &e.Techniques[i])
	}
	var out wire.Writer
	out.Words(tags[e.unit.Target])
	out.Sized(w.pool.Data)
	out.Words(count(e.unit.Vars), count(e.Techniques), w.slots, w.objectCount)
	out.Bytes(w.stream.Data...)
	out.Words(w.contentsCount, count(w.resources))
	for _, part := range slices.Backward(slices.Concat(w.resources, w.entries, ofParameters)) {
		out.Bytes(part...)
	}
	return out.Data
}

func (w *fx2Writer) text(s string) uint32 { return w.pool.Padded(wire.Terminated(s)) }

// label is a string that a type points to. fxc writes it after the value.
type label struct {
	at   uint32
	text string
}

func (w *fx2Writer) labels(labels []label) {
	for _, l := range labels {
		w.pool.Set(l.at, w.text(l.text))
	}
}

func fx2Base(s ir.Scalar) uint32 {
	if !s.In(ir.Bools | ir.Ints | ir.Singles) {
		diag.Abortf(ir.Pos{}, "an effect cannot hold a value of type %v", s)
	}
	return uint32(d3dbc.BaseOf(s))
}

func (w *fx2Writer) objectType(class ir.ObjectClass, elements uint32) uint32 {
	base := slices.Index(fx2Objects[:], class)
	if base <= 0 {
		w.fail("fx_2_0 cannot hold an object of type %v", class)
	}
	return w.pool.Words(uint32(base), uint32(sm1info.Object), 0, 0, elements)
}

// typ writes a type, and adds the strings that it needs to labels.
func (w *fx2Writer) typ(t *ir.Type, name, semantic string, labels []label) []label {
	const nameAt, semanticAt = 8, 12
	at, elements := w.pool.Len(), uint32(elementsOf(t))
	if labels = append(labels, label{at + nameAt, name}); semantic != "" {
		labels = append(labels, label{at + semanticAt, semantic})
	}
	t = t.Innermost()
	rows, columns := t.Shape()
	switch t.Kind {
	case ir.ObjectKind:
		w.objectType(t.Object.Kind, elements)
	case ir.StructKind:
		if t.HasObjects() {
			w.fail("struct %v of an effect's parameter cannot hold objects", t)
		}
		w.pool.Words(uint32(sm1info.Void), uint32(sm1info.Struct), 0, 0, elements, count(t.Fields))
		for _, f := range t.Fields {
			labels = w.typ(f.Type, f.Name, f.Semantic, labels)
		}
	case ir.MatrixKind: // parameters go by rows, however shaders store them
		w.pool.Words(fx2Base(t.Vector.Scalar), uint32(sm1info.RowMatrix), 0, 0, elements, uint32(rows), uint32(columns))
	default:
		w.pool.Words(fx2Base(t.Vector.Scalar), wire.Flag(t.Kind == ir.VectorKind, uint32(sm1info.Vector)), 0, 0, elements, uint32(columns), 1)
	}
	return labels
}

func (w *fx2Writer) declare(index uint32, v *ir.Var) {
	p, typeAt := w.parameter(v), w.pool.Len()
	labels := w.typ(v.Type, v.Name, v.Semantic, nil)
	var valueAt uint32
	var entry []byte
	switch class := v.Type.Innermost().Object.Kind; {
	case class == ir.NoObject:
		valueAt = writeInitial(&w.pool, v)
	case class.IsSampler():
		var lists wire.Writer
		for i, o := range w.objects(v) {
			lists.Words(count(o.States))
			w.stateList(&lists, o.States, statePlace{none, index, uint32(i), 0})
			w.slots++
		}
		valueAt = w.pool.Bytes(lists.Data...)
	default:
		valueAt = w.pool.Len()
		entry = w.contents(w.objectContents(v, class))
	}
	w.stream.Words(typeAt, valueAt, wire.Flag(p.Shared, fx2Shared), count(p.Annotations))
	w.annotations(p.Annotations)
	w.entries = append(w.entries, entry)
	w.labels(labels)
}

func (w *fx2Writer) objectContents(v *ir.Var, class ir.ObjectClass) (contents [][]byte) {
	for _, o := range w.objects(v) {
		var data []byte
		if states.IsShader(class) {
			data = w.shader(o.Unit)
			w.slots++
		} else if o.Text != nil {
			data = wire.Terminated(*o.Text)
		}
		contents = append(contents, data)
	}
	return contents
}

func (w *fx2Writer) newObject() {
	w.pool.Words(w.objectCount)
	w.objectCount++
}

// contents makes an object for each of the contents, and returns their entry.
func (w *fx2Writer) contents(contents [][]byte) []byte {
	var entry wire.Writer
	for _, data := range contents {
		entry.Words(w.objectCount)
		entry.Padded(data)
		w.newObject()
	}
	w.contentsCount += count(contents)
	return entry.Data
}

func (w *fx2Writer) annotations(list []fxinfo.Annotation) {
	for i := range list {
		a, valueAt := &list[i], w.pool.Len()
		if holdsStrings(a) {
			var contents [][]byte
			for _, s := range a.Strings {
				contents = append(contents, wire.Terminated(s))
			}
			w.entries = append(w.entries, w.contents(contents))
		} else {
			writeAnnotationValue(&w.pool, a)
		}
		w.stream.Words(w.pool.Len(), valueAt)
		w.labels(w.typ(a.Type, a.Name, "", nil))
	}
}

func (w *fx2Writer) technique(index uint32, t *fxinfo.Technique) {
	nameAt := w.stream.Words(0, count(t.Annotations), count(t.Passes))
	w.annotations(t.Annotations)
	for i, p := range t.Passes {
		nameAt := w.stream.Words(0, count(p.Annotations), count(p.States))
		w.annotations(p.Annotations)
		w.stateList(&w.stream, p.States, statePlace{index, uint32(i), none, 0})
		w.stream.Set(nameAt, w.text(p.Name))
		w.slots++
	}
	w.stream.Set(nameAt, w.text(t.Name))
}

func (w *fx2Writer) stateList(out *wire.Writer, list []fxinfo.State, place statePlace) {
	for i := range list {
		s, valueAt := &list[i], w.pool.Len()
		number, row := w.state(s.Name)
		index := uint32(s.Index)
		if place.state = uint32(i); place.technique == none {
			index = samplerStateIndex
		}
		var typeAt uint32
		if s.Unit != "" || s.Parameter != "" {
			typeAt = w.objectState(s, row, place)
		} else {
			typeAt = w.numericState(s, row, place)
		}
		out.Words(uint32(number), index, typeAt, valueAt)
	}
}

func (w *fx2Writer) resource(place statePlace, holds uint32, data []byte) {
	var entry wire.Writer
	entry.Words(place.technique, place.pass, place.element, place.state, holds)
	entry.Padded(data)
	w.resources = append(w.resources, entry.Data)
}

func (w *fx2Writer) numericState(s *fxinfo.State, row *states.State, place statePlace) (typeAt uint32) {
	scalar, values := s.Values()
	shape, class := s.Shape, sm1info.RowMatrix
	if shape == [2]int{} {
		shape = [2]int{len(values), 1}
	}
	if len(values) == 0 || shape[0] <= 0 || s.Elements < 0 || shape[0]*shape[1]*max(s.Elements, 1) != len(values) {
		w.fail("state %s needs a number for each component of its shape", s.Name)
	}
	for _, x := range values {
		w.pool.Words(wordOf(scalar, x))
	}
	if s.Expression != "" {
		w.resource(place, holdsCode, w.expression(s.Expression))
	}
	if row.Shape == states.Registers {
		class = sm1info.ColumnMatrix
	}
	return w.pool.Words(fx2Base(scalar), uint32(class), 0, 0, uint32(s.Elements), uint32(shape[0]), uint32(shape[1]))
}

func (w *fx2Writer) objectState(s *fxinfo.State, row *states.State, place statePlace) (typeAt uint32) {
	var class ir.ObjectClass
	if s.Unit != "" {
		class = states.ShaderClass(w.program(s.Unit).Target.Stage)
	} else {
		class = w.variable(s.Parameter).Type.Innermost().Object.Kind
	}
	if class == ir.NoObject || !row.Takes(class) || s.By != "" {
		w.fail("state %s cannot take this value in fx_2_0", s.Name)
	}
	switch {
	case s.Unit != "":
		w.resource(place, holdsCode, w.shader(s.Unit))
	case s.Expression != "":
		var data wire.Writer
		name := wire.Terminated(s.Parameter)
		data.Sized(append(name, make([]byte, -len(name)&3)...))
		w.resource(place, holdsNameAndIndex, append(data.Data, w.expression(s.Expression)...))
	case s.Element != nil:
		w.resource(place, holdsName, wire.Terminated(s.Parameter+"["+strconv.Itoa(*s.Element)+"]"))
	default:
		w.resource(place, holdsName, wire.Terminated(s.Parameter))
	}
	if class.IsSampler() {
		w.pool.Words(0) // no states of its own
	} else {
		w.newObject()
	}
	w.slots += wire.Flag(states.IsShader(class), 1)
	return w.objectType(class, 0)
}
