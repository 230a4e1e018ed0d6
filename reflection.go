package hlslpipe

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// Reflection is the interface of a shader: what an application binds, and what other stages link to.
// As JSON, it is what hlsl-dis --reflect prints.
type Reflection struct {
	Profile        string    `json:"profile"`
	Inputs         []Element `json:"inputs,omitempty"`
	Outputs        []Element `json:"outputs,omitempty"`
	PatchConstants []Element `json:"patchConstants,omitempty"`
	Bindings       []Binding `json:"bindings,omitempty"`
	// Buffers has the layout of each binding that is a constant, texture or structured buffer, by the same name.
	Buffers []Buffer `json:"buffers,omitempty"`
	// Threads is the size of a compute shader's group.
	Threads [3]int `json:"threads,omitzero"`
	// Shaders are those of an effect.
	Shaders []*Reflection `json:"shaders,omitempty"`
}

// Element is a row of a signature.
type Element struct {
	Semantic string `json:"semantic"`
	Index    int    `json:"index"`
	// Register is -1 for a value that has a register of its own, such as the depth.
	Register int `json:"register"`
	// Lanes are those of the register that it takes, such as "zw".
	Lanes string `json:"lanes"`
	// Type is that of a lane, such as "float" or "uint".
	Type   string `json:"type"`
	Stream int    `json:"stream,omitempty"`
}

// Binding places a resource, or in shader models 1 to 3 any uniform, in registers.
type Binding struct {
	Name string `json:"name"`
	// Kind is "cbuffer", "tbuffer", "texture", "sampler", "structured", "raw", "rw_typed", "rw_structured",
	// "rw_structured_counter", "rw_raw", "append", "consume", or in shader models 1 to 3 "constant".
	Kind string `json:"kind"`
	// Set is the letter that register(...) would have: b, t, s or u, or in shader models 1 to 3 c, i, b or s.
	Set      string `json:"set"`
	Register int    `json:"register"`
	// Count is the number of registers, or zero for an unbounded array.
	Count int `json:"count"`
	Space int `json:"space,omitempty"`
	// Dimension is that of a typed resource, such as "2d" or "cube".
	Dimension string `json:"dimension,omitempty"`
	// Stride is the size in bytes of a structured buffer's element.
	Stride int `json:"stride,omitempty"`
	// Type is set in shader models 1 to 3.
	Type *Type `json:"type,omitempty"`
}

// Buffer is the layout of a constant or texture buffer, or of a structured buffer's element.
type Buffer struct {
	Name      string     `json:"name"`
	Size      int        `json:"size"`
	Variables []Variable `json:"variables"`
}

// Variable is a member of a buffer. Offset and Size are in bytes.
type Variable struct {
	Name   string `json:"name"`
	Offset int    `json:"offset"`
	Size   int    `json:"size"`
	// Used says whether the shader reads it.
	Used bool `json:"used"`
	Type Type `json:"type"`
}

// Type is the type of a uniform.
type Type struct {
	// Class is "scalar", "vector", "row_major", "column_major", "struct" or "object", or for class
	// linkage "interface_class" or "interface_pointer".
	Class string `json:"class"`
	// Base is the type of a component, such as "float", and "void" for a struct.
	Base    string `json:"base"`
	Rows    int    `json:"rows"`
	Columns int    `json:"columns"`
	// Elements is the product of an array's dimensions, and zero for no array.
	Elements int     `json:"elements,omitempty"`
	Fields   []Field `json:"fields,omitempty"`
}

// Field is a member of a struct.
type Field struct {
	Name string `json:"name"`
	// Offset is in bytes from the struct's start. Shader models 1 to 3 record none.
	Offset int  `json:"offset"`
	Type   Type `json:"type"`
}

// Reflect describes bytecode from any compiler. If that is malformed, the error is an [*Error].
func Reflect(bytecode []byte) (reflection *Reflection, err error) {
	defer explain(&diag.Log{}, &err)
	m, err := driver.Disassemble("bytecode", bytecode)
	if err != nil {
		return nil, err
	}
	r := reflectUnit(m.Units[0])
	for _, u := range m.TopLevel()[1:] {
		if u.Target.Stage != ir.Expression {
			r.Shaders = append(r.Shaders, reflectUnit(u))
		}
	}
	return r, nil
}

func reflectUnit(u *ir.Unit) *Reflection {
	r := &Reflection{Profile: u.Target.String(), Bindings: each(sm1info.ConstantsOf(u), d3d9Binding)}
	if sm4info.Of(u) != nil {
		r.addContainer(sm4info.Of(u))
	}
	if code := u.Entry(); code != nil {
		for in := range code.Body.All() {
			if in.Op == ir.SM4DclThreadGroup {
				for i, size := range in.Args {
					r.Threads[i] = int(size.Const.Bits[0])
				}
			}
		}
		if u.Target.IsSM1() {
			r.addD3D9Signatures(code)
		}
	}
	return r
}

func each[From, To any](list []From, convert func(From) To) []To {
	var converted []To
	for _, item := range list {
		converted = append(converted, convert(item))
	}
	return converted
}
