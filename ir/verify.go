package ir

import "fmt"

// Item is something that can break a rule: an *Instr, a *Var, a *Func or a *Unit.
type Item interface{ position() Pos }

func (in *Instr) position() Pos { return in.Pos }
func (v *Var) position() Pos    { return v.Pos }
func (f *Func) position() Pos   { return f.Pos }
func (u *Unit) position() Pos   { return u.Pos }

// VerifyError is the first rule that a unit breaks.
type VerifyError struct {
	Item Item
	Text string
}

func (e *VerifyError) Error() string {
	if pos := e.Item.position(); pos.File != nil {
		return pos.String() + ": " + e.Text
	}
	return e.Text
}

// Verify checks that a unit is well formed, and returns a *VerifyError if not. It renumbers the unit.
func Verify(u *Unit) error {
	v := verifier{unit: u, item: u, vars: make([]*Var, u.Renumber())}
	v.checkUnit()
	if v.err != nil {
		return v.err
	}
	return nil
}

const (
	maxComponents = 1 << 24 // of a variable
	maxTypeDepth  = 1024
)

type verifier struct {
	unit *Unit
	err  *VerifyError
	item Item
	// vars and values hold, by ID, what is in scope.
	vars   []*Var
	values []*Value
	fn     *Func
	calls  map[*Func][]*Instr
}

// require records the first failure, and returns cond so that dependent checks can be skipped.
func (v *verifier) require(cond bool, text string) bool {
	if !cond {
		v.fail("%s", text)
	}
	return cond
}

func (v *verifier) fail(format string, args ...any) {
	if v.err != nil {
		return
	}
	v.err = &VerifyError{v.item, fmt.Sprintf(format, args...)}
	if in, ok := v.item.(*Instr); ok && in.Op.Exists() {
		v.err.Text = in.Op.String() + ": " + v.err.Text
	}
}

func named[E interface {
	~uint8
	Enum
}](e E) bool {
	return int(e) < len(e.Names())
}

func (v *verifier) checkUnit() {
	u := v.unit
	v.require(named(u.Options.Optimize) && named(u.Stage.Domain) && named(u.Stage.Partitioning) && named(u.Stage.OutputTopology),
		"an option or stage attribute has an unknown value")
	for _, x := range u.Vars {
		v.checkVar(x, x.Storage < Local, "a unit")
	}
	var roles [PatchConstant + 1]int
	v.calls = make(map[*Func][]*Instr, len(u.Funcs))
	for _, f := range u.Funcs {
		v.calls[f] = nil
	}
	for _, f := range u.Funcs {
		roles[f.Role]++
		v.item = f
		isPhase := f.Role == PatchConstant && u.Level == Offsets
		v.require(f.Role == Helper || isPhase || roles[f.Role] == 1, "a unit has one entry function, and one patch function at most")
		v.require(f.Role == Helper || len(f.Params)+len(f.Results) == 0, "an entry or patch function has no parameters or results")
		v.checkFunc(f)
	}
	active := map[*Func]bool{}
	for _, f := range u.Funcs {
		v.checkNoRecursion(f, active)
	}
}

func (v *verifier) checkNoRecursion(f *Func, active map[*Func]bool) {
	calls := v.calls[f]
	delete(v.calls, f) // each function is visited once
	active[f] = true
	for _, call := range calls {
		if v.item = call; v.require(!active[call.Callee], "the call is recursive") {
			v.checkNoRecursion(call.Callee, active)
		}
	}
	active[f] = false
}

