package lower

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// tables is the immediate constant buffer. Narrow tables lie side by side in its rows.
type tables struct {
	rows   [][ir.MaxLanes]uint64
	places map[*ir.Var]tablePlace
	// free is where the last table left lanes unused, for as many rows as freeRows.
	free     tablePlace
	freeRows int
}

type tablePlace struct{ row, lane int }

// widest counts the words of the widest vector in t.
func widest(t *ir.Type) int {
	if t = t.Innermost(); t.Kind != ir.StructKind {
		if t.Vector.Scalar == ir.F64 {
			return 2 * t.Vector.Len()
		}
		return t.Vector.Len()
	}
	n := 0
	for _, f := range t.Fields {
		n = max(n, widest(f.Type))
	}
	return n
}

// rowsPerSlot counts the registers that each slot of a private variable or table takes.
func rowsPerSlot(t *ir.Type) int { return (widest(t) + ir.MaxLanes - 1) / ir.MaxLanes }

func (l *function) privateCell(b *ir.Builder, p *ir.Path) cell {
	n, known := l.arrayNumbers[p.Var]
	if !known {
		n = len(l.arrays)
		l.arrayNumbers[p.Var], l.arrays = n, append(l.arrays, p.Var)
	}
	var row address
	row.walkSlots(p.Var.Type, p.Index, rowsPerSlot(p.Var.Type))
	return registerCell{path: ir.Register(ir.SM4IndexableTemp, n).With(row.index(b))}
}

func (l *function) tableCell(b *ir.Builder, p *ir.Path) cell {
	place, ok := l.tables.place(p.Var)
	if !ok {
		l.Errorf(diag.TablesTooLarge, b.Pos, "constant table %q does not fit the %d entries of the immediate constant buffer",
			p.Var.Name, target.SM4BufferRows)
		return nil
	}
	row := address{constant: place.row}
	row.walkSlots(p.Var.Type, p.Index, rowsPerSlot(p.Var.Type))
	return registerCell{ir.Register(ir.SM4ImmediateBuffer).With(row.index(b)), place.lane}
}

func (t *tables) place(v *ir.Var) (tablePlace, bool) {
	if place, known := t.places[v]; known {
		return place, true
	}
	words, stride := widest(v.Type), rowsPerSlot(v.Type)
	rows, place := v.Type.Slots()*stride, t.free
	place.lane += place.lane % 2 * (1 - words%2) // doubles start at x or z
	if place.lane+words > ir.MaxLanes || rows > t.freeRows {
		if len(t.rows)+rows > target.SM4BufferRows {
			return tablePlace{}, false
		}
		place, t.freeRows = tablePlace{row: len(t.rows)}, rows
		t.rows = append(t.rows, make([][ir.MaxLanes]uint64, rows)...)
	}
	t.free = tablePlace{place.row, place.lane + words}
	for slot := range v.Type.Slots() {
		_, leaf := v.Type.Slot(slot)
		width := widest(leaf) / leaf.Vector.Len()
		for word := range widest(leaf) {
			at := place.lane + word
			t.rows[place.row+slot*stride+at/ir.MaxLanes][at%ir.MaxLanes] = uint64(uint32(v.InitBits(slot, word/width) >> (32 * (word % width))))
		}
	}
	if t.places == nil {
		t.places = map[*ir.Var]tablePlace{}
	}
	t.places[v] = place
	return place, true
}

// initializeStatics stores the initial value of each static that f reads.
func initializeStatics(f *ir.Func) {
	const largest = target.SM4Temps // a larger one is refused for its registers
	b, done := top(f), map[*ir.Var]bool{}
	for in := range f.Body.Walk() {
		if in.Op != ir.Load {
			continue
		}
		v := in.Args[0].Path.Var
		if v.Storage != ir.Static || done[v] || v.Type.Slots() > largest {
			continue
		}
		done[v] = true
		for slot := range v.Type.Slots() {
			steps, leaf := v.Type.Slot(slot)
			if leaf.IsValue() {
				b.Store(v.Path(steps...), analysis.InitialValue(v, slot, leaf.Vector))
			}
		}
	}
}
