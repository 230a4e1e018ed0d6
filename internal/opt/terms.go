package opt

import (
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// term is one product of a sum. Each factor is one lane.
type term struct {
	x, y  ir.Operand
	minus bool
}

// newTerm takes the signs out of the factors. A literal comes second, and takes the sign back.
func newTerm(x, y ir.Operand, minus bool) term {
	for _, o := range [...]*ir.Operand{&x, &y} {
		if neg := analysis.DefBy(*o, ir.Neg); neg != nil {
			*o, minus = analysis.Source(neg.Args[0].Pick(o.Swizzle), 0), !minus
		}
	}
	if x.Const != nil {
		x, y = y, x
	}
	if minus && y.Const != nil && !y.IsUndef(0) {
		y, minus = ir.Number(y.Type(), -y.Float(0)), false
	}
	return term{x, y, minus}
}

func (t term) isAddend() bool { return t.y.Is(1) || t.y.Is(-1) }

// operandRegister names where a lane lives, as far as gathering it with others goes.
type operandRegister struct {
	// value is nil for a literal, and for a temporary that can go anywhere.
	value     *ir.Value
	isLiteral bool
}

func (r operandRegister) isTemporary() bool { return r.value == nil && !r.isLiteral }

// termSet is terms whose factors each share a register.
type termSet struct {
	x, y  operandRegister
	terms []term
}

func groupTerms(terms []term, registerOf func(ir.Operand) operandRegister) (sets []termSet) {
	for _, t := range terms {
		x, y := registerOf(t.x), registerOf(t.y)
		at := slices.IndexFunc(sets, func(s termSet) bool {
			return len(s.terms) < ir.MaxLanes && s.terms[0].minus == t.minus && (s.x == x && s.y == y || s.x == y && s.y == x)
		})
		if at < 0 {
			at, sets = len(sets), append(sets, termSet{x: x, y: y})
		}
		if sets[at].x != x {
			t.x, t.y = t.y, t.x
		}
		sets[at].terms = append(sets[at].terms, t)
	}
	return sets
}

// isDot reports whether one instruction of the target computes the sum of a set.
func (s termSet) isDot(c *pass.Context) bool {
	return len(s.terms) > 2 || (len(s.terms) == 2 && c.Profile.Dot2)
}

// costOfSum counts the instructions of emitSum.
func costOfSum(c *pass.Context, sets []termSet) (cost int) {
	dots, hasAddend := 0, false
	for _, s := range sets {
		if s.isDot(c) {
			dots++
			continue
		}
		cost += len(s.terms)
		hasAddend = hasAddend || slices.ContainsFunc(s.terms, term.isAddend)
	}
	if dots > 0 || hasAddend {
		cost += 2*dots - 1
	}
	return cost
}

func emitSum(c *pass.Context, b *ir.Builder, sets []termSet) (sum ir.Operand) {
	add := func(o ir.Operand) {
		if !sum.Absent() {
			o = b.Op(ir.Add, sum, o)
		}
		sum = o
	}
	var products []term
	for _, s := range sets {
		if s.isDot(c) {
			var x, y []ir.Operand
			for _, t := range s.terms {
				x, y = append(x, t.x), append(y, t.y)
			}
			add(b.Op(ir.Dot, signed(b, b.Vec(x...), s.terms[0].minus), b.Vec(y...)))
			continue
		}
		for _, t := range s.terms {
			if t.isAddend() {
				add(signed(b, t.x, t.y.Is(-1)))
			} else {
				products = append(products, t)
			}
		}
	}
	for _, t := range products {
		if x := signed(b, t.x, t.minus); sum.Absent() {
			sum = b.Op(ir.Mul, x, t.y)
		} else {
			sum = b.Op(ir.Mad, x, t.y, sum)
		}
	}
	return sum
}

func signed(b *ir.Builder, o ir.Operand, minus bool) ir.Operand {
	if minus {
		return negative(b, o)
	}
	return o
}

// productChain lists the mads that compute o, each the addend of the one before, and then the mul or
// the dot that starts the sum. It is nil if o is no such sum of products, or one of more than longest.
func productChain(o ir.Operand, longest int) (chain []*ir.Instr) {
	for len(chain) < longest {
		def := o.Def()
		if def == nil || (def.Op != ir.Mad && def.Op != ir.Mul && def.Op != ir.Dot) || !o.Equal(def.Result()) {
			break
		}
		chain = append(chain, def)
		if def.Op != ir.Mad {
			return chain
		}
		o = def.Args[2]
	}
	return nil
}

// isTiny reports whether a literal is so small that adding it to a term, and not to the whole sum, may lose it.
func isTiny(o ir.Operand) bool {
	const small = 0x1p-10
	for lane := 0; o.Const != nil && lane < o.Len(); lane++ {
		if size := math.Abs(o.Float(lane)); size > 0 && size < small {
			return true
		}
	}
	return false
}

// negative returns minus o.
func negative(b *ir.Builder, o ir.Operand) ir.Operand {
	if def := analysis.DefBy(o, ir.Neg); def != nil {
		return def.Args[0].Pick(o.Swizzle)
	}
	negated := b.Op(ir.Neg, o)
	if literal, ok := folded(negated.Def()); ok {
		negated.Def().Remove()
		return literal
	}
	return negated
}

// withoutSign looks past neg and abs.
func withoutSign(o ir.Operand) ir.Operand {
	for def := o.Def(); def != nil && (def.Op == ir.Neg || def.Op == ir.Abs); def = o.Def() {
		o = def.Args[0].Pick(o.Swizzle)
	}
	return o
}

// isFreeOperand reports whether o takes no temporary register.
func isFreeOperand(o ir.Operand) bool {
	o = withoutSign(o)
	load := analysis.DefBy(o, ir.Load)
	return o.Const != nil || load != nil && analysis.RegisterLoaded(load) != nil
}
