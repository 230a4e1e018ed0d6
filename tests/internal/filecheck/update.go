package filecheck

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	leader        = regexp.MustCompile(`(?m)^\s*(\S*)\s*RUN:`)
	irPosition    = regexp.MustCompile(` +![0-9][0-9/:-]*$`)
	numberedValue = regexp.MustCompile(`%[0-9]+`)
)

// Update returns a test file in which the directives of one prefix spell out input, line by line.
// They stand where the first old one stood, or else at the end.
func Update(file, prefix, input string) string {
	comment := ";"
	if m := leader.FindStringSubmatch(file); m != nil {
		comment = m[1]
	}
	old := regexp.MustCompile(`^\s*` + regexp.QuoteMeta(comment) + `\s*` + prefix + `(-NEXT|-SAME|-EMPTY|-NOT|-DAG|-LABEL|-COUNT-[0-9]+)?:`)
	lines := strings.Split(strings.TrimSuffix(file, "\n"), "\n")
	at := slices.IndexFunc(lines, old.MatchString)
	if at < 0 {
		at = len(lines)
	}
	lines = slices.Insert(slices.DeleteFunc(lines, old.MatchString), at, directivesFor(input, comment, prefix)...)
	return strings.Join(lines, "\n") + "\n"
}

// directivesFor leaves out what changes for no reason: the IR's header, positions and value numbers.
func directivesFor(input, comment, prefix string) []string {
	var lines []string
	var defined []string
	suffix := plain
	for line := range strings.Lines(input) {
		line = irPosition.ReplaceAllString(strings.TrimRight(line, " \r\n"), "")
		if line == "" || strings.HasPrefix(line, "hlslir ") || strings.HasPrefix(line, "source ") {
			suffix = plain
			continue
		}
		line = strings.NewReplacer("{{", "{{[{][{]}}", "[[", `{{\[\[}}`).Replace(line)
		if strings.Contains(line, "func @") {
			defined = nil
		}
		line = numberedValue.ReplaceAllStringFunc(line, func(value string) string {
			if at := slices.Index(defined, value); at >= 0 {
				return fmt.Sprintf("[[V%d]]", at)
			}
			defined = append(defined, value)
			return fmt.Sprintf("[[V%d:%%[0-9]+]]", len(defined)-1)
		})
		directive := fmt.Sprintf("%s %-*s %s", comment, len(prefix+string(next))+1, prefix+string(suffix)+":", line)
		lines, suffix = append(lines, strings.TrimSpace(directive)), next
	}
	return lines
}
