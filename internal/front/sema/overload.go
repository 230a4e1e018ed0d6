package sema

import (
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

// cost ranks an overload as fxc does. It counts the arguments that need each step of a conversion,
// and each step outweighs any sum of the lesser ones.
type cost uint64

const (
	splatCost cost = 1 << (8 * iota)
	wideningCost
	toSignedCost
	toUnsignedCost
	narrowingCost
	// promotionCost makes a number of a bool, or a float of an integer.
	promotionCost
	truncationCost
	upcastCost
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
			if !returnsTo(p.Type, t) || c.isReadOnly(arg) {
				return 0, false
			}
			total += conversionCost(p.Type, t)
		}
	}
	return total, true
}

// isReadOnly reports whether an argument rules out the overloads that write it. As in fxc, a literal does not.
func (c *checker) isReadOnly(arg Expr) bool {
	switch arg.(type) {
	case *Compose, *Const:
		return false
	}
	bare, _ := withoutCasts(arg)
	v, isWritable := root(bare)
	if !isWritable || v == nil {
		return !isWritable
	}
	return v.Modifiers.Has(syntax.Const) || (v.Storage == ir.Uniform && !c.Options.Compatible)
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
		return aggregateCost(from, to)
	}
	total := scalarCost(from.Number, to.Scalar)
	switch a, b := from.Components(), to.Components(); {
	case a > b:
		total += truncationCost
	case a < b:
		total += splatCost
	}
	return total
}

func aggregateCost(from, to *types.Type) cost {
	switch {
	case from.Equal(to):
		return 0
	case to.Kind == types.Interface:
		return promotionCost
	case to.Record != nil && from.Extends(to):
		return upcastCost
	}
	return splatCost // fxc counts nothing for a like layout, and so refuses what this decides
}

// scalarCost lists the steps that fxc counts in the conversion of a component.
func scalarCost(number types.Number, to ir.Scalar) cost {
	from, toFloat := number.Scalar, to.In(ir.Floats)
	switch {
	case number.Literal:
		return literalCost(from, to)
	case from == to:
		return 0
	case from.In(ir.Floats):
		return floatCost(from, to)
	case to == ir.Half: // by way of float
		return promotionCost + narrowingCost
	case toFloat, from == ir.Bool:
		return promotionCost
	case to == ir.Bool:
		return narrowingCost
	}
	return integerCost(from, to)
}

func literalCost(from, to ir.Scalar) cost {
	switch isFloat := from.In(ir.Floats); {
	case to == ir.Bool, isFloat && to.In(ir.Ints):
		return narrowingCost
	case isFloat && (to == ir.Half || to == ir.F32 || to == ir.F64), to == ir.I32, to == ir.U32:
		return 0
	}
	return promotionCost
}

func floatCost(from, to ir.Scalar) cost {
	switch {
	case from == ir.Half && (to == ir.F32 || to == ir.F64):
		return wideningCost
	case from == ir.Half, to == ir.Half && from != ir.F32 && from != ir.F64: // by way of float
		return wideningCost + narrowingCost
	case to.In(ir.Floats) && to != ir.Half && widths[to] > widths[from]:
		return wideningCost
	}
	return narrowingCost
}

func integerCost(from, to ir.Scalar) cost {
	keepsSign := from.In(ir.Signed) == to.In(ir.Signed)
	switch {
	case keepsSign && widths[to] > widths[from]:
		return wideningCost
	case keepsSign:
		return narrowingCost
	case from == ir.I32 && to == ir.U32:
		return toUnsignedCost
	case from == ir.I32:
		return toUnsignedCost + narrowingCost
	case from.In(ir.Signed):
		return promotionCost
	case to != ir.I32:
		return narrowingCost
	case from == ir.U32:
		return toSignedCost
	}
	return wideningCost + toSignedCost
}
