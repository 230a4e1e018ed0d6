package cli

import (
	"encoding/json"

	urfave "github.com/urfave/cli/v2"

	"github.com/hlslpipe/hlslpipe"
	"github.com/hlslpipe/hlslpipe/internal/driver"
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
			text, err := describe(in)
			if err != nil {
				return err
			}
			return e.writeOutput(outputName, text)
		},
	}
}

func asIR(code input) ([]byte, error) {
	m, err := driver.Disassemble(code.name, code.data)
	if err != nil {
		return nil, err
	}
	return irtext.Print(m), nil
}

func asListing(code input) ([]byte, error) {
	m, err := driver.Disassemble(code.name, code.data)
	if err != nil {
		return nil, err
	}
	return driver.Listing(m, driver.ListingOptions{})
}

func asJSON(code input) ([]byte, error) {
	// The library's error would not name the file.
	if _, err := driver.Disassemble(code.name, code.data); err != nil {
		return nil, err
	}
	reflection, err := hlslpipe.Reflect(code.data)
	if err != nil {
		return nil, err
	}
	text, err := json.MarshalIndent(reflection, "", "  ")
	return append(text, '\n'), err
}
