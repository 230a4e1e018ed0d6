package d3dbc

import (
	"strconv"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// program is a unit whose every instruction has an encoding. The validator, the writer and the
// listing work on it, and so need not doubt the shape of an operand.
type program struct {
	target.Profile
	unit *ir.Unit
	code []instruction
}

type instruction struct {
	*ir.Instr
	*opRow
	kind  target.OpKind
	attrs *ir.Attrs
	// dst has no file where there is none. The operand of texkill is a source.
	dst     register
	sources []register
	// predicate has no file unless the write is predicated.
	predicate register
	// literal holds the tokens of a def, defi or defb.
	literal []uint32
}

// address names a register. Its zero value is none.
type address struct {
	index int
	file  ir.RegisterFile
	// relative is the file of a0 or aL, whose lane is added to the index.
	relative ir.RegisterFile
	lane     uint8
}

type register struct {
	address
	// mask is what a destination writes. swizzle has four lanes.
	mask    ir.Mask
	swizzle ir.Swizzle
	mod     ir.Modifier
	adjust  ir.SM1Adjust
	// precision is the minimum precision, which only the Direct3D 9 half of a level-9 shader has.
	precision ir.Scalar
}

func (a address) exists() bool { return a.file != 0 }

// String spells the register as Direct3D assembly does.
func (a address) String() string {
	name := a.file.Info().Name
	if !isSingle(a.file) {
		name += strconv.Itoa(a.index)
	}
	switch a.relative {
	case ir.SM1Address:
		return name + "[a0." + ir.Pick(int(a.lane)).String() + "]"
	case ir.SM1LoopCounter:
		return name + "[aL]"
	}
	return name
}

func (r register) isPlain() bool { return r.swizzle == ir.Identity(4) && r.mod == 0 }

func (r register) isReplicated() bool { return r.swizzle.Mask().Len() == 1 }

// opName is an op without its prefix.
func opName(op ir.Op) string { return op.String()[len("sm1."):] }

// fail aborts with a message about the instruction.
func (in *instruction) fail(code diag.Code, format string, args ...any) {
	diag.Abort(diag.Errorf(code, in.Pos, opName(in.Op)+": "+format, args...))
}

// isProfile reports whether bytecode can name a target.
func isProfile(t ir.Target) bool { return t.Stage <= ir.Pixel && t.IsSM1() && target.Exists(t) }

// newProgram aborts if the unit has no encoding.
func newProgram(u *ir.Unit) *program {
	entry := u.Entry()
	switch {
	case !isProfile(u.Target):
		diag.Abortf(u.Pos, "%v is no Direct3D 9 shader profile", u.Target)
	case u.Level != ir.Registers:
		diag.Abortf(u.Pos, "bytecode is made from level registers, and this unit is at level %v", u.Level)
	case entry == nil || len(u.Funcs) != 1:
		diag.Abortf(u.Pos, "a Direct3D 9 shader is one entry function")
	}
	p := &program{Profile: target.Of(u.Target), unit: u, code: make([]instruction, 0, entry.NumInstrs())}
	sources := make([]register, 0, 3*entry.NumInstrs())
	for from := range entry.Body.All() {
		if !isSM1Op(from.Op) {
			diag.Abortf(from.Pos, "%v is no Direct3D 9 instruction", from.Op)
		}
		p.code = append(p.code, instruction{Instr: from, opRow: rowOf(from.Op), attrs: from.Attr(), sources: sources})
		in := &p.code[len(p.code)-1]
		in.kind = target.KindOf(in.Op)
		in.takeAttrs(u.Target)
		in.takeOperands(u.Target)
		sources = in.sources[len(in.sources):]
	}
	return p
}

// takeAttrs refuses the attributes that the op has no bits for.
func (in *instruction) takeAttrs(t ir.Target) {
	a, writes := in.attrs, in.Op.Info().Dsts > 0
	compares := in.Op == ir.SM1IfC || in.Op == ir.SM1BreakC || in.Op == ir.SM1SetP
	switch {
	case compares != (a.Compare != ir.NoCompare) || a.Compare > ir.CompareLe:
		in.fail(diag.NoCode, "ifc, breakc and setp need a comparison, and no other op has one")
	case (a.Project || a.Bias) && (in.Op != ir.SM1TexLd || a.Project == a.Bias || t.Major < 2):
		in.fail(diag.NoCode, "project or bias, and not both, belongs on a texld from shader model 2 on")
	case in.Op != ir.SM1Dcl && (a.Usage != ir.NoUsage || a.UsageIndex != 0 || a.Dim != ir.NoDim):
		in.fail(diag.NoCode, "only dcl has a usage or a dimension")
	case a.Usage > ir.UsageSample || a.UsageIndex < 0 || a.UsageIndex > maxUsageIndex:
		in.fail(diag.NoCode, "the usage is unknown, or its index is not from 0 to %d", maxUsageIndex)
	case dimCode(a.Dim) < 0:
		in.fail(diag.NoCode, "a sampler's dimension is 1d, 2d, 3d or cube")
	case !writes && (in.Saturate || a.Partial || a.AtCentroid || a.Shift != 0):
		in.fail(diag.NoCode, "there is no destination to modify")
	case a.Shift < -3 || a.Shift > 3:
		in.fail(diag.NoCode, "the shift must be from -3 to 3")
	case (a.Shift != 0 || a.CoIssue) && (t.Stage != ir.Pixel || t.Major > 1):
		in.fail(diag.NoCode, "only ps_1_x shifts results and pairs instructions")
	}
	in.takePredicate(t)
}

func (in *instruction) takePredicate(t ir.Target) {
	if in.attrs.Predicate == [ir.MaxLanes]ir.Mask{} && !in.attrs.PredicateNot {
		return
	}
	if in.Op.Info().Dsts == 0 && in.Op != ir.SM1TexKill || in.kind == target.SetupOp || t.Major < 2 {
		in.fail(diag.NoCode, "the instruction cannot be predicated")
	}
	in.predicate.file = ir.SM1Predicate
	for _, lane := range in.attrs.Predicate {
		if lane.Len() != 1 || lane > maskW {
			in.fail(diag.NoCode, "a predicate lists four single lanes")
		}
		in.predicate.swizzle = in.predicate.swizzle.Append(lane.Swizzle().At(0))
	}
	if in.attrs.PredicateNot {
		in.predicate.mod = ir.NotMod
	}
}

func (in *instruction) takeOperands(t ir.Target) {
	dsts := in.Op.Info().Dsts
	if want := dsts + sourceCount(in.Op, t); len(in.Args) != want {
		in.fail(diag.NoCode, "expected %d operands, found %d", want, len(in.Args))
	}
	for i, o := range in.Args {
		if i == dsts && in.kind == target.SetupOp {
			in.takeLiteral(o)
			return
		}
		r, problem := registerOf(o, t)
		isMasked := i < dsts || in.Op == ir.SM1TexKill
		switch {
		case problem != "":
			in.fail(diag.NoCode, "operand %d %s", i+1, problem)
		case isMasked && (o.Swizzle.Mask().Swizzle() != o.Swizzle || r.mod != 0 || r.adjust != ir.NoAdjust):
			in.fail(diag.NoCode, "%v takes a write mask, whose lanes ascend, and no modifier", r.address)
		case i < dsts:
			in.dst = r
		default:
			in.sources = append(in.sources, r)
		}
	}
	if in.Op == ir.SM1Dcl && (in.dst.file == ir.SM1Sampler && in.attrs.Usage != ir.NoUsage || in.dst.file != ir.SM1Sampler && in.attrs.Dim != ir.NoDim ||
		hasUsage(in.dst.file, t) != (in.attrs.Usage != ir.NoUsage) || in.attrs.UsageIndex != 0 && in.attrs.Usage == ir.NoUsage) {
		in.fail(diag.NoCode, "samplers have a dimension; vertex inputs and the inputs and outputs of shader model 3 have a usage")
	}
}

func (in *instruction) takeLiteral(o ir.Operand) {
	want := in.Op.Info().On.X(4)
	if in.Op == ir.SM1DefB {
		want.Lanes = 1
	}
	if o.Const == nil || o.Const.Scalar.Full() != want.Scalar || o.Len() != want.Len() || o.Mod != 0 {
		in.fail(diag.NoCode, "expected a literal of type %v", want)
	}
	for i := range o.Len() {
		bits := uint32(o.Bits(i))
		if o.IsUndef(i) {
			bits = 0
		} else if in.Op == ir.SM1DefB {
			bits = min(bits, 1)
		}
		in.literal = append(in.literal, bits)
	}
}

// registerOf converts an operand, or else ends the sentence that says why it has no encoding.
func registerOf(o ir.Operand, t ir.Target) (r register, problem string) {
	if o.Path == nil || o.Path.Var != nil || o.Path.File < ir.SM1Temp || o.Path.File > ir.SM1Predicate {
		return r, "must be a Direct3D 9 register"
	}
	r.file, r.mod, r.adjust = o.Path.File, o.Mod, o.Path.Notes.Adjust
	r.precision = o.Path.Notes.Precision
	if r.swizzle = o.Swizzle; o.Len() == 0 {
		r.swizzle = ir.Identity(4)
	}
	r.mask = r.swizzle.Mask()
	for r.swizzle.Len() < 4 {
		r.swizzle = r.swizzle.Append(r.swizzle.At(r.swizzle.Len() - 1))
	}
	if modifierCode(r) < 0 {
		return r, "has modifiers that do not go together"
	}
	if !belongsTo(r.file, t) {
		return r, "is no register of " + t.String()
	}
	switch {
	case isSingle(r.file) && len(o.Path.Index) == 0:
		return r, ""
	case isSingle(r.file):
		return r, "takes no index"
	case len(o.Path.Index) != 1:
		return r, "takes one index"
	}
	x := o.Path.Index[0]
	if r.index = x.Offset; r.index < 0 || r.index >= encodableRegisters(r.file) {
		return r, "has an index out of range"
	}
	if x.IsConst() {
		return r, ""
	}
	return r, r.takeRelative(x.Dynamic, t)
}

func (r *register) takeRelative(o ir.Operand, t ir.Target) (problem string) {
	p := o.Path
	isA0 := p != nil && p.File == ir.SM1Address && t.Stage == ir.Vertex && len(p.Index) == 1 && p.Index[0] == ir.Index{} && o.Len() == 1
	isAL := p != nil && p.File == ir.SM1LoopCounter && len(p.Index) == 0 && o.Swizzle.Mask() <= maskX
	if !isA0 && !isAL || o.Mod != 0 {
		return "may be indexed by one lane of a0, or by aL"
	}
	r.relative, r.lane = p.File, uint8(o.Swizzle.At(0))
	if t.Major == 1 && (isAL || r.lane != 0) {
		return "may be indexed by a0.x alone in " + t.String()
	}
	return ""
}
