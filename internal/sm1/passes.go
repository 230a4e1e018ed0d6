// Package sm1 is the back end for Direct3D 9: shader models 1 to 3, and the Direct3D 9 half of a
// level-9 shader. docs/sm1.md describes its passes, its layout rules and its limits.
package sm1

import (
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/regalloc"
	"github.com/hlslpipe/hlslpipe/internal/sm1/bind"
	"github.com/hlslpipe/hlslpipe/internal/sm1/emit"
	"github.com/hlslpipe/hlslpipe/internal/sm1/isel"
	"github.com/hlslpipe/hlslpipe/internal/sm1/lower"
)

// Passes are the back end's passes. passes.toml orders them.
var Passes = []pass.Pass{
	{Name: "lower-continue", Summary: "turn each continue inside a branch into nested branches",
		Levels: pass.OnSSA, Leaves: pass.ContinuesLowered, Func: lower.Continues},
	{Name: "lower-indexing", Summary: "replace dynamic indices that the profile lacks with selects",
		Levels: pass.OnPaths, Leaves: pass.IndexingLowered, Unit: lower.Indexing},
	{Name: "count-loops", Summary: "give each loop the count that rep needs",
		Levels: pass.OnPaths, Requires: pass.ContinuesLowered, Leaves: pass.LoopsCounted, Func: lower.CountLoops},
	{Name: "lower-paths", Summary: "lay out the interface and turn paths into registers",
		Levels: pass.OnPaths, Requires: pass.Inlined | pass.CopiesSplit | pass.Promoted | pass.Frozen | pass.IndexingLowered,
		Unit: bind.Paths},
	{Name: "use-loop-counter", Summary: "index constants by aL where the index follows the loop",
		Levels: pass.OnOffsets, Func: lower.UseLoopCounter},
	{Name: "select", Summary: "choose Direct3D 9 instructions, with bools and integers as floats",
		Levels: pass.OnOffsets, Requires: pass.LoopsCounted, Leaves: pass.Selected, Guesses: true, Func: isel.Select},
	{Name: "combine", Summary: "merge instructions into mad and modifiers",
		Levels: pass.OnOffsets, Guesses: true, Func: isel.Combine},
	{Name: "fuse-lanes", Summary: "let an instruction write the lanes that a move would repeat",
		Levels: pass.OnOffsets, Guesses: true, Func: isel.FuseLanes},
	{Name: "regroup-slots", Summary: "order sums and products so that they take fewer slots",
		Levels: pass.OnOffsets, Guesses: true, Func: isel.RegroupSlots},
	{Name: "form-coordinates", Summary: "build the operand of a dot or a texture read with one mad",
		Levels: pass.OnOffsets, Guesses: true, Func: isel.FormCoordinates},
	{Name: "form-macros", Summary: "form lrp, pow, nrm and dp2add", Levels: pass.OnOffsets, Guesses: true, Func: isel.FormMacros},
	{Name: "copy-coordinates", Summary: "copy the coordinates that a texture instruction cannot read",
		Levels: pass.OnOffsets, Func: isel.CopyCoordinates},
	{Name: "schedule", Summary: "reorder instructions so that fewer registers are needed",
		Levels: pass.OnOffsets, Guesses: true, Func: regalloc.Schedule},
	{Name: "group-samples", Summary: "order texture reads within the limit on dependent reads",
		Levels: pass.OnOffsets, Func: isel.GroupSamples},
	{Name: "legalize-operands", Summary: "meet the rules on read ports, a0 and loop exits",
		Levels: pass.OnOffsets, Leaves: pass.LegalOperands, Guesses: true, Func: isel.LegalizeOperands},
	{Name: "regalloc", Summary: "assign registers, pack literals and check the profile's limits",
		Levels: pass.OnOffsets, Requires: pass.Selected | pass.LegalOperands, Guesses: true, Unit: emit.Registers},
}
