package d3dbc_test

import (
	"bytes"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/format/d3dbc"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
	"github.com/hlslpipe/hlslpipe/irtext"
)

func samples(t testing.TB) []*ir.Unit {
	t.Helper()
	units := []*ir.Unit{
		assemble(t, "vs_1_1", "dcl[usage(position)] v0.xyzw; mov a0.x, v0.wwww; m4x4 oPos.xyzw, v0.xyzw, c[a0.x + 4].xyzw"),
		assemble(t, "ps_2_0", "def c0.xyzw, (0.5, -1.0, 0.0, 2.0); dcl[pp centroid] t0.xyzw; dcl[dim(cube)] s0;"+
			"texld[project] r0.xyzw, t0.xyzw, s0; mad[sat] r0.xyz, -r0.zxyw, c0.xxxx, c0.yyyy; mov oC0.xyzw, r0.xyzw"),
		assemble(t, "vs_3_0", "defi i0, (4, 0, 2, 0); dcl[usage(position)] o0.xyzw; mov r0.xyzw, -|c0.xyzw|; loop aL, i0;"+
			"breakc[compare(ge)] r0.xxxx, c[aL.x + 2].yyyy; endloop; if b3; mov o0.xyzw, r0.xyzw; else; mov o0.xyzw, c1.xyzw; endif"),
	}
	matrix := sm1info.Type{Class: sm1info.ColumnMatrix, Base: sm1info.Float, Rows: 4, Columns: 1, Elements: 1}
	record := sm1info.Type{Class: sm1info.Struct, Rows: 1, Columns: 4, Elements: 1, Members: []sm1info.Member{{Name: "m", Type: matrix}}}
	units[0].Container = &sm1info.Info{Table: &sm1info.ConstantTable{Creator: "test", Constants: []sm1info.Constant{
		{Name: "record", Set: sm1info.FloatSet, Register: 4, Count: 1, Type: record, Default: []float32{1, 2, 3, 4}},
	}}}
	return units
}

func write(t testing.TB, u *ir.Unit) []byte {
	t.Helper()
	data, err := d3dbc.Write(u)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func text(u *ir.Unit) []byte { return irtext.Print(&ir.Module{Units: []*ir.Unit{u}}) }

func TestRoundTrip(t *testing.T) {
	for _, u := range samples(t) {
		data := write(t, u)
		read, err := d3dbc.Read(data)
		if err != nil {
			t.Fatal(err)
		}
		if err := d3dbc.Validate(read); err != nil {
			t.Error(err)
		}
		if again := write(t, read); !bytes.Equal(again, data) {
			t.Errorf("the bytes of\n%s\nchanged to those of\n%s", text(u), text(read))
		}
		for n := range data {
			if _, err := d3dbc.Read(data[:n]); err == nil {
				t.Errorf("%v: %d of %d bytes were accepted", u.Target, n, len(data))
			}
		}
	}
}

// FuzzRead checks that what is read can be validated and listed, and is stable once written.
func FuzzRead(f *testing.F) {
	for _, u := range samples(f) {
		f.Add(write(f, u))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		u, err := d3dbc.Read(data)
		if err != nil {
			return
		}
		_ = d3dbc.Validate(u)
		_, _ = d3dbc.Listing(u, d3dbc.ListingOptions{})
		written, err := d3dbc.Write(u)
		if err != nil {
			return
		}
		again, err := d3dbc.Read(written)
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(write(t, again), written) {
			t.Errorf("unstable:\n%s", text(u))
		}
	})
}
