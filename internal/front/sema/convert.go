package sema

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

// convert applies an implicit conversion.
func (c *checker) convert(e Expr, to *types.Type) Expr {
	from := e.Type()
	switch {
	case from == to:
		return e
	case from == types.InvalidType || to == types.InvalidType:
		return invalid(e.Position())
	case !to.IsNumeric() && !from.Equal(to) && !c.spend(to.Components(), e.Position()):
		return invalid(e.Position())
	case !types.Converts(from, to):
		if from.IsNumeric() && to.IsNumeric() {
			return c.fail(diag.CannotConvert, e.Position(), "cannot implicitly convert from '%v' to '%v'", from, to)
		}
		return c.fail(diag.CannotConvert, e.Position(), "cannot convert from '%v' to '%v'", from, to)
	case from.IsNumeric() && to.IsNumeric():
		if from.Components() > to.Components() {
			c.log.Warnf(diag.Truncation, e.Position(), "implicit truncation of vector type")
		}
		if losesPrecision(from.Number, to.Scalar) {
			c.log.Warnf(diag.PrecisionLoss, e.Position(), "conversion from larger type to smaller, possible loss of data")
		}
	}
	return converted(e, to, e.Position())
}

// widths has the bits of each scalar, as far as the warning about precision goes.
var widths = [...]uint8{
	ir.I32: 32, ir.U32: 32, ir.F32: 32, ir.Half: 32, ir.F64: 64,
	ir.Min16F: 16, ir.Min16I: 16, ir.Min16U: 16, ir.Min12I: 12, ir.Min10F: 10,
}

func losesPrecision(from types.Number, to ir.Scalar) bool {
	return !from.Literal && to != ir.Bool && widths[from.Scalar] > widths[to]
}

// converted builds a conversion that is known to be valid.
func converted(e Expr, to *types.Type, pos diag.Pos) Expr {
	switch from := e.Type(); {
	case from.Equal(to):
		return e
	case from.Kind == types.Null:
		return &Null{Typed{pos, to}}
	case from.IsNumeric() && to.IsNumeric():
		// The literals of "c ? 0.1 : 0.2" keep their precision for a double.
		if choice, ok := e.(*Conditional); ok && from.Literal && from.Number != to.Number {
			t := from.With(to.Number)
			return converted(&Conditional{Typed{choice.Pos, t}, choice.Cond, converted(choice.Then, t, pos), converted(choice.Else, t, pos)}, to, pos)
		}
		return &Convert{Typed{pos, to}, e}
	case from.Kind == types.Struct && to.Record != nil && from.Extends(to):
		return &Upcast{Typed{pos, to}, e}
	}
	return &Compose{Typed{pos, to}, []Expr{e}}
}

func (c *checker) cast(x *syntax.Cast) Expr {
	to, e := c.arrayOf(c.typeOf(x.Type), x.Dims, x.Pos), c.expr(x.X)
	switch {
	case isInvalid(e) || to == types.InvalidType || !to.IsNumeric() && !c.spend(to.Components(), x.Pos):
		return invalid(x.Pos)
	case !types.Casts(e.Type(), to):
		return c.fail(diag.CannotConvert, x.Pos, "cannot convert from '%v' to '%v'", e.Type(), to)
	}
	return converted(e, to, x.Pos)
}

// construct checks float4(a, b).
func (c *checker) construct(t *types.Type, args []syntax.Expr, pos diag.Pos) Expr {
	parts := c.exprs(args)
	if t == types.InvalidType || isInvalid(parts...) {
		return invalid(pos)
	} else if !t.IsNumeric() {
		return c.fail(diag.BadElementType, pos, "constructors only defined for numeric base types")
	}
	count := 0
	for _, part := range parts {
		from := part.Type()
		if from.HasObjects() || from.Kind == types.Void {
			return c.fail(diag.CannotConvert, part.Position(), "cannot convert from '%v' to '%v'", from, t)
		}
		count += from.Components()
	}
	if count != t.Components() {
		c.log.Errorf(diag.WrongComponentCount, pos, "incorrect number of arguments to numeric-type constructor").
			Help("%v has %d components, and the arguments have %d", t, t.Components(), count)
		return invalid(pos)
	}
	return &Compose{Typed{pos, t}, parts}
}

// initializer checks an expression or a list against a type. The result's type completes an open array.
func (c *checker) initializer(name string, t *types.Type, x syntax.Expr) Expr {
	pos := x.Position()
	_, isList := x.(*syntax.List)
	c.suspectComma(x, "a variable initializer")
	parts := c.exprs(flatten(nil, x))
	if t == types.InvalidType || isInvalid(parts...) {
		return invalid(pos)
	}
	for i, part := range parts {
		if inner := t.Innermost(); inner.Kind == types.Interface && part.Type().Extends(inner) {
			parts[i] = c.convert(part, inner)
		}
	}
	count := 0
	for _, part := range parts {
		count = min(count+part.Type().Components(), maxComponents+1)
	}
	if isOpen(t) {
		size := t.Elem.Components()
		if size == 0 || count == 0 || count%size != 0 {
			return c.fail(diag.UnsizedInitMismatch, pos, "'%s': implicit array type does not match initial value", name)
		}
		if t = c.bounded(types.ArrayOf(t.Elem, count/size), pos); t == types.InvalidType {
			return invalid(pos)
		}
	}
	if !isList {
		return c.convert(parts[0], t)
	}
	if !t.IsNumeric() && !c.spend(t.Components(), pos) {
		return invalid(pos)
	}
	fits := count == t.Components() && partsFit(parts, t)
	if !fits && count == t.Components() && !t.HasNumbers() && c.fn == &c.startup && c.Target.Stage != ir.Effect && c.areLiterals(parts) &&
		t.Innermost().Kind != types.Interface {
		return &Null{Typed{pos, t}} // only an effect reads the value of a global object
	} else if !fits {
		m := c.log.Errorf(diag.CannotConvert, pos, "'%s': initializer does not match type", name)
		if count != t.Components() {
			m.Help("%v has %d components, and the list has %d", t, t.Components(), count)
		}
		return invalid(pos)
	}
	return &Compose{Typed{pos, t}, parts}
}

// flatten appends the items of an initializer, without the braces within it: they mean nothing.
func flatten(items []syntax.Expr, x syntax.Expr) []syntax.Expr {
	list, ok := x.(*syntax.List)
	if !ok {
		return append(items, x)
	}
	for _, item := range list.Items {
		items = flatten(items, item)
	}
	return items
}

// partsFit reports whether the components of a list, which has the right number, convert to those of a type.
func partsFit(parts []Expr, t *types.Type) bool {
	hasObjects := t.HasObjects()
	for _, part := range parts {
		if part.Type().Kind == types.Void {
			return false
		}
		hasObjects = hasObjects || part.Type().HasObjects()
	}
	if !hasObjects {
		return true
	}
	whole := types.StructOf("")
	for _, part := range parts {
		whole.AddField(types.Field{Type: part.Type()})
	}
	return types.Casts(whole, t)
}
