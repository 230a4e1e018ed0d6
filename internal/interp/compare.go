package interp

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/hlslpipe/hlslpipe/ir"
)

// Mismatch is a result that the reference cannot give. It is an error.
type Mismatch struct {
	// Inputs are those of the two runs.
	Inputs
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
	// Seeds is how many to try. With zero, Effort decides, which defaults to [Quick].
	Seeds  int
	Effort Effort
	// Tolerance is the relative difference that needs no excuse; zero means [DefaultTolerance],
	// or none where the reference asks for IEEE 754.
	Tolerance float64
	// MaxSteps bounds each invocation of the reference; zero means a tenth of a million.
	MaxSteps int
	// Finite keeps NaN, infinities, -0 and denormals out of the inputs. It suits another compiler's
	// bytecode, which may drop an isnan or compute a lane that the source only copies.
	Finite bool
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
	// NeverRan lists the instructions of the checked program that no compared run reached.
	NeverRan []*ir.Instr
}

func (t Tally) String() string {
	verdict := "same"
	if t.Agreed == 0 {
		verdict = "unknown"
	}
	return fmt.Sprintf("%s: %d lanes agree, %d are unstable or undefined, %d seeds were skipped",
		verdict, t.Agreed, t.Excused, t.Skipped)
}

// Run checks that every result of got is one that want allows. The error is a [*Mismatch] if not.
func (c Comparison) Run(want, got *Program) (Tally, error) {
	if c.Inputs.Declared == nil && want.unit.Level != ir.Paths && got.unit.Level == ir.Paths {
		c.Inputs.Declared = got
	}
	if c.Inputs.Palette == nil {
		c.Inputs.Palette = want.Palette()
		c.Inputs.Palette.WideIntegers = !want.runsOnD3D9() && !got.runsOnD3D9()
		c.Inputs.Palette.AliasedUAVs = want.unit.Options.ResourcesMayAlias || got.unit.Options.ResourcesMayAlias
	}
	return c.Against(want).Check(got)
}

// Reference is a program that others are compared with. It runs once for each seed.
type Reference struct {
	Comparison
	want    *Program
	samples []*sample // by seed, from the first
}

// sample is what the reference does with one seed.
type sample struct {
	Inputs
	// steps counts the instructions of the run without noise, which maxSteps bounds for each invocation.
	steps, maxSteps int
	// result is nil where the run proves nothing, and so is an entry of noisy.
	result *Result
	// noisy holds the runs under noise that disputes have needed so far.
	noisy []*Result
	// err is why the reference cannot run at all.
	err error
}

// Against prepares to compare several programs with want.
func (c Comparison) Against(want *Program) *Reference {
	c.Effort = cmp.Or(c.Effort, Quick)
	isExact := want.unit.Options.IEEEStrict && !want.runsOnD3D9() && !c.Finite
	if c.Tolerance <= 0 && !isExact {
		c.Tolerance = DefaultTolerance
	}
	if c.Inputs.Declared == nil && want.unit.Level == ir.Paths {
		c.Inputs.Declared = want
	}
	if c.Inputs.Palette == nil {
		c.Inputs.Palette = want.Palette()
	}
	if c.Finite {
		palette := *c.Inputs.Palette
		palette.SpecialFloats = false
		c.Inputs.Palette = &palette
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
	if err := compareLayouts(r.want, got); err != nil {
		return tally, nil, err
	}
	next = &Reference{Comparison: r.Comparison, want: got}
	search := newSearch(r, got)
	for i := 0; search.goesOn(); i++ {
		s := r.sample(i)
		if s.err != nil {
			return tally, nil, s.err
		}
		actual, err := r.judge(s, got, &tally)
		if err != nil {
			return tally, nil, err
		}
		search.record(s, actual)
		if actual != nil && actual.Undefined != nil {
			actual = nil
		}
		next.samples = append(next.samples, &sample{Inputs: s.Inputs, steps: s.steps, maxSteps: s.maxSteps, result: actual})
	}
	tally.NeverRan = got.neverRan(search.got)
	return tally, next, nil
}

// sample returns the reference's i-th run. They are asked for in order.
func (r *Reference) sample(i int) *sample {
	// An edge value may be a count of billions, so those seeds give up sooner.
	const plainSteps, edgeSteps = 100_000, 25_000
	if i == len(r.samples) {
		s := &sample{Inputs: r.Inputs, maxSteps: cmp.Or(r.MaxSteps, plainSteps)}
		s.Seed = nthSeed(r.Inputs.Seed, i)
		if s.Seed >= firstEdgeSeed {
			s.maxSteps = cmp.Or(r.MaxSteps, edgeSteps)
		}
		s.result = r.runReference(s, nil)
		r.samples = append(r.samples, s)
	}
	return r.samples[i]
}

// runReference returns nil if the run proves nothing.
func (r *Reference) runReference(s *sample, n *noise) *Result {
	result, err := r.want.Run(s.Inputs, Options{MaxSteps: s.maxSteps, noise: n})
	limit, isCutShort := errors.AsType[stepLimitError](err)
	switch {
	case n != nil:
	case err == nil:
		s.steps = result.steps
	case isCutShort:
		s.steps = limit.steps
	default:
		s.err = err
	}
	if err != nil || result.Undefined != nil || result.beyondD3D9 {
		return nil
	}
	return result
}

// slowdown is how many times more steps the checked program may take than the reference: lowering
// makes several instructions of one, and flattening runs both arms.
const slowdown = 20

// judge compares the programs on one seed. It returns got's result, or nil if the seed proves nothing.
func (r *Reference) judge(s *sample, got *Program, tally *Tally) (*Result, error) {
	if s.result == nil {
		tally.Skipped++
		return nil, nil
	}
	actual, err := got.Run(s.Inputs, Options{MaxSteps: min(s.maxSteps, math.MaxInt32/slowdown) * slowdown})
	endless := errors.Is(err, ErrStepLimit)
	if endless {
		actual = &Result{}
	} else if err != nil {
		return nil, err
	}
	raised, agreed := r.disputes(s.result, actual)
	disputes, settled := r.excuse(s, raised)
	if !settled {
		tally.Skipped++
		return nil, nil
	}
	tally.Agreed += agreed
	tally.Excused += len(raised) - len(disputes)
	switch {
	case len(disputes) > 0 && endless:
		return nil, &Mismatch{s.Inputs, "the program", "finished", "still running"}
	case len(disputes) > 0:
		d := disputes[0]
		m := &Mismatch{s.Inputs, d.output.Name, Join(d.output.Values), Join(d.got)}
		if d.got == nil {
			m.Got = "not written"
		}
		return nil, m
	case endless:
		return nil, nil
	}
	return actual, nil
}
