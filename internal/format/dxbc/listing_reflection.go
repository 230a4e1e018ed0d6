package dxbc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

func (l *lister) buffers(buffers []sm4info.Buffer) {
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

func (l *lister) variable(v *sm4info.Variable, isFirst bool) {
	if v.Type.Class == sm4info.Struct && !isFirst {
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

func (l *lister) objectSlots(v *sm4info.Variable) {
	var parts []string
	add := func(what string, width int, file byte, r *sm4info.Range) {
		if r != nil {
			last := when(r.Count > 1, fmt.Sprintf("-%c%d", file, r.First+r.Count-1))
			parts = append(parts, fmt.Sprintf("%-*s%c%d%s", width, what+when(r.Count > 1, "s")+": ", file, r.First, last))
		}
	}
	add("Texture", len("Textures:  "), 't', v.Textures)
	add("Sampler", len("Sampler: "), 's', v.Samplers)
	if len(parts) > 0 {
		l.put("%*s// %s\n", len("// ")+declarationWidth, "", strings.Join(parts, ", "))
	}
}

// declarator lists the members of a struct, and returns the last line of the declaration.
func (l *lister) declarator(indent, name string, t *sm4info.Type, offset uint32) string {
	if t.Elements > 1 {
		name += fmt.Sprintf("[%d]", t.Elements)
	}
	if t.Class != sm4info.Struct {
		return indent + typeName(t) + " " + name + ";"
	}
	l.comment("%s", strings.TrimRight(indent+"struct "+t.Name, " "))
	l.comment("%s{", indent)
	inner := indent + "    "
	for i := range t.Members {
		m := &t.Members[i]
		if i == 0 || m.Type.Class == sm4info.Struct {
			l.comment("%s", inner)
		}
		at := offset + m.Offset
		l.comment("%-*s// Offset: %4s", declarationWidth, l.declarator(inner, m.Name, &m.Type, at), offsetText(at))
	}
	l.blank(1)
	return indent + "} " + name + ";"
}

func typeName(t *sm4info.Type) string {
	name := ir.NameOf(t.Base)
	switch t.Class {
	case sm4info.InterfacePointer:
		return name + " " + t.Name
	case sm4info.Vector:
		name += fmt.Sprint(t.Columns)
	case sm4info.RowMajor, sm4info.ColumnMajor:
		name += fmt.Sprintf("%dx%d", t.Rows, t.Columns)
	}
	if t.Class == sm4info.RowMajor {
		return "row_major " + name
	}
	return name
}

func (l *lister) bindings(bindings []sm4info.Binding) {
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
		if b.Unused {
			count += " [unused]"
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
		sm4info.BindCBuffer: {"cbuffer", "NA", "NA"}, sm4info.BindTBuffer: {"tbuffer", "NA", "NA"}, sm4info.BindSampler: {"sampler", "NA", "NA"},
		sm4info.BindTexture: {"texture"}, sm4info.BindStructured: {"texture", "struct", "r/o"}, sm4info.BindRaw: {"texture", "byte", "r/o"},
		sm4info.BindRWTyped: {"UAV"}, sm4info.BindRWStructured: {"UAV", "struct", "r/w"}, sm4info.BindRWRaw: {"UAV", "byte", "r/w"},
		sm4info.BindAppend: {"UAV", "struct", "append"}, sm4info.BindConsume: {"UAV", "struct", "consume"},
		sm4info.BindRWStructuredCounter: {"UAV", "struct", "r/w+cnt"},
	}
	bindingDims = [...]string{"NA", "1d", "1darray", "2d", "2darray", "2dMS", "2darrayMS", "3d", "cube", "cubearray", "buf"}
)

func describe(b sm4info.Binding) (kind, format, dim string) {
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
