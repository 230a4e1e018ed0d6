// Package compat holds all that imitates fxc's optimiser: its late errors and warnings, its choice of
// what to unroll and flatten, and its idea of which uniforms and resources are used. These decide
// which programs are refused and where everything is bound. docs/passes.md describes the passes.
package compat

import (
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Passes lists the passes by the names that passes.toml uses.
var Passes = []pass.Pass{
	{Name: "bound-loops", Summary: "give a loop marked [unroll(n)] an exit after n iterations", Levels: pass.OnPaths, Concerns: []ir.Op{ir.Loop}, Func: boundLoops},
	{Name: "unroll", Summary: "unroll loops of known length", Levels: pass.OnPaths, Concerns: []ir.Op{ir.Loop}, Func: unroll},
	{Name: "flatten", Summary: "turn cheap branches into selects", Levels: pass.OnPaths, Concerns: []ir.Op{ir.If}, Func: flatten},
	{Name: "legalize-flow", Summary: "unroll and flatten what cannot stay",
		Levels: pass.OnPaths, Requires: pass.Inlined | pass.Promoted | pass.Folded, Leaves: pass.LegalFlow, Func: legalizeFlow},
	{Name: "select-lanes", Summary: "remove dynamic indices into vectors and matrices", Levels: pass.OnPaths, Unit: selectLanes},
	{Name: "decide-tests", Summary: "decide the tests that a branch around them has answered",
		Levels: pass.OnPaths, Concerns: []ir.Op{ir.If, ir.Switch}, Func: decideTests},
	{Name: "decide-inlined-tests", Summary: "decide the tests that a caller's branch has answered",
		Levels: pass.OnPaths, Concerns: []ir.Op{ir.If, ir.Switch}, Func: decideInlinedTests},
	{Name: "decide-branches", Summary: "settle the conditions and cases that ranges rule out",
		Levels: pass.OnPaths, Concerns: []ir.Op{ir.If, ir.Switch, ir.Select, ir.Loop}, Func: decideBranches},
	{Name: "equal-elements", Summary: "drop a dynamic index into an array whose elements are all the same",
		Levels: pass.OnPaths, Concerns: []ir.Op{ir.Load}, Func: equalElements},
	{Name: "drop-idle-terms", Summary: "on Direct3D 9, remove terms such as a * 0 and a - a", Levels: pass.OnPaths, Func: dropIdleTerms},
	{Name: "drop-unread-parts", Summary: "stop reading the lanes that no effect depends on",
		Levels: pass.OnPaths, Func: dropUnreadParts},
	{Name: "diagnose", Summary: "report the errors and warnings that need folded code",
		Levels: pass.OnPaths, Requires: pass.Inlined | pass.Promoted | pass.Folded, Unit: diagnose},
	{Name: "freeze-interface", Summary: "record which uniforms, inputs and outputs are used",
		Levels: pass.OnPaths, Requires: pass.Inlined | pass.LegalFlow, Leaves: pass.Frozen, Unit: freezeInterface},
}

// Early lists the passes that stand in for generic ones of the same name until a unit is frozen.
// They simplify no further than fxc does, and leave what diagnose must see.
var Early = []pass.Pass{
	{Name: "fold", Summary: "also warn of what it folds, and leave indices out of range",
		Levels: pass.OnSSA, Leaves: pass.Folded, Func: fold},
	{Name: "algebra", Summary: "apply only the rules that fxc has", Levels: pass.OnSSA, Func: earlyAlgebra},
	{Name: "cse", Summary: "leave the loads of UAVs under -Od", Levels: pass.OnSSA, Func: cse},
	{Name: "dead-lanes", Summary: "leave the stores that are errors", Levels: pass.OnSSA, Func: deadLanes},
	{Name: "dce", Summary: "leave what is an error even if it is unused", Levels: pass.OnSSA, Unit: dce},
}
