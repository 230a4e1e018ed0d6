// Package filecheck is the part of LLVM's FileCheck that our tests use, so that they run with only Go.
package filecheck

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// kind is a directive's suffix.
type kind string

const (
	plain     kind = ""
	next      kind = "-NEXT"
	same      kind = "-SAME"
	empty     kind = "-EMPTY"
	absent    kind = "-NOT"
	unordered kind = "-DAG"
	label     kind = "-LABEL"
)

type directive struct {
	kind    kind
	line    int
	text    string // as written, for messages
	pattern pattern
}

func (d directive) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %s\n%s", d.line, d.text, fmt.Sprintf(format, args...))
}

func parseDirectives(checks string, o *Options) ([]directive, error) {
	finder, err := regexp.Compile(`(?:^|[^\w-])((RUN|COM|` + strings.Join(o.Prefixes, "|") +
		`)(?:(-NEXT|-SAME|-EMPTY|-NOT|-DAG|-LABEL)|-COUNT-([0-9]+))?(\{LITERAL\})?:(.*))`)
	if err != nil {
		return nil, err
	}
	var list []directive
	used := map[string]bool{}
	for i, line := range strings.Split(checks, "\n") {
		m := finder.FindStringSubmatch(line)
		if m == nil || m[2] == "RUN" || m[2] == "COM" {
			continue
		}
		used[m[2]] = true
		d := directive{kind: kind(m[3]), line: i + 1, text: m[1]}
		text := strings.TrimSpace(m[6])
		if (text == "") != (d.kind == empty) {
			return nil, d.errorf("only -EMPTY goes without a pattern, and it must")
		}
		if len(list) == 0 && (d.kind == next || d.kind == same || d.kind == empty) {
			return nil, d.errorf("no directive comes before this one")
		}
		if d.pattern, err = parsePattern(text, d.line, m[5] != ""); err != nil {
			return nil, d.errorf("%v", err)
		}
		d.pattern.wholeLine = d.kind == empty || o.MatchFullLines && d.kind != absent
		count, _ := strconv.Atoi(m[4]) // none means once
		for range max(count, 1) {
			list = append(list, d)
		}
	}
	for _, prefix := range o.Prefixes {
		if !used[prefix] {
			return nil, fmt.Errorf("no directive has the prefix %s", prefix)
		}
	}
	return list, nil
}
