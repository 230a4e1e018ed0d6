package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// CSE reuses the result of an equal instruction that has already run, in this block or around it.
// A read of changeable memory reuses a recent load or store if all in between commutes with it.
//
//	before                          after
//	%0 = mul f32 %a, %b             %0 = mul f32 %a, %b
//	%1 = mul f32 %b, %a             %2 = add f32 %0, %0
//	%2 = add f32 %0, %1
func (g Guard) CSE(c *pass.Context, f *ir.Func) {
	e := newEliminator(c, f)
	e.guard = g
	e.block(f.Body)
}

// cseOpposites also turns b - a into the negation of an earlier a - b. The two differ in the sign of a zero.
//
//	before                          after
//	%0 = sub f32 %a, %b             %0 = sub f32 %a, %b
//	%1 = sub f32 %b, %a             %1 = neg f32 %0
func cseOpposites(c *pass.Context, f *ir.Func) {
	e := newEliminator(c, f)
	e.mayNegate = !c.Unit.Options.IEEEStrict
	e.block(f.Body)
}

func newEliminator(c *pass.Context, f *ir.Func) *eliminator {
	size := 16
	for size < f.NumInstrs() {
		size *= 2
	}
	e := &eliminator{c: c, buckets: scratch.Table[int32](c.Scratch, size), accesses: scratch.List[*ir.Instr](c.Scratch, f.NumInstrs())}
	e.entries = append(scratch.List[cseEntry](c.Scratch, f.NumInstrs()+1), cseEntry{})
	return e
}

// eliminator is a chained hash table whose newest entries leave with their block.
type eliminator struct {
	c       *pass.Context
	buckets []int32
	entries []cseEntry // the first is unused, so that zero ends a chain
	// accesses lists the instructions in scope that are not movable, oldest first.
	accesses  []*ir.Instr
	mayNegate bool
	guard     Guard
}

type cseEntry struct {
	in   *ir.Instr
	hash uint32
	next int32
}

func (e *eliminator) bucket(hash uint32) *int32 { return &e.buckets[int(hash)&(len(e.buckets)-1)] }

func (e *eliminator) block(b *ir.Block) {
	entries, accesses := len(e.entries), len(e.accesses)
	for in := range b.All() {
		switch {
		case len(in.Results) > 0 && analysis.IsMovable(in):
			e.movable(in)
		case len(in.Blocks) > 0:
			if in.Op == ir.Loop { // its later stores come before the next iteration's loads
				e.accesses = append(e.accesses, in)
			}
			for _, inner := range in.Blocks {
				e.block(inner)
			}
			if in.Op != ir.Loop {
				e.accesses = append(e.accesses, in)
			}
		case !e.reuseRead(in):
			e.accesses = append(e.accesses, in)
		}
	}
	if b.Owner == nil {
		return
	}
	for _, entry := range slices.Backward(e.entries[entries:]) {
		*e.bucket(entry.hash) = entry.next
	}
	e.entries, e.accesses = e.entries[:entries], e.accesses[:accesses]
}

func (e *eliminator) movable(in *ir.Instr) {
	hash := hashInstr(in)
	if old := e.find(in, hash); old != nil {
		e.reuse(in, old)
	} else if !e.reuseOpposite(in) {
		head := e.bucket(hash)
		e.entries = append(e.entries, cseEntry{in, hash, *head})
		*head = int32(len(e.entries) - 1)
	}
}

func (e *eliminator) find(in *ir.Instr, hash uint32) *ir.Instr {
	for i := *e.bucket(hash); i != 0; i = e.entries[i].next {
		if old := e.entries[i]; old.hash == hash && sameWork(old.in, in) {
			return old.in
		}
	}
	return nil
}

func (e *eliminator) reuseOpposite(sub *ir.Instr) bool {
	if sub.Op != ir.Sub || !e.mayNegate || sub.Precise || sub.Type().Scalar == ir.F64 {
		return false
	}
	slices.Reverse(sub.Args)
	old := e.find(sub, hashInstr(sub))
	slices.Reverse(sub.Args)
	if old == nil || !e.c.Allow(sub, "negated the opposite difference") {
		return false
	}
	sub.Op, sub.Args = ir.Neg, append(sub.Args[:0], old.Result())
	return true
}

func (e *eliminator) reuse(in, old *ir.Instr) bool {
	if !e.c.Allow(in, "reused an equal instruction") {
		return false
	}
	old.Precise = old.Precise || in.Precise
	for i, r := range in.Results {
		r.ReplaceUses(old.Results[i].Use())
	}
	in.Remove()
	return true
}

// recentAccesses bounds how far back a read looks, and largestPassed the flow that it looks past.
const recentAccesses, largestPassed = 48, 64

