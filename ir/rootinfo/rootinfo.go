// Package rootinfo holds the record of a Direct3D 12 root signature. Its numbers are those of Direct3D's enums.
package rootinfo

import "math"

// Signature is a root signature.
type Signature struct {
	// Version10 is set for version 1.0, which has no flags on descriptors.
	Version10  bool        `ir:"version_1_0"`
	Flags      uint32      `ir:"flags,hex"`
	Parameters []Parameter `ir:"parameter"`
	Samplers   []Sampler   `ir:"sampler"`
}

// Parameter is a root parameter: a table of ranges, some constants, or one descriptor.
type Parameter struct {
	Kind       Kind       `ir:"kind"`
	Visibility Visibility `ir:"visibility"`
	Register   uint32     `ir:"register"`
	Space      uint32     `ir:"space"`
	Constants  uint32     `ir:"constants"`
	Flags      uint32     `ir:"flags,hex"`
	Ranges     []Range    `ir:"range"`
}

// Range is a run of descriptors in a table.
type Range struct {
	Kind     Kind   `ir:"kind"`
	Count    uint32 `ir:"count"`
	Register uint32 `ir:"register"`
	Space    uint32 `ir:"space"`
	Flags    uint32 `ir:"flags,hex"`
	Offset   uint32 `ir:"offset,hex"`
}

// Endless is the Count of an unbounded range, and the Offset of a range that follows the one before.
const Endless = math.MaxUint32

// Sampler is a static sampler. Its fields are those of the bytecode, in order.
type Sampler struct {
	Filter      uint32     `ir:"filter,hex"`
	AddressU    uint32     `ir:"address_u"`
	AddressV    uint32     `ir:"address_v"`
	AddressW    uint32     `ir:"address_w"`
	MipBias     float32    `ir:"mip_bias"`
	Anisotropy  uint32     `ir:"anisotropy"`
	Comparison  uint32     `ir:"comparison"`
	BorderColor uint32     `ir:"border_color"`
	MinLOD      float32    `ir:"min_lod"`
	MaxLOD      float32    `ir:"max_lod"`
	Register    uint32     `ir:"register"`
	Space       uint32     `ir:"space"`
	Visibility  Visibility `ir:"visibility"`
}

// Kind is what a parameter or a range holds.
type Kind uint8

// The kinds. Only a parameter is a Table or Constants, and only a range holds Samplers.
const (
	Table Kind = iota + 1
	Constants
	CBV
	SRV
	UAV
	Samplers
)

// Names implements ir.Enum.
func (Kind) Names() []string {
	return []string{"none", "table", "constants", "cbv", "srv", "uav", "sampler"}
}

// Letter returns the letter of the registers that a kind binds. A table binds none itself.
func (k Kind) Letter() byte {
	return [...]byte{Constants: 'b', CBV: 'b', SRV: 't', UAV: 'u', Samplers: 's'}[k]
}

// Visibility is the stage that sees a parameter.
type Visibility uint32

// The visibilities. A compute shader sees only what All do.
const (
	All Visibility = iota
	Vertex
	Hull
	Domain
	Geometry
	Pixel
)

// Names implements ir.Enum.
func (Visibility) Names() []string {
	return []string{"all", "vertex", "hull", "domain", "geometry", "pixel"}
}

// The flags of descriptors and ranges.
const (
	DescriptorsVolatile = 1 << iota
	DataVolatile
	DataStaticWhileSet
	DataStatic
)
