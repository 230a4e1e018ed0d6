// Command hlsl-reduce shrinks an IR file for as long as a command keeps failing on it.
package main

import "github.com/hlslpipe/hlslpipe/internal/cli"

func main() { cli.Main(cli.Reduce) }