func (e *eliminator) reuseRead(read *ir.Instr) bool {
	if len(read.Results) == 0 || !analysis.MaySpeculate(read) {
		return false
	}
	place := read.Args[0]
	if place.Path != nil && place.Path.Var != nil && place.Path.Var.Coherent {
		return false
	}
	for _, old := range slices.Backward(e.accesses[max(len(e.accesses)-recentAccesses, 0):]) {
		if old.Op == ir.Loop && analysis.AccessesShared(read) { // the loop may wait for another thread's write
			break
		}
		if sameWork(old, read) {
			return e.reuse(read, old)
		}
		if value, ok := e.storedValue(old, read); ok {
			if ok = e.c.Allow(read, "forwarded a store"); ok {
				read.Replace(value)
			}
			return ok
		}
		if lastID(old)-old.ID > largestPassed || !analysis.Commute(old, read) {
			break
		}
	}
	return false
}

// storedValue returns what a load reads if a store has just written all its lanes.
func (e *eliminator) storedValue(store, load *ir.Instr) (ir.Operand, bool) {
	if store.Op != storeFor(load.Op) || len(load.Results) > 1 || !hasSameAddress(store, load) {
		return ir.Operand{}, false
	}
	place, value := load.Args[0].Path, store.Args[len(store.Args)-1]
	written, read := lanesWritten(store), ir.Identity(load.Type().Len())
	if load.Op == ir.Load {
		read = load.Args[0].Swizzle
	}
	if read.Mask()&^written != 0 || value.Type().Scalar != load.Type().Scalar || !analysis.IsPlain(value) {
		return value, false
	}
	if place.Var != nil && (!analysis.InRange(place) || clampsStores(place)) {
		return value, false
	}
	var lanes ir.Swizzle
	for i := range read.Len() {
		lanes = lanes.Append((written & ir.FirstLanes(read.At(i))).Len())
	}
	// A UAV drops a store past its end, and rounds a texel to its format. fxc ignores both. The back
	// end does not, as it also runs on code that is not to be optimised.
	isLoweredUAV := place.Var == nil && load.Op != ir.Load
	return value.Pick(lanes), !isLoweredUAV && !e.guard.keeps(load)
}

// clampsStores reports whether a place is in a unorm or snorm UAV.
func clampsStores(place *ir.Path) bool {
	_, object := place.Object()
	return object != nil && object.Object.Norm != ir.NoNorm
}

// storeFor returns the store that has the operands of a load, and then a value.
func storeFor(load ir.Op) ir.Op {
	switch load {
	case ir.Load:
		return ir.Store
	case ir.LoadRaw:
		return ir.StoreRaw
	case ir.Fetch:
		return ir.Write
	}
	return ir.NoOp
}

// hasSameAddress reports whether a store and a load of its kind name one place, whatever their lanes.
func hasSameAddress(store, load *ir.Instr) bool {
	return store.Args[0].Path.Equal(load.Args[0].Path) &&
		slices.EqualFunc(store.Args[1:len(store.Args)-1], load.Args[1:], ir.Operand.Equal)
}

func hashInstr(in *ir.Instr) uint32 {
	hash, rest := analysis.Mix(uint32(in.Op), uint64(in.Type().Scalar)<<16), in.Args
	if in.Op.Is(ir.Commutes) && len(rest) >= 2 {
		hash, rest = analysis.Mix(hash, uint64(hashOperand(rest[0])+hashOperand(rest[1]))), rest[2:]
	}
	for _, a := range rest {
		hash = analysis.Mix(hash, uint64(hashOperand(a)))
	}
	return hash
}

func hashOperand(o ir.Operand) (hash uint32) {
	switch {
	case o.Value != nil:
		return analysis.Mix(1, uint64(o.Value.ID)<<16|uint64(o.Swizzle))
	case o.Const != nil:
		for i := range o.Len() {
			if !o.IsUndef(i) {
				hash = analysis.Mix(hash+2, o.Bits(i))
			}
		}
	case o.Path != nil:
		if hash = analysis.Mix(uint32(o.Path.File), uint64(o.Swizzle)<<8); o.Path.Var != nil {
			hash = analysis.Mix(hash, uint64(o.Path.Var.ID))
		}
		for _, x := range o.Path.Index {
			hash = analysis.Mix(hash+hashOperand(x.Dynamic), uint64(x.Offset))
		}
	}
	return hash
}

// sameWork reports whether two instructions without blocks compute the same from the same operands.
func sameWork(a, b *ir.Instr) bool {
	if a.Op != b.Op || a.Saturate != b.Saturate || len(a.Args) != len(b.Args) || !sameAttrs(a, b) ||
		!slices.EqualFunc(a.Results, b.Results, func(x, y *ir.Value) bool { return x.Type == y.Type }) {
		return false
	}
	x, y := a.Args, b.Args
	if a.Op.Is(ir.Commutes) && len(x) >= 2 && x[0].Equal(y[1]) && x[1].Equal(y[0]) {
		x, y = x[2:], y[2:]
	}
	return slices.EqualFunc(x, y, ir.Operand.Equal)
}

func sameAttrs(a, b *ir.Instr) bool { return a.Attrs == b.Attrs || *a.Attr() == *b.Attr() }
