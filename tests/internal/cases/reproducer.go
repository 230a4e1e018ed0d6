package cases

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front"
)

var lineDirective = regexp.MustCompile(`(?m)^#line .*\n`)

// Preprocess returns a source that needs no other file and no macro, or nil if the preprocessor refuses it.
func Preprocess(req front.Request) []byte {
	return lineDirective.ReplaceAll(front.Preprocess(req.Input, &diag.Log{}), nil)
}

// Reproducer is a case that went wrong.
type Reproducer struct {
	Case
	// Text is the preprocessed source.
	Text []byte
	Why  error
	// Ours and Theirs are bytecode, where there is any.
	Ours, Theirs []byte
}

var unfitForFileName = regexp.MustCompile(`[^\w.-]`)

// Save writes NAME.hlsl, which ends in its flags and in what went wrong, and NAME.ours and NAME.peer.
func (r Reproducer) Save(dir string) error {
	name := filepath.Join(dir, unfitForFileName.ReplaceAllString(r.Name, "_"))
	why := strings.ReplaceAll(r.Why.Error(), "\n", "\n// ")
	text := fmt.Appendf(nil, "%s\n// FLAGS: %s\n// %s\n", r.Text, strings.Join(r.Arguments(), " "), why)
	err := os.MkdirAll(dir, 0o755)
	for suffix, data := range map[string][]byte{".hlsl": text, ".ours": r.Ours, ".peer": r.Theirs} {
		if data != nil {
			err = errors.Join(err, os.WriteFile(name+suffix, data, 0o644))
		}
	}
	return err
}
