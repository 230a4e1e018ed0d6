package ir

import "math"

// The Direct3D 9 ops. Each is [FirstSM1Op] plus its opcode.
const (
	SM1Nop Op = FirstSM1Op + iota
	SM1Mov
	SM1Add
	SM1Sub
	SM1Mad
	SM1Mul
	SM1Rcp
	SM1Rsq
	SM1Dp3
	SM1Dp4
	SM1Min
	SM1Max
	SM1Slt
	SM1Sge
	SM1Exp
	SM1Log
	SM1Lit
	SM1Dst
	SM1Lrp
	SM1Frc
	SM1M4x4 // the second source is the first of several consecutive registers
	SM1M4x3
	SM1M3x4
	SM1M3x3
	SM1M3x2
	SM1Call   // label
	SM1CallNZ // label, bool or predicate
	SM1Loop   // aL, (count, start, step)
	SM1Ret
	SM1EndLoop
	SM1Label
	SM1Dcl
	SM1Pow
	SM1Crs
	SM1Sgn // with registers, two scratch temps follow the source
	SM1Abs
	SM1Nrm
	SM1SinCos // gives (cos, sin); before shader model 3, two constants follow the source
	SM1Rep
	SM1EndRep
	SM1If  // bool or predicate
	SM1IfC // two replicated sources and Attrs.Compare
	SM1Else
	SM1EndIf
	SM1Break
	SM1BreakC
	SM1MovA
	SM1DefB
	SM1DefI
)

// The Direct3D 9 ops from opcode 64 on.
const (
	SM1TexCoord Op = FirstSM1Op + 64 + iota
	SM1TexKill     // if any lane that its operand lists is negative
	SM1TexLd       // coordinate, sampler; ps_1_x leaves out the sampler, or both
	SM1TexBem
	SM1TexBemL
	SM1TexReg2AR
	SM1TexReg2GB
	SM1TexM3x2Pad
	SM1TexM3x2Tex
	SM1TexM3x3Pad
	SM1TexM3x3Tex
	_
	SM1TexM3x3Spec
	SM1TexM3x3VSpec
	SM1ExpP
	SM1LogP
	SM1Cnd
	SM1Def
	SM1TexReg2RGB
	SM1TexDp3Tex
	SM1TexM3x2Depth
	SM1TexDp3
	SM1TexM3x3
	SM1TexDepth
	SM1Cmp
	SM1Bem
	SM1Dp2Add
	SM1Dsx
	SM1Dsy
	SM1TexLdD // coordinate, sampler, two gradients
	SM1SetP
	SM1TexLdL // coordinate with the level in w, sampler
	SM1BreakP
	SM1Phase // the one exception: its opcode is 0xfffd
)

