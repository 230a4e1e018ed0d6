package isel

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/rules"
	"github.com/hlslpipe/hlslpipe/ir"
)

// selector goes through a function backwards. So each instruction meets its operands' definitions
// while they are still neutral, and a definition that has lost its last reader is dropped.
type selector struct {
	*pass.Context
	model   int
	matcher rules.Matcher
	uses    *analysis.UseCounts
	views   views
}

// Select turns neutral ops into SM4 instructions. Negation, absolute value and saturation become
// modifiers, and read-only registers become operands. What stays neutral is the structure of the
// control flow, and the loads, stores and copies that become moves where registers differ.
//
//	before                             after
//	%0 = load f32x2 cb0[1].zw          %3 = sm4.mul[sat] f32x2 -%a, cb0[1].zw
//	%1 = neg f32x2 %a                  %4 = sm4.sample f32x3 %3, t0.xyz, s0
//	%2 = mul f32x2 %1, %0
//	%3 = sat f32x2 %2
//	%4 = sample f32x3 t0, s0, %3
func Select(c *pass.Context, f *ir.Func) {
	errors, views := c.Errors(), viewsOf(c.Unit)
	for in := range f.Body.Walk() {
		if fault := faultOf(in); fault != "" {
			c.Errorf(diag.NoCode, in.Pos, "cannot select an instruction for this %v: %s", in.Op, fault)
		} else if in.Op.IsNeutral() && in.Op.Info().Form == ir.Resource {
			prepareAccess(c, in, views.dimOf(in))
		}
	}
	if c.Errors() > errors {
		return
	}
	s := newSelector(c, f)
	s.views = views
	s.backwards(f.Body, s.instruction)
}

// faultOf says what earlier passes should have done about an instruction, if anything.
func faultOf(in *ir.Instr) string {
	if in.Op == ir.Call || in.Op == ir.Copy || in.Op == ir.MissingReturn || in.Op == ir.Refuse {
		return "it must be lowered first"
	}
	for _, a := range in.Args {
		switch {
		case a.Path != nil && a.Path.Var != nil:
			return "its path is not lowered"
		case isWide(a.Type()) || (len(in.Results) > 0 && isWide(in.Type())):
			return "a register holds two doubles at most"
		}
	}
	return ""
}

func newSelector(c *pass.Context, f *ir.Func) *selector {
	s := &selector{Context: c, model: c.Unit.Target.Model(), matcher: rules.NewMatcher(c, f, &CombineRules)}
	if s.model < 50 {
		s.matcher.Unmet = bitFields
	}
	s.uses = s.matcher.Uses
	return s
}

// backwards visits the instructions of a block from the last, and drops those that nothing reads.
func (s *selector) backwards(b *ir.Block, visit func(*ir.Instr)) {
	for in := b.Last(); in != nil; {
		previous := in.Prev()
		for _, inner := range slices.Backward(in.Blocks) {
			s.backwards(inner, visit)
		}
		if s.isDead(in) {
			s.Did(in, "drop a folded instruction")
			s.uses.Drop(in)
			in.Remove()
		} else {
			visit(in)
		}
		in = previous
	}
}

func (s *selector) instruction(in *ir.Instr) {
	switch {
	case !in.Op.IsNeutral():
	case in.Op == ir.Sat && s.saturateSource(in):
	case in.Op.Is(ir.PerLane) || in.Op == ir.Dot || in.Op == ir.Lit:
		s.arithmetic(in)
	case len(in.Op.Info().Operands) > 0:
		s.resource(in)
	default:
		s.control(in)
	}
}

