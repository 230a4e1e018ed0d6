package isel

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/ir"
)

// FuseLanes lets an instruction write a lane several times, where a move would otherwise repeat it.
//
//	before                          after
//	%1 = sm1.dp3 f32 %n, %l         %1 = sm1.dp3 f32x3 %n, %l
//	%2 = vec f32x4 %1.xxx, 1.0      %2 = vec f32x4 %1, 1.0
func FuseLanes(c *pass.Context, f *ir.Func) {
	m := newCombiner(c, f, &CombineRules)
	for in := range f.Body.Walk() {
		for i := range in.Args {
			switch in.Op {
			case ir.Vec:
				m.spreadOver(in, in.Args[i:])
			case ir.Store, ir.SM1TexKill, ir.Yield, ir.Break, ir.Continue, ir.Loop:
				m.spreadOver(in, in.Args[i:i+1])
			}
		}
	}
}

// spreadOver gives the value of the first of some operands a lane for each that they read of it.
func (m *combiner) spreadOver(user *ir.Instr, parts []ir.Operand) {
	value, def := parts[0].Value, parts[0].Def()
	if def == nil || def.Parent != user.Parent {
		return
	}
	all, reads := ir.Operand{Value: value}, 0
	for _, part := range parts {
		if part.Value == value {
			all, _ = ir.Join(all, value.Use().Pick(part.Swizzle))
			reads++
		}
	}
	repeats := all.Swizzle.Mask().Len() < all.Len()
	reordersColor := operand.InFile(user.Args[0], ir.SM1OutColor) && !operand.IsPlain(all) && !m.limits.FreeSwizzles
	if (!repeats && !reordersColor) || m.Uses.Of(value) != reads || !m.canSpread(all) || !m.c.Allow(user, "spread") {
		return
	}
	spread(all)
	next := 0
	for i, part := range parts {
		if part.Value == value {
			parts[i].Swizzle = operand.Shifted(ir.Identity(part.Len()), next)
			next += part.Len()
		}
	}
}

// isBroadcast reports whether an op writes one number to every lane of its mask.
func isBroadcast(op ir.Op) bool {
	switch op {
	case ir.SM1Rcp, ir.SM1Rsq, ir.SM1Exp, ir.SM1Log, ir.SM1Pow, ir.SM1Dp3, ir.SM1Dp4, ir.SM1Dp2Add:
		return true
	}
	return false
}

// canSpread reports whether the instruction that computes o can compute o's lanes in their order.
func (m *combiner) canSpread(o ir.Operand) bool {
	def := o.Def()
	if isBroadcast(def.Op) {
		return true
	}
	if def.Op.IsNeutral() || !def.Op.Is(ir.PerLane) || (def.Op == ir.SM1Frc && m.limits.Major == 1) {
		return false
	}
	return !slices.ContainsFunc(def.Args, func(a ir.Operand) bool { return !encodable(m.limits, a.Pick(o.Swizzle)) })
}

// spread makes the instruction that only o reads compute o's lanes, and returns its result.
func spread(o ir.Operand) ir.Operand {
	def := o.Def()
	for i := 0; def.Op.Is(ir.PerLane) && i < len(def.Args); i++ {
		def.Args[i] = def.Args[i].Pick(o.Swizzle)
	}
	o.Value.Type.Lanes = uint8(o.Len())
	return o.Value.Use()
}
