package opt

import (
	"cmp"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/opt/algebra"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// laneGraph describes the float arithmetic of scalarized code, for the passes that move factors about.
type laneGraph struct {
	c         *pass.Context
	sensitive analysis.Sensitivity
	// readers holds, by instruction, those that read its one lane, once for each reading. It looks through vecs.
	readers [][]*ir.Instr
	// stale marks the instructions whose operands or readers a rewrite has changed.
	stale []bool
	// scalings lists the products by each factor, in the order in which the factors first occur.
	scalings []scaling
}

// factor names a lane of a value, or a literal, as a key for maps.
type factor struct {
	value *ir.Value
	bits  uint64 // the lane, or the literal
}

func factorOf(o ir.Operand) factor {
	if o.Const != nil {
		return factor{bits: o.Bits(0)}
	}
	return factor{o.Value, uint64(o.Swizzle.At(0))}
}

// scaling is the products by one factor in one block, or the quotients by one divisor.
type scaling struct {
	op       ir.Op
	by       ir.Operand
	products []*ir.Instr
}

func (s *scaling) has(in *ir.Instr) bool {
	_, found := slices.BinarySearchFunc(s.products, in, byID)
	return found
}

func byID(a, b *ir.Instr) int { return cmp.Compare(a.ID, b.ID) }

// operand returns what one of the products scales.
func (s *scaling) operand(product *ir.Instr) ir.Operand {
	if second := analysis.Source(product.Args[1], 0); !second.Equal(s.by) {
		return second
	}
	return analysis.Source(product.Args[0], 0)
}

// movableScalings yields those whose factor may move, as the rewrites of the earlier ones have left it.
func (g *laneGraph) movableScalings(yield func(*scaling) bool) {
	for i := range g.scalings {
		s := &g.scalings[i]
		s.by = s.by.Resolved()
		s.products = slices.DeleteFunc(s.products, func(in *ir.Instr) bool { return !g.mayChange(in) })
		if len(s.products) > 0 && !yield(s) {
			return
		}
	}
}

func newLaneGraph(c *pass.Context, f *ir.Func) *laneGraph {
	g := &laneGraph{c: c, sensitive: analysis.NewWideSensitivity(c.Scratch, f)}
	g.readers = make([][]*ir.Instr, f.NumInstrs())
	g.stale = scratch.Table[bool](c.Scratch, f.NumInstrs())
	type key struct {
		block *ir.Block
		op    ir.Op
		by    factor
	}
	index := map[key]int{}
	for in := range f.Body.Walk() {
		g.noteReads(in)
		if (in.Op != ir.Mul && in.Op != ir.Div) || !g.mayChange(in) {
			continue
		}
		lanes := operandLanes(in)
		if lanes[0].Equal(lanes[1]) {
			continue
		}
		if in.Op == ir.Div {
			lanes = lanes[1:]
		}
		for _, by := range lanes {
			k := key{in.Parent, in.Op, factorOf(by)}
			if _, known := index[k]; !known {
				index[k] = len(g.scalings)
				g.scalings = append(g.scalings, scaling{op: in.Op, by: by})
			}
			s := &g.scalings[index[k]]
			s.products = append(s.products, in)
		}
	}
	return g
}

func (g *laneGraph) noteReads(in *ir.Instr) {
	if in.Op == ir.Vec {
		return
	}
	for _, o := range in.Args {
		for i := 0; o.Value != nil && i < o.Len(); i++ {
			if def := analysis.Source(o, i).Def(); def != nil && isLinear(def.Op) {
				g.readers[def.ID] = append(g.readers[def.ID], in)
			}
		}
	}
}

// isLinear reports whether a factor can pass through an op.
func isLinear(op ir.Op) bool {
	return op == ir.Mul || op == ir.Div || op == ir.Add || op == ir.Sub || op == ir.Neg || op == ir.Dot
}

// mayChange reports whether in, which may be nil, is linear arithmetic on one float whose last bit does not matter.
func (g *laneGraph) mayChange(in *ir.Instr) bool {
	if in == nil || int(in.ID) >= len(g.stale) || g.stale[in.ID] || !isLinear(in.Op) || in.Precise {
		return false
	}
	if t := in.Type(); t.Lanes != 1 || t.Scalar != ir.F32 || g.sensitive.Has(in) {
		return false
	}
	return !slices.ContainsFunc(in.Args, pinsOrder)
}

// pinsOrder reports whether a lane is undefined, or a literal without which a product may leave the range of floats.
func pinsOrder(o ir.Operand) bool {
	sources := analysis.Sources(o)
	return slices.ContainsFunc(sources[:o.Len()], func(lane ir.Operand) bool { return lane.IsUndef(0) || algebra.Rescales(lane) })
}

// joinsSums reports whether only sums read a product, which is then part of their mads.
func (g *laneGraph) joinsSums(product *ir.Instr) bool {
	return !slices.ContainsFunc(g.readers[product.ID], func(in *ir.Instr) bool { return in.Op != ir.Add && in.Op != ir.Sub })
}

// operandLanes lists where each lane of each operand comes from.
func operandLanes(in *ir.Instr) (lanes []ir.Operand) {
	for _, o := range in.Args {
		sources := analysis.Sources(o)
		lanes = append(lanes, sources[:o.Len()]...)
	}
	return lanes
}

// rebuild adds an instruction like in, on other [operandLanes].
func rebuild(b *ir.Builder, in *ir.Instr, lanes []ir.Operand) ir.Operand {
	b.Pos, b.Group = in.Pos, in.Group
	if in.Op == ir.Dot {
		half := len(lanes) / 2
		return b.Op(ir.Dot, b.Vec(lanes[:half]...), b.Vec(lanes[half:]...))
	}
	return b.Op(in.Op, lanes...)
}

// noteMoreReaders records that new instructions read some lanes.
func (g *laneGraph) noteMoreReaders(lanes []ir.Operand) {
	for _, lane := range lanes {
		if def := lane.Def(); def != nil && int(def.ID) < len(g.stale) {
			g.stale[def.ID] = true
		}
	}
}

// isInvariant reports whether a block is a loop's body, and a lane is the same in all its iterations.
func isInvariant(lane ir.Operand, body *ir.Block) bool {
	loop := body.Owner
	return loop != nil && loop.Op == ir.Loop && (isUniformOrLiteral(lane) || !analysis.DefinedIn(lane, loop))
}

func isUniformOrLiteral(o ir.Operand) bool { return o.Const != nil || analysis.IsUniformLoad(o) }