// control selects a branch's operand, or an effect on the whole invocation.
func (s *selector) control(in *ir.Instr) {
	switch in.Op {
	case ir.If:
		tested, inverted := testedInteger(in.Args[0])
		if inverted {
			slices.Reverse(in.Blocks)
		}
		s.rewrite(in, ir.If, s.sourceIn(ir.Ints|ir.Bools, tested))
	case ir.Switch:
		s.rewrite(in, ir.Switch, s.sourceIn(ir.Ints, in.Args[0]))
	case ir.Discard:
		tested, inverted := s.condition(in.Args[0])
		if inverted {
			in.Attrs = &ir.Attrs{SM4Attrs: ir.SM4Attrs{IfZero: true}}
		}
		s.rewrite(in, ir.SM4Discard, tested)
	case ir.Barrier:
		s.rewrite(in, ir.SM4Sync)
	case ir.Abort:
		s.rewrite(in, ir.SM4Abort)
	case ir.Emit:
		s.stream(in, ir.SM4Emit, ir.SM4EmitStream)
	case ir.Cut:
		s.stream(in, ir.SM4Cut, ir.SM4CutStream)
	}
}

// stream selects an emit or a cut. fxc never joins the two, and so not every consumer knows emit_then_cut.
func (s *selector) stream(in *ir.Instr, only, numbered ir.Op) {
	if s.model < 50 {
		s.rewrite(in, only)
	} else {
		s.rewrite(in, numbered, ir.Register(ir.SM4Stream, in.Attr().Stream).Whole())
	}
	in.Attrs = nil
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

// saturateSource lets the instruction that computes a sat's operand saturate its own result.
// It reports whether the sat is gone.
func (s *selector) saturateSource(in *ir.Instr) bool {
	source, def := in.Args[0], in.Args[0].Def()
	if def == nil || source.Mod != 0 || s.uses.Of(source.Value) > 1 || !canSaturate(def) || !s.Allow(in, "saturate") {
		return false
	}
	def.Saturate = true
	s.uses.Drop(in)
	s.uses.Move(in.Results[0], source)
	in.Replace(source)
	return true
}

// canSaturate reports whether def is yet to become an instruction that can saturate its result.
func canSaturate(def *ir.Instr) bool {
	switch def.Op {
	case ir.Sub, ir.Dot, ir.Neg, ir.Abs, ir.Select, ir.Sat:
		return true
	case ir.Mov: // which stays neutral
		return false
	case ir.Sin, ir.Cos, ir.Frac, ir.Rcp: // fxc saturates neither these nor a derivative
		return false
	}
	return !def.Op.Is(ir.Derivative) && def.Op.Info().Form == ir.Same && directOp(def.Op, def.Type().Scalar) != ir.NoOp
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
	switch op {
	case ir.Mov, ir.MakeDouble, ir.DoubleLow, ir.DoubleHigh: // the allocator's copies
	case ir.Bitcast:
		if widensBits(in) {
			s.rewrite(in, ir.SM4Mov, s.source(x, noModifiers))
		}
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
	if s.model >= 50 && op == ir.Ddx {
		op = ir.DdxCoarse
	} else if s.model >= 50 && op == ir.Ddy {
		op = ir.DdyCoarse
	}
	switch instruction := directOp(op, on); {
	case instruction != ir.NoOp:
		s.become(in, instruction, args...)
	case op == ir.Mul && isPowerOfTwo(args[1]):
		s.become(in, ir.SM4IShl, args[0], mapLiteral(ir.U32, args[1], log2))
	case pairOp(op, on) != ir.NoOp:
		s.pair(in, pairOp(op, on))
	default:
		s.Lacks(pass.Expanded, in)
	}
}

// pair selects an instruction of two results, one of which is spare. Where the other is wanted too,
// cse then finds the two instructions equal.
//
//	before                 after
//	%s = sin f32 %x        %s, %0 = sm4.sincos f32, f32 %x
//	%c = cos f32 %x        %1, %c = sm4.sincos f32, f32 %x
func (s *selector) pair(in *ir.Instr, op ir.Op) {
	isSecond := op.Info().Pair[1] == in.Op
	s.become(in, op, in.Args...)
	in.Parent.Func.AddResult(in, in.Type())
	if isSecond {
		slices.Reverse(in.Results)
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
	s.rewrite(in, directOp(ir.Mov, t), s.source(x, floatModifiers(t)))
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
		s.become(in, conversion(from, to), x)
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
	s.rewrite(in, directOp(ir.Select, t), cond, s.source(yes, floatModifiers(t)), s.source(no, floatModifiers(t)))
}
