package ir

// EffectInfo is what an effect holds beside its parameters, which are the variables of its unit.
// It names parameters and buffers of that unit, and the units that follow it.
type EffectInfo struct {
	// Buffers and Parameters list those that have more to them than their declaration.
	Buffers    []EffectBuffer    `ir:"buffer,block"`
	Parameters []EffectParameter `ir:"parameter,block"`
	Classes    []EffectClass     `ir:"class"`
	Interfaces []EffectInterface `ir:"interface,block"`
	// Techniques are those outside any group. If a group comes before them, they are one without a name instead.
	Techniques []EffectTechnique `ir:"technique,block"`
	Groups     []EffectGroup     `ir:"group,block"`
}

// States visits each state of the effect's objects and passes.
func (e *EffectInfo) States(yield func(*EffectState) bool) {
	var lists [][]EffectState
	for _, p := range e.Parameters {
		for _, o := range p.Elements {
			lists = append(lists, o.States)
		}
	}
	for _, g := range append([]EffectGroup{{Techniques: e.Techniques}}, e.Groups...) {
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

// EffectBuffer adds to a cbuffer or tbuffer.
type EffectBuffer struct {
	Name string `ir:"name"`
	// Nth counts the buffers of the same name before it.
	Nth int `ir:"nth"`
	// Shared puts the buffer in the effect pool.
	Shared bool `ir:"shared"`
	// Single keeps clones of the effect from copying the buffer.
	Single      bool               `ir:"single"`
	Annotations []EffectAnnotation `ir:"annotation"`
}

// EffectParameter adds to a variable.
type EffectParameter struct {
	Name string `ir:"name"`
	// Shared puts the parameter in the effect pool.
	Shared      bool               `ir:"shared"`
	Annotations []EffectAnnotation `ir:"annotation"`
	// Elements gives the first objects of the variable their values.
	Elements []EffectObject `ir:"element,block"`
}

// EffectObject is the value of a string, a shader or a block of states.
type EffectObject struct {
	Text *string `ir:"text"`
	EffectShader
	States []EffectState `ir:"state"`
}

// EffectShader is a shader with what the effect binds to it. Without a unit it is NULL.
type EffectShader struct {
	Unit string `ir:"shader"`
	// StreamOutput has a declaration for each stream.
	StreamOutput     []string `ir:"stream_output"`
	RasterizedStream int32    `ir:"rasterized"`
	// Instances are the arguments of BindInterfaces.
	Instances []EffectInstance `ir:"instance"`
}

// EffectInstance names a class instance or interface, or an element of an array of them.
// Without a name it is NULL.
type EffectInstance struct {
	Name    string `ir:"name"`
	Element *int   `ir:"element"`
}

// EffectClass says which interfaces the struct of that name implements.
type EffectClass struct {
	Name       string   `ir:"name"`
	Implements []string `ir:"implements"`
}

// EffectInterface is a parameter of an interface type.
type EffectInterface struct {
	Name string `ir:"name"`
	Type string `ir:"type"`
	// Elements is zero for no array.
	Elements    int                `ir:"elements"`
	Instances   []EffectInstance   `ir:"instance"`
	Annotations []EffectAnnotation `ir:"annotation"`
}

// EffectAnnotation is a named constant for the application to read.
type EffectAnnotation struct {
	Name string `ir:"name"`
	Type *Type  `ir:"type"`
	// EffectNumbers holds the components of a struct by their bits, as Uints.
	EffectNumbers
	Strings []string `ir:"strings"`
}

// EffectNumbers are the components of a constant, in initializer order. One list at most is in use.
type EffectNumbers struct {
	Floats []float32 `ir:"floats"`
	Ints   []int32   `ir:"ints"`
	Uints  []uint32  `ir:"uints"`
	Bools  []bool    `ir:"bools"`
}

// Values returns the list that is in use, and its scalar; NoScalar if there is none.
func (n *EffectNumbers) Values() (s Scalar, values []float64) {
	switch {
	case len(n.Floats) > 0:
		return F32, widen(n.Floats)
	case len(n.Ints) > 0:
		return I32, widen(n.Ints)
	case len(n.Uints) > 0:
		return U32, widen(n.Uints)
	}
	for _, b := range n.Bools {
		s, values = Bool, append(values, either(b, 1, 0))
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
func (n *EffectNumbers) Append(s Scalar, bits uint64) {
	switch s.Full() {
	case Bool:
		n.Bools = append(n.Bools, bits != 0)
	case I32:
		n.Ints = append(n.Ints, int32(bits))
	case U32:
		n.Uints = append(n.Uints, uint32(bits))
	default:
		n.Floats = append(n.Floats, float32(Decode(s, bits)))
	}
}

// EffectGroup is an fxgroup.
type EffectGroup struct {
	Name        string             `ir:"name"`
	Annotations []EffectAnnotation `ir:"annotation"`
	Techniques  []EffectTechnique  `ir:"technique,block"`
}

// EffectTechnique is a technique.
type EffectTechnique struct {
	Name        string             `ir:"name"`
	Annotations []EffectAnnotation `ir:"annotation"`
	Passes      []EffectPass       `ir:"pass,block"`
}

// EffectPass is a pass of a technique.
type EffectPass struct {
	Name        string             `ir:"name"`
	Annotations []EffectAnnotation `ir:"annotation"`
	States      []EffectState      `ir:"state"`
}

// EffectState assigns a constant, a parameter, an expression or a shader to a state.
// NULL is the integer 0.
type EffectState struct {
	Name  string `ir:"name"`
	Index int    `ir:"index"`
	// EffectNumbers is the constant. For an expression of fx_2_0 it is zeros, which give the type.
	EffectNumbers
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
	EffectShader
}
