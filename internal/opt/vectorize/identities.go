package vectorize

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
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
func restoreIdentities(c *pass.Context, f *ir.Func, runs [][]*ir.Instr) []*ir.Instr {
	if c.Unit.Options.IEEEStrict {
		return nil
	}
	r := restorer{c: c, known: map[restoredLane]*ir.Instr{}}
	if c.Unit.Level == ir.Paths && f.Has(ir.Vec) {
		uses := analysis.NewUses(c.Scratch, f)
		for in := range f.Body.Walk() {
			if in.Op == ir.Vec {
				r.restoreCoordinate(in, uses)
			}
		}
	}
	for _, run := range runs {
		r.restoreIn(run)
	}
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
	for i := range run[0].Args {
		at := slices.IndexFunc(run, func(in *ir.Instr) bool { return !sourceOfScaled(in.Args[i].Def()).Absent() })
		if at < 0 {
			continue
		}
		model := run[at].Args[i].Def()
		source, lastLane := sourceOfScaled(model), model
		if model.Parent != run[0].Parent || model.Group == 0 || model.ID >= run[0].ID {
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

// restoreCoordinate makes an offset of zero for the lanes of a texture coordinate that have none.
// One mad then computes two whole coordinates, where each needed a move.
//
//	before                            after
//	%1 = mad f32 %step.y, 2.0, %v.y   %1 = mad f32 %step.y, 2.0, %v.y
//	%2 = vec f32x2 %v.x, %1           %x = mad f32 %step.y, 0.0, %v.x
//	                                  %2 = vec f32x2 %x, %1
func (r *restorer) restoreCoordinate(vec *ir.Instr, uses analysis.Uses) {
	isSample := func(in *ir.Instr) bool { return in.Op.Info().Form == ir.Resource && in.Op.Is(ir.Pure) }
	readers := uses.Of(vec.Results[0])
	if len(vec.Args) != 2 || vec.Precise || !vec.Type().Scalar.In(ir.Singles) || len(readers) == 0 || !isSample(readers[0]) || !isSample(readers[len(readers)-1]) {
		return
	}
	for side, copied := range vec.Args {
		model := vec.Args[1-side].Def()
		if model == nil || model.Parent != vec.Parent || model.Precise || copied.Len() > 1 || copied.Value == nil || model.Type().Lanes > 1 {
			continue
		}
		step, base := stepAndBase(model, copied)
		if base.Absent() || copied.Def() != nil && copied.Def().Parent == model.Parent && copied.Def().ID > model.ID ||
			copied.Def() != nil && copied.Def().Op != ir.Load && len(uses.Of(copied.Value)) < 2 || !r.c.Allow(vec, "restored an offset of zero") {
			continue
		}
		b, zero := ir.After(model), ir.Number(copied.Type(), 0)
		b.Group = 0
		if step.Const != nil {
			vec.Args[side] = b.Op(ir.Add, copied, zero)
		} else {
			vec.Args[side] = b.Op(ir.Mad, step, zero, copied)
		}
		r.added = append(r.added, vec.Args[side].Def())
		return
	}
}

// stepAndBase reads in as base + step * literal, where base is in one register with a given lane.
func stepAndBase(in *ir.Instr, lane ir.Operand) (step, base ir.Operand) {
	isBeside := func(o ir.Operand) bool {
		def, other := o.Def(), lane.Def()
		return sameSource(o, lane) || def != nil && other != nil && def.Group != 0 && def.Group == other.Group
	}
	switch {
	case in.Op == ir.Mad && in.Args[1].Const != nil && isBeside(in.Args[2]):
		return in.Args[0], in.Args[2]
	case (in.Op == ir.Add || in.Op == ir.Sub) && isBeside(in.Args[0]):
		return in.Args[1], in.Args[0]
	case in.Op == ir.Add && isBeside(in.Args[1]):
		return in.Args[0], in.Args[1]
	}
	return step, base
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
		case in.Op == ir.Mad:
			in.Replace(in.Args[2])
		case in.Args[1].Is(-1):
			in.Op, in.Args = ir.Neg, in.Args[:1]
		default:
			in.Replace(in.Args[0])
		}
	}
}
