package preprocess

import (
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
)

// condition is an #if whose #endif is yet to come.
type condition struct {
	pos diag.Pos
	// active is whether the current group is kept, and settled whether no later one can be.
	active, settled, sawElse bool
}

func (f *openFile) active() bool {
	return len(f.conditions) == 0 || f.conditions[len(f.conditions)-1].active
}

// directive handles the line after a '#'.
func (p *preprocessor) directive(f *openFile) {
	name := f.nextInLine()
	f.skipping = f.skipping || name.Text == "error" || name.Text == "pragma" // these may hold prose
	rest := f.restOfLine()
	if p.conditional(f, name, rest) || !f.active() {
		return
	}
	switch name.Text {
	case "":
	case "define":
		p.define(name.Pos, rest)
	case "undef":
		if macroName, ok := p.leadingName(name.Pos, rest); ok {
			delete(p.macros, macroName)
			p.changes++
		}
	case "include":
		p.include(name.Pos, rest)
	case "line":
		p.setLine(f, name.Pos, p.expandAll(rest))
	case "error":
		p.abort(diag.NoCode, name.Pos, "%s", Spell(rest))
	case "pragma":
		p.pragma(f, rest)
	default:
		if name.Kind == Int { // the line marker of other preprocessors
			p.setLine(f, name.Pos, append([]Token{name}, rest...))
		} else {
			p.log.Errorf(diag.BadDirective, name.Pos, "invalid preprocessor command '%s'", name.Text)
		}
	}
}

func (p *preprocessor) leadingName(directive diag.Pos, tokens []Token) (string, bool) {
	if len(tokens) == 0 || tokens[0].Kind != Ident {
		p.unexpected(directive, tokens)
		return "", false
	}
	return tokens[0].Text, true
}

// conditional handles the directives of the #if family, and reports whether name is one.
func (p *preprocessor) conditional(f *openFile, name Token, rest []Token) bool {
	switch name.Text {
	case "if", "ifdef", "ifndef":
		c := condition{pos: name.Pos, active: f.active() && p.holds(name, rest)}
		c.settled = c.active || !f.active()
		f.conditions = append(f.conditions, c)
	case "elif":
		p.alternative(f, name, rest, diag.StrayElif, diag.ElifAfterElse)
	case "else":
		p.alternative(f, name, rest, diag.StrayElse, diag.ElseAfterElse)
	case "endif":
		if len(f.conditions) == 0 {
			p.log.Errorf(diag.StrayEndif, name.Pos, "unexpected #endif")
		} else {
			f.conditions = f.conditions[:len(f.conditions)-1]
		}
	default:
		return false
	}
	return true
}

func (p *preprocessor) alternative(f *openFile, name Token, rest []Token, stray, afterElse diag.Code) {
	if len(f.conditions) == 0 {
		p.log.Errorf(stray, name.Pos, "unexpected #%s", name.Text)
		return
	}
	c := &f.conditions[len(f.conditions)-1]
	if c.sawElse {
		p.log.Errorf(afterElse, name.Pos, "unexpected #%s following #else", name.Text)
	}
	c.sawElse = name.Text == "else"
	c.active = !c.settled && (c.sawElse || p.holds(name, rest))
	c.settled = c.settled || c.active
}

func (p *preprocessor) holds(directive Token, rest []Token) bool {
	if directive.Text == "if" || directive.Text == "elif" {
		return p.evaluate(directive.Pos, rest)
	}
	name, ok := p.leadingName(directive.Pos, rest)
	return ok && (p.lookUp(name) != nil) == (directive.Text == "ifdef")
}

func (p *preprocessor) setLine(f *openFile, directive diag.Pos, tokens []Token) {
	if len(tokens) == 0 || tokens[0].Kind != Int {
		p.unexpected(directive, tokens)
		return
	}
	line, _, _ := tokens[0].Integer() // a malformed number leaves the line unknown
	f.line = int(line%(1<<31)) - 1
	// The text stays behind, as the new numbers no longer find its lines.
	f.file = &diag.File{Name: f.file.Name}
	if len(tokens) > 1 && tokens[1].Kind == String {
		f.file.Name = strings.ReplaceAll(strings.Trim(tokens[1].Text, `"`), `\\`, `\`)
	}
}

// pragma is a #pragma line, kept for the preprocessed text.
type pragma struct {
	before int // the token that follows it
	text   string
}

func (p *preprocessor) pragma(f *openFile, tokens []Token) {
	if len(tokens) == 0 {
		return
	}
	switch name := tokens[0]; name.Text {
	case "once":
		f.source.once = true
		return
	case "pack_matrix":
		p.setPacking(tokens[1:])
	case "warning":
		p.setWarnings(tokens[1:])
	case "def":
		p.keepRegister(tokens[1:])
	case "message", "ruledisable":
	default:
		p.warnf(diag.UnknownPragma, name.Pos, "'%s' : unknown pragma ignored", name.Text)
	}
	p.pragmas = append(p.pragmas, pragma{len(p.Tokens), Spell(tokens)})
}

// setPacking ignores, as fxc does, a line with anything after the parentheses, even a semicolon.
func (p *preprocessor) setPacking(tokens []Token) {
	switch strings.ReplaceAll(Spell(tokens), " ", "") {
	case "(row_major)":
		p.packing = RowMajor
	case "(column_major)":
		p.packing = ColumnMajor
	case "()":
		p.packing = NoPacking
	}
}

// keepRegister reads (vs, c0, 0, 1, 2, 0.5). As in fxc, a line of another form is ignored.
func (p *preprocessor) keepRegister(tokens []Token) {
	const profileAndRegister, lanes, registerBits = 2, 4, 13
	list, opens := strings.CutPrefix(strings.ReplaceAll(Spell(tokens), " ", ""), "(")
	list, closes := strings.CutSuffix(list, ")")
	fields := strings.Split(list, ",")
	if !opens || !closes || len(fields) != profileAndRegister+lanes {
		return
	}
	for _, number := range fields[profileAndRegister:] {
		if _, err := strconv.ParseFloat(strings.TrimRight(number, "fFhH"), 64); err != nil {
			return
		}
	}
	digits, isConstant := strings.CutPrefix(fields[1], "c")
	if n, err := strconv.ParseUint(digits, 10, registerBits); isConstant && err == nil {
		p.Kept = append(p.Kept, KeptRegister{fields[0], int(n)})
	}
}
