package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// weighBlends turns lerps that share their amount and one end, as in lerp(0.04, albedo, metal), into
// weighted sums. Each lane then takes one mad, and no difference. Both ends still come out exactly.
//
//	before                       after, where the other lanes share %1
//	%0 = sub f32 %b.x, %a        %0 = mul f32 %a, %t
//	%1 = mul f32 %t, %0          %1 = sub f32 %a, %0
//	%2 = add f32 %1, %a          %2 = mul f32 %b.x, %t
//	                             %3 = add f32 %2, %1
func weighBlends(c *pass.Context, f *ir.Func) {
	if !c.Profile.PaysByLane || c.Unit.Options.IEEEStrict {
		return
	}
	g := newLaneGraph(c, f)
	for s := range g.movableScalings {
		if s.op != ir.Mul || len(s.products) < 2 {
			continue
		}
		var blends []blend
		for _, product := range s.products {
			if x, isBlend := g.blendAt(product, s.operand(product)); isBlend {
				blends = append(blends, x)
			}
		}
		for _, shared := range [...]int{fromEnd, toEnd} {
			for _, alike := range groupByEnd(blends, shared) {
				g.weigh(alike, s.by, shared)
			}
		}
	}
}

const (
	fromEnd = iota
	toEnd
)

// blend is from + (to - from) * amount.
type blend struct {
	sum  *ir.Instr
	ends [2]ir.Operand
}

// blendAt matches the blend whose product scales a difference.
func (g *laneGraph) blendAt(product *ir.Instr, scaled ir.Operand) (x blend, isBlend bool) {
	difference, readers := scaled.Def(), g.readers[product.ID]
	if len(readers) != 1 || !g.mayChange(readers[0]) || !g.mayChange(difference) || len(g.readers[difference.ID]) != 1 {
		return x, false
	}
	x.sum = readers[0]
	if x.sum.Op != ir.Add || x.sum.Parent != product.Parent || difference.Parent != product.Parent {
		return x, false
	}
	terms, parts := operandLanes(x.sum), operandLanes(difference)
	from := terms[0]
	if from.Def() == product {
		from = terms[1]
	}
	x.ends = [...]ir.Operand{from, parts[0]}
	if difference.Op == ir.Add { // a literal is subtracted by adding its negative
		return x, from.Const != nil && parts[1].Is(-from.Float(0))
	}
	return x, difference.Op == ir.Sub && parts[1].Equal(from)
}

func groupByEnd(blends []blend, end int) (groups [][]blend) {
	index := map[factor]int{}
	for _, x := range blends {
		key := factorOf(x.ends[end])
		if _, known := index[key]; !known {
			index[key], groups = len(groups), append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], x)
	}
	return groups
}

// weigh rewrites blends that share an end, if that saves more differences than the weights cost.
func (g *laneGraph) weigh(blends []blend, amount ir.Operand, shared int) {
	for i, x := range blends { // an end may be a blend that has been rewritten
		blends[i].ends = [...]ir.Operand{x.ends[fromEnd].Resolved(), x.ends[toEnd].Resolved()}
	}
	blends = slices.DeleteFunc(blends, func(x blend) bool { return !g.mayChange(x.sum) || g.differenceIsFree(x) })
	if len(blends) == 0 {
		return
	}
	common, cost := blends[0].ends[shared], 1
	if shared == toEnd && !common.Is(1) {
		cost++
	}
	if len(blends) <= cost || !g.c.Allow(blends[0].sum, "weighed the ends of a blend") {
		return
	}
	for _, x := range blends { // each computes the weights, for cse to merge
		b := ir.Before(x.sum)
		b.Group = 0
		weight, share := amount, b.Op(ir.Mul, common.Resolved(), amount)
		if shared == fromEnd {
			share = b.Op(ir.Sub, common.Resolved(), share)
		} else if weight = b.Op(ir.Sub, ir.Number(amount.Type(), 1), amount); common.Is(1) {
			share = amount
		}
		b.Group = x.sum.Group
		g.stale[x.sum.ID] = true
		g.noteMoreReaders([]ir.Operand{amount, common})
		x.sum.Replace(b.Op(ir.Add, b.Op(ir.Mul, x.ends[1-shared].Resolved(), weight), share))
	}
}

// differenceIsFree reports whether a blend's difference is part of a mad already, or will leave its loop.
func (g *laneGraph) differenceIsFree(x blend) bool {
	if isInvariant(x.ends[fromEnd], x.sum.Parent) && isInvariant(x.ends[toEnd], x.sum.Parent) {
		return true
	}
	product := analysis.DefBy(x.ends[toEnd], ir.Mul)
	return g.mayChange(product) && g.joinsSums(product)
}
