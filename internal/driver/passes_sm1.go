package driver

import "github.com/hlslpipe/hlslpipe/internal/pass"

func sm1Passes() []pass.Pass { return nil }
