package fx

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/d3dbc"
	"github.com/hlslpipe/hlslpipe/internal/format/dxbc"
	"github.com/hlslpipe/hlslpipe/internal/format/states"
	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/internal/work"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/fxinfo"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
)

// Read decodes an effect from any compiler. Its shaders and expressions are at level registers,
// in the order in which the effect mentions them, and are named after the place.
func Read(data []byte) (m *ir.Module, err error) {
	defer diag.Catch(&err)
	if dxbc.IsContainer(data) {
		chunks := diag.Must(dxbc.Chunks(data))
		if len(chunks) != 1 || chunks[0].Tag != containerTag {
			malformed("its container must have the one chunk %s", containerTag)
		}
		data = chunks[0].Data
	}
	const rereads, allowance = 16, 1 << 20
	c := wire.NewReader(malformedLabel, data, rereads*min(len(data), wire.Largest/2)+allowance)
	tag := c.Word()
	for profile, known := range tags {
		switch {
		case tag != known:
		case profile.Major == 2:
			return readFX2(newModule(profile), c), nil
		default:
			return readFX4(newModule(profile), c), nil
		}
	}
	malformed("its version %#x is unknown", tag)
	return nil, nil
}

// module is an effect that is being read.
type module struct {
	ir.Module
	*fxinfo.Info
	unit   *ir.Unit
	states states.Table
	names  map[string]int
	// instrs counts those of all its programs.
	instrs int
}

func newModule(profile ir.Target) *module {
	u := &ir.Unit{Target: profile}
	u.Container = &fxinfo.Info{}
	return &module{ir.Module{Units: []*ir.Unit{u}}, fxinfo.Of(u), u, states.For(u.Target), map[string]int{}, 0}
}

func (m *module) state(number uint32) *states.State {
	if number >= count(m.states) {
		malformed("state %d is unknown", number)
	}
	return &m.states[number]
}

// add appends a unit and its parts, and returns the name that it gives the unit.
func (m *module) add(place string, program *ir.Unit) string {
	units := ir.NewModule(program).Units
	for _, u := range units {
		m.instrs += work.UnitBytes / work.InstrBytes
		for _, f := range u.Funcs {
			m.instrs += f.NumInstrs()
		}
	}
	checkLength(m.instrs)
	name := place
	for m.names[name] > 0 {
		m.names[place]++
		name = place + "#" + strconv.Itoa(m.names[place])
	}
	m.names[name]++
	program.Name, m.Units = name, append(m.Units, units...)
	return name
}

func checkLength(instrs int) {
	if instrs > 2*work.MaxDecoded {
		malformed("it has more than the limit of %d instructions", 2*work.MaxDecoded)
	}
}

func (m *module) addExpression(place string, c *wire.Reader) string {
	return m.add(place, readExpression(c))
}

// addShader returns no name for the NULL shader.
func (m *module) addShader(place string, c *wire.Reader) string {
	switch {
	case len(c.Data) == 0:
		return ""
	case m.unit.Target.Major > 2:
		return m.add(place, diag.Must(dxbc.Read(c.Data)))
	}
	u := diag.Must(d3dbc.Read(c.Data))
	m.add(place, u)
	if sm1info.Of(u) == nil {
		return u.Name
	}
	isPreshader := func(comment sm1info.Comment) bool { return bytes.HasPrefix(comment.Data, []byte(preshaderTag)) }
	if at := slices.IndexFunc(sm1info.Of(u).Comments, isPreshader); at >= 0 {
		u.Attach(readExpression(c.Over(sm1info.Of(u).Comments[at].Data[len(preshaderTag):])))
		m.add(u.Name+".preshader", u.Preshader)
		sm1info.Of(u).Comments = slices.Delete(sm1info.Of(u).Comments, at, at+1)
	}
	return u.Name
}

// addParameter declares a variable. p is listed only if it adds anything.
func (m *module) addParameter(v *ir.Var, p fxinfo.Parameter) {
	isNull := func(o fxinfo.Object) bool {
		return o.Text == nil && o.States == nil && o.Unit == "" && o.StreamOutput == nil && o.Instances == nil
	}
	for len(p.Elements) > 0 && isNull(p.Elements[len(p.Elements)-1]) {
		p.Elements = p.Elements[:len(p.Elements)-1]
	}
	m.unit.Vars = append(m.unit.Vars, v)
	if p.Name = v.Name; p.Shared || p.Annotations != nil || len(p.Elements) > 0 {
		m.Parameters = append(m.Parameters, p)
	}
}

// elementName is the place of an element of a variable.
func elementName(v *ir.Var, i int) string {
	if v.Type.Kind != ir.ArrayKind {
		return v.Name
	}
	return v.Name + "[" + strconv.Itoa(i) + "]"
}

// arrayOf returns t itself for no elements.
func arrayOf(t *ir.Type, elements uint32) *ir.Type {
	const mostComponents = 1 << 24
	if uint64(max(t.Components(), 1))*uint64(max(elements, 1)) > mostComponents {
		malformed("a type has more than %d components", mostComponents)
	}
	if elements == 0 {
		return t
	}
	return ir.ArrayOf(t, int(elements))
}

// objectOf returns an object's type. An effect does not record what its textures and buffers hold.
func objectOf(class ir.ObjectClass) *ir.Type {
	if dim := class.Dim(); dim == ir.NoDim || dim == ir.DimRaw || class.IsSampler() {
		return ir.ObjectOf(ir.Object{Kind: class}, nil)
	}
	return ir.ObjectOf(ir.Object{Kind: class}, ir.TypeOf(ir.F32.X(ir.MaxLanes)))
}

// numericType returns a scalar, vector or matrix.
func numericType(kind ir.Kind, s ir.Scalar, rows, columns uint32, rowMajor bool) *ir.Type {
	if s == ir.NoScalar || rows == 0 || columns == 0 || max(rows, columns) > ir.MaxLanes ||
		kind != ir.MatrixKind && rows > 1 || kind == ir.ScalarKind && columns > 1 {
		malformed("a numeric type has an unknown scalar, or %d rows and %d columns", rows, columns)
	}
	switch kind {
	case ir.ScalarKind:
		return ir.TypeOf(s.X(1))
	case ir.VectorKind:
		return ir.VectorOf(s.X(int(columns)))
	}
	return ir.MatrixOf(s, int(rows), int(columns), rowMajor)
}
