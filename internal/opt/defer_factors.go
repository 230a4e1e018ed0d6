package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// deferFactors applies a factor that several lanes share later, where fewer lanes need it. The cheapest
// places are a minimum cut through all that is proportional to the factor.
//
//	before                           after
//	%0 = mul f32 %n.x, %s            %0 = dot f32x3 %n, %light
//	%1 = mul f32 %n.y, %s            %1 = mul f32 %0, %s
//	%2 = mul f32 %n.z, %s
//	%3 = vec f32x3 %0, %1, %2
//	%4 = dot f32x3 %3, %light
func deferFactors(c *pass.Context, f *ir.Func) {
	if (!c.Profile.PaysByLane && !c.Searches()) || c.Unit.Options.IEEEStrict {
		return
	}
	g := newLaneGraph(c, f)
	for s := range g.movableScalings {
		if len(s.products) > 1 {
			newProportional(g, s).deferFactor()
		}
	}
}

// proportional is the instructions whose results are some value times a factor.
type proportional struct {
	*laneGraph
	scaling *scaling
	// members is in program order, and place is its inverse.
	members []member
	place   map[*ir.Instr]int
}

type member struct {
	in *ir.Instr
	// applies marks the products that apply the factor now.
	applies bool
	// unscaled is the result without the factor, once that has been computed.
	unscaled ir.Operand
}

func newProportional(g *laneGraph, s *scaling) *proportional {
	const mostMembers = 256
	p := &proportional{laneGraph: g, scaling: s, place: map[*ir.Instr]int{}}
	// An instruction is judged after its operands, so the queue stays in program order.
	queue := slices.Clone(s.products)
	for len(queue) > 0 && len(p.members) < mostMembers {
		in := queue[0]
		queue = queue[1:]
		passesOn := g.mayChange(in) && p.passesFactorOn(in)
		applies := !passesOn && g.mayChange(in) && s.has(in) && !p.has(s.operand(in))
		if !passesOn && !applies {
			continue
		}
		p.place[in] = len(p.members)
		p.members = append(p.members, member{in: in, applies: applies})
		for _, reader := range g.readers[in.ID] {
			at, isQueued := slices.BinarySearchFunc(queue, reader, byID)
			if !isQueued && runsNoMoreOften(reader, in.Parent) {
				queue = slices.Insert(queue, at, reader)
			}
		}
	}
	return p
}

// runsNoMoreOften reports whether no loop lies between an instruction and a block around it.
func runsNoMoreOften(in *ir.Instr, outer *ir.Block) bool {
	for b := in.Parent; b != outer; b = b.Owner.Parent {
		if b == nil || b.Owner == nil || b.Owner.Op == ir.Loop {
			return false
		}
	}
	return true
}

func (p *proportional) has(lane ir.Operand) bool {
	_, found := p.place[lane.Def()]
	return found
}

// passesFactorOn reports whether in is proportional to the factor because its operands are.
func (p *proportional) passesFactorOn(in *ir.Instr) bool {
	lanes := operandLanes(in)
	if in.Op == ir.Add || in.Op == ir.Sub || in.Op == ir.Neg {
		return !slices.ContainsFunc(lanes, func(lane ir.Operand) bool { return !p.has(lane) })
	}
	if in.Op == ir.Div {
		return p.has(lanes[0]) && !p.has(lanes[1])
	}
	half := len(lanes) / 2
	for i := range half {
		if p.has(lanes[i]) == p.has(lanes[half+i]) {
			return false
		}
	}
	return true
}

// cost is what it takes to apply the factor to a member.
func (p *proportional) cost(m member) int {
	if m.applies && p.joinsSums(m.in) {
		return 0
	}
	return 1
}

// deferFactor finds the cut and rewrites the code. Each member has two nodes in the network: the first is
// on the source's side if the member is computed without the factor, the second if nothing needs it with the factor.
func (p *proportional) deferFactor() {
	now := 0
	for _, m := range p.members {
		if m.applies {
			now += p.cost(m)
		}
	}
	if now < 2 {
		return
	}
	source, sink := 2*len(p.members), 2*len(p.members)+1
	network := analysis.NewNetwork(sink + 1)
	for i, m := range p.members {
		if m.applies {
			network.Connect(source, 2*i, analysis.Unlimited)
		}
		network.Connect(2*i, 2*i+1, p.cost(m))
		for _, reader := range p.readers[m.in.ID] {
			if j, isMember := p.place[reader]; isMember && !p.members[j].applies {
				network.Connect(2*i+1, 2*j, analysis.Unlimited)
				network.Connect(2*j, 2*i, analysis.Unlimited)
			} else {
				network.Connect(2*i+1, sink, analysis.Unlimited)
			}
		}
	}
	least, beforeCut := network.MinimumCut(source, sink)
	ask := p.c.Dare
	if p.c.Profile.PaysByLane {
		ask = p.c.Allow
	}
	if least >= now || !ask(p.members[0].in, "deferred a factor") {
		return
	}
	for i := range p.members {
		if beforeCut[2*i] {
			p.computeUnscaled(&p.members[i])
		}
	}
	for i, m := range p.members {
		if beforeCut[2*i] && !beforeCut[2*i+1] && !m.applies {
			m.in.Replace(ir.Before(m.in).Op(p.scaling.op, m.unscaled, p.scaling.by))
		}
	}
}

func (p *proportional) computeUnscaled(m *member) {
	p.stale[m.in.ID] = true
	lanes := operandLanes(m.in)
	p.noteMoreReaders(lanes)
	if m.applies {
		m.unscaled = p.scaling.operand(m.in)
		return
	}
	for i, lane := range lanes {
		if p.has(lane) {
			lanes[i] = p.members[p.place[lane.Def()]].unscaled
		}
	}
	m.unscaled = rebuild(ir.Before(m.in), m.in, lanes)
}
