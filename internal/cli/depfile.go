package cli

import (
	"fmt"
	"strings"
)

// makeRule says, as make and ninja both read it, that target is built from the sources.
func makeRule(target string, sources []string) ([]byte, error) {
	var rule []byte
	seen := make(map[string]bool, len(sources))
	for i, path := range append([]string{target}, sources...) {
		switch {
		case strings.ContainsAny(path, "\r\n"):
			return nil, fmt.Errorf("a dependency file cannot name %q, which holds a line break", path)
		case i == 0:
			rule = append(appendMakePath(rule, path), ':')
		case !seen[path]:
			seen[path] = true
			rule = appendMakePath(append(rule, " \\\n  "...), path)
		}
	}
	return append(rule, '\n'), nil
}

func appendMakePath(rule []byte, path string) []byte {
	backslashes := 0
	for i, c := range []byte(path) {
		switch isDrive := i == 1 && strings.IndexAny(path[i+1:], `/\`) == 0; {
		case c == ' ' || c == '\t':
			rule = append(rule, strings.Repeat(`\`, backslashes+1)...)
		case c == '#', c == ':' && !isDrive:
			rule = append(rule, '\\')
		case c == '$':
			rule = append(rule, '$')
		}
		rule = append(rule, c)
		if backslashes++; c != '\\' {
			backslashes = 0
		}
	}
	return rule
}
