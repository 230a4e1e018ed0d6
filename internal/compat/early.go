package compat

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/opt"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// fold is the generic pass with fxc's warnings. It leaves what fxc still binds or refuses.
func fold(c *pass.Context, f *ir.Func) {
	if f.Has(ir.Loop) {
		warnOfBrokenLoops(c, f)
	}
	foldGuard(c).Fold(c, f)
}

func foldGuard(c *pass.Context) opt.Guard {
	keeps := func(in *ir.Instr) bool {
		switch p := in.Arg(0).Path; {
		case len(in.Blocks) > 0: // a call keeps its interface in use, whatever it returns
			return in.Attr().Hint == ir.HintDispatch
		case in.Op == ir.Select: // under -Od, c ? a : a binds what c reads
			return c.Unit.Options.Optimize == ir.Od && in.Args[1].Value != nil
		case in.Op == ir.Load && p.Var != nil && p.Var.Storage == ir.Constant && analysis.InRange(p):
			return c.Unit.Options.Optimize == ir.Od // fxc then binds what the index of any table reads
		}
		return true // an index out of range is for diagnose to report
	}
	return opt.Guard{Keeps: keeps, Folding: func(in *ir.Instr) { warnOfDomain(c, in) }}
}

// cse reads a UAV back under -Od, as fxc does.
func cse(c *pass.Context, f *ir.Func) {
	keeps := func(load *ir.Instr) bool {
		object, _ := load.Args[0].Path.Object()
		return object != nil && c.Unit.Options.Optimize == ir.Od
	}
	opt.Guard{Keeps: keeps}.CSE(c, f)
}

func deadLanes(c *pass.Context, f *ir.Func) { opt.Guard{Keeps: isDiagnosed}.DeadLanes(c, f) }

func dce(c *pass.Context, u *ir.Unit) { opt.Guard{Keeps: isDiagnosed}.DCE(c, u) }

func isDiagnosed(in *ir.Instr) bool { return isErrorEvenIfUnused(in) || mayRace(in) }

// isErrorEvenIfUnused reports whether fxc refuses an instruction before it finds that nothing needs it.
func isErrorEvenIfUnused(in *ir.Instr) bool {
	switch in.Op {
	case ir.Load, ir.Store:
		p := in.Args[0].Path
		assignsAnyLane := in.Op == ir.Store && analysis.IndexesSpread(in)
		return p.Var != nil && (!analysis.InRange(p) || assignsAnyLane)
	case ir.Div, ir.Rem:
		return in.Type().Scalar.In(ir.Ints) && dividesByZero(in)
	case ir.Loop:
		return len(in.Args) > 0 && !analysis.Leaves(in.Blocks[0], true)
	}
	return false
}

// mayRace reports whether in writes groupshared memory. A race on it is an error even if nothing reads it.
func mayRace(in *ir.Instr) bool {
	if in.Op != ir.Store && in.Op != ir.Copy {
		return false
	}
	v := in.Args[0].Path.Var
	return v != nil && v.Storage == ir.Shared
}
