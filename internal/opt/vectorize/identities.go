package vectorize

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// restoreIdentities puts back a lane such as x * 1 that has folded out of a vector op, where the
// next op would otherwise have to read it from another register. It returns what it has added.
//
//	before                               after
//	%1 = mul[group(1)] f32 %v.x, 2.0     %1 = mul[group(1)] f32 %v.x, 2.0
//	%2 = frac[group(2)] f32 %1           %y = mul[group(1)] f32 %v.y, 1.0
//	%3 = frac[group(2)] f32 %v.y         %2 = frac[group(2)] f32 %1
//	                                     %3 = frac[group(2)] f32 %y
func restoreIdentities(c *pass.Context, f *ir.Func) []*ir.Instr {
	if c.Unit.Options.IEEEStrict {
		return nil
	}
	r := restorer{c: c, known: map[restoredLane]*ir.Instr{}}
	var run []*ir.Instr
	for in := range f.Body.Walk() {
		if in.Group == 0 || !in.Op.Is(ir.PerLane) || !in.Op.IsNeutral() || in.Type().Lanes > 1 {
			continue
		}
		if len(run) > 0 && (run[0].Group != in.Group || run[0].Op != in.Op || run[0].Parent != in.Parent || len(run) == ir.MaxLanes) {
			r.restoreIn(run)
			run = run[:0]
		}
		run = append(run, in)
	}
	r.restoreIn(run)
	return r.added
}

type restorer struct {
	c     *pass.Context
	added []*ir.Instr
	known map[restoredLane]*ir.Instr
}

type restoredLane struct {
	beside *ir.Instr
	lane   ir.Operand
}

func (r *restorer) restoreIn(run []*ir.Instr) {
	for i := 0; len(run) > 1 && i < len(run[0].Args); i++ {
		at := slices.IndexFunc(run, func(in *ir.Instr) bool { return !sourceOfScaled(in.Args[i].Def()).Absent() })
		if at < 0 {
			continue
		}
		model := run[at].Args[i].Def()
		source, lastLane := sourceOfScaled(model), model
		if model.Parent != run[0].Parent || model.Group == 0 || model.Group == run[0].Group || model.ID > run[0].ID {
			continue
		}
		for _, in := range run {
			lane, sign := withoutMinus(in.Args[i])
			op, identity := ir.Mul, sign
			if model.Op == ir.Add && sign > 0 {
				op, identity = ir.Add, 0
			}
			if !sameSource(source, lane) || op != model.Op && !r.c.Profile.FreeSwizzles || !r.c.Allow(in, "restored an identity lane") {
				continue
			}
			key := restoredLane{model, in.Args[i]}
			if r.known[key] == nil {
				lastLane = ir.After(lastLane).Op(op, lane, ir.Number(lane.Type(), identity)).Def()
				r.added, r.known[key] = append(r.added, lastLane), lastLane
			}
			in.Args[i] = r.known[key].Result()
		}
	}
}

// sourceOfScaled returns x where in is a mul, sum or mad of x and literals, or else an absent operand.
func sourceOfScaled(in *ir.Instr) (x ir.Operand) {
	if in == nil || in.Op != ir.Mul && in.Op != ir.Add && in.Op != ir.Sub && in.Op != ir.Mad || in.Precise || !in.Type().Scalar.In(ir.Singles) {
		return x
	}
	for i, a := range in.Args {
		switch {
		case a.Const != nil:
		case !x.Absent() || i == 2:
			return ir.Operand{}
		default:
			x = a
		}
	}
	return x
}

// dropUnmerged removes the restored lanes that have found no partner.
func dropUnmerged(added []*ir.Instr) {
	for _, in := range added {
		switch {
		case in.Parent == nil:
		case in.Args[1].Is(-1):
			in.Op, in.Args = ir.Neg, in.Args[:1]
		default:
			in.Replace(in.Args[0])
		}
	}
}
