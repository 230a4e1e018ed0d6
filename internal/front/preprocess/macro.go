package preprocess

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
)

type macro struct {
	pos diag.Pos
	// params gives each parameter's position. It is nil for a macro without parentheses.
	params map[string]int
	body   []Token
	// isEndless was worked out when the preprocessor had seen checkedAt changes to its macros.
	isEndless bool
	checkedAt int
}

// expansion is a list of tokens that is read before the files are.
type expansion struct {
	tokens []Token
	// isolated lists end in EOF instead of going on with what lies below.
	isolated bool
}

// lookUp returns the macro of a name, or nil. Like fxc, it ignores one that leads into a cycle.
func (p *preprocessor) lookUp(name string) *macro {
	if m := p.macros[name]; m != nil && !p.isEndless(m) {
		return m
	}
	return nil
}

// isEndless follows every name in a macro's body, even that of a parameter.
func (p *preprocessor) isEndless(m *macro) bool {
	if m.checkedAt == p.changes {
		return m.isEndless
	}
	// The macros on the way count as endless until the search has left them.
	type step struct {
		macro  *macro
		tokens []Token
	}
	way := make([]step, 0, 8)
	for inner := m; ; {
		switch {
		case inner == nil:
		case inner.checkedAt != p.changes:
			inner.checkedAt, inner.isEndless = p.changes, true
			p.countTokens(len(inner.body), m.pos)
			way = append(way, step{inner, inner.body})
		case inner.isEndless:
			return true
		}
		top := &way[len(way)-1]
		if inner = nil; len(top.tokens) > 0 {
			inner, top.tokens = p.macros[top.tokens[0].Text], top.tokens[1:]
		} else if top.macro.isEndless, way = false, way[:len(way)-1]; len(way) == 0 {
			return false
		}
	}
}

func (p *preprocessor) define(directive diag.Pos, tokens []Token) {
	name, ok := p.leadingName(directive, tokens)
	if !ok {
		return
	}
	m := &macro{pos: tokens[0].Pos, body: tokens[1:]}
	if len(m.body) > 0 && m.body[0].Kind == LParen && !m.body[0].Spaced && !p.parseParams(m) {
		return
	}
	p.countTokens(len(m.body), m.pos)
	sameText := func(a, b Token) bool { return a.Text == b.Text }
	if old := p.macros[name]; old != nil && !slices.EqualFunc(old.body, m.body, sameText) {
		warning := p.warnf(diag.MacroRedefined, m.pos, "'%s' : macro redefinition", name).Help("it is built in")
		if old.pos.File != nil {
			warning.Help("it was defined at %v", old.pos)
		}
	}
	p.macros[name] = m
	p.changes++
}

// parseParams moves the parameter list out of a macro's body.
func (p *preprocessor) parseParams(m *macro) bool {
	m.params = map[string]int{}
	rest := m.body[1:]
	for len(rest) == 0 || rest[0].Kind != RParen {
		if len(m.params) > 0 {
			if len(rest) == 0 || rest[0].Kind != Comma {
				p.unexpected(m.pos, rest)
				return false
			}
			rest = rest[1:]
		}
		name, ok := p.leadingName(m.pos, rest)
		if !ok {
			return false
		}
		if _, taken := m.params[name]; taken {
			p.log.Errorf(diag.DuplicateParam, rest[0].Pos, "reuse of macro formal '%s'", name)
			return false
		}
		m.params[name], rest = len(m.params), rest[1:]
	}
	m.body = rest[1:]
	return true
}

func (p *preprocessor) countTokens(n int, pos diag.Pos) {
	p.input.Meter.Spend(n, pos)
	if p.expanded += n; p.expanded > maxTokens {
		p.abort(diag.NoCode, pos, "macros expand to more than %d tokens", maxTokens)
	}
}

// raw returns the next token without expanding it.
func (p *preprocessor) raw() Token {
	for n := len(p.expansions); n > 0; n-- {
		top := &p.expansions[n-1]
		switch {
		case len(top.tokens) > 0 && !p.aborted:
			t := top.tokens[0]
			top.tokens = top.tokens[1:]
			return t
		case top.isolated:
			return Token{}
		}
		p.expansions = p.expansions[:n-1]
	}
	return p.fromFiles()
}

// next returns the next token that is no macro.
func (p *preprocessor) next() Token {
	for {
		t := p.raw()
		if t.Kind != Ident {
			return t
		}
		if m := p.lookUp(t.Text); m == nil {
			return predefined(t)
		} else if !p.invoke(m, t) {
			return t
		}
	}
}

func predefined(t Token) Token {
	switch t.Text {
	case "__LINE__":
		t.Kind, t.Text = Int, strconv.Itoa(int(t.Pos.Line))
	case "__FILE__":
		t.Kind, t.Text = String, quote(t.Pos.File.Name)
	}
	return t
}

func quote(text string) string {
	return `"` + strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), `"`, `\"`) + `"`
}

// within runs read on tokens alone.
func (p *preprocessor) within(tokens []Token, read func()) {
	base := len(p.expansions)
	p.expansions = append(p.expansions, expansion{tokens: tokens, isolated: true})
	read()
	p.expansions = p.expansions[:base]
}

func (p *preprocessor) expandAll(tokens []Token) (out []Token) {
	p.within(tokens, func() {
		for t := p.next(); t.Kind != EOF; t = p.next() {
			out = append(out, t)
		}
	})
	return out
}

