// Package preprocess is HLSL's C preprocessor. It turns a file and its includes into tokens.
package preprocess

import (
	"io/fs"

	"github.com/hlslpipe/hlslpipe/internal/work"
)

// Define is a macro from the command line. Its Name may have parameters: "SQ(x)".
type Define struct {
	Name, Value string
}

// FileSystem is where includes come from. Its paths are cleaned and use forward slashes, but may
// be absolute or start with "..".
type FileSystem interface {
	ReadFile(path string) ([]byte, error)
	// ReadDir serves only to find a file whose name was written in the wrong letter case.
	ReadDir(path string) ([]fs.DirEntry, error)
}

// Input is a main file and all that decides what it expands to.
type Input struct {
	// Name is shown in messages. Includes are first looked for beside it.
	Name string
	// Source is the file as saved: UTF-8, UTF-16 or a code page.
	Source  []byte
	Defines []Define
	// Files may be nil, and then no include is found.
	Files       FileSystem
	IncludeDirs []string
	// OnInclude, if set, is told of each include: its name as written, and the path that was read.
	OnInclude func(written, path string)
	// Meter may be nil. Whoever sets it must catch its aborts.
	Meter *work.Meter
}
