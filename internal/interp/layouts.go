package interp

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// compareLayouts checks that two bytecodes expect the numbers of one name in one place. Runs cannot
// show that, as each program's buffers are filled by its own reflection.
func compareLayouts(want, got *Program) error {
	if want.unit.Level != ir.Registers || got.unit.Level != ir.Registers {
		return nil
	}
	wanted, found := want.layouts(), got.layouts()
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if place, ok := found[name]; ok && place != wanted[name] {
			return fmt.Errorf("the layouts differ: %s is %s, but should be %s", name, place, wanted[name])
		}
	}
	return nil
}

// layouts describes what an application has to know of each uniform and buffer, by name.
func (p *Program) layouts() map[string]string {
	places := map[string]string{}
	if info := p.unit.DXBC; info != nil && info.Reflection != nil {
		for _, b := range info.Reflection.Buffers {
			describeBuffer(places, b)
		}
	}
	if info := p.unit.D3D9; info != nil && info.Table != nil {
		for _, c := range info.Table.Constants {
			describeConstant(places, c.Name, &c.Type)
			if c.Reserved {
				places[fmt.Sprintf("the %s register of %s", c.Set.Names()[c.Set], c.Name)] = fmt.Sprint(c.Register)
			}
		}
	}
	return places
}

func describeBuffer(places map[string]string, b ir.DXBCBuffer) {
	if b.Kind == ir.LayoutInterfaces {
		return
	}
	if b.Kind == ir.LayoutElement {
		places["the stride of "+b.Name] = fmt.Sprint(b.Size)
	}
	for _, v := range b.Variables {
		name := v.Name
		if b.Kind == ir.LayoutElement {
			name = b.Name + "[]"
		}
		if reflectedNumbers(&v.Type) > 0 {
			places["the size of "+name] = fmt.Sprint(v.Size)
			describeMember(places, name, &v.Type, v.Offset)
		}
	}
}

func describeMember(places map[string]string, name string, t *ir.DXBCType, offset uint32) {
	places["the offset of "+name] = fmt.Sprint(offset)
	describeOrder(places, name, t.Class == ir.DXBCRowMajor, t.Class == ir.DXBCColumnMajor)
	for i, m := range t.Members {
		if reflectedNumbers(&m.Type) > 0 { // as in typeWalker.walk, the offsets count from the first
			describeMember(places, name+"."+m.Name, &t.Members[i].Type, offset+m.Offset-t.Members[0].Offset)
		}
	}
}

func describeConstant(places map[string]string, name string, t *ir.D3D9Type) {
	describeOrder(places, name, t.Class == ir.D3D9RowMatrix, t.Class == ir.D3D9ColumnMatrix)
	for i, m := range t.Members {
		describeConstant(places, name+"."+m.Name, &t.Members[i].D3D9Type)
	}
}

func describeOrder(places map[string]string, name string, byRows, byColumns bool) {
	if byRows {
		places["the matrix "+name] = "row_major"
	} else if byColumns {
		places["the matrix "+name] = "column_major"
	}
}
