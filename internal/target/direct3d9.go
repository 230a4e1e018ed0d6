package target

import (
	"cmp"
	"math"

	"github.com/hlslpipe/hlslpipe/ir"
)

// Limits that all Direct3D 9 profiles share.
const (
	// MaxLoopCount is the most iterations of one rep or loop instruction.
	MaxLoopCount   = 255
	MaxBranchDepth = 24
	MaxCallDepth   = 4

	level9FloatConsts = 256
)

// Unlimited stands for a limit that a profile does not have.
const Unlimited = math.MaxInt32

// Limits is what a Direct3D 9 profile has room for. Where that depends on the device, it is what fxc allows.
type Limits struct {
	// The sizes of the register files. FlowConsts is that of the i registers, and also of the b registers.
	Temps, FloatConsts, FlowConsts, Samplers, Inputs, TexCoords, Outputs, Labels int
	// TotalSlots bounds all instructions, ArithmeticSlots and TextureSlots each kind.
	TotalSlots, ArithmeticSlots, TextureSlots int
	// DependentReads is the longest chain of texture reads that each depend on the one before.
	// It is zero where there is no limit.
	DependentReads int
	// LoopDepth is how deep loop and rep nest.
	LoopDepth int
	// StaticFlowCount bounds the loops, the calls, and the ifs and elses on a b register. It is zero where there is no limit.
	StaticFlowCount int
	// ConstReads is how many sources of one instruction may read its constant register.
	ConstReads int
	// AssemblyFlow allows flow control in assembly and bytecode, although fxc compiles none for the profile.
	AssemblyFlow bool
}

// direct3D9 returns a row of the table of profiles, with what all profiles of its stage share.
func direct3D9(t ir.Target) (Features, Limits) {
	if t.Model() < 14 {
		t.Minor = 1
	}
	row := rowNamed(t.String())
	if t.Stage == ir.Vertex {
		row.FreeSwizzles, row.IndexedUniforms, row.Tables, row.DirectOutputs = true, true, true, true
		row.FloatConsts, row.Inputs = 8192, 16
	}
	row.Select = t.Stage == ir.Pixel
	row.FloatsOnly, row.FlowComputes, row.OneReadPort, row.ScalarMath = true, true, true, true
	row.BasicMath, row.Saturate = true, t.Stage == ir.Pixel || t.Major == 3
	row.TotalSlots = cmp.Or(row.TotalSlots, Unlimited)
	row.ArithmeticSlots = cmp.Or(row.ArithmeticSlots, Unlimited)
	row.TextureSlots = cmp.Or(row.TextureSlots, Unlimited)
	return row.Features, row.Limits
}

// rowNamed returns an empty row for an effect or an expression.
func rowNamed(name string) profileRow {
	for i := range profileRows {
		if profileRows[i].name == name {
			return profileRows[i]
		}
	}
	return profileRow{}
}

// profileRow is one profile. A limit on slots that it leaves out does not exist.
type profileRow struct {
	name string
	Features
	Limits
}

var (
	vertex2x = Features{StaticFlow: true, DynamicFlow: true, Predication: true}
	vertex3  = Features{StaticFlow: true, DynamicFlow: true, Predication: true, AbsModifier: true}
	pixel2x  = Features{FreeSwizzles: true, Gradients: true, Predication: true}
	pixel3   = Features{
		StaticFlow: true, DynamicFlow: true, Predication: true, AbsModifier: true,
		FreeSwizzles: true, Gradients: true, DirectOutputs: true,
	}
)

