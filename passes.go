package hlslpipe

import (
	"embed"
	"io/fs"
)

//go:embed passes/*.toml
var passFiles embed.FS

// DefaultPasses returns the built-in passes.toml, which gives the order of every stage's passes.
func DefaultPasses() []byte {
	var text []byte
	names, _ := fs.Glob(passFiles, "passes/*.toml") // the pattern is well formed
	for _, name := range names {
		part, _ := passFiles.ReadFile(name) // embedded files can be read
		text = append(append(text, part...), '\n')
	}
	return text
}
