package d3dbc

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Validate checks a unit at level registers against the rules that Direct3D 9 applies when it
// creates a shader. The error is a *diag.Message.
func Validate(u *ir.Unit) (err error) {
	defer diag.Catch(&err)
	v := &validator{program: newProgram(u)}
	v.each(v.checkRegisters)
	v.defined = map[address][]uint32{}
	v.each(v.checkDeclaration)
	if v.Stage == ir.Pixel && v.Major == 1 {
		v.checkPixel1()
		return nil
	}
	v.each(v.checkOperands)
	v.checkFlow()
	v.checkContents()
	if fault := v.CheckCounts(u.Entry()); fault != nil {
		return fault
	}
	return nil
}

// validator aborts at the first broken rule.
type validator struct {
	*program
	in *instruction
	declarations
	flow
	contents
}

// each applies a check to the instructions in order.
func (v *validator) each(check func()) {
	for i := range v.code {
		v.in = &v.code[i]
		check()
	}
	v.in = nil
}

// fail points at the current instruction, if there is one.
func (v *validator) fail(code diag.Code, format string, args ...any) {
	if v.in != nil {
		v.in.fail(code, format, args...)
	}
	diag.Abort(diag.Errorf(code, v.unit.EntryPos(), format, args...))
}

func (v *validator) require(cond bool, rule string) {
	if !cond {
		v.fail(diag.NoCode, "%s", rule)
	}
}

// requireOf is require for a rule about one register, with which the message starts.
func (v *validator) requireOf(r register, cond bool, rule string) {
	if !cond {
		v.fail(diag.NoCode, "%v %s", r.address, rule)
	}
}

// checkRegisters makes sure that the op and its registers exist, which later checks rely on.
func (v *validator) checkRegisters() {
	in := v.in
	if !v.HasOp(in.Op) {
		v.fail(diag.NoCode, "%v has no such instruction", v.Target)
	}
	v.checkAddress(in.dst.address, 1)
	v.checkAddress(in.predicate.address, 1)
	for i, r := range in.sources {
		v.checkAddress(r.address, in.span(i))
	}
}

// span counts the consecutive registers that source i reads.
func (in *instruction) span(i int) int {
	if i == 1 {
		return max(int(in.rows), 1)
	}
	return 1
}

func (v *validator) checkAddress(a address, span int) {
	if !a.exists() {
		return
	}
	if n := v.Registers(a.file); a.index+span > n {
		v.fail(diag.NoCode, "%v is out of range: %v has %d such registers", a, v.Target, n)
	}
	indexable := a.file == ir.SM1Const && v.Stage == ir.Vertex ||
		(a.file == ir.SM1Input || a.file == ir.SM1Output) && v.Major == 3 && a.relative == ir.SM1LoopCounter
	if a.relative != 0 && (!indexable || v.in.kind == target.SetupOp) {
		v.fail(diag.NoCode, "%v cannot be indexed this way in %v", a, v.Target)
	}
}
