package preprocess

import (
	"strings"
	"unicode/utf8"

	"github.com/hlslpipe/hlslpipe/internal/diag"
)

// lexer splits one file into tokens.
type lexer struct {
	text      string
	file      *diag.File // as #line last named it
	log       *diag.Log
	at        int
	line      int
	lineStart int
	// fresh is set until a line's first token is taken.
	fresh bool
	// skipping silences errors about strings, as a group that #if leaves out may hold prose.
	skipping bool
}

func newLexer(file *diag.File, log *diag.Log) lexer {
	return lexer{text: file.Text, file: file, log: log, line: 1, fresh: true}
}

func (l *lexer) peek(ahead int) byte {
	if l.at+ahead < len(l.text) {
		return l.text[l.at+ahead]
	}
	return 0
}

func (l *lexer) here() diag.Pos { return diag.At(l.file, l.line, l.at-l.lineStart+1, 1) }

// lineBreak steps over a line break that begins some bytes ahead, if there is one.
func (l *lexer) lineBreak(ahead int) bool {
	switch c := l.peek(ahead); {
	case c == '\r' && l.peek(ahead+1) == '\n':
		l.at += ahead + 2
	case c == '\r' || c == '\n':
		l.at += ahead + 1
	default:
		return false
	}
	l.line++
	l.lineStart = l.at
	return true
}

func (l *lexer) continuation() bool { return l.peek(0) == '\\' && l.lineBreak(1) }

// skipSpace steps over blanks and comments, up to the end of the line.
func (l *lexer) skipSpace() {
	for {
		switch c := l.peek(0); {
		case c == ' ' || c == '\t' || c == '\f' || c == '\v':
			l.at++
		case c == '/' && l.peek(1) == '/':
			l.skipLineComment()
		case c == '/' && l.peek(1) == '*':
			l.skipBlockComment()
		case !l.continuation():
			return
		}
	}
}

func (l *lexer) atLineEnd() bool {
	return l.at >= len(l.text) || l.text[l.at] == '\n' || l.text[l.at] == '\r'
}

func (l *lexer) skipLineComment() {
	for !l.atLineEnd() {
		if !l.continuation() {
			l.at++
		}
	}
}

func (l *lexer) skipBlockComment() {
	start := l.here()
	for l.at += 2; l.at < len(l.text); {
		if l.text[l.at] == '*' && l.peek(1) == '/' {
			l.at += 2
			return
		}
		if !l.lineBreak(0) {
			l.at++
		}
	}
	l.log.Errorf(diag.UnterminatedComment, start, "comment continues past end of file")
}

// next returns the next token of the file.
func (l *lexer) next() Token {
	for {
		if t := l.nextInLine(); t.Kind != EOF || !l.lineBreak(0) {
			return t
		}
		l.fresh = true
	}
}

// nextInLine returns the next token, or EOF at the end of the line.
func (l *lexer) nextInLine() Token {
	before := l.at
	l.skipSpace()
	if l.atLineEnd() {
		return Token{Pos: l.here()}
	}
	start, line, col := l.at, l.line, l.at-l.lineStart+1
	t := Token{Spaced: l.fresh || start > before, StartsLine: l.fresh}
	l.fresh = false
	t.Kind = l.scan()
	t.Text, t.Pos = l.text[start:l.at], diag.At(l.file, line, col, l.at-start)
	return t
}

// restOfLine returns the tokens up to the end of the line.
func (l *lexer) restOfLine() []Token {
	var tokens []Token
	for t := l.nextInLine(); t.Kind != EOF && len(tokens) <= maxTokens; t = l.nextInLine() {
		tokens = append(tokens, t)
	}
	return tokens
}

func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' }

func (l *lexer) skipDigits() {
	for isDigit(l.peek(0)) {
		l.at++
	}
}

func (l *lexer) skipWord() {
	for c := l.peek(0); isLetter(c) || isDigit(c); c = l.peek(0) {
		l.at++
	}
}

func (l *lexer) scan() Kind {
	c := l.text[l.at]
	switch {
	case isLetter(c):
		l.skipWord()
		return Ident
	case isDigit(c) || c == '.' && isDigit(l.peek(1)):
		return l.scanNumber()
	case c == '"':
		return l.scanString()
	case c == '\'':
		return l.scanChar()
	}
	first := LParen
	if strings.IndexByte("=+-<>&|:#.", l.peek(1)) >= 0 {
		first = ShlAssign
	}
	for k := first; k < kindCount; k++ {
		if p := punctuation[k]; p[0] == c && strings.HasPrefix(l.text[l.at:], p) {
			l.at += len(p)
			return k
		}
	}
	_, size := utf8.DecodeRuneInString(l.text[l.at:])
	l.at += size
	return Other
}

// scanNumber keeps any letters after an integer in its token, so that 2D can be pasted.
func (l *lexer) scanNumber() Kind {
	kind := Int
	l.skipDigits()
	if l.peek(0) == '.' {
		kind = Float
		l.at++
		l.skipDigits()
		l.at += len(nonFiniteAt(l.text[l.at:]).name)
	}
	if sign := l.peek(1); l.peek(0)|0x20 == 'e' && (isDigit(sign) || (sign == '+' || sign == '-') && isDigit(l.peek(2))) {
		kind = Float
		l.at += 2
		l.skipDigits()
	}
	suffix := l.peek(0) | 0x20
	switch endsWord := !isLetter(l.peek(1)) && !isDigit(l.peek(1)); {
	case endsWord && kind == Float && (suffix == 'f' || suffix == 'h' || suffix == 'l'):
		l.at++
		return Float
	case kind == Int:
		l.skipWord()
	}
	return kind
}

func (l *lexer) scanString() Kind {
	start := l.here()
	for l.at++; !l.atLineEnd(); {
		switch c := l.text[l.at]; {
		case c == '"':
			l.at++
			return String
		case c != '\\':
			l.at++
		case !l.continuation():
			l.at = min(l.at+2, len(l.text))
		}
	}
	if !l.skipping {
		l.log.Errorf(diag.UnterminatedString, start, "string continues past end of line")
	}
	return Other
}

func (l *lexer) scanChar() Kind {
	const longest = len(`'\x41'`)
	first := 2
	if l.peek(1) == '\\' {
		first++
	}
	for n := 1; n < longest && l.peek(n) >= ' '; n++ {
		if n >= first && l.peek(n) == '\'' {
			l.at += n + 1
			return Char
		}
	}
	l.at++
	return Other
}
