// Command hlsl-fxc compiles HLSL to Direct3D bytecode, with fxc's command line.
package main

import "github.com/hlslpipe/hlslpipe/internal/cli"

func main() { cli.Main(cli.Fxc) }
