// Faulty-opt is hlsl-opt with bugs planted in it, for practice. See docs/debugging.md.
package main

import (
	"github.com/hlslpipe/hlslpipe/internal/cli"
	"github.com/hlslpipe/hlslpipe/tests/internal/planted"
)

func main() { cli.Main(planted.Opt) }