// The rows for 1_1 also serve 1_0 to 1_3. Those for 2_x allow what any device can do: bytecode says 2_x
// for 2_a and 2_b, and it is the target of level 9_3.
var profileRows = [...]profileRow{
	{"vs_1_1", Features{}, Limits{
		Temps: 12, TexCoords: 8, TotalSlots: 128, ConstReads: 3}},
	{"vs_2_0", Features{StaticFlow: true}, Limits{
		Temps: 12, FlowConsts: 16, TexCoords: 8, Labels: 16, TotalSlots: 256, StaticFlowCount: 16,
		LoopDepth: 1, ConstReads: 2}},
	{"vs_2_a", vertex2x, Limits{
		Temps: 13, FlowConsts: 16, TexCoords: 8, Labels: 16, TotalSlots: 256, StaticFlowCount: 16,
		LoopDepth: 4, ConstReads: 2}},
	{"vs_2_x", vertex2x, Limits{
		Temps: 32, FlowConsts: 16, TexCoords: 8, Labels: 16, TotalSlots: 256, StaticFlowCount: 16,
		LoopDepth: 4, ConstReads: 2}},
	{"vs_2_sw", vertex2x, Limits{
		Temps: 32, FlowConsts: 2048, TexCoords: 8, Labels: 2048, LoopDepth: 4, ConstReads: 2}},
	{"vs_3_0", vertex3, Limits{
		Temps: 32, FlowConsts: 16, Samplers: 4, Outputs: 12, Labels: 2048, TotalSlots: 32768, LoopDepth: 4, ConstReads: 3}},
	{"vs_3_sw", vertex3, Limits{
		Temps: 32, FlowConsts: 2048, Samplers: 4, Outputs: 16, Labels: 2048, LoopDepth: 4, ConstReads: 3}},

	{"ps_1_1", Features{}, Limits{Temps: 2, FloatConsts: 8, Inputs: 2, TexCoords: 4, ConstReads: 3}},
	{"ps_1_4", Features{}, Limits{Temps: 6, FloatConsts: 8, Inputs: 2, TexCoords: 6, ConstReads: 3}},
	{"ps_2_0", Features{}, Limits{
		Temps: 12, FloatConsts: 32, Samplers: 16, Inputs: 2, TexCoords: 8, Outputs: 4,
		TotalSlots: 96, ArithmeticSlots: 64, TextureSlots: 32, DependentReads: 3, ConstReads: 2}},
	{"ps_2_a", pixel2x, Limits{
		Temps: 22, FloatConsts: 32, Samplers: 16, Inputs: 2, TexCoords: 8, Outputs: 4,
		TotalSlots: 512, ArithmeticSlots: 512, ConstReads: 2}},
	{"ps_2_b", Features{}, Limits{
		Temps: 32, FloatConsts: 32, Samplers: 16, Inputs: 2, TexCoords: 8, Outputs: 4,
		TotalSlots: 512, ArithmeticSlots: 512, DependentReads: 3, ConstReads: 2}},
	{"ps_2_x", pixel2x, Limits{
		Temps: 32, FloatConsts: 32, FlowConsts: 16, Samplers: 16, Inputs: 2, TexCoords: 8, Outputs: 4, Labels: 16,
		TotalSlots: 512, ArithmeticSlots: 512, LoopDepth: 4, ConstReads: 2, AssemblyFlow: true}},
	{"ps_2_sw", pixel2x, Limits{
		Temps: 32, FloatConsts: 8192, FlowConsts: 2048, Samplers: 16, Inputs: 2, TexCoords: 8, Outputs: 4, Labels: 2048,
		LoopDepth: 4, ConstReads: 2, AssemblyFlow: true}},
	{"ps_3_0", pixel3, Limits{
		Temps: 32, FloatConsts: 224, FlowConsts: 16, Samplers: 16, Inputs: 10, Outputs: 4, Labels: 2048,
		TotalSlots: 32768, LoopDepth: 4, ConstReads: 3}},
	{"ps_3_sw", pixel3, Limits{
		Temps: 32, FloatConsts: 8192, FlowConsts: 2048, Samplers: 16, Inputs: 14, Outputs: 4, Labels: 2048,
		LoopDepth: 4, ConstReads: 3}},
}

