// Command hlsl-run interprets IR of any level, or bytecode, and prints its outputs.
package main

import "github.com/hlslpipe/hlslpipe/internal/cli"

func main() { cli.Main(cli.Run) }
