package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"

	urfave "github.com/urfave/cli/v2"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/internal/pass"
)

type fxcCommand struct {
	env       *Env
	source    frontFlags
	passes    passFlags
	files     fxcOutputs
	edits     fxcEdits
	errorFile string
	batchFile string
}

// Fxc is hlsl-fxc.
func Fxc(e *Env) *urfave.App {
	t := &fxcCommand{env: e}
	return &urfave.App{
		Name:      "hlsl-fxc",
		Usage:     "compile HLSL to Direct3D bytecode, with fxc's command line",
		UsageText: "hlsl-fxc /T PROFILE [flags] [@FLAGFILE] [FILE]    (/ or -, values joined or apart)",
		Description: `hlsl-fxc /T ps_5_0 /E blur /Fo blur.cso blur.hlsl
hlsl-fxc -Tvs_3_0 -DSKINNED -Fh skin.h -Vn skin_vs --depfile skin.d skin.hlsl
hlsl-fxc /T fx_2_0 water.fx /Fo water.fxb
hlsl-fxc /O3 --batch shaders.txt`,
		Flags: slices.Concat(t.source.flags(), t.files.flags(), t.edits.flags(), []urfave.Flag{
			fxcPath("Fe", &t.errorFile, "write the warnings and errors here too"),
			fxcSwitch("dumpbin", &t.files.dumpBin, "the input is bytecode, not HLSL"),
			&option{name: "batch", value: "FILE", usage: "compile a command line for each row of FILE, on all cores", set: store(&t.batchFile)},
		}, t.passes.flags()),
		Action: t.action,
	}
}

func (t *fxcCommand) action(c *urfave.Context) error {
	e, operands := t.env, c.Args().Slice()
	if t.batchFile != "" {
		return e.runBatch(c.Context, t.batchFile, operands)
	}
	// fxc's own help gives this switch a file, where its manual uses /Fo.
	if at := e.args.operandAfter(extractFlag); at >= 0 && len(operands) == 2 && t.files.object == "" {
		t.files.object, operands = slashed(operands[at]), operands[1-at:2-at]
	}
	if err := t.files.nameListing(operands); err != nil {
		return err
	}
	if f := &t.files; cmp.Or(f.object, f.header, f.listing, f.hexListing) == "" && !t.edits.onlyAsks() {
		f.listing = "-"
	}
	if err := t.files.check(); err != nil {
		return err
	}
	replaced, err := e.replacedFiles(t.outputNames())
	if err != nil {
		return err
	}
	if e.batch != nil && e.batch.isPlanning {
		t.plan(operands, replaced)
		return nil
	}
	var log diag.Log
	outputs, err := t.produce(c.Context, operands, &log)
	if _, isUsage := errors.AsType[usageError](err); !isUsage {
		if m, ok := errors.AsType[*diag.Message](err); ok {
			log.Add(m)
			err = pass.ErrFailed
		}
	}
	if err == nil {
		outputs, err = t.source.withDepfile(outputs)
	}
	if e.batch != nil {
		err = cmp.Or(e.batch.plan.checkIncludes(e), err)
	}
	if reportErr := t.report(&log, err); err != nil || reportErr != nil {
		return cmp.Or(err, reportErr)
	}
	return e.writeOutputs(outputs...)
}

// produce returns all that a run writes if it succeeds.
func (t *fxcCommand) produce(ctx context.Context, operands []string, log *diag.Log) ([]output, error) {
	var code input
	var err error
	if t.files.dumpBin {
		code, err = t.readBytecode(operands)
	} else if err = t.source.readSource(t.env, operands); err == nil {
		if t.source.preprocessed != "" {
			return t.source.preprocess(ctx, log)
		}
		code, err = t.compile(ctx, log)
	}
	if err != nil {
		return nil, err
	}
	edited, extracted, err := t.edits.apply(t.env, code)
	if err != nil {
		return nil, err
	}
	if t.edits.extractRootSig {
		code.data = edited
	}
	outputs, err := t.files.outputs(edited, code, t.source.request.Entry)
	return append(outputs, extracted...), err
}

func (t *fxcCommand) readBytecode(operands []string) (input, error) {
	code, err := t.env.readFxcInput(operands)
	if err == nil {
		_, err = driver.Disassemble(code.name, code.data)
		t.source.noteInput(code)
	}
	return code, err
}

func (t *fxcCommand) compile(ctx context.Context, log *diag.Log) (input, error) {
	code := input{name: t.source.request.Name}
	t.env.expectWork(len(t.source.request.Source))
	if t.env.batch == nil {
		t.env.warmUp()
	}
	if err := t.passes.loadConfig(t.env); err != nil {
		return code, err
	}
	err := t.passes.run(t.env, log, func(c *driver.Compilation) error {
		m, err := c.Compile(ctx, t.source.request)
		if err == nil {
			code.data, err = driver.Assemble(m, false)
		}
		return err
	})
	return code, err
}

// outputNames lists the files that a run writes if it succeeds.
func (t *fxcCommand) outputNames() []string {
	names, f := []string{t.errorFile, t.source.depfile}, &t.files
	if t.source.preprocessed != "" && !f.dumpBin {
		return append(names, t.source.preprocessed)
	}
	return append(names, f.object, f.header, f.listing, f.hexListing, t.edits.getPrivate, t.passes.debug.pageFile)
}

// plan enters the files of a row in its batch's plan.
func (t *fxcCommand) plan(operands []string, outputs []file) {
	e, p := t.env, t.env.batch.plan
	for _, f := range outputs {
		p.addOutput(e.rowIndex, f)
	}
	named := []string{t.edits.setPrivate, t.edits.setRootSig, t.edits.testRootSig, t.passes.configFile}
	for _, name := range slices.Concat(operands, named, e.uses.read) {
		if name != "" {
			p.sources = append(p.sources, fileEntry{e.locate(slashed(name)), e.rowIndex})
		}
	}
}

// report prints what fxc prints whether or not it succeeds. outcome is how the compilation ended.
func (t *fxcCommand) report(log *diag.Log, outcome error) error {
	e := t.env
	var outputs []output
	if t.source.traceIncludes {
		outputs = append(outputs, output{data: t.source.trace.Bytes()})
	}
	e.report(log.Messages...)
	refused := errors.Is(outcome, pass.ErrFailed)
	if refused {
		e.eprintf("compilation failed; no code produced\n")
	}
	if t.errorFile != "" && (outcome == nil || refused) {
		outputs = append(outputs, output{name: t.errorFile, data: (&messagePrinter{env: e}).print(log.Messages)})
	}
	return e.writeOutputs(outputs...)
}
