package dxbc

import (
	"strings"
	"testing"
)

func TestListing(t *testing.T) {
	for _, c := range []struct {
		sample  string
		options ListingOptions
		lines   []string
	}{
		{"pixel", ListingOptions{}, []string{
			"//       Minimum-precision data types",
			"//   float gain;                        // Offset:    0 Size:     4\n//      = 0x3f800000 ",
			"//       float4 color;                  // Offset:   16\n//\n//   } lights[2];                       // Offset:   16 Size:    32",
			"// albedo                            texture  float4          2d             t0      1 ",
			"// SV_Depth                 0    N/A   oDepth    DEPTH   float    YES",
			"sample_aoffimmi_indexable(-8,7,0)(texture2d)(float,float,float,float) r0.xyzw, v0.xyxx, t0.zyxw, s0",
			"loop \n  breakc_z r1.x\n  imul null, r1.y, r1.x, l(-3)",
			"  mad [precise(xyz)] r0.xyz, -|r0.xyzx|, cb0[r1.x + 1].xyzx, l(0.500000, 0.500000, 0.500000, 0.000000)",
			"dadd r1.xyzw, r1.xyzw, d(1.500000l, -2.000000l)",
			"// Approximately 15 instruction slots used",
		}},
		{"ranges", ListingOptions{}, []string{
			"dcl_constantbuffer CB0[1:1][1], immediateIndexed, space=0\ndcl_uav_structured_opc U0[2:*], 4, space=3",
			"sync_g_t\nstore_structured U0[r0.x + 2].x { nonuniform }, l(0), l(0), r0.y",
		}},
		{"classes", ListingOptions{}, []string{"// | Type ID  |   0     |0    1    ", "dcl_interface fp0[1][1] = {ft0, ft1}"}},
		{"geometry", ListingOptions{Numbers: true}, []string{"      dcl_maxout 2\n   0: mov o0.xyzw, v[2][0].xyzw"}},
		{"geometry", ListingOptions{Offsets: true}, []string{"0x00000000: gs_5_0\n0x00000008: dcl_input_siv v[3][0].xyzw, position\n0x0000001C: dcl_input vPrim"}},
		{"ranges", ListingOptions{Hex: true}, []string{"imm_atomic_iadd r0.y, g0, l(0x00000000), CB0[1][0].y"}},
	} {
		listing := string(must(Listing(parse(sample(c.sample)), c.options)))
		for _, line := range c.lines {
			if !strings.Contains(listing, "\n"+line+"\n") {
				t.Errorf("no %q in\n%s", line, listing)
			}
		}
	}
}
