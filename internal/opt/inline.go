package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// maxInstrs bounds what inlining, and then unrolling, may grow a function to.
const maxInstrs = 1 << 19

// inline replaces every call by its callee's body, and drops the helper functions that were called.
//
//	before                          after
//	%r = call f32 @twice(%x)        %r = add f32 %x, %x
func inline(c *pass.Context, u *ir.Unit) {
	x := inliner{c: c, callees: map[*ir.Func]*callee{}}
	for _, f := range u.Funcs {
		for in := range f.Body.Walk() {
			if in.Op == ir.Call {
				x.prepare(in.Callee)
			}
		}
	}
	u.Funcs = slices.DeleteFunc(u.Funcs, func(f *ir.Func) bool { return x.callees[f] != nil })
	for _, f := range u.Funcs {
		x.inlineInto(f)
	}
}

type inliner struct {
	c       *pass.Context
	callees map[*ir.Func]*callee
}

type callee struct {
	cloner ir.Cloner
	// size counts its instructions with all its own calls inlined.
	size int
}

func (x *inliner) prepare(f *ir.Func) *callee {
	if known := x.callees[f]; known != nil {
		return known
	}
	funnelReturns(f)
	info := &callee{size: len(f.Locals)}
	for in := range f.Body.Walk() {
		if info.size++; in.Op == ir.Call {
			info.size = min(info.size+x.prepare(in.Callee).size, maxInstrs+1)
		}
	}
	x.callees[f] = info
	return info
}

func (x *inliner) inlineInto(f *ir.Func) {
	size := 0
	for in := range f.Body.Walk() {
		if in.Op != ir.Call {
			continue
		}
		if size += x.callees[in.Callee].size; size > maxInstrs {
			x.c.Errorf(diag.NoCode, in.Pos, "inlining %q grows the shader past the limit of %d instructions", in.Callee.Name, maxInstrs)
			return
		}
	}
	for in := range f.Body.Walk() {
		if in.Op == ir.Call {
			x.expand(in)
		}
	}
}

// expand copies the callee before the call, and then expands the calls in the copy.
func (x *inliner) expand(call *ir.Instr) {
	x.c.Did(call, "inlined "+call.Callee.Name)
	from, cloner, b := call.Callee, &x.callees[call.Callee].cloner, ir.Before(call)
	for i, p := range from.Params {
		if p.Var != nil {
			cloner.BindVar(p.Var, call.Args[i].Path)
		} else {
			cloner.Bind(p.Value, call.Args[i])
		}
	}
	for _, v := range from.Locals {
		local := b.Block.Func.NewLocal(v.Name, v.Type, v.Pos)
		local.VarAttrs = v.VarAttrs
		cloner.BindVar(v, local.Path())
	}
	var nested []*ir.Instr
	note := func(in *ir.Instr) bool {
		if in.Op == ir.Call {
			nested = append(nested, in)
		}
		return false
	}
	end := from.Body.Last()
	for in := from.Body.First(); in != end; in = in.Next() {
		copied := cloner.Instr(b, in)
		note(copied)
		anyInside(copied, note)
	}
	for i, r := range call.Results {
		r.ReplaceUses(cloner.Operand(end.Args[i]))
	}
	call.Remove()
	for _, in := range nested {
		in.Resolve()
		x.expand(in)
	}
}
