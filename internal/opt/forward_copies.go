package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// forwardCopies reads through a variable that only ever holds a copy of something that does not change,
// so that passing an array by value costs nothing, even where it is indexed dynamically.
//
//	before                          after
//	copy $bones, @skeleton          %m = load f32x4 @skeleton[%i]
//	%m = load f32x4 $bones[%i]
func forwardCopies(c *pass.Context, f *ir.Func) {
	type accesses struct {
		writes      []*ir.Instr
		first, last *ir.Instr // the reads
		source      *ir.Path
	}
	vars := scratch.Table[accesses](c.Scratch, c.NumVars)
	hasCalls := false
	for in := range f.Body.Walk() {
		hasCalls = hasCalls || in.Op == ir.Call
		for i, a := range in.Args {
			if a.Path == nil || a.Path.Var == nil {
				continue
			}
			if v := &vars[a.Path.Var.ID]; writesVariable(in, i) {
				v.writes = append(v.writes, in)
			} else if v.last = in; v.first == nil {
				v.first = in
			}
		}
	}

	// isOwn reports whether all accesses to a variable are in this function.
	isOwn := func(v *ir.Var) bool {
		return v.Storage == ir.Local || (v.Storage == ir.Static && !hasCalls && f.Role != ir.Helper)
	}
	// lastsFrom reports whether src keeps, until the last read, what it held at the copy.
	lastsFrom := func(copied, lastRead *ir.Instr) bool {
		src := copied.Args[1].Path
		if memory := analysis.MemoryOf(copied, src); memory != analysis.Private {
			return memory == analysis.ReadOnly
		}
		if !isOwn(src.Var) {
			return false
		}
		for lastRead.Parent != copied.Parent {
			lastRead = lastRead.Parent.Owner
		}
		writes := vars[src.Var.ID].writes
		next, _ := slices.BinarySearchFunc(writes, copied.ID, func(in *ir.Instr, id int32) int { return int(in.ID - id) })
		return next == len(writes) || writes[next].ID > lastID(lastRead)
	}

	var forwarded []*ir.Instr
	for in := range f.Body.Walk() {
		for i, a := range in.Args {
			if a.Path != nil && a.Path.Var != nil && vars[a.Path.Var.ID].source != nil {
				in.Args[i].Path = vars[a.Path.Var.ID].source.With(a.Path.Index...)
			}
		}
		if in.Op != ir.Copy {
			continue
		}
		dst := in.Args[0].Path
		v := &vars[dst.Var.ID]
		isOnlyWrite := isOwn(dst.Var) && !dst.Var.Precise && len(dst.Index) == 0 && len(v.writes) == 1
		if isOnlyWrite && v.first != nil && v.first.ID > in.ID && v.last.ID <= in.Parent.Last().ID &&
			lastsFrom(in, v.last) && c.Allow(in, "forwarded a copy") {
			v.source = in.Args[1].Path
			forwarded = append(forwarded, in)
		}
	}
	for _, in := range forwarded {
		in.Remove()
	}
}

// writesVariable reports whether operand i of in may change its variable. Writing to a UAV leaves
// the variable that holds it as it is.
func writesVariable(in *ir.Instr, i int) bool {
	return in.Op == ir.Call || i == 0 && in.Op.Is(ir.WritesMemory) && analysis.MemoryOf(in, in.Args[0].Path) == analysis.Private
}
