package d3dbc_test

import (
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/format/d3dbc"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/irtext"
)

// assemble parses instructions that are separated by semicolons and lack their sm1 prefix.
func assemble(t testing.TB, profile, code string) *ir.Unit {
	t.Helper()
	text := "hlslir 1\ntarget " + profile + "\nlevel registers\nentry func @main() {\n"
	for line := range strings.SplitSeq(code, ";") {
		if line = strings.TrimSpace(line); line != "" {
			text += "sm1." + line + "\n"
		}
	}
	m, err := irtext.Parse("test.ir", []byte(text+"}\n"))
	if err != nil {
		t.Fatal(err)
	}
	return m.Units[0]
}

// frames are valid shaders, with a place for declarations and one for code.
var frames = map[string][3]string{
	"ps_1_1": {"texld t0.xyzw;", ";", "; mov r0.xyzw, t0.xyzw"},
	"ps_1_3": {"texld t0.xyzw;", ";", "; mov r0.xyzw, t0.xyzw"},
	"ps_1_4": {"texld r0.xyzw, t0.xyzw;", ";", "; mov r0.xyzw, r0.xyzw"},
	"ps_2_0": {"dcl t0.xyzw; dcl t1.xy; dcl[dim(2d)] s0;", "; mov r0.xyzw, t0.xyzw;", "; mov oC0.xyzw, r0.xyzw"},
	"ps_3_0": {"dcl[usage(texcoord)] v0.xyzw; dcl[dim(2d)] s0;", "; mov r0.xyzw, v0.xyzw;", "; mov oC0.xyzw, r0.xyzw"},
	"vs_1_1": {"dcl[usage(position)] v0.xyzw;", "; mov r0.xyzw, v0.xyzw;", "; mov oPos.xyzw, r0.xyzw"},
	"vs_2_0": {"dcl[usage(position)] v0.xyzw;", "; mov r0.xyzw, v0.xyzw;", "; mov oPos.xyzw, r0.xyzw"},
	"vs_3_0": {"dcl[usage(position)] v0.xyzw; dcl[usage(position)] o0.xyzw;", "; mov r0.xyzw, v0.xyzw;", "; mov o0.xyzw, r0.xyzw"},
}

