package sema

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/states"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/fxinfo"
)

// Effect is what the profile keeps of a source's parameters and techniques.
type Effect struct {
	// Vars are the uniforms that are parameters, but for interfaces.
	Vars []*Var
	Info fxinfo.Info
	// Parts are the units that Info names.
	Parts []*Part
}

// Part is a shader or a state's expression. One of Shader, Assembled and Value is set.
type Part struct {
	Name      string
	Shader    *Shader
	Assembled *ir.Unit
	Value     Expr
}

type effectChecker struct {
	*checker
	*Effect
	states states.Table
	// objects has the elements of each variable that holds states or shaders, parameter or not.
	objects     map[*Var][]fxinfo.Object
	isParameter map[*Var]bool
	// compiled names the shaders whose arguments are constants, so that each is compiled once.
	compiled map[compilation]string
	names    map[string]int
	classes  map[*types.Record]bool
	// firstHalf is a parameter of type half, which only Direct3D 9 shaders allow.
	firstHalf *Var
}

func (c *checker) checkEffect() {
	c.Effect = &Effect{}
	e := &effectChecker{
		checker: c, Effect: c.Effect, states: states.For(c.Target), objects: map[*Var][]fxinfo.Object{}, isParameter: map[*Var]bool{},
		compiled: map[compilation]string{}, names: map[string]int{}, classes: map[*types.Record]bool{},
	}
	for _, v := range c.Globals {
		e.isParameter[v] = v.Storage == ir.Uniform && e.keeps(v.Type.Innermost())
		if e.firstHalf == nil && v.Storage == ir.Uniform && v.Type.Scalar == ir.Half {
			e.firstHalf = v
		}
	}
	for _, v := range c.Globals {
		e.variable(v)
	}
	buffers := map[string]int{}
	for _, b := range c.Buffers {
		extras := fxinfo.Buffer{Name: b.Name, Nth: buffers[b.Name]}
		extras.Shared, extras.Single = b.Syntax.Modifiers.Has(syntax.Shared), b.Syntax.Modifiers.Has(syntax.Single)
		buffers[b.Name]++
		if extras.Annotations = e.annotations(b.Syntax.Annotations); !e.isFX2() && (extras.Shared || extras.Single || extras.Annotations != nil) {
			e.Info.Buffers = append(e.Info.Buffers, extras)
		}
	}
	e.techniques()
	// The expressions have called functions since the initializers of globals were checked.
	c.startup.reached = false
	c.reach(&c.startup)
}

func (e *effectChecker) isFX2() bool { return e.Target.Major == 2 }

func (e *effectChecker) errorf(pos diag.Pos, format string, args ...any) *diag.Message {
	return e.log.Errorf(diag.NoCode, pos, format, args...)
}

// keeps reports whether the profile has parameters of a type. fxc leaves out the others in silence,
// so that one source can serve several profiles.
func (e *effectChecker) keeps(t *types.Type) bool {
	class := t.Object.Kind
	switch {
	case t.Kind == types.Interface:
		return e.Target.Major == 5
	case t.Kind != types.Object:
		return true
	case e.isFX2():
		return class >= ir.Sampler && class <= ir.SamplerCube || slices.Contains([]ir.ObjectClass{
			ir.UntypedTexture, ir.Texture1D, ir.Texture2D, ir.Texture3D, ir.TextureCube, ir.String, ir.VertexShader, ir.PixelShader,
		}, class)
	case class.IsOrdered() || class == ir.StateBlock:
		return false
	}
	return e.Target.Major == 5 || !class.IsUAV() && class != ir.RawBuffer && class != ir.StructuredBuffer && (class < ir.HullShader || class > ir.ComputeShader)
}

