package rewrite

import (
	"fmt"
	"slices"
	"strings"

	pp "github.com/hlslpipe/hlslpipe/internal/front/preprocess"
	"github.com/hlslpipe/hlslpipe/internal/front/sema"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
)

// moveIntoArray keeps a local in an element of an array.
//
//	float x = a; x += b;    float x[2]; x[1] = a; x[i] += b;
func (e *editor) moveIntoArray() bool {
	return tryEach(e, e.locals, func(s site[*sema.Var]) bool {
		v, name := s.node, tokenAt(s.node.Pos)
		if v.Modifiers.Has(syntax.Const) || v.Type.Kind == types.Array || v.Type.HasObjects() || !e.standsAlone(v) {
			return false
		}
		element := func() string { return fmt.Sprintf("%s[%s]", v.Name, pick(e, "1", e.common("ONE", s.in))) }
		declaration := v.Name + "[2]"
		if v.Init != nil {
			declaration += "; " + element()
		}
		e.replace(span{name, name}, declaration)
		for _, u := range s.in.uses {
			if u.variable == v {
				e.replace(span{u.token, u.token}, element())
			}
		}
		e.applied = "local-in-array"
		return true
	})
}

// standsAlone reports whether a local's declaration is "Type name;" or "Type name = expression;", in a list.
func (e *editor) standsAlone(v *sema.Var) bool {
	name := tokenAt(v.Pos)
	if !slices.Contains([]pp.Kind{pp.Semicolon, pp.LBrace, pp.RBrace}, e.tokens[name-2].Kind) {
		return false
	}
	end := e.semicolon(name)
	for token := name; token < end; token = e.partner(token) + 1 {
		if slices.Contains([]pp.Kind{pp.Comma, pp.LBrace, pp.Colon}, e.tokens[token].Kind) {
			return false
		}
	}
	return true
}

func (e *editor) outlineExpression() bool {
	return tryEach(e, e.values, func(v value) bool {
		// An argument is copied before the code runs, so that must not change it meanwhile.
		isWritten := func(u use) bool { return u.isWritten }
		if v.at.first == v.at.last || slices.ContainsFunc(v.in.freeVariables(v.at), isWritten) {
			return false
		}
		values, ok := e.parameters(v.in, v.at)
		if ok {
			values["T"] = e.nameType(v.node, v.in)
			e.apply(outlinedExpression, v.in, v.at, values)
		}
		return ok
	})
}

func (e *editor) outlineStatements() bool {
	return e.tryRuns(func(in *function, at span) bool {
		if in.leaves(at, syntax.Return, syntax.Break, syntax.Continue) {
			return false
		}
		values, ok := e.parameters(in, at)
		if ok {
			e.apply(outlinedStatements, in, at, values)
		}
		return ok
	})
}

var (
	outlinedExpression = form{
		name: "outline-expression", global: "${T} ${N}(${PARAMETERS}) { return ${X}; }", use: "${N}(${ARGUMENTS})",
	}
	outlinedStatements = form{
		name: "outline-statements", global: "void ${N}(${PARAMETERS}) {\n${X}\n}", use: "${N}(${ARGUMENTS});",
	}
)

// parameters returns the texts for a helper that takes the place of a span, if there can be one.
func (e *editor) parameters(in *function, at span) (variables, bool) {
	// In a struct or a namespace, names mean something else than where the helper goes.
	isNested := slices.ContainsFunc(e.tokens[in.declaration:in.body.first], func(t pp.Token) bool { return t.Kind == pp.LBrace })
	if isNested || strings.Contains(in.Name, "::") || in.This != nil {
		return nil, false
	}
	var parameters, arguments []string
	for _, u := range in.freeVariables(at) {
		t, name := u.variable.Type, e.tokens[u.token].Text
		if !in.canName(t) || slices.Contains(arguments, name) {
			return nil, false
		}
		modifier := ""
		if !t.HasObjects() {
			modifier = either(u.isWritten, "inout ", pick(e, "", "const ", "in "))
		} else if u.isWritten {
			return nil, false
		}
		parameters, arguments = append(parameters, modifier+declare(t, name)), append(arguments, name)
	}
	return variables{
		"X": e.textOf(at), "PARAMETERS": strings.Join(parameters, ", "), "ARGUMENTS": strings.Join(arguments, ", "),
	}, true
}
