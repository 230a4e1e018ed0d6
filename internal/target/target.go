// Package target describes the profiles: their features, limits and costs.
package target

import "github.com/hlslpipe/hlslpipe/ir"

// Profile is what the compiler and the validators know of a target.
type Profile struct {
	ir.Target
	Features
	// Limits is filled in for the vertex and pixel profiles of Direct3D 9.
	Limits
}

// Features says what compiled code may do.
type Features struct {
	// StaticFlow allows branches on a bool uniform, and loops counted by a literal or an int uniform.
	StaticFlow bool
	// DynamicFlow allows branches and loop exits that depend on computed values.
	DynamicFlow bool
	// FreeSwizzles allows any swizzle on a source operand. Otherwise [Profile.Swizzles] lists them.
	FreeSwizzles bool
	// AbsModifier lets an instruction read the magnitude of a float operand at no cost.
	AbsModifier bool
	// IndexedUniforms allows a dynamic index into uniforms, and IndexedTemps into private arrays.
	IndexedUniforms, IndexedTemps bool
	// Tables allows a dynamic index into a table of literals.
	Tables bool
	// Select says that an instruction chooses between two values. Otherwise a choice is arithmetic.
	Select bool
	// DirectOutputs lets any instruction write some lanes of an output. Otherwise one move writes them all.
	DirectOutputs bool
	// Gradients allows derivatives, and samples with given gradients.
	Gradients bool
	// Saturate lets an instruction clamp its result to [0, 1] at no cost.
	Saturate bool
	// Dot2 says that a dot of two lanes costs as much as one product.
	Dot2 bool
	// Predication lets a predicate register mask a write.
	Predication bool

	// PaysByLane says that drivers compile each lane on its own, so that lanes count and instructions do not.
	PaysByLane bool
	// FloatsOnly says that integers and bools are held as floats, and that the sign of zero may be lost.
	FloatsOnly bool
	// FlowComputes says that a branch compares for itself, and that a loop steps its own counter.
	FlowComputes bool
	// OneReadPort says that an instruction reads at most one constant register, which also holds its literals.
	OneReadPort bool
	// ScalarMath says that reciprocals, roots, powers and logarithms take an instruction for each lane.
	ScalarMath bool
	// BasicMath says that no instruction divides, takes a root or rounds, and that a logarithm ignores the sign.
	BasicMath bool
}

// unrestricted has the features of shader model 4 and later.
var unrestricted = Features{
	StaticFlow: true, DynamicFlow: true, FreeSwizzles: true, AbsModifier: true, IndexedUniforms: true,
	IndexedTemps: true, Tables: true, Select: true, DirectOutputs: true, Gradients: true, Saturate: true, Dot2: true,
	PaysByLane: true,
}

// Of returns the profile of a target.
func Of(t ir.Target) Profile {
	p := Profile{Target: t, Features: unrestricted}
	if t.IsSM1() {
		p.Features, p.Limits = direct3D9(t)
	}
	if t.Stage == ir.Expression {
		p.StaticFlow, p.DynamicFlow, p.IndexedTemps, p.Tables = false, false, false, false
		p.FreeSwizzles, p.IndexedUniforms, p.DirectOutputs = true, true, true
		p.Select, p.BasicMath, p.Saturate, p.PaysByLane = true, true, false, false
	}
	return p
}

// OfUnit is [Of] for a unit's target, with the lower limits of the Direct3D 9 half of a level-9 shader.
func OfUnit(u *ir.Unit) Profile {
	p := Of(u.Target)
	if u.Level9 {
		p.FloatConsts = min(p.FloatConsts, level9FloatConsts)
	}
	return p
}

// Lanes returns how many 32-bit lanes of a per-lane op one instruction computes.
func (p *Profile) Lanes(op ir.Op) int {
	switch op {
	case ir.Rcp, ir.Rsq, ir.Sqrt, ir.Exp2, ir.Log2, ir.Pow:
		if p.ScalarMath {
			return 1
		}
	case ir.SM1MovA, ir.SM1SetP, ir.SM1Sgn: // the back end gives these their lanes itself
		return 1
	case ir.SM1Frc:
		if p.Major == 1 {
			return 2
		}
	}
	return ir.MaxLanes
}

// Mad returns the target's instruction for a * b + c on floats.
func (p *Profile) Mad() ir.Op {
	if p.IsSM1() {
		return ir.SM1Mad
	}
	return ir.SM4Mad
}

// SpareLanes is how many lanes may be held in registers for the length of a loop, to save computing them in it.
func (p *Profile) SpareLanes() int {
	if p.IsSM1() {
		return 12
	}
	return 24
}

// WritesScarceRegister reports whether an op's result is in a register of which there is only one, such as a0.
func WritesScarceRegister(op ir.Op) bool { return op == ir.SM1MovA || op == ir.SM1SetP }

// LogSlots is how many instruction slots a lane of a logarithm, or of an exponential, takes.
func (p *Profile) LogSlots() int {
	if p.Stage == ir.Vertex && p.Major == 1 {
		return 10
	}
	return 1
}
