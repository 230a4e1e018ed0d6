package ir

import "slices"

func (v *verifier) checkNeutral(in *Instr) {
	info := in.Op.Info()
	hasBlocks := in.Op == If || in.Op == Switch || in.Op == Loop
	if !v.require(hasBlocks == (len(in.Blocks) > 0), "only if, switch and loop have blocks, and they must") {
		return
	}
	switch {
	case info.Form == Resource:
		v.checkResourceOp(in)
	case info.Form != Special:
		v.checkArithmetic(in)
	case hasBlocks:
		v.checkFlow(in)
	case in.Op.Is(Terminator):
		v.checkTerminator(in)
	case in.Op == Call:
		v.checkCall(in)
	case in.Op == Vec:
		v.checkVec(in)
	case in.Op == MissingReturn, in.Op == Refuse:
		v.counts(in, 0, 0)
	case in.Op == Discard:
		if v.counts(in, 1, 0) {
			v.isIn(in.Args[0], Bools, 0)
		}
	default:
		v.checkMemoryOp(in)
	}
}

func (v *verifier) counts(in *Instr, args, results int) bool {
	if len(in.Args) != args {
		v.fail("expected %d operands, found %d", args, len(in.Args))
	}
	if len(in.Results) != results {
		v.fail("expected %d results, found %d", results, len(in.Results))
	}
	return v.err == nil
}

// isData reports whether o can be computed with. A register holds any type.
func (v *verifier) isData(o Operand) bool {
	return v.require(o.Len() > 0 && (o.Path == nil || o.Path.Var == nil), "expected a value or a literal as operand")
}

func (v *verifier) hasType(o Operand, want Vector) {
	if t := o.Type(); v.isData(o) && t != want && t != NoScalar.X(want.Len()) {
		v.fail("expected an operand of type %v, found %v", want, t)
	}
}

// isIn checks an operand's scalar, and its width unless lanes is zero.
func (v *verifier) isIn(o Operand, set ScalarSet, lanes int) {
	if !v.isData(o) {
		return
	}
	if t := o.Type(); t.Scalar != NoScalar && !t.Scalar.In(set) {
		v.fail("an operand cannot have type %v", t)
	}
	if lanes != 0 && o.Len() != lanes {
		v.fail("expected an operand of %d lanes, found %d", lanes, o.Len())
	}
}

func (v *verifier) checkArithmetic(in *Instr) {
	info := in.Op.Info()
	if !v.counts(in, info.Args, 1) {
		return
	}
	result, operands := in.Type(), in.Type()
	v.require(in.Op != Lit || result.Lanes == MaxLanes, "the op works on four lanes")
	switch first := in.Args[0].Type(); info.Form {
	case Compares:
		operands.Scalar = first.Scalar
		v.require(result.Scalar == Bool, "the result must be bool")
	case Converts:
		operands.Scalar = first.Scalar
		if !result.Scalar.In(info.Yields) {
			v.fail("the result cannot have type %v", result)
		}
	case Reduces:
		operands.Lanes = first.Lanes
		v.require(result.Lanes == 1, "the result has one lane")
	}
	if operands.Scalar != NoScalar && !operands.Scalar.In(info.Types) {
		v.fail("the op is not defined on %v", operands)
	}
	for i, a := range in.Args {
		switch {
		case info.Form == Selects && i == 0:
			v.hasType(a, Bool.X(result.Len()))
		case info.Form == Shifts && i == 1:
			v.isIn(a, Ints, result.Len())
		case operands.Scalar == NoScalar:
			v.isIn(a, info.Types, operands.Len())
		default:
			v.hasType(a, operands)
		}
	}
}

func (v *verifier) checkVec(in *Instr) {
	if !v.counts(in, len(in.Args), 1) {
		return
	}
	lanes := 0
	for _, a := range in.Args {
		v.hasType(a, in.Type().Scalar.X(a.Len()))
		lanes += a.Len()
	}
	if lanes != in.Type().Len() {
		v.fail("the operands have %d lanes, the result %d", lanes, in.Type().Len())
	}
}

