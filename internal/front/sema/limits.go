package sema

// The limits that docs/language.md states.
const (
	maxArrayLen   = 65536
	maxComponents = 1 << 22 // of a type
	maxOverloads  = 1000    // of one name
	maxTypeDepth  = 200
	// maxWork bounds the components that all conversions and constants of arrays and structs go through.
	maxWork      = 1 << 25
	fieldWork    = 16 // of a member that a struct inherits
	maxFunctions = 1 << 15
)
