// Package cli holds the commands. Each runs against an [Env] and touches no other process state,
// so that tests and --batch can run many at once.
package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	urfave "github.com/urfave/cli/v2"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/pass"
)

const version = "0.1.0"

// The exit statuses.
const (
	statusDone = iota
	statusBadInput
	statusBadCall
	statusBug
)

// Tool builds a command. It sets the App's Name, Usage, UsageText, Flags and Action, and puts
// examples in Description. [Env.Run] adds what all commands share.
type Tool func(*Env) *urfave.App

const helpTemplate = `{{.Name}}: {{.Usage}}

Usage:
  {{.UsageText}}

Examples:
{{indent 2 .Description}}

Flags:{{range .VisibleFlags}}
  {{.}}{{end}}

Exit status: 0 done, 1 the input is wrong, 2 the call is wrong, 3 a bug in hlslpipe.
`

// Run runs a command on the arguments that follow its name, and returns its exit status.
func (e *Env) Run(ctx context.Context, tool Tool, args []string) (status int) {
	defer func() {
		if cause := recover(); cause != nil {
			status = e.reportBug(fmt.Errorf("internal error: %v", cause), debug.Stack())
		}
	}()
	e.uses = fileUses{}
	app := tool(e)
	e.name = app.Name
	e.addCommonFlags(app)
	// urfave's own help and version flags are globals that each run writes to.
	app.HideHelp, app.HideVersion, app.DisableSliceFlagSeparator = true, true, true
	app.Reader, app.Writer, app.ErrWriter = e.Stdin, e.Stdout, e.Stderr
	app.CustomAppHelpTemplate = helpTemplate
	app.ExitErrHandler = func(*urfave.Context, error) {}
	app.OnUsageError = func(_ *urfave.Context, err error, _ bool) error { return usagef("%v", err) }

	if len(args) > 0 && args[len(args)-1] == completionRequest {
		e.complete(optionsOf(app.Flags), args[:len(args)-1])
		return statusDone
	}
	var err error
	if e.args, err = e.normalize(optionsOf(app.Flags), args); err != nil {
		return e.finish(err)
	}
	// urfave's set-up is quadratic in the number of flags, and only the help needs those that are not given.
	if !e.args.has("help") {
		app.Flags = slices.DeleteFunc(app.Flags, func(f urfave.Flag) bool { return !e.args.has(f.Names()[0]) })
	}
	return e.finish(app.RunContext(ctx, slices.Concat([]string{app.Name}, e.args.flags, []string{"--"}, e.args.operands)))
}

func (e *Env) addCommonFlags(app *urfave.App) {
	var help, showVersion bool
	var shell string
	app.Flags = append(app.Flags,
		&option{name: "color", value: "WHEN", usage: "colour and source excerpts: auto (on a terminal), always or never",
			choices: func() []string { return []string{"auto", "always", "never"} }, closed: true, set: store(&e.color)},
		&option{name: "completion", value: "SHELL", usage: "print a completion script for bash, zsh or fish",
			choices: func() []string { return []string{"bash", "zsh", "fish"} }, closed: true, set: store(&shell)},
		&option{name: "version", usage: "print the version", set: enable(&showVersion)},
		&option{name: "help", aliases: []string{"h", "?"}, usage: "print this help", set: enable(&help)},
	)
	action := app.Action
	app.Action = func(c *urfave.Context) error {
		switch {
		case help:
			return urfave.ShowAppHelp(c)
		case showVersion:
			return e.writeOutput("", fmt.Appendf(nil, "%s (hlslpipe) %s\n", app.Name, version))
		case shell != "":
			return e.writeOutput("", completionScript(shell, app.Name))
		}
		return action(c)
	}
}

// usageError says that the call is wrong, not the input.
type usageError struct{ *diag.Message }

func usagef(format string, args ...any) error {
	return usageError{diag.Errorf(diag.NoCode, diag.Pos{}, format, args...)}
}

// asUsage blames the call for a message about a flag's value.
func asUsage(err error) error {
	if m, ok := errors.AsType[*diag.Message](err); ok {
		return usageError{m}
	}
	return err
}

// exitStatus ends a command that has already said why.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// finish reports a command's error, and returns the exit status for it.
func (e *Env) finish(err error) int {
	if err == nil {
		return statusDone
	}
	if errors.Is(err, pass.ErrFailed) {
		return statusBadInput
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if usage, ok := errors.AsType[usageError](err); ok {
		e.report(usage.Message)
		e.eprintf("run '%s --help' for usage\n", e.name)
		return statusBadCall
	}
	if crash, ok := errors.AsType[*pass.Crash](err); ok {
		return e.reportBug(err, crash.Stack)
	}
	m, ok := errors.AsType[*diag.Message](err)
	if !ok {
		m = diag.Errorf(diag.NoCode, diag.Pos{}, "%v", err)
	}
	e.report(m)
	return statusBadInput
}

func (e *Env) reportBug(err error, stack []byte) int {
	e.eprintf("%s: %v\n", e.name, err)
	if e.Getenv("GOTRACEBACK") != "" {
		e.eprintf("%s", stack)
	} else {
		e.eprintf("this is a bug in hlslpipe %s; set GOTRACEBACK=single to see where\n", version)
	}
	return statusBug
}
