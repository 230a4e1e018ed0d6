package cli

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v2"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/internal/front"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// frontFlags are the flags that hlsl-parse and hlsl-fxc share.
type frontFlags struct {
	request       front.Request
	profile       string
	preprocessed  string
	traceIncludes bool
	depfile       string

	// What reading the source has shown.
	dependencies []string
	trace        bytes.Buffer
}

func fxcSwitch(name string, to *bool, usage string) urfave.Flag {
	return &option{name: name, usage: usage, fxc: true, set: enable(to)}
}

func fxcPath(name string, to *string, usage string) urfave.Flag {
	return &option{name: name, value: "FILE", usage: usage, fxc: true, set: func(path string) { *to = slashed(path) }}
}

// fxcIgnored is a flag that scripts pass and that changes nothing here.
func fxcIgnored(name, value, usage string) urfave.Flag {
	return &option{name: name, value: value, usage: usage, fxc: true, set: func(string) {}}
}

func (f *frontFlags) flags() []urfave.Flag {
	r, o := &f.request, &f.request.Options
	level := func(l ir.OptLevel, usage string) urfave.Flag {
		return &option{name: ir.NameOf(l), usage: usage, fxc: true, set: func(string) { o.Optimize = l }}
	}
	return []urfave.Flag{
		&option{name: "T", value: "PROFILE", usage: "the target, such as ps_5_0, vs_3_0 or fx_2_0", fxc: true, choices: target.Names, set: store(&f.profile)},
		&option{name: "E", value: "NAME", usage: "the entry point (default: main)", fxc: true, set: store(&r.Entry)},
		&option{name: "D", value: "NAME[=TEXT]", usage: "define a macro, as 1 if there is no text", fxc: true, set: f.define},
		&option{name: "I", value: "DIR", usage: "look for includes here too", fxc: true, set: func(dir string) { r.IncludeDirs = append(r.IncludeDirs, slashed(dir)) }},
		fxcPath("P", &f.preprocessed, "only preprocess, into this file"),
		fxcSwitch("Vi", &f.traceIncludes, "print the path of each file that is read"),
		level(ir.Od, "optimise only where correctness needs it"),
		level(ir.O0, "optimisation level 0"),
		level(ir.O1, "optimisation level 1 (the default)"),
		level(ir.O2, "optimisation level 2"),
		level(ir.O3, "optimisation level 3"),
		fxcSwitch("Op", &o.NoPreshader, "no preshaders in effects"),
		fxcSwitch("Gfa", &o.AvoidFlow, "flatten branches and unroll loops where possible"),
		fxcSwitch("Gfp", &o.PreferFlow, "keep branches and loops where possible"),
		fxcSwitch("Gis", &o.IEEEStrict, "strict IEEE arithmetic"),
		fxcSwitch("Gpp", &o.PartialPrecision, "partial precision everywhere"),
		fxcSwitch("Ges", &o.Strict, "refuse legacy syntax"),
		fxcSwitch("Gec", &o.Compatible, "accept shaders written for older models"),
		fxcSwitch("Gch", &o.ChildEffect, "compile a child effect"),
		fxcSwitch("Gdp", &o.NoEffectPerf, "turn off the effect performance mode"),
		fxcSwitch("Zpr", &o.RowMajor, "store matrices by rows"),
		fxcSwitch("Zpc", &o.ColumnMajor, "store matrices by columns (the default)"),
		fxcSwitch("Zi", &o.Debug, "accepted; no debug information is written"),
		fxcSwitch("WX", &o.WarningsAreErrors, "treat warnings as errors"),
		fxcSwitch("Vd", &o.SkipValidation, "do not validate the bytecode"),
		fxcSwitch("res_may_alias", &o.ResourcesMayAlias, "UAVs and SRVs may overlap"),
		fxcSwitch("all_resources_bound", &o.AllResourcesBound, "every resource is bound (5.1)"),
		fxcSwitch("enable_unbounded_descriptor_tables", &o.UnboundedTables, "allow resource arrays without a size (5.1)"),
		&option{name: "force_rootsig_ver", value: "PROFILE", usage: "the root signature's version (default: rootsig_1_1)", fxc: true,
			choices: func() []string { return []string{"rootsig_1_0", "rootsig_1_1"} }, closed: true, set: store(&o.RootSignatureVersion)},
		fxcIgnored("nologo", "", "accepted; there is no banner"),
		&option{name: "relaxed", usage: "compile the sound programs that fxc refuses for want of a lowering", set: enable(&o.Relaxed)},
		&option{name: "depfile", value: "FILE", usage: "write the files that were read, for make or ninja", set: store(&f.depfile)},
	}
}

