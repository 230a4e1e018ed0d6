package fx

import (
	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/internal/format/states"
	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/fxinfo"
)

type fx4Reader struct {
	*module
	isFX5        bool
	pool, stream *wire.Reader
	types        map[uint32]fx4Type
	structs      map[string]*ir.Type
	// buffers counts those of each name.
	buffers map[string]int
}

func readFX4(m *module, c *wire.Reader) *ir.Module {
	r := fx4Reader{
		module: m, isFX5: m.unit.Target.Major == 5, stream: c, buffers: map[string]int{},
		types: map[uint32]fx4Type{}, structs: map[string]*ir.Type{},
	}
	header, more := wire.Decode[fx4Header](c), fx5Header{}
	if r.isFX5 {
		more = wire.Decode[fx5Header](c)
	}
	r.pool = c.Over(c.Take(uint64(header.PoolSize)))
	m.unit.Options.ChildEffect = header.Shared != variableCounts{}
	r.variables(header.Local, false)
	r.variables(header.Shared, true)
	if !r.isFX5 {
		m.Techniques = r.techniques(header.Techniques)
	}
	for range more.Interfaces {
		m.Interfaces = append(m.Interfaces, r.interfaceVariable())
	}
	for range more.Groups {
		name, techniques := r.text(c.Word()), c.Word()
		if g := (fxinfo.Group{Name: name, Annotations: r.annotations(), Techniques: r.techniques(techniques)}); name == "" && m.Groups == nil && m.Techniques == nil {
			m.Techniques = g.Techniques
		} else {
			m.Groups = append(m.Groups, g)
		}
	}
	return &m.Module
}

func (r *fx4Reader) text(at uint32) string {
	if at == 0 {
		return ""
	}
	return r.pool.Text(at)
}

// block returns data that follows its length in the pool.
func (r *fx4Reader) block(at uint32) *wire.Reader { return r.pool.Over(r.pool.At(at).Sized()) }

func reservation(set string, register uint32) []ir.Reservation {
	if register == none {
		return nil
	}
	return []ir.Reservation{{Set: set, Index: new(int(register))}}
}

func (r *fx4Reader) variables(counts variableCounts, ofPool bool) {
	for range counts.Buffers {
		r.buffer(ofPool)
	}
	for range counts.Objects {
		r.object(ofPool)
	}
}

func (r *fx4Reader) buffer(ofPool bool) {
	c := r.stream
	name, size, flags, members, register := r.text(c.Word()), c.Word(), c.Word(), c.Word(), c.Word()
	b := &ir.Buffer{Name: name, Kind: ir.CBuffer, Registers: reservation("b", register)}
	if flags&isTextureBuffer != 0 {
		b.Kind, b.Registers = ir.TBuffer, reservation("t", register)
	}
	extras := fxinfo.Buffer{Name: name, Nth: r.buffers[name], Shared: ofPool, Single: flags&isSingleBuffer != 0}
	if !ofPool {
		extras.Annotations = r.annotations()
	}
	if extras.Shared || extras.Single || extras.Annotations != nil {
		r.Buffers = append(r.Buffers, extras)
	}
	if name == globalsName && !ofPool {
		b = nil
	} else {
		r.unit.Buffers = append(r.unit.Buffers, b)
		r.buffers[name]++
	}
	layout := fxinfo.Layout{Size: size}
	for range members {
		layout.Members = append(layout.Members, r.number(b, ofPool))
	}
	if members > 0 {
		r.Layouts = append(r.Layouts, layout)
	}
}

func (r *fx4Reader) variable() (*ir.Var, fx4Type) {
	name, t := r.text(r.stream.Word()), r.typ(r.stream.Word(), 0)
	v := &ir.Var{Name: name, Type: t.Type}
	v.Semantic = r.text(r.stream.Word())
	return v, t
}

func (r *fx4Reader) number(b *ir.Buffer, ofPool bool) fxinfo.Member {
	v, _ := r.variable()
	if v.Buffer = b; v.Type.HasObjects() {
		malformed("object %q is in a buffer", v.Name)
	}
	offset, valueAt, flags := r.stream.Word(), r.stream.Word(), r.stream.Word()
	if valueAt != 0 {
		v.Init = readInitial(r.pool.At(valueAt), v.Type)
	}
	if flags&hasOwnOffset != 0 {
		v.PackOffset = new(int(offset / cblayout.Word))
	}
	var p fxinfo.Parameter
	if !ofPool {
		p.Annotations = r.annotations()
	}
	r.addParameter(v, p)
	return fxinfo.Member{Name: v.Name, Offset: offset, Pinned: v.PackOffset != nil}
}

func (r *fx4Reader) object(ofPool bool) {
	v, t := r.variable()
	class, _ := t.Innermost().Object.Kind, r.stream.Word() // fxc leaves the register to the shaders
	if class == ir.NoObject {
		malformed("number %q is outside any buffer", v.Name)
	}
	p := fxinfo.Parameter{Shared: ofPool}
	if !ofPool {
		p.Elements = r.elements(v, class, t.record)
		p.Annotations = r.annotations()
	}
	r.addParameter(v, p)
}

