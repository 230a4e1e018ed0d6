package cli

import (
	urfave "github.com/urfave/cli/v2"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/driver"
)

// Asm is hlsl-asm.
func Asm(e *Env) *urfave.App {
	var outputName string
	var unchecked bool
	return &urfave.App{
		Name:      "hlsl-asm",
		Usage:     "validate IR with registers and encode it as bytecode",
		UsageText: "hlsl-asm [flags] [FILE]",
		Description: `hlsl-parse -T ps_5_0 a.hlsl | hlsl-opt | hlsl-lower-sm4 | hlsl-asm -o a.dxbc
hlsl-dis a.cso | sed 's/0\.5/0.25/' | hlsl-asm -o b.cso`,
		Flags: []urfave.Flag{
			outputOption(&outputName),
			&option{name: "no-validate", usage: "encode even what breaks the profile's rules", set: enable(&unchecked)},
		},
		Action: func(c *urfave.Context) error {
			in, err := e.readStageInput(c.Args().Slice())
			if err != nil {
				return err
			}
			m, err := driver.ReadIR(in.name, in.data)
			if err != nil {
				return err
			}
			var log diag.Log
			code, err := driver.AssembleByHand(m, unchecked, &log)
			e.report(log.Messages...)
			if err != nil {
				return err
			}
			return e.writeOutputs(output{name: outputName, data: code, binary: true})
		},
	}
}
