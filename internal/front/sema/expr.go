package sema

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	pp "github.com/hlslpipe/hlslpipe/internal/front/preprocess"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

func number(n types.Number, value float64, pos diag.Pos) Expr {
	both := &struct {
		Const
		value [1]float64
	}{value: [1]float64{value}}
	both.Const = Const{Typed{pos, types.Numeric(types.Scalar, n, 1, 1)}, both.value[:]}
	return &both.Const
}

func (c *checker) expr(x syntax.Expr) Expr {
	c.Config.Meter.Step(x.Position())
	if c.isStopped() {
		return invalid(x.Position())
	}
	switch x := x.(type) {
	case *syntax.Name:
		return c.name(x)
	case *syntax.Number:
		return number(types.Number{Scalar: x.Scalar, Literal: x.IsPlain}, x.Value, x.Pos)
	case *syntax.String:
		return &String{Typed{x.Pos, types.ObjectOf(ir.Object{Kind: ir.String}, nil)}, x.Value}
	case *syntax.Null:
		return &Null{Typed{x.Pos, types.NullType}}
	case *syntax.Unary:
		return c.unary(x)
	case *syntax.Binary:
		return c.binary(x)
	case *syntax.Assign:
		return c.assign(x)
	case *syntax.Conditional:
		return c.conditional(x)
	case *syntax.Cast:
		return c.cast(x)
	case *syntax.Construct:
		return c.construct(c.typeOf(x.Type), x.Args, x.Pos)
	case *syntax.Call:
		if isEffectValue(x) {
			return c.objectLiteral(x)
		}
		return c.call(x)
	case *syntax.StateBlock, *syntax.Compile, *syntax.Asm:
		return c.objectLiteral(x)
	case *syntax.Member:
		if x.Name.Text == "Length" {
			return c.length(x)
		}
		return c.member(c.expr(x.X), x)
	case *syntax.Index:
		return c.index(x)
	}
	return c.fail(diag.SyntaxError, x.Position(), "syntax error: a list can only be an initializer")
}

func (c *checker) exprs(list []syntax.Expr) []Expr {
	checked := make([]Expr, len(list))
	for i, x := range list {
		checked[i] = c.expr(x)
	}
	return checked
}

func (c *checker) name(x *syntax.Name) Expr {
	switch sym := c.lookup(x); {
	case sym == nil && x.Text == "this" && c.fn.This != nil:
		return c.this(c.fn.This.Type, x.Pos)
	case c.inState && (sym == nil || sym.variable == nil) && c.namesNumbers(x):
		return c.fail(diag.SyntaxError, x.Pos, "syntax error: the type '%s' is no value", spell(x))
	case c.inState && (sym == nil || sym.variable == nil):
		return number(types.Number{Scalar: ir.I32}, 0, x.Pos)
	case sym == nil:
		return c.undeclared(x)
	case sym.variable != nil && sym.variable.Type.Kind == types.Void:
		return c.fail(diag.MisplacedVoid, x.Pos, "'%s': a void variable has no value", x.Text)
	case sym.variable != nil:
		c.use(sym.variable, x.Pos)
		return &VarRef{Typed{x.Pos, sym.variable.Type}, sym.variable}
	case sym.owner != nil:
		return field(c.this(sym.owner, x.Pos), sym, x.Pos)
	case sym.funcs == nil:
		return c.fail(diag.SyntaxError, x.Pos, "syntax error: '%s' is not a variable", spell(x))
	}
	return c.fail(diag.WrongSortOfName, x.Pos, "'%s': identifier represents a function, not a variable", spell(x))
}

// namesNumbers reports whether a name is that of a type other than an object's.
func (c *checker) namesNumbers(x *syntax.Name) bool {
	t, _ := c.namedType(x)
	return t != nil && t.Kind != types.Object
}

