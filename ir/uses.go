package ir

// Uses lists the instructions that read each value, as they were when it was built.
type Uses struct {
	starts []int32 // by value ID, into users
	users  []*Instr
}

// Uses builds the function's use lists, in time linear in its size.
func (f *Func) Uses() Uses {
	u := Uses{starts: make([]int32, f.NumValues()+2)}
	for in := range f.Body.Walk() {
		for o := range in.Reads() {
			u.starts[o.Value.ID+2]++
		}
	}
	for i := 2; i < len(u.starts); i++ {
		u.starts[i] += u.starts[i-1]
	}
	u.users = make([]*Instr, u.starts[len(u.starts)-1])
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
func (u Uses) Of(v *Value) []*Instr {
	if int(v.ID)+1 >= len(u.starts) {
		return nil
	}
	return u.users[u.starts[v.ID]:u.starts[v.ID+1]]
}
