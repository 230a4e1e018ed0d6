package rewrite

import (
	"slices"

	pp "github.com/hlslpipe/hlslpipe/internal/front/preprocess"
	"github.com/hlslpipe/hlslpipe/internal/front/sema"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
)

// The forms of statements have ${X} for their text. Each use is one statement, which no else can join.

// openGuards take any statements.
var openGuards = []form{
	{name: "true-guard", use: "{ ${BRANCH}if (${TRUE}) { ${X} } }"},
	{name: "else-guard", use: "{ ${BRANCH}if (${FALSE}) {} else { ${X} } }"},
}

// twinGuards repeat the statements.
var twinGuards = []form{
	{name: "both-arms", use: "{ ${BRANCH}if (${EITHER}) { ${X} } else { ${X} } }"},
	{name: "dead-twin", use: "{ ${BRANCH}if (${FALSE}) { ${X} } { ${X} } }"},
	{name: "one-of-two", use: "{ bool ${N} = ${EITHER}; ${BRANCH}if (${N}) { ${X} } ${BRANCH}if (!${N}) { ${X} } }"},
}

// loopGuards would catch a break or a continue.
var loopGuards = []form{
	{name: "do-once", use: "do { ${X} } while (false);"},
	{name: "for-once", use: "{ ${LOOP}for (int ${N} = 0; ${N} < 1; ${N}++) { ${X} } }"},
	{name: "break-after", use: "{ ${LOOP}for (int ${N} = 0; ${N} < 3; ${N}++) { { ${X} } if (${TRUE}) break; } }"},
	{name: "break-before", use: "{ ${LOOP}for (int ${N} = 2; ${N} > 0; ${N}--) { if (${N} < 2) break; ${X} } }"},
	{name: "continue-before", use: "{ ${LOOP}for (int ${N} = 0; ${N} < 3; ${N}++) { if (${N} != 1) continue; ${X} } }"},
	{name: "flag-loop", use: "{ bool ${N} = true; while (${N}) { ${N} = false; ${X} } }"},
	{name: "switch", use: "switch (${ONE}) { case 0: break; case 1: case 2: { ${X} } break; default: break; }"},
}

// tryRuns offers runs of statements that can go into braces.
func (e *editor) tryRuns(try func(in *function, at span) bool) bool {
	var lots []site[[]span]
	for _, block := range e.blocks {
		for first := range block.node {
			lots = append(lots, site[[]span]{node: block.node[first:], in: block.in})
		}
	}
	return tryEach(e, lots, func(rest site[[]span]) bool {
		last := pick(e, 0, e.random.IntN(len(rest.node)))
		at := span{rest.node[0].first, rest.node[last].last}
		return rest.in.isClosed(at) && !e.hasWord(at, "typedef") && !e.hasWord(at, "struct") && try(rest.in, at)
	})
}

func (e *editor) guard() bool {
	return e.tryRuns(func(in *function, at span) bool {
		var forms []form
		// A function must be seen to return its result.
		mayBeSkipped := !in.leaves(at, syntax.Return) || in.Result.Components() == 0
		if !e.hasWord(at, "static") {
			forms = either(mayBeSkipped, twinGuards, twinGuards[:2])
		}
		if mayBeSkipped {
			forms = slices.Concat(forms, openGuards)
		}
		if mayBeSkipped && !in.leaves(at, syntax.Break, syntax.Continue) {
			forms = slices.Concat(forms, loopGuards)
		}
		if forms != nil {
			e.apply(pick(e, forms...), in, at, variables{"X": e.textOf(at)})
		}
		return forms != nil
	})
}

var branchForms = []form{
	{name: "exchange-arms", use: "{ ${ATTRIBUTES} if (!(${IF})) { ${ELSE} } else { ${THEN} } }"},
	{name: "two-branches", use: "{ bool ${N} = (${IF}); ${BRANCH}if (${N}) { ${THEN} } ${BRANCH}if (!${N}) { ${ELSE} } }"},
	{name: "branch-attribute", use: "{ ${BRANCH}if (${IF}) { ${THEN} } else { ${ELSE} } }"},
}

