package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// fuseMads folds a product into the sums that read it, where that removes the mul.
// A sum of products that is added to something starts from that instead, unless it leads to a step or a pole.
//
//	before                          after
//	%1 = mul f32 %a, %b             %1 = mad f32 %a, %b, %e
//	%2 = mul f32 %c, %d             %2 = mad f32 %c, %d, %1
//	%3 = add f32 %1, %2
//	%4 = add f32 %3, %e
func fuseMads(c *pass.Context, f *ir.Func) {
	if c.Unit.Options.IEEEStrict {
		return
	}
	m := madFuser{c: c, uses: analysis.NewUses(c.Scratch, f), perDraw: analysis.NewPerDraw(c.Scratch, c.Unit, f)}
	products := scratch.List[*ir.Instr](c.Scratch, f.NumInstrs())
	for in := range f.Body.Walk() {
		if in.Op == ir.Mul && isLoose(in) {
			products = append(products, in)
		}
	}
	// A sum takes one product. The latest is best, as its factors then live no longer than before.
	slices.Reverse(products)
	products = slices.DeleteFunc(products, func(mul *ir.Instr) bool { return m.fuse(mul, 1) })
	for _, mul := range products {
		const mostSums = 16
		m.fuse(mul, mostSums)
	}
	f.Renumber()
	m.uses = analysis.NewUses(c.Scratch, f)
	m.perDraw = analysis.NewPerDraw(c.Scratch, c.Unit, f)
	sensitive := analysis.NewSensitivity(c.Scratch, f)
	for in := range f.Body.Walk() {
		mayRegroup := (in.Op == ir.Add || in.Op == ir.Sub) && isLoose(in) && !sensitive.Has(in)
		if mayRegroup && !slices.ContainsFunc(in.Args, isTiny) && !m.seedChain(in, 0) {
			m.seedChain(in, 1)
		}
	}
}

// isLoose reports whether in is arithmetic that may be regrouped, of a type that has a mad.
func isLoose(in *ir.Instr) bool { return !in.Precise && in.Type().Scalar.In(ir.Singles|ir.Ints) }

type madFuser struct {
	c       *pass.Context
	uses    analysis.Uses
	perDraw analysis.PerDraw
}

// summand is an operand of a sum that reads a product.
type summand struct {
	sum     *ir.Instr
	side    int
	lanes   ir.Swizzle
	negated bool
}

func (m *madFuser) fuse(mul *ir.Instr, most int) bool {
	var buffer [4]summand
	summands, ok := m.summands(buffer[:0], mul.Result(), mul.Results[0], false, most)
	if !ok || len(summands) == 0 {
		return false
	}
	for _, s := range summands {
		if m.perDraw.Has(mul.Result()) && !m.perDraw.Has(s.sum.Result()) {
			return false
		}
		// From outside a loop or a branch, two factors would take more registers than their product.
		if s.sum.Parent != mul.Parent && !isFreeOperand(mul.Args[0]) && !isFreeOperand(mul.Args[1]) ||
			m.overloadsPort(mul.Args[0], mul.Args[1], s.sum.Args[1-s.side]) {
			return false
		}
	}
	if !m.c.Allow(mul, "fused a mad") {
		return false
	}
	for _, s := range summands {
		b := ir.Before(s.sum)
		x, y, addend := mul.Args[0].Pick(s.lanes), mul.Args[1].Pick(s.lanes), s.sum.Args[1-s.side]
		if s.sum.Op == ir.Sub && s.side == 0 {
			addend = negative(b, addend)
		}
		if s.negated != (s.sum.Op == ir.Sub && s.side == 1) {
			x, y = negativeProduct(b, x, y)
		}
		s.sum.Op = ir.Mad
		s.sum.Parent.Func.SetArgs(s.sum, x, y, addend)
	}
	return true
}

