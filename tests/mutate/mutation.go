package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/ir"
)

// families lists opcodes that take the same operands, so that one can stand in for another.
var families = [][]ir.Op{
	{ir.SM1Add, ir.SM1Mul, ir.SM1Min, ir.SM1Max},
	{ir.SM1Slt, ir.SM1Sge},
	{ir.SM1Dp3, ir.SM1Dp4},
	{ir.SM1Mad, ir.SM1Lrp, ir.SM1Cmp},
	{ir.SM1Rcp, ir.SM1Rsq, ir.SM1Exp, ir.SM1Log},
	{ir.SM1Mov, ir.SM1Abs, ir.SM1Frc},
	{ir.SM1Dsx, ir.SM1Dsy},
	{ir.SM1TexLd, ir.SM1TexLdL},

	{ir.SM4Add, ir.SM4Mul, ir.SM4Div, ir.SM4Min, ir.SM4Max},
	{ir.SM4Eq, ir.SM4Ne, ir.SM4Lt, ir.SM4Ge},
	{ir.SM4Dp2, ir.SM4Dp3, ir.SM4Dp4},
	{ir.SM4Mad, ir.SM4MovC},
	{ir.SM4Rsq, ir.SM4Sqrt, ir.SM4Exp, ir.SM4Log, ir.SM4Rcp},
	{ir.SM4RoundNE, ir.SM4RoundNI, ir.SM4RoundPI, ir.SM4RoundZ, ir.SM4Frc},
	{ir.SM4IAdd, ir.SM4IMin, ir.SM4IMax, ir.SM4UMin, ir.SM4UMax},
	{ir.SM4And, ir.SM4Or, ir.SM4Xor},
	{ir.SM4IShl, ir.SM4IShr, ir.SM4UShr},
	{ir.SM4IEq, ir.SM4INe, ir.SM4ILt, ir.SM4IGe, ir.SM4ULt, ir.SM4UGe},
	{ir.SM4IMad, ir.SM4UBfe, ir.SM4IBfe},
	{ir.SM4IMul, ir.SM4UDiv},
	{ir.SM4INeg, ir.SM4Not},
	{ir.SM4FToI, ir.SM4FToU},
	{ir.SM4IToF, ir.SM4UToF},
	{ir.SM4DerivRtx, ir.SM4DerivRty},
	{ir.SM4DerivRtxCoarse, ir.SM4DerivRtyCoarse, ir.SM4DerivRtxFine, ir.SM4DerivRtyFine},
	{ir.SM4SampleL, ir.SM4SampleB},
	{ir.SM4AtomicIAdd, ir.SM4AtomicOr, ir.SM4AtomicUMax, ir.SM4AtomicUMin},
	{ir.SM4ImmAtomicIAdd, ir.SM4ImmAtomicOr, ir.SM4ImmAtomicExch},
	{ir.SM4ImmAtomicAlloc, ir.SM4ImmAtomicConsume},
	{ir.SM4DAdd, ir.SM4DMul, ir.SM4DMin, ir.SM4DMax},
}

// tests lists the opcodes that have a _z and an _nz form.
var tests = []ir.Op{ir.SM4If, ir.SM4BreakC, ir.SM4ContinueC, ir.SM4RetC, ir.SM4Discard}

// opcode is the part of an instruction that a mutation changes.
type opcode struct {
	op      ir.Op
	ifZero  bool
	compare ir.SM1Compare
}

func opcodeOf(in *ir.Instr) opcode { return opcode{in.Op, in.Attr().IfZero, in.Attr().Compare} }

func (o opcode) String() string {
	switch {
	case o.ifZero:
		return o.op.String() + "_z"
	case o.compare != ir.NoCompare:
		return o.op.String() + "_" + o.compare.Names()[o.compare]
	}
	return o.op.String()
}

// alternatives lists the opcodes that may replace o.
func (o opcode) alternatives() (all []opcode) {
	if slices.Contains(tests, o.op) {
		all = append(all, opcode{op: o.op, ifZero: !o.ifZero})
	}
	for c := ir.CompareGt; o.compare != ir.NoCompare && c <= ir.CompareLe; c++ {
		all = append(all, opcode{op: o.op, compare: c})
	}
	for _, family := range families {
		for i := 0; slices.Contains(family, o.op) && i < len(family); i++ {
			all = append(all, opcode{op: family[i]})
		}
	}
	return slices.DeleteFunc(all, func(other opcode) bool { return other == o })
}

func (o opcode) applyTo(in *ir.Instr) {
	attrs := *in.Attr()
	attrs.IfZero, attrs.Compare = o.ifZero, o.compare
	in.Op, in.Attrs = o.op, &attrs
}

// mutant is valid bytecode that differs from a shader's in one opcode.
type mutant struct {
	code   []byte
	change string
}

// mutate picks an instruction evenly among those that have an alternative. It returns nil if it
// finds no change that the assembler accepts.
func mutate(code []byte, random *rand.Rand) (*mutant, error) {
	const attempts = 8
	m, err := driver.Disassemble("original", code)
	if err != nil {
		return nil, err
	}
	var candidates []*ir.Instr
	for _, u := range m.Units {
		for _, f := range u.Funcs {
			f.Renumber()
			candidates = slices.AppendSeq(candidates, f.Body.Walk())
		}
	}
	candidates = slices.DeleteFunc(candidates, func(in *ir.Instr) bool { return len(opcodeOf(in).alternatives()) == 0 })
	for attempt := 0; attempt < attempts && len(candidates) > 0; attempt++ {
		in := candidates[random.IntN(len(candidates))]
		from := opcodeOf(in)
		choices := from.alternatives()
		to := choices[random.IntN(len(choices))]
		to.applyTo(in)
		if changed, err := driver.Assemble(m, false); err == nil {
			return &mutant{changed, fmt.Sprintf("instruction %d from %v to %v", in.ID, from, to)}, nil
		}
		from.applyTo(in)
	}
	return nil, nil
}
