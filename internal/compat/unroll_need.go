package compat

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// unrollNeed is why a loop should go. Unless it must, the back end has a slower way.
type unrollNeed struct {
	reason           string
	must, isGradient bool
	// warning is the one that fxc gives on unrolling for this reason.
	warning diag.Code
}

func (l *legalizer) needToUnroll(loop *ir.Instr) (need unrollNeed) {
	switch p := &l.c.Profile; {
	case loop.Attr().Hint == ir.HintUnroll:
		return unrollNeed{reason: "it is marked [unroll]", must: true}
	case !p.DynamicFlow && (!p.StaticFlow || !isStaticLoop(loop)):
		return unrollNeed{reason: p.String() + " cannot run it", must: true}
	case l.isTooLongToStay(loop):
		reason := "it runs more than 255 times, which " + p.String() + " cannot count"
		return unrollNeed{reason: reason, must: true, warning: diag.UnrolledForLength}
	}
	varies := analysis.VariesIn(loop)
	for in := range analysis.Inside(loop) {
		switch found := l.needOf(in, loop, varies); {
		case found.reason == "":
		case !need.must || need.isGradient:
			need = found
		case found.must && !found.isGradient && found.warning != need.warning:
			need.warning = diag.NoCode // fxc names only the reason that it meets first, in an order of its own
		}
	}
	return need
}

// isTooLongToStay reports whether a Direct3D 9 loop has a fixed length past what rep counts, and
// the back end is not to nest it: as that takes a break, or as fxc refuses the loop.
func (l *legalizer) isTooLongToStay(loop *ir.Instr) bool {
	if !l.c.Profile.IsSM1() {
		return false
	}
	count, isCounted := countTrips(loop, nil, false)
	switch {
	case isCounted && (count.Varies || count.Full <= target.MaxLoopCount):
		return false
	case !isCounted && (!isStaticLoop(loop) || countsToIntUniform(loop)):
		return false
	case !l.c.Profile.DynamicFlow || analysis.AnyInside(loop, needsNeighbours):
		return true
	}
	options := &l.c.Unit.Options
	isLenient := options.Relaxed || options.Optimize == ir.Od || options.Optimize == ir.O0
	return !isLenient && (!isCounted || loop.Attr().Hint == ir.HintLoop)
}

func (l *legalizer) needOf(in, loop *ir.Instr, varies func(ir.Operand) bool) (need unrollNeed) {
	p := &l.c.Profile
	for i, a := range in.Args {
		if isLiteralOffset(p, in, i) && varies(a) {
			return unrollNeed{reason: "a texel offset must be a literal", must: true, warning: diag.UnrolledForOffset}
		}
		if a.Path == nil || a.Path.Var == nil || a.Path.Var.Link != 0 {
			continue
		}
		path, v := a.Path, a.Path.Var
		object, _ := path.Object()
		if object != nil {
			path = object
		}
		switch moves := slices.ContainsFunc(path.Index, func(x ir.Index) bool { return varies(x.Dynamic) }); {
		case object != nil && v.Storage != ir.Uniform && !moves:
			need = unrollNeed{reason: "an object changes in it"}
		case !moves:
		case object != nil && (p.Model() < 51 || v.Storage != ir.Uniform):
			return unrollNeed{reason: "the index of an object must be a literal", must: true, warning: diag.UnrolledForIndex}
		case v.Storage == ir.Shared && p.Major == 4 && in.Op == ir.Store &&
			slices.ContainsFunc(path.Index[1:], func(x ir.Index) bool { return varies(x.Dynamic) }):
			return unrollNeed{reason: "an index within a groupshared element must be a literal", must: true, warning: diag.UnrolledForIndex}
		case v.Storage == ir.Output && (p.Stage == ir.Pixel || p.IsSM1()),
			(!p.IndexedTemps || v.Spread && !l.c.Unit.Options.Relaxed) && in.Op == ir.Store:
			return unrollNeed{reason: "the index of what it assigns to must be a literal", must: true}
		case !p.IndexedTemps && (!p.IndexedUniforms || v.Storage != ir.Uniform && v.Storage != ir.Constant):
			need = unrollNeed{reason: v.Name + " cannot be indexed"}
		}
	}
	if needsNeighbours(in) && l.endsUnevenly(loop) {
		need = unrollNeed{reason: "it holds a gradient and its length varies", must: true, isGradient: true, warning: diag.UnrolledForGradient}
		if p.IsSM1() {
			need.warning = diag.UnrolledForGradientSM1
		}
	}
	return need
}

// endsUnevenly reports whether a jump of the loop depends on a varying condition inside it.
func (l *legalizer) endsUnevenly(loop *ir.Instr) bool {
	if l.c.Profile.IsSM1() { // any break counts
		return !isStaticLoop(loop)
	}
	if l.uniformity().FlowIsUniform(loop.Blocks[0].Last()) {
		return false
	}
	if l.uniformity().FlowIsUniform(loop) {
		return true
	}
	// In varying flow everything counts as varying, so go by whether the length is fixed.
	count, ok := countTrips(loop, nil, false)
	counted, isCounted := analysis.Counted(loop)
	return (!ok || count.Varies) && (!isCounted || len(analysis.Exits(loop)) > 1 ||
		!l.uniformity().IsUniform(counted.Limit) || !l.uniformity().IsUniform(counted.Counter.Start))
}

// needsNeighbours reports whether in takes the gradient of a computed value. That of an input or
// a uniform is known in any flow.
func needsNeighbours(in *ir.Instr) bool {
	if !in.Op.Is(ir.Derivative) {
		return false
	}
	o := analysis.GradientOperand(in)
	first := analysis.Source(o, 0)
	for i := range o.Len() {
		if lane := analysis.Source(o, i); lane.Value != first.Value {
			return true
		}
	}
	load := analysis.DefBy(first, ir.Load)
	return first.Const == nil && (load == nil || !analysis.IsMovable(load) || !load.Args[0].Path.IsConst())
}

// isStaticLoop reports whether a loop's only exit is a count that is a literal or an int uniform.
func isStaticLoop(loop *ir.Instr) bool {
	counted, ok := analysis.Counted(loop)
	if !ok || len(analysis.Exits(loop)) > 1 || counted.Counter.Start.Const == nil {
		return false
	}
	return counted.Limit.Const != nil || countsToIntUniform(loop)
}
