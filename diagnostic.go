package hlslpipe

import (
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
)

// Diagnostic is an error or a warning about the input.
type Diagnostic struct {
	// File is empty, and the numbers are zero, where they are not known. Lines and columns count
	// from 1, columns in bytes of UTF-8. EndColumn is the last column that the message is about.
	File                    string
	Line, Column, EndColumn int
	Warning                 bool
	// Code is fxc's number, such as 3004 for X3004, or zero where fxc has none.
	Code    int
	Message string
	// Hint suggests a way out, or is empty.
	Hint string
}

// String gives fxc's layout: "a.hlsl(3,12-15): error X3004: undeclared identifier 'tint'".
func (d Diagnostic) String() string {
	m := diag.Message{Code: diag.Code(d.Code), Text: d.Message}
	if d.File != "" {
		m.Pos = diag.At(&diag.File{Name: d.File}, d.Line, d.Column, d.EndColumn-d.Column+1)
	}
	if d.Warning {
		m.Severity = diag.Warning
	}
	return m.Error()
}

// Error says why the input was refused.
type Error struct {
	// Diagnostics holds at least one error, and the warnings, in the order in which they were found.
	Diagnostics []Diagnostic
}

// Error gives a line for each diagnostic.
func (e *Error) Error() string {
	lines := make([]string, len(e.Diagnostics))
	for i, d := range e.Diagnostics {
		lines[i] = d.String()
	}
	return strings.Join(lines, "\n")
}

func diagnostics(messages []*diag.Message) []Diagnostic {
	var list []Diagnostic
	for _, m := range messages {
		d := Diagnostic{
			Line: int(m.Pos.Line), Column: int(m.Pos.Col), EndColumn: int(m.Pos.EndCol),
			Warning: m.Severity != diag.Error, Code: int(m.Code), Message: m.Text, Hint: m.Hint,
		}
		if m.Pos.File != nil {
			d.File = m.Pos.File.Name
		}
		list = append(list, d)
	}
	return list
}
