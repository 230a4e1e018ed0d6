// Package driver strings the stages together. The commands and the library both go through it,
// which is why they write the same bytes.
package driver

import (
	"context"
	"slices"
	"sync"

	"github.com/hlslpipe/hlslpipe/internal/compat"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front"
	"github.com/hlslpipe/hlslpipe/internal/fxlc"
	"github.com/hlslpipe/hlslpipe/internal/opt"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/sm1"
	"github.com/hlslpipe/hlslpipe/internal/sm4"
	"github.com/hlslpipe/hlslpipe/internal/work"
	"github.com/hlslpipe/hlslpipe/ir"
)

// ParseConfig reads a passes.toml that may name the passes of every stage. A pass in overrides
// takes the place of any with its name.
func ParseConfig(name string, text []byte, overrides ...pass.Set) (*pass.Config, error) {
	return pass.ParseConfig(name, text, append(slices.Clip(overrides),
		pass.Set{Name: "hlsl-opt, until a unit is frozen", Passes: compat.Early, Accepts: func(u *ir.Unit) bool { return !u.Frozen }},
		pass.Set{Name: "hlsl-opt", Passes: opt.Passes},
		pass.Set{Name: "hlsl-opt that follow fxc", Passes: compat.Passes},
		pass.Set{Name: SM1.Tool, Passes: sm1.Passes, Accepts: func(u *ir.Unit) bool { return u.Target.IsSM1() }},
		pass.Set{Name: SM4.Tool, Passes: sm4.Passes, Accepts: func(u *ir.Unit) bool { return !u.Target.IsSM1() }},
		pass.Set{Name: "effects", Passes: fxlc.Passes},
	)...)
}

// builtIn caches the built-in passes.toml. It is no [sync.OnceValues], as the closure of one that is
// made at start-up would link every pass into every tool.
var builtIn struct {
	once   sync.Once
	config *pass.Config
	err    error
}

// BuiltInConfig parses the built-in passes.toml, which only the root package can embed, on its first call.
func BuiltInConfig(text func() []byte) (*pass.Config, error) {
	builtIn.once.Do(func() { builtIn.config, builtIn.err = ParseConfig("passes.toml", text()) })
	return builtIn.config, builtIn.err
}

// CheckOptions refuses flags that contradict each other.
func CheckOptions(o *ir.Options) *diag.Message {
	conflict := ""
	switch {
	case o.RowMajor && o.ColumnMajor:
		conflict = "/Zpr and /Zpc"
	case o.AvoidFlow && o.PreferFlow:
		conflict = "/Gfa and /Gfp"
	case o.Strict && o.Compatible:
		conflict = "/Ges and /Gec"
	default:
		return nil
	}
	return diag.Errorf(diag.NoCode, diag.Pos{}, "%s exclude each other", conflict)
}

// Backend is one of the two ways down to registers.
type Backend struct {
	Tool     string
	Pipeline string
}

// The back ends.
var (
	SM1 = Backend{"hlsl-lower-sm1", "lower-sm1"}
	SM4 = Backend{"hlsl-lower-sm4", "lower-sm4"}
)

// PipelineAt names the back end's pipeline for a level. One with the level after its name, such as
// lower-sm4-Od, takes the place of the plain one.
func (b Backend) PipelineAt(config *pass.Config, level ir.OptLevel) string {
	if own := b.Pipeline + "-" + ir.NameOf(level); config.Has(own) {
		return own
	}
	return b.Pipeline
}

// BackendFor returns the back end of a target.
func BackendFor(t ir.Target) Backend {
	if t.IsSM1() {
		return SM1
	}
	return SM4
}

// Compilation takes one program through any of the stages.
// An error is [pass.ErrFailed], which refers to Log, or else is not in Log.
type Compilation struct {
	Passes pass.Manager
	Log    *diag.Log
}

// Compile runs every stage up to the encoding, and returns IR with registers.
func (c *Compilation) Compile(ctx context.Context, req front.Request) (*ir.Module, error) {
	m, err := c.Parse(ctx, req)
	if err != nil {
		return nil, err
	}
	if err := c.Optimize(ctx, m); err != nil {
		return m, err
	}
	return m, c.Lower(ctx, m)
}

// Parse turns HLSL into IR. The entry point is main unless the request names one.
func (c *Compilation) Parse(ctx context.Context, req front.Request) (m *ir.Module, err error) {
	defer diag.Catch(&err)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if req.Target.Stage == ir.Effect {
		req.Entry = ""
	} else if req.Entry == "" {
		req.Entry = "main"
	}
	req.Meter = work.New(ctx)
	m = front.Compile(req, c.Log)
	if m == nil {
		return nil, pass.ErrFailed
	}
	for _, u := range m.Units {
		u.SetMeter(nil)
	}
	return m, c.settleWarnings(m)
}

