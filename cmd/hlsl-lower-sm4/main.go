// Command hlsl-lower-sm4 lowers IR to the registers of shader models 4 to 5.1.
package main

import "github.com/hlslpipe/hlslpipe/internal/cli"

func main() { cli.Main(cli.LowerSM4) }
