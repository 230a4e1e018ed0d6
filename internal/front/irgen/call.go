package irgen

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/emit"
	"github.com/hlslpipe/hlslpipe/internal/front/intrinsic"
	"github.com/hlslpipe/hlslpipe/internal/front/sema"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

const (
	maxDeclared = 64
)

// instanceKey names a function with the streams that it is passed, which its instructions must name.
type instanceKey struct {
	source  *sema.Func
	streams [ir.MaxStreams]*ir.Var
	// link is the uniform that a method of an interface is called on, where the call names it.
	link *referent
	// declared has a bit for each parameter that is passed a uniform itself, whose integers are no floats.
	declared uint64
	// byRow has a bit for each matrix input that is passed as rows, whatever order it declares.
	byRow uint64
	// isEntry spares the outputs of an entry point the rule that helpers must set theirs.
	isEntry bool
}

func isOutput(param *sema.Var) bool { return param.Modifiers.Has(syntax.Out) }

func isInput(param *sema.Var) bool { return param.Modifiers.Has(syntax.In) }

// byValue reports whether a result or an input of a type travels as a value of the IR.
func byValue(t *types.Type) bool { return t.Kind <= types.Vector }

// helper generates a function on first use. Its parameters are the receiver, those of the source
// but for streams, and the place for a result that is no scalar or vector.
func (u *unit) helper(key instanceKey) *ir.Func {
	if known := u.instances[key]; known != nil {
		if !known.Body.Terminated() && !slices.ContainsFunc(u.dispatchers, func(d dispatcher) bool { return d.fn() == known }) {
			u.Errorf(diag.NotAddressable, known.Pos, "'%s': recursive functions not allowed in %v", known.Name, u.Target)
		}
		return known
	}
	f := u.newFunction(key.source, ir.Helper)
	fn, source, streams := f.fn(), key.source, key.streams[:]
	u.instances[key] = fn
	if source.This != nil {
		f.vars[source.This] = f.reference("this", source.This.Type)
	}
	for i, param := range source.Params {
		f.b.Pos = param.Pos
		if isStream(param) {
			f.vars[param], streams = streams[0].Path(), streams[1:]
		} else {
			f.receive(param)
		}
		if key.declared>>i&1 != 0 {
			f.vars[param].Var.Type = param.Type.IR()
		} else if key.byRow>>i&1 != 0 {
			f.vars[param].Var.Type = f.privateType(param.Type.WithOrder(true, true))
		}
	}
	f.prepareResult()
	if source.This != nil && isInterface(source.This.Type) {
		f.deferDispatch(key)
	} else if f.body(); !key.isEntry {
		f.checkAssigned()
	}
	u.Funcs = append(u.Funcs, fn)
	return fn
}

func (f *function) reference(name string, t *types.Type) *ir.Path {
	v := &ir.Var{Name: name, Storage: ir.Param, Type: f.privateType(t), Pos: f.b.Pos}
	f.fn().Params = append(f.fn().Params, ir.Parameter{Var: v})
	return v.Path()
}

func (f *function) receive(param *sema.Var) {
	if isOutput(param) || !byValue(param.Type) {
		p := f.reference(param.Name, param.Type)
		if f.vars[param] = p; !isInput(param) {
			f.watchAssignments(p.Var)
		}
		return
	}
	v := f.fn().NewValue(f.privateType(param.Type).Vector, nil)
	f.fn().Params = append(f.fn().Params, ir.Parameter{Value: v})
	f.b.Builder.Store(f.local(param), v.Use())
}

func (f *function) prepareResult() {
	switch t := f.source.Result; {
	case t.Kind == types.Void:
		f.leave = func(value) { f.b.Do(ir.Return) }
	case byValue(t):
		f.fn().Results = []ir.Vector{f.privateType(t).Vector}
		f.leave = func(result value) {
			if f.source.Linkage.Precise {
				p := f.snapshot(result)
				p.Var.Precise, result = true, f.load(storedAt(p, t))
			}
			f.b.Do(ir.Return, f.b.Operand(result.Value))
		}
	default:
		p := f.reference("result", t)
		f.leave = func(result value) {
			f.store(storedAt(p, t), result)
			f.b.Do(ir.Return)
		}
	}
}