func (e *effectChecker) variable(v *Var) {
	inner := v.Type.Innermost()
	if !e.isParameter[v] {
		class := inner.Object.Kind
		if (class == ir.StateBlock && e.isFX2()) || (v.Storage == ir.Static && states.IsShader(class)) {
			e.objects[v] = e.elements(v)
		}
		return
	}
	p := fxinfo.Parameter{Name: v.Name, Shared: v.Modifiers.Has(syntax.Shared), Annotations: e.annotations(v.Syntax.Annotations)}
	switch {
	case inner.Kind == types.Interface:
		e.interfaceVariable(v, p.Annotations)
		return
	case inner.Kind == types.Object:
		e.checkObject(v)
		p.Elements = e.elements(v)
		e.objects[v] = p.Elements
	case p.Shared && !e.isFX2():
		e.errorf(v.Pos, "'%s': a numeric variable cannot be shared", v.Name).Help("share the cbuffer that holds it")
	default:
		e.checkNumbers(v, inner, map[*types.Record]bool{})
		if exact, ok := e.constant(v.Init); ok {
			v.Value = exact
		}
	}
	if e.Vars = append(e.Vars, v); p.Shared || p.Annotations != nil || p.Elements != nil {
		e.Info.Parameters = append(e.Info.Parameters, p)
	}
}

func (e *effectChecker) checkObject(v *Var) {
	switch {
	case e.isFX2() && v.Type.Kind == types.Array && v.Type.Innermost().Object.Kind.IsSRV():
		e.errorf(v.Pos, "'%s': fx_2_0 has no arrays of textures", v.Name)
	case !e.isFX2() && v.Type.Kind == types.Array && v.Type.Elem.Kind == types.Array:
		e.errorf(v.Pos, "'%s': an effect's arrays of objects have one dimension", v.Name)
	case !e.isFX2() && v.Buffer != nil:
		e.errorf(v.Pos, "'%s': only numeric variables can be in a buffer of an effect", v.Name)
	}
}

// checkNumbers refuses what a parameter cannot hold, and lists the classes in it.
func (e *effectChecker) checkNumbers(v *Var, t *types.Type, seen map[*types.Record]bool) {
	switch {
	case t.Kind != types.Struct && t.HasObjects():
		e.errorf(v.Pos, "'%s': the structs of an effect can hold only numbers, not %v", v.Name, t)
	case t.Kind != types.Struct && (t.Scalar == ir.F64 || t.Scalar >= ir.Min16F):
		e.errorf(v.Pos, "'%s': an effect cannot hold a value of type %v", v.Name, t)
	case t.Kind != types.Struct || seen[t.Record]:
	default:
		seen[t.Record] = true
		for _, f := range t.Fields {
			e.checkNumbers(v, f.Type.Innermost(), seen)
		}
		for ; t != nil && !e.classes[t.Record] && e.Target.Major == 5; t = t.Base {
			class := fxinfo.Class{Name: t.Name}
			for _, i := range t.Interfaces {
				class.Implements = append(class.Implements, i.Name)
			}
			if e.classes[t.Record] = true; class.Implements != nil {
				e.Info.Classes = append(e.Info.Classes, class)
			}
		}
	}
}

// elements returns the values of a variable of objects.
func (e *effectChecker) elements(v *Var) (list []fxinfo.Object) {
	class := v.Type.Innermost().Object.Kind
	if class == ir.String && v.Init != nil {
		for _, text := range e.strings(nil, v.Init) {
			list = append(list, fxinfo.Object{Text: &text})
		}
	}
	if v.Syntax.Init == nil || v.Init != nil {
		return list
	}
	values := flatten(nil, v.Syntax.Init)
	if len(values) != v.Type.Components() {
		e.log.Errorf(diag.CannotConvert, v.Pos, "'%s': initializer does not match type", v.Name).
			Help("%v has %d elements, and the list has %d", v.Type, v.Type.Components(), len(values))
		return nil
	}
	for i, x := range values {
		var o fxinfo.Object
		place := v.Name
		if v.Type.Kind == types.Array {
			place += "[" + strconv.Itoa(i) + "]"
		}
		switch block, isBlock := x.(*syntax.StateBlock); {
		case isBlock && isStateObject(class):
			o.States = e.stateList(place, states.BlockOf(class), block.States)
		case !isBlock && states.IsShader(class):
			o.Shader = e.shader(x, shaderSite{place, class, false})
		case v.Syntax.BareStates && e.isFX2():
			return nil // fx_2_0 passes over the states of an object that has none
		default:
			e.log.Errorf(diag.CannotConvert, x.Position(), "'%s': initializer does not match type", v.Name)
		}
		list = append(list, o)
	}
	return list
}

