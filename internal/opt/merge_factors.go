package opt

import (
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// mergeFactors applies a factor earlier, to other factors for which that costs less: those that several
// lanes share, literals, uniforms, and those that do not change in the loop.
//
//	before                       after
//	%0 = mul f32 %v.x, %s        %0 = mul f32 %s, %t
//	%1 = mul f32 %v.y, %s        %1 = mul f32 %v.x, %0
//	%2 = mul f32 %0, %t          %2 = mul f32 %v.y, %0
//	%3 = mul f32 %1, %t
func mergeFactors(c *pass.Context, f *ir.Func) {
	if c.Unit.Options.IEEEStrict {
		return
	}
	g := newLaneGraph(c, f)
	for s := range g.movableScalings {
		m := factorMerger{laneGraph: g, scaling: s, block: s.products[0].Parent}
		m.merge()
	}
}

type factorMerger struct {
	*laneGraph
	scaling *scaling
	block   *ir.Block
	// shares counts how often each lane could take the factor.
	shares map[factor]int
}

// route is the way by which a factor enters a lane: the lane itself takes it, or some of its operands do.
type route struct {
	lane ir.Operand
	// inner is indexed like [operandLanes], and is nil for the operands that stay as they are.
	inner []*route
	cost  float64
}

// deepest bounds the search for a route, so that a long chain of products takes linear time.
const deepest = 24

func (m *factorMerger) merge() {
	var products []*ir.Instr
	for _, product := range m.scaling.products {
		if m.opens(m.scaling.operand(product)) {
			products = append(products, product)
		}
	}
	if len(products) == 0 {
		return
	}
	m.shares = map[factor]int{}
	for _, product := range products {
		m.countShares(m.scaling.operand(product), deepest)
	}
	var routes []*route
	takers := map[factor]float64{}
	products = slices.DeleteFunc(products, func(product *ir.Instr) bool {
		r := m.routeInto(m.scaling.operand(product), deepest)
		// After a sum with a literal, the product is the mad that adds the next term.
		if r == nil || r.cost >= 1 || (m.joinsSums(product) && r.addsLiteral()) {
			return true
		}
		routes = append(routes, r)
		m.collectTakers(r, takers)
		return false
	})
	cost := 0.0
	for _, price := range takers {
		cost += price
	}
	if cost >= float64(len(products)) || !m.allows(products, cost) {
		return
	}
	for i, product := range products {
		m.stale[product.ID] = true
		product.Replace(m.emit(ir.Before(product), routes[i]))
	}
}

// allows asks the gate. Where instructions count and lanes do not, a gain is sure only if the new
// products are free, or several instructions share them.
func (m *factorMerger) allows(products []*ir.Instr, cost float64) bool {
	const sureShare = 3
	groups := slices.CompactFunc(slices.Clone(products), func(a, b *ir.Instr) bool { return a.Group != 0 && a.Group == b.Group })
	isShared := len(groups) >= sureShare && cost*sureShare <= float64(len(products))
	if m.c.Profile.PaysByLane || isShared || cost == 0 {
		return m.c.Allow(products[0], "merged factors")
	}
	return m.c.Dare(products[0], "merged factors")
}

// opens reports whether the factor may enter the instruction that computes a lane.
func (m *factorMerger) opens(lane ir.Operand) bool {
	in := lane.Def()
	return m.mayChange(in) && in.Parent == m.block && len(m.readers[in.ID]) == 1 && !m.scaling.has(in)
}

func (m *factorMerger) countShares(lane ir.Operand, depth int) {
	m.shares[factorOf(lane)]++
	if depth > 0 && m.opens(lane) {
		for _, inner := range operandLanes(lane.Def()) {
			m.countShares(inner, depth-1)
		}
	}
}

// price is the cost of a lane times the factor, in instructions. All prices are sums of powers of two, so their order does not matter.
func (m *factorMerger) price(lane ir.Operand) float64 {
	by := m.scaling.by
	switch {
	case lane.Const != nil && by.Const != nil:
		return 0
	case isInvariant(lane, m.block) && isInvariant(by, m.block):
		return 0.25
	case isUniformOrLiteral(lane) && isUniformOrLiteral(by) && target.AwaitsPreshader(m.c.Unit):
		return 0
	case isUniformOrLiteral(lane) && isUniformOrLiteral(by) && m.c.Profile.OneReadPort: // one of them needs a move
		return 2
	case isUniformOrLiteral(lane) && isUniformOrLiteral(by): // newer GPUs compute it once for a wave
		return 0.75
	}
	return 1
}

// cheapestRoute lets a factor of a product take the factor itself, or pass it on.
func (m *factorMerger) cheapestRoute(lane ir.Operand, depth int) *route {
	direct := &route{lane: lane, cost: m.price(lane) / float64(m.shares[factorOf(lane)])}
	return cheaper(direct, m.routeInto(lane, depth))
}

func cheaper(a, b *route) *route {
	if b != nil && b.cost < a.cost {
		return b
	}
	return a
}

// routeInto returns the cheapest route through the operands of a lane, or nil if there is none.
func (m *factorMerger) routeInto(lane ir.Operand, depth int) *route {
	if depth == 0 || !m.opens(lane) {
		return nil
	}
	in := lane.Def()
	lanes := operandLanes(in)
	r := &route{lane: lane, inner: make([]*route, len(lanes))}
	switch half := len(lanes) / 2; in.Op {
	case ir.Neg, ir.Div:
		r.inner[0] = m.cheapestRoute(lanes[0], depth-1)
	case ir.Mul, ir.Dot:
		for i := range half {
			first, second := m.cheapestRoute(lanes[i], depth-1), m.cheapestRoute(lanes[half+i], depth-1)
			if cheaper(first, second) == first {
				r.inner[i] = first
			} else {
				r.inner[half+i] = second
			}
		}
	default:
		for i := range lanes {
			if r.inner[i] = m.routeIntoTerm(lanes[i], lanes[1-i], depth-1); r.inner[i] == nil {
				return nil
			}
		}
	}
	for _, inner := range r.inner {
		if inner != nil {
			r.cost += inner.cost
		}
	}
	return r
}

// routeIntoTerm enters a term of a sum. Scaling a term that is no product would round it, and the sum
// might then miss zero. That cannot happen to 2 * x - 1, where both literals are powers of two.
func (m *factorMerger) routeIntoTerm(term, other ir.Operand, depth int) *route {
	if product := analysis.DefBy(other, ir.Mul); isPowerOfTwo(term) && product != nil && isPowerOfTwo(product.Args[1]) {
		return m.cheapestRoute(term, depth)
	}
	return m.routeInto(term, depth)
}

func isPowerOfTwo(o ir.Operand) bool {
	if o.Const == nil {
		return false
	}
	fraction, _ := math.Frexp(o.Float(0))
	return math.Abs(fraction) == 0.5
}

// addsLiteral reports whether the route ends in a literal term of a sum.
func (r *route) addsLiteral() bool {
	if r == nil || r.inner == nil {
		return false
	}
	if op := r.lane.Def().Op; op != ir.Add && op != ir.Sub {
		return false
	}
	return slices.ContainsFunc(r.inner, func(term *route) bool { return term.lane.Const != nil || term.addsLiteral() })
}

func (m *factorMerger) collectTakers(r *route, takers map[factor]float64) {
	if r.inner == nil {
		takers[factorOf(r.lane)] = m.price(r.lane)
	}
	for _, inner := range r.inner {
		if inner != nil {
			m.collectTakers(inner, takers)
		}
	}
}

// emit computes a lane times the factor. The products of shared lanes are repeated, for cse to merge.
func (m *factorMerger) emit(b *ir.Builder, r *route) ir.Operand {
	if r.inner == nil {
		m.noteMoreReaders([]ir.Operand{r.lane, m.scaling.by})
		b.Group = 0
		return b.Op(m.scaling.op, r.lane, m.scaling.by)
	}
	in := r.lane.Def()
	m.stale[in.ID] = true
	lanes := operandLanes(in)
	m.noteMoreReaders(lanes)
	for i, inner := range r.inner {
		if inner != nil {
			lanes[i] = m.emit(b, inner)
		}
	}
	return rebuild(b, in, lanes)
}
