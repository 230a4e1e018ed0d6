package sema

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

// record declares a struct, class or interface.
func (c *checker) record(d *syntax.Struct) *types.Type {
	name := ""
	if d.Text != "" {
		name = c.scope.prefix + d.Text
	} else if c.scope.record != nil {
		name = c.scope.prefix + "<unnamed>"
	}
	t := types.StructOf(name)
	if d.IsInterface {
		t = types.InterfaceOf(name)
	}
	inside := &scope{parent: c.scope, prefix: t.String() + "::", record: t, class: &Class{Type: t}}
	c.records[t.Record] = inside
	for _, base := range d.Bases {
		c.inherit(inside, base)
	}
	if d.Text != "" {
		c.declare(&d.Name, &symbol{typ: t})
	}

	c.scope = inside
	var methods []*Func
	var sources []*syntax.Function
	for _, member := range d.Members {
		switch member := member.(type) {
		case *syntax.Variables:
			c.fields(t, member)
		case *syntax.Function:
			methods, sources = append(methods, c.function(member)), append(sources, member)
		default:
			c.log.Errorf(diag.SyntaxError, member.Position(), "syntax error: a struct holds only variables and methods")
		}
	}
	// A method sees the members that follow it.
	for i, f := range methods {
		c.define(f, sources[i])
	}
	c.pop()

	if implements := c.implement(inside, d); implements || len(methods) > 0 {
		c.Classes = append(c.Classes, inside.class)
	}
	return c.bounded(t, d.Pos)
}

func (c *checker) inherit(inside *scope, name *syntax.Name) {
	t := inside.record
	switch base, _ := c.namedType(name); {
	case base == types.InvalidType:
	case base == nil:
		c.log.Errorf(diag.SyntaxError, name.Pos, "unrecognized identifier '%s'", spell(name))
	case t.Kind == types.Interface:
		c.log.Errorf(diag.InterfaceBase, name.Pos, "interfaces cannot inherit from other types")
	case base.Record == nil || c.isBeingDeclared(base):
		c.log.Errorf(diag.BadBase, name.Pos, "base type is not a struct, class or interface")
	case base.Kind == types.Interface:
		t.Interfaces = append(t.Interfaces, base)
	case t.Base != nil:
		c.log.Errorf(diag.SeveralBases, name.Pos, "multiple concrete base types specified")
	case c.records[base.Record].ancestors == maxTypeDepth:
		c.log.Errorf(diag.NoCode, name.Pos, "the struct has more than %d bases", maxTypeDepth)
	case c.spend(len(base.Fields)*fieldWork, name.Pos):
		t.Base, inside.base = base, c.records[base.Record]
		inside.ancestors = inside.base.ancestors + 1
		for _, f := range base.Fields {
			t.AddField(f)
		}
	}
}

// isBeingDeclared reports whether the members of a struct are still being read.
func (c *checker) isBeingDeclared(t *types.Type) bool {
	for s := c.scope; s != nil && s.record != nil; s = s.parent {
		if s.record == t {
			return true
		}
	}
	return false
}

