// Package syntax parses HLSL, effects included, into a tree. It knows no types, only their names.
package syntax

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/preprocess"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Operator is the token of an operator.
type Operator = preprocess.Kind

// Node is any part of the tree.
type Node interface{ Position() diag.Pos }

// At is a node's position.
type At struct{ Pos diag.Pos }

// Position implements [Node].
func (a At) Position() diag.Pos { return a.Pos }

// Decl is a declaration, Stmt a statement and Expr an expression. Some declarations are statements too.
type (
	Decl interface {
		Node
		decl()
	}
	Stmt interface {
		Node
		stmt()
	}
	Expr interface {
		Node
		expr()
	}
)

// Name is an identifier, perhaps qualified: A::B::Text. An empty first qualifier is the global scope.
type Name struct {
	At
	Qualifiers []string
	Text       string
}

// TypeSpec is a type as written, with the modifiers before it.
type TypeSpec struct {
	Name
	Modifiers Modifiers
	// Keyword is set where the name is one.
	Keyword *TypeKeyword
	// Tagged marks "struct S".
	Tagged bool
	// Struct is a definition in place.
	Struct *Struct
	// Elem and Sizes are the template arguments.
	Elem    *TypeSpec
	Sizes   []Expr
	Packing preprocess.Packing
}

// Struct defines a struct, class or interface. Its name may be empty.
type Struct struct {
	Name
	IsInterface bool
	Bases       []*Name
	Members     []Decl
}

// Bindings are the clauses that follow colons.
type Bindings struct {
	Semantic   string
	Registers  []Register
	PackOffset *PackOffset
}

// Register is register(Profile, Slot[Offset], Space). Only Slot is required.
type Register struct {
	At
	Profile, Slot, Space string
	Offset               Expr
	// IsIgnored marks a profile with an offset, which fxc accepts and matches to no target.
	IsIgnored bool
}

// PackOffset is packoffset(Slot.Lane).
type PackOffset struct {
	At
	Slot, Lane string
}

// Declarator is one name of a declaration.
type Declarator struct {
	Name
	// Dims has nil for [].
	Dims []Expr
	Bindings
	Annotations []*Variables
	// Init may be a [List]. State blocks written without '=' are a [StateBlock] or a list of them.
	Init Expr
	// BareStates marks such blocks.
	BareStates bool
}

// Attribute is [Name(Args)].
type Attribute struct {
	Name
	Args []Expr
}

// Param is a function's parameter.
type Param struct {
	Type *TypeSpec
	Declarator
}

// The declarations.
type (
	// Variables declares any number of variables, and perhaps a struct.
	Variables struct {
		At
		Type  *TypeSpec
		Names []*Declarator
	}
	// Typedef names types.
	Typedef Variables
	// Function has no Body if it is a prototype.
	Function struct {
		Name
		Attributes []Attribute
		Result     *TypeSpec
		Params     []*Param
		Bindings
		Body *Block
	}
	// Buffer is a cbuffer or a tbuffer.
	Buffer struct {
		Name
		Modifiers Modifiers
		IsTexture bool
		Bindings
		Annotations []*Variables
		Members     []Decl
	}
	// Namespace is namespace Name { Members }.
	Namespace struct {
		Name
		Members []Decl
	}
	// Technique has Version 9 for "technique", and 10 or 11 for the later keywords.
	Technique struct {
		Name
		Version     int
		Annotations []*Variables
		Passes      []*Pass
	}
	// Group is an fxgroup.
	Group struct {
		Name
		Annotations []*Variables
		Techniques  []*Technique
	}
)

// Pass is a pass of a technique.
type Pass struct {
	Name
	Annotations []*Variables
	States      []*State
}

// State is Name[Index] = Value, or with IsCall, Name(Args).
type State struct {
	Name
	Index  *int
	Value  Expr
	IsCall bool
	Args   []Expr
}

