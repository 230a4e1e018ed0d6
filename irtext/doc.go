// Package irtext prints and parses the text form of the IR. docs/ir.md is its reference.
package irtext

// version is the format's version, which the first line carries.
const version = 1
