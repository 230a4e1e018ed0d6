package driver

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/dxbc"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// Part is something that a container can do without.
type Part struct {
	name string
	tags []string
}

// The parts.
var (
	Reflection    = Part{"reflection", []string{"RDEF", "STAT"}}
	DebugData     = Part{"debug data", []string{"SDBG", "SPDB", "ILDN"}}
	PrivateData   = Part{"private data", []string{"PRIV"}}
	RootSignature = Part{"root signature", []string{"RTS0"}}
)

func (p Part) holds(c sm4info.Chunk) bool { return slices.Contains(p.tags, c.Tag) }

// Container is bytecode of shader model 4 or later, open for editing.
type Container struct {
	name   string
	chunks []sm4info.Chunk
}

// OpenContainer splits bytecode into its chunks. name is for messages.
func OpenContainer(name string, code []byte) (*Container, error) {
	chunks, err := dxbc.Chunks(code)
	return &Container{name, chunks}, inFile(name, err)
}

// Bytes puts the container together again.
func (c *Container) Bytes() []byte { return dxbc.Container(c.chunks) }

// Strip drops a part, if it is there.
func (c *Container) Strip(p Part) { c.chunks = slices.DeleteFunc(c.chunks, p.holds) }

// Get returns the content of a part that is one chunk.
func (c *Container) Get(p Part) ([]byte, error) {
	at := slices.IndexFunc(c.chunks, p.holds)
	if at < 0 {
		return nil, inFile(c.name, diag.Errorf(diag.NoCode, diag.Pos{}, "the bytecode has no %s", p.name))
	}
	return c.chunks[at].Data, nil
}

// Set adds or replaces a part that is one chunk.
func (c *Container) Set(p Part, data []byte) {
	c.Strip(p)
	c.chunks = append(c.chunks, sm4info.Chunk{Tag: p.tags[0], Data: data})
	// Private data may have any length, so only as the last chunk does it leave the others aligned.
	if private, err := c.Get(PrivateData); err == nil && p.name != PrivateData.name {
		c.Set(PrivateData, private)
	}
}

// Keep drops all but one part, which must be there.
func (c *Container) Keep(p Part) error {
	_, err := c.Get(p)
	c.chunks = slices.DeleteFunc(c.chunks, func(chunk sm4info.Chunk) bool { return !p.holds(chunk) })
	return err
}

// VerifyRootSignature checks that the content of a RootSignature part supplies all that the shader binds.
func (c *Container) VerifyRootSignature(signature []byte) error {
	u, err := dxbc.Read(c.Bytes())
	if err == nil {
		err = dxbc.VerifyRootSignature(u, signature)
	}
	return inFile(c.name, err)
}

// inFile gives a message without a position the name of the file that it is about.
func inFile(name string, err error) error {
	if m, ok := err.(*diag.Message); ok && m.Pos.File == nil {
		m.Pos.File = &diag.File{Name: name}
	}
	return err
}
