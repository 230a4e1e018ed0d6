package interp

import (
	"iter"

	"github.com/hlslpipe/hlslpipe/ir"
)

// marks records what an instruction has done: whether it ran, and for each lane of a comparison,
// whether the first operand was below, at or above the second.
type marks uint16

const (
	hasRun        marks = 1 << 15
	marksEachLane       = 3
)

// coverage holds the marks of a program's instructions, function after function.
type coverage []marks

// instructions yields every instruction, in the order of a [coverage].
func (p *Program) instructions() iter.Seq[*ir.Instr] {
	return func(yield func(*ir.Instr) bool) {
		for _, f := range p.unit.Funcs {
			for in := range f.Body.Walk() {
				if !yield(in) {
					return
				}
			}
		}
	}
}

// numberInstructions gives each function its place in a [coverage].
func (p *Program) numberInstructions() {
	p.firstInstr = map[*ir.Func]int{}
	for _, f := range p.unit.Funcs {
		p.firstInstr[f] = p.numInstrs
		for in := range f.Body.Walk() {
			p.numInstrs = max(p.numInstrs, p.firstInstr[f]+int(in.ID)+1)
		}
	}
}

// marksOf returns the marks of a function's instructions, by ID.
func (r *run) marksOf(f *ir.Func) coverage { return r.result.coverage[r.firstInstr[f]:] }

// begin makes an instruction the current one. c holds the marks of its function.
func (r *run) begin(in *ir.Instr, c coverage) {
	r.current, r.mark = in, &c[in.ID]
	*r.mark |= hasRun
}

// add merges another run's marks, and reports whether any is new.
func (c coverage) add(other coverage) (isNew bool) {
	for i, m := range other {
		isNew = isNew || m&^c[i] != 0
		c[i] |= m
	}
	return isNew
}

// chooses reports whether an op's result turns on which of its two operands is greater.
func chooses(op ir.Op) bool {
	switch op {
	case ir.Eq, ir.Ne, ir.Lt, ir.Le, ir.Gt, ir.Ge, ir.Min, ir.Max, ir.SM1Slt, ir.SM1Sge:
		return true
	}
	return false
}

// markOutcomes records which way an op that chooses has gone.
func (r *run) markOutcomes(op ir.Op, s ir.Scalar, n int, args []ir.Lanes) {
	var threshold ir.Lanes
	if chooses(op) {
		threshold = args[1]
	} else if op != ir.Select && op != ir.Sat && op != ir.SM1Cmp {
		return
	}
	for lane := range n {
		outcome := marks(1)
		if a, b := ir.Decode(s, args[0][lane]), ir.Decode(s, threshold[lane]); a == b {
			outcome = 2
		} else if a > b {
			outcome = 4
		}
		*r.mark |= outcome << (marksEachLane * lane)
	}
}

// neverRan lists the instructions that have no mark, but for those that only give code its shape.
func (p *Program) neverRan(c coverage) (unrun []*ir.Instr) {
	for in := range p.instructions() {
		isShape := in.Op.Is(ir.Declaration) || endsBlock(in.Op) || in.Op == ir.SM4Case || in.Op == ir.SM4Default ||
			(in.Op == ir.Yield && len(in.Args) == 0) || in.Op == ir.MissingReturn || in.Op == ir.Refuse
		if !isShape && c[p.firstInstr[in.Parent.Func]+int(in.ID)] == 0 {
			unrun = append(unrun, in)
		}
	}
	return unrun
}
