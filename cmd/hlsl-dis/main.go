// Command hlsl-dis decodes bytecode into IR with registers.
package main

import "github.com/hlslpipe/hlslpipe/internal/cli"

func main() { cli.Main(cli.Dis) }
