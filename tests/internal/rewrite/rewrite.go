// Package rewrite changes a shader's source in ways that keep its meaning. See docs/comparing.md.
//
// Each step reads the text with our own front end, picks a rewrite and a place for it, and edits
// the text. So later steps also rewrite what earlier ones added.
package rewrite

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/front/sema"
)

// Step is a source after one more rewrite.
type Step struct {
	Rewrite string
	Text    []byte
}

// rewrites lists the kinds. Each reports whether it found a place, and makes no edit if not.
var rewrites = []struct {
	weight int
	apply  func(*editor) bool
}{
	{5, (*editor).passThrough},
	{3, (*editor).holdConstant},
	{3, (*editor).holdIndex},
	{2, (*editor).outlineExpression},
	{1, (*editor).respell},
	{2, (*editor).moveIntoArray},
	{6, (*editor).guard},
	{3, (*editor).outlineStatements},
	{1, (*editor).turnBranch},
	{5, (*editor).turnLoop},
}

// Steps rewrites preprocessed source from two to ten times, as the seed decides. It stops early at
// a text that the front end refuses. The error is for a first text that cannot be rewritten.
func Steps(text []byte, config sema.Config, seed uint64) ([]Step, error) {
	random := rand.New(rand.NewPCG(seed, uint64(len(text))))
	var steps []Step
	for i := range 2 + random.IntN(9) {
		s, err := read(text, config)
		if err != nil && i == 0 {
			return nil, err
		}
		if err != nil {
			break
		}
		e := editor{source: s, random: random, name: fmt.Sprintf("rw%d", i)}
		if !e.rewriteOnce() {
			break
		}
		text = e.result()
		steps = append(steps, Step{e.applied, text})
	}
	if steps == nil {
		return nil, errors.New("it has no code to rewrite")
	}
	return steps, nil
}

// editor makes one step.
type editor struct {
	*source
	random *rand.Rand
	// name is new to the source, and begins every name that the step declares.
	name    string
	applied string
	edits   []edit
}

// edit replaces the bytes from start up to end.
type edit struct {
	start, end int
	text       string
}

func (e *editor) rewriteOnce() bool {
	var lots []func(*editor) bool
	for _, r := range rewrites {
		lots = append(lots, slices.Repeat([]func(*editor) bool{r.apply}, r.weight)...)
	}
	return tryEach(e, lots, func(apply func(*editor) bool) bool { return apply(e) })
}

// tryEach goes through a list in random order until try succeeds.
func tryEach[T any](e *editor, list []T, try func(T) bool) bool {
	return slices.ContainsFunc(e.random.Perm(len(list)), func(i int) bool { return try(list[i]) })
}

func pick[T any](e *editor, list ...T) T { return list[e.random.IntN(len(list))] }

func (e *editor) replace(s span, text string) {
	e.edits = append(e.edits, edit{e.offsets[s.first], e.endOf(s.last), text})
}

func (e *editor) insertBefore(token int, text string) {
	e.edits = append(e.edits, edit{e.offsets[token], e.offsets[token], text})
}

// unknowns are the uniforms that hide the truth of a condition from the compiler.
const unknowns = "float2 rw_unknown;\nbool rw_flag;\n"

func (e *editor) result() []byte {
	slices.SortStableFunc(e.edits, func(a, b edit) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end))
	})
	var text []byte
	if !strings.HasPrefix(e.text, unknowns) {
		text = append(text, unknowns...)
	}
	copied := 0
	for _, change := range e.edits {
		text = append(append(text, e.text[copied:change.start]...), change.text...)
		copied = change.end
	}
	return append(text, e.text[copied:]...)
}

// form is a way to write a piece of code. Its texts have these variables, and those of its table:
//
//	${N}              a new name
//	${TRUE} ${FALSE}  conditions that hold for all inputs, or for none, but do not look it
//	${EITHER}         a condition that depends on the inputs
//	${ZERO} ${ONE}    indices that are hidden likewise, where the shader model can index with them
//	${BRANCH} ${LOOP} an attribute for an if or for a loop, or nothing
type form struct {
	name string
	// global goes before the function, local at the start of its body, and use in place of the code.
	global, local, use string
}

type variables map[string]string

// apply rewrites a span of a function.
func (e *editor) apply(f form, in *function, at span, values variables) {
	expand := func(text string) string {
		return os.Expand(text, func(name string) string {
			if value, ok := values[name]; ok {
				return value
			}
			return e.common(name, in)
		})
	}
	if f.global != "" {
		e.insertBefore(in.declaration, expand(f.global)+"\n")
	}
	if f.local != "" {
		e.insertBefore(in.body.first+1, expand(f.local)+"\n")
	}
	e.replace(at, expand(f.use))
	e.applied = f.name
}

func (e *editor) common(name string, in *function) string {
	switch name {
	case "N":
		return e.name
	case "TRUE":
		return "!" + e.common("FALSE", in)
	case "FALSE":
		return pick(e, "(rw_unknown.x < rw_unknown.y && rw_unknown.y < rw_unknown.x)",
			"(rw_unknown.x > 2 && rw_unknown.x < 1)", "(rw_flag ? rw_unknown.y > abs(rw_unknown.y) : false)")
	case "EITHER":
		return pick(e, "(rw_unknown.x < rw_unknown.y)", "rw_flag")
	case "ZERO", "ONE":
		return e.hiddenIndex(name == "ONE", in)
	case "BRANCH":
		return e.attribute(in, "[branch] ", "[flatten] ")
	case "LOOP":
		return e.attribute(in, "[loop] ", "[unroll] ")
	}
	panic("a form has the unknown variable " + name)
}

func (e *editor) hiddenIndex(isOne bool, in *function) string {
	index, other := "0", "1"
	if isOne {
		index, other = other, index
	}
	if in.model < 40 {
		return index
	}
	return fmt.Sprintf("(%s ? %s : %s)", e.common("FALSE", in), other, index)
}

// attribute asks for flow control only in the shader models that have it.
func (e *editor) attribute(in *function, keep, remove string) string {
	if in.model < 30 {
		keep = ""
	}
	return pick(e, "", "", keep, remove)
}
