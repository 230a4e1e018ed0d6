package vectorize

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// motive is why two packs are candidates. The weaker it is, the less a merge may disturb the order,
// since what moves holds registers for longer.
type motive struct {
	name           string
	distance, most int
}

var (
	sameGroup    = &motive{"merged lanes of one vector op", 256, 32}
	readTogether = &motive{"merged lanes that are read together", 1 << 30, 128}
	sameOperands = &motive{"merged lanes that read the same registers", 96, 12}
	neighbours   = &motive{"merged independent neighbours", 24, 8}
)

// form is a way to write a pack's operands for some op.
type form struct {
	// from gives, for each operand, the pack's own that it is, or a literal.
	from [ir.MaxLanes]int8
	pads bool
}

const one, zero = -1, -2

var (
	asWritten = []form{{from: [...]int8{0, 1, 2, 3}}, {from: [...]int8{1, 0, 2, 3}}}
	mulAsMad  = []form{{[...]int8{0, 1, zero, 0}, true}, {[...]int8{1, 0, zero, 0}, true}}
	addAsMad  = []form{{[...]int8{0, one, 1, 0}, true}, {[...]int8{1, one, 0, 0}, true}, {[...]int8{one, 0, 1, 0}, true}, {[...]int8{one, 1, 0, 0}, true}}
)

// madFamilies lists the ops that can stand in for a mul or an add of floats.
var madFamilies = [...]struct{ mad, mul, add ir.Op }{
	{ir.Mad, ir.Mul, ir.Add}, {ir.SM1Mad, ir.SM1Mul, ir.SM1Add}, {ir.SM4Mad, ir.SM4Mul, ir.SM4Add},
}

// widest returns the most general op that can do p's work, and p's forms for it.
func (v *vectorizer) widest(p *pack) (ir.Op, []form) {
	for _, family := range madFamilies {
		if p.op != family.mul && p.op != family.add || p.in.Precise || p.op.IsNeutral() && !p.in.Type().Scalar.In(ir.Singles) {
			continue
		}
		if p.op == family.mul {
			return family.mad, mulAsMad
		}
		return family.mad, addAsMad
	}
	return p.op, ownForms(p.op)
}

func ownForms(op ir.Op) []form {
	if op.Is(ir.Commutes) {
		return asWritten
	}
	return asWritten[:1]
}

func (f *form) column(p *pack, i int) column {
	if f.from[i] < 0 {
		return column{kind: literal}
	}
	return p.columns[f.from[i]]
}

// members returns p's members with n operands in this form.
func (f *form) members(list []member, p *pack, n int) []member {
	for _, m := range p.members {
		if f != &asWritten[0] {
			args := make([]ir.Operand, n)
			for i, from := range f.from[:n] {
				if from >= 0 {
					args[i] = m.args[from]
				} else {
					args[i] = ir.Number(m.in.Type(), float64(from-zero))
				}
			}
			m.args = args
		}
		list = append(list, m)
	}
	return list
}

// hash is equal for packs that may merge and that read the same registers.
func (v *vectorizer) hash(p *pack, anyTemporary bool) uint32 {
	op, _ := v.widest(p)
	hash := mix(uint32(op), uint64(p.in.Type().Scalar))
	for _, col := range p.columns {
		switch {
		case col.kind == temporary && anyTemporary:
			hash += mix(1, uint64(col.modifiers))
		case col.kind == temporary:
			hash += mix(col.modifiers+2, uint64(v.cells[col.cell].head))
		case col.kind == readOnly:
			place := uint32(col.path.File)
			if col.path.Var != nil {
				place = uint32(col.path.Var.ID)
			}
			for _, x := range col.path.Index {
				place = mix(place, uint64(x.Offset))
			}
			hash += mix(col.modifiers+3, uint64(place))
		}
	}
	return hash
}