func (f *frontFlags) define(definition string) {
	name, value, hasValue := strings.Cut(definition, "=")
	if !hasValue {
		value = "1"
	}
	f.request.Defines = append(f.request.Defines, front.Define{Name: name, Value: value})
}

// check rejects flags that contradict each other, and looks up the profile.
func (f *frontFlags) check() error {
	if m := driver.CheckOptions(&f.request.Options); m != nil {
		return usageError{m}
	}
	switch {
	case f.profile == "" && f.preprocessed != "":
		return nil
	case f.profile == "":
		return usagef("no target: give one such as /T ps_5_0")
	}
	profile, isUpgraded := target.Upgrade(f.profile, f.request.Options.Compatible)
	t, m := target.Lookup(profile)
	if m != nil {
		return usageError{m}
	}
	f.request.Target, f.request.IsUpgraded = t, isUpgraded
	return nil
}

// readSource checks the flags and completes the request.
func (f *frontFlags) readSource(e *Env, operands []string) error {
	if err := f.check(); err != nil {
		return err
	}
	in, err := e.readFxcInput(operands)
	if err != nil {
		return err
	}
	f.request.Name, f.request.Source, f.request.Files = in.name, in.data, e.includeFiles()
	if f.traceIncludes || f.depfile != "" {
		f.request.OnInclude = f.noteRead
		f.noteInput(in)
	}
	return nil
}

func (f *frontFlags) noteInput(in input) {
	if in.name != stdinName {
		f.noteRead(in.name, in.name)
	}
}

// readFxcInput is readInput for names that may have backslashes.
func (e *Env) readFxcInput(operands []string) (input, error) {
	in, err := e.readInput(operands)
	if err != nil && len(operands) == 1 && strings.Contains(operands[0], `\`) {
		return e.readInput([]string{slashed(operands[0])})
	}
	return in, err
}

func (f *frontFlags) noteRead(written, path string) {
	fmt.Fprintf(&f.trace, "Opening file [%s]\nResolved to [%s]\n", printable(written), printable(path))
	f.dependencies = append(f.dependencies, path)
}

// preprocess is all that a command does under /P.
func (f *frontFlags) preprocess(ctx context.Context, log *diag.Log) ([]output, error) {
	if f.request.Name == stdinName && len(f.request.Source) == 0 { // "/P a.hlsl" alone would empty that file
		return nil, usagef("no input: /P names the output, and the source comes besides")
	}
	text, err := driver.Preprocess(ctx, f.request.Input, log)
	if err != nil {
		return nil, err
	}
	return []output{{name: f.preprocessed, data: text}}, nil
}

// withDepfile adds the output of --depfile, whose target is the first file among the others.
func (f *frontFlags) withDepfile(outputs []output) ([]output, error) {
	if f.depfile == "" {
		return outputs, nil
	}
	first := slices.IndexFunc(outputs, func(o output) bool { return !isStdout(o.name) })
	if first < 0 {
		return nil, usagef("--depfile needs an output file to name as its target")
	}
	rule, err := makeRule(outputs[first].name, f.dependencies)
	return append(outputs, output{name: f.depfile, data: rule}), err
}
