package target

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

var names = [...]string{
	"vs_1_1", "vs_2_0", "vs_2_a", "vs_2_sw", "vs_3_0", "vs_3_sw",
	"vs_4_0_level_9_0", "vs_4_0_level_9_1", "vs_4_0_level_9_3", "vs_4_0", "vs_4_1", "vs_5_0", "vs_5_1",
	"ps_2_0", "ps_2_a", "ps_2_b", "ps_2_sw", "ps_3_0", "ps_3_sw",
	"ps_4_0_level_9_0", "ps_4_0_level_9_1", "ps_4_0_level_9_3", "ps_4_0", "ps_4_1", "ps_5_0", "ps_5_1",
	"gs_4_0", "gs_4_1", "gs_5_0", "gs_5_1", "hs_5_0", "hs_5_1", "ds_5_0", "ds_5_1",
	"cs_4_0", "cs_4_1", "cs_5_0", "cs_5_1",
	"fx_2_0", "fx_4_0", "fx_4_1", "fx_5_0", "rootsig_1_0", "rootsig_1_1",
}

// otherNames are the profiles that only bytecode, asm blocks and the parts of a larger whole have.
var otherNames = [...]string{
	"vs_1_0", "vs_2_x", "ps_1_0", "ps_1_1", "ps_1_2", "ps_1_3", "ps_1_4", "ps_2_x",
	"fxlc_2_0", "fxlc_2_1", "fxlc_4_0", "fxlc_4_1", "fxlc_5_0", "fxlc_5_1",
}

// Exists reports whether a unit of IR can have the target.
func Exists(t ir.Target) bool {
	name := t.String()
	return slices.Contains(names[:], name) || slices.Contains(otherNames[:], name)
}

// Names lists the profiles that HLSL can be compiled for.
func Names() []string { return slices.Clone(names[:]) }

// oldSpellings gives the present name for each profile that may be written as in assembly, or is obsolete.
var oldSpellings = map[string]string{
	"vs_1_0": "vs_1_1", "vs.1.0": "vs_1_1", "vs.1.1": "vs_1_1",
	"vs.2.0": "vs_2_0", "vs.2.a": "vs_2_a", "vs.2.sw": "vs_2_sw", "vs.3.0": "vs_3_0", "vs.3.sw": "vs_3_sw",
	"ps.2.0": "ps_2_0", "ps.2.a": "ps_2_a", "ps.2.b": "ps_2_b", "ps.2.sw": "ps_2_sw", "ps.3.0": "ps_3_0",
}

var pixel1Names = [...]string{
	"ps_1_0", "ps_1_1", "ps_1_2", "ps_1_3", "ps_1_4", "ps.1.0", "ps.1.1", "ps.1.2", "ps.1.3", "ps.1.4",
}

// Upgrade returns ps_2_0 for a profile of ps_1_x if the options ask for compatibility, and else the name itself.
func Upgrade(name string, isCompatible bool) (profile string, isUpgraded bool) {
	if isCompatible && slices.Contains(pixel1Names[:], name) {
		return "ps_2_0", true
	}
	return name, false
}

// Lookup returns the target for one of [Names] or an old spelling, or else a message that says why there is none.
func Lookup(name string) (ir.Target, *diag.Message) {
	name = cmp.Or(oldSpellings[name], name)
	if slices.Contains(pixel1Names[:], name) {
		return ir.Target{}, diag.Errorf(diag.NoPixelShader1, diag.Pos{}, "ps_1_x is no longer supported").Help("/Gec compiles it as ps_2_0")
	}
	if slices.Contains(names[:], name) {
		t, _ := ir.ParseTarget(name)
		return t, nil
	}
	for _, prefix := range [...]string{"lib_", "tx_1_"} {
		if strings.HasPrefix(name, prefix) {
			return ir.Target{}, diag.Errorf(diag.UnknownTarget, diag.Pos{}, "compiler target '%s' is not supported", name)
		}
	}
	m := diag.Errorf(diag.UnknownTarget, diag.Pos{}, "unrecognized compiler target '%s'", name)
	if near := diag.Nearest(name, names[:]); near != "" {
		m.Help("did you mean %s?", near)
	}
	return ir.Target{}, m
}
