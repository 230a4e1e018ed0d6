package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image/png"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	urfave "github.com/urfave/cli/v2"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/internal/interp"
	"github.com/hlslpipe/hlslpipe/internal/pass/watch"
	"github.com/hlslpipe/hlslpipe/ir"
)

const (
	mostSeeds    = 1 << 20
	largestSide  = 4096
	longestTrace = 128 << 20 // bytes
)

type runCommand struct {
	numbers
	env                             *Env
	inputs                          interp.Inputs
	loadFrom, saveTo                string
	seed, seeds, maxSteps           int
	width, height                   int
	tolerance                       float64
	trace, quad, listInputs, finite bool
	outputName, picture, reference  string
	unit                            string
}

// Run is hlsl-run.
func Run(e *Env) *urfave.App {
	t := &runCommand{env: e, seed: -1, width: 256, height: 256}
	return &urfave.App{
		Name:      "hlsl-run",
		Usage:     "interpret IR of any level, or bytecode, and print its outputs",
		UsageText: "hlsl-run [flags] [FILE]",
		Description: `hlsl-parse -T ps_5_0 a.hlsl | hlsl-run --set tint=1,0.5,0,1 --set TEXCOORD0=0.25,0.75
hlsl-run --png a.png a.dxbc
hlsl-run --compare fxc.cso ours.cso`,
		Flags: []urfave.Flag{
			outputOption(&t.outputName),
			&option{name: "set", value: "NAME=1,2,3", usage: "give a uniform or resource by name, or an input by semantic", set: t.give(&t.inputs)},
			&option{name: "seed", value: "N", usage: "fill all that is not given from this seed (default 1)", set: t.integer("seed", &t.seed, 0, math.MaxInt32)},
			&option{name: "inputs", usage: "print the inputs before the outputs", set: enable(&t.listInputs)},
			&option{name: "load-inputs", value: "FILE", usage: "take the seed and the given values from this file", set: store(&t.loadFrom)},
			&option{name: "save-inputs", value: "FILE", usage: "write the inputs there, or with --compare those that show a difference", set: store(&t.saveTo)},
			&option{name: "trace", usage: "print each value that the first invocation computes", set: enable(&t.trace)},
			&option{name: "quad", usage: "print all four pixels of the quad, not the first alone", set: enable(&t.quad)},
			&option{name: "png", value: "FILE", usage: "draw a pixel shader over a rectangle", set: store(&t.picture)},
			&option{name: "size", value: "WxH", usage: "the size of that picture (default 256x256)", set: t.resize},
			&option{name: "compare", value: "FILE", usage: "check that the outputs are ones that this IR or bytecode allows", set: store(&t.reference)},
			&option{name: "seeds", value: "N", usage: "the seeds that --compare tries (default: until they reach nothing new)", set: t.integer("seeds", &t.seeds, 1, mostSeeds)},
			&option{name: "tolerance", value: "X", usage: "the relative difference that --compare overlooks (default 0.0001)", set: t.tolerate},
			&option{name: "finite", usage: "keep NaN, infinities, -0 and denormals out of the inputs of --compare", set: enable(&t.finite)},
			&option{name: "unit", value: "UNIT", usage: "run one of several units, by its name or its number from 0", set: store(&t.unit)},
			&option{name: "max-steps", value: "N", usage: "give up on an invocation after this many instructions", set: t.integer("max-steps", &t.maxSteps, 1, math.MaxInt32)},
		},
		Action: t.action,
	}
}

func (t *runCommand) resize(size string) {
	width, height, found := strings.Cut(size, "x")
	if !found {
		height = width
	}
	t.integer("size", &t.width, 1, largestSide)(width)
	t.integer("size", &t.height, 1, largestSide)(height)
}

func (t *runCommand) tolerate(value string) {
	t.tolerance, _ = strconv.ParseFloat(value, 64) // zero if it is no number
	if t.tolerance <= 0 || math.IsNaN(t.tolerance) {
		t.err = cmp.Or(t.err, usagef("--tolerance needs a number above zero, not %q", value))
	}
}

// shader is a unit of a module, ready to run.
type shader struct {
	*interp.Program
	module *ir.Module
	unit   *ir.Unit
}

