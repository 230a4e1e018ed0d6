package hlslpipe

import _ "embed"

//go:embed passes.toml
var defaultPasses string

// DefaultPasses returns the built-in passes.toml, which gives the order of every stage's passes.
func DefaultPasses() []byte { return []byte(defaultPasses) }
