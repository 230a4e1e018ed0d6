// Package vectorize packs single lanes into vector instructions.
//
// It merges two instructions only where that costs no move: each pair of operands is literal, or
// reads one read-only register, or reads temporaries that can share a register. So it keeps a model
// of which lanes the allocator will put together (registers.go), and of the orders in which a block
// may run (order.go). Nothing changes in the IR until all merges are decided (emit.go).
package vectorize

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Run merges like operations. The surest candidates go first, as each merge takes up room in registers:
// lanes of one vector op in the source, then lanes that are read together, then lanes that read the
// same registers, and among a target's instructions at last any neighbours. A lane that is only
// copied joins no arithmetic, which would flush a denormal or change a zero's sign.
//
//	before                          after
//	%1 = mul f32 %0.x, 2.0          %1 = mul f32x2 %0.xz, (2.0, 3.0)
//	%2 = mul f32 %0.z, 3.0          store @out.xy, %1
//	store @out.x, %1
//	store @out.y, %2
func Run(c *pass.Context, f *ir.Func) {
	if mergeStores(c, f.Body) {
		f.Renumber()
	}
	v := newVectorizer(c, f)
	v.mergeGroups(f.Body)
	v.mergeForReaders(f.Body)
	v.mergeAlike(f.Body, false)
	if v.selected {
		v.mergeAlike(f.Body, true)
	}
	v.emit(f.Body)
}

type vectorizer struct {
	c *pass.Context
	// selected says that the function has a target's instructions. The neutral ones among them
	// belong to the back end, and stay as they are.
	selected      bool
	droppedGroups bool
	uses          analysis.Uses
	perDraw       analysis.PerDraw
	packs         []pack // by instruction ID
	// columns and members back those of the packs.
	columns []column
	members []member
	order
	registers
	// carried holds the sets of results or parameters that become one vector, by owner.
	carried map[*ir.Instr]*carriers
}

func newVectorizer(c *pass.Context, f *ir.Func) *vectorizer {
	v := &vectorizer{c: c, uses: analysis.NewUses(c.Scratch, f), packs: scratch.Table[pack](c.Scratch, f.NumInstrs())}
	v.perDraw = analysis.NewPerDraw(c.Scratch, c.Unit, f)
	lanes, operands := 0, 0
	for in := range f.Body.Walk() {
		v.selected = v.selected || !in.Op.IsNeutral() && !in.Op.Is(ir.Declaration)
		operands += len(in.Args)
		for _, r := range in.Results {
			lanes += r.Type.Len()
		}
	}
	v.firstCell = scratch.Table[cellID](c.Scratch, f.NumValues())
	v.cells = append(scratch.List[cell](c.Scratch, lanes+1), cell{})
	v.edges = append(scratch.List[edge](c.Scratch, operands*2+1), edge{})
	v.columns, v.members = scratch.List[column](c.Scratch, operands), scratch.List[member](c.Scratch, f.NumInstrs())
	for _, p := range f.Params {
		if p.Value != nil {
			v.addCells(p.Value, nil, false)
		}
	}
	v.describe(f.Body)
	return v
}

// packOf returns the pack that in is part of now.
func (v *vectorizer) packOf(in *ir.Instr) *pack { return v.packs[in.ID].find() }

// mergeGroups joins what scalarize has split.
func (v *vectorizer) mergeGroups(b *ir.Block) {
	var run []*pack
	group := int32(0)
	for in := b.First(); in != nil; in = in.Next() {
		for _, inner := range in.Blocks {
			v.mergeGroups(inner)
		}
		p := &v.packs[in.ID]
		if in.Group == 0 || !p.isCandidate() {
			continue
		}
		if in.Group != group {
			run, group = run[:0], in.Group
		}
		const mostInGroup = 16
		if !slices.ContainsFunc(run[max(len(run)-mostInGroup, 0):], func(q *pack) bool { return v.merge(q, p, sameGroup) }) {
			run = append(run, p)
		}
	}
}

// mergeForReaders goes backwards, and merges the instructions whose results are read as one operand.
func (v *vectorizer) mergeForReaders(b *ir.Block) {
	for in := b.Last(); in != nil; in = in.Prev() {
		switch p := &v.packs[in.ID]; {
		case len(in.Blocks) > 0:
			v.mergeCarried(in)
			for _, inner := range slices.Backward(in.Blocks) {
				v.mergeForReaders(inner)
			}
			v.mergeCarried(in)
		case in.Op == ir.Vec:
			v.mergeWriters(v.uniteParts(in))
		case p.isCandidate():
			v.mergeOperands(p)
		}
	}
}

// mergeOperands merges the writers of each operand of a pack.
func (v *vectorizer) mergeOperands(p *pack) {
	if p = p.find(); len(p.members) < 2 || p.operandsMerged {
		return
	}
	p.operandsMerged = true
	var operands [ir.MaxLanes]cellSet
	for i, col := range p.columns {
		if col.kind == temporary {
			operands[i] = v.cellsOfColumn(p.members, i)
		}
	}
	for _, cells := range operands[:len(p.columns)] {
		v.mergeWriters(cells)
	}
}

// mergeWriters merges the instructions that write some cells, and then those that they read.
func (v *vectorizer) mergeWriters(cells cellSet) {
	var buffer [ir.MaxLanes]*pack
	writers := buffer[:0]
	for _, id := range cells.all() {
		p := v.cells[id].writer.find()
		if !p.isCandidate() || slices.ContainsFunc(writers, func(q *pack) bool { return q.find() == p }) {
			continue
		}
		if !slices.ContainsFunc(writers, func(q *pack) bool { return v.merge(q, p, readTogether) }) {
			writers = append(writers, p)
		}
	}
	v.pending = append(v.pending, writers...)
	if v.draining {
		return
	}
	// A work list, as chains of operands may be as long as the shader.
	v.draining = true
	for len(v.pending) > 0 {
		p := v.pending[len(v.pending)-1]
		v.pending = v.pending[:len(v.pending)-1]
		v.mergeOperands(p)
	}
	v.draining = false
}

// bucket holds the last few packs with one hash that have lanes to spare.
type bucket [4]*pack

// mergeAlike goes forwards, and merges instructions that read the same registers, or with
// anyTemporary, that could.
func (v *vectorizer) mergeAlike(b *ir.Block, anyTemporary bool) {
	buckets := map[uint32]bucket{}
	try := func(p *pack, hash uint32, why *reason) bool {
		s := buckets[hash]
		for _, q := range s {
			if q != nil && v.merge(q, p, why) {
				v.mergeOperands(p)
				return true
			}
		}
		buckets[hash] = bucket{p, s[0], s[1], s[2]}
		return false
	}
	for in := b.First(); in != nil; in = in.Next() {
		if len(in.Blocks) > 0 {
			v.mergeCarried(in)
			for _, inner := range in.Blocks {
				v.mergeAlike(inner, anyTemporary)
			}
			v.mergeCarried(in)
		}
		if p := &v.packs[in.ID]; p.isCandidate() && p.lanes < ir.MaxLanes {
			if !try(p, v.hash(p, false), sameOperands) && anyTemporary && p.readsTemporary() {
				try(p, v.hash(p, true), neighbours)
			}
		}
	}
}
