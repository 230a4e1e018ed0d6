package fx

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/fxinfo"
)

// The kinds of type.
const (
	numericKind = iota + 1
	objectKind
	structKind
	interfaceKind
)

// The fields of a numeric type's word. Its lowest bits are one more than its [ir.Kind].
const (
	scalarShift  = 3
	rowsShift    = 8
	columnsShift = 11
	columnMajor  = 1 << 14
)

const unnamedStruct = "<unnamed>"

// fx4Scalars is indexed by a scalar's number.
var fx4Scalars = [...]ir.Scalar{1: ir.F32, ir.I32, ir.U32, ir.Bool}

var scalarNames = [...]string{ir.Bool: "bool", ir.I32: "int", ir.U32: "uint", ir.F32: "float", ir.Half: "float", ir.Min16U: ""}

// shaderRecord is how much a binary says about a shader.
type shaderRecord uint8

const (
	codeAlone shaderRecord = iota
	withStreamOutput
	withEverything // of fx_5_0: four streams, and instances for the interfaces
)

type fx4Object struct {
	number uint32
	name   string
	class  ir.ObjectClass
	record shaderRecord
}

var fx4Objects = [...]fx4Object{
	{1, "String", ir.String, 0}, {2, "BlendState", ir.BlendState, 0}, {3, "DepthStencilState", ir.DepthStencilState, 0},
	{4, "RasterizerState", ir.RasterizerState, 0}, {5, "PixelShader", ir.PixelShader, codeAlone}, {6, "VertexShader", ir.VertexShader, codeAlone},
	{7, "GeometryShader", ir.GeometryShader, codeAlone}, {8, "GeometryShader", ir.GeometryShader, withStreamOutput},
	{9, "texture", ir.UntypedTexture, 0}, {10, "Texture1D", ir.Texture1D, 0}, {11, "Texture1DArray", ir.Texture1DArray, 0},
	{12, "Texture2D", ir.Texture2D, 0}, {13, "Texture2DArray", ir.Texture2DArray, 0}, {14, "Texture2DMS", ir.Texture2DMS, 0},
	{15, "Texture2DMSArray", ir.Texture2DMSArray, 0}, {16, "Texture3D", ir.Texture3D, 0}, {17, "TextureCube", ir.TextureCube, 0},
	{19, "RenderTargetView", ir.RenderTargetView, 0}, {20, "DepthStencilView", ir.DepthStencilView, 0},
	{21, "SamplerState", ir.Sampler, 0}, {21, "SamplerComparisonState", ir.ComparisonSampler, 0}, {22, "Buffer", ir.TypedBuffer, 0},
	{23, "TextureCubeArray", ir.TextureCubeArray, 0},
	{25, "PixelShader", ir.PixelShader, withEverything}, {26, "VertexShader", ir.VertexShader, withEverything},
	{27, "GeometryShader", ir.GeometryShader, withEverything}, {28, "ComputeShader", ir.ComputeShader, withEverything},
	{29, "HullShader", ir.HullShader, withEverything}, {30, "DomainShader", ir.DomainShader, withEverything},
	{31, "RWTexture1D", ir.RWTexture1D, 0}, {32, "RWTexture1DArray", ir.RWTexture1DArray, 0}, {33, "RWTexture2D", ir.RWTexture2D, 0},
	{34, "RWTexture2DArray", ir.RWTexture2DArray, 0}, {35, "RWTexture3D", ir.RWTexture3D, 0}, {36, "RWBuffer", ir.RWTypedBuffer, 0},
	{37, "ByteAddressBuffer", ir.RawBuffer, 0}, {38, "RWByteAddressBuffer", ir.RWRawBuffer, 0},
	{39, "StructuredBuffer", ir.StructuredBuffer, 0}, {40, "RWStructuredBuffer", ir.RWStructuredBuffer, 0},
	{43, "AppendStructuredBuffer", ir.AppendBuffer, 0}, {44, "ConsumeStructuredBuffer", ir.ConsumeBuffer, 0},
}

// objectRow returns the first row for a class whose record is at least the one needed.
func (w *fx4Writer) objectRow(class ir.ObjectClass, needed shaderRecord) *fx4Object {
	const lastOfFX4 = 23
	if class.IsSampler() && class != ir.ComparisonSampler {
		class = ir.Sampler
	}
	at := slices.IndexFunc(fx4Objects[:], func(o fx4Object) bool { return o.class == class && o.record >= needed })
	if at < 0 || !w.isFX5 && fx4Objects[at].number > lastOfFX4 {
		w.fail("%v cannot hold this object of type %v", w.unit.Target, class)
	}
	return &fx4Objects[at]
}

// shared stores equal records once.
func (w *fx4Writer) shared(words ...uint32) uint32 {
	type record string
	return w.pool.Once(record(wire.Encode(words)), func() uint32 { return w.pool.Words(words...) })
}

func (w *fx4Writer) objectType(row *fx4Object, t *ir.Type) uint32 {
	return w.shared(w.pool.Text(row.name), objectKind, uint32(elementsOf(t)), 0, 0, 0, row.number)
}

func (w *fx4Writer) interfaceType(i *fxinfo.Interface) uint32 {
	size := cblayout.Register * uint32(max(i.Elements, 1))
	return w.shared(w.pool.Text(i.Type), interfaceKind, uint32(i.Elements), size, cblayout.Register, size)
}

