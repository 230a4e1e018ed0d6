package cli

import (
	"encoding/json"

	urfave "github.com/urfave/cli/v2"

	"github.com/hlslpipe/hlslpipe"
	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/irtext"
)

// Dis is hlsl-dis.
func Dis(e *Env) *urfave.App {
	var outputName string
	describe := asIR
	return &urfave.App{
		Name:      "hlsl-dis",
		Usage:     "decode any compiler's bytecode into IR with registers",
		UsageText: "hlsl-dis [flags] [FILE]",
		Description: `hlsl-dis a.dxbc
hlsl-dis --listing a.cso
hlsl-dis --reflect a.dxbc -o a.json`,
		Flags: []urfave.Flag{
			outputOption(&outputName),
			&option{name: "listing", usage: "print a listing in fxc's layout", set: func(string) { describe = asListing }},
			&option{name: "reflect", usage: "print bindings, layouts and signatures as JSON", set: func(string) { describe = asJSON }},
		},
		Action: func(c *urfave.Context) error {
			in, err := e.readStageInput(c.Args().Slice())
			if err != nil {
				return err
			}
			m, err := driver.Disassemble(in.name, in.data) // whose error, unlike the library's, names the file
			if err != nil {
				return err
			}
			text, err := describe(m, in.data)
			if err != nil {
				return err
			}
			return e.writeOutput(outputName, text)
		},
	}
}

func asIR(m *ir.Module, _ []byte) ([]byte, error) { return irtext.Print(m), nil }

func asListing(m *ir.Module, _ []byte) ([]byte, error) {
	return driver.Listing(m, driver.ListingOptions{})
}

func asJSON(_ *ir.Module, code []byte) ([]byte, error) {
	reflection, err := hlslpipe.Reflect(code)
	if err != nil {
		return nil, err
	}
	text, err := json.MarshalIndent(reflection, "", "  ")
	return append(text, '\n'), err
}
