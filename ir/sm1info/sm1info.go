// Package sm1info holds the records for the constant table and the comments of Direct3D 9 bytecode.
package sm1info

import (
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// Info is what Direct3D 9 bytecode holds beside its instructions.
type Info struct {
	// Table is the CTAB comment, or nil.
	Table    *ConstantTable `ir:"ctab,block"`
	Comments []Comment      `ir:"comment"`
	// Level9 tells the runtime how to fill the registers of a level-9 shader's half. The SM4 back end starts
	// it empty, once it has pinned the half's uniforms to their slots and offsets.
	Level9 *sm4info.Level9 `ir:"level9,block"`
}

// IsContainer implements [ir.Container].
func (*Info) IsContainer() {}

// Of returns a unit's record, or nil if it has none of this kind.
func Of(u *ir.Unit) *Info {
	info, _ := u.Container.(*Info)
	return info
}

// TableOf returns a unit's constant table, or nil.
func TableOf(u *ir.Unit) *ConstantTable {
	if info := Of(u); info != nil {
		return info.Table
	}
	return nil
}

// ConstantsOf returns the entries of a unit's constant table, if it has one.
func ConstantsOf(u *ir.Unit) []Constant {
	if table := TableOf(u); table != nil {
		return table.Constants
	}
	return nil
}

var impliedSemantics = [ir.SM1Predicate + 1]string{
	ir.SM1Input: "COLOR", ir.SM1Texture: "TEXCOORD", ir.SM1Position: "VPOS", ir.SM1Face: "VFACE",
	ir.SM1OutPosition: "POSITION", ir.SM1OutFog: "FOG", ir.SM1OutPointSize: "PSIZE", ir.SM1OutVertexColor: "COLOR",
	ir.SM1OutTexCoord: "TEXCOORD", ir.SM1OutColor: "COLOR", ir.SM1OutDepth: "DEPTH",
}

// ImpliedSemantic returns the semantic of a file's registers where no declaration gives one. It may be empty.
func ImpliedSemantic(file ir.RegisterFile) string {
	if int(file) >= len(impliedSemantics) {
		return ""
	}
	return impliedSemantics[file]
}

// Comment is a comment token that is not decoded, such as debug data.
type Comment struct {
	// At counts the instructions before it. At the start, it follows the table unless First is set.
	At    int    `ir:"at"`
	First bool   `ir:"first"`
	Data  []byte `ir:"data"`
}

// ConstantTable tells an application which registers hold which uniforms.
type ConstantTable struct {
	Creator string `ir:"creator"`
	// Profile is empty where it is the unit's target.
	Profile string `ir:"profile"`
	Flags   uint32 `ir:"flags,hex"`
	// Constants are sorted by name. A uniform has an entry for each register set that it is in.
	Constants []Constant `ir:"constant"`
}

// Constant places a uniform in one register set.
type Constant struct {
	Name     string      `ir:"name"`
	Set      RegisterSet `ir:"set"`
	Register int         `ir:"at"`
	Count    int         `ir:"count"`
	// Reserved marks a place that a register(...) clause chose. fxc then also notes how many
	// registers precede the first that the code reads, which no reader needs.
	Reserved bool `ir:"reserved"`
	Skipped  int  `ir:"skipped"`
	Type     Type `ir:"type"`
	// Default is the image of the whole type in float registers, four numbers to each, however
	// few of them Count covers. DefaultInts is the same for int registers, and for bool
	// registers with one number to each.
	Default     []float32 `ir:"default"`
	DefaultInts []int32   `ir:"default_ints"`
}

// RegisterSet is a file of uniform registers: one more than its D3DXREGISTER_SET.
type RegisterSet uint8

// The sets.
const (
	BoolSet RegisterSet = iota + 1
	IntSet
	FloatSet
	SamplerSet
)

// Names implements [ir.Enum].
func (RegisterSet) Names() []string { return []string{"none", "b", "i", "c", "s"} }

// Type is a type as a constant table describes it.
type Type struct {
	Class   Class `ir:"class"`
	Base    Base  `ir:"base"`
	Rows    int   `ir:"rows"`
	Columns int   `ir:"columns"`
	// Elements is the product of all array dimensions, and 1 for no array.
	Elements int      `ir:"elements"`
	Members  []Member `ir:"member"`
	// Copy tells apart equal types that a table stores more than once.
	Copy int `ir:"copy"`
}

// Member is a field of a struct.
type Member struct {
	Name string `ir:"name"`
	Type
}

// Class is a D3DXPARAMETER_CLASS.
type Class uint8

// The classes.
const (
	Scalar Class = iota
	Vector
	RowMatrix
	ColumnMatrix
	Object
	Struct
)

// Names implements [ir.Enum].
func (Class) Names() []string {
	return []string{"scalar", "vector", "row_major", "column_major", "object", "struct"}
}

// Base is a D3DXPARAMETER_TYPE.
type Base uint8

// The base types.
const (
	Void Base = iota
	Bool
	Int
	Float
	String
	Texture
	Texture1D
	Texture2D
	Texture3D
	TextureCube
	Sampler
	Sampler1D
	Sampler2D
	Sampler3D
	SamplerCube
	PixelShader
	VertexShader
)

// Names implements [ir.Enum].
func (Base) Names() []string {
	return []string{
		"void", "bool", "int", "float", "string", "texture", "texture1d", "texture2d", "texture3d", "texturecube",
		"sampler", "sampler1d", "sampler2d", "sampler3d", "samplercube", "pixel_shader", "vertex_shader",
	}
}