// strings appends the texts of an initializer.
func (e *effectChecker) strings(list []string, x Expr) []string {
	switch x := x.(type) {
	case *String:
		text, _, _ := strings.Cut(x.Value, "\x00")
		return append(list, text)
	case *Compose:
		for _, part := range x.Parts {
			list = e.strings(list, part)
		}
	case *VarRef:
		if x.Var.Init != nil && x.Var.Storage == ir.Static {
			return e.strings(list, x.Var.Init)
		}
		e.log.Errorf(diag.NotLiteral, x.Pos, "initial value must be a literal expression")
	default:
		if !isInvalid(x) {
			e.log.Errorf(diag.NotLiteral, x.Position(), "initial value must be a literal expression")
		}
	}
	return list
}

func (e *effectChecker) interfaceVariable(v *Var, annotations []fxinfo.Annotation) {
	i := fxinfo.Interface{Name: v.Name, Type: v.Type.Innermost().Name, Annotations: annotations}
	if v.Type.Kind == types.Array {
		i.Elements = v.Type.Components()
	}
	if v.Syntax.Init != nil {
		for _, x := range flatten(nil, v.Syntax.Init) {
			i.Instances = append(i.Instances, e.instance(x, v.Type.Innermost()))
		}
		if len(i.Instances) != v.Type.Components() {
			e.errorf(v.Pos, "'%s': each element needs a class instance of its own", v.Name)
		}
	}
	e.Info.Interfaces = append(e.Info.Interfaces, i)
}

// instance checks a parameter, or an element of one, that stands for an interface.
func (e *effectChecker) instance(x syntax.Expr, of *types.Type) (instance fxinfo.Instance) {
	if isNull(x) {
		return instance
	}
	value := e.expr(x)
	v, index := e.parameterIn(value)
	at, isConstant := e.constantIndex(index)
	switch {
	case isInvalid(value):
	case v == nil || index != nil && !isConstant || !value.Type().Extends(of):
		e.errorf(x.Position(), "expected a parameter of the effect that is a %v, or a constant element of one", of)
	case index != nil:
		return fxinfo.Instance{Name: v.Name, Element: &at}
	default:
		instance.Name = v.Name
	}
	return instance
}

// parameterIn returns the parameter that x is, or that x is an element of. v is nil for any other expression.
func (e *effectChecker) parameterIn(x Expr) (v *Var, index Expr) {
	if v, index = variableIn(x); !e.isParameter[v] {
		return nil, nil
	}
	return v, index
}

func variableIn(x Expr) (v *Var, index Expr) {
	if element, ok := x.(*Index); ok && element.X.Type().Kind == types.Array {
		x, index = element.X, element.Index
	}
	if ref, ok := x.(*VarRef); ok {
		return ref.Var, index
	}
	return nil, nil
}

func (e *effectChecker) constantIndex(index Expr) (int, bool) {
	if values, ok := e.constant(index); ok {
		return int(values[0]), true
	}
	return 0, false
}

func (e *effectChecker) annotations(declarations []*syntax.Variables) (list []fxinfo.Annotation) {
	for _, d := range declarations {
		if d.Type.Struct != nil {
			e.log.Errorf(diag.SyntaxError, d.Pos, "syntax error: an annotation cannot declare a type")
			continue
		}
		base, modifiers := e.qualifiedType(d.Type)
		for _, name := range d.Names { // in an effect, one annotation cannot read another
			list = append(list, e.annotation(e.newVar(base, modifiers, name, annotationSite)))
		}
	}
	return list
}

