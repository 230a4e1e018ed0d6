package hlslpipe

import (
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

func (r *Reflection) addContainer(info *sm4info.Info) {
	r.Inputs, r.Outputs = each(info.Inputs, dxbcElement), each(info.Outputs, dxbcElement)
	r.PatchConstants = each(info.PatchConstants, dxbcElement)
	if info.Reflection != nil {
		r.Bindings, r.Buffers = each(info.Reflection.Bindings, dxbcBinding), each(info.Reflection.Buffers, dxbcBuffer)
	}
}

var laneTypeNames = [...]string{
	ir.F32: "float", ir.I32: "int", ir.U32: "uint",
	ir.Min16F: "min16float", ir.Min10F: "min10float", ir.Min16I: "min16int", ir.Min12I: "min12int", ir.Min16U: "min16uint",
}

func dxbcElement(e sm4info.Element) Element {
	return Element{e.Semantic, int(e.Index), int(e.Register), ir.NameOf(e.Mask), laneTypeNames[e.Type], int(e.Stream)}
}

func dxbcBinding(b sm4info.Binding) Binding {
	binding := Binding{
		Name: b.Name, Kind: ir.NameOf(b.Kind), Set: b.Kind.File().Info().Name,
		Register: int(b.Slot), Count: int(b.Count), Space: int(b.Space),
	}
	switch b.Kind {
	case sm4info.BindCBuffer:
		binding.Set = "b"
	case sm4info.BindTexture, sm4info.BindRWTyped:
		binding.Dimension = ir.NameOf(b.Dim)
	case sm4info.BindStructured, sm4info.BindRWStructured, sm4info.BindRWStructuredCounter, sm4info.BindAppend, sm4info.BindConsume:
		binding.Stride = int(b.Samples)
	}
	return binding
}

func dxbcBuffer(b sm4info.Buffer) Buffer {
	return Buffer{b.Name, int(b.Size), each(b.Variables, func(v sm4info.Variable) Variable {
		return Variable{v.Name, int(v.Offset), int(v.Size), v.Used, dxbcType(v.Type)}
	})}
}

func dxbcType(t sm4info.Type) Type {
	fields := each(t.Members, func(m sm4info.Member) Field { return Field{m.Name, int(m.Offset), dxbcType(m.Type)} })
	return Type{ir.NameOf(t.Class), ir.NameOf(t.Base), int(t.Rows), int(t.Columns), int(t.Elements), fields}
}
