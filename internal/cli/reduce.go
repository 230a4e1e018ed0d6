package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	urfave "github.com/urfave/cli/v2"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/reduce"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/irtext"
)

type reduceCommand struct {
	numbers
	env               *Env
	outputName, match string
	seconds           int
	command           []string
	scratch           string // a folder for the candidate, and for what the command leaves
	runs              int
}

// Reduce is hlsl-reduce.
func Reduce(e *Env) *urfave.App {
	const day = 24 * 60 * 60
	t := &reduceCommand{env: e, seconds: 10}
	return &urfave.App{
		Name:      "hlsl-reduce",
		Usage:     "shrink IR for as long as a command keeps failing on it with the same exit status",
		UsageText: "hlsl-reduce [flags] FILE -- COMMAND [ARGUMENT...]\n  The IR's file name replaces {} in the arguments, or else follows them.",
		Description: `hlsl-reduce a.ir -o small.ir -- hlsl-opt --check-each
hlsl-reduce a.ir --match X4505 -- sh -c 'hlsl-opt {} | hlsl-lower-sm1'`,
		Flags: []urfave.Flag{
			outputOption(&t.outputName),
			&option{name: "match", value: "TEXT", usage: "count only failures that print this text", set: store(&t.match)},
			&option{name: "timeout", value: "SECONDS", usage: "stop the command after this long, which is a failure of its own kind (default 10)",
				set: t.integer("timeout", &t.seconds, 1, day)},
		},
		Action: t.action,
	}
}

func (t *reduceCommand) action(c *urfave.Context) error {
	e, operands := t.env, c.Args().Slice()
	if t.err != nil {
		return t.err
	} else if len(operands) < 2 {
		return usagef("a file and a command are expected, as in: hlsl-reduce a.ir -- hlsl-opt --check-each")
	}
	t.command = operands[1:]
	in, err := e.readStageInput(operands[:1])
	if err != nil {
		return err
	}
	m, err := irtext.Parse(in.name, in.data)
	if err != nil {
		return err
	}
	if t.scratch, err = os.MkdirTemp(e.Getenv("TMPDIR"), "hlsl-reduce-"); err != nil {
		return fileError("create", "a temporary folder", err)
	}
	defer func() { _ = os.RemoveAll(t.scratch) }() // a leftover does no harm
	before := reduce.Instrs(m)
	text, err := t.reduce(c.Context, m)
	if err == nil {
		m, err = irtext.Parse(in.name, text)
	}
	if err != nil {
		return err
	}
	e.eprintf("%s: from %d instructions to %d, in %d runs\n", e.name, before, reduce.Instrs(m), t.runs)
	return e.writeOutputs(output{name: t.outputName, data: text, editsSource: true})
}

func (t *reduceCommand) reduce(ctx context.Context, m *ir.Module) ([]byte, error) {
	want, printed, err := t.test(ctx, irtext.Print(m))
	switch {
	case err != nil:
		return nil, err
	case want == 0:
		return nil, errors.New("the command does not fail on the input, so there is nothing to keep")
	case !strings.Contains(printed, t.match):
		return nil, fmt.Errorf("the command fails on the input, but does not print %q", t.match)
	}
	config, err := builtInConfig()
	if err != nil {
		return nil, err
	}
	r := reduce.Reducer{Fails: func(text []byte) (bool, error) {
		status, printed, err := t.test(ctx, text)
		return status == want && strings.Contains(printed, t.match), err
	}}
	// These turn calls and variables into values, which are easier to cut.
	for _, name := range []string{"inline", "split-copies", "copy-prop"} {
		r.Rewrites = append(r.Rewrites, func(m *ir.Module) bool {
			c := driver.Compilation{Passes: pass.Manager{Config: config}, Log: &diag.Log{}}
			return c.Run(ctx, m, name) == nil
		})
	}
	return r.Reduce(m)
}

// test runs the command on some IR, and returns its exit status and all that it printed.
func (t *reduceCommand) test(ctx context.Context, text []byte) (status int, printed string, err error) {
	const timedOut = -2
	t.runs++
	file := filepath.Join(t.scratch, "candidate.ir")
	if err := os.WriteFile(file, text, 0o666); err != nil {
		return 0, "", fileError("write", file, err)
	}
	args := slices.Clone(t.command[1:])
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], "{}", file)
	}
	if slices.Equal(args, t.command[1:]) {
		args = append(args, file)
	}
	limited, cancel := context.WithTimeout(ctx, time.Duration(t.seconds)*time.Second)
	defer cancel()
	command := exec.CommandContext(limited, t.command[0], args...)
	command.Dir, command.Stdin, command.WaitDelay = t.env.Dir, bytes.NewReader(text), time.Second
	command.Env = append(os.Environ(), "TMPDIR="+t.scratch)
	out, err := command.CombinedOutput()
	switch {
	case ctx.Err() != nil:
		return 0, "", ctx.Err()
	case limited.Err() != nil:
		return timedOut, string(out), nil
	case command.ProcessState == nil:
		return 0, "", usagef("cannot run the command: %v", err)
	}
	return command.ProcessState.ExitCode(), string(out), nil
}
