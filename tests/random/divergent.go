package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/gen"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// checkDivergent looks for an access that has lost its NonUniformResourceIndex in disassembled
// bytecode. No run shows that, as the interpreter has no waves.
func checkDivergent(m *ir.Module) error {
	u := m.Units[0]
	if !u.Target.HasRanges() || sm4info.Of(u) == nil || sm4info.Of(u).Reflection == nil {
		return nil
	}
	for in := range u.Entry().Body.Walk() {
		for _, a := range in.Args {
			p := a.Path
			if p == nil || p.File != ir.SM4Resource || p.IsConst() || p.Notes.NonUniformIndex {
				continue
			}
			isDivergent := func(b sm4info.Binding) bool {
				return strings.HasPrefix(b.Name, gen.Divergent) && int(b.ID) == p.Index[0].Offset
			}
			if slices.ContainsFunc(sm4info.Of(u).Reflection.Bindings, isDivergent) {
				return fmt.Errorf("an index of T%d is not marked as nonuniform", p.Index[0].Offset)
			}
		}
	}
	return nil
}