// numericType writes a type that holds no objects.
func (w *fx4Writer) numericType(t *ir.Type) uint32 {
	if at, ok := w.types[t]; ok {
		return at
	}
	inner := t.Innermost()
	name, kind, detail := inner.Name, uint32(structKind), []uint32(nil)
	if inner.Kind != ir.StructKind {
		name, kind, detail = w.numericName(inner), numericKind, []uint32{numericWord(inner)}
	} else if name == "" {
		name = unnamedStruct
	}
	nameAt := w.pool.Text(name)
	if inner.Kind == ir.StructKind {
		detail = w.members(inner)
	}
	size, stride := w.rules.Of(t).Size, cblayout.RoundUp(w.rules.Of(inner).Size, cblayout.Register)
	w.types[t] = w.shared(append([]uint32{nameAt, kind, uint32(elementsOf(t)), uint32(size), uint32(stride), cblayout.Word * uint32(t.Components())}, detail...)...)
	return w.types[t]
}

func (w *fx4Writer) numericName(t *ir.Type) string {
	name := scalarNames[t.Vector.Scalar]
	if name == "" {
		w.fail("an effect cannot hold a value of type %v", t)
	}
	return name + cblayout.Dimensions(t)
}

func scalarNumber(s ir.Scalar) uint32 { return uint32(slices.Index(fx4Scalars[:], s.Full())) }

func numericWord(t *ir.Type) uint32 {
	rows, columns := t.Shape()
	return uint32(t.Kind+1) | scalarNumber(t.Vector.Scalar)<<scalarShift | uint32(rows)<<rowsShift | uint32(columns)<<columnsShift |
		wire.Flag(t.Kind == ir.MatrixKind && !t.RowMajor, columnMajor)
}

func (w *fx4Writer) members(t *ir.Type) []uint32 {
	words, base := []uint32{count(t.Fields)}, uint32(0)
	for i, f := range t.Fields {
		words = append(words, w.pool.Text(f.Name), w.optionalText(f.Semantic), uint32(w.rules.Of(t).Offsets[i]), w.numericType(f.Type))
		if f.Name == ir.BaseField {
			base = words[len(words)-1]
		}
	}
	if !w.isFX5 {
		return words
	}
	words = append(words, base, count(w.implements[t.Name]))
	for _, name := range w.implements[t.Name] { // fxc describes each as an empty struct
		words = append(words, w.shared(w.pool.Text(name), structKind, 0, 0, 0, 0, 0, 0, 0))
	}
	return words
}

// isClass reports whether a type or a base class of it implements an interface.
func (w *fx4Writer) isClass(t *ir.Type) bool {
	return t.Kind == ir.StructKind && (len(w.implements[t.Name]) > 0 || len(t.Fields) > 0 && t.Fields[0].Name == ir.BaseField && w.isClass(t.Fields[0].Type))
}

// fx4Type is a type that has been read.
type fx4Type struct {
	*ir.Type
	record shaderRecord
}

func (r *fx4Reader) typ(at uint32, depth int) fx4Type {
	if t, ok := r.types[at]; ok {
		return t
	}
	c := r.pool.At(at)
	name, kind, elements := r.text(c.Word()), c.Word(), c.Word()
	c.Take(12) // sizes, which follow from the rest
	var t fx4Type
	switch {
	case kind == numericKind:
		t.Type = readNumericType(c.Word())
	case kind == objectKind:
		number := c.Word()
		for _, row := range fx4Objects {
			if row.number == number && (t.Type == nil || row.name == name) {
				t = fx4Type{objectOf(row.class), row.record}
			}
		}
	case kind == structKind && depth < maxTypeDepth:
		t.Type = r.structure(name, c, depth)
	}
	if t.Type == nil {
		malformed("type %q is unknown, or nested too deep", name)
	}
	t.Type = arrayOf(t.Type, elements)
	r.types[at] = t
	return t
}

func readNumericType(word uint32) *ir.Type {
	kind, number := word&7-1, word>>scalarShift&31
	if kind > uint32(ir.MatrixKind) || number >= count(fx4Scalars[:]) {
		return nil
	}
	return numericType(ir.Kind(kind), fx4Scalars[number], word>>rowsShift&7, word>>columnsShift&7, word&columnMajor == 0)
}

// structure gives a struct one type, although each array of it repeats its members.
func (r *fx4Reader) structure(name string, c *wire.Reader, depth int) *ir.Type {
	const memberSize = 16
	members := c.Take(memberSize * uint64(c.Word()))
	key := name + "\x00" + string(members)
	if t := r.structs[key]; t != nil {
		return t
	}
	fields := make([]ir.Field, len(members)/memberSize)
	for i, m := 0, c.Over(members); i < len(fields); i++ {
		fields[i].Name, fields[i].Semantic, _ = r.text(m.Word()), r.text(m.Word()), m.Word()
		if fields[i].Type = r.typ(m.Word(), depth+1).Type; fields[i].Type.HasObjects() {
			malformed("struct %q holds an object", name)
		}
	}
	if r.isFX5 {
		class, _ := fxinfo.Class{Name: name}, c.Word()
		for range c.Word() {
			class.Implements = append(class.Implements, r.text(c.At(c.Word()).Word()))
		}
		if class.Implements != nil {
			r.Classes = append(r.Classes, class)
		}
	}
	if name == unnamedStruct {
		name = ""
	}
	r.structs[key] = ir.StructOf(name, fields)
	return r.structs[key]
}
