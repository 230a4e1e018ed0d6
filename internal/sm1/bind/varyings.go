package bind

import (
	"slices"
	"strconv"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/sm1/lower"
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/ir"
)

// link is where one vector of an input or output lives.
type link struct {
	register *ir.Path
	lane     int
	// reversed counts the lanes downwards from w.
	reversed bool
	// attrs declare the register; nil if it takes no declaration.
	attrs *ir.Attrs
}

// lanes returns where the register holds some lanes of the vector.
func (l link) lanes(s ir.Swizzle) ir.Swizzle {
	if l.reversed {
		return ir.Pick(3, 2, 1, 0).Then(s)
	}
	return operand.Shifted(s, l.lane)
}

// linker maps semantics to registers. A link without a register follows an error, or stands for
// an output that goes nowhere.
type linker interface {
	input(v *ir.Var, x ir.Varying) link
	output(v *ir.Var, x ir.Varying) link
	// position adjusts a vertex shader's position before it is stored.
	position(b *ir.Builder, value ir.Operand) ir.Operand
}

// varyings is the state of a unit's inputs and outputs while its paths are lowered.
type varyings struct {
	links   [][]link // by variable ID and slot
	inputs  []*ir.Instr
	outputs []*output
	linker  linker
}

// output collects the lanes that are stored to one register.
type output struct {
	link
	pos   ir.Pos
	mask  ir.Mask // the declared lanes
	lanes [ir.MaxLanes]ir.Operand
	last  *ir.Instr
}

func semanticOf(x ir.Varying) string { return x.Semantic + strconv.Itoa(x.Index) }

// linkVaryings links the inputs that are read, and all outputs.
func (l *pathLowerer) linkVaryings(to linker) {
	l.linker, l.links = to, make([][]link, l.c.NumVars)
	read := map[*ir.Var][]bool{}
	for _, load := range l.floatLoads {
		if p := load.Args[0].Path; p.Var.Storage == ir.Input {
			if read[p.Var] == nil {
				read[p.Var] = make([]bool, p.Var.Type.Slots())
			}
			slot, _ := p.Slot()
			run, isRun := lower.InputRunOf(l.c, load)
			if !isRun {
				run = lower.InputRun{First: slot, Count: 1}
			}
			for i := range run.Count {
				read[p.Var][run.First+i] = true
			}
		}
	}
	for _, v := range l.c.Unit.Vars {
		if read[v] == nil && v.Storage != ir.Output {
			continue
		}
		l.links[v.ID] = make([]link, v.Type.Slots())
		for slot, x := range v.Varyings() {
			switch at := &l.links[v.ID][slot]; {
			case l.c.Failed():
				return
			case v.Storage == ir.Output:
				*at = to.output(v, x)
				l.addOutput(v, x, *at)
			case read[v][slot]:
				*at = to.input(v, x)
				l.addInput(v, x, *at)
			}
		}
	}
	l.checkOutputs()
}

func (l *pathLowerer) addInput(v *ir.Var, x ir.Varying, at link) {
	if at.register == nil {
		return
	}
	lanes := ir.FirstLanes(x.Type.Len()) << at.lane
	if l.limits.Stage == ir.Vertex {
		lanes = operand.AllLanes
	} else if at.register.File == ir.SM1Position {
		lanes &= ir.FirstLanes(2)
	}
	for _, dcl := range l.inputs {
		if dcl.Args[0].Path.Equal(at.register) {
			dcl.Args[0].Swizzle = (dcl.Args[0].Swizzle.Mask() | lanes).Swizzle()
			return
		}
	}
	if l.limits.Stage == ir.Pixel && (at.register.File == ir.SM1Texture || at.register.File == ir.SM1Input && l.limits.Major == 3) {
		at.attrs.AtCentroid = x.Centroid
		at.attrs.Partial = !l.c.Unit.Level9 && l.isPartial(x.Type.Scalar)
	}
	l.inputs = append(l.inputs, l.addDeclaration(ir.SM1Dcl, v.Pos, at.attrs, at.register.Lanes(lanes.Swizzle())))
}

