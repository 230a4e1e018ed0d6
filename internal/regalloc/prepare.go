package regalloc

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// prepare sets up the tables, tells copies from other instructions, and lets readers of a copy
// read its source. It reports whether the function can be allocated.
func (a *Allocation) prepare(c *pass.Context) bool {
	a.findIndexedFiles()
	a.loadChangingOperands()
	a.fn.Renumber()
	a.instrs = scratch.Table[instr](c.Scratch, a.fn.NumInstrs())
	a.addValues(c.Scratch)
	errors := c.Errors()
	for in := range a.fn.Body.Walk() {
		info := &a.instrs[in.ID]
		info.isCopy = a.isCopy(in)
		a.readThroughCopies(in)
		if fault := a.fault(in); fault != "" {
			c.Errorf(diag.NoCode, in.Pos, "cannot allocate registers for this %v: %s", in.Op, fault)
		}
		if !in.Op.Is(ir.Terminator) || in.Op == ir.Return {
			continue
		}
		if to := &a.instrs[in.Destination().ID]; in.Op == ir.Continue {
			to.continues = append(to.continues, in)
		} else {
			to.exits = append(to.exits, in)
		}
	}
	if len(a.fn.Params) > 0 || len(a.fn.Results) > 0 {
		c.Errorf(diag.NoCode, a.fn.Pos, "cannot allocate registers for %s, which has parameters or results", a.fn.Name)
	}
	return c.Errors() == errors
}

func (a *Allocation) addValues(space *scratch.Space) {
	values := scratch.Table[value](space, a.fn.NumValues())
	describe := func(list []*ir.Value, areParams bool) {
		for i, v := range list {
			values[v.ID] = value{Value: v, width: widthOf(v.Type.Scalar), index: i, isParam: areParams}
			if a.machine.Home != nil {
				values[v.ID].home = a.machine.Home(v)
			}
		}
	}
	for in := range a.fn.Body.Walk() {
		describe(in.Results, false)
		if in.Op == ir.Loop {
			describe(in.Blocks[0].Params, true)
		}
	}
	groups := scratch.Table[group](space, len(values))
	a.values = make([]*value, 0, len(values))
	for i := range values {
		class := ir.NoScalar
		if v := values[i].Value; v != nil {
			class = a.machine.class(v.Type.Scalar)
		}
		a.addValue(&values[i], &groups[i], class)
	}
}

// findIndexedFiles notes the files that are read or dynamically indexed. Writing one of their
// registers ahead of its store could be noticed.
func (a *Allocation) findIndexedFiles() {
	for in := range a.fn.Body.Walk() {
		for i, o := range in.Args {
			plainStore := in.Op == ir.Store && i == 0 && o.Path.IsConst()
			if o.Path != nil && !plainStore && !in.Op.Is(ir.Declaration) && !slices.Contains(a.indexedFiles, o.Path.File) {
				a.indexedFiles = append(a.indexedFiles, o.Path.File)
			}
		}
	}
}

func (a *Allocation) storesOutput(in *ir.Instr) bool {
	if in.Op != ir.Store {
		return false
	}
	dst := in.Args[0]
	return dst.Len() > 0 && !isDouble(in.Args[1]) && !slices.Contains(a.indexedFiles, dst.Path.File) &&
		a.machine.IsOutput(dst.Path)
}

// passesOperands reports whether an instruction's operands are copied to the values of a join.
func passesOperands(in *ir.Instr) bool { return in.Op == ir.Loop || in.Op.Is(ir.Terminator) }

// loadChangingOperands gives a load to each copied register that can be written or has a dynamic
// index, as a copy may happen later than its instruction, and amid moves that overwrite the index.
func (a *Allocation) loadChangingOperands() {
	for in := range a.fn.Body.Walk() {
		for i, o := range in.Args {
			if o.Path == nil || o.Path.IsConst() && o.Path.File.Info().ReadOnly {
				continue
			}
			if scalar := a.copiedScalar(in, i); scalar != ir.NoScalar {
				in.Args[i] = ir.Before(in).Emit(ir.Load, scalar.X(o.Len()), o)
			}
		}
	}
}

// copiedScalar returns the type that operand i is copied to, or NoScalar if it is not copied.
func (a *Allocation) copiedScalar(in *ir.Instr, i int) ir.Scalar {
	switch {
	case in.Op == ir.MakeDouble:
		return ir.U32
	case in.Op == ir.DoubleLow || in.Op == ir.DoubleHigh:
		return ir.F64
	case in.Op == ir.Vec || in.Op == ir.Mov || in.Op == ir.Bitcast:
		return in.Type().Scalar
	case in.Op != ir.Return && passesOperands(in):
		return joinedValues(in)[i].Type.Scalar
	case i == 1 && a.storesOutput(in):
		return ir.F32
	}
	return ir.NoScalar
}

