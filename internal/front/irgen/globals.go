package irgen

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/emit"
	"github.com/hlslpipe/hlslpipe/internal/front/sema"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/internal/work"
	"github.com/hlslpipe/hlslpipe/ir"
)

// declareUniforms declares all of them, since unused ones still take offsets and registers.
func (u *unit) declareUniforms() {
	buffers := map[*sema.Buffer]*ir.Buffer{}
	if !u.Target.IsSM1() || u.Level9 {
		for _, b := range u.prog.Buffers {
			copied := b.Buffer
			copied.Registers, buffers[b] = b.RegistersFor(u.Target), &copied
			u.Buffers = append(u.Buffers, &copied)
		}
	}
	for _, v := range u.prog.Globals {
		switch {
		case isStream(v):
			u.Errorf(diag.BadGeometry, v.Pos, "'%s': a stream can only be a parameter", v.Name)
		case v.Storage != ir.Uniform:
		case isInterface(v.Type):
			u.declareInterface(v)
		default:
			u.globals[v] = u.uniform(v)
			u.globals[v].Buffer = buffers[v.Buffer]
		}
	}
}

func (u *unit) uniform(v *sema.Var) *ir.Var {
	if t := v.Type.Innermost(); t.Kind == types.Struct && t.HasObjects() && u.Target.Major < 5 {
		u.Errorf(diag.ObjectInStruct, v.Pos, "%v does not allow textures or samplers to be members of compound types", u.Target)
	}
	x := u.declare(v, ir.Uniform, v.Type.IR())
	x.VarAttrs, x.Init = v.Attrs, initialBits(v, false)
	x.Registers = v.RegistersFor(u.Target) // the shaders of an effect differ in their profiles
	return x
}

func (u *unit) declare(v *sema.Var, storage ir.Storage, t *ir.Type) *ir.Var {
	u.prog.Meter.Keep(work.VarBytes+len(v.Value)*work.ComponentBytes, v.Pos)
	x := &ir.Var{Name: v.Name, Storage: storage, Type: t, Pos: v.Pos}
	u.Vars = append(u.Vars, x)
	return x
}

func initialBits(v *sema.Var, floatInts bool) []uint64 {
	if v.Value == nil {
		return nil
	}
	bits := make([]uint64, 0, len(v.Value))
	for leaf := range v.Type.Leaves {
		s := leaf.Scalar
		if floatInts && s.In(ir.Ints) {
			s = ir.F32
		}
		for _, x := range v.Value[len(bits):min(len(bits)+leaf.Components(), len(v.Value))] {
			bits = append(bits, types.Bits(s, x))
		}
	}
	return bits
}

// isTable reports whether v always holds its constant initial value.
func isTable(v *sema.Var) bool {
	return !v.Type.HasObjects() && (v.IsConstant() || v.Storage == ir.Static && v.Value != nil && !v.Written)
}

// isLargeInteger reports whether a local always holds an integer that shader models 1 to 3 would round
// in a variable. As in fxc, an operation on it and other constants sees all its digits.
func (u *unit) isLargeInteger(v *sema.Var) bool {
	return u.Target.IsSM1() && v.Storage == ir.Local && !v.Written && emit.ExceedsFloat(v.Value)
}

// global returns the variable for a global or a constant local, and declares it on first use.
func (u *unit) global(v *sema.Var) *ir.Var {
	if x := u.copies[v]; x != nil {
		return x
	}
	if x := u.globals[v]; x != nil {
		return x
	}
	x := u.declare(v, ir.Static, u.privateType(v.Type))
	switch {
	case u.isShared(v):
		x.Storage = ir.Shared
	case isTable(v) && (v.IsConstant() || v.Type.Kind != types.Array || u.Target.IsSM1()): // fxc unrolls loops over the others
		x.Storage, x.Init = ir.Constant, initialBits(v, u.Target.IsSM1())
	case !v.Type.HasObjects():
		x.Init = initialBits(v, u.Target.IsSM1())
	}
	x.Precise = v.Attrs.Precise
	u.globals[v] = x
	return x
}

// isShared reports whether v needs a group's memory. One that only ever holds its initial value does not.
func (u *unit) isShared(v *sema.Var) bool {
	return v.Storage == ir.Shared && u.Target.Stage == ir.Compute && (v.Init == nil || v.Written)
}

// initializeGlobals runs the initializers that are no constants, in declaration order. As in fxc,
// every thread stores the initial value of a groupshared variable.
func (f *function) initializeGlobals() {
	for _, v := range f.prog.Globals {
		f.b.Pos = v.Pos
		switch {
		case v.Storage == ir.Uniform && v.Written && f.globals[v] != nil:
			if f.copies[v] == nil {
				f.copies[v] = f.declare(v, ir.Static, f.privateType(v.Type))
			}
			f.copy(f.copies[v].Path(), f.globals[v].Path(), v.Type)
		case v.Storage == ir.Uniform || v.Init == nil:
		case f.isShared(v) || v.Value == nil || v.Type.HasObjects():
			f.initialize(f.global(v).Path(), v.Init)
		}
	}
}

// variable returns the path to a variable of the source.
func (f *function) variable(v *sema.Var) *ir.Path {
	switch p := f.vars[v]; {
	case p != nil:
		return p
	case v.Modifiers.Has(syntax.GroupShared) && !f.isShared(v) && v.Init == nil && !v.Written:
		return f.local(v) // unlike a static, it does not start at zero
	case !v.IsLocal() || isTable(v):
		if v.Type.Innermost().Object.Kind.IsOrdered() && v.Storage == ir.Uniform && f.Target.Stage != ir.Pixel {
			f.b.Refusef(diag.OrderedOutsidePixel, "RasterizerOrdered objects are only allowed in pixel shaders")
		}
		return f.global(v).Path()
	}
	return f.local(v) // a jump skipped its declaration
}
