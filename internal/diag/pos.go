// Package diag holds source positions and the messages that point at them.
package diag

import (
	"fmt"
	"math"
)

// File is an input that positions point into.
type File struct {
	Name string
	// Text is the decoded content. It is empty where only the name travelled through the IR.
	Text string
	// IsIR marks IR text. Such a position locates errors, and is not printed back as IR.
	IsIR bool
}

// Pos is a range within one line. Lines and columns count from 1; zero means unknown.
type Pos struct {
	File   *File
	Line   uint32
	Col    uint16
	EndCol uint16 // the last column, inclusive
}

// At returns the position of width columns from col. Columns too large to store saturate.
func At(file *File, line, col, width int) Pos {
	return Pos{file, uint32(line), uint16(min(col, math.MaxUint16)), uint16(min(col+max(width, 1)-1, math.MaxUint16))}
}

// To extends p to the end of a later position on the same line.
func (p Pos) To(end Pos) Pos {
	if p.File == end.File && p.Line == end.Line && end.EndCol > p.EndCol {
		p.EndCol = end.EndCol
	}
	return p
}

// String gives fxc's spelling, such as "a.hlsl(12,14-17)".
func (p Pos) String() string {
	switch {
	case p.File == nil:
		return ""
	case p.Line == 0:
		return p.File.Name
	case p.EndCol > p.Col:
		return fmt.Sprintf("%s(%d,%d-%d)", p.File.Name, p.Line, p.Col, p.EndCol)
	}
	return fmt.Sprintf("%s(%d,%d)", p.File.Name, p.Line, p.Col)
}
