// Package sm4 is the back end for shader models 4 to 5.1. docs/sm4.md describes its passes.
package sm4

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/regalloc"
	"github.com/hlslpipe/hlslpipe/internal/sm4/bind"
	"github.com/hlslpipe/hlslpipe/internal/sm4/emit"
	"github.com/hlslpipe/hlslpipe/internal/sm4/isel"
	"github.com/hlslpipe/hlslpipe/internal/sm4/lower"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Passes are the back end's passes, in their usual order.
var Passes = []pass.Pass{
	{Name: "split-objects", Summary: "bind uniforms, with each used object as a variable of its own",
		Levels: pass.OnPaths, Requires: pass.Inlined | pass.CopiesSplit | pass.Promoted | pass.Frozen, Leaves: pass.Bound, Unit: bind.SplitObjects},
	{Name: "lower-paths", Summary: "pack the signatures, and turn paths into registers and offsets",
		Levels: pass.OnPaths, Requires: pass.Inlined | pass.CopiesSplit | pass.Frozen | pass.Bound, Unit: lower.Paths},
	{Name: "expand-ops", Summary: "rewrite the ops that the profile has no instruction for",
		Levels: pass.OnSSA, Leaves: pass.Expanded, Func: isel.Expand},
	{Name: "address-lanes", Summary: "reach a lane of a buffer that is picked at run time by its address",
		Levels: pass.OnOffsets, Concerns: []ir.Op{ir.LoadStruct, ir.StoreStruct, ir.LoadRaw, ir.StoreRaw}, Func: isel.AddressLanes},
	{Name: "merge-accesses", Summary: "join loads and stores of neighbouring words", Levels: pass.OnOffsets, Func: isel.MergeAccesses},
	{Name: "split-doubles", Summary: "split vectors of doubles to fit a register", Levels: pass.OnOffsets, Func: isel.SplitDoubles},
	{Name: "select", Summary: "choose instructions, with modifiers and register operands",
		Levels: pass.OnOffsets, Requires: pass.Expanded, Leaves: pass.Selected, Func: isel.Select},
	{Name: "legalize-operands", Summary: "apply the modifiers of literals, and let stores read registers",
		Levels: pass.OnOffsets, Leaves: pass.LegalOperands, Func: isel.LegalizeOperands},
	{Name: "schedule", Summary: "reorder instructions so that fewer registers are needed",
		Levels: pass.OnOffsets, Func: regalloc.Schedule},
	{Name: "regalloc", Summary: "allocate registers and write flat code",
		Levels: pass.OnOffsets, Requires: pass.Selected | pass.LegalOperands, Unit: emit.Registers},
	{Name: "lower-root-signature", Summary: "mark a root signature, which has no code, as lowered", Levels: pass.OnPaths, Unit: lowerRootSignature},
}

func lowerRootSignature(c *pass.Context, u *ir.Unit) {
	if u.Target.Stage != ir.RootSignature {
		c.Errorf(diag.NoCode, u.Pos, "%v is no root signature", u.Target)
		return
	}
	c.Did(nil, "lower a root signature")
	u.Level, u.Vars, u.Buffers, u.Funcs = ir.Registers, nil, nil, nil
}
