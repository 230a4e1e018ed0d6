package vectorize

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/ir"
)

// reason is why two packs are candidates. The weaker it is, the less a merge may disturb the order,
// since what moves holds registers for longer.
type reason struct {
	name           string
	distance, most int
}

var (
	sameGroup    = &reason{"merged lanes of one vector op", 256, 32}
	readTogether = &reason{"merged lanes that are read together", 1 << 30, 128}
	sameOperands = &reason{"merged lanes that read the same registers", 96, 12}
	neighbours   = &reason{"merged independent neighbours", 24, 8}
)

// hash is equal for packs that may merge and that read the same registers.
func (v *vectorizer) hash(p *pack, anyTemporary bool) uint32 {
	op, _ := v.widest(p)
	hash := analysis.Mix(uint32(op), uint64(p.in.Type().Scalar))
	for _, col := range p.columns {
		abs := uint32(col.mod & ir.AbsMod) // a form can change the sign
		switch {
		case col.kind == temporary && anyTemporary:
			hash += analysis.Mix(1, uint64(abs))
		case col.kind == temporary:
			hash += analysis.Mix(abs+2, uint64(v.cells[col.cell].head))
		case col.kind == readOnly:
			place := uint32(col.path.File)
			if col.path.Var != nil {
				place = uint32(col.path.Var.ID)
			}
			for _, x := range col.path.Index {
				place = analysis.Mix(place, uint64(x.Offset))
			}
			hash += analysis.Mix(abs+3, uint64(place))
		}
	}
	return hash
}

// merge makes one pack of two if that is legal and costs no move.
func (v *vectorizer) merge(a, b *pack, why *reason) bool {
	if a, b = a.find(), b.find(); a.time > b.time {
		a, b = b, a
	}
	if a == b || int(b.time-a.time) > why.distance || !v.alike(a, b, why) {
		return false
	}
	op, formA, formB := v.commonForm(a, b)
	if formA == nil {
		return false
	}
	if v.c.Profile.OneReadPort && !v.selected && why == sameOperands && (formA.pads || formB.pads) { // it could break up a dot
		return false
	}
	n := arity(op, a)
	var memberBuffer [ir.MaxLanes]member
	members := v.appendMembers(v.appendMembers(memberBuffer[:0], a, formA, n), b, formB, n)
	if !v.encodable(members, formA.pads && formB.pads || (formA.pads || formB.pads) && why != readTogether) {
		return false
	}
	if !v.bringTogether(a, b, why.most) {
		v.c.Missed(b.in, "not merged with the %v at line %d: too much lies between them", a.in.Op, a.in.Pos.Line)
		return false
	}
	fits := v.unite(v.firstCell[valueOf(a.in).ID], v.firstCell[valueOf(b.in).ID])
	var columnBuffer [ir.MaxLanes]column
	columns := columnBuffer[:n]
	for i := range columns {
		columns[i] = formA.column(a, i)
		fits = fits && (columns[i].kind != temporary || v.unite(columns[i].cell, formB.column(b, i).cell))
	}
	// The merge has moved reads, so lanes that took turns in one register may now overlap.
	for _, col := range columns {
		fits = fits && (col.kind != temporary || v.stillFits(col.cell))
	}
	if !fits || !v.c.Allow(b.in, why.name) {
		if !fits {
			v.c.Missed(b.in, "not merged with the %v at line %d: the lanes would not fit in one register", a.in.Op, a.in.Pos.Line)
		}
		v.undoUnions()
		v.undoOrder()
		return false
	}
	v.keepUnions()
	a.members, a.columns = append(slices.Grow(a.members[:0], ir.MaxLanes), members...), append(a.columns[:0], columns...)
	a.op, a.lanes, a.operandsMerged = op, a.lanes+b.lanes, false
	a.samples = max(a.samples, b.samples)
	v.join(&a.before, b.before)
	v.join(&a.after, b.after)
	b.mergedInto, b.members = a, nil
	return true
}

func arity(op ir.Op, p *pack) int {
	if op == p.op {
		return len(p.columns)
	}
	return op.Info().Args
}

// alike compares all of two packs but their ops and operands.
func (v *vectorizer) alike(a, b *pack, why *reason) bool {
	x, y, most := a.in, b.in, v.c.Profile.Lanes(a.in.Op)
	if x.Type().Scalar == ir.F64 || x.Args[0].Type().Scalar == ir.F64 {
		most /= 2
	}
	if a.lanes+b.lanes > most || x.Parent != y.Parent || x.Type().Scalar != y.Type().Scalar || x.Precise != y.Precise ||
		x.Saturate != y.Saturate || (x.Attrs != y.Attrs && *x.Attr() != *y.Attr()) {
		return false
	}
	if a.exits != b.exits { // work would move to where the exit no longer skips it
		return false
	}
	if v.perDraw.Has(x.Result()) != v.perDraw.Has(y.Result()) {
		return false
	}
	// A merge across texture reads could make one read depend on another, which ps_2_0 limits.
	return v.c.Profile.DependentReads == 0 || a.samples == b.samples || why == sameGroup
}

// commonForm finds an op that can do the work of both packs, and their operands for it.
func (v *vectorizer) commonForm(a, b *pack) (op ir.Op, formA, formB *form) {
	if a.op == b.op {
		if formA, formB = v.bestForms(a, b, a.op, asWritten[:1], ownForms(b.op)); formA != nil {
			return a.op, formA, formB
		}
	}
	op, formsA := v.widest(a)
	if other, formsB := v.widest(b); op == other && (op != a.op || op != b.op) {
		formA, formB = v.bestForms(a, b, op, formsA, formsB)
	}
	return op, formA, formB
}

// bestForms returns the pair of forms in which the operands agree, with the fewest registers to unite.
func (v *vectorizer) bestForms(a, b *pack, op ir.Op, formsA, formsB []form) (formA, formB *form) {
	fewest := ir.MaxLanes + 1
	for i := range formsA {
		for j := range formsB {
			if cost, ok := v.agree(a, b, arity(op, a), &formsA[i], &formsB[j]); ok && cost < fewest {
				formA, formB, fewest = &formsA[i], &formsB[j], cost
			}
		}
	}
	return formA, formB
}

// agree reports whether one instruction can read the operands of two packs in these forms. The cost
// counts the registers that must be united for it.
func (v *vectorizer) agree(a, b *pack, n int, formA, formB *form) (cost int, ok bool) {
	for i := range n {
		x, y := formA.column(a, i), formB.column(b, i)
		sameSource := x.kind == y.kind && x.mod == y.mod && x.path.Equal(y.path)
		if !sameSource || (x.kind == literal && x.mod != 0) || formA.scalar(a, i) != formB.scalar(b, i) {
			return 0, false
		}
		if x.kind == temporary && !v.together(x.cell, y.cell) {
			cost++
		}
	}
	return cost, true
}
