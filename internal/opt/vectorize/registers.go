package vectorize

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// registers predicts which lanes the allocator will keep in one register. A wrong guess costs a
// move, never a wrong result.
type registers struct {
	firstCell []cellID // by value ID
	cells     []cell   // the first is unused
	// united lists the unions since the last call of keepUnions.
	united []union
	lives  []life
}

type cellID int32

// cell is one lane of one value.
type cell struct {
	// head names the register. Its cells are linked from there by next.
	head, next cellID
	size       int32 // of the register, at its head
	// writtenAtEnd says that the cell is written at the end of a branch or loop.
	writtenAtEnd bool
	// isClobbered says that the cell is written even if nothing reads it.
	isClobbered bool
	// writer is nil for a function's parameter, and reader for a lane that is never read.
	writer, reader *pack
}

// cellSet holds the cells of one operand.
type cellSet struct {
	ids [ir.MaxLanes]cellID
	n   int
}

func (s *cellSet) all() []cellID { return s.ids[:s.n] }

func (s *cellSet) add(id cellID) {
	if s.n < ir.MaxLanes && !slices.Contains(s.all(), id) {
		s.ids[s.n] = id
		s.n++
	}
}

func (r *registers) addCells(value *ir.Value, writer *pack, atEnd bool) {
	first, n := cellID(len(r.cells)), value.Type.Len()
	r.firstCell[value.ID] = first
	for i := range n {
		r.cells = append(r.cells, cell{head: first, next: first + cellID(i) + 1, size: int32(n), writer: writer, writtenAtEnd: atEnd})
		r.cells[len(r.cells)-1].isClobbered = writer != nil && target.KindOf(writer.in.Op) == target.TextureOp
	}
	r.cells[len(r.cells)-1].next = 0
}

func (r *registers) together(a, b cellID) bool { return r.cells[a].head == r.cells[b].head }

// life is the times at which a cell holds its value: from is included, and to is not.
type life struct{ from, to int32 }

func (c *cell) life() (l life) {
	if w := c.writer.find(); w != nil {
		l.from = w.time
		if c.writtenAtEnd {
			l.from += w.span
		}
	}
	l.to = max(c.reader.find().time, l.from+1)
	return l
}

type union struct{ head, tail, other cellID }

// unite puts two cells' registers together, unless more than four lanes would be live at once.
func (r *registers) unite(a, b cellID) bool {
	const largestRegister = 24
	a, b = r.cells[a].head, r.cells[b].head
	size := r.cells[a].size + r.cells[b].size
	if a == b {
		return true
	}
	if size > largestRegister || (size > ir.MaxLanes && !r.fit(a, b)) {
		return false
	}
	tail := a
	for r.cells[tail].next != 0 {
		tail = r.cells[tail].next
	}
	r.united = append(r.united, union{a, tail, b})
	r.rename(b, a)
	r.cells[tail].next, r.cells[a].size = b, size
	return true
}

func (r *registers) rename(from, head cellID) {
	for id := from; id != 0; id = r.cells[id].next {
		r.cells[id].head = head
	}
}

// fit reports whether no more than four cells of two registers are ever live at once.
func (r *registers) fit(a, b cellID) bool {
	r.lives = r.lives[:0]
	for _, id := range [...]cellID{a, b} {
		for ; id != 0; id = r.cells[id].next {
			if c := &r.cells[id]; c.reader != nil {
				r.lives = append(r.lives, c.life())
			} else if c.isClobbered {
				r.lives = append(r.lives, life{c.writer.time, c.writer.time + 1})
			}
		}
	}
	for _, l := range r.lives {
		live := 0
		for _, m := range r.lives {
			if m.from <= l.from && l.from < m.to {
				live++
			}
		}
		if live > ir.MaxLanes {
			return false
		}
	}
	return true
}

func (r *registers) stillFits(id cellID) bool {
	head := r.cells[id].head
	return r.cells[head].size <= ir.MaxLanes || r.fit(head, 0)
}

func (r *registers) keepUnions() { r.united = r.united[:0] }

func (r *registers) undoUnions() {
	for _, u := range slices.Backward(r.united) {
		r.cells[u.tail].next = 0
		r.cells[u.head].size -= r.cells[u.other].size
		r.rename(u.other, u.other)
	}
	r.keepUnions()
}

// uniteParts lets a vec share the registers of its parts where they fit, and returns the parts' cells.
func (v *vectorizer) uniteParts(vec *ir.Instr) (parts cellSet) {
	defer v.keepUnions()
	own := v.firstCell[vec.Results[0].ID]
	var sources [ir.MaxLanes]column
	n := 0
	for _, part := range vec.Args {
		for i := range part.Len() {
			sources[n] = v.sourceOf(part.Lane(i))
			if sources[n].kind == temporary {
				parts.add(sources[n].cell)
			}
			n++
		}
	}
	for _, id := range parts.all() {
		if !v.together(own, id) {
			v.takeOver(own, sources[:n], v.cells[id].head)
		}
	}
	return parts
}

// takeOver tries to make the cells of one register stand for the lanes of a vec that copy them.
func (v *vectorizer) takeOver(own cellID, sources []column, head cellID) {
	type saved struct {
		id   cellID
		cell cell
	}
	var buffer [2 * ir.MaxLanes]saved
	undo := buffer[:0]
	for i, s := range sources {
		lane := &v.cells[own+cellID(i)]
		if s.kind != temporary || v.cells[s.cell].head != head || lane.reader == nil {
			continue
		}
		part := &v.cells[s.cell]
		undo = append(undo, saved{own + cellID(i), *lane}, saved{s.cell, *part})
		if lane.life().to > part.life().to {
			part.reader = lane.reader
		}
		lane.reader = nil
	}
	if !v.unite(own, head) {
		for _, s := range slices.Backward(undo) {
			v.cells[s.id] = s.cell
		}
	}
}

// cellsOfColumn returns the cells that members read as their operand i.
func (v *vectorizer) cellsOfColumn(members []member, i int) (cells cellSet) {
	for _, m := range members {
		for lane := range m.args[i].Len() {
			cells.add(v.sourceOf(m.args[i].Lane(lane)).cell)
		}
	}
	return cells
}
