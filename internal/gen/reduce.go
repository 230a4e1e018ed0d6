package gen

import (
	"regexp"
	"slices"
	"strings"
)

// keepMark ends a line without which the program would compile, but not be well defined.
const keepMark = "// initializes"

// Reduce shrinks a generated program for as long as fails holds, by dropping statements and
// blocks, and by putting a uniform or a part of an expression in its place. fails must be false for
// a program that does not compile.
func Reduce(source string, fails func(string) bool) string {
	tried := map[string]bool{} // later rounds repeat many candidates
	failsOnce := func(candidate string) bool {
		if tried[candidate] {
			return false
		}
		tried[candidate] = true
		return fails(candidate)
	}
	for _, run := range []int{16, 4} {
		source = dropStatements(source, run, failsOnce)
	}
	for {
		smaller := dropStatements(source, 1, failsOnce)
		smaller = unwrapExpressions(replaceValues(smaller, failsOnce), failsOnce)
		if smaller == source {
			return source
		}
		source = smaller
	}
}

func mayDrop(line string) bool {
	line = strings.TrimSpace(line)
	return line != "" && line[0] != '}' && !strings.HasSuffix(line, keepMark)
}

// dropStatements tries to do without runs of statements, from the last to the first, and without what
// encloses a block.
func dropStatements(source string, run int, fails func(string) bool) string {
	lines := strings.SplitAfter(source, "\n")
	try := func(candidate []string) bool {
		ok := fails(strings.Join(candidate, ""))
		if ok {
			lines = candidate
		}
		return ok
	}
	for i := len(lines) - 1; i >= 0; i -= run {
		if !mayDrop(lines[i]) {
			continue
		}
		end := blockEnd(lines, i)
		for n := 1; n < run && end+1 < len(lines) && mayDrop(lines[end+1]); n++ {
			end = blockEnd(lines, end+1)
		}
		dropped := try(slices.Concat(lines[:i], lines[end+1:]))
		if !dropped && run == 1 && end > i {
			try(slices.Concat(lines[:i], lines[i+1:end], lines[end+1:]))
		}
	}
	return strings.Join(lines, "")
}

// longValue matches what a statement assigns or returns, unless that is short already.
var longValue = regexp.MustCompile(`(?:[^=!<>]= |return )([^;{\n]{12,});`)

// replaceValues tries a uniform in the place of each long value.
func replaceValues(source string, fails func(string) bool) string {
	for _, at := range slices.Backward(longValue.FindAllStringSubmatchIndex(source, -1)) {
		if candidate := source[:at[2]] + "params.x" + source[at[3]:]; fails(candidate) {
			source = candidate
		}
	}
	return source
}

// blockEnd returns the line that closes what a line opens, which may be itself.
func blockEnd(lines []string, first int) int {
	depth := 0
	for i := first; i < len(lines); i++ {
		if depth += strings.Count(lines[i], "{") - strings.Count(lines[i], "}"); depth <= 0 {
			return i
		}
	}
	return first
}

// unwrapExpressions tries each operand of each parenthesised expression or call in its place.
// That may drop the clamp of an index, so fails must also be false where a run is undefined.
func unwrapExpressions(source string, fails func(string) bool) string {
	for open := 0; open < len(source); open++ {
		if source[open] != '(' {
			continue
		}
		start := strings.LastIndexFunc(source[:open], func(r rune) bool { return !isNamePart(r) }) + 1
		operands, end := splitOperands(source, open)
		if isHeader := strings.HasPrefix(source[end:], " {"); isHeader {
			continue
		}
		for _, operand := range operands {
			if candidate := source[:start] + operand + source[end:]; fails(candidate) {
				source, open = candidate, start-1
				break
			}
		}
	}
	return source
}

func isNamePart(r rune) bool {
	return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '_'
}

// splitOperands returns the words between a parenthesis and its match, operators aside, and the
// offset after the match.
func splitOperands(source string, open int) (operands []string, end int) {
	depth, start := 0, open+1
	for i := open; i < len(source); i++ {
		c := source[i]
		if depth == 1 && strings.IndexByte(" ,)", c) >= 0 {
			if word := source[start:i]; strings.ContainsFunc(word, isNamePart) {
				operands = append(operands, word)
			}
			start = i + 1
		}
		switch c {
		case '(', '[':
			depth++
		case ')', ']':
			if depth--; depth == 0 {
				return operands, i + 1
			}
		}
	}
	return nil, len(source)
}