// The statements.
type (
	// Block is { List }. An empty statement is an empty block.
	Block struct {
		At
		List []Stmt
	}
	// Evaluate is an expression as a statement.
	Evaluate struct {
		At
		X Expr
	}
	// If has no Else if that is nil.
	If struct {
		At
		Attributes []Attribute
		Cond       Expr
		Then, Else Stmt
	}
	// Loop is a for, while or, with TestsLast, a do loop. Any part but Body may be nil.
	Loop struct {
		At
		Attributes []Attribute
		Init       Stmt
		Cond, Step Expr
		Body       Stmt
		TestsLast  bool
	}
	// Switch is switch (Selector) { Cases }.
	Switch struct {
		At
		Attributes []Attribute
		Selector   Expr
		Cases      []*Case
	}
	// Jump leaves the flow. Only a return has a Value.
	Jump struct {
		At
		Kind  JumpKind
		Value Expr
	}
)

// Case is a run of labels with its statements.
type Case struct {
	At
	Values []Expr
	// Defaults has the position of each default label.
	Defaults []diag.Pos
	Body     []Stmt
}

// JumpKind is the keyword of a [Jump].
type JumpKind uint8

// The keywords.
const (
	Return JumpKind = iota
	Break
	Continue
	Discard
)

// The expressions. A [Name] is one too.
type (
	// Number is a numeric or boolean literal.
	Number struct {
		At
		Scalar ir.Scalar
		// IsPlain marks a number without a suffix, which adapts to what it meets.
		IsPlain bool
		Value   float64
	}
	// String is one or more adjacent string literals.
	String struct {
		At
		Value string
	}
	// Null is NULL.
	Null struct{ At }
	// Unary is Op X, or with Postfix, X Op.
	Unary struct {
		At
		Op      Operator
		Postfix bool
		X       Expr
	}
	// Binary is X Op Y, also for the comma.
	Binary struct {
		At
		Op   Operator
		X, Y Expr
	}
	// Assign is X = Y, or X Op= Y.
	Assign Binary
	// Conditional is Cond ? Then : Else.
	Conditional struct {
		At
		Cond, Then, Else Expr
	}
	// Cast is (Type[Dims]) X.
	Cast struct {
		At
		Type *TypeSpec
		Dims []Expr
		X    Expr
	}
	// Construct is Type(Args) for a type that starts with a keyword. Others parse as a [Call].
	Construct struct {
		At
		Type *TypeSpec
		Args []Expr
	}
	// Call is Func(Args), or Receiver.Func(Args).
	Call struct {
		At
		Receiver Expr
		Func     *Name
		Args     []Expr
	}
	// Member is X.Name: a field or a swizzle.
	Member struct {
		At
		X    Expr
		Name *Name
	}
	// Index is X[Index].
	Index struct {
		At
		X, Index Expr
	}
	// List is { Items }.
	List struct {
		At
		Items []Expr
	}
	// StateBlock is { States }, or with Keyword, sampler_state { States }.
	StateBlock struct {
		At
		Keyword string
		States  []*State
	}
	// Compile is compile Profile Call, or CompileShader(Profile, Call).
	Compile struct {
		At
		Profile *Name
		Call    *Call
	}
	// Asm is asm { Tokens }.
	Asm struct {
		At
		Tokens []preprocess.Token
	}
)

func (*Variables) decl() {}
func (*Typedef) decl()   {}
func (*Function) decl()  {}
func (*Buffer) decl()    {}
func (*Namespace) decl() {}
func (*Technique) decl() {}
func (*Group) decl()     {}

func (*Variables) stmt() {}
func (*Typedef) stmt()   {}
func (*Block) stmt()     {}
func (*Evaluate) stmt()  {}
func (*If) stmt()        {}
func (*Loop) stmt()      {}
func (*Switch) stmt()    {}
func (*Jump) stmt()      {}

func (*Name) expr()        {}
func (*Number) expr()      {}
func (*String) expr()      {}
func (*Null) expr()        {}
func (*Unary) expr()       {}
func (*Binary) expr()      {}
func (*Assign) expr()      {}
func (*Conditional) expr() {}
func (*Cast) expr()        {}
func (*Construct) expr()   {}
func (*Call) expr()        {}
func (*Member) expr()      {}
func (*Index) expr()       {}
func (*List) expr()        {}
func (*StateBlock) expr()  {}
func (*Compile) expr()     {}
func (*Asm) expr()         {}
