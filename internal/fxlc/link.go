package fxlc

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/states"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/fxinfo"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// linker checks the passes of an effect.
type linker struct {
	*diag.Log
	info    *fxinfo.Info
	states  states.Table
	shaders map[string]*ir.Unit
}

// CheckLinks refuses, as fxc does from fx_4_0 on, a pass in which a stage reads what the stage before
// it does not write. Where a parameter picks the shaders from arrays, one pair that links is enough.
func CheckLinks(log *diag.Log, m *ir.Module) {
	u := m.Units[0]
	l := linker{log, fxinfo.Of(u), states.For(u.Target), map[string]*ir.Unit{}}
	if l.info == nil || u.Target.IsSM1() || u.Options.Relaxed {
		return
	}
	for _, shader := range m.TopLevel()[1:] {
		if sm4info.Of(shader) != nil && shader.Level == ir.Registers {
			l.shaders[shader.Name] = shader
			l.checkPrecision(shader)
		}
	}
	for _, g := range append([]fxinfo.Group{{Techniques: l.info.Techniques}}, l.info.Groups...) {
		for _, t := range g.Techniques {
			for _, p := range t.Passes {
				l.checkPass(cmp.Or(t.Name, "(unnamed)")+"."+cmp.Or(p.Name, "(unnamed)"), p.States)
			}
		}
	}
}

// checkPrecision refuses minimum precision in a signature, which the effect runtimes predate.
func (l linker) checkPrecision(shader *ir.Unit) {
	info := sm4info.Of(shader)
	for _, e := range slices.Concat(info.Inputs, info.Outputs) {
		if e.Type != e.Type.Full() {
			l.Errorf(diag.NoCode, shader.EntryPos(), "in an effect, %s%d cannot have minimum precision", e.Semantic, e.Index)
			return
		}
	}
}

func (l linker) checkPass(name string, list []fxinfo.State) {
	choices := map[ir.ObjectClass][]*ir.Unit{}
	for _, s := range list {
		if row := l.states.Find(s.Name); row >= 0 && states.IsShader(l.states[row].Object) {
			choices[l.states[row].Object] = l.choices(s)
		}
	}
	isNull := func(class ir.ObjectClass) bool { return slices.Equal(choices[class], []*ir.Unit{nil}) }
	if isNull(ir.HullShader) != isNull(ir.DomainShader) {
		l.Errorf(diag.NoCode, diag.Pos{}, "pass %s must set both its hull and its domain shader to NULL, or neither", name)
	}
	var writers []*ir.Unit
	for _, class := range [...]ir.ObjectClass{ir.VertexShader, ir.HullShader, ir.DomainShader, ir.GeometryShader, ir.PixelShader} {
		readers := choices[class]
		if !slices.ContainsFunc(readers, func(u *ir.Unit) bool { return u != nil }) {
			continue
		}
		if class == ir.GeometryShader || class == ir.PixelShader {
			l.checkStages(name, writers, readers)
		}
		writers = readers
	}
}

// choices returns the shaders that a state may set, with nil for NULL.
func (l linker) choices(s fxinfo.State) (list []*ir.Unit) {
	at := slices.IndexFunc(l.info.Parameters, func(p fxinfo.Parameter) bool { return p.Name == s.Parameter })
	if at < 0 {
		return []*ir.Unit{l.shaders[s.Unit]}
	}
	for i, o := range l.info.Parameters[at].Elements {
		if s.Element == nil || *s.Element == i {
			list = append(list, l.shaders[o.Unit])
		}
	}
	return list
}

func (l linker) checkStages(pass string, writers, readers []*ir.Unit) {
	var missing *sm4info.Element
	for _, writer := range writers {
		for _, reader := range readers {
			// A vertex or domain shader with stream output stands in the place of a geometry shader.
			if writer == nil || reader == nil || (reader.Target.Stage != ir.Geometry && reader.Target.Stage != ir.Pixel) {
				return
			}
			if missing = unwritten(sm4info.Of(writer).Outputs, sm4info.Of(reader).Inputs); missing == nil {
				return
			}
		}
	}
	if missing != nil {
		reader := readers[len(readers)-1]
		l.Errorf(diag.NoCode, reader.EntryPos(), "in pass %s, the %v shader has the input %s%d, which the stage before it does not write in that register, with those lanes and that type",
			pass, reader.Target, missing.Semantic, missing.Index).
			Help("declare the inputs as the outputs are declared, in the same order")
	}
}

// unwritten returns the first input that no output supplies, or nil.
func unwritten(outputs, inputs []sm4info.Element) *sm4info.Element {
	for i, in := range inputs {
		supplies := func(out sm4info.Element) bool {
			return strings.EqualFold(out.Semantic, in.Semantic) && out.Index == in.Index &&
				out.Register == in.Register && in.Mask&^out.Mask == 0 && in.Used&^out.Used == 0 && out.Type.Full() == in.Type.Full()
		}
		isGenerated := in.Register < 0 || in.SystemValue >= sm4info.SystemVertexID
		if !isGenerated && !slices.ContainsFunc(outputs, supplies) {
			return &inputs[i]
		}
	}
	return nil
}
