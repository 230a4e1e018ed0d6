// Package ir is the intermediate representation that every stage of hlslpipe reads and writes.
//
// A [Module] is a list of units. A [Unit] holds variables and functions at one [Level].
// Functions are structured SSA: if, switch and loop own blocks and have results. Values are
// vectors of one to four lanes. Everything larger, and every object, lives in a [Var] and is
// reached by a [Path]. docs/ir.md is the reference, and package irtext the text form.
//
// # Records
//
// Structs whose fields have `ir:"key"` tags are records: irtext prints and parses them from
// the tags alone, as key(value), and leaves out zero fields. A field may be a bool, a number,
// a string, an [Enum], a *Type, a []byte, a record, a pointer to one of these, or a slice or
// array of one. The keys of an embedded record belong to its parent. The tag options are
// "hex", for numbers, and "block", which gives a record a line for each field.
package ir

import "strconv"

import "github.com/hlslpipe/hlslpipe/internal/diag"

// Pos is a source position: file, line and column range.
type Pos = diag.Pos

// Enum is an unsigned integer type whose values have names in IR text.
// A value without a name is written as its number.
type Enum interface {
	// Names is indexed by value.
	Names() []string
}

// NameOf spells the value of an [Enum]. Another compiler's bytecode may have values without a name.
func NameOf[E interface {
	~uint8
	Enum
}](value E) string {
	if names := value.Names(); int(value) < len(names) {
		return names[value]
	}
	return strconv.Itoa(int(value))
}
