// Package irgen turns a checked program into IR that has only loads and stores of variables, and calls.
package irgen

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/emit"
	"github.com/hlslpipe/hlslpipe/internal/front/sema"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/internal/work"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Generate returns the IR of a program's entry point, or nil once log has an error.
func Generate(prog *sema.Program, target ir.Target, opts ir.Options, log *diag.Log) *ir.Module {
	if prog.Effect != nil {
		return effect(prog, target, opts, log)
	}
	u := shaderUnit(prog, prog.Entry, opts, log)
	if u == nil {
		return nil
	}
	return ir.NewModule(u)
}

// shaderUnit returns a shader's unit, which for level 9 has its Direct3D 9 half. It is nil after an error.
func shaderUnit(prog *sema.Program, s *sema.Shader, opts ir.Options, log *diag.Log) *ir.Unit {
	errors := log.Errors()
	u := newUnit(prog, s.Target, opts, log).shader(s)
	if s.Target.IsLevel9() && log.Errors() == errors {
		half := emptyUnit(prog, level9Target(s.Target), opts, log)
		half.Level9 = true
		half.declareUniforms()
		u.Attach(half.shader(s))
	}
	if log.Errors() > errors {
		return nil
	}
	return u
}

func level9Target(t ir.Target) ir.Target {
	half := ir.Target{Stage: t.Stage, Major: 2}
	if t.Variant == ir.Level93 {
		half.Variant = ir.VariantX
	}
	return half
}

// unit is the state of one unit's generation.
type unit struct {
	*ir.Unit
	*diag.Log
	prog *sema.Program
	// globals has every uniform, and the other globals from their first use on.
	globals map[*sema.Var]*ir.Var
	// copies are the statics that stand for the uniforms that the program writes.
	copies    map[*sema.Var]*ir.Var
	instances map[instanceKey]*ir.Func
	// streams are a geometry shader's outputs; used ones also get into Vars.
	streams []*stream
	// links has the referents that are uniforms, referred the statics and converted the copies.
	referents   []*referent
	links       map[*sema.Var]*referent
	converted   map[*types.Record]*referent
	referred    map[*ir.Var]*referent
	dispatchers []dispatcher
	// tested holds the uniforms that a condition has read so far, on shader models 1 to 3.
	tested map[*sema.Var]bool
	// depth counts the expressions and statements that are being generated, in callers too.
	depth int
}

func newUnit(prog *sema.Program, target ir.Target, opts ir.Options, log *diag.Log) *unit {
	u := emptyUnit(prog, target, opts, log)
	u.declareUniforms()
	u.declareClasses()
	return u
}

func emptyUnit(prog *sema.Program, target ir.Target, opts ir.Options, log *diag.Log) *unit {
	u := &unit{
		Unit: &ir.Unit{Target: target}, Log: log, prog: prog,
		globals: map[*sema.Var]*ir.Var{}, copies: map[*sema.Var]*ir.Var{}, instances: map[instanceKey]*ir.Func{},
		links: map[*sema.Var]*referent{}, referred: map[*ir.Var]*referent{}, tested: map[*sema.Var]bool{},
		converted: map[*types.Record]*referent{},
	}
	u.Options = opts
	prog.Meter.Keep(work.UnitBytes, u.Pos)
	return u
}

// privateType is the type of a variable that only the shader sees.
func (u *unit) privateType(t *types.Type) *ir.Type { return t.PrivateIR(u.Target) }

// function is the state of one function's generation.
type function struct {
	*unit
	b      *emit.Builder
	source *sema.Func
	vars   map[*sema.Var]*ir.Path
	// leave ends the function, with its result if it has one.
	leave func(result value)
	// loop is the innermost loop around the statement at hand.
	loop *sema.Loop
	// inSwitch is the innermost switch within that loop, or nil.
	inSwitch *openSwitch
	// assigned holds, for each out parameter, the lanes of its slots that some statement writes.
	assigned map[*ir.Var][]ir.Mask
}

func (u *unit) newFunction(source *sema.Func, role ir.Role) *function {
	f := ir.NewFunc(source.Name, role)
	f.Pos, f.Meter = source.Pos, u.prog.Meter
	return &function{
		unit: u, source: source, vars: map[*sema.Var]*ir.Path{},
		b: &emit.Builder{Builder: ir.AtEnd(f.Body, f.Pos), Target: u.Target, Log: u.Log, Partitioning: u.Stage.Partitioning},
	}
}

// maxDepth bounds the stack. A callee is generated from within its first call, so their depths add up.
const maxDepth = 1 << 16

// enter goes into an expression or a statement, which the caller leaves with exit.
func (u *unit) enter(pos diag.Pos) {
	u.prog.Meter.Step(pos)
	u.depth++
	if u.depth > maxDepth {
		diag.Abortf(pos, "expressions, statements and the calls among them are nested more than %d deep", maxDepth)
	}
}

func (u *unit) exit() { u.depth-- }

func (f *function) fn() *ir.Func { return f.b.Block.Func }

// temporary adds a local without a name in the source.
func (f *function) temporary(t *types.Type) *ir.Path {
	return f.fn().NewLocal("tmp", f.privateType(t), f.b.Pos).Path()
}

// local adds the variable for a local or a parameter of the source.
func (f *function) local(v *sema.Var) *ir.Path {
	if v.Type.Scalar >= ir.Min16F && f.Target.IsSM1() && !f.Level9 {
		f.b.Refusef(diag.NoMinPrecision, "'%s': %v does not support minimum-precision data", v.Name, f.Target)
	}
	var local *ir.Var
	if f.needsAddress(v) {
		local = f.declare(v, ir.Static, f.privateType(v.Type))
	} else {
		local = f.fn().NewLocal(v.Name, f.privateType(v.Type), v.Pos)
	}
	local.Precise = v.Attrs.Precise
	f.vars[v] = local.Path()
	return f.vars[v]
}

// fill generates a block, and ends it with the given op unless it is ended.
func (f *function) fill(block *ir.Block, end ir.Op, body func()) {
	outer := f.b.Block
	f.b.Block = block
	if body(); !block.Terminated() {
		f.b.Do(end)
	}
	f.b.Block = outer
}

// branch adds an if. Either arm may be nil.
func (f *function) branch(cond ir.Operand, then, otherwise func()) *ir.Instr {
	in := f.b.If(cond)
	for i, arm := range [...]func(){then, otherwise} {
		if arm == nil {
			arm = func() {}
		}
		f.fill(in.Blocks[i], ir.Yield, arm)
	}
	return in
}