func (r *fx4Reader) elements(v *ir.Var, class ir.ObjectClass, record shaderRecord) (list []fxinfo.Object) {
	for i := range v.Type.Components() {
		var o fxinfo.Object
		switch {
		case class == ir.String:
			if at := r.stream.Word(); at != 0 {
				o.Text = new(r.text(at))
			}
		case states.IsShader(class):
			o.Shader = r.shader(elementName(v, i), r.stream, record)
		case states.BlockOf(class) != ir.NoObject:
			o.States = r.stateList(elementName(v, i), r.stream.Word())
		default:
			return nil
		}
		list = append(list, o)
	}
	return list
}

func (r *fx4Reader) shader(place string, c *wire.Reader, record shaderRecord) (s fxinfo.Shader) {
	if at := c.Word(); at != 0 {
		s.Unit = r.addShader(place, r.block(at))
	}
	switch record {
	case withStreamOutput:
		if at := c.Word(); at != 0 {
			s.StreamOutput = []string{r.text(at)}
		}
	case withEverything:
		declarations := wire.Decode[[mostStreams]uint32](c)
		for _, at := range declarations[:min(c.Word(), mostStreams)] {
			s.StreamOutput = append(s.StreamOutput, r.text(at))
		}
		s.RasterizedStream = int32(c.Word())
		s.Instances = r.instances(c.Word(), c.Word())
	}
	return s
}

func (r *fx4Reader) instances(n, at uint32) (list []fxinfo.Instance) {
	for c := r.pool.At(at); count(list) < n; {
		instance := fxinfo.Instance{Name: r.text(c.Word())}
		if element := c.Word(); element != none {
			instance.Element = new(int(element))
		}
		list = append(list, instance)
	}
	return list
}

func (r *fx4Reader) interfaceVariable() fxinfo.Interface {
	c := r.stream
	v, typ := fxinfo.Interface{Name: r.text(c.Word())}, r.pool.At(c.Word())
	v.Type, _, v.Elements = r.text(typ.Word()), typ.Word(), int(int32(typ.Word()))
	if valueAt, _ := c.Word(), c.Word(); valueAt != 0 {
		v.Instances = r.instances(uint32(max(v.Elements, 1)), valueAt)
	}
	v.Annotations = r.annotations()
	return v
}

func (r *fx4Reader) annotations() (list []fxinfo.Annotation) {
	c := r.stream
	numbers := func() *wire.Reader { return r.pool.At(c.Word()) }
	text := func() string { return r.text(c.Word()) }
	for range c.Word() {
		list = append(list, readAnnotation(text(), r.typ(c.Word(), 0).Type, numbers, text))
	}
	return list
}

func (r *fx4Reader) techniques(n uint32) (list []fxinfo.Technique) {
	c := r.stream
	for range n {
		name, passes := r.text(c.Word()), c.Word()
		t := fxinfo.Technique{Name: name, Annotations: r.annotations()}
		for range passes {
			name, assignments := r.text(c.Word()), c.Word()
			t.Passes = append(t.Passes, fxinfo.Pass{Name: name, Annotations: r.annotations(), States: r.stateList(t.Name+"."+name, assignments)})
		}
		list = append(list, t)
	}
	return list
}

func (r *fx4Reader) stateList(owner string, n uint32) (list []fxinfo.State) {
	c := r.stream
	for range n {
		s := fxinfo.State{Name: r.state(c.Word()).Name, Index: int(int32(c.Word()))}
		c.Spend(len(owner))
		r.assignment(&s, owner+"."+s.Name, c.Word(), c.Word())
		list = append(list, s)
	}
	return list
}

func (r *fx4Reader) assignment(s *fxinfo.State, place string, kind, at uint32) {
	switch c := r.pool.At(at); kind {
	case assignsConstant:
		s.Numbers = readConstant(c)
	case assignsParameter:
		s.Parameter = r.text(at)
	case assignsElement:
		s.Parameter, s.Element = r.text(c.Word()), new(int(int32(c.Word())))
	case assignsByParameter:
		s.Parameter, s.By = r.text(c.Word()), r.text(c.Word())
	case assignsByExpression:
		s.Parameter, s.Expression = r.text(c.Word()), r.addExpression(place, r.block(c.Word()))
	case assignsExpression:
		s.Expression = r.addExpression(place, r.block(at))
	case assignsShader:
		s.Shader = r.shader(place, c, withStreamOutput)
	case assignsBoundShader:
		s.Shader = r.shader(place, c, withEverything)
	default:
		malformed("state %s has a value of the unknown kind %d", s.Name, kind)
	}
}

// readConstant gives all numbers the first one's type. The runtime converts them to the state's.
func readConstant(c *wire.Reader) (numbers fxinfo.Numbers) {
	first := ir.NoScalar
	for range c.Word() {
		number, bits := c.Word(), uint64(c.Word())
		if number == 0 || number >= count(fx4Scalars[:]) {
			malformed("a constant has the unknown type %d", number)
		}
		if s := fx4Scalars[number]; first == ir.NoScalar {
			first = s
		} else if s != first {
			bits = ir.Encode(first, ir.Decode(s, bits))
		}
		numbers.Append(first, bits)
	}
	return numbers
}
