package lower

import (
	"iter"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/internal/sm4/signature"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// port is an element of a signature as one function sees it.
type port struct {
	*signature.Element
	file     ir.RegisterFile
	isOutput bool
	// vertices is the length of the array of vertices or control points, if it is in one.
	vertices int
	lanes    ir.Mask // those read or written, within the register
}

// indexRange is a run of ports that a dynamic index picks from.
type indexRange []*port

type ports struct {
	list   []*port
	ranges []indexRange
}

// portOf returns the port for a slot of an input or output.
func (l *function) portOf(v *ir.Var, slot int) *port {
	e := l.signatures.Slots[v.ID][slot]
	file := l.fileOf(v, e)
	if i := slices.IndexFunc(l.ports.list, func(p *port) bool { return p.Element == e && p.file == file }); i >= 0 {
		return l.ports.list[i]
	}
	p := &port{Element: e, file: file, isOutput: v.Storage == ir.Output}
	if v.Rate.IsArrayed() && e.File == 0 {
		p.vertices = v.Type.Len
	}
	l.ports.list = append(l.ports.list, p)
	return p
}

func (l *function) fileOf(v *ir.Var, e *signature.Element) ir.RegisterFile {
	switch stage := l.Unit.Target.Stage; {
	case e.File != 0:
		return e.File
	case v.Storage == ir.Output:
		return ir.SM4Output
	case e.IsPatchData:
		return ir.SM4PatchConstant
	case stage == ir.Hull && v.Rate == ir.PerOutputPoint && !l.passesThrough:
		return ir.SM4OutputPoint
	case stage == ir.Domain || l.Role == ir.PatchConstant:
		return ir.SM4InputPoint
	}
	return ir.SM4Input
}

// register returns the port's register, within a vertex if it has any.
func (p *port) register(vertex ir.Index) *ir.Path {
	path := &ir.Path{File: p.file}
	path.Notes.Precision = cblayout.Precision(p.Type)
	if p.vertices > 0 {
		path = path.With(vertex)
	}
	if p.File == 0 {
		path = path.At(int(p.Register))
	}
	return path
}

func (p *port) use(lanes ir.Mask) {
	p.lanes |= lanes << p.Lane
	if p.file != ir.SM4OutputPoint {
		p.Used |= p.lanes
	}
}

// declareEveryInput declares the inputs that nothing reads too, as fxc does for a geometry shader.
// Only a range has just the lanes in use.
func (l *function) declareEveryInput() {
	indexed := slices.Concat(l.ports.ranges...)
	for _, v := range l.Unit.Vars {
		if v.Storage != ir.Input {
			continue
		}
		for slot := range l.signatures.Slots[v.ID] {
			if p := l.portOf(v, slot); !slices.Contains(indexed, p) {
				p.lanes = p.Mask
			}
		}
	}
}

// inputLoad is a load of some lanes of an input.
type inputLoad struct {
	*function
	b      *ir.Builder
	v      *ir.Var
	vertex ir.Index
	lanes  ir.Mask
}

// loadInput is absent after an error.
func (l *function) loadInput(b *ir.Builder, p *ir.Path, lanes ir.Mask) ir.Operand {
	if _, inRange := p.Slot(); !inRange {
		return ir.Undef(p.Type().Vector.Scalar.X(lanes.Len()))
	}
	load, t, steps := inputLoad{function: l, b: b, v: p.Var, lanes: lanes}, p.Var.Type, p.Index
	if p.Var.Rate.IsArrayed() {
		load.vertex, t, steps = steps[0], t.Elem, steps[1:]
	}
	return load.from(t, 0, steps)
}

// from loads what steps lead to within t, which starts at a slot.
func (l inputLoad) from(t *ir.Type, slot int, steps []ir.Index) ir.Operand {
	for len(steps) > 0 && steps[0].IsConst() {
		inner, first := t.Step(steps[0].Offset)
		t, slot, steps = inner, slot+first, steps[1:]
	}
	if len(steps) == 0 {
		p := l.portOf(l.v, slot)
		p.use(l.lanes)
		return l.read(p, p.register(l.vertex), t.Vector.Scalar)
	}
	if run := l.indexRange(t, slot, steps[0].Dynamic); run != nil {
		row, register := address{constant: int(run[0].Register), keepsSums: true}, run[0].register(l.vertex)
		row.walkSlots(t, steps, 1)
		return l.read(run[0], register.Prefix(len(register.Index)-1).With(row.index(l.b)), t.Innermost().Vector.Scalar)
	}
	// The candidates are not in consecutive registers, so each is loaded and one selected.
	indexer := edit.Indexer{Context: l.Context}
	return indexer.Pick(l.b, steps[0].Dynamic, t.Len, func(i int) ir.Operand {
		return l.from(t.Elem, slot+i*t.Elem.Slots(), steps[1:])
	})
}

func (l inputLoad) read(p *port, register *ir.Path, s ir.Scalar) ir.Operand {
	cell := registerCell{register, p.Lane}
	if p.SystemValue == sm4info.SystemIsFrontFace && s.In(ir.Floats) { // Direct3D 9's VFACE
		one := ir.Number(s.X(1), 1)
		return l.b.Op(ir.Select, readCell(l.b, cell, ir.Bool, l.lanes, false), one, ir.Number(one.Type(), -1))
	}
	// As in fxc, a bool from another stage is trusted to be all ones or zero.
	return readCell(l.b, cell, s, l.lanes, l.Unit.Target.Stage == ir.Vertex)
}

// indexRange declares that the vectors of t are indexed, and returns their ports. It is nil if
// their registers cannot be.
func (l inputLoad) indexRange(t *ir.Type, slot int, index ir.Operand) indexRange {
	if t.Innermost().Kind == ir.StructKind {
		return nil
	}
	var run indexRange
	for i := range t.Slots() {
		p := l.portOf(l.v, slot+i)
		if run = append(run, p); p.Name != 0 && p.IsPatchData && !l.Unit.Options.Relaxed {
			l.Errorf(diag.InvalidSignature, l.b.Pos, "Input array signature parameter %s cannot be indexed dynamically (--relaxed allows it)", p.Semantic)
		}
		if p.SystemValue != 0 || p.File != 0 || p.Register != run[0].Register+int32(i) || p.Lane != run[0].Lane || p.Interpolation != run[0].Interpolation {
			return nil
		}
	}
	if l.ports.sharesRegisters(run) || (l.Unit.Target.Stage != ir.Hull && !l.hasEqualMasks(run, slot, index)) {
		return nil
	}
	for _, p := range run {
		p.use(l.lanes)
	}
	l.ports.addRange(run)
	return run
}

// neighbours yields the variables and slots of the other inputs that share a port's register.
func (l *function) neighbours(p *port) iter.Seq2[*ir.Var, int] {
	return func(yield func(*ir.Var, int) bool) {
		for _, v := range l.Unit.Vars {
			if v.Storage != ir.Input {
				continue
			}
			for slot, e := range l.signatures.Slots[v.ID] {
				if e != p.Element && e.Register == p.Register && l.fileOf(v, e) == p.file && !yield(v, slot) {
					return
				}
			}
		}
	}
}

// hasEqualMasks reports whether all registers of a run, which starts at a slot, will declare the same
// lanes. Direct3D demands that of a range, except in a hull shader.
// Where fxc surely breaks the rule, it is an error as there.
func (l inputLoad) hasEqualMasks(run indexRange, first int, index ir.Operand) bool {
	masks, isAsInFxc := make([]ir.Mask, len(run)), l.v.Indexed && isUnknown(index)
	for i, p := range run {
		isAsInFxc = isAsInFxc && l.v.UsedByFxc(first+i)
		for v, slot := range l.neighbours(p) {
			e := l.signatures.Slots[v.ID][slot]
			switch {
			case l.Unit.Target.Stage == ir.Geometry: // which declares every input
				masks[i] |= e.Mask
			case e.Used != 0:
				masks[i] |= e.Used
				isAsInFxc = isAsInFxc && v.UsedByFxc(slot) && (v == l.v || !v.Indexed)
			}
		}
	}
	if slices.Min(masks) == slices.Max(masks) {
		return true
	}
	if isAsInFxc && !l.Unit.Options.Relaxed {
		l.Errorf(diag.FailsValidation, l.b.Pos, "input %s cannot be indexed dynamically, as other inputs share only some of its registers", run[0].Semantic).
			Help("give its elements four components, declare it last, or use --relaxed")
	}
	return false
}

// isUnknown reports whether an index is a plain input or uniform, which no compiler can fold.
func isUnknown(index ir.Operand) bool {
	def := analysis.Origin(index).Def()
	if def != nil && def.Op == ir.Convert && def.Args[0].Type().Scalar != ir.Bool {
		def = analysis.Origin(def.Args[0]).Def()
	}
	if def == nil || def.Op != ir.Load {
		return false
	}
	from := def.Args[0].Path
	return from.Var == nil && from.File.Info().ReadOnly && from.File != ir.SM4ImmediateBuffer
}

// sharesRegisters reports whether a range has other lanes of a run's registers. No register can be in two ranges.
func (ps *ports) sharesRegisters(run indexRange) bool {
	first, last := run[0], run[len(run)-1]
	return slices.ContainsFunc(slices.Concat(ps.ranges...), func(p *port) bool {
		return p.file == first.file && p.Register >= first.Register && p.Register <= last.Register && p.Lane != first.Lane
	})
}

// declareNeighbours keeps the masks of a range's registers equal where an input among them is no longer read.
func (l *function) declareNeighbours() {
	if l.Unit.Target.Stage == ir.Hull {
		return
	}
	for _, p := range slices.Concat(l.ports.ranges...) {
		for v, slot := range l.neighbours(p) {
			other := l.portOf(v, slot)
			other.lanes |= other.Used
		}
	}
}

// addRange joins a range with those that it overlaps, as declared ones must not.
func (ps *ports) addRange(run indexRange) {
	ps.ranges = slices.DeleteFunc(ps.ranges, func(other indexRange) bool {
		if !slices.ContainsFunc(other, func(p *port) bool { return slices.Contains(run, p) }) {
			return false
		}
		run = slices.Concat(run, other)
		slices.SortFunc(run, func(a, b *port) int { return int(a.Register - b.Register) })
		run = slices.Compact(run)
		return true
	})
	ps.ranges = append(ps.ranges, run)
}

// storeOutput writes the lanes that are defined.
func (l *function) storeOutput(b *ir.Builder, to, value ir.Operand) {
	slot, inRange := to.Path.Slot()
	var lanes, picks ir.Swizzle
	for i := range to.Len() {
		if !analysis.Origin(value.Lane(i)).IsUndef(0) {
			lanes, picks = lanes.Append(to.Swizzle.At(i)), picks.Append(i)
		}
	}
	if !inRange || lanes == 0 {
		return
	}
	p := l.portOf(to.Path.Var, slot)
	p.use(lanes.Mask())
	if value = value.Pick(picks); p.IsPatchData && p.Name != 0 {
		value = limitFactor(b, value, l.Unit.Stage.MaxTessFactor)
	}
	writeCell(b, registerCell{p.register(ir.Index{}), p.Lane}, lanes, value)
}

// limitFactor applies [maxtessfactor], which the bytecode's declaration only promises.
func limitFactor(b *ir.Builder, factor ir.Operand, limit float32) ir.Operand {
	if def := analysis.Origin(factor).Def(); limit == 0 || def != nil && def.Op == ir.Sat {
		return factor
	}
	return b.Op(ir.Min, factor, ir.Number(factor.Type(), float64(limit)))
}

// loadedRegister returns the lane of a register that one lane is a plain load of. It is absent if there is none.
func loadedRegister(lane ir.Operand) ir.Operand {
	if lane = analysis.Origin(lane); lane.Def() != nil && lane.Def().Op == ir.Load {
		return lane.Def().Args[0].Pick(lane.Swizzle)
	}
	if lane.Path == nil {
		return ir.Operand{}
	}
	return lane
}

// lowerEval makes an evaluation read input registers, one instruction for each.
func (l *function) lowerEval(in *ir.Instr) {
	var runs []ir.Operand
	for i := range in.Args[0].Len() {
		lane := loadedRegister(in.Args[0].Lane(i))
		if lane.Absent() || lane.Path.File != ir.SM4Input {
			l.Errorf(diag.EvalNotOnInput, in.Pos, "attribute evaluation can only be done on values taken directly from inputs")
			return
		}
		if n := len(runs) - 1; n >= 0 && runs[n].Path.Equal(lane.Path) {
			runs[n], _ = ir.Join(runs[n], lane)
		} else {
			runs = append(runs, lane)
		}
		if e := l.inputAt(lane); e != nil && e.SystemValue == sm4info.SystemPosition {
			l.Errorf(diag.EvalOfPosition, in.Pos, "attribute evaluation cannot be done on %s", strings.ToUpper(e.Semantic))
		}
	}
	if in.Type().Len() != in.Args[0].Len() {
		l.Errorf(diag.NoCode, in.Pos, "%v must have the width of its operand", in.Op)
		return
	}
	b := ir.Before(in)
	for i, run := range runs {
		t := in.Type().Scalar.X(run.Len())
		switch p := l.inputAt(run); {
		case p == nil || p.Interpolation != ir.SM4Constant:
			runs[i] = b.Emit(in.Op, t, run, in.Arg(1))
		case l.Unit.Options.Relaxed: // it has one value everywhere
			runs[i] = b.Emit(ir.Load, t, run)
		default:
			l.Errorf(diag.FailsValidation, in.Pos, "attribute evaluation cannot be done on %s, which is not interpolated", p.Semantic).
				Help("read the input itself, or use --relaxed")
			return
		}
	}
	in.Replace(b.Vec(runs...))
}

func (l *function) inputAt(lane ir.Operand) *port {
	for _, p := range l.ports.list {
		if p.file == ir.SM4Input && int(p.Register) == lane.Path.Index[0].Offset && p.Mask.Has(lane.Swizzle.At(0)) {
			return p
		}
	}
	return nil
}
