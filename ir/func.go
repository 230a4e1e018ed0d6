package ir

// Role says how a function is reached.
type Role uint8

// The roles. Only a Helper has parameters or results.
const (
	Helper        Role = iota
	Entry              // for a hull shader, the control point phase
	PatchConstant      // a hull shader's patch constant function; with offsets, each of its fork phases
)

// Func is a function.
type Func struct {
	Name    string
	Role    Role
	Params  []Parameter
	Results []Vector
	Locals  []*Var
	Body    *Block
	Pos     Pos

	numValues, numInstrs int32
	instrs               slab[Instr]
	values               slab[Value]
	operands             slab[Operand]
	results              slab[*Value]
}

// Parameter is passed as a value, or by reference as a path. One field is set.
type Parameter struct {
	Value *Value
	Var   *Var
}

// NewFunc returns a function with an empty body.
func NewFunc(name string, role Role) *Func {
	f := &Func{Name: name, Role: role}
	f.Body = &Block{Func: f}
	return f
}

// NumValues is above the ID of every value.
func (f *Func) NumValues() int { return int(f.numValues) }

// NumInstrs is above the ID of every instruction. After [Func.Renumber] it is their count.
func (f *Func) NumInstrs() int { return int(f.numInstrs) }

// NewLocal adds a local variable.
func (f *Func) NewLocal(name string, t *Type, pos Pos) *Var {
	v := &Var{Name: name, Storage: Local, Type: t, Pos: pos}
	f.Locals = append(f.Locals, v)
	return v
}

// NewValue returns a value for the caller to list as a result or parameter of def.
func (f *Func) NewValue(t Vector, def *Instr) *Value {
	v := &f.values.take(1)[0]
	v.ID, v.Type, v.Def = f.numValues, t, def
	f.numValues++
	return v
}

// NewInstr returns an instruction without results that is in no block. It copies args.
func (f *Func) NewInstr(op Op, pos Pos, args ...Operand) *Instr {
	in := &f.instrs.take(1)[0]
	in.Op, in.Pos, in.ID = op, pos, f.numInstrs
	f.SetArgs(in, args...)
	f.numInstrs++
	return in
}

// SetArgs gives in a copy of args as its operands.
func (f *Func) SetArgs(in *Instr, args ...Operand) {
	in.Args = f.operands.take(len(args))
	copy(in.Args, args)
}

// AddResult gives in one more result.
func (f *Func) AddResult(in *Instr, t Vector) *Value {
	v := f.NewValue(t, in)
	if in.Results == nil {
		in.Results = f.results.take(1)[:0]
	}
	in.Results = append(in.Results, v)
	return v
}

// AddBlock gives in one more block.
func (f *Func) AddBlock(in *Instr) *Block {
	b := &Block{Func: f, Owner: in}
	in.Blocks = append(in.Blocks, b)
	return b
}

// Renumber resolves all operands and assigns IDs in program order, so that what a pass does
// depends on the text of the IR and not on its history.
func (f *Func) Renumber() {
	f.numValues, f.numInstrs = 0, 0
	for _, p := range f.Params {
		if p.Value != nil {
			f.number(p.Value)
		}
	}
	f.renumber(f.Body)
}

func (f *Func) number(values ...*Value) {
	for _, v := range values {
		v.ID = f.numValues
		f.numValues++
	}
}

func (f *Func) renumber(b *Block) {
	f.number(b.Params...)
	for in := b.first; in != nil; in = in.next {
		in.Resolve()
		in.ID = f.numInstrs
		f.numInstrs++
		f.number(in.Results...)
		for _, inner := range in.Blocks {
			f.renumber(inner)
		}
	}
}

// slab hands out zeroed elements from chunks that grow with the function.
type slab[T any] struct {
	free []T
	size int
}

func (s *slab[T]) take(n int) []T {
	const firstChunk, largestChunk = 8, 512
	if len(s.free) < n {
		s.size = min(max(2*s.size, firstChunk), largestChunk)
		s.free = make([]T, max(s.size, n))
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}
