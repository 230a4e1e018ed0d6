package diag

import (
	"fmt"
	"strings"
)

// Severity says whether a message stops the compilation.
type Severity uint8

// The severities.
const (
	Error Severity = iota
	Warning
	Remark
)

func (s Severity) String() string { return [...]string{"error", "warning", "remark"}[s] }

// Message is one diagnostic. It is also an error.
type Message struct {
	Pos      Pos
	Severity Severity
	Code     Code
	Text     string
	Hint     string // the way out, shown beside the caret
}

const (
	// MaxErrors is how many errors a log keeps. It only counts the rest.
	MaxErrors = 100
	// maxText bounds a message's bytes, as what it quotes from the source may have any length.
	maxText = 4096
)

// Errorf returns an error message that is in no log yet.
func Errorf(code Code, pos Pos, format string, args ...any) *Message {
	return &Message{Pos: pos, Code: code, Text: shorten(fmt.Sprintf(format, args...))}
}

// shorten leaves out the middle of a text that is too long.
func shorten(text string) string {
	const kept = 200
	if len(text) <= maxText {
		return text
	}
	return strings.ToValidUTF8(text[:kept]+"..."+text[len(text)-kept:], "")
}

// Help attaches a hint.
func (m *Message) Help(format string, args ...any) *Message {
	m.Hint = shorten(fmt.Sprintf(format, args...))
	return m
}

// Error gives fxc's one-line layout.
func (m *Message) Error() string {
	var b strings.Builder
	if m.Pos.File != nil {
		b.WriteString(m.Pos.String() + ": ")
	}
	b.WriteString(m.Severity.String())
	if m.Code != NoCode {
		fmt.Fprintf(&b, " X%04d", m.Code)
	}
	b.WriteString(": " + m.Text)
	return b.String()
}

// Log collects the messages of one compilation. The zero value is ready to use.
type Log struct {
	Messages []*Message
	errors   int
	seen     map[messageKey]bool
}

type messageKey struct {
	pos  Pos
	text string
}

// Add records a message once, however often inlining or unrolling repeated its cause.
func (l *Log) Add(m *Message) *Message {
	key := messageKey{m.Pos, m.Text}
	if l.seen[key] {
		return m
	}
	if l.seen == nil {
		l.seen = map[messageKey]bool{}
	}
	l.seen[key] = true
	if m.Severity == Error {
		if l.errors++; l.errors > MaxErrors {
			return m
		}
	}
	l.Messages = append(l.Messages, m)
	return m
}

// Errorf records an error.
func (l *Log) Errorf(code Code, pos Pos, format string, args ...any) *Message {
	return l.Add(Errorf(code, pos, format, args...))
}

// Warnf records a warning.
func (l *Log) Warnf(code Code, pos Pos, format string, args ...any) *Message {
	m := Errorf(code, pos, format, args...)
	m.Severity = Warning
	return l.Add(m)
}

// Truncate takes back all but the first n messages.
func (l *Log) Truncate(n int) {
	kept := l.Messages[:n]
	*l = Log{}
	for _, m := range kept {
		l.Add(m)
	}
}

// Errors counts the errors recorded.
func (l *Log) Errors() int { return l.errors }

// Failed reports whether an error was recorded.
func (l *Log) Failed() bool { return l.errors > 0 }
