package compat

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/opt"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/rules"
	"github.com/hlslpipe/hlslpipe/ir"
)

// decideTests is the generic pass assume, as far as fxc goes.
//
//	before                          after
//	if %p {                         if %p {
//	  %0 = select f32 %p, %a, %b      %0 = select f32 true, %a, %b
func decideTests(c *pass.Context, f *ir.Func) { opt.AssumeInTests(c, f, true) }

// decideInlinedTests is [decideTests] after inline, which moves what follows an early return into an else arm.
// From shader model 4 on, fxc learns nothing from such a return.
func decideInlinedTests(c *pass.Context, f *ir.Func) { opt.AssumeInTests(c, f, c.Profile.IsSM1()) }

// equalElements drops the index of an array whose elements are all the same. From shader model 4 on,
// fxc does not under -Od.
func equalElements(c *pass.Context, f *ir.Func) {
	if c.Profile.IsSM1() || c.Unit.Options.Optimize != ir.Od {
		opt.EqualElements(c, f)
	}
}

// decideBranches settles the conditions, and removes the cases, that the ranges of values rule out.
// fxc does so even under -Od, and binds nothing for the code that goes.
//
//	before                                  after
//	%i = and u32 %n, 1                      %i = and u32 %n, 1
//	switch %i { case 1 {A} case 2 {B} }     switch %i { case 1 {A} }
//	%c = lt u32 %i, 2                       if true { ... }
//	if %c { ... }
func decideBranches(c *pass.Context, f *ir.Func) {
	ranges := lazyRanges(c, f)
	for in := range f.Body.Walk() {
		if in.Op == ir.Loop {
			decideResults(c, in)
			skipFirstValues(c, in)
		}
		if in.Op != ir.If && in.Op != ir.Select && in.Op != ir.Switch {
			continue
		}
		if in.Args[0].Def() == nil || in.Attr().Hint == ir.HintDispatch {
			continue
		}
		x := ranges().OfAll(in.Args[0])
		if in.Op == ir.Switch {
			dropCasesOutside(c, in, x)
		} else if x.IsConst() && c.Allow(in, "decided a condition by its range") {
			in.Args[0] = analysis.BoolLiteral(x.Lo != 0).Splat(in.Args[0].Len())
		}
	}
}

// decideResults gives all exits of a loop the literals of the one that it is sure to take, such as the flag
// of an inlined return. The other exits stay, as Direct3D 9 may need one to count the loop.
func decideResults(c *pass.Context, loop *ir.Instr) {
	exits := analysis.Exits(loop)
	isLiteral := func(jump *ir.Instr) bool { return slices.ContainsFunc(jump.Args, rules.IsLiteral) }
	if len(exits) < 2 || !slices.ContainsFunc(exits, isLiteral) {
		return
	}
	count, isCounted := countTrips(loop, nil, false)
	if !isCounted || count.Varies {
		return
	}
	taken := count.Exit.Blocks[analysis.BreakingArm(count.Exit)].Last()
	for i, result := range taken.Args {
		for _, jump := range exits {
			if rules.IsLiteral(result) && !jump.Args[i].Equal(result) && c.Allow(jump, "decided the result of a loop") {
				jump.Args[i] = result
			}
		}
	}
}

// skipFirstValues finds the results of a loop that is sure to repeat, and whose every iteration sets them to
// one input, uniform or value from outside. What they held before the loop is then dead. From shader model 4
// on, this is left out below -O1, where fxc mostly binds that.
func skipFirstValues(c *pass.Context, loop *ir.Instr) {
	level, continues := c.Unit.Options.Optimize, analysis.Continues(loop)
	if len(continues) != 1 || (!c.Profile.IsSM1() && (level == ir.Od || level == ir.O0)) {
		return
	}
	next := continues[0].Args
	isFixed := func(o ir.Operand) bool {
		if !analysis.DefinedIn(o, loop) {
			return true
		}
		register := analysis.RegisterLoaded(o.Def())
		return register != nil && register.IsConst()
	}
	if !slices.ContainsFunc(next, isFixed) {
		return
	}
	count, isCounted := countTrips(loop, nil, false)
	if !isCounted || count.Varies || count.Full == 0 {
		return
	}
	taken := count.Exit.Blocks[analysis.BreakingArm(count.Exit)].Last()
	for i, result := range taken.Args {
		at := slices.Index(loop.Blocks[0].Params, result.Value)
		if at >= 0 && result.Mod == 0 && isFixed(next[at]) && c.Allow(taken, "decided the result of a loop") {
			if analysis.DefinedIn(next[at], loop) {
				loop.Parent.Insert(next[at].Def(), loop)
			}
			taken.Args[i] = next[at].Pick(result.Swizzle)
		}
	}
}

// dropCasesOutside removes the blocks of a switch that no selector in a range leads to.
func dropCasesOutside(c *pass.Context, sw *ir.Instr, selector analysis.Range) {
	isPossible := func(label uint32) bool {
		x := ir.Decode(sw.Args[0].Type().Scalar, uint64(label))
		return selector.Lo <= x && x <= selector.Hi
	}
	sw.Blocks = slices.DeleteFunc(sw.Blocks, func(b *ir.Block) bool {
		return !b.IsDefault && !slices.ContainsFunc(b.Cases, isPossible) && c.Allow(sw, "removed a case that is never reached")
	})
	if !analysis.IsEmpty(sw.Blocks[slices.IndexFunc(sw.Blocks, func(b *ir.Block) bool { return b.IsDefault })]) {
		opt.DropUnreachedDefault(c, sw, selector)
	}
}
