package opt

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/ir"
)

// waitsOnMemory reports whether the end of a loop depends on what it reads from a UAV or from shared
// memory. Such a loop may be waiting for another thread, so it stays even if it computes nothing.
func waitsOnMemory(loop *ir.Instr) bool {
	if !analysis.AnyInside(loop, analysis.AccessesShared) {
		return false
	}
	seen := map[*ir.Value]bool{}
	var work []*ir.Value
	follow := func(o ir.Operand) {
		if analysis.DefinedIn(o, loop) && !seen[o.Value] {
			seen[o.Value] = true
			work = append(work, o.Value)
		}
	}
	// followJumps follows the conditions that choose among the jumps to owner, and what they pass to v.
	followJumps := func(owner *ir.Instr, v *ir.Value) {
		for jump := range analysis.Jumps(owner) {
			follow(analysis.PassedBy(jump, owner, v))
			for br := jump.Parent.Owner; br.Op != ir.Loop && analysis.Within(br, owner); br = br.Parent.Owner {
				follow(br.Args[0])
			}
		}
	}
	followJumps(loop, nil)
	for len(work) > 0 {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		if analysis.AccessesShared(v.Def) {
			return true
		}
		for o := range v.Def.Reads() {
			follow(o)
		}
		if len(v.Def.Blocks) > 0 {
			followJumps(v.Def, v)
		}
	}
	return false
}
