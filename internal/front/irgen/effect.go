package irgen

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/sema"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/fxinfo"
)

// effect returns the unit of an effect's parameters and techniques, and then one for each shader and expression.
func effect(prog *sema.Program, target ir.Target, opts ir.Options, log *diag.Log) *ir.Module {
	declared := newUnit(prog, target, opts, log)
	head := &ir.Unit{Target: target, Buffers: declared.Buffers}
	head.Options, head.Container = opts, &prog.Effect.Info
	for _, v := range prog.Effect.Vars {
		head.Vars = append(head.Vars, declared.globals[v])
	}
	units := []*ir.Unit{head}
	for _, part := range prog.Effect.Parts {
		u := part.Assembled
		switch {
		case u != nil:
		case part.Shader == nil:
			expressions := ir.Target{Stage: ir.Expression, Major: target.Major, Minor: target.Minor}
			u = newUnit(prog, expressions, opts, log).expression(part.Value)
		default:
			u = shaderUnit(prog, part.Shader, opts, log)
			if u == nil {
				continue
			}
			if target.IsSM1() {
				defaultToZero(u)
			} else {
				setObjectsApart(ir.NewModule(u).Units)
			}
		}
		u.Name, units = part.Name, append(units, u)
	}
	if log.Failed() {
		return nil
	}
	return ir.NewModule(units...)
}

// setObjectsApart makes a shader lay out its numbers as the effect does, in whose buffers there are no objects.
// In $Globals, an array of objects would make the next number start a register. A buffer without numbers is never bound.
func setObjectsApart(units []*ir.Unit) {
	for _, u := range units {
		apart := &ir.Buffer{Name: "$Objects", Kind: ir.CBuffer, Pos: u.Pos}
		for _, v := range u.Vars {
			if v.Storage != ir.Uniform || v.Type.Kind != ir.ArrayKind || !v.Type.HasObjects() {
				continue
			}
			if v.Buffer = apart; !slices.Contains(u.Buffers, apart) {
				u.Buffers = append(u.Buffers, apart)
			}
		}
	}
}

// defaultToZero gives every uniform a default value, as the constant tables of fx_2_0 have.
func defaultToZero(u *ir.Unit) {
	for _, v := range u.Vars {
		if v.Storage == ir.Uniform && v.Init == nil && v.Type.HasNumbers() && !v.Type.HasObjects() {
			v.Init = []uint64{0}
		}
	}
}

// expression computes a state's value into the registers from oc0 on. A matrix goes there by columns.
func (u *unit) expression(value sema.Expr) *ir.Unit {
	u.Pos = value.Position()
	t := value.Type()
	if inner := t.Innermost(); inner.Kind == types.Matrix {
		t = t.WithOrder(false, true)
	}
	f := u.newFunction(&sema.Func{Name: "main", Pos: u.Pos, Result: types.VoidType}, ir.Entry)
	f.initializeGlobals()
	f.b.Pos = u.Pos
	result := u.declare(&sema.Var{Name: "value", Pos: u.Pos}, ir.Output, u.privateType(t))
	result.Semantic = fxinfo.ExpressionOutput
	f.store(storedAt(result.Path(), t), f.value(value))
	f.b.Do(ir.Return)
	u.Funcs = append(u.Funcs, f.fn())
	u.finishDispatchers()

	// Unlike a shader's, the interface of an expression is only what it reads.
	read := map[*ir.Var]bool{}
	for _, f := range u.Funcs {
		for in := range f.Body.Walk() {
			for _, a := range in.Args {
				if a.Path != nil {
					read[a.Path.Var] = true
				}
			}
		}
	}
	u.Vars, u.Buffers = slices.DeleteFunc(u.Vars, func(v *ir.Var) bool { return v.Storage == ir.Uniform && !read[v] }), nil
	for _, v := range u.Vars {
		if v.Buffer != nil && v.Buffer.Kind == ir.TBuffer && !u.Options.Relaxed {
			u.Errorf(diag.NoTextureBuffers, u.Pos, "a state's expression cannot read '%s', which is in a texture buffer", v.Name).
				Help("move it to a cbuffer, or use --relaxed")
		}
		v.Buffer, v.Registers, v.PackOffset = nil, nil, nil
	}
	return u.Unit
}