func (l *pathLowerer) isPartial(s ir.Scalar) bool { return IsPartial(l.c.Unit, s) }

// IsPartial reports whether values of a scalar take the _pp modifier.
func IsPartial(u *ir.Unit, s ir.Scalar) bool {
	return u.Target.Stage == ir.Pixel && (u.Options.PartialPrecision || s != ir.F32 && s.In(ir.Singles))
}

func (l *pathLowerer) outputAt(register *ir.Path) *output {
	if i := slices.IndexFunc(l.outputs, func(o *output) bool { return o.register.Equal(register) }); i >= 0 {
		return l.outputs[i]
	}
	return nil
}

func (l *pathLowerer) addOutput(v *ir.Var, x ir.Varying, at link) {
	if at.register == nil {
		return
	}
	out := l.outputAt(at.register)
	if out == nil {
		out = &output{link: at, pos: v.Pos}
		l.outputs = append(l.outputs, out)
	}
	lanes := ir.FirstLanes(x.Type.Len()) << at.lane
	if out.mask&lanes != 0 {
		l.c.Errorf(diag.OverlappingOutput, v.Pos, "two outputs have the semantic %s", semanticOf(x))
	}
	out.mask |= lanes
	switch file := at.register.File; {
	case file == ir.SM1OutColor && out.mask != operand.AllLanes:
		l.c.Errorf(diag.ColorNotVector, v.Pos, "%s must have four components", semanticOf(x))
	case file == ir.SM1OutDepth && x.Type.Len() != 1:
		l.c.Errorf(diag.DepthNotScalar, v.Pos, "%s must be a scalar", x.Semantic)
	case (file == ir.SM1OutFog || out.isPointSize()) && x.Type.Len() != 1:
		l.c.Errorf(diag.OutputNotScalar, v.Pos, "%s must be a scalar", x.Semantic)
	}
}

func (o *output) has(usage ir.SM1Usage) bool {
	return o.attrs != nil && o.attrs.Usage == usage && o.attrs.UsageIndex == 0
}

func (o *output) isPosition() bool {
	return o.register.File == ir.SM1OutPosition || o.has(ir.UsagePosition)
}

func (o *output) isPointSize() bool {
	return o.register.File == ir.SM1OutPointSize || o.has(ir.UsagePointSize)
}

// checkOutputs reports a missing position or colour.
func (l *pathLowerer) checkOutputs() {
	pos := l.c.Unit.EntryPos()
	if l.c.Failed() {
		return
	}
	if l.limits.Stage == ir.Vertex {
		isWholePosition := func(o *output) bool { return o.isPosition() && o.mask == operand.AllLanes }
		if !slices.ContainsFunc(l.outputs, isWholePosition) {
			l.c.Errorf(diag.NoPosition, pos, "a vertex shader must write all four components of the position")
		}
		return
	}
	if l.outputAt(ir.Register(ir.SM1OutColor, 0)) == nil {
		l.c.Errorf(diag.NoColor, pos, "a pixel shader must write all four components of COLOR0")
	}
	for _, o := range l.outputs {
		if p := o.register; p.File == ir.SM1OutColor && p.Index[0].Offset > 0 && l.outputAt(ir.Register(p.File, p.Index[0].Offset-1)) == nil {
			l.c.Errorf(diag.ColorGap, o.pos, "the colour outputs must count from COLOR0 without a gap")
		}
	}
}

func (l *pathLowerer) linkOf(p *ir.Path) link {
	slot, _ := p.Slot()
	return l.links[p.Var.ID][slot]
}

// loadRun reads an input array through the counter that becomes aL.
func (l *pathLowerer) loadRun(in *ir.Instr, run lower.InputRun) {
	links := l.links[in.Args[0].Path.Var.ID][run.First:][:run.Count]
	n, isCounted := lower.CounterOf(run.Loop)
	for i, at := range links {
		if !isCounted || n.Start != 0 || n.Step != 1 || at.register.File != ir.SM1Input ||
			at.register.Index[0].Offset != links[0].register.Index[0].Offset+i {
			l.c.Errorf(diag.NoInstruction, in.Pos, "%v indexes only inputs whose registers follow each other", l.c.Unit.Target)
			return
		}
	}
	index := ir.Index{Offset: links[0].register.Index[0].Offset, Dynamic: n.Param.Use()}
	in.Args[0].Path = &ir.Path{File: ir.SM1Input, Index: []ir.Index{index}}
}

