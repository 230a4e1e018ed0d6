package gen

import (
	"fmt"
	"slices"
	"strings"
)

type function struct {
	name   string
	result *dataType // nil for void
	params []parameter
	// pure functions change nothing, and so can be called within an expression.
	pure bool
	// A function that marches has a long loop, so only straight code of the entry point calls it.
	marches bool
}

// parameter is a variable, or an object if its resource has a class.
type parameter struct {
	variable
	resource resource
	mode     string
	// initial is the default value, with its equals sign.
	initial string
}

func (p parameter) isWritten() bool { return strings.HasSuffix(p.mode, "out ") }

func (p parameter) String() string {
	if p.resource.resourceClass != nil {
		return p.resource.typeName + " " + p.resource.name
	}
	return p.mode + p.t.declare(p.name) + p.initial
}

func (g *generator) function() {
	f := &function{name: g.name("f"), pure: g.oneIn(2), result: g.vectorType()}
	if !f.pure {
		f.result = pick(g, nil, g.vectorType(), g.element(1))
	}
	for range 1 + g.IntN(3) {
		f.params = append(f.params, g.parameter(f))
	}
	for g.oneIn(3) {
		f.params = append(f.params, g.optionalParameter())
	}
	result := "void"
	if f.result != nil {
		result = pick(g, "", "", "inline ", "static ") + f.result.name
	}
	g.line("%s %s(%s) {", result, f.name, join(f.params))
	g.place = place{function: f}
	g.nested(func() { g.functionBody(f) })
	g.line("}")
	g.functions = append(g.functions, f)
}

func (g *generator) functionBody(f *function) {
	var outs []variable
	for _, p := range f.params {
		switch {
		case p.resource.resourceClass != nil:
			g.resources = slices.Insert(slices.Clip(g.resources), 0, p.resource)
		case p.mode == "out ":
			outs = append(outs, p.variable)
		default:
			g.see(p.variable)
		}
	}
	g.initialize(outs...)
	g.see(outs...)
	g.statements(1 + g.IntN(2*g.size))
	g.returnStatement()
}

func (g *generator) parameter(f *function) parameter {
	p := parameter{variable: variable{name: g.name("p"), t: g.visibleType(), writable: true}}
	if len(f.params) > 0 && f.params[0].writable && g.oneIn(2) { // so that one variable can be passed twice
		p.t = f.params[0].t
	}
	switch choice := g.IntN(12); {
	case choice == 0 && len(g.resources) > 0:
		return parameter{resource: resource{resourceClass: pick(g, g.resources...).resourceClass, name: p.name}}
	case choice <= 2:
		p.variable, p.mode = g.indexVariable(p.name), pick(g, "", "", "const ", "uniform ")
		p.literal = p.mode == "uniform " || g.small || g.oneIn(2)
	case choice == 3:
		p.mode, p.writable = "const ", false
	case f.pure || choice < 6:
		p.mode = pick(g, "", "", "in ")
	case choice < 8:
		p.mode = "out "
	default:
		p.mode = "inout "
	}
	return p
}

func (g *generator) optionalParameter() parameter {
	p := parameter{variable: variable{name: g.name("p"), t: g.vectorType()}, mode: pick(g, "", "const ", "const ", "uniform ")}
	p.writable = p.mode == ""
	p.initial = " = " + pick(g, g.number(p.t.kind), g.literal(p.t.kind, p.t.lanes)).text
	if g.oneIn(4) {
		p.variable = g.indexVariable(p.name)
		p.literal, p.initial = true, fmt.Sprint(" = ", g.IntN(p.below))
	}
	return p
}

// arguments returns the arguments of a call, or else the type of one for which nothing in scope suits.
func (g *generator) arguments(f *function, depth int) (text string, missing *dataType) {
	var list []string
	for _, p := range f.params {
		if p.initial != "" && g.oneIn(3) {
			break
		}
		argument := g.argument(p, depth)
		if argument == "" {
			return "", p.t
		}
		list = append(list, argument)
	}
	return strings.Join(list, ", "), nil
}

func (g *generator) argument(p parameter, depth int) string {
	how := anyIndex
	switch {
	case p.resource.resourceClass != nil:
		at := slices.IndexFunc(g.resources, func(r resource) bool { return r.resourceClass == p.resource.resourceClass })
		return g.object(g.resources[at], depth)
	case p.literal:
		return g.index(p.below, literalIndex, false, 0)
	case p.below > 0:
		return g.index(p.below, wholeIndex, false, max(depth, 1))
	case p.isWritten():
		how = stableIndex
	case p.t.isVector():
		return g.stored(p.t, depth)
	}
	text, _ := g.part(p.t.equal, how, depth)
	return text
}

// pureCall returns a call for use in an expression, or nil if there is none to make.
func (g *generator) pureCall(depth int) (string, *dataType) {
	if len(g.functions) == 0 || g.place.loops > 1 {
		return "", nil
	}
	f := pick(g, g.functions...)
	if !f.pure {
		return "", nil
	}
	args, missing := g.arguments(f, depth)
	if missing != nil {
		return "", nil
	}
	return fmt.Sprintf("%s(%s)", f.name, args), f.result
}

func (g *generator) mayCall(f *function) bool {
	caller := g.place.function
	if f.marches {
		return caller == nil && g.place.loops == 0
	}
	return caller == nil || !caller.pure || f.pure
}

func (g *generator) call(f *function) {
	if !g.mayCall(f) {
		g.assign()
		return
	}
	args, missing := g.arguments(f, 1)
	for missing != nil {
		g.declare(missing)
		args, missing = g.arguments(f, 1)
	}
	switch {
	case f.result == nil:
		g.line("%s(%s);", f.name, args)
	case f.result.isVector() && g.oneIn(4): // both operands of && and || are evaluated
		g.line("if (enabled %s any(%s(%s))) {", pick(g, "&&", "||"), f.name, args)
		g.nested(g.assign)
		g.line("}")
	default:
		v := g.local(f.result)
		g.line("%s = %s(%s);", v.t.declare(v.name), f.name, args)
		g.see(v)
	}
}

func (g *generator) mayReturn() bool { return g.place.function != nil || g.earlyReturn != "" }

func (g *generator) returnStatement() {
	switch f := g.place.function; {
	case f == nil:
		g.line("%s", g.earlyReturn)
	case f.result == nil:
		g.line("return;")
	case f.result.isVector(): // of which a part comes from a late variable, so that little of the function is dead
		late := g.readAs(g.recent(), f.result.kind, f.result.lanes, 1)
		g.line("return %s + %s;", g.stored(f.result, g.exprDepth()), late)
	default:
		g.line("return %s;", g.declare(f.result).name)
	}
}

// join separates things by commas.
func join[T fmt.Stringer](things []T) string {
	list := make([]string, len(things))
	for i, thing := range things {
		list[i] = thing.String()
	}
	return strings.Join(list, ", ")
}
