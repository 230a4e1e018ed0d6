package fx

import (
	"cmp"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/internal/format/states"
	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/fxinfo"
)

// An fx_4 or fx_5 file is a header; a pool of types, values, strings and code; and then the buffers,
// objects, interfaces and techniques, which point into it.

type variableCounts struct{ Buffers, Numbers, Objects uint32 }

type fx4Header struct {
	// Shared counts what a child effect takes from its pool.
	Local, Shared                                     variableCounts
	Techniques, PoolSize, Strings, Resources          uint32
	DepthStencils, Blends, Rasterizers, Samplers      uint32
	RenderTargets, DepthViews, Shaders, InlineShaders uint32
}

type fx5Header struct{ Groups, UnorderedViews, Interfaces, InterfaceElements, ClassElements uint32 }

// The flags of buffers and variables.
const (
	isTextureBuffer = 1
	isSingleBuffer  = 2
	hasOwnOffset    = 4
)

// What a state is assigned.
const (
	assignsConstant = iota + 1
	assignsParameter
	assignsElement
	assignsByParameter
	assignsByExpression
	assignsExpression
	assignsShader
	assignsBoundShader
)

const (
	globalsName = "$Globals"
	mostStreams = 4
)

type fx4Writer struct {
	*effect
	fx4Header
	more         fx5Header
	isFX5        bool
	pool, stream wire.Writer
	types        map[*ir.Type]uint32
	implements   map[string][]string
	rules        *cblayout.Rules
}

func writeFX4(e *effect) []byte {
	w := &fx4Writer{
		effect: e, isFX5: e.unit.Target.Major == 5, types: map[*ir.Type]uint32{},
		implements: map[string][]string{}, rules: cblayout.ConstantBuffer(),
	}
	for _, class := range e.Classes {
		w.implements[class.Name] = class.Implements
	}
	w.pool.Words(0)
	buffers := w.constantBuffers()
	w.variables(buffers, false, &w.Local)
	w.variables(buffers, true, &w.Shared)
	switch {
	case w.isFX5:
		w.interfacesAndGroups()
	case len(e.Groups)+len(e.Interfaces) > 0:
		e.fail("%v has no groups and no interfaces", e.unit.Target)
	default:
		w.techniques(e.Techniques)
	}
	w.PoolSize = w.pool.Len()
	header := wire.Encode(tags[e.unit.Target], w.fx4Header)
	if w.isFX5 {
		header = wire.Encode(header, w.more)
	}
	return slices.Concat(header, w.pool.Data, w.stream.Data)
}

func (w *fx4Writer) optionalText(s string) uint32 {
	if s == "" {
		return 0
	}
	return w.pool.Text(s)
}

// inPool reports whether something that is declared shared comes from another effect.
func (w *fx4Writer) inPool(shared bool) bool { return shared && !w.isFX5 && w.unit.Options.ChildEffect }

// reserved returns the register that the source chose for a buffer, or none.
func reserved(b constantBuffer) uint32 {
	for _, r := range slices.Backward(b.Registers) {
		if r.Index != nil && (r.Set == "b" || r.Set == "t") {
			return uint32(*r.Index)
		}
	}
	return none
}

// constantBuffer is a buffer with all that the effect says about it.
type constantBuffer struct {
	*ir.Buffer
	extras fxinfo.Buffer
	fxinfo.Layout
}

// constantBuffers returns a buffer for each layout. Together they must hold each number once.
func (w *fx4Writer) constantBuffers() (list []constantBuffer) {
	byName, extras := map[string][]*ir.Buffer{}, map[*ir.Buffer]fxinfo.Buffer{}
	for _, b := range w.unit.Buffers {
		byName[b.Name] = append(byName[b.Name], b)
	}
	for _, x := range w.Buffers {
		if x.Nth < 0 || x.Nth >= len(byName[x.Name]) {
			w.fail("the effect has no buffer %q", x.Name)
		}
		extras[byName[x.Name][x.Nth]] = x
	}
	placed, laidOut := map[*ir.Var]bool{}, map[*ir.Buffer]bool{}
	for _, layout := range w.Layouts {
		var b *ir.Buffer
		for i, m := range layout.Members {
			v := w.variable(m.Name)
			if placed[v] || v.Type.HasObjects() || (i > 0 && v.Buffer != b) || laidOut[v.Buffer] {
				w.failLayout("parameter %q does not belong in this layout", v.Name)
			}
			placed[v], b = true, v.Buffer
		}
		laidOut[b] = b != nil // the globals of a pool are apart from the effect's own
		list = append(list, constantBuffer{cmp.Or(b, &ir.Buffer{Name: globalsName, Kind: ir.CBuffer}), extras[b], layout})
	}
	for _, v := range w.unit.Vars {
		if !placed[v] && !v.Type.HasObjects() {
			w.failLayout("parameter %q is in no layout", v.Name)
		}
	}
	return list
}

