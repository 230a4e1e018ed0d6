package analysis

import (
	"cmp"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Sensitivity says which floats lead to a step or a pole: a comparison, a rounding, a conversion
// to an integer, or a divisor. There the last bit of a value can change a result by any amount.
type Sensitivity []bool

// Has reports whether the first result of an instruction is sensitive. A newer value counts as such.
func (s Sensitivity) Has(in *ir.Instr) bool {
	v := in.Results[0]
	return v.Type.Scalar.In(ir.Floats) && (int(v.ID) >= len(s) || s[v.ID])
}

// NewSensitivity analyses a renumbered function, in time linear in its size.
func NewSensitivity(space *scratch.Space, f *ir.Func) Sensitivity {
	return traceSensitivity(space, f, amplifiedBy)
}

// NewWideSensitivity is for rewrites that fxc has nothing like. It adds the position, which several shaders must
// round alike to draw over each other, and each difference under a root or a logarithm, which must not dip below zero.
func NewWideSensitivity(space *scratch.Space, f *ir.Func) Sensitivity {
	positions := map[*ir.Var][]bool{}
	register := target.PositionRegister(f)
	return traceSensitivity(space, f, func(in *ir.Instr) []ir.Operand {
		switch in.Op {
		case ir.Store:
			if storesPosition(in, positions) || (register != nil && in.Args[0].Path.Equal(register)) {
				return in.Args[1:]
			}
		case ir.Sqrt, ir.Log2, ir.Pow:
			if isDifference(in.Args[0].Def()) {
				return in.Args[:1]
			}
		}
		return amplifiedBy(in)
	})
}

// isDifference reports whether in, which may be nil, subtracts, or adds a negative literal.
func isDifference(in *ir.Instr) bool {
	isNegative := func(o ir.Operand) bool { return o.Const != nil && o.Float(0) < 0 }
	return in != nil && (in.Op == ir.Sub || (in.Op == ir.Add && slices.ContainsFunc(in.Args, isNegative)))
}

// storesPosition keeps in known, for each output, which of its slots are positions.
func storesPosition(store *ir.Instr, known map[*ir.Var][]bool) bool {
	place := store.Args[0].Path
	if place.Var == nil || place.Var.Storage != ir.Output {
		return false
	}
	if known[place.Var] == nil {
		for _, x := range place.Var.Varyings() {
			value := cmp.Or(target.SystemValueOf(x.Semantic), target.LegacyValue(x.Semantic, x.Index, target.VertexData))
			known[place.Var] = append(known[place.Var], value == target.Position)
		}
	}
	slot, _ := place.Slot()
	return slot >= 0 && slot < len(known[place.Var]) && known[place.Var][slot]
}

func traceSensitivity(space *scratch.Space, f *ir.Func, amplified func(*ir.Instr) []ir.Operand) Sensitivity {
	t := sensitivityTracer{
		marks:  scratch.Table[bool](space, f.NumValues()),
		stores: map[*ir.Var][]*ir.Instr{},
		jumps:  map[*ir.Instr][]*ir.Instr{},
	}
	for in := range f.Body.Walk() {
		if in.Op == ir.Store {
			v := in.Args[0].Path.Var
			t.stores[v] = append(t.stores[v], in)
		}
		t.mark(amplified(in)...)
	}
	for len(t.work) > 0 {
		v := t.work[len(t.work)-1]
		t.work = t.work[:len(t.work)-1]
		t.trace(v)
	}
	return t.marks
}

// amplifiedBy returns the operands whose rounding an instruction may amplify without bound.
func amplifiedBy(in *ir.Instr) []ir.Operand {
	switch in.Op {
	case ir.Eq, ir.Ne, ir.Lt, ir.Le, ir.Gt, ir.Ge, ir.Floor, ir.Ceil, ir.Trunc, ir.Round, ir.Frac,
		ir.Rcp, ir.Rsq, ir.Bitcast, ir.Call:
		return in.Args
	case ir.Div:
		return in.Args[1:]
	case ir.Convert:
		if !in.Type().Scalar.In(ir.Floats) {
			return in.Args
		}
	}
	return target.SteppingOperands(in)
}

type sensitivityTracer struct {
	marks  []bool
	work   []*ir.Value
	stores map[*ir.Var][]*ir.Instr
	jumps  map[*ir.Instr][]*ir.Instr
}

func (t *sensitivityTracer) mark(operands ...ir.Operand) {
	for _, o := range operands {
		if v := o.Value; v != nil && v.Type.Scalar.In(ir.Floats) && !t.marks[v.ID] {
			t.marks[v.ID] = true
			t.work = append(t.work, v)
		}
	}
}

// trace marks what a value is computed from. A texel is taken not to depend on a coordinate's last bit.
func (t *sensitivityTracer) trace(v *ir.Value) {
	switch in := v.Def; {
	case in == nil:
	case len(in.Blocks) > 0:
		t.traceCarried(in, v)
	case in.Op == ir.Load:
		from := in.Args[0].Path.Var
		for _, store := range t.stores[from] {
			t.mark(store.Args[1])
		}
		delete(t.stores, from)
	case in.Op.Info().Form != ir.Resource && target.KindOf(in.Op) != target.TextureOp:
		t.mark(in.Args...)
	}
}

func (t *sensitivityTracer) traceCarried(owner *ir.Instr, v *ir.Value) {
	if t.jumps[owner] == nil {
		t.jumps[owner] = slices.Collect(Jumps(owner))
	}
	i, isParam := CarriedAt(v)
	if isParam {
		t.mark(owner.Args[i])
	}
	for _, jump := range t.jumps[owner] {
		if (jump.Op == ir.Continue) == isParam {
			t.mark(jump.Args[i])
		}
	}
}