// invoke starts reading a macro's expansion. It declines a name that lacks its argument list.
func (p *preprocessor) invoke(m *macro, name Token) bool {
	var args [][]Token
	if m.params != nil {
		if t := p.raw(); t.Kind != LParen {
			if t.Kind != EOF {
				p.expansions = append(p.expansions, expansion{tokens: []Token{t}})
			}
			return false
		}
		var ok bool
		if args, ok = p.arguments(m, name); !ok {
			return false
		}
	}
	tokens := p.substitute(m, name, args)
	if len(tokens) > 0 {
		tokens[0].Spaced, tokens[0].StartsLine = name.Spaced, name.StartsLine
	}
	p.expansions = append(p.expansions, expansion{tokens: tokens})
	return true
}

// arguments expands as it reads, as fxc does and C does not. So # and ## see expanded arguments,
// and a macro may stand for several.
func (p *preprocessor) arguments(m *macro, name Token) ([][]Token, bool) {
	if p.nesting == maxNesting {
		p.abort(diag.NoCode, name.Pos, "macro arguments are nested more than %d deep", maxNesting)
		return nil, false
	}
	p.nesting++
	defer func() { p.nesting-- }()
	args := make([][]Token, 1, len(m.params)+1)
	for depth, pasting := 0, false; ; {
		t := p.next()
		p.countTokens(1, name.Pos)
		switch {
		case t.Kind == EOF:
			p.abort(diag.EndInMacro, name.Pos, "unexpected end of file in macro expansion").Help("the arguments of %s lack a ')'", name.Text)
			return nil, false
		case t.Kind == RParen && depth == 0:
			return args, p.checkCount(m, name, args)
		case t.Kind == Comma && depth == 0:
			args = append(args, nil)
			continue
		case t.Kind == Paste:
			pasting = true
			continue
		case t.Kind == LParen, t.Kind == LBracket, t.Kind == LBrace:
			depth++
		case t.Kind == RParen, t.Kind == RBracket, t.Kind == RBrace:
			depth = max(depth-1, 0)
		}
		t.StartsLine = false
		args[len(args)-1] = p.join(args[len(args)-1], []Token{t}, t.Spaced, pasting)
		pasting = false
	}
}

func (p *preprocessor) checkCount(m *macro, name Token, args [][]Token) bool {
	if len(args) == len(m.params) || len(args) == 1 && len(args[0]) == 0 && len(m.params) == 0 {
		return true
	}
	amount := "not enough"
	if len(args) > len(m.params) {
		amount = "too many"
	}
	p.log.Errorf(diag.WrongMacroArgumentCount, name.Pos, "%s actual parameters for macro '%s'", amount, name.Text).Help("it takes %d", len(m.params))
	return false
}

// substitute returns a macro's body with the arguments in place, and #, #@ and ## applied.
func (p *preprocessor) substitute(m *macro, name Token, args [][]Token) []Token {
	out := make([]Token, 0, len(m.body))
	pasting, leftEmpty := false, true
	for i := 0; i < len(m.body) && !p.aborted; i++ {
		t := m.body[i]
		t.Pos = name.Pos
		piece, following := []Token{t}, Token{}
		if i+1 < len(m.body) {
			following = m.body[i+1]
		}
		switch param, isParam := m.params[t.Text]; {
		case t.Kind == Paste && (m.params != nil || p.nesting == 0): // else arguments pastes the expanded operands
			pasting = true
			continue
		case t.Kind == Hash && m.hasParam(following.Text):
			piece[0].Kind, piece[0].Text = String, quote(Spell(args[m.params[following.Text]]))
			p.countBytes(len(piece[0].Text), name.Pos)
			i++
		case t.Kind == Hash && following.Text == "@" && i+2 < len(m.body) && m.hasParam(m.body[i+2].Text):
			piece = p.relex("'"+Spell(args[m.params[m.body[i+2].Text]])+"'", t)
			i += 2
		case isParam:
			piece = args[param]
		}
		p.countTokens(len(piece), name.Pos)
		out = p.join(out, piece, t.Spaced, pasting && !leftEmpty)
		pasting, leftEmpty = false, len(piece) == 0 && (leftEmpty || !pasting)
	}
	p.countTokens(1, name.Pos)
	return out
}

func (m *macro) hasParam(name string) bool {
	_, ok := m.params[name]
	return ok
}

// join appends piece to out. If it pastes two tokens that do not make one, they stay apart.
func (p *preprocessor) join(out, piece []Token, spaced, paste bool) []Token {
	n := len(out)
	switch {
	case len(piece) == 0:
		return out
	case !paste || n == 0:
		out = append(out, piece...)
		out[n].Spaced = spaced
		return out
	}
	left := out[n-1]
	return append(append(out[:n-1], p.relex(left.Text+piece[0].Text, left)...), piece[1:]...)
}

// relex returns the tokens of a text that an operator has made, to stand in the place of one.
func (p *preprocessor) relex(text string, place Token) []Token {
	p.countBytes(len(text), place.Pos)
	l := newLexer(&diag.File{Text: text}, &diag.Log{})
	tokens := l.restOfLine()
	for i := range tokens {
		t := &tokens[i]
		t.Pos, t.Spaced, t.StartsLine = place.Pos, i == 0 && place.Spaced, false
	}
	return tokens
}