// passes checks operands against the values that receive them.
func (v *verifier) passes(args []Operand, receivers []*Value) {
	if len(args) != len(receivers) {
		v.fail("expected %d operands, found %d", len(receivers), len(args))
		return
	}
	for i, a := range args {
		v.hasType(a, receivers[i].Type)
	}
}

func (v *verifier) checkFlow(in *Instr) {
	for _, b := range in.Blocks {
		v.require(in.Op == Loop || len(b.Params) == 0, "only a loop's block has parameters")
	}
	switch {
	case in.Op == Loop:
		v.require(len(in.Blocks) == 1, "a loop has one block")
		v.passes(in.Args, in.Blocks[0].Params)
	case !v.counts(in, 1, len(in.Results)):
	case in.Op == If:
		v.require(len(in.Blocks) == 2, "an if has two blocks")
		if v.unit.Level == Paths {
			v.hasType(in.Args[0], Bool.X(1))
		} else { // a selected branch tests any integer for nonzero
			v.isIn(in.Args[0], Bools|Ints, 1)
		}
	default:
		v.isIn(in.Args[0], Ints, 1)
		var cases []uint32
		defaults := 0
		for _, b := range in.Blocks {
			cases = append(cases, b.Cases...)
			if v.require(b.IsDefault || len(b.Cases) > 0, "a block has no case"); b.IsDefault {
				defaults++
			}
		}
		slices.Sort(cases)
		v.require(len(cases) == len(slices.Compact(cases)), "a case appears twice")
		v.require(defaults == 1, "a switch has exactly one default")
	}
}

func (v *verifier) checkTerminator(in *Instr) {
	v.require(len(in.Results) == 0, "a terminator has no results")
	switch to := in.Destination(); {
	case in.Op == Return:
		if v.counts(in, len(v.fn.Results), 0) {
			for i, a := range in.Args {
				v.hasType(a, v.fn.Results[i])
			}
		}
	case to == nil:
		v.fail("nothing that it could end encloses it")
	case in.Op == Continue:
		v.passes(in.Args, to.Blocks[0].Params)
	default:
		v.passes(in.Args, to.Results)
	}
}

func (v *verifier) checkCall(in *Instr) {
	_, known := v.calls[in.Callee]
	if !v.require(known && in.Callee.Role == Helper, "the callee is no helper function of this unit") ||
		!v.counts(in, len(in.Callee.Params), len(in.Callee.Results)) {
		return
	}
	v.calls[v.fn] = append(v.calls[v.fn], in)
	for i, p := range in.Callee.Params {
		if a := in.Args[i]; p.Value != nil {
			v.hasType(a, p.Value.Type)
		} else if v.isWholePath(a) && !a.Path.Type().SameLayout(p.Var.Type) {
			v.fail("expected a path to %v, found one to %v", p.Var.Type, a.Path.Type())
		}
	}
	for i, r := range in.Results {
		if r.Type != in.Callee.Results[i] {
			v.fail("the callee returns %v, not %v", in.Callee.Results[i], r.Type)
		}
	}
}

func (v *verifier) isWholePath(o Operand) bool {
	return v.require(o.Path != nil && o.Path.Var != nil && o.Swizzle == 0, "expected a path without a swizzle")
}

func (v *verifier) isWritable(p *Path) {
	if p.Var == nil {
		v.require(!p.File.Info().ReadOnly, "the register is read-only")
		return
	}
	if object, t := p.Object(); object != nil && len(object.Index) < len(p.Index) {
		v.require(t.Object.Kind.IsUAV(), "the buffer is read-only")
	} else if s := p.Var.Storage; s == Uniform || s == Input || s == Constant {
		v.fail("%v %q is read-only", s, p.Var.Name)
	}
}

