// Command hlsl-parse turns HLSL into IR.
package main

import "github.com/hlslpipe/hlslpipe/internal/cli"

func main() { cli.Main(cli.Parse) }
