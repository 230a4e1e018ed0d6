package sema

import (
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/states"
	pp "github.com/hlslpipe/hlslpipe/internal/front/preprocess"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/fxinfo"
)

// namedValue evaluates a state's named values and plain integers, joined by |. A variable hides a name.
func (b *block) namedValue(x syntax.Expr, row *states.State) (number uint32, ok bool) {
	switch x := x.(type) {
	case *syntax.Name:
		number, ok = row.Value(x.Text)
		sym := b.lookup(x)
		return number, ok && (sym == nil || sym.variable == nil)
	case *syntax.Number:
		return uint32(int64(x.Value)), x.Scalar == ir.U32 || (x.Scalar == ir.I32 && x.IsPlain)
	case *syntax.Binary:
		if left, ok := b.namedValue(x.X, row); ok && x.Op == pp.Or {
			number, ok = b.namedValue(x.Y, row)
			return left | number, ok
		}
	}
	return 0, false
}

// numbers checks the value of a state that takes numbers.
func (b *block) numbers(x syntax.Expr, row *states.State, place string) (state fxinfo.State) {
	var value Expr
	named, isNamed := b.namedValue(x, row)
	_, isNumber := x.(*syntax.Number)
	switch name, isName := x.(*syntax.Name); {
	case isNamed && !isNumber:
		value = number(types.Number{Scalar: ir.I32}, float64(int32(named)), x.Position())
	case isNull(x) && !b.isFX2():
		value = number(types.Number{Scalar: ir.I32}, 0, x.Position())
	case isName && b.lookup(name) == nil:
		m := b.errorf(name.Pos, "'%s' is no variable, and no value of state %s", spell(name), row.Name)
		if near := diag.Nearest(strings.ToUpper(name.Text), row.ValueNames()); near != "" {
			m.Help("did you mean %s?", near)
		}
		return state
	default:
		value = b.stateValue(x, row)
	}
	switch t := value.Type(); {
	case isInvalid(value):
		return state
	case !t.Innermost().IsNumeric() || !b.isFX2() && !t.IsNumeric():
		b.errorf(x.Position(), "state %s takes numbers, not %v", row.Name, t)
		return state
	case b.isFX2():
		return b.numbersOfFX2(value, row, place)
	}
	return b.numbersOfFX4(value, row, place)
}

// stateValue makes a list into a vector or an array of the state's scalar.
func (b *block) stateValue(x syntax.Expr, row *states.State) Expr {
	list, ok := x.(*syntax.List)
	if !ok {
		return b.expr(x)
	}
	t := types.ArrayOf(types.ScalarOf(row.Scalar), 0)
	return b.initializer(t.String(), t, list)
}

func (b *block) numbersOfFX2(value Expr, row *states.State, place string) (state fxinfo.State) {
	t := value.Type()
	n, inner := t.Components(), t.Innermost()
	switch {
	case row.Shape == states.Scalar && n != 1 && row.Scalar == ir.F32:
		b.errorf(value.Position(), "state %s takes a scalar", row.Name)
	case row.Shape == states.Scalar && n != 1 && n != ir.MaxLanes:
		b.errorf(value.Position(), "state %s takes a scalar, or a colour of four numbers", row.Name)
	case row.Shape == states.Vector && n != 3 && n != ir.MaxLanes && (n != 1 || !inner.Scalar.In(ir.Ints)):
		b.errorf(value.Position(), "state %s takes three or four numbers, or a colour as an integer", row.Name)
	}
	_, isList := value.(*Compose)
	if isList = isList && t.Kind == types.Array; inner.Kind == types.Matrix {
		state.Shape = [2]int{inner.Rows, inner.Cols}
	} else if t.Kind == types.Array && !isList {
		state.Shape = [2]int{inner.Cols, 1}
	}
	if t.Kind == types.Array && !isList {
		state.Elements = n / inner.Components()
	}
	if values, ok := b.constant(value); ok {
		for i, x := range values {
			if i > 0 && row.Shape == states.Scalar && !isList { // as fxc does; a runtime reads only the first
				x = 0
			}
			state.Append(row.Scalar, types.Bits(row.Scalar, x))
		}
		return state
	}
	if isList && n <= ir.MaxLanes {
		value = &Compose{Typed{value.Position(), types.VectorOf(row.Scalar, n)}, []Expr{value}}
	} else if isList {
		b.errorf(value.Position(), "a list of more than four numbers must be constant")
	}
	scalar := inner.Scalar
	if scalar.In(ir.Ints) {
		scalar = ir.I32
	}
	for range n {
		state.Append(scalar, 0)
	}
	state.Expression = b.addPart(place, &Part{Value: value})
	return state
}

func (b *block) numbersOfFX4(value Expr, row *states.State, place string) (state fxinfo.State) {
	t, want := value.Type(), types.ScalarOf(row.Scalar)
	if row.Shape == states.Vector {
		want = types.VectorOf(row.Scalar, ir.MaxLanes)
	}
	if values, ok := b.constant(value); ok {
		if len(values) != want.Components() {
			b.errorf(value.Position(), "state %s takes %d numbers, not %d", row.Name, want.Components(), len(values))
		}
		for _, x := range values {
			state.Append(t.Scalar, types.Bits(t.Scalar, x))
		}
		return state
	}
	if b.owner != ir.NoObject && !b.Options.NoEffectPerf {
		b.errorf(value.Position(), "in the effects' performance mode, a state block takes only constants").Help("/Gdp turns that mode off")
	}
	// The runtime copies a parameter's bits, so only some types serve as they are.
	serves := t.Components() == want.Components() && t.Kind != types.Matrix && t.Scalar != ir.Bool && t.Scalar.In(ir.Floats) == row.Scalar.In(ir.Floats)
	if v, index := b.parameterIn(value); v != nil && serves {
		return b.reference(v, index, ir.MaxLanes, place)
	}
	if !types.Casts(t, want) {
		b.log.Errorf(diag.CannotConvert, value.Position(), "cannot convert from '%v' to '%v'", t, want)
		return state
	}
	state.Expression = b.addPart(place, &Part{Value: converted(value, want, value.Position())})
	return state
}
