package compat

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// checkThreadGroup reports what the threads of a compute shader cannot do together.
func (d *diagnoser) checkThreadGroup() {
	d.checkSharedIsWritten()
	if slices.ContainsFunc(d.reachable, analysis.IsGroupSync) {
		d.checkBarriers()
	}
	uniformity := analysis.NewUniformity(d.fn)
	threads := d.Unit.Stage.Threads
	for _, in := range d.reachable {
		if !analysis.IsSharedStore(in) {
			continue
		}
		raced := threads[0]*threads[1]*threads[2] > 1 && d.checkRace(in, uniformity)
		if !raced && d.Profile.Major == 4 && in.Args[0].Path.Var.Storage == ir.Shared {
			d.checkOwnElement(in)
		}
	}
}

func (d *diagnoser) checkSharedIsWritten() {
	written := make([]bool, d.NumVars)
	for in := range d.fn.Body.Walk() {
		for _, o := range in.Args {
			if o.Path != nil && in.Op.Is(ir.WritesMemory) {
				written[o.Path.Var.ID] = true
			}
		}
	}
	if len(d.Unit.Funcs) > 1 || d.Unit.Options.Optimize == ir.Od { // another function may write it; fxc does not look
		return
	}
	for _, in := range d.reachable {
		if in.Op != ir.Load {
			continue
		}
		if v := in.Args[0].Path.Var; v.Storage == ir.Shared && !written[v.ID] {
			d.Errorf(diag.NeverWritten, in.Pos, "groupshared variable '%s' is read, but never written", v.Name)
		}
	}
}

// checkBarriers spares a barrier that has no access to order: one before the first, or after the last.
func (d *diagnoser) checkBarriers() {
	uniformity := analysis.NewGroupUniformity(d.fn, d.ranges)
	var first, last *ir.Instr
	for _, in := range d.reachable {
		if analysis.AccessesShared(in) {
			if last = in; first == nil {
				first = in
			}
		}
	}
	for _, in := range d.reachable {
		if !analysis.IsGroupSync(in) || first == nil || uniformity.FlowIsUniform(in) {
			continue
		}
		if first.ID < in.ID && in.ID < last.ID || analysis.InLoop(in) {
			d.Errorf(diag.VaryingBarrier, in.Pos, "a thread sync operation is in varying flow control").Help("all threads of a group must reach it together")
		}
	}
}

// checkRace reports a write that all threads make to one place, and whether that is an error.
// Like fxc, it looks at no write in a loop, nor at an address that was read from a resource.
func (d *diagnoser) checkRace(in *ir.Instr, uniformity *analysis.Uniformity) bool {
	place, value := in.Args[0].Path, in.Args[len(in.Args)-1]
	address := slices.Clone(in.Args[1 : len(in.Args)-1])
	for _, step := range place.Index {
		address = append(address, step.Dynamic)
	}
	varies := func(o ir.Operand) bool { return !uniformity.IsUniform(o) || !isPlainAddress(o, addressDepth) }
	if analysis.InLoop(in) || !uniformity.FlowIsUniform(in) || slices.ContainsFunc(address, varies) {
		return false
	}
	same, race := diag.BenignRaceOnResource, diag.RaceOnResource
	if place.Var.Storage == ir.Shared {
		same, race = diag.BenignRaceOnShared, diag.RaceOnShared
	}
	if place.Var.Storage == ir.Shared && in.Pos == place.Var.Pos { // its initializer
		return false
	}
	if uniformity.IsUniform(value) {
		d.Warnf(same, in.Pos, "all threads write the same value to one place in '%s'", place.Var.Name).Help("make the write conditional")
		return false
	}
	d.Errorf(race, in.Pos, "race condition: all threads write to one place in '%s'", place.Var.Name).Help("make the write conditional")
	return true
}

const addressDepth = 4

// isPlainAddress reports whether o is a little arithmetic on uniforms, inputs and literals.
func isPlainAddress(o ir.Operand, depth int) bool {
	def := o.Def()
	switch {
	case def == nil:
		return true
	case def.Op == ir.Load:
		object, _ := def.Args[0].Path.Object()
		return object == nil && analysis.IsMovable(def)
	case depth == 0 || def.Op != ir.Vec && !def.Op.Is(ir.PerLane):
		return false
	}
	return !slices.ContainsFunc(def.Args, func(arg ir.Operand) bool { return !isPlainAddress(arg, depth-1) })
}

// checkOwnElement holds shader model 4 to its rule that a thread writes its own element only.
func (d *diagnoser) checkOwnElement(in *ir.Instr) {
	if steps := in.Args[0].Path.Index; len(steps) > 0 {
		def := steps[0].Dynamic.Def()
		for def != nil && (def.Op == ir.Convert || def.Op == ir.Bitcast || def.Op == ir.Mov) {
			def = def.Args[0].Def()
		}
		if def != nil && def.Op == ir.Load && analysis.SystemValueAt(def.Args[0].Path) == target.GroupIndex {
			return
		}
	}
	if d.Unit.Stage.Threads != [3]int{1, 1, 1} {
		d.Errorf(diag.StoreToOtherThread, in.Pos, "on %v, a store to groupshared memory must be indexed by SV_GroupIndex alone", d.Profile.Target)
	}
}