// limitedSwizzles are the source swizzles of ps_2_0: the identity, the four that replicate a lane, and three more.
var limitedSwizzles = [...]ir.Swizzle{
	ir.Identity(4), ir.Pick(0, 0, 0, 0), ir.Pick(1, 1, 1, 1), ir.Pick(2, 2, 2, 2), ir.Pick(3, 3, 3, 3),
	ir.Pick(3, 2, 1, 0), ir.Pick(1, 2, 0, 3), ir.Pick(2, 0, 1, 3),
}

// Swizzles lists the four-lane swizzles that a source may have. It is nil if all are allowed.
func (p *Profile) Swizzles() []ir.Swizzle {
	if p.FreeSwizzles {
		return nil
	}
	return limitedSwizzles[:]
}

// CanSwizzle reports whether an instruction can read the given lanes of a source at the given
// positions. On ps_2_0, lanes yz can be read at positions xy, through .yzxw, but lanes zw cannot.
func (p *Profile) CanSwizzle(lanes, positions ir.Swizzle) bool {
	for _, s := range p.Swizzles() {
		if s.Then(positions) == lanes {
			return true
		}
	}
	return p.FreeSwizzles
}

// IsConstant reports whether a read-only path takes the read port of the constant registers.
func IsConstant(path *ir.Path) bool {
	return path.File == ir.SM1Const || (path.Var != nil && path.Var.Storage != ir.Input)
}

// Registers returns the size of a Direct3D 9 register file, which is zero where the profile has none.
func (p *Profile) Registers(file ir.RegisterFile) int {
	vertex := p.Stage == ir.Vertex
	when := func(cond bool, n int) int {
		if cond {
			return n
		}
		return 0
	}
	sizes := [...]int{
		ir.SM1Temp:           p.Temps,
		ir.SM1Input:          p.Inputs,
		ir.SM1Const:          p.FloatConsts,
		ir.SM1IntConst:       p.FlowConsts,
		ir.SM1BoolConst:      p.FlowConsts,
		ir.SM1Sampler:        p.Samplers,
		ir.SM1LabelFile:      p.Labels,
		ir.SM1LoopCounter:    when(p.HasOp(ir.SM1Loop), 1),
		ir.SM1Predicate:      when(p.Predication, 1),
		ir.SM1Address:        when(vertex, 1),
		ir.SM1OutPosition:    when(vertex && p.Major < 3, 1),
		ir.SM1OutFog:         when(vertex && p.Major < 3, 1),
		ir.SM1OutPointSize:   when(vertex && p.Major < 3, 1),
		ir.SM1OutVertexColor: when(vertex && p.Major < 3, 2),
		ir.SM1OutTexCoord:    when(vertex, p.TexCoords),
		ir.SM1Output:         when(vertex, p.Outputs),
		ir.SM1Texture:        when(!vertex, p.TexCoords),
		ir.SM1Position:       when(!vertex && p.Major == 3, 1),
		ir.SM1Face:           when(!vertex && p.Major == 3, 1),
		ir.SM1OutColor:       when(!vertex, p.Outputs),
		ir.SM1OutDepth:       when(!vertex && p.Major > 1, 1),
	}
	if int(file) >= len(sizes) {
		return 0
	}
	return sizes[file]
}

// AllowsUsage reports whether the input or output registers of a Direct3D 9 profile may be declared with a semantic.
func (p *Profile) AllowsUsage(file ir.RegisterFile, usage ir.SM1Usage, index int) bool {
	switch usage {
	case ir.NoUsage:
		return false
	case ir.UsagePositionT:
		return index > 0
	case ir.UsagePosition, ir.UsagePointSize:
		return index > 0 || p.Stage == ir.Vertex
	case ir.UsageTessFactor:
		return index == 0 && file == ir.SM1Output
	case ir.UsageSample:
		return p.Stage == ir.Vertex && file == ir.SM1Input
	}
	return true
}
