// Package lower turns paths into the registers and offsets of shader models 4 and 5, and declares them.
package lower

import (
	"cmp"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/sm4/bind"
	"github.com/hlslpipe/hlslpipe/internal/sm4/signature"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// unitState is what the functions of a unit share.
type unitState struct {
	*pass.Context
	signatures    *signature.Set
	packed, tight *cblayout.Rules
	bindings      map[bindingKey]*binding
	tables        tables
	// shared lists the groupshared variables that the code touches, by register.
	shared        []*ir.Var
	sharedNumbers map[*ir.Var]int
	passesThrough bool
}

// function lowers one function.
type function struct {
	*unitState
	*ir.Func
	// lanesRead gives, by value, the lanes that anything reads.
	lanesRead []ir.Mask
	// arrays lists the private variables that the code touches, by register.
	arrays       []*ir.Var
	arrayNumbers map[*ir.Var]int
	ports        ports
}

// Paths lowers a unit to the offsets level. The constant part of an address goes into the
// operand, and the rest is ordinary arithmetic. Each function then starts with its declarations.
//
//	before                              after
//	%1 = load f32x3 @lights[%i].color   sm4.dcl_constantbuffer[dynamic_indexed] cb0[17]
//	store @out.xyz, %1                  sm4.dcl_output o1.xyz
//	                                    %0 = mul i32 %i, 2
//	                                    %1 = load f32x3 cb0[%0 + 2].xyz
//	                                    store o1.xyz, %1
func Paths(c *pass.Context, u *ir.Unit) {
	errors := c.Errors()
	if bind.SplitObjects(c, u); c.Errors() > errors || !hasPhasesOnly(c, u) {
		return
	}
	s := &unitState{
		Context: c, signatures: signature.Build(c.Log, u, u.NumberVars()), packed: cblayout.ConstantBuffer(), tight: cblayout.Tight(),
		bindings: bindingsOf(u), sharedNumbers: map[*ir.Var]int{},
	}
	if s.signatures == nil {
		return
	}
	c.Did(nil, "lower paths")
	info, entry := sm4info.Of(u), s.lowerFunc(u.Entry())
	if u.Target.Stage == ir.Geometry {
		entry.declareEveryInput()
	}
	info.Inputs, info.Outputs = signature.Rows(s.signatures.Inputs), signature.Rows(s.signatures.Outputs)
	s.passesThrough = PassesThrough(u, s.inputPoints())
	for _, f := range u.Funcs {
		if f.Role == ir.PatchConstant {
			s.lowerFunc(f).declarePhase(top(f))
		}
	}
	s.coverInstances()
	entry.declareAll()
	info.Inputs, info.Outputs = signature.Rows(s.signatures.Inputs), signature.Rows(s.signatures.Outputs)
	info.PatchConstants = signature.Rows(s.signatures.Patch)
	if u.Target.Stage == ir.Hull && len(info.Outputs) == 0 {
		info.Outputs = passedOn(info.Inputs)
	}
	u.Level, u.Vars, u.Buffers = ir.Offsets, nil, nil
}

// passedOn returns the outputs of a hull shader that has no control point phase.
func passedOn(inputs []sm4info.Element) []sm4info.Element {
	outputs := append([]sm4info.Element(nil), inputs...)
	for i := range outputs {
		outputs[i].Used = outputs[i].Mask
	}
	return outputs
}

// hasPhasesOnly reports whether the unit has an entry function and no helpers, and says so if not.
func hasPhasesOnly(c *pass.Context, u *ir.Unit) bool {
	if u.Entry() == nil || sm4info.Of(u) == nil {
		c.Errorf(diag.NoCode, u.Pos, "the unit has no entry function of a shader")
		return false
	}
	for _, f := range u.Funcs {
		if f.Role == ir.Helper || f.Role == ir.PatchConstant && u.Target.Stage != ir.Hull {
			c.Errorf(diag.NoCode, f.Pos, "function %s is no phase of a %v shader", f.Name, u.Target)
			return false
		}
	}
	return true
}

func top(f *ir.Func) *ir.Builder { return &ir.Builder{Block: f.Body, Next: f.Body.First(), Pos: f.Pos} }

func (s *unitState) lowerFunc(f *ir.Func) *function {
	l := &function{unitState: s, Func: f, arrayNumbers: map[*ir.Var]int{}}
	if s.Unit.Target.HasRanges() { // unrolling may have traced more objects since spread-nonuniform
		analysis.MarkNonUniformIndices(f)
	}
	edit.ShadowOutputs(s.Context, f, false)
	initializeStatics(f)
	l.lanesRead = analysis.ReadLanes(s.Scratch, f)
	for in := range f.Body.Walk() {
		l.lowerInstr(in)
	}
	f.Locals = nil
	return l
}

func (l *function) lowerInstr(in *ir.Instr) {
	switch roles := in.Op.Info().Operands; {
	case in.Op == ir.Copy:
		l.Lacks(pass.Promoted, in)
	case in.Op == ir.Load:
		l.lowerLoad(in)
	case in.Op == ir.Store:
		l.lowerStore(in)
	case in.Op == ir.EvalCentroid || in.Op == ir.EvalSample || in.Op == ir.EvalSnapped:
		l.lowerEval(in)
	case len(roles) > 0 && roles[0] == ir.PlaceRole && in.Args[0].Len() > 0:
		l.lowerAtomic(in)
	case len(roles) > 0:
		l.lowerResourceOp(in)
	}
}

func (l *function) lowerLoad(in *ir.Instr) {
	b, from, t := ir.Before(in), in.Args[0], in.Type()
	needed := cmp.Or(l.lanesRead[in.Results[0].ID], 1)
	// Only what is read is loaded, as declarations go by the loads.
	lanes := from.Swizzle.Then(needed.Swizzle()).Mask()
	var loaded ir.Operand
	status := ir.Number(ir.U32.X(1), 1) // memory that is no tiled resource is always mapped
	if from.Path.Var.Storage == ir.Input {
		loaded = l.loadInput(b, from.Path, lanes)
	} else if cell := l.cellAt(b, from.Path); cell != nil {
		if buffer, ok := cell.(*bufferCell); ok && len(in.Results) > 1 && buffer.object.File != ir.SM4Shared {
			buffer.status = &status
		}
		loaded = readCell(b, cell, t.Scalar, lanes, from.Path.Var.Storage == ir.Uniform)
	}
	if loaded.Absent() {
		return
	}
	if len(in.Results) > 1 {
		in.Results[1].ReplaceUses(status)
	}
	var picks ir.Swizzle
	for i := range from.Len() {
		picks = picks.Append(min((lanes & ir.FirstLanes(from.Swizzle.At(i))).Len(), lanes.Len()-1))
	}
	in.Replace(loaded.Pick(picks))
}

func (l *function) lowerStore(in *ir.Instr) {
	b, to, value := ir.Before(in), in.Args[0], in.Args[1]
	if to.Path.Var.Storage == ir.Output {
		l.storeOutput(b, to, value)
	} else if cell := l.cellAt(b, to.Path); cell != nil {
		if to.Path.Var.Storage == ir.Shared && l.Unit.Target.Model() < 50 {
			l.useOwnElement(b, cell.(*bufferCell))
		}
		writeCell(b, cell, to.Swizzle, value)
	}
	in.Remove()
}

// cellAt locates the vector at a path into anything but an input or output. It is nil after an error.
func (l *function) cellAt(b *ir.Builder, p *ir.Path) cell {
	switch object, _ := p.Object(); {
	case object != nil:
		return l.structuredCell(b, p)
	case p.Var.Link != 0:
		return l.linkedCell(b, p)
	case p.Var.Storage == ir.Uniform:
		return l.uniformCell(b, p)
	case p.Var.Storage == ir.Shared:
		return l.sharedCell(b, p)
	case p.Var.Storage == ir.Constant:
		return l.tableCell(b, p)
	}
	return l.privateCell(b, p)
}
