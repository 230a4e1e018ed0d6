package isel

import (
	"cmp"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// MergeAccesses joins the loads, and the stores, of neighbouring words of a structure or of raw
// memory. A load moves up and a store down, past what [analysis.Commute] allows, and past
// accesses to other words of the same structure.
//
//	before                                after
//	%1 = load_struct f32x3 t0, %i, 0u     %1 = load_struct f32x4 t0, %i, 0u
//	%2 = load_struct f32 t0, %i, 12u
func MergeAccesses(c *pass.Context, f *ir.Func) { mergeIn(c, f.Body) }

// location is a structure, or raw memory, with the part of an offset that is no literal.
type location struct {
	op            ir.Op
	memory        viewKey
	slot          int
	element, base operandKey
	scale         uint64
}

// operandKey is equal for operands that read the same value or literal.
type operandKey struct {
	ir.Operand
	bits ir.Lanes
}

func keyOf(o ir.Operand) operandKey {
	if o.Const == nil {
		return operandKey{Operand: o}
	}
	var key operandKey
	for i := range o.Len() {
		key.bits[i] = o.Bits(i)
	}
	key.Swizzle = ir.Identity(o.Len())
	return key
}

// piece is one access to a location.
type piece struct {
	*ir.Instr
	start, end int // in bytes
}

// run is the accesses to a location that may still be merged.
type run struct {
	location
	pieces []piece
	// stale are the stores elsewhere in its memory that its loads have passed, or that may pass them.
	stale []piece
}

type merger struct {
	*pass.Context
	// open holds the runs on memory that can change, and constant those on memory that cannot.
	open, constant []*run
	runs           map[location]*run
}

func mergeIn(c *pass.Context, b *ir.Block) {
	m := merger{Context: c}
	for in := range b.All() {
		for _, inner := range in.Blocks {
			mergeIn(c, inner)
		}
		at, p, isPiece := pieceOf(in)
		m.close(func(r *run) bool {
			switch {
			case len(in.Blocks) > 0:
				return true
			case analysis.Commute(in, r.pieces[0].Instr):
				return false
			}
			return !isPiece || (r.location != at && !r.passes(at, p))
		})
		if isPiece {
			m.add(at, p)
		}
	}
	m.open = append(m.open, m.constant...)
	m.close(func(*run) bool { return true })
}

func isStore(op ir.Op) bool { return op == ir.StoreRaw || op == ir.StoreStruct }

// offsetIndex is the position of an access's byte offset among its operands.
func offsetIndex(op ir.Op) int {
	if op == ir.LoadRaw || op == ir.StoreRaw {
		return 1
	}
	return 2
}

func pieceOf(in *ir.Instr) (at location, p piece, ok bool) {
	if !isStore(in.Op) && (in.Op != ir.LoadRaw && in.Op != ir.LoadStruct || len(in.Results) != 1) {
		return at, p, false
	}
	memory := in.Args[0].Path
	if len(memory.Index) == 0 || !memory.IsConst() || (piece{Instr: in}).data().Type().Scalar == ir.F64 {
		return at, p, false
	}
	at = location{op: in.Op, memory: viewKeyOf(memory), slot: memory.Index[len(memory.Index)-1].Offset}
	if offsetIndex(in.Op) == 2 {
		at.element = keyOf(in.Args[1])
	}
	p.Instr = in
	at.base, at.scale, p.start = splitOffset(in.Args[offsetIndex(in.Op)])
	p.end = p.start + p.data().Len()*cblayout.Word
	return at, p, p.start%cblayout.Word == 0
}

func (p piece) readsConstant() bool {
	return analysis.MemoryOf(p.Instr, p.Args[0].Path) == analysis.ReadOnly
}

// data returns what a piece stores or loads.
func (p piece) data() ir.Operand {
	if isStore(p.Op) {
		return p.Args[len(p.Args)-1]
	}
	return p.Result()
}

// splitOffset reads an offset as base * scale + constant.
func splitOffset(o ir.Operand) (base operandKey, scale uint64, constant int) {
	const deepest = 4
	factor, addend := uint32(1), uint32(0)
	for range deepest {
		def := o.Def()
		if def == nil || !def.Op.Is(ir.PerLane) || def.Args[0].Type().Scalar.Full() != def.Args[0].Type().Scalar {
			break
		}
		literal := func(i int) bool { return def.Args[i].Const != nil }
		arg := func(i int) uint32 { return uint32(def.Args[i].Pick(o.Swizzle).Bits(0)) }
		switch {
		case def.Op == ir.Convert && def.Args[0].Type().Scalar.In(ir.Ints):
		case def.Op == ir.Add && literal(1):
			addend += factor * arg(1)
		case def.Op == ir.Mul && literal(1):
			factor *= arg(1)
		case def.Op == ir.Shl && literal(1):
			factor <<= arg(1) & 31
		case def.Op == ir.Mad && literal(1) && literal(2):
			factor, addend = factor*arg(1), addend+factor*arg(2)
		default:
			return keyOf(o), uint64(factor), int(int32(addend))
		}
		o = def.Args[0].Pick(o.Swizzle)
	}
	if o.Const != nil {
		return operandKey{}, 0, int(int32(addend + factor*uint32(o.Bits(0))))
	}
	return keyOf(o), uint64(factor), int(int32(addend))
}

// passes reports whether the run may go on past an access to the same memory. Different words
// of a structure are apart whatever the elements are.
func (r *run) passes(at location, p piece) bool {
	isComparable := at.memory == r.memory && at.slot == r.slot && at.base == r.base && at.scale == r.scale
	switch {
	case !isComparable || len(r.stale) >= longestRun:
		return false
	case isStore(r.op):
		return !slices.ContainsFunc(r.pieces, p.overlaps)
	}
	r.stale = append(r.stale, p)
	return true
}

const longestRun, mostOpen = 64, 32 // keep the scans short

func (m *merger) add(at location, p piece) {
	if m.runs == nil {
		m.runs = map[location]*run{}
	}
	r := m.runs[at]
	if r != nil && (len(r.pieces) == longestRun || slices.ContainsFunc(r.stale, p.overlaps) || isStore(at.op) && slices.ContainsFunc(r.pieces, p.overlaps)) {
		m.merge(r)
	}
	switch {
	case r != nil:
	case p.readsConstant():
		r = &run{location: at}
		m.runs[at], m.constant = r, append(m.constant, r)
	default:
		m.close(func(r *run) bool { return len(m.open) == mostOpen && r == m.open[0] })
		r = &run{location: at}
		m.runs[at], m.open = r, append(m.open, r)
	}
	if len(r.pieces) == 0 && !isStore(r.op) {
		r.stale = m.unsettledStores(at)
	}
	r.pieces = append(r.pieces, p)
}

// unsettledStores lists the stores to a location's memory that may yet move down, past a load of it.
func (m *merger) unsettledStores(at location) (stores []piece) {
	for _, r := range m.open {
		if isStore(r.op) && r.memory == at.memory {
			stores = append(stores, r.pieces...)
		}
	}
	return stores
}

func (p piece) overlaps(q piece) bool { return p.start < q.end && q.start < p.end }

func (m *merger) close(ends func(*run) bool) {
	var still []*run
	for _, r := range m.open {
		if !ends(r) {
			still = append(still, r)
			continue
		}
		m.merge(r)
		delete(m.runs, r.location)
	}
	m.open = still
}

// merge covers the pieces of a run, from the lowest up, with accesses of up to four words.
func (m *merger) merge(r *run) {
	pieces := r.pieces
	r.pieces, r.stale = nil, nil
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(a.start, b.start) })
	for len(pieces) > 0 {
		n := 1
		for n < len(pieces) && pieces[n].end-pieces[0].start <= cblayout.Register && canShare(pieces[0], pieces[n]) &&
			(!isStore(r.op) || pieces[n].start == pieces[n-1].end) {
			n++
		}
		if n > 1 && isStore(r.op) {
			m.mergeStores(pieces[:n])
		} else if n > 1 {
			m.mergeLoads(pieces[:n])
		}
		pieces = pieces[n:]
	}
}

