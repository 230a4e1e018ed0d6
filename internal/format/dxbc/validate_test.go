package dxbc

import (
	"errors"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/diag"
)

func TestEachRuleIsEnforced(t *testing.T) {
	const ret = "sm4.ret\n}"
	for _, c := range []struct{ sample, from, to, want string }{
		{"pixel", "r1.x, r1.x, -1", "r1.x, r1.x", "expected 3 operands, found 2"},
		{"pixel", "sm4.iadd r1.x,", "sm4.iadd cb0[0].x,", "cannot be in register file cb"},
		{"pixel", "sm4.iadd r1.x,", "sm4.iadd 1,", "cannot be a literal"},
		{"pixel", "sm4.iadd r1.x,", "sm4.iadd r1.yx,", "in order"},
		{"pixel", "sm4.iadd r1.x,", "sm4.iadd r1,", "needs its lanes"},
		{"pixel", "sm4.iadd r1.x,", "sm4.iadd r2.x,", "beyond the 2 that dcl_temps declares"},
		{"pixel", "sm4.iadd r1.x, r1.x", "sm4.iadd r1.x, r1.xy", "one lane or four"},
		{"pixel", "sm4.iadd r1.x, r1.x", "sm4.iadd r1.x, |r1.x|", "modifier"},
		{"pixel", "sm4.iadd r1.x, r1.x", "sm4.iadd r1.x, r[r1.x].x", "cannot be indexed"},
		{"pixel", "sm4.iadd r1.x, r1.x", "sm4.iadd r1.x, v[r1.x].x", "needs a dcl_indexrange"},
		{"pixel", "sm4.iadd r1.x, r1.x", "sm4.iadd r1.x, vPrim", "ps_5_0 has no register vPrim"},
		{"pixel", "sm4.iadd", "sm4.iadd[sat]", "only a float result"},
		{"pixel", "sm4.iadd", "sm4.iadd[z]", "takes no z"},
		{"pixel", "aoffimmi(-8,", "aoffimmi(8,", "takes no aoffimmi"},
		{"pixel", "cb0[0].x", "cb0[3].x", "index 3 is outside"},
		{"pixel", "cb0[0].x", "cb1[0].x", "cb1 is not declared"},
		{"pixel", "cb0[0].x", "cb0.x", "must have two indices"},
		{"pixel", "[dynamic_indexed]", "", "not declared dynamic_indexed"},
		{"pixel", "x0[r1.x + 1].xy", "x0[r1.x + 1].xz", "lanes of x0 that are not declared"},
		{"pixel", "x0[4], 2", "x0[4095], 2", "4097 temporary registers"},
		{"pixel", "dcl_sampler s0", "dcl_sampler s16", "no s16"},
		{"pixel", "dcl_sampler s0", "dcl_sampler[comparison] s0", "wrong mode"},
		{"pixel", "dcl_sampler s0", "dcl_sampler s0\nsm4.dcl_sampler s0", "declared twice"},
		{"pixel", "dim(2d)", "dim(cube)", "cube resource takes no texel offset"},
		{"pixel", "t0.zyxw", "t1.zyxw", "declared as structured"},
		{"pixel", "t1, 16", "t1, 18", "multiple of 4"},
		{"pixel", "dadd r1.xyzw", "dadd r1.yz", "xy or zw"},
		{"pixel", "v0.xy\n", "v0.xyz\n", "signature lacks"},
		{"pixel", "v0.xy\n", "v0.x\nsm4.dcl_input_ps[interpolate(constant)] v0.y\n", "different interpolation"},
		{"pixel", "v0.xy\n", "v0.xy\nsm4.dcl_input_ps[interpolate(linear_centroid)] v0.y\n", "declared twice"},
		{"pixel", "v0.xy\n", "v0.y\nsm4.dcl_input_ps_siv[interpolate(linear_centroid) system(clip_distance)] v0.x\n", "after the ordinary"},
		{"pixel", "dcl_output o0.xyzw", "dcl_output o0.xyz", "lanes of o0 that are not declared"},
		{"pixel", "dcl_temps 2", "dcl_indexrange o0.x, 1", "outputs cannot be indexed"},
		{"pixel", "register(1) mask(x)", "mask(x)", "overlaps"},
		{"pixel", "size(48)", "size(32)", "past the end"},
		{"pixel", "default(0x3f800000)", "default(1, 2)", "has 2 words"},
		{"pixel", "tag(PRIV)", "tag(PRIVATE)", "4 bytes"},
		{"pixel", "ps_5_0", "ps_4_1", "only u0"},
		{"pixel", "kind(cbv)", "kind(cbv) register(1)", "b0 in space 0, which is not fully bound"},
		{"pixel", ret, "sm4.emit\n}", "ps_5_0 has no such op"},
		{"pixel", ret, "sm4.dcl_temps 3\n}", "before the code"},
		{"pixel", ret, "sm4.sync[shared]\n}", "only compute shaders"},
		{"pixel", "sm4.endloop", "sm4.endif", "matches no if"},
		{"pixel", "sm4.endloop", "", "never closed"},
		{"pixel", ret, "sm4.continue\n}", "outside any loop"},
		{"pixel", ret, strings.Repeat("sm4.loop\n", 65) + "}", "more than 64 deep"},
		{"pixel", ret, "sm4.if r0.xyzw\n}", "must be one lane"},
		{"pixel", ret, "sm4.switch r0.x\nsm4.case 1\nsm4.nop\nsm4.case 2\n}", "cannot fall through"},
		{"pixel", ret, "sm4.switch r0.x\nsm4.case 1\nsm4.case 1\n}", "no other case"},
		{"pixel", ret, "sm4.call l0\n}", "l0 has no label"},
		{"pixel", ret, "sm4.call l0\nsm4.ret\nsm4.label l0\nsm4.call l0\n}", "l0 calls itself"},
		{"hull", "sm4.hs_fork_phase\n", "sm4.hs_join_phase\nsm4.hs_fork_phase\n", "in the order"},
		{"hull", "sm4.dcl_tessellator_domain[domain(isoline)]", "", "needs dcl_tessellator_domain"},
		{"hull", "point_count 2", "point_count 33", "at most 32"},
		{"hull", "o0.x, 2", "o0.x, 2\nsm4.dcl_indexrange o1.x, 1", "overlaps another"},
		{"geometry", "dcl_maxout 2", "dcl_maxout 257", "1028 scalars"},
		{"geometry", "v[2][0]", "v[3][0]", "index 3 is outside"},
		{"ranges", "8, 1, 1", "64, 32, 1", "2048 threads"},
		{"ranges", "g0, 4", "g0, 32772", "shared memory"},
		{"ranges", "u0[2][-1]", "u0[2][1]", "ends before it starts"},
		{"classes", "ft1, fb1", "ft1, fb2", "fb2 is not declared"},
		{"classes", "tables(0, 1)", "tables(0)", "2 classes but 1 tables"},
	} {
		err := Validate(parse(strings.ReplaceAll(sample(c.sample), c.from, c.to)))
		if m, ok := errors.AsType[*diag.Message](err); !ok || m.Pos.Line == 0 || !strings.Contains(m.Text, c.want) {
			t.Errorf("%s with %q: got %v, want a position and %q", c.sample, c.to, err, c.want)
		}
	}
}