func (f *function) body() {
	fn := f.fn()
	switch {
	case f.source.Body == nil:
		f.Errorf(diag.MissingBody, f.source.Pos, "function '%s' missing implementation", f.source.Name)
	case f.statement(f.source.Body) && f.source.Result.Kind == types.Void:
		f.b.Pos = f.source.Pos
		f.leave(value{})
	}
	if f.source.MayNotReturn && !fn.Body.Terminated() {
		f.b.Pos = f.source.Pos
		f.b.Do(ir.MissingReturn)
	}
	switch {
	case fn.Body.Terminated():
	case len(fn.Results) > 0:
		f.b.Do(ir.Return, ir.Undef(fn.Results[0]))
	default:
		f.b.Do(ir.Return)
	}
}

// call passes copies, and afterwards assigns the outputs from left to right. As in fxc, it is only
// then that their places are evaluated: for an inout parameter, a second time.
func (f *function) call(e *sema.Call) value {
	key, streams := instanceKey{source: e.Func}, 0
	var args []ir.Operand
	var receiver, this *ir.Path
	if e.Receiver != nil {
		receiver, this = f.receiver(e.Receiver)
		args, key.link = append(args, this.Whole()), f.links[linked(e.Receiver)]
	}
	outputs := make([]*ir.Path, len(e.Args))
	for i, param := range e.Func.Params {
		switch {
		case isStream(param):
			if streams == ir.MaxStreams {
				f.Errorf(diag.TooManyStreams, e.Pos, "a function takes at most %d streams", ir.MaxStreams)
				return f.placeholder(e.T)
			}
			key.streams[streams] = f.value(e.Args[i]).path.Var
			streams++
		case !isOutput(param) && byValue(param.Type):
			args = append(args, f.b.Operand(f.number(e.Args[i])))
		case i < maxDeclared && e.Func.Body != nil && f.passesAsDeclared(param, e.Args[i]):
			key.declared |= 1 << i
			args = append(args, f.value(e.Args[i]).path.Whole())
		case i < maxDeclared && e.Func.Body != nil && !isOutput(param) && param.Type.Kind == types.Matrix && !param.Type.RowMajor:
			p := f.temporary(param.Type)
			if f.keepMatrix(p, f.number(e.Args[i])); p.Var.Type.RowMajor {
				key.byRow |= 1 << i
			}
			p.Var.Precise, args = param.Attrs.Precise, append(args, p.Whole())
		default:
			outputs[i] = f.argument(param, e.Args[i])
			args = append(args, outputs[i].Whole())
		}
	}
	f.b.Pos = e.Pos
	result := f.invoke(f.helper(key), e.T, args)
	if receiver != this && isWritable(receiver) && e.Func.This.Written {
		f.copy(receiver, this, e.Receiver.Type())
	}
	for i, param := range e.Func.Params {
		if outputs[i] != nil && isOutput(param) {
			f.copyBack(e.Args[i], f.load(storedAt(outputs[i], param.Type)))
		}
	}
	return result
}

func (f *function) invoke(callee *ir.Func, t *types.Type, args []ir.Operand) value {
	switch {
	case t.Kind == types.Void:
		f.b.Call(callee, args...)
		return at(nil, t)
	case byValue(t):
		return value{Value: emit.Of(t, f.b.Call(callee, args...).Result())}
	}
	p := f.fn().NewLocal("result", callee.Params[len(args)].Var.Type, f.b.Pos).Path()
	f.b.Call(callee, append(args, p.Whole())...)
	return f.load(storedAt(p, t))
}

// receiver returns where a method's object is, and what to pass: the same, or a copy if that is
// read-only or laid out otherwise.
func (f *function) receiver(e sema.Expr) (object, passed *ir.Path) {
	v := f.value(e)
	f.noteAssigned(v.path, ir.FirstLanes(ir.MaxLanes))
	if isWritable(v.path) && v.path.Type().SameLayout(f.privateType(v.Type)) {
		return v.path, v.path
	}
	return v.path, f.snapshot(v)
}

func isWritable(p *ir.Path) bool {
	if object, t := p.Object(); object != nil {
		return t.Object.Kind.IsUAV()
	}
	return p.Var.Storage != ir.Uniform && p.Var.Storage != ir.Constant
}