// load returns the units that the flags ask for: one, or all that have an entry point.
func (t *runCommand) load(in input) (shaders []shader, err error) {
	read := driver.ReadIR
	if driver.IsBytecode(in.data) {
		read = driver.Disassemble
	}
	m, err := read(in.name, in.data)
	if err != nil {
		return nil, err
	}
	picked, err := t.pickUnit(in.name, m)
	if err != nil {
		return nil, err
	}
	for _, u := range m.Units {
		if u == picked || (picked == nil && u.Entry() != nil && !u.IsPreshader()) {
			p, err := interp.Load(m, u)
			if err != nil {
				return nil, err
			}
			shaders = append(shaders, shader{p, m, u})
		}
	}
	if shaders == nil {
		return nil, diag.Errorf(diag.NoCode, m.Units[0].Pos, "there is no entry function to run")
	}
	return shaders, nil
}

// pickUnit returns nil if no unit is asked for.
func (t *runCommand) pickUnit(file string, m *ir.Module) (*ir.Unit, error) {
	if t.unit == "" {
		return nil, nil
	}
	if n, err := strconv.Atoi(t.unit); err == nil && n >= 0 && n < len(m.Units) {
		return m.Units[n], nil
	} else if err == nil {
		return nil, usagef("--unit %d: the last unit of %s is number %d", n, file, len(m.Units)-1)
	}
	var names []string
	for _, u := range m.Units {
		if names = append(names, u.Name); u.Name == t.unit {
			return u, nil
		}
	}
	missing := diag.Errorf(diag.NoCode, diag.Pos{}, "--unit: %s has no unit %q", file, t.unit)
	if nearest := diag.Nearest(t.unit, names); nearest != "" {
		missing.Help("did you mean %q?", nearest)
	}
	return nil, usageError{missing}
}

func (t *runCommand) action(c *urfave.Context) error {
	if t.err != nil {
		return t.err
	}
	if t.picture != "" && t.reference != "" || (t.picture != "" || t.reference != "") && (t.trace || t.quad || t.listInputs) {
		return usagef("--png and --compare go with neither each other nor --trace, --quad and --inputs")
	}
	in, err := t.env.readStageInput(c.Args().Slice())
	if err != nil {
		return err
	}
	shaders, err := t.load(in)
	if err != nil {
		return err
	}
	inputs, err := t.readInputs()
	if err != nil {
		return err
	}
	if t.reference != "" {
		return t.compare(shaders, inputs)
	}
	if shaders[0].unit.Label() == "" || t.picture != "" {
		shaders = shaders[:1]
	}
	if err := t.checkNames(shaders); err != nil {
		return err
	}
	if err := t.saveInputs(shaders[0], inputs); err != nil {
		return err
	}
	if t.picture == "" {
		return t.printAll(shaders, inputs)
	}
	picture, err := shaders[0].Render(c.Context, inputs, interp.Options{MaxSteps: t.maxSteps}, t.width, t.height)
	var file bytes.Buffer
	if err == nil {
		err = png.Encode(&file, picture)
	}
	if err != nil {
		return err
	}
	return t.env.writeOutputs(output{name: t.picture, data: file.Bytes(), binary: true})
}

// readInputs returns those of the file, if there is one, under those of the flags.
func (t *runCommand) readInputs() (interp.Inputs, error) {
	inputs := interp.Inputs{Seed: 1, Set: map[string][]float64{}}
	if t.loadFrom != "" {
		text, err := t.env.readFile(t.loadFrom)
		if err != nil {
			return inputs, err
		}
		if inputs, err = interp.ParseInputs(t.loadFrom, text); err != nil {
			return inputs, err
		}
	}
	if t.seed >= 0 {
		inputs.Seed = uint64(t.seed)
	}
	maps.Copy(inputs.Set, t.inputs.Set)
	return inputs, nil
}

func (t *runCommand) saveInputs(s shader, inputs interp.Inputs) error {
	if t.saveTo == "" {
		return nil
	}
	return t.env.writeOutput(t.saveTo, s.SaveInputs(inputs))
}

// checkNames refuses a misspelt --set. Lowering drops unused uniforms, so there it only warns.
func (t *runCommand) checkNames(shaders []shader) error {
	for _, name := range slices.Sorted(maps.Keys(t.inputs.Set)) {
		if slices.ContainsFunc(shaders, func(s shader) bool { return s.Has(name) }) {
			continue
		}
		m := diag.Errorf(diag.NoCode, diag.Pos{}, "--set: the shader has no uniform or input %q", name)
		s := shaders[0]
		if nearest := diag.Nearest(name, s.Names()); nearest != "" {
			m.Help("did you mean %q?", nearest)
		}
		if s.unit.Level == ir.Paths {
			return usageError{m}
		}
		m.Severity = diag.Warning
		t.env.report(m)
	}
	return nil
}