func (e *editor) turnBranch() bool {
	return tryEach(e, e.branches, func(s site[*sema.If]) bool {
		keyword := tokenAt(s.node.Pos)
		condition := span{keyword + 1, e.partner(keyword + 1)}
		then := span{condition.last + 1, e.statementEnd(condition.last + 1)}
		if !s.in.isClosed(s.at) || !s.in.isClosed(then) {
			return false
		}
		e.apply(pick(e, branchForms...), s.in, s.at, variables{
			"ATTRIBUTES": e.between(s.at.first-1, keyword), "IF": e.textOf(condition),
			"THEN": e.textOf(then), "ELSE": e.between(then.last+1, s.at.last+1),
		})
		return true
	})
}

// between returns the text between two tokens, which may be none.
func (s *source) between(before, after int) string {
	if before+1 >= after {
		return ""
	}
	return s.textOf(span{before + 1, after - 1})
}

// The forms of a loop have ${INIT}, ${IF}, ${STEP} and ${X} for its parts, and ${ATTRIBUTES}.

var loopForms = []form{
	{name: "test-in-body", use: "{ ${ATTRIBUTES} for (${INIT};; ${STEP}) { if (!(${IF})) break; { ${X} } } }"},
	{name: "test-as-else", use: "{ ${ATTRIBUTES} for (${INIT};; ${STEP}) { if (${IF}) { ${X} } else break; } }"},
	{name: "false-continue", use: "{ ${ATTRIBUTES} for (${INIT}; ${IF}; ${STEP}) { if (${FALSE}) continue; { ${X} } } }"},
	{name: "false-break", use: "{ ${ATTRIBUTES} for (${INIT}; ${IF}; ${STEP}) { { ${X} } if (${FALSE}) break; } }"},
	{name: "loop-attribute", use: "{ ${LOOP}for (${INIT}; ${IF}; ${STEP}) { ${X} } }"},
	{name: "step-first", use: "{ bool ${N} = false; ${ATTRIBUTES} for (${INIT};; ${N} = true) {\n" +
		"if (${N}) { ${STEP}; } if (!(${IF})) break; { ${X} } } }"},
}

// stepForms would let a continue skip the step.
var stepForms = []form{
	{name: "for-to-while", use: "{ ${INIT}; ${ATTRIBUTES} while (${IF}) { { ${X} } ${STEP}; } }"},
	{name: "for-to-do", use: "{ ${INIT}; if (${IF}) ${ATTRIBUTES} do { { ${X} } ${STEP}; } while (${IF}); }"},
	{name: "continue-at-end", use: "{ ${INIT}; ${ATTRIBUTES} while (${IF}) { { ${X} } ${STEP}; if (${TRUE}) continue; break; } }"},
}

// doForm is for a loop that tests last.
var doForm = form{name: "do-to-for", use: "{ ${ATTRIBUTES} for (bool ${N} = true; ${N}; ${N} = (${IF})) { ${X} } }"}

func (e *editor) turnLoop() bool {
	return tryEach(e, e.loops, func(s site[*sema.Loop]) bool {
		if !s.in.isClosed(s.at) {
			return false
		}
		parts, body := e.partsOf(s)
		forms := loopForms
		if s.node.TestsLast {
			forms = []form{doForm}
		} else if !s.in.leaves(body, syntax.Continue) {
			forms = slices.Concat(forms, stepForms, stepForms)
		}
		e.apply(pick(e, forms...), s.in, s.at, parts)
		return true
	})
}

func (e *editor) partsOf(s site[*sema.Loop]) (parts variables, body span) {
	keyword := tokenAt(s.node.Pos)
	parts = variables{"ATTRIBUTES": e.between(s.at.first-1, keyword), "INIT": "", "STEP": ""}
	switch e.tokens[keyword].Text {
	case "do":
		body = span{keyword + 1, e.statementEnd(keyword + 1)}
		parts["IF"] = e.between(body.last+1, s.at.last)
	case "while":
		body = span{e.partner(keyword+1) + 1, s.at.last}
		parts["IF"] = e.between(keyword, body.first)
	default:
		body = span{e.partner(keyword+1) + 1, s.at.last}
		first := e.semicolon(keyword + 2)
		second := e.semicolon(first + 1)
		parts["INIT"], parts["STEP"] = e.between(keyword+1, first), e.between(second, body.first-1)
		parts["IF"] = either(e.tokens[first+1].Kind == pp.Semicolon, "true", e.between(first, second))
	}
	parts["X"] = e.textOf(body)
	return parts, body
}
