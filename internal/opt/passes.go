// Package opt holds the target-neutral passes, a file each. docs/passes.md describes them.
package opt

import (
	"github.com/hlslpipe/hlslpipe/internal/opt/algebra"
	"github.com/hlslpipe/hlslpipe/internal/opt/vectorize"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Passes lists the passes by the names that passes.toml uses. It holds no method values and no
// copies of variables: start-up code would have to fill those in, which links every pass into every tool.
var Passes = []pass.Pass{
	{Name: "inline", Summary: "replace calls by their bodies",
		Levels: pass.OnPaths, Leaves: pass.Inlined, Unit: inline},
	{Name: "forward-copies", Summary: "read through locals that only hold a copy", Levels: pass.OnPaths, Concerns: []ir.Op{ir.Copy}, Func: forwardCopies},
	{Name: "split-copies", Summary: "break copies into loads and stores of vectors",
		Levels: pass.OnPaths, Leaves: pass.CopiesSplit, Concerns: []ir.Op{ir.Copy}, Func: splitCopies},
	{Name: "copy-prop", Summary: "turn variables into values, and trace objects to their uniforms",
		Levels: pass.OnSSA, Leaves: pass.Promoted, Func: copyProp},
	{Name: "spread-precise", Summary: "mark what feeds a precise value as precise", Levels: pass.OnSSA, Func: spreadPrecise},
	{Name: "spread-nonuniform", Summary: "mark the resource indices that depend on a nonuniform one", Levels: pass.OnPaths,
		Concerns: []ir.Op{ir.NonUniform}, Func: spreadNonUniform},
	{Name: "scalarize", Summary: "split arithmetic into single lanes", Levels: pass.OnSSA, Func: scalarize},
	{Name: "defer-factors", Summary: "apply a common factor later, to fewer lanes",
		Levels: pass.OnPaths, Concerns: []ir.Op{ir.Mul, ir.Div}, Func: deferFactors},
	{Name: "merge-factors", Summary: "multiply shared and literal factors with each other first",
		Levels: pass.OnPaths, Concerns: []ir.Op{ir.Mul, ir.Div}, Func: mergeFactors},
	{Name: "weigh-blends", Summary: "compute once the share of an end that several lerps have in common",
		Levels: pass.OnPaths, Concerns: []ir.Op{ir.Mul}, Func: weighBlends},
	{Name: "rotate-dots", Summary: "start a dot from its lane that has a factor of 1", Levels: pass.OnSSA, Concerns: []ir.Op{ir.Dot}, Func: rotateDots},
	{Name: "split-dots", Summary: "take apart a dot whose operands would need moves", Levels: pass.OnSSA, Concerns: []ir.Op{ir.Dot}, Guesses: true, Func: splitDots},
	{Name: "fuse-mads", Summary: "fold products into the sums that read them", Levels: pass.OnSSA, Concerns: []ir.Op{ir.Add, ir.Sub}, Guesses: true, Func: fuseMads},
	{Name: "vectorize", Summary: "pack like operations on single lanes into vectors", Levels: pass.OnSSA, Guesses: true, Func: vectorize.Run},
	{Name: "form-dots", Summary: "find dots in sums of products", Levels: pass.OnSSA, Concerns: []ir.Op{ir.Add, ir.Sub, ir.Mad}, Guesses: true, Func: formDots},
	{Name: "fold", Summary: "compute constants, and remove flow that is decided",
		Levels: pass.OnSSA, Leaves: pass.Folded, Func: func(c *pass.Context, f *ir.Func) { Guard{}.Fold(c, f) }},
	{Name: "algebra", Summary: "simplify arithmetic by a table of rules", Levels: pass.OnSSA, Func: algebra.Run},
	{Name: "expand-powers", Summary: "multiply out small whole powers, whose base may be negative", Levels: pass.OnSSA, Concerns: []ir.Op{ir.Pow}, Func: algebra.ExpandPowers},
	{Name: "const-tables", Summary: "turn arrays that only hold literals into constants", Levels: pass.OnPaths, Unit: constTables},
	{Name: "packed-arrays", Summary: "read a uniform array of vectors in place of its copy as scalars", Levels: pass.OnPaths, Func: packedArrays},
	{Name: "trace-elements", Summary: "read the source of an indexed array's elements in its place", Levels: pass.OnPaths, Func: traceElements},
	{Name: "select-elements", Summary: "choose among the elements of a small private array by selects", Levels: pass.OnPaths, Func: selectElements},
	{Name: "reverse-bits", Summary: "find the shifts and masks that reverse an integer",
		Levels: pass.OnSSA, Concerns: []ir.Op{ir.Shr}, Func: reverseBits},
	{Name: "small-divisions", Summary: "divide small integers by a product and a shift",
		Levels: pass.OnSSA, Concerns: []ir.Op{ir.Div, ir.Rem}, Func: smallDivisions},
	{Name: "assume", Summary: "use what a branch's condition says inside its arms", Levels: pass.OnSSA, Concerns: []ir.Op{ir.If, ir.Switch}, Func: assume},
	{Name: "bound-counters", Summary: "fold what is the same for every count of a loop", Levels: pass.OnPaths,
		Concerns: []ir.Op{ir.Loop}, Func: boundCounters},
	{Name: "merge-branches", Summary: "join branches, and what their arms have in common", Levels: pass.OnSSA, Concerns: []ir.Op{ir.If, ir.Switch, ir.Loop}, Func: mergeBranches},
	{Name: "specialize-arms", Summary: "move into a branch the readers of a result that fold in one arm", Levels: pass.OnPaths, Concerns: []ir.Op{ir.If}, Func: specializeArms},
	{Name: "form-branches", Summary: "branch around costly work that only one side of a select needs", Levels: pass.OnPaths, Concerns: []ir.Op{ir.Select, ir.And, ir.Or}, Func: formBranches},
	{Name: "reduce-counters", Summary: "make loops count in the terms that they use", Levels: pass.OnSSA, Concerns: []ir.Op{ir.Loop}, Func: reduceCounters},
	{Name: "licm", Summary: "compute before a loop what does not change in it", Levels: pass.OnSSA, Concerns: []ir.Op{ir.Loop}, Func: licm},
	{Name: "sink", Summary: "compute in a branch what only that branch needs", Levels: pass.OnSSA, Concerns: []ir.Op{ir.If, ir.Switch}, Func: sink},
	{Name: "dead-stores", Summary: "remove stores to UAVs and groupshared memory that nothing can read", Levels: pass.OnPaths, Func: deadStores},
	{Name: "dead-elements", Summary: "remove stores to private arrays that no later load can read",
		Levels: pass.OnPaths, Func: deadElements},
	{Name: "drop-barriers", Summary: "remove barriers that order nothing", Levels: pass.OnPaths, Concerns: []ir.Op{ir.Barrier}, Func: dropBarriers},
	{Name: "cse", Summary: "reuse the results of equal instructions", Levels: pass.OnSSA, Func: func(c *pass.Context, f *ir.Func) { Guard{}.CSE(c, f) }},
	{Name: "cse-opposites", Summary: "also reuse a - b for b - a", Levels: pass.OnPaths, Concerns: []ir.Op{ir.Sub}, Func: cseOpposites},
	{Name: "dead-lanes", Summary: "narrow vecs and stores to the lanes that are read",
		Levels: pass.OnSSA, Func: func(c *pass.Context, f *ir.Func) { Guard{}.DeadLanes(c, f) }},
	{Name: "dce", Summary: "remove what no effect depends on",
		Levels: pass.OnSSA, Unit: func(c *pass.Context, u *ir.Unit) { Guard{}.DCE(c, u) }},
}
