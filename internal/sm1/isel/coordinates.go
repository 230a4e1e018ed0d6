package isel

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/rules"
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/ir"
)

// FormCoordinates builds a vector with one mad, in place of moves and arithmetic on some of its lanes.
// The mad may flush a copied lane, or spread an infinity to another lane as NaN. So it is only for a vector
// that dots and texture reads take whole: they flush it themselves, and have no use for an infinite lane.
//
//	before                           after
//	%1 = sm1.add f32 -t0.x, 1.0      %2 = sm1.mad f32x2 t0.xy, (-1.0, 1.0), (1.0, 0.0)
//	%2 = vec f32x2 %1, t0.y          %3 = sm1.texld f32x4 %2, s0
//	%3 = sm1.texld f32x4 %2, s0
func FormCoordinates(c *pass.Context, f *ir.Func) {
	if c.Unit.Options.IEEEStrict {
		return
	}
	m := newCombiner(c, f, &CombineRules)
	for in := range f.Body.Walk() {
		if in.Op == ir.Vec && in.Type().Lanes > 1 && !in.Precise && m.isTakenWhole(in) {
			m.formCoordinate(in)
		}
	}
}

func (m *combiner) isTakenWhole(vec *ir.Instr) bool {
	v := vec.Results[0]
	for _, user := range m.users.Of(v) {
		isDot := user.Op == ir.SM1Dp3 || user.Op == ir.SM1Dp4
		isSample := isRead(user) && user.Op != ir.SM1TexKill
		readsPart := func(o ir.Operand) bool { return o.Value == v && o.Swizzle.Mask().Len() < v.Type.Len() }
		if (!isDot && !isSample) || user.Precise || slices.ContainsFunc(user.Args, readsPart) {
			return false
		}
	}
	return true
}

// affineLane is one lane as factor * scale + addend. The scale is a literal, and is zero where the factor is absent.
type affineLane struct {
	factor ir.Operand
	scale  float64
	addend ir.Operand
}

func scaled(factor ir.Operand, scale float64, addend ir.Operand) affineLane {
	if factor.Mod&ir.NegMod != 0 {
		factor, scale = rules.Negate(factor), -scale
	}
	return affineLane{factor, scale, addend}
}

// affineForms lists the ways to compute a lane of a vec, and returns the instruction that those make needless.
func (m *combiner) affineForms(vec *ir.Instr, lane ir.Operand) (forms []affineLane, absorbed *ir.Instr) {
	zero, def := operand.Floats(0), m.private(vec, lane)
	if lane.Const != nil {
		return []affineLane{{addend: lane}}, nil
	}
	if def == nil || def.Saturate || def.Precise || def.Attrs != nil {
		return []affineLane{scaled(lane, 1, zero), {addend: lane}}, nil
	}
	arg := func(i int) ir.Operand { return operand.Through(lane, i) }
	for side := range 2 {
		switch {
		case def.Op == ir.SM1Mov && side == 0:
			forms = append(forms, scaled(arg(0), 1, zero), affineLane{addend: arg(0)})
		case def.Op == ir.SM1Add:
			forms = append(forms, scaled(arg(side), 1, arg(1-side)))
		case def.Op == ir.SM1Mul && operand.IsNumber(arg(1-side)):
			forms = append(forms, scaled(arg(side), operand.LiteralLane(arg(1-side), 0), zero))
		case def.Op == ir.SM1Mad && operand.IsNumber(arg(1-side)):
			forms = append(forms, scaled(arg(side), operand.LiteralLane(arg(1-side), 0), arg(2)))
		}
	}
	return forms, def
}

func (m *combiner) formCoordinate(vec *ir.Instr) {
	forms := make([][]affineLane, vec.Type().Len())
	var absorbed []*ir.Instr
	var moved []ir.Operand // a lane of each register that has to be copied
	for i := range forms {
		lane := analysis.Part(vec, i)
		var def *ir.Instr
		forms[i], def = m.affineForms(vec, lane)
		isMoved := func(o ir.Operand) bool { return operand.ShareRegister(o, lane) }
		switch {
		case lane.IsUndef(0):
			return
		case def != nil && !slices.Contains(absorbed, def):
			absorbed = append(absorbed, def)
		case def == nil && (lane.Value == nil || m.Uses.Of(lane.Value) > 1) && !slices.ContainsFunc(moved, isMoved):
			moved = append(moved, lane)
		}
	}
	if len(absorbed)+len(moved) < 2 {
		return
	}
	args := m.chooseForms(forms, nil)
	if args == nil || !m.c.Allow(vec, "form-coordinate") {
		return
	}
	m.Uses.Drop(vec)
	vec.Op, vec.Args = ir.SM1Mad, args
	m.Uses.Add(vec)
	for _, def := range absorbed {
		m.Uses.Drop(def)
		def.Remove()
	}
}

// chooseForms picks a form for each lane after those chosen, and returns the operands of the mad, or nil.
func (m *combiner) chooseForms(forms [][]affineLane, chosen []affineLane) []ir.Operand {
	if len(chosen) == len(forms) {
		return m.madOf(chosen)
	}
	for _, form := range forms[len(chosen)] {
		if args := m.chooseForms(forms, append(chosen, form)); args != nil {
			return args
		}
	}
	return nil
}

func (m *combiner) madOf(lanes []affineLane) []ir.Operand {
	at := slices.IndexFunc(lanes, func(l affineLane) bool { return !l.factor.Absent() })
	if at < 0 || lanes[at].factor.Const != nil {
		return nil
	}
	filler := lanes[at].factor
	isUniform := operand.InFile(filler, ir.SM1Const)
	var factors, addends []ir.Operand
	var scales []float64
	for _, l := range lanes {
		if l.factor.Absent() {
			if filler.Path == nil || (isUniform && m.c.Unit.Preshader != nil) { // a computed value may have met a pole
				return nil
			}
			l.factor = filler
		}
		factors, scales, addends = append(factors, l.factor), append(scales, l.scale), append(addends, l.addend)
	}
	args := []ir.Operand{operand.Joined(factors...), operand.Floats(scales...), operand.Joined(addends...)}
	isUnreadable := func(o ir.Operand) bool { return o.Absent() || !encodable(m.limits, o) || operand.IsRelative(o) }
	if slices.ContainsFunc(args, isUnreadable) {
		return nil
	}
	// An offset from a uniform needs a copy of the scales, which all such offsets share.
	if !FitsPorts(m.limits, args) && (!isUniform || args[2].Const != nil || !FitsPorts(m.limits, args[1:])) {
		return nil
	}
	return args
}
