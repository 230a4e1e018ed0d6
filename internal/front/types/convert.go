package types

import "github.com/hlslpipe/hlslpipe/ir"

// promotionRanks orders the scalars: an operator computes in the higher of its operands'.
var promotionRanks = [...]uint8{
	ir.Bool: 1, ir.Min12I: 3, ir.Min16I: 4, ir.Min16U: 5, ir.I32: 6, ir.U32: 7,
	ir.Min10F: 9, ir.Min16F: 10, ir.Half: 11, ir.F32: 12, ir.F64: 13,
}

// rank puts a literal just below the other types of its sort.
func (n Number) rank() uint8 {
	switch {
	case !n.Literal:
		return promotionRanks[n.Scalar]
	case n.Scalar == ir.I32:
		return promotionRanks[ir.Min12I] - 1
	}
	return promotionRanks[ir.Min10F] - 1
}

// Promote returns the components that an operator computes in.
func Promote(a, b Number) Number {
	if a.rank() < b.rank() {
		a, b = b, a
	}
	if (a.Scalar == ir.Min16F || a.Scalar == ir.Min10F) && (b == Number{Scalar: ir.I32} || b.Scalar == ir.U32) {
		return Number{Scalar: ir.F32}
	}
	switch {
	case b.Literal:
	case a.Scalar == ir.Half && b.Scalar != ir.Half:
		a.Scalar = ir.F32
	case a.Scalar == ir.I32 && b.Scalar == ir.Min16U:
		a.Scalar = ir.U32
	}
	a.Literal = a.Literal && b.Literal
	return a
}

// Common returns the type that two numeric operands convert to, or nil if their shapes do not combine.
func Common(a, b *Type) *Type {
	n := Promote(a.Number, b.Number)
	switch {
	case b.components == 1 && (a.components > 1 || a.Kind >= b.Kind):
		return a.With(n)
	case a.components == 1:
		return b.With(n)
	case a.Kind == b.Kind && a.Rows <= b.Rows && a.Cols <= b.Cols:
		return a.With(n)
	case a.Kind == b.Kind && b.Rows <= a.Rows && b.Cols <= a.Cols:
		return b.With(n)
	case a.Kind == b.Kind:
		return nil
	case a.components == b.components:
		return a.With(n)
	case !a.isLine() || !b.isLine():
		return nil
	case a.components < b.components && a.Rows == 1:
		return a.With(n)
	case a.components > b.components && b.Rows == 1:
		return b.With(n)
	}
	return nil
}

// isLine reports whether a numeric type has one row or one column.
func (t *Type) isLine() bool { return t.Rows == 1 || t.Cols == 1 }

func (t *Type) isAggregate() bool { return t.Kind == Array || t.Kind == Struct || t.IsPatch() }

// Converts reports whether a value converts without a cast.
func Converts(from, to *Type) bool {
	switch {
	case from.IsNumeric() && to.IsNumeric():
		return reshapes(from, to)
	case from.Equal(to):
		return true
	case from.Kind == Null:
		return to.Kind == Object
	case to.Kind == Object:
		return from.Kind == Object && objectConverts(from, to)
	case from.Kind == Struct && to.Record != nil && from.Extends(to):
		return true
	case !from.isAggregate() || !to.isAggregate() || from.components != to.components:
		return false
	}
	return sameComponents(from, to)
}

// Casts reports whether a cast converts a value.
func Casts(from, to *Type) bool {
	switch {
	case Converts(from, to):
		return true
	case from.IsNumeric() && to.IsNumeric(), from.Kind > OutputPatch, to.Kind > OutputPatch, from.Kind == Interface:
		return false
	case from.IsNumeric() && from.components == 1:
		return !to.hasObjects
	case from.components < to.components:
		return false
	case from.components > to.components && (from.Kind == Matrix && !from.isLine() && to.Kind != Scalar || to.Kind == Matrix && to.Rows > 1):
		return false
	case !from.hasObjects && !to.hasObjects:
		return true
	}
	return pairwise(from, to, componentConverts)
}

func reshapes(from, to *Type) bool {
	switch {
	case from.components == 1 || to.components == 1:
		return true
	case from.Kind == to.Kind:
		return from.Rows >= to.Rows && from.Cols >= to.Cols
	}
	return from.components == to.components || from.components > to.components && from.isLine() && to.Rows == 1
}

// objectConverts ignores the count of samples, and lets a plain sampler stand for one with a dimension.
func objectConverts(from, to *Type) bool {
	a, b := from.Object, to.Object
	if a.Kind == ir.Sampler && b.Kind.IsSampler() {
		return b.Kind != ir.ComparisonSampler
	}
	return a.Kind == b.Kind && a.Norm == b.Norm && from.Elem.Equal(to.Elem)
}

// componentConverts reports whether a component of one leaf can initialize a component of another.
func componentConverts(from, to *Type) bool {
	return from.IsNumeric() && to.IsNumeric() || !from.IsNumeric() && !to.IsNumeric() && Converts(from, to)
}

func sameLeaf(a, b *Type) bool {
	if a.IsNumeric() && b.IsNumeric() {
		return a.Scalar == b.Scalar
	}
	return componentConverts(a, b)
}

// sameComponents is for aggregates, whose components must match in number and type.
func sameComponents(from, to *Type) bool {
	if from.Kind == Array && to.Kind == Array && from.Len == to.Len {
		from, to = from.Elem, to.Elem
	}
	return pairwise(from, to, sameLeaf)
}

// pairwise tests the leaves that hold each component of to, and the same component of from.
func pairwise(from, to *Type, test func(from, to *Type) bool) bool {
	var sources []*Type
	size := 0
	for leaf := range from.Leaves {
		if sources, size = append(sources, leaf), size+leaf.components; size >= to.components {
			break
		}
	}
	if size < to.components {
		return false
	}
	used := 0 // of the first source
	for leaf := range to.Leaves {
		for wanted := leaf.components; wanted > 0; {
			if !test(sources[0], leaf) {
				return false
			}
			taken := min(wanted, sources[0].components-used)
			if wanted, used = wanted-taken, used+taken; used == sources[0].components {
				sources, used = sources[1:], 0
			}
		}
	}
	return true
}
