package ir

import "strconv"

// Scalar is the type of one lane.
type Scalar uint8

// The scalars. Half and the minimum-precision types compute as their 32-bit kin; the type only
// tells a back end how much precision it may give up.
const (
	NoScalar Scalar = iota
	Bool
	I32
	U32
	F32
	F64
	Half
	Min16F
	Min10F
	Min16I
	Min12I
	Min16U
)

var scalarNames = [...]string{"void", "bool", "i32", "u32", "f32", "f64", "half", "min16f", "min10f", "min16i", "min12i", "min16u"}

// Names implements [Enum].
func (Scalar) Names() []string { return scalarNames[:] }

func (s Scalar) String() string { return scalarNames[s] }

// ScalarSet is a set of scalars.
type ScalarSet uint16

// The sets that ops accept.
const (
	Bools     ScalarSet = 1 << Bool
	Signed    ScalarSet = 1<<I32 | 1<<Min16I | 1<<Min12I
	Unsigned  ScalarSet = 1<<U32 | 1<<Min16U
	Singles   ScalarSet = 1<<F32 | 1<<Half | 1<<Min16F | 1<<Min10F
	Doubles   ScalarSet = 1 << F64
	Minimums  ScalarSet = 1<<Min16F | 1<<Min10F | 1<<Min16I | 1<<Min12I | 1<<Min16U
	Floats              = Singles | Doubles
	Ints                = Signed | Unsigned
	Numbers             = Floats | Ints
	AnyScalar           = Numbers | Bools
)

// In reports whether s is in the set.
func (s Scalar) In(set ScalarSet) bool { return set&(1<<s) != 0 }

// Full returns the full-precision type that s computes as.
func (s Scalar) Full() Scalar {
	switch {
	case s.In(Singles):
		return F32
	case s.In(Signed):
		return I32
	case s.In(Unsigned):
		return U32
	}
	return s
}

// X returns the vector of n lanes of s.
func (s Scalar) X(n int) Vector { return Vector{s, uint8(n)} }

// MaxLanes is the width of the widest value.
const MaxLanes = 4

// Vector is the type of a value: one to four lanes of a scalar.
type Vector struct {
	Scalar Scalar
	Lanes  uint8
}

// Len returns the number of lanes.
func (v Vector) Len() int { return int(v.Lanes) }

func (v Vector) String() string {
	if v.Lanes <= 1 {
		return v.Scalar.String()
	}
	return v.Scalar.String() + "x" + strconv.Itoa(v.Len())
}
