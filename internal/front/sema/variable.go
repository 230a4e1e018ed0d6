package sema

import (
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/states"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

// varState is what only the checker needs of a variable.
type varState struct {
	registers        []reservation
	awaitsDefinition bool
	// isAssigned is Written, but for the ++ and -- of a method on its own object.
	isAssigned bool
	// receivers lists, for the This of a method, the variables that it is called on.
	receivers []receiverUse
}

// site is where a declaration stands.
type site uint8

const (
	globalSite site = iota
	localSite
	loopSite // the first clause of a for
	paramSite
	fieldSite
	funcSite
	annotationSite
)

const notInFunctions = syntax.Extern | syntax.Shared | syntax.GroupShared | syntax.Inline | syntax.Single | syntax.Export

var sites = [...]struct {
	name      string
	forbidden syntax.Modifiers
}{
	globalSite:     {"global variables", syntax.Volatile | syntax.Inline | syntax.Single | syntax.Export},
	localSite:      {"local variables", notInFunctions | syntax.Uniform},
	loopSite:       {"loop variables", notInFunctions | syntax.Uniform | syntax.Static},
	paramSite:      {"function parameters", notInFunctions | syntax.Static},
	fieldSite:      {"struct/class members", notInFunctions | syntax.Uniform | syntax.Const | syntax.Volatile},
	annotationSite: {"annotations", notInFunctions | syntax.Uniform | syntax.Static | syntax.Volatile},
	funcSite:       {"functions", syntax.Extern | syntax.Uniform},
}

var modifierCodes = [...]struct {
	modifier syntax.Modifiers
	code     diag.Code
}{
	{syntax.Extern, diag.MisplacedExtern}, {syntax.Static, diag.MisplacedStatic}, {syntax.Volatile, diag.MisplacedVolatile},
	{syntax.GroupShared, diag.MisplacedGroupShared}, {syntax.Const, diag.MisplacedConst}, {syntax.Uniform, diag.MisplacedUniform},
	{syntax.Single, diag.MisplacedSingle}, {syntax.Shared, diag.MisplacedShared}, {syntax.Inline, diag.MisplacedInline},
	{syntax.Export, diag.SyntaxError},
}

func (c *checker) forbid(modifiers syntax.Modifiers, where site, name *syntax.Name) {
	if modifiers.Has(syntax.NoInterpolation) && modifiers.Has(syntax.Linear|syntax.Centroid|syntax.NoPerspective) {
		c.log.Errorf(diag.ConflictingModifiers, name.Pos, "constinterp usage cannot be used with linear, noperspective, or centroid usage")
	}
	if modifiers &= sites[where].forbidden; modifiers == 0 {
		return
	}
	for _, m := range modifierCodes {
		switch {
		case !modifiers.Has(m.modifier):
		case where == paramSite:
			c.log.Errorf(diag.SyntaxError, name.Pos, "syntax error: unexpected token '%v'", m.modifier)
		default:
			c.log.Errorf(m.code, name.Pos, "'%s': %s cannot be declared '%v'", name.Text, sites[where].name, m.modifier)
		}
	}
}

func linkage(m syntax.Modifiers, semantic string) ir.Linkage {
	const suffix = "_centroid"
	if end := len(semantic) - len(suffix); end > 0 && strings.EqualFold(semantic[end:], suffix) {
		semantic, m = semantic[:end], m|syntax.Centroid
	}
	return ir.Linkage{
		Semantic: semantic, NoInterpolation: m.Has(syntax.NoInterpolation), Linear: m.Has(syntax.Linear),
		Centroid: m.Has(syntax.Centroid), NoPerspective: m.Has(syntax.NoPerspective), PerSample: m.Has(syntax.Sample),
		Precise: m.Has(syntax.Precise),
	}
}

func (c *checker) newVar(base *types.Type, modifiers syntax.Modifiers, d *syntax.Declarator, where site) *Var {
	c.forbid(modifiers, where, &d.Name)
	v := &Var{Name: d.Text, Type: c.arrayOf(base, d.Dims, d.Pos), Pos: d.Pos, Modifiers: modifiers, Syntax: d}
	v.Attrs.Linkage, v.Attrs.Coherent = linkage(modifiers, d.Semantic), modifiers.Has(syntax.GloballyCoherent)
	inner := v.Type.Innermost()
	if where != globalSite || modifiers.Has(syntax.Static) { // fxc checks only what an application binds
		v.Attrs.Coherent = v.Attrs.Coherent && inner.Object.Kind.IsUAV()
	}
	switch {
	case inner == types.InvalidType:
	case v.Attrs.Coherent && !inner.Object.Kind.IsUAV():
		c.log.Errorf(diag.MisplacedCoherent, d.Pos, "globallycoherent can only be used with Unordered Access View buffers")
	case inner.Kind == types.Interface && (d.Semantic != "" || d.Registers != nil):
		c.log.Errorf(diag.LocalSemantic, d.Pos, "'%s': interfaces cannot have semantics", d.Text)
	case v.Type.HasStreams() && v.Type.Components() > 1 && where != globalSite:
		c.log.Errorf(diag.SeveralStreams, d.Pos, "'%s': a variable that holds a stream can hold nothing else", d.Text)
	case !modifiers.Has(syntax.Static) || d.Init != nil:
	case inner.Holds(isEffectObject) && c.scope.record == nil:
		c.log.Errorf(diag.MisplacedStatic, d.Pos, "'%s': variables of type '%v' cannot be declared 'static' without a value", d.Text, v.Type)
	case inner.Kind == types.Object && modifiers.Has(syntax.Const) && c.scope.record == nil:
		c.log.Errorf(diag.MissingInit, d.Pos, "'%s': missing initial value", d.Text)
	case inner.HasObjects() && inner.HasNumbers():
		c.log.Errorf(diag.MisplacedStatic, d.Pos, "'%s': variables containing textures, samplers and UAVs can only be declared "+
			"'static' if the variable only contains resources", d.Text)
	}
	return v
}

// variables declares globals or locals, and returns the statements that start the latter.
func (c *checker) variables(d *syntax.Variables, where site) []Stmt {
	base, modifiers := c.qualifiedType(d.Type)
	var list []Stmt
	for _, name := range d.Names {
		v := c.newVar(base, modifiers, name, where)
		if where == globalSite {
			c.globalVar(v, d.Type)
		} else if c.localVar(v, where); v.Storage == ir.Local && v.Type.Kind != types.Void {
			list = append(list, &Declare{name.At, v})
		}
	}
	return list
}

func (c *checker) globalVar(v *Var, spec *syntax.TypeSpec) {
	d := v.Syntax
	if len(d.Qualifiers) > 0 {
		c.defineMember(v)
		return
	}
	v.Name = c.scope.prefix + d.Text
	c.globalStorage(v)
	if v.Storage == ir.Uniform {
		v.Attrs.TypeName = c.typeName(spec)
	}
	if v.Type.Scalar == ir.Half && c.Target.Stage != ir.Effect && !c.Options.Compatible {
		c.late().Errorf(diag.HalfUniform, v.Pos, "'%s': global variables cannot use the 'half' type in %v. To treat this variable as a "+
			"float, use the backwards compatibility flag.", v.Name, c.Target)
	}
	if k := spec.Keyword; k != nil && k.Form >= syntax.ConstantBufferForm {
		v.Attrs.Wrapper = ir.CBuffer + ir.BufferKind(k.Form-syntax.ConstantBufferForm)
	}
	v.registers = c.reservations(d.Registers)
	v.Attrs.Registers = v.RegistersFor(c.Target)
	c.checkRegisters(v)
	c.packOffset(v)
	c.checkAnnotations(d.Annotations)
	c.initialize(v)
	c.checkScalar(v)
	if v.Type.HasStreams() {
		c.log.Errorf(diag.BadGeometry, v.Pos, "stream object '%s' cannot be declared in the global scope", v.Name)
	}
	c.declare(&d.Name, &symbol{variable: v})
	switch {
	case v.Type.Kind == types.Void:
		return
	case c.scope.record != nil && d.Init != nil && !v.Modifiers.Has(syntax.Const):
		c.log.Errorf(diag.MisplacedInit, v.Pos, "'%s': struct/class members cannot have default values", v.Name).
			Help("make it const, or give the value in a definition after the struct")
	case c.scope.record != nil && d.Init == nil:
		v.awaitsDefinition = true
		c.undefined = append(c.undefined, v)
	case v.Storage == ir.Uniform:
		c.uniform(v)
	}
	c.Globals = append(c.Globals, v)
}

func (c *checker) globalStorage(v *Var) {
	const external = syntax.Uniform | syntax.Extern
	switch m := v.Modifiers; {
	case v.Type.Innermost().Kind == types.Interface && c.buffer != nil:
		c.log.Errorf(diag.InterfaceInBuffer, v.Pos, "'%s': interfaces cannot be declared in buffers", v.Name)
	case v.Type.Innermost().Kind == types.Interface && m.Has(syntax.Static) && v.Syntax.Init != nil:
		c.log.Errorf(diag.StaticInterface, v.Pos, "static interfaces cannot have initializers")
	case m.Has(syntax.GroupShared) && m.Has(syntax.Const) && v.Syntax.Init == nil:
		c.log.Errorf(diag.MissingInit, v.Pos, "'%s': missing initial value", v.Name)
	case m.Has(syntax.GroupShared) && v.Type.HasObjects():
		c.log.Errorf(diag.MisplacedGroupShared, v.Pos, "'%s': groupshared variables cannot hold resources", v.Name)
	case m.Has(syntax.GroupShared) && m.Has(external):
		c.log.Errorf(diag.MisplacedGroupShared, v.Pos, "'%s': %v global variables cannot be declared 'groupshared'", v.Name, m&external)
	case m.Has(syntax.Static) && m.Has(external):
		c.log.Errorf(diag.MisplacedStatic, v.Pos, "'%s': %v global variables cannot be declared 'static'", v.Name, m&external)
	case m.Has(syntax.GroupShared) && c.Target.Stage != ir.Compute && c.Target.Stage != ir.Effect:
		c.late().Warnf(diag.GroupSharedIgnored, v.Pos, "%v does not support groupshared, groupshared ignored", c.Target)
		v.Storage = ir.Static
	case m.Has(syntax.GroupShared):
		v.Storage = ir.Shared
	case m.Has(syntax.Static):
		v.Storage = ir.Static
	}
}

func (c *checker) uniform(v *Var) {
	v.Buffer = c.buffer
	if v.Init != nil && v.Value == nil && !isInvalid(v.Init) && !c.isObjectDefault(v.Init) {
		c.log.Errorf(diag.NotLiteral, v.Init.Position(), "'%s': initial value must be a literal expression", v.Name)
	}
	if v.Init != nil && v.Modifiers.Has(syntax.Const) && !c.Options.Compatible && c.Target.Stage != ir.Effect {
		c.log.Warnf(diag.ConstUniform, v.Pos, "Initializer used on a global 'const' variable. This requires setting an external "+
			"constant. If a literal is desired, use 'static const' instead.")
	}
}

// checkScalar refuses a global of a type that the profile lacks, whether or not it is used.
func (c *checker) checkScalar(v *Var) {
	switch scalar := v.Type.Scalar; {
	case c.Target.Stage == ir.Effect:
	case scalar == ir.F64 && c.Target.Major < 5:
		c.late().Errorf(diag.NoDoubles, v.Pos, "'%s': %v does not support doubles as a storage type", v.Name, c.Target)
	case scalar >= ir.Min16F && c.Target.IsSM1():
		c.late().Errorf(diag.NoMinPrecision, v.Pos, "'%s': %v does not support minimum-precision data", v.Name, c.Target)
	}
}

// isObjectDefault reports whether an initializer with objects in it is fit for a uniform.
func (c *checker) isObjectDefault(e Expr) bool {
	switch e := e.(type) {
	case *String, *Null:
		return true
	case *Upcast:
		return true
	case *VarRef:
		return e.Var.Storage == ir.Static && e.Var.Modifiers.Has(syntax.Const) && e.T.Object.Kind == ir.String
	case *Compose:
		return c.areLiterals(e.Parts)
	}
	return false
}

func (c *checker) areLiterals(list []Expr) bool {
	for _, e := range list {
		if _, ok := c.constant(e); !ok && !c.isObjectDefault(e) {
			return false
		}
	}
	return true
}

// defineMember completes a static member outside its struct.
func (c *checker) defineMember(definition *Var) {
	d := definition.Syntax
	sym := c.lookup(&d.Name)
	switch {
	case sym == nil || sym.variable == nil:
		c.log.Errorf(diag.Undeclared, d.Pos, "undeclared identifier '%s'", spell(&d.Name))
	case !sym.variable.awaitsDefinition:
		c.log.Errorf(diag.Redefinition, d.Pos, "redefinition of '%s'", spell(&d.Name))
	default:
		v := sym.variable
		definition.Storage, definition.Modifiers, v.awaitsDefinition = ir.Static, v.Modifiers, false
		outer := c.scope
		c.scope = c.qualifier(d.Qualifiers)
		c.initialize(definition)
		c.scope = outer
		if !isOpen(v.Type) && !v.Type.Equal(definition.Type) {
			c.log.Errorf(diag.TypeMismatch, d.Pos, "'%s': the type differs from that of the declaration", v.Name)
		}
		v.Type, v.Init, v.Value = definition.Type, definition.Init, definition.Value
	}
}

func (c *checker) localVar(v *Var, where site) {
	d := v.Syntax
	v.Storage = ir.Local
	switch {
	case len(d.Qualifiers) > 0:
		c.log.Errorf(diag.SyntaxError, d.Pos, "syntax error: unexpected token '::'")
	case d.PackOffset != nil:
		c.packOffset(v)
	case d.Semantic != "" || d.Registers != nil:
		c.log.Errorf(diag.LocalSemantic, d.Pos, "'%s': local variables cannot have semantics", v.Name)
	case d.Annotations != nil:
		c.log.Errorf(diag.MisplacedAnnotation, d.Pos, "'%s': local variables cannot have annotations", v.Name)
	case d.Init == nil && v.Modifiers&(syntax.Const|syntax.Static) == syntax.Const && !isOpen(v.Type):
		c.log.Errorf(diag.MissingInit, d.Pos, "'%s': missing initial value", v.Name)
	}
	switch old := c.scope.names[d.Text]; {
	case old != nil && old.variable != nil && where == loopSite:
		if old.variable.Storage != ir.Param {
			c.log.Warnf(diag.LoopVariableClash, d.Pos, "'%s': loop control variable conflicts with a previous declaration in the outer "+
				"scope; most recent declaration will be used", v.Name)
		}
		delete(c.scope.names, d.Text)
	case old != nil && old.variable != nil && old.variable.Storage == ir.Param:
		c.log.Errorf(diag.ParamRedefined, d.Pos, "redefinition of formal parameter '%s'", v.Name)
		delete(c.scope.names, d.Text)
	}
	if v.Modifiers.Has(syntax.Static) && v.Type.Kind != types.Void {
		v.Storage = ir.Static
		c.Globals = append(c.Globals, v)
		c.inStatic = true
		defer func() { c.inStatic = false }()
	}
	// A local is in scope within its own initializer, once its type is known.
	if isOpen(v.Type) {
		c.initialize(v)
		c.declare(&d.Name, &symbol{variable: v})
	} else {
		c.declare(&d.Name, &symbol{variable: v})
		c.initialize(v)
	}
}

// initialize checks a variable's initializer, which may complete its type.
func (c *checker) initialize(v *Var) {
	switch init := v.Syntax.Init; {
	case init != nil && isEffectValue(init):
		c.effectValue(v)
	case init != nil:
		v.Init = c.initializer(v.Name, v.Type, init)
		if isOpen(v.Type) {
			v.Type = v.Init.Type()
		}
		if v.Storage != ir.Local || v.Modifiers.Has(syntax.Const) || (v.Type.IsNumeric() && v.Type.Scalar.In(ir.Ints)) {
			c.exactDoubles = v.Storage == ir.Uniform
			v.Value, _ = c.constant(v.Init)
			c.exactDoubles = false
		}
	case !isOpen(v.Type):
		if v.Storage == ir.Static && v.Modifiers.Has(syntax.Const) && c.scope.record == nil && !v.Type.HasObjects() &&
			c.spend(v.Type.Components(), v.Pos) {
			v.Value = make([]float64, v.Type.Components())
		}
	case c.scope.record != nil:
	case v.Storage != ir.Uniform || c.Target.Model() < 51,
		!isResource(v.Type.Innermost()) && v.Attrs.Wrapper == ir.NoBuffer:
		v.Type = c.badType(diag.UnsizedWithoutInit, v.Pos, "'%s': implicit array missing initial value", v.Name)
	}
}

func isResource(t *types.Type) bool { return t.Kind == types.Object && t.Object.Kind < ir.String }

// isEffectObject reports whether objects of a class mean something only to an effect.
func isEffectObject(class ir.ObjectClass) bool { return class >= ir.String }

// isStateObject reports whether a state block can be the value of objects of a class.
func isStateObject(class ir.ObjectClass) bool {
	return class == ir.StateBlock || states.BlockOf(class) != ir.NoObject
}
