package sema

import (
	"math"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/preprocess"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

// typeOf returns the type that a specifier names, with its modifiers applied.
func (c *checker) typeOf(spec *syntax.TypeSpec) *types.Type {
	t, _ := c.qualifiedType(spec)
	return t
}

// qualifiedType also returns the modifiers, to which a typedef may add const.
func (c *checker) qualifiedType(spec *syntax.TypeSpec) (*types.Type, syntax.Modifiers) {
	t, modifiers := c.unorderedType(spec)
	return c.ordered(t, spec), modifiers
}

// elementType is typeOf between angle brackets, where no pragma or option orders a matrix.
func (c *checker) elementType(spec *syntax.TypeSpec) *types.Type {
	t, modifiers := c.unorderedType(spec)
	if modifiers&(syntax.RowMajor|syntax.ColumnMajor) != 0 {
		return c.ordered(t, spec)
	}
	return t
}

func (c *checker) unorderedType(spec *syntax.TypeSpec) (*types.Type, syntax.Modifiers) {
	modifiers := spec.Modifiers
	var t *types.Type
	switch {
	case spec.Struct != nil:
		t = c.record(spec.Struct)
	case spec.Keyword != nil:
		t = c.keywordType(spec)
	default:
		var isConst bool
		if t, isConst = c.namedType(&spec.Name); isConst {
			modifiers |= syntax.Const
		}
		if t == nil || spec.Tagged && (t.Record == nil || !strings.HasSuffix(t.Name, spec.Text)) {
			t = c.badType(diag.SyntaxError, spec.Pos, "unrecognized identifier '%s'", spell(&spec.Name))
		}
	}
	if t == types.InvalidType {
		return t, modifiers
	}
	if t.IsPatch() || (spec.Keyword != nil && spec.Keyword.Form >= syntax.ConstantBufferForm) {
		modifiers |= syntax.Const
	}
	return c.signed(t, spec), modifiers
}

func (c *checker) badType(code diag.Code, pos diag.Pos, format string, args ...any) *types.Type {
	return c.fail(code, pos, format, args...).Type()
}

// namedType returns nil if the name is not that of a type.
func (c *checker) namedType(name *syntax.Name) (t *types.Type, isConst bool) {
	if sym := c.lookup(name); sym != nil {
		return sym.typ, sym.isConst
	}
	scalar, rows, cols, ok := syntax.NumericName(name.Text)
	switch {
	case len(name.Qualifiers) > 0:
		return nil, false
	case !ok:
		return legacyType(name.Text), false
	case rows > 0:
		return types.MatrixOf(scalar, rows, cols), false
	case cols > 0:
		return types.VectorOf(scalar, cols), false
	}
	return types.ScalarOf(scalar), false
}

var legacyObjects = [...]struct {
	name  string
	class ir.ObjectClass
}{{"string", ir.String}, {"texture", ir.UntypedTexture}, {"pixelshader", ir.PixelShader}, {"vertexshader", ir.VertexShader}}

// legacyType knows the names of Direct3D 8's effects, in which letter case does not count.
func legacyType(name string) *types.Type {
	switch name = strings.ToLower(name); name {
	case "float":
		return types.ScalarOf(ir.F32)
	case "dword":
		return types.ScalarOf(ir.U32)
	case "vector":
		return types.VectorOf(ir.F32, 4)
	case "matrix":
		return types.MatrixOf(ir.F32, 4, 4)
	}
	for _, o := range legacyObjects {
		if o.name == name {
			return types.ObjectOf(ir.Object{Kind: o.class}, nil)
		}
	}
	return nil
}

// signed applies unsigned, unorm and snorm.
func (c *checker) signed(t *types.Type, spec *syntax.TypeSpec) *types.Type {
	if spec.Modifiers.Has(syntax.Unsigned) {
		if t.Scalar != ir.I32 {
			return c.badType(diag.BadTypeModifier, spec.Pos, "unsigned can not be used with type")
		}
		t = t.WithScalar(ir.U32)
	}
	switch norm := spec.Modifiers & (syntax.Unorm | syntax.Snorm); {
	case norm == 0:
		return t
	case norm == syntax.Unorm|syntax.Snorm:
		return c.badType(diag.ConflictingModifiers, spec.Pos, "types cannot be both unorm and snorm")
	case !t.Scalar.In(ir.Floats), spec.Keyword == nil && c.lookup(&spec.Name) != nil: // nor with a typedef
		return c.badType(diag.BadTypeModifier, spec.Pos, "%v can not be used with type", norm)
	case norm == syntax.Unorm:
		return t.WithNorm(ir.Unorm)
	}
	return t.WithNorm(ir.Snorm)
}

// ordered gives matrices their storage order: by modifier, typedef, pragma or option.
func (c *checker) ordered(t *types.Type, spec *syntax.TypeSpec) *types.Type {
	const both = syntax.RowMajor | syntax.ColumnMajor
	switch inner, order := t.Innermost(), spec.Modifiers&both; {
	case inner.Kind != types.Matrix || order != 0 && inner != t:
		if order != 0 && t != types.InvalidType {
			c.log.Errorf(diag.OrderOnNonMatrix, spec.Pos, "non-matrix types cannot be declared 'row_major' or 'column_major'")
		}
	case order == both || order != 0 && inner.Ordered && inner.RowMajor != (order == syntax.RowMajor):
		c.log.Errorf(diag.ConflictingModifiers, spec.Pos, "matrix types cannot be both column_major and row_major")
	case order != 0:
		return t.WithOrder(order == syntax.RowMajor, true)
	case inner.Ordered:
	case spec.Packing != preprocess.NoPacking && inner == t:
		return t.WithOrder(spec.Packing == preprocess.RowMajor, true)
	case c.Options.RowMajor && !inner.RowMajor:
		return t.WithOrder(true, false)
	}
	return t
}

func (c *checker) keywordType(spec *syntax.TypeSpec) *types.Type {
	keyword := spec.Keyword
	// The lower-case names of objects are those of Direct3D 9.
	if class := keyword.Class; c.Options.Strict && keyword.Text[0] >= 'a' && class > ir.Sampler && class != ir.String {
		c.log.Errorf(diag.Deprecated, spec.Pos, "the '%s' keyword is deprecated in strict mode", keyword.Text)
	}
	elem := types.VectorOf(ir.F32, 4)
	if spec.Elem != nil {
		if elem = c.elementType(spec.Elem); elem == types.InvalidType {
			return elem
		}
	}
	switch keyword.Form {
	case syntax.VoidForm:
		return types.VoidType
	case syntax.ObjectForm:
		return types.ObjectOf(ir.Object{Kind: keyword.Class}, nil)
	case syntax.VectorForm:
		return c.numericTemplate(spec, types.Vector, elem)
	case syntax.MatrixForm:
		return c.numericTemplate(spec, types.Matrix, elem)
	case syntax.ConstantBufferForm, syntax.TextureBufferForm:
		if elem.Kind != types.Struct {
			return c.badType(diag.BadBufferElement, spec.Pos, "D3D12 constant/texture buffer template element can only be a struct")
		}
		return elem
	}
	switch {
	case elem.HasObjects():
		return c.badType(diag.ObjectAsElement, spec.Pos, "object element type cannot be an object type")
	case elem.Kind == types.Void, keyword.Form == syntax.StreamForm && elem.Components() == 0:
		return c.badType(diag.BadElementType, spec.Pos, "object's templated type must have at least one element")
	case keyword.Form == syntax.StreamForm:
		return types.StreamOf(keyword.Primitive, elem)
	case keyword.Form == syntax.InputPatchForm:
		return c.patchType(spec, types.InputPatch, elem)
	case keyword.Form == syntax.OutputPatchForm:
		return c.patchType(spec, types.OutputPatch, elem)
	}
	return c.resourceType(spec, elem)
}

func (c *checker) numericTemplate(spec *syntax.TypeSpec, kind types.Kind, elem *types.Type) *types.Type {
	if spec.Elem == nil {
		return types.Numeric(kind, elem.Number, ir.MaxLanes, ir.MaxLanes)
	}
	elemCode, sizeCode := diag.BadVectorElement, diag.BadVectorSize
	if kind == types.Matrix {
		elemCode, sizeCode = diag.BadMatrixElement, diag.BadMatrixSize
	}
	if elem.Kind != types.Scalar {
		return c.badType(elemCode, spec.Elem.Pos, "%s element type must be a scalar type", spec.Text)
	}
	var sizes []int
	for _, size := range spec.Sizes {
		n, ok := c.integer(size)
		if !ok {
			return c.badType(diag.SizeNotLiteral, size.Position(), "%s dimensions must be literal scalar expressions", spec.Text)
		} else if n < 1 || n > ir.MaxLanes {
			return c.badType(sizeCode, size.Position(), "%s dimensions must be between 1 and 4", spec.Text)
		}
		sizes = append(sizes, n)
	}
	t := types.Numeric(kind, elem.Number, sizes[0], sizes[len(sizes)-1])
	if elem.Norm != ir.NoNorm {
		return t.WithNorm(elem.Norm)
	}
	return t
}

func (c *checker) patchType(spec *syntax.TypeSpec, kind types.Kind, elem *types.Type) *types.Type {
	points, ok := c.integer(spec.Sizes[0])
	if !ok || points < 0 || points > maxArrayLen {
		return c.badType(diag.SizeNotLiteral, spec.Sizes[0].Position(), "the size of a patch must be a literal number of control points")
	}
	if points == 0 {
		return c.badType(diag.TypeMismatch, spec.Sizes[0].Position(), "vertex count must be non-zero")
	}
	return c.bounded(types.PatchOf(kind, elem, points), spec.Pos)
}

func (c *checker) resourceType(spec *syntax.TypeSpec, elem *types.Type) *types.Type {
	object := ir.Object{Kind: spec.Keyword.Class}
	if elem.Components() == 0 {
		return c.badType(diag.BadElementType, spec.Pos, "object's templated type must have at least one element")
	}
	if object.Kind.Dim() != ir.DimStructured {
		if elem.Kind == types.Array {
			return c.badType(diag.BadElementType, spec.Pos, "elements of typed buffers and textures cannot be arrays")
		}
		var first *types.Type
		words := elem.Components()
		for leaf := range elem.Leaves {
			if first == nil {
				first = leaf
			} else if leaf.Scalar != first.Scalar {
				return c.badType(diag.TypeMismatch, spec.Pos, "all template type components must have the same type")
			}
		}
		if first.Scalar == ir.F64 {
			words *= 2
		}
		if object.Norm = first.Norm; words > ir.MaxLanes {
			return c.badType(diag.BadElementType, spec.Pos, "elements of typed buffers and textures must fit in four 32-bit quantities")
		}
	}
	for _, size := range spec.Sizes {
		var ok bool
		if object.Samples, ok = c.integer(size); !ok {
			return c.badType(diag.SizeNotLiteral, size.Position(), "sample count must be a literal scalar expression")
		} else if object.Samples <= 0 {
			return c.badType(diag.TypeMismatch, size.Position(), "sample count must be non-zero")
		}
	}
	return types.ObjectOf(object, elem)
}

// integer evaluates a constant scalar. An expression that was reported already counts as 1.
func (c *checker) integer(x syntax.Expr) (n int, ok bool) {
	e := c.expr(x)
	if isInvalid(e) {
		return 1, true
	}
	values, ok := c.constant(e)
	if !ok || !e.Type().IsNumeric() || len(values) != 1 {
		return 0, false
	}
	if value := values[0]; math.Abs(value) <= math.MaxUint32 {
		return int(int32(int64(value))), true
	}
	return -1, true
}

// arrayOf applies dimensions. An open first one gives an unbounded array.
func (c *checker) arrayOf(t *types.Type, dims []syntax.Expr, pos diag.Pos) *types.Type {
	elements := 1
	for i, dim := range slices.Backward(dims) {
		n, ok := 0, true
		if dim != nil {
			n, ok = c.integer(dim)
		}
		switch {
		case t == types.InvalidType:
			return t
		case dim == nil && i > 0:
			return c.badType(diag.UnsizedInnerArray, pos, "secondary array dimensions must be explicit")
		case !ok:
			return c.badType(diag.SizeNotLiteral, dim.Position(), "array dimensions must be literal scalar expressions")
		case dim != nil && (n < 1 || n > maxArrayLen/elements):
			return c.badType(diag.BadArraySize, dim.Position(), "array dimension must be between 1 and %d", maxArrayLen)
		case t.Kind == types.Array && t.Elem.Kind == types.Interface:
			return c.badType(diag.InterfaceArrayRank, pos, "interface arrays cannot be multi-dimensional")
		case t.Kind == types.Void:
			return c.badType(diag.MisplacedVoid, pos, "arrays cannot be of type void")
		}
		elements *= max(n, 1)
		t = c.bounded(types.ArrayOf(t, n), pos)
	}
	return t
}

// bounded refuses the types that later stages could not walk.
func (c *checker) bounded(t *types.Type, pos diag.Pos) *types.Type {
	switch {
	case t.Components() > maxComponents && c.hasHugeType: // most likely one that holds the first
		return types.InvalidType
	case t.Components() > maxComponents:
		c.hasHugeType = true
		return c.badType(diag.NoCode, pos, "the type has more than %d components", maxComponents)
	case t.Depth() > maxTypeDepth:
		return c.badType(diag.NoCode, pos, "the type is nested more than %d deep", maxTypeDepth)
	}
	return t
}

func isOpen(t *types.Type) bool { return t.Kind == types.Array && t.Len == 0 }

func (c *checker) typedef(d *syntax.Typedef) {
	const allowed = syntax.Const | syntax.RowMajor | syntax.ColumnMajor | syntax.Unorm | syntax.Snorm | syntax.Unsigned |
		syntax.Volatile | syntax.Precise
	base, modifiers := c.qualifiedType(d.Type)
	if stray := modifiers &^ allowed; stray != 0 {
		c.log.Errorf(diag.SyntaxError, d.Type.Pos, "syntax error: unexpected token '%v'", stray)
	}
	for _, name := range d.Names {
		t := c.arrayOf(base, name.Dims, name.Pos)
		if isOpen(t) {
			t = c.badType(diag.UnsizedArray, name.Pos, "array dimensions of type must be explicit")
		}
		sym := &symbol{typ: t, isConst: modifiers.Has(syntax.Const)}
		switch {
		case t.Record != nil && t.Name == "":
			t.Name = name.Text
		case t.Kind == types.Array || t.Kind == types.Object:
			sym.typeName = c.typeName(d.Type)
		default:
			sym.typeName = c.scope.prefix + name.Text
		}
		c.declare(&name.Name, sym)
	}
}

// typeName returns what reflection calls a type, or the element of an array or a buffer.
// It is empty where that is the type's own name, and before shader model 5, which records none.
func (c *checker) typeName(spec *syntax.TypeSpec) string {
	switch {
	case spec.Struct != nil || c.Target.Major < 5:
		return ""
	case spec.Keyword == nil:
		if sym := c.lookup(&spec.Name); sym != nil {
			return sym.typeName
		}
		if t, _ := c.namedType(&spec.Name); t != nil && t.Kind != types.Scalar && spec.Modifiers&(syntax.Unorm|syntax.Snorm) != 0 {
			return "<anonymous>"
		}
		return ""
	case spec.Elem == nil:
		return ""
	case spec.Keyword.Form == syntax.VectorForm || spec.Keyword.Form == syntax.MatrixForm:
		return "<anonymous>"
	}
	return c.typeName(spec.Elem)
}
