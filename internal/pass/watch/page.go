package watch

import (
	_ "embed"
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir"
)

//go:embed page.html
var pageFrame string

// column is a unit after a pass that changed it.
type column struct {
	title string
	unit  *ir.Unit
	edits []edit
}

// page writes the columns. A line's data-line names its source line, and a name's data-name what it stands for.
type page struct {
	strings.Builder
	files []string
	units []*ir.Unit
}

// Page returns one self-contained HTML page with the source and each change. read returns a source
// file's text, or "" if it is gone.
func (w *Watcher) Page(read func(name string) string) []byte {
	var passes, sources page
	for _, c := range w.columns {
		passes.column(c)
	}
	sources.open("source", "")
	for file, name := range passes.files {
		sources.source(file, name, read(name))
	}
	if len(passes.files) == 0 {
		sources.WriteString("<p>The IR has no source positions.</p>")
	}
	sources.close()
	head, tail, _ := strings.Cut(pageFrame, "<!--columns-->")
	return []byte(head + sources.String() + passes.String() + tail)
}

func (p *page) printf(format string, args ...any) { fmt.Fprintf(&p.Builder, format, args...) }

func (p *page) open(title, summary string) {
	p.printf(`<section><h2><button aria-expanded="true">%s <small>%s</small></button></h2><div class="text"><div>`, html.EscapeString(title), summary)
}

func (p *page) close() { p.WriteString("</div></div></section>\n") }

func (p *page) source(file int, name, text string) {
	p.printf("<h3>%s</h3>\n", html.EscapeString(name))
	if text == "" {
		p.WriteString("<p>The file cannot be read.</p>")
		return
	}
	for i, line := range strings.Split(strings.TrimSuffix(text, "\n"), "\n") {
		p.printf(`<div data-line="%d/%d"><i>%[2]d</i>%s</div>`+"\n", file, i+1, html.EscapeString(strings.TrimSuffix(line, "\r")))
	}
}

func indexOrAdd[T comparable](list *[]T, x T) int {
	if !slices.Contains(*list, x) {
		*list = append(*list, x)
	}
	return slices.Index(*list, x)
}

func (p *page) column(c column) {
	count := map[byte]int{}
	for _, e := range c.edits {
		count[e.mark]++
	}
	summary := ""
	if added, removed := count['+'], count['-']; added+removed > 0 {
		summary = fmt.Sprintf("+%d &minus;%d", added, removed)
	}
	p.open(c.title, summary)
	unit, function := strconv.Itoa(indexOrAdd(&p.units, c.unit)), ""
	files := map[string]int{} // by the number that this text gives them
	for _, e := range c.edits {
		if rest, ok := strings.CutPrefix(e.text, "source "); ok && e.mark != '-' {
			number, quoted, _ := strings.Cut(rest, " ")
			name, _ := strconv.Unquote(quoted) // the printer quoted it
			files[number] = indexOrAdd(&p.files, name)
		}
		if startsFunc(e.text) {
			function, _, _ = strings.Cut(e.text, "(")
		}
		if e.mark != '-' {
			p.line(e, files, unit, function)
		}
	}
	p.close()
}

func (p *page) line(e edit, files map[string]int, unit, function string) {
	code, source, line := splitPosition(e.text)
	p.WriteString("<div")
	if e.mark == '+' {
		p.WriteString(` class="new"`)
	}
	if line != "" {
		p.printf(` data-line="%d/%s"`, files[source], line)
	}
	p.printf("><i>%s</i>", line)
	for word := range words(code) {
		text := html.EscapeString(word)
		switch {
		case len(word) > 1 && word[0] == '@':
			p.printf(`<b data-name="%s %s">%[2]s</b>`, unit, text)
		case len(word) > 1 && (word[0] == '%' || word[0] == '$'), isTemp(word):
			p.printf(`<b data-name="%s %s %s">%[3]s</b>`, unit, html.EscapeString(function), text)
		default:
			p.WriteString(text)
		}
	}
	p.WriteString("</div>\n")
}

func isTemp(word string) bool { return len(word) > 1 && word[0] == 'r' && isNumber(word[1:]) }

func isNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

// splitPosition takes the position off a printed line of IR, and returns the numbers of its source and line.
func splitPosition(text string) (code, source, line string) {
	at := strings.LastIndex(text, "  !")
	if at < 0 {
		return text, "", ""
	}
	place, columns, _ := strings.Cut(text[at+len("  !"):], ":")
	source, line, found := strings.Cut(place, "/")
	if !found {
		source, line = "0", place
	}
	if !isNumber(source) || !isNumber(line) || !isNumber(strings.Replace(columns, "-", "", 1)) {
		return text, "", ""
	}
	return text[:at], source, line
}
