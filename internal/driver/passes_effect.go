package driver

import (
	"github.com/hlslpipe/hlslpipe/internal/fxlc"
	"github.com/hlslpipe/hlslpipe/internal/pass"
)

func effectPasses() []pass.Pass { return fxlc.Passes }
