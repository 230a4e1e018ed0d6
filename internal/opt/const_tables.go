package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// constTables turns a local or static that only ever holds literals into a constant table, which
// takes no instructions to fill. Equal tables become one.
//
//	before                              after
//	store $t[0], 1.0                    @t = const [2 x f32] = (1.0, 4.0)
//	store $t[1], 4.0                    %0 = load f32 @t[%i]
//	%0 = load f32 $t[%i]
func constTables(c *pass.Context, u *ir.Unit) {
	if !hasStatics(u) && !slices.ContainsFunc(u.Funcs, func(f *ir.Func) bool { return len(f.Locals) > 0 }) {
		return
	}
	tables := scratch.Table[table](c.Scratch, c.NumVars)
	var indexed []*ir.Var
	for _, f := range u.Funcs {
		for in := range f.Body.Walk() {
			for i, a := range in.Args {
				if a.Path == nil || a.Path.Var.Storage != ir.Local && a.Path.Var.Storage != ir.Static {
					continue
				}
				t := &tables[a.Path.Var.ID]
				if writesVariable(in, i) {
					t.varies = t.varies || !t.fill(in, len(u.Funcs) == 1)
				} else if t.reads = append(t.reads, &in.Args[i]); !a.Path.IsConst() && t.indexedAt == nil {
					t.indexedAt, indexed = in, append(indexed, a.Path.Var)
				}
			}
		}
	}
	byContents := map[uint32]*ir.Var{}
	for _, v := range indexed {
		if t := &tables[v.ID]; !t.varies && !v.Type.HasObjects() && (v.Storage == ir.Static || len(t.stores) > 0) &&
			c.Allow(t.indexedAt, "made a constant table") {
			t.freeze(u, v, byContents)
		}
	}
}

// table gathers the accesses to a variable.
type table struct {
	varies bool
	// bits and isSet go by component. They are nil until the first store.
	bits      []uint64
	isSet     []bool
	stores    []*ir.Instr
	reads     []*ir.Operand
	indexedAt *ir.Instr
	// inFlow is set once a store is in a branch or a loop.
	inFlow bool
}

// fill enters a store, and reports whether the variable is still a table. A lane keeps one value,
// except that it may be set anew on the way to the first read.
func (t *table) fill(store *ir.Instr, inOnlyFunc bool) bool {
	if store.Op != ir.Store {
		return false
	}
	place, value := store.Args[0], store.Args[1]
	v := place.Path.Var
	slot, _, isExact := analysis.ExactSlot(place.Path)
	if !isExact || value.Const == nil || v.Type.Slots() > maxTrackedSlots {
		return false
	}
	if t.bits == nil {
		t.bits, t.isSet = make([]uint64, v.Type.Components()), make([]bool, v.Type.Components())
		copy(t.bits, v.Init)
	}
	t.stores, t.inFlow = append(t.stores, store), t.inFlow || store.Parent.Owner != nil
	mayChange := !t.inFlow && len(t.reads) == 0 && (inOnlyFunc || v.Storage == ir.Local)
	for i := range value.Len() {
		n := v.Type.ComponentAt(slot, place.Swizzle.At(i))
		if value.IsUndef(i) {
			continue
		}
		if (t.isSet[n] || v.Storage == ir.Static) && t.bits[n] != value.Bits(i) && !mayChange {
			return false
		}
		t.bits[n], t.isSet[n] = value.Bits(i), true
	}
	return true
}

// freeze lets the reads of v go to a constant. dce then removes v.
func (t *table) freeze(u *ir.Unit, v *ir.Var, byContents map[uint32]*ir.Var) {
	if t.bits == nil {
		t.bits = v.Init
	}
	var hash uint32
	for _, bits := range t.bits {
		hash = analysis.Mix(hash+1, bits)
	}
	constant := byContents[hash]
	if constant == nil || !constant.Type.SameLayout(v.Type) || !slices.Equal(constant.Init, t.bits) {
		constant = &ir.Var{Name: v.Name, Storage: ir.Constant, Type: v.Type, Init: t.bits, Pos: v.Pos}
		byContents[hash], u.Vars = constant, append(u.Vars, constant)
	}
	for _, read := range t.reads {
		read.Path = constant.Path().With(read.Path.Index...)
	}
	for _, store := range t.stores {
		store.Remove()
	}
}