func (v *verifier) checkVar(x *Var, belongs bool, owner string) {
	v.item, v.vars[x.ID] = x, x
	if !belongs {
		v.fail("a %v variable cannot belong to %s", x.Storage, owner)
	}
	t := x.Type
	v.require(t.components <= maxComponents && t.slots <= maxComponents, "the variable is too large")
	v.require(len(x.Init) <= t.components, "the initializer has too many components")
	v.require(len(x.Init) == 0 || x.Storage == Uniform || x.Storage == Static || x.Storage == Constant,
		"only uniform, static and const variables have initializers")
	v.require(x.Buffer == nil || x.Storage == Uniform, "only a uniform can be in a buffer")
	v.require(named(x.Rate) && named(x.Primitive) && named(x.Wrapper), "an attribute has an unknown value")
	v.require(!x.Rate.IsArrayed() || t.Kind == ArrayKind, "a variable of this rate is an array of vertices")
	v.require(!t.hasObjects || x.Storage != Input && x.Storage != Output && x.Storage != Shared,
		"input, output and shared variables hold no objects")
	v.require(x.Stream >= 0 && x.Stream < MaxStreams, "there is no such stream")
	v.require(x.PackOffset == nil || *x.PackOffset >= 0, "the packoffset is negative")
	for _, r := range x.Registers {
		v.require(len(r.Set) <= 1 && r.Space >= 0 && (r.Index == nil || *r.Index >= 0), "the register reservation is malformed")
	}
	for _, uses := range [...][]SlotUse{x.Used, x.Extra} {
		end := 0
		for _, use := range uses {
			fits := use.Count > 0 && use.Count <= maxComponents && use.First <= t.slots-use.Count
			v.require(use.First >= end && fits && named(use.Lanes), "the used slots must ascend within the variable")
			end = use.First + use.Count
		}
	}
	v.require(t.depth <= maxTypeDepth, "the type is nested too deep")
	v.require(!t.lacksElement, "a texture or buffer type lacks its element type, or has a wrong one")
}

func (v *verifier) checkFunc(f *Func) {
	v.fn, v.values = f, make([]*Value, f.NumValues())
	for _, p := range f.Params {
		if p.Var != nil {
			v.checkVar(p.Var, p.Var.Storage == Param, "a parameter list")
		} else {
			v.define(p.Value, nil)
		}
	}
	for _, x := range f.Locals {
		v.checkVar(x, x.Storage == Local, "a function")
	}
	v.checkBlock(f.Body, nil)
	for _, p := range f.Params {
		if p.Var != nil {
			v.vars[p.Var.ID] = nil
		}
	}
	for _, x := range f.Locals {
		v.vars[x.ID] = nil
	}
}

func (v *verifier) define(x *Value, def *Instr) {
	v.values[x.ID] = x
	v.require(x.Def == def, "a value names another instruction as its definition")
	v.require(x.Type.Scalar != NoScalar && x.Type.Lanes >= 1 && x.Type.Lanes <= MaxLanes, "a value has no valid type")
}

func (v *verifier) checkBlock(b *Block, owner *Instr) {
	v.require(b.Owner == owner && b.Func == v.fn, "a block names another owner or function")
	for _, p := range b.Params {
		v.define(p, owner)
	}
	for in := b.first; in != nil && v.err == nil; in = in.next {
		v.item = in
		v.require(in.Parent == b, "the instruction names another block as its own")
		v.checkInstr(in)
		for _, inner := range in.Blocks {
			v.checkBlock(inner, in)
		}
		for _, r := range in.Results {
			v.define(r, in)
		}
	}
	v.require(v.unit.Level == Registers || b.Terminated(), "the block has no terminator")
	for _, p := range b.Params {
		v.values[p.ID] = nil
	}
	for in := b.first; in != nil; in = in.next {
		for _, r := range in.Results {
			v.values[r.ID] = nil
		}
	}
}

func (v *verifier) checkInstr(in *Instr) {
	if !v.require(in.Op.Exists(), "unknown op") {
		return
	}
	for _, a := range in.Args {
		v.checkOperand(in, a)
	}
	attrs := in.Attr()
	v.require(named(attrs.Hint) && named(attrs.Dim) && attrs.MaxTrips >= 0 && attrs.Channel >= 0 && attrs.Channel < MaxLanes &&
		attrs.Stream >= 0 && attrs.Stream < MaxStreams, "an attribute is out of range")
	v.require(!in.Op.Is(Terminator) || in.next == nil || !in.Op.IsNeutral(), "a terminator must end its block")
	switch {
	case v.err != nil:
	case in.Op.IsNeutral():
		v.require(v.unit.Level != Registers, "only target ops exist at level registers")
		v.require(!in.Saturate, "only target ops saturate")
		v.require(v.unit.Level != Paths || !attrs.isForTarget(), "the attribute belongs to a target's op, and would be lost")
		v.checkNeutral(in)
	default:
		v.checkTargetOp(in)
	}
}

// isForTarget reports whether the attributes change what a target's op computes.
func (a *Attrs) isForTarget() bool {
	changesSM1 := a.Project || a.Bias || a.Shift != 0 || a.Compare != 0 || a.Predicate != [MaxLanes]Mask{}
	return changesSM1 || a.SM4Attrs != SM4Attrs{}
}

