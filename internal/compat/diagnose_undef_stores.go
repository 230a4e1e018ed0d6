package compat

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// member is a vector within a groupshared variable, in whichever element of the arrays around it.
type member struct {
	variable *ir.Var
	slot     int
}

func memberOf(p *ir.Path) member {
	t, slot := p.Var.Type, 0
	for _, step := range p.Index {
		at := 0
		if t.Kind == ir.StructKind {
			at = step.Offset
		}
		inner, offset := t.Step(at)
		t, slot = inner, slot+offset
	}
	return member{p.Var, slot}
}

// sharedStore handles a store to groupshared memory. A lane that nothing reads back may be undefined.
func (t *undefTracker) sharedStore(in *ir.Instr) {
	dst, value := in.Args[0], in.Args[1]
	t.report(t.misuseIn(in, dst))
	for i := range value.Len() {
		if misuse := t.misuseOf(in, value, i); misuse != nil && t.isReadBack(dst.Path, dst.Swizzle.At(i)) {
			t.report(misuse)
		}
	}
}

func (t *undefTracker) isReadBack(p *ir.Path, lane int) bool {
	const anySlot = -1
	if t.readBack == nil {
		t.readBack = map[member]ir.Mask{}
		read := analysis.ReadLanes(t.Scratch, t.fn)
		for _, in := range t.reachable {
			for _, o := range in.Args {
				switch {
				case o.Path == nil || o.Path.Var.Storage != ir.Shared || in.Op == ir.Store:
				case in.Op == ir.Load && len(in.Results) == 1:
					t.readBack[memberOf(o.Path)] |= o.Swizzle.Then(read[in.Results[0].ID].Swizzle()).Mask()
				default:
					t.readBack[member{o.Path.Var, anySlot}] = ir.FirstLanes(ir.MaxLanes)
				}
			}
		}
	}
	return (t.readBack[memberOf(p)] | t.readBack[member{p.Var, anySlot}]).Has(lane)
}

// uavStore handles a store to a UAV in shader model 5.1, where fxc only warns of a value that is partly set.
func (t *undefTracker) uavStore(in *ir.Instr) {
	last := len(in.Args) - 1
	for _, o := range in.Args[:last] {
		t.report(t.misuseIn(in, o))
	}
	for i := range in.Args[last].Len() {
		origin := t.origin(in.Args[last], i)
		t.report(origin.misuse)
		if origin.undefined {
			t.unsetStores = append(t.unsetStores, in)
		} else {
			t.storesSomething[in.Pos] = true
		}
	}
}

// checkUnsetStores judges the stores of one assignment together, as a struct's members each have their own.
func (t *undefTracker) checkUnsetStores() {
	for _, in := range t.unsetStores {
		if t.storesSomething[in.Pos] {
			t.Warnf(diag.Uninitialized, in.Pos, "use of a potentially uninitialized variable").Help("set all its components")
		} else {
			t.report(in)
		}
	}
}
