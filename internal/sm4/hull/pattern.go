package hull

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/ir"
)

// pattern is what the values of several instances have in common: one tree of arithmetic, whose
// leaves may be different literals, or consecutive control points or constant vectors.
type pattern struct {
	// varying and shared count the instructions that differ between instances, and those that do not.
	varying, shared int
	nodes, tables   int
	uses            analysis.Uses
}

const largestPattern = 64

func allEqual(list []ir.Operand) bool {
	return !slices.ContainsFunc(list, func(o ir.Operand) bool { return !o.Equal(list[0]) })
}

func isWordLiteral(o ir.Operand) bool {
	return o.Const != nil && o.Mod == 0 && o.Const.Scalar != ir.F64
}

func allLiterals(list []ir.Operand) bool {
	return !slices.ContainsFunc(list, func(o ir.Operand) bool { return !isWordLiteral(o) || o.Type() != list[0].Type() })
}

// arguments returns operand i of the instruction that defines each value.
func arguments(values []ir.Operand, i int) []ir.Operand {
	args := make([]ir.Operand, len(values))
	for n, o := range values {
		args[n] = o.Def().Args[i]
	}
	return args
}

// match reports whether one expression of the instance's number gives each of the values.
func (p *pattern) match(values []ir.Operand) bool {
	if allLiterals(values) {
		if !allEqual(values) {
			p.tables++
		}
		return p.tables <= 1
	}
	def := values[0].Def()
	if p.nodes++; def == nil || p.nodes > largestPattern || slices.ContainsFunc(values, func(o ir.Operand) bool { return !isLike(o, values[0]) }) {
		return false
	}
	switch {
	case def.Op == ir.Load:
		return readsInStep(arguments(values, 0))
	case !def.Op.IsNeutral() || !def.Op.Is(ir.PerLane) && def.Op != ir.Dot && def.Op != ir.Vec:
		return false
	case allEqual(values):
		p.shared++
	case slices.ContainsFunc(values, func(o ir.Operand) bool { return len(p.uses.Of(o.Value)) > 1 }):
		return false // the rest of the function would compute it again
	default:
		p.varying++
	}
	for i := range def.Args {
		if !p.match(arguments(values, i)) {
			return false
		}
	}
	return true
}

func isLike(o, model ir.Operand) bool {
	a, b := o.Def(), model.Def()
	return a != nil && o.Swizzle == model.Swizzle && o.Mod == model.Mod && o.Value.Type == model.Value.Type &&
		a.Op == b.Op && a.Precise == b.Precise && a.Saturate == b.Saturate && len(a.Args) == len(b.Args)
}

// steppedIndex returns the index of a register that may be the instance's number plus a constant, or -1.
func steppedIndex(p *ir.Path) int {
	switch p.File {
	case ir.SM4InputPoint, ir.SM4OutputPoint:
		return 0
	case ir.SM4ConstantBuffer, ir.SM4ImmediateBuffer:
		return len(p.Index) - 1
	}
	return -1
}

// readsInStep reports whether registers are all one read-only register, or consecutive ones.
func readsInStep(registers []ir.Operand) bool {
	want := registers[0]
	if want.Path.Var != nil || !want.Path.IsConst() || !want.Path.File.Info().ReadOnly {
		return false
	}
	step := steppedIndex(want.Path)
	if allEqual(registers) || step < 0 || step >= len(want.Path.Index) {
		return allEqual(registers)
	}
	want.Path = want.Path.With()
	for _, o := range registers {
		if !o.Equal(want) {
			return false
		}
		want.Path.Index[step].Offset++
	}
	return true
}

// writer builds the expression for values that match a pattern.
type writer struct {
	*ir.Builder
	entry    *ir.Func
	instance ir.Operand
	// files are those that the expression reads.
	files []ir.RegisterFile
}

func (w *writer) write(values []ir.Operand) ir.Operand {
	model := values[0]
	switch {
	case model.Const != nil && allEqual(values):
		return model
	case model.Const != nil:
		return w.lookUp(values)
	}
	def := model.Def()
	args := make([]ir.Operand, len(def.Args))
	for i := range args {
		if def.Op == ir.Load {
			args[i] = w.register(arguments(values, i))
		} else {
			args[i] = w.write(arguments(values, i))
		}
	}
	model.Value = w.Emit(def.Op, def.Type(), args...).Value
	model.Def().Precise, model.Def().Saturate = def.Precise, def.Saturate
	return model
}

func (w *writer) register(registers []ir.Operand) ir.Operand {
	o := registers[0]
	if w.files = append(w.files, o.Path.File); allEqual(registers) {
		return o
	}
	o.Path = o.Path.With()
	o.Path.Index[steppedIndex(o.Path)].Dynamic = w.instance
	for in := w.entry.Body.First(); in.Op.Is(ir.Declaration); in = in.Next() {
		if p := in.Arg(0).Path; p != nil && o.Path.File == ir.SM4ConstantBuffer && p.File == o.Path.File && p.Index[0] == o.Path.Index[0] {
			attrs := *in.Attr()
			attrs.DynamicIndexed, in.Attrs = true, &attrs
		}
	}
	return o
}

// tablesOf returns the declaration of the immediate constant buffer, or else what would follow it.
func tablesOf(entry *ir.Func) *ir.Instr {
	in := entry.Body.First()
	for in.Op.Is(ir.Declaration) && in.Op != ir.SM4DclImmediateConstantBuffer && in.Arg(0).Path == nil {
		in = in.Next()
	}
	return in
}

// lookUp adds a row for each literal to the immediate constant buffer, and loads the instance's.
func (w *writer) lookUp(literals []ir.Operand) ir.Operand {
	table := tablesOf(w.entry)
	if table.Op != ir.SM4DclImmediateConstantBuffer {
		table = ir.Before(table).Do(ir.SM4DclImmediateConstantBuffer)
	}
	row := (&ir.Path{File: ir.SM4ImmediateBuffer}).With(ir.Index{Offset: len(table.Args), Dynamic: w.instance})
	for _, o := range literals {
		var bits ir.Lanes
		for i := range o.Len() {
			bits[i] = o.Bits(i)
		}
		table.Args = append(table.Args, ir.Literal(ir.U32, bits[:]...))
	}
	return w.Emit(ir.Load, literals[0].Type(), row.Lanes(ir.Identity(literals[0].Len())))
}
