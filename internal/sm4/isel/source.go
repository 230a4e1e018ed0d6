package isel

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/ir"
)

// deepestSource bounds the search through copies, which keeps long chains of them linear.
const deepestSource = 12

// source returns what an instruction can read in place of o: past copies, loads of read-only
// registers, and what its modifiers can do.
func (s *selector) source(o ir.Operand, mods modifiers) ir.Operand {
	return s.sourceWithin(o, mods, deepestSource)
}

func (s *selector) sourceWithin(o ir.Operand, mods modifiers, depth int) ir.Operand {
	for ; depth > 0 && o.Value != nil; depth-- {
		def := o.Value.Def
		if def.Op == ir.Vec {
			return s.sourceOfLanes(o, mods, depth-1)
		}
		if def.Op == ir.MakeDouble && mods == ir.Doubles {
			return s.doubleRegister(o)
		}
		inner := copied(def, mods)
		if inner.Absent() {
			break
		}
		if def.Op == ir.Bitcast {
			return s.sourceOfBits(modified(inner.Pick(o.Swizzle), o.Mod), mods, depth-1)
		}
		o = modified(inner.Pick(o.Swizzle), o.Mod)
	}
	if isModifiedLiteral(o) {
		return applyModifier(o, mods)
	}
	return o
}

// sourceOfBits is source for the operand of a bitcast. It stops short of a minimum precision, whose bits differ.
func (s *selector) sourceOfBits(o ir.Operand, mods modifiers, depth int) ir.Operand {
	if source := s.sourceWithin(o, mods, depth); Precision(source) == ir.NoScalar {
		return source
	}
	return o
}

// modified returns o under a further modifier.
func modified(o ir.Operand, mod ir.Modifier) ir.Operand {
	if mod&ir.AbsMod != 0 {
		o.Mod = 0
	}
	o.Mod ^= mod
	return o
}

func negated(o ir.Operand) ir.Operand { return modified(o, ir.NegMod) }

func applyModifier(literal ir.Operand, mods modifiers) ir.Operand {
	as, c := ir.I32, *literal.Const
	switch mods {
	case ir.Singles:
		as = ir.F32
	case ir.Doubles:
		as = ir.F64
	}
	for i, bits := range c.Bits {
		c.Bits[i] = literal.Mod.Apply(as, bits)
	}
	return c.Lanes(literal.Swizzle)
}

// copied returns the operand that an instruction passes on, at most under a modifier. It is
// absent if the instruction does more.
func copied(in *ir.Instr, mods modifiers) ir.Operand {
	if in.Saturate || len(in.Results) != 1 {
		return ir.Operand{}
	}
	x, t := in.Arg(0), in.Type().Scalar
	switch op, on := meaning(in); {
	case t == ir.F64 && x.Path != nil: // its lanes are words, not doubles
	case op == ir.Load && x.Path.Var == nil && x.Path.File.Info().ReadOnly,
		op == ir.Mov && (x.Mod == 0 || t.In(mods&ir.Floats)),
		op == ir.Bitcast && !widensBits(in),
		op == ir.NonUniform,
		op == ir.Convert && keepsBits(on, t):
		return x
	case op == ir.Neg && t.In(mods):
		return negated(x)
	case op == ir.Abs && t.In(mods&ir.Floats):
		return modified(x, ir.AbsMod)
	}
	if cond, yes, no := asSelect(in); t.In(mods&ir.Ints) && yes.Is(1) && no.Is(0) && !isTest(cond.Def()) {
		return negated(cond) // a true lane is minus one
	}
	return ir.Operand{}
}

// widensBits reports whether a bitcast takes a minimum precision to 32 bits, which needs a move.
func widensBits(bitcast *ir.Instr) bool {
	return Precision(bitcast.Args[0]) != ir.NoScalar && Precision(bitcast.Result()) == ir.NoScalar
}

// keepsBits reports whether a conversion changes the type or precision alone.
func keepsBits(from, to ir.Scalar) bool {
	return from.Full() == to.Full() || from.In(ir.Ints) && to.In(ir.Ints)
}

// asSelect reads a neutral select, or a conversion from bool, as a choice. All are absent for another op.
func asSelect(in *ir.Instr) (cond, yes, no ir.Operand) {
	switch {
	case in.Op == ir.Select:
		return in.Args[0], in.Args[1], in.Args[2]
	case in.Op == ir.Convert && in.Args[0].Type().Scalar == ir.Bool:
		return in.Args[0], ir.Number(in.Type(), 1), ir.Number(in.Type(), 0)
	}
	return
}

