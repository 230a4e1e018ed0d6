package types

import (
	"fmt"
	"strconv"

	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/ir"
)

// String spells t as HLSL does.
func (t *Type) String() string {
	switch t.Kind {
	case Scalar:
		return syntax.ScalarName(t.Scalar)
	case Vector:
		return syntax.ScalarName(t.Scalar) + strconv.Itoa(t.Cols)
	case Matrix:
		return fmt.Sprintf("%s%dx%d", syntax.ScalarName(t.Scalar), t.Rows, t.Cols)
	case Array:
		text := t.Innermost().String()
		for ; t.Kind == Array; t = t.Elem {
			text += "[" + strconv.Itoa(t.Len) + "]"
		}
		return text
	case Struct, Interface:
		if t.Name == "" {
			return "<unnamed>"
		}
		return t.Name
	case Object:
		if t.Elem == nil {
			return syntax.ClassName(t.Object.Kind)
		}
		return fmt.Sprintf("%s<%v>", syntax.ClassName(t.Object.Kind), t.Elem)
	case InputPatch:
		return fmt.Sprintf("InputPatch<%v, %d>", t.Elem, t.Len)
	case OutputPatch:
		return fmt.Sprintf("OutputPatch<%v, %d>", t.Elem, t.Len)
	case Stream:
		return fmt.Sprintf("%sStream<%v>", [...]string{ir.Point: "Point", ir.Line: "Line", ir.Triangle: "Triangle"}[t.Primitive], t.Elem)
	}
	return [...]string{Void: "void", Null: "NULL", Invalid: "<error>"}[t.Kind]
}
