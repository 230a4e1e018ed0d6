package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// maxCallDepth bounds a chain of calls.
const maxCallDepth = 1 << 14

// inline replaces every call by its callee's body, and drops the helper functions. Those that nothing
// calls stay only in a unit without an entry point, where they stand for it.
//
//	before                          after
//	%r = call f32 @twice(%x)        %r = add f32 %x, %x
func inline(c *pass.Context, u *ir.Unit) {
	x := inliner{c: c, callees: map[*ir.Func]*callee{}}
	isHelper := func(f *ir.Func) bool { return f.Role == ir.Helper }
	hasEntry := u.Entry() != nil
	for _, f := range u.Funcs {
		if hasEntry && isHelper(f) {
			continue
		}
		for in := range f.Body.Walk() {
			if in.Op == ir.Call {
				x.prepare(in.Callee)
			}
		}
	}
	for _, f := range u.Funcs {
		if hasEntry && isHelper(f) && x.callees[f] == nil {
			c.Did(nil, "dropped "+f.Name)
		}
	}
	u.Funcs = slices.DeleteFunc(u.Funcs, func(f *ir.Func) bool { return x.callees[f] != nil || (hasEntry && isHelper(f)) })
	for _, f := range u.Funcs {
		x.inlineInto(f)
	}
}

type inliner struct {
	c       *pass.Context
	callees map[*ir.Func]*callee
	// nesting counts the calls and blocks around the one being measured.
	nesting int
}

type callee struct {
	cloner ir.Cloner
	// size counts its instructions with all its own calls inlined.
	size int
	// depth is the nesting of its blocks then, and calls the longest chain of calls that it starts.
	depth, calls int
}

func (x *inliner) prepare(f *ir.Func) *callee {
	if known := x.callees[f]; known != nil {
		return known
	}
	edit.MergeReturns(f)
	info := &callee{size: len(f.Locals), calls: 1}
	x.measure(info, f.Body, 0)
	x.callees[f] = info
	return info
}

// measure adds to info a block that is nested depth deep.
func (x *inliner) measure(info *callee, b *ir.Block, depth int) {
	x.nesting++
	defer func() { x.nesting-- }()
	if limit := 2 * (maxCallDepth + edit.MaxBlockDepth); x.nesting > limit { // far past one limit or the other
		diag.Abortf(b.Func.Pos, "calls and control flow are nested more than %d deep", limit)
	}
	info.depth = max(info.depth, depth)
	for in := range b.All() {
		if info.size++; in.Op == ir.Call {
			inner := x.prepare(in.Callee)
			info.size = min(info.size+inner.size, edit.MaxInstrs+1)
			info.depth, info.calls = max(info.depth, depth+inner.depth), max(info.calls, inner.calls+1)
		}
		for _, nested := range in.Blocks {
			x.measure(info, nested, depth+1)
		}
	}
}

func (x *inliner) inlineInto(f *ir.Func) {
	size := 0
	for in := range f.Body.Walk() {
		if in.Op != ir.Call {
			continue
		}
		info := x.callees[in.Callee]
		switch size += info.size; {
		case size > edit.MaxInstrs:
			x.c.Errorf(diag.NoCode, in.Pos, "inlining %q grows the shader past the limit of %d instructions", in.Callee.Name, edit.MaxInstrs)
			return
		case info.calls > maxCallDepth:
			x.c.Errorf(diag.NoCode, in.Pos, "the calls from %q are nested more than %d deep", in.Callee.Name, maxCallDepth)
			return
		case info.depth > edit.MaxBlockDepth:
			x.c.Errorf(diag.NoCode, in.Pos, "inlining %q nests control flow more than %d deep", in.Callee.Name, edit.MaxBlockDepth)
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
	end := from.Body.Last()
	for in := from.Body.First(); in != end; in = in.Next() {
		copied := cloner.Instr(b, in)
		if copied.Op == ir.Call {
			nested = append(nested, copied)
		}
		for inner := range analysis.Inside(copied) {
			if inner.Op == ir.Call {
				nested = append(nested, inner)
			}
		}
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
