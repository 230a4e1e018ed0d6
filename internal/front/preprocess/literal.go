package preprocess

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// Integer returns the value and the lower-case suffix of an Int or Char token.
// It fails for a malformed number, and wraps one of more than 64 bits.
func (t Token) Integer() (value uint64, suffix string, ok bool) {
	if t.Kind == Char {
		text := t.Unquoted()
		if len(text) != 1 {
			return 0, "", false
		}
		return uint64(text[0]), "", true
	}
	digits, base := strings.TrimRight(t.Text, "uUlL"), uint64(10)
	suffix = strings.ToLower(t.Text[len(digits):])
	switch {
	case len(digits) > 2 && digits[0] == '0' && digits[1]|0x20 == 'x':
		digits, base = digits[2:], 16
	case digits[0] == '0':
		base = 8
	}
	for i := range len(digits) {
		d := digitValue(digits[i])
		if d >= base {
			return 0, "", false
		}
		value = value*base + d
	}
	return value, suffix, suffix == "" || suffix == "u" || suffix == "l" || suffix == "ul" || suffix == "lu"
}

// nonFinite is a number as Microsoft's printf spells it after "1.", with the double that fxc reads it as.
type nonFinite struct {
	name string
	bits uint64
}

var nonFinites = [...]nonFinite{{"#INF", 0x7ff0 << 48}, {"#IND", 0xfff8 << 48}, {"#QNAN", 0x7ffc << 48}, {"#SNAN", 0x7ffc << 48}}

// nonFiniteAt returns the spelling that text starts with. It has no name if there is none.
func nonFiniteAt(text string) nonFinite {
	for _, n := range nonFinites {
		if strings.HasPrefix(text, n.name) {
			return n
		}
	}
	return nonFinite{}
}

// Real returns the value and the lower-case suffix, if any, of a Float token.
func (t Token) Real() (value float64, suffix byte, ok bool) {
	if mark := strings.IndexByte(t.Text, '#'); mark >= 0 {
		return math.Float64frombits(nonFiniteAt(t.Text[mark:]).bits), 0, t.Text[:mark] == "1."
	}
	digits := t.Text
	if last := digits[len(digits)-1]; isLetter(last) {
		digits, suffix = digits[:len(digits)-1], last|0x20
	}
	value, err := strconv.ParseFloat(digits, 64)
	return value, suffix, err == nil || errors.Is(err, strconv.ErrRange)
}

// digitValue returns 16 for what is no hexadecimal digit.
func digitValue(c byte) uint64 {
	switch {
	case isDigit(c):
		return uint64(c - '0')
	case c|0x20 >= 'a' && c|0x20 <= 'f':
		return uint64(c|0x20-'a') + 10
	}
	return 16
}

// Unquoted returns the content of a String or Char token, with its escapes applied.
func (t Token) Unquoted() string {
	text := t.Text[1 : len(t.Text)-1]
	var out strings.Builder
	for {
		before, after, _ := strings.Cut(text, `\`)
		out.WriteString(before)
		if after == "" {
			return out.String()
		}
		text = unescape(&out, after)
	}
}

// unescape writes what follows a backslash, and returns the text after it.
func unescape(out *strings.Builder, text string) string {
	number := func(digits string, base uint64, most int) string {
		var value uint64
		for ; most > 0 && digits != "" && digitValue(digits[0]) < base; most-- {
			value, digits = value*base+digitValue(digits[0]), digits[1:]
		}
		out.WriteByte(byte(value))
		return digits
	}
	c, rest := text[0], text[1:]
	switch named := strings.IndexByte("abfnrtv", c); {
	case c == '\r':
		return strings.TrimPrefix(rest, "\n")
	case c == '\n':
	case named >= 0:
		out.WriteByte("\a\b\f\n\r\t\v"[named])
	case digitValue(c) < 8:
		return number(text, 8, 3)
	case c == 'x' && rest != "" && digitValue(rest[0]) < 16:
		return number(rest, 16, len(rest))
	default:
		out.WriteByte(c)
	}
	return rest
}
