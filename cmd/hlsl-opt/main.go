// Command hlsl-opt runs passes on IR of any level.
package main

import "github.com/hlslpipe/hlslpipe/internal/cli"

func main() { cli.Main(cli.Opt) }
