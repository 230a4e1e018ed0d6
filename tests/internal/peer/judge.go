package peer

import (
	"context"
	"errors"

	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/internal/front"
	"github.com/hlslpipe/hlslpipe/internal/interp"
)

// Verdict says how fxc's bytecode for a source differs from ours.
type Verdict struct {
	// Code is fxc's bytecode.
	Code []byte
	// Warnings is what fxc warns of.
	Warnings Warnings
	// Agreed counts the lanes on which the values agree. Zero proves nothing.
	Agreed int
	// Values is nil if fxc's bytecode computes what we take the source to mean. It wraps an
	// [*interp.Mismatch] if not, and also [ErrInconsistent] if another of fxc's builds does.
	Values error
	// Interface is nil, or wraps an [*InterfaceDifference].
	Interface error
}

// Judge compiles a request with fxc, and compares the result with the meaning of our unoptimised IR
// and with the interface of our bytecode. For the error, see [GivesUp].
func (c *Compiler) Judge(ctx context.Context, req front.Request, meaning *Meaning, ours []byte) (Verdict, error) {
	code, warnings, err := c.CompileWithWarnings(ctx, req)
	if err != nil {
		return Verdict{}, err
	}
	v, err := compare(code, promisesOf(req.Input), meaning, ours)
	v.Warnings = warnings
	if err == nil && errors.As(v.Values, new(*interp.Mismatch)) {
		v.Values, err = c.secondOpinion(ctx, req, meaning, v.Values)
	}
	return v, err
}

// Compare is [Compiler.Judge] for bytecode that fxc has already made, without the second opinion.
func Compare(theirs []byte, meaning *Meaning, ours []byte) (Verdict, error) {
	return compare(theirs, nil, meaning, ours)
}

func compare(theirs []byte, promises []promise, meaning *Meaning, ours []byte) (Verdict, error) {
	v := Verdict{Code: theirs}
	ourModule, err := driver.Disassemble("our bytecode", ours)
	if err != nil {
		return v, err
	}
	theirModule, err := driver.Disassemble("fxc's bytecode", theirs)
	if err != nil {
		v.Values = err
		return v, nil
	}
	v.Interface = CompareInterfaces(theirModule, ourModule)
	for _, p := range promises {
		p.keep(theirModule)
	}
	v.Agreed, v.Values = meaning.finite.check(theirModule)
	return v, nil
}
