//go:build !windows

package cli

import "io"

// understandsEscapes reports whether a terminal takes ANSI escape sequences.
func understandsEscapes(io.Writer) bool { return true }
