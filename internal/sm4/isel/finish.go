package isel

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

type finisher struct {
	views views
	// halves are the instructions of two results that have one to spare.
	halves map[pairKey]*ir.Instr
}

// Finish selects what has no meaning in SSA form, just before registers are allocated: resource
// ops, instructions with two destinations, and the operands of branches. Each instruction then
// has its sources in the order of the assembly language. The function no longer verifies.
func Finish(c *pass.Context, f *ir.Func) {
	errors := c.Errors()
	for in := range f.Body.Walk() {
		if fault := faultOf(in); fault != "" {
			c.Errorf(diag.NoCode, in.Pos, "cannot select an instruction for this %v: %s", in.Op, fault)
		}
	}
	if c.Errors() > errors {
		return
	}
	LegalizeOperands(c, f)
	for in := range f.Body.Walk() {
		modifyLiterals(in)
		castDoubles(in)
	}
	f.Renumber()
	s := newSelector(c, f)
	s.final = &finisher{viewsOf(c.Unit), map[pairKey]*ir.Instr{}}
	s.block(f.Body)
	for in := range f.Body.Walk() {
		s.widenSources(in)
	}
}

// modifyLiterals applies the modifier of each operand that has been folded to a literal since select,
// as the encoding of a literal has none.
func modifyLiterals(in *ir.Instr) {
	for i, o := range in.Args {
		switch {
		case o.Const == nil || o.Mod == 0:
		case o.Const.Scalar == ir.F64:
			in.Args[i] = applyModifier(o, ir.Doubles)
		case in.Op.Info().On.In(ir.Ints):
			in.Args[i] = applyModifier(o, ir.Ints)
		default:
			in.Args[i] = applyModifier(o, ir.Singles)
		}
	}
}

// faultOf says what earlier passes should have done about an instruction, if anything.
func faultOf(in *ir.Instr) string {
	if !in.Op.IsNeutral() && !in.Op.Is(ir.Declaration) && (!in.Op.Is(ir.Pure) || in.Op.Info().Like == ir.NoOp || len(in.Results) != 1) {
		return "only arithmetic is selected before registers are allocated"
	}
	if in.Op == ir.Call || in.Op == ir.Copy {
		return "it must be lowered first"
	}
	for _, a := range in.Args {
		switch {
		case a.Path != nil && a.Path.Var != nil:
			return "its path is not lowered"
		case isWide(a.Type()) || len(in.Results) > 0 && isWide(in.Type()):
			return "a register holds two doubles at most"
		}
	}
	return ""
}

func (s *selector) finish(in *ir.Instr) {
	switch {
	case in.Op == ir.If, in.Op == ir.Discard:
		cond, inverted := s.condition(in.Args[0])
		if in.Attrs = nil; inverted {
			in.Attrs = &ir.Attrs{SM4Attrs: ir.SM4Attrs{IfZero: true}}
		}
		if in.Op == ir.If {
			s.rewrite(in, ir.If, cond)
		} else {
			s.rewrite(in, ir.SM4Discard, cond)
		}
	case in.Op == ir.Switch:
		s.rewrite(in, in.Op, s.source(in.Args[0], noModifiers))
	case in.Op == ir.Store && (in.Args[0].Path.File == ir.SM4IndexableTemp || !in.Args[0].Path.IsConst()):
		s.rewrite(in, in.Op, in.Args[0], s.source(in.Args[1], floatModifiers(in.Args[1].Type().Scalar)))
	case in.Op == ir.Barrier:
		s.rewrite(in, ir.SM4Sync)
	case in.Op == ir.Abort:
		s.rewrite(in, ir.SM4Abort)
	case in.Op == ir.Emit, in.Op == ir.Cut:
	case in.Op.IsNeutral() && in.Op.Info().Form == ir.Resource:
		s.resource(in)
	case in.Op.Is(ir.PerLane) && in.Op.Info().On == ir.F64:
		s.foldDoubleRegisters(in)
	}
}

// foldDoubleRegisters lets an instruction on doubles read them from a constant buffer.
func (s *selector) foldDoubleRegisters(in *ir.Instr) {
	args := append([]ir.Operand(nil), in.Args...)
	for i, a := range args {
		if a.Type().Scalar == ir.F64 {
			args[i] = s.source(a, ir.Doubles)
		}
	}
	s.rewrite(in, in.Op, args...)
}

// halfOf names one destination of an instruction that has two.
type halfOf struct {
	op     ir.Op
	result int
}