// sourceOfLanes looks past a vec whose lanes all come from one place.
func (s *selector) sourceOfLanes(o ir.Operand, mods modifiers, depth int) ir.Operand {
	var joined ir.Operand
	for i := range o.Len() {
		lane := s.sourceWithin(modified(analysis.Part(o.Value.Def, o.Swizzle.At(i)), o.Mod), mods, depth)
		if mods == ir.Doubles && lane.Path != nil {
			return o
		}
		if i == 0 {
			joined = lane
		} else if next, ok := ir.Join(joined, lane); ok {
			joined = next
		} else {
			return s.underOneModifier(o, mods)
		}
	}
	return joined
}

// underOneModifier gathers the lanes of a vec before a modifier that they all have, so that the
// allocator can put them side by side with no move.
func (s *selector) underOneModifier(o ir.Operand, mods modifiers) ir.Operand {
	var lanes [ir.MaxLanes]ir.Operand
	var mod ir.Modifier
	for i := range o.Len() {
		lane := s.sourceWithin(analysis.Part(o.Value.Def, o.Swizzle.At(i)), mods, 1)
		if i == 0 {
			mod = lane.Mod
		}
		if mod == 0 || lane.Mod != mod || lane.Value == nil || lane.Type().Scalar != ir.F32 || o.Type().Scalar != ir.F32 {
			return o
		}
		lanes[i], lanes[i].Mod = lane, 0
	}
	vec := ir.Before(o.Value.Def).Emit(ir.Vec, o.Type(), lanes[:o.Len()]...)
	s.uses.Add(vec.Def())
	return modified(modified(vec, mod), o.Mod)
}

// doubleRegister returns the constant that o's doubles were made from, or else o.
// fxc copies doubles from any other register. The operand always has four words: those of the
// first double, and those of the last.
func (s *selector) doubleRegister(o ir.Operand) ir.Operand {
	ends := ir.Pick(o.Swizzle.At(0), o.Swizzle.At(o.Len()-1))
	low := s.source(o.Def().Args[0].Pick(ends), noModifiers)
	high := s.source(o.Def().Args[1].Pick(ends), noModifiers)
	if low.Path == nil || low.Path.File != ir.SM4ConstantBuffer || !low.Path.Equal(high.Path) {
		return o
	}
	words := ir.Operand{Path: low.Path, Selection: ir.Selection{Mod: o.Mod}}
	for i := range ends.Len() {
		first, second := low.Swizzle.At(i), high.Swizzle.At(i)
		if first%2 != 0 || second != first+1 {
			return o
		}
		words.Swizzle = words.Swizzle.Append(first).Append(second)
	}
	return words
}

// sourceIn is source for the operand of an if or a switch, which must keep one of some scalars.
func (s *selector) sourceIn(scalars ir.ScalarSet, o ir.Operand) ir.Operand {
	if source := s.source(o, noModifiers); source.Path != nil || source.Type().Scalar.In(scalars) {
		return source
	}
	return o
}

// condition returns what a test for nonzero can read in place of a bool, and whether that turns it around.
func (s *selector) condition(o ir.Operand) (_ ir.Operand, inverted bool) {
	o, inverted = testedInteger(o)
	return s.source(o, noModifiers), inverted
}

// testedInteger follows a bool back through negations and comparisons with zero.
func testedInteger(o ir.Operand) (_ ir.Operand, inverted bool) {
	for range deepestSource {
		tested, flips := testedBy(o.Def())
		if tested.Absent() {
			break
		}
		o, inverted = tested.Pick(o.Swizzle), inverted != flips
	}
	return o, inverted
}

// testedBy returns the integer that an instruction compares with zero, and whether it is true for zero.
func testedBy(in *ir.Instr) (_ ir.Operand, forZero bool) {
	if in == nil || len(in.Results) != 1 || in.Type().Scalar != ir.Bool {
		return ir.Operand{}, false
	}
	switch op, on := meaning(in); {
	case !on.In(ir.Ints | ir.Bools):
	case op == ir.Not, op == ir.Convert:
		return in.Args[0], op == ir.Not
	case op != ir.Eq && op != ir.Ne:
	case isZeroBits(in.Args[1]):
		return in.Args[0], op == ir.Eq
	case isZeroBits(in.Args[0]):
		return in.Args[1], op == ir.Eq
	}
	return ir.Operand{}, false
}

func isTest(in *ir.Instr) bool {
	tested, _ := testedBy(in)
	return !tested.Absent()
}