// joinedValues returns the values that a loop or a jump gives its operands to.
func joinedValues(in *ir.Instr) []*ir.Value {
	switch in.Op {
	case ir.Return:
		return nil
	case ir.Loop:
		return in.Blocks[0].Params
	case ir.Continue:
		return in.Destination().Blocks[0].Params
	}
	return in.Destination().Results
}

func (a *Allocation) isCopy(in *ir.Instr) bool {
	if in.Op == ir.Store {
		return a.storesOutput(in) && !a.placedElsewhere(in.Args[1])
	}
	if len(in.Results) != 1 || a.placedElsewhere(in.Result()) {
		return false
	}
	switch o := in.Arg(0); in.Op {
	case ir.Vec, ir.MakeDouble, ir.DoubleLow, ir.DoubleHigh:
		return true
	case ir.Mov:
		return !a.placedElsewhere(o)
	case ir.Bitcast:
		return !a.placedElsewhere(o) && a.machine.class(o.Type().Scalar) == a.machine.class(in.Type().Scalar)
	case ir.Load:
		return o.Path.Var == nil && o.Path.File.Info().ReadOnly && o.Path.IsConst() &&
			o.Len() == in.Type().Len() && !isDouble(in.Result())
	}
	return false
}

func (a *Allocation) placedElsewhere(o ir.Operand) bool {
	return o.Value != nil && a.allocated(o) == nil
}

// fault says what keeps an instruction from being allocated, if anything.
func (a *Allocation) fault(in *ir.Instr) string {
	for _, r := range in.Results {
		if r.Type.Len()*widthOf(r.Type.Scalar) > ir.MaxLanes {
			return "a register holds two doubles at most"
		}
	}
	for i, o := range in.Args {
		if o.Len()*widthOf(o.Type().Scalar) > ir.MaxLanes {
			return "a register holds two doubles at most"
		}
		if !passesOperands(in) && !a.instrs[in.ID].isCopy {
			continue
		}
		if o.Mod != 0 {
			return "it copies an operand that has a modifier"
		}
		if o.Path != nil && a.copiedScalar(in, i) == ir.F64 {
			return "it copies a double that is not loaded"
		}
		toAllocated := in.Op != ir.Return && (!passesOperands(in) || !a.placedElsewhere(joinedValues(in)[i].Use()))
		if toAllocated && a.placedElsewhere(o) {
			return "it copies a value that has no temporary register"
		}
	}
	return ""
}

// readThroughCopies points each operand that reads one part of a copy at that part. Where swizzles
// are free, a lane that repeats another is read from the first. Either may leave lanes unneeded.
func (a *Allocation) readThroughCopies(in *ir.Instr) {
	anySwizzle := a.machine.Swizzles == nil && !a.instrs[in.ID].isCopy && !passesOperands(in) &&
		a.machine.Rule(in).Plain == 0
	in.MapReads(func(o ir.Operand) ir.Operand {
		def := o.Def()
		if def == nil || !a.instrs[def.ID].isCopy || def.Op.Info().Form == ir.Converts {
			return o
		}
		if part, ok := singlePart(o); ok {
			return part
		}
		if anySwizzle {
			o.Swizzle = firstEqualLanes(def).Then(o.Swizzle)
		}
		return o
	})
}

// singlePart returns o as a read of the one value that all its lanes were copied from, unchanged.
func singlePart(o ir.Operand) (ir.Operand, bool) {
	part := ir.Operand{Selection: ir.Selection{Mod: o.Mod}}
	for i := range o.Len() {
		lane := analysis.Part(o.Def(), o.Swizzle.At(i))
		if lane.Value == nil || i > 0 && lane.Value != part.Value {
			return o, false
		}
		part.Value, part.Swizzle = lane.Value, part.Swizzle.Append(lane.Swizzle.At(0))
	}
	return part, true
}

// firstEqualLanes gives, for each lane of a copy, the first one with the same source.
func firstEqualLanes(in *ir.Instr) ir.Swizzle {
	var s ir.Swizzle
	for lane := range in.Type().Len() {
		first, source := 0, analysis.Part(in, lane)
		for !analysis.Part(in, first).Equal(source) {
			first++
		}
		s = s.Append(first)
	}
	return s
}
