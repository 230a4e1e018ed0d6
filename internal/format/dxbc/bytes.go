package dxbc

import (
	"bytes"
	"encoding/binary"

	"github.com/hlslpipe/hlslpipe/internal/diag"
)

var le = binary.LittleEndian

func errorf(format string, args ...any) error {
	return diag.Errorf(diag.NoCode, diag.Pos{}, format, args...)
}

// input is a chunk being read. After its first fault it yields zeros, so callers check once.
type input struct {
	tag  string
	data []byte
	err  error
	// budget bounds the bytes read, as tables may point at the same data any number of times.
	budget int
}

func newChunkInput(tag string, data []byte) *input {
	const rereads, allowance = 64, 1 << 22
	return &input{tag: tag, data: data, budget: rereads*len(data) + allowance}
}

func (in *input) fail(format string, args ...any) {
	if in.err == nil {
		in.err = errorf("chunk %s: "+format, append([]any{in.tag}, args...)...)
	}
}

// span returns count items of a size, or nil.
func (in *input) span(at, count, size uint32) []byte {
	n := uint64(count) * uint64(size)
	if n == 0 || in.err != nil {
		return nil
	}
	if uint64(at)+n > uint64(len(in.data)) {
		in.fail("%d bytes at offset %d lie past its end", n, at)
		return nil
	}
	if in.budget -= int(n); in.budget < 0 {
		in.fail("its tables refer to one another too often")
		return nil
	}
	return in.data[at:][:n]
}

// record returns one item to take fields from.
func (in *input) record(at, size uint32) *fields {
	f := fields(in.span(at, 1, size))
	return &f
}

// table reads count records of a size.
func table[T any](in *input, at, count, size uint32, read func(*fields) T) []T {
	var items []T
	for rest := in.span(at, count, size); len(rest) > 0 && in.err == nil; rest = rest[size:] {
		f := fields(rest[:size])
		items = append(items, read(&f))
	}
	return items
}

func (in *input) text(at uint32) string {
	n := bytes.IndexByte(in.data[min(uint64(at), uint64(len(in.data))):], 0)
	if n < 0 {
		in.fail("the string at offset %d has no end", at)
		return ""
	}
	return string(in.span(at, uint32(n), 1))
}

// fields is the rest of a record. Fields past its end are zero.
type fields []byte

func (f *fields) take(n int) uint32 {
	var word [4]byte
	*f = (*f)[copy(word[:n], *f):]
	return le.Uint32(word[:])
}

func (f *fields) u8() uint8   { return uint8(f.take(1)) }
func (f *fields) u16() uint16 { return uint16(f.take(2)) }
func (f *fields) u32() uint32 { return f.take(4) }

// output is a chunk being written.
type output struct {
	data    []byte
	strings map[string]uint32
}

func (o *output) size() uint32 { return uint32(len(o.data)) }

func (o *output) words(words ...uint32) {
	for _, w := range words {
		o.data = le.AppendUint32(o.data, w)
	}
}

func (o *output) halves(halves ...uint16) {
	for _, h := range halves {
		o.data = le.AppendUint16(o.data, h)
	}
}

// align pads to a whole word with fxc's filler, and returns the offset reached.
func (o *output) align() uint32 {
	for len(o.data)%4 != 0 {
		o.data = append(o.data, 0xab)
	}
	return o.size()
}

// reserve adds a table of zeros for [output.set] to fill, and returns its offset.
func (o *output) reserve(count int, size uint32) uint32 {
	at := o.align()
	o.data = append(o.data, make([]byte, count*int(size))...)
	return at
}

func (o *output) set(at uint32, words ...uint32) {
	for i, w := range words {
		le.PutUint32(o.data[int(at)+4*i:], w)
	}
}

// text returns the offset of a string, which it adds the first time.
func (o *output) text(s string) uint32 {
	at, ok := o.strings[s]
	if !ok {
		if o.strings == nil {
			o.strings = map[string]uint32{}
		}
		at = o.size()
		o.strings[s] = at
		o.data = append(append(o.data, s...), 0)
	}
	return at
}

func pair(low, high uint16) uint32 { return uint32(low) | uint32(high)<<16 }

// packFlags gives each flag a bit, from the lowest up.
func packFlags(flags ...*bool) uint32 {
	var word uint32
	for i, f := range flags {
		if *f {
			word |= 1 << i
		}
	}
	return word
}

func unpackFlags(word uint32, flags ...*bool) {
	for i, f := range flags {
		*f = word>>i&1 != 0
	}
}

// code returns the position of x in a table of encodings, or zero.
func code[T comparable](encodings []T, x T) uint32 {
	for i, e := range encodings {
		if e == x {
			return uint32(i)
		}
	}
	return 0
}

// meaning is the inverse of [code].
func meaning[T any](encodings []T, code uint32) (x T) {
	if code < uint32(len(encodings)) {
		return encodings[code]
	}
	return x
}
