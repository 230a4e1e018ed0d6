package interp

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Result is everything that a run puts out.
type Result struct {
	Outputs []Output
	// Inputs holds the numbers that the first invocation was given, under the names of [Inputs.Set].
	Inputs []Output
	// Undefined is set if the program did something, such as a store past an array's end, after
	// which any result is right.
	Undefined *diag.Message

	coverage coverage
	steps    int
	// beyondD3D9 is set if the run did something that Direct3D 9 code need not follow.
	beyondD3D9 bool
}

// Output is a stage output, an element of a UAV that changed, or an event such as a discard.
type Output struct {
	Name   string
	Values []Number
	// Neighbour marks the outputs of the second to fourth pixel of a quad.
	Neighbour bool
	// absent is what a run without this output is taken to have, or nil if that leaves it undefined.
	absent []Number
}

// String gives a line such as "SV_TARGET0 = 2 2 1.25 1.5".
func (o Output) String() string { return o.Name + " = " + Join(o.Values) }

// Find returns the values of the output with a name, or nil.
func (r *Result) Find(name string) []Number {
	for _, o := range r.Outputs {
		if o.Name == name {
			return o.Values
		}
	}
	return nil
}

// String gives a line for each output, and for a quad those of the first pixel alone.
func (r *Result) String() string {
	var b strings.Builder
	for _, o := range r.Outputs {
		if !o.Neighbour {
			b.WriteString(o.String() + "\n")
		}
	}
	return b.String()
}

// Number is one lane. Its scalar is [ir.NoScalar] for raw memory.
type Number struct {
	Scalar ir.Scalar
	Bits   uint64
}

// poison is what memory holds before it is written: 12345678.0, which no seeded input is near.
const (
	poison       = 0x4b3c614e
	poisonDouble = 0x41678c29c0000000
)

// IsUndefined reports whether the lane was never written, or is a copy of such a lane.
func (n Number) IsUndefined() bool { return n.Bits == poison || n.Bits == poisonDouble }

// Float returns the lane's value.
func (n Number) Float() float64 { return ir.Decode(n.Scalar, n.Bits) }

func (n Number) String() string {
	switch s := n.Scalar.Full(); {
	case n.IsUndefined():
		return "undef"
	case s == ir.NoScalar:
		return fmt.Sprintf("0x%08x", n.Bits)
	case n.Float() == 0: // the sign of a zero is the compiler's choice
		return "0"
	case s == ir.F32:
		return strconv.FormatFloat(n.Float(), 'g', -1, 32)
	case s == ir.F64:
		return strconv.FormatFloat(n.Float(), 'g', -1, 64)
	}
	return strconv.FormatInt(int64(n.Float()), 10)
}

// Join spells numbers with spaces between.
func Join(values []Number) string {
	words := make([]string, len(values))
	for i, n := range values {
		words[i] = n.String()
	}
	return strings.Join(words, " ")
}

func numbers(s ir.Scalar, bits ...uint64) []Number {
	values := make([]Number, len(bits))
	for i, b := range bits {
		values[i] = Number{s, b}
	}
	return values
}