// use reports what is wrong with a variable only once a shader names it.
func (c *checker) use(v *Var, pos diag.Pos) {
	switch {
	case c.inStatic && v.IsLocal() && !v.IsConstant():
		c.log.Errorf(diag.LocalInStatic, pos, "invalid variable reference in static variable initializer. Locals cannot be used to initialize static variables")
	case v.Storage == ir.Uniform && v.Init != nil && v.Type.HasNumbers() && v.Type.Holds(isEffectObject):
		c.late().Errorf(diag.MisplacedInit, v.Pos, "'%s': a struct that mixes numbers with strings, shaders or states cannot have a default value", v.Name)
	case v.Attrs.PackOffset != nil && v.Attrs.Registers == nil && v.Type.Object.Kind.IsSampler():
		c.late().Errorf(diag.BadBinding, v.Pos, "incorrect bind semantic").Help("a sampler needs register(), not packoffset()")
	case v.Storage == ir.Uniform && isOpen(v.Type) && v.Attrs.Wrapper != ir.CBuffer && !c.Options.UnboundedTables:
		c.late().Errorf(diag.UnboundedTable, v.Pos, "'%s': by default, unbounded size descriptor tables are disabled", v.Name).
			Help("allow them with /enable_unbounded_descriptor_tables")
	}
}

// this returns the receiver of the method at hand, which must be or derive from a struct.
func (c *checker) this(owner *types.Type, pos diag.Pos) Expr {
	v := c.fn.This
	if v == nil || !v.Type.Extends(owner) {
		return c.fail(diag.NeedsInstance, pos, "static method %s cannot refer to instance members", c.fn.Name)
	}
	return &VarRef{Typed{pos, v.Type}, v}
}

// numeric reports whether operands are valid and numeric, with a message if only the latter fails.
func (c *checker) numeric(operands ...Expr) bool {
	if isInvalid(operands...) {
		return false
	}
	for _, e := range operands {
		if !e.Type().IsNumeric() {
			c.log.Errorf(diag.NotNumeric, e.Position(), "scalar, vector, or matrix expected").Help("this is %v", e.Type())
			return false
		}
	}
	return true
}

// arithmetic returns the type that an operator computes in: never bool.
func arithmetic(t *types.Type) *types.Type {
	if t.Scalar == ir.Bool {
		return t.WithScalar(ir.I32)
	}
	return t
}

func (c *checker) unary(x *syntax.Unary) Expr {
	e := c.expr(x.X)
	if !c.numeric(e) {
		return invalid(x.Pos)
	}
	t := arithmetic(e.Type())
	switch x.Op {
	case pp.Inc:
		return c.step(pp.Add, e, x)
	case pp.Dec:
		return c.step(pp.Sub, e, x)
	case pp.Add:
		one := number(types.Number{Scalar: ir.I32, Literal: true}, 1, x.Pos)
		return &Sequence{Typed{x.Pos, t}, one, c.convert(e, t)} // no longer a place
	case pp.Not:
		t = t.WithScalar(ir.Bool)
	case pp.Tilde:
		if !t.Scalar.In(ir.Ints) {
			return c.fail(diag.NotInteger, x.Pos, "int or unsigned int type required")
		}
	}
	return c.folded(&Unary{Typed{x.Pos, t}, x.Op, c.convert(e, t)})
}

func isComparison(op syntax.Operator) bool {
	return op.Precedence() == pp.Equal.Precedence() || op.Precedence() == pp.Less.Precedence()
}

// operandType returns the type that both operands of an operator convert to, or nil after a message.
func (c *checker) operandType(op syntax.Operator, x, y Expr, pos diag.Pos) *types.Type {
	a, b := x.Type(), y.Type()
	if isComparison(op) && !isInvalid(x, y) && (!a.IsNumeric() || !b.IsNumeric()) {
		c.log.Errorf(diag.TypeMismatch, pos, "type mismatch").Help("%v and %v cannot be compared", a, b)
		return nil
	} else if !c.numeric(x, y) {
		return nil
	}
	t := types.Common(a, b)
	if t == nil {
		c.log.Errorf(diag.TypeMismatch, pos, "type mismatch").Help("the shapes of %v and %v do not combine", a, b)
		return nil
	}
	switch op {
	case pp.AndAnd, pp.OrOr:
		return t.WithScalar(ir.Bool)
	case pp.Equal, pp.NotEqual:
		return t
	case pp.And, pp.Or, pp.Xor, pp.Shl, pp.Shr:
		if t.Scalar.In(ir.Floats) {
			c.log.Errorf(diag.NotInteger, pos, "int or unsigned int type required")
			return nil
		}
		if (op == pp.Shl || op == pp.Shr) && (!a.Literal || b.Literal) {
			t = t.With(a.Number)
		} else if op == pp.Shl || op == pp.Shr {
			t = t.WithScalar(ir.I32)
		}
	}
	return arithmetic(t)
}

