// Package front turns HLSL into IR: it preprocesses, parses, checks and generates.
package front

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/preprocess"
	"github.com/hlslpipe/hlslpipe/ir"
)

// The preprocessor's inputs, named here so that callers need one import.
type (
	Input      = preprocess.Input
	Define     = preprocess.Define
	FileSystem = preprocess.FileSystem
)

// Request is one compilation.
type Request struct {
	Input
	// Target is a profile that target.Lookup accepted.
	Target ir.Target
	// Entry names the entry point, or for a rootsig profile the macro. Effects have none.
	Entry   string
	Options ir.Options
}

// Compile returns the IR for a request, or nil once log has an error.
// Warnings stay warnings: the caller applies Options.WarningsAreErrors.
func Compile(req Request, log *diag.Log) *ir.Module {
	log.Errorf(diag.NoCode, diag.Pos{}, "%s: HLSL input is not supported", req.Name)
	return nil
}

// Preprocess returns the expanded text, as fxc's /P writes it, or nil once log has an error.
func Preprocess(in Input, log *diag.Log) []byte {
	log.Errorf(diag.NoCode, diag.Pos{}, "%s: HLSL input is not supported", in.Name)
	return nil
}
