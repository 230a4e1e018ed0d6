package regalloc

import "github.com/hlslpipe/hlslpipe/ir"

// applyRules turns the machine's rules into constraints. It moves values to other lanes to meet them,
// and where that fails reads an operand through a copy, which coalescing may yet remove.
func (a *Allocation) applyRules() {
	for _, v := range a.values {
		if v.width == 2 {
			constrainSlots(v, v.slots(v.lanes), paired)
		}
	}
	for in := range a.fn.Body.Walk() {
		if in.Op == ir.Break && a.machine.Rule(in).Tied {
			a.tieToResults(in)
		}
	}
	copies := map[copyKey]*value{}
	for in := range a.fn.Body.Walk() {
		if passesOperands(in) || in.Op.Is(ir.Declaration) || (!a.Emits(in) && !a.isFolded(in)) {
			continue
		}
		rule := a.machine.Rule(in)
		a.constrainResults(in, rule)
		for i := range in.Args {
			if t := a.operandConstraint(in, i, rule); t != nil && !a.satisfy(t) {
				a.readThroughCopy(in, i, rule, copies)
			}
			if rule.Apart.has(i) {
				a.keepApart(in, in.Args[i])
			}
		}
	}
}

// tieToResults merges loop parameters with the results that a break gives them to. They are never
// live together, and neither has moved yet.
func (a *Allocation) tieToResults(jump *ir.Instr) {
	for i, r := range joinedValues(jump) {
		if param, result := a.allocated(jump.Args[i]), a.values[r.ID]; param != nil && param.group != result.group {
			param.inTemp, result.inTemp = true, true
			param.group.absorb(result.group, identity())
		}
	}
}

func (a *Allocation) isFolded(in *ir.Instr) bool {
	return len(in.Results) > 0 && a.values[in.Results[0].ID].home == Folded
}

// constrainSlots constrains slots of a value, which has not moved yet, to the lanes that they are in.
func constrainSlots(v *value, slots ir.Mask, kind constraintKind) {
	t := &constraint{kind: kind}
	for slot := range ir.MaxLanes {
		if slots.Has(slot) {
			t.add(end{v, slot}, end{slot: slot})
		}
	}
	t.attach()
}

// sharesSwizzles reports whether an instruction writes several results through one set of
// swizzles. Their lanes are then fixed, and they have one mask.
func (a *Allocation) sharesSwizzles(in *ir.Instr) bool {
	inUse := 0
	for _, r := range in.Results {
		if a.values[r.ID].lanes != 0 {
			inUse++
		}
	}
	return inUse > 1 && in.Op.Is(ir.PerLane)
}

func (a *Allocation) constrainResults(in *ir.Instr, rule Rule) {
	for _, r := range in.Results {
		v := a.values[r.ID]
		if v.home != Allocated || v.isJoin() {
			continue
		}
		v.inTemp = v.inTemp || rule.TempOnly || rule.Writes != 0
		if rule.Fixed || rule.Writes != 0 || a.sharesSwizzles(in) {
			constrainSlots(v, v.slots(v.lanes)|v.clobbered, unswizzled)
		}
	}
}

// operandConstraint returns the constraint that reading operand i makes, or nil if any lanes will do.
func (a *Allocation) operandConstraint(in *ir.Instr, i int, rule Rule) *constraint {
	o := in.Args[i]
	src := a.allocated(o)
	plain := rule.Plain.has(i)
	switch {
	case o.Len() == 0, src == nil && o.Path == nil, in.Op == ir.Store && i == 0, isDouble(o):
		return nil
	case !plain && (a.machine.Swizzles == nil || o.Swizzle.Mask().Len() == 1):
		return nil
	}
	t := &constraint{}
	if plain {
		t.kind = unswizzled
	}
	result := a.followedResult(in, o)
	for lane := range o.Len() {
		dst := end{result, lane}
		if result != nil && !a.writtenLanes(in).Has(lane) {
			continue
		}
		if a.sharesSwizzles(in) {
			dst.value = nil
		} else if in.Op == ir.Store && in.Args[0].Len() > 0 {
			dst.slot = in.Args[0].Swizzle.At(lane)
		}
		t.add(end{src, o.Swizzle.At(lane)}, dst)
	}
	return t
}

