package cli

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/textfile"
)

// report prints messages on standard error: a line each, and for a person also the source line,
// a caret and the hint.
func (e *Env) report(messages ...*diag.Message) {
	if len(messages) == 0 {
		return
	}
	p := messagePrinter{env: e, excerpts: e.color == "always" || isTerminal(e.Stderr), coloured: e.colour(e.Stderr)}
	e.eprintf("%s", p.print(messages))
}

type messagePrinter struct {
	env                *Env
	excerpts, coloured bool
	lines              map[*diag.File][]string
}

// Parameters of the escape sequence that sets a style.
const (
	styleBold    = "1"
	styleRed     = "1;31"
	styleGreen   = "1;32"
	styleMagenta = "1;35"
	styleCyan    = "1;36"
)

func (p *messagePrinter) paint(style, text string) string {
	if !p.coloured {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

func (p *messagePrinter) print(messages []*diag.Message) []byte {
	var text []byte
	p.lines = map[*diag.File][]string{}
	for _, m := range messages {
		if m.Pos.File != nil {
			text = append(text, p.paint(styleBold, printable(m.Pos.String())+":")+" "...)
		} else if m.Code == diag.NoCode {
			text = append(text, p.env.name+": "...)
		}
		label := m.Severity.String()
		if m.Code != diag.NoCode {
			label += fmt.Sprintf(" X%04d", m.Code)
		}
		style := [...]string{diag.Error: styleRed, diag.Warning: styleMagenta, diag.Remark: styleCyan}[m.Severity]
		text = append(text, p.paint(style, label+":")+" "+printable(m.Text)...)
		if line, ok := p.sourceLine(m.Pos); ok {
			text = append(text, "\n"+p.excerpt(line, m)...)
		} else if m.Hint != "" && (p.excerpts || m.Pos.Line == 0) {
			text = append(text, "; "+printable(m.Hint)...)
		}
		text = append(text, '\n')
	}
	return text
}

func (p *messagePrinter) sourceLine(pos diag.Pos) (string, bool) {
	if !p.excerpts || pos.File == nil || pos.Line == 0 {
		return "", false
	}
	lines, ok := p.lines[pos.File]
	if !ok {
		if text := p.env.sourceText(pos.File); text != "" {
			lines = strings.Split(text, "\n")
		}
		p.lines[pos.File] = lines
	}
	if int(pos.Line) > len(lines) {
		return "", false
	}
	return strings.TrimSuffix(lines[pos.Line-1], "\r"), true
}

// sourceText returns a file's text, from disk where only its name travelled through the IR.
func (e *Env) sourceText(file *diag.File) string {
	if file.Text != "" {
		return file.Text
	}
	data, _ := diskFiles{e}.ReadFile(file.Name) // a file that is gone has no text to show
	return string(textfile.Decode(data))
}

// excerpt shows the part of a line around a message's position, and marks the position under it.
func (p *messagePrinter) excerpt(line string, m *diag.Message) string {
	const context = 80 // bytes on either side
	start := min(int(cmp.Or(m.Pos.Col, 1))-1, len(line))
	end := min(max(int(m.Pos.EndCol), start), start+context, len(line))
	before, marked, after := line[:start], line[start:end], line[end:]
	if len(before) > context {
		before = "..." + before[len(before)-context:]
	}
	if len(after) > context {
		after = after[:context] + "..."
	}
	before, marked, after = printable(before), printable(marked), printable(after)
	indent := strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, before)
	caret := "^" + strings.Repeat("~", max(len([]rune(marked))-1, 0))
	return fmt.Sprintf("%5d | %s%s%s\n%5s | %s%s", m.Pos.Line, before, marked, after, "", indent,
		p.paint(styleGreen, strings.TrimSpace(caret+" "+printable(m.Hint))))
}

// printable keeps a user's text from breaking a line or steering a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
