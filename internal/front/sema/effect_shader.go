package sema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/states"
	"github.com/hlslpipe/hlslpipe/internal/front/assembly"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/fxinfo"
)

const (
	constructWithOutput = "ConstructGSWithSO"
	bindInterfaces      = "BindInterfaces"
)

// shaderSite is where a shader is assigned.
type shaderSite struct {
	place  string
	class  ir.ObjectClass
	inPass bool
}

// compilation tells apart the shaders whose arguments are constants.
type compilation struct {
	fn     *Func
	target ir.Target
	args   string
}

// IsUniform reports whether a parameter of an entry point is no input or output.
func (v *Var) IsUniform() bool {
	if !v.Type.HasObjects() || v.Type.HasNumbers() || v.Attrs.Primitive != ir.NoPrimitive {
		return v.Modifiers.Has(syntax.Uniform)
	}
	return !v.Type.HasStreams()
}

func isInterface(v *Var) bool { return v.Type.Innermost().Kind == types.Interface }

func isNull(x syntax.Expr) bool {
	name, isName := x.(*syntax.Name)
	_, isKeyword := x.(*syntax.Null)
	return isKeyword || isName && strings.EqualFold(name.Text, "NULL")
}

// shader checks an expression that gives a shader. The result has no unit for NULL, and after an error.
func (e *effectChecker) shader(x syntax.Expr, site shaderSite) (s fxinfo.Shader) {
	switch x := x.(type) {
	case *syntax.Compile:
		if t, ok := e.profile(x.Profile); ok && e.admits(t, x.Pos, site) {
			s.Unit = e.compile(x.Call, t, site.place)
		}
		return s
	case *syntax.Asm:
		if u := assembly.Parse(x.Tokens, x.Pos, e.log); u != nil && e.admits(u.Target, x.Pos, site) {
			s.Unit = e.addPart(site.place, &Part{Assembled: u})
		}
		return s
	case *syntax.Call:
		if isEffectValue(x) && len(x.Args) > 0 && x.Func.Text == constructWithOutput {
			return e.withStreamOutput(x, site)
		} else if isEffectValue(x) && len(x.Args) > 0 {
			return e.withInstances(x, site)
		}
	}
	if isNull(x) {
		return s
	}
	value := e.expr(x)
	v, index := variableIn(value)
	at, isConstant := e.constantIndex(index)
	switch class := value.Type().Object.Kind; {
	case isInvalid(value):
	case v == nil || index != nil && !isConstant || !states.IsShader(class) || class != site.class && site.class != ir.NoObject:
		e.log.Errorf(diag.CannotConvert, x.Position(), "cannot convert from '%v' to a shader that is known at compile time", value.Type())
	case at >= 0 && at < len(e.objects[v]):
		return e.objects[v][at].Shader
	}
	return s
}

func (e *effectChecker) profile(name *syntax.Name) (ir.Target, bool) {
	text, isUpgraded := target.Upgrade(name.Text, true)
	if isUpgraded && !e.Options.Compatible && e.isFX2() {
		e.log.Errorf(diag.NoPixelShader1, name.Pos, "ps_1_x is no longer supported").Help("/Gec compiles it as ps_2_0")
	}
	t, m := target.Lookup(text)
	if m != nil || states.ShaderClass(t.Stage) == ir.NoObject {
		e.log.Errorf(diag.BadCompileTarget, name.Pos, "unsupported compiler target '%s'", name.Text)
		return t, false
	}
	return t, true
}

// admits reports whether a shader is to be compiled. A variable's shader for another runtime is NULL.
func (e *effectChecker) admits(t ir.Target, pos diag.Pos, site shaderSite) bool {
	fits := t.IsSM1() == e.isFX2() && (e.isFX2() || t.Model() <= e.Target.Model())
	switch {
	case !fits && (site.inPass || e.isFX2()):
		e.errorf(pos, "%v cannot hold a shader for %v", e.Target, t)
	case site.class != ir.NoObject && site.class != states.ShaderClass(t.Stage):
		e.errorf(pos, "a shader for %v is no %s", t, syntax.ClassName(site.class))
	default:
		return fits
	}
	return false
}

// uniformsOnly returns the overloads of a function as compile sees them, and the one that each stands for.
func (c *checker) uniformsOnly(name *syntax.Name) (views []*Func, originals map[*Func]*Func) {
	originals = map[*Func]*Func{}
	for _, f := range c.visibleFuncs(name) {
		view := &Func{Name: f.Name, Pos: f.Pos, Result: f.Result}
		view.home = f.home
		for _, p := range f.Params {
			if p.IsUniform() && !isInterface(p) {
				view.Params = append(view.Params, p)
			}
		}
		views, originals[view] = append(views, view), f
	}
	if views == nil {
		c.log.Errorf(diag.Undeclared, name.Pos, "undeclared identifier '%s'", spell(name))
	}
	return views, originals
}

