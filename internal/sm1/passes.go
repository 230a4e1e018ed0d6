// Package sm1 is the back end for Direct3D 9: shader models 1 to 3, and the Direct3D 9 half of a
// level-9 shader. docs/sm1.md describes its passes, its layout rules and its limits.
package sm1

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/regalloc"
)

// Passes are the back end's passes. passes.toml orders them.
var Passes = []pass.Pass{
	{Name: "lower-continue", Summary: "turn each continue inside a branch into nested branches", Levels: pass.OnSSA, Func: lowerContinue},
	{Name: "lower-indexing", Summary: "replace dynamic indices that the profile lacks with selects", Levels: pass.OnPaths, Unit: lowerIndexing},
	{Name: "count-loops", Summary: "give each loop the count that rep needs", Levels: pass.OnPaths, Func: countLoops},
	{Name: "lower-paths", Summary: "lay out the interface and turn paths into registers", Levels: pass.OnPaths, Unit: lowerPaths},
	{Name: "use-loop-counter", Summary: "index constants by aL where the index follows the loop", Levels: pass.OnOffsets, Func: useLoopCounter},
	{Name: "select", Summary: "choose Direct3D 9 instructions, with bools and integers as floats", Levels: pass.OnOffsets, Func: selectInstructions},
	{Name: "combine", Summary: "merge instructions into mad, lrp and modifiers", Levels: pass.OnOffsets, Func: combine},
	{Name: "fuse-lanes", Summary: "compute the scaled and shifted lanes of a vector with one mad", Levels: pass.OnOffsets, Func: fuseLanes},
	{Name: "form-macros", Summary: "form pow, nrm and dp2add", Levels: pass.OnOffsets, Func: formMacros},
	{Name: "copy-coordinates", Summary: "copy the coordinates that a texture instruction cannot read", Levels: pass.OnOffsets, Func: copyCoordinates},
	regalloc.Schedule,
	{Name: "group-samples", Summary: "order texture reads within the limit on dependent reads", Levels: pass.OnOffsets, Func: groupSamples},
	{Name: "legalize-operands", Summary: "meet the rules on read ports, a0 and loop exits", Levels: pass.OnOffsets, Func: legalizeOperands},
	{Name: "regalloc", Summary: "assign registers, pack literals and check the profile's limits", Levels: pass.OnOffsets, Unit: allocateRegisters},
}

// fxc's numbers for the back end's errors.
const (
	codeObjectInStruct    diag.Code = 3090
	codeIndexedStore      diag.Code = 3500
	codeOutOfBounds       diag.Code = 3504
	codeUncountedLoop     diag.Code = 3511
	codeSamplerIndex      diag.Code = 3512
	codeBitwise           diag.Code = 3535
	codeInstanceID        diag.Code = 4016
	codeOverlappingSlots  diag.Code = 4500
	codeBadSemantic       diag.Code = 4502
	codeOverlappingOutput diag.Code = 4504
	codeTooManyTemps      diag.Code = 4505
	codeTooManyInputs     diag.Code = 4506
	codeTooManyConstants  diag.Code = 4507
	codeTooManyOutputs    diag.Code = 4508
	codeBadReservation    diag.Code = 4509
	codeTooManySamplers   diag.Code = 4510
	codeDepthNotScalar    diag.Code = 4528
	codeColorNotVector    diag.Code = 4529
	codeNoColor           diag.Code = 4530
	codeNoInstruction     diag.Code = 4532
	codeColorGap          diag.Code = 4538
	codeSamplerMismatch   diag.Code = 4539
	codeOutputNotScalar   diag.Code = 4540
	codeNoPosition        diag.Code = 4541
	codeNoTextures        diag.Code = 4545
	codeSemanticType      diag.Code = 4555
	codeLevel9Input       diag.Code = 4568
	codeLevel9Outputs     diag.Code = 4571
	codeSamplerArrayPair  diag.Code = 4581
	codeLevel9Semantic    diag.Code = 4583
	codeDependentReads    diag.Code = 5426
	codeArithmeticSlots   diag.Code = 5608
	codeAllSlots          diag.Code = 5609
	codeTextureSlots      diag.Code = 5610
	codeVertex1Slots      diag.Code = 5612
	codeVertexSlots       diag.Code = 5615
	codePositionLanes     diag.Code = 5631
)
