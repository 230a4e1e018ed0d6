package cli

import (
	"context"

	urfave "github.com/urfave/cli/v2"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/irtext"
)

// Parse is hlsl-parse.
func Parse(e *Env) *urfave.App {
	var source frontFlags
	var outputName string
	parse := func(ctx context.Context, log *diag.Log) ([]output, error) {
		if source.preprocessed != "" {
			return source.preprocess(ctx, log)
		}
		e.expectWork(len(source.request.Source))
		m, err := (&driver.Compilation{Log: log}).Parse(ctx, source.request)
		if err != nil {
			return nil, err
		}
		return []output{{name: outputName, data: irtext.Print(m)}}, nil
	}
	return &urfave.App{
		Name:      "hlsl-parse",
		Usage:     "turn HLSL into IR",
		UsageText: "hlsl-parse -T PROFILE [flags] [FILE]    (flags are fxc's, with / or -)",
		Description: `hlsl-parse -T ps_5_0 -E blur a.hlsl -o a.ir
hlsl-parse -T vs_3_0 -D SKINNED a.hlsl | hlsl-opt | hlsl-lower-sm1 | hlsl-asm -o a.cso`,
		Flags: append(source.flags(), outputOption(&outputName)),
		Action: func(c *urfave.Context) error {
			if err := source.readSource(e, c.Args().Slice()); err != nil {
				return err
			}
			var log diag.Log
			outputs, err := parse(c.Context, &log)
			if source.traceIncludes {
				e.eprintf("%s", &source.trace) // standard output carries the IR
			}
			e.report(log.Messages...)
			if err == nil {
				outputs, err = source.withDepfile(outputs)
			}
			if err != nil {
				return err
			}
			return e.writeOutputs(outputs...)
		},
	}
}