// entryCall resolves the call of a compile expression. f is nil after an error.
func (c *checker) entryCall(x *syntax.Call) (f *Func, args []Expr) {
	views, originals := c.uniformsOnly(x.Func)
	if args = c.exprs(x.Args); views == nil || isInvalid(args...) {
		return nil, nil
	}
	view, isAmbiguous := c.bestOverload(views, args)
	calls := c.fn.calls
	defer func() { c.fn.calls = calls }() // a view has no body to reach
	if !c.resolved(view, isAmbiguous, views, x, args) {
		return nil, nil
	}
	return originals[view], c.userCall(view, nil, args, x.Pos).(*Call).Args
}

func (e *effectChecker) compile(x *syntax.Call, t ir.Target, place string) (unit string) {
	f, args := e.entryCall(x)
	if f == nil {
		return ""
	}
	key, isConstant := compilation{fn: f, target: t}, true
	for _, arg := range args {
		values, ok := e.constant(arg)
		key.args, isConstant = key.args+fmt.Sprintf("%x", values), isConstant && ok
	}
	if unit, ok := e.compiled[key]; ok && isConstant {
		return unit
	}
	shader := e.enter(f, t, args)
	if v := e.firstHalf; v != nil && !e.Options.Compatible {
		e.log.Errorf(diag.HalfUniform, v.Pos, "'%s': global variables cannot use the 'half' type in %v", v.Name, t).Help("/Gec takes it as a float")
	}
	if unit = e.addPart(place, &Part{Shader: shader}); isConstant {
		e.compiled[key] = unit
	}
	return unit
}

// withStreamOutput checks ConstructGSWithSO(shader, declaration), or the form with four declarations and a stream to rasterize.
func (e *effectChecker) withStreamOutput(x *syntax.Call, site shaderSite) fxinfo.Shader {
	const streams = 4
	if site.class != ir.GeometryShader || len(x.Args) != 2 && (len(x.Args) != 2+streams || e.Target.Major < 5 && site.inPass) {
		e.errorf(x.Pos, "%s makes a GeometryShader of a shader and a declaration, or in fx_5_0, of four and the stream to rasterize", x.Func.Text)
		return fxinfo.Shader{}
	} else if len(x.Args) > 2 && e.Target.Major < 5 {
		return fxinfo.Shader{}
	}
	s := e.shader(x.Args[0], shaderSite{site.place, ir.NoObject, site.inPass})
	s.StreamOutput = nil
	for _, arg := range x.Args[1:min(len(x.Args), 1+streams)] {
		if isNull(arg) {
			s.StreamOutput = append(s.StreamOutput, "")
		} else {
			s.StreamOutput = e.strings(s.StreamOutput, e.convert(e.expr(arg), types.ObjectOf(ir.Object{Kind: ir.String}, nil)))
		}
	}
	if len(x.Args) > 2 {
		stream, ok := e.integer(x.Args[1+streams])
		if s.RasterizedStream = int32(stream); !ok {
			e.log.Errorf(diag.NotLiteral, x.Args[1+streams].Position(), "the stream to rasterize must be a literal expression")
		}
	}
	return s
}

// withInstances checks BindInterfaces(shader, instance, ...).
func (e *effectChecker) withInstances(x *syntax.Call, site shaderSite) fxinfo.Shader {
	s := e.shader(x.Args[0], site)
	at := slices.IndexFunc(e.Parts, func(p *Part) bool { return p.Name == s.Unit && p.Shader != nil })
	if at < 0 || e.Target.Major < 5 {
		return s
	}
	var wanted []*types.Type
	for _, p := range e.Parts[at].Shader.Params {
		if isInterface(p) {
			wanted = append(wanted, slices.Repeat([]*types.Type{p.Type.Innermost()}, p.Type.Components())...)
		}
	}
	if len(wanted) != len(x.Args)-1 {
		e.errorf(x.Pos, "%s has %d instances, but the shader takes %d interfaces", x.Func.Text, len(x.Args)-1, len(wanted))
		return s
	}
	s.Instances = nil
	for i, t := range wanted {
		s.Instances = append(s.Instances, e.instance(x.Args[1+i], t))
	}
	return s
}
