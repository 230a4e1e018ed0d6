package isel

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/rules"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// selector goes through a function backwards. So each instruction meets its operands' definitions
// while they are still neutral, and a definition that has lost its last reader is dropped.
type selector struct {
	*pass.Context
	model   int
	matcher rules.Matcher
	uses    *analysis.UseCounts
	// negates is set, by instruction, where the result has to change its sign.
	negates []bool
	// final is set where no IR text has to show the result: see [Finish].
	final *finisher
}

// Select turns arithmetic into SM4 instructions. Negation, absolute value and saturation become
// modifiers, and read-only registers become operands.
//
//	before                             after
//	%0 = load f32x2 cb0[1].zw          %3 = sm4.mul_sat f32x2 -%a, cb0[1].zw
//	%1 = neg f32x2 %a
//	%2 = mul f32x2 %1, %0
//	%3 = sat f32x2 %2
//
// Ops whose instruction has two destinations stay neutral, for regalloc to pair up.
func Select(c *pass.Context, f *ir.Func) { newSelector(c, f).block(f.Body) }

func newSelector(c *pass.Context, f *ir.Func) *selector {
	s := &selector{Context: c, model: c.Unit.Target.Model(), negates: scratch.Table[bool](c.Scratch, f.NumInstrs())}
	s.matcher = rules.NewMatcher(c, f, &CombineRules)
	if s.model < 50 {
		s.matcher.Unmet = bitFields
	}
	s.uses = s.matcher.Uses
	return s
}

func (s *selector) block(b *ir.Block) {
	for in := b.Last(); in != nil; {
		previous := in.Prev()
		for _, inner := range slices.Backward(in.Blocks) {
			s.block(inner)
		}
		switch {
		case s.isDead(in):
			s.Did(in, "drop a folded instruction")
			s.uses.Drop(in)
			in.Remove()
		case s.absorb(in):
		case in.Op.IsNeutral() && in.Op.Is(ir.PerLane) || in.Op == ir.Dot:
			s.arithmetic(in)
		case s.final != nil:
			s.finish(in)
		}
		in = previous
	}
}

func (s *selector) isDead(in *ir.Instr) bool {
	return len(in.Results) > 0 && len(in.Blocks) == 0 && !in.Op.Is(ir.HasEffect|ir.WritesMemory) &&
		!slices.ContainsFunc(in.Results, func(v *ir.Value) bool { return s.uses.Of(v) > 0 })
}

// rewrite changes an instruction in place.
func (s *selector) rewrite(in *ir.Instr, op ir.Op, args ...ir.Operand) {
	s.Did(in, "select")
	s.uses.Drop(in)
	in.Op, in.Args = op, append(in.Args[:0], args...)
	s.uses.Add(in)
}

// become is rewrite for arithmetic, whose operands take the op's modifiers.
func (s *selector) become(in *ir.Instr, op ir.Op, args ...ir.Operand) {
	var sources [ir.MaxLanes]ir.Operand
	for i, a := range args {
		sources[i] = s.source(a, modifiersOf(op))
	}
	s.rewrite(in, op, sources[:len(args)]...)
}

// onlyDef returns the neutral instruction that computes o for this one reader, or nil.
func (s *selector) onlyDef(o ir.Operand) *ir.Instr {
	if def := o.Def(); def != nil && s.uses.Of(o.Value) == 1 && def.Op.IsNeutral() && len(def.Results) == 1 {
		return def
	}
	return nil
}

// absorb lets the definition of an instruction's only operand do the instruction's work too:
// saturating, negating, or changing the precision. It reports whether the instruction is gone.
func (s *selector) absorb(in *ir.Instr) bool {
	if len(in.Args) != 1 || len(in.Results) != 1 || in.Args[0].Mod != 0 {
		return false
	}
	def := s.onlyDef(in.Args[0])
	if def == nil {
		return false
	}
	op, on := meaning(in)
	switch to := in.Type().Scalar; {
	case (op == ir.Sat || op == ir.Mov && in.Saturate) && s.canSaturate(def) && s.Allow(in, "saturate"):
		def.Saturate = true
	case op == ir.Neg && s.canNegate(def) && s.Allow(in, "negate an operand"):
		def.Saturate, s.negates[def.ID] = in.Saturate, true
	case op == ir.Convert && on != to && on.Full() == to.Full() && s.canRetype(def, to) && s.Allow(in, "write another precision"):
		def.Saturate, def.Results[0].Type.Scalar = in.Saturate, to
	default:
		return false
	}
	s.uses.Drop(in)
	s.uses.Move(in.Results[0], in.Args[0])
	in.Replace(in.Args[0])
	return true
}

func (s *selector) canSaturate(def *ir.Instr) bool {
	t := def.Type().Scalar
	switch def.Op {
	case ir.Sub, ir.Dot, ir.Neg, ir.Abs, ir.Select, ir.Sat:
		return t.In(ir.Floats)
	case ir.Sin, ir.Cos:
		return s.final != nil
	}
	return t.In(ir.Floats) && def.Op.Info().Form == ir.Same && directOp(def.Op, t) != ir.NoOp
}