// copyKey identifies a copy that later instructions of its block may read too.
type copyKey struct {
	block   *ir.Block
	value   *ir.Value
	file    ir.RegisterFile
	index   int
	swizzle ir.Swizzle
}

// readThroughCopy replaces operand i by a copy whose lanes are where the instruction wants them.
func (a *Allocation) readThroughCopy(in *ir.Instr, i int, rule Rule, copies map[copyKey]*value) {
	o := in.Args[i]
	key := copyKey{block: in.Parent, value: o.Value, swizzle: o.Swizzle}
	reusable := o.Path == nil || o.Path.IsConst() && len(o.Path.Index) == 1 && o.Path.File.Info().ReadOnly
	if reusable && o.Path != nil {
		key.file, key.index = o.Path.File, o.Path.Index[0].Offset
	}
	read := func(v *value) *constraint {
		in.Args[i] = ir.Operand{Value: v.Value, Selection: ir.Selection{Swizzle: ir.Identity(o.Len()), Mod: o.Mod}}
		return a.operandConstraint(in, i, rule)
	}
	v := copies[key]
	if v == nil || !a.satisfy(read(v)) {
		v = a.addCopy(a.batchStart(in, o), o)
		a.satisfy(read(v)) // it is tied to nothing else, so it can take any lanes
	}
	a.eachRead(in, func(w *value, lanes ir.Mask) {
		if w == v {
			v.lanes |= lanes
		}
	})
	if reusable {
		copies[key] = v
	}
}

// batchStart returns the first instruction of in's batch that comes after o is computed.
func (a *Allocation) batchStart(in *ir.Instr, o ir.Operand) *ir.Instr {
	isBatched := func(in *ir.Instr) bool { return in != nil && in != o.Def() && a.machine.Rule(in).Batched }
	const longest = 32 // no machine has registers for more
	for n := 0; n < longest && isBatched(in) && isBatched(in.Prev()); n++ {
		in = in.Prev()
	}
	return in
}

// addCopy copies o, without its modifier, before an instruction.
func (a *Allocation) addCopy(before *ir.Instr, o ir.Operand) *value {
	t := o.Type()
	if o.Path != nil {
		t.Scalar = ir.F32
	}
	o.Mod = 0
	b := ir.Before(before)
	if o.Path != nil && !o.Path.IsConst() { // a parallel copy reads no index, so load the register as it is
		whole := b.Emit(ir.Load, t.Scalar.X(ir.MaxLanes), o.Path.Lanes(ir.Identity(ir.MaxLanes)))
		loaded := a.addResult(whole.Value, false)
		loaded.lanes = o.Swizzle.Mask()
		constrainSlots(loaded, loaded.lanes, unswizzled)
		o = whole.Pick(o.Swizzle)
	}
	return a.addResult(b.Emit(ir.Vec, t, o).Value, true)
}

// addResult extends the tables for the newest instruction and its result.
func (a *Allocation) addResult(result *ir.Value, isCopy bool) *value {
	a.instrs = append(a.instrs, instr{isCopy: isCopy})
	v := &value{Value: result}
	a.addValue(v, &group{}, a.machine.class(result.Type.Scalar))
	return v
}

func (a *Allocation) keepApart(in *ir.Instr, o ir.Operand) {
	src := a.allocated(o)
	if src == nil {
		return
	}
	for _, r := range in.Results {
		dst := a.values[r.ID]
		dst.group.apart = append(dst.group.apart, src)
		src.group.apart = append(src.group.apart, dst)
	}
}
