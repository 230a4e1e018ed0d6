package peer

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"io"
	"path"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front"
	"github.com/hlslpipe/hlslpipe/internal/textfile"
	"github.com/hlslpipe/hlslpipe/ir"
)

// message is a request or a reply, in the format that server/server.c describes.
type message []byte

func (m *message) word(w uint32) { *m = binary.LittleEndian.AppendUint32(*m, w) }

func (m *message) texts(texts ...string) {
	for _, text := range texts {
		m.word(uint32(len(text)))
		*m = append(*m, text...)
	}
}

func (m *message) list(entries []front.Define) {
	m.word(uint32(len(entries)))
	for _, e := range entries {
		m.texts(e.Name, e.Value)
	}
}

// encode returns a request that holds all that decides fxc's answer, and so is also its key in the cache.
func encode(req front.Request) (message, error) {
	includes, err := includesOf(req.Input)
	if err != nil {
		return nil, err
	}
	entry := cmp.Or(req.Entry, "main")
	if req.Target.Stage == ir.Effect {
		entry = ""
	}
	var m message
	m.word(compileFlags(req.Options))
	m.word(bitIf(req.Options.ChildEffect, 0) | bitIf(req.Options.NoEffectPerf, 1))
	m.texts(path.Base(req.Name), string(textfile.Decode(req.Source)), entry, req.Target.String())
	m.list(req.Defines)
	m.list(includes)
	return m, nil
}

// encodeListing returns a request for the listing of some bytecode, which is one without a profile.
func encodeListing(code []byte) message {
	var m message
	m.word(0)
	m.word(0)
	m.texts("", string(code), "", "")
	m.list(nil)
	m.list(nil)
	return m
}

// includesOf returns the name, as written, and the text of each file that our preprocessor includes.
func includesOf(in front.Input) (includes []front.Define, err error) {
	if in.Files == nil {
		return nil, nil
	}
	in.OnInclude = func(written, path string) {
		text, readErr := in.Files.ReadFile(path)
		err = cmp.Or(err, readErr)
		includes = append(includes, front.Define{Name: written, Value: string(textfile.Decode(text))})
	}
	front.Preprocess(in, &diag.Log{})
	return includes, err
}

// compileFlags returns the D3DCOMPILE flags.
func compileFlags(o ir.Options) uint32 {
	flags := map[ir.OptLevel]uint32{ir.Od: 1 << 2, ir.O0: 1 << 14, ir.O2: 3 << 14, ir.O3: 1 << 15}[o.Optimize]
	for bit, set := range [...]bool{
		0: o.Debug, 1: o.SkipValidation, 3: o.RowMajor, 4: o.ColumnMajor, 5: o.PartialPrecision, 8: o.NoPreshader,
		9: o.AvoidFlow, 10: o.PreferFlow, 11: o.Strict, 12: o.Compatible, 13: o.IEEEStrict,
		18: o.WarningsAreErrors, 19: o.ResourcesMayAlias, 20: o.UnboundedTables, 21: o.AllResourcesBound,
	} {
		flags |= bitIf(set, bit)
	}
	return flags
}

func bitIf(set bool, bit int) uint32 {
	if set {
		return 1 << bit
	}
	return 0
}

type reply struct {
	status         uint32 // an HRESULT
	code, messages []byte
}

// outOfMemory may be the fault of earlier sources, as fxc leaks.
const outOfMemory = 0x8007000e

func (r reply) failed() bool { return int32(r.status) < 0 }

func (r reply) bytes() []byte {
	var m message
	m.word(r.status)
	m.texts(string(r.code), string(r.messages))
	return m
}

func readReply(from io.Reader) (r reply, err error) {
	if err := binary.Read(from, binary.LittleEndian, &r.status); err != nil {
		return r, err
	}
	if r.code, err = readText(from); err != nil {
		return r, err
	}
	r.messages, err = readText(from)
	return r, err
}

func readText(from io.Reader) ([]byte, error) {
	var size uint32
	if err := binary.Read(from, binary.LittleEndian, &size); err != nil {
		return nil, err
	}
	var text bytes.Buffer
	_, err := io.CopyN(&text, from, int64(size))
	return text.Bytes(), err
}
