package fx

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/format/states"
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
	stream    *cursor
	contents  map[uint32][]byte // by object
	resources map[statePlace]fx2Resource
	structs   map[string]*ir.Type
}

func readFX2(m *module, c *cursor) *ir.Module {
	start := c.word()
	r := fx2Reader{m, c.over(c.rest()).from(start), map[uint32][]byte{}, map[statePlace]fx2Resource{}, map[string]*ir.Type{}}
	parameters, techniques := r.stream.word(), r.stream.word()
	r.stream.take(8) // counts that follow from the rest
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
func (r *fx2Reader) readContents(c cursor, parameters, techniques uint32) {
	const annotationSize, stateSize = 8, 16
	for range parameters {
		c.take(12)
		c.take(annotationSize * uint64(c.word()))
	}
	for range techniques {
		_, annotations, passes := c.word(), c.word(), c.word()
		c.take(annotationSize * uint64(annotations))
		for range passes {
			_, annotations, assignments := c.word(), c.word(), c.word()
			c.take(annotationSize*uint64(annotations) + stateSize*uint64(assignments))
		}
	}
	objects, resources := c.word(), c.word()
	for range objects {
		number := c.word()
		r.contents[number] = c.padded()
	}
	for range resources {
		place := statePlace{c.word(), c.word(), c.word(), c.word()}
		if place.technique != none { // compilers differ in what they write for no element
			place.element = none
		} else if place.element == none {
			place.element = 0
		}
		r.resources[place] = fx2Resource{c.word(), c.padded()}
	}
}

func (r *fx2Reader) text(at uint32) string { return untilZero(r.stream.from(at).sized()) }

// content returns what an object holds.
func (r *fx2Reader) content(number uint32) *cursor {
	r.stream.spend(len(r.contents[number]))
	return r.stream.over(r.contents[number])
}

func fx2Scalar(base uint32) ir.Scalar {
	if base > uint32(sm1info.Float) {
		return ir.NoScalar
	}
	return [...]ir.Scalar{sm1info.Bool: ir.Bool, sm1info.Int: ir.I32, sm1info.Float: ir.F32}[base]
}

// field reads a type with the name and semantic that it carries.
func (r *fx2Reader) field(c *cursor, depth int) (f ir.Field) {
	base, class := c.word(), c.word()
	f.Name, f.Semantic = r.text(c.word()), r.text(c.word())
	elements := c.word()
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
		f.Type = numericType(ir.MatrixKind, fx2Scalar(base), c.word(), c.word(), false)
	default:
		columns, rows := c.word(), c.word()
		f.Type = numericType([...]ir.Kind{ir.ScalarKind, ir.VectorKind}[class], fx2Scalar(base), rows, columns, false)
	}
	f.Type = arrayOf(f.Type, elements)
	return f
}

