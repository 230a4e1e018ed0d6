package ir

import "github.com/hlslpipe/hlslpipe/internal/work"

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
	// Meter, which only the compiler sets, hears of each part that is made and each instruction that is visited.
	Meter *work.Meter
	// BuffersAlias repeats the unit's ResourcesMayAlias for those who have only an instruction. [Unit.Renumber] sets it.
	BuffersAlias bool

	numValues, numInstrs int32
	// mayBeStale says that a value has been replaced since [Unit.Renumber]. Most passes replace none.
	mayBeStale bool
	// As of the last Renumber: a bit for each neutral op in use, and how often program order leaps in memory.
	ops   [FirstSM1Op / 64]uint64
	leaps int32
	storage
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
	f.Meter.Keep(work.VarBytes, pos)
	if f.Meter != nil && t != nil {
		f.Meter.KeepEach(t.Slots(), work.SlotBytes, pos)
	}
	v := &Var{Name: name, Storage: Local, Type: t, Pos: pos}
	f.Locals = append(f.Locals, v)
	return v
}

// NewValue returns a value for the caller to list as a result or parameter of def.
func (f *Func) NewValue(t Vector, def *Instr) *Value {
	f.Meter.Keep(work.ValueBytes, f.Pos)
	v := f.values.one()
	v.ID, v.Type, v.Def, v.fn = f.numValues, t, def, f
	f.numValues++
	return v
}

// NewInstr returns an instruction without results that is in no block. It copies args.
func (f *Func) NewInstr(op Op, pos Pos, args ...Operand) *Instr {
	f.Meter.Keep(work.InstrBytes, pos)
	in := f.instrs.one()
	in.Op, in.Pos, in.ID, in.place = op, pos, f.numInstrs, f.nextPlace()
	f.SetArgs(in, args...)
	f.numInstrs++
	return in
}

// SetArgs gives in a copy of args as its operands.
func (f *Func) SetArgs(in *Instr, args ...Operand) {
	f.Meter.Keep(len(args)*work.OperandBytes, in.Pos)
	in.Args = f.operands.take(len(args))
	copy(in.Args, args)
}

// AddResult gives in one more result.
func (f *Func) AddResult(in *Instr, t Vector) *Value {
	v := f.NewValue(t, in)
	if in.Results == nil {
		in.Results = f.valueLists.take(1)[:0]
	}
	in.Results = append(in.Results, v)
	return v
}

// AddBlock gives in one more block.
func (f *Func) AddBlock(in *Instr) *Block {
	f.Meter.Keep(work.BlockBytes, in.Pos)
	b := f.blocks.one()
	b.Func, b.Owner = f, in
	if in.Blocks == nil {
		in.Blocks = f.blockLists.take(2)[:0]
	}
	in.Blocks = append(in.Blocks, b)
	return b
}

// Renumber resolves all operands and assigns IDs in program order, so that what a pass does
// depends on the text of the IR and not on its history.
func (f *Func) Renumber() {
	f.numValues, f.numInstrs, f.leaps = 0, 0, 0
	clear(f.ops[:])
	for _, p := range f.Params {
		if p.Value != nil {
			f.number(p.Value)
		}
	}
	f.renumber(f.Body, 0)
}

// Has reports whether the function held any of some neutral ops when it was last renumbered.
func (f *Func) Has(ops ...Op) bool {
	for _, op := range ops {
		if f.ops[op/64]>>(op%64)&1 != 0 {
			return true
		}
	}
	return false
}

func (f *Func) number(values ...*Value) {
	for _, v := range values {
		v.ID = f.numValues
		f.numValues++
	}
}

// renumber takes the place of the instruction before b, and returns that of the last in it.
func (f *Func) renumber(b *Block, place int32) int32 {
	f.number(b.Params...)
	for in := b.first; in != nil; in = in.next {
		in.visit()
		in.resolve()
		in.ID = f.numInstrs
		f.numInstrs++
		f.number(in.Results...)
		if in.Op.IsNeutral() {
			f.ops[in.Op/64] |= 1 << (in.Op % 64)
		}
		if in.isFarFrom(place) {
			f.leaps++
		}
		place = in.place
		for _, inner := range in.Blocks {
			place = f.renumber(inner, place)
		}
	}
	return place
}

// SetMeter gives the unit's functions a meter, or with nil takes it away.
func (u *Unit) SetMeter(m *work.Meter) {
	for _, f := range u.Funcs {
		f.Meter = m
	}
}
