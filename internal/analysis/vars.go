package analysis

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// IdentityTable returns the unit's table of the four unit vectors, which it adds if there is none.
func IdentityTable(u *ir.Unit) *ir.Var {
	const name = "$identity" // no name in HLSL
	if at := slices.IndexFunc(u.Vars, func(v *ir.Var) bool { return v.Name == name && v.Storage == ir.Constant }); at >= 0 {
		return u.Vars[at]
	}
	v := &ir.Var{Name: name, Storage: ir.Constant, Type: ir.ArrayOf(ir.TypeOf(ir.F32.X(ir.MaxLanes)), ir.MaxLanes)}
	v.Init = make([]uint64, ir.MaxLanes*ir.MaxLanes)
	for i := range ir.MaxLanes {
		v.Init[i*(ir.MaxLanes+1)] = ir.Encode(ir.F32, 1)
	}
	u.Vars = append(u.Vars, v)
	return v
}

// UsedExtent returns the slot after the last of a variable that the frozen interface uses.
func UsedExtent(v *ir.Var) int {
	if len(v.Used) == 0 {
		return 0
	}
	last := v.Used[len(v.Used)-1]
	return last.First + last.Count
}

// FxcExtent is [UsedExtent] without the slots that fxc would not bind.
func FxcExtent(v *ir.Var) int {
	extent := UsedExtent(v)
	for extent > 0 && !v.UsedByFxc(extent-1) {
		extent--
	}
	return extent
}

// Reserves reports whether a variable's register clauses name a register of a set, such as "b".
func Reserves(v *ir.Var, set string) bool {
	return slices.ContainsFunc(v.Registers, func(r ir.Reservation) bool { return r.Set == set && r.Index != nil })
}

// FitsBoolRegister reports whether a uniform's register clauses leave Direct3D 9 free to put it in a b register.
func FitsBoolRegister(v *ir.Var) bool { return Reserves(v, "b") || !Reserves(v, "c") }
