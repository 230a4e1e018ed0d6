package lower

import (
	"cmp"
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

func declare(b *ir.Builder, op ir.Op, attrs ir.SM4Attrs, args ...ir.Operand) *ir.Instr {
	in := b.Do(op, args...)
	if attrs != (ir.SM4Attrs{}) {
		in.Attrs = &ir.Attrs{SM4Attrs: attrs}
	}
	return in
}

// declareAll starts the entry function with the unit's declarations, and then its own.
func (l *function) declareAll() {
	b := top(l.Func)
	l.declareTessellation(b)
	if len(l.tables.rows) > 0 {
		rows := make([]ir.Operand, len(l.tables.rows))
		for i, row := range l.tables.rows {
			rows[i] = ir.Literal(ir.U32, row[:]...)
		}
		b.Do(ir.SM4DclImmediateConstantBuffer, rows...)
	}
	bindings := sm4info.Of(l.Unit).Reflection.Bindings
	for _, file := range [...]ir.RegisterFile{ir.SM4ConstantBuffer, ir.SM4Sampler, ir.SM4Resource, ir.SM4UAV} {
		for i := range bindings {
			if key := keyOf(&bindings[i]); key.file == file {
				l.declareBinding(b, l.bindings[key])
			}
		}
	}
	l.declarePhase(b)
	l.declareShared(b)
}

func (l *function) declareTessellation(b *ir.Builder) {
	attrs := l.Unit.Stage
	switch l.Unit.Target.Stage {
	case ir.Domain:
		b.Do(ir.SM4DclInputControlPointCount, number(l.inputPoints()))
		declare(b, ir.SM4DclTessDomain, ir.SM4Attrs{TessDomain: attrs.Domain})
	case ir.Hull:
		b.Do(ir.SM4DclInputControlPointCount, number(max(l.inputPoints(), 1)))
		b.Do(ir.SM4DclOutputControlPointCount, number(attrs.OutputPoints))
		declare(b, ir.SM4DclTessDomain, ir.SM4Attrs{TessDomain: attrs.Domain})
		declare(b, ir.SM4DclTessPartitioning, ir.SM4Attrs{Partitioning: attrs.Partitioning})
		declare(b, ir.SM4DclTessOutputPrimitive, ir.SM4Attrs{TessTopology: attrs.OutputTopology})
		if attrs.MaxTessFactor != 0 {
			b.Do(ir.SM4DclHSMaxTessFactor, ir.Number(ir.F32.X(1), float64(attrs.MaxTessFactor)))
		}
	}
}

// declaredRegisters returns a binding's range, or before shader model 5.1 each of its used slots.
func (l *function) declaredRegisters(d *binding) []*ir.Path {
	file, slot := d.Kind.File(), int(d.Slot)
	switch {
	case l.Unit.Target.HasRanges() && (d.Count == 0 || d.Count == math.MaxUint32):
		return []*ir.Path{ir.Register(file, int(d.ID), slot, -1)}
	case l.Unit.Target.HasRanges():
		return []*ir.Path{ir.Register(file, int(d.ID), slot, slot+int(d.Count)-1)}
	}
	var registers []*ir.Path
	for i := range int(d.Count) {
		if d.variable == nil || d.variable.UsedLanes(i) != 0 {
			registers = append(registers, ir.Register(file, slot+i))
		}
	}
	return registers
}

func (l *function) declareBinding(b *ir.Builder, d *binding) {
	attrs := ir.SM4Attrs{Space: d.Space}
	for _, register := range l.declaredRegisters(d) {
		switch {
		case d.Kind == sm4info.BindCBuffer:
			rows := max(d.rows, 1)
			attrs.DynamicIndexed = d.isIndexed
			if l.Unit.Target.HasRanges() {
				declare(b, ir.SM4DclConstantBuffer, attrs, register.Whole(), number(rows))
			} else {
				declare(b, ir.SM4DclConstantBuffer, attrs, register.At(rows).Whole())
			}
		case d.Kind == sm4info.BindTBuffer:
			attrs.Returns = [...]ir.SM4Return{ir.ReturnsMixed, ir.ReturnsMixed, ir.ReturnsMixed, ir.ReturnsMixed}
			declare(b, ir.SM4DclResource, attrs, register.Whole()).Attrs.Dim = ir.DimBuffer
		case d.Kind == sm4info.BindSampler:
			attrs.Comparison = d.Comparison
			declare(b, ir.SM4DclSampler, attrs, register.Whole())
		case d.variable != nil:
			declareView(b, d, attrs, register.Whole())
		}
	}
}

func declareView(b *ir.Builder, d *binding, attrs ir.SM4Attrs, register ir.Operand) {
	t := d.variable.Type.Innermost()
	class := t.Object.Kind
	typed, raw, structured := ir.SM4DclResource, ir.SM4DclResourceRaw, ir.SM4DclResourceStructured
	if class.IsUAV() {
		typed, raw, structured = ir.SM4DclUAVTyped, ir.SM4DclUAVRaw, ir.SM4DclUAVStructured
		attrs.Coherent, attrs.Ordered, attrs.Counter = d.variable.Coherent, class.IsOrdered(), d.Kind == sm4info.BindRWStructuredCounter
	}
	switch class.Dim() {
	case ir.DimRaw:
		declare(b, raw, attrs, register)
	case ir.DimStructured:
		declare(b, structured, attrs, register, number(int(d.Samples)))
	default:
		attrs.Returns, attrs.Samples = cblayout.Returns(t), uint8(t.Object.Samples)
		declare(b, typed, attrs, register).Attrs.Dim = class.Dim()
	}
}

// declarePhase declares what belongs to one function, in fxc's order.
func (l *function) declarePhase(b *ir.Builder) {
	l.declareNeighbours()
	list := l.ports.settle(l.Unit.Target.Stage)
	l.checkConservativeDepth(list)
	for _, p := range list {
		if !p.isOutput {
			l.declarePort(b, p)
		}
	}
	isGeometry := l.Unit.Target.Stage == ir.Geometry
	if !isGeometry {
		l.declareOutputs(b, list, 0)
	}
	for _, run := range l.ports.ranges {
		if len(run) > 1 {
			b.Do(ir.SM4DclIndexRange, run[0].declared(), number(len(run)))
		}
	}
	for n, v := range l.arrays {
		b.Do(ir.SM4DclIndexableTemp, ir.Register(ir.SM4IndexableTemp, n, v.Type.Slots()*rowsPerSlot(v.Type)).Whole(), number(ir.MaxLanes))
	}
	if isGeometry {
		l.declareStreams(b, list)
	}
}

// checkConservativeDepth refuses a bound on the depth of a position that may lie outside the primitive.
func (l *function) checkConservativeDepth(list []*port) {
	isBound := func(p *port) bool { return p.file == ir.SM4DepthGE || p.file == ir.SM4DepthLE }
	isPerSample := func(p *port) bool { return p.Interpolation >= ir.SM4LinearSample || p.Name == ir.NameSampleIndex }
	isAtCentre := func(p *port) bool { return p.Name == ir.NamePosition && p.Interpolation == ir.SM4NoPerspective }
	if slices.ContainsFunc(list, isBound) && slices.ContainsFunc(list, isAtCentre) && !slices.ContainsFunc(list, isPerSample) {
		l.Errorf(diag.FailsValidation, l.Pos, "with SV_DepthGreaterEqual or SV_DepthLessEqual, SV_Position must be centroid, or the shader must run for each sample")
	}
}

// The orders in which fxc declares the files of inputs and outputs.
var (
	fileOrder = [...]ir.RegisterFile{
		ir.SM4OutputPointID, ir.SM4PatchConstant, ir.SM4DomainPoint, ir.SM4PrimitiveID, ir.SM4Input, ir.SM4InputPoint, ir.SM4OutputPoint,
		ir.SM4ThreadIndex, ir.SM4GroupID, ir.SM4ThreadInGroup, ir.SM4ThreadID, ir.SM4InputCoverage, ir.SM4InnerCoverage,
		ir.SM4Output, ir.SM4OutputCoverage, ir.SM4Depth, ir.SM4DepthGE, ir.SM4DepthLE, ir.SM4StencilRef,
	}
	geometryFileOrder = [...]ir.RegisterFile{ir.SM4Input, ir.SM4GSInstanceID, ir.SM4PrimitiveID, ir.SM4Output}
)

// settle gives the ports of each index range the same lanes, and returns those in use by register.
func (ps *ports) settle(stage ir.Stage) []*port {
	for _, run := range ps.ranges {
		var lanes ir.Mask
		for _, p := range run {
			lanes |= p.lanes >> p.Lane
		}
		for _, p := range run {
			p.lanes |= lanes << p.Lane
		}
	}
	list := slices.DeleteFunc(slices.Clone(ps.list), func(p *port) bool { return p.lanes == 0 })
	order := fileOrder[:]
	if stage == ir.Geometry {
		order = geometryFileOrder[:]
	}
	slices.SortFunc(list, func(a, b *port) int {
		byFile := slices.Index(order, a.file) - slices.Index(order, b.file)
		return cmp.Or(byFile, cmp.Compare(a.Register, b.Register), cmp.Compare(a.Row.Lane, b.Row.Lane))
	})
	// Where a hull shader passes its control points through, an input and an output are one register.
	// The elements of a row are declared together too.
	merged := list[:0]
	for _, p := range list {
		if n := len(merged) - 1; n >= 0 && merged[n].file == p.file && merged[n].Register == p.Register && merged[n].Row.Lane == p.Row.Lane && merged[n].Stream == p.Stream {
			merged[n].lanes |= p.lanes
		} else {
			merged = append(merged, p)
		}
	}
	return merged
}

// declared returns the port as the operand of a declaration.
func (p *port) declared() ir.Operand {
	register := p.register(ir.Index{Offset: p.vertices})
	switch p.File {
	case 0, ir.SM4DomainPoint, ir.SM4ThreadID, ir.SM4GroupID, ir.SM4ThreadInGroup:
		return register.Lanes(p.lanes.Swizzle())
	}
	return register.Whole()
}

func (l *function) declarePort(b *ir.Builder, p *port) {
	attrs := ir.SM4Attrs{SystemValue: p.Name}
	plain, interpreted, generated := ir.SM4DclInput, ir.SM4DclInputSIV, ir.SM4DclInputSGV
	switch {
	case p.isOutput:
		plain, interpreted, generated = ir.SM4DclOutput, ir.SM4DclOutputSIV, ir.SM4DclOutputSGV
	case l.Unit.Target.Stage == ir.Pixel && p.File == 0:
		plain, interpreted, generated = ir.SM4DclInputPS, ir.SM4DclInputPSSIV, ir.SM4DclInputPSSGV
		attrs.Interpolate = p.Interpolation
	}
	switch {
	case p.Name == 0:
		declare(b, plain, attrs, p.declared())
	case p.IsGenerated:
		declare(b, generated, attrs, p.declared())
	default:
		declare(b, interpreted, attrs, p.declared())
	}
}

func (l *function) declareOutputs(b *ir.Builder, list []*port, stream int) {
	for _, p := range list {
		if p.isOutput && int(p.Stream) == stream {
			l.declarePort(b, p)
		}
	}
}

func (l *function) declareStreams(b *ir.Builder, list []*port) {
	u := l.Unit
	if u.Stage.Instances > 0 && u.Target.Model() >= 50 {
		b.Do(ir.SM4DclGSInstances, number(u.Stage.Instances))
	}
	if i := slices.IndexFunc(u.Vars, func(v *ir.Var) bool { return v.Storage == ir.Input && v.Primitive != ir.NoPrimitive }); i >= 0 {
		declare(b, ir.SM4DclInputPrimitive, ir.SM4Attrs{Primitive: u.Vars[i].Primitive})
	} else if points := l.inputPoints(); points > 0 {
		declare(b, ir.SM4DclInputPrimitive, ir.SM4Attrs{PatchPoints: uint8(points)})
	}
	for _, v := range u.Vars {
		if v.Storage != ir.Output || v.Primitive == ir.NoPrimitive {
			continue
		}
		if u.Target.Model() >= 50 {
			b.Do(ir.SM4DclStream, ir.Register(ir.SM4Stream, v.Stream).Whole())
		}
		declare(b, ir.SM4DclOutputTopology, ir.SM4Attrs{Primitive: v.Primitive})
		l.declareOutputs(b, list, v.Stream)
	}
	b.Do(ir.SM4DclMaxOut, number(u.Stage.MaxVertexCount))
}
