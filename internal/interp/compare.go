package interp

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// Mismatch is a result that the reference cannot give. It is an error.
type Mismatch struct {
	Seed uint64
	// Output is the name of the output, and Want and Got are its values, or else what happened.
	Output, Want, Got string
}

func (m *Mismatch) Error() string {
	return fmt.Sprintf("with seed %d, %s is %s, but should be %s", m.Seed, m.Output, m.Got, m.Want)
}

// Comparison says how to compare two programs. The zero value suits tests of passes.
type Comparison struct {
	// Inputs.Seed is the first seed. Inputs.Declared defaults to whichever program is at level paths.
	Inputs Inputs
	// Seeds is how many to try; zero means one of each style of values.
	Seeds int
	// Tolerance is the relative difference that needs no excuse; zero means [DefaultTolerance].
	Tolerance float64
	// MaxSteps bounds each invocation of the reference; zero means a tenth of a million.
	MaxSteps int
}

// DefaultTolerance covers the rounding of a long chain of floats.
const DefaultTolerance = 1e-4

// Tally counts the lanes of a comparison, which shows how much it proved.
type Tally struct {
	// Agreed lanes are within the tolerance.
	Agreed int
	// Excused lanes differ, but no more than the reference does from itself when its floats round
	// another way and its undefined values change.
	Excused int
	// Skipped counts the seeds on which the reference did not end, or did something undefined.
	Skipped int
}

func (t Tally) String() string {
	verdict := "same"
	if t.Agreed == 0 && t.Excused+t.Skipped > 0 {
		verdict = "unknown"
	}
	return fmt.Sprintf("%s: %d lanes agree, %d are unstable or undefined, %d seeds were skipped", verdict, t.Agreed, t.Excused, t.Skipped)
}

// Run checks that every result of got is one that want allows. The error is a [*Mismatch] if not.
func (c Comparison) Run(want, got *Program) (Tally, error) {
	if c.Inputs.Declared == nil && want.unit.Level != ir.Paths && got.unit.Level == ir.Paths {
		c.Inputs.Declared = got
	}
	return c.Against(want).Check(got)
}

// Reference is a program that others are compared with. It runs once for each seed.
type Reference struct {
	Comparison
	want    *Program
	results []*Result // by seed, from the first; nil where the run proves nothing
}

// Against prepares to compare several programs with want.
func (c Comparison) Against(want *Program) *Reference {
	const stepsOfReference = 100_000
	if c.Seeds <= 0 {
		c.Seeds = len(styles)
	}
	if c.Tolerance <= 0 {
		c.Tolerance = DefaultTolerance
	}
	if c.MaxSteps <= 0 {
		c.MaxSteps = stepsOfReference
	}
	if c.Inputs.Declared == nil && want.unit.Level == ir.Paths {
		c.Inputs.Declared = want
	}
	return &Reference{Comparison: c, want: want}
}

// Check is [Comparison.Run].
func (r *Reference) Check(got *Program) (Tally, error) {
	tally, _, err := r.Follow(got)
	return tally, err
}

// Follow is Check, and returns got as the reference for the next of a series, without running it again.
func (r *Reference) Follow(got *Program) (tally Tally, next *Reference, err error) {
	c := r.Comparison
	next = &Reference{c, got, make([]*Result, c.Seeds)}
	for i := range c.Seeds {
		if i == len(r.results) {
			expected, err := r.want.Run(c.Inputs, Options{MaxSteps: c.MaxSteps})
			if errors.Is(err, ErrStepLimit) || err == nil && expected.Undefined != nil {
				expected = nil
			} else if err != nil {
				return tally, nil, err
			}
			r.results = append(r.results, expected)
		}
		if r.results[i] == nil {
			tally.Skipped++
		} else if next.results[i], err = c.runSeed(r.want, got, r.results[i], &tally); err != nil {
			return tally, nil, err
		}
		c.Inputs.Seed++
	}
	return tally, next, nil
}

// dispute is a lane on which the two programs disagree.
type dispute struct {
	output    Output // the reference's
	got       []Number
	lane      int
	low, high float64 // of the reference, under noise
}

// runSeed returns got's result, or nil if that would prove nothing as a reference.
func (c *Comparison) runSeed(want, got *Program, expected *Result, tally *Tally) (*Result, error) {
	const slowdown = 20 // lowering makes several instructions of one, and flattening runs both arms
	actual, err := got.Run(c.Inputs, Options{MaxSteps: min(c.MaxSteps, math.MaxInt32/slowdown) * slowdown})
	endless := errors.Is(err, ErrStepLimit)
	if endless {
		actual = &Result{}
	} else if err != nil {
		return nil, err
	}
	disputes, agreed := c.disputes(expected, actual)
	raised := len(disputes)
	if raised > 0 || endless {
		var settled bool
		if disputes, settled = c.excuse(want, disputes); !settled {
			tally.Skipped++
			return nil, nil
		}
	}
	tally.Agreed, tally.Excused = tally.Agreed+agreed, tally.Excused+raised-len(disputes)
	switch {
	case len(disputes) > 0 && endless:
		return nil, &Mismatch{c.Inputs.Seed, "the program", "finished", "still running"}
	case len(disputes) > 0:
		d := disputes[0]
		m := &Mismatch{c.Inputs.Seed, d.output.Name, Join(d.output.Values), Join(d.got)}
		if d.got == nil {
			m.Got = "not written"
		}
		return nil, m
	case endless || actual.Undefined != nil:
		return nil, nil
	}
	return actual, nil
}

