package cli

import (
	urfave "github.com/urfave/cli/v2"

	"github.com/hlslpipe/hlslpipe/internal/front"
)

// ReadRequest is a tool that only reads fxc's flags and the source, for programs that drive the stages themselves.
func ReadRequest(to *front.Request) Tool {
	return func(e *Env) *urfave.App {
		var source frontFlags
		return &urfave.App{
			Name:  "hlsl-parse",
			Flags: source.flags(),
			Action: func(c *urfave.Context) error {
				err := source.readSource(e, c.Args().Slice())
				*to = source.request
				return err
			},
		}
	}
}
