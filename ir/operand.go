package ir

import "math"

// Value is the result of an instruction, or a parameter of a loop or function.
type Value struct {
	// ID is dense within a function: below [Func.NumValues].
	ID   int32
	Type Vector
	// Def is the instruction that has it as a result or loop parameter; nil for a function's parameter.
	Def *Instr
	// Name is optional, and only for readers of the text.
	Name        string
	replacement *Operand
	fn          *Func
}

// Use returns an operand that reads all of v.
func (v *Value) Use() Operand {
	return Operand{Value: v, Selection: Selection{Swizzle: Identity(v.Type.Len())}}
}

// ReplaceUses makes every use of v read o, which has v's type. It takes constant time: operands
// catch up when their instruction is next reached, by a walk, from a neighbour or through [Operand.Def].
func (v *Value) ReplaceUses(o Operand) {
	v.replacement = &o
	v.fn.mayBeStale = true
}

// Lanes holds the bits of a value. A 32-bit lane is zero-extended, and true is [True].
type Lanes [MaxLanes]uint64

// True is the bits of a true lane.
const True = math.MaxUint32

// Const is an immutable literal, some of whose lanes may be undefined.
type Const struct {
	Scalar Scalar
	Undef  Mask
	Bits   Lanes
}

// Lanes returns an operand that picks lanes of c.
func (c *Const) Lanes(s Swizzle) Operand { return Operand{Const: c, Selection: Selection{Swizzle: s}} }

// Modifier changes a source operand of a target op. Abs applies before Neg.
type Modifier uint8

// The modifiers.
const (
	NegMod Modifier = 1 << iota
	AbsMod
	NotMod // of an SM1-3 predicate or bool register
)

// Operand is a value, a literal or a path, with the lanes that it picks. The zero value is an
// absent optional operand.
type Operand struct {
	Value *Value
	Const *Const
	Path  *Path
	Selection
}

// Selection is how an operand reads its source. It is a struct of its own because Go keeps only
// those of up to four fields in registers.
type Selection struct {
	// Swizzle is empty only for a path that is used whole: an object, or either side of a copy.
	// On a path that is written it ascends, as a write mask.
	Swizzle Swizzle
	Mod     Modifier
}

// Literal returns a constant operand with a lane for each of bits.
func Literal(s Scalar, bits ...uint64) Operand {
	c := &Const{Scalar: s}
	copy(c.Bits[:], bits)
	return c.Lanes(Identity(len(bits)))
}

// Number returns a constant of type t with x in every lane.
func Number(t Vector, x float64) Operand {
	return Literal(t.Scalar, Encode(t.Scalar, x)).Splat(t.Len())
}

// Undef returns an undefined value of type t.
func Undef(t Vector) Operand {
	return (&Const{Scalar: t.Scalar, Undef: FirstLanes(MaxLanes)}).Lanes(Identity(t.Len()))
}

// Absent reports whether o is an optional operand that was left out.
func (o Operand) Absent() bool { return o.Value == nil && o.Const == nil && o.Path == nil }

// Len returns the number of lanes that o picks.
func (o Operand) Len() int { return o.Swizzle.Len() }

// Type returns the type that o reads or writes. A register's scalar is NoScalar.
func (o Operand) Type() Vector {
	t := Vector{Lanes: uint8(o.Len())}
	switch {
	case o.Value != nil:
		t.Scalar = o.Value.Type.Scalar
	case o.Const != nil:
		t.Scalar = o.Const.Scalar
	case o.Path != nil && o.Path.Var != nil:
		t.Scalar = o.Path.Type().Vector.Scalar
	}
	return t
}

// Pick applies a further swizzle.
func (o Operand) Pick(s Swizzle) Operand {
	o.Swizzle = o.Swizzle.Then(s)
	return o
}

// Lane returns lane i of o.
func (o Operand) Lane(i int) Operand {
	o.Swizzle = Swizzle(0).Append(o.Swizzle.At(i))
	return o
}

