package interp

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// sm4Code is a flat program with its control flow matched up.
type sm4Code struct {
	// main is the whole program, or a hull shader's control point phase, which may be nil.
	main        *sm4Phase
	patchPhases []*sm4Phase
	// tables and interfaces hold the declarations of class linkage.
	tables     map[register]*ir.Instr
	interfaces []*ir.Instr
	labels     map[register][]statement
}

type sm4Phase struct {
	body      []statement
	instances int
}

func parseSM4(f *ir.Func) *sm4Code {
	code := &sm4Code{tables: map[register]*ir.Instr{}, labels: map[register][]statement{}}
	if f == nil {
		return code
	}
	var end *ir.Instr
	if code.main, end = code.parsePhase(f.Body.First()); end != nil {
		code.main = nil
	}
	for end != nil {
		start := end
		var phase *sm4Phase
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
func (code *sm4Code) parsePhase(in *ir.Instr) (phase *sm4Phase, end *ir.Instr) {
	phase = &sm4Phase{instances: 1}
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
		if end.Op != ir.SM4Label || !ok {
			diag.Abortf(end.Pos, "%v ends nothing", end.Op)
		}
		code.labels[label], end = parseBlock(end.Next(), 0)
	}
	return phase, end
}

func (x *sm4Registers) runFlat() {
	switch code := x.code; {
	case x.t.isPatch:
		for _, phase := range code.patchPhases {
			for x.t.instance = range x.run.invocations(phase.instances) {
				x.temps, x.indexable = x.temps[:0], nil
				x.runStatements(phase.body)
			}
		}
	case code.main == nil:
		x.passThrough()
	default:
		x.runStatements(code.main.body)
	}
}

// runStatements returns SM4Break, SM4Continue or SM4Ret if one of them left the block, and else NoOp.
func (x *sm4Registers) runStatements(block []statement) (exit ir.Op) {
	for i := 0; i < len(block) && exit == ir.NoOp; i++ {
		s := &block[i]
		x.t.step(s.Instr)
		switch s.Op {
		case ir.SM4Case, ir.SM4Default:
		case ir.SM4Break, ir.SM4Continue, ir.SM4Ret:
			exit = s.Op
		case ir.SM4BreakC, ir.SM4ContinueC, ir.SM4RetC:
			if x.holds(s.Instr) {
				exit = s.Op - 1 // each follows its unconditional form
			}
		case ir.SM4If:
			if x.holds(s.Instr) {
				exit = x.runStatements(s.body)
			} else {
				exit = x.runStatements(s.orElse)
			}
		case ir.SM4Loop:
			exit = x.repeat(s)
		case ir.SM4Switch:
			if exit = x.runStatements(x.chosenCase(s)); exit == ir.SM4Break {
				exit = ir.NoOp
			}
		case ir.SM4Call, ir.SM4CallC:
			if s.Op == ir.SM4Call || x.holds(s.Instr) {
				x.call(s.Instr, s.Args[len(s.Args)-1])
			}
		case ir.SM4FCall:
			x.call(s.Instr, x.method(s.Instr))
		default:
			x.execute(s.Instr)
		}
	}
	return exit
}

func (x *sm4Registers) holds(in *ir.Instr) bool {
	return (x.source(in, in.Args[0], ir.I32)[0] == 0) == in.Attr().IfZero
}

func (x *sm4Registers) repeat(loop *statement) (exit ir.Op) {
	x.t.enter(loop.Instr)
	for exit != ir.SM4Break && exit != ir.SM4Ret {
		x.t.step(loop.Instr)
		exit = x.runStatements(loop.body)
		x.t.iterate()
	}
	if x.t.leave(); exit == ir.SM4Break {
		return ir.NoOp
	}
	return exit
}

// chosenCase returns the statements of a switch from the label that its selector picks.
func (x *sm4Registers) chosenCase(s *statement) []statement {
	selector, start := x.source(s.Instr, s.Args[0], ir.I32)[0], len(s.body)
	for i, label := range s.body {
		if label.Op == ir.SM4Case && x.source(label.Instr, label.Args[0], ir.I32)[0] == selector {
			return s.body[i:]
		}
		if label.Op == ir.SM4Default {
			start = i
		}
	}
	return s.body[start:]
}

func (x *sm4Registers) call(in *ir.Instr, label ir.Operand) {
	body, ok := x.code.labels[x.t.register(in, registerOf(in, label))]
	if !ok {
		diag.Abortf(in.Pos, "%v has no label to go to", in.Op)
	}
	x.t.enter(in)
	x.runStatements(body)
	x.t.leave()
}
