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

// legalizeFlow unrolls and flattens what the attributes, the profile, an index or a gradient force it to.
// One run takes one step, loops before branches, and expects simplified IR; passes.toml repeats it
// with the simplifier. A run that can do no more reports what is still illegal.
func legalizeFlow(c *pass.Context, f *ir.Func) {
	l := legalizer{c: c, f: f, ranges: lazyRanges(c, f)}
	l.uniformity = sync.OnceValue(func() *analysis.Uniformity {
		if c.Profile.Stage == ir.Pixel && !c.Profile.IsSM1() {
			return analysis.NewQuadUniformity(f)
		}
		return analysis.NewUniformity(f)
	})
	if f.Has(ir.If, ir.Switch, ir.Loop) {
		l.flow()
	}
	if l.changed || c.Failed() {
		return
	}
	for _, m := range l.problems {
		c.Add(m)
	}
	if f.Role != ir.Helper && slices.ContainsFunc(slices.Concat(c.Unit.Vars, f.Locals), func(v *ir.Var) bool { return v.Type.HasObjects() }) {
		l.checkObjects()
	}
}

func (l *legalizer) flow() {
	c, f := l.c, l.f
	l.barriers()
	l.structure()
	if !l.changed {
		l.loops(f.Body)
	} else if in := nestedAt(f.Body, edit.MaxBlockDepth); in != nil {
		c.Errorf(diag.NoCode, in.Pos, "as branches, the cases and early returns nest more than %d deep", edit.MaxBlockDepth)
	}
	if !l.changed && !c.Failed() {
		l.branches(f.Body, 0)
	}
}

type legalizer struct {
	c          *pass.Context
	f          *ir.Func
	ranges     func() *analysis.Ranges
	uniformity func() *analysis.Uniformity
	changed    bool
	problems   []*diag.Message
}

func (l *legalizer) did(in *ir.Instr, what string) {
	l.c.Did(in, what)
	l.changed = true
}

func (l *legalizer) refuse(code diag.Code, in *ir.Instr, format string, args ...any) {
	l.problems = append(l.problems, diag.Errorf(code, in.Pos, format, args...))
}

// structure removes the switches and early returns that SM1-3 lacks, and switches that ask to go.
func (l *legalizer) structure() {
	isSM1 := l.c.Profile.IsSM1()
	analysis.InnermostFirst(l.f.Body, func(in *ir.Instr) {
		if hint := in.Attr().Hint; in.Op == ir.Switch && (isSM1 || hint == ir.HintFlatten || hint == ir.HintBranch) {
			l.did(in, "turned a switch into branches")
			switchToIfs(l.c, in)
		}
	})
	if !isSM1 {
		return
	}
	for in := range l.f.Body.Walk() {
		if in.Op == ir.Return && in.Parent != l.f.Body {
			l.did(in, "removed early returns")
			edit.MergeReturns(l.f)
			return
		}
	}
}

// nestedAt returns an instruction that owns blocks depth blocks below b, or nil.
func nestedAt(b *ir.Block, depth int) *ir.Instr {
	for in := range b.All() {
		for _, inner := range in.Blocks {
			if depth == 0 {
				return in
			}
			if found := nestedAt(inner, depth-1); found != nil {
				return found
			}
		}
	}
	return nil
}

// loops unrolls the outermost loops of b that need it. It reports whether one is left that must go.
func (l *legalizer) loops(b *ir.Block) (stuck bool) {
	for in := range b.All() {
		if in.Parent == nil || l.c.Failed() {
			break
		}
		if in.Op == ir.Loop {
			stuck = l.loop(in) || stuck
			continue
		}
		for _, inner := range in.Blocks {
			stuck = l.loops(inner) || stuck
		}
	}
	return stuck
}

func (l *legalizer) loop(loop *ir.Instr) (stuck bool) {
	if needsMask(l.c, loop, l.ranges) {
		l.did(loop, "turned the breaks of a loop into a mask")
		maskBreaks(loop)
		return false
	}
	need, isPinned := l.needToUnroll(loop), loop.Attr().Hint == ir.HintLoop && l.c.Profile.DynamicFlow
	if need.reason != "" && !isPinned && l.unroll(loop, need.must) {
		if need.warning != diag.NoCode && l.c.Profile.DynamicFlow {
			l.c.Warnf(need.warning, loop.Pos, "this loop is unrolled, as %s", need.reason)
		}
		return false
	}
	// An inner loop may be countable once this one's counter is known.
	changed := l.changed
	l.changed = false
	stuck = l.loops(loop.Blocks[0])
	if stuck && !l.changed && !isPinned && l.unroll(loop, false) {
		return false
	}
	l.changed = l.changed || changed
	switch {
	case !need.must:
		return stuck
	case need.isGradient && !l.c.Profile.IsSM1() && (isPinned || l.c.Unit.Options.Relaxed):
		warning := diag.Errorf(diag.VaryingGradient, loop.Pos, "gradient instruction used in a loop with varying iteration; partial derivatives may have undefined value")
		warning.Severity = diag.Warning
		l.problems = append(l.problems, warning)
		return stuck
	case loop.Attr().Hint == ir.HintUnroll && l.c.Unit.Options.Relaxed && l.c.Profile.DynamicFlow:
		return stuck
	case isPinned && need.isGradient:
		l.refuse(diag.GradientInLoop, loop, "can't use gradient instructions in loops with break")
	case isPinned:
		l.refuse(diag.LoopMustUnroll, loop, "can't unroll loops marked with loop attribute, but %s", need.reason)
	default:
		wayOut := "give its length with [unroll(n)]"
		if l.c.Profile.DynamicFlow && (loop.Attr().Hint == ir.HintUnroll || need.isGradient && !l.c.Profile.IsSM1()) {
			wayOut += ", or keep it with --relaxed"
		}
		l.refuse(diag.CannotUnroll, loop, "unable to unroll loop: %s, and it is not known to end within %d iterations; %s", need.reason, maxTrips, wayOut)
	}
	return true
}

func (l *legalizer) unroll(loop *ir.Instr, must bool) bool {
	count, ok := countTrips(loop, l.ranges, must)
	if ok && count.Varies && !must { // an array may be shorter than the count
		count, ok = countTrips(loop, l.ranges, true)
	}
	if !ok {
		// A continue may hide the exit test of a do-while loop.
		if must && skipsIterations(loop) {
			l.did(loop, "merged the continues of a loop")
			edit.MergeJumps(loop, ir.Continue)
			return true
		}
		return false
	}
	l.did(loop, "unrolled a loop")
	return unrollLoop(l.c, loop, count)
}

// checkObjects reports the objects that copy-prop could not trace to one uniform.
func (l *legalizer) checkObjects() {
	for in := range l.f.Body.Walk() {
		for _, a := range in.Args {
			if a.Path == nil || in.Op == ir.Copy || in.Op == ir.Call {
				continue
			}
			switch object, _ := a.Path.Object(); {
			case object == nil:
			case object.Var.Link != 0 && !slices.ContainsFunc(object.Index[min(1, len(object.Index)):], func(x ir.Index) bool { return !x.IsConst() }):
			case !object.IsConst() && (l.c.Profile.Model() < 51 || object.Var.Storage != ir.Uniform):
				l.c.Errorf(diag.IndexNotLiteral, in.Pos, "sampler array index must be a literal expression: %q is indexed at run time", object.Var.Name)
			case object.Var.Storage != ir.Uniform:
				l.c.Errorf(diag.ObjectNotResolved, in.Pos, "%q must be known to hold one and the same uniform object here", object.Var.Name)
			}
		}
	}
}
