package ir

import "sync"

// Op is an operation: a neutral one, or one of a target's.
type Op uint16

// A target's ops are its first op plus the opcode in its bytecode.
const (
	FirstSM1Op  Op = 0x100
	FirstSM4Op  Op = 0x200
	FirstFXLCOp Op = 0x400
)

// OpFlags are facts about an op.
type OpFlags uint16

// The flags.
const (
	// Pure ops depend on their operands and on read-only resources alone, and have no effect.
	Pure OpFlags = 1 << iota
	// PerLane ops compute each lane from the same lane of each operand.
	PerLane
	// Commutes means that the first two operands may swap.
	Commutes
	// Derivative ops read neighbouring pixels, and so must not enter varying control flow.
	Derivative
	// ReadsMemory and WritesMemory apply to the op's path operands.
	ReadsMemory
	WritesMemory
	// HasEffect ops are never dead.
	HasEffect
	Terminator
	// HasStatus ops may have a second result, the u32 status of a tiled resource.
	HasStatus
	// Declaration marks target ops that do not execute.
	Declaration
	// NegatesInts marks the integer instructions of shader model 4 whose sources may have a minus sign.
	NegatesInts
)

// Form is the rule that relates the types of an op's operands and result.
type Form uint8

// The forms.
const (
	Special  Form = iota // the op has a rule of its own, or is a target's
	Same                 // operands and result have one type
	Compares             // operands have one type; the result is as many bools
	Selects              // bools, then two operands of the result's type
	Shifts               // the result's type, then as many integers of any kind
	Converts             // operands of one type; the result has as many lanes, of a scalar in Yields
	Reduces              // operands have one type; the result is one lane of it
	Resource             // Operands says what each operand is
)

// OpInfo is a row of the op table. The printer, parser, verifier, folder and interpreter all read it.
type OpInfo struct {
	Name  string
	Flags OpFlags
	Form  Form
	// Args counts the source operands of arithmetic and target ops; -1 if it varies.
	Args int
	// Dsts counts a target op's destinations.
	Dsts int
	// Types and Yields are the scalars that the operands, and for Converts the result, may have.
	Types, Yields ScalarSet
	// Operands names the operands of a Resource op. Those from Required on may be absent.
	Operands []OperandRole
	Required int

	// Like gives a target op the meaning of a neutral one, on operands of scalar On.
	// For a conversion, To is the result's scalar.
	Like   Op
	On, To Scalar
	// Pair takes the place of Like where there are two results: the neutral op that gives each.
	Pair [2]Op
	// From has a digit for each operand of an SM4 resource op, its results aside: the position
	// of that operand among those of Like. So sample, with a coordinate, texture and sampler, has "201".
	From string
	// Kinds has a letter for each operand of an SM4 op, unless all are plain destinations and sources.
	// Package dxbc defines the letters.
	Kinds string
	// Since is the first shader model that has an SM4 op, times ten, and Stages are those that have it.
	// Zero means all.
	Since  uint8
	Stages StageSet

	// The meaning for one lane, by operand type. Uint also serves bools, and signed integers
	// where Int is nil. Test serves comparisons, as a float64 holds any lane exactly.
	F32  func(a, b, c float32) float32
	F64  func(a, b, c float64) float64
	Int  func(a, b, c int32) int32
	Uint func(a, b, c, d uint32) uint32
	Test func(a, b float64) bool
	// Bits is the meaning for one lane of an op that does not go by operand type.
	Bits func(a, b, c uint64) uint64
	// Whole is the meaning of an op that mixes lanes; n is the width of its first operand.
	Whole func(on Scalar, n int, args []Lanes) Lanes
}

// Results counts the values that a target op gives in SSA form. The memory that it writes is
// a destination too, but stays an operand.
func (info *OpInfo) Results() int {
	if info.Flags&WritesMemory != 0 {
		return info.Dsts - 1
	}
	return info.Dsts
}

// Info returns the op's row.
func (op Op) Info() *OpInfo {
	switch {
	case op < FirstSM1Op:
		return &neutralOps[op]
	case op < FirstSM4Op:
		return &sm1Ops[op-FirstSM1Op]
	case op < FirstFXLCOp:
		return &sm4Ops[op-FirstSM4Op]
	}
	return &fxlcOps[op-FirstFXLCOp]
}

// Is reports whether the op has any of the flags.
func (op Op) Is(flags OpFlags) bool { return op.Info().Flags&flags != 0 }

// IsNeutral reports whether the op belongs to no target.
func (op Op) IsNeutral() bool { return op < FirstSM1Op }

// Meaning returns the neutral op that op is, or is like. It is NoOp if there is none.
func (op Op) Meaning() Op {
	if op.IsNeutral() {
		return op
	}
	return op.Info().Like
}

// ExistsIn reports whether a profile of shader model 4 or later has an SM4 op.
func (op Op) ExistsIn(t Target) bool {
	return t.Model() >= int(op.Info().Since) && op.Info().Stages.Allows(t.Stage)
}

// Exists reports whether the table has a row for op.
func (op Op) Exists() bool {
	within := func(first Op, rows int) bool { return op >= first && int(op-first) < rows }
	return (within(0, len(neutralOps)) || within(FirstSM1Op, len(sm1Ops)) ||
		within(FirstSM4Op, len(sm4Ops)) || within(FirstFXLCOp, len(fxlcOps))) && op.Info().Name != ""
}

func (op Op) String() string { return op.Info().Name }

// Ops lists every op.
func Ops() []Op {
	var ops []Op
	for op := range FirstFXLCOp + Op(len(fxlcOps)) {
		if op.Exists() {
			ops = append(ops, op)
		}
	}
	return ops
}

var opNames struct {
	once  sync.Once
	index map[string]Op
}

// OpNamed finds an op by its name in IR text.
func OpNamed(name string) (Op, bool) {
	opNames.once.Do(func() {
		ops := Ops()
		opNames.index = make(map[string]Op, len(ops))
		for _, op := range ops {
			opNames.index[op.Info().Name] = op
		}
	})
	op, ok := opNames.index[name]
	return op, ok
}
