package analysis

import (
	"iter"
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// Jumps yields the yields, breaks and continues that pass their operands to an if, switch or loop.
func Jumps(owner *ir.Instr) iter.Seq[*ir.Instr] {
	return func(yield func(*ir.Instr) bool) {
		for _, b := range owner.Blocks {
			if !jumpsIn(b, owner, true, yield) {
				return
			}
		}
	}
}

func jumpsIn(b *ir.Block, owner *ir.Instr, breaksReach bool, yield func(*ir.Instr) bool) bool {
	last := b.Last()
	if owner.Op == ir.If {
		last.Resolve()
		return last.Op != ir.Yield || yield(last)
	}
	for in := b.First(); in != nil; in = in.Next() {
		if in.Op == ir.If || in.Op == ir.Switch && owner.Op == ir.Loop {
			for _, inner := range in.Blocks {
				if !jumpsIn(inner, owner, breaksReach && in.Op == ir.If, yield) {
					return false
				}
			}
		}
	}
	if last.Op == ir.Break && breaksReach || last.Op == ir.Continue && owner.Op == ir.Loop {
		last.Resolve()
		return yield(last)
	}
	return true
}

// DefinedIn reports whether o reads a value that owner or anything inside it defines.
func DefinedIn(o ir.Operand, owner *ir.Instr) bool { return Within(o.Def(), owner) }

// Induction is a loop parameter that every iteration advances by the same literal.
type Induction struct {
	Param *ir.Value
	Start ir.Operand
	Step  float64
}

// Inductions lists the one-lane induction variables of a loop.
func Inductions(loop *ir.Instr) []Induction {
	var found []Induction
	continues := slices.DeleteFunc(slices.Collect(Jumps(loop)), func(jump *ir.Instr) bool { return jump.Op != ir.Continue })
	for i, p := range loop.Blocks[0].Params {
		x, ok := Induction{Param: p, Start: loop.Args[i]}, false
		for _, jump := range continues {
			step := stepFrom(p, jump.Args[i])
			if ok = step != 0 && (!ok || step == x.Step); !ok {
				break
			}
			x.Step = step
		}
		if ok {
			found = append(found, x)
		}
	}
	return found
}

// stepFrom returns the literal by which next differs from p, or zero if it does not.
func stepFrom(p *ir.Value, next ir.Operand) float64 {
	def := next.Def()
	if def == nil || p.Type.Lanes != 1 || def.Op != ir.Add && def.Op != ir.Sub {
		return 0
	}
	a, b := def.Args[0].Pick(next.Swizzle), def.Args[1].Pick(next.Swizzle)
	if def.Op == ir.Add && a.Const != nil {
		a, b = b, a
	}
	if a.Value != p || b.Const == nil || b.IsUndef(0) {
		return 0
	}
	step := b.Float(0)
	if p.Type.Scalar.In(ir.Unsigned) {
		step = float64(int32(b.Bits(0)))
	}
	if def.Op == ir.Sub {
		return -step
	}
	return step
}

// CountedLoop is a loop that starts each iteration by leaving if Counter Leaves Limit holds.
// It may have other exits too.
type CountedLoop struct {
	Counter Induction
	// Test is the if that leaves. Only instructions that float precede it, and its arms hold nothing
	// but the break and an empty yield.
	Test   *ir.Instr
	Leaves ir.Op // a comparison
	// Limit does not change in the loop. It may be computed inside it, from loads of uniforms.
	Limit ir.Operand
}

// Counted recognises a counted loop.
func Counted(loop *ir.Instr) (CountedLoop, bool) {
	test := loop.Blocks[0].First()
	for IsMovable(test) {
		test = test.Next()
	}
	if test.Op != ir.If || len(test.Results) > 0 {
		return CountedLoop{}, false
	}
	then, other := test.Blocks[0].First().Op, test.Blocks[1].First().Op
	cond, negated := test.Args[0], other == ir.Break
	for cond.Def() != nil && cond.Def().Op == ir.Not {
		cond, negated = cond.Def().Args[0].Pick(cond.Swizzle), !negated
	}
	compare := cond.Def()
	if min(then, other) != ir.Yield || max(then, other) != ir.Break || compare == nil || compare.Op.Info().Form != ir.Compares {
		return CountedLoop{}, false
	}
	op := compare.Op
	if negated {
		op = Negated(op)
	}
	a, b := compare.Args[0].Pick(cond.Swizzle), compare.Args[1].Pick(cond.Swizzle)
	for _, x := range Inductions(loop) {
		if a.Value == x.Param && isInvariant(b, loop, invariantDepth) {
			return CountedLoop{x, test, op, b}, true
		}
		if b.Value == x.Param && isInvariant(a, loop, invariantDepth) {
			return CountedLoop{x, test, mirrored(op), a}, true
		}
	}
	return CountedLoop{}, false
}

const invariantDepth = 6

func isInvariant(o ir.Operand, loop *ir.Instr, depth int) bool {
	if o = o.Resolved(); !DefinedIn(o, loop) { // a pass may ask before it has been through the loop
		return true
	}
	if depth == 0 || !IsMovable(o.Def()) {
		return false
	}
	for read := range o.Def().Reads() {
		if !isInvariant(read, loop, depth-1) {
			return false
		}
	}
	return true
}

// Negated returns the comparison that holds where op does not, NaNs aside.
func Negated(op ir.Op) ir.Op {
	return [...]ir.Op{ir.Eq: ir.Ne, ir.Ne: ir.Eq, ir.Lt: ir.Ge, ir.Le: ir.Gt, ir.Gt: ir.Le, ir.Ge: ir.Lt}[op]
}

// mirrored returns the comparison that means op with its operands swapped.
func mirrored(op ir.Op) ir.Op {
	return [...]ir.Op{ir.Eq: ir.Eq, ir.Ne: ir.Ne, ir.Lt: ir.Gt, ir.Le: ir.Ge, ir.Gt: ir.Lt, ir.Ge: ir.Le}[op]
}
