package d3dbc

import (
	"math"

	"github.com/hlslpipe/hlslpipe/ir"
)

// Unlimited stands for a limit that a profile does not have.
const Unlimited = math.MaxInt32

// Limits that all profiles share.
const (
	MaxLoopCount   = 255
	MaxBranchDepth = 24
	maxCallDepth   = 4
)

// Limits is what a Direct3D 9 profile allows. Where a limit depends on the device, it is the one that fxc applies.
type Limits struct {
	ir.Target
	// The sizes of the register files.
	Temps, FloatConsts, IntConsts, BoolConsts, Samplers, Inputs, TexCoords, Outputs, Labels int
	// TotalSlots bounds all instructions, ArithmeticSlots and TextureSlots each kind.
	TotalSlots, ArithmeticSlots, TextureSlots int
	// DependentReads is the highest order of a dependent texture read.
	DependentReads int
	// LoopDepth is how deep loop and rep nest.
	LoopDepth int
	// ConstReads is how many sources of one instruction may be a c#. They are all the same register.
	ConstReads int
	Features   Features
}

// Features is a set of optional abilities.
type Features uint8

// The features.
const (
	FreeSwizzles Features = 1 << iota
	Gradients             // dsx, dsy and texldd
	Predication
	StaticFlow  // if b#, rep, call; and but for ps_2_x, loop
	DynamicFlow // ifc, break
	AbsModifier
)

const shaderModel3 = FreeSwizzles | Predication | StaticFlow | DynamicFlow | AbsModifier

// Has reports whether the profile has all of the features.
func (l *Limits) Has(f Features) bool { return l.Features&f == f }

// LimitsOf returns the limits of a vertex or pixel profile. The 2_x that bytecode names may do
// what any device can.
func LimitsOf(t ir.Target) *Limits {
	l := &Limits{
		Target: t, TotalSlots: Unlimited, ArithmeticSlots: Unlimited, TextureSlots: Unlimited, DependentReads: Unlimited,
		ConstReads: 3,
	}
	if t.Stage == ir.Vertex {
		l.setVertex()
	} else {
		l.setPixel()
	}
	if l.Has(StaticFlow) {
		l.IntConsts, l.BoolConsts, l.Labels = 16, 16, 16
	}
	if t.Major == 3 {
		l.Labels, l.TotalSlots = 2048, 32768
	}
	if t.Variant == ir.Software {
		l.Temps, l.FloatConsts, l.IntConsts, l.BoolConsts, l.Labels = 32, 8192, 2048, 2048, 2048
		l.TotalSlots, l.ArithmeticSlots, l.LoopDepth = Unlimited, Unlimited, 4
	}
	return l
}

func (l *Limits) setVertex() {
	l.Temps, l.FloatConsts, l.Inputs, l.TexCoords, l.TotalSlots, l.Features = 12, 8192, 16, 8, 256, FreeSwizzles
	switch {
	case l.Major == 1:
		l.TotalSlots = 128
	case l.Major == 3:
		l.Temps, l.Samplers, l.TexCoords, l.Outputs, l.LoopDepth, l.Features = 32, 4, 0, 12, 4, shaderModel3
		if l.Variant == ir.Software {
			l.Outputs = 16
		}
	case l.Variant == ir.Plain:
		l.LoopDepth, l.ConstReads, l.Features = 1, 2, FreeSwizzles|StaticFlow
	default:
		l.Temps, l.LoopDepth, l.ConstReads, l.Features = 32, 4, 2, shaderModel3&^AbsModifier
		if l.Variant == ir.VariantA {
			l.Temps = 13
		}
	}
}

