package interp

import "github.com/hlslpipe/hlslpipe/ir"

// sm4Code is a flat program with its control flow matched up.
type sm4Code struct{}

func parseSM4(*ir.Func) *sm4Code { return &sm4Code{} }

func (x *sm4Registers) runFlat() {
	fail(x.unit.Pos, "running %v at level registers is not supported", x.unit.Target)
}

func (x *sm4Registers) evaluate(in *ir.Instr, sources []ir.Operand) (results [2]ir.Lanes) {
	t, info := x.t, in.Op.Info()
	s := info.On
	if s == ir.NoScalar {
		s = ir.F32
	}
	switch {
	case in.Op.Is(ir.Derivative) && info.Like != ir.NoOp:
		results[0] = t.derivative(in, info.Like, sources[0], t.readWide(in, &sources[0], s))
	case in.Op.Computable():
		results[0] = t.compute(in.Op, s, s, ir.MaxLanes, t.sources(in, sources, s))
	default:
		fail(in.Pos, "running %v is not supported", in.Op)
	}
	return results
}
