package analysis

import (
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Uses lists the instructions that read each value, as they were when it was built.
type Uses struct {
	starts []int32 // by value ID, into users
	users  []*ir.Instr
}

// NewUses builds a function's use lists, in time linear in its size.
func NewUses(space *scratch.Space, f *ir.Func) Uses {
	u := Uses{starts: scratch.Table[int32](space, f.NumValues()+2)}
	for in := range f.Body.Walk() {
		for o := range in.Reads() {
			u.starts[o.Value.ID+2]++
		}
	}
	for i := 2; i < len(u.starts); i++ {
		u.starts[i] += u.starts[i-1]
	}
	u.users = scratch.Table[*ir.Instr](space, int(u.starts[len(u.starts)-1]))
	for in := range f.Body.Walk() {
		for o := range in.Reads() {
			next := &u.starts[o.Value.ID+1]
			u.users[*next] = in
			*next++
		}
	}
	u.starts = u.starts[:len(u.starts)-1]
	return u
}

// Of returns the readers of v in program order, once for each operand. A newer value has none.
func (u Uses) Of(v *ir.Value) []*ir.Instr {
	if int(v.ID)+1 >= len(u.starts) {
		return nil
	}
	return u.users[u.starts[v.ID]:u.starts[v.ID+1]]
}

// UseCounts counts the operands that read each value. Unlike [Uses] it can follow a pass's edits.
type UseCounts struct {
	values []useCount // by value ID
}

type useCount struct {
	count int32
	// group is the one that all the reading instructions have, or zero.
	group int32
}

// CountUses counts the uses in a function.
func CountUses(space *scratch.Space, f *ir.Func) *UseCounts {
	withRoom := scratch.Table[useCount](space, f.NumValues()*9/8)
	u := &UseCounts{withRoom[:f.NumValues()]}
	for in := range f.Body.Walk() {
		u.Add(in)
	}
	return u
}

// Of returns the number of operands that read v.
func (u *UseCounts) Of(v *ir.Value) int { return int(u.at(v).count) }

// Group returns the [ir.Instr.Group] that all readers of v have had, or zero if they differ.
func (u *UseCounts) Group(v *ir.Value) int32 { return u.at(v).group }

// Add counts the operands of an instruction that is new, or has just changed.
func (u *UseCounts) Add(in *ir.Instr) {
	for o := range in.Reads() {
		u.at(o.Value).add(useCount{1, in.Group})
	}
}

// Drop forgets the operands of an instruction that is about to go or to change.
func (u *UseCounts) Drop(in *ir.Instr) {
	for o := range in.Reads() {
		u.at(o.Value).count--
	}
}

// Move counts the readers of v for o, which replaces it.
func (u *UseCounts) Move(v *ir.Value, o ir.Operand) {
	if o.Value != nil {
		moved := *u.at(v)
		u.at(o.Value).add(moved)
	}
}

func (u *UseCounts) at(v *ir.Value) *useCount {
	for len(u.values) <= int(v.ID) {
		u.values = append(u.values, useCount{})
	}
	return &u.values[v.ID]
}

func (c *useCount) add(more useCount) {
	if c.count == 0 {
		c.group = more.group
	} else if more.count > 0 && c.group != more.group {
		c.group = 0
	}
	c.count += more.count
}
