package opt

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// spreadPrecise marks all arithmetic that feeds a precise variable or instruction as precise.
//
//	before                          after
//	%0 = mul f32 %a, %b             %0 = mul[precise] f32 %a, %b
//	%1 = mov[precise] f32 %0        store @out, %0
//	store @out, %1
func spreadPrecise(c *pass.Context, f *ir.Func) {
	var work, markers []*ir.Instr
	stores := map[*ir.Var][]*ir.Instr{}
	for in := range f.Body.Walk() {
		if in.Precise || in.Op == ir.Store && isPrecise(in.Args[0].Path) {
			work = append(work, in)
		} else if in.Op == ir.Store {
			stores[in.Args[0].Path.Var] = append(stores[in.Args[0].Path.Var], in)
		}
		if in.Op == ir.Mov && in.Precise {
			markers = append(markers, in)
		}
	}
	if len(work) == 0 {
		return
	}
	seen := scratch.Table[bool](c.Scratch, f.NumInstrs())
	for len(work) > 0 {
		in := work[len(work)-1]
		if work = work[:len(work)-1]; in == nil || seen[in.ID] {
			continue
		}
		seen[in.ID] = true
		switch {
		case in.Op.Is(ir.Pure) && in.Op != ir.Vec && !in.Precise:
			c.Did(in, "marked precise")
			in.Precise = true
		case in.Op == ir.Load:
			work = append(work, stores[in.Args[0].Path.Var]...)
			delete(stores, in.Args[0].Path.Var)
		case len(in.Blocks) > 0:
			for jump := range analysis.Jumps(in) {
				work = append(work, jump)
			}
		}
		for o := range in.Reads() {
			work = append(work, o.Value.Def)
		}
	}
	for _, in := range markers {
		if isPlain(in.Args[0]) {
			c.Did(in, "removed a precise marker")
			in.Replace(in.Args[0])
		}
	}
}
