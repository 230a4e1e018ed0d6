// Package textfile reads text the way editors save it.
package textfile

import (
	"bytes"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode turns UTF-16 with a byte order mark into UTF-8, and drops UTF-8's mark.
// A line that ends in CR alone gets LF in its place.
// Other bytes stay as they are, so that a code page in a comment does no harm.
func Decode(saved []byte) []byte {
	text := toUTF8(saved)
	if bytes.Count(text, []byte("\r")) == bytes.Count(text, []byte("\r\n")) {
		return text
	}
	text = bytes.Clone(text)
	for i, c := range text {
		if c == '\r' && !bytes.HasPrefix(text[i:], []byte("\r\n")) {
			text[i] = '\n'
		}
	}
	return text
}

func toUTF8(saved []byte) []byte {
	if len(saved) > 0 && saved[0] >= 0x80 {
		if text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), saved); err == nil {
			return text
		}
	}
	return saved
}
