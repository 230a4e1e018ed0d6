// Package isel chooses Direct3D 9 instructions, combines them, and makes their operands legal.
package isel

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/internal/sm1/bind"
	"github.com/hlslpipe/hlslpipe/internal/sm1/lower"
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Select replaces neutral arithmetic with Direct3D 9's. Every value becomes an f32,
// but for loop counters, addresses and the conditions of ifs. Loads, neg and abs become operands.
//
//	before                          after
//	%1 = load f32x2 v0.xy           %1 = sm1.add f32x2 v0.xy, -%k
//	%2 = lt f32x2 %1, %k            %2 = sm1.frc f32x2 v0.xy
//	%3 = floor f32x2 %1             %3 = sm1.add f32x2 v0.xy, -%2
//	%4 = select f32x2 %2, %3, %k    %4 = sm1.cmp f32x2 %1, %k, %3
func Select(c *pass.Context, f *ir.Func) {
	s := &selector{
		c: c, limits: &c.Profile, ranges: operand.Ranges(c, f), uses: analysis.NewUses(c.Scratch, f),
		numbers: scratch.Table[ir.Operand](c.Scratch, f.NumValues()), conditions: scratch.Table[condition](c.Scratch, f.NumValues()),
		inputsRead: map[port]ir.Mask{}, outerLoops: map[*ir.Instr]bool{}, counters: map[*ir.Instr]lower.Counter{},
		kept: scratch.Table[bool](c.Scratch, f.NumInstrs()), partial: &ir.Attrs{SM1Attrs: ir.SM1Attrs{Partial: true}},
	}
	for in := range f.Body.Walk() {
		if in.Op == ir.Load && operand.InFile(in.Args[0], ir.SM1Input) {
			s.inputsRead[portOf(in.Args[0])] |= in.Args[0].Swizzle.Mask()
		}
		if in.Op != ir.Loop {
			continue
		}
		if n, ok := lower.CounterOf(in); ok {
			s.counters[in] = n
		}
		for owner := in.Parent.Owner; owner != nil; owner = owner.Parent.Owner {
			s.outerLoops[owner] = owner.Op == ir.Loop
		}
	}
	s.guardNormals(f)
	s.block(f.Body)
	for i := range f.Results {
		f.Results[i].Scalar = ir.F32
	}
}

type selector struct {
	c      *pass.Context
	limits *target.Profile
	ranges *analysis.Ranges
	uses   analysis.Uses
	// numbers and conditions hold, by the ID of a neutral value, what stands for it. The neutral
	// instructions keep their operands, so that patterns and ranges can still be read from them.
	numbers    []ir.Operand
	conditions []condition
	// counters holds each loop's counter, as found before any instruction is removed.
	counters map[*ir.Instr]lower.Counter
	// kept marks the instructions that count a loop.
	kept []bool
	// inputsRead holds the lanes that are loaded of each v register.
	inputsRead map[port]ir.Mask
	// boundedRoots holds the rsq instructions that [selector.guardNormals] has chosen.
	boundedRoots map[*ir.Instr]bool
	// outerLoops holds the loops that have another inside.
	outerLoops map[*ir.Instr]bool

	b *ir.Builder
	// strict is set while the instruction being selected must keep its own rounding.
	strict bool
	// attrs are those of the instructions being emitted: partial, or nil.
	attrs, partial *ir.Attrs
}

func (s *selector) block(b *ir.Block) {
	for in := range b.All() {
		if s.c.Failed() {
			return
		}
		s.b, s.strict, s.attrs = ir.Before(in), in.Precise || s.c.Unit.Options.IEEEStrict, nil
		if s.isPartial(in) {
			s.attrs = s.partial
		}
		switch {
		case s.kept[in.ID]:
		case !in.Op.IsNeutral():
			in.MapReads(s.number)
		case in.Op == ir.If:
			s.branch(in)
		case in.Op == ir.Loop:
			s.loop(in)
		case in.Op == ir.Store && in.Args[0].Path.Var == nil:
			in.Args[1] = s.copyable(s.number(in.Args[1]))
		case in.Op.Is(ir.Terminator):
			s.passOperands(in)
		default:
			s.c.Did(in, "select")
			s.instr(in)
			in.Remove()
		}
	}
}

