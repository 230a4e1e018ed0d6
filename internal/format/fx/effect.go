// Package fx reads, writes and validates the binaries of fx_2_0, fx_4_0, fx_4_1 and fx_5_0.
//
// In the IR, an effect is a unit of parameters and techniques, followed by a named unit for each
// shader and expression. Every error is a [*diag.Message].
package fx

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/d3dbc"
	"github.com/hlslpipe/hlslpipe/internal/format/dxbc"
	"github.com/hlslpipe/hlslpipe/internal/format/states"
	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/fxinfo"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// tags holds the first word of each profile's binary.
var tags = map[ir.Target]uint32{
	{Stage: ir.Effect, Major: 2}:           0xfeff0901,
	{Stage: ir.Effect, Major: 4}:           0xfeff1001,
	{Stage: ir.Effect, Major: 4, Minor: 1}: 0xfeff1011,
	{Stage: ir.Effect, Major: 5}:           0xfeff2001,
}

// containerTag names the chunk of the container around fx_4_0 and fx_4_1.
const containerTag = "FX10"

const (
	none         = 0xffffffff
	maxTypeDepth = 64
)

// effect is a module with its names looked up.
type effect struct {
	*fxinfo.Info
	unit       *ir.Unit
	states     states.Table
	vars       map[string]*ir.Var
	parameters map[string]*fxinfo.Parameter
	programs   map[string]*ir.Unit
	code       map[string][]byte
}

func open(m *ir.Module) *effect {
	u := m.Units[0]
	e := &effect{
		Info: cmp.Or(fxinfo.Of(u), &fxinfo.Info{}), unit: u, states: states.For(u.Target), vars: map[string]*ir.Var{},
		parameters: map[string]*fxinfo.Parameter{}, programs: map[string]*ir.Unit{}, code: map[string][]byte{},
	}
	if tags[u.Target] == 0 {
		e.fail("%v is no effect profile", u.Target)
	}
	for _, v := range u.Vars {
		if v.Storage != ir.Uniform || e.vars[v.Name] != nil {
			diag.Abortf(v.Pos, "the variables of an effect are uniforms with distinct names, which %q is not", v.Name)
		}
		e.vars[v.Name] = v
	}
	for i := range e.Parameters {
		p := &e.Parameters[i]
		if v := e.variable(p.Name); len(p.Elements) > max(elementsOf(v.Type), 1) {
			diag.Abortf(v.Pos, "parameter %q has more values than elements", p.Name)
		}
		e.parameters[p.Name] = p
	}
	for _, u := range m.TopLevel()[1:] {
		if u.Name == "" || e.programs[u.Name] != nil {
			diag.Abortf(u.Pos, "each shader and expression of an effect needs a name of its own")
		}
		e.programs[u.Name] = u
	}
	return e
}

func (e *effect) fail(format string, args ...any) { diag.Abortf(e.unit.Pos, format, args...) }

func (e *effect) isFX2() bool { return e.unit.Target.Major == 2 }

func (e *effect) variable(name string) *ir.Var {
	v := e.vars[name]
	if v == nil {
		e.fail("the effect has no parameter %q", name)
	}
	return v
}

// parameter returns what the effect adds to a variable, which may be nothing.
func (e *effect) parameter(v *ir.Var) *fxinfo.Parameter {
	return cmp.Or(e.parameters[v.Name], &fxinfo.Parameter{})
}

// objects returns a value for each element of a variable.
func (e *effect) objects(v *ir.Var) []fxinfo.Object {
	const mostElements = 1 << 16
	n := max(elementsOf(v.Type), 1)
	if n > mostElements {
		diag.Abortf(v.Pos, "%s has more than %d elements", v.Name, mostElements)
	}
	all := make([]fxinfo.Object, n)
	copy(all, e.parameter(v).Elements)
	return all
}

func (e *effect) state(name string) (int, *states.State) {
	number := e.states.Find(name)
	if number < 0 {
		e.fail("%v has no state %q", e.unit.Target, name)
	}
	return number, &e.states[number]
}

func (e *effect) program(name string) *ir.Unit {
	u := e.programs[name]
	if u == nil {
		e.fail("the effect has no unit %q", name)
	}
	return u
}

