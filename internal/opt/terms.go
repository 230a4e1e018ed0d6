package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// term is one product of a sum. Each factor is one lane.
type term struct{ x, y ir.Operand }

// operandRegister names where a lane lives, as far as gathering it with others goes.
type operandRegister struct {
	// value is nil for a literal, and for a temporary that can go anywhere.
	value     *ir.Value
	isLiteral bool
	negated   bool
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
			return len(s.terms) < ir.MaxLanes && (s.x == x && s.y == y || s.x == y && s.y == x)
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
	return len(s.terms) > 2 || len(s.terms) == 2 && !c.Profile.IsSM1()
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
		hasAddend = hasAddend || slices.ContainsFunc(s.terms, func(t term) bool { return t.x.Is(1) || t.y.Is(1) })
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
			add(b.Op(ir.Dot, s.factors(b, func(t term) ir.Operand { return t.x }), s.factors(b, func(t term) ir.Operand { return t.y })))
			continue
		}
		for _, t := range s.terms {
			switch {
			case t.x.Is(1):
				add(t.y)
			case t.y.Is(1):
				add(t.x)
			default:
				products = append(products, t)
			}
		}
	}
	for _, t := range products {
		if sum.Absent() {
			sum = b.Op(ir.Mul, t.x, t.y)
		} else {
			sum = b.Op(ir.Mad, t.x, t.y, sum)
		}
	}
	return sum
}

// factors gathers one side of the terms, with a sign that they share outside.
func (s termSet) factors(b *ir.Builder, side func(term) ir.Operand) ir.Operand {
	var lanes []ir.Operand
	for _, t := range s.terms {
		lanes = append(lanes, side(t))
	}
	if slices.ContainsFunc(lanes, func(o ir.Operand) bool { return defBy(o, ir.Neg) == nil }) {
		return b.Vec(lanes...)
	}
	for i, o := range lanes {
		lanes[i] = negative(b, o)
	}
	return b.Op(ir.Neg, b.Vec(lanes...))
}
