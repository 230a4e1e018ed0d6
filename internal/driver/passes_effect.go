package driver

import "github.com/hlslpipe/hlslpipe/internal/pass"

func effectPasses() []pass.Pass { return nil }
