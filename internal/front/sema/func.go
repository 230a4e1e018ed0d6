package sema

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

// funcState is what only the checker needs of a function.
type funcState struct {
	shortName string
	modifiers syntax.Modifiers
	home      *scope
	// first is the declaration whose attributes count.
	first      *syntax.Function
	attributes []attribute
	calls      []callSite
	late       diag.Log
	// hasSource is set once a declaration has a body, which may be checked later.
	hasSource bool
	// active is set while reach is within the function.
	reached, active bool
}

type callSite struct {
	callee *Func
	pos    diag.Pos
}

func (f *Func) isAbstract() bool { return f.This != nil && f.This.Type.Kind == types.Interface }

// function declares a function or a method. For a second declaration it returns the first.
func (c *checker) function(d *syntax.Function) *Func {
	f := &Func{Pos: d.Pos, Result: c.typeOf(d.Result), Linkage: linkage(d.Result.Modifiers, d.Semantic)}
	if c.functions++; c.functions == maxFunctions+1 {
		c.log.Errorf(diag.NoCode, d.Pos, "the source declares more than %d functions", maxFunctions)
	}
	f.shortName, f.modifiers, f.home, f.hasSource = d.Text, d.Result.Modifiers, c.scope, d.Body != nil
	if len(d.Qualifiers) > 0 {
		if f.home = c.qualifier(d.Qualifiers); f.home == nil {
			c.log.Errorf(diag.Undeclared, d.Pos, "undeclared identifier '%s'", spell(&d.Name))
			f.home = &scope{parent: c.scope}
		}
	}
	f.Name, f.first = f.home.prefix+d.Text, d
	c.forbid(f.modifiers, funcSite, &d.Name)
	switch {
	case f.Result.Kind == types.Void && (d.Semantic != "" || d.Registers != nil):
		c.log.Errorf(diag.VoidSemantic, d.Pos, "'%s': void function cannot have a semantic", f.Name)
	case d.Result.Keyword != nil && d.Result.Keyword.Form >= syntax.ConstantBufferForm:
		c.log.Errorf(diag.CannotConvert, d.Pos, "'%s': functions cannot return a %s", f.Name, d.Result.Text)
	case f.Result.Holds(func(class ir.ObjectClass) bool { return isEffectObject(class) && !isStateObject(class) }):
		c.log.Errorf(diag.MisplacedVoid, d.Pos, "'%s': function return value cannot contain Effects objects", f.Name)
	case d.PackOffset != nil:
		c.log.Errorf(diag.StrayPackOffset, d.PackOffset.Pos, "packoffset is only allowed in a constant buffer")
	case d.Registers != nil:
		c.log.Warnf(diag.MisplacedRegister, d.Pos, "location semantics do not apply to functions")
	}
	if f.home.record != nil && !f.modifiers.Has(syntax.Static) {
		f.This = &Var{Name: "this", Type: f.home.record, Pos: d.Pos, Storage: ir.Param}
		f.This.Modifiers = syntax.In | syntax.Out
	}
	if owner := f.home.record; owner != nil && owner.Kind == types.Interface && f.This == nil {
		c.log.Errorf(diag.StaticInInterface, d.Pos, "'%s': interface methods cannot be static", d.Text)
	} else if f.isAbstract() && d.Body != nil {
		c.log.Errorf(diag.InterfaceBody, d.Pos, "'%s': interface methods cannot have bodies", f.Name)
	}
	outer := c.scope
	c.scope = f.home
	c.params(f, d)
	c.scope = outer
	return c.addOverload(f, d)
}

func (c *checker) params(f *Func, d *syntax.Function) {
	hasDefault := false
	for _, p := range d.Params {
		base, modifiers := c.qualifiedType(p.Type)
		if !modifiers.Has(syntax.Out) {
			modifiers |= syntax.In
		}
		v := c.newVar(base, modifiers, &p.Declarator, paramSite)
		if modifiers.Has(syntax.Uniform) {
			v.Attrs.TypeName = c.typeName(p.Type)
		}
		v.Storage, v.Attrs.Primitive, v.registers = ir.Param, modifiers.Primitive(), c.reservations(p.Registers)
		v.Attrs.Registers = v.RegistersFor(c.Target)
		c.checkObjectLetters(v)
		c.packOffset(v)
		switch isOutput := modifiers.Has(syntax.Out); {
		case v.Type.Kind == types.Void:
			v.Type = c.badType(diag.MisplacedVoid, v.Pos, "'%s': function parameters cannot be void", v.Name)
		case isOpen(v.Type) && (c.Target.Model() < 51 || !v.Type.HasObjects()):
			v.Type = c.badType(diag.UnsizedArray, v.Pos, "'%s': array dimensions of function parameters must be explicit", v.Name)
		case isOutput && modifiers.Has(syntax.Uniform):
			c.log.Errorf(diag.UniformOutput, v.Pos, "'%s': function parameters cannot be declared 'uniform out'", v.Name)
		case !modifiers.Has(syntax.In) && modifiers.Has(syntax.Const):
			c.log.Errorf(diag.ConstOutput, v.Pos, "'%s': output parameters cannot be declared 'const'", v.Name)
		case isOutput && p.Init != nil:
			c.log.Errorf(diag.OutputDefault, v.Pos, "'%s': out parameters cannot have default values", v.Name)
		case p.Init != nil && v.Type.HasObjects():
			c.log.Errorf(diag.MisplacedInit, v.Pos, "'%s': only numeric parameters can have default values", v.Name)
		case p.Init != nil:
			c.initialize(v)
			if hasDefault = true; v.Init != nil && v.Value == nil && !isInvalid(v.Init) {
				c.log.Errorf(diag.NotLiteral, v.Init.Position(), "'%s': a default value must be a literal expression", v.Name)
			}
		case hasDefault:
			c.log.Errorf(diag.MissingDefault, v.Pos, "'%s': missing default value for parameter '%s'", f.Name, v.Name)
		}
		f.Params = append(f.Params, v)
	}
}

