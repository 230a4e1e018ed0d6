package analysis

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// AccessesShared reports whether in reads or writes memory that other threads may write: a UAV or groupshared memory.
func AccessesShared(in *ir.Instr) bool {
	return in.Op.Is(ir.ReadsMemory|ir.WritesMemory) && slices.ContainsFunc(in.Args, func(o ir.Operand) bool {
		return o.Path != nil && MemoryOf(in, o.Path) == Shared
	})
}

// IsSharedStore reports whether in is a write to a UAV or to groupshared memory, other than an atomic.
func IsSharedStore(in *ir.Instr) bool {
	return (in.Op == ir.Store || in.Op == ir.StoreRaw || in.Op == ir.Write) && MemoryOf(in, in.Args[0].Path) == Shared
}

// AccessesResource reports whether in reads or writes a texture, a buffer or shared memory.
func AccessesResource(in *ir.Instr) bool {
	if in.Op == ir.Barrier || in.Op == ir.Emit {
		return true
	}
	for _, a := range in.Args {
		if a.Path == nil || a.Path.Var == nil {
			continue
		}
		if object, _ := a.Path.Object(); object != nil && in.Op != ir.Copy || a.Path.Var.Storage == ir.Shared {
			return true
		}
	}
	return false
}

// IsGroupSync reports whether in is a barrier that waits for the whole thread group.
func IsGroupSync(in *ir.Instr) bool { return in.Op == ir.Barrier && in.Attr().GroupSync }

// InRange reports whether every constant index of a path is within its array.
func InRange(p *ir.Path) bool {
	_, ok := p.Slot()
	return ok
}

// IndexesSpread reports whether in loads or stores a part of a spread variable that is picked at run time.
func IndexesSpread(in *ir.Instr) bool {
	if in.Op != ir.Load && in.Op != ir.Store {
		return false
	}
	p := in.Args[0].Path
	return p.Var != nil && p.Var.Spread && len(p.Index) == 1 && !p.IsConst() && p.Var.Type.Len >= 1 && p.Var.Type.Len <= ir.MaxLanes
}

// GradientOperand returns the operand whose neighbours a derivative op reads.
func GradientOperand(in *ir.Instr) ir.Operand {
	if in.Op.Is(ir.PerLane) {
		return in.Args[0]
	}
	return in.Args[2]
}

// IsResourceRange reports whether an index into t may run on into the next range of resources, as fxc lets it.
func IsResourceRange(p *target.Profile, t *ir.Type) bool {
	return p.HasRanges() && t.Innermost().Kind == ir.ObjectKind
}

// NamesThread reports whether an index is the thread's number within its group.
func NamesThread(u *ir.Unit, index ir.Operand) bool {
	def := index.Def()
	if def != nil && def.Op == ir.Convert && def.Args[0].Type().Scalar.In(ir.Ints) && def.Type().Scalar == def.Type().Scalar.Full() {
		index = def.Args[0].Pick(index.Swizzle)
		def = index.Def()
	}
	if def == nil || def.Op != ir.Load || def.Args[0].Path.Var.Storage != ir.Input || def.Args[0].Pick(index.Swizzle).Swizzle != ir.Pick(0) {
		return false
	}
	p := def.Args[0].Path
	slot, inRange := p.Slot()
	if !inRange || !p.IsConst() {
		return false
	}
	value, threads := target.SystemValueOf(p.Var.Varyings()[slot].Semantic), u.Stage.Threads
	return value == target.GroupIndex || (value == target.GroupThreadID && threads[1]*threads[2] == 1)
}

// IsOrderedByBarriers reports whether in touches something that other threads can: shared memory, a UAV or its counter.
func IsOrderedByBarriers(in *ir.Instr) bool {
	return AccessesShared(in) || in.Op == ir.CounterInc || in.Op == ir.CounterDec
}
