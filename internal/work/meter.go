// Package work bounds the time and the memory of a stage, and stops it when its context ends.
//
// The limits on single things, such as the depth of calls or the size of an array, multiply. The
// limits here are on the product. They count, and never measure, so they are the same on every host.
package work

import (
	"context"
	"sync/atomic"

	"github.com/hlslpipe/hlslpipe/internal/diag"
)

// The limits that docs/language.md states.
const (
	maxSteps = 1 << 26
	maxBytes = 512 << 20
)

// MaxDecoded bounds the instructions of a shader that is read from bytecode.
const MaxDecoded = 1 << 20

// What the parts of the IR count as: about their sizes on a 64-bit host.
const (
	InstrBytes     = 160
	OperandBytes   = 32
	ValueBytes     = 64
	BlockBytes     = 96
	VarBytes       = 320
	ComponentBytes = 8
	SlotBytes      = 8 // in the tables that passes keep for a variable
	FuncBytes      = 2048
	UnitBytes      = 8192
)

// StepsBetweenChecks is how much work may follow the end of a context.
const StepsBetweenChecks = 1024

// Meter counts the work of one goroutine. Past a limit, or once its context has ended, its methods
// call [diag.Abort] with the limit's message or the context's error. A nil Meter counts nothing.
type Meter struct {
	// credit is the steps left until the next check, and steps those before the last.
	credit, steps int
	// unshared is the bytes that have not been added to bytes yet, which forks share.
	unshared int64
	bytes    *atomic.Int64
	ctx      context.Context
}

// New returns the meter for one stage.
func New(ctx context.Context) *Meter {
	return &Meter{credit: StepsBetweenChecks, bytes: new(atomic.Int64), ctx: ctx}
}

// Apart returns a meter for work that leaves nothing behind. It shares only the context.
func (m *Meter) Apart() *Meter {
	if m == nil {
		return nil
	}
	return New(m.ctx)
}

// Fork returns a meter for another shader of the stage, which has steps of its own but shares the memory.
func (m *Meter) Fork() *Meter {
	return &Meter{credit: StepsBetweenChecks, bytes: m.bytes, ctx: m.ctx}
}

// Step counts one visit to a token, a node of a tree or an instruction.
func (m *Meter) Step(pos diag.Pos) {
	if m != nil {
		m.credit--
		if m.credit < 0 {
			m.Check(pos)
		}
	}
}

// Spend counts several steps.
func (m *Meter) Spend(steps int, pos diag.Pos) {
	if m != nil {
		m.credit -= steps - 1
		m.Step(pos)
	}
}

// Keep counts memory that may stay in use until the stage ends. Making it takes steps too.
func (m *Meter) Keep(bytes int, pos diag.Pos) {
	const bytesPerStep = 32
	if m != nil {
		m.unshared += int64(bytes)
		m.Spend(bytes/bytesPerStep, pos)
	}
}

// KeepEach is Keep for a table whose size may not fit an int.
func (m *Meter) KeepEach(count, bytes int, pos diag.Pos) {
	m.Keep(min(count, maxBytes/bytes+1)*bytes, pos)
}

// Check looks at the context and the limits now.
func (m *Meter) Check(pos diag.Pos) {
	if m == nil {
		return
	}
	if err := m.ctx.Err(); err != nil {
		diag.Abort(err)
	}
	m.bytes.Add(m.unshared)
	m.steps += StepsBetweenChecks - m.credit
	m.credit, m.unshared = StepsBetweenChecks, 0
	if err := m.OutOfMemory(pos); err != nil {
		diag.Abort(err)
	}
	if m.steps > maxSteps {
		diag.Abortf(pos, "the program takes more than the limit of %d steps to compile", maxSteps)
	}
}

// OutOfMemory returns an error if the meter and its forks are past the limit on memory.
func (m *Meter) OutOfMemory(pos diag.Pos) error {
	if m.bytes.Load() <= maxBytes {
		return nil
	}
	return diag.Errorf(diag.NoCode, pos, "the program grows past the limit of %d MiB of instructions and variables", maxBytes>>20)
}