// canShare reports whether two pieces can be lanes of one value, if need be through a bitcast.
// The word before a base stays apart from those after it: where the base is zero, its offset
// wraps, and an access that starts there is out of range as a whole.
func canShare(a, b piece) bool {
	const castable = 1<<ir.F32 | 1<<ir.I32 | 1<<ir.U32
	if (a.start < 0) != (b.start < 0) {
		return false
	}
	s, t := a.data().Type().Scalar, b.data().Type().Scalar
	return s == t || s.In(castable) && t.In(castable)
}

func byPosition(a, b piece) int { return cmp.Compare(a.ID, b.ID) }

func castTo(b *ir.Builder, s ir.Scalar, o ir.Operand) ir.Operand {
	switch o = o.Resolved(); {
	case o.Type().Scalar == s:
		return o
	case o.Const != nil:
		return mapLiteral(s, o, func(bits uint32) uint32 { return bits })
	}
	return b.Emit(ir.Bitcast, s.X(o.Len()), o)
}

func (m *merger) mergeLoads(pieces []piece) {
	first, lowest := slices.MinFunc(pieces, byPosition), pieces[0]
	if !m.Allow(first.Instr, "merge loads") {
		return
	}
	b, args, end := ir.Before(first.Instr), slices.Clone(first.Args), 0
	offset := &args[offsetIndex(first.Op)]
	if def := lowest.Args[offsetIndex(first.Op)].Def(); def == nil || def.ID < first.ID {
		*offset = lowest.Args[offsetIndex(first.Op)]
	} else {
		*offset = b.Op(ir.Add, *offset, ir.Literal(offset.Type().Scalar, uint64(uint32(lowest.start-first.start))))
	}
	for _, p := range pieces {
		end = max(end, p.end)
	}
	whole := b.Emit(first.Op, lowest.Type().Scalar.X((end-lowest.start)/cblayout.Word), args...)
	for _, p := range pieces {
		lanes := ir.FirstLanes(p.Type().Len()) << ((p.start - lowest.start) / cblayout.Word)
		p.Results[0].ReplaceUses(castTo(b, p.Type().Scalar, whole.Pick(lanes.Swizzle())))
	}
	for _, p := range pieces {
		p.Remove()
	}
}

func (m *merger) mergeStores(pieces []piece) {
	last := slices.MaxFunc(pieces, byPosition)
	if !m.Allow(last.Instr, "merge stores") {
		return
	}
	b, args := ir.Before(last.Instr), slices.Clone(pieces[0].Args)
	var values []ir.Operand
	for _, p := range pieces {
		values = append(values, castTo(b, pieces[0].data().Type().Scalar, p.data()))
	}
	args[len(args)-1] = b.Vec(values...)
	b.Do(last.Op, args...)
	for _, p := range pieces {
		p.Remove()
	}
}
