package driver

import "github.com/hlslpipe/hlslpipe/internal/pass"

func sm4Passes() []pass.Pass { return nil }
