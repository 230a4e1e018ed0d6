package preprocess

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
)

// Spell writes tokens on one line, with a space where the source had any.
func Spell(tokens []Token) string {
	var b strings.Builder
	for i, t := range tokens {
		if b.Len() > maxSourceBytes {
			break
		}
		if i > 0 && t.Spaced {
			b.WriteByte(' ')
		}
		b.WriteString(t.Text)
	}
	return b.String()
}

// Text returns source that preprocesses to the same tokens, on the same lines of the same files.
func (r *Result) Text() []byte {
	var w printer
	pragmas := r.pragmas
	for i, t := range r.Tokens {
		for ; len(pragmas) > 0 && pragmas[0].before == i; pragmas = pragmas[1:] {
			w.endLine()
			w.WriteString("#pragma " + pragmas[0].text)
			w.endLine()
		}
		if t.Kind == EOF {
			break
		}
		if t.StartsLine || w.atLineStart() {
			w.moveTo(t.Pos)
		}
		if !w.atLineStart() && (t.Spaced || mayFuse(r.Tokens[i-1], t)) {
			w.WriteByte(' ')
		}
		w.WriteString(t.Text)
	}
	w.endLine()
	return w.Bytes()
}

// mayFuse reports whether two tokens, which macros brought together, could be read as one.
func mayFuse(a, b Token) bool {
	isWord := func(t Token) bool { return t.Kind >= Ident && t.Kind <= Float }
	isOperator := func(t Token) bool { return t.Kind >= ShlAssign && (t.Kind < LParen || t.Kind > Semicolon) }
	return isWord(a) && isWord(b) || isOperator(a) && isOperator(b) || a.Kind == Int && b.Kind == Dot || a.Kind == Dot && b.Kind == Int
}

type printer struct {
	bytes.Buffer
	file *diag.File
	line uint32
}

func (w *printer) atLineStart() bool { return w.Len() == 0 || w.Bytes()[w.Len()-1] == '\n' }

func (w *printer) endLine() {
	if !w.atLineStart() {
		w.WriteByte('\n')
		w.line++
	}
}

func (w *printer) moveTo(pos diag.Pos) {
	const longestGap = 8
	w.endLine()
	if pos.File != w.file || pos.Line < w.line || pos.Line > w.line+longestGap {
		fmt.Fprintf(&w.Buffer, "#line %d %s\n", pos.Line, quote(pos.File.Name))
		w.file, w.line = pos.File, pos.Line
	}
	for ; w.line < pos.Line; w.line++ {
		w.WriteByte('\n')
	}
}
