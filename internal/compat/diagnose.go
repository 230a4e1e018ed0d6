package compat

import (
	"math"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/opt/algebra"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// diagnose reports the errors and warnings that show only in simplified code. It changes nothing.
// Where it cannot tell whether fxc would speak, it is silent.
//
//	%i = add u32 %low, 4              ; %low is at most 3
//	%1 = load f32x4 @four[%i]         ; error X3504: array index out of bounds
//	%2 = add f32x4 %1, f32(undef).xxxx ; error X4000, once %2 is used
func diagnose(c *pass.Context, u *ir.Unit) {
	for _, f := range u.Funcs {
		d := &diagnoser{Context: c, fn: f, ranges: analysis.NewFxcRanges(c.Scratch, u, f), reachable: scratch.List[*ir.Instr](c.Scratch, f.NumInstrs())}
		d.collect(f.Body)
		if !d.checkRefusals() {
			continue
		}
		for _, in := range d.reachable {
			d.checkPaths(in)
			d.checkOperands(in)
		}
		d.checkStrictPrecision()
		if !d.checkReturns() {
			continue
		}
		d.checkInitialization()
		d.checkHalfSet()
		if u.Target.Stage == ir.Compute && f.Role == ir.Entry {
			d.checkThreadGroup()
		}
	}
}

type diagnoser struct {
	*pass.Context
	fn     *ir.Func
	ranges *analysis.Ranges
	// curves is nil until a pow needs it.
	curves *analysis.Ranges
	// reachable lists the instructions in program order, but for arms that a condition rules out.
	reachable []*ir.Instr
}

func (d *diagnoser) collect(b *ir.Block) {
	for in := range b.All() {
		d.reachable = append(d.reachable, in)
		for i, inner := range in.Blocks {
			if in.Op == ir.If {
				if cond := d.ranges.Of(in.Args[0], 0); cond.IsConst() && int(cond.Lo) == i {
					continue
				}
			}
			d.collect(inner)
		}
	}
}

// checkStrictPrecision refuses a minimum precision under -Gis, which makes every value precise.
func (d *diagnoser) checkStrictPrecision() {
	if !d.Unit.Options.IEEEStrict || d.Unit.Options.Relaxed {
		return
	}
	for _, in := range d.reachable {
		isComputed := len(in.Results) == 1 && in.Type().Scalar.In(ir.Minimums)
		isStored := in.Op == ir.Store && in.Args[0].Path.Type().Vector.Scalar.In(ir.Minimums)
		if isComputed || isStored {
			d.Errorf(diag.NeverPrecise, in.Pos, "a value of a minimum-precision type cannot be precise, as all are under /Gis")
			return
		}
	}
}

func (d *diagnoser) checkPaths(in *ir.Instr) {
	for _, o := range in.Args {
		if o.Path == nil {
			continue
		}
		t := o.Path.Var.Type
		for _, step := range o.Path.Index {
			index := analysis.Range{Lo: float64(step.Offset), Hi: float64(step.Offset)}
			if !step.IsConst() {
				index = d.ranges.Of(step.Dynamic, 0)
			}
			isRange := analysis.IsResourceRange(&d.Profile, t)
			if t.Len > 0 && (index.Hi < 0 || index.Lo >= float64(t.Len) && !isRange) {
				d.Errorf(diag.OutOfBounds, in.Pos, "array index out of bounds").Help("%v has indices 0 to %d", t, t.Len-1)
			}
			t, _ = t.Step(step.Offset)
		}
	}
	if in.Op == ir.Store && !d.Profile.IndexedTemps && !in.Args[0].Path.IsConst() && in.Args[0].Path.Var.Storage != ir.Output {
		d.Errorf(diag.NotAddressable, in.Pos, "%v cannot assign to an array element whose index is not known", d.Profile.Target)
	}
}

func (d *diagnoser) checkOperands(in *ir.Instr) {
	switch {
	case in.Op == ir.Div || in.Op == ir.Rem:
		d.checkDivision(in)
	case in.Op == ir.Pow && d.mayRaiseNegative(in):
		d.Warnf(diag.NegativeBase, in.Pos, "pow(f, e) does not work for a negative f").Help("use abs(f), or handle negative values apart")
	case in.Op == ir.Loop && in.Attr().MaxTrips == 0 && !isEmptyLoop(in) && !analysis.Leaves(in.Blocks[0], true):
		d.Errorf(diag.EndlessLoop, in.Pos, "this loop never ends")
	case in.Op.Info().Form == ir.Resource:
		d.checkSampling(in)
	}
	if !d.Profile.IsSM1() || d.Profile.Stage == ir.Expression {
		return
	}
	for _, o := range in.Args {
		if anyLiteral(o, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }) {
			d.refuseInfinity(in)
		}
	}
}

// anyLiteral reports whether o is a literal with a defined lane that passes a test.
func anyLiteral(o ir.Operand, test func(float64) bool) bool {
	for i := range o.Len() {
		if o.Const != nil && !o.IsUndef(i) && test(o.Float(i)) {
			return true
		}
	}
	return false
}

func (d *diagnoser) checkDivision(in *ir.Instr) {
	scalar := in.Type().Scalar
	switch {
	case !scalar.In(ir.Signed) || d.mayFoldInFxc(in):
	case in.Op == ir.Div:
		d.Warnf(diag.SignedDivision, in.Pos, "signed division may be much slower than unsigned").Help("use uint where you can")
	default:
		d.Warnf(diag.SignedDivision, in.Pos, "signed modulus may be much slower than unsigned").Help("use uint where you can")
	}
	switch {
	case !dividesByZero(in):
	case scalar.In(ir.Floats):
		if warnOfDomain(d.Context, in); d.Profile.IsSM1() && d.Profile.Stage != ir.Expression {
			d.refuseInfinity(in)
		}
	default:
		d.Errorf(diag.IntegerByZero, in.Pos, "integer division by zero")
	}
}

