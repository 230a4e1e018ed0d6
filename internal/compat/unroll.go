package compat

import (
	"slices"
	"sync"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// unroll repeats the body of a loop of known length in its place, where fxc would.
// legalize-flow unrolls those that have to go.
//
//	before                                  after
//	%s = loop (%i = 0, %a = %x) -> f32 {    %1 = mul f32 %x, %x
//	  ...  ; two iterations                 %s = mul f32 %1, %1
//	}
func unroll(c *pass.Context, f *ir.Func) { unrollIn(c, f.Body, lazyRanges(c, f)) }

// unrollIn goes through a block, outer loops before inner ones.
func unrollIn(c *pass.Context, block *ir.Block, ranges func() *analysis.Ranges) {
	for in := block.First(); in != nil && !c.Failed(); {
		prev := in.Prev()
		if in.Op == ir.Loop && tryUnroll(c, in, ranges) {
			if in = block.First(); prev != nil { // the copies may hold loops that are countable now
				in = prev.Next()
			}
			continue
		}
		for _, b := range in.Blocks {
			unrollIn(c, b, ranges)
		}
		in = in.Next()
	}
}

func tryUnroll(c *pass.Context, loop *ir.Instr, ranges func() *analysis.Ranges) bool {
	hint := loop.Attr().Hint
	if hint != ir.NoHint && hint != ir.HintUnroll {
		c.Missed(loop, "loop kept: its attribute asks for that")
		return false
	}
	count, ok := countTrips(loop, nil, false)
	if ok && count.Varies { // an array may be shorter than the count
		count, ok = countTrips(loop, nil, true)
	}
	if !ok {
		count, ok = analysis.CountTripsFromAnyStart(loop, maxTrips-1, ranges)
	}
	if !ok && c.Profile.IsSM1() {
		count, ok = boundTripsOnSM1(c, loop, ranges)
	}
	if !ok {
		c.Missed(loop, "loop kept: its length is not known")
		return false
	}
	if reason := reasonToStayRolled(c, loop, count); reason != "" && hint != ir.HintUnroll {
		c.Missed(loop, "loop kept: %s", reason)
		return false
	}
	if count.Varies && outermostLoop(loop) == loop && needsMask(c, loop, ranges) { // loops do not nest there
		c.Missed(loop, "loop kept: its copies would not fit, and a mask can stand for its breaks")
		return false
	}
	return c.Allow(loop, "unrolled a loop") && unrollLoop(c, loop, count)
}

// maxTrips is how many iterations fxc follows before it gives up on unrolling.
const maxTrips = 1024

// countTrips is [analysis.CountTrips] as far as fxc would go, or as [unroll(n)] asks and would fit.
func countTrips(loop *ir.Instr, ranges func() *analysis.Ranges, byBounds bool) (analysis.TripCount, bool) {
	most := maxTrips - 1
	if asked := loop.Attr().UnrollLimit; asked > most {
		most = max(most, min(asked, edit.MaxInstrs/analysis.SizeOf(loop)))
	}
	return analysis.CountTrips(loop, most, ranges, byBounds)
}

// unrollLoop copies the iterations, folding as it goes, into a loop that runs once, and then
// merges the breaks that are left into one at its end.
func unrollLoop(c *pass.Context, loop *ir.Instr, count analysis.TripCount) bool {
	f, body := loop.Parent.Func, loop.Blocks[0]
	if f.NumInstrs()+count.Full*analysis.SizeOf(loop) > edit.MaxInstrs {
		c.Errorf(diag.CannotUnroll, loop.Pos, "unable to unroll loop: %d iterations grow the shader past the limit of %d instructions", count.Full, edit.MaxInstrs)
		return false
	}
	isShort := count.Full == 0 || (count.Full == 1 && startsWithTest(loop, count.Exit))
	if test, _ := analysis.Counted(loop); isShort && !count.Varies && test.IsLiteral() {
		warnOfShortLoop(c, loop)
	}
	if c.Profile.IsSM1() && count.Full > 1 && loop.Attr().Hint != ir.HintUnroll && !c.Unit.Options.AvoidFlow {
		keepIndexedFlagsDynamic(loop)
	}
	edit.MergeJumps(loop, ir.Continue)
	if count.Varies && count.Full > 1 && c.Profile.IsSM1() {
		unrollUnderFlag(c, loop, count)
		return true
	}
	once := ir.Before(loop).Loop()
	edit.ReplaceValues(loop.Results, edit.AddResults(once, edit.TypesOf(loop.Results)))
	end := ir.AtEnd(once.Blocks[0], loop.Pos).Do(ir.Break, edit.Undefs(edit.TypesOf(once.Results))...)
	cloner, state := &ir.Cloner{}, append([]ir.Operand(nil), loop.Args...)
	for trip := 0; trip <= count.Full && end.Parent != nil; trip++ {
		copyIteration(c, cloner, loop, state, end, count, trip)
		for i := 0; i < len(state) && end.Parent != nil; i++ {
			state[i] = cloner.Operand(body.Last().Args[i])
		}
	}
	spareGuardedOverruns(c, loop, once)
	loop.Remove()
	if count.ByBounds {
		zeroReadsOutOfRange(once.Blocks[0])
	}
	edit.ReplaceByBlock(once, once.Blocks[0])
	return true
}

// zeroReadsOutOfRange replaces the loads that unrolling by an array's bounds has left out of range.
// The source guards their values, so they must not be reported as errors.
func zeroReadsOutOfRange(copies *ir.Block) {
	for in := range copies.Walk() {
		if in.Op == ir.Load && len(in.Results) == 1 && !analysis.InRange(in.Args[0].Path) {
			in.Replace(ir.Number(in.Type(), 0))
		}
	}
}

// spareGuardedOverruns removes the indices that unrolling has put out of range inside a branch that
// stays. fxc does not report those, as the branch may never be taken.
func spareGuardedOverruns(c *pass.Context, loop, copies *ir.Instr) {
	var found []*ir.Instr
	for in := range analysis.Inside(copies) {
		if overruns(in) && isInLastingBranch(c, in, copies) {
			found = append(found, in)
		}
	}
	if len(found) == 0 || analysis.AnyInside(loop, overruns) {
		return
	}
	for _, in := range found {
		switch isPlain := (in.Op == ir.Load || in.Op == ir.Store) && !in.Args[0].Path.Var.Type.HasObjects(); {
		case isPlain && len(in.Results) == 1:
			in.Replace(ir.Number(in.Type(), 0))
		case isPlain && in.Op == ir.Store:
			in.Remove()
		default:
			for i, o := range in.Args {
				if o.Path != nil {
					in.Args[i].Path = intoRange(c, o.Path)
				}
			}
		}
	}
}

func overruns(in *ir.Instr) bool {
	isOutside := func(o ir.Operand) bool { return o.Path != nil && o.Path.Var != nil && !analysis.InRange(o.Path) }
	return slices.ContainsFunc(in.Args, isOutside)
}

// isInLastingBranch reports whether in lies, within outer, in a branch that will not be flattened.
func isInLastingBranch(c *pass.Context, in, outer *ir.Instr) bool {
	for br := in.Parent.Owner; br != outer && c.Profile.DynamicFlow; br = br.Parent.Owner {
		if br.Op != ir.Loop && br.Attr().Hint != ir.HintFlatten && reasonToBranch(c, br) != "" {
			return true
		}
	}
	return false
}

// intoRange gives each index of p that is out of range the first element, as fxc does.
func intoRange(c *pass.Context, p *ir.Path) *ir.Path {
	steps, t := slices.Clone(p.Index), p.Var.Type
	for i, step := range steps {
		isPast := step.Offset >= t.Len && !analysis.IsResourceRange(&c.Profile, t)
		if t.Len > 0 && step.IsConst() && (step.Offset < 0 || isPast) {
			steps[i].Offset = 0
		}
		t, _ = t.Step(steps[i].Offset)
	}
	return p.Var.Path().With(steps...)
}

// startsWithTest reports whether an iteration that leaves by exit has done nothing.
func startsWithTest(loop, exit *ir.Instr) bool {
	results := exit.Blocks[analysis.BreakingArm(exit)].Last().Args
	return analysis.FirstAnchored(loop.Blocks[0]) == exit && !slices.ContainsFunc(results, func(o ir.Operand) bool {
		return o.Def() != loop && analysis.DefinedIn(o, loop)
	})
}

// copyIteration copies a loop's body before end, which goes if the iteration is sure to leave.
func copyIteration(c *pass.Context, cloner *ir.Cloner, loop *ir.Instr, state []ir.Operand, end *ir.Instr, count analysis.TripCount, trip int) {
	body, guard := loop.Blocks[0], foldGuard(c)
	for i, p := range body.Params {
		cloner.Bind(p, state[i])
	}
	for in := body.First(); in.Op != ir.Continue && end.Parent != nil; in = in.Next() {
		copied := cloner.Instr(ir.Before(end), in)
		if copied.Op.Is(ir.Terminator) {
			end.Remove()
			break
		}
		if copied.Group != 0 { // keep neighbouring iterations apart
			copied.Group ^= int32(trip&1) << 30
		}
		if in == count.Exit && trip == count.Full {
			copied.Args[0] = analysis.BoolLiteral(analysis.BreakingArm(in) == 0)
		}
		guard.FoldInstr(c, copied)
	}
}

// boundLoops turns the n of [unroll(n)] into an exit of the loop's own. It runs before copy-prop,
// while the loop has no results yet.
//
//	before                      after
//	loop[trips(4)] { ... }      store $trips, 0.0
//	                            loop { if $trips >= 4 { break }; $trips += 1; ... }
func boundLoops(c *pass.Context, f *ir.Func) {
	for loop := range f.Body.Walk() {
		if loop.Op != ir.Loop || loop.Attr().MaxTrips == 0 {
			continue
		}
		c.Did(loop, "bounded a loop")
		t := ir.F32.X(1)
		counter := f.NewLocal("trips", ir.TypeOf(t), loop.Pos).Path()
		ir.Before(loop).Store(counter, ir.Number(t, 0))
		b := ir.Before(loop.Blocks[0].First())
		trips := b.Load(counter)
		var zeros []ir.Operand
		for _, result := range loop.Results {
			zeros = append(zeros, ir.Number(result.Type, 0))
		}
		edit.JumpIf(b, b.Op(ir.Ge, trips, ir.Number(t, float64(loop.Attr().MaxTrips))), ir.Break, zeros...)
		b.Store(counter, b.Op(ir.Add, trips, ir.Number(t, 1)))
		attrs := *loop.Attr()
		attrs.MaxTrips, attrs.UnrollLimit, loop.Attrs = 0, attrs.MaxTrips, &attrs
	}
}

// lazyRanges analyses f when first asked.
func lazyRanges(c *pass.Context, f *ir.Func) func() *analysis.Ranges {
	return sync.OnceValue(func() *analysis.Ranges { return analysis.NewRanges(c.Scratch, c.Unit, f) })
}