// Splat repeats the first lane of o n times.
func (o Operand) Splat(n int) Operand { return o.Pick(Swizzle(n << swizzleLenShift)) }

// Def returns the instruction that defines o's value, or nil.
func (o Operand) Def() *Instr {
	if o.Value == nil {
		return nil
	}
	return o.Value.Def.current()
}

// Bits returns lane i of a literal.
func (o Operand) Bits(i int) uint64 { return o.Const.Bits[o.Swizzle.At(i)] }

// Float returns lane i of a literal of any type as a number.
func (o Operand) Float(i int) float64 { return Decode(o.Const.Scalar, o.Bits(i)) }

// IsUndef reports whether lane i is an undefined literal.
func (o Operand) IsUndef(i int) bool { return o.Const != nil && o.Const.Undef.Has(o.Swizzle.At(i)) }

// Is reports whether o is a literal with x in every lane.
func (o Operand) Is(x float64) bool {
	if o.Const == nil {
		return false
	}
	for i := range o.Len() {
		if o.IsUndef(i) || o.Float(i) != x {
			return false
		}
	}
	return true
}

// Equal reports whether two operands are spelled the same.
func (o Operand) Equal(p Operand) bool {
	if o.Mod != p.Mod || o.Len() != p.Len() {
		return false
	}
	if o.Const == nil || p.Const == nil {
		return o.Const == p.Const && o.Value == p.Value && o.Swizzle == p.Swizzle && o.Path.Equal(p.Path)
	}
	for i := range o.Len() {
		if o.IsUndef(i) != p.IsUndef(i) || !o.IsUndef(i) && o.Bits(i) != p.Bits(i) {
			return false
		}
	}
	return o.Const.Scalar == p.Const.Scalar
}

// Resolved returns o after every [Value.ReplaceUses] so far.
func (o Operand) Resolved() Operand {
	for o.Value != nil && o.Value.replacement != nil {
		r := o.Value.replacement
		if next := r.Value; next != nil && next.replacement != nil { // shorten the chain for the next reader
			*r = r.through(*next.replacement)
		}
		o = o.through(*r)
	}
	return o
}

// through returns o reading r in place of its value.
func (o Operand) through(r Operand) Operand {
	r.Swizzle = r.Swizzle.Then(o.Swizzle)
	if o.Mod&AbsMod != 0 {
		r.Mod = 0
	}
	r.Mod ^= o.Mod
	return r
}

// Decode returns a lane as a number. A bool is 0 or 1.
func Decode(s Scalar, bits uint64) float64 {
	switch s.Full() {
	case F32:
		return float64(math.Float32frombits(uint32(bits)))
	case F64:
		return math.Float64frombits(bits)
	case I32:
		return float64(int32(bits))
	case Bool:
		return float64(min(bits, 1))
	}
	return float64(uint32(bits))
}

// Encode returns the lane for a number. As in Direct3D, integers round towards zero and
// saturate, with zero for NaN.
func Encode(s Scalar, x float64) uint64 {
	switch s = s.Full(); {
	case s == F32:
		return floatBits(float32(x))
	case s == F64:
		return doubleBits(x)
	case s == Bool:
		return boolBits(x != 0)
	case math.IsNaN(x):
		return 0
	case s == I32:
		return uint64(uint32(int32(min(max(x, math.MinInt32), math.MaxInt32))))
	}
	return uint64(min(max(x, 0), math.MaxUint32))
}

// floatBits and doubleBits give one NaN, as hosts disagree about the sign of a computed one.
func floatBits(x float32) uint64 {
	if x != x {
		return 0x7fc00000
	}
	return uint64(math.Float32bits(x))
}

func doubleBits(x float64) uint64 {
	if math.IsNaN(x) {
		return 0x7ff8 << 48
	}
	return math.Float64bits(x)
}

func boolBits(b bool) uint64 {
	if b {
		return True
	}
	return 0
}
