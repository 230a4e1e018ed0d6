package bind

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/ir"
)

// scaleIndices sums the dynamic steps of a path.
func (l *pathLowerer) scaleIndices(b *ir.Builder, p *ir.Path, strides []int) ir.Index {
	var sum ir.Index
	for i, step := range p.Index {
		if step.IsConst() {
			continue
		}
		index, offset := l.wholeIndex(b, step.Dynamic, p.Prefix(i).Type().Len)
		sum.Offset += offset * strides[i]
		switch stride := operand.Floats(float64(strides[i])); {
		case !sum.IsConst():
			sum.Dynamic = b.Op(ir.Mad, index, stride, sum.Dynamic)
		case strides[i] != 1:
			sum.Dynamic = b.Op(ir.Mul, index, stride)
		default:
			sum.Dynamic = index
		}
	}
	if !sum.IsConst() {
		sum.Dynamic = b.Convert(ir.I32, sum.Dynamic)
	}
	return sum
}

// wholeIndex splits an index into an array of n elements into a whole float and a constant.
func (l *pathLowerer) wholeIndex(b *ir.Builder, index ir.Operand, n int) (ir.Operand, int) {
	x := floatIndex(index)
	if x.Absent() {
		return b.Convert(ir.F32, analysis.Origin(index)), 0
	}
	if !l.ranges.OfAll(x).Whole {
		convert := analysis.Origin(index)
		return l.truncateIndex(b, x, n, convert.Def().Attr().Subscript && analysis.LaneArg(convert, 0).Equal(x))
	}
	offset := 0
	for op := operand.DefOp(x); op == ir.Add || op == ir.Mad; op = operand.DefOp(x) {
		rest, k := analysis.LaneArg(x, 0), analysis.LaneArg(x, len(x.Def().Args)-1)
		if op == ir.Add && operand.IsNumber(rest) {
			rest, k = k, rest
		}
		isWhole := operand.IsNumber(k) && l.ranges.OfAll(k).Whole
		if !isWhole || k.Float(0) < 0 || float64(offset)+k.Float(0) >= float64(n) {
			break
		}
		if op == ir.Mad {
			rest = b.Op(ir.Mul, rest, analysis.LaneArg(x, 1))
		}
		x, offset = rest, offset+int(k.Float(0))
	}
	return b.Convert(ir.F32, x), offset
}

// floatIndex returns the float that an index is converted from, or else an absent operand.
func floatIndex(index ir.Operand) ir.Operand {
	x := analysis.Origin(index)
	if operand.DefOp(x) != ir.Convert || !analysis.LaneArg(x, 0).Type().Scalar.In(ir.Singles) {
		return ir.Operand{}
	}
	x = analysis.LaneArg(x, 0)
	if operand.DefOp(x) == ir.Trunc {
		x = analysis.LaneArg(x, 0)
	}
	return x
}

// splitOffset takes a whole literal out of a sum. It returns x and zero if there is none.
func (l *pathLowerer) splitOffset(x ir.Operand) (rest ir.Operand, offset int) {
	const farthest = 256
	if op := operand.DefOp(x); op == ir.Add {
		rest, k := analysis.LaneArg(x, 0), analysis.LaneArg(x, 1)
		if known := l.ranges.OfAll(k); operand.IsNumber(k) && known.Whole && known.Within(-farthest, farthest) && !x.Def().Precise {
			return rest, int(k.Float(0))
		}
	}
	return x, 0
}

// offsetSpan is the least and the greatest literal that the indices of a function add to one float.
type offsetSpan struct{ least, greatest int }

func (l *pathLowerer) findOffsets() {
	l.offsets = map[ir.Operand]offsetSpan{}
	for _, load := range l.floatLoads {
		for _, step := range load.Args[0].Path.Index {
			if step.IsConst() || floatIndex(step.Dynamic).Absent() {
				continue
			}
			x, offset := l.splitOffset(floatIndex(step.Dynamic))
			span, isMet := l.offsets[x]
			if !isMet {
				span = offsetSpan{offset, offset}
			}
			l.offsets[x] = offsetSpan{min(span.least, offset), max(span.greatest, offset)}
		}
	}
}

// truncateIndex splits an index that may have a fraction into a whole float and a constant below n.
// As with fxc, the indices x, x + 1 and x + 2 share one floor. That is no truncation between -1 and 0,
// so one that may be negative takes part only if it is a subscript, which fxc rounds down too.
func (l *pathLowerer) truncateIndex(b *ir.Builder, x ir.Operand, n int, isSubscript bool) (ir.Operand, int) {
	isSigned := l.ranges.OfAll(x).Lo < 0
	rest, offset := l.splitOffset(x)
	span := l.offsets[rest]
	mayRoundDown := (isSubscript || !isSigned) && !l.c.Unit.Options.IEEEStrict
	if first := min(span.least, 0); span.least != span.greatest && offset-first < n && mayRoundDown {
		rest = b.Convert(ir.F32, rest)
		if first < 0 {
			rest = b.Op(ir.Add, rest, operand.Floats(float64(first)))
		}
		return b.Op(ir.Floor, rest), offset - first
	}
	// An index in range is above -1, where the floor of its magnitude is a cheaper truncation.
	x = b.Convert(ir.F32, x)
	if isSigned {
		x = b.Op(ir.Abs, x)
	}
	return b.Op(ir.Floor, x), 0
}
