package lower

import (
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Counter is what count-loops added to a loop. It leaves when the parameter, which starts at a
// literal and grows by a literal, reaches the second operand of Compare.
type Counter struct {
	Param                 *ir.Value
	Index                 int // among the parameters
	Exit, Compare, Update *ir.Instr
	Start, Step           int
	// trips is the number of iterations, if the limit is a literal.
	trips int
}

// CounterOf finds a loop's counter, which must be in just the form that count-loops gives it.
func CounterOf(loop *ir.Instr) (Counter, bool) {
	test, ok := analysis.Counted(loop)
	body, x := loop.Blocks[0], test.Counter
	if !ok || !operand.IsNumber(x.Start) || !x.Start.Type().Scalar.In(ir.Ints) || x.Lane.Value.Type.Lanes != 1 {
		return Counter{}, false
	}
	n := Counter{Param: x.Lane.Value, Exit: analysis.HeadExit(loop), Start: int(x.Start.Float(0)), Step: int(x.Step)}
	n.Index, n.Compare = slices.Index(body.Params, n.Param), n.Exit.Args[0].Def()
	n.Update = analysis.PassedBy(body.Last(), x.Lane).Def()
	isPlainTest := n.Compare.Op == reaches(n.Step) && n.Compare.Args[0].Value == n.Param
	if !isPlainTest || analysis.BreakingArm(n.Exit) != 0 || n.Update == nil {
		return Counter{}, false
	}
	limit := n.Compare.Args[1].Resolved()
	if operand.IsNumber(limit) {
		n.trips, ok = test.Trips(target.MaxLoopCount)
		return n, ok && fitsLoopRegister(n.trips, n.Start, n.Step)
	}
	if operand.DefOp(limit) == ir.Load && !analysis.IsUniformLoad(limit) {
		limit = limit.Def().Args[0]
	}
	return n, test.CountsUp() && (analysis.IsUniformLoad(limit) || operand.InFile(limit, ir.SM1IntConst))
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

// OnlyCounts reports whether a counter is read just to count, and as a constant register's index.
func OnlyCounts(n Counter, uses analysis.Uses) bool {
	for _, user := range uses.Of(n.Param) {
		reads := slices.ContainsFunc(user.Args, func(o ir.Operand) bool { return o.Value == n.Param })
		if reads && user != n.Compare && user != n.Update {
			return false
		}
	}
	return len(uses.Of(n.Update.Results[0])) == 1 && len(uses.Of(n.Compare.Results[0])) == 1
}

// Count returns the number of iterations, if it is a literal.
func (n Counter) Count() (int, bool) { return n.trips, operand.IsNumber(n.Compare.Args[1]) }

func fitsLoopRegister(count, start, step int) bool {
	return count <= target.MaxLoopCount && start == int(uint8(start)) && step == int(int8(step))
}

// UseLoopCounter indexes constants by the innermost loop's counter, which becomes aL, where the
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
func UseLoopCounter(c *pass.Context, f *ir.Func) {
	if c.Unit.Target.Stage != ir.Vertex {
		return
	}
	uses := analysis.NewUses(c.Scratch, f)
	for loop := range f.Body.Walk() {
		if loop.Op != ir.Loop {
			continue
		}
		if n, ok := CounterOf(loop); ok && len(uses.Of(n.Param)) == counterUses {
			s := counterSharer{c: c, loop: loop, Counter: n}
			s.block(loop.Blocks[0])
		}
	}
}

type counterSharer struct {
	c    *pass.Context
	loop *ir.Instr
	Counter
	// shared is set once an index relies on the counter's start and step.
	shared bool
}

func (s *counterSharer) block(b *ir.Block) {
	for in := range b.All() {
		switch {
		case in.Op == ir.If:
			s.block(in.Blocks[0])
			s.block(in.Blocks[1])
		case in.Op != ir.Load || in.ID < s.Exit.ID:
		case operand.InFile(in.Args[0], ir.SM1Const) && operand.IsRelative(in.Args[0]):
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
	start, step := s.Start, int(moves.Step)
	count, literal := s.Count()
	if step != s.Step {
		start = max(-step, 0) * max(count-1, 0)
		if s.shared || !literal || !fitsLoopRegister(count, start, step) || count*step > math.MaxUint8 {
			return
		}
	}
	offset := index.Offset + int(moves.Start) - start
	if offset < 0 || !s.c.Allow(in, "use-aL") {
		return
	}
	if step != s.Step {
		s.restep(count, start, step)
	}
	s.shared = true
	in.Args[0].Path = &ir.Path{File: ir.SM1Const, Index: []ir.Index{{Offset: offset, Dynamic: s.Param.Use()}}}
}

func (s *counterSharer) restep(count, start, step int) {
	number := func(n int) ir.Operand { return ir.Number(s.Param.Type, float64(n)) }
	s.Start, s.Step = start, step
	s.loop.Args[s.Index] = number(start)
	s.Update.Op, s.Update.Args[0], s.Update.Args[1] = ir.Add, s.Param.Use(), number(step)
	s.Compare.Op, s.Compare.Args[1] = reaches(step), number(start+count*step)
}
