package dxbc

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// maxChunks is far above the dozen kinds that exist.
const maxChunks = 64

// Read decodes a container of any compiler, such that [Write] gives its chunks back unchanged.
func Read(data []byte) (*ir.Module, error) {
	chunks, err := Chunks(data)
	if err != nil {
		return nil, err
	}
	if len(chunks) > maxChunks {
		return nil, errorf("the container has %d chunks; the limit is %d", len(chunks), maxChunks)
	}
	for _, c := range chunks {
		if strings.ContainsFunc(c.Tag, unicode.IsSpace) { // the record of their order could not name it
			return nil, errorf("%q is not the tag of a chunk", c.Tag)
		}
	}
	m, err := decodeChunks(chunks)
	if err != nil {
		return nil, err
	}
	// What cannot be encoded is refused by Write, but is still worth reading.
	encoded, _ := encodeChunks(m)
	info := sm4info.Of(m.Units[0])
	for n, c := range chunks {
		i := findRole(encoded, c.Tag)
		if i >= 0 && findRole(chunks, c.Tag) < n {
			return nil, errorf("the container has a second %s chunk", role(c.Tag))
		}
		if i < 0 || !sameChunk(c, encoded[i]) {
			info.Chunks = append(info.Chunks, chunk{Tag: c.Tag, Data: slices.Clone(c.Data)})
		}
	}
	if order := tagsOf(chunks); order != tagsOf(withRawChunks(encoded, info.Chunks)) {
		info.Order = order
	}
	return m, nil
}

func tagsOf(chunks []chunk) string {
	tags := make([]string, len(chunks))
	for i, c := range chunks {
		tags[i] = c.Tag
	}
	return strings.Join(tags, " ")
}

// decodeChunks decodes all that has a record.
func decodeChunks(chunks []chunk) (*ir.Module, error) {
	u := &ir.Unit{Target: ir.Target{Stage: ir.RootSignature, Major: 1}, Level: ir.Registers}
	switch i := findChunk(chunks, tagCode4, tagCode5); {
	case i >= 0:
		in := newChunkInput(chunks[i].Tag, chunks[i].Data)
		if u = decodeProgram(in); in.err != nil {
			return nil, in.err
		}
	case findChunk(chunks, "DXIL") >= 0:
		return nil, errorf("the container holds DXIL; only shader models 4 to 5.1 are supported")
	case len(chunks) != 1 || chunks[0].Tag != tagRootSignature:
		return nil, errorf("the container holds no shader")
	}
	u.Container = &sm4info.Info{NoStatistics: u.Target.Stage != ir.RootSignature}
	m := &ir.Module{Units: []*ir.Unit{u}}
	for i, c := range chunks {
		in := newChunkInput(c.Tag, c.Data)
		if findRole(chunks, c.Tag) == i {
			decodeChunk(in, m)
		}
		if in.err != nil {
			return nil, in.err
		}
	}
	return m, nil
}

func decodeChunk(in *input, m *ir.Module) {
	u := m.Units[0]
	switch info := sm4info.Of(u); in.tag {
	case tagReflection:
		info.Reflection = decodeReflection(in, u.Target)
	case tagClasses:
		info.Classes = decodeClasses(in)
	case tagFeatures:
		unpackFlags(in.record(0, 4).u32(), featureList(&info.Features)...)
	case tagStatistics:
		info.NoStatistics, info.Miscounts = false, decodeStatistics(in.data, u)
	case tagRootSignature:
		decodeRootSignature(in, u)
	case tagLevel9:
		var half *ir.Unit
		if info.Level9, half = decodeLevel9(in); half == nil {
			return
		}
		if u.Target.Model() != 40 || half.Target.Stage != u.Target.Stage {
			in.fail("a %v program does not go with a %v shader", half.Target, u.Target)
		}
		if u.Target.Variant = ir.Level91; half.Target.Variant != ir.Plain {
			u.Target.Variant = ir.Level93
		}
		m.Units = append(m.Units, half)
	default:
		if l, ok := signatureLayoutOf(in.tag); ok {
			l.decode(in, u)
		}
	}
}