// A PerLane op computes lane i of its result from lane i of each swizzled source. Any other
// computable op gives four lanes, of which the write mask, or the result's width, picks.
var sm1Ops = [...]OpInfo{
	SM1Nop - FirstSM1Op: {Name: "sm1.nop"},
	{Name: "sm1.mov", Dsts: 1, Args: 1, Flags: alu, On: F32, Like: Mov},
	{Name: "sm1.add", Dsts: 1, Args: 2, Flags: alu | Commutes, On: F32, Like: Add},
	{Name: "sm1.sub", Dsts: 1, Args: 2, Flags: alu, On: F32, Like: Sub},
	{Name: "sm1.mad", Dsts: 1, Args: 3, Flags: alu | Commutes, On: F32, Like: Mad},
	{Name: "sm1.mul", Dsts: 1, Args: 2, Flags: alu | Commutes, On: F32, Like: Mul},
	{Name: "sm1.rcp", Dsts: 1, Args: 1, Flags: Pure, On: F32, Whole: sm1Rcp},
	{Name: "sm1.rsq", Dsts: 1, Args: 1, Flags: Pure, On: F32, Whole: sm1Rsq},
	{Name: "sm1.dp3", Dsts: 1, Args: 2, Flags: Pure | Commutes, On: F32, Whole: sm1Dp3},
	{Name: "sm1.dp4", Dsts: 1, Args: 2, Flags: Pure | Commutes, On: F32, Whole: sm1Dp4},
	{Name: "sm1.min", Dsts: 1, Args: 2, Flags: alu | Commutes, On: F32, Like: Min},
	{Name: "sm1.max", Dsts: 1, Args: 2, Flags: alu | Commutes, On: F32, Like: Max},
	{Name: "sm1.slt", Dsts: 1, Args: 2, Flags: alu, On: F32, F64: func(a, b, _ float64) float64 { return either(a < b, 1, 0) }},
	{Name: "sm1.sge", Dsts: 1, Args: 2, Flags: alu, On: F32, F64: func(a, b, _ float64) float64 { return either(a >= b, 1, 0) }},
	{Name: "sm1.exp", Dsts: 1, Args: 1, Flags: Pure, On: F32, Whole: sm1Exp},
	{Name: "sm1.log", Dsts: 1, Args: 1, Flags: Pure, On: F32, Whole: sm1Log},
	{Name: "sm1.lit", Dsts: 1, Args: 1, Flags: Pure, On: F32, Whole: sm1Lit},
	{Name: "sm1.dst", Dsts: 1, Args: 2, Flags: Pure, On: F32, Whole: sm1Dst},
	{Name: "sm1.lrp", Dsts: 1, Args: 3, Flags: alu, On: F32, F32: func(a, b, c float32) float32 { return float32(a*(b-c)) + c }},
	{Name: "sm1.frc", Dsts: 1, Args: 1, Flags: alu, On: F32, Like: Frac},
	{Name: "sm1.m4x4", Dsts: 1, Args: 2, Flags: Pure, On: F32},
	{Name: "sm1.m4x3", Dsts: 1, Args: 2, Flags: Pure, On: F32},
	{Name: "sm1.m3x4", Dsts: 1, Args: 2, Flags: Pure, On: F32},
	{Name: "sm1.m3x3", Dsts: 1, Args: 2, Flags: Pure, On: F32},
	{Name: "sm1.m3x2", Dsts: 1, Args: 2, Flags: Pure, On: F32},
	{Name: "sm1.call", Args: 1, Flags: HasEffect},
	{Name: "sm1.callnz", Args: 2, Flags: HasEffect},
	{Name: "sm1.loop", Args: 2, Flags: HasEffect},
	{Name: "sm1.ret", Flags: HasEffect},
	{Name: "sm1.endloop", Flags: HasEffect},
	{Name: "sm1.label", Args: 1, Flags: HasEffect},
	{Name: "sm1.dcl", Dsts: 1, Flags: Declaration},
	{Name: "sm1.pow", Dsts: 1, Args: 2, Flags: Pure, On: F32, Whole: sm1Pow},
	{Name: "sm1.crs", Dsts: 1, Args: 2, Flags: Pure, On: F32, Whole: sm1Crs},
	{Name: "sm1.sgn", Dsts: 1, Args: -1, Flags: alu, On: F32, F64: func(a, _, _ float64) float64 { return either(a < 0, -1, either(a > 0, 1, 0)) }},
	{Name: "sm1.abs", Dsts: 1, Args: 1, Flags: alu, On: F32, Like: Abs},
	{Name: "sm1.nrm", Dsts: 1, Args: 1, Flags: Pure, On: F32, Whole: sm1Nrm},
	{Name: "sm1.sincos", Dsts: 1, Args: -1, Flags: Pure, On: F32, Whole: sm1SinCos},
	{Name: "sm1.rep", Args: 1, Flags: HasEffect},
	{Name: "sm1.endrep", Flags: HasEffect},
	{Name: "sm1.if", Args: 1, Flags: HasEffect},
	{Name: "sm1.ifc", Args: 2, Flags: HasEffect, On: F32},
	{Name: "sm1.else", Flags: HasEffect},
	{Name: "sm1.endif", Flags: HasEffect},
	{Name: "sm1.break", Flags: HasEffect},
	{Name: "sm1.breakc", Args: 2, Flags: HasEffect, On: F32},
	{Name: "sm1.mova", Dsts: 1, Args: 1, Flags: alu, On: F32, To: I32,
		Bits: func(a, _, _ uint64) uint64 { return Encode(I32, math.Floor(Decode(F32, a)+0.5)) }},
	{Name: "sm1.defb", Dsts: 1, Args: 1, Flags: Declaration, On: Bool},
	{Name: "sm1.defi", Dsts: 1, Args: 1, Flags: Declaration, On: I32},

	SM1TexCoord - FirstSM1Op: {Name: "sm1.texcoord", Dsts: 1, Args: -1, Flags: Pure, On: F32},
	{Name: "sm1.texkill", Args: 1, Flags: HasEffect, On: F32},
	{Name: "sm1.texld", Dsts: 1, Args: -1, Flags: Pure | Derivative, On: F32},
	{Name: "sm1.texbem", Dsts: 1, Args: 1, Flags: HasEffect},
	{Name: "sm1.texbeml", Dsts: 1, Args: 1, Flags: HasEffect},
	{Name: "sm1.texreg2ar", Dsts: 1, Args: 1, Flags: HasEffect},
	{Name: "sm1.texreg2gb", Dsts: 1, Args: 1, Flags: HasEffect},
	{Name: "sm1.texm3x2pad", Dsts: 1, Args: 1, Flags: HasEffect},
	{Name: "sm1.texm3x2tex", Dsts: 1, Args: 1, Flags: HasEffect},
	{Name: "sm1.texm3x3pad", Dsts: 1, Args: 1, Flags: HasEffect},
	{Name: "sm1.texm3x3tex", Dsts: 1, Args: 1, Flags: HasEffect},
	SM1TexM3x3Spec - FirstSM1Op: {Name: "sm1.texm3x3spec", Dsts: 1, Args: 2, Flags: HasEffect},
	{Name: "sm1.texm3x3vspec", Dsts: 1, Args: 1, Flags: HasEffect},
	{Name: "sm1.expp", Dsts: 1, Args: 1, Flags: Pure, On: F32, Whole: sm1Exp}, // vs_1_1 has other values in x, y and w
	{Name: "sm1.logp", Dsts: 1, Args: 1, Flags: Pure, On: F32, Whole: sm1Log},
	{Name: "sm1.cnd", Dsts: 1, Args: 3, Flags: alu, On: F32, F64: func(a, b, c float64) float64 { return either(a > 0.5, b, c) }},
	{Name: "sm1.def", Dsts: 1, Args: 1, Flags: Declaration, On: F32},
	{Name: "sm1.texreg2rgb", Dsts: 1, Args: 1, Flags: HasEffect},
	{Name: "sm1.texdp3tex", Dsts: 1, Args: 1, Flags: HasEffect},
	{Name: "sm1.texm3x2depth", Dsts: 1, Args: 1, Flags: HasEffect},
	{Name: "sm1.texdp3", Dsts: 1, Args: 1, Flags: HasEffect},
	{Name: "sm1.texm3x3", Dsts: 1, Args: 1, Flags: HasEffect},
	{Name: "sm1.texdepth", Dsts: 1, Flags: HasEffect},
	{Name: "sm1.cmp", Dsts: 1, Args: 3, Flags: alu, On: F32, F64: func(a, b, c float64) float64 { return either(a >= 0, b, c) }},
	{Name: "sm1.bem", Dsts: 1, Args: 2, Flags: HasEffect},
	{Name: "sm1.dp2add", Dsts: 1, Args: 3, Flags: Pure | Commutes, On: F32, Whole: sm1Dp2Add},
	{Name: "sm1.dsx", Dsts: 1, Args: 1, Flags: alu | Derivative, On: F32, Like: Ddx},
	{Name: "sm1.dsy", Dsts: 1, Args: 1, Flags: alu | Derivative, On: F32, Like: Ddy},
	{Name: "sm1.texldd", Dsts: 1, Args: 4, Flags: Pure, On: F32},
	{Name: "sm1.setp", Dsts: 1, Args: 2, Flags: alu, On: F32, To: Bool},
	{Name: "sm1.texldl", Dsts: 1, Args: 2, Flags: Pure, On: F32},
	{Name: "sm1.breakp", Args: 1, Flags: HasEffect},
	{Name: "sm1.phase", Flags: HasEffect},
}

