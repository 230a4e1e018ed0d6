package vectorize

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// pack is one or more instructions that will be emitted as one.
type pack struct {
	in *ir.Instr
	// mergedInto leads to the pack that holds this one's members.
	mergedInto *pack

	// The fields of a candidate for merging. Others have no members.
	members        []member
	columns        []column
	lanes          int
	op             ir.Op
	operandsMerged bool

	// time orders the packs of a block. A branch or loop lasts for span more.
	time, span int32
	// samples is the longest chain of texture reads that leads here.
	samples int32
	// exits counts the early exits before it in its block, where lanes are what costs.
	exits         int32
	before, after edges
	visited       int32
}

// member is an instruction of a pack, with its operands in the pack's order.
type member struct {
	in   *ir.Instr
	args []ir.Operand
}

func (p *pack) find() *pack {
	for p != nil && p.mergedInto != nil {
		p = p.mergedInto
	}
	return p
}

func (p *pack) isCandidate() bool { return p != nil && p.members != nil }

func (p *pack) readsTemporary() bool {
	for _, col := range p.columns {
		if col.kind == temporary {
			return true
		}
	}
	return false
}

type sourceKind uint8

const (
	literal sourceKind = iota
	readOnly
	temporary
)

// column says where all members of a pack read one operand.
type column struct {
	kind sourceKind
	mod  ir.Modifier
	cell cellID   // of a temporary: any of those that are read
	path *ir.Path // of a read-only source
}

// describe fills in the packs, cells and edges of a block.
func (v *vectorizer) describe(b *ir.Block) {
	exits := int32(0)
	var ordered *pack     // the last pack that must keep its place among its like
	var gradients []*pack // since the last branch or loop, which pixels may leave
	for in := b.First(); in != nil; in = in.Next() {
		p := &v.packs[in.ID]
		p.in, p.time = in, in.ID
		v.describeReads(p)
		switch {
		case len(in.Blocks) > 0:
			for _, param := range in.Blocks[0].Params {
				v.addCells(param, p, false)
			}
			for _, inner := range in.Blocks {
				v.describe(inner)
			}
			p.span = in.Blocks[len(in.Blocks)-1].Last().ID - in.ID
			for _, g := range gradients {
				v.link(g, p)
			}
			gradients = gradients[:0]
		case in.Op.Is(ir.Derivative):
			gradients = append(gradients, p)
		}
		if !analysis.IsMovable(in) {
			v.link(ordered, p)
			ordered = p
		}
		if in.Op.Info().Form == ir.Resource || target.KindOf(in.Op) == target.TextureOp {
			p.samples++
		}
		v.describeResults(p)
		p.exits = exits
		if in.Op == ir.If && v.c.Profile.PaysByLane && !analysis.YieldsBothWays(in) {
			exits++
		}
	}
}

// describeReads links p after what it reads, and extends the lives of those cells.
func (v *vectorizer) describeReads(p *pack) {
	in := p.in
	for o := range in.Reads() {
		if def := o.Value.Def; def != nil {
			writer := v.packOf(def)
			p.samples = max(p.samples, writer.samples)
			if reader := ancestorIn(in, def.Parent); reader != def {
				v.link(writer, &v.packs[reader.ID])
			}
		}
		for i := range o.Len() {
			if source := v.sourceOf(o.Lane(i)); source.kind == temporary {
				v.cells[source.cell].reader = p
			}
		}
	}
}

// ancestorIn returns the instruction of b that is in or holds it.
func ancestorIn(in *ir.Instr, b *ir.Block) *ir.Instr {
	for in.Parent != b {
		in = in.Parent.Owner
	}
	return in
}

func (v *vectorizer) describeResults(p *pack) {
	in := p.in
	if v.readOnlyPath(in) != nil {
		return
	}
	for _, r := range in.Results {
		v.addCells(r, p, len(in.Blocks) > 0)
	}
	if !v.givesOneValue(in) || len(in.Blocks) > 0 || !v.mayMerge(in) {
		return
	}
	v.members = append(v.members, member{in, in.Args})
	for _, a := range in.Args {
		v.columns = append(v.columns, v.sourceOf(a.Lane(0)))
	}
	p.op, p.lanes, p.members, p.columns = in.Op, in.Type().Len(), last(v.members, 1), last(v.columns, len(in.Args))
}

// givesOneValue reports whether in has one result, or is a product whose high half nothing reads.
func (v *vectorizer) givesOneValue(in *ir.Instr) bool {
	if in.Op.Info().Pair[1] == ir.Mul {
		return len(in.Results) == 2 && len(v.uses.Of(in.Results[0])) == 0
	}
	return len(in.Results) == 1 && in.Op.Info().Dsts <= 1
}

// valueOf returns the result of a candidate for merging.
func valueOf(in *ir.Instr) *ir.Value { return in.Results[len(in.Results)-1] }

func last[T any](list []T, n int) []T { return slices.Clip(list[len(list)-n:]) }

// mayMerge reports whether the target could do more lanes of in at no more cost.
func (v *vectorizer) mayMerge(in *ir.Instr) bool {
	info := in.Op.Info()
	if info.Flags&ir.PerLane == 0 || info.Flags&ir.Pure == 0 || in.Op.IsNeutral() == v.selected || len(in.Args) > ir.MaxLanes {
		return false
	}
	for _, a := range in.Args {
		if a.Len() != in.Type().Len() || v.selected && (a.Type().Scalar == ir.F64 || info.On == ir.F64 || info.To == ir.F64) {
			return false
		}
	}
	if in.Op == ir.Mov || in.Op == ir.NonUniform || in.Op == ir.AccessMapped || v.c.Profile.Lanes(in.Op) == 1 {
		return false
	}
	return !v.c.Profile.FlowComputes || !v.steersFlow(in)
}

// steersFlow reports whether in is a branch's condition or the step of a counter. Where the flow
// instruction computes those itself, it must find them unmerged.
func (v *vectorizer) steersFlow(in *ir.Instr) bool {
	users := v.uses.Of(in.Results[0])
	if len(users) == 1 && users[0].Op == ir.If {
		return true
	}
	def := in.Args[0].Def()
	return def != nil && def.Op == ir.Loop && in.Parent.Owner != nil && v.carriersOf(def).isCounter(in.Args[0].Value) &&
		(in.Op == ir.Add || in.Op == ir.Sub) && in.Args[1].Const != nil
}

// readOnlyPath returns the path of a load that its readers can make themselves, or nil.
func (v *vectorizer) readOnlyPath(in *ir.Instr) *ir.Path {
	if in == nil || v.selected {
		return nil
	}
	return analysis.RegisterLoaded(in)
}

// sourceOf follows one lane back to its register.
func (v *vectorizer) sourceOf(lane ir.Operand) column {
	col, _ := v.trace(lane)
	return col
}

// trace is sourceOf, and also gives the lane of the source.
func (v *vectorizer) trace(o ir.Operand) (col column, lane int) {
	col.mod, lane = o.Mod, o.Swizzle.At(0)
	switch path := v.readOnlyPath(o.Def()); {
	case o.Const != nil:
	case o.Path != nil:
		col.kind, col.path = readOnly, o.Path
	case path != nil:
		col.kind, col.path, lane = readOnly, path, o.Def().Args[0].Swizzle.At(lane)
	default:
		col.kind, col.cell = temporary, v.firstCell[o.Value.ID]+cellID(lane)
	}
	return col, lane
}
