package sm1

import (
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// zeroUnbound reads zero from what the SM4 half of a level-9 shader does not bind. That half has
// integers, so it may have proved that a value cannot matter where this one could not.
func zeroUnbound(c *pass.Context, f *ir.Func) {
	container := sm4Half(c)
	if container == nil || container.Reflection == nil {
		return
	}
	isUnbound := func(o ir.Operand) bool {
		if o.Path == nil || o.Path.Var == nil || o.Path.Var.Storage != ir.Uniform {
			return false
		}
		name := o.Path.Var.Name
		if !o.Path.Var.Type.HasObjects() {
			name = bufferOf(o.Path.Var)
		}
		return !slices.ContainsFunc(container.Reflection.Bindings, func(b sm4info.Binding) bool {
			return isNamed(b, name) || strings.HasPrefix(b.Name, name+"[") || strings.HasPrefix(b.Name, name+".")
		})
	}
	for in := range f.Body.Walk() {
		if (in.Op == ir.Load || isSample(in.Op)) && slices.ContainsFunc(in.Args, isUnbound) {
			in.Replace(ir.Number(in.Type(), 0))
		}
	}
	f.Renumber()
}

func isNamed(b sm4info.Binding, name string) bool {
	return strings.TrimPrefix(b.Name, "$") == strings.TrimPrefix(name, "$")
}

// bufferOf names the constant buffer that holds a uniform.
func bufferOf(v *ir.Var) string {
	switch {
	case v.Buffer != nil:
		return v.Buffer.Name
	case v.EntryParam:
		return "$Params"
	}
	return "$Globals"
}