// Preprocess returns the expanded text of a source. Its errors are like those of a [Compilation].
func Preprocess(ctx context.Context, in front.Input, log *diag.Log) (text []byte, err error) {
	defer diag.Catch(&err)
	in.Meter = work.New(ctx)
	text = front.Preprocess(in, log)
	if log.Failed() {
		return nil, pass.ErrFailed
	}
	return text, nil
}

// Optimize runs on each unit the pipeline that is named after its optimisation level.
func (c *Compilation) Optimize(ctx context.Context, m *ir.Module) error {
	return c.runUnits(ctx, m, func(u *ir.Unit) []string { return []string{ir.NameOf(u.Options.Optimize)} })
}

// Run runs the named passes, pipelines and groups on each unit.
func (c *Compilation) Run(ctx context.Context, m *ir.Module, steps ...string) error {
	return c.runUnits(ctx, m, func(*ir.Unit) []string { return steps })
}

// Lower takes each unit down to registers, and lays out the buffers of an effect.
func (c *Compilation) Lower(ctx context.Context, m *ir.Module) error {
	isEffect := m.Units[0].Target.Stage == ir.Effect
	if isEffect {
		fxlc.LayOutEffect(m.Units[0])
	}
	err := c.runUnits(ctx, m, func(u *ir.Unit) []string { return []string{c.lowerPipeline(u)} })
	if err != nil || !isEffect {
		return err
	}
	if fxlc.CheckLinks(c.Log, m); c.Log.Failed() {
		return pass.ErrFailed
	}
	return nil
}

// lowerPipeline names the pipeline that lowers a unit.
func (c *Compilation) lowerPipeline(u *ir.Unit) string {
	switch u.Target.Stage {
	case ir.Expression:
		return "lower-fxlc"
	case ir.RootSignature:
		return "lower-rootsig"
	}
	return BackendFor(u.Target).PipelineAt(c.Passes.Config, u.Options.Optimize)
}

// runUnits goes through the units in order. An effect's own unit has no code.
func (c *Compilation) runUnits(ctx context.Context, m *ir.Module, steps func(*ir.Unit) []string) (err error) {
	defer diag.Catch(&err)
	meter, units := meterFor(ctx, m), m.TopLevel()
	if units[0].Target.Stage == ir.Effect {
		diag.Check(c.runEffect(meter, units, steps))
	} else {
		for _, u := range units {
			diag.Check(c.runWithParts(meter, u, c.Log, steps))
		}
	}
	*m = *ir.NewModule(units...) // a pass may have added a part
	return c.settleWarnings(m)
}

// runWithParts runs a unit first, as that hands its parts their interface, or even creates them.
func (c *Compilation) runWithParts(meter *work.Meter, u *ir.Unit, log *diag.Log, steps func(*ir.Unit) []string) error {
	if err := c.Passes.Run(meter, u, log, steps(u)...); err != nil {
		return err
	}
	for _, part := range u.Parts() {
		if part == u.Half && u.Level == ir.Paths && c.Passes.MissesStop(part, steps(part)) {
			continue // it cannot be lowered before its shader is, so it waits for --start-after
		}
		if err := c.Passes.Run(meter, part, log, steps(part)...); err != nil {
			return err
		}
	}
	return nil
}

// meterFor returns the meter for a stage, which starts with the memory that its input takes.
func meterFor(ctx context.Context, m *ir.Module) *work.Meter {
	meter := work.New(ctx)
	keepSlots := func(vars []*ir.Var) {
		for _, v := range vars {
			meter.KeepEach(v.Type.Slots(), work.SlotBytes, v.Pos)
		}
	}
	for _, u := range m.Units {
		meter.KeepEach(u.Renumber(), work.VarBytes, u.Pos)
		keepSlots(u.Vars)
		for _, f := range u.Funcs {
			keepSlots(f.Locals)
			meter.KeepEach(f.NumInstrs(), work.InstrBytes+2*work.OperandBytes, f.Pos)
			meter.KeepEach(f.NumValues(), work.ValueBytes, f.Pos)
		}
	}
	return meter
}

// settleWarnings applies #pragma warning and /WX to what has been logged.
func (c *Compilation) settleWarnings(m *ir.Module) error {
	options := &m.Units[0].Options
	var settled diag.Log
	for _, message := range c.Log.Messages {
		if message.Severity == diag.Warning {
			if slices.Contains(options.Silenced, uint16(message.Code)) {
				continue
			}
			if slices.Contains(options.Promoted, uint16(message.Code)) {
				message.Severity = diag.Error
			} else if options.WarningsAreErrors && message.Code != diag.UpgradedProfile {
				if !settled.Failed() {
					settled.Errorf(diag.WarningAsError, message.Pos, "warning treated as error")
				}
				message.Severity = diag.Error
			}
		}
		settled.Add(message)
	}
	if *c.Log = settled; settled.Failed() {
		return pass.ErrFailed
	}
	return nil
}
