package rewrite

import (
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/front/intrinsic"
	pp "github.com/hlslpipe/hlslpipe/internal/front/preprocess"
	"github.com/hlslpipe/hlslpipe/internal/front/sema"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

// survey lists the places that can be rewritten, in the functions that the entry points reach.
type survey struct {
	functions map[*sema.Func]*function
	// values are the expressions that are only read. Those that are also an index or a literal are listed again.
	values, indices, constants []value
	operators                  []site[*sema.Binary]
	updates                    []site[*sema.Update]
	locals                     []site[*sema.Var]
	branches                   []site[*sema.If]
	loops                      []site[*sema.Loop]
	// blocks has the statements of each list, but for declarations.
	blocks []site[[]span]
}

type site[T any] struct {
	node T
	in   *function
	at   span
}

// value is an expression, with the type that a variable needs to hold it.
type value = site[*types.Type]

type function struct {
	*sema.Func
	// model is the lowest shader model that it is known to be compiled for, times ten.
	model int
	// declaration is the token before which helpers go.
	declaration int
	body        span
	uses        []use
	jumps       []jump
	effects     []int // the first tokens of the expressions that may change something
}

// use is a mention of a variable.
type use struct {
	token     int
	variable  *sema.Var
	isWritten bool
}

type jump struct {
	token int
	kind  syntax.JumpKind
	// target is the first token of the loop or switch that it leaves, or of the function's body.
	target int
}

func (s *source) surveyProgram(p *sema.Program) {
	s.functions = map[*sema.Func]*function{}
	if p.Effect == nil {
		s.surveyShader(p.Entry)
		return
	}
	for _, part := range p.Effect.Parts {
		if part.Shader != nil {
			s.surveyShader(part.Shader)
		}
	}
}

func (s *source) surveyShader(shader *sema.Shader) {
	s.surveyFunction(shader.Func, flowModel(shader.Target))
	s.surveyFunction(shader.PatchConstant, flowModel(shader.Target))
}

func flowModel(t ir.Target) int {
	if strings.Contains(t.String(), "level_9") {
		return 20
	}
	return t.Model()
}

func (s *source) surveyFunction(f *sema.Func, model int) {
	if f == nil || f.Body == nil || s.functions[f] != nil {
		return
	}
	body := tokenAt(f.Body.Pos)
	in := &function{Func: f, model: model, declaration: s.declarationAround(body), body: span{body, s.partner(body)}}
	s.functions[f] = in
	walker{source: s, in: in}.statement(f.Body)
}

// walker surveys a function. Each copy knows what is around the code that it visits.
type walker struct {
	*source
	in                          *function
	breakTarget, continueTarget int
}

func (w walker) statements(list ...sema.Stmt) {
	var spans []span
	for _, s := range list {
		w.statement(s)
		if w.isPlain(s) {
			spans = append(spans, w.statementAt(tokenAt(s.Position())))
		}
	}
	if spans != nil {
		w.blocks = append(w.blocks, site[[]span]{node: spans, in: w.in})
	}
}

// isPlain reports whether a statement is no declaration. The checker makes blocks of some declarations.
func (w walker) isPlain(s sema.Stmt) bool {
	switch s := s.(type) {
	case nil, *sema.Declare:
		return false
	case *sema.Block:
		return w.tokens[tokenAt(s.Pos)].Kind == pp.LBrace
	}
	return true
}

func (w walker) statement(s sema.Stmt) {
	switch s := s.(type) {
	case *sema.Block:
		w.statements(s.List...)
	case *sema.Declare:
		w.locals = append(w.locals, site[*sema.Var]{node: s.Var, in: w.in})
		w.root(s.Var.Init, either(s.Var.IsConstant(), fixed, reading))
	case *sema.Evaluate:
		w.root(s.X, dropping)
	case *sema.If:
		w.branches = append(w.branches, site[*sema.If]{s, w.in, w.statementAt(tokenAt(s.Pos))})
		w.root(s.Cond, reading)
		w.statements(s.Then)
		w.statements(s.Else)
	case *sema.Loop:
		w.loops = append(w.loops, site[*sema.Loop]{s, w.in, w.statementAt(tokenAt(s.Pos))})
		w.statement(s.Init)
		w.root(s.Cond, reading)
		w.root(s.Step, dropping)
		w.breakTarget, w.continueTarget = tokenAt(s.Pos), tokenAt(s.Pos)
		w.statements(s.Body)
	case *sema.Switch:
		w.root(s.Selector, reading)
		w.breakTarget = tokenAt(s.Pos)
		for _, c := range s.Cases {
			// The last statement must remain a plain jump.
			last := max(len(c.Body)-1, 0)
			w.statements(c.Body[:last]...)
			for _, s := range c.Body[last:] {
				w.statement(s)
			}
		}
	case *sema.Jump:
		w.root(s.Value, reading)
		targets := [...]int{syntax.Return: w.in.body.first, syntax.Break: w.breakTarget, syntax.Continue: w.continueTarget}
		if s.Kind != syntax.Discard {
			w.in.jumps = append(w.in.jumps, jump{tokenAt(s.Pos), s.Kind, targets[s.Kind]})
		}
	}
}

func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// role is what is done with an expression.
type role uint8

const (
	reading   role = iota
	indexing       // reading, as an index
	composing      // reading, as a part of a constructor, which leaves literals unconverted
	dropping
	writing
	// fixed marks an expression that must stay as it is, with all its parts.
	fixed
)

func (w walker) root(x sema.Expr, r role) { w.expression(x, r, w.in.body) }

// expression visits x. The checker makes some nodes up; they do not lie properly within their parent's span.
func (w walker) expression(x sema.Expr, r role, parent span) {
	if x == nil {
		return
	}
	at := w.spanOf(x)
	isList := w.tokens[at.first].Kind == pp.LBrace
	if r <= composing && at != parent && parent.holds(at) && !isList {
		w.noteValue(x, r, at)
	}
	operand := either(r == fixed, fixed, reading)
	base := either(r == writing, writing, operand)
	visit := func(r role, operands ...sema.Expr) {
		for _, o := range operands {
			w.expression(o, r, at)
		}
	}
	switch x := x.(type) {
	case *sema.VarRef:
		w.in.uses = append(w.in.uses, use{at.first, x.Var, r == writing})
	case *sema.Field:
		visit(base, x.X)
	case *sema.Swizzle:
		visit(base, x.X)
	case *sema.Convert:
		visit(base, x.X)
	case *sema.Upcast:
		visit(base, x.X)
	case *sema.Compose:
		visit(either(base == reading && !hasDoubles(x.T), composing, base), x.Parts...)
	case *sema.Index:
		visit(base, x.X)
		visit(either(r == fixed || x.T.HasObjects(), fixed, indexing), x.Index)
	case *sema.Texel:
		visit(base, x.X)
		visit(operand, x.Level, x.Coord)
	case *sema.Unary:
		visit(operand, x.X)
	case *sema.Binary:
		if w.spanOf(x.X).first >= at.first && w.spanOf(x.Y).first > w.spanOf(x.X).last {
			w.operators = append(w.operators, site[*sema.Binary]{x, w.in, at})
		}
		visit(operand, x.X, x.Y)
	case *sema.Conditional:
		visit(operand, x.Cond, x.Then, x.Else)
	case *sema.Sequence:
		visit(either(r == fixed, fixed, dropping), x.X, x.Y)
	case *sema.Assign:
		w.in.effects = append(w.in.effects, at.first)
		visit(writing, x.Target)
		visit(operand, x.Value)
	case *sema.Update:
		w.in.effects = append(w.in.effects, at.first)
		if r == dropping {
			w.updates = append(w.updates, site[*sema.Update]{x, w.in, at})
		}
		visit(writing, x.Target)
		visit(operand, x.Value)
	case *sema.Call:
		w.in.effects = append(w.in.effects, at.first)
		visit(writing, x.Receiver)
		for i, arg := range x.Args {
			if param := x.Func.Params[i]; arg != param.Init {
				visit(either(param.Modifiers.Has(syntax.Out), writing, operand), arg)
			}
		}
		w.surveyFunction(x.Func, w.in.model)
	case *sema.Builtin:
		if mayHaveEffect(x) {
			w.in.effects = append(w.in.effects, at.first)
		}
		for i, arg := range x.Args {
			visit(argumentRole(x, i, operand), arg)
		}
	}
}

func mayHaveEffect(x *sema.Builtin) bool {
	isOutput := func(p intrinsic.Param) bool { return p.Mode != intrinsic.In }
	isUAV := func(arg sema.Expr) bool { return arg.Type().Kind == types.Object && arg.Type().Object.Kind.IsUAV() }
	return x.T.Kind == types.Void || slices.ContainsFunc(x.Sig.Params, isOutput) || slices.ContainsFunc(x.Args, isUAV)
}

func argumentRole(x *sema.Builtin, i int, usual role) role {
	t := x.Args[i].Type()
	isOffset := i > 1 && x.Args[0].Type().Kind == types.Object && t.IsNumeric() && t.Scalar == ir.I32
	switch {
	case x.Sig.Params[i].Mode != intrinsic.In || t.HasStreams():
		return writing
	case isOffset || strings.HasPrefix(x.Sig.Name, "Evaluate"):
		return fixed
	case x.Sig.Name == "pow" && i == 1: // a negative base has a power only where the exponent is a literal
		return fixed
	}
	return usual
}

func (w walker) noteValue(x sema.Expr, r role, at span) {
	t := x.Type()
	if converted, ok := x.(*sema.Convert); ok && w.spanOf(converted.X) == at {
		// An implicit conversion stays where it is. It only says which type a literal takes.
		t = either(converted.X.Type().Literal, converted.X.Type().With(t.Number), converted.X.Type())
	}
	if t.Literal && r != reading {
		t = t.WithScalar(t.Scalar)
	}
	const mostComponents = 64
	if t.Literal || t.HasObjects() || t.Components() > mostComponents || t.Components() == 0 || !w.in.canName(t) {
		return
	}
	v := value{t, w.in, at}
	w.values = append(w.values, v)
	if r == indexing {
		w.indices = append(w.indices, v)
	}
	if w.isLiteral(at) {
		w.constants = append(w.constants, v)
	}
}

// isLiteral reports whether a span has only numbers, numeric types and punctuation.
func (s *source) isLiteral(at span) bool {
	return !slices.ContainsFunc(s.tokens[at.first:at.last+1], func(t pp.Token) bool {
		_, _, _, isType := syntax.NumericName(t.Text)
		return t.Kind == pp.Ident && !isType && t.Text != "true" && t.Text != "false"
	})
}

func hasDoubles(t *types.Type) bool {
	for leaf := range t.Leaves {
		if leaf.Scalar == ir.F64 {
			return true
		}
	}
	return false
}
