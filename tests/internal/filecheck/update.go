package filecheck

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

var (
	leader        = regexp.MustCompile(`(?m)^\s*(\S*)\s*RUN:`)
	irPosition    = regexp.MustCompile(` +![0-9][0-9/:-]*$`)
	numberedValue = regexp.MustCompile(`%[0-9]+`)
	definition    = regexp.MustCompile(`\[\[(\w+):`)
	word          = regexp.MustCompile(`[\w.]+`)
)

// Update returns a test file in which the failing directives of o's one prefix are rewritten from
// input. Those that pass stay, and so does every -NOT, as only a person can say that it no longer holds.
// If none passes, the whole input is spelled out.
func Update(file, input string, o Options) string {
	u := updater{prefix: append(slices.Clip(o.Prefixes), "CHECK")[0], input: strings.ReplaceAll(input, "\r\n", "\n"), options: o}
	u.options.ImplicitNot = nil
	finder := regexp.MustCompile(`^((?:.*?[^\w-])??)` + u.prefix + `(-[A-Z]+)?(-[0-9]+)?(\{LITERAL\})?:(.*)`)
	lines := strings.Split(strings.TrimSuffix(file, "\n"), "\n")
	var checks []check
	for i, line := range lines {
		m := finder.FindStringSubmatch(line)
		if m != nil && kind(m[2]) != absent && !strings.Contains(m[1], "RUN:") && !strings.Contains(m[1], "COM:") {
			checks = append(checks, check{at: i, line: line, leader: m[1], kind: kind(m[2]), literal: m[4], text: m[5]})
		}
	}
	if len(checks) == 0 {
		comment := ";"
		if m := leader.FindStringSubmatch(file); m != nil {
			comment = m[1]
		}
		checks, lines = []check{{at: len(lines), leader: comment + " "}}, append(lines, "")
	}
	u.lines = make([][]string, len(lines))
	if slices.ContainsFunc(checks, func(c check) bool { return u.endOf(c) >= 0 }) {
		for i, c := range checks {
			u.mend(c, checks[i+1:])
		}
	} else {
		u.spellOut(checks[0], u.input, plain)
	}
	for i, line := range lines {
		if !slices.ContainsFunc(checks, func(c check) bool { return c.at == i }) {
			u.lines[i] = []string{line}
		}
	}
	return strings.Join(slices.Concat(u.lines...), "\n") + "\n"
}

// check is a line of a test file that must match something.
type check struct {
	at                          int
	line, leader, literal, text string
	kind                        kind
}

type updater struct {
	prefix, input string
	options       Options
	// lines has, for each line of the file, the directives that stand for it so far.
	lines [][]string
	// matched is the state after those directives.
	matched matcher
}

// try matches one more line after the directives so far, at its place in the file.
func (u *updater) try(at int, line string) (matcher, bool) {
	checks := make([]string, 0, len(u.lines))
	for _, lines := range u.lines[:at] {
		checks = append(checks, strings.Join(lines, "\n"))
	}
	checks = append(append(checks, u.lines[at]...), line)
	m, err := match(strings.Join(checks, "\n"), u.input, u.options)
	return m, err == nil
}

// keep adds the first of some lines that passes, and reports whether one does.
func (u *updater) keep(at int, choices ...string) bool {
	for _, line := range choices {
		if m, ok := u.try(at, line); ok {
			u.lines[at], u.matched = append(u.lines[at], line), m
			return true
		}
	}
	return false
}

// endOf returns the number of the input line in which c matches, however far on, or -1.
func (u *updater) endOf(c check) int {
	m, ok := u.try(c.at, u.prefix+c.literal+":"+c.text)
	if !ok {
		return -1
	}
	return m.lastLine
}

// between returns the input's lines after the last match, and before the one of some number.
func (u *updater) between(end int) []string {
	lines := strings.Split(u.input, "\n")
	return lines[u.matched.lastLine:max(min(end-1, len(lines)), u.matched.lastLine)]
}

// mend keeps c, or puts in its place the line that is most like it. If there is none, c goes.
func (u *updater) mend(c check, later []check) {
	kept := u.keep(c.at, c.line)
	if kept {
		return
	}
	if end := u.endOf(c); end >= 0 && c.kind == next { // lines have come in before it
		u.spellOut(c, strings.Join(u.between(end), "\n"), next)
		u.keep(c.at, c.line, c.leader+u.prefix+c.literal+":"+c.text)
		return
	}
	limit := len(u.input) + 1
	for _, other := range later {
		if end := u.endOf(other); end >= 0 {
			limit = end
			break
		}
	}
	best, most := "", -1
	for _, line := range u.between(limit) {
		if n := sharedWords(line, c.text); n > most && isWorthChecking(line) {
			best, most = line, n
		}
	}
	u.spellOut(c, best, c.kind)
}

func sharedWords(a, b string) int {
	others := word.FindAllString(b, -1)
	return len(slices.DeleteFunc(word.FindAllString(a, -1), func(w string) bool { return !slices.Contains(others, w) }))
}

// isWorthChecking leaves out what changes for no reason.
func isWorthChecking(line string) bool {
	return strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "hlslir ") && !strings.HasPrefix(line, "source ")
}

// spellOut adds directives for some lines of the input in the place of c. The first is of the given kind, if that passes.
func (u *updater) spellOut(c check, text string, first kind) {
	suffix := first
	for line := range strings.Lines(text) {
		if !isWorthChecking(line) {
			continue
		}
		pattern := u.patternFor(line, c)
		spelled := func(k kind) string {
			return strings.TrimRight(fmt.Sprintf("%s%s%s: %s", c.leader, u.prefix, k, pattern), " ")
		}
		u.keep(c.at, spelled(suffix), spelled(plain))
		suffix = next
	}
}

// patternFor leaves out a line's position, and has variables for its numbered values. New ones get
// the names that old defined, which later directives may use.
func (u *updater) patternFor(line string, old check) string {
	line = irPosition.ReplaceAllString(strings.TrimSpace(line), "")
	line = strings.NewReplacer("{{", "{{[{][{]}}", "[[", `{{\[\[}}`).Replace(line)
	bound := map[string]string{}
	maps.Copy(bound, u.matched.variables)
	names := definition.FindAllStringSubmatch(old.text, -1)
	return numberedValue.ReplaceAllStringFunc(line, func(value string) string {
		for _, name := range slices.Sorted(maps.Keys(bound)) {
			if bound[name] == value {
				return "[[" + name + "]]"
			}
		}
		name := fmt.Sprint("V", len(bound))
		if len(names) > 0 && bound[names[0][1]] == "" {
			name, names = names[0][1], names[1:]
		}
		bound[name] = value
		return "[[" + name + ":%[0-9]+]]"
	})
}
