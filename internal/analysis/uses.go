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
