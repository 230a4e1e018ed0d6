package dxbc

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/rootsig"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// maxChunks is far above the dozen kinds that exist.
const maxChunks = 64

// Read decodes a container of any compiler, such that [Write] gives its chunks back unchanged.
func Read(data []byte) (_ *ir.Unit, err error) {
	defer diag.Catch(&err)
	chunks := diag.Must(Chunks(data))
	if len(chunks) > maxChunks {
		return nil, errorf("the container has %d chunks; the limit is %d", len(chunks), maxChunks)
	}
	for _, c := range chunks {
		if strings.ContainsFunc(c.Tag, unicode.IsSpace) { // the record of their order could not name it
			return nil, errorf("%q is not the tag of a chunk", c.Tag)
		}
	}
	u := diag.Must(decodeChunks(chunks))
	// What cannot be encoded is refused by Write, but is still worth reading.
	encoded, _ := encodeChunks(u)
	info := sm4info.Of(u)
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
	return u, nil
}

func tagsOf(chunks []chunk) string {
	tags := make([]string, len(chunks))
	for i, c := range chunks {
		tags[i] = c.Tag
	}
	return strings.Join(tags, " ")
}

// decodeChunks decodes all that has a record.
func decodeChunks(chunks []chunk) (_ *ir.Unit, err error) {
	defer diag.Catch(&err)
	u := &ir.Unit{Target: ir.Target{Stage: ir.RootSignature, Major: 1}, Level: ir.Registers}
	switch i := findChunk(chunks, tagCode4, tagCode5); {
	case i >= 0:
		u = decodeProgram(chunkReader(chunks[i]))
	case findChunk(chunks, "DXIL") >= 0:
		return nil, errorf("the container holds DXIL; only shader models 4 to 5.1 are supported")
	case len(chunks) != 1 || chunks[0].Tag != tagRootSignature:
		return nil, errorf("the container holds no shader")
	}
	u.Container = &sm4info.Info{NoStatistics: u.Target.Stage != ir.RootSignature}
	for i, c := range chunks {
		if findRole(chunks, c.Tag) == i {
			decodeChunk(c, u)
		}
	}
	return u, nil
}

func decodeChunk(c chunk, u *ir.Unit) {
	in := chunkReader(c)
	switch info := sm4info.Of(u); c.Tag {
	case tagReflection:
		info.Reflection = decodeReflection(in, u.Target)
	case tagClasses:
		info.Classes = decodeClasses(in)
	case tagFeatures:
		unpackFlags(in.Word(), featureList(&info.Features)...)
	case tagStatistics:
		info.NoStatistics, info.Miscounts = false, decodeStatistics(in.Data, u)
	case tagRootSignature:
		u.RootSignature = rootsig.Decode(c.Data)
		if u.Target.Stage == ir.RootSignature && !u.RootSignature.Version10 {
			u.Target.Minor = 1
		}
	case tagLevel9:
		half := decodeLevel9(in)
		if u.Target.Model() != 40 || half.Target.Stage != u.Target.Stage {
			in.Fail("a %v program does not go with a %v shader", half.Target, u.Target)
		}
		if u.Target.Variant = ir.Level91; half.Target.Variant != ir.Plain {
			u.Target.Variant = ir.Level93
		}
		u.Attach(half)
	default:
		if l, ok := signatureLayoutOf(c.Tag); ok {
			l.decode(in, u)
		}
	}
}