func TestValidate(t *testing.T) {
	const dependentRead = "texld r0.xyzw, r0.xyzw, s0;"
	for _, c := range []struct{ profile, declarations, code, want string }{
		{"ps_2_0", "", strings.Repeat(dependentRead, 3), ""},
		{"ps_2_0", "", strings.Repeat(dependentRead, 4), "dependent texture read of order 4"},
		{"ps_2_0", "", "mov r1.x, c0.xxxx; add r0.xy, r0.xyzw, r1.xyzw", "r1.y is read before it is written"},
		{"vs_2_0", "", "mov r0.xyzw, c[a0.x + 1].xyzw", "is read before it is written"},
		{"ps_2_0", "", "add r0.xyzw, c0.xyzw, c0.xxxx", ""},
		{"ps_2_0", "", "add r0.xyzw, c0.xyzw, c1.xyzw", "second constant register"},
		{"ps_2_0", "", "mad r0.xyzw, c0.xyzw, c0.xxxx, c0.yyyy", "at most twice"},
		{"ps_2_0", "", "add r0.xy, t0.xyzw, t1.xyzw", "second input register"},
		{"ps_2_0", "", "mov r12.xyzw, r0.xyzw", "out of range"},
		{"ps_2_0", "def[pp] c0.xyzw, (0.0, 0.0, 0.0, 0.0)", "", "neither _pp"},
		{"ps_2_0", "", "mov r0.xyzw, c32.xyzw", "out of range"},
		{"ps_3_0", "", "mov r31.xyzw, c223.xyzw", ""},
		{"ps_3_0", "", "loop aL, i0; mov r0.xyzw, c[aL.x].xyzw; endloop", "cannot be indexed"},
		{"ps_2_0", "", strings.Repeat("mov r1.x, r0.xxxx;", 62), ""},
		{"ps_2_0", "", strings.Repeat("pow r1.x, r0.xxxx, r0.yyyy;", 21), "65 arithmetic"},
		{"ps_2_0", "", "mov r0.xyzw, r0.wzyx", ""},
		{"ps_2_0", "", "mov r0.xyzw, r0.yxzw", "may only have the swizzles"},
		{"ps_2_0", "", "texld r1.xy, t0.xyzw, s0", "whole temporary"},
		{"ps_2_0", "", "texld r1.xyzw, t0.wzyx, s0", "takes no swizzle"},
		{"ps_2_0", "", "texld r1.xyzw, t0.xyzw, s1", "s1 is not declared"},
		{"ps_2_0", "", "mov r1.xyzw, t1.xyzw", "t1.zw is not declared"},
		{"ps_2_0", "", "mov oC0.xyzw, r0.xyzw", "written twice"},
		{"ps_2_0", "", "add oC1.xyzw, r0.xyzw, r0.xyzw", "by a mov"},
		{"ps_2_0", "", "mov oC2.xyzw, r0.xyzw", "no gaps"},
		{"ps_2_0", "", "mov oDepth.xyzw, r0.xyzw", "replicates one lane"},
		{"ps_2_0", "", "texkill r0.x", "must be .xyzw"},
		{"vs_2_0", "", "mov oFog.x, r0.xxxx", "takes no mask"},
		{"vs_2_0", "", "mov oT0.yz, r0.xyzw", "ends up as .yz"},
		{"ps_2_0", "", "dcl t2.xy", "come before"},
		{"ps_3_0", "dcl vPos.xyz", "", "declared as .x, .y or .xy"},
		{"ps_3_0", "dcl[usage(texcoord)] v1.xy", "", "declared twice"},
		{"ps_3_0", "dcl[usage(color)] v0.w", "", "overlaps"},
		{"vs_3_0", "", "sincos r1.xy, r0.xxxx", ""},
		{"vs_3_0", "", "sincos r1.xyz, r0.xxxx", "the mask must be"},
		{"vs_2_0", "", "sincos r1.xy, r0.xxxx, c0.xyzw, c0.xyzw", "two different constant registers"},
		{"vs_2_0", "", "rcp r1.x, r0.xyzw", "must replicate"},
		{"vs_2_0", "", "pow r0.x, c0.xxxx, r0.yyyy", "both the destination and source 2"},
		{"vs_2_0", "", "nrm r0.xyz, r0.xyzw", "both the destination and source 1"},
		{"vs_2_0", "", "crs r1.xyz, r0.yzxw, c0.xyzw", "no swizzle"},
		{"vs_2_0", "", "sgn r1.xyzw, r0.xyzw, r2.xyzw, r2.xyzw", "scratch"},
		{"vs_1_1", "", "frc r1.xyz, r0.xyzw", ".y or .xy"},
		{"vs_1_1", "", "lrp r1.xyzw, r0.xyzw, r0.xyzw, r0.xyzw", "no such instruction"},
		{"ps_2_0", "", "frc[sat] r1.xyzw, r0.xyzw", "cannot saturate"},
		{"vs_2_0", "", "mov[sat] r1.xyzw, r0.xyzw", "from vs_3_0 on"},
		{"ps_2_0", "", "mov r1.xyzw, |r0.xyzw|", "_abs before"},
		{"ps_3_0", "", "add r1.xyzw, |c0.xyzw|, c0.xxxx", "every constant operand"},
		{"ps_3_0", "defi i0, (256, 0, 0, 0)", "rep i0; endrep", "from 0 to 255"},
		{"ps_3_0", "", strings.Repeat("rep i0;", 5) + strings.Repeat("endrep;", 5), "loops nest 5 deep"},
		{"ps_3_0", "", strings.Repeat("if b0;", 25) + strings.Repeat("endif;", 25), "more than 24 deep"},
		{"ps_3_0", "", "if b0", "has no end"},
		{"ps_3_0", "", "break", "no loop"},
		{"ps_3_0", "", "if b0;" + dependentRead + "endif", ""},
		{"ps_3_0", "", "ifc[compare(lt)] r0.xxxx, c0.xxxx;" + dependentRead + "endif", "gradient"},
		{"ps_3_0", "", "rep i0;" + dependentRead + "breakc[compare(lt)] r0.xxxx, c0.xxxx; endrep", "gradient"},
		{"ps_2_0", "", strings.Repeat("lrp r1.xyzw, r0.xyzw, r0.xyzw, r0.xyzw;", 31), ""},
		{"ps_2_0", "", strings.Repeat("lrp r1.xyzw, r0.xyzw, r0.xyzw, r0.xyzw;", 32), "66 arithmetic"},
		{"vs_2_0", "", strings.Repeat("if b0; else; endif;", 8), ""},
		{"vs_2_0", "", strings.Repeat("if b0; else; endif;", 8) + "rep i0; endrep", "17 static flow"},
		{"vs_3_0", "", strings.Repeat("if b0; else; endif;", 9), ""},
		{"vs_3_0", "dcl[usage(tessfactor)] o1.x", "", ""},
		{"vs_3_0", "dcl[usage(tessfactor)] o1.xy", "", "declared as .x"},
		{"vs_3_0", "dcl[usage(sample)] o1.xyzw", "", "cannot be declared as sample0"},
		{"vs_3_0", "dcl[usage(psize)] o1.xyzw", "mov o1.xyzw, r0.xyzw", "replicates one lane"},
		{"ps_1_1", "", strings.Repeat("lrp r1.xyzw, v0.xyzw, t0.xyzw, c0.xyzw;", 7), ""},
		{"ps_1_1", "", strings.Repeat("lrp r1.xyzw, v0.xyzw, t0.xyzw, c0.xyzw;", 8), "8 arithmetic"},
		{"ps_1_3", "", strings.Repeat("dp4 r1.xyzw, v0.xyzw, t0.xyzw;", 4), "8 arithmetic"},
		{"ps_1_1", "", "mov r1.xyzw, -c0.xyzw", "is a constant"},
		{"ps_1_1", "", "mov r1.xy, c0.xyzw", "takes the mask"},
		{"ps_1_1", "", "mov r1.xyzw, t1.xyzw", "before it is written"},
		{"ps_1_1", "", "mov r1.xyzw, t0.xyzw; texld t1.xyzw", "come before arithmetic"},
		{"ps_1_1", "", "texm3x2pad t1.xyzw, t0.xyzw; texm3x2tex t2.xyzw, t0.xyzw", ""},
		{"ps_1_1", "", "texm3x2pad t1.xyzw, t0.xyzw", "not finished"},
		{"ps_1_4", "", "texld r1.xyzw, r0.xyzw", "needs the next"},
		{"ps_1_4", "", "phase; texld r0.xyzw, r0.xyzw", ""},
		{"ps_1_4", "", "phase", "r0.w is read before"},
	} {
		frame := frames[c.profile]
		err := d3dbc.Validate(assemble(t, c.profile, frame[0]+c.declarations+frame[1]+c.code+frame[2]))
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %s %.80s: got %v, want %q", c.profile, c.declarations, c.code, err, c.want)
		}
	}
}

func TestValidateWantsOutputs(t *testing.T) {
	for profile, code := range map[string]string{
		"ps_2_0": "mov r0.xyzw, c0.xyzw",
		"vs_2_0": "mov oPos.xyz, c0.xyzw",
		"vs_3_0": "dcl[usage(position)] o0.xyzw; mov o0.xy, c0.xyzw",
	} {
		if err := d3dbc.Validate(assemble(t, profile, code)); err == nil || !strings.Contains(err.Error(), "must write") {
			t.Errorf("%s: got %v", profile, err)
		}
	}
}
