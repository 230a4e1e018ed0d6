package sm1

import (
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// counter is what count-loops added to a loop. It leaves when the parameter, which starts at a
// literal and grows by a literal, reaches the second operand of compare.
type counter struct {
	param                 *ir.Value
	index                 int // among the parameters
	exit, compare, update *ir.Instr
	start, step           int
}

// counterOf finds a loop's counter.
func counterOf(loop *ir.Instr) (counter, bool) {
	exit := headExit(loop)
	if exit == nil || breakingArm(exit) != 0 {
		return counter{}, false
	}
	compare := exit.Args[0].Def()
	if compare == nil || compare.Op != ir.Ge && compare.Op != ir.Le || compare.Args[0].Def() != loop {
		return counter{}, false
	}
	param, limit := compare.Args[0].Value, compare.Args[1].Resolved()
	if !param.Type.Scalar.In(ir.Ints) || param.Type.Lanes != 1 {
		return counter{}, false
	}
	start, step, ok := parameterSteps(loop, param.Use())
	n := counter{param: param, exit: exit, compare: compare, start: int(start), step: int(step)}
	if !ok || step == 0 || (step > 0) != (compare.Op == ir.Ge) {
		return counter{}, false
	}
	for loop.Blocks[0].Params[n.index] != param {
		n.index++
	}
	n.update = loop.Blocks[0].Last().Args[n.index].Resolved().Def()
	if isNumber(limit) {
		span := int(limit.Float(0)) - n.start
		return n, span%n.step == 0 && fitsLoopRegister(span/n.step, n.start, n.step)
	}
	if laneDef(limit) == ir.Load {
		limit, ok = limit.Def().Args[0], isUniformLoad(limit)
	} else {
		ok = false
	}
	return n, start == 0 && step == 1 && (ok || inFile(limit, ir.SM1IntConst))
}

// counterUses is how often a counter is read to count: by its comparison and its update.
const counterUses = 2

// onlyCounts reports whether a counter is read just to count, and as a constant register's index.
func onlyCounts(n counter, uses analysis.Uses) bool {
	for _, user := range uses.Of(n.param) {
		reads := slices.ContainsFunc(user.Args, func(o ir.Operand) bool { return o.Value == n.param })
		if reads && user != n.compare && user != n.update {
			return false
		}
	}
	return len(uses.Of(n.update.Results[0])) == 1 && len(uses.Of(n.compare.Results[0])) == 1
}

// count returns the number of iterations, if it is a literal.
func (n counter) count() (int, bool) {
	limit := n.compare.Args[1]
	if !isNumber(limit) {
		return 0, false
	}
	return (int(limit.Float(0)) - n.start) / n.step, true
}

func fitsLoopRegister(count, start, step int) bool {
	return count >= 0 && count <= target.MaxLoopCount && start >= 0 && start <= math.MaxUint8 && step >= math.MinInt8 && step <= math.MaxInt8
}

// useLoopCounter indexes constants by the innermost loop's counter, which becomes aL, where the
// index moves in step with it. That saves scaling the index and moving it to a0.
//
//	before                               after
//	loop (%i = 1.0, %n = 0) {            loop (%i = 1.0, %n = 0) {
//	  %1 = ge i32 %n, 4                    %1 = ge i32 %n, 12
//	  ...                                  ...
//	  %2 = mul f32 %i, 3.0                 %4 = load f32x4 c[%n + 5]
//	  %3 = convert i32 %2                  %5 = add i32 %n, 3
//	  %4 = load f32x4 c[%3 + 2]
//	  %5 = add i32 %n, 1
func useLoopCounter(c *pass.Context, f *ir.Func) {
	if c.Unit.Target.Stage != ir.Vertex {
		return
	}
	uses := analysis.NewUses(c.Scratch, f)
	for loop := range f.Body.Walk() {
		if loop.Op != ir.Loop {
			continue
		}
		if n, ok := counterOf(loop); ok && len(uses.Of(n.param)) == counterUses {
			s := counterSharer{c: c, loop: loop, counter: n}
			s.block(loop.Blocks[0])
		}
	}
}

type counterSharer struct {
	c    *pass.Context
	loop *ir.Instr
	counter
	// shared is set once an index relies on the counter's start and step.
	shared bool
}

func (s *counterSharer) block(b *ir.Block) {
	for in := range b.All() {
		switch {
		case in.Op == ir.If:
			s.block(in.Blocks[0])
			s.block(in.Blocks[1])
		case in.Op == ir.Load && inFile(in.Args[0], ir.SM1Const) && isRelative(in.Args[0]) && in.ID > s.exit.ID:
			s.load(in)
		}
	}
}

func (s *counterSharer) load(in *ir.Instr) {
	index := in.Args[0].Path.Index[0]
	moves, ok := inductionOf(s.loop, index.Dynamic, 0)
	if !ok || moves.step == 0 || math.Abs(moves.step) > math.MaxInt8 || math.Abs(moves.start) > math.MaxInt16 {
		return
	}
	start, step := s.start, int(moves.step)
	count, literal := s.count()
	if step != s.step {
		start = max(-step, 0) * max(count-1, 0)
		if s.shared || !literal || !fitsLoopRegister(count, start, step) || count*step > math.MaxUint8 {
			return
		}
	}
	offset := index.Offset + int(moves.start) - start
	if offset < 0 || !s.c.Allow(in, "use-aL") {
		return
	}
	if step != s.step {
		s.restep(count, start, step)
	}
	s.shared = true
	in.Args[0].Path = &ir.Path{File: ir.SM1Const, Index: []ir.Index{{Offset: offset, Dynamic: s.param.Use()}}}
}

func (s *counterSharer) restep(count, start, step int) {
	number := func(n int) ir.Operand { return ir.Number(s.param.Type, float64(n)) }
	s.start, s.step = start, step
	s.loop.Args[s.index] = number(start)
	s.update.Op, s.update.Args[0], s.update.Args[1] = ir.Add, s.param.Use(), number(step)
	s.compare.Op, s.compare.Args[1] = ir.Ge, number(start+count*step)
	if step < 0 {
		s.compare.Op = ir.Le
	}
}

// induction is a lane that grows by a literal step on each iteration of a loop.
type induction struct{ start, step float64 }

// inductionOf describes one lane in terms of the loop's iterations, if all its numbers are whole.
func inductionOf(loop *ir.Instr, o ir.Operand, depth int) (induction, bool) {
	const deepest = 8
	o = analysis.Origin(o)
	if isNumber(o) {
		return induction{start: o.Float(0)}, o.Float(0) == math.Trunc(o.Float(0))
	}
	if o.Def() == loop {
		start, step, ok := parameterSteps(loop, o)
		return induction{start, step}, ok && start == math.Trunc(start) && step == math.Trunc(step)
	}
	op := laneDef(o)
	if depth == deepest || op != ir.Add && op != ir.Sub && op != ir.Mul && op != ir.Mad && op != ir.Convert ||
		op == ir.Convert && o.Type().Scalar == ir.Bool {
		return induction{}, false
	}
	var args [3]induction
	for i := range o.Def().Args {
		var ok bool
		if args[i], ok = inductionOf(loop, analysis.LaneArg(o, i), depth+1); !ok {
			return induction{}, false
		}
	}
	a, b := args[0], args[1]
	switch op {
	case ir.Sub:
		return induction{a.start - b.start, a.step - b.step}, true
	case ir.Mul, ir.Mad:
		return induction{a.start*b.start + args[2].start, a.start*b.step + a.step*b.start + args[2].step}, a.step*b.step == 0
	}
	return induction{a.start + b.start, a.step + b.step}, true
}