func (v *verifier) checkMemoryOp(in *Instr) {
	place := in.Arg(0)
	if in.Op == Copy {
		if v.counts(in, 2, 0) && v.isWholePath(place) && v.isWholePath(in.Args[1]) {
			v.isWritable(place.Path)
			if to, from := place.Path.Type(), in.Args[1].Path.Type(); !to.SameLayout(from) {
				v.fail("cannot copy %v to %v", from, to)
			}
		}
		return
	}
	if !v.require(place.Path != nil && place.Len() > 0, "expected a path to a scalar or vector") {
		return
	}
	t := place.Type()
	if in.Op == Load {
		if v.counts(in, 1, min(max(len(in.Results), 1), 2)) && t != in.Type() && t != NoScalar.X(in.Type().Len()) {
			v.fail("the path holds %v, not %v", t, in.Type())
		}
		return
	}
	if v.counts(in, 2, 0) {
		v.isWritable(place.Path)
		v.require(place.Swizzle == place.Swizzle.Mask().Swizzle(), "the lanes written must ascend")
		if t.Scalar == NoScalar {
			v.isIn(in.Args[1], AnyScalar, t.Len())
		} else {
			v.hasType(in.Args[1], t)
		}
	}
}

func (v *verifier) checkResourceOp(in *Instr) {
	info := in.Op.Info()
	least, most := 1, 1
	switch {
	case info.Flags&HasStatus != 0:
		most = 2
	case len(info.Operands) > 0 && info.Operands[0] == PlaceRole:
		least = 0
	case info.Flags&(Pure|ReadsMemory) == 0:
		least, most = 0, 0
	}
	v.counts(in, min(max(len(in.Args), info.Required), len(info.Operands)), min(max(len(in.Results), least), most))
	dim := in.Attr().Dim
	for i := 0; i < len(in.Args) && v.err == nil; i++ {
		a, role := in.Args[i], info.Operands[i]
		switch {
		case a.Absent():
			combined := role == ResourceRole && (in.Op == SampleCount || in.Op == SamplePos || slices.Contains(info.Operands, SamplerRole))
			v.require(i >= info.Required || role == AddressRole || combined, "a required operand is absent")
		case role <= PlaceRole:
			if class := v.checkObject(in, a, role); dim == NoDim || role == ResourceRole && class.Dim() != NoDim {
				dim = class.Dim()
			}
		default:
			v.checkResourceOperand(a, role, dim)
		}
	}
}

// checkObject checks a resource, sampler or place, and returns its class if it is an object variable.
func (v *verifier) checkObject(in *Instr, o Operand, role OperandRole) ObjectClass {
	if !v.require(o.Path != nil, "expected a path to an object") || o.Path.Var == nil {
		return NoObject
	}
	t := o.Path.Type()
	class := t.Object.Kind
	switch {
	case role == SamplerRole:
		v.require(class.IsSampler(), "expected a path to a sampler")
	case role == PlaceRole && t.IsValue():
		v.require(o.Len() == 1, "an atomic changes one lane")
		v.isWritable(o.Path)
	case in.Op.Is(WritesMemory):
		v.require(class.IsUAV(), "expected a path to a writable resource")
		v.require(role != PlaceRole || !in.Arg(1).Absent(), "an atomic on a resource needs an address")
	default:
		v.require(class.IsSRV() || class.IsUAV(), "expected a path to a texture or buffer")
	}
	return class
}

func (v *verifier) checkResourceOperand(o Operand, role OperandRole, dim Dim) {
	set, lanes := AnyScalar, 0
	switch role {
	case AddressRole:
		set = Ints
	case CoordRole:
		set, lanes = Singles, dim.Coords()
	case TexelRole:
		set, lanes = Ints, dim.Coords()
	case OffsetRole:
		set, lanes = Ints, dim.Axes()
	case GradientRole:
		set, lanes = Singles, dim.Axes()
	case FloatRole:
		set, lanes = Singles, 1
	case IntRole:
		set, lanes = Ints, 1
	}
	if v.unit.Level != Paths { // a back end pads and retypes operands to suit its instructions
		set, lanes = AnyScalar, 0
	}
	v.isIn(o, set, lanes)
}