// variables writes the buffers and objects of the effect itself, or else those of its pool, which have no values.
func (w *fx4Writer) variables(buffers []constantBuffer, ofPool bool, counts *variableCounts) {
	for _, b := range buffers {
		if w.inPool(b.extras.Shared) == ofPool {
			w.buffer(b, ofPool)
			counts.Buffers, counts.Numbers = counts.Buffers+1, counts.Numbers+count(b.Members)
		}
	}
	for _, v := range w.unit.Vars {
		if v.Type.HasObjects() && w.inPool(w.parameter(v).Shared) == ofPool {
			w.object(v, ofPool)
			counts.Objects++
		}
	}
}

func (w *fx4Writer) buffer(b constantBuffer, ofPool bool) {
	flags := wire.Flag(b.Kind == ir.TBuffer, isTextureBuffer) | wire.Flag(b.extras.Single && w.isFX5, isSingleBuffer)
	w.stream.Words(w.pool.Text(b.Name), b.Size, flags, count(b.Members), reserved(b))
	if !ofPool {
		w.annotations(b.extras.Annotations)
	}
	for _, m := range b.Members {
		v := w.variable(m.Name)
		typeAt := w.numericType(v.Type)
		nameAt, semanticAt, valueAt := w.pool.Text(v.Name), w.optionalText(v.Semantic), uint32(0)
		if len(v.Init) > 0 && !ofPool {
			valueAt = writeInitial(&w.pool, v)
		}
		w.stream.Words(nameAt, typeAt, semanticAt, m.Offset, valueAt, wire.Flag(m.Pinned, hasOwnOffset))
		if !ofPool {
			w.annotations(w.parameter(v).Annotations)
		}
		w.more.ClassElements += wire.Flag(w.isClass(v.Type.Innermost()), uint32(max(elementsOf(v.Type), 1)))
	}
}

func (w *fx4Writer) recordFor(s *fxinfo.Shader) shaderRecord {
	switch {
	case s.StreamOutput == nil && s.Instances == nil && s.RasterizedStream == 0:
		return codeAlone
	case len(s.StreamOutput) == 1 && s.Instances == nil && s.RasterizedStream == 0:
		return withStreamOutput
	case !w.isFX5 || len(s.StreamOutput) > mostStreams:
		w.fail("%v cannot bind this to shader %q", w.unit.Target, s.Unit)
	}
	return withEverything
}

func (w *fx4Writer) object(v *ir.Var, ofPool bool) {
	objects, record := w.objects(v), codeAlone
	for i := range objects {
		record = max(record, w.recordFor(&objects[i].Shader))
	}
	row := w.objectRow(v.Type.Innermost().Object.Kind, record)
	typeAt := w.objectType(row, v.Type)
	w.stream.Words(w.pool.Text(v.Name), typeAt, w.optionalText(v.Semantic), none) // the shaders say where it is bound
	if ofPool {
		return
	}
	*w.counterOf(row.class) += count(objects)
	for i := range objects {
		switch o := &objects[i]; {
		case row.class == ir.String && o.Text == nil:
			w.stream.Words(0)
		case row.class == ir.String:
			w.stream.Words(w.pool.Text(*o.Text))
		case states.IsShader(row.class):
			w.stream.Words(w.shaderWords(&o.Shader, row.record)...)
		case states.BlockOf(row.class) != ir.NoObject:
			w.stream.Words(count(o.States))
			w.stateList(o.States)
		}
	}
	w.annotations(w.parameter(v).Annotations)
}

func (w *fx4Writer) counterOf(class ir.ObjectClass) *uint32 {
	switch {
	case class.IsSampler():
		return &w.Samplers
	case class.IsSRV():
		return &w.Resources
	case class.IsUAV():
		return &w.more.UnorderedViews
	case states.IsShader(class):
		return &w.Shaders
	}
	return map[ir.ObjectClass]*uint32{
		ir.String: &w.Strings, ir.BlendState: &w.Blends, ir.DepthStencilState: &w.DepthStencils, ir.RasterizerState: &w.Rasterizers,
		ir.RenderTargetView: &w.RenderTargets, ir.DepthStencilView: &w.DepthViews,
	}[class]
}

