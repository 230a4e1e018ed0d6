// Package wire reads and writes the little-endian words, strings and tables that all of Direct3D's
// binary formats are made of. A fault calls [diag.Abort], so each format catches once, at its entry.
package wire

import (
	"encoding/binary"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
)

// Largest is the most bytes that a [Writer] holds.
const Largest = 128 << 20

// Writer is a file, or a part of one, that is being written. The zero value is empty.
// Each method that adds something returns the offset at which that starts.
type Writer struct {
	Data []byte
	// offsets holds where [Writer.Once] has put things.
	offsets map[any]uint32
}

// Len returns the offset of the next byte.
func (w *Writer) Len() uint32 { return uint32(len(w.Data)) }

// Zeros adds n bytes of zeros.
func (w *Writer) Zeros(n int) uint32 {
	if n < 0 || len(w.Data) > Largest-n {
		diag.Abortf(diag.Pos{}, "the bytecode is larger than the limit of %d MiB", Largest>>20)
	}
	w.Data = append(w.Data, make([]byte, n)...)
	return w.Len() - uint32(n)
}

// Bytes adds data as it is.
func (w *Writer) Bytes(data ...byte) uint32 {
	at := w.Zeros(len(data))
	copy(w.Data[at:], data)
	return at
}

// Words adds 32-bit words.
func (w *Writer) Words(words ...uint32) uint32 {
	at := w.Zeros(4 * len(words))
	w.Set(at, words...)
	return at
}

// Set overwrites the words at an offset.
func (w *Writer) Set(at uint32, words ...uint32) {
	for i, word := range words {
		binary.LittleEndian.PutUint32(w.Data[int(at)+4*i:], word)
	}
}

// Sized adds the length of data, and then data.
func (w *Writer) Sized(data []byte) uint32 {
	at := w.Words(uint32(len(data)))
	w.Bytes(data...)
	return at
}

// Padded is [Writer.Sized] with zeros up to a whole word, which the length leaves out.
func (w *Writer) Padded(data []byte) uint32 {
	at := w.Sized(data)
	w.Zeros(-len(data) & 3)
	return at
}

// Align pads to a whole word with fxc's filler, and returns the offset reached.
func (w *Writer) Align() uint32 {
	const filler = 0xab
	for w.Len()%4 != 0 {
		w.Bytes(filler)
	}
	return w.Len()
}

// Reserve adds an aligned table of zeros, for [Writer.Set] to fill.
func (w *Writer) Reserve(rows int, rowSize uint32) uint32 {
	w.Align()
	return w.Zeros(rows * int(rowSize))
}

// Once calls write the first time that it sees a key, and always returns the offset which that gave.
// Keys of type string are those of [Writer.Text].
func (w *Writer) Once(key any, write func() uint32) uint32 {
	at, seen := w.offsets[key]
	if !seen {
		if w.offsets == nil {
			w.offsets = map[any]uint32{}
		}
		at = write()
		w.offsets[key] = at
	}
	return at
}

// Text adds a string that ends in a zero byte, unless it is there already.
func (w *Writer) Text(s string) uint32 {
	return w.Once(s, func() uint32 { return w.Bytes(Terminated(s)...) })
}

// Share adds aligned data, unless it is there already. fxc stores some equal records twice:
// those that differ in instance are kept apart.
func (w *Writer) Share(data []byte, instance int) uint32 {
	type key struct {
		data     string
		instance int
	}
	return w.Once(key{string(data), instance}, func() uint32 {
		w.Align()
		return w.Bytes(data...)
	})
}

// Terminated returns a string with a zero byte at its end.
func Terminated(s string) []byte {
	if strings.ContainsRune(s, 0) {
		diag.Abortf(diag.Pos{}, "the string %q contains a zero byte", s)
	}
	return append([]byte(s), 0)
}

// Flag returns bits if set holds, and otherwise zero.
func Flag(set bool, bits uint32) uint32 {
	if set {
		return bits
	}
	return 0
}

// Encode lays out numbers, or structs and slices of them, in order and without padding.
func Encode(values ...any) (data []byte) {
	for _, v := range values {
		var err error
		data, err = binary.Append(data, binary.LittleEndian, v)
		if err != nil {
			panic(err) // only a type of no fixed size gets here
		}
	}
	return data
}
