// Package states lists the states that an effect can assign, with their named values.
package states

import (
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir"
)

// State is a row of a format's table. Its place in the table is its number in the binary.
type State struct {
	Name string
	// Block is the kind of object whose block may assign it, or NoObject for a pass.
	Block ir.ObjectClass
	// A state takes numbers of a Scalar, or else an Object.
	Scalar ir.Scalar
	Object ir.ObjectClass
	Shape  Shape
	// Indices counts the indices that it takes: zero for none.
	Indices int
	// PerTarget marks the blend states that have one value in fx_4_0, and later one for each render target.
	PerTarget bool
	Values    []Value
}

// Shape is how many numbers a state takes.
type Shape uint8

// The shapes.
const (
	Scalar Shape = iota
	Vector
	Matrix
	// Registers is any amount, for a shader's constant registers.
	Registers
)

// Value is a named value.
type Value struct {
	Name   string
	Number uint32
}

// Table is the states of a format.
type Table []State

// For returns the states of an effect profile.
func For(t ir.Target) Table {
	switch t.Major {
	case 2:
		return direct3D9[:]
	case 4:
		return direct3D11[:len(direct3D11)-statesOfDirect3D11]
	}
	return direct3D11[:]
}

// Find returns the number of a state, whatever the case of its name, or -1.
func (t Table) Find(name string) int {
	return slices.IndexFunc(t, func(s State) bool { return strings.EqualFold(s.Name, name) })
}

// Names lists the states' names.
func (t Table) Names() []string {
	names := make([]string, len(t))
	for i := range t {
		names[i] = t[i].Name
	}
	return names
}

// Value returns a named value of the state, whatever the case of its name.
func (s *State) Value(name string) (number uint32, ok bool) {
	for _, v := range s.Values {
		if strings.EqualFold(v.Name, name) {
			return v.Number, true
		}
	}
	return 0, false
}

// ValueNames lists the names of the state's values.
func (s *State) ValueNames() []string {
	names := make([]string, len(s.Values))
	for i, v := range s.Values {
		names[i] = v.Name
	}
	return names
}

// Takes reports whether an object of a class can be the state's value.
func (s *State) Takes(class ir.ObjectClass) bool {
	switch s.Object {
	case ir.UntypedTexture:
		return class.IsSRV()
	case ir.Sampler:
		return class.IsSampler()
	}
	return class == s.Object
}

// ShaderClass returns the type of the object that holds a shader of a stage, or NoObject.
func ShaderClass(stage ir.Stage) ir.ObjectClass {
	if stage > ir.Compute {
		return ir.NoObject
	}
	return ir.VertexShader + ir.ObjectClass(stage)
}

// IsShader reports whether objects of a class hold a shader.
func IsShader(class ir.ObjectClass) bool {
	return class >= ir.VertexShader && class <= ir.ComputeShader
}

// BlockOf returns the [State.Block] of the states that an object of a class holds, or NoObject if it holds none.
func BlockOf(class ir.ObjectClass) ir.ObjectClass {
	switch {
	case class.IsSampler():
		return ir.Sampler
	case class >= ir.BlendState && class <= ir.RasterizerState:
		return class
	}
	return ir.NoObject
}

var booleans = []Value{{"FALSE", 0}, {"TRUE", 1}}
