package cli

import (
	urfave "github.com/urfave/cli/v2"

	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/irtext"
)

// Dis is hlsl-dis.
func Dis(e *Env) *urfave.App {
	var outputName string
	var listing bool
	return &urfave.App{
		Name:      "hlsl-dis",
		Usage:     "decode any compiler's bytecode into IR with registers",
		UsageText: "hlsl-dis [flags] [FILE]",
		Description: `hlsl-dis a.dxbc
hlsl-dis --listing a.cso
hlsl-dis --reflect a.dxbc -o a.json`,
		Flags: []urfave.Flag{
			outputOption(&outputName),
			&option{name: "listing", usage: "print a listing in fxc's layout", set: enable(&listing)},
		},
		Action: func(c *urfave.Context) error {
			in, err := e.readStageInput(c.Args().Slice())
			if err != nil {
				return err
			}
			m, err := driver.Disassemble(in.name, in.data)
			if err != nil {
				return err
			}
			var text []byte
			if listing {
				text, err = driver.Listing(m)
			} else {
				text = irtext.Print(m)
			}
			if err != nil {
				return err
			}
			return e.writeOutput(outputName, text)
		},
	}
}
