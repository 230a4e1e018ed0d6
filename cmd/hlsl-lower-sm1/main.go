// Command hlsl-lower-sm1 lowers IR to the registers of shader models 1 to 3.
package main

import "github.com/hlslpipe/hlslpipe/internal/cli"

func main() { cli.Main(cli.LowerSM1) }