// valuesIn returns what a run has for another run's output.
func valuesIn(outputs map[string]Output, o Output) []Number {
	if found, ok := outputs[o.Name]; ok {
		return found.Values
	}
	return o.absent
}

func (r *Result) byName() map[string]Output {
	outputs := make(map[string]Output, len(r.Outputs))
	for _, o := range r.Outputs {
		outputs[o.Name] = o
	}
	return outputs
}

func (c *Comparison) disputes(expected, actual *Result) (disputes []dispute, agreed int) {
	wanted, expectedByName, actualByName := slices.Clip(expected.Outputs), expected.byName(), actual.byName()
	for _, o := range actual.Outputs {
		if _, ok := expectedByName[o.Name]; !ok && o.absent != nil {
			wanted = append(wanted, Output{Name: o.Name, Values: o.absent, absent: o.absent})
		}
	}
	for _, o := range wanted {
		got := valuesIn(actualByName, o)
		for lane, n := range o.Values {
			if n.IsUndefined() {
				continue
			}
			if lane < len(got) && c.agree(n, got[lane]) {
				agreed++
			} else {
				disputes = append(disputes, dispute{o, got, lane, n.Float(), n.Float()})
			}
		}
	}
	return disputes, agreed
}

func (c *Comparison) agree(a, b Number) bool {
	if b.Scalar == ir.NoScalar && a.Scalar == ir.F32 { // bits of unknown type mean what they are compared with
		b.Scalar = ir.F32
	}
	switch {
	case b.IsUndefined():
		return false
	case a.Scalar == ir.Bool || b.Scalar == ir.Bool:
		return (a.Float() != 0) == (b.Float() != 0)
	case a.Scalar.In(ir.Floats) || b.Scalar.In(ir.Floats):
		return c.near(a.Float(), b.Float())
	case a.Scalar == ir.NoScalar && looksLikeFloat(a.Bits) && looksLikeFloat(b.Bits):
		return c.near(ir.Decode(ir.F32, a.Bits), ir.Decode(ir.F32, b.Bits))
	}
	return a.Bits == b.Bits
}

// looksLikeFloat reports whether a word of raw memory is a float of an everyday size.
func looksLikeFloat(bits uint64) bool {
	x := math.Abs(ir.Decode(ir.F32, bits))
	return x == 0 || x > 0x1p-40 && x < 0x1p40
}

func (c *Comparison) near(a, b float64) bool {
	const floor = 0.1 // below which the tolerance is absolute, as inputs are near 1
	if math.IsInf(a, 0) || math.IsInf(b, 0) || math.IsNaN(a) || math.IsNaN(b) {
		return a == b || math.IsNaN(a) && math.IsNaN(b)
	}
	return math.Abs(a-b) <= c.Tolerance*max(math.Abs(a), math.Abs(b), floor)
}

// excuse runs the reference under noise, and returns the disputes that this does not explain.
// It is not settled if the noise leads the reference to do something undefined.
func (c *Comparison) excuse(want *Program, disputes []dispute) (left []dispute, settled bool) {
	const trials = 40 // a tie falls the other way in about every second one
	for trial := 0; trial < trials && len(disputes) > 0; trial++ {
		result, err := want.Run(c.Inputs, Options{MaxSteps: c.MaxSteps, noise: newNoise(trial)})
		if err != nil || result.Undefined != nil {
			return nil, false
		}
		outputs, kept := result.byName(), disputes[:0]
		for _, d := range disputes {
			if !d.explainedBy(valuesIn(outputs, d.output)) {
				kept = append(kept, d)
			}
		}
		disputes = kept
	}
	return disputes, true
}

// explainedBy takes in the reference's values under noise.
func (d *dispute) explainedBy(noisy []Number) bool {
	const (
		chaotic = 0.01 // a lane that moves by this fraction has crossed a step, and could be anything
		margin  = 4
	)
	if d.lane >= len(noisy) {
		return true
	}
	want, x := d.output.Values[d.lane], noisy[d.lane].Float()
	if !want.Scalar.In(ir.Floats) {
		return x != want.Float()
	}
	if noisy[d.lane].Bits == want.Bits {
		return false
	}
	d.low, d.high = min(d.low, x), max(d.high, x)
	spread := d.high - d.low
	if math.IsNaN(spread) || math.IsInf(spread, 0) || spread > chaotic*max(math.Abs(d.low), math.Abs(d.high), chaotic) {
		return true
	}
	return d.lane < len(d.got) && math.Abs(d.got[d.lane].Float()-want.Float()) <= margin*spread
}
