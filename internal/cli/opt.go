package cli

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v2"

	"github.com/hlslpipe/hlslpipe"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/irtext"
)

// irCommand is what the commands that turn IR into IR share.
type irCommand struct {
	passFlags
	env         *Env
	outputName  string
	listPasses  bool
	printConfig bool
	// onlyReprints keeps even the keys of an older release as they are.
	onlyReprints bool
	// check vets the names on the command line, before any input is waited for.
	check     func() error
	transform func(*urfave.Context, *driver.Compilation, *ir.Module) error
}

func (t *irCommand) flags(own ...urfave.Flag) []urfave.Flag {
	return slices.Concat([]urfave.Flag{outputOption(&t.outputName)}, own, []urfave.Flag{
		&option{name: "list-passes", usage: "list the passes, pipelines and groups", set: enable(&t.listPasses)},
		&option{name: "print-config", usage: "print the built-in passes.toml, to start your own from", set: enable(&t.printConfig)},
	}, t.passFlags.flags())
}

func (t *irCommand) action(c *urfave.Context) error {
	e := t.env
	if t.printConfig {
		return e.writeOutput(t.outputName, hlslpipe.DefaultPasses())
	}
	if err := t.loadConfig(e); err != nil {
		return err
	}
	if t.listPasses {
		return e.writeOutput(t.outputName, listPasses(t.manager.Config))
	}
	if err := t.check(); err != nil {
		return asUsage(err)
	}
	in, err := e.readStageInput(c.Args().Slice())
	if err != nil {
		return err
	}
	read := driver.ReadIR
	if t.onlyReprints {
		read = irtext.Parse
	}
	var log diag.Log
	var m *ir.Module
	err = t.run(e, &log, func(compilation *driver.Compilation) (err error) {
		m, err = read(in.name, in.data)
		if err != nil {
			return err
		}
		return t.transform(c, compilation, m)
	})
	if e.report(log.Messages...); err != nil {
		return err
	}
	return e.writeOutputs(output{name: t.outputName, data: irtext.Print(m), editsSource: true})
}

func listPasses(config *pass.Config) []byte {
	var b bytes.Buffer
	for _, set := range config.Sets {
		fmt.Fprintf(&b, "Passes of %s:\n", set.Name)
		for _, p := range set.Passes {
			fmt.Fprintf(&b, "  %-20s %s\n", p.Name, p.Summary)
			if p.Requires != 0 {
				fmt.Fprintf(&b, "%25s needs: %s\n", "", strings.Join(p.Requires.Names(), "; "))
			}
			if p.Leaves != 0 {
				fmt.Fprintf(&b, "%25s leaves: %s\n", "", strings.Join(p.Leaves.Names(), "; "))
			}
		}
		b.WriteByte('\n')
	}
	b.WriteString("Pipelines and groups:\n")
	for _, list := range config.Lists {
		steps := strings.Join(list.Steps, ", ")
		if list.IsGroup {
			steps = "until stable: " + steps
		}
		if list.Retry != nil {
			steps += "; tried again after: " + strings.Join(list.Retry, ", ")
		}
		fmt.Fprintf(&b, "  %-20s %s\n", list.Name, steps)
	}
	return b.Bytes()
}

// Opt is hlsl-opt.
func Opt(e *Env) *urfave.App {
	t := &irCommand{env: e}
	var steps []string
	chosen := false
	choose := func(list string) {
		chosen = true
		steps = append(steps, strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })...)
		t.onlyReprints = len(steps) == 0
	}
	t.check = func() error { return t.manager.Config.Check(steps...) }
	t.transform = func(c *urfave.Context, compilation *driver.Compilation, m *ir.Module) error {
		if chosen {
			return compilation.Run(c.Context, m, steps...)
		}
		return compilation.Optimize(c.Context, m)
	}
	return &urfave.App{
		Name:      "hlsl-opt",
		Usage:     "run passes on IR of any level",
		UsageText: "hlsl-opt [flags] [FILE]",
		Description: `hlsl-parse -T ps_5_0 a.hlsl | hlsl-opt
hlsl-opt --passes=inline,copy-prop,dce --print-changed a.ir
hlsl-opt --config=mine.toml --pipeline=quick a.ir -o b.ir`,
		Flags: t.flags(
			&option{name: "passes", value: "A,B", usage: "run these passes; with none, only check and reprint", choices: stepNames, set: choose},
			&option{name: "pipeline", value: "NAME", usage: "run this pipeline (default: the IR's optimisation level, such as O1)", choices: stepNames, set: choose},
		),
		Action: t.action,
	}
}
