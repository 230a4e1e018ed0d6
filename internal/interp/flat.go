package interp

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// statement is an instruction of flat code, for either back end, with the blocks that it opens.
type statement struct {
	*ir.Instr
	body, orElse []statement
}

func startsPhase(op ir.Op) bool { return op >= ir.SM4HSDecls && op <= ir.SM4HSJoinPhase }

func endsBlock(op ir.Op) bool {
	switch op {
	case ir.SM1Else, ir.SM1EndIf, ir.SM1EndLoop, ir.SM1EndRep, ir.SM1Label,
		ir.SM4Else, ir.SM4EndIf, ir.SM4EndLoop, ir.SM4EndSwitch, ir.SM4Label:
		return true
	}
	return startsPhase(op)
}

// closers has, for an op that opens a block, the op that closes it and the one that may divide it.
var closers = map[ir.Op]struct{ closer, divider ir.Op }{
	ir.SM1If:     {ir.SM1EndIf, ir.SM1Else},
	ir.SM1IfC:    {ir.SM1EndIf, ir.SM1Else},
	ir.SM1Loop:   {closer: ir.SM1EndLoop},
	ir.SM1Rep:    {closer: ir.SM1EndRep},
	ir.SM4If:     {ir.SM4EndIf, ir.SM4Else},
	ir.SM4Loop:   {closer: ir.SM4EndLoop},
	ir.SM4Switch: {closer: ir.SM4EndSwitch},
}

// parseBlock reads up to the instruction that ends a block, which is nil at the program's end.
func parseBlock(in *ir.Instr, depth int) (block []statement, end *ir.Instr) {
	const deepest = 1000
	for ; in != nil && !endsBlock(in.Op); in = in.Next() {
		s := statement{Instr: in}
		if ops, opens := closers[in.Op]; opens {
			if depth > deepest {
				diag.Abortf(in.Pos, "control flow nests more than %d deep", deepest)
			}
			if s.body, in = parseBlock(in.Next(), depth+1); in != nil && in.Op == ops.divider {
				s.orElse, in = parseBlock(in.Next(), depth+1)
			}
			if in == nil || in.Op != ops.closer {
				diag.Abortf(s.Pos, "%v has no %v", s.Op, ops.closer)
			}
		}
		if !s.Op.Is(ir.Declaration) {
			block = append(block, s)
		}
	}
	return block, in
}

// flatCode is a flat program with its control flow matched up.
type flatCode struct {
	// main is the whole program, or a hull shader's control point phase, which may be nil.
	main        *flatPhase
	patchPhases []*flatPhase
	// tables and interfaces hold the declarations of class linkage.
	tables     map[register]*ir.Instr
	interfaces []*ir.Instr
	labels     map[register][]statement
}

type flatPhase struct {
	body      []statement
	instances int
}

func parseFlat(f *ir.Func) *flatCode {
	code := &flatCode{tables: map[register]*ir.Instr{}, labels: map[register][]statement{}}
	var end *ir.Instr
	if code.main, end = code.parsePhase(f.Body.First()); end != nil {
		code.main = nil
	}
	for end != nil {
		start := end
		var phase *flatPhase
		switch phase, end = code.parsePhase(start.Next()); start.Op {
		case ir.SM4HSControlPointPhase:
			code.main = phase
		case ir.SM4HSForkPhase, ir.SM4HSJoinPhase:
			code.patchPhases = append(code.patchPhases, phase)
		}
	}
	return code
}

// parsePhase reads up to the start of the next phase, which is nil at the program's end.
func (code *flatCode) parsePhase(in *ir.Instr) (phase *flatPhase, end *ir.Instr) {
	phase = &flatPhase{instances: 1}
	for ; in != nil && in.Op.Is(ir.Declaration) && !startsPhase(in.Op); in = in.Next() {
		switch r, _ := declared(in); in.Op {
		case ir.SM4DclHSForkInstanceCount, ir.SM4DclHSJoinInstanceCount:
			phase.instances = literalAt(in, 0)
		case ir.SM4DclFunctionTable:
			code.tables[r] = in
		case ir.SM4DclInterface:
			code.interfaces = append(code.interfaces, in)
		}
	}
	for phase.body, end = parseBlock(in, 0); end != nil && !startsPhase(end.Op); {
		label, ok := declared(end)
		if (end.Op != ir.SM1Label && end.Op != ir.SM4Label) || !ok {
			diag.Abortf(end.Pos, "%v ends nothing", end.Op)
		}
		code.labels[label], end = parseBlock(end.Next(), 0)
	}
	return phase, end
}

// flatRunner is what differs between the back ends in running flat code.
type flatRunner interface {
	// holds tests the condition of an instruction. One without a condition holds.
	holds(in *ir.Instr) bool
	// runNested runs a loop or a switch, and returns as [thread.runStatements] does.
	runNested(s *statement) ir.Op
	// callee returns the label that a call goes to.
	callee(in *ir.Instr) ir.Operand
	// execute runs an instruction that is no control flow.
	execute(in *ir.Instr)
}

// exitOf returns the neutral op for an instruction that may leave its block, and else NoOp.
func exitOf(op ir.Op) ir.Op {
	switch op {
	case ir.SM1Break, ir.SM1BreakC, ir.SM1BreakP, ir.SM4Break, ir.SM4BreakC:
		return ir.Break
	case ir.SM4Continue, ir.SM4ContinueC:
		return ir.Continue
	case ir.SM1Ret, ir.SM4Ret, ir.SM4RetC:
		return ir.Return
	}
	return ir.NoOp
}

// runStatements returns Break, Continue or Return if such an instruction left the block, and else NoOp.
func (t *thread) runStatements(block []statement) (exit ir.Op) {
	x := t.registers
	for i := 0; i < len(block) && exit == ir.NoOp; i++ {
		s := &block[i]
		t.step(s.Instr)
		switch s.Op {
		case ir.SM1Nop, ir.SM4Case, ir.SM4Default:
		case ir.SM1If, ir.SM1IfC, ir.SM4If:
			if x.holds(s.Instr) {
				exit = t.runStatements(s.body)
			} else {
				exit = t.runStatements(s.orElse)
			}
		case ir.SM1Loop, ir.SM1Rep, ir.SM4Loop, ir.SM4Switch:
			exit = x.runNested(s)
			if exit == ir.Break {
				exit = ir.NoOp
			}
		case ir.SM1Call, ir.SM1CallNZ, ir.SM4Call, ir.SM4CallC, ir.SM4FCall:
			if x.holds(s.Instr) {
				t.callLabel(s.Instr, x.callee(s.Instr))
			}
		default:
			if leaves := exitOf(s.Op); leaves == ir.NoOp {
				x.execute(s.Instr)
			} else if x.holds(s.Instr) {
				exit = leaves
			}
		}
	}
	return exit
}

func (t *thread) callLabel(in *ir.Instr, label ir.Operand) {
	body, ok := t.code.labels[t.register(in, registerOf(in, label))]
	if !ok {
		diag.Abortf(in.Pos, "%v has no label to go to", in.Op)
	}
	t.enter(in)
	t.runStatements(body)
	t.leave()
}
