// Package planted holds passes with the kinds of bug that optimisers have, for the debugging
// tools to find.
package planted

import (
	"slices"

	urfave "github.com/urfave/cli/v2"

	"github.com/hlslpipe/hlslpipe/internal/cli"
	"github.com/hlslpipe/hlslpipe/internal/opt"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Opt is hlsl-opt with a wrong rule in fold, and with more faulty passes that run only by name.
func Opt(e *cli.Env) *urfave.App {
	fold := opt.Passes[slices.IndexFunc(opt.Passes, func(p pass.Pass) bool { return p.Name == "fold" })]
	sound := fold.Func
	fold.Func = func(c *pass.Context, f *ir.Func) {
		eachInstr(maxToSat)(c, f)
		f.Renumber()
		sound(c, f)
	}
	passes := []pass.Pass{fold}
	for _, p := range faults {
		passes = append(passes, pass.Pass{Name: p.name, Summary: p.summary, Levels: pass.OnSSA, Func: eachInstr(p.rewrite)})
	}
	e.Overrides = []pass.Set{{Name: "faulty-opt", Passes: passes}}
	app := cli.Opt(e)
	app.Name = "faulty-opt"
	return app
}

var faults = [...]struct {
	name, summary string
	rewrite       func(*pass.Context, *ir.Instr)
}{
	{"commute", "swaps the operands of sub as well as those of add", commute},
	{"hoist-loads", "moves a load above a store that may overlap it", hoistLoad},
	{"lose-stores", "removes a store of which the next overwrites only some lanes", dropStore},
	{"invert-tests", "takes > for the opposite of <", invertTest},
	{"shift-division", "divides a signed number by two with a shift", shiftDivision},
	{"sink-gradients", "moves a derivative into a branch", sinkGradient},
	{"skip-round", "leaves a loop where it should continue", skipRound},
	{"sink-anything", "moves a product past its use, which is invalid IR", sinkPastUse},
	{"keep-quiet", "changes the IR without telling the gate", keepQuiet},
	{"crash", "reads an operand that is not there", crash},
}

func eachInstr(rewrite func(*pass.Context, *ir.Instr)) func(*pass.Context, *ir.Func) {
	return func(c *pass.Context, f *ir.Func) {
		for _, in := range slices.Collect(f.Body.Walk()) {
			rewrite(c, in)
		}
	}
}

func maxToSat(c *pass.Context, in *ir.Instr) {
	if in.Op == ir.Max && in.Type().Scalar == ir.F32 && in.Args[1].Is(0) && c.Allow(in, "max-to-sat") {
		in.Op, in.Args = ir.Sat, in.Args[:1]
	}
}

func commute(c *pass.Context, in *ir.Instr) {
	if (in.Op == ir.Add || in.Op == ir.Sub) && c.Allow(in, "commute-"+in.Op.String()) {
		slices.Reverse(in.Args)
	}
}

func hoistLoad(c *pass.Context, in *ir.Instr) {
	store := in.Prev()
	if in.Op == ir.Load && store != nil && store.Op == ir.Store && !store.Args[0].Path.Equal(in.Args[0].Path) && c.Allow(in, "hoist-load") {
		in.Parent.Insert(in, store)
	}
}

func dropStore(c *pass.Context, in *ir.Instr) {
	next := in.Next()
	if in.Op == ir.Store && next.Op == ir.Store && next.Args[0].Path.Equal(in.Args[0].Path) && c.Allow(in, "dead-store") {
		in.Remove()
	}
}

func invertTest(c *pass.Context, in *ir.Instr) {
	if in.Op != ir.Select {
		return
	}
	if test := in.Args[0].Def(); test != nil && test.Op == ir.Lt && c.Allow(in, "swap-arms") {
		test.Op = ir.Gt
		slices.Reverse(in.Args[1:])
	}
}

func shiftDivision(c *pass.Context, in *ir.Instr) {
	if in.Op == ir.Div && in.Type().Scalar.In(ir.Ints) && in.Args[1].Is(2) && c.Allow(in, "halve-by-shift") {
		in.Op, in.Args[1] = ir.Shr, ir.Number(in.Type(), 1)
	}
}

func sinkGradient(c *pass.Context, in *ir.Instr) {
	if next := in.Next(); in.Op == ir.Ddx && next.Op == ir.If && c.Allow(in, "sink") {
		next.Blocks[0].Insert(in, next.Blocks[0].First())
	}
}

func skipRound(c *pass.Context, in *ir.Instr) {
	if in.Op == ir.Continue && in.Parent.Owner.Op == ir.If && c.Allow(in, "early-exit") {
		in.Op, in.Args = ir.Break, in.Args[len(in.Args)-len(in.Destination().Results):]
	}
}

func sinkPastUse(c *pass.Context, in *ir.Instr) {
	if in.Op == ir.Mul && c.Allow(in, "sink") {
		in.Parent.Insert(in, in.Parent.Last())
	}
}

func keepQuiet(_ *pass.Context, in *ir.Instr) {
	if in.Op == ir.Mul {
		slices.Reverse(in.Args)
	}
}

func crash(c *pass.Context, in *ir.Instr) {
	if in.Op == ir.Mul && in.Args[2].Is(1) {
		c.Did(in, "never")
	}
}
