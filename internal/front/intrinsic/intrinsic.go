// Package intrinsic holds HLSL's intrinsic functions and the methods of its objects: which calls
// they accept, and the instructions that they stand for.
package intrinsic

import (
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/emit"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

// overload is a row of the table of functions or of methods.
type overload struct {
	name string
	// on is the receivers that have a method.
	on     classes
	params []slot
	// optional counts the parameters at the end that a call may leave out.
	optional int
	result   slot
	// numbers and shapes say what the arguments' common type may be.
	numbers family
	shapes  shapes
	// resolve replaces the rule that params and result give.
	resolve func(s *Signature, args []*types.Type) bool
	// model is the first shader model that has it, times ten, and refusal the error before that.
	// Without them a back end refuses what it lacks, unless the call turns out to be dead.
	model   int
	refusal diag.Code

	// The first of these that is set gives the code. whole sees the call, each computes one vector
	// of the result from the same vector of each argument, and op is applied likewise.
	whole func(c *call)
	each  func(c *call, x []ir.Operand) ir.Operand
	op    ir.Op
	// exact replaces each for a constant, where that would only come close.
	exact func(float64) float64
	// attrs and factor tell apart rows that share their code.
	attrs  *ir.Attrs
	factor float64
	stream StreamOp
}

// Func is the overloads of one function or method.
type Func struct {
	overloads []overload
	receiver  classes
}

// named returns the rows of a sorted table that have a name.
func named(table []overload, name string) []overload {
	first, _ := slices.BinarySearchFunc(table, name, func(o overload, name string) int { return strings.Compare(o.name, name) })
	end := first
	for end < len(table) && table[end].name == name {
		end++
	}
	return table[first:end]
}

// Lookup returns the intrinsic function of a name, or nil.
func Lookup(name string) *Func {
	if rows := named(functions, name); len(rows) > 0 {
		return &Func{overloads: rows}
	}
	return nil
}

// Method returns a method of an object or a stream, or nil.
func Method(receiver *types.Type, name string) *Func {
	rows, class := named(methods, name), classOf(receiver)
	for i := range rows {
		if rows[i].on&class != 0 {
			return &Func{rows, class}
		}
	}
	return nil
}

// Length returns the call that stands for an object's Length property, or nil if it has none.
func Length(receiver *types.Type) *Signature {
	const measurable = mipmapped&^cubes | multisample | rwTextures | typedBuffers | structured
	if classOf(receiver)&measurable == 0 {
		return nil
	}
	result := types.ScalarOf(ir.U32)
	if n := receiver.Object.Kind.Dim().Coords(); n > 1 {
		result = types.VectorOf(ir.U32, n)
	}
	return &Signature{Name: "Length", Params: inParams(receiver), Result: result, overload: &overload{model: 40, refusal: diag.NoInstruction, whole: extent}}
}

// LevelLength is Length for texture.mips[level] or texture.sample[level]. The level is a second argument.
func LevelLength(texture *types.Type) *Signature {
	s := Length(texture)
	s.Params = inParams(texture, types.ScalarOf(ir.U32))
	return s
}

// LevelCount is Length for texture.mips or texture.sample.
func LevelCount(texture *types.Type) *Signature {
	s := Length(texture)
	s.Result, s.overload.whole = types.ScalarOf(ir.U32), levelCount
	return s
}

// Names lists the intrinsic functions in order.
func Names() []string {
	names := make([]string, len(functions))
	for i := range functions {
		names[i] = functions[i].name
	}
	return slices.Compact(names)
}

// Mode is how an argument is passed.
type Mode uint8

// The modes.
const (
	In    Mode = iota
	Out        // an lvalue that is assigned after the call
	Place      // the lvalue that an atomic changes
	Text       // a string, which is not evaluated
)

// Param is a parameter of a resolved call.
type Param struct {
	Type *types.Type
	Mode Mode
	slot slot
}

// StreamOp names the methods of a geometry shader's stream, which the caller has to emit.
type StreamOp uint8

// The methods of a stream.
const (
	NoStreamOp StreamOp = iota
	AppendVertex
	RestartStrip
)

// Signature is the overload that a call resolved to. A method's receiver is its first parameter.
type Signature struct {
	Name   string
	Params []Param
	Result *types.Type
	Stream StreamOp

	overload     *overload
	isCompatible bool
}

// Arg is an argument or a result. A number is a Value, and anything else a Path.
type Arg struct {
	Value emit.Value
	Path  *ir.Path
	// Lanes is the lane at Path that a Place is. For an element of a typed UAV, Path is the UAV and
	// Texel the coordinate.
	Lanes ir.Swizzle
	Texel emit.Value
}

// call is one call while it is emitted.
type call struct {
	*emit.Builder
	*Signature
	args   []Arg
	result Arg
}

// Emit emits the call and returns its result. It sets the Value of each Out argument.
func (s *Signature) Emit(b *emit.Builder, args []Arg) Arg {
	c, row := &call{Builder: b, Signature: s, args: args}, s.overload
	c.prepare()
	switch {
	case b.OnlyFolds() && !s.Folds():
	case b.Target.Model() < row.model && !c.isExpression():
		c.refuse()
	case row.whole != nil:
		row.whole(c)
	case row.exact != nil && args[0].Value.IsConst():
		c.result.Value = c.mapFirst(func(x ir.Operand) ir.Operand { return exactly(row.exact, x) })
	case row.each != nil:
		c.result.Value = c.Map(s.Result, func(x []ir.Operand) ir.Operand { return row.each(c, x) }, c.values()...)
	case row.op != ir.NoOp:
		c.result.Value = c.Apply(row.op, s.Result, c.values()...)
	}
	c.complete()
	return c.result
}

// Folds reports whether the call only computes its result from numbers, so that a builder
// without a block can try it.
func (s *Signature) Folds() bool {
	return s.Result.IsNumeric() && len(s.Params) > 0 &&
		!slices.ContainsFunc(s.Params, func(p Param) bool { return p.Mode != In || !p.Type.IsNumeric() })
}

// isExpression reports whether the call is outside any shader: in an effect's initializer, say.
func (c *call) isExpression() bool { return c.OnlyFolds() && c.Target.Stage == ir.Effect }

// prepare clears the Out arguments, and makes the others plain.
func (c *call) prepare() {
	for i, p := range c.Params {
		switch v := &c.args[i].Value; {
		case p.Mode == Out:
			*v = emit.Value{}
		case p.Mode == In && p.Type.IsNumeric():
			*v = c.Plain(*v)
		}
	}
}

// complete gives a value to whatever a refused call left without one.
func (c *call) complete() {
	for i, p := range c.Params {
		if p.Mode == Out && c.args[i].Value.Type == nil {
			c.args[i].Value = c.Undef(p.Type)
		}
	}
	switch t := c.Result; {
	case t.IsNumeric() && c.result.Value.Type == nil:
		c.result.Value = c.Undef(t)
	case !t.IsNumeric() && t.Kind != types.Void && c.result.Path == nil && !c.OnlyFolds():
		c.result.Path = temporary(c.Builder, t)
	}
}

func (c *call) refuse() {
	switch code := c.overload.refusal; code {
	case diag.NeedsNewerModel:
		c.Refusef(code, "%s requires shader model %g or higher", c.Name, float64(c.overload.model)/10)
	default:
		c.Refusef(code, "%v does not support %s", c.Target, c.Name)
	}
}

// values returns the numeric In arguments.
func (c *call) values() []emit.Value {
	values := make([]emit.Value, 0, len(c.args))
	for i, p := range c.Params {
		if p.Mode == In && p.Type.IsNumeric() {
			values = append(values, c.args[i].Value)
		}
	}
	return values
}

// vector returns argument i, which is a scalar or a vector.
func (c *call) vector(i int) ir.Operand { return c.args[i].Value.Vecs[0] }

// returns sets a result that is a scalar or a vector.
func (c *call) returns(o ir.Operand) { c.result.Value = c.Settle(emit.Of(c.Result, o)) }

// assigns sets an Out argument that is a scalar or a vector.
func (c *call) assigns(i int, o ir.Operand) { c.args[i].Value = c.Settle(emit.Of(c.Params[i].Type, o)) }
