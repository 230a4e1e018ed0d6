package sema

import (
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

// cost ranks an overload. Each weight outdoes any sum of the lesser ones.
type cost uint64

const (
	splatCost cost = 1 << (16 * iota)
	scalarCost
	truncationCost
)

// bestOverload returns the function that the arguments convert to most cheaply, or nil if none takes them.
func (c *checker) bestOverload(candidates []*Func, args []Expr) (best *Func, isAmbiguous bool) {
	var least cost
	for _, f := range candidates {
		switch total, ok := c.callCost(f, args); {
		case !ok:
		case best == nil || total < least:
			best, least, isAmbiguous = f, total, false
		case total == least:
			isAmbiguous = true
		}
	}
	return best, isAmbiguous
}

// takes reports whether a function can be called with so many arguments.
func takes(f *Func, args int) bool {
	return args == len(f.Params) || args < len(f.Params) && f.Params[args].Init != nil && f.Params[len(f.Params)-1].Init != nil
}

func (c *checker) callCost(f *Func, args []Expr) (total cost, ok bool) {
	if !takes(f, len(args)) {
		return 0, false
	}
	for i, arg := range args {
		c.Config.Meter.Step(arg.Position())
		p, t := f.Params[i], arg.Type()
		if p.Type == types.InvalidType || fitsOpenArray(t, p.Type) {
			continue
		}
		if !t.IsNumeric() && t.Components() == p.Type.Components() && t.Components() > 1 && !t.Equal(p.Type) && !c.spend(t.Components(), arg.Position()) {
			return 0, false
		}
		if p.Modifiers.Has(syntax.In) {
			if !types.Converts(t, p.Type) {
				return 0, false
			}
			total += conversionCost(t, p.Type)
		}
		if p.Modifiers.Has(syntax.Out) {
			if !returnsTo(p.Type, t) {
				return 0, false
			}
			total += conversionCost(p.Type, t)
		}
	}
	return total, true
}

func fitsOpenArray(arg, param *types.Type) bool {
	return isOpen(param) && arg.Kind == types.Array && arg.Elem.Equal(param.Elem)
}

// returnsTo reports whether an output can be copied to its argument, which it must fill exactly.
func returnsTo(param, arg *types.Type) bool {
	return types.Converts(param, arg) && param.Components() == arg.Components()
}

func conversionCost(from, to *types.Type) cost {
	if !from.IsNumeric() || !to.IsNumeric() {
		if from.Equal(to) {
			return 0
		}
		return scalarCost
	}
	total := scalarCost * scalarDistance(from.Number, to.Scalar)
	switch a, b := from.Components(), to.Components(); {
	case a > b:
		total += truncationCost
	case a < b:
		total += splatCost
	}
	return total
}

// scalarDistance orders the conversions of a component as fxc prefers them.
func scalarDistance(from types.Number, to ir.Scalar) cost {
	const (
		same cost = iota
		widen
		changeSign
		narrowInt
		narrowAndChangeSign
		intToBool
		changeSort
		changeSortAndNarrow
	)
	isFloat, toFloat := from.Scalar.In(ir.Floats), to.In(ir.Floats)
	isWider := widths[to] > widths[from.Scalar] || from.Scalar == ir.Half && to == ir.F32
	switch {
	case from.Literal && isFloat == toFloat && to != ir.Bool || !from.Literal && from.Scalar == to:
		return same
	case isFloat && toFloat && isWider && to != ir.Half:
		return widen
	case isFloat:
		return changeSort
	case toFloat && !from.Literal && to != ir.F32 && to != ir.F64:
		return changeSortAndNarrow
	case toFloat || from.Scalar == ir.Bool:
		return changeSort
	case to == ir.Bool:
		return intToBool
	}
	keepsSign, isNarrower := from.Scalar.In(ir.Signed) == to.In(ir.Signed), widths[to] < widths[from.Scalar]
	switch {
	case isNarrower && keepsSign:
		return narrowInt
	case isNarrower:
		return narrowAndChangeSign
	case keepsSign:
		return widen
	}
	return changeSign
}
