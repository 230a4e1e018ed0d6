package opt

import "github.com/hlslpipe/hlslpipe/ir"

// A Guard protects instructions that the caller of a pass has yet to look at.
// The zero Guard, with which the passes of this package run, protects nothing.
type Guard struct {
	// Keeps reports whether an instruction must stay, even if it is unused or its outcome is known.
	Keeps func(*ir.Instr) bool
	// Folding hears of each instruction that [Guard.Fold] is about to remove.
	Folding func(*ir.Instr)
}

func (g Guard) keeps(in *ir.Instr) bool { return g.Keeps != nil && g.Keeps(in) }

func (g Guard) folding(in *ir.Instr) {
	if g.Folding != nil {
		g.Folding(in)
	}
}
