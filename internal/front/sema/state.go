package sema

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/states"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// This file has the checks of techniques, annotations and states that fxc makes for every profile.
// They leave nothing in the tree.

// stateCall is a function that sets states, with the range of its argument count.
type stateCall struct {
	name        string
	least, most int
	// states lists the state that each argument sets.
	states []string
}

var stateCalls = [...]stateCall{
	{"SetBlendState", 3, 3, []string{"BlendState", "AB_BlendFactor", "AB_SampleMask"}},
	{"SetDepthStencilState", 2, 2, []string{"DepthStencilState", "DS_StencilRef"}},
	{"SetRasterizerState", 1, 1, []string{"RasterizerState"}},
	{"SetVertexShader", 1, 1, []string{"VertexShader"}},
	{"SetHullShader", 1, 1, []string{"HullShader"}},
	{"SetDomainShader", 1, 1, []string{"DomainShader"}},
	{"SetGeometryShader", 1, 1, []string{"GeometryShader"}},
	{"SetPixelShader", 1, 1, []string{"PixelShader"}},
	{"SetComputeShader", 1, 1, []string{"ComputeShader"}},
	{"OMSetRenderTargets", 2, 9, nil},
}

func findStateCall(name string) int {
	return slices.IndexFunc(stateCalls[:], func(call stateCall) bool { return call.name == name })
}

// aside runs checks of code that no shader runs.
func (c *checker) aside(inState bool, check func()) {
	outer := c.body
	c.body = body{fn: &Func{}, inState: inState || outer.inState}
	check()
	c.body = outer
}

func (c *checker) checkTechnique(d syntax.Decl) {
	switch d := d.(type) {
	case *syntax.Technique:
		if d.Text != "" {
			c.declare(&d.Name, &symbol{})
		}
		c.checkAnnotations(d.Annotations)
		for _, pass := range d.Passes {
			c.checkAnnotations(pass.Annotations)
			c.checkStates(pass.States)
		}
	case *syntax.Group:
		c.declare(&d.Name, &symbol{})
		c.checkAnnotations(d.Annotations)
		c.push()
		for _, t := range d.Techniques {
			c.checkTechnique(t)
		}
		c.pop()
	}
}

func (c *checker) checkAnnotations(list []*syntax.Variables) {
	if list == nil {
		return
	}
	c.push()
	defer c.pop()
	c.aside(false, func() {
		for _, d := range list {
			base, modifiers := c.qualifiedType(d.Type)
			for _, name := range d.Names {
				v := c.newVar(base, modifiers, name, annotationSite)
				v.Storage = ir.Static
				c.initialize(v)
				c.checkAnnotation(v)
				c.declare(&name.Name, &symbol{variable: v})
			}
		}
	})
}

func (c *checker) checkAnnotation(v *Var) {
	switch d := v.Syntax; {
	case d.Init == nil:
		c.log.Errorf(diag.MissingInit, v.Pos, "'%s': missing value", v.Name)
	case d.Semantic != "" || d.Registers != nil:
		c.log.Errorf(diag.LocalSemantic, v.Pos, "'%s': annotations cannot have semantics", v.Name)
	case d.Annotations != nil:
		c.log.Errorf(diag.SyntaxError, v.Pos, "syntax error: an annotation cannot have annotations")
	case v.Init != nil && v.Value == nil && !isInvalid(v.Init) && !c.isObjectDefault(v.Init):
		c.log.Errorf(diag.NotLiteral, v.Pos, "'%s': value must be a literal expression", v.Name)
	}
}

func (c *checker) checkStates(states []*syntax.State) {
	c.aside(true, func() {
		for _, s := range states {
			if !s.IsCall {
				c.exprs(flatten(nil, s.Value))
				continue
			}
			c.exprs(s.Args)
			if i := findStateCall(s.Text); i < 0 {
				c.log.Errorf(diag.SyntaxError, s.Pos, "Unrecognized FX function call (%s)", s.Text)
			} else if n := len(s.Args); n < stateCalls[i].least || n > stateCalls[i].most {
				c.log.Errorf(diag.SyntaxError, s.Pos, "parameter count mismatch (%s)", s.Text)
			}
		}
	})
}