// sameParams reports whether two declarations are of one function. Any modifier tells them apart,
// even if no call can then choose between them.
func sameParams(f, g *Func) bool {
	return slices.EqualFunc(f.Params, g.Params, func(a, b *Var) bool {
		return a.Type.Equal(b.Type) && a.Modifiers == b.Modifiers
	})
}

func (c *checker) addOverload(f *Func, d *syntax.Function) *Func {
	sym := f.home.names[d.Text]
	switch {
	case f.home.spaces[d.Text] != nil && sym == nil:
		c.log.Errorf(diag.Redefinition, d.Pos, "'%s' already defined as a namespace", f.Name)
		return f
	case sym == nil:
		sym = &symbol{}
		f.home.add(d.Text, sym)
	case sym.funcs == nil:
		c.log.Errorf(diag.Redefinition, d.Pos, "'%s' already defined as a variable or a type", f.Name)
		return f
	}
	for _, old := range sym.funcs {
		if sameParams(old, f) {
			return c.redeclare(old, f)
		}
	}
	if len(sym.funcs) == maxOverloads {
		c.log.Errorf(diag.NoCode, d.Pos, "'%s' has more than %d overloads", f.Name, maxOverloads)
		return f
	}
	if len(d.Qualifiers) > 0 && f.home.prefix != "" {
		c.log.Errorf(diag.MethodNotDeclared, d.Pos, "'%s': no such function is declared there", f.Name)
	}
	if f.home.record != nil {
		f.home.class.Methods = append(f.home.class.Methods, f)
	}
	sym.funcs = append(sym.funcs, f)
	return f
}

// redeclare merges a declaration into an earlier one. That with the body names the parameters.
func (c *checker) redeclare(old, f *Func) *Func {
	switch {
	case !old.Result.Equal(f.Result):
		c.log.Errorf(diag.ReturnTypeDiffers, f.Pos, "'%s': function return value differs from prototype", f.Name)
		return f
	case old.modifiers.Has(syntax.Static) != f.modifiers.Has(syntax.Static):
		c.log.Errorf(diag.ReturnTypeDiffers, f.Pos, "'%s': 'static' mismatch between declaration and definition", f.Name)
		return f
	case old.hasSource && f.hasSource:
		c.log.Errorf(diag.Redefinition, f.Pos, "redefinition of '%s'", f.Name)
		return f
	}
	for i, p := range f.Params {
		if p.Init != nil {
			c.log.Errorf(diag.DefaultRedeclared, p.Pos, "'%s': default parameters can only be provided in the first prototype", p.Name)
		}
		p.Init, p.Value = old.Params[i].Init, old.Params[i].Value
	}
	if f.hasSource {
		old.Pos, old.Params, old.Linkage, old.hasSource = f.Pos, f.Params, f.Linkage, true
	}
	return old
}

// define checks the attributes and the body of a declaration of f.
func (c *checker) define(f *Func, d *syntax.Function) {
	outerScope, outerBody, outerBuffer := c.scope, c.body, c.buffer
	c.scope, c.body, c.buffer = &scope{parent: f.home}, body{fn: f}, nil
	if attributes := c.attributes(d.Attributes); f.first == d {
		f.attributes = attributes
	}
	for _, p := range f.Params {
		c.declare(&p.Syntax.Name, &symbol{variable: p})
	}
	if d.Body != nil {
		f.Body = &Block{d.Body.At, c.statements(d.Body.List)}
		f.MayNotReturn = f.Result.Kind != types.Void && c.exitsOf(f.Body)&fallsOut != 0
	}
	c.scope, c.body, c.buffer = outerScope, outerBody, outerBuffer
}
