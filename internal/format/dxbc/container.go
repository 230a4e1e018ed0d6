// Package dxbc reads, writes, validates and lists the containers of shader models 4 to 5.1.
package dxbc

import (
	"bytes"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

const (
	magic        = "DXBC"
	checksumEnd  = 20
	headerSize   = 32
	chunkHeader  = 8
	tagSize      = 4
	layoutNumber = 1
)

// The tags of chunks, but for signatures.
const (
	tagReflection    = "RDEF"
	tagCode4         = "SHDR"
	tagCode5         = "SHEX"
	tagFeatures      = "SFI0"
	tagStatistics    = "STAT"
	tagClasses       = "IFCE"
	tagLevel9        = "Aon9"
	tagRootSignature = "RTS0"
)

type chunk = sm4info.Chunk

// IsContainer reports whether data starts like a container.
func IsContainer(data []byte) bool { return bytes.HasPrefix(data, []byte(magic)) }

// Chunks checks a container and returns its chunks, which share data's memory.
func Chunks(data []byte) (chunks []sm4info.Chunk, err error) {
	defer diag.Catch(&err)
	if !IsContainer(data) || len(data) < headerSize {
		return nil, errorf("not a DXBC container")
	}
	header := wire.Fields(data[checksumEnd:headerSize])
	version, size, count := header.Word(), header.Word(), header.Word()
	switch {
	case version != layoutNumber:
		return nil, errorf("the container has version %d, not %d", version, layoutNumber)
	case uint64(size) != uint64(len(data)):
		return nil, errorf("the container should have %d bytes, but has %d", size, len(data))
	case !isSigned(data, false) && !isSigned(data, true):
		return nil, errorf("the container's checksum is wrong")
	}
	in := wire.NewReader("chunk table", data, len(data)) // chunks that overlap exhaust the budget
	return wire.Table(in, headerSize, count, 4, func(f *wire.Fields) chunk {
		c := in.At(f.Word())
		return chunk{Tag: string(c.Take(tagSize)), Data: c.Sized()}
	}), nil
}

// Container puts chunks together and signs them.
func Container(chunks []sm4info.Chunk) []byte {
	size := headerSize
	for _, c := range chunks {
		size += 4 + chunkHeader + len(c.Data)
	}
	o := wire.Writer{Data: make([]byte, checksumEnd, size)}
	copy(o.Data, magic)
	o.Words(layoutNumber, uint32(size), uint32(len(chunks)))
	offsets := o.Reserve(len(chunks), 4)
	for i, c := range chunks {
		o.Set(offsets+4*uint32(i), o.Len())
		// This passes by the writer's limit, which private data may reach by itself.
		o.Data = append(le.AppendUint32(append(o.Data, c.Tag...), uint32(len(c.Data))), c.Data...)
	}
	copy(o.Data[len(magic):], checksum(o.Data[checksumEnd:], slices.ContainsFunc(chunks, needsDebugLayer)))
	return o.Data
}

func isSigned(container []byte, debug bool) bool {
	return bytes.Equal(container[len(magic):checksumEnd], checksum(container[checksumEnd:], debug))
}

// needsDebugLayer reports whether a chunk is a program that prints messages or aborts.
func needsDebugLayer(c chunk) bool {
	if role(c.Tag) != tagCode4 {
		return false
	}
	defer diag.Catch(new(error)) // malformed code is signed like any other
	in := chunkReader(c)
	for at := uint32(8); at < uint32(len(c.Data)); {
		token, length, _ := instructionHeader(in, at)
		if isDebugOp(first+ir.Op(token&opcodeMask)) || token == messageClass<<controlsAt|customOpcode {
			return true
		}
		if len(in.At(at).Take(4*uint64(length))) == 0 {
			break
		}
		at += 4 * length
	}
	return false
}

func findChunk(chunks []chunk, tags ...string) int {
	return slices.IndexFunc(chunks, func(c chunk) bool { return slices.Contains(tags, c.Tag) })
}