// canNegate reports whether def gives its negation if its operands change their signs. A sum of
// zero would not change its own.
func (s *selector) canNegate(def *ir.Instr) bool {
	switch def.Op {
	case ir.Mul, ir.Div:
		return def.Type().Scalar.In(ir.Floats)
	case ir.Add, ir.Sub, ir.Mad, ir.Dot:
		return def.Type().Scalar.In(ir.Ints) || s.isInexact(def)
	}
	return false
}

// canRetype reports whether def may write another precision. A lower one would apply to its operands
// too, which may not fit where its result does.
func (s *selector) canRetype(def *ir.Instr, to ir.Scalar) bool {
	return cblayout.Precision(to) == ir.NoScalar && def.Op != ir.Neg && def.Op != ir.Abs && def.Op != ir.Sat && s.canSaturate(def)
}

func (s *selector) isInexact(in *ir.Instr) bool {
	return !in.Precise && !s.Unit.Options.IEEEStrict && in.Type().Scalar != ir.F64
}

func (s *selector) arithmetic(in *ir.Instr) {
	if s.combine(in) {
		return
	}
	op, on := meaning(in)
	x, y, z := in.Arg(0), in.Arg(1), in.Arg(2)
	if op == ir.Sub {
		op, y = ir.Add, negated(y)
	}
	if s.negates[in.ID] {
		if x, z = negated(x), negated(z); op == ir.Add {
			y = negated(y)
		}
	}
	switch op {
	case ir.Mov, ir.Bitcast, ir.MakeDouble, ir.DoubleLow, ir.DoubleHigh: // the allocator's copies
	case ir.NonUniform:
		s.rewrite(in, ir.Mov, x)
	case ir.Neg, ir.Abs, ir.Sat:
		s.modifier(in)
	case ir.Convert:
		s.convert(in, on)
	case ir.Select:
		s.choose(in)
	case ir.Dot:
		s.become(in, dots[x.Len()], x, y)
	case ir.Gt:
		s.become(in, directOp(ir.Lt, on), y, x)
	case ir.Le:
		s.become(in, directOp(ir.Ge, on), y, x)
	default:
		s.plain(in, op, on, []ir.Operand{x, y, z, in.Arg(3)}[:len(in.Args)])
	}
}

func (s *selector) plain(in *ir.Instr, op ir.Op, on ir.Scalar, args []ir.Operand) {
	if s.model >= 50 && (op == ir.Ddx || op == ir.Ddy) {
		op += ir.DdxCoarse - ir.Ddx
	}
	switch instruction := directOp(op, on); {
	case instruction != ir.NoOp:
		s.become(in, instruction, args...)
	case op == ir.Mul && isPowerOfTwo(args[1]):
		s.become(in, ir.SM4IShl, args[0], mapLiteral(ir.U32, args[1], log2))
	case twoResults(op, on).op == ir.NoOp:
		s.Lacks(pass.Expanded, in)
	case s.final != nil:
		s.pair(in, twoResults(op, on))
	}
}

// modifier selects a negation, absolute value or saturation that no other instruction took.
func (s *selector) modifier(in *ir.Instr) {
	x, t := in.Args[0], in.Type().Scalar
	switch {
	case t.In(ir.Ints) && in.Op == ir.Neg:
		s.become(in, ir.SM4INeg, x)
		return
	case t.In(ir.Ints):
		s.become(in, ir.SM4IMax, x, negated(x))
		return
	case in.Op == ir.Neg:
		x = negated(x)
	case in.Op == ir.Abs:
		x = modified(x, ir.AbsMod)
	default:
		in.Saturate = true
	}
	s.rewrite(in, moves.on(t), s.source(x, floatModifiers(t)))
}

func (s *selector) convert(in *ir.Instr, from ir.Scalar) {
	x, to := in.Args[0], in.Type().Scalar
	switch {
	case from == to:
		s.rewrite(in, ir.Mov, x)
	case from == ir.Bool:
		s.choose(in)
	case to == ir.Bool:
		s.become(in, directOp(ir.Ne, from), x, ir.Number(from.X(x.Len()), 0))
	case !keepsBits(from, to):
		s.become(in, conversions[to.Full()].on(from), x)
	case cblayout.Precision(from) == ir.NoScalar && cblayout.Precision(to) == ir.NoScalar:
		s.rewrite(in, ir.Bitcast, x)
	default: // the operands' precisions say what a move converts
		s.rewrite(in, ir.SM4Mov, s.source(x, floatModifiers(to)))
	}
}

// choose selects a select. A mask picks a literal or zero with an and.
func (s *selector) choose(in *ir.Instr) {
	cond, yes, no := asSelect(in)
	t := in.Type().Scalar
	if yes.Const != nil && isZeroBits(no) && !isTest(cond.Def()) && !in.Saturate && t == t.Full() {
		s.become(in, ir.SM4And, cond, yes)
		return
	}
	cond, inverted := s.condition(cond)
	if inverted {
		yes, no = no, yes
	}
	s.rewrite(in, selects.on(t), cond, s.source(yes, floatModifiers(t)), s.source(no, floatModifiers(t)))
}
