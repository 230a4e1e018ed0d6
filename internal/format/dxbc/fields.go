package dxbc

import (
	"encoding/binary"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/wire"
)

var le = binary.LittleEndian

func errorf(format string, args ...any) error {
	return diag.Errorf(diag.NoCode, diag.Pos{}, format, args...)
}

// chunkReader reads the data of one chunk.
func chunkReader(c chunk) *wire.Reader {
	const rereads, allowance = 64, 1 << 22
	return wire.NewReader("chunk "+c.Tag, c.Data, rereads*len(c.Data)+allowance)
}

func pair(low, high uint16) uint32 { return uint32(low) | uint32(high)<<16 }

// packFlags gives each flag a bit, from the lowest up.
func packFlags(flags ...*bool) uint32 {
	var word uint32
	for i, f := range flags {
		word |= wire.Flag(*f, 1<<i)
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
	return uint32(max(slices.Index(encodings, x), 0))
}

// meaning is the inverse of [code].
func meaning[T any](encodings []T, code uint32) (x T) {
	if code < uint32(len(encodings)) {
		return encodings[code]
	}
	return x
}
