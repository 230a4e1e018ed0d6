// Package pass runs passes in the order that passes.toml gives, and lets users watch them.
package pass

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/internal/work"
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

// Has reports whether a level is in the set.
func (l Levels) Has(level ir.Level) bool { return l&(1<<level) != 0 }

func (l Levels) String() string {
	var names []string
	for level, name := range ir.Paths.Names() {
		if l&(1<<level) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}

// Pass is a named transformation. Exactly one of Func and Unit is set. Each starts on freshly
// renumbered IR: operands are resolved, and IDs are dense and in program order.
type Pass struct {
	Name    string
	Summary string
	Levels  Levels
	// Requires is what earlier passes must have left true, and Leaves what is true once this one has run.
	Requires, Leaves Properties
	// Concerns, if set, lists neutral ops. The pass has nothing to do in a function that has none of them.
	Concerns []ir.Op
	// Guesses says that a rewrite of the pass may turn out to cost more than it saves, so that a search may refuse it.
	Guesses bool
	Func    func(*Context, *ir.Func)
	Unit    func(*Context, *ir.Unit)
}

// Context is a pass's view of the compilation, and the gate for its rewrites.
type Context struct {
	*diag.Log
	Unit    *ir.Unit
	Profile target.Profile
	// NumVars is above the ID of every variable that existed when the pass began.
	NumVars int
	// Scratch is for tables that the pass drops when it ends.
	Scratch *scratch.Space

	pass     *Pass
	config   *Config
	meter    *work.Meter
	gate     Gate // nil where nobody watches
	rewrites int
	// plan is nil outside a search and the run that follows one, and cost until a pass has weighed the code.
	plan *plan
	cost *Cost
}

// Rewrite is one change that a pass makes.
type Rewrite struct {
	What     string
	Pos      ir.Pos
	Optional bool
}

// Gate hears of a pass's rewrites.
type Gate interface {
	// Rewrite may refuse an optional rewrite by returning false.
	Rewrite(Rewrite) bool
	// Missed is called only if WantsRemarks.
	Missed(pos ir.Pos, why string)
	WantsRemarks() bool
}

// Allow asks whether an optional rewrite, named what, may happen at in. If so, the pass must make it.
func (c *Context) Allow(in *ir.Instr, what string) bool {
	if c.plan != nil && c.pass.Guesses && c.plan.reverses(c, in, what, false) {
		return false
	}
	return c.allow(in, what)
}

func (c *Context) allow(in *ir.Instr, what string) bool {
	if c.gate != nil && !c.gate.Rewrite(Rewrite{what, c.posOf(in), true}) {
		return false
	}
	c.count(in)
	return true
}

// Did reports a rewrite that correctness needs, and so cannot be bisected away. in may be nil.
// A pass that changes anything calls Allow or Did at least once.
func (c *Context) Did(in *ir.Instr, what string) {
	if c.gate != nil {
		c.gate.Rewrite(Rewrite{what, c.posOf(in), false})
	}
	c.count(in)
}

// Missed says why a rewrite did not happen, for --remarks.
func (c *Context) Missed(in *ir.Instr, format string, args ...any) {
	if c.WantsRemarks() {
		c.gate.Missed(c.posOf(in), fmt.Sprintf(format, args...))
	}
}

// WantsRemarks reports whether anyone reads what Missed says.
func (c *Context) WantsRemarks() bool { return c.gate != nil && c.gate.WantsRemarks() }

func (c *Context) posOf(in *ir.Instr) ir.Pos {
	if in == nil {
		return ir.Pos{}
	}
	return in.Pos
}

func (c *Context) count(in *ir.Instr) {
	c.rewrites++
	c.meter.Step(c.posOf(in))
}

// Crash is a panic in a pass: a fault of the compiler's, not of its input.
type Crash struct {
	Pass  string
	Cause string
	Stack []byte
}

func (c *Crash) Error() string { return fmt.Sprintf("internal error in pass %s: %s", c.Pass, c.Cause) }

// Apply runs the pass once on a unit, and reports whether it changed anything. gate may be nil.
// Faults of the input go to the log. The error is a [*Crash], a limit's message or the context's error.
func (p *Pass) Apply(ctx context.Context, u *ir.Unit, log *diag.Log, gate Gate) (bool, error) {
	return p.run(&Context{
		Log: log, Unit: u, Profile: target.OfUnit(u), NumVars: u.Renumber(),
		pass: p, meter: work.New(ctx), gate: gate,
	})
}

func (p *Pass) run(c *Context) (changed bool, err error) {
	if !p.Levels.Has(c.Unit.Level) {
		c.Errorf(diag.NoCode, c.Unit.Pos, "wrong order of passes: %s runs on IR at level %v, but this unit is at level %v",
			p.Name, p.Levels, c.Unit.Level)
		return false, nil
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = &Crash{p.Name, fmt.Sprint(cause), debug.Stack()}
		}
	}()
	defer diag.Catch(&err)
	c.Unit.SetMeter(c.meter)
	defer c.Unit.SetMeter(nil)
	c.meter.Check(c.Unit.Pos)
	if p.Unit != nil && (p.Concerns == nil || slices.ContainsFunc(c.Unit.Funcs, p.appliesTo)) {
		p.Unit(c, c.Unit)
	} else if p.Func != nil {
		for _, f := range c.Unit.Funcs {
			if p.appliesTo(f) {
				p.Func(c, f)
			}
		}
	}
	c.meter.Check(c.Unit.Pos)
	return c.rewrites > 0, nil
}

func (p *Pass) appliesTo(f *ir.Func) bool { return p.Concerns == nil || f.Has(p.Concerns...) }

// CountInstrs counts the instructions that do something: not declarations, nor the ends of blocks.
func CountInstrs(u *ir.Unit) int {
	n := 0
	for _, f := range u.Funcs {
		for in := range f.Body.Walk() {
			if !in.Op.Is(ir.Declaration | ir.Terminator) {
				n++
			}
		}
	}
	return n
}
