package interp

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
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
	if info := sm4info.Of(p.unit); info != nil && info.Reflection != nil {
		for _, b := range info.Reflection.Buffers {
			describeBuffer(places, b)
		}
	}
	for _, c := range sm1info.ConstantsOf(p.unit) {
		describeConstant(places, c.Name, &c.Type)
		if c.Reserved {
			places[fmt.Sprintf("the %s register of %s", ir.NameOf(c.Set), c.Name)] = fmt.Sprint(c.Register)
		}
	}
	return places
}

func describeBuffer(places map[string]string, b sm4info.Buffer) {
	if b.Kind == sm4info.LayoutInterfaces {
		return
	}
	if b.Kind == sm4info.LayoutElement {
		places["the stride of "+b.Name] = fmt.Sprint(b.Size)
	}
	for _, v := range b.Variables {
		name := v.Name
		if b.Kind == sm4info.LayoutElement {
			name = b.Name + "[]"
		}
		if reflectedNumbers(&v.Type) > 0 {
			places["the size of "+name] = fmt.Sprint(v.Size)
			describeMember(places, name, &v.Type, v.Offset)
		}
	}
}

func describeMember(places map[string]string, name string, t *sm4info.Type, offset uint32) {
	places["the offset of "+name] = fmt.Sprint(offset)
	describeOrder(places, name, t.Class == sm4info.RowMajor, t.Class == sm4info.ColumnMajor)
	for i, m := range t.Members {
		if reflectedNumbers(&m.Type) > 0 { // as in typeWalker.walk, the offsets count from the first
			describeMember(places, name+"."+m.Name, &t.Members[i].Type, offset+m.Offset-firstOffset(t))
		}
	}
}

// firstOffset returns the offset of the first member that holds numbers. The others have none that means anything.
func firstOffset(t *sm4info.Type) uint32 {
	for i := range t.Members {
		if reflectedNumbers(&t.Members[i].Type) > 0 {
			return t.Members[i].Offset
		}
	}
	return 0
}

func describeConstant(places map[string]string, name string, t *sm1info.Type) {
	describeOrder(places, name, t.Class == sm1info.RowMatrix, t.Class == sm1info.ColumnMatrix)
	for i, m := range t.Members {
		describeConstant(places, name+"."+m.Name, &t.Members[i].Type)
	}
}

func describeOrder(places map[string]string, name string, byRows, byColumns bool) {
	if byRows {
		places["the matrix "+name] = "row_major"
	} else if byColumns {
		places["the matrix "+name] = "column_major"
	}
}
