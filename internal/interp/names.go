package interp

import (
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// Names lists the uniforms, resources and input semantics of the program's interface.
func (p *Program) Names() []string {
	var names []string
	if p.preshader != nil {
		names = p.preshader.Names()
	}
	for _, c := range sm1info.ConstantsOf(p.unit) {
		names = append(names, strings.Split(c.Name, "+")...)
	}
	for _, v := range p.unit.Vars {
		if v.Storage == ir.Uniform && !v.Computed {
			names = append(names, v.Name)
		}
		for _, x := range p.varyings[v.ID] {
			if v.Storage == ir.Input {
				names = append(names, x.semantic.String())
			}
		}
	}
	if p.backEnd != nil {
		names = append(names, p.backEnd.names()...)
	}
	for i, name := range names {
		names[i] = rootOf(name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Has reports whether a name of [Inputs.Set] is in the program's interface.
func (p *Program) Has(name string) bool {
	names := p.Names()
	return slices.Contains(names, rootOf(name)) || slices.Contains(names, rootOf(p.inputKey(name)[1:]))
}

// rootOf returns the variable that a name is a part of.
func rootOf(name string) string {
	if end := strings.IndexAny(name, ".["); end >= 0 {
		name = name[:end]
	}
	return strings.TrimPrefix(name, "$")
}

func (s *sm1) names() (names []string) {
	if s.level9 != nil {
		return s.level9.host.names()
	}
	for r := range s.dcls {
		for lane := range ir.MaxLanes {
			if sem := s.semanticOf(r, lane); sem.name != "" && r.file.Info().ReadOnly {
				names = append(names, sem.String())
			}
		}
	}
	return append(names, s.registerNames(s.table == nil)...)
}

func (s *sm4) names() (names []string) {
	for _, b := range s.reflection.Bindings {
		names = append(names, b.Name)
	}
	for _, b := range s.reflection.Buffers {
		for _, v := range b.Variables {
			names = append(names, v.Name)
		}
	}
	if info := sm4info.Of(s.unit); info != nil {
		for _, e := range slices.Concat(info.Inputs, info.PatchConstants) {
			names = append(names, s.semantic(e.Semantic, int(e.Index), ir.Input).String())
		}
	}
	for file := ir.SM4Temp; file <= ir.SM4InnerCoverage; file++ {
		if system := target.SystemIn(file); system != nil {
			names = append(names, specialPort(system).String())
		}
	}
	return append(names, s.registerNames(len(s.reflection.Bindings) == 0)...)
}

// registerNames lists the registers that the code reads, if they stand in for missing reflection.
func (p *Program) registerNames(missing bool) (names []string) {
	for in := range p.unit.Entry().Body.Walk() {
		for _, o := range in.Args {
			if missing && o.Path != nil && o.Path.Var == nil && len(o.Path.Index) > 0 {
				names = append(names, numbered(o.Path.File, o.Path.Index[0].Offset).name())
			}
		}
	}
	return names
}
