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
	// trips is the number of iterations, if the limit is a literal.
	trips int
}

// counterOf finds a loop's counter, which must be in just the form that count-loops gives it.
func counterOf(loop *ir.Instr) (counter, bool) {
	test, ok := analysis.Counted(loop)
	body, x := loop.Blocks[0], test.Counter
	if !ok || !isNumber(x.Start) || !x.Start.Type().Scalar.In(ir.Ints) || x.Lane.Value.Type.Lanes != 1 {
		return counter{}, false
	}
	n := counter{param: x.Lane.Value, exit: analysis.HeadExit(loop), start: int(x.Start.Float(0)), step: int(x.Step)}
	n.index, n.compare = slices.Index(body.Params, n.param), n.exit.Args[0].Def()
	n.update = analysis.PassedBy(body.Last(), x.Lane).Def()
	isPlainTest := n.compare.Op == reaches(n.step) && n.compare.Args[0].Value == n.param
	if !isPlainTest || analysis.BreakingArm(n.exit) != 0 || n.update == nil {
		return counter{}, false
	}
	limit := n.compare.Args[1].Resolved()
	if isNumber(limit) {
		n.trips, ok = test.Trips(target.MaxLoopCount)
		return n, ok && fitsLoopRegister(n.trips, n.start, n.step)
	}
	if laneDef(limit) == ir.Load && !analysis.IsUniformLoad(limit) {
		limit = limit.Def().Args[0]
	}
	return n, test.CountsUp() && (analysis.IsUniformLoad(limit) || inFile(limit, ir.SM1IntConst))
}

// reaches returns the comparison that holds once a counter with the given step is at its limit.
func reaches(step int) ir.Op {
	if step < 0 {
		return ir.Le
	}
	return ir.Ge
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
func (n counter) count() (int, bool) { return n.trips, isNumber(n.compare.Args[1]) }

func fitsLoopRegister(count, start, step int) bool {
	return count <= target.MaxLoopCount && start == int(uint8(start)) && step == int(int8(step))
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
	moves, ok := analysis.LinearIn(s.loop, index.Dynamic)
	isSmall := math.Abs(moves.Step) <= math.MaxInt8 && math.Abs(moves.Start) <= math.MaxInt16
	if !ok || !moves.Exact || moves.Step == 0 || !isSmall {
		return
	}
	start, step := s.start, int(moves.Step)
	count, literal := s.count()
	if step != s.step {
		start = max(-step, 0) * max(count-1, 0)
		if s.shared || !literal || !fitsLoopRegister(count, start, step) || count*step > math.MaxUint8 {
			return
		}
	}
	offset := index.Offset + int(moves.Start) - start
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
	s.compare.Op, s.compare.Args[1] = reaches(step), number(start+count*step)
}