// objectLiteral checks a state block or a shader. The result only has its type.
func (c *checker) objectLiteral(x syntax.Expr) Expr {
	_, isCall := x.(*syntax.Call)
	if block, ok := x.(*syntax.StateBlock); c.fn.Result != nil && !isCall && (!ok || block.Keyword != "") {
		return c.fail(diag.ObjectLiteralInFunc, x.Position(), "object literals are not allowed inside functions")
	}
	class := ir.NoObject
	switch x := x.(type) {
	case *syntax.StateBlock:
		c.checkStates(x.States)
		class = blockClasses[x.Keyword]
	case *syntax.Compile:
		c.aside(false, func() { c.checkCompile(x) })
		if t, ok := ir.ParseTarget(x.Profile.Text); ok {
			class = states.ShaderClass(t.Stage)
		}
	case *syntax.Call:
		class = c.shaderFunction(x)
	}
	if class == ir.NoObject {
		return &Null{Typed{x.Position(), types.NullType}}
	}
	return &Null{Typed{x.Position(), types.ObjectOf(ir.Object{Kind: class}, nil)}}
}

var blockClasses = map[string]ir.ObjectClass{"sampler_state": ir.Sampler, "stateblock_state": ir.StateBlock}

// shaderFunction checks ConstructGSWithSO or BindInterfaces, and returns the class of the shader that it gives.
func (c *checker) shaderFunction(x *syntax.Call) ir.ObjectClass {
	var args []Expr
	c.aside(false, func() { args = c.exprs(x.Args) })
	switch n := len(args); {
	case x.Func.Text == constructWithOutput && (n == 2 || n == 6):
		return ir.GeometryShader
	case x.Func.Text == bindInterfaces && n > 1:
		return args[0].Type().Object.Kind
	}
	c.log.Errorf(diag.SyntaxError, x.Pos, "parameter count mismatch (%s)", x.Func.Text)
	return ir.NoObject
}

// isShaderProfile also accepts the profiles that fxc knows and no longer compiles for.
func isShaderProfile(name string) bool {
	t, ok := ir.ParseTarget(name)
	return ok && t.Stage < ir.Effect && (t.Major == 1 || t.Variant == ir.VariantX || slices.Contains(target.Names(), name))
}

// checkCompile matches a shader's arguments to the uniform parameters of its function.
func (c *checker) checkCompile(x *syntax.Compile) {
	if !isShaderProfile(x.Profile.Text) {
		c.log.Errorf(diag.BadCompileTarget, x.Profile.Pos, "unsupported compiler target '%s'", x.Profile.Text)
	}
	c.entryCall(x.Call)
}

// isEffectValue reports whether an initializer has states or shaders, which only effects give a meaning.
func isEffectValue(x syntax.Expr) bool {
	switch x := x.(type) {
	case *syntax.StateBlock, *syntax.Compile, *syntax.Asm:
		return true
	case *syntax.Call:
		return x.Receiver == nil && (x.Func.Text == constructWithOutput || x.Func.Text == bindInterfaces)
	case *syntax.List:
		return slices.ContainsFunc(x.Items, isEffectValue)
	}
	return false
}

// effectValue checks such an initializer, which may complete the variable's type.
func (c *checker) effectValue(v *Var) {
	init := v.Syntax.Init
	parts, count := c.exprs(flatten(nil, init)), 0
	if v.Type == types.InvalidType || isInvalid(parts...) {
		return
	}
	for _, part := range parts {
		count += part.Type().Components()
	}
	if isOpen(v.Type) {
		v.Type = types.ArrayOf(v.Type.Elem, max(count/max(v.Type.Components(), 1), 1))
	}
	_, isList := init.(*syntax.List)
	isRange := c.Target.HasRanges() && isResource(v.Type.Innermost()) // which counts as one object
	switch from := parts[0].Type(); {
	case count != v.Type.Components() && (!isRange || count != 1):
		c.log.Errorf(diag.CannotConvert, init.Position(), "'%s': initializer does not match type", v.Name)
	case v.Storage == ir.Uniform && !c.areLiterals(parts):
		c.log.Errorf(diag.NotLiteral, init.Position(), "'%s': initial value must be a literal expression", v.Name)
	case isList, v.Syntax.BareStates, isStateObject(from.Object.Kind) && isStateObject(v.Type.Object.Kind):
	case !types.Converts(from, v.Type):
		c.log.Errorf(diag.CannotConvert, init.Position(), "cannot implicitly convert a state block or shader to '%v'", v.Type)
	}
}
