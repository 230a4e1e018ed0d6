package sema

import (
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
)

// symbol is what a name stands for: a variable, a type, functions or a field.
type symbol struct {
	variable *Var
	typ      *types.Type
	isConst  bool // of a typedef
	// typeName is what reflection calls the type of a typedef.
	typeName string
	funcs    []*Func
	// owner is the struct of a field, and field its index.
	owner *types.Type
	field int
}

// scope is a block, a namespace or the inside of a struct.
type scope struct {
	parent *scope
	names  map[string]*symbol
	// spaces holds the namespaces, whose names clash only with those declared after them.
	spaces map[string]*scope
	// prefix qualifies the names declared here: "A::B::".
	prefix string
	// record is set within a struct, and base is the scope of the struct that it derives from.
	record    *types.Type
	base      *scope
	ancestors int
	class     *Class
}

func (s *scope) add(name string, sym *symbol) {
	if s.names == nil {
		s.names = map[string]*symbol{}
	}
	s.names[name] = sym
}

// member finds a name in s or its bases, but not in the scopes around it.
func (s *scope) member(name string) *symbol {
	for ; s != nil; s = s.base {
		if sym := s.names[name]; sym != nil {
			return sym
		}
	}
	return nil
}

func (s *scope) namespace(name string) *scope {
	if s.spaces == nil {
		s.spaces = map[string]*scope{}
	}
	if s.spaces[name] == nil {
		s.spaces[name] = &scope{parent: s, prefix: s.prefix + name + "::"}
	}
	return s.spaces[name]
}

func (c *checker) push() { c.scope = &scope{parent: c.scope} }
func (c *checker) pop()  { c.scope = c.scope.parent }

// inner returns the namespace or struct of a name in s.
func (c *checker) inner(s *scope, name string) *scope {
	if sym := s.member(name); sym != nil && sym.typ != nil && sym.typ.Record != nil {
		return c.records[sym.typ.Record]
	}
	return s.spaces[name]
}

// qualifier returns the scope that a name's qualifiers lead to, or nil.
func (c *checker) qualifier(path []string) *scope {
	found := c.global
	if path[0] != "" {
		found = nil
		for s := c.scope; s != nil && found == nil; s = s.parent {
			found = c.inner(s, path[0])
		}
	}
	for _, name := range path[1:] {
		if found != nil {
			found = c.inner(found, name)
		}
	}
	return found
}

func (c *checker) lookup(name *syntax.Name) *symbol {
	if len(name.Qualifiers) > 0 {
		return c.qualifier(name.Qualifiers).member(name.Text)
	}
	for s := c.scope; s != nil; s = s.parent {
		if sym := s.member(name.Text); sym != nil {
			return sym
		}
	}
	return nil
}

// declare adds a name to the scope at hand, unless it is taken.
func (c *checker) declare(name *syntax.Name, sym *symbol) {
	if c.scope.names[name.Text] != nil || c.scope.spaces[name.Text] != nil || (c.scope == c.global && isNumericName(name.Text)) {
		c.log.Errorf(diag.Redefinition, name.Pos, "redefinition of '%s%s'", c.scope.prefix, name.Text)
		return
	}
	c.scope.add(name.Text, sym)
}

func isNumericName(name string) bool {
	_, _, _, ok := syntax.NumericName(name)
	return ok
}

func spell(name *syntax.Name) string {
	if len(name.Qualifiers) == 0 {
		return name.Text
	}
	return strings.Join(name.Qualifiers, "::") + "::" + name.Text
}
