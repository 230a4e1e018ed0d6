package filecheck

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// Options are FileCheck's flags.
type Options struct {
	Prefixes         []string
	ImplicitNot      []string
	Variables        map[string]string
	MatchFullLines   bool
	StrictWhitespace bool
	AllowEmpty       bool
}

var blanks = regexp.MustCompile(`[ \t]+`)

// Check matches input against the directives in checks.
func Check(checks, input string, o Options) error {
	_, err := match(checks, input, o)
	return err
}

func match(checks, input string, o Options) (matcher, error) {
	if input == "" && !o.AllowEmpty {
		return matcher{}, errors.New("the input is empty")
	}
	if o.Prefixes == nil {
		o.Prefixes = []string{"CHECK"}
	}
	canonical := func(text string) string {
		if !o.StrictWhitespace {
			text = blanks.ReplaceAllString(text, " ")
		}
		return strings.ReplaceAll(text, "\r\n", "\n")
	}
	list, err := parseDirectives(canonical(checks), &o)
	if err != nil {
		return matcher{}, err
	}
	m := matcher{input: canonical(input), variables: map[string]string{}}
	maps.Copy(m.variables, o.Variables)
	for _, text := range o.ImplicitNot {
		d := directive{kind: absent, text: "--implicit-check-not=" + text}
		if d.pattern, err = parsePattern(text, 0, false); err != nil {
			return m, d.errorf("%v", err)
		}
		m.implicit = append(m.implicit, d)
	}
	err = m.matchRegions(list)
	return m, err
}

type matcher struct {
	input     string
	variables map[string]string
	implicit  []directive

	rest    span        // what is left of the region
	pending []directive // the -NOTs that wait for the next match
	// lastLine is the number of the input line in which the last match ended.
	lastLine int
}

// matchRegions finds the labels first. What stands between two matches only between them.
func (m *matcher) matchRegions(list []directive) error {
	for {
		m.rest.end = len(m.input)
		at := slices.IndexFunc(list, func(d directive) bool { return d.kind == label })
		if at < 0 {
			return m.matchRegion(list)
		}
		found, err := m.expect(list[at], m.rest)
		if err != nil {
			return err
		}
		m.rest.end = found.end
		if err := m.matchRegion(list[:at+1]); err != nil {
			return err
		}
		list, m.rest.start = list[at+1:], found.end
	}
}

func (m *matcher) matchRegion(list []directive) error {
	m.pending = slices.Clone(m.implicit)
	for len(list) > 0 {
		var err error
		taken := 1
		switch d := list[0]; d.kind {
		case absent:
			m.pending = append(m.pending, d)
		case unordered:
			for taken < len(list) && list[taken].kind == unordered {
				taken++
			}
			err = m.matchUnordered(list[:taken])
		default:
			err = m.matchOrdered(d)
		}
		if err != nil {
			return err
		}
		list = list[taken:]
	}
	return m.advance(span{m.rest.end, m.rest.end})
}

func (m *matcher) matchOrdered(d directive) error {
	within := m.rest
	if d.kind == empty {
		within.start = min(within.start+strings.IndexByte(m.input[within.start:]+"\n", '\n')+1, within.end)
	}
	found, err := m.expect(d, within)
	if err != nil {
		return err
	}
	switch lines := strings.Count(m.input[m.rest.start:found.start], "\n"); {
	case (d.kind == next || d.kind == empty) && lines != 1, d.kind == same && lines != 0:
		return d.errorf("found %d lines after the previous match, in input line %d", lines, m.lineOf(found.start))
	}
	m.lastLine = m.lineOf(found.end)
	err = m.advance(found)
	m.pending = slices.Clone(m.implicit)
	return err
}

// matchUnordered matches a group of -DAGs, of which no two may overlap.
func (m *matcher) matchUnordered(group []directive) error {
	var taken []span
	whole := span{m.rest.end, m.rest.start}
	for _, d := range group {
		for within := m.rest; ; {
			found, err := m.expect(d, within)
			if err != nil {
				return err
			}
			clash := slices.IndexFunc(taken, func(s span) bool { return found.start < s.end && s.start < found.end })
			if clash < 0 {
				taken, whole = append(taken, found), span{min(whole.start, found.start), max(whole.end, found.end)}
				break
			}
			within.start = taken[clash].end
		}
	}
	m.lastLine = m.lineOf(whole.end)
	return m.advance(whole)
}

// advance moves past a match, once the pending -NOTs are seen to be missing before it.
func (m *matcher) advance(match span) error {
	for _, d := range m.pending {
		found, ok, err := d.pattern.find(m.input, span{m.rest.start, match.start}, m.variables)
		if err != nil {
			return d.errorf("%v", err)
		} else if ok {
			return d.errorf("found in input line %d", m.lineOf(found.start))
		}
	}
	m.pending, m.rest.start = nil, match.end
	return nil
}

func (m *matcher) expect(d directive, within span) (span, error) {
	found, ok, err := d.pattern.find(m.input, within, m.variables)
	if err != nil {
		return found, d.errorf("%v", err)
	} else if !ok {
		return found, d.errorf("not found in input lines %d to %d", m.lineOf(within.start), m.lineOf(within.end))
	}
	return found, nil
}

func (m *matcher) lineOf(offset int) int { return strings.Count(m.input[:offset], "\n") + 1 }
