package edit

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// ShadowOutputs puts a local in the place of each output that is read back or indexed, as output
// registers are write-only. With inFlow, it also does so for one that is stored inside a branch or
// loop. The local is copied to the output wherever that is observed: at a return, or at an emit.
func ShadowOutputs(c *pass.Context, f *ir.Func, inFlow bool) {
	var outputs, shadows []*ir.Var
	for in := range f.Body.Walk() {
		if in.Op != ir.Load && in.Op != ir.Store {
			continue
		}
		p := in.Args[0].Path
		if p.Var == nil || p.Var.Storage != ir.Output || slices.Contains(outputs, p.Var) {
			continue
		}
		if in.Op == ir.Load || !p.IsConst() || (inFlow && in.Parent != f.Body) {
			c.Did(in, "kept an output in a local")
			outputs = append(outputs, p.Var)
			shadows = append(shadows, f.NewLocal(p.Var.Name, p.Var.Type, p.Var.Pos))
		}
	}
	if len(outputs) == 0 {
		return
	}
	for in := range f.Body.Walk() {
		for i, v := range outputs {
			if p := in.Arg(0).Path; p != nil && p.Var == v {
				in.Args[0].Path = &ir.Path{Var: shadows[i], Index: p.Index}
			}
			if observes(in, v) {
				copyVectors(ir.Before(in), v, shadows[i])
			}
		}
	}
}

func observes(in *ir.Instr, output *ir.Var) bool {
	if output.Primitive == ir.NoPrimitive {
		return in.Op == ir.Return
	}
	return in.Op == ir.Emit && in.Attr().Stream == output.Stream
}

func copyVectors(b *ir.Builder, to, from *ir.Var) {
	for slot := range to.Type.Slots() {
		if steps, leaf := to.Type.Slot(slot); leaf.IsValue() {
			b.Store(to.Path(steps...), b.Load(from.Path(steps...)))
		}
	}
}