func (v *verifier) checkTargetOp(in *Instr) {
	t := v.unit.Target
	if first := in.Op &^ (FirstSM1Op - 1); (first == FirstSM1Op) != (t.IsSM1() && t.Stage != Expression) || (first >= FirstFXLCOp) != (t.Stage == Expression) {
		v.fail("the op does not belong to %v", t)
	}
	v.require(v.unit.Level != Paths, "target ops do not exist at level paths")
	v.require(len(in.Blocks) == 0, "a target op has no blocks")
	if v.unit.Level == Registers {
		v.require(len(in.Results) == 0, "there are no values at level registers")
		return // the format's own validator knows each op's operands
	}
	if in.Op >= FirstSM4Op && in.Op < FirstFXLCOp && !in.Op.Is(Declaration) {
		v.checkSM4Op(in)
	} else if info := in.Op.Info(); in.Op.Computable() {
		v.require(len(in.Results) > 0, "the result is missing")
		if info.Args >= 0 && len(in.Args) != info.Args {
			v.fail("expected %d operands, found %d", info.Args, len(in.Args))
		}
		for _, a := range in.Args {
			v.require(a.Len() > 0, "an operand has no lanes")
		}
	}
}

// checkSM4Op checks an instruction of shader model 4 or later in SSA form.
func (v *verifier) checkSM4Op(in *Instr) {
	info := in.Op.Info()
	v.require(info.Like != NoOp || in.Op.Is(PerLane), "the op exists only at level registers")
	if !v.counts(in, info.Dsts+info.Args-info.Results(), info.Results()) {
		return
	}
	for i, a := range in.Args {
		switch {
		case info.From != "" && info.Like.Info().Operands[info.From[i]-'0'] <= PlaceRole,
			info.Like == Emit, info.Like == Cut:
			v.require(a.Path != nil && a.Path.Var == nil, "expected the register of a resource, sampler or stream")
		default:
			v.require(a.Len() > 0, "an operand has no lanes")
		}
	}
}

func (v *verifier) checkOperand(in *Instr, o Operand) {
	v.require(o.Mod == 0 || v.unit.Level != Paths, "operands have no modifiers at level paths")
	v.require(o.Len() <= MaxLanes, "an operand has too many lanes")
	switch {
	case o.Value != nil:
		v.require(int(o.Value.ID) < len(v.values) && v.values[o.Value.ID] == o.Value, "an operand's value is not visible here")
		v.require(o.Len() > 0 && o.Swizzle.Mask()&^FirstLanes(o.Value.Type.Len()) == 0, "a swizzle picks a lane that its value lacks")
	case o.Const != nil:
		v.require(o.Len() > 0 && o.Const.Scalar != NoScalar, "a literal has no type")
	case o.Path == nil:
	case o.Path.Var != nil:
		v.checkPath(in, o)
	default:
		v.require(v.unit.Level != Paths, "registers do not exist at level paths")
		v.require(o.Path.File != 0, "a path names neither a variable nor a register")
		for _, x := range o.Path.Index {
			v.checkIndex(in, x)
		}
	}
}

func (v *verifier) checkIndex(in *Instr, x Index) {
	if x.IsConst() {
		return
	}
	v.checkOperand(in, x.Dynamic)
	if v.unit.Level == Paths {
		v.require(x.Dynamic.Path == nil && x.Dynamic.Len() == 1 && x.Dynamic.Type().Scalar.In(Ints), "a dynamic index is one integer")
		v.require(x.Offset == 0, "a step into a variable is a number or a value, not their sum")
	}
}

func (v *verifier) checkPath(in *Instr, o Operand) {
	x := o.Path.Var
	if x.ID >= len(v.vars) || v.vars[x.ID] != x {
		v.fail("variable %q is not visible here", x.Name)
	}
	v.require(v.unit.Level != Registers, "variables are not accessed at level registers")
	t := x.Type
	for _, step := range o.Path.Index {
		v.checkIndex(in, step)
		isField := t.Kind == StructKind && step.IsConst() && step.Offset >= 0 && step.Offset < len(t.Fields)
		if !isField && (t.Elem == nil || t.Kind == ObjectKind && t.Object.Kind.Dim() != DimStructured) {
			v.fail("%v has no such part", t)
			return
		}
		t, _ = t.Step(step.Offset)
	}
	v.require(o.Swizzle == 0 || t.IsValue() && o.Swizzle.Mask()&^FirstLanes(t.Vector.Len()) == 0, "a swizzle picks a lane that its path lacks")
}
