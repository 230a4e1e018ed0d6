package regalloc

import (
	"cmp"
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// move is a Move in the making.
type move struct {
	dst *group
	// source stands for the sources of all lanes. If it is a value, temp is its register.
	source source
	temp   int
	// lanes gives the source lane for each lane written, and bits the literal.
	lanes demand
	bits  ir.Lanes

	// blockers are the moves that read what this one overwrites; waiting counts those still to come.
	blockers []*move
	waiting  int
	done     bool
	visit    int
}

func (m *move) written() ir.Mask {
	var mask ir.Mask
	for position, lane := range m.lanes {
		if lane != anyLane {
			mask |= 1 << position
		}
	}
	return mask
}

func (m *move) read() ir.Mask { return m.lanes.filled().Mask() }

// resolveMoves turns the copies that remain at each parallel copy into an ordered list of moves.
func (a *Allocation) resolveMoves() {
	order := moveOrder{Allocation: a}
	for _, s := range a.parallelCopies {
		if moves := a.splitMoves(a.mergeCopies(s)); len(moves) > 0 {
			order.run(s, moves)
		}
	}
}

// rank orders groups by their registers, and is equal for those that share one.
func (g *group) rank() int {
	if g.output != nil {
		return -1 - int(g.members[0].id)
	}
	return g.register
}

func (a *Allocation) mergeCopies(s *parallelCopy) []*move {
	var copies []slotCopy
	for _, c := range s.copies {
		src := c.src.value
		if src == nil || src.group.rank() != c.dst.value.group.rank() || c.src.lane() != c.dst.lane() {
			copies = append(copies, c)
		}
	}
	slices.SortStableFunc(copies, func(x, y slotCopy) int { return cmp.Compare(x.dst.value.group.rank(), y.dst.value.group.rank()) })
	var moves []*move
	for _, c := range copies {
		next := &move{dst: c.dst.value.group, source: c.src, temp: unassigned, lanes: noDemand()}
		if c.src.value != nil {
			next.temp = c.src.value.group.register
		}
		recent := moves[max(0, len(moves)-ir.MaxLanes):]
		if i := slices.IndexFunc(recent, func(m *move) bool { return a.mergeable(m, next) }); i >= 0 {
			next = recent[i]
			next.source.scalar = commonScalar(next.source.scalar, c.src.scalar)
		} else {
			moves = append(moves, next)
		}
		position := c.dst.lane()
		next.lanes[position], next.bits[position] = int8(c.src.lane()), uint64(c.src.bits)
	}
	return moves
}

func (a *Allocation) mergeable(m, n *move) bool {
	x, y := m.source, n.source
	typed := x.isLiteral() && a.machine.TypedLiterals
	return m.dst.rank() == n.dst.rank() && m.temp == n.temp && x.path.Equal(y.path) &&
		a.machine.class(x.scalar) == a.machine.class(y.scalar) && (!typed || x.scalar.Full() == y.scalar.Full())
}

func commonScalar(x, y ir.Scalar) ir.Scalar {
	switch {
	case x == y:
		return x
	case x.Full() == y.Full():
		return x.Full()
	}
	return ir.U32
}

// splitMoves divides each move whose swizzle cannot be encoded into several that can.
func (a *Allocation) splitMoves(moves []*move) []*move {
	if a.machine.Swizzles == nil {
		return moves
	}
	var split []*move
	for _, m := range moves {
		if m.source.isLiteral() {
			split = append(split, m)
			continue
		}
		for left := m.written(); left != 0; {
			part := *m
			part.lanes = a.machine.encodablePart(m.lanes, left)
			left &^= part.written()
			split = append(split, &part)
		}
	}
	return split
}

func (d demand) only(positions ir.Mask) demand {
	for position := range d {
		if !positions.Has(position) {
			d[position] = anyLane
		}
	}
	return d
}

// encodablePart returns d at the lowest of the positions and at some others, such that a swizzle meets it.
// One position alone can always be encoded.
func (m *Machine) encodablePart(d demand, positions ir.Mask) demand {
	lowest := positions & -positions
	for part := positions; ; part = (part - 1) & positions {
		if _, ok := m.encode(d.only(part)); ok && part&lowest != 0 {
			return d.only(part)
		}
	}
}

// moveOrder orders the moves of a parallel copy so that none overwrites what a later one reads.
type moveOrder struct {
	*Allocation
	parallel *parallelCopy
	// writers gives the move that overwrites a lane of a temporary.
	writers map[laneKey]*move
	// saved holds the lanes that break a cycle, with the move that reads them.
	saved map[laneKey]*move
	ready []*move
	visit int
}

type laneKey struct{ register, lane int }

func (o *moveOrder) run(s *parallelCopy, moves []*move) {
	o.parallel, o.writers, o.saved = s, nil, nil
	if len(moves) > 1 {
		o.findBlockers(moves)
	}
	for _, m := range moves {
		if m.waiting == 0 {
			o.ready = append(o.ready, m)
		}
	}
	o.flush()
	for _, m := range moves {
		for !m.done {
			o.saveSource(o.onCycle(m))
			o.flush()
		}
	}
}

func (o *moveOrder) findBlockers(moves []*move) {
	o.writers = map[laneKey]*move{}
	for _, m := range moves {
		for lane := range ir.MaxLanes {
			if m.dst.output == nil && m.written().Has(lane) {
				o.writers[laneKey{m.dst.register, lane}] = m
			}
		}
	}
	for _, m := range moves {
		o.eachBlocked(m, func(writer *move) {
			writer.blockers = append(writer.blockers, m)
			writer.waiting++
		})
	}
}

// eachBlocked visits, for each lane that m reads, the other move that overwrites it.
func (o *moveOrder) eachBlocked(m *move, visit func(*move)) {
	for lane := range ir.MaxLanes {
		if writer := o.writers[laneKey{m.temp, lane}]; writer != nil && writer != m && m.read().Has(lane) {
			visit(writer)
		}
	}
}

// release notes that m has read its source.
func (o *moveOrder) release(m *move) {
	o.eachBlocked(m, func(writer *move) {
		writer.blockers = slices.DeleteFunc(writer.blockers, func(b *move) bool { return b == m })
		if writer.waiting--; writer.waiting == 0 {
			o.ready = append(o.ready, writer)
		}
	})
}

func (o *moveOrder) flush() {
	for i := 0; i < len(o.ready); i++ {
		m := o.ready[i]
		m.done = true
		dst := o.pathOf(m.dst).Lanes(m.written().Swizzle())
		o.parallel.moves = append(o.parallel.moves, Move{dst, o.sourceOf(m), m.source.scalar})
		o.release(m)
	}
	o.ready = o.ready[:0]
}

func (o *moveOrder) sourceOf(m *move) ir.Operand {
	if m.source.isLiteral() {
		var written demand
		for position := range written {
			written[position] = int8(position)
		}
		return ir.Literal(m.source.scalar, m.bits[:]...).Pick(written.only(m.written()).filled())
	}
	src := ir.Operand{Path: m.source.path}
	if m.temp != unassigned {
		src.Path = o.registers[m.temp].path
	}
	src.Swizzle, _ = o.machine.encode(m.lanes) // splitMoves saw to it that there is one
	return src
}

// onCycle follows blockers from a move that cannot go yet, until it meets one again.
func (o *moveOrder) onCycle(m *move) *move {
	o.visit++
	for m.visit != o.visit {
		m.visit, m = o.visit, m.blockers[0]
	}
	return m
}

// saveSource copies what m reads to the same lanes of a free register, for m to read there.
func (o *moveOrder) saveSource(m *move) {
	lanes, class := m.read(), o.registers[m.temp].class
	n := 0
	for n < len(o.registers) && (o.registers[n].class != class || !o.isFree(n, lanes)) {
		n++
	}
	if n == len(o.registers) {
		o.addRegister(class)
	}
	whole := o.registers[m.temp].path.Lanes(ir.Identity(ir.MaxLanes))
	o.parallel.moves = append(o.parallel.moves, Move{o.registers[n].path.Lanes(lanes.Swizzle()), whole, m.source.scalar})
	o.release(m)
	m.temp = n
	if o.saved == nil {
		o.saved = map[laneKey]*move{}
	}
	for lane := range ir.MaxLanes {
		if lanes.Has(lane) {
			o.saved[laneKey{n, lane}] = m
		}
	}
}

func (o *moveOrder) isFree(n int, lanes ir.Mask) bool {
	position := o.instrs[o.parallel.in.ID].start
	for lane := range ir.MaxLanes {
		key := laneKey{n, lane}
		saved := o.saved[key]
		if lanes.Has(lane) && (o.writers[key] != nil || saved != nil && !saved.done || o.registers[n].lanes[lane].covers(position)) {
			return false
		}
	}
	return true
}
