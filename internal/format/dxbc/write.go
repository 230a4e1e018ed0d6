package dxbc

import (
	"bytes"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/rootsig"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// Write encodes a unit at level registers, or of a rootsig profile. It refuses only what the format
// cannot hold; [Validate] applies the rules of Direct3D.
func Write(u *ir.Unit) (_ []byte, err error) {
	defer diag.Catch(&err)
	checkEncodable(u)
	chunks := diag.Must(encodeChunks(u))
	if info := sm4info.Of(u); info != nil {
		chunks = reorder(withRawChunks(chunks, info.Chunks), info.Order)
	}
	return Container(chunks), nil
}

// encodeChunks encodes all that has a record, in fxc's order.
func encodeChunks(u *ir.Unit) (_ []chunk, err error) {
	defer diag.Catch(&err)
	var chunks []chunk
	if u.Target.Stage != ir.RootSignature {
		chunks = shaderChunks(u)
	}
	if u.Half != nil {
		data := encodeLevel9(u.Half)
		chunks = reorder(append(chunks, chunk{Tag: tagLevel9, Data: data}), "Aon9 SHDR SHEX STAT SFI0")
	}
	if u.RootSignature != nil {
		chunks = append(chunks, chunk{Tag: tagRootSignature, Data: rootsig.Encode(u.RootSignature)})
	}
	return chunks, nil
}

func shaderChunks(u *ir.Unit) (chunks []chunk) {
	add := func(tag string, data []byte) { chunks = append(chunks, chunk{Tag: tag, Data: data}) }
	info := sm4info.Of(u)
	if info.Reflection != nil {
		add(tagReflection, encodeReflection(info.Reflection, u.Target))
	}
	for _, kind := range signaturesOf(u.Target.Stage) {
		l := kind.layout(u)
		add(l.tag, l.encode(u))
	}
	if info.Classes != nil {
		add(tagClasses, encodeClasses(info.Classes))
	}
	add(codeTag(u), encodeProgram(u))
	if flags := packFlags(featureList(&info.Features)...); flags != 0 {
		add(tagFeatures, le.AppendUint64(nil, uint64(flags)))
	}
	if !info.NoStatistics {
		add(tagStatistics, encodeStatistics(u))
	}
	return chunks
}

func signaturesOf(stage ir.Stage) []signatureKind {
	switch stage {
	case ir.Hull:
		return []signatureKind{inputSignature, outputSignature, patchSignature}
	case ir.Domain:
		return []signatureKind{inputSignature, patchSignature, outputSignature}
	}
	return []signatureKind{inputSignature, outputSignature}
}

// codeTag keeps Direct3D 10 runtimes from loading what they cannot run.
func codeTag(u *ir.Unit) string {
	features := sm4info.Of(u).Features
	features.Level9Comparison = false // Direct3D 10 hardware compares anyway
	if u.Target.Major >= 5 || u.Target.Stage == ir.Compute || features != (sm4info.Features{}) {
		return tagCode5
	}
	return tagCode4
}

// role is the same for all tags that hold one record.
func role(tag string) string {
	if l, ok := signatureLayoutOf(tag); ok {
		return [...]string{"ISGN", "OSGN", "PCSG"}[l.kind]
	}
	if tag == tagCode5 {
		return tagCode4
	}
	return tag
}

func findRole(chunks []chunk, tag string) int {
	return slices.IndexFunc(chunks, func(c chunk) bool { return role(c.Tag) == role(tag) })
}

func sameChunk(a, b chunk) bool { return a.Tag == b.Tag && bytes.Equal(a.Data, b.Data) }

// withRawChunks adds the undecoded chunks. One that is another layout of an encoded chunk takes
// its place, unless the record has been edited since.
func withRawChunks(encoded, raw []chunk) []chunk {
	chunks := slices.Clone(encoded)
	for _, c := range raw {
		if i := findRole(encoded, c.Tag); i < 0 {
			chunks = append(chunks, c)
		} else if saysTheSame(encoded, i, c) {
			chunks[i] = c
		}
	}
	return chunks
}

func saysTheSame(encoded []chunk, i int, c chunk) bool {
	trial := slices.Clone(encoded)
	trial[i] = c
	u, err := decodeChunks(trial)
	if err != nil {
		return false
	}
	again, err := encodeChunks(u)
	return err == nil && slices.EqualFunc(again, encoded, sameChunk)
}

// reorder moves the chunks that order names to the front.
func reorder(chunks []chunk, order string) []chunk {
	sorted := make([]chunk, 0, len(chunks))
	for tag := range strings.FieldsSeq(order) {
		if i := findChunk(chunks, tag); i >= 0 {
			sorted = append(sorted, chunks[i])
			chunks = slices.Delete(chunks, i, i+1)
		}
	}
	return append(sorted, chunks...)
}
