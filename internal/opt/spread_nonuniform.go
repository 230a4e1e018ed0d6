package opt

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// spreadNonUniform moves the author's marks onto the indices of resources, before folding can take away what links them.
//
//	before                              after
//	%n = nonuniform u32 0u              %n = nonuniform u32 0u
//	%0 = add u32 %n, %i                 %0 = add u32 %n, %i
//	%1 = fetch f32 @maps[%0], %xy, 0    %m = nonuniform u32 %0
//	                                    %1 = fetch f32 @maps[%m], %xy, 0
func spreadNonUniform(c *pass.Context, f *ir.Func) {
	if analysis.MarkNonUniformIndices(f) {
		c.Did(nil, "marked nonuniform indices")
	}
}
