// Package pass runs passes in the order that passes.toml gives, and lets users watch them.
package pass

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Levels is a set of IR levels.
type Levels uint8

// The levels that a pass may accept.
const (
	OnPaths     Levels = 1 << ir.Paths
	OnOffsets   Levels = 1 << ir.Offsets
	OnRegisters Levels = 1 << ir.Registers
	OnSSA              = OnPaths | OnOffsets
)

// Pass is a named transformation. Exactly one of Func and Unit is set. Each starts on freshly
// renumbered IR: operands are resolved, and IDs are dense and in program order.
type Pass struct {
	Name    string
	Summary string
	Levels  Levels
	Func    func(*Context, *ir.Func)
	Unit    func(*Context, *ir.Unit)
}

// Context is a pass's view of the compilation, and the gate for its rewrites.
type Context struct {
	*diag.Log
	Module  *ir.Module
	Unit    *ir.Unit
	Profile target.Profile
	// NumVars is above the ID of every variable that existed when the pass began.
	NumVars int

	changed bool
}

// Allow asks whether an optional rewrite, named what, may happen at in. If so, the pass must make it.
func (c *Context) Allow(in *ir.Instr, what string) bool {
	c.Did(in, what)
	return true
}

// Did reports a rewrite that correctness needs, and so cannot be bisected away. in may be nil.
// A pass that changes anything calls Allow or Did at least once.
func (c *Context) Did(in *ir.Instr, what string) { c.changed = true }

// Missed says why a rewrite did not happen, for --remarks.
func (c *Context) Missed(in *ir.Instr, format string, args ...any) {}

// WantsRemarks reports whether anyone reads what Missed says.
func (c *Context) WantsRemarks() bool { return false }
