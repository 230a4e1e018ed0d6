package driver

import (
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/sm1"
)

func sm1Passes() []pass.Pass { return sm1.Passes }
