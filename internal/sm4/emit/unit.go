// Package emit allocates registers and writes a unit as one flat list of SM4 instructions.
package emit

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/dxbc"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/regalloc"
	"github.com/hlslpipe/hlslpipe/internal/sm4/isel"
	"github.com/hlslpipe/hlslpipe/internal/sm4/lower"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// Registers lowers a unit to the registers level.
//
//	before                                  after
//	sm4.dcl_output o0.xy                    sm4.dcl_output o0.xy
//	%1 = sm4.mul f32x2 v0.xy, cb0[0].xy     sm4.dcl_temps 1
//	%2 = sm4.sqrt f32x2 %1                  sm4.mul r0.xy, v0.xyxx, cb0[0].xyxx
//	store o0.xy, %2                         sm4.sqrt o0.xy, r0.xyxx
//	                                        sm4.ret
func Registers(c *pass.Context, u *ir.Unit) {
	entry := u.Entry()
	if entry == nil || sm4info.Of(u) == nil || slices.ContainsFunc(u.Funcs, func(f *ir.Func) bool { return f.Role == ir.Helper }) {
		c.Errorf(diag.NoCode, u.Pos, "registers are allocated for an entry function and its dxbc record, with no helper functions")
		return
	}
	c.Did(nil, "allocate registers")
	errors, phases := c.Errors(), phasesOf(u)
	isPrecise := slices.ContainsFunc(phases, hasPrecise)
	for _, f := range phases {
		isel.Upgrade(c, f)
	}
	if c.Errors() > errors {
		return
	}
	flat := ir.NewFunc(entry.Name, ir.Entry)
	flat.Pos = entry.Pos
	b := ir.AtEnd(flat.Body, ir.Pos{})
	if u.Target.Stage == ir.Hull {
		b.Do(ir.SM4HSDecls)
	}
	moveDeclarations(b, entry, isUnitDeclaration)
	lastDeclaration, links := flat.Body.Last(), newLinker(c)
	for _, f := range phases {
		emitPhase(c, b, f, links)
	}
	links.functionBodies()
	if lastDeclaration != nil {
		links.declare(ir.After(lastDeclaration))
	} else {
		links.declare(&ir.Builder{Block: flat.Body, Next: flat.Body.First()})
	}
	if c.Errors() > errors {
		return
	}
	u.Level, u.Funcs, u.Vars, u.Buffers = ir.Registers, []*ir.Func{flat}, nil, nil
	sm4info.Of(u).Features = dxbc.Features(u)
	// As in fxc, only a graphics shader of model 4.0 leaves out a declaration without flags.
	flags := dxbc.GlobalFlags(u, isPrecise)
	if flags != (ir.SM4GlobalFlags{}) || u.Target.Model() > 40 || u.Target.Stage == ir.Compute {
		declareFlags(flat, flags)
	}
}

func hasPrecise(f *ir.Func) bool {
	for in := range f.Body.Walk() {
		if in.Precise {
			return true
		}
	}
	return false
}

// phasesOf lists the functions that have code, in the order of the bytecode.
func phasesOf(u *ir.Unit) []*ir.Func {
	forks := slices.DeleteFunc(slices.Clone(u.Funcs), func(f *ir.Func) bool { return f.Role != ir.PatchConstant })
	if len(forks) > 0 && lower.PassesThrough(u, inputPoints(u.Entry())) && !slices.ContainsFunc(forks, readsOutputPoints) {
		return forks
	}
	return append([]*ir.Func{u.Entry()}, forks...)
}

func inputPoints(entry *ir.Func) int {
	for in := range entry.Body.All() {
		if in.Op == ir.SM4DclInputControlPointCount && in.Arg(0).Const != nil {
			return int(in.Args[0].Bits(0))
		}
	}
	return 0
}

func readsOutputPoints(f *ir.Func) bool {
	for in := range f.Body.All() {
		if p := in.Arg(0).Path; in.Op.Is(ir.Declaration) && p != nil && p.File == ir.SM4OutputPoint {
			return true
		}
	}
	return false
}

func isTessellatorDeclaration(op ir.Op) bool {
	return op >= ir.SM4DclInputControlPointCount && op <= ir.SM4DclTessOutputPrimitive
}

// isUnitDeclaration reports whether a declaration holds for all phases.
func isUnitDeclaration(in *ir.Instr) bool {
	if p := in.Arg(0).Path; p != nil {
		return p.File == ir.SM4ConstantBuffer || p.File == ir.SM4Sampler || p.File == ir.SM4Resource || p.File == ir.SM4UAV
	}
	return isTessellatorDeclaration(in.Op) || in.Op == ir.SM4DclHSMaxTessFactor || in.Op == ir.SM4DclImmediateConstantBuffer
}

