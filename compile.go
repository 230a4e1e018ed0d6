package hlslpipe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/internal/pass"
)

// Result is a compiled shader or effect.
type Result struct {
	Bytecode   []byte
	Warnings   []Diagnostic
	Reflection *Reflection
}

// ErrInternal is wrapped by the error for a bug in hlslpipe, as opposed to a fault in its input.
var ErrInternal = errors.New("hlslpipe: internal error")

// Compile compiles HLSL, which may be UTF-8, UTF-16 with a byte order mark, or in a code page.
// If the source or the options are wrong, the error is an [*Error].
func Compile(source []byte, opts Options) (*Result, error) {
	return CompileContext(context.Background(), source, opts)
}

// CompileContext is [Compile], but returns the context's error as soon as that is done. The work
// that it leaves ends a moment later. It reads source no more, and starts to read no other include.
func CompileContext(ctx context.Context, source []byte, opts Options) (*Result, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if ctx.Done() == nil {
		return compile(ctx, source, opts)
	}
	// The stages look at the context often, but a stage may be held up by the collector or by an include.
	type outcome struct {
		result *Result
		err    error
	}
	source, opts.Defines, opts.IncludeDirs = slices.Clone(source), maps.Clone(opts.Defines), slices.Clone(opts.IncludeDirs)
	finished := make(chan outcome, 1)
	go func() {
		result, err := compile(ctx, source, opts)
		finished <- outcome{result, err}
	}()
	select {
	case o := <-finished:
		if o.err == nil || ctx.Err() == nil {
			return o.result, o.err
		}
	case <-ctx.Done():
	}
	return nil, ctx.Err()
}

func compile(ctx context.Context, source []byte, opts Options) (result *Result, err error) {
	var log diag.Log
	defer explain(&log, &err)
	request, err := opts.request(ctx, source)
	if err != nil {
		return nil, err
	}
	config, err := driver.BuiltInConfig(DefaultPasses)
	if err != nil {
		return nil, err
	}
	compilation := driver.Compilation{Passes: pass.Manager{Config: config}, Log: &log}
	m, err := compilation.Compile(ctx, request)
	if err != nil {
		return nil, err
	}
	code, err := driver.Assemble(m, false)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	reflection, err := Reflect(code)
	if err != nil {
		return nil, fmt.Errorf("%w: cannot read back the bytecode: %v", ErrInternal, err)
	}
	return &Result{code, diagnostics(log.Messages), reflection}, nil
}

// explain is deferred. It turns a panic, or an error of an internal type, into one of this package's errors.
func explain(log *diag.Log, err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%w: %v", ErrInternal, cause)
	} else if crash, ok := errors.AsType[*pass.Crash](*err); ok {
		*err = fmt.Errorf("%w in pass %s: %s", ErrInternal, crash.Pass, crash.Cause)
	} else if message, ok := errors.AsType[*diag.Message](*err); ok {
		*err = &Error{diagnostics(append(log.Messages, message))}
	} else if errors.Is(*err, pass.ErrFailed) {
		*err = &Error{diagnostics(log.Messages)}
	}
}
