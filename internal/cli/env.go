package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/mattn/go-isatty"

	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/internal/pass"
)

// Env is the world outside one run of a command.
type Env struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Dir is the working directory; empty means the process's.
	Dir    string
	Getenv func(string) string
	// Overrides adds passes, or replaces those with the same names. Tests plant faults with it.
	Overrides []pass.Set

	name       string
	args       arguments
	color      string      // the value of --color
	interrupts *interrupts // nil where the process is not ours
	batch      *batch      // set for a row of --batch
	rowIndex   int
	uses       fileUses
}

const stdinName = "<stdin>"

func (e *Env) eprintf(format string, args ...any) {
	_, _ = fmt.Fprintf(e.Stderr, format, args...) // there is nowhere left to report a failure
}

// path resolves a name from the command line.
func (e *Env) path(name string) string {
	if e.Dir == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(e.Dir, name)
}

// terminalBuffer collects text that is on its way to a terminal.
type terminalBuffer struct{ bytes.Buffer }

// isTerminal reports whether a stream of an Env is a terminal.
func isTerminal(stream any) bool {
	switch s := stream.(type) {
	case *os.File:
		return isatty.IsTerminal(s.Fd()) || isatty.IsCygwinTerminal(s.Fd())
	case *terminalBuffer:
		return true
	}
	return false
}

// colour reports whether text for w may be coloured.
func (e *Env) colour(w io.Writer) bool {
	if e.color == "always" || e.color == "never" {
		return e.color == "always"
	}
	return e.Getenv("NO_COLOR") == "" && e.Getenv("TERM") != "dumb" && isTerminal(w) && understandsEscapes(w)
}

// input is a file that has been read.
type input struct {
	name string
	data []byte
}

// readInput reads the one file among the operands, or else standard input.
func (e *Env) readInput(operands []string) (input, error) {
	switch {
	case len(operands) > 1:
		return input{}, usagef("one input file is expected, but there are %q and %q", operands[0], operands[1])
	case len(operands) == 1 && operands[0] != "-":
		e.uses.source = operands[0]
		data, err := e.readFile(operands[0])
		return input{operands[0], data}, err
	case e.batch != nil:
		return input{}, usagef("no input: a row of --batch must name its file")
	case len(operands) == 0 && isTerminal(e.Stdin):
		return input{}, usagef("no input: name a file, or pipe one in")
	}
	e.uses.source = stdinName
	data, err := driver.ReadAll(e.Stdin)
	if err != nil {
		return input{}, fileError("read", stdinName, err)
	}
	return input{stdinName, data}, nil
}

// readStageInput is readInput for the stages that follow another, where nothing means that it failed.
func (e *Env) readStageInput(operands []string) (input, error) {
	in, err := e.readInput(operands)
	if err == nil && len(in.data) == 0 {
		err = fmt.Errorf("%s is empty", in.name)
	}
	const textPerSourceByte = 4
	e.expectWork(len(in.data) / textPerSourceByte)
	return in, err
}

func (e *Env) readFile(name string) ([]byte, error) {
	data, err := driver.ReadFile(diskFiles{e}, name)
	if err != nil {
		return nil, fileError("read", name, err)
	}
	e.uses.read = append(e.uses.read, name)
	return data, nil
}

// fileError names a file as the user did, in place of the path that the system saw.
func fileError(verb, name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return fmt.Errorf("cannot %s %s: %w", verb, name, err)
}