// moveDeclarations moves the declarations that match out of f.
func moveDeclarations(b *ir.Builder, f *ir.Func, matches func(*ir.Instr) bool) {
	for in := range f.Body.All() {
		if in.Op.Is(ir.Declaration) && matches(in) {
			b.Do(in.Op, in.Args...).Attrs = in.Attrs
			in.Remove()
		}
	}
}

func emitPhase(c *pass.Context, b *ir.Builder, f *ir.Func, links *linker) {
	switch b.Pos = (ir.Pos{}); {
	case f.Role == ir.PatchConstant:
		b.Do(ir.SM4HSForkPhase)
	case c.Unit.Target.Stage == ir.Hull:
		b.Do(ir.SM4HSControlPointPhase)
	}
	indexable, phaseStart := 0, b.Block.Last()
	moveDeclarations(b, f, func(in *ir.Instr) bool {
		if p := in.Arg(0).Path; in.Op == ir.SM4DclIndexableTemp && p != nil && len(p.Index) == 2 {
			indexable += p.Index[1].Offset
		}
		return true
	})
	a := regalloc.Allocate(c, f, machine(c.Unit.Target))
	if a == nil {
		return
	}
	if total := a.Temps() + indexable; total > target.SM4Temps {
		c.Errorf(diag.TooManyTemps, f.Pos, "Sum of temp registers and indexable temp registers exceeds limit of %d by %d",
			target.SM4Temps, total-target.SM4Temps)
		return
	}
	if a.Temps() > 0 {
		temps := ir.Builder{Block: b.Block, Next: afterTemps(phaseStart, b.Block)}
		temps.Do(ir.SM4DclTemps, ir.Literal(ir.U32, uint64(a.Temps())))
	}
	e := &emitter{Allocation: a, linker: links, b: b, model: c.Unit.Target.Model(), allPrecise: c.Unit.Options.IEEEStrict}
	e.block(f.Body, ir.Return)
	b.Pos = ir.Pos{}
	b.Do(ir.SM4Ret)
}

// afterTemps returns the first declaration after start, or in all of b, that fxc puts after dcl_temps. It may be nil.
func afterTemps(start *ir.Instr, b *ir.Block) *ir.Instr {
	in := b.First()
	if start != nil {
		in = start.Next()
	}
	for in != nil && !slices.Contains(lateDeclarations[:], in.Op) {
		in = in.Next()
	}
	return in
}

var lateDeclarations = [...]ir.Op{
	ir.SM4DclIndexRange, ir.SM4DclIndexableTemp, ir.SM4DclGSInstances, ir.SM4DclInputPrimitive,
	ir.SM4DclTGSMRaw, ir.SM4DclTGSMStructured, ir.SM4DclThreadGroup,
}

func machine(t ir.Target) *regalloc.Machine {
	return &regalloc.Machine{
		Temps: ir.SM4Temp, SplitPrecision: true,
		IsOutput: func(p *ir.Path) bool { return p.File != ir.SM4IndexableTemp },
		Rule:     func(in *ir.Instr) regalloc.Rule { return ruleOf(in.Op, t.Model()) },
	}
}

// ruleOf keeps an instruction's results to the registers and lanes that fxc gives them.
func ruleOf(op ir.Op, model int) regalloc.Rule {
	switch info := op.Info(); {
	case op.Is(ir.WritesMemory): // an atomic's result is in lane x, and cannot be null
		return regalloc.Rule{Fixed: true, Whole: true, TempOnly: true}
	case isel.GivesStatus(op):
		return regalloc.Rule{Fixed: true, TempOnly: true}
	case isel.ReadsWholeTexel(op, model):
		return regalloc.Rule{Fixed: true, Whole: true}
	case op == ir.SM4LdRaw, op == ir.SM4LdStructured: // Direct3D 10 hardware loads into the first lanes
		return regalloc.Rule{Fixed: model < 50}
	default:
		givesDoubles := info.On == ir.F64 && info.To == ir.NoScalar
		return regalloc.Rule{Whole: isel.WritesSeveralLanes(op), TempOnly: givesDoubles || op == ir.SM4BufInfo}
	}
}

// declareFlags inserts dcl_globalFlags where fxc has it, if any flag is set.
func declareFlags(f *ir.Func, flags ir.SM4GlobalFlags) {
	next := f.Body.First()
	for next.Op == ir.SM4HSDecls || isTessellatorDeclaration(next.Op) || next.Op == ir.SM4DclHSMaxTessFactor {
		next = next.Next()
	}
	b := ir.Builder{Block: f.Body, Next: next}
	b.Do(ir.SM4DclGlobalFlags).Attrs = &ir.Attrs{SM4Attrs: ir.SM4Attrs{SM4GlobalFlags: flags}}
}