func (c *checker) fields(owner *types.Type, d *syntax.Variables) {
	if d.Type.Modifiers.Has(syntax.Static) && owner.Kind != types.Interface {
		c.variables(d, globalSite)
		return
	}
	base, modifiers := c.qualifiedType(d.Type)
	if k := d.Type.Keyword; k != nil && k.Form >= syntax.ConstantBufferForm {
		modifiers = d.Type.Modifiers
	}
	for _, name := range d.Names {
		c.forbid(modifiers, fieldSite, &name.Name)
		t := c.arrayOf(base, name.Dims, name.Pos)
		switch inner := t.Innermost(); {
		case owner.Kind == types.Interface:
			c.log.Errorf(diag.InterfaceData, name.Pos, "'%s': interfaces cannot contain data", name.Text)
			continue
		case c.isBeingDeclared(inner):
			t = c.badType(diag.ContainsItself, name.Pos, "'%s': types cannot contain members of their own type", name.Text)
		case inner.Kind == types.Interface:
			t = c.badType(diag.InterfaceMember, name.Pos, "'%s': interfaces cannot be members", name.Text)
		case t.Kind == types.Void:
			t = c.badType(diag.MisplacedVoid, name.Pos, "'%s': struct/class members cannot be void", name.Text)
		case isOpen(t):
			t = c.badType(diag.UnsizedArray, name.Pos, "'%s': array dimensions of struct/class members must be explicit", name.Text)
		case name.Init != nil:
			c.log.Errorf(diag.MisplacedInit, name.Pos, "'%s%s': struct/class members cannot have default values", c.scope.prefix, name.Text)
		case name.Registers != nil || name.PackOffset != nil:
			c.log.Errorf(diag.MisplacedRegister, name.Pos, "location semantics cannot be specified on members")
		case name.Annotations != nil:
			c.log.Errorf(diag.MisplacedAnnotation, name.Pos, "'%s': struct/class members cannot have annotations", name.Text)
		}
		c.declare(&name.Name, &symbol{owner: owner, field: len(owner.Fields)})
		member := types.Field{Name: name.Text, Type: t, Linkage: linkage(d.Type.Modifiers, name.Semantic), Pos: name.Pos}
		member.TypeName = c.typeName(d.Type)
		owner.AddField(member)
	}
}

// implement matches the methods of a class to those of its interfaces, and reports whether it has any.
func (c *checker) implement(inside *scope, d *syntax.Struct) bool {
	var interfaces []*types.Type
	for t := inside.record; t != nil; t = t.Base {
		for _, i := range t.Interfaces {
			if !slices.Contains(interfaces, i) {
				interfaces = append(interfaces, i)
			}
		}
	}
	for _, i := range interfaces {
		if !c.spend(len(c.records[i.Record].class.Methods)*fieldWork, d.Pos) {
			break
		}
		for _, abstract := range c.records[i.Record].class.Methods {
			if f := overrider(inside, abstract); f == nil {
				c.log.Errorf(diag.NotImplemented, d.Pos, "'%s': class does not implement method %s", d.Text, abstract.Name)
			} else if !f.Result.Equal(abstract.Result) {
				c.log.Errorf(diag.OverrideReturnType, f.Pos, "'%s': return type does not match overridden method", f.Name)
			} else {
				abstract.Overriders = append(abstract.Overriders, Overrider{inside.record, f})
			}
		}
	}
	return len(interfaces) > 0
}

func overrider(s *scope, abstract *Func) *Func {
	for ; s != nil; s = s.base {
		if sym := s.names[abstract.shortName]; sym != nil {
			for _, f := range sym.funcs {
				if f.This != nil && sameParams(f, abstract) {
					return f
				}
			}
		}
	}
	return nil
}

type receiverUse struct {
	variable *Var
	caller   *Func
	pos      diag.Pos
}

// markReceivers marks as written the variables that a method changes, itself or through another.
func (c *checker) markReceivers() {
	var work []*Var
	for _, class := range c.Classes {
		for _, f := range class.Methods {
			for _, o := range f.Overriders {
				o.Func.This.receivers = append(o.Func.This.receivers, receiverUse{variable: f.This})
			}
			if f.This != nil && f.This.Written {
				work = append(work, f.This)
			}
		}
	}
	for len(work) > 0 {
		this := work[len(work)-1]
		work = work[:len(work)-1]
		for _, use := range this.receivers {
			v := use.variable
			if v.Storage == ir.Uniform && v.Type.Innermost().Kind == types.Interface {
				continue
			} else if v.Storage == ir.Uniform && this.isAssigned && !c.Options.Compatible {
				use.caller.late.Errorf(diag.ChangesUniform, use.pos, "'%s': global structs and classes cannot be changed", v.Name)
			}
			if !v.Written || (this.isAssigned && !v.isAssigned) {
				v.Written, v.isAssigned = true, v.isAssigned || this.isAssigned
				work = append(work, v)
			}
		}
	}
}
