package analysis

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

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

// IsUniformLoad reports whether o is loaded by a constant path from a uniform that the application
// sets. On Direct3D 9 such a value could be in a b or i register.
func IsUniformLoad(o ir.Operand) bool {
	if o.Def() == nil || o.Def().Op != ir.Load {
		return false
	}
	p := o.Def().Args[0].Path
	return p.Var != nil && p.Var.Storage == ir.Uniform && !p.Var.Computed && p.IsConst()
}
