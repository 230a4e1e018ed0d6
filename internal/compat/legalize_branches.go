package compat

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// How deep flow may nest.
const (
	maxSM1Nesting = target.MaxBranchDepth - 4 // leaves room for the back end's own branches
	maxSM4Nesting = target.SM4Nesting - 2
)

// branches flattens the ifs of b that cannot stay, innermost first.
func (l *legalizer) branches(b *ir.Block, depth int) {
	for in := range b.All() {
		if in.Parent == nil {
			return
		}
		for _, inner := range in.Blocks {
			l.branches(inner, depth+1)
		}
		if in.Op == ir.If {
			l.branch(in, depth)
		} else if in.Op == ir.Loop && l.mustSeeContinues(in) {
			l.mergeContinues(in)
		}
	}
}

// mergeContinues leaves a loop one continue. That hides its counters, so the next run unrolls it. One
// that could not be unrolled gets its counters back.
func (l *legalizer) mergeContinues(loop *ir.Instr) {
	if !skipsIterations(loop) {
		return
	}
	l.did(loop, "merged the continues of a loop")
	counters := analysis.Inductions(loop)
	edit.MergeJumps(loop, ir.Continue)
	if _, ends := countTrips(loop, l.ranges, true); !ends {
		edit.StepAtEnd(loop, counters)
	}
}

// mustSeeContinues reports whether the branch that Direct3D 9 makes of an early continue may have to be flattened.
func (l *legalizer) mustSeeContinues(loop *ir.Instr) bool {
	return !l.c.Profile.DynamicFlow || (l.c.Profile.IsSM1() && analysis.AnyInside(loop, needsNeighbours))
}

// honoursFlatten reports whether [flatten] is safe. It is not if the condition may be what ends a loop or
// keeps a store in range, unless a gradient needs its neighbours. Direct3D 9 has neither danger.
func (l *legalizer) honoursFlatten(br *ir.Instr) bool {
	return l.c.Profile.IsSM1() || analysis.AnyInside(br, needsNeighbours) || !analysis.AnyInside(br, needsItsGuard)
}

func needsItsGuard(in *ir.Instr) bool {
	if in.Op == ir.Loop {
		_, ends := countTrips(in, nil, false)
		return !ends
	}
	return in.Op == ir.Store && !in.Args[0].Path.IsConst()
}

func (l *legalizer) branch(br *ir.Instr, depth int) {
	p, hint := &l.c.Profile, br.Attr().Hint
	limit := maxSM4Nesting
	if p.IsSM1() {
		limit = maxSM1Nesting
	}
	cannotBranch := !p.DynamicFlow && (!p.StaticFlow || !isStaticBranch(br))
	gradients := l.varyingGradients(br)
	if hint == ir.HintBranch && cannotBranch {
		l.c.Errorf(diag.CannotBranch, br.Pos, "%v cannot branch on this condition, but the branch attribute asks for that", p)
		return
	}
	if hint == ir.HintBranch && len(gradients) > 0 && p.IsSM1() {
		l.c.Errorf(diag.CannotBranch, br.Pos, "can't emit if statement with both gradients and the branch attribute")
		return
	}
	isAsked := hint == ir.HintFlatten && l.honoursFlatten(br)
	if (cannotBranch || isAsked || depth >= limit || len(gradients) > 0 && p.IsSM1()) && firstUnflattenable(br) == nil {
		l.did(br, "flattened a branch")
		flattenBranch(l.c, br)
		return
	}
	for _, in := range gradients {
		if hint != ir.HintBranch {
			l.hoistGradient(in, br)
		}
	}
}

// isStaticBranch reports whether Direct3D 9 would read an if's condition from a b register.
func isStaticBranch(br *ir.Instr) bool { return flagOf(br) != nil }

// testedBy returns an if's condition without its negation.
func testedBy(br *ir.Instr) ir.Operand {
	cond := br.Args[0].Resolved()
	if not := analysis.DefBy(cond, ir.Not); not != nil {
		return not.Args[0]
	}
	return cond
}

// flagOf returns the uniform that a static branch tests, or nil.
func flagOf(br *ir.Instr) *ir.Var {
	cond := testedBy(br)
	if !analysis.IsUniformLoad(cond) || br.Attr().NoBoolRegister {
		return nil
	}
	if v := cond.Def().Args[0].Path.Var; analysis.FitsBoolRegister(v) {
		return v
	}
	return nil
}

// isPinnedBranch reports whether an if tests a uniform that the source has put in a b register,
// from which nothing else can read it.
func isPinnedBranch(c *pass.Context, br *ir.Instr) bool {
	if !c.Profile.IsSM1() || !c.Profile.StaticFlow || c.Unit.Level9 {
		return false
	}
	v := flagOf(br)
	return v != nil && analysis.Reserves(v, "b")
}

// varyingGradients lists the gradients in br that its condition would deprive of neighbours.
func (l *legalizer) varyingGradients(br *ir.Instr) (found []*ir.Instr) {
	if l.c.Profile.Stage != ir.Pixel || !l.c.Profile.DynamicFlow {
		return nil
	}
	for _, arm := range br.Blocks {
		for in := range arm.All() {
			isGradient := needsNeighbours(in)
			if len(in.Blocks) > 0 && l.c.Profile.IsSM1() {
				isGradient = analysis.AnyInside(in, needsNeighbours)
			}
			if isGradient {
				found = append(found, in)
			}
		}
	}
	if isSM1 := l.c.Profile.IsSM1(); len(found) == 0 || isSM1 && isStaticBranch(br) || !isSM1 && l.uniformity().IsUniform(br.Args[0]) {
		return nil
	}
	return found
}

// hoistGradient computes a gradient's operand where the neighbouring pixels do too: before the
// outermost of the branches around it that it can leave. A derivative itself moves with it.
func (l *legalizer) hoistGradient(in, br *ir.Instr) {
	if len(in.Blocks) > 0 {
		return
	}
	for ; br != nil && br.Op == ir.If && br.Attr().Hint != ir.HintBranch; br = br.Parent.Owner {
		root := analysis.GradientOperand(in).Def()
		if in.Op.Is(ir.PerLane) || l.c.Profile.IsSM1() {
			root = in
		}
		var slice []*ir.Instr
		if !collectSlice(root, br, map[*ir.Instr]bool{}, &slice) {
			return
		}
		for _, x := range slice {
			l.did(x, "moved a gradient's operand out of a branch")
			br.Parent.Insert(x, br)
		}
	}
}

// collectSlice lists, in order, what root needs from inside owner, and reports whether all of it is movable.
func collectSlice(root, owner *ir.Instr, seen map[*ir.Instr]bool, slice *[]*ir.Instr) bool {
	if seen[root] || !analysis.Within(root, owner) {
		return true
	}
	seen[root] = true
	if !analysis.IsMovable(root) || analysis.IndexesDescriptors(root) {
		return false
	}
	for o := range root.Reads() {
		if !collectSlice(o.Def(), owner, seen, slice) {
			return false
		}
	}
	*slice = append(*slice, root)
	return true
}