func twoResults(op ir.Op, on ir.Scalar) halfOf {
	switch {
	case op == ir.Sin:
		return halfOf{ir.SM4SinCos, 0}
	case op == ir.Cos:
		return halfOf{ir.SM4SinCos, 1}
	case op == ir.Div && on.In(ir.Unsigned):
		return halfOf{ir.SM4UDiv, 0}
	case op == ir.Rem && on.In(ir.Unsigned):
		return halfOf{ir.SM4UDiv, 1}
	case op == ir.MulHigh && on.In(ir.Unsigned):
		return halfOf{ir.SM4UMul, 0}
	case op == ir.MulHigh:
		return halfOf{ir.SM4IMul, 0}
	case op == ir.Mul:
		return halfOf{ir.SM4IMul, 1}
	}
	return halfOf{}
}

type pairKey struct {
	block     *ir.Block
	spare     halfOf
	x, y      operandKey
	t         ir.Vector
	saturates bool
}

// pair selects one half of an instruction, and takes over a later one that needs the other half.
func (s *selector) pair(in *ir.Instr, h halfOf) {
	key := pairKey{in.Parent, h, keyOf(in.Args[0]), keyOf(in.Arg(1)), in.Type(), in.Saturate}
	s.become(in, h.op, in.Args...)
	other := in.Parent.Func.AddResult(in, in.Type())
	if h.result == 1 {
		in.Results[0], in.Results[1] = other, in.Results[0]
	}
	later := s.final.halves[key]
	if later == nil || !s.Allow(in, "pair two results") {
		key.spare.result = 1 - h.result
		s.final.halves[key] = in
		return
	}
	delete(s.final.halves, key)
	taken := later.Results[1-h.result]
	taken.ReplaceUses(other.Use())
	s.uses.Move(taken, other.Use())
	in.Precise = in.Precise || later.Precise
	s.uses.Drop(later)
	later.Remove()
}

// widenSources lets an instruction write a lane several times, where its only reader is a copy
// that repeats the lane.
//
//	before                          after
//	%1 = sm4.dp3 f32 %n, %l         %1 = sm4.dp3 f32x3 %n, %l
//	store o0.xyz, %1.xxx            store o0.xyz, %1
func (s *selector) widenSources(in *ir.Instr) {
	if in.Op != ir.Vec && in.Op != ir.Store && in.Op != ir.Loop && !in.Op.Is(ir.Terminator) {
		return
	}
	for i := range in.Args {
		if parts := in.Args[i:]; in.Op == ir.Vec {
			s.widen(parts)
		} else {
			s.widen(parts[:1])
		}
	}
}

// widen gives the first of the parts' values a lane for each that they read of it.
func (s *selector) widen(parts []ir.Operand) {
	value, def := parts[0].Value, parts[0].Def()
	if def == nil {
		return
	}
	var lanes ir.Swizzle
	readers := 0
	for _, o := range parts {
		for i := 0; o.Value == value && i < o.Len(); i++ {
			lanes = lanes.Append(o.Swizzle.At(i))
		}
		if o.Value == value {
			readers++
		}
	}
	if lanes.Mask().Len() == lanes.Len() || s.usesOfResults(def) != readers || !canWiden(def) || !s.Allow(def, "write a lane twice") {
		return
	}
	for j, a := range def.Args {
		if def.Op.Is(ir.PerLane) || def.Op == ir.Load || FollowsResult(def, j) {
			def.Args[j] = a.Pick(lanes)
		}
	}
	for _, r := range def.Results {
		r.Type.Lanes = uint8(lanes.Len())
	}
	next := 0
	for i, o := range parts {
		if o.Value == value {
			parts[i].Swizzle, next = (ir.FirstLanes(o.Len()) << next).Swizzle(), next+o.Len()
		}
	}
}

func (s *selector) usesOfResults(in *ir.Instr) (uses int) {
	for _, r := range in.Results {
		uses += s.uses.Of(r)
	}
	return uses
}

func canWiden(def *ir.Instr) bool {
	info := def.Op.Info()
	if def.Op.IsNeutral() || info.On == ir.F64 || info.To == ir.F64 {
		return def.Op == ir.Load
	}
	return def.Op.Is(ir.Pure|ir.ReadsMemory) && !def.Op.Is(ir.HasEffect) && (info.Dsts == 1 || def.Op.Is(ir.PerLane))
}

// FollowsResult reports whether operand i of a finished instruction that is not per lane has a
// lane for each of the result's: a resource that it reads, or an input that it evaluates.
func FollowsResult(in *ir.Instr, i int) bool {
	p := in.Args[i].Path
	switch {
	case p == nil || in.Op.Is(ir.WritesMemory):
		return false
	case in.Op == ir.SM4EvalCentroid || in.Op == ir.SM4EvalSampleIndex || in.Op == ir.SM4EvalSnapped:
		return i == 0
	}
	return p.File == ir.SM4Resource || p.File == ir.SM4UAV || p.File == ir.SM4Shared || p.File == ir.SM4Rasterizer
}
