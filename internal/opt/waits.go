package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/ir"
)

// waitsOnMemory reports whether the end of a loop depends on what it reads from a UAV or from shared
// memory. Such a loop may be waiting for another thread, so it stays even if it computes nothing.
func waitsOnMemory(loop *ir.Instr) bool {
	isShared := func(v *ir.Value) bool { return analysis.AccessesShared(v.Def) }
	mayWait := analysis.AnyInside(loop, analysis.AccessesShared)
	return mayWait && slices.ContainsFunc(analysis.ExitDependencies(loop), isShared)
}
