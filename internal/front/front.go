// Package front turns HLSL into IR: it preprocesses, parses, checks and generates.
package front

import (
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/irgen"
	"github.com/hlslpipe/hlslpipe/internal/front/preprocess"
	"github.com/hlslpipe/hlslpipe/internal/front/rootlang"
	"github.com/hlslpipe/hlslpipe/internal/front/sema"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/ir"
)

// The preprocessor's inputs, named here so that callers need one import.
type (
	Input      = preprocess.Input
	Define     = preprocess.Define
	FileSystem = preprocess.FileSystem
)

// Request is one compilation.
type Request struct {
	Input
	// Target is a profile that target.Lookup accepted.
	Target ir.Target
	// IsUpgraded says that Target stands in for ps_1_x.
	IsUpgraded bool
	// Entry names the entry point, or for a rootsig profile the macro. Effects have none.
	Entry   string
	Options ir.Options
}

// Compile returns the IR for a request, or nil once log has an error. Past a limit on the whole
// program, at a faulty root signature, or when the meter says so, it calls [diag.Abort].
// Warnings stay warnings, unless a pragma says otherwise: the caller applies Options.WarningsAreErrors.
func Compile(req Request, log *diag.Log) *ir.Module {
	if req.Target.Stage == ir.RootSignature {
		return rootSignature(req, log)
	}
	if req.IsUpgraded {
		log.Warnf(diag.UpgradedProfile, diag.Pos{}, "ps_1_x is no longer supported; using ps_2_0")
	}
	source := preprocess.Run(req.Input, log)
	keepTreatments(source, &req.Options)
	m := translate(source.Tokens, req, log)
	applyPragmas(source, log)
	if log.Failed() {
		return nil
	}
	for _, u := range m.Units {
		keepRegisters(u, source.Kept)
		diag.Check(rootlang.Resolve(u))
	}
	return m
}

// keepRegisters keeps uniforms out of the registers of #pragma def, with an unused uniform in each.
func keepRegisters(u *ir.Unit, kept []preprocess.KeptRegister) {
	if !u.Target.IsSM1() || u.Level9 || u.Level != ir.Paths || u.Target.Stage == ir.Effect {
		return
	}
	seen := map[int]bool{}
	for _, r := range kept {
		if seen[r.Number] || (r.Profile != u.Target.Stage.String() && r.Profile != u.Target.String()) {
			continue
		}
		seen[r.Number] = true
		v := &ir.Var{Name: "#pragma def", Storage: ir.Uniform, Type: ir.TypeOf(ir.F32.X(ir.MaxLanes)), Pos: u.Pos}
		v.Registers = []ir.Reservation{{Set: "c", Index: new(r.Number)}}
		u.Vars = append(u.Vars, v)
	}
}

func translate(tokens []preprocess.Token, req Request, log *diag.Log) *ir.Module {
	if log.Failed() {
		return nil
	}
	var faults diag.Log
	decls := syntax.Parse(tokens, req.Target.Model(), req.Meter, &faults)
	config := sema.Config{Target: req.Target, Entry: req.Entry, Options: req.Options, Meter: req.Meter}
	if faults.Failed() {
		sema.CheckPart(decls, config, log)
		for _, m := range faults.Messages {
			log.Add(m)
		}
		return nil
	}
	program := sema.Check(decls, config, log)
	if program == nil {
		return nil
	}
	return irgen.Generate(program, req.Target, req.Options, log)
}

// rootSignature returns the unit for the string that the entry point's macro expands to.
func rootSignature(req Request, log *diag.Log) *ir.Module {
	source := preprocess.Expand(req.Input, req.Entry, log)
	if source == nil && !log.Failed() {
		log.Errorf(diag.NoEntryPoint, diag.Pos{}, "'%s': entrypoint not found", req.Entry).Help("define the root signature as a macro of that name")
	}
	if log.Failed() {
		return nil
	}
	var text strings.Builder
	for _, t := range source.Tokens[:len(source.Tokens)-1] {
		if t.Kind != preprocess.String {
			log.Errorf(diag.NoCode, t.Pos, "the root signature '%s' must be a string, but has %s", req.Entry, t.Describe())
			return nil
		}
		text.WriteString(t.Unquoted())
	}
	u := &ir.Unit{Target: req.Target, Pos: source.Tokens[0].Pos}
	u.Options, u.Stage.RootSignature = req.Options, text.String()
	diag.Check(rootlang.Resolve(u))
	return ir.NewModule(u)
}

// Preprocess returns the expanded text, as fxc's /P writes it, or nil once log has an error.
func Preprocess(in Input, log *diag.Log) []byte {
	source := preprocess.Run(in, log)
	if log.Failed() {
		return nil
	}
	return append([]byte{}, source.Text()...)
}
