package interp

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// endsAtKnownLength reports whether Direct3D 9 code has to follow a long loop up to an exit that it
// took in iteration trips: whether literals alone decide the exit. Any other loop may stop after 255
// iterations, which changes nothing if the next would only have failed its test.
func (p *Program) endsAtKnownLength(loop, exit *ir.Instr, trips int) bool {
	if trips == target.MaxLoopCount+1 && isHeadExit(loop, exit) {
		return true
	}
	for at := exit.Parent.Owner; at != loop; at = at.Parent.Owner {
		if p.dependence().isRead(at) {
			return false
		}
	}
	return true
}

// isHeadExit reports whether exit is the break of the first branch of a loop, with no effect before it.
func isHeadExit(loop, exit *ir.Instr) bool {
	for in := range loop.Blocks[0].All() {
		if len(in.Blocks) > 0 || in.Op.Is(ir.WritesMemory|ir.HasEffect) {
			return in == exit.Parent.Owner && exit.Op == ir.Break && exit.Prev() == nil
		}
	}
	return false
}

// dependence holds the values and variables that may depend on what the application supplies.
type dependence struct {
	values  map[*ir.Value]bool
	vars    map[*ir.Var]bool
	results map[*ir.Func]bool
}

func findDependence(p *Program) *dependence {
	d := &dependence{map[*ir.Value]bool{}, map[*ir.Var]bool{}, map[*ir.Func]bool{}}
	for known := -1; known != len(d.values)+len(d.vars)+len(d.results); {
		known = len(d.values) + len(d.vars) + len(d.results)
		for in := range p.instructions() {
			d.spread(in)
		}
	}
	return d
}

func (d *dependence) has(o ir.Operand) bool {
	if o.Path == nil {
		return d.values[o.Value]
	}
	v := o.Path.Var
	return v == nil || v.Storage == ir.Uniform || v.Storage == ir.Input || d.vars[v] ||
		slices.ContainsFunc(o.Path.Index, func(x ir.Index) bool { return d.has(x.Dynamic) })
}

func (d *dependence) isRead(in *ir.Instr) bool { return slices.ContainsFunc(in.Args, d.has) }

// isGuarded reports whether a branch within the innermost loop decides if an instruction runs.
func (d *dependence) isGuarded(in *ir.Instr) bool {
	for at := in.Parent.Owner; at != nil && at.Op != ir.Loop; at = at.Parent.Owner {
		if d.isRead(at) {
			return true
		}
	}
	return false
}

func (d *dependence) spread(in *ir.Instr) {
	switch in.Op {
	case ir.Loop:
		d.pass(in.Args, in.Blocks[0].Params, false)
	case ir.Continue:
		d.pass(in.Args, in.Destination().Blocks[0].Params, d.isGuarded(in))
	case ir.Yield, ir.Break:
		d.pass(in.Args, in.Destination().Results, d.isGuarded(in))
	case ir.Return:
		if d.isRead(in) || d.isGuarded(in) {
			d.results[in.Parent.Func] = true
		}
	case ir.Store, ir.Copy:
		if to := in.Args[0].Path.Var; to != nil && (d.isRead(in) || d.isGuarded(in)) {
			d.vars[to] = true
		}
	case ir.Call:
		d.call(in)
	default:
		d.pass(nil, in.Results, d.isRead(in))
	}
}

// pass marks the values that get a dependent operand, or all of them.
func (d *dependence) pass(from []ir.Operand, to []*ir.Value, all bool) {
	for i, v := range to {
		if all || (i < len(from) && d.has(from[i])) {
			d.values[v] = true
		}
	}
}

func (d *dependence) call(in *ir.Instr) {
	for i, param := range in.Callee.Params {
		switch arg := in.Args[i]; {
		case param.Value != nil && d.has(arg):
			d.values[param.Value] = true
		case param.Var != nil && (d.has(arg) || d.vars[param.Var]):
			d.vars[param.Var], d.vars[arg.Path.Var] = true, true
		}
	}
	d.pass(nil, in.Results, d.results[in.Callee])
}