// merge makes one pack of two if that is legal and costs no move.
func (v *vectorizer) merge(a, b *pack, why *motive) bool {
	if a, b = a.find(), b.find(); a.time > b.time {
		a, b = b, a
	}
	if a == b || int(b.time-a.time) > why.distance || !v.alike(a, b, why) {
		return false
	}
	op, formsA, formsB := a.op, asWritten[:1], ownForms(b.op)
	if a.op != b.op {
		var other ir.Op
		op, formsA = v.widest(a)
		if other, formsB = v.widest(b); op != other || !v.c.Profile.FreeSwizzles {
			return false
		}
	}
	formA, formB := v.bestForms(a, b, op, formsA, formsB)
	if formA == nil {
		return false
	}
	n := arity(op, a)
	members := formB.members(formA.members(make([]member, 0, len(a.members)+len(b.members)), a, n), b, n)
	if !v.encodable(members, formA.pads || formB.pads) {
		return false
	}
	if !v.bringTogether(a, b, why.most) {
		v.c.Missed(b.in, "not merged with the %v at line %d: too much lies between them", a.in.Op, a.in.Pos.Line)
		return false
	}
	fits := v.unite(v.firstCell[a.in.Results[0].ID], v.firstCell[b.in.Results[0].ID])
	columns := make([]column, n)
	for i := range columns {
		columns[i] = formA.column(a, i)
		fits = fits && (columns[i].kind != temporary || v.unite(columns[i].cell, formB.column(b, i).cell))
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
	a.op, a.members, a.columns, a.lanes, a.operandsMerged = op, members, columns, a.lanes+b.lanes, false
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
func (v *vectorizer) alike(a, b *pack, why *motive) bool {
	x, y, most := a.in, b.in, ir.MaxLanes
	if x.Type().Scalar == ir.F64 || x.Args[0].Type().Scalar == ir.F64 {
		most /= 2
	}
	if a.lanes+b.lanes > most || x.Parent != y.Parent || x.Type().Scalar != y.Type().Scalar || x.Precise != y.Precise ||
		x.Saturate != y.Saturate || (a.clamp == nil) != (b.clamp == nil) || x.Attrs != y.Attrs && *x.Attr() != *y.Attr() {
		return false
	}
	// A merge across texture reads could make one read depend on another, which ps_2_0 limits.
	if t := v.c.Profile; t.Stage == ir.Pixel && !t.DynamicFlow && a.samples != b.samples && why != sameGroup {
		return false
	}
	// An instruction that writes straight to an output would lose that.
	toA, onlyA := v.destination(a)
	toB, onlyB := v.destination(b)
	return !onlyA && !onlyB || toA.Equal(toB)
}

// destination returns the output that all of a pack's lanes are stored to, and whether that is their only use.
func (v *vectorizer) destination(p *pack) (output *ir.Path, only bool) {
	output, only = v.cells[v.firstCell[p.in.Results[0].ID]].output, true
	for _, m := range p.members {
		first := v.firstCell[m.result.ID]
		for _, c := range v.cells[first : first+cellID(m.result.Type.Len())] {
			if !c.output.Equal(output) {
				return nil, false
			}
			only = only && !c.shared
		}
	}
	return output, only && output != nil
}

// bestForms returns the pair of forms in which the operands agree, with the fewest registers to unite.
func (v *vectorizer) bestForms(a, b *pack, op ir.Op, formsA, formsB []form) (formA, formB *form) {
	fewest := ir.MaxLanes*2 + 1
	for i := range formsA {
		for j := range formsB {
			if cost, ok := v.agree(a, b, arity(op, a), &formsA[i], &formsB[j]); ok && cost < fewest {
				formA, formB, fewest = &formsA[i], &formsB[j], cost
			}
		}
	}
	return formA, formB
}

func (v *vectorizer) agree(a, b *pack, n int, formA, formB *form) (cost int, ok bool) {
	for i := range n {
		x, y := formA.column(a, i), formB.column(b, i)
		if x.kind != y.kind || x.modifiers != y.modifiers || !x.path.Equal(y.path) || formA.scalar(a, i) != formB.scalar(b, i) {
			return 0, false
		}
		if x.kind == temporary && !v.together(x.cell, y.cell) {
			// Operands that different ops write are less likely to merge in their turn.
			if cost++; !sameOp(v.cells[x.cell].writer.find(), v.cells[y.cell].writer.find()) {
				cost++
			}
		}
	}
	return cost, true
}

func sameOp(a, b *pack) bool { return a != nil && b != nil && a.in.Op == b.in.Op }

func (f *form) scalar(p *pack, i int) ir.Scalar {
	if f.from[i] < 0 {
		return p.in.Type().Scalar
	}
	return p.members[0].args[f.from[i]].Type().Scalar
}

// encodable reports whether Direct3D 9's read ports and swizzles let one instruction do members' work.
func (v *vectorizer) encodable(members []member, padded bool) bool {
	if !v.c.Profile.IsSM1() {
		return true
	}
	var buffer [ir.MaxLanes * ir.MaxLanes]float64
	var fixed []ir.Swizzle
	numbers, readsUniform := buffer[:0], false
	for i := range members[0].args {
		var lanes ir.Swizzle
		var cells cellSet
		var col column
		for _, m := range members {
			for k := range m.args[i].Len() {
				var lane int
				if col, lane = v.trace(m.args[i].Lane(k)); col.kind == temporary {
					cells.add(col.cell)
				} else if m.args[i].Const != nil && !slices.Contains(numbers, m.args[i].Float(k)) {
					numbers = append(numbers, m.args[i].Float(k))
				}
				lanes = lanes.Append(lane)
			}
		}
		switch {
		case col.kind == readOnly:
			readsUniform = readsUniform || col.path.Var != nil && col.path.Var.Storage != ir.Input || col.path.File == ir.SM1Const
			fixed = append(fixed, lanes)
		case col.kind == literal || cells.n == 1 || v.c.Profile.FreeSwizzles:
		case cells.n < lanes.Len():
			return false
		case v.oneTextureRead(cells):
			fixed = append(fixed, lanes)
		}
	}
	return len(numbers) <= ir.MaxLanes && (!padded || !readsUniform) && (v.c.Profile.FreeSwizzles || alignable(fixed))
}

func (v *vectorizer) oneTextureRead(cells cellSet) bool {
	writer := v.cells[cells.ids[0]].writer
	return writer != nil && writer.in.Op.Is(ir.Derivative) && !writer.in.Op.Is(ir.PerLane) &&
		!slices.ContainsFunc(cells.all(), func(id cellID) bool { return v.cells[id].writer != writer })
}

// rotations are ps_2_0's source swizzles, apart from those that repeat one lane.
var rotations = [...][ir.MaxLanes]int{{0, 1, 2, 3}, {1, 2, 0, 3}, {2, 0, 1, 3}, {3, 2, 1, 0}}

// alignable reports whether some write mask lets ps_2_0 read each of these lists of lanes.
func alignable(sources []ir.Swizzle) bool {
	sources = slices.DeleteFunc(sources, func(s ir.Swizzle) bool { return s.Mask().Len() == 1 })
	if len(sources) == 0 {
		return true
	}
	for _, first := range rotations {
		var written ir.Swizzle
		for i := range sources[0].Len() {
			written = written.Append(slices.Index(first[:], sources[0].At(i)))
		}
		unreadable := func(s ir.Swizzle) bool {
			return !slices.ContainsFunc(rotations[:], func(r [ir.MaxLanes]int) bool { return ir.Pick(r[:]...).Then(written) == s })
		}
		if written.Mask().Len() == written.Len() && !slices.ContainsFunc(sources, unreadable) {
			return true
		}
	}
	return false
}
