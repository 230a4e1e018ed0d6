package operand

import (
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
)

// FloatRange returns the range of an op on floats.
func FloatRange(op ir.Op, args ...analysis.Range) analysis.Range {
	return analysis.Apply(op, ir.F32, ir.F32, args...)
}

// Ranges bounds the values of a function as Direct3D 9 computes them. Integers are floats
// here, so each one that is not known to be whole costs a truncation.
func Ranges(c *pass.Context, f *ir.Func) *analysis.Ranges {
	return analysis.SolveRanges(c.Scratch, c.Unit, f, device{c.Unit}.correct)
}

// LargestRoot is the rsq of the smallest normal float.
const LargestRoot = 0x1p63

// RangesWithBoundedRoots is [Ranges] where the results of some rsq instructions are limited to [LargestRoot].
func RangesWithBoundedRoots(c *pass.Context, f *ir.Func, roots map[*ir.Instr]bool) *analysis.Ranges {
	correct := func(r *analysis.Ranges, in *ir.Instr, lane int, x analysis.Range) analysis.Range {
		if roots[in] {
			return analysis.Range{Hi: LargestRoot}
		}
		return device{c.Unit}.correct(r, in, lane, x)
	}
	return analysis.SolveRanges(c.Scratch, c.Unit, f, correct)
}

// IndexRanges is [Ranges] for indices, which the device rounds to the nearest whole number. So a
// byte from D3DCOLORtoUBYTE4 counts as whole.
func IndexRanges(c *pass.Context, f *ir.Func) *analysis.Ranges {
	correct := func(r *analysis.Ranges, in *ir.Instr, lane int, x analysis.Range) analysis.Range {
		if in.Attr().Whole {
			x.Whole = in.Op == ir.Mul || (in.Op == ir.Mad && r.Of(in.Args[2], lane).Whole)
		}
		return device{c.Unit}.correct(r, in, lane, x)
	}
	return analysis.SolveRanges(c.Scratch, c.Unit, f, correct)
}

type device struct{ unit *ir.Unit }

// correct is the [analysis.Device] of Direct3D 9. It marks as singular all that may be infinite or NaN
// although the shader's inputs are not, as a vertex shader has to clamp that before it blends.
func (d device) correct(r *analysis.Ranges, in *ir.Instr, lane int, x analysis.Range) analysis.Range {
	switch in.Op {
	case ir.Sqrt, ir.Rsq, ir.Log2: // these take the magnitude of their operand
		return FloatRange(in.Op, FloatRange(ir.Abs, r.Of(in.Args[0], lane)))
	case ir.Pow:
		return FloatRange(in.Op, FloatRange(ir.Abs, r.Of(in.Args[0], lane)), r.Of(in.Args[1], lane))
	case ir.Round: // halves go up
		return x.Union(FloatRange(ir.Ceil, r.Of(in.Args[0], lane)))
	case ir.Exp2:
		x.Singular = x.Singular || math.IsInf(x.Hi, 1)
	case ir.Lit:
		x.Singular = r.OfAll(in.Args[0]).Singular
	case ir.Load:
		x.Singular = in.Type().Scalar.In(ir.Floats) && d.isFromPreshader(in.Args[0].Path)
	}
	return x
}

// isFromPreshader reports whether the preshader fills a c register. Once the variables are gone, that
// shows as it does in the bytecode: the constant table has no entry for the register.
func (d device) isFromPreshader(p *ir.Path) bool {
	info := sm1info.Of(d.unit)
	isRegister := p.Var == nil && p.File == ir.SM1Const && p.IsConst()
	if !isRegister || d.unit.Preshader == nil || info == nil || info.Table == nil {
		return false
	}
	at := p.Index[0].Offset
	return !slices.ContainsFunc(info.Table.Constants, func(k sm1info.Constant) bool {
		return k.Set == sm1info.FloatSet && k.Register <= at && at < k.Register+k.Count
	})
}
