package opt

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// assume puts literals in place of what a condition settles: in the arms of its branch, and after
// it if the other arm leaves.
//
//	before                          after
//	%c = eq u32 %i, 0               %c = eq u32 %i, 0
//	if %c {                         if %c {
//	  %0 = add u32 %i, 1              %0 = add u32 0, 1
//	  %1 = select f32 %c, %a, %b      %1 = select f32 true, %a, %b
func assume(c *pass.Context, f *ir.Func) {
	a := assumer{c: c, known: map[subject]ir.Operand{}}
	a.block(f.Body)
}

// AssumeInTests is the pass assume for the conditions inside the arms of a branch. It changes no
// arithmetic and no index, so it makes no division by zero and no index out of range. Unless inElse, it learns
// only from the conditions that hold.
func AssumeInTests(c *pass.Context, f *ir.Func, inElse bool) {
	a := assumer{c: c, known: map[subject]ir.Operand{}, onlyTests: true, skipsElse: !inElse}
	a.block(f.Body)
}

// subject is a lane of a value, or of a uniform or an input whichever load reads it.
type subject struct {
	value      *ir.Value
	variable   *ir.Var
	slot, lane int
}

func subjectOf(lane ir.Operand) subject {
	if def := lane.Def(); def != nil {
		if p := analysis.RegisterLoaded(def); p != nil && p.Var != nil && p.IsConst() && analysis.InRange(p) {
			slot, _ := p.Slot()
			return subject{variable: p.Var, slot: slot, lane: def.Args[0].Swizzle.At(lane.Swizzle.At(0))}
		}
	}
	return subject{value: lane.Value, lane: lane.Swizzle.At(0)}
}

type assumer struct {
	c *pass.Context
	// known holds a literal for single lanes of values.
	known map[subject]ir.Operand
	// learnt lists the keys of known, oldest first.
	learnt               []subject
	onlyTests, skipsElse bool
}

func (a *assumer) block(b *ir.Block) {
	for in := range b.All() {
		a.substitute(in)
		for i, inner := range in.Blocks {
			depth := len(a.learnt)
			if in.Op == ir.If && (i == 0 || !a.skipsElse) {
				a.learn(in.Args[0], analysis.BoolLiteral(i == 0), learningDepth)
			} else if len(inner.Cases) == 1 && !inner.IsDefault {
				a.learn(in.Args[0], ir.Literal(in.Args[0].Type().Scalar, uint64(inner.Cases[0])), 0)
			}
			a.block(inner)
			for _, key := range a.learnt[depth:] {
				delete(a.known, key)
			}
			a.learnt = a.learnt[:depth]
		}
		if in.Op == ir.If && !a.onlyTests && (in.Blocks[0].Last().Op == ir.Yield) != (in.Blocks[1].Last().Op == ir.Yield) {
			a.learn(in.Args[0], analysis.BoolLiteral(in.Blocks[0].Last().Op == ir.Yield), learningDepth)
		}
	}
}

const learningDepth = 4

// learn records that one lane is a literal, and what follows from that.
func (a *assumer) learn(o, literal ir.Operand, depth int) {
	key := subjectOf(o)
	if _, isKnown := a.known[key]; isKnown || o.Value == nil || o.Mod != 0 {
		return
	}
	if o.Type().Scalar != literal.Type().Scalar { // a selected branch says only that an integer is not zero
		return
	}
	a.known[key], a.learnt = literal, append(a.learnt, key)
	def := o.Def()
	if def == nil || depth == 0 || o.Type().Scalar != ir.Bool || !def.Op.Is(ir.PerLane) {
		return
	}
	holds, x, y := literal.Is(1), def.Args[0].Pick(o.Swizzle), def.Args[len(def.Args)-1].Pick(o.Swizzle)
	switch {
	case def.Op == ir.Not:
		a.learn(x, analysis.BoolLiteral(!holds), depth-1)
	case def.Op == ir.And && holds, def.Op == ir.Or && !holds:
		a.learn(x, literal, depth-1)
		a.learn(y, literal, depth-1)
	case (def.Op == ir.Eq && holds || def.Op == ir.Ne && !holds) && x.Type().Scalar.In(ir.Ints) && y.Const != nil && !y.IsUndef(0):
		a.learn(x, y, 0)
	}
}

// substitute leaves alone what is passed on or stored, where a literal would only cost a move.
func (a *assumer) substitute(in *ir.Instr) {
	if len(a.learnt) == 0 {
		return
	}
	for i, o := range in.Args {
		isTest := in.Op == ir.If || in.Op == ir.Switch || in.Op == ir.Discard || (in.Op == ir.Select && i == 0)
		isArithmetic := in.Op != ir.Select && in.Op.Is(ir.PerLane)
		switch {
		case a.onlyTests && !isTest && (!isArithmetic || in.Type().Scalar != ir.Bool):
		case o.Path != nil && o.Path.Var != nil:
			if p := o.Path.MapIndices(a.literalFor); p != o.Path && analysis.InRange(p) && a.c.Allow(in, "used a condition") {
				in.Args[i].Path = p
			}
		case isTest, isArithmetic:
			if literal := a.literalFor(o); literal != o && a.c.Allow(in, "used a condition") {
				in.Args[i] = literal
			}
		}
	}
}

// literalFor returns what o is known to be, or else o.
func (a *assumer) literalFor(o ir.Operand) ir.Operand {
	if o.Value == nil || o.Mod != 0 || o.Swizzle.Mask().Len() != 1 {
		return o
	}
	if literal, ok := a.known[subjectOf(o)]; ok {
		return literal.Splat(o.Len())
	}
	return o
}
