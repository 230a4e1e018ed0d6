package driver

import (
	"github.com/hlslpipe/hlslpipe/internal/opt"
	"github.com/hlslpipe/hlslpipe/internal/pass"
)

func optPasses() []pass.Pass { return opt.Passes }
