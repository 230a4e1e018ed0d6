package target

import "github.com/hlslpipe/hlslpipe/ir"

// AwaitsPreshader reports whether what a unit computes from uniforms alone is yet to move to a preshader.
func AwaitsPreshader(u *ir.Unit) bool {
	isInEffect := u.Name != "" && u.Target.IsSM1() && !u.Level9 && u.Target.Stage <= ir.Pixel
	return isInEffect && u.Level == ir.Paths && u.Preshader == nil && !u.Options.NoPreshader
}

// SteppingOperands returns the operands at which a Direct3D 9 instruction has a step or a pole.
func SteppingOperands(in *ir.Instr) []ir.Operand {
	switch in.Op {
	case ir.SM1Slt, ir.SM1Sge, ir.SM1SetP, ir.SM1TexKill, ir.SM1Frc, ir.SM1MovA, ir.SM1Rcp, ir.SM1Rsq, ir.SM1Nrm:
		return in.Args
	case ir.SM1Cmp:
		return in.Args[:1]
	}
	return nil
}

// PositionRegister returns the output in which a Direct3D 9 vertex shader with registers leaves its position, or nil.
func PositionRegister(f *ir.Func) *ir.Path {
	for in := range f.Body.All() {
		p, a := in.Arg(0).Path, in.Attr()
		isDeclared := in.Op == ir.SM1Dcl && p.File == ir.SM1Output && a.Usage == ir.UsagePosition && a.UsageIndex == 0
		if isDeclared || (in.Op == ir.Store && p.File == ir.SM1OutPosition) {
			return p
		}
	}
	return nil
}