// shader returns the bytecode of a unit, or nothing for the NULL shader.
func (e *effect) shader(name string) []byte {
	if name == "" || e.code[name] != nil {
		return e.code[name]
	}
	switch u := e.program(name); {
	case states.ShaderClass(u.Target.Stage) == ir.NoObject || u.Target.IsSM1() != e.isFX2():
		diag.Abortf(u.Pos, "%v cannot hold %v as a shader", e.unit.Target, u.Target)
	case e.isFX2():
		e.code[name] = diag.Must(d3dbc.Write(e.withPreshader(u)))
	default:
		e.code[name] = diag.Must(dxbc.Write(u))
	}
	return e.code[name]
}

// withPreshader returns a shader that has its preshader as a comment.
func (e *effect) withPreshader(u *ir.Unit) *ir.Unit {
	if u.Preshader == nil {
		return u
	}
	whole, info := *u, *cmp.Or(sm1info.Of(u), &sm1info.Info{})
	at := 0
	for at < len(info.Comments) && info.Comments[at].At == 0 {
		at++
	}
	comment := sm1info.Comment{Data: append([]byte(preshaderTag), e.encodeExpression(u.Preshader)...)}
	info.Comments = slices.Insert(slices.Clone(info.Comments), at, comment)
	whole.Container = &info
	return &whole
}

func (e *effect) encodeExpression(u *ir.Unit) []byte {
	if u.Target.Stage != ir.Expression || u.Target.IsSM1() != e.isFX2() {
		diag.Abortf(u.Pos, "%v cannot hold %v as an expression", e.unit.Target, u.Target)
	}
	return writeExpression(u)
}

func (e *effect) expression(name string) []byte { return e.encodeExpression(e.program(name)) }

// elementsOf multiplies out the dimensions of an array. It is zero for any other type.
func elementsOf(t *ir.Type) int {
	if t.Kind != ir.ArrayKind {
		return 0
	}
	return int(min(int64(t.Len)*int64(max(elementsOf(t.Elem), 1)), wire.Largest))
}

// Write encodes an effect whose shaders and expressions are at level registers. It refuses what has
// no encoding; [Validate] checks the rest.
func Write(m *ir.Module) (code []byte, err error) {
	defer diag.Catch(&err)
	e := open(m)
	if e.isFX2() {
		return writeFX2(e), nil
	}
	if code = writeFX4(e); e.unit.Target.Major == 4 {
		code = dxbc.Container([]sm4info.Chunk{{Tag: containerTag, Data: code}})
	}
	return code, nil
}

// Validate applies each shader's rules to it, and checks that a runtime can find a parameter for
// everything that the shaders and expressions read.
func Validate(m *ir.Module) (err error) {
	defer diag.Catch(&err)
	e := open(m)
	e.checkLayouts()
	for _, u := range m.Units[1:] {
		switch {
		case u.Level9:
			continue
		case u.Target.Stage == ir.Expression:
		case u.Target.IsSM1():
			diag.Check(d3dbc.Validate(u))
		default:
			diag.Check(dxbc.Validate(u))
		}
		for _, c := range sm1info.ConstantsOf(u) {
			if sampler, texture, isPair := strings.Cut(c.Name, "+"); isPair {
				diag.Abortf(u.Pos, "fx_2_0 cannot bind %s.Sample(%s, ...): give the sampler a Texture state, and call tex2D or its kin", texture, sampler)
			} else if e.vars[c.Name] == nil {
				diag.Abortf(u.Pos, "unit %q reads %q, which is no parameter of the effect", u.Name, c.Name)
			}
		}
	}
	return nil
}

// checkLayouts refuses a layout that an edit of the parameters has left too tight for them.
func (e *effect) checkLayouts() {
	rules := cblayout.ConstantBuffer()
	for _, layout := range e.Layouts {
		free := 0 // a pinned member may lie anywhere, even in another's padding
		for _, m := range layout.Members {
			start := int(m.Offset)
			end := start + rules.Of(e.variable(m.Name).Type).Size
			if end > int(layout.Size) || (!m.Pinned && start < free) {
				e.failLayout("parameter %q does not fit its place", m.Name)
			}
			if !m.Pinned {
				free = end
			}
		}
	}
}

func (e *effect) failLayout(format string, args ...any) {
	diag.Abort(diag.Errorf(diag.NoCode, e.unit.Pos, format, args...).Help("remove the layout records to have them made anew"))
}
