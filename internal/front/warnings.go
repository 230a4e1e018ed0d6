package front

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/preprocess"
	"github.com/hlslpipe/hlslpipe/ir"
)

// fxc gives these warnings while it reads the source, so a #pragma warning holds for them from its line.
// It gives all others afterwards, when the last pragma holds.
var (
	preprocessorWarnings = []diag.Code{diag.MacroRedefined, diag.UnknownPragma}
	parserWarnings       = []diag.Code{
		diag.Truncation, diag.PrecisionLoss, diag.SignMismatch, diag.SuspectComma, diag.ConstUniform, diag.LoopVariableClash,
	}
)

// keepTreatments notes in the options what the pragmas have made of the warnings of later stages.
func keepTreatments(source *preprocess.Result, options *ir.Options) {
	for _, code := range source.TreatedWarnings() {
		if slices.Contains(preprocessorWarnings, code) || slices.Contains(parserWarnings, code) {
			continue
		}
		switch source.TreatmentAt(code, len(source.Tokens)) {
		case preprocess.Silenced:
			options.Silenced = append(slices.Clip(options.Silenced), uint16(code))
		case preprocess.Promoted:
			options.Promoted = append(slices.Clip(options.Promoted), uint16(code))
		}
	}
}

// applyPragmas drops the warnings that #pragma warning disabled, and makes errors of those that it promoted.
// The preprocessor has seen to its own.
func applyPragmas(source *preprocess.Result, log *diag.Log) {
	if len(log.Messages) == 0 || len(source.TreatedWarnings()) == 0 {
		return
	}
	tokenOn := tokensByLine(source.Tokens)
	shown := map[diag.Code]bool{}
	var settled diag.Log
	for _, m := range log.Messages {
		if m.Severity != diag.Warning || slices.Contains(preprocessorWarnings, m.Code) {
			settled.Add(m)
			continue
		}
		token, isFound := tokenOn[lineOf(m.Pos)]
		if !isFound || !slices.Contains(parserWarnings, m.Code) {
			token = len(source.Tokens)
		}
		switch source.TreatmentAt(m.Code, token) {
		case preprocess.Silenced:
			continue
		case preprocess.Promoted:
			m.Severity = diag.Error
		case preprocess.ShownOnce:
			if shown[m.Code] {
				continue
			}
			shown[m.Code] = true
		}
		settled.Add(m)
	}
	*log = settled
}

func lineOf(pos diag.Pos) diag.Pos { return diag.Pos{File: pos.File, Line: pos.Line} }

// tokensByLine gives the first token of each line.
func tokensByLine(tokens []preprocess.Token) map[diag.Pos]int {
	first := map[diag.Pos]int{}
	for i, t := range slices.Backward(tokens) {
		first[lineOf(t.Pos)] = i
	}
	return first
}
