package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// strayAccess settles an access whose index has become a constant out of range,
// and reports whether it is gone. No sound run reaches it, but its bytecode would be invalid.
//
//	before                          after
//	store $a[7], %x                 store @out, 0.0
//	%0 = load f32 $a[-1]
//	store @out, %0
func (fo folder) strayAccess(in *ir.Instr) bool {
	for i, o := range in.Args {
		step := fo.strayStep(o.Path)
		switch {
		case step < 0 || fo.keeps(in) || !fo.c.Allow(in, "settled an access out of range"):
		case in.Op == ir.Load:
			in.Replace(ir.Number(in.Type(), 0))
			return true
		case in.Op == ir.Store || in.Op == ir.Copy:
			in.Remove()
			return true
		default:
			in.Args[i].Path = withFirstElement(o.Path, step)
		}
	}
	return false
}

// strayStep returns the first step of a path that is a constant out of range, or -1.
func (fo folder) strayStep(p *ir.Path) int {
	if p == nil || p.Var == nil {
		return -1
	}
	t := p.Var.Type
	for step, x := range p.Index {
		isPast := t.Len > 0 && x.Offset >= t.Len && !analysis.IsResourceRange(&fo.c.Profile, t)
		if x.IsConst() && (x.Offset < 0 || isPast) {
			return step
		}
		t, _ = t.Step(x.Offset)
	}
	return -1
}

func withFirstElement(p *ir.Path, step int) *ir.Path {
	return p.Prefix(step).At(0).With(p.Index[step+1:]...)
}

// unreachedDefaults removes the default of each switch whose cases cover its selector's range.
// So a function that returns in each case of "switch (n & 3)" is seen to return, as it is by fxc.
func (fo folder) unreachedDefaults(f *ir.Func) {
	if !f.Has(ir.MissingReturn) || !f.Has(ir.Switch) {
		return
	}
	ranges := analysis.NewRanges(fo.c.Scratch, fo.c.Unit, f)
	analysis.InnermostFirst(f.Body, func(in *ir.Instr) {
		if in.Op == ir.Switch && in.Attr().Hint != ir.HintDispatch {
			DropUnreachedDefault(fo.c, in, ranges.Of(in.Args[0], 0))
		}
	})
}

// DropUnreachedDefault makes the last case of a switch its default, if the cases cover its selector's range.
func DropUnreachedDefault(c *pass.Context, sw *ir.Instr, selector analysis.Range) {
	at := slices.IndexFunc(sw.Blocks, func(b *ir.Block) bool { return b.IsDefault && len(b.Cases) == 0 })
	if at >= 0 && casesCover(sw, selector) && c.Allow(sw, "removed a default that is never reached") {
		sw.Blocks = slices.Delete(sw.Blocks, at, at+1)
		last := sw.Blocks[len(sw.Blocks)-1]
		last.IsDefault, last.Cases = true, nil
	}
}

func casesCover(owner *ir.Instr, selector analysis.Range) bool {
	inside := 0
	for _, b := range owner.Blocks {
		for _, label := range b.Cases {
			if x := ir.Decode(owner.Args[0].Type().Scalar, uint64(label)); selector.Lo <= x && x <= selector.Hi {
				inside++
			}
		}
	}
	return inside > 0 && float64(inside) > selector.Hi-selector.Lo
}
