package fx

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/fxinfo"
)

func count[T any](list []T) uint32 { return uint32(len(list)) }

func untilZero(data []byte) string {
	text, _, _ := bytes.Cut(data, []byte{0})
	return string(text)
}

// wordOf encodes a number.
func wordOf(s ir.Scalar, x float64) uint32 {
	switch s.Full() {
	case ir.Bool:
		return wire.Flag(x != 0, 1)
	case ir.F32:
		return math.Float32bits(float32(x))
	}
	return uint32(int64(x))
}

// scalarsOf lists the scalars of the first n components of a type, or of all if it has fewer.
func scalarsOf(t *ir.Type, n int) (list []ir.Scalar) {
	n = min(n, t.Components())
	for slot := 0; len(list) < n; slot++ {
		_, leaf := t.Slot(slot)
		list = append(list, slices.Repeat([]ir.Scalar{leaf.Vector.Scalar}, leaf.Components())...)
	}
	return list[:n]
}

// writeInitial adds the whole initial value of a variable.
func writeInitial(b *wire.Writer, v *ir.Var) uint32 {
	at := b.Zeros(4 * min(v.Type.Components(), wire.Largest))
	for i, s := range scalarsOf(v.Type, len(v.Init)) {
		word := uint32(v.Init[i])
		if s == ir.Bool && word != 0 {
			word = 1
		}
		b.Set(at+4*uint32(i), word)
	}
	return at
}

// writeAnnotationValue adds the numbers of an annotation.
func writeAnnotationValue(b *wire.Writer, a *fxinfo.Annotation) uint32 {
	_, values := a.Values()
	if len(values) != a.Type.Components() {
		diag.Abortf(ir.Pos{}, "annotation %q needs a number for each component", a.Name)
	}
	at := b.Len()
	for _, x := range values {
		b.Words(wordOf(annotationScalar(a.Type), x))
	}
	return at
}

// holdsStrings tells the two kinds of annotation apart, and refuses any other.
func holdsStrings(a *fxinfo.Annotation) bool {
	switch {
	case a.Type == nil:
		diag.Abortf(ir.Pos{}, "annotation %q has no type", a.Name)
	case !a.Type.HasObjects():
		return false
	case a.Type.Innermost().Object.Kind != ir.String || len(a.Strings) != a.Type.Components():
		diag.Abortf(ir.Pos{}, "annotation %q must hold numbers, or a string for each element", a.Name)
	}
	return true
}

const malformedLabel = "malformed effect"

func malformed(format string, args ...any) {
	diag.Abortf(ir.Pos{}, malformedLabel+": "+format, args...)
}

// readInitial reads the value of a variable of a type.
func readInitial(c *wire.Reader, t *ir.Type) []uint64 {
	words := c.Over(c.Take(4 * uint64(t.Components())))
	init := make([]uint64, t.Components())
	for i, s := range scalarsOf(t, len(init)) {
		init[i] = uint64(words.Word())
		if s == ir.Bool && init[i] != 0 {
			init[i] = ir.True
		}
	}
	return init
}

func readNumbers(c *wire.Reader, s ir.Scalar, n int) (numbers fxinfo.Numbers) {
	for range n {
		numbers.Append(s, uint64(c.Word()))
	}
	return numbers
}

// readAnnotation reads the value of an annotation. The formats differ in where its numbers are,
// and in how they refer to each of its strings.
func readAnnotation(name string, t *ir.Type, numbers func() *wire.Reader, text func() string) fxinfo.Annotation {
	a := fxinfo.Annotation{Name: name, Type: t}
	switch t.Innermost().Object.Kind {
	case ir.NoObject:
		a.Numbers = readNumbers(numbers(), annotationScalar(t), t.Components())
	case ir.String:
		for range t.Components() {
			a.Strings = append(a.Strings, text())
		}
	default:
		malformed("annotation %q holds neither numbers nor strings", name)
	}
	return a
}

func annotationScalar(t *ir.Type) ir.Scalar { return cmp.Or(t.Innermost().Vector.Scalar, ir.U32) }
