// Package analysis answers questions about IR for the optimiser and the back ends. It changes no instruction.
package analysis

import (
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Memory says who can change what a path names.
type Memory uint8

// The kinds of memory.
const (
	ReadOnly Memory = iota // uniforms, inputs, tables and read-only resources
	Private                // locals, statics and outputs
	Shared                 // groupshared variables and UAVs
)

// MemoryOf classifies what in accesses through a path.
func MemoryOf(in *ir.Instr, p *ir.Path) Memory {
	if p.Var == nil {
		switch info := p.File.Info(); {
		case info.Shared, target.HoldsSRVs(p.File) && readsWords(in) && buffersAlias(in):
			return Shared
		case info.ReadOnly:
			return ReadOnly
		}
		return Private
	}
	object, t := p.Object()
	touchesContents := object != nil && (len(object.Index) < len(p.Index) || in.Op != ir.Copy && in.Op != ir.Call)
	switch s := p.Var.Storage; {
	case s == ir.Shared, touchesContents && t.Object.Kind.IsUAV():
		return Shared
	case touchesContents && (t.Object.Kind == ir.RawBuffer || t.Object.Kind == ir.StructuredBuffer) && buffersAlias(in):
		return Shared
	case s == ir.Uniform, s == ir.Input, s == ir.Constant:
		return ReadOnly
	}
	return Private
}

// buffersAlias reports whether a raw or structured SRV may be a view of what a UAV writes.
// As in fxc, a typed one never is.
func buffersAlias(in *ir.Instr) bool {
	return in.Parent != nil && in.Parent.Func.BuffersAlias
}

// readsWords reports whether in is a load of a raw or structured buffer at the level of offsets.
func readsWords(in *ir.Instr) bool { return in.Op.Is(ir.ReadsMemory) && in.Op != ir.Fetch }

// RegisterLoaded returns the path of a load of a uniform, an input or a table, which instructions
// can read in place. It is nil for anything else.
func RegisterLoaded(in *ir.Instr) *ir.Path {
	if in.Op != ir.Load || len(in.Results) != 1 {
		return nil
	}
	p := in.Args[0].Path
	if object, _ := p.Object(); object != nil || MemoryOf(in, p) != ReadOnly {
		return nil
	}
	return p
}

// IsMovable reports whether in depends on its operands alone and has no effect, so that it may go
// anywhere that they are defined. If it is a derivative, see [MayEnter] too.
func IsMovable(in *ir.Instr) bool {
	if !MaySpeculate(in) {
		return false
	}
	for i := range in.Args {
		// A pure op asks a UAV only for its size. An object in a local may yet be reassigned.
		if p := in.Args[i].Path; p != nil {
			if m := MemoryOf(in, p); m == Private || m == Shared && !in.Op.Is(ir.Pure) {
				return false
			}
		}
	}
	return true
}

// MaySpeculate reports whether in may run where it would not have: whether it may leave a block
// upwards, given that it commutes with what it passes. Reads out of range are harmless in Direct3D.
func MaySpeculate(in *ir.Instr) bool {
	flags := in.Op.Info().Flags
	return flags&(ir.Pure|ir.ReadsMemory) != 0 && flags&(ir.WritesMemory|ir.HasEffect) == 0
}

// IndexesDescriptors reports whether in picks a resource at run time. Direct3D 12 may remove the device
// if that index is invalid, so in must not run where the source guards against that.
func IndexesDescriptors(in *ir.Instr) bool {
	for _, a := range in.Args {
		if a.Path == nil {
			continue
		}
		if object, _ := a.Path.Object(); (object != nil && !object.IsConst()) || indexesBuffers(a.Path) {
			return true
		}
	}
	return false
}

// indexesBuffers reports whether p picks one of an array of ConstantBuffer<T> or TextureBuffer<T> at run time.
func indexesBuffers(p *ir.Path) bool {
	if p.Var == nil || p.Var.Wrapper == ir.NoBuffer {
		return false
	}
	for t, steps := p.Var.Type, p.Index; t.Kind == ir.ArrayKind && len(steps) > 0; t, steps = t.Elem, steps[1:] {
		if !steps[0].IsConst() {
			return true
		}
	}
	return false
}

// MayEnter reports whether in may sink into a nested block. A derivative stays where its
// neighbouring pixels are sure to run it too.
func MayEnter(in *ir.Instr) bool { return IsMovable(in) && !in.Op.Is(ir.Derivative) }

// Commute reports whether two instructions of one block may swap, apart from the values that one
// defines and the other reads. An if, switch or loop stands for all that it contains.
func Commute(a, b *ir.Instr) bool {
	switch {
	case a.Op.Is(ir.Terminator) || b.Op.Is(ir.Terminator):
		return false
	case MayEnter(a) || MayEnter(b):
		return true
	case len(a.Blocks) > 0:
		return commutesWithAll(b, a)
	case len(b.Blocks) > 0:
		return commutesWithAll(a, b)
	case IsMovable(a) || IsMovable(b):
		return true
	case ordersAll(a) || ordersAll(b):
		return !ordersAgainst(a, b) && !ordersAgainst(b, a)
	}
	return !clobbers(a, b) && !clobbers(b, a)
}

// commutesWithAll reports whether in commutes with all that owner contains, and no jump leaves owner.
func commutesWithAll(in, owner *ir.Instr) bool {
	return !AnyInside(owner, func(x *ir.Instr) bool {
		if x.Op.Is(ir.Terminator) {
			return !Within(x.Destination(), owner)
		}
		return len(x.Blocks) == 0 && !Commute(in, x)
	})
}

// Within reports whether in is outer or is nested in it. in may be nil.
func Within(in, outer *ir.Instr) bool {
	for ; in != nil; in = in.Parent.Owner {
		if in == outer {
			return true
		}
	}
	return false
}

// ordersAll reports whether in is a fence: its effect is more than a write to one path.
func ordersAll(in *ir.Instr) bool {
	return in.Op.Is(ir.HasEffect) && (in.Op.Is(ir.ReadsMemory) || !in.Op.Is(ir.WritesMemory))
}

func ordersAgainst(fence, other *ir.Instr) bool {
	if !ordersAll(fence) {
		return false
	}
	if fence.Op == ir.Call || other.Op.Is(ir.HasEffect) {
		return true
	}
	for _, a := range other.Args {
		if a.Path == nil {
			continue
		}
		if m := MemoryOf(other, a.Path); m == Shared || (m == Private && fence.Op.Meaning() == ir.Emit) {
			return true
		}
	}
	return false
}

// clobbers reports whether writer may change what other accesses. Ops write their first operand.
func clobbers(writer, other *ir.Instr) bool {
	if !writer.Op.Is(ir.WritesMemory) {
		return false
	}
	for _, a := range other.Args {
		if a.Path != nil && mayOverlap(writer, writer.Args[0], other, a) {
			return true
		}
	}
	return false
}

// mayOverlap reports whether path operands of two instructions may name the same changeable lane.
// A dynamic index overlaps every sibling. Any two UAVs may be views of one resource, whatever the flags
// say, and so may a UAV and an SRV that [MemoryOf] calls shared.
func mayOverlap(inA *ir.Instr, a ir.Operand, inB *ir.Instr, b ir.Operand) bool {
	p, q := a.Path, b.Path
	memory := MemoryOf(inA, p)
	if memory == ReadOnly || memory != MemoryOf(inB, q) {
		return false
	}
	if p.Var != q.Var || p.File != q.File {
		return mayAlias(p, memory) && mayAlias(q, memory) ||
			p.Var != nil && q.Var != nil && (p.Var.Storage == ir.Param || q.Var.Storage == ir.Param)
	}
	if memory == Shared && mayAlias(p, memory) && (p.Var == nil || p.Var.Type.Kind != ir.ObjectKind) {
		return true
	}
	if target.HoldsGroupShared(p.File) { // the place within it is given by other operands
		return p.Equal(q)
	}
	for i := range min(len(p.Index), len(q.Index)) {
		if x, y := p.Index[i], q.Index[i]; x.Offset != y.Offset && x.Dynamic.Equal(y.Dynamic) {
			return false
		}
	}
	return a.Swizzle == 0 || b.Swizzle == 0 || a.Swizzle.Mask()&b.Swizzle.Mask() != 0
}

// mayAlias reports whether p is a view of a resource that can change. Groupshared memory is no view.
func mayAlias(p *ir.Path, memory Memory) bool {
	isGroupShared := target.HoldsGroupShared(p.File) || (p.Var != nil && p.Var.Storage == ir.Shared)
	return memory == Shared && !isGroupShared
}
