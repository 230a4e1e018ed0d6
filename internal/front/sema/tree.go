// Package sema checks a syntax tree, and returns a typed one in which names are resolved and conversions explicit.
package sema

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/intrinsic"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/internal/work"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Program is a checked source.
type Program struct {
	// Meter is that of the [Config], for the generation of IR to go on with.
	Meter *work.Meter
	// Globals are in declaration order. They include static locals and static members.
	Globals []*Var
	Buffers []*Buffer
	Classes []*Class
	// Entry is nil for an effect.
	Entry *Shader
	// Effect is nil for a shader.
	Effect *Effect
	// Techniques holds each *syntax.Technique and *syntax.Group, in order.
	Techniques []syntax.Decl
}

// Var is a variable or a parameter.
type Var struct {
	// Name is qualified by its namespaces, as reflection shows it.
	Name string
	Type *types.Type
	Pos  diag.Pos
	// Storage is Uniform, Static, Shared, Local or Param.
	Storage ir.Storage
	// Modifiers are those written or implied. A parameter has In, Out or both.
	Modifiers syntax.Modifiers
	// Attrs has the linkage, the reservations that apply to the target, and the rest that the declaration says.
	Attrs  ir.VarAttrs
	Buffer *Buffer
	// Init has the variable's type. For a uniform it is the default value, and for a parameter the default argument.
	Init Expr
	// Value has the components of an Init that is constant, in initializer order. Of the locals, it is computed
	// only for const ones and for integers.
	Value []float64
	// Written marks a variable that some function assigns. A uniform can be, under -Gec; it then needs a static copy.
	Written bool
	// Syntax keeps the annotations and state blocks. A variable that such a block, or a shader, initializes has no Init.
	Syntax *syntax.Declarator

	varState
}

// IsLocal reports whether v belongs to a call of a function: a parameter, or a local that is not static.
func (v *Var) IsLocal() bool { return v.Storage == ir.Local || v.Storage == ir.Param }

// IsConstant reports whether every read of v gives its Value. That of a uniform or a parameter is only a default.
func (v *Var) IsConstant() bool {
	return v.Value != nil && v.Storage != ir.Uniform && v.Storage != ir.Param && v.Modifiers.Has(syntax.Const)
}

// Buffer is a cbuffer or a tbuffer.
type Buffer struct {
	ir.Buffer
	Syntax *syntax.Buffer

	registers []reservation
}

// Class is a struct, class or interface that has methods or implements an interface.
type Class struct {
	Type    *types.Type
	Methods []*Func
}

// Func is a function or a method. No function that an entry point reaches is recursive or lacks a body,
// except for the methods of interfaces.
type Func struct {
	Name   string
	Pos    diag.Pos
	Result *types.Type
	// Linkage is that of the result.
	Linkage ir.Linkage
	// This is the inout receiver of a method that is not static.
	This   *Var
	Params []*Var
	Body   *Block
	// MayNotReturn marks a function with a result whose end seems reachable. Constant arguments may yet rule that out.
	MayNotReturn bool
	// Overriders lists, for a method of an interface, the method of each class that implements it.
	Overriders []Overrider

	funcState
}

// Shader is a function as the entry point for one profile. An effect may compile a function for several.
type Shader struct {
	*Func
	Target ir.Target
	// Args, in an effect, has an expression of globals for each uniform parameter of Func, in order.
	// Parameters beyond them become uniforms of the shader.
	Args []Expr

	// The rest comes from the attributes that the target's stage has.
	Stage         ir.StageAttrs
	PatchConstant *Func
	ClipPlanes    []Expr
	// CountsOutputPoints tells [outputcontrolpoints(0)] from none.
	CountsOutputPoints bool
}

// Overrider is what a method of an interface runs for one class. Func may belong to a base of the class.
type Overrider struct {
	Class *types.Type
	Func  *Func
}

// Stmt is a statement.
type Stmt interface{ Position() diag.Pos }

// The statements.
type (
	// Block is a list of statements.
	Block struct {
		syntax.At
		List []Stmt
	}
	// Declare starts the life of a local that is not static, and assigns its Init, if any.
	Declare struct {
		syntax.At
		Var *Var
	}
	// Evaluate computes X for its effects.
	Evaluate struct {
		syntax.At
		X Expr
	}
	// If has a scalar bool condition. Else may be nil.
	If struct {
		syntax.At
		Hint       ir.FlowHint
		Cond       Expr
		Then, Else Stmt
	}
	// Loop is a for, while or, with TestsLast, a do loop. Any part but Body may be nil.
	Loop struct {
		syntax.At
		Hint ir.FlowHint
		// UnrollCount is the n of [unroll(n)], or zero.
		UnrollCount int
		Init        Stmt
		Cond, Step  Expr
		Body        Stmt
		TestsLast   bool
	}
	// Switch has a scalar int or uint selector. No case falls through to the next.
	Switch struct {
		syntax.At
		Hint     ir.FlowHint
		Selector Expr
		Cases    []*Case
	}
	// Jump leaves the flow. A return's Value has the function's result type, and is nil for void.
	Jump struct {
		syntax.At
		Kind  syntax.JumpKind
		Value Expr
	}
)