func (w *fx4Writer) shaderWords(s *fxinfo.Shader, record shaderRecord) []uint32 {
	words := make([]uint32, 1+mostStreams)
	if s.Unit != "" {
		words[0] = w.pool.Sized(w.shader(s.Unit))
	}
	for i, declaration := range s.StreamOutput {
		words[1+i] = w.optionalText(declaration)
	}
	if record != withEverything {
		return words[:1+record]
	}
	return append(words, count(s.StreamOutput), uint32(s.RasterizedStream), count(s.Instances), w.instances(s.Instances))
}

func (w *fx4Writer) instances(list []fxinfo.Instance) uint32 {
	if len(list) == 0 {
		return 0
	}
	var words []uint32
	for _, instance := range list {
		element := uint32(none)
		if instance.Element != nil {
			element = uint32(*instance.Element)
		}
		words = append(words, w.optionalText(instance.Name), element)
	}
	return w.pool.Words(words...)
}

func (w *fx4Writer) annotations(list []fxinfo.Annotation) {
	w.stream.Words(count(list))
	for i := range list {
		a := &list[i]
		if !holdsStrings(a) {
			typeAt := w.numericType(a.Type)
			w.stream.Words(w.pool.Text(a.Name), typeAt, writeAnnotationValue(&w.pool, a))
			continue
		}
		typeAt := w.objectType(w.objectRow(ir.String, codeAlone), a.Type)
		w.stream.Words(w.pool.Text(a.Name), typeAt)
		for _, s := range a.Strings {
			w.stream.Words(w.pool.Text(s))
		}
	}
}

func (w *fx4Writer) interfacesAndGroups() {
	for i := range w.Interfaces {
		v := &w.Interfaces[i]
		if v.Elements < 0 || len(v.Instances) > 0 && len(v.Instances) != max(v.Elements, 1) {
			w.fail("interface %q needs an instance for each element, or none", v.Name)
		}
		typeAt := w.interfaceType(v)
		w.stream.Words(w.pool.Text(v.Name), typeAt, w.instances(v.Instances), 0)
		w.annotations(v.Annotations)
		w.more.InterfaceElements += uint32(max(v.Elements, 1))
	}
	groups := w.Groups
	if loose := w.Info.Techniques; len(loose) > 0 {
		groups = slices.Concat([]fxinfo.Group{{Techniques: loose}}, groups)
	}
	for _, g := range groups {
		w.stream.Words(w.optionalText(g.Name), count(g.Techniques))
		w.annotations(g.Annotations)
		w.techniques(g.Techniques)
	}
	w.more.Interfaces, w.more.Groups = count(w.Interfaces), count(groups)
}

func (w *fx4Writer) techniques(list []fxinfo.Technique) {
	w.Techniques += count(list)
	for _, t := range list {
		w.stream.Words(w.optionalText(t.Name), count(t.Passes))
		w.annotations(t.Annotations)
		for _, p := range t.Passes {
			w.stream.Words(w.optionalText(p.Name), count(p.States))
			w.annotations(p.Annotations)
			w.stateList(p.States)
		}
	}
}

func (w *fx4Writer) stateList(list []fxinfo.State) {
	for i := range list {
		number, _ := w.state(list[i].Name)
		kind, at := w.assignment(&list[i])
		w.stream.Words(uint32(number), uint32(list[i].Index), kind, at)
	}
}

func (w *fx4Writer) assignment(s *fxinfo.State) (kind, at uint32) {
	scalar, values := s.Values()
	switch {
	case s.Parameter != "":
		return w.parameterAssignment(s, w.pool.Text(w.variable(s.Parameter).Name))
	case s.Expression != "":
		return assignsExpression, w.pool.Sized(w.expression(s.Expression))
	case values == nil:
		w.Shaders, w.InlineShaders = w.Shaders+1, w.InlineShaders+1
		if w.recordFor(&s.Shader) == withEverything {
			return assignsBoundShader, w.pool.Words(w.shaderWords(&s.Shader, withEverything)...)
		}
		return assignsShader, w.pool.Words(w.shaderWords(&s.Shader, withStreamOutput)...)
	}
	at = w.pool.Words(count(values))
	for _, x := range values {
		w.pool.Words(scalarNumber(scalar), wordOf(scalar, x))
	}
	return assignsConstant, at
}

func (w *fx4Writer) parameterAssignment(s *fxinfo.State, nameAt uint32) (kind, at uint32) {
	switch {
	case s.Element != nil:
		return assignsElement, w.pool.Words(nameAt, uint32(*s.Element))
	case s.By != "":
		return assignsByParameter, w.pool.Words(nameAt, w.pool.Text(w.variable(s.By).Name))
	case s.Expression != "":
		return assignsByExpression, w.pool.Words(nameAt, w.pool.Sized(w.expression(s.Expression)))
	}
	return assignsParameter, nameAt
}