// mayFoldInFxc reports whether in divides what a finished loop or an array has left by a literal. fxc runs
// loops on constants, and then has no division to warn of. Nor has it one whose result is known, even if that is precise.
func (d *diagnoser) mayFoldInFxc(in *ir.Instr) bool {
	if d.ranges.OfAll(in.Result()).IsConst() {
		return true
	}
	return in.Args[1].Const != nil && !analysis.InLoop(in) && d.ranges.OfAll(in.Args[0]).Rough
}

func dividesByZero(in *ir.Instr) bool {
	return anyLiteral(in.Args[1], func(x float64) bool { return x == 0 })
}

func (d *diagnoser) refuseInfinity(in *ir.Instr) {
	d.Errorf(diag.NotFinite, in.Pos, "%v has no infinite or NaN literals", d.Profile.Target)
}

// warnOfDomain reports an op on a literal for which it has no value. fold calls it too, as it
// leaves nothing of such an op.
func warnOfDomain(c *pass.Context, in *ir.Instr) {
	isNegative := func(x float64) bool { return x < 0 }
	switch {
	case in.Op == ir.Div && dividesByZero(in):
		c.Warnf(diag.FloatByZero, in.Pos, "floating point division by zero")
	case (in.Op == ir.Sqrt || in.Op == ir.Rsq) && anyLiteral(in.Args[0], isNegative):
		c.Warnf(diag.ImaginaryRoot, in.Pos, "imaginary square root")
	case in.Op == ir.Log2 && anyLiteral(in.Args[0], isNegative):
		c.Warnf(diag.IndefiniteLog, in.Pos, "indefinite logarithm")
	}
}

// warnOfBrokenLoops reports the outermost loops whose source ends every iteration with a break. Where
// it takes folding to see that, or where the loop lies in a branch that may be dead, fxc may be silent.
func warnOfBrokenLoops(c *pass.Context, f *ir.Func) {
	for in := range f.Body.All() {
		if in.Op == ir.Loop && in.Blocks[0].Last().Op == ir.Break && len(analysis.Continues(in)) == 0 {
			warnOfShortLoop(c, in)
		}
	}
}

// warnOfShortLoop reports a loop that goes because it does not repeat.
func warnOfShortLoop(c *pass.Context, loop *ir.Instr) {
	if hint := loop.Attr().Hint; c.Profile.DynamicFlow && (hint == ir.NoHint || hint == ir.HintLoop) {
		c.Warnf(diag.ShortLoop, loop.Pos, "this loop runs once at most, and is unrolled")
	}
}

// mayRaiseNegative spares the exponents that fxc turns into products and roots.
func (d *diagnoser) mayRaiseNegative(in *ir.Instr) bool {
	if d.Unit.Options.Optimize == ir.Od { // fxc does not look
		return false
	}
	if d.curves == nil {
		d.curves = analysis.NewCurveRanges(d.Scratch, d.Unit, d.fn)
	}
	for lane := range in.Type().Len() {
		base, exponent := d.curves.Of(in.Args[0], lane), d.ranges.Of(in.Args[1], lane)
		isProduct := algebra.PowerIsProduct(exponent.Lo, algebra.PowerLanes(in), d.Profile.LogSlots())
		expands := exponent.IsConst() && (isProduct || math.Abs(exponent.Lo) == 0.5)
		if base.Lo < 0 && !base.Rough && !expands && !exponent.Rough {
			return true
		}
	}
	return false
}

func isEmptyLoop(loop *ir.Instr) bool { return len(loop.Args) == 0 && analysis.IsEmpty(loop.Blocks[0]) }

// isLiteralOffset reports whether operand i of in is a texel offset that the profile takes only as a literal.
func isLiteralOffset(p *target.Profile, in *ir.Instr, i int) bool {
	roles := in.Op.Info().Operands
	takesAny := (in.Op == ir.Gather || in.Op == ir.GatherCmp) && p.Major >= 5
	return i < len(roles) && roles[i] == ir.OffsetRole && !takesAny
}

func (d *diagnoser) checkSampling(in *ir.Instr) {
	isTooFar := func(x float64) bool { return x < -8 || x > 7 }
	for i, o := range in.Args {
		if isLiteralOffset(&d.Profile, in, i) && (o.Value != nil || anyLiteral(o, isTooFar)) {
			d.Errorf(diag.BadTexelOffset, in.Pos, "a texel offset must be a constant from -8 to 7")
		}
	}
	if in.Op == ir.SampleBias && !d.Profile.IsSM1() && anyLiteral(in.Args[3], func(x float64) bool { return x < -16 || x >= 16 }) {
		d.Warnf(diag.BiasClamped, in.Pos, "a sample's bias is limited to the range from -16 to 15.99")
	}
}

// checkRefusals reports whether all code that the profile lacks has folded away.
func (d *diagnoser) checkRefusals() bool {
	if !d.fn.Has(ir.Refuse) {
		return true
	}
	for in := range d.fn.Body.Walk() {
		if in.Op == ir.Refuse {
			d.Errorf(diag.Code(in.Attr().Code), in.Pos, "%s", in.Attr().Reason)
		}
	}
	return false
}

// checkReturns reports whether every function that had to return a value is known to.
func (d *diagnoser) checkReturns() bool {
	if !d.fn.Has(ir.MissingReturn) {
		return true
	}
	for in := range d.fn.Body.Walk() {
		if in.Op == ir.MissingReturn {
			d.Errorf(diag.MissingReturn, in.Pos, "Not all control paths return a value")
		}
	}
	return false
}
