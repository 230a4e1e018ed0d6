package analysis

import (
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// PerDraw marks the values that a preshader could compute. A pass that mixed them with others would
// keep their work in the shader. It is nil for a unit that gets no preshader.
type PerDraw []bool

// NewPerDraw analyses a renumbered function.
func NewPerDraw(space *scratch.Space, u *ir.Unit, f *ir.Func) PerDraw {
	if !target.AwaitsPreshader(u) {
		return nil
	}
	marks := PerDraw(scratch.Table[bool](space, f.NumValues()))
	for in := range f.Body.Walk() {
		if len(in.Results) != 1 {
			continue
		}
		isPerDraw := in.Op.Is(ir.Pure) && !in.Op.Is(ir.Derivative)
		for _, o := range in.Args {
			isPerDraw = isPerDraw && marks.Has(o)
		}
		marks[in.Results[0].ID] = isPerDraw || (IsUniformLoad(in.Result()) && in.Args[0].Path.IsConst())
	}
	return marks
}

// Has reports whether a preshader could compute o. A value that is newer than the analysis counts as none.
func (p PerDraw) Has(o ir.Operand) bool {
	return p != nil && (o.Const != nil || (o.Value != nil && int(o.Value.ID) < len(p) && p[o.Value.ID]))
}
