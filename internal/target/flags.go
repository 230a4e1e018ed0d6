package target

import "github.com/hlslpipe/hlslpipe/ir"

// CompileFlags spells a unit's options as the D3DCOMPILE flags that its reflection records.
// Direct3D 9's D3DXSHADER flags are some of the same bits.
func CompileFlags(u *ir.Unit) uint32 {
	const d3dxFlags = 0x373f
	o := u.Options
	var flags uint32
	for bit, isSet := range [...]bool{
		0: o.Debug, 1: o.SkipValidation, 2: o.Optimize == ir.Od, 3: o.RowMajor, 4: o.ColumnMajor, 5: o.PartialPrecision,
		8: true, // no preshader
		9: o.AvoidFlow, 10: o.PreferFlow || u.Target.Model() > 50 && !o.AvoidFlow && !o.AllResourcesBound,
		11: o.Strict, 12: o.Compatible, 13: o.IEEEStrict,
		14: o.Optimize == ir.O0 || o.Optimize == ir.O2, 15: o.Optimize == ir.O2 || o.Optimize == ir.O3,
		18: o.WarningsAreErrors, 19: o.ResourcesMayAlias, 20: o.UnboundedTables, 21: o.AllResourcesBound,
	} {
		if isSet {
			flags |= 1 << bit
		}
	}
	if u.Target.IsSM1() {
		flags &= d3dxFlags
	}
	return flags
}
