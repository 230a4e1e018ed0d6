package sema

import (
	"math"

	"github.com/hlslpipe/hlslpipe/internal/front/emit"
	"github.com/hlslpipe/hlslpipe/internal/front/intrinsic"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

// constant returns the components of an expression, in initializer order, if they are known.
// The caller must not change them.
func (c *checker) constant(e Expr) ([]float64, bool) {
	switch e := e.(type) {
	case *Const:
		return e.Values, true
	case *VarRef:
		if e.Var.IsConstant() {
			return e.Var.Value, true
		}
	case *Field:
		if all, ok := c.constant(e.X); ok {
			return all[e.X.Type().Fields[e.Index].First:][:e.T.Components()], true
		}
	case *Upcast:
		if all, ok := c.constant(e.X); ok && e.T.Kind == types.Struct {
			return all[:e.T.Components()], true
		}
	case *Index:
		return c.constantElement(e)
	case *Compose:
		return c.constantParts(e)
	case *Swizzle, *Convert, *Sequence:
		if v, ok := c.fold(e); ok {
			return componentsOf(v), true
		}
	}
	return nil, false // an operation is left only where it did not fold
}

func componentsOf(v emit.Value) []float64 {
	values := make([]float64, v.Type.Components())
	for i := range values {
		values[i] = v.Float(i)
	}
	return values
}

// folded returns the constant that an operator or an intrinsic gives, or else the operation itself.
func (c *checker) folded(e Expr) Expr {
	c.exactDoubles = true
	v, ok := c.operate(e)
	c.exactDoubles = false
	if !ok {
		return e
	}
	return &Const{Typed{e.Position(), e.Type()}, componentsOf(v)}
}

func (c *checker) constantElement(e *Index) ([]float64, bool) {
	all, ok := c.constant(e.X)
	if !ok {
		return nil, false
	}
	index, ok := c.constant(e.Index)
	size := e.T.Components()
	if !ok || math.IsNaN(index[0]) || index[0] < 0 || (index[0]+1)*float64(size) > float64(len(all)) {
		return nil, false
	}
	return all[int(index[0])*size:][:size], true
}

func (c *checker) constantParts(e *Compose) ([]float64, bool) {
	if e.T.HasObjects() || !e.T.IsNumeric() && !c.spend(e.T.Components(), e.Pos) {
		return nil, false
	}
	var values []float64
	var sources []types.Number
	for _, part := range e.Parts {
		more, ok := c.constant(part)
		if !ok {
			return nil, false
		}
		values = append(values, more[:min(len(more), e.T.Components())]...)
		for leaf := range part.Type().Leaves {
			if len(sources) >= len(values) {
				break
			}
			for range leaf.Components() {
				sources = append(sources, leaf.Number)
			}
		}
	}
	// Most large constants repeat one number, which is converted once.
	type conversion struct {
		from, to types.Number
		bits     uint64
	}
	var last conversion
	var value float64
	b, result := c.folder(), make([]float64, 0, e.T.Components())
	for leaf := range e.T.Leaves {
		to := types.Numeric(types.Scalar, leaf.Number, 1, 1)
		for range leaf.Components() {
			i := min(len(result), len(values)-1)
			if next := (conversion{sources[i], leaf.Number, math.Float64bits(values[i])}); next != last {
				last, value = next, b.Convert(b.Number(types.Numeric(types.Scalar, sources[i], 1, 1), values[i]), to).Float(0)
			}
			result = append(result, value)
		}
	}
	return result, true
}

func (c *checker) folder() *emit.Builder {
	b := &emit.Builder{Target: c.Target, ExactDoubles: c.exactDoubles}
	if c.Effect != nil { // the values that an effect stores may use what its shaders lack
		b.Target = ir.Target{Stage: ir.Effect, Major: 5}
	}
	return b
}

// fold returns the value of a numeric expression, if it is constant.
func (c *checker) fold(e Expr) (emit.Value, bool) {
	if !e.Type().IsNumeric() {
		return emit.Value{}, false
	}
	switch e.(type) {
	case *Swizzle, *Convert, *Sequence:
		return c.operate(e)
	}
	values, ok := c.constant(e)
	if !ok {
		return emit.Value{}, false
	}
	return c.folder().Constant(e.Type(), values), true
}

// operate computes an operation on constants with the code that would otherwise emit it.
func (c *checker) operate(e Expr) (v emit.Value, ok bool) {
	var x []emit.Value
	operands := func(list ...Expr) bool {
		for _, operand := range list {
			value, ok := c.fold(operand)
			if !ok {
				return false
			}
			x = append(x, value)
		}
		return true
	}
	switch e := e.(type) {
	case *Swizzle:
		if operands(e.X) {
			v = c.folder().Pick(x[0], e.T, e.Components...)
		}
	case *Convert:
		if operands(e.X) {
			v = c.folder().Convert(x[0], e.T)
		}
	case *Unary:
		if operands(e.X) {
			v = c.folder().Unary(e.Op, x[0])
		}
	case *Binary:
		if operands(e.X, e.Y) {
			v = c.folder().Binary(e.Op, x[0], x[1])
		}
	case *Conditional:
		if operands(e.Cond, e.Then, e.Else) {
			v = c.folder().Select(x[0], x[1], x[2])
		}
	case *Sequence:
		if operands(e.X, e.Y) {
			v = x[1]
		}
	case *Builtin:
		if e.Sig.Folds() && operands(e.Args...) {
			args := make([]intrinsic.Arg, len(x))
			for i := range args {
				args[i].Value = x[i]
			}
			v = e.Sig.Emit(c.folder(), args).Value
		}
	}
	return v, v.IsConst()
}
