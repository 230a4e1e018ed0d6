// Package target lists the profiles and their limits.
package target

import "github.com/hlslpipe/hlslpipe/ir"

// Profile is what target-neutral passes need to know of a target.
type Profile struct {
	ir.Target
	// DynamicFlow allows branches and loop exits that depend on computed values.
	DynamicFlow bool
	// StaticFlow allows branches on a bool uniform, and loops counted by a literal or an int uniform.
	StaticFlow bool
	// FreeSwizzles allows any swizzle on a source operand.
	FreeSwizzles bool
	// IndexedUniforms allows a dynamic index into uniforms, and IndexedTemps into private arrays.
	IndexedUniforms, IndexedTemps bool
}

// Of returns the profile of a target.
func Of(t ir.Target) Profile {
	p := Profile{Target: t, FreeSwizzles: true}
	switch {
	case t.Stage == ir.Expression:
		p.IndexedUniforms = true
	case !t.IsSM1():
		p.DynamicFlow, p.StaticFlow, p.IndexedUniforms, p.IndexedTemps = true, true, true, true
	case t.Stage == ir.Vertex:
		p.StaticFlow, p.IndexedUniforms = t.Major >= 2, true
		p.DynamicFlow = t.Major == 3 || t.Variant == ir.VariantA || t.Variant == ir.Software
	default:
		p.DynamicFlow, p.StaticFlow = t.Major == 3, t.Major == 3
		p.FreeSwizzles = t.Major == 3 || t.Variant != ir.Plain && t.Variant != ir.VariantB
	}
	return p
}
