package sema

import (
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/intrinsic"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

func field(e Expr, sym *symbol, pos diag.Pos) Expr {
	if isInvalid(e) {
		return e
	}
	return &Field{Typed{pos, sym.owner.Fields[sym.field].Type}, e, sym.field}
}

// memberOf finds a member of a struct, perhaps qualified by one of its bases.
func (c *checker) memberOf(t *types.Type, name *syntax.Name) *symbol {
	s := c.records[t.Record]
	if len(name.Qualifiers) > 0 {
		if s = c.qualifier(name.Qualifiers); s == nil || s.record == nil || !t.Extends(s.record) {
			return nil
		}
	}
	return s.member(name.Text)
}

// member checks x, whose left side is e.
func (c *checker) member(e Expr, x *syntax.Member) Expr {
	t, name := e.Type(), x.Name.Text
	if n := lengthOf(t); n > 0 && name == "Length" {
		return number(types.Number{Scalar: ir.U32}, float64(n), x.Pos)
	}
	var components []int
	switch t.Kind {
	case types.Invalid:
		return e
	case types.Struct:
		if sym := c.memberOf(t, x.Name); sym != nil && sym.owner != nil {
			return field(e, sym, x.Pos)
		}
	case types.Scalar, types.Vector:
		components = vectorComponents(name, t.Cols)
	case types.Matrix:
		components = matrixComponents(name, t)
	case types.Object:
		if sig := intrinsic.Length(t); sig != nil && name == "Length" {
			return &Builtin{Typed{x.Pos, sig.Result}, sig, []Expr{e}}
		}
	}
	switch len(components) {
	case 0:
		c.log.Errorf(diag.BadSubscript, x.Name.Pos, "invalid subscript '%s'", name).Help("%v has no such member", t)
		return invalid(x.Pos)
	case 1:
		return &Swizzle{Typed{x.Pos, types.Numeric(types.Scalar, t.Number, 1, 1)}, e, components}
	}
	return &Swizzle{Typed{x.Pos, types.Numeric(types.Vector, t.Number, 1, len(components))}, e, components}
}

// lengthOf counts what an index into a t can pick. It is zero if the type does not say.
func lengthOf(t *types.Type) int {
	switch t.Kind {
	case types.Vector:
		return t.Cols
	case types.Matrix:
		return t.Rows
	case types.Array, types.InputPatch, types.OutputPatch:
		return t.Len
	}
	return 0
}

// vectorComponents reads "xyz" or "rgb". It returns nil for what is no swizzle of so many lanes.
func vectorComponents(name string, lanes int) []int {
	letters := "xyzw"
	if name == "" || len(name) > ir.MaxLanes {
		return nil
	} else if name[0] < 'w' {
		letters = "rgba"
	}
	components := make([]int, len(name))
	for i := range components {
		if components[i] = strings.IndexByte(letters[:lanes], name[i]); components[i] < 0 {
			return nil
		}
	}
	return components
}

// matrixComponents reads "_m00_m11" or "_11_22".
func matrixComponents(name string, t *types.Type) []int {
	prefix, first := "_", byte('1')
	if strings.HasPrefix(name, "_m") {
		prefix, first = "_m", '0'
	}
	var components []int
	for name != "" {
		rest, ok := strings.CutPrefix(name, prefix)
		if !ok || len(rest) < 2 || len(components) == ir.MaxLanes {
			return nil
		}
		row, col := int(rest[0]-first), int(rest[1]-first)
		if row >= t.Rows || col >= t.Cols {
			return nil
		}
		components, name = append(components, row*t.Cols+col), rest[2:]
	}
	return components
}

// indexType is what an index or a selector converts to. From shader model 4 on, a negative float becomes zero.
func (c *checker) indexType(t *types.Type) *types.Type {
	if t.Scalar.In(ir.Unsigned) || (t.Scalar.In(ir.Floats) && !c.Target.IsSM1()) {
		return types.ScalarOf(ir.U32)
	}
	return types.ScalarOf(ir.I32)
}

// subscript converts an index of so many lanes.
func (c *checker) subscript(e Expr, to *types.Type) Expr {
	switch t := e.Type(); {
	case isInvalid(e):
		return e
	case t.Kind != to.Kind || t.Cols != to.Cols:
		return c.fail(diag.BadIndexType, e.Position(), "invalid type for index - index must be a scalar, or a vector with the correct number of dimensions")
	}
	return converted(e, to, e.Position())
}

func (c *checker) index(x *syntax.Index) Expr {
	base, level := c.indexed(x.X)
	return c.indexInto(base, level, x)
}

func (c *checker) indexInto(base, level Expr, x *syntax.Index) Expr {
	index, t := c.expr(x.Index), base.Type()
	var elem *types.Type
	count := t.Len
	switch class := t.Object.Kind; {
	case isInvalid(base, index):
		return invalid(x.Pos)
	case t.Kind == types.Vector:
		elem, count = types.Numeric(types.Scalar, t.Number, 1, 1), t.Cols
	case t.Kind == types.Matrix:
		elem, count = types.Numeric(types.Vector, t.Number, 1, t.Cols), t.Rows
	case t.Kind == types.Array || t.IsPatch():
		elem = t.Elem
	case t.Kind != types.Object || t.Elem == nil || class == ir.AppendBuffer || class == ir.ConsumeBuffer ||
		class == ir.TextureCube || class == ir.TextureCubeArray:
		return c.fail(diag.NotIndexable, x.Pos, "array, matrix, vector, or indexable object type expected in index expression")
	case class.Dim() == ir.DimStructured:
		return c.element(base, c.subscript(index, types.ScalarOf(ir.U32)), t.Elem, false, x.Pos)
	default:
		coordType := types.ScalarOf(ir.U32)
		if lanes := class.Dim().Coords(); lanes > 1 {
			coordType = types.VectorOf(ir.U32, lanes)
		}
		if index = c.subscript(index, coordType); isInvalid(index) {
			return index
		}
		return &Texel{Typed{x.Pos, t.Elem}, base, level, index}
	}
	byFloat := index.Type().Scalar.In(ir.Floats)
	index = c.subscript(index, c.indexType(index.Type()))
	if values, ok := c.constant(index); ok {
		index = &Const{Typed{index.Position(), index.Type()}, values}
		isChecked := count > 0 && !c.mayBeDead && (c.Target.Model() < 51 || !isResource(elem.Innermost()))
		if isChecked && (values[0] < 0 || values[0] >= float64(count)) {
			c.late().Errorf(diag.OutOfBounds, x.Pos, "array index out of bounds").Help("the index is %v, and %v has %d elements", values[0], t, count)
		}
	}
	return c.element(base, index, elem, byFloat, x.Pos)
}

func (c *checker) element(base, index Expr, t *types.Type, byFloat bool, pos diag.Pos) Expr {
	if isInvalid(index) {
		return index
	}
	return &Index{Typed{pos, t}, base, index, byFloat}
}

// hasLevels reports whether t is a texture with the member mips or sample of a name.
func hasLevels(t *types.Type, name string) bool {
	switch class := t.Object.Kind; class {
	case ir.Texture2DMS, ir.Texture2DMSArray:
		return name == "sample"
	default:
		return class >= ir.Texture1D && class <= ir.Texture3D && name == "mips"
	}
}

// length checks a Length, which may be that of a texture's levels or of one of them.
func (c *checker) length(x *syntax.Member) Expr {
	if m, ok := x.X.(*syntax.Member); ok && m.Name.Text != "Length" {
		base := c.expr(m.X)
		if !hasLevels(base.Type(), m.Name.Text) {
			return c.member(c.member(base, m), x)
		}
		sig := intrinsic.LevelCount(base.Type())
		return &Builtin{Typed{x.Pos, sig.Result}, sig, []Expr{base}}
	}
	base, level := c.indexed(x.X)
	if level == nil {
		return c.member(base, x)
	}
	sig := intrinsic.LevelLength(base.Type())
	return &Builtin{Typed{x.Pos, sig.Result}, sig, []Expr{base, c.convert(level, sig.Params[1].Type)}}
}

// indexed checks what stands before an index. For texture.mips[level] and texture.sample[level] it returns both parts.
func (c *checker) indexed(x syntax.Expr) (base, level Expr) {
	inner, ok := x.(*syntax.Index)
	if !ok {
		return c.expr(x), nil
	}
	m, ok := inner.X.(*syntax.Member)
	if !ok || m.Name.Text != "mips" && m.Name.Text != "sample" {
		return c.expr(x), nil
	}
	if base = c.expr(m.X); !hasLevels(base.Type(), m.Name.Text) {
		return c.indexInto(c.member(base, m), nil, inner), nil
	}
	if level = c.subscript(c.expr(inner.Index), types.ScalarOf(ir.U32)); isInvalid(level) {
		return level, nil
	}
	return base, level
}
