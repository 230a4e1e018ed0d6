package peer

import (
	"fmt"
	"iter"

	"github.com/hlslpipe/hlslpipe/internal/interp"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Meaning is what the shaders of a module compute, usually those of unoptimised IR.
// It keeps their results for the next comparison, and is not for concurrent use.
type Meaning struct {
	// finite is for fxc's bytecode, which does not keep NaN, infinities and denormals apart.
	exact, finite references
}

// references has a reference for the label of each shader.
type references map[string]*interp.Reference

// MeaningOf prepares to compare other modules with m, which must not change from then on.
func MeaningOf(m *ir.Module, how interp.Comparison) (*Meaning, error) {
	meaning := &Meaning{references{}, references{}}
	finite := how
	finite.Finite = true
	for label, u := range shadersOf(m) {
		program, err := interp.Load(m, u)
		if err != nil {
			return nil, err
		}
		meaning.exact[label], meaning.finite[label] = how.Against(program), finite.Against(program)
	}
	return meaning, nil
}

// Check runs each shader of m that has a counterpart, and returns how many lanes agreed: none means
// that nothing is proved. The error for a difference wraps an [*interp.Mismatch].
func (meaning *Meaning) Check(m *ir.Module) (agreed int, err error) {
	return meaning.exact.check(m)
}

func (r references) check(m *ir.Module) (agreed int, err error) {
	for label, u := range shadersOf(m) {
		reference := r[label]
		if reference == nil {
			continue
		}
		program, err := interp.Load(m, u)
		if err != nil {
			return agreed, err
		}
		tally, err := reference.Check(program)
		if err != nil {
			return agreed, inShader(label, err)
		}
		agreed += tally.Agreed
	}
	return agreed, nil
}

func inShader(label string, err error) error {
	if label == "" {
		return err
	}
	return fmt.Errorf("in %s, %w", label, err)
}

// shadersOf yields the units that can run by themselves, with a label that is the same at every level.
func shadersOf(m *ir.Module) iter.Seq2[string, *ir.Unit] {
	return func(yield func(string, *ir.Unit) bool) {
		for _, u := range m.Units {
			label := u.Label()
			if u.Level9 && label == "" {
				label = "the level-9 half"
			}
			if u.Entry() != nil && !u.IsPreshader() && !yield(label, u) {
				return
			}
		}
	}
}