// passesAsDeclared reports whether a part of a uniform goes to a parameter without a copy. On shader
// models 1 to 3, a copy would convert its integers, and so could not be indexed as the uniform can.
func (f *function) passesAsDeclared(param *sema.Var, e sema.Expr) bool {
	t := param.Type
	if !f.Target.IsSM1() || isOutput(param) || param.Written || param.Attrs.Precise || t.IsNumeric() ||
		t.IR().SameLayout(t.FloatIR()) || !t.IR().SameLayout(e.Type().IR()) {
		return false
	}
	for {
		switch part := e.(type) {
		case *sema.Field:
			e = part.X
		case *sema.Index:
			e = part.X
		case *sema.VarRef:
			v := part.Var
			return v.Storage == ir.Uniform && !v.Written || v.Storage == ir.Param && f.vars[v].Var.Type == v.Type.IR()
		default:
			return false
		}
	}
}

// argument makes the variable that a parameter refers to.
func (f *function) argument(param *sema.Var, e sema.Expr) *ir.Path {
	p := f.fn().NewLocal(param.Name, f.privateType(param.Type), e.Position()).Path()
	p.Var.Precise = param.Attrs.Precise
	switch f.b.Pos = e.Position(); {
	case !isOutput(param):
		f.initialize(p, e)
	case isInput(param):
		f.store(storedAt(p, param.Type), f.convert(f.value(e), param.Type))
	}
	return p
}

func (f *function) copyBack(e sema.Expr, v value) {
	target := f.target(e)
	f.b.Pos = e.Position()
	f.store(target, f.convert(v, target.t))
}

func (f *function) builtin(e *sema.Builtin) value {
	if e.Sig.Stream != intrinsic.NoStreamOp {
		f.streamMethod(e)
		return at(nil, e.T)
	}
	args := make([]intrinsic.Arg, len(e.Args))
	var target *place
	targetAt := 0
	for i, param := range e.Sig.Params {
		switch param.Mode {
		case intrinsic.In:
			f.checkSampler(e.Args[i])
			v := f.value(e.Args[i])
			args[i] = intrinsic.Arg{Value: v.Value, Path: v.path}
		case intrinsic.Place:
			target, targetAt = f.target(e.Args[i]), i
		}
	}
	if target == nil {
		return f.emitBuiltin(e, args)
	}
	f.b.Pos = e.Pos
	f.resolve(target, func(p *place) {
		arg := &args[targetAt]
		arg.Value.Type = p.t
		if arg.Path, arg.Lanes = p.lanes(); p.root().kind == texel {
			arg.Path, arg.Texel = p.root().path, *p.root().number
		}
		if arg.Path == nil {
			f.Errorf(diag.NotAddressable, e.Args[targetAt].Position(), "an interlocked operation needs groupshared memory or a UAV")
			return
		}
		f.emitBuiltin(e, args)
	})
	return at(nil, e.T)
}

// checkSampler refuses a static sampler that nothing sets. As in fxc, the sample need not be used.
func (f *function) checkSampler(e sema.Expr) {
	ref, ok := e.(*sema.VarRef)
	if ok && ref.T.Object.Kind.IsSampler() && ref.Var.Storage == ir.Static && ref.Var.Init == nil && !ref.Var.Written {
		f.Errorf(diag.Uninitialized, ref.Pos, "variable '%s' used without having been completely initialized", ref.Var.Name)
	}
}

func (f *function) emitBuiltin(e *sema.Builtin, args []intrinsic.Arg) value {
	f.b.Pos = e.Pos
	result := e.Sig.Emit(f.b, args)
	for i, param := range e.Sig.Params {
		if param.Mode == intrinsic.Out && args[i].Value.Type != nil {
			f.copyBack(e.Args[i], value{Value: args[i].Value})
		}
	}
	return f.result(result, e.T)
}

// result reads what an intrinsic returns, before a later store to its buffer can change it.
func (f *function) result(r intrinsic.Arg, t *types.Type) value {
	switch {
	case r.Path != nil && t.IsNumeric():
		return f.load(storedAt(r.Path, t))
	case r.Path != nil:
		return at(f.snapshot(at(r.Path, t)), t)
	case r.Value.Type == nil:
		return f.placeholder(t)
	}
	return value{Value: r.Value}
}

// placeholder stands for a value that could not be generated.
func (f *function) placeholder(t *types.Type) value {
	if t.Kind == types.Void {
		return at(nil, t)
	}
	return f.load(storedAt(f.temporary(t), t))
}
