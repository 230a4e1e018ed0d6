package sema

import (
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/internal/work"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Config is what decides a source's meaning besides its text.
type Config struct {
	Target  ir.Target
	Entry   string
	Options ir.Options
	// Meter may be nil.
	Meter *work.Meter
}

type checker struct {
	// exactDoubles is set while an operation or a default value is computed. Elsewhere fxc rounds a constant float
	// that becomes a double.
	exactDoubles bool
	hasHugeType  bool
	Config
	Program
	log           *diag.Log
	global, scope *scope
	records       map[*types.Record]*scope
	buffer        *Buffer
	// undefined lists the static members that were declared without a value.
	undefined []*Var
	// startup stands for the initializers of globals, which every entry point runs.
	startup Func
	work    int
	// functions counts the declarations of functions.
	functions int
	body
}

// body is the state of the function being checked.
type body struct {
	fn *Func
	// loops counts the loops around a statement, and inSwitch says that a switch is nearer than they are.
	loops    int
	inSwitch bool
	// isDead is set in the arm of a branch that a constant condition rules out.
	isDead bool
	// mayBeDead is set under any condition: only the optimiser can tell whether that code stays.
	mayBeDead bool
	// inStatic is set in the initializer of a static local.
	inStatic bool
	// inState is set in the value of a state, where an unknown name is some integer.
	inState bool
}

func checkDeclarations(decls []syntax.Decl, config Config, log *diag.Log) *checker {
	c := &checker{Config: config, log: log, global: &scope{}, records: map[*types.Record]*scope{}}
	c.scope, c.fn = c.global, &c.startup
	c.declarations(decls)
	return c
}

// CheckPart reports the faults in the first declarations of a source whose rest cannot be read.
func CheckPart(decls []syntax.Decl, config Config, log *diag.Log) {
	checkDeclarations(decls, config, log)
}

// Check returns the typed tree, or nil once log has an error.
func Check(decls []syntax.Decl, config Config, log *diag.Log) *Program {
	c := checkDeclarations(decls, config, log)
	for _, v := range c.undefined {
		if v.awaitsDefinition {
			log.Errorf(diag.MemberNotDefined, v.Pos, "'%s': variable declared but not defined", v.Name)
		}
	}
	if log.Failed() {
		return nil
	}
	c.markReceivers()
	c.reach(&c.startup)
	if c.Target.Stage != ir.Effect {
		c.findEntry()
	} else {
		c.checkEffect()
	}
	if log.Failed() {
		return nil
	}
	c.Program.Meter = config.Meter
	return &c.Program
}

func (c *checker) declarations(decls []syntax.Decl) {
	for _, d := range decls {
		if c.isStopped() {
			return
		}
		switch d := d.(type) {
		case *syntax.Variables:
			c.variables(d, globalSite)
		case *syntax.Typedef:
			c.typedef(d)
		case *syntax.Function:
			c.define(c.function(d), d)
		case *syntax.Buffer:
			c.bufferDecl(d)
		case *syntax.Namespace:
			outer := c.scope
			c.scope = outer.namespace(d.Text)
			c.declarations(d.Members)
			c.scope = outer
		default:
			c.checkTechnique(d)
			c.Techniques = append(c.Techniques, d)
		}
	}
}

func (c *checker) findEntry() {
	f := c.entryFunc(c.Config.Entry)
	if f == nil {
		c.log.Errorf(diag.NoEntryPoint, diag.Pos{}, "'%s': entrypoint not found", c.Config.Entry)
		return
	}
	c.Program.Entry = c.enter(f, c.Target, nil)
}

// entryFunc returns the last function of a qualified name that has a body. It is nil if that is missing or static.
func (c *checker) entryFunc(name string) *Func {
	var found *Func
	parts := strings.Split(name, "::")
	if sym := c.lookup(&syntax.Name{Qualifiers: parts[:len(parts)-1], Text: parts[len(parts)-1]}); sym != nil {
		for _, f := range sym.funcs {
			if f.Body != nil && f.This == nil {
				found = f
			}
		}
	}
	if found == nil || found.modifiers.Has(syntax.Static) {
		return nil
	}
	return found
}

// enter checks a function as the entry point for a target, and all that it calls.
func (c *checker) enter(f *Func, target ir.Target, args []Expr) *Shader {
	s := &Shader{Func: f, Target: target, Args: args}
	c.stageAttributes(s)
	c.reach(f)
	if s.PatchConstant != nil {
		c.reach(s.PatchConstant)
	}
	return s
}

// reach reports what fxc finds only in the functions that a shader calls.
func (c *checker) reach(root *Func) {
	type frame struct {
		fn   *Func
		next int
	}
	var stack []frame
	visit := func(f *Func, pos diag.Pos) {
		switch {
		case f.active:
			c.log.Errorf(diag.NotAddressable, f.Pos, "'%s': recursive functions not allowed in %v", f.Name, c.Target)
		case f.reached:
		case f.Body == nil && f != &c.startup && !f.isAbstract():
			c.log.Errorf(diag.MissingBody, pos, "function '%s' missing implementation", f.Name)
		default:
			f.reached, f.active = true, true
			for _, m := range f.late.Messages {
				c.log.Add(m)
			}
			for _, o := range f.Overriders {
				f.calls = append(f.calls, callSite{o.Func, pos})
			}
			stack = append(stack, frame{fn: f})
		}
	}
	for visit(root, root.Pos); len(stack) > 0; {
		top := &stack[len(stack)-1]
		if top.next == len(top.fn.calls) {
			top.fn.active = false
			stack = stack[:len(stack)-1]
			continue
		}
		call := top.fn.calls[top.next]
		top.next++
		visit(call.callee, call.pos)
	}
}

// late is the log for messages that count only if a shader calls the function at hand.
func (c *checker) late() *diag.Log {
	if c.isDead {
		return &diag.Log{}
	}
	return &c.fn.late
}

// invalid stands for an expression whose fault has been reported.
func invalid(pos diag.Pos) Expr { return &Null{Typed{pos, types.InvalidType}} }

func isInvalid(list ...Expr) bool {
	for _, e := range list {
		if e.Type() == types.InvalidType {
			return true
		}
	}
	return false
}

// fail reports a faulty expression.
func (c *checker) fail(code diag.Code, pos diag.Pos, format string, args ...any) Expr {
	c.log.Errorf(code, pos, format, args...)
	return invalid(pos)
}

// spend counts work that is not in proportion to the source, and reports whether the limit allows it.
func (c *checker) spend(components int, pos diag.Pos) bool {
	c.Config.Meter.Spend(min(components, maxWork), pos)
	if c.work <= maxWork {
		if c.work += components; c.work > maxWork {
			c.log.Errorf(diag.NoCode, pos, "the source converts or initializes more than %d components of arrays and structs", maxWork)
		}
	}
	return c.work <= maxWork
}

// isStopped reports whether there are too many errors, or too much work, to go on.
func (c *checker) isStopped() bool {
	return c.log.Errors() >= diag.MaxErrors || c.work > maxWork || c.functions > maxFunctions
}
