package fx

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/fxinfo"
)

// buffer is a part of a file that is being written.
type buffer []byte

// words appends words, and returns where they start.
func (b *buffer) words(words ...uint32) uint32 {
	at := b.grow(4 * len(words))
	for i, w := range words {
		binary.LittleEndian.PutUint32((*b)[int(at)+4*i:], w)
	}
	return at
}

// grow appends zeros, and returns where they start.
func (b *buffer) grow(n int) uint32 {
	if n < 0 || len(*b) > largestFile-n {
		diag.Abortf(ir.Pos{}, "the effect is larger than the limit of %d MiB", largestFile>>20)
	}
	*b = append(*b, make([]byte, n)...)
	return uint32(len(*b) - n)
}

func (b *buffer) bytes(data []byte) uint32 {
	at := b.grow(len(data))
	copy((*b)[at:], data)
	return at
}

// sized appends data after its length.
func (b *buffer) sized(data []byte) uint32 {
	at := b.words(uint32(len(data)))
	b.bytes(data)
	return at
}

// padded is sized with zeros up to a whole word, which the length leaves out.
func (b *buffer) padded(data []byte) uint32 {
	at := b.sized(data)
	b.grow(-len(data) & 3)
	return at
}

func (b *buffer) patch(at, word uint32) { binary.LittleEndian.PutUint32((*b)[at:], word) }

func count[T any](list []T) uint32 { return uint32(len(list)) }

func flag(set bool, bit uint32) uint32 {
	if set {
		return bit
	}
	return 0
}

func terminated(text string) []byte {
	if strings.ContainsRune(text, 0) {
		diag.Abortf(ir.Pos{}, "the string %q contains a zero byte", text)
	}
	return append([]byte(text), 0)
}

func untilZero(data []byte) string {
	text, _, _ := bytes.Cut(data, []byte{0})
	return string(text)
}

// wordOf encodes a number.
func wordOf(s ir.Scalar, x float64) uint32 {
	switch s.Full() {
	case ir.Bool:
		return flag(x != 0, 1)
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

// initial appends the whole initial value of a variable.
func (b *buffer) initial(v *ir.Var) uint32 {
	at, i := b.grow(4*min(v.Type.Components(), largestFile)), 0
	scalarsOf(v.Type, len(v.Init), func(s ir.Scalar) {
		word := uint32(v.Init[i])
		if s == ir.Bool {
			word = flag(word != 0, 1)
		}
		b.patch(at+4*uint32(i), word)
		i++
	})
	return at
}

// annotationValue appends the numbers of an annotation.
func (b *buffer) annotationValue(a *fxinfo.Annotation) uint32 {
	_, values := a.Values()
	if len(values) != a.Type.Components() {
		diag.Abortf(ir.Pos{}, "annotation %q needs a number for each component", a.Name)
	}
	at := uint32(len(*b))
	for _, x := range values {
		b.words(wordOf(annotationScalar(a.Type), x))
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

// cursor reads from a part of a file.
type cursor struct {
	data []byte
	at   uint64
	// budget bounds the bytes that all cursors of a file read, as shared parts can multiply.
	budget *int
}

func newCursor(data []byte) *cursor {
	const rereads, allowance = 16, 1 << 20
	return &cursor{data: data, budget: new(rereads*min(len(data), largestFile/2) + allowance)}
}

func malformed(format string, args ...any) {
	diag.Abortf(ir.Pos{}, "malformed effect: "+format, args...)
}

// from returns a cursor at an offset into the same data.
func (c *cursor) from(at uint32) *cursor { return &cursor{c.data, uint64(at), c.budget} }

// over returns a cursor for other data of the same file.
func (c *cursor) over(data []byte) *cursor { return &cursor{data, 0, c.budget} }

func (c *cursor) spend(n int) {
	if *c.budget -= n; *c.budget < 0 {
		malformed("its parts expand beyond reason")
	}
}

func (c *cursor) take(n uint64) []byte {
	if c.at+n > uint64(len(c.data)) {
		malformed("%d bytes at offset %d are outside their section", n, c.at)
	}
	c.spend(int(n))
	c.at += n
	return c.data[c.at-n : c.at]
}

func (c *cursor) rest() []byte { return c.take(uint64(len(c.data)) - min(c.at, uint64(len(c.data)))) }

func (c *cursor) word() uint32 { return binary.LittleEndian.Uint32(c.take(4)) }

func (c *cursor) sized() []byte { return c.take(uint64(c.word())) }

func (c *cursor) padded() []byte {
	data := c.sized()
	c.at += uint64(-len(data) & 3)
	return data
}

// initial reads the value of a variable of a type.
func (c *cursor) initial(t *ir.Type) []uint64 {
	words := c.over(c.take(4 * uint64(t.Components())))
	init := make([]uint64, 0, t.Components())
	scalarsOf(t, t.Components(), func(s ir.Scalar) {
		bits := uint64(words.word())
		if s == ir.Bool && bits != 0 {
			bits = ir.True
		}
		init = append(init, bits)
	})
	return init
}

func (c *cursor) numbers(s ir.Scalar, n int) (numbers fxinfo.Numbers) {
	for range n {
		numbers.Append(s, uint64(c.word()))
	}
	return numbers
}

func (c *cursor) annotationValue(t *ir.Type) fxinfo.Numbers {
	return c.numbers(annotationScalar(t), t.Components())
}

func annotationScalar(t *ir.Type) ir.Scalar { return cmp.Or(t.Innermost().Vector.Scalar, ir.U32) }
