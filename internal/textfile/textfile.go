// Package textfile reads text the way editors save it.
package textfile

import (
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode turns UTF-16 with a byte order mark into UTF-8, and drops UTF-8's mark.
// Other bytes stay as they are, so that a code page in a comment does no harm.
func Decode(saved []byte) []byte {
	if len(saved) > 0 && saved[0] >= 0x80 {
		if text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), saved); err == nil {
			return text
		}
	}
	return saved
}
