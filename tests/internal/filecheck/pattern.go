package filecheck

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"strconv"
	"strings"
)

// pattern is text with {{regex}}, [[NAME:regex]] and [[NAME]] in it.
type pattern struct {
	pieces    []piece
	wholeLine bool
}

// piece is a regex, a variable's use, or with both fields its definition.
type piece struct {
	regex, variable string
}

var (
	variableName = regexp.MustCompile(`^\$?[A-Za-z_]\w*$`)
	lineNumber   = regexp.MustCompile(`^#?@LINE([+-][0-9]+)?$`)
)

func parsePattern(text string, line int, literal bool) (pattern, error) {
	var p pattern
	for text != "" {
		var part piece
		end := 1
		switch {
		case !literal && strings.HasPrefix(text, "{{"):
			body, _, closed := strings.Cut(text[2:], "}}")
			if !closed {
				return p, fmt.Errorf("{{ is not closed")
			}
			part.regex, end = "("+body+")", len(body)+4
		case !literal && strings.HasPrefix(text, "[[") && !strings.HasPrefix(text, "[[["):
			var err error
			if part, end, err = parseVariable(text, line); err != nil {
				return p, err
			}
		default:
			if n := strings.IndexAny(text[1:], "{["); n >= 0 {
				end += n
			} else {
				end = len(text)
			}
			part.regex = regexp.QuoteMeta(text[:end])
		}
		p.pieces, text = append(p.pieces, part), text[end:]
	}
	return p, nil
}

// parseVariable reads the [[...]] that starts text, in which brackets may nest.
func parseVariable(text string, line int) (part piece, end int, err error) {
	depth := 0
	for end = 2; depth > 0 || !strings.HasPrefix(text[end:], "]]"); end++ {
		switch {
		case end+2 >= len(text):
			return part, 0, fmt.Errorf("[[ is not closed")
		case text[end] == '\\':
			end++
		case text[end] == '[':
			depth++
		case text[end] == ']':
			depth--
		}
	}
	body := text[2:end]
	if m := lineNumber.FindStringSubmatch(body); m != nil {
		offset, _ := strconv.Atoi(m[1]) // none means zero
		return piece{regex: strconv.Itoa(line + offset)}, end + 2, nil
	}
	part.variable, part.regex, _ = strings.Cut(body, ":")
	if !variableName.MatchString(part.variable) {
		return part, 0, fmt.Errorf("%q is not a variable's name", part.variable)
	}
	return part, end + 2, nil
}

// span is a range of the input.
type span struct{ start, end int }

// capture ties a group of the regex to a variable.
type capture struct {
	group    int
	variable string
	repeats  bool // it must equal the definition earlier in the pattern
}

func (p pattern) compile(variables map[string]string) (*regexp.Regexp, []capture, error) {
	var source string
	var captures []capture
	groups, definedHere := 0, map[string]string{}
	for _, part := range p.pieces {
		regex := cmp.Or(part.regex, definedHere[part.variable])
		if regex == "" {
			value, ok := variables[part.variable]
			if !ok {
				return nil, nil, fmt.Errorf("variable %s is not defined", part.variable)
			}
			source += regexp.QuoteMeta(value)
			continue
		}
		if part.variable != "" {
			captures = append(captures, capture{groups + 1, part.variable, part.regex == ""})
			definedHere[part.variable] = regex
			regex = "(" + regex + ")"
		}
		if strings.Contains(regex, "(") {
			alone, err := regexp.CompilePOSIX(regex)
			if err != nil {
				return nil, nil, err
			}
			groups += alone.NumSubexp()
		}
		source += regex
	}
	if p.wholeLine {
		source = "^ *" + source + " *$"
	}
	re, err := regexp.CompilePOSIX(source)
	return re, captures, err
}

// find returns the first match within a span of the input, and defines the pattern's variables.
func (p pattern) find(input string, within span, variables map[string]string) (span, bool, error) {
	re, captures, err := p.compile(variables)
	if err != nil {
		return span{}, false, err
	}
	// Go's regexes have no back references, so a match whose repeats differ is passed over.
	for from := within.start; from <= within.end; {
		text := input[from:within.end]
		m := re.FindStringSubmatchIndex(text)
		if m == nil {
			break
		}
		values, consistent := map[string]string{}, true
		for _, c := range captures {
			value := text[m[2*c.group]:m[2*c.group+1]]
			consistent = consistent && (!c.repeats || values[c.variable] == value)
			values[c.variable] = value
		}
		if consistent {
			maps.Copy(variables, values)
			return span{from + m[0], from + m[1]}, true, nil
		}
		from += m[0] + 1
	}
	return span{}, false, nil
}