// summands lists the readers of value, which is these lanes of a product, if all are sums.
func (m *madFuser) summands(list []summand, lanes ir.Operand, value *ir.Value, negated bool, most int) ([]summand, bool) {
	for _, user := range m.uses.Of(value) {
		ok := len(list) < most
		switch {
		case user.Op == ir.Neg && !negated:
			list, ok = m.summands(list, lanes.Pick(user.Args[0].Swizzle), user.Results[0], true, most)
		case user.Op != ir.Add && user.Op != ir.Sub || user.Precise:
			ok = false
		case slices.ContainsFunc(list, func(s summand) bool { return s.sum == user }):
			ok = false
		default:
			side := slices.IndexFunc(user.Args, func(o ir.Operand) bool { return o.Value == value })
			list = append(list, summand{user, side, lanes.Swizzle.Then(user.Args[side].Swizzle), negated})
		}
		if !ok {
			return nil, false
		}
	}
	return list, true
}

// overloadsPort reports whether a mad would need a move to read two constant registers.
func (m *madFuser) overloadsPort(x, y, addend ir.Operand) bool {
	if !m.c.Profile.OneReadPort {
		return false
	}
	z, isConstant := constantSource(addend)
	first, ok := constantSource(x)
	if !ok {
		first, ok = constantSource(y)
	}
	return isConstant && ok && first != z
}

// constantSource returns the load of the uniform that o reads, or nil for a literal.
func constantSource(o ir.Operand) (load *ir.Instr, ok bool) {
	o = withoutSign(o)
	if load = analysis.DefBy(o, ir.Load); load != nil {
		v := load.Args[0].Path.Var
		return load, v != nil && v.Storage == ir.Uniform
	}
	return nil, o.Const != nil
}

// seedChain rewrites (a*b + c*d) + e, where the products are on one side, as a*b + (c*d + e).
func (m *madFuser) seedChain(sum *ir.Instr, side int) bool {
	const longest = 16
	chain := productChain(sum.Args[side], longest)
	mustStay := func(in *ir.Instr) bool {
		return in.Precise || m.perDraw.Has(in.Result()) || in.Parent != sum.Parent || len(m.uses.Of(in.Results[0])) != 1
	}
	if chain == nil || slices.ContainsFunc(chain, mustStay) {
		return false
	}
	first, seed := chain[len(chain)-1], sum.Args[1-side]
	if first.Op == ir.Dot && !m.c.Profile.PaysByLane {
		return false
	}
	if m.overloadsPort(first.Args[0], first.Args[1], seed) || !m.c.Allow(sum, "started a sum of products from its last term") {
		return false
	}
	if sum.Op == ir.Sub && side == 0 {
		seed = negative(ir.Before(sum), seed)
	}
	for _, in := range slices.Backward(chain) {
		b := ir.Before(sum)
		b.Pos, b.Group = in.Pos, in.Group
		for _, factors := range productsOf(in) {
			x, y := factors[0], factors[1]
			if sum.Op == ir.Sub && side == 1 {
				x, y = negativeProduct(b, x, y)
			}
			seed = b.Op(ir.Mad, x, y, seed)
		}
		in.Remove()
	}
	sum.Replace(seed)
	return true
}

// productsOf lists the pairs of factors in a mul, a mad or a dot.
func productsOf(in *ir.Instr) (pairs [][2]ir.Operand) {
	if in.Op != ir.Dot {
		return [][2]ir.Operand{{in.Args[0], in.Args[1]}}
	}
	for lane := range in.Args[0].Len() {
		pairs = append(pairs, [2]ir.Operand{analysis.Source(in.Args[0], lane), analysis.Source(in.Args[1], lane)})
	}
	return pairs
}

// negativeProduct changes the sign of the factor for which that is simplest.
func negativeProduct(b *ir.Builder, x, y ir.Operand) (ir.Operand, ir.Operand) {
	if y.Const != nil || analysis.DefBy(y, ir.Neg) != nil {
		return x, negative(b, y)
	}
	return negative(b, x), y
}
