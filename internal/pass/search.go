package pass

import (
	"cmp"
	"errors"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Cost is what a unit's final code takes of its profile.
type Cost struct {
	// Excess sums what the code needs beyond the profile's limits, in slots or their worth.
	Excess, Slots, Temps int
}

func (x Cost) compare(y Cost) int {
	return cmp.Or(x.Excess-y.Excess, x.Slots-y.Slots, x.Temps-y.Temps)
}

// Code that overflows by more than one slot in hopeless is not searched, as no search has been seen to save that much.
const hopeless = 3

// Hardly returns the worst cost that is worth a search, for code of some slots that could not be finished.
func Hardly(slots int) Cost { return Cost{Excess: max(slots/hopeless, 1), Slots: slots} }

// Weigh reports the cost of the final code of the unit.
func (c *Context) Weigh(cost Cost) { c.cost = &cost }

// Dare asks whether to make a rewrite that pays only at times. It is made only where a search finds that it does.
func (c *Context) Dare(in *ir.Instr, what string) bool {
	return c.plan.reverses(c, in, what, true) && c.allow(in, what)
}

// Searches reports whether [Context.Dare] may say yes.
func (c *Context) Searches() bool { return c.plan != nil }

// choice names some of the guesses of a pass: all of one kind, or those at one place in the source.
type choice struct {
	pass *Pass
	// what is empty for the rewrites at a place that a pass makes unasked. Once one of those is
	// refused, another would often take its place.
	what string
	// A pass may run at several levels. A place without a column is a whole line.
	level     ir.Level
	line, col uint32
}

// plan is the guesses that one attempt reverses.
type plan struct {
	reversed []choice
	// met lists the choices that the attempt has come to, from the broadest kind to the narrowest.
	met  [3][]choice
	seen map[choice]bool
}

// reverses reports whether a guess goes the other way. A nil plan reverses none.
func (p *plan) reverses(c *Context, in *ir.Instr, what string, isDared bool) bool {
	if p == nil {
		return false
	}
	pos := c.posOf(in)
	if pos.File != nil && pos.File.IsIR { // what has no place in the source gets one in a pipe, which must give the same code
		pos = ir.Pos{}
	}
	kind := choice{pass: c.pass, what: what, level: c.Unit.Level}
	line := choice{pass: c.pass, line: pos.Line + 1}
	if isDared {
		line.what = what
	}
	place := line
	place.col = uint32(pos.Col)<<16 | uint32(pos.EndCol)
	isReversed := false
	for breadth, x := range [...]choice{kind, line, place} {
		if !p.seen[x] {
			p.seen[x] = true
			p.met[breadth] = append(p.met[breadth], x)
		}
		isReversed = isReversed != slices.Contains(p.reversed, x)
	}
	return isReversed
}

// toggled returns the choices of p with one of them added, or taken out again.
func (p *plan) toggled(x choice) []choice {
	if at := slices.Index(p.reversed, x); at >= 0 {
		return slices.Delete(slices.Clone(p.reversed), at, at+1)
	}
	return append(slices.Clip(p.reversed), x)
}

func newPlan(reversed []choice) *plan { return &plan{reversed: reversed, seen: map[choice]bool{}} }

// How many instructions the attempts of one search may take in, together. Unlike a time, that gives
// every machine the same result.
const (
	effortToFit      = 400_000
	effortAtLongOdds = 30_000
	effortAtO2       = 1_500
	effortAtO3       = 6_000
)

// effortFor returns the effort that a unit is worth, given the cost of its first attempt.
func effortFor(u *ir.Unit, cost Cost) int {
	const longOdds, longCode = 6, 320 // an excess of one slot in so many, and slots
	switch {
	case cost.Excess*hopeless > cost.Slots:
		return 0
	case cost.Excess > 0 && (cost.Excess*longOdds > cost.Slots || cost.Slots > longCode):
		return effortAtLongOdds
	case cost.Excess > 0:
		return effortToFit
	case u.Target.Stage != ir.Pixel: // a search would round a position differently in each shader
		return 0
	case u.Options.Optimize == ir.O2:
		return effortAtO2
	case u.Options.Optimize == ir.O3:
		return effortAtO3
	}
	return 0
}

// runWithRetry runs a pipeline that has retry steps. If the code does not fit, or the level asks
// for more, it searches for a better plan and runs the pipeline again by that.
func (r *unitRun) runWithRetry(s *step) error {
	c := &r.context
	start, holds, logged := CopyOfCode(c.Unit), r.holds, len(c.Messages)
	c.cost = nil
	err := r.runSteps(s.children)
	if c.cost == nil || (err != nil && !errors.Is(err, ErrFailed)) {
		return err
	}
	x := search{run: r, step: s, start: start, holds: holds, effort: effortFor(c.Unit, *c.cost), mustFit: c.cost.Excess > 0}
	best := x.find()
	if best.plan == nil || best.cost.compare(*c.cost) >= 0 {
		return err
	}
	c.Truncate(logged)
	*c.Unit = *start
	r.holds, c.plan = holds, newPlan(best.plan.reversed)
	r.version++
	err = r.runSteps(x.steps(best.retries))
	c.plan = nil
	return err
}

// search climbs from a plan to those that differ from it by one choice.
type search struct {
	run   *unitRun
	step  *step
	start *ir.Unit
	holds Properties
	// effort is what is left. With mustFit, the search ends at the first plan that fits.
	effort  int
	mustFit bool
}

// attempt is a plan with its result. The plan is nil if there is no result.
type attempt struct {
	plan *plan
	// retries says that the pipeline's retry steps run first.
	retries bool
	cost    Cost
}

func (a attempt) beats(b attempt) bool {
	return a.plan != nil && (b.plan == nil || a.cost.compare(b.cost) < 0)
}

func (x *search) steps(retries bool) []*step {
	if retries {
		return slices.Concat(x.step.retries, x.step.children)
	}
	return x.step.children
}

func (x *search) isOver(best attempt) bool {
	return x.effort <= 0 || (x.mustFit && best.plan != nil && best.cost.Excess == 0)
}

// forgetBareEnds drops the positions of the jumps that pass nothing, as the IR's text leaves most of those out.
func forgetBareEnds(u *ir.Unit) {
	for _, f := range u.Funcs {
		for in := range f.Body.Walk() {
			if in.Op.Is(ir.Terminator) && len(in.Args) == 0 {
				in.Pos = ir.Pos{}
			}
		}
	}
}

func (x *search) find() (best attempt) {
	if x.effort == 0 {
		return best
	}
	forgetBareEnds(x.start)
	for _, retries := range [...]bool{true, false} {
		if x.isOver(best) {
			break
		}
		if found := x.climb(x.try(nil, retries)); found.beats(best) {
			best = found
		}
	}
	const nearly = 4
	if best.plan == nil || best.cost.Excess == 0 || best.cost.Excess > nearly {
		return best
	}
	// The best plan is stuck just short of a fit, so climb again from far away.
	for _, kind := range best.plan.met[0] {
		if x.isOver(best) {
			break
		}
		if found := x.climb(x.try([]choice{kind}, true)); found.beats(best) {
			best = found
		}
	}
	return best
}

// climb keeps each change that lowers the cost. When there is none, it also keeps those that leave
// the cost as it is, as some gains take two changes.
func (x *search) climb(best attempt) attempt {
	const mostIdleSweeps = 3
	for idle := 0; best.plan != nil && idle < mostIdleSweeps; idle++ {
		for breadth := range best.plan.met {
			for _, next := range best.plan.met[breadth] {
				if x.isOver(best) {
					return best
				}
				switch a := x.try(best.plan.toggled(next), best.retries); {
				case a.beats(best):
					best, idle = a, -1
				case idle > 0 && !best.beats(a) && breadth > 0:
					best = a
				}
			}
		}
	}
	return best
}

// try runs a plan on a copy of the unit, which nobody watches.
func (x *search) try(reversed []choice, retries bool) attempt {
	u, from := CopyOfCode(x.start), &x.run.context
	x.effort -= CountInstrs(u) + 1
	r := unitRun{
		Manager: &Manager{Config: x.run.Config}, version: 1, idleAt: make([]int, len(x.run.idleAt)), holds: x.holds,
		context: Context{
			Log: &diag.Log{}, Unit: u, Profile: from.Profile, Scratch: from.Scratch,
			config: from.config, meter: from.meter.Apart(), plan: newPlan(reversed),
		},
	}
	err := r.runSteps(x.steps(retries))
	if !errors.Is(err, ErrFailed) {
		diag.Check(err)
	}
	cost := r.context.cost
	if cost == nil || (err != nil && cost.Excess == 0) {
		return attempt{}
	}
	return attempt{r.context.plan, retries, *cost}
}