func either(cond bool, a, b float64) float64 {
	if cond {
		return a
	}
	return b
}

// floatLanes rounds four numbers to f32.
func floatLanes(x, y, z, w float64) Lanes {
	return Lanes{Encode(F32, x), Encode(F32, y), Encode(F32, z), Encode(F32, w)}
}

func replicated(x float64) Lanes { return floatLanes(x, x, x, x) }

func (l Lanes) float(i int) float64 { return Decode(F32, l[i]) }

func sm1Rcp(_ Scalar, _ int, a []Lanes) Lanes { return replicated(1 / a[0].float(0)) }
func sm1Exp(_ Scalar, _ int, a []Lanes) Lanes { return replicated(exp2(a[0].float(0))) }
func sm1Dp3(_ Scalar, _ int, a []Lanes) Lanes { return replicated(dot(F32, 3, a).float(0)) }
func sm1Dp4(_ Scalar, _ int, a []Lanes) Lanes { return replicated(dot(F32, 4, a).float(0)) }

// sm1Log is finite at zero, as the instruction's reference page has it.
func sm1Log(_ Scalar, _ int, a []Lanes) Lanes {
	return replicated(max(log2(math.Abs(a[0].float(0))), -math.MaxFloat32))
}

func sm1Rsq(_ Scalar, _ int, a []Lanes) Lanes {
	return replicated(1 / math.Sqrt(math.Abs(a[0].float(0))))
}