func (l *Limits) setPixel() {
	l.FloatConsts, l.Samplers, l.Inputs, l.TexCoords, l.Outputs = 32, 16, 2, 8, 4
	if l.Major == 2 {
		l.ConstReads, l.TotalSlots, l.ArithmeticSlots = 2, 512, 512
	}
	switch {
	case l.Major == 1:
		l.Temps, l.FloatConsts, l.Samplers, l.TexCoords, l.Outputs = 2, 8, 0, 4, 0
		if l.Minor == 4 {
			l.Temps, l.TexCoords = 6, 6
		}
	case l.Major == 3:
		l.Temps, l.FloatConsts, l.Inputs, l.TexCoords, l.LoopDepth, l.Features = 32, 224, 10, 0, 4, shaderModel3|Gradients
		if l.Variant == ir.Software {
			l.Inputs = 14
		}
	case l.Variant == ir.Plain:
		l.Temps, l.TotalSlots, l.ArithmeticSlots, l.TextureSlots, l.DependentReads = 12, 96, 64, 32, 3
	case l.Variant == ir.VariantA:
		l.Temps, l.Features = 22, FreeSwizzles|Gradients|Predication
	case l.Variant == ir.VariantB:
		l.Temps, l.DependentReads = 32, 3
	default:
		l.Temps, l.LoopDepth, l.Features = 32, 4, shaderModel3&^AbsModifier|Gradients
	}
}

// Registers returns the size of a register file, which is zero where the profile has none.
func (l *Limits) Registers(file ir.RegisterFile) int {
	vertex := l.Stage == ir.Vertex
	when := func(cond bool, n int) int {
		if cond {
			return n
		}
		return 0
	}
	switch file {
	case ir.SM1Temp:
		return l.Temps
	case ir.SM1Input:
		return l.Inputs
	case ir.SM1Const:
		return l.FloatConsts
	case ir.SM1IntConst:
		return l.IntConsts
	case ir.SM1BoolConst:
		return l.BoolConsts
	case ir.SM1Sampler:
		return l.Samplers
	case ir.SM1LabelFile:
		return l.Labels
	case ir.SM1Address:
		return when(vertex, 1)
	case ir.SM1Texture:
		return when(!vertex, l.TexCoords)
	case ir.SM1OutPosition, ir.SM1OutFog, ir.SM1OutPointSize:
		return when(vertex && l.Major < 3, 1)
	case ir.SM1OutVertexColor:
		return when(vertex && l.Major < 3, 2)
	case ir.SM1OutTexCoord:
		return when(vertex, l.TexCoords)
	case ir.SM1Output:
		return when(vertex, l.Outputs)
	case ir.SM1OutColor:
		return when(!vertex, l.Outputs)
	case ir.SM1OutDepth:
		return when(!vertex && l.Major > 1, 1)
	case ir.SM1LoopCounter:
		return when(l.HasOp(ir.SM1Loop), 1)
	case ir.SM1Position, ir.SM1Face:
		return when(!vertex && l.Major == 3, 1)
	case ir.SM1Predicate:
		return when(l.Has(Predication), 1)
	}
	return 0
}

// HasOp reports whether the profile has an instruction.
func (l *Limits) HasOp(op ir.Op) bool {
	if !isSM1Op(op) {
		return false
	}
	row := rowOf(op)
	if l.Stage == ir.Vertex {
		return row.vertex.has(l.Model()) && l.Has(row.needs)
	}
	return row.pixel.has(l.Model()) && l.Has(row.needs)
}

// canSwizzle reports whether an arithmetic source may have a swizzle of four lanes.
func (l *Limits) canSwizzle(s ir.Swizzle) bool {
	return l.Has(FreeSwizzles) || s.Mask().Len() == 1 ||
		s == ir.Identity(4) || s == ir.Pick(1, 2, 0, 3) || s == ir.Pick(2, 0, 1, 3) || s == ir.Pick(3, 2, 1, 0)
}

// Slots returns the instruction slots that an op takes, as fxc's listing counts them.
func (l *Limits) Slots(op ir.Op) int {
	switch {
	case l.Stage == ir.Vertex && l.Major == 1 && (op == ir.SM1Exp || op == ir.SM1Log):
		return 10
	case l.Stage == ir.Vertex && l.Major == 1 && op == ir.SM1Frc:
		return 3
	case l.Major == 1 && op == ir.SM1Lit:
		return 1
	}
	return int(rowOf(op).slots)
}

// IsTexture reports whether an op counts against TextureSlots.
func IsTexture(op ir.Op) bool { return isSM1Op(op) && rowOf(op).kind == textureOp }
