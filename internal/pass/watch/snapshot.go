package watch

import (
	"bytes"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/interp"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/irtext"
)

// snapshot is a unit at one moment.
type snapshot struct {
	unit *ir.Unit
	// text holds the unit, at index, with the units that its passes look at.
	text  []byte
	index int
	// lines is the unit alone, with lasting value numbers; nil unless changes are shown.
	lines   []string
	program *interp.Program // a copy that can run, once loaded
}

// printAlone leaves out the parts of a unit.
func printAlone(u *ir.Unit) []byte { return irtext.Print(&ir.Module{Units: []*ir.Unit{u}}) }

func newSnapshot(u *ir.Unit) *snapshot {
	top := u
	if u.Level9 && u.Owner != nil { // a half is lowered and run against the interface of its owner
		top = u.Owner
	}
	m := ir.NewModule(top)
	return &snapshot{unit: u, text: irtext.Print(m), index: slices.Index(m.Units, u)}
}

// snapshot returns the unit as it is now.
func (w *Watcher) snapshot(u *ir.Unit) *snapshot {
	if w.current != nil && w.current.unit == u {
		return w.current
	}
	w.current = newSnapshot(u)
	if w.opts.PrintChanged || w.opts.Page {
		w.current.lines = w.numbers.print(u)
	}
	if w.opts.Page && (len(w.columns) == 0 || w.columns[len(w.columns)-1].unit != u) {
		w.columns = append(w.columns, column{"input, " + u.Target.String(), u, diff(w.current.lines, w.current.lines)})
	}
	return w.current
}

func (s *snapshot) parse() (*ir.Module, error) { return irtext.Parse("<saved IR>", s.text) }

func (s *snapshot) load() (*interp.Program, error) {
	if s.program != nil {
		return s.program, nil
	}
	m, err := s.parse()
	if err == nil {
		s.program, err = interp.Load(m, m.Units[s.index])
	}
	return s.program, err
}

// valueNumbers gives each value a number for its whole life. The printer's numbers close up
// after every removal, which would make each later line of a diff differ.
type valueNumbers struct {
	of   map[*ir.Value]int
	next map[*ir.Func]int
}

// inPrintedOrder returns the lasting numbers of the values that the printer numbers.
func (n *valueNumbers) inPrintedOrder(f *ir.Func) (numbers []int) {
	add := func(values ...*ir.Value) {
		for _, v := range values {
			if v == nil || v.Name != "" {
				continue
			}
			if _, known := n.of[v]; !known {
				n.of[v] = n.next[f]
				n.next[f]++
			}
			numbers = append(numbers, n.of[v])
		}
	}
	for _, p := range f.Params {
		add(p.Value)
	}
	for in := range f.Body.Walk() {
		add(in.Results...)
		for _, b := range in.Blocks {
			add(b.Params...)
		}
	}
	return numbers
}

func (n *valueNumbers) print(u *ir.Unit) []string {
	var lines []string
	var numbers []int
	funcs := u.Funcs
	for line := range bytes.Lines(printAlone(u)) {
		text := strings.TrimSuffix(string(line), "\n")
		if startsFunc(text) && len(funcs) > 0 {
			numbers, funcs = n.inPrintedOrder(funcs[0]), funcs[1:]
		}
		var renumbered strings.Builder
		for word := range words(text) {
			if i, err := strconv.Atoi(word[1:]); word[0] == '%' && err == nil && i < len(numbers) {
				word = "%" + strconv.Itoa(numbers[i])
			}
			renumbered.WriteString(word)
		}
		lines = append(lines, renumbered.String())
	}
	return lines
}

func startsFunc(line string) bool {
	return strings.HasPrefix(strings.TrimPrefix(strings.TrimPrefix(line, "entry "), "patch "), "func @")
}

// words cuts a line of IR into names with their sigils, quoted strings, and single other bytes.
func words(line string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line != "" {
			n := 0
			if strings.IndexByte("%@$", line[0]) >= 0 {
				n++
			}
			if quoted, err := strconv.QuotedPrefix(line[n:]); err == nil {
				n += len(quoted)
			}
			for n < len(line) && isNameByte(line[n]) {
				n++
			}
			if n = max(n, 1); !yield(line[:n]) {
				return
			}
			line = line[n:]
		}
	}
}

func isNameByte(c byte) bool {
	return c == '_' || c == '#' || c >= 0x80 || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

// InstrLines returns the printed line of each instruction of a unit, without its indentation.
func InstrLines(u *ir.Unit) (map[*ir.Instr]string, error) {
	lines := strings.Split(string(irtext.Print(ir.NewModule(u))), "\n")
	// Without positions of its own, parsed IR points at its lines.
	bare := make([]string, len(lines))
	for i, line := range lines {
		bare[i], _, _ = splitPosition(line)
	}
	m, err := irtext.Parse("<printed IR>", []byte(strings.Join(bare, "\n")))
	if err != nil {
		return nil, err
	}
	text := map[*ir.Instr]string{}
	for i, f := range u.Funcs {
		parsed := slices.Collect(m.Units[0].Funcs[i].Body.Walk())
		for in := range f.Body.Walk() {
			if line := parsed[in.ID].Pos.Line; line > 0 {
				text[in] = strings.TrimSpace(lines[line-1])
			}
		}
	}
	return text, nil
}