func (l *pathLowerer) loadInput(in *ir.Instr) {
	if run, isRun := lower.InputRunOf(l.c, in); isRun {
		l.loadRun(in, run)
		return
	}
	at := l.linkOf(in.Args[0].Path)
	place := at.register.Lanes(at.lanes(in.Args[0].Swizzle))
	switch b := ir.Before(in); at.register.File {
	case ir.SM1Face: // only its sign is defined
		front := b.Op(ir.Ge, b.Emit(ir.Load, ir.F32.X(place.Len()), place), ir.Number(ir.F32.X(place.Len()), 0))
		if t := in.Type(); t.Scalar != ir.Bool {
			front = b.Op(ir.Select, front, ir.Number(t, 1), ir.Number(t, -1))
		}
		in.Replace(front)
	case ir.SM1Position:
		var read ir.Mask
		for _, user := range l.uses.Of(in.Results[0]) {
			for o := range user.Reads() {
				if o.Value == in.Results[0] {
					read |= place.Swizzle.Then(o.Swizzle).Mask()
				}
			}
		}
		if read&^ir.FirstLanes(2) != 0 {
			l.c.Errorf(diag.PositionLanes, in.Pos, "%v has only x and y of the pixel's position", l.c.Unit.Target)
		}
		in.Args[0] = at.register.Whole()
		for i := range place.Len() {
			in.Args[0].Swizzle = in.Args[0].Swizzle.Append(min(place.Swizzle.At(i), 1))
		}
	default:
		in.Args[0] = place
	}
}

// store notes what is stored to an output. [pathLowerer.storeOutputs] then writes each register once.
func (l *pathLowerer) store(in *ir.Instr) {
	place := in.Args[0]
	if place.Path.Var == nil {
		return
	}
	at := l.linkOf(place.Path)
	if at.register == nil {
		in.Remove()
		return
	}
	out := l.outputAt(at.register)
	value := in.Args[1]
	if s := value.Type().Scalar; s != ir.F32 {
		value = ir.Before(in).Convert(ir.F32, value)
	}
	for i := range place.Len() {
		if lane := &out.lanes[at.lanes(place.Swizzle).At(i)]; analysis.Origin(in.Args[1].Lane(i)).IsUndef(0) {
			*lane = ir.Operand{}
		} else {
			*lane = value.Lane(i)
		}
	}
	if out.last != nil {
		out.last.Remove()
	}
	out.last = in
}

// storeOutputs writes each output register once, with zero in the lanes that must not be left out.
func (l *pathLowerer) storeOutputs() {
	for _, out := range l.outputs {
		b := ir.Before(l.f.Body.Last())
		if b.Pos = out.pos; out.last != nil {
			b = ir.Before(out.last)
			b.Next = out.last.Next()
			out.last.Remove()
		}
		count := 0
		for i, lane := range out.lanes {
			if !lane.Absent() {
				count = i + 1
			}
		}
		if out.isPosition() || out.register.File == ir.SM1OutColor {
			count = ir.MaxLanes
		}
		if count == 0 {
			continue
		}
		parts := make([]ir.Operand, count)
		for i := range parts {
			if parts[i] = out.lanes[i].Resolved(); parts[i].Absent() {
				parts[i] = operand.Floats(0)
			}
		}
		value := b.Vec(parts...)
		if out.isPosition() {
			value = l.linker.position(b, value)
		} else if out.isPointSize() && out.attrs != nil {
			value = value.Splat(ir.MaxLanes)
		}
		place := out.register.Lanes(ir.Identity(value.Len()))
		b.Do(ir.Store, place, value)
		if out.attrs != nil {
			l.addDeclaration(ir.SM1Dcl, out.pos, out.attrs, place)
		}
	}
}