// isPartial reports whether an instruction computes at partial precision. A sample does if all
// that reads it converts it to that.
func (s *selector) isPartial(in *ir.Instr) bool {
	if len(in.Results) != 1 || len(in.Blocks) > 0 || s.limits.Stage != ir.Pixel {
		return false
	}
	if bind.IsPartial(s.c.Unit, in.Type().Scalar) {
		return true
	}
	if !bind.IsSample(in.Op) {
		return false
	}
	users := s.uses.Of(in.Results[0])
	for _, user := range users {
		if user.Op != ir.Convert || !bind.IsPartial(s.c.Unit, user.Type().Scalar) {
			return false
		}
	}
	return len(users) > 0
}

func (s *selector) instr(in *ir.Instr) {
	switch {
	case in.Op == ir.Discard:
		s.discard(in)
	case len(in.Results) != 1:
		bind.Unsupported(s.c, in)
	case in.Op == ir.Load:
		s.load(in)
	case in.Type().Scalar == ir.Bool:
		s.conditions[in.Results[0].ID] = s.logic(in)
	case bind.IsSample(in.Op):
		s.numbers[in.Results[0].ID] = s.sample(in)
	default:
		s.numbers[in.Results[0].ID] = s.arithmetic(in)
	}
}

// number returns the floats that stand for a neutral operand. A bool is 0 or 1.
func (s *selector) number(o ir.Operand) ir.Operand {
	switch {
	case o.Const != nil:
		return mapLiteral(o, func(_ int, x float64) float64 { return x })
	case o.Value == nil:
		return o
	case !s.conditions[o.Value.ID].test.Absent():
		return s.toNumber(s.condition(o))
	case s.numbers[o.Value.ID].Absent():
		return o
	}
	n := s.numbers[o.Value.ID].Pick(o.Swizzle)
	if operand.InFile(n, ir.SM1BoolConst) { // which only a branch can read; fold may have removed the one that did
		branch := s.b.If(n.Lane(0))
		for arm, x := range [...]float64{1, 0} {
			ir.AtEnd(branch.Blocks[arm], branch.Pos).Do(ir.Yield, ir.Number(ir.F32.X(1), x))
		}
		n = branch.Parent.Func.AddResult(branch, ir.F32.X(1)).Use().Splat(o.Len())
	}
	if o.Mod&ir.AbsMod != 0 {
		n = s.abs(n)
	}
	if o.Mod&ir.NegMod != 0 {
		n = negate(n)
	}
	return n
}

// emit adds an instruction with a result of n lanes.
func (s *selector) emit(op ir.Op, n int, args ...ir.Operand) ir.Operand {
	result := s.b.Emit(op, ir.F32.X(n), args...)
	result.Def().Attrs = s.attrs
	return result
}

// op adds a per-lane instruction.
func (s *selector) op(op ir.Op, args ...ir.Operand) ir.Operand {
	return s.emit(op, args[0].Len(), args...)
}

// copyable returns o in a form that a neutral instruction can read.
func (s *selector) copyable(o ir.Operand) ir.Operand {
	if o.Mod != 0 || operand.IsRelative(o) {
		return s.op(ir.SM1Mov, o)
	}
	return o
}

// vec concatenates operands.
func (s *selector) vec(parts ...ir.Operand) ir.Operand {
	var runs []ir.Operand
	for _, p := range parts {
		if len(runs) > 0 {
			if joined, ok := ir.Join(runs[len(runs)-1], p); ok {
				runs[len(runs)-1] = joined
				continue
			}
		}
		runs = append(runs, p)
	}
	if len(runs) == 1 {
		return runs[0]
	}
	for i := range runs {
		runs[i] = s.copyable(runs[i])
	}
	return operand.Concat(s.b, runs...)
}

