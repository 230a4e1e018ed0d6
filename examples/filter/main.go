// Command filter is a stage of your own in the pipe. It clamps what a pixel shader outputs to [0, 1]:
//
//	hlsl-parse -T ps_5_0 a.hlsl | hlsl-opt | go run ./examples/filter | hlsl-lower-sm4 | hlsl-asm -o a.dxbc
package main

import (
	"io"
	"log"
	"os"

	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/irtext"
)

func main() {
	log.SetFlags(0)
	text, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	module, err := irtext.Parse("<stdin>", text)
	if err != nil {
		log.Fatal(err)
	}
	for _, unit := range module.Units {
		if unit.Target.Stage != ir.Pixel {
			continue
		}
		for _, f := range unit.Funcs {
			clampOutputs(f)
		}
		if err := ir.Verify(unit); err != nil {
			log.Fatal(err)
		}
	}
	if _, err := os.Stdout.Write(irtext.Print(module)); err != nil {
		log.Fatal(err)
	}
}

// clampOutputs puts a sat before each store of floats to an output.
func clampOutputs(f *ir.Func) {
	for in := range f.Body.Walk() {
		if in.Op != ir.Store {
			continue
		}
		place, value := in.Arg(0), in.Arg(1)
		if place.Path.Var.Storage == ir.Output && value.Type().Scalar.In(ir.Floats) {
			f.SetArgs(in, place, ir.Before(in).Op(ir.Sat, value))
		}
	}
}
