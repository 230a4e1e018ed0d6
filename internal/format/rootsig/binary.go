package rootsig

import (
	"encoding/binary"

	"github.com/hlslpipe/hlslpipe/internal/diag"
)

// The versions, and the sizes of records in words.
const (
	version10, version11 = 1, 2

	headerWords    = 6
	parameterWords = 3
)

// stored yields the fields of a kind that this version encodes.
func (s *Signature) stored(k kind) func(func(field) bool) {
	return func(yield func(field) bool) {
		for _, f := range kinds[k].fields {
			if (!s.Version10 || !f.isFlags()) && !yield(f) {
				return
			}
		}
	}
}

// Encode returns the contents of an RTS0 chunk.
func (s *Signature) Encode() []byte {
	words := make([]uint32, headerWords+parameterWords*len(s.parameters))
	here := func() uint32 { return 4 * uint32(len(words)) }
	put := func(c clause) {
		for f := range s.stored(c.kind) {
			words = append(words, c.values[f])
		}
	}
	for i, p := range s.parameters {
		copy(words[headerWords+parameterWords*i:], []uint32{uint32(p.kind), p.values[visibility], here()})
		if put(p); p.kind == table {
			words = append(words, uint32(len(p.ranges)), here()+8)
		}
		for _, r := range p.ranges {
			words = append(words, uint32(r.kind-srvRange))
			put(r)
		}
	}
	version := uint32(version11)
	if s.Version10 {
		version = version10
	}
	copy(words, []uint32{version, uint32(len(s.parameters)), 4 * headerWords, uint32(len(s.samplers)), here(), s.flags})
	for _, c := range s.samplers {
		put(c)
	}
	data := make([]byte, 0, here())
	for _, w := range words {
		data = binary.LittleEndian.AppendUint32(data, w)
	}
	return data
}

// reader yields zeros after its first fault.
type reader struct {
	*Signature
	data []byte
	// budget is how many words may still be read: no two records share one.
	budget int
	failed bool
}

func (r *reader) word(at *uint32) uint32 {
	if r.budget--; r.budget < 0 || uint64(*at)+4 > uint64(len(r.data)) {
		r.failed = true
		return 0
	}
	*at += 4
	return binary.LittleEndian.Uint32(r.data[*at-4:])
}

func (r *reader) clause(k kind, at *uint32) clause {
	c := newClause(k)
	for f := range r.stored(k) {
		c.values[f] = r.word(at)
	}
	return c
}

// kind reads a binary type, which counts from first.
func (r *reader) kind(at *uint32, first, last kind) kind {
	n := r.word(at)
	if n > uint32(last-first) {
		r.failed = true
		return first
	}
	return first + kind(n)
}

// list reads a count and an offset, and then that many clauses from there.
func (r *reader) list(header *uint32, read func(at *uint32) clause) (clauses []clause) {
	for count, at := r.word(header), r.word(header); count > 0 && !r.failed; count-- {
		clauses = append(clauses, read(&at))
	}
	return clauses
}

func (r *reader) parameter(at *uint32) clause {
	k, seenBy, body := r.kind(at, table, rootUAV), r.word(at), r.word(at)
	c := r.clause(k, &body)
	if c.values[visibility] = seenBy; k == table {
		c.ranges = r.list(&body, func(at *uint32) clause { return r.clause(r.kind(at, srvRange, samplerRange), at) })
	}
	return c
}

// Decode reads the contents of an RTS0 chunk.
func Decode(data []byte) (*Signature, error) {
	r, at := reader{Signature: &Signature{}, data: data, budget: len(data) / 4}, uint32(0)
	version := r.word(&at)
	r.Version10 = version == version10
	r.parameters = r.list(&at, r.parameter)
	r.samplers = r.list(&at, func(at *uint32) clause { return r.clause(staticSampler, at) })
	r.flags = r.word(&at)
	if r.failed || version != version10 && version != version11 {
		return nil, diag.Errorf(diag.NoCode, diag.Pos{}, "the root signature is malformed, or not of version 1.0 or 1.1")
	}
	return r.Signature, nil
}
