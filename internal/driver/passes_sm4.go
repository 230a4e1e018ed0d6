package driver

import (
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/sm4"
)

func sm4Passes() []pass.Pass { return sm4.Passes }
