package irtext

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/work"
	"github.com/hlslpipe/hlslpipe/ir"
)

// maxDepth bounds the nesting of blocks, types, operands and records.
const maxDepth = 2000

// scanner reads the text in place. Between calls it rests on the next token.
type scanner struct {
	file            *diag.File
	text            string
	at              int
	line, lineStart int
	depth           int
	// meter bounds the memory that the text turns into.
	meter *work.Meter
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func isWordChar(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || isDigit(c) || c == '_' }

func isWord(s string) bool {
	isOther := func(r rune) bool { return r > unicode.MaxASCII || !isWordChar(byte(r)) }
	return s != "" && !strings.ContainsFunc(s, isOther)
}

// peek returns the next byte. The end of the text reads as the end of a line.
func (s *scanner) peek() byte {
	if s.at < len(s.text) {
		return s.text[s.at]
	}
	return '\n'
}

func (s *scanner) atEnd() bool { return s.at >= len(s.text) }

// advance moves n bytes on, and then past blanks and a comment.
func (s *scanner) advance(n int) {
	for s.at += n; s.at < len(s.text); s.at++ {
		switch s.text[s.at] {
		case ' ', '\t', '\r':
		case ';':
			for s.peek() != '\n' {
				s.at++
			}
			return
		default:
			return
		}
	}
}

// skipLines moves past line ends.
func (s *scanner) skipLines() {
	for !s.atEnd() && s.text[s.at] == '\n' {
		s.line++
		s.lineStart = s.at + 1
		s.advance(1)
	}
}

func (s *scanner) pos() ir.Pos { return diag.At(s.file, s.line, s.at-s.lineStart+1, 1) }

func (s *scanner) failAt(pos ir.Pos, format string, args ...any) {
	diag.Abortf(pos, format, args...)
}

// expected fails at the next token, which it names.
func (s *scanner) expected(what string) {
	found := s.peekWord()
	switch {
	case s.atEnd():
		s.failAt(s.pos(), "expected %s, found the end of the text", what)
	case s.peek() == '\n':
		s.failAt(s.pos(), "expected %s, found the end of the line", what)
	case found == "":
		found = s.text[s.at : s.at+1]
	}
	s.failAt(s.pos(), "expected %s, found %.40q", what, found)
}

// unknown fails at a name that is none of the known ones.
func (s *scanner) unknown(pos ir.Pos, what, name string, known []string) {
	if nearest := diag.Nearest(name, known); nearest != "" {
		s.failAt(pos, "unknown %s %.40q; did you mean %q?", what, name, nearest)
	}
	s.failAt(pos, "unknown %s %.40q", what, name)
}

func (s *scanner) enter() {
	if s.depth++; s.depth > maxDepth {
		s.failAt(s.pos(), "nested more than %d deep", maxDepth)
	}
}

func (s *scanner) leave() { s.depth-- }

func (s *scanner) accept(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.advance(1)
	return true
}

func (s *scanner) expect(c byte) {
	if !s.accept(c) {
		s.expected(strconv.Quote(string(c)))
	}
}

func (s *scanner) acceptArrow() bool {
	if !strings.HasPrefix(s.text[s.at:], "->") {
		return false
	}
	s.advance(len("->"))
	return true
}

// endLine requires the line to end. A closing brace may follow on the same line.
func (s *scanner) endLine() {
	if s.peek() != '\n' && s.peek() != '}' {
		s.expected("the end of the line")
	}
	s.skipLines()
}

func (s *scanner) peekWord() string {
	end := s.at
	for end < len(s.text) && isWordChar(s.text[end]) {
		end++
	}
	return s.text[s.at:end]
}

func (s *scanner) word(what string) string {
	w := s.peekWord()
	if w == "" {
		s.expected(what)
	}
	s.advance(len(w))
	return w
}

func (s *scanner) acceptWord(w string) bool {
	if s.peekWord() != w {
		return false
	}
	s.advance(len(w))
	return true
}

// token reads a word that may also hold dots and signs: a number, or an op's name.
func (s *scanner) token(what string) string {
	end := s.at
	for ; end < len(s.text); end++ {
		c := s.text[end]
		isSign := (c == '-' || c == '+') && (end == s.at || s.text[end-1]|0x20 == 'e')
		if !isWordChar(c) && c != '.' && !isSign {
			break
		}
	}
	if end == s.at {
		s.expected(what)
	}
	t := s.text[s.at:end]
	s.advance(len(t))
	return t
}

// count reads a decimal number of at most 31 bits.
func (s *scanner) count(what string) int {
	n, end := 0, s.at
	for ; end < len(s.text) && isDigit(s.text[end]); end++ {
		if n > (1<<31-1-int(s.text[end]-'0'))/10 {
			s.failAt(s.pos(), "%s is too large", what)
		}
		n = n*10 + int(s.text[end]-'0')
	}
	if end == s.at {
		s.expected(what)
	}
	s.advance(end - s.at)
	return n
}

// str reads a word or a quoted string.
func (s *scanner) str(what string) string {
	if s.peek() != '"' {
		return s.word(what)
	}
	quoted, err := strconv.QuotedPrefix(s.text[s.at:])
	if err != nil {
		s.failAt(s.pos(), "malformed string")
	}
	s.advance(len(quoted))
	text, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
	return text
}

// label is a name with the suffix that tells it from others of that name.
type label struct {
	name   string
	suffix int
}

func (s *scanner) label() label {
	l := label{name: s.str("a name")}
	if s.accept('#') {
		l.suffix = s.count("a name's number")
	}
	return l
}

func (l label) String() string { return string(l.appendTo(nil)) }

func (l label) appendTo(b []byte) []byte {
	b = appendName(b, l.name)
	if l.suffix != 0 {
		b = strconv.AppendInt(append(b, '#'), int64(l.suffix), 10)
	}
	return b
}

// appendName quotes all but identifiers, so that a name never reads as a number.
func appendName(b []byte, name string) []byte {
	if isWord(name) && !isDigit(name[0]) {
		return append(b, name...)
	}
	return strconv.AppendQuote(b, name)
}

// labeller hands out distinct labels within one namespace.
type labeller map[string]int

func (l labeller) next(name string) label {
	if l[name]++; l[name] == 1 {
		return label{name: name}
	}
	return label{name, l[name]}
}