// operand converts without the warning about precision, which an operator's own conversions never earn.
func (c *checker) operand(e Expr, t *types.Type) Expr {
	if from := e.Type(); from.Components() > t.Components() {
		c.log.Warnf(diag.Truncation, e.Position(), "implicit truncation of vector type")
	}
	return converted(e, t, e.Position())
}

func (c *checker) binary(x *syntax.Binary) Expr {
	if x.Op == pp.Comma {
		return c.comma(x)
	}
	left, right := c.expr(x.X), c.expr(x.Y)
	t := c.operandType(x.Op, left, right, x.Pos)
	if t == nil {
		return invalid(x.Pos)
	}
	e := &Binary{Typed{x.Pos, t}, x.Op, c.operand(left, t), c.operand(right, t)}
	if isComparison(x.Op) {
		if signsDiffer(left, right) || signsDiffer(right, left) {
			c.log.Warnf(diag.SignMismatch, x.Pos, "signed/unsigned mismatch, unsigned assumed")
		}
		e.T = t.WithScalar(ir.Bool)
	}
	return c.folded(e)
}

// signsDiffer is fxc's test, to which a float or a bool is signed too.
func signsDiffer(unsigned, other Expr) bool {
	_, isNumber := other.(*Const)
	t := other.Type()
	return unsigned.Type().Scalar == ir.U32 && !t.Literal && !t.Scalar.In(ir.Unsigned) && (!isNumber || t.Scalar.In(ir.Floats))
}

func (c *checker) comma(x *syntax.Binary) Expr {
	first, second := c.expr(x.X), c.expr(x.Y)
	if isPlainOperand(first) {
		c.log.Warnf(diag.SuspectComma, x.Pos, "comma expression used where a vector constructor may have been intended")
	}
	return &Sequence{Typed{x.Pos, second.Type()}, first, second}
}

// isPlainOperand reports whether e is a number, a constructor or a variable, or a member of one.
// Only after those does fxc suspect a comma: an operator, an index or an earlier comma is enough to silence it.
func isPlainOperand(e Expr) bool {
	switch e := e.(type) {
	case *Const, *VarRef, *Compose:
		return true
	case *Field:
		return isPlainOperand(e.X)
	case *Swizzle:
		return isPlainOperand(e.X)
	case *Convert:
		return isPlainOperand(e.X)
	}
	return false
}

func (c *checker) suspectComma(x syntax.Expr, place string) {
	if pair, ok := x.(*syntax.Binary); ok && pair.Op == pp.Comma {
		c.log.Warnf(diag.SuspectComma, pair.Pos, "potentially unintended use of a comma expression in %s", place)
	}
}

func (c *checker) conditional(x *syntax.Conditional) Expr {
	cond, then, otherwise := c.expr(x.Cond), c.expr(x.Then), c.expr(x.Else)
	if isInvalid(then, otherwise) || !c.numeric(cond) {
		return invalid(x.Pos)
	}
	a, b, shape := then.Type(), otherwise.Type(), cond.Type()
	var t *types.Type
	switch {
	case a.IsNumeric() && b.IsNumeric():
		t = types.Common(a, b)
	case shape.Components() > 1:
	case (a.Kind == types.Object || a.Kind == types.Interface) && types.Converts(b, a):
		return &Conditional{Typed{x.Pos, a}, c.convert(cond, types.ScalarOf(ir.Bool)), then, c.convert(otherwise, a)}
	}
	switch {
	case t == nil:
		return c.fail(diag.TypeMismatch, x.Pos, "type mismatch between conditional values")
	case shape.Components() == 1:
	case t.Components() == 1:
		t = shape.With(t.Number)
	case t.Rows == shape.Rows && t.Cols == shape.Cols:
	case t.Kind == types.Vector && shape.Kind == types.Vector && t.Cols < shape.Cols:
		return c.fail(diag.CannotConvert, x.Pos, "cannot implicitly convert from '%v' to '%v'", t, shape.With(t.Number))
	default:
		return c.fail(diag.TypeMismatch, x.Pos, "dimension of conditional does not match value")
	}
	cond = c.operand(cond, t.WithScalar(ir.Bool))
	return c.folded(&Conditional{Typed{x.Pos, t}, cond, c.operand(then, t), c.operand(otherwise, t)})
}