// structure gives equal structs one type, as the format has no names for them.
func (r *fx2Reader) structure(c *cursor, depth int) *ir.Type {
	var fields []ir.Field
	var key strings.Builder
	for range c.word() {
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
	f := r.field(r.stream.from(r.stream.word()), 0)
	value := r.stream.from(r.stream.word())
	v := &ir.Var{Name: f.Name, Type: f.Type}
	v.Semantic = f.Semantic
	p := fxinfo.Parameter{Shared: r.stream.word()&fx2Shared != 0}
	if class := f.Type.Innermost().Object.Kind; class != ir.NoObject {
		for i := range f.Type.Components() {
			p.Elements = append(p.Elements, r.object(elementName(v, i), class, value, statePlace{none, index, uint32(i), 0}))
		}
	} else if init := value.initial(f.Type); slices.ContainsFunc(init, func(bits uint64) bool { return bits != 0 }) {
		v.Init = init
	}
	p.Annotations = r.annotations(r.stream.word())
	r.addParameter(v, p)
}

func (r *fx2Reader) object(name string, class ir.ObjectClass, value *cursor, place statePlace) (o fxinfo.Object) {
	if class.IsSampler() {
		o.States = r.stateList(name, value, value.word(), place)
	} else if content := r.content(value.word()); states.IsShader(class) {
		o.Unit = r.addShader(name, content)
	} else if len(content.data) > 0 {
		o.Text = new(untilZero(content.data))
	}
	return o
}

func (r *fx2Reader) annotations(n uint32) (list []fxinfo.Annotation) {
	for range n {
		f := r.field(r.stream.from(r.stream.word()), 0)
		a, value := fxinfo.Annotation{Name: f.Name, Type: f.Type}, r.stream.from(r.stream.word())
		switch f.Type.Innermost().Object.Kind {
		case ir.NoObject:
			a.Numbers = value.annotationValue(f.Type)
		case ir.String:
			for range f.Type.Components() {
				a.Strings = append(a.Strings, untilZero(r.content(value.word()).data))
			}
		default:
			malformed("annotation %q holds neither numbers nor strings", a.Name)
		}
		list = append(list, a)
	}
	return list
}

func (r *fx2Reader) technique(index uint32) fxinfo.Technique {
	c := r.stream
	name, annotations, passes := r.text(c.word()), c.word(), c.word()
	t := fxinfo.Technique{Name: name, Annotations: r.annotations(annotations)}
	for i := range passes {
		name, annotations, assignments := r.text(c.word()), c.word(), c.word()
		p := fxinfo.Pass{Name: name, Annotations: r.annotations(annotations)}
		p.States = r.stateList(t.Name+"."+name, c, assignments, statePlace{index, i, none, 0})
		t.Passes = append(t.Passes, p)
	}
	return t
}

func (r *fx2Reader) stateList(owner string, c *cursor, n uint32, place statePlace) (list []fxinfo.State) {
	for place.state = range n {
		s := fxinfo.State{Name: r.state(c.word()).Name, Index: int(int32(c.word()))}
		if place.technique == none {
			s.Index = 0
		}
		r.stateValue(&s, owner+"."+s.Name, c.from(c.word()), c.from(c.word()), r.resources[place])
		list = append(list, s)
	}
	return list
}

func (r *fx2Reader) stateValue(s *fxinfo.State, place string, typ, value *cursor, resource fx2Resource) {
	base, class, _, _, elements := typ.word(), typ.word(), typ.word(), typ.word(), typ.word()
	data := typ.over(resource.data)
	data.spend(len(place))
	switch {
	case class != uint32(sm1info.Object):
		rows, columns := typ.word(), typ.word()
		if fx2Scalar(base) == ir.NoScalar || max(rows, columns, elements) > 1<<20 || min(rows, columns) == 0 || resource.holds != holdsCode {
			malformed("state %s has a value of an unknown kind", s.Name)
		}
		n := min(uint64(rows)*uint64(columns)*uint64(max(elements, 1)), largestFile)
		if s.Numbers = value.numbers(fx2Scalar(base), int(n)); columns > 1 || elements > 0 {
			s.Shape, s.Elements = [2]int{int(rows), int(columns)}, int(elements)
		}
		if len(data.data) > 0 {
			s.Expression = r.addExpression(place, data)
		}
	case resource.holds == holdsCode:
		if len(data.data) == 0 && (base == uint32(sm1info.PixelShader) || base == uint32(sm1info.VertexShader)) {
			data = r.content(value.word())
		}
		if s.Unit = r.addShader(place, data); s.Unit == "" {
			s.Ints = []int32{0}
		}
	case resource.holds == holdsName:
		s.Parameter = untilZero(data.data)
		name, index, _ := strings.Cut(strings.TrimSuffix(s.Parameter, "]"), "[")
		if element, err := strconv.Atoi(index); err == nil {
			s.Parameter, s.Element = name, &element
		}
	case resource.holds == holdsNameAndIndex:
		s.Parameter = untilZero(data.padded())
		s.Expression = r.addExpression(place, data.over(data.rest()))
	default:
		malformed("state %s has a value of an unknown kind", s.Name)
	}
}
