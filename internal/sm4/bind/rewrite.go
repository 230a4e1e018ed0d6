package bind

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/ir"
)

// rewrite replaces the uniforms by their parts, and pins them. What is unused loses its pins.
func (b *binder) rewrite() {
	u := b.Unit
	for _, d := range u.Buffers {
		d.Registers = nil
	}
	for _, v := range u.Vars {
		if v.Storage == ir.Uniform {
			v.Registers, v.PackOffset = nil, nil
		}
	}
	for _, f := range b.buffers {
		b.pinBuffer(f)
	}
	var vars []*ir.Var
	for _, v := range u.Vars {
		if v.Storage != ir.Uniform || v.Link != 0 || !v.Type.HasObjects() {
			vars = append(vars, v)
			continue
		}
		if v.Type.HasNumbers() {
			b.numbers[v.ID] = b.withoutObjects(v)
			vars = append(vars, b.numbers[v.ID])
		}
		for _, p := range b.parts[v.ID] {
			for ; p != nil; p = b.textures[p] {
				p.variable.Registers = p.pin()
				vars = append(vars, p.variable)
			}
		}
	}
	for _, f := range u.Funcs {
		for in := range f.Body.Walk() {
			b.rewriteInstr(in)
		}
	}
	u.Vars = vars
}

func (p *part) pin() []ir.Reservation {
	slot := p.slot()
	return []ir.Reservation{{Set: sets[p.claim.set].letter, Index: &slot, Space: p.claim.space}}
}

func (b *binder) pinBuffer(f *buffer) {
	if f.Registers = f.claim.parts[0].pin(); f.wrapped != nil {
		f.wrapped.Registers = f.Registers
		return
	}
	if !slices.Contains(b.Unit.Buffers, f.Buffer) {
		b.Unit.Buffers = append(b.Unit.Buffers, f.Buffer)
	}
	for _, m := range f.members {
		word := m.Offset / cblayout.Word
		m.Buffer, m.PackOffset = f.Buffer, &word
	}
}

func (b *binder) rewriteInstr(in *ir.Instr) {
	var sampler *part
	for i, a := range in.Args {
		if a.Path == nil || a.Path.Var == nil || a.Path.Var.Link != 0 || !a.Path.Var.Type.HasObjects() {
			continue
		}
		if object, _ := a.Path.Object(); object != nil {
			if sampler = b.partAt(in, a.Path); sampler == nil {
				return
			}
			in.Args[i].Path = &ir.Path{Var: sampler.variable, Index: a.Path.Index[len(sampler.steps):]}
		} else if v := b.numbers[a.Path.Var.ID]; v != nil {
			in.Args[i].Path = closeUp(a.Path, v)
		}
	}
	if isCombined(in) {
		separate(in, b.textures[sampler].variable)
	}
}

// separate gives a sample of a combined sampler its texture, and the coordinate that the texture takes.
func separate(in *ir.Instr, texture *ir.Var) {
	b, dim, coord := ir.Before(in), combinedDim(in), &in.Args[2]
	in.Args[0] = (&ir.Path{Var: texture, Index: in.Args[1].Path.Index}).Whole()
	in.Attrs = nil
	if in.Op == ir.SampleProj {
		in.Op = ir.Sample
		*coord = b.Op(ir.Div, coord.Pick(ir.Identity(dim.Coords())), coord.Lane(coord.Len()-1).Splat(dim.Coords()))
	}
	if dim != ir.Dim1D {
		return
	}
	const middleOfRow = 0.5
	*coord = b.Vec(*coord, ir.Number(coord.Type(), middleOfRow))
	for i, role := range in.Op.Info().Operands {
		if a := in.Arg(i); !a.Absent() && a.Len() == 1 && (role == ir.GradientRole || role == ir.OffsetRole) {
			in.Args[i] = b.Vec(a, ir.Number(a.Type(), 0))
		}
	}
}

// closeUp returns the path into v, which lacks the fields of p's variable that are objects.
func closeUp(p *ir.Path, v *ir.Var) *ir.Path {
	q, t := &ir.Path{Var: v, Index: slices.Clone(p.Index)}, p.Var.Type
	for i, x := range p.Index {
		if t.Kind == ir.StructKind {
			for _, f := range t.Fields[:x.Offset] {
				if !keepsField(f) {
					q.Index[i].Offset--
				}
			}
		}
		t, _ = t.Step(x.Offset)
	}
	return q
}

// keepsField spares the arrays and structs of objects too: emptied, they still start a register.
func keepsField(f ir.Field) bool { return f.Type.Kind != ir.ObjectKind }

// withoutObjects returns the numeric rest of a variable.
func (b *binder) withoutObjects(v *ir.Var) *ir.Var {
	rest := *v
	rest.Type, rest.Used, rest.Extra, rest.Init = b.strip(v.Type), nil, nil, nil
	for n, bits := range v.Init {
		slot, _ := v.Type.Component(n)
		if _, leaf := v.Type.Slot(slot); leaf.IsValue() {
			rest.Init = append(rest.Init, bits)
		}
	}
	kept := 0
	for slot := range v.Type.Slots() {
		if _, leaf := v.Type.Slot(slot); !leaf.IsValue() {
			continue
		}
		if lanes := v.UsedLanes(slot); lanes != 0 {
			rest.Used = append(rest.Used, ir.SlotUse{First: kept, Count: 1, Lanes: lanes})
		}
		kept++
	}
	return &rest
}

func (b *binder) strip(t *ir.Type) *ir.Type {
	switch {
	case !t.HasObjects():
		return t
	case !t.HasNumbers():
		return ir.StructOf("", nil)
	case t.Kind == ir.ArrayKind:
		return ir.ArrayOf(b.strip(t.Elem), t.Len)
	case b.stripped[t] == nil:
		var fields []ir.Field
		for _, f := range t.Fields {
			if keepsField(f) {
				f.Type = b.strip(f.Type)
				fields = append(fields, f)
			}
		}
		b.stripped[t] = ir.StructOf(t.Name, fields)
	}
	return b.stripped[t]
}
