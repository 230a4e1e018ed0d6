package fx

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/format/states"
	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/fxinfo"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
)

type fx2Resource struct {
	holds uint32
	data  []byte
}

type fx2Reader struct {
	*module
	stream    *wire.Reader
	contents  map[uint32][]byte // by object
	resources map[statePlace]fx2Resource
	structs   map[string]*ir.Type
}

func readFX2(m *module, c *wire.Reader) *ir.Module {
	start := c.Word()
	r := fx2Reader{m, c.Over(c.Rest()).At(start), map[uint32][]byte{}, map[statePlace]fx2Resource{}, map[string]*ir.Type{}}
	parameters, techniques := r.stream.Word(), r.stream.Word()
	r.stream.Take(8) // counts that follow from the rest
	r.readContents(*r.stream, parameters, techniques)
	for i := range parameters {
		r.parameter(i)
	}
	for i := range techniques {
		m.Techniques = append(m.Techniques, r.technique(i))
	}
	return &m.Module
}

// readContents looks ahead, past the parameters and techniques.
func (r *fx2Reader) readContents(c wire.Reader, parameters, techniques uint32) {
	const annotationSize, stateSize = 8, 16
	for range parameters {
		c.Take(12)
		c.Take(annotationSize * uint64(c.Word()))
	}
	for range techniques {
		_, annotations, passes := c.Word(), c.Word(), c.Word()
		c.Take(annotationSize * uint64(annotations))
		for range passes {
			_, annotations, assignments := c.Word(), c.Word(), c.Word()
			c.Take(annotationSize*uint64(annotations) + stateSize*uint64(assignments))
		}
	}
	objects, resources := c.Word(), c.Word()
	for range objects {
		number := c.Word()
		r.contents[number] = c.Padded()
	}
	for range resources {
		place := statePlace{c.Word(), c.Word(), c.Word(), c.Word()}
		if place.technique != none { // compilers differ in what they write for no element
			place.element = none
		} else if place.element == none {
			place.element = 0
		}
		r.resources[place] = fx2Resource{c.Word(), c.Padded()}
	}
}

func (r *fx2Reader) text(at uint32) string { return untilZero(r.stream.At(at).Sized()) }

// content returns what an object holds.
func (r *fx2Reader) content(number uint32) *wire.Reader {
	r.stream.Spend(len(r.contents[number]))
	return r.stream.Over(r.contents[number])
}

func fx2Scalar(base uint32) ir.Scalar {
	if base > uint32(sm1info.Float) {
		return ir.NoScalar
	}
	return [...]ir.Scalar{sm1info.Bool: ir.Bool, sm1info.Int: ir.I32, sm1info.Float: ir.F32}[base]
}

// field reads a type with the name and semantic that it carries.
func (r *fx2Reader) field(c *wire.Reader, depth int) (f ir.Field) {
	base, class := c.Word(), c.Word()
	f.Name, f.Semantic = r.text(c.Word()), r.text(c.Word())
	elements := c.Word()
	switch {
	case class > uint32(sm1info.Struct) || depth > maxTypeDepth:
		malformed("a type has the unknown class %d, or is nested too deep", class)
	case class == uint32(sm1info.Struct):
		f.Type = r.structure(c, depth)
	case class == uint32(sm1info.Object):
		if base >= count(fx2Objects[:]) || fx2Objects[base] == ir.NoObject || depth > 0 {
			malformed("an object has the unknown type %d, or is in a struct", base)
		}
		f.Type = objectOf(fx2Objects[base])
	case class >= uint32(sm1info.RowMatrix):
		f.Type = numericType(ir.MatrixKind, fx2Scalar(base), c.Word(), c.Word(), false)
	default:
		columns, rows := c.Word(), c.Word()
		f.Type = numericType([...]ir.Kind{ir.ScalarKind, ir.VectorKind}[class], fx2Scalar(base), rows, columns, false)
	}
	f.Type = arrayOf(f.Type, elements)
	return f
}

// structure gives equal structs one type, as the format has no names for them.
func (r *fx2Reader) structure(c *wire.Reader, depth int) *ir.Type {
	var fields []ir.Field
	var key strings.Builder
	for range c.Word() {
		f := r.field(c, depth+1)
		fields = append(fields, f)
		key.WriteString(strconv.Quote(f.Name) + strconv.Quote(f.Semantic) + f.Type.String())
	}
	if r.structs[key.String()] == nil {
		r.structs[key.String()] = ir.StructOf("S"+strconv.Itoa(len(r.structs)), fields)
	}
	return r.structs[key.String()]
}

