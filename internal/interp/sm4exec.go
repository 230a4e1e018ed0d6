package interp

import "github.com/hlslpipe/hlslpipe/ir"

func (x *sm4Registers) runFlat() {
	switch code := x.code; {
	case x.t.isPatch:
		for _, phase := range code.patchPhases {
			for x.t.instance = range x.run.invocations(phase.instances) {
				x.temps = x.temps[:0]
				clear(x.indexable)
				x.t.runStatements(phase.body)
			}
		}
	case code.main == nil:
		x.passThrough()
	default:
		x.t.runStatements(code.main.body)
	}
}

func (x *sm4Registers) holds(in *ir.Instr) bool {
	if len(in.Args) == 0 || in.Op == ir.SM4Call || in.Op == ir.SM4FCall {
		return true
	}
	return (x.source(in, in.Args[0], ir.I32)[0] == 0) == in.Attr().IfZero
}

func (x *sm4Registers) runNested(s *statement) (exit ir.Op) {
	if s.Op == ir.SM4Switch {
		return x.t.runStatements(x.chosenCase(s))
	}
	x.t.enter(s.Instr)
	for exit != ir.Break && exit != ir.Return {
		x.t.step(s.Instr)
		exit = x.t.runStatements(s.body)
		x.t.iterate()
	}
	x.t.leave()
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

func (x *sm4Registers) callee(in *ir.Instr) ir.Operand {
	if in.Op == ir.SM4FCall {
		return x.method(in)
	}
	return in.Args[len(in.Args)-1]
}
