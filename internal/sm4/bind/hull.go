package bind

import (
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// patchBuffersLast moves behind the others each buffer, but a cbuffer with a register, that only the patch
// constant function reads, as in hs_5_0 fxc compiles the control point function first.
func (b *binder) patchBuffersLast(list []*buffer) []*buffer {
	entry := b.Unit.Entry()
	if b.Unit.Target.Stage != ir.Hull || b.model > 50 || entry == nil {
		return list
	}
	isRead := make([]bool, b.NumVars)
	for in := range entry.Body.Walk() {
		if p := in.Arg(0).Path; p != nil && (in.Op == ir.Load || p.Var.Interface != "") {
			object, _ := p.Object()
			isRead[p.Var.ID] = isRead[p.Var.ID] || object == nil || p.Var.Interface != ""
		}
	}
	b.linkage.patchOnly = !slices.ContainsFunc(b.linkage.used, func(v *ir.Var) bool { return isRead[v.ID] })
	for _, v := range b.linkage.used {
		for _, instance := range b.linkage.instances {
			isRead[instance.ID] = isRead[instance.ID] || isRead[v.ID]
		}
	}
	for _, f := range list {
		hasSlot := len(f.Registers) > 0 && f.Kind == ir.CBuffer
		f.patchOnly = !hasSlot && !slices.ContainsFunc(f.members, func(m member) bool { return isRead[m.ID] })
	}
	return moveLast(list, func(f *buffer) bool { return f.patchOnly })
}

// shiftsMembers reports whether fxc splits the patch constant function into phases, which is when it shifts
// the members of structs. It does not under -Od, if an output parameter is an array, or if it calls through an interface.
func (b *binder) shiftsMembers() bool {
	isArrayOutput := func(v *ir.Var) bool {
		return v.Storage == ir.Output && v.Rate == ir.PerPatch && v.Type.Kind == ir.ArrayKind
	}
	for _, f := range b.Unit.Funcs {
		for in := range f.Body.Walk() {
			if p := in.Arg(0).Path; f.Role == ir.PatchConstant && p != nil && p.Var.Interface != "" {
				return false
			}
		}
	}
	return b.Unit.Options.Optimize != ir.Od && !slices.ContainsFunc(b.Unit.Vars, isArrayOutput)
}

// describedStructs holds the members of each struct as reflection first described them.
type describedStructs map[structKey][]sm4info.Member

type structKey struct {
	name     string
	isMember bool
}

// shiftMembers repeats an oddity of fxc. In a buffer that only the patch constant function reads,
// the members of a struct that was not described before count from the start of the buffer.
func (known describedStructs) shiftMembers(t *sm4info.Type, at uint32, shifts, isMember bool) {
	key := structKey{t.Name, isMember}
	if members, ok := known[key]; ok && t.Elements == 0 && len(members) == len(t.Members) {
		t.Members = members
		return
	}
	for i := range t.Members {
		m := &t.Members[i]
		if known.shiftMembers(&m.Type, at+m.Offset, shifts, true); shifts {
			m.Offset += at
		}
	}
	if t.Elements == 0 && !strings.HasSuffix(t.Name, "<unnamed>") {
		known[key] = t.Members
	}
}
