package sema

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

func (c *checker) statements(list []syntax.Stmt) []Stmt {
	checked := make([]Stmt, 0, len(list))
	for _, s := range list {
		if c.isStopped() {
			break
		}
		if d, ok := s.(*syntax.Variables); ok {
			checked = append(checked, c.variables(d, localSite)...)
		} else {
			checked = append(checked, c.statement(s))
		}
	}
	return checked
}

func (c *checker) statement(s syntax.Stmt) Stmt {
	switch s := s.(type) {
	case *syntax.Block:
		c.push()
		defer c.pop()
		return &Block{s.At, c.statements(s.List)}
	case *syntax.Variables:
		return &Block{s.At, c.variables(s, localSite)}
	case *syntax.Typedef:
		c.typedef(s)
	case *syntax.Evaluate:
		return &Evaluate{s.At, c.expr(s.X)}
	case *syntax.If:
		return c.ifStatement(s)
	case *syntax.Loop:
		return c.loop(s)
	case *syntax.Switch:
		return c.switchStatement(s)
	case *syntax.Jump:
		return c.jump(s)
	}
	return &Block{At: syntax.At{Pos: s.Position()}}
}

// scalar checks an expression that must have one component.
func (c *checker) scalar(x syntax.Expr, complaint string) Expr {
	e := c.expr(x)
	if t := e.Type(); !isInvalid(e) && (!t.IsNumeric() || t.Components() != 1) {
		return c.fail(diag.NotScalar, e.Position(), "%s", complaint)
	}
	return e
}

func (c *checker) condition(x syntax.Expr, complaint string) Expr {
	return c.convert(c.scalar(x, complaint), types.ScalarOf(ir.Bool))
}

func (c *checker) ifStatement(s *syntax.If) Stmt {
	checked := &If{At: s.At, Cond: c.condition(s.Cond, "if statement conditional expressions must evaluate to a scalar")}
	truth, isConstant := c.constant(checked.Cond)
	// fxc reads the attributes only of the branches that it keeps.
	if s.Attributes != nil && !isConstant {
		checked.Hint = c.flowAttributes(s.Attributes, ifAttributes).Hint
	}
	outer, wasDead := c.body, c.isDead
	c.mayBeDead = c.mayBeDead || !isConstant
	c.isDead = wasDead || isConstant && truth[0] == 0
	checked.Then = c.statement(s.Then)
	if s.Else != nil {
		c.isDead = wasDead || isConstant && truth[0] != 0
		checked.Else = c.statement(s.Else)
	}
	c.body = outer
	return checked
}

// loop leaves the variables of a for in the scope around it, as fxc does.
func (c *checker) loop(s *syntax.Loop) Stmt {
	checked := c.flowAttributes(s.Attributes, loopAttributes)
	checked.At, checked.TestsLast = s.At, s.TestsLast
	if d, ok := s.Init.(*syntax.Variables); ok {
		checked.Init = &Block{d.At, c.variables(d, loopSite)}
	} else if s.Init != nil {
		checked.Init = c.statement(s.Init)
	}
	if s.Cond != nil && !s.TestsLast {
		checked.Cond = c.condition(s.Cond, "scalar value expected")
	}
	if s.Step != nil {
		checked.Step = c.expr(s.Step)
	}
	outer := c.body
	c.loops, c.inSwitch, c.mayBeDead = c.loops+1, false, true
	checked.Body = c.statement(s.Body)
	c.body = outer
	if s.TestsLast {
		checked.Cond = c.condition(s.Cond, "scalar value expected")
	}
	return checked
}