// Case is a run of labels with its statements.
type Case struct {
	syntax.At
	Values    []int32
	IsDefault bool
	Body      []Stmt
}

// Expr is an expression.
type Expr interface {
	Position() diag.Pos
	Type() *types.Type
}

// Typed is the position and type of an expression.
type Typed struct {
	Pos diag.Pos
	T   *types.Type
}

// Position implements [Expr].
func (t *Typed) Position() diag.Pos { return t.Pos }

// Type implements [Expr].
func (t *Typed) Type() *types.Type { return t.T }

// The expressions. Operands are evaluated in the order of their fields, and all of them always are.
// VarRef, Field, Index, Swizzle and Texel are places if their X is. A Compose of places can be assigned too,
// if all are numeric or it is a cast that converts no component. So can an Assign, and an Update that is not Postfix.
type (
	// Const is a numeric scalar, vector or matrix (row by row).
	Const struct {
		Typed
		Values []float64
	}
	// String is a string literal.
	String struct {
		Typed
		Value string
	}
	// Null is NULL.
	Null struct{ Typed }
	// VarRef names a variable.
	VarRef struct {
		Typed
		Var *Var
	}
	// Field is a member of a struct.
	Field struct {
		Typed
		X     Expr
		Index int
	}
	// Index picks an element of an array, patch or structured buffer, a row of a matrix or a lane of a vector.
	// The index is a scalar int or uint.
	Index struct {
		Typed
		X, Index Expr
		// ByFloat says that the subscript is a float in the source, and that Index converts it.
		ByFloat bool
	}
	// Texel is X[Coord] of a texture or a typed buffer. Coord has a uint for each coordinate.
	// Level is the uint in X.mips[Level][Coord] or X.sample[Level][Coord], or nil.
	Texel struct {
		Typed
		X, Level, Coord Expr
	}
	// Swizzle picks components of a numeric value. Those of a matrix count row by row.
	Swizzle struct {
		Typed
		X          Expr
		Components []int
	}
	// Convert turns one numeric type into another: it may change the scalar, and splat, truncate or reshape.
	Convert struct {
		Typed
		X Expr
	}
	// Compose is a constructor, an initializer list, or a cast that involves an array, struct or object.
	// The components of Parts, in initializer order, fill those of the type, each converted to the scalar there.
	// Those left over are dropped, and a sole numeric component fills all.
	Compose struct {
		Typed
		Parts []Expr
	}
	// Upcast views an object of a class as one of its interfaces, or as its base, whose fields come first.
	Upcast struct {
		Typed
		X Expr
	}
	// Unary is -X, !X or ~X. X has the type of the result.
	Unary struct {
		Typed
		Op syntax.Operator
		X  Expr
	}
	// Binary has operands of one type, which is the result's except in a comparison.
	Binary struct {
		Typed
		Op   syntax.Operator
		X, Y Expr
	}
	// Conditional is Cond ? Then : Else. Cond has bools in the result's shape, or is one bool if that is not numeric.
	Conditional struct {
		Typed
		Cond, Then, Else Expr
	}
	// Sequence is X, Y.
	Sequence struct {
		Typed
		X, Y Expr
	}
	// Assign stores a Value of the Target's type, except that storage orders may differ. It yields that value.
	Assign struct {
		Typed
		Target, Value Expr
	}
	// Update is Target Op= Value, ++ or --. It converts the target to Value's type, applies Op and converts back.
	// It yields the new value, or with Postfix the old one.
	Update struct {
		Typed
		Op            syntax.Operator
		Target, Value Expr
		Postfix       bool
	}
	// Call calls a function or a method. Args has the default arguments too. An input has its parameter's type.
	// The argument for an out or inout parameter is a place of a type that converts each way that it must.
	Call struct {
		Typed
		Func *Func
		// Receiver is nil unless Func has a This. It has that type. It may be no place, or a read-only one.
		Receiver Expr
		Args     []Expr
	}
	// Builtin calls an intrinsic, or a method of the object that is Args[0]. The arguments are as in a [Call].
	Builtin struct {
		Typed
		Sig  *intrinsic.Signature
		Args []Expr
	}
)
