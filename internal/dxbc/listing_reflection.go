package dxbc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir"
)

func (l *lister) buffers(buffers []ir.DXBCBuffer) {
	if len(buffers) == 0 {
		return
	}
	l.title("Buffer Definitions: ")
	for _, b := range buffers {
		l.comment("%s %s", nameOf([]string{"cbuffer", "tbuffer", "interfaces", "Resource bind info for"}, b.Kind), b.Name)
		l.title("{")
		for i := range b.Variables {
			l.variable(&b.Variables[i], i == 0)
		}
		l.blank(1)
		l.title("}")
	}
	l.blank(1)
}

const declarationWidth = 37

func offsetText(offset uint32) string {
	if offset == noSlot {
		return "N/A"
	}
	return fmt.Sprint(offset)
}

func (l *lister) variable(v *ir.DXBCVariable, isFirst bool) {
	if v.Type.Class == ir.DXBCStruct && !isFirst {
		l.comment("  ")
	}
	size, unused := fmt.Sprint(v.Size), ""
	if v.Size == 0 {
		size = "N/A"
	}
	if !v.Used {
		unused = " [unused]"
	}
	l.comment("%-*s// Offset: %4s Size: %5s%s", declarationWidth, l.declarator("  ", v.Name, &v.Type, v.Offset), offsetText(v.Offset), size, unused)
	l.objectSlots(v)
	lead := "     = "
	for words := range slices.Chunk(v.Default, ir.MaxLanes) {
		for _, w := range words {
			lead += fmt.Sprintf("0x%08x ", w)
		}
		l.comment("%s", lead)
		lead = "       "
	}
}

func (l *lister) objectSlots(v *ir.DXBCVariable) {
	var parts []string
	add := func(what string, width int, file byte, r *ir.DXBCRange) {
		if r != nil {
			last := when(r.Count > 1, fmt.Sprintf("-%c%d", file, r.First+r.Count-1))
			parts = append(parts, fmt.Sprintf("%-*s%c%d%s", width, what+when(r.Count > 1, "s")+":", file, r.First, last))
		}
	}
	add("Texture", len("Textures:  "), 't', v.Textures)
	add("Sampler", len("Samplers: "), 's', v.Samplers)
	if len(parts) > 0 {
		l.put("%*s// %s\n", len("// ")+declarationWidth, "", strings.Join(parts, ", "))
	}
}

// declarator lists the members of a struct, and returns the last line of the declaration.
func (l *lister) declarator(indent, name string, t *ir.DXBCType, offset uint32) string {
	if t.Elements > 1 {
		name += fmt.Sprintf("[%d]", t.Elements)
	}
	if t.Class != ir.DXBCStruct {
		return indent + typeName(t) + " " + name + ";"
	}
	l.comment("%s", strings.TrimRight(indent+"struct "+t.Name, " "))
	l.comment("%s{", indent)
	inner := indent + "    "
	for i := range t.Members {
		m := &t.Members[i]
		if i == 0 || m.Type.Class == ir.DXBCStruct {
			l.comment("%s", inner)
		}
		at := offset + m.Offset
		l.comment("%-*s// Offset: %4s", declarationWidth, l.declarator(inner, m.Name, &m.Type, at), offsetText(at))
	}
	l.blank(1)
	return indent + "} " + name + ";"
}

func typeName(t *ir.DXBCType) string {
	name := ir.NameOf(t.Base)
	switch t.Class {
	case ir.DXBCInterfacePointer:
		return name + " " + t.Name
	case ir.DXBCVector:
		name += fmt.Sprint(t.Columns)
	case ir.DXBCRowMajor, ir.DXBCColumnMajor:
		name += fmt.Sprintf("%dx%d", t.Rows, t.Columns)
	}
	if t.Class == ir.DXBCRowMajor {
		return "row_major " + name
	}
	return name
}

func (l *lister) bindings(bindings []ir.DXBCBinding) {
	if len(bindings) == 0 {
		return
	}
	id, idRule := "", ""
	if l.unit.Target.HasRanges() {
		id, idRule = "     ID ", "------- "
	}
	l.title("Resource Bindings:")
	l.columns("Name                                 Type  Format         Dim "+id+"     HLSL Bind  Count",
		"------------------------------ ---------- ------- ----------- "+idRule+"-------------- ------")
	for _, b := range bindings {
		file, count := b.Kind.File().Info().Name, fmt.Sprintf("%6d ", b.Count)
		place := fmt.Sprint(file, b.Slot)
		if b.Space != 0 {
			place += fmt.Sprint(",space", b.Space)
		}
		if b.Count == 0 {
			count = "unbounded "
		}
		if id != "" {
			id = fmt.Sprintf("%7s ", fmt.Sprint(strings.ToUpper(file), b.ID))
		}
		kind, format, dim := describe(b)
		l.comment("%-30s %10s %7s %11s %s%14s %s", b.Name, kind, format, dim, id, place, count)
	}
	l.blank(2)
}

var (
	bindingColumns = [...][3]string{
		ir.BindCBuffer: {"cbuffer", "NA", "NA"}, ir.BindTBuffer: {"tbuffer", "NA", "NA"}, ir.BindSampler: {"sampler", "NA", "NA"},
		ir.BindTexture: {"texture"}, ir.BindStructured: {"texture", "struct", "r/o"}, ir.BindRaw: {"texture", "byte", "r/o"},
		ir.BindRWTyped: {"UAV"}, ir.BindRWStructured: {"UAV", "struct", "r/w"}, ir.BindRWRaw: {"UAV", "byte", "r/w"},
		ir.BindAppend: {"UAV", "struct", "append"}, ir.BindConsume: {"UAV", "struct", "consume"},
		ir.BindRWStructuredCounter: {"UAV", "struct", "r/w+cnt"},
	}
	bindingDims = [...]string{"NA", "1d", "1darray", "2d", "2darray", "2dMS", "2darrayMS", "3d", "cube", "cubearray", "buf"}
)

func describe(b ir.DXBCBinding) (kind, format, dim string) {
	columns := meaning(bindingColumns[:], uint32(b.Kind))
	if b.Comparison {
		columns[0] += "_c"
	}
	if columns[1] != "" {
		return columns[0], columns[1], columns[2]
	}
	format, dim = ir.NameOf(b.Returns), nameOf(bindingDims[:], b.Dim)
	if b.Lanes > 1 {
		format += fmt.Sprint(b.Lanes)
	}
	if b.Samples > 0 {
		dim += fmt.Sprint(b.Samples)
	}
	return columns[0], format, dim
}
