package vectorize

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// identities gives, for ops whose other operands are literals, those that leave a lane unchanged.
var identities = [...][]float64{ir.Mul: {1}, ir.Add: {0}, ir.Sub: {0}, ir.Div: {1}, ir.Mad: {1, 0}}

func identityOf(op ir.Op) []float64 {
	if !op.IsNeutral() {
		op = op.Info().Like
	}
	if int(op) < len(identities) {
		return identities[op]
	}
	return nil
}

// absorbCopies saves the move of lanes that pass by an op into the same vector.
//
//	before                              after
//	%1 = mul f32x3 %0.xyz, 2.0          %2 = mul f32x4 %0, (2.0, 2.0, 2.0, 1.0)
//	%2 = vec f32x4 %1, %0.w
func absorbCopies(c *pass.Context, f *ir.Func) {
	if c.Unit.Options.IEEEStrict {
		return
	}
	if f.Renumber(); !f.Has(ir.Vec) {
		return
	}
	uses := analysis.NewUses(c.Scratch, f)
	for vec := range f.Body.Walk() {
		if vec.Op != ir.Vec || vec.Precise {
			continue
		}
		isPrivateOp := func(part ir.Operand) bool {
			def := part.Def()
			return def != nil && def.Parent != nil && part.Mod == 0 && takesIdentity(def) &&
				!slices.ContainsFunc(uses.Of(part.Value), func(user *ir.Instr) bool { return user != vec })
		}
		if !slices.ContainsFunc(vec.Args, func(part ir.Operand) bool { return isPrivateOp(part) && absorb(c, vec, part.Def()) }) {
			absorbSigns(c, vec)
		}
	}
}

// absorbSigns makes one mul of the two moves that copy some lanes of a register and negate others.
func absorbSigns(c *pass.Context, vec *ir.Instr) {
	for _, part := range vec.Args {
		source, sign := withoutMinus(part)
		isCopy := func(other ir.Operand) bool { return sameSource(source, other) }
		if sign < 0 && part.Mod == 0 && vec.Type().Scalar.In(ir.Singles) && slices.ContainsFunc(vec.Args, isCopy) {
			// This mul stands for the op of the parts, and has no reader of its own.
			mul := ir.Before(vec).Op(ir.Mul, source, ir.Number(source.Type(), 1)).Def()
			absorb(c, vec, mul)
			mul.Remove()
			return
		}
	}
}

func withoutMinus(o ir.Operand) (ir.Operand, float64) {
	if def := o.Def(); def != nil && def.Op == ir.Neg && o.Mod == 0 {
		return def.Args[0].Resolved().Pick(o.Swizzle), -1
	}
	return o, 1
}

func sameSource(a, b ir.Operand) bool {
	_, ok := ir.Join(a.Lane(0), b.Lane(0))
	return ok && a.Const == nil
}

func takesIdentity(in *ir.Instr) bool {
	return identityOf(in.Op) != nil && !in.Precise && !in.Saturate && len(in.Results) == 1 && in.Type().Scalar.In(ir.Singles) &&
		(in.Op.IsNeutral() || in.Op.Info().On == ir.F32) &&
		in.Args[0].Mod == 0 && in.Args[0].Const == nil && !slices.ContainsFunc(in.Args[1:], func(o ir.Operand) bool { return o.Const == nil })
}

func absorb(c *pass.Context, vec, in *ir.Instr) bool {
	source := in.Args[0]
	args, result := make([]ir.Operand, len(in.Args)), in.Results[0]
	var at []int // the parts that the wider op computes
	passed := 0
	for i, part := range vec.Args {
		more := slices.Clone(in.Args)
		copied, sign := withoutMinus(part)
		if sign < 0 && identityOf(in.Op)[0] == 0 { // an add has no factor to take the sign
			continue
		}
		for k := range more {
			switch {
			case part.Value == result:
				more[k] = more[k].Pick(part.Swizzle)
			case k == 0:
				more[k] = copied
			case k == 1 && sign < 0:
				more[k] = ir.Number(in.Type().Scalar.X(part.Len()), -1)
			default:
				more[k] = ir.Number(in.Type().Scalar.X(part.Len()), identityOf(in.Op)[k-1])
			}
		}
		if !sameSource(source, more[0]) || part.Mod != 0 {
			continue
		}
		if at = append(at, i); part.Value != result {
			passed++
		}
		for k := range args {
			if args[k].Absent() {
				args[k] = more[k]
			} else {
				args[k], _ = ir.Join(args[k], more[k])
			}
		}
	}
	inOrder := args[0].Swizzle == ir.Identity(args[0].Len())
	if passed == 0 || !c.Profile.FreeSwizzles && !inOrder || c.Profile.IsSM1() && len(args) > 2 && !fitOneConstant(args[1:]) ||
		!c.Allow(vec, "absorbed a copy") {
		return false
	}
	wide, lane := ir.Before(vec).Emit(in.Op, in.Type().Scalar.X(args[0].Len()), args...), 0
	wide.Def().Attrs, wide.Def().Pos = in.Attrs, in.Pos
	for _, i := range at {
		n := vec.Args[i].Len()
		vec.Args[i] = wide.Pick((ir.FirstLanes(n) << lane).Swizzle())
		lane += n
	}
	return true
}

func fitOneConstant(literals []ir.Operand) bool {
	var numbers []float64
	for _, o := range literals {
		for i := range o.Len() {
			numbers = append(numbers, o.Float(i))
		}
	}
	slices.Sort(numbers)
	return len(slices.Compact(numbers)) <= ir.MaxLanes
}
