package interp

import (
	"strings"
	"testing"
)

func runFlat(t *testing.T, profile, records, code string, set map[string][]float64) string {
	t.Helper()
	code = "sm4." + strings.ReplaceAll(code, "; ", "\nsm4.")
	p := load(t, "target "+profile+"\nlevel registers\ndxbc {\n"+strings.ReplaceAll(records, "; ", "\n")+"\n}\nentry func @main() {\n"+code+"\n}\n")
	result, err := p.Run(Inputs{Set: set}, Options{})
	if err != nil {
		t.Fatalf("%s: %v", code, err)
	}
	return strings.TrimSpace(result.String())
}

func TestSM4Instructions(t *testing.T) {
	const records = "input(semantic(A) type(i32) mask(xyzw)); output(semantic(B) type(i32) mask(xyzw))"
	for code, want := range map[string]string{
		"iadd o0.yw, v0.xxxy, -v0.zzzw":                                                                                               "0 -2 0 -2",
		"imul o0.x, o0.y, v0.w, 0x40000001":                                                                                           "1 4 0 0",
		"udiv o0.xy, o0.zw, 7, v0.yzyz":                                                                                               "3 2 1 1",
		"uaddc o0.x, o0.y, -1, v0.y; usubb o0.z, o0.w, v0.x, v0.y":                                                                    "1 1 -1 1",
		"swapc o0.xy, o0.zw, (0, 1, 0, 1), v0.xxxx, v0.yyyy":                                                                          "1 2 2 1",
		"itof r0.xyzw, v0.xyzw; dp3 r0.w, r0.xyzx, r0.xyzx; ftoi o0.y, r0.w":                                                          "0 14 0 0",
		"itod r0.xyzw, v0.yzyy; dmul r0.zw, r0.xyxy, r0.zwzw; dtoi o0.yw, r0.xyzw":                                                    "0 2 0 6",
		"itod r0.xyzw, v0.yzyy; dmovc r0.xyzw, (0, 1, 0, 0), r0.xyzw, -r0.xyzw; dtoi o0.xy, r0.xyzw":                                  "-2 3 0 0",
		"if[z] v0.x; mov o0.x, 1; else; mov o0.y, 2; endif":                                                                           "0 2 0 0",
		"retc v0.x; mov o0.x, 1":                                                                                                      "0 0 0 0",
		"switch v0.y; default; mov o0.x, 1; break; case 2; case 5; mov o0.y, 1; break; endswitch":                                     "0 1 0 0",
		"switch v0.z; case 2; break; default; mov o0.x, 1; break; endswitch":                                                          "1 0 0 0",
		"callc[z] v0.x, l0; call l0; ret; label l0; iadd o0.z, o0.z, 5; ret":                                                          "0 0 5 0",
		"loop; iadd o0.x, o0.x, 1; and r0.x, o0.x, 1; continuec r0.x; iadd o0.y, o0.y, 1; ilt r0.x, o0.x, 6; breakc[z] r0.x; endloop": "6 3 0 0",
	} {
		if got := runFlat(t, "vs_5_0", records, "mov o0.xyzw, 0; "+code, map[string][]float64{"A0": {1, 2, 3, 4}}); got != "B0 = "+want {
			t.Errorf("%s: got %s, want %s", code, got, want)
		}
	}
}

func TestSM4SharedMemory(t *testing.T) {
	got := runFlat(t, "cs_5_0", "", "dcl_uav_raw u0; dcl_tgsm_raw g0, 4; dcl_thread_group 4, 1, 1; store_raw g0.x, 0, 0; sync[shared sync]; "+
		"atomic_iadd g0, 0, vThreadIDInGroupFlattened.x; sync[shared sync]; ld_raw r0.y, 0, g0.xxxx; store_raw u0.x, 0, r0.y", nil)
	if want := "u0[0] = 0x00000006"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSM4HullPhases(t *testing.T) {
	got := runFlat(t, "hs_5_0", "input(semantic(A) type(i32) mask(x)); output(semantic(A) type(i32) mask(x)); "+
		"patch_constant(semantic(P) type(i32) mask(x)); patch_constant(semantic(P) index(1) type(i32) register(1) mask(x)); patch_constant(semantic(Q) type(i32) register(2) mask(x))",
		"hs_decls; dcl_output_control_point_count 2; hs_fork_phase; dcl_hs_fork_phase_instance_count 2; mov r0.x, vForkInstanceID.x; "+
			"ineg o[r0.x].x, vocp[r0.x][0].x; ret; hs_join_phase; iadd o2.x, vpc0.x, vpc1.x; ret",
		map[string][]float64{"A0[0]": {3}, "A0[1]": {4}})
	if want := "point[0].A0 = 3\npoint[1].A0 = 4\npatch.P0 = -3\npatch.P1 = -4\npatch.Q0 = -7"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
