package rootsig

import (
	"bytes"
	"encoding/binary"
	"errors"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/diag"
)

const everything = "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT | DENY_HULL_SHADER_ROOT_ACCESS), " +
	"RootConstants(b3, num32BitConstants=4), CBV(b0, space=1, flags=DATA_STATIC), UAV(u1, visibility=SHADER_VISIBILITY_PIXEL), " +
	"DescriptorTable(SRV(t0, numDescriptors=2), SRV(t4, numDescriptors=unbounded, flags=DESCRIPTORS_VOLATILE | DATA_VOLATILE, offset=7)), " +
	"StaticSampler(s2, filter=FILTER_COMPARISON_MIN_MAG_MIP_LINEAR, addressV=TEXTURE_ADDRESS_CLAMP, mipLODBias=-1.5)"

func parse(t testing.TB, text string, version10 bool) *Signature {
	t.Helper()
	s, err := Parse(text, version10, diag.Pos{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func codeOf(err error) diag.Code {
	if m, ok := errors.AsType[*diag.Message](err); ok {
		return m.Code
	}
	return 0
}

func TestTextSurvivesEncoding(t *testing.T) {
	s, err := Decode(parse(t, everything, false).Encode())
	if err != nil || s.String() != everything {
		t.Errorf("got %v, %v", s, err)
	}
}

func TestEncoding(t *testing.T) {
	const table = "descriptortable(Visibility = SHADER_VISIBILITY_PIXEL, SRV(space=2, t1)),"
	for _, c := range []struct {
		version10 bool
		words     []uint32
	}{
		{false, []uint32{2, 1, 24, 0, 68, 0, 0, 5, 36, 1, 44, 0, 1, 1, 2, 0, endless}},
		{true, []uint32{1, 1, 24, 0, 64, 0, 0, 5, 36, 1, 44, 0, 1, 1, 2, endless}},
	} {
		want, _ := binary.Append(nil, binary.LittleEndian, c.words)
		if got := parse(t, table, c.version10).Encode(); !bytes.Equal(got, want) {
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
			if _, err := Parse(text, false, diag.Pos{}); codeOf(err) != code {
				t.Errorf("%s: got %v, want X%d", text, err, code)
			}
		}
	}
	if _, err := Parse("CBV(b0, flags=0)", true, diag.Pos{}); codeOf(err) != diag.RootSignatureNeedsVersion11 {
		t.Errorf("flags in version 1.0: got %v", err)
	}
}

func TestVerify(t *testing.T) {
	s := parse(t, everything, false)
	for _, c := range []struct {
		stage Visibility
		Binding
		ok bool
	}{
		{Pixel, Binding{Registers: Registers{'u', 0, 1, 1}}, true},
		{Pixel, Binding{Registers: Registers{'u', 0, 1, 1}, NeedsTable: true}, false},
		{All, Binding{Registers: Registers{'u', 0, 1, 1}}, false},
		{Vertex, Binding{Registers: Registers{'t', 0, 0, 1}, NeedsTable: true}, true},
		{Vertex, Binding{Registers: Registers{'t', 0, 1, 2}}, false},
		{Vertex, Binding{Registers: Registers{'t', 0, 9, endless}}, true},
		{Vertex, Binding{Registers: Registers{'b', 0, 0, 0}}, false},
		{Hull, Binding{Registers: Registers{'b', 0, 3, 3}}, false},
	} {
		if err := s.Verify(c.stage, []Binding{c.Binding}); (err == nil) != c.ok {
			t.Errorf("%v in stage %d: got %v", c.Registers, c.stage, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(everything)
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := Parse(text, false, diag.Pos{}); err == nil && !bytes.Equal(s.Encode(), parse(t, s.String(), false).Encode()) {
			t.Errorf("%q is not the same as %q", text, s)
		}
	})
}

func FuzzDecode(f *testing.F) {
	f.Add(parse(f, everything, false).Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := Decode(data)
		if err != nil {
			return
		}
		if again, err := Decode(s.Encode()); err != nil || again.String() != s.String() {
			t.Errorf("%v came back as %v, %v", s, again, err)
		}
	})
}
