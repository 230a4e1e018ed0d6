package cli

import (
	urfave "github.com/urfave/cli/v2"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/pass"
)

// debugFlags are the flags that watch passes.
type debugFlags struct{}

func (*debugFlags) flags() []urfave.Flag { return nil }

// run runs a stage under the flags. The caller prints the log.
func (*debugFlags) run(_ *Env, _ *pass.Config, log *diag.Log, stage func(pass.Observer, *diag.Log) error) error {
	return stage(nil, log)
}
