package cases

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/hlslpipe/hlslpipe"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/internal/front"
	"github.com/hlslpipe/hlslpipe/internal/interp"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/tests/internal/peer"
)

// Refusal is our first error message about a source. Any other error of this file is a bug in the compiler.
type Refusal struct{ *diag.Message }

// Builder compiles with the built-in passes.
type Builder struct {
	// Passes may have an observer, and overrides the built-in passes if it has a Config.
	Passes pass.Manager
	// Check, unless it is nil, is called with the result of each stage after the front end.
	Check func(stage string, m *ir.Module) error
	// Warned, unless it is nil, is called with each warning about a source that compiles.
	Warned func(*diag.Message)
}

var builtInPasses = sync.OnceValues(func() (*pass.Config, error) {
	return driver.ParseConfig("passes.toml", hlslpipe.DefaultPasses())
})

// Meaning returns what the unoptimised IR of a source computes.
func Meaning(req front.Request, how interp.Comparison) (meaning *peer.Meaning, err error) {
	var log diag.Log
	defer explain(&log, &err)
	m, err := (&driver.Compilation{Log: &log}).Parse(context.Background(), req)
	if err != nil {
		return nil, err
	}
	return peer.MeaningOf(m, how)
}

// Build returns a source's bytecode.
func (b Builder) Build(ctx context.Context, req front.Request) (code []byte, err error) {
	const longestCompilation = 10 * time.Minute // with every pass checked
	ctx, cancel := context.WithTimeout(ctx, longestCompilation)
	defer cancel()
	var log diag.Log
	defer explain(&log, &err)
	if b.Passes.Config == nil {
		if b.Passes.Config, err = builtInPasses(); err != nil {
			return nil, err
		}
	}
	compilation := driver.Compilation{Passes: b.Passes, Log: &log}
	m, err := compilation.Parse(ctx, req)
	if err != nil {
		return nil, err
	}
	if err := compilation.Optimize(ctx, m); err != nil {
		return nil, err
	}
	if err := b.check("opt", m); err != nil {
		return nil, err
	}
	if err := compilation.Lower(ctx, m); err != nil {
		return nil, err
	}
	if err := b.check("lower", m); err != nil {
		return nil, err
	}
	if code, err = driver.Assemble(m, false); err != nil {
		return nil, asmError(err)
	}
	if m, err = driver.Disassemble("our bytecode", code); err != nil {
		return nil, err
	}
	for _, message := range log.Messages {
		if b.Warned != nil && message.Severity == diag.Warning {
			b.Warned(message)
		}
	}
	return code, b.check("asm", m)
}

var limits = []diag.Code{
	diag.TooManyTemps, diag.TooManyInputs, diag.TooManyConstants, diag.TooManySamplers, diag.TooManyOutputRegisters,
	diag.TooManyOutputs, diag.TextureSlots, diag.ArithmeticSlots, diag.TotalSlots, diag.Vertex1Slots, diag.VertexSlots,
	diag.StaticFlowCount, diag.DependentReads, diag.DependentReadOrder,
}

// ExceedsProfile reports whether an error is one for a sound program that is too large for its profile.
func ExceedsProfile(code diag.Code) bool { return slices.Contains(limits, code) }

// asmError tells a program that exceeds its profile or its root signature from invalid code, a bug.
func asmError(err error) error {
	m, isMessage := errors.AsType[*diag.Message](err)
	if isMessage && (ExceedsProfile(m.Code) || m.Code == diag.InvalidRootSignature) {
		return Refusal{m}
	}
	return fmt.Errorf("asm: %w", err)
}

func (b Builder) check(stage string, m *ir.Module) error {
	if b.Check == nil {
		return nil
	}
	if err := b.Check(stage, m); err != nil {
		return fmt.Errorf("%s: %w", stage, err)
	}
	return nil
}

// explain is deferred. It turns a panic into an error, and a failure that refers to the log into a [Refusal].
func explain(log *diag.Log, err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v", cause)
	} else if errors.Is(*err, pass.ErrFailed) {
		first := slices.IndexFunc(log.Messages, func(m *diag.Message) bool { return m.Severity == diag.Error })
		*err = Refusal{log.Messages[first]}
	}
}
