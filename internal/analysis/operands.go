package analysis

import (
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// DefBy returns the instruction that defines o if it has the op and nothing modifies its result.
func DefBy(o ir.Operand, op ir.Op) *ir.Instr {
	if def := o.Def(); def != nil && def.Op == op && o.Mod == 0 {
		return def
	}
	return nil
}

// ReadLanes returns the lanes of each value that some operand picks.
func ReadLanes(space *scratch.Space, f *ir.Func) []ir.Mask {
	read := scratch.Table[ir.Mask](space, f.NumValues())
	for in := range f.Body.Walk() {
		for o := range in.Reads() {
			read[o.Value.ID] |= o.Swizzle.Mask()
		}
	}
	return read
}

// IsPlain reports whether o may stand wherever a value may: it is no path, and has no modifier.
func IsPlain(o ir.Operand) bool { return o.Path == nil && o.Mod == 0 }