func (c *checker) switchStatement(s *syntax.Switch) Stmt {
	selector := c.scalar(s.Selector, "scalar value expected")
	t := c.indexType(selector.Type())
	checked := &Switch{At: s.At, Hint: c.flowAttributes(s.Attributes, switchAttributes).Hint, Selector: c.convert(selector, t)}
	outer := c.body
	c.inSwitch, c.mayBeDead = true, true
	c.push()
	seen, defaults := map[int]bool{}, 0
	for _, labels := range s.Cases {
		arm := &Case{At: labels.At, IsDefault: len(labels.Defaults) > 0}
		for _, x := range labels.Values {
			switch n, ok := c.integer(x); {
			case !ok:
				c.log.Errorf(diag.TypeMismatch, x.Position(), "non-numeric case expression").Help("a label must be a constant")
			case seen[n]:
				c.late().Errorf(diag.DuplicateCase, x.Position(), "duplicate case %d", n)
			default:
				seen[n], arm.Values = true, append(arm.Values, int32(n))
			}
		}
		for _, pos := range labels.Defaults {
			if defaults++; defaults > 1 {
				c.late().Errorf(diag.DuplicateCase, pos, "duplicate default in switch statement")
			}
		}
		if arm.Body = c.statements(labels.Body); c.exitsOfList(arm.Body)&fallsOut != 0 {
			c.late().Errorf(diag.FallsThrough, arm.Pos, "non-empty case statements must have break or return")
		}
		checked.Cases = append(checked.Cases, arm)
	}
	c.pop()
	c.body = outer
	return checked
}

func (c *checker) jump(s *syntax.Jump) Stmt {
	checked := &Jump{At: s.At, Kind: s.Kind}
	switch isVoid := c.fn.Result.Kind == types.Void; {
	case s.Kind == syntax.Break && c.loops == 0 && !c.inSwitch:
		c.late().Errorf(diag.StrayBreak, s.Pos, "break must be inside loop")
	case s.Kind == syntax.Continue && c.inSwitch && !c.Options.Relaxed:
		c.late().Errorf(diag.ContinueInSwitch, s.Pos, "continue cannot be used in a switch").Help("--relaxed allows it")
	case s.Kind == syntax.Continue && c.loops == 0:
		c.late().Errorf(diag.StrayContinue, s.Pos, "continue must be inside loop")
	case s.Kind != syntax.Return:
	case s.Value != nil && isVoid:
		c.log.Errorf(diag.VoidReturnsValue, s.Pos, "'%s': void functions cannot return a value", c.fn.Name)
	case s.Value != nil:
		c.suspectComma(s.Value, "a return statement")
		checked.Value = c.convert(c.expr(s.Value), c.fn.Result)
	case !isVoid:
		c.log.Errorf(diag.ReturnLacksValue, s.Pos, "'%s': function must return a value", c.fn.Name)
	}
	return checked
}

// exits is the set of ways in which control may leave a statement, apart from returning.
type exits uint8

const (
	fallsOut exits = 1 << iota
	breaks
	continues
)

func (c *checker) exitsOfList(list []Stmt) exits {
	all := fallsOut
	for i := 0; i < len(list) && all&fallsOut != 0; i++ {
		all = all&^fallsOut | c.exitsOf(list[i])
	}
	return all
}

func (c *checker) exitsOf(s Stmt) exits {
	switch s := s.(type) {
	case *Block:
		return c.exitsOfList(s.List)
	case *Jump:
		return [...]exits{syntax.Break: breaks, syntax.Continue: continues, syntax.Discard: fallsOut}[s.Kind]
	case *If:
		then, otherwise := c.exitsOf(s.Then), c.exitsOf(s.Else)
		switch {
		case then == otherwise:
		case c.isAlways(s.Cond, true):
			return then
		case c.isAlways(s.Cond, false):
			return otherwise
		}
		return then | otherwise
	case *Loop:
		inner := c.exitsOf(s.Body)
		if inner&breaks == 0 && (s.Cond == nil || c.isAlways(s.Cond, true) || inner == 0 && (s.TestsLast || s.Init != nil)) {
			return 0
		}
	case *Switch:
		var inner exits
		hasDefault := false
		for _, arm := range s.Cases {
			inner, hasDefault = inner|c.exitsOfList(arm.Body), hasDefault || arm.IsDefault
		}
		if hasDefault && inner == 0 {
			return 0
		}
	}
	return fallsOut
}

func (c *checker) isAlways(cond Expr, truth bool) bool {
	values, ok := c.constant(cond)
	return ok && (values[0] != 0) == truth
}
