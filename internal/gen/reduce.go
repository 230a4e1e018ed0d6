package gen

import (
	"slices"
	"strings"
)

// keepMark ends a line without which the program would compile, but not be well defined.
const keepMark = "// initializes"

// Reduce shrinks a generated program for as long as fails holds, by dropping statements and
// blocks, and by putting a part of an expression in its place. fails must be false for a program
// that does not compile.
func Reduce(source string, fails func(string) bool) string {
	for {
		smaller := unwrapExpressions(dropLines(source, fails), fails)
		if smaller == source {
			return source
		}
		source = smaller
	}
}

func dropLines(source string, fails func(string) bool) string {
	lines := strings.SplitAfter(source, "\n")
	try := func(candidate []string) bool {
		ok := fails(strings.Join(candidate, ""))
		if ok {
			lines = candidate
		}
		return ok
	}
	for i := len(lines) - 1; i >= 0; i-- {
		line, end := strings.TrimSpace(lines[i]), blockEnd(lines, i)
		if line == "" || line[0] == '}' || strings.HasSuffix(line, keepMark) {
			continue
		}
		if !try(slices.Concat(lines[:i], lines[end+1:])) && end > i {
			try(slices.Concat(lines[:i], lines[i+1:end], lines[end+1:]))
		}
	}
	return strings.Join(lines, "")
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
