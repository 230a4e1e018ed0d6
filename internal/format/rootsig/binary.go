// Package rootsig reads and writes the binary form of a root signature, and checks one by itself and
// against what a shader binds.
package rootsig

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/ir/rootinfo"
)

const (
	version10, version11 = 1, 2

	headerSize    = 24
	parameterSize = 12
)

// These are indexed by the number that the bytecode has for a kind.
var (
	parameterKinds = []rootinfo.Kind{rootinfo.Table, rootinfo.Constants, rootinfo.CBV, rootinfo.SRV, rootinfo.UAV}
	rangeKinds     = []rootinfo.Kind{rootinfo.SRV, rootinfo.UAV, rootinfo.CBV, rootinfo.Samplers}
)

// parameterWords lists the fields that a parameter stores, but for a table's ranges.
func parameterWords(s *rootinfo.Signature, p *rootinfo.Parameter) []*uint32 {
	switch {
	case p.Kind == rootinfo.Table:
		return nil
	case p.Kind == rootinfo.Constants:
		return []*uint32{&p.Register, &p.Space, &p.Constants}
	case s.Version10:
		return []*uint32{&p.Register, &p.Space}
	}
	return []*uint32{&p.Register, &p.Space, &p.Flags}
}

// rangeWords lists the fields that a range stores after its kind.
func rangeWords(s *rootinfo.Signature, r *rootinfo.Range) []*uint32 {
	if s.Version10 {
		return []*uint32{&r.Count, &r.Register, &r.Space, &r.Offset}
	}
	return []*uint32{&r.Count, &r.Register, &r.Space, &r.Flags, &r.Offset}
}

// Encode returns the contents of an RTS0 chunk.
func Encode(s *rootinfo.Signature) []byte {
	var w wire.Writer
	put := func(words []*uint32) {
		for _, word := range words {
			w.Words(*word)
		}
	}
	w.Zeros(headerSize + parameterSize*len(s.Parameters))
	for i, p := range s.Parameters {
		w.Set(headerSize+parameterSize*uint32(i), uint32(slices.Index(parameterKinds, p.Kind)), uint32(p.Visibility), w.Len())
		put(parameterWords(s, &p))
		if p.Kind == rootinfo.Table {
			w.Words(uint32(len(p.Ranges)), w.Len()+8)
		}
		for _, r := range p.Ranges {
			w.Words(uint32(slices.Index(rangeKinds, r.Kind)))
			put(rangeWords(s, &r))
		}
	}
	version := uint32(version11)
	if s.Version10 {
		version = version10
	}
	samplers := w.Bytes(wire.Encode(s.Samplers)...)
	w.Set(0, version, uint32(len(s.Parameters)), headerSize, uint32(len(s.Samplers)), samplers, s.Flags)
	return w.Data
}

// Decode reads the contents of an RTS0 chunk. It aborts at a fault.
func Decode(data []byte) *rootinfo.Signature {
	header := wire.NewReader("malformed root signature", data, len(data)) // no two records share a word
	version := header.Word()
	if version != version10 && version != version11 {
		header.Fail("it is not of version 1.0 or 1.1")
	}
	s := &rootinfo.Signature{Version10: version == version10}
	s.Parameters = readList(header, func(row *wire.Reader) rootinfo.Parameter {
		p := rootinfo.Parameter{Kind: readKind(row, parameterKinds), Visibility: rootinfo.Visibility(row.Word())}
		body := row.At(row.Word())
		readWords(body, parameterWords(s, &p))
		if p.Kind == rootinfo.Table {
			p.Ranges = readList(body, func(row *wire.Reader) rootinfo.Range {
				r := rootinfo.Range{Kind: readKind(row, rangeKinds)}
				readWords(row, rangeWords(s, &r))
				return r
			})
		}
		return p
	})
	s.Samplers = readList(header, wire.Decode[rootinfo.Sampler])
	s.Flags = header.Word()
	return s
}

// readList reads a count and an offset, and then that many records from there.
func readList[T any](header *wire.Reader, read func(*wire.Reader) T) (list []T) {
	count, rows := header.Word(), header.At(header.Word())
	for range count {
		list = append(list, read(rows))
	}
	return list
}

func readWords(r *wire.Reader, words []*uint32) {
	for _, word := range words {
		*word = r.Word()
	}
}

func readKind(r *wire.Reader, kinds []rootinfo.Kind) rootinfo.Kind {
	number := r.Word()
	if number >= uint32(len(kinds)) {
		r.Fail("the kind %d is unknown", number)
	}
	return kinds[number]
}
