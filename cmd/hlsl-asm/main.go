// Command hlsl-asm validates IR with registers and encodes it as bytecode.
package main

import "github.com/hlslpipe/hlslpipe/internal/cli"

func main() { cli.Main(cli.Asm) }
