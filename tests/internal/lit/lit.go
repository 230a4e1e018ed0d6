// Package lit runs the RUN lines of a test file, as LLVM's lit does, with a shell written in Go.
package lit

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
)

// Command is a program that runs in this process. It returns an exit status.
type Command func(ctx context.Context, call interp.HandlerContext, args []string) int

// Suite is how tests run.
type Suite struct {
	// Commands come before the programs on the PATH in Environ.
	Commands map[string]Command
	Environ  []string
	// Update makes FileCheck rewrite its directives from its input, where they do not match.
	Update bool
}

// Run runs a test file. It works in dir, which %t is in.
func (s *Suite) Run(ctx context.Context, path, dir string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	commands := runLines(string(text))
	if len(commands) == 0 {
		return errors.New("the file has no RUN line")
	}
	var output transcript
	shell, err := interp.New(interp.Dir(dir), interp.Env(expand.ListEnviron(s.Environ...)), interp.Params("-o", "pipefail"),
		interp.StdIO(nil, &output, &output), interp.ExecHandlers(s.intercept))
	if err != nil {
		return err
	}
	path = filepath.ToSlash(path)
	substitute := strings.NewReplacer("%%", "%", "%s", path, "%S", filepath.ToSlash(filepath.Dir(path)),
		"%t", filepath.ToSlash(filepath.Join(dir, filepath.Base(path)+".tmp")))
	for _, command := range commands {
		output.text.Reset()
		script, err := syntax.NewParser().Parse(strings.NewReader(substitute.Replace(command)), "")
		if err == nil {
			err = shell.Run(ctx, script)
		}
		if err != nil {
			return fmt.Errorf("RUN: %s\n%w\n%s", command, err, &output.text)
		}
	}
	return nil
}

// runLines returns the commands of a file. One that ends in a backslash goes on in the next.
func runLines(text string) []string {
	var commands []string
	start := ""
	for line := range strings.Lines(text) {
		_, command, ok := strings.Cut(line, "RUN:")
		if !ok {
			continue
		}
		command, continued := strings.CutSuffix(start+strings.TrimSpace(command), `\`)
		if start = command; !continued {
			commands, start = append(commands, command), ""
		}
	}
	if start != "" {
		commands = append(commands, start)
	}
	return commands
}

// transcript collects what the commands of a pipeline print, which they do at once.
type transcript struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(p)
}

func (s *Suite) intercept(external interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	var run interp.ExecHandlerFunc
	run = func(ctx context.Context, args []string) error {
		call := interp.HandlerCtx(ctx)
		if call.Stdin == nil {
			call.Stdin = strings.NewReader("")
		}
		var err error
		switch command := s.Commands[args[0]]; {
		case command != nil:
			if status := command(ctx, call, args[1:]); status != 0 {
				return interp.ExitStatus(status)
			}
		case args[0] == "not" && len(args) > 1:
			err = not(run(ctx, args[1:]))
		case args[0] == "FileCheck":
			err = s.fileCheck(call, args[1:])
		case args[0] == "count":
			err = count(call, args[1:])
		case args[0] == "split-file":
			err = splitFile(call, args[1:])
		default:
			return external(ctx, args)
		}
		if err != nil {
			_, _ = fmt.Fprintf(call.Stderr, "%s: %v\n", args[0], err) // the status tells of the failure anyway
			return interp.ExitStatus(1)
		}
		return nil
	}
	return run
}