func sm1Pow(_ Scalar, _ int, a []Lanes) Lanes {
	return replicated(pow(math.Abs(a[0].float(0)), a[1].float(0)))
}

func sm1Dp2Add(_ Scalar, _ int, a []Lanes) Lanes {
	return replicated(dot(F32, 2, a).float(0) + a[2].float(0))
}

func sm1SinCos(_ Scalar, _ int, a []Lanes) Lanes {
	return floatLanes(sine(a[0].float(0), 1), sine(a[0].float(0), 0), 0, 0)
}

func sm1Lit(_ Scalar, _ int, a []Lanes) Lanes {
	const maxPower = 127.9961
	diffuse, specular, power := a[0].float(0), a[0].float(1), min(max(a[0].float(3), -maxPower), maxPower)
	return floatLanes(1, either(diffuse > 0, diffuse, 0), either(diffuse > 0 && specular > 0, pow(specular, power), 0), 1)
}

func sm1Dst(_ Scalar, _ int, a []Lanes) Lanes {
	return floatLanes(1, a[0].float(1)*a[1].float(1), a[0].float(2), a[1].float(3))
}

func sm1Crs(_ Scalar, _ int, a []Lanes) Lanes {
	product := func(i, j int) float64 { return float64(float32(a[0].float(i) * a[1].float(j))) }
	return floatLanes(product(1, 2)-product(2, 1), product(2, 0)-product(0, 2), product(0, 1)-product(1, 0), 0)
}

// sm1Nrm leaves a zero vector zero, as the instruction's reference page has it.
func sm1Nrm(_ Scalar, _ int, a []Lanes) Lanes {
	v := a[0]
	scale := float64(float32(min(1/math.Sqrt(dot(F32, 3, []Lanes{v, v}).float(0)), math.MaxFloat32)))
	return floatLanes(v.float(0)*scale, v.float(1)*scale, v.float(2)*scale, v.float(3)*scale)
}