func (e *effectChecker) annotation(v *Var) fxinfo.Annotation {
	e.initialize(v)
	a := fxinfo.Annotation{Name: v.Name, Type: v.Type.IR()}
	switch inner := v.Type.Innermost(); {
	case v.Init != nil && isInvalid(v.Init):
	case inner.Object.Kind == ir.String && v.Init != nil:
		a.Strings = e.strings(nil, v.Init)
	case v.Type.HasObjects():
		e.errorf(v.Pos, "'%s': an annotation holds numbers or strings, not %v", v.Name, v.Type)
	case v.Value == nil:
		e.log.Errorf(diag.NotLiteral, v.Pos, "'%s': initial value must be a literal expression", v.Name)
	default:
		e.checkNumbers(v, inner, map[*types.Record]bool{})
		values := v.Value
		for leaf := range v.Type.Leaves {
			for _, x := range values[:leaf.Components()] {
				if bits := types.Bits(leaf.Scalar, x); inner.Kind != types.Struct {
					a.Append(leaf.Scalar, bits)
				} else if leaf.Scalar == ir.Bool {
					a.Append(ir.U32, bits&1)
				} else {
					a.Append(ir.U32, bits)
				}
			}
			values = values[leaf.Components():]
		}
	}
	return a
}

func (e *effectChecker) techniques() {
	groupsBefore := 0
	for _, d := range e.Techniques {
		switch d := d.(type) {
		case *syntax.Technique:
			if e.Info.Techniques == nil {
				groupsBefore = len(e.Info.Groups)
			}
			e.Info.Techniques = e.technique(e.Info.Techniques, d)
		case *syntax.Group:
			e.group(d)
		}
	}
	if groupsBefore > 0 && e.Info.Techniques != nil {
		e.Info.Groups, e.Info.Techniques = slices.Insert(e.Info.Groups, groupsBefore, fxinfo.Group{Techniques: e.Info.Techniques}), nil
	}
	if e.isFX2() && e.Info.Techniques == nil && !e.log.Failed() {
		e.errorf(diag.Pos{}, "there are no techniques").Help("fx_2_0 takes those that start with 'technique'")
	}
}

func (e *effectChecker) group(d *syntax.Group) {
	if e.isFX2() || d.Techniques == nil {
		e.errorf(d.Pos, "'%s': an fxgroup needs a technique, and a profile after fx_2_0", d.Text)
	}
	if e.Target.Major < 5 {
		return
	}
	g := fxinfo.Group{Name: d.Text, Annotations: e.annotations(d.Annotations)}
	for _, t := range d.Techniques {
		g.Techniques = e.technique(g.Techniques, t)
	}
	e.Info.Groups = append(e.Info.Groups, g)
}

// technique appends a technique, unless its keyword is that of another profile.
func (e *effectChecker) technique(list []fxinfo.Technique, d *syntax.Technique) []fxinfo.Technique {
	const direct3D9, direct3D11 = 9, 11
	if e.isFX2() && d.Version == direct3D11 {
		e.errorf(d.Pos, "fx_2_0 cannot pass over a technique11")
	}
	if e.isFX2() != (d.Version == direct3D9) || d.Version == direct3D11 && e.Target.Major < 5 {
		return list
	}
	t := fxinfo.Technique{Name: d.Text, Annotations: e.annotations(d.Annotations)}
	isTaken := map[string]bool{}
	for _, p := range d.Passes {
		if isTaken[p.Text] && p.Text != "" && !e.isFX2() {
			e.errorf(p.Pos, "redefinition of pass '%s'", p.Text)
		}
		isTaken[p.Text] = true
		t.Passes = append(t.Passes, fxinfo.Pass{
			Name: p.Text, Annotations: e.annotations(p.Annotations), States: e.stateList(d.Text+"."+p.Text, ir.NoObject, p.States),
		})
	}
	return append(list, t)
}

// addPart names a part after the place that mentions it.
func (e *effectChecker) addPart(place string, p *Part) string {
	for p.Name = place; e.names[p.Name] > 0; {
		e.names[place]++
		p.Name = place + "#" + strconv.Itoa(e.names[place])
	}
	e.names[p.Name]++
	e.Parts = append(e.Parts, p)
	return p.Name
}
