// Package fxinfo holds the records for the parameters, states and techniques of an effect.
package fxinfo

import "github.com/hlslpipe/hlslpipe/ir"

// Info is what an effect holds beside its parameters, which are the variables of its unit.
// It names parameters and buffers of that unit, and the units that follow it.
type Info struct {
	// Buffers and Parameters list those that have more to them than their declaration.
	Buffers    []Buffer    `ir:"buffer,block"`
	Parameters []Parameter `ir:"parameter,block"`
	Classes    []Class     `ir:"class"`
	Interfaces []Interface `ir:"interface,block"`
	// Techniques are those outside any group. If a group comes before them, they are one without a name instead.
	Techniques []Technique `ir:"technique,block"`
	Groups     []Group     `ir:"group,block"`
	// Layouts has, from fx_4_0 on and once the effect is lowered, one for each buffer that holds numbers.
	Layouts []Layout `ir:"layout,block"`
}

// IsContainer implements [ir.Container].
func (*Info) IsContainer() {}

// Of returns a unit's record, or nil if it has none of this kind.
func Of(u *ir.Unit) *Info {
	info, _ := u.Container.(*Info)
	return info
}

// States visits each state of the effect's objects and passes.
func (e *Info) States(yield func(*State) bool) {
	var lists [][]State
	for _, p := range e.Parameters {
		for _, o := range p.Elements {
			lists = append(lists, o.States)
		}
	}
	for _, g := range append([]Group{{Techniques: e.Techniques}}, e.Groups...) {
		for _, t := range g.Techniques {
			for _, p := range t.Passes {
				lists = append(lists, p.States)
			}
		}
	}
	for _, list := range lists {
		for i := range list {
			if !yield(&list[i]) {
				return
			}
		}
	}
}

// ExpressionOutput is the semantic of what an expression computes. Its index is the first register.
const ExpressionOutput = "OC"

// Buffer adds to a cbuffer or tbuffer.
type Buffer struct {
	Name string `ir:"name"`
	// Nth counts the buffers of the same name before it.
	Nth int `ir:"nth"`
	// Shared puts the buffer in the effect pool.
	Shared bool `ir:"shared"`
	// Single keeps clones of the effect from copying the buffer.
	Single      bool         `ir:"single"`
	Annotations []Annotation `ir:"annotation"`
}

// Layout places the parameters of one buffer. Sizes and offsets are in bytes.
type Layout struct {
	Size    uint32   `ir:"size"`
	Members []Member `ir:"member"`
}

// Member is the place of a parameter in its buffer.
type Member struct {
	Name   string `ir:"name"`
	Offset uint32 `ir:"offset"`
	// Pinned is set if the source chose the offset.
	Pinned bool `ir:"pinned"`
}

// Parameter adds to a variable.
type Parameter struct {
	Name string `ir:"name"`
	// Shared puts the parameter in the effect pool.
	Shared      bool         `ir:"shared"`
	Annotations []Annotation `ir:"annotation"`
	// Elements gives the first objects of the variable their values.
	Elements []Object `ir:"element,block"`
}

// Object is the value of a string, a shader or a block of states.
type Object struct {
	Text *string `ir:"text"`
	Shader
	States []State `ir:"state"`
}

// Shader is a shader with what the effect binds to it. Without a unit it is NULL.
type Shader struct {
	Unit string `ir:"shader"`
	// StreamOutput has a declaration for each stream.
	StreamOutput     []string `ir:"stream_output"`
	RasterizedStream int32    `ir:"rasterized"`
	// Instances are the arguments of BindInterfaces.
	Instances []Instance `ir:"instance"`
}

// Instance names a class instance or interface, or an element of an array of them.
// Without a name it is NULL.
type Instance struct {
	Name    string `ir:"name"`
	Element *int   `ir:"element"`
}

// Class says which interfaces the struct of that name implements.
type Class struct {
	Name       string   `ir:"name"`
	Implements []string `ir:"implements"`
}

// Interface is a parameter of an interface type.
type Interface struct {
	Name string `ir:"name"`
	Type string `ir:"type"`
	// Elements is zero for no array.
	Elements    int          `ir:"elements"`
	Instances   []Instance   `ir:"instance"`
	Annotations []Annotation `ir:"annotation"`
}

// Annotation is a named constant for the application to read.
type Annotation struct {
	Name string   `ir:"name"`
	Type *ir.Type `ir:"type"`
	// Numbers holds the components of a struct by their bits, as Uints.
	Numbers
	Strings []string `ir:"strings"`
}

// Numbers are the components of a constant, in initializer order. One list at most is in use.
type Numbers struct {
	Floats []float32 `ir:"floats"`
	Ints   []int32   `ir:"ints"`
	Uints  []uint32  `ir:"uints"`
	Bools  []bool    `ir:"bools"`
}

// Values returns the list that is in use, and its scalar; NoScalar if there is none.
func (n *Numbers) Values() (s ir.Scalar, values []float64) {
	switch {
	case len(n.Floats) > 0:
		return ir.F32, widen(n.Floats)
	case len(n.Ints) > 0:
		return ir.I32, widen(n.Ints)
	case len(n.Uints) > 0:
		return ir.U32, widen(n.Uints)
	}
	for _, b := range n.Bools {
		s = ir.Bool
		if b {
			values = append(values, 1)
		} else {
			values = append(values, 0)
		}
	}
	return s, values
}

func widen[T float32 | int32 | uint32](list []T) []float64 {
	values := make([]float64, len(list))
	for i, x := range list {
		values[i] = float64(x)
	}
	return values
}

// Append adds a lane to the list for its scalar.
func (n *Numbers) Append(s ir.Scalar, bits uint64) {
	switch s.Full() {
	case ir.Bool:
		n.Bools = append(n.Bools, bits != 0)
	case ir.I32:
		n.Ints = append(n.Ints, int32(bits))
	case ir.U32:
		n.Uints = append(n.Uints, uint32(bits))
	default:
		n.Floats = append(n.Floats, float32(ir.Decode(s, bits)))
	}
}

// Group is an fxgroup.
type Group struct {
	Name        string       `ir:"name"`
	Annotations []Annotation `ir:"annotation"`
	Techniques  []Technique  `ir:"technique,block"`
}

// Technique is a technique.
type Technique struct {
	Name        string       `ir:"name"`
	Annotations []Annotation `ir:"annotation"`
	Passes      []Pass       `ir:"pass,block"`
}

// Pass is a pass of a technique.
type Pass struct {
	Name        string       `ir:"name"`
	Annotations []Annotation `ir:"annotation"`
	States      []State      `ir:"state"`
}

// State assigns a constant, a parameter, an expression or a shader to a state.
// NULL is the integer 0.
type State struct {
	Name  string `ir:"name"`
	Index int    `ir:"index"`
	// Numbers is the constant. For an expression of fx_2_0 it is zeros, which give the type.
	Numbers
	// Shape and Elements are the dimensions that fx_2_0 records, unless the numbers are one vector.
	Shape    [2]int `ir:"shape"`
	Elements int    `ir:"elements"`
	// Parameter is the value, or else an array from which Element, By or Expression picks it.
	Parameter string `ir:"parameter"`
	// Element counts objects, or the 32-bit words of numbers.
	Element *int `ir:"element"`
	// By names a parameter.
	By string `ir:"by"`
	// Expression names a unit.
	Expression string `ir:"expression"`
	Shader
}
