package rootlang

import (
	"math"

	"github.com/google/go-cmp/cmp"

	"bytes"
	"encoding/binary"
	"errors"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/rootsig"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/rootinfo"
)

const everything = "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT | DENY_HULL_SHADER_ROOT_ACCESS), " +
	"RootConstants(b3, num32BitConstants=4), CBV(b0, space=1, flags=DATA_STATIC), UAV(u1, visibility=SHADER_VISIBILITY_PIXEL), " +
	"DescriptorTable(SRV(t0, numDescriptors=2), SRV(t4, numDescriptors=unbounded, flags=DESCRIPTORS_VOLATILE | DATA_VOLATILE, offset=7)), " +
	"StaticSampler(s2, filter=FILTER_COMPARISON_MIN_MAG_MIP_LINEAR, addressV=TEXTURE_ADDRESS_CLAMP, mipLODBias=-1.5)"

func resolve(text string, version10 bool) (*rootinfo.Signature, error) {
	u := &ir.Unit{Target: ir.Target{Stage: ir.RootSignature, Major: 1, Minor: 1}}
	if version10 {
		u.Target.Minor = 0
	}
	u.Stage.RootSignature = text
	err := Resolve(u)
	return u.RootSignature, err
}

func parse(t testing.TB, text string, version10 bool) *rootinfo.Signature {
	t.Helper()
	s, err := resolve(text, version10)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func decode(data []byte) (_ *rootinfo.Signature, err error) {
	defer diag.Catch(&err)
	return rootsig.Decode(data), nil
}

func codeOf(err error) diag.Code {
	if m, ok := errors.AsType[*diag.Message](err); ok {
		return m.Code
	}
	return 0
}

func TestRecordSurvivesEncoding(t *testing.T) {
	const endless = rootinfo.Endless
	want := &rootinfo.Signature{
		Flags: 5,
		Parameters: []rootinfo.Parameter{
			{Kind: rootinfo.Constants, Register: 3, Constants: 4},
			{Kind: rootinfo.CBV, Space: 1, Flags: rootinfo.DataStatic},
			{Kind: rootinfo.UAV, Register: 1, Visibility: rootinfo.Pixel},
			{Kind: rootinfo.Table, Ranges: []rootinfo.Range{
				{Kind: rootinfo.SRV, Count: 2, Offset: endless},
				{Kind: rootinfo.SRV, Count: endless, Register: 4, Flags: 3, Offset: 7},
			}},
		},
		Samplers: []rootinfo.Sampler{{
			Filter: 0x95, AddressU: 1, AddressV: 3, AddressW: 1, MipBias: -1.5, Anisotropy: 16, Comparison: 4,
			BorderColor: 2, MaxLOD: math.MaxFloat32, Register: 2,
		}},
	}
	parsed := parse(t, everything, false)
	for _, got := range []*rootinfo.Signature{parsed, rootsig.Decode(rootsig.Encode(parsed))} {
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestEncoding(t *testing.T) {
	const table = "descriptortable(Visibility = SHADER_VISIBILITY_PIXEL, SRV(space=2, t1)),"
	for _, c := range []struct {
		version10 bool
		words     []uint32
	}{
		{false, []uint32{2, 1, 24, 0, 68, 0, 0, 5, 36, 1, 44, 0, 1, 1, 2, 0, rootinfo.Endless}},
		{true, []uint32{1, 1, 24, 0, 64, 0, 0, 5, 36, 1, 44, 0, 1, 1, 2, rootinfo.Endless}},
	} {
		want, _ := binary.Append(nil, binary.LittleEndian, c.words)
		if got := rootsig.Encode(parse(t, table, c.version10)); !bytes.Equal(got, want) {
			t.Errorf("got %x, want %x", got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for code, texts := range map[diag.Code][]string{
		diag.RootSignatureSyntax: {"RootFlags(1)", "CBV(b0", "CBV(B0)", "CBV(b0) SRV(t0)", "Sampler(s0)", "DescriptorTable()", "CBV(b0, space=1, space=2)",
			"CBV(b0, space=0x10)", "CBV(b0, numDescriptors=2)", "CBV(b0, flags=DESCRIPTORS_VOLATILE)", "StaticSampler(s0, minLOD=nan)"},
		diag.RootSignatureRepeatedFlags:    {"RootFlags(0), RootFlags(0)"},
		diag.RootSignatureMissingParameter: {"CBV(space=1)", "RootConstants(b0)"},
		diag.RootSignatureWrongRegister:    {"CBV(t0)"},
		diag.InvalidRootSignature: {"CBV(b0), RootConstants(b0, num32BitConstants=1, visibility=SHADER_VISIBILITY_HULL)", "CBV(b0, space=4294967280)",
			"CBV(b0, flags=DATA_STATIC|DATA_VOLATILE)", "DescriptorTable(SRV(t0), Sampler(s0))", "DescriptorTable(SRV(t0, numDescriptors=0))",
			"DescriptorTable(SRV(t0, numDescriptors=unbounded), UAV(u0))", "DescriptorTable(SRV(t4294967295, numDescriptors=3))",
			"DescriptorTable(SRV(t0, numDescriptors=3, offset=4294967294))", "DescriptorTable(Sampler(s0, flags=DATA_STATIC))",
			"DescriptorTable(SRV(t0, flags=DATA_STATIC|DESCRIPTORS_VOLATILE))", "StaticSampler(s0, maxAnisotropy=17)", "StaticSampler(s0, mipLODBias=16)"},
	} {
		for _, text := range texts {
			if _, err := resolve(text, false); codeOf(err) != code {
				t.Errorf("%s: got %v, want X%d", text, err, code)
			}
		}
	}
	if _, err := resolve("CBV(b0, flags=0)", true); codeOf(err) != diag.RootSignatureNeedsVersion11 {
		t.Errorf("flags in version 1.0: got %v", err)
	}
}

func TestVerify(t *testing.T) {
	s := parse(t, everything, false)
	binding := func(letter byte, first, last uint32, needsTable bool) rootsig.Binding {
		return rootsig.Binding{Registers: rootsig.Registers{Letter: letter, First: first, Last: last}, NeedsTable: needsTable}
	}
	for _, c := range []struct {
		stage rootinfo.Visibility
		rootsig.Binding
		ok bool
	}{
		{rootinfo.Pixel, binding('u', 1, 1, false), true},
		{rootinfo.Pixel, binding('u', 1, 1, true), false},
		{rootinfo.All, binding('u', 1, 1, false), false},
		{rootinfo.Vertex, binding('t', 0, 1, true), true},
		{rootinfo.Vertex, binding('t', 1, 2, false), false},
		{rootinfo.Vertex, binding('t', 9, rootinfo.Endless, false), true},
		{rootinfo.Vertex, binding('b', 0, 0, false), false},
		{rootinfo.Hull, binding('b', 3, 3, false), false},
	} {
		if err := rootsig.Verify(s, c.stage, []rootsig.Binding{c.Binding}); (err == nil) != c.ok {
			t.Errorf("%v in stage %d: got %v", c.Registers, c.stage, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(everything)
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := resolve(text, false); err == nil && !cmp.Equal(s, rootsig.Decode(rootsig.Encode(s))) {
			t.Errorf("%q does not survive encoding", text)
		}
	})
}

func FuzzDecode(f *testing.F) {
	f.Add(rootsig.Encode(parse(f, everything, false)))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := decode(data)
		if err != nil {
			return
		}
		first := rootsig.Encode(s)
		if second := rootsig.Encode(rootsig.Decode(first)); !bytes.Equal(first, second) {
			t.Errorf("%x came back as %x", first, second)
		}
	})
}
