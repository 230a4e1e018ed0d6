package fx

import (
	"bytes"
	"cmp"
	"math"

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

// scalarsOf calls visit for the first n components of a type, and returns how many it did not reach.
func scalarsOf(t *ir.Type, n int, visit func(ir.Scalar)) int {
	switch t.Kind {
	case ir.ArrayKind:
		for i := 0; i < t.Len && n > 0 && t.Components() > 0; i++ {
			n = scalarsOf(t.Elem, n, visit)
		}
	case ir.StructKind:
		for i := 0; i < len(t.Fields) && n > 0 && t.Components() > 0; i++ {
			n = scalarsOf(t.Fields[i].Type, n, visit)
		}
	default:
		for i := 0; i < t.Components() && n > 0; i, n = i+1, n-1 {
			visit(t.Vector.Scalar)
		}
	}
	return n
}

// writeInitial adds the whole initial value of a variable.
func writeInitial(b *wire.Writer, v *ir.Var) uint32 {
	at, i := b.Zeros(4*min(v.Type.Components(), wire.Largest)), 0
	scalarsOf(v.Type, len(v.Init), func(s ir.Scalar) {
		word := uint32(v.Init[i])
		if s == ir.Bool {
			word = wire.Flag(word != 0, 1)
		}
		b.Set(at+4*uint32(i), word)
		i++
	})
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
	init := make([]uint64, 0, t.Components())
	scalarsOf(t, t.Components(), func(s ir.Scalar) {
		bits := uint64(words.Word())
		if s == ir.Bool && bits != 0 {
			bits = ir.True
		}
		init = append(init, bits)
	})
	return init
}

func readNumbers(c *wire.Reader, s ir.Scalar, n int) (numbers fxinfo.Numbers) {
	for range n {
		numbers.Append(s, uint64(c.Word()))
	}
	return numbers
}

func readAnnotationValue(c *wire.Reader, t *ir.Type) fxinfo.Numbers {
	return readNumbers(c, annotationScalar(t), t.Components())
}

func annotationScalar(t *ir.Type) ir.Scalar { return cmp.Or(t.Innermost().Vector.Scalar, ir.U32) }