func (s *selector) load(in *ir.Instr) {
	place, id := in.Args[0], in.Results[0].ID
	if place.Path.Var != nil || !place.Path.File.Info().ReadOnly {
		bind.Unsupported(s.c, in)
		return
	}
	needsCopy := false
	place.Path = place.Path.MapIndices(func(index ir.Operand) ir.Operand {
		if def := index.Def(); def != nil && s.numbers[index.Value.ID].Absent() && (def.Op == ir.Loop || def.Op == ir.SM1MovA) {
			needsCopy = s.outerLoops[def] // a reader in an inner loop would see that loop's aL
			return index
		}
		whole := s.number(index)
		if operand.IsRelative(whole) {
			whole = s.op(ir.SM1Mov, whole)
		}
		return s.b.Emit(ir.SM1MovA, ir.I32.X(1), whole)
	})
	if needsCopy {
		place = s.op(ir.SM1Mov, place)
	}
	if in.Type().Scalar == ir.Bool && !operand.InFile(place, ir.SM1BoolConst) {
		s.conditions[id] = fromBit(place)
	} else {
		s.numbers[id] = place
	}
}

func (s *selector) passOperands(in *ir.Instr) {
	for i, a := range in.Args {
		if !s.isCounter(a) {
			in.Args[i] = s.copyable(s.number(a))
		}
	}
}

func (s *selector) isCounter(o ir.Operand) bool {
	return o.Value != nil && o.Def() != nil && int(o.Def().ID) < len(s.kept) && s.kept[o.Def().ID]
}

// retype replaces the results or parameters of in with floats.
func (s *selector) retype(in *ir.Instr, values []*ir.Value, except *ir.Value) {
	for i, v := range values {
		if v == except || v.Type.Scalar == ir.F32 {
			continue
		}
		s.c.Did(in, "select")
		values[i] = in.Parent.Func.NewValue(ir.F32.X(v.Type.Len()), in)
		if v.Type.Scalar == ir.Bool {
			s.conditions[v.ID] = fromBit(values[i].Use())
		} else {
			s.numbers[v.ID] = values[i].Use()
		}
	}
}

func (s *selector) branch(in *ir.Instr) {
	if cond := in.Args[0]; !s.isCounter(cond) {
		in.Args[0] = s.branchCondition(cond)
		if !operand.InFile(in.Args[0], ir.SM1BoolConst) && !s.limits.DynamicFlow || !s.limits.StaticFlow {
			s.c.Errorf(diag.NoInstruction, in.Pos, "%v cannot branch on this condition", s.c.Unit.Target)
		}
	}
	s.block(in.Blocks[0])
	s.block(in.Blocks[1])
	s.retype(in, in.Results, nil)
}

func (s *selector) loop(in *ir.Instr) {
	n, counted := s.counters[in]
	switch {
	case !s.limits.StaticFlow:
		s.c.Errorf(diag.CannotUnroll, in.Pos, "%v has no loops, and this one is not unrolled", s.c.Unit.Target)
	case !counted || !lower.OnlyCounts(n, s.uses):
		s.c.Lacks(pass.LoopsCounted, in)
	case !s.limits.DynamicFlow && len(lower.BreaksOf(in)) > 1:
		s.c.Errorf(diag.CannotUnroll, in.Pos, "%v has only loops that run for a literal count or that of an int uniform", s.c.Unit.Target)
	}
	if s.c.Failed() {
		return
	}
	s.kept[n.Compare.ID], s.kept[n.Update.ID] = true, true
	if limit := n.Compare.Args[1]; limit.Value != nil {
		n.Compare.Args[1] = limit.Def().Args[0].Pick(limit.Swizzle)
	}
	start := in.Args[n.Index]
	s.passOperands(in)
	for i, a := range in.Args {
		if a.Path != nil { // a register would not give the parameter a type
			in.Args[i] = s.b.Emit(ir.Vec, ir.F32.X(a.Len()), a)
		}
	}
	in.Args[n.Index] = start
	s.retype(in, in.Blocks[0].Params, n.Param)
	s.block(in.Blocks[0])
	s.retype(in, in.Results, nil)
}
