package hlslpipe

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
)

func d3d9Binding(c sm1info.Constant) Binding {
	kind := "constant"
	if c.Set == sm1info.SamplerSet {
		kind = "sampler"
	}
	return Binding{Name: c.Name, Kind: kind, Set: ir.NameOf(c.Set), Register: c.Register, Count: c.Count, Type: new(d3d9Type(c.Type))}
}

func d3d9Type(t sm1info.Type) Type {
	if t.Elements == 1 {
		t.Elements = 0 // the table does not tell one element from no array
	}
	fields := each(t.Members, func(m sm1info.Member) Field { return Field{Name: m.Name, Type: d3d9Type(m.Type)} })
	return Type{ir.NameOf(t.Class), ir.NameOf(t.Base), t.Rows, t.Columns, t.Elements, fields}
}

// addD3D9Signatures reads the signatures from the code, as Direct3D 9 has no table of them. Inputs are
// declared, and keep that order. Most outputs are only written, in any order, so they are sorted by register.
func (r *Reflection) addD3D9Signatures(code *ir.Func) {
	var writes []*ir.Instr
	for in := range code.Body.All() {
		switch p := in.Arg(0).Path; {
		case p == nil:
		case p.File.Info().ReadOnly:
			r.addD3D9Element(in)
		case in.Op == ir.SM1Dcl || sm1info.ImpliedSemantic(p.File) != "":
			writes = append(writes, in)
		}
	}
	slices.SortStableFunc(writes, func(a, b *ir.Instr) int {
		p, q := a.Args[0].Path, b.Args[0].Path
		return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(registerNumber(p), registerNumber(q)))
	})
	for _, in := range writes {
		r.addD3D9Element(in)
	}
}

// registerNumber returns -1 for a register that has no number, such as oPos.
func registerNumber(p *ir.Path) int {
	if len(p.Index) == 0 {
		return -1
	}
	return p.Index[0].Offset
}

// addD3D9Element notes what the first operand of an instruction shows of the signatures.
func (r *Reflection) addD3D9Element(in *ir.Instr) {
	register := in.Args[0]
	isInput, attrs := register.Path.File.Info().ReadOnly, in.Attr()
	e := Element{Register: registerNumber(register.Path), Type: "float"}
	e.Semantic, e.Index = sm1info.ImpliedSemantic(register.Path.File), max(e.Register, 0)
	if attrs.Usage != ir.NoUsage {
		e.Semantic, e.Index = strings.ToUpper(ir.NameOf(attrs.Usage)), attrs.UsageIndex
	}
	switch {
	case e.Semantic == "":
	case !isInput:
		r.Outputs = withLanes(r.Outputs, e, register.Swizzle.Mask())
	case in.Op == ir.SM1Dcl:
		r.Inputs = withLanes(r.Inputs, e, register.Swizzle.Mask())
	}
}

// withLanes adds lanes to an element of a signature, and the element too if it is new.
func withLanes(list []Element, e Element, lanes ir.Mask) []Element {
	at := slices.IndexFunc(list, func(old Element) bool { return old.Semantic == e.Semantic && old.Index == e.Index })
	if at < 0 {
		at, list = len(list), append(list, e)
	}
	list[at].Lanes = ir.NameOf(lanes | ir.Mask(max(slices.Index(lanes.Names(), list[at].Lanes), 0)))
	return list
}