func (r *fx2Reader) parameter(index uint32) {
	f := r.field(r.stream.At(r.stream.Word()), 0)
	value := r.stream.At(r.stream.Word())
	v := &ir.Var{Name: f.Name, Type: f.Type}
	v.Semantic = f.Semantic
	p := fxinfo.Parameter{Shared: r.stream.Word()&fx2Shared != 0}
	if class := f.Type.Innermost().Object.Kind; class != ir.NoObject {
		for i := range f.Type.Components() {
			p.Elements = append(p.Elements, r.object(elementName(v, i), class, value, statePlace{none, index, uint32(i), 0}))
		}
	} else if init := readInitial(value, f.Type); slices.ContainsFunc(init, func(bits uint64) bool { return bits != 0 }) {
		v.Init = init
	}
	p.Annotations = r.annotations(r.stream.Word())
	r.addParameter(v, p)
}

func (r *fx2Reader) object(name string, class ir.ObjectClass, value *wire.Reader, place statePlace) (o fxinfo.Object) {
	if class.IsSampler() {
		o.States = r.stateList(name, value, value.Word(), place)
	} else if content := r.content(value.Word()); states.IsShader(class) {
		o.Unit = r.addShader(name, content)
	} else if len(content.Data) > 0 {
		o.Text = new(untilZero(content.Data))
	}
	return o
}

func (r *fx2Reader) annotations(n uint32) (list []fxinfo.Annotation) {
	for range n {
		f := r.field(r.stream.At(r.stream.Word()), 0)
		value := r.stream.At(r.stream.Word())
		text := func() string { return untilZero(r.content(value.Word()).Data) }
		list = append(list, readAnnotation(f.Name, f.Type, func() *wire.Reader { return value }, text))
	}
	return list
}

func (r *fx2Reader) technique(index uint32) fxinfo.Technique {
	c := r.stream
	name, annotations, passes := r.text(c.Word()), c.Word(), c.Word()
	t := fxinfo.Technique{Name: name, Annotations: r.annotations(annotations)}
	for i := range passes {
		name, annotations, assignments := r.text(c.Word()), c.Word(), c.Word()
		p := fxinfo.Pass{Name: name, Annotations: r.annotations(annotations)}
		p.States = r.stateList(t.Name+"."+name, c, assignments, statePlace{index, i, none, 0})
		t.Passes = append(t.Passes, p)
	}
	return t
}

func (r *fx2Reader) stateList(owner string, c *wire.Reader, n uint32, place statePlace) (list []fxinfo.State) {
	for place.state = range n {
		s := fxinfo.State{Name: r.state(c.Word()).Name, Index: int(int32(c.Word()))}
		if place.technique == none {
			s.Index = 0
		}
		r.stateValue(&s, owner+"."+s.Name, c.At(c.Word()), c.At(c.Word()), r.resources[place])
		list = append(list, s)
	}
	return list
}

func (r *fx2Reader) stateValue(s *fxinfo.State, place string, typ, value *wire.Reader, resource fx2Resource) {
	base, class, _, _, elements := typ.Word(), typ.Word(), typ.Word(), typ.Word(), typ.Word()
	data := typ.Over(resource.data)
	data.Spend(len(place))
	switch {
	case class != uint32(sm1info.Object):
		rows, columns := typ.Word(), typ.Word()
		if fx2Scalar(base) == ir.NoScalar || max(rows, columns, elements) > 1<<20 || min(rows, columns) == 0 || resource.holds != holdsCode {
			malformed("state %s has a value of an unknown kind", s.Name)
		}
		n := min(uint64(rows)*uint64(columns)*uint64(max(elements, 1)), wire.Largest)
		if s.Numbers = readNumbers(value, fx2Scalar(base), int(n)); columns > 1 || elements > 0 {
			s.Shape, s.Elements = [2]int{int(rows), int(columns)}, int(elements)
		}
		if len(data.Data) > 0 {
			s.Expression = r.addExpression(place, data)
		}
	case resource.holds == holdsCode:
		if len(data.Data) == 0 && (base == uint32(sm1info.PixelShader) || base == uint32(sm1info.VertexShader)) {
			data = r.content(value.Word())
		}
		if s.Unit = r.addShader(place, data); s.Unit == "" {
			s.Ints = []int32{0}
		}
	case resource.holds == holdsName:
		s.Parameter = untilZero(data.Data)
		name, index, _ := strings.Cut(strings.TrimSuffix(s.Parameter, "]"), "[")
		if element, err := strconv.Atoi(index); err == nil {
			s.Parameter, s.Element = name, &element
		}
	case resource.holds == holdsNameAndIndex:
		s.Parameter = untilZero(data.Padded())
		s.Expression = r.addExpression(place, data.Over(data.Rest()))
	default:
		malformed("state %s has a value of an unknown kind", s.Name)
	}
}
