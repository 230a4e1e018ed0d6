package preprocess

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Kind is the class of a token. Keywords are identifiers: the parser tells them apart.
type Kind uint8

// The kinds.
const (
	EOF Kind = iota
	Ident
	Int
	Float
	Char
	String
	Other // a character that is no part of the language

	ShlAssign
	ShrAssign
	Ellipsis
	AddAssign
	SubAssign
	MulAssign
	DivAssign
	RemAssign
	AndAssign
	OrAssign
	XorAssign
	Inc
	Dec
	Shl
	Shr
	LessEq
	GreaterEq
	Equal
	NotEqual
	AndAnd
	OrOr
	Scope
	Paste
	LParen
	RParen
	LBrace
	RBrace
	LBracket
	RBracket
	Comma
	Semicolon
	Colon
	Question
	Dot
	Assign
	Add
	Sub
	Mul
	Div
	Rem
	And
	Or
	Xor
	Tilde
	Not
	Less
	Greater
	Hash
	kindCount
)

// punctuation is ordered so that the first prefix that matches is the longest.
var punctuation = [kindCount]string{
	ShlAssign: "<<=", ">>=", "...", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "++", "--", "<<", ">>", "<=", ">=",
	"==", "!=", "&&", "||", "::", "##", "(", ")", "{", "}", "[", "]", ",", ";", ":", "?", ".", "=", "+", "-", "*", "/",
	"%", "&", "|", "^", "~", "!", "<", ">", "#",
}

// String spells an operator or other punctuation.
func (k Kind) String() string { return punctuation[k] }

var precedences = [kindCount]uint8{
	OrOr: 1, AndAnd: 2, Or: 3, Xor: 4, And: 5, Equal: 6, NotEqual: 6, Less: 7, Greater: 7, LessEq: 7, GreaterEq: 7,
	Shl: 8, Shr: 8, Add: 9, Sub: 9, Mul: 10, Div: 10, Rem: 10,
}

// Precedence is how tightly a binary operator binds, from 1 up. It is 0 for any other token.
func (k Kind) Precedence() int { return int(precedences[k]) }

var binaryOps = [kindCount]ir.Op{
	Add: ir.Add, Sub: ir.Sub, Mul: ir.Mul, Div: ir.Div, Rem: ir.Rem, Shl: ir.Shl, Shr: ir.Shr,
	And: ir.And, Or: ir.Or, Xor: ir.Xor, AndAnd: ir.And, OrOr: ir.Or,
	Equal: ir.Eq, NotEqual: ir.Ne, Less: ir.Lt, LessEq: ir.Le, Greater: ir.Gt, GreaterEq: ir.Ge,
}

// Op returns the op that computes a binary operator. The operands of && and || must first become bools.
func (k Kind) Op() ir.Op { return binaryOps[k] }

// Packing is a matrix storage order.
type Packing uint8

// The orders.
const (
	NoPacking Packing = iota
	RowMajor
	ColumnMajor
)

// Token is one word of the source.
type Token struct {
	Kind Kind
	// Packing is what #pragma pack_matrix had set when the token came by.
	Packing Packing
	// Spaced and StartsLine say what came before it.
	Spaced, StartsLine bool
	Text               string
	// Pos is where it was written, or for a token of a macro's body, where the macro was used.
	Pos diag.Pos
}

// Describe names the token as a syntax error does.
func (t Token) Describe() string {
	switch t.Kind {
	case EOF:
		return "end of file"
	case Int, Char:
		return "integer constant"
	case Float:
		return "float constant"
	case String:
		return "string constant"
	}
	return "token '" + t.Text + "'"
}
