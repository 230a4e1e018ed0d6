// Package fxlc is the back end for the code that an effect runs on the CPU: the expressions of
// states, and the preshaders of fx_2_0. docs/effects.md describes both.
package fxlc

import "github.com/hlslpipe/hlslpipe/internal/pass"

// Passes are the back end's passes. passes.toml orders them.
var Passes = []pass.Pass{
	{Name: "extract-preshader", Summary: "move arithmetic on uniforms alone out of an fx_2_0 shader", Levels: pass.OnPaths, Unit: extractPreshader},
	{Name: "lower-expression", Summary: "turn an effect's expression or preshader into fxlc code",
		Levels: pass.OnPaths, Requires: pass.Inlined | pass.CopiesSplit | pass.Frozen, Unit: lowerExpression},
}