func (t *runCommand) printAll(shaders []shader, inputs interp.Inputs) error {
	var text bytes.Buffer
	for _, s := range shaders {
		if len(shaders) > 1 {
			fmt.Fprintf(&text, "; %s\n", printable(s.unit.Label()))
		}
		if err := t.print(&text, s, inputs); err != nil {
			return err
		}
	}
	return t.env.writeOutput(t.outputName, text.Bytes())
}

func (t *runCommand) print(text *bytes.Buffer, s shader, inputs interp.Inputs) error {
	opts := interp.Options{MaxSteps: t.maxSteps, ListInputs: t.listInputs}
	if t.trace {
		lines, err := watch.InstrLines(s.unit)
		if err != nil {
			return err
		}
		opts.Trace = func(in *ir.Instr, values []interp.Number) {
			if text.Len() < longestTrace {
				fmt.Fprintf(text, "%-56s ; %s\n", lines[in], interp.Join(values))
			}
		}
	}
	result, err := s.Run(inputs, opts)
	if err != nil {
		if errors.Is(err, interp.ErrStepLimit) {
			t.env.eprintf("%s", text.Bytes()) // the trace shows what went round
		}
		return err
	}
	for _, o := range slices.Concat(result.Inputs, result.Outputs) {
		if t.quad || !o.Neighbour {
			fmt.Fprintln(text, printable(o.String()))
		}
	}
	if result.Undefined != nil {
		t.env.report(result.Undefined)
	}
	return nil
}

func (t *runCommand) compare(shaders []shader, inputs interp.Inputs) error {
	in, err := t.env.readStageInput([]string{t.reference})
	if err != nil {
		return err
	}
	references, err := t.load(in)
	if err != nil {
		return err
	}
	if err := t.checkNames(references); err != nil {
		return err
	}
	if references, shaders, err = counterparts(in.name, references, shaders); err != nil {
		return err
	}
	comparison := interp.Comparison{
		Inputs: inputs, Seeds: t.seeds, Effort: interp.Thorough, Tolerance: t.tolerance, MaxSteps: t.maxSteps, Finite: t.finite,
	}
	var text []byte
	for i, s := range shaders {
		if want := references[i].unit.Target; want.Stage != s.unit.Target.Stage {
			return fmt.Errorf("%v cannot be compared with %v", s.unit.Target, want)
		}
		tally, err := comparison.Run(references[i].Program, s.Program)
		if mismatch, ok := errors.AsType[*interp.Mismatch](err); ok {
			err = cmp.Or(t.saveInputs(references[i], mismatch.Inputs), err)
		}
		if err != nil && len(shaders) > 1 {
			return fmt.Errorf("unit %s: %w", cmp.Or(printable(s.unit.Label()), strconv.Itoa(slices.Index(s.module.Units, s.unit))), err)
		} else if err != nil {
			return err
		}
		if len(shaders) > 1 && s.unit.Label() != "" {
			text = fmt.Appendf(text, "%s: ", printable(s.unit.Label()))
		}
		text = fmt.Appendln(text, tally)
		if text, err = appendNeverRan(text, s, tally.NeverRan); err != nil {
			return err
		}
	}
	return t.env.writeOutput(t.outputName, text)
}

// appendNeverRan lists the instructions about which a comparison says nothing.
func appendNeverRan(text []byte, s shader, instrs []*ir.Instr) ([]byte, error) {
	if len(instrs) == 0 {
		return text, nil
	}
	lines, err := watch.InstrLines(s.unit)
	for _, in := range instrs {
		text = fmt.Appendf(text, "  never ran: %s\n", cmp.Or(lines[in], in.Op.String()))
	}
	return text, err
}

// counterparts pairs shaders in order, or for two effects, those of one name: a binary repeats a shader for each of its uses.
func counterparts(file string, references, shaders []shader) (left, right []shader, err error) {
	if shaders[0].unit.Label() == "" || references[0].unit.Label() == "" || len(shaders)+len(references) == 2 {
		if len(references) != len(shaders) {
			return nil, nil, fmt.Errorf("%s has %d shaders, and the input %d; --unit picks one", file, len(references), len(shaders))
		}
		return references, shaders, nil
	}
	named := map[string]shader{}
	for _, r := range references {
		named[r.unit.Label()] = r
	}
	for _, s := range shaders {
		if partner, ok := named[s.unit.Label()]; ok {
			left, right = append(left, partner), append(right, s)
		}
	}
	if left == nil {
		return nil, nil, fmt.Errorf("%s has no shader with the name of one of the input's; --unit picks one", file)
	}
	return left, right, nil
}
