package dxbc

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
	"github.com/hlslpipe/hlslpipe/irtext"
)

func must[T any](x T, err error) T {
	if err != nil {
		panic(err)
	}
	return x
}

func sample(name string) string {
	return string(must(os.ReadFile(filepath.Join("testdata", name+".ir"))))
}

func sampleNames() (names []string) {
	for _, path := range must(filepath.Glob("testdata/*.ir")) {
		names = append(names, strings.TrimSuffix(filepath.Base(path), ".ir"))
	}
	return names
}

func parse(text string) *ir.Unit { return must(irtext.Parse("test.ir", []byte(text))).Units[0] }

func assemble(text string) []byte { return must(Write(parse(text))) }

func disassemble(data []byte) string { return string(irtext.Print(ir.NewModule(must(Read(data))))) }

func TestSamplesAreValidAndSurviveEncoding(t *testing.T) {
	for _, name := range sampleNames() {
		text := sample(name)
		if err := Validate(parse(text)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if diff := cmp.Diff(text, disassemble(assemble(text))); diff != "" {
			t.Errorf("%s changed:\n%s", name, diff)
		}
	}
}

// The checksum covers every byte, so it shows that the whole container is the one that fxc 10.1 makes of
//
//	float4 main(float4 p : P) : SV_Target { return p * 2.5; }
func TestContainerIsFxcs(t *testing.T) {
	data := assemble(`hlslir 1
target ps_4_0
level registers
dxbc {
  input(semantic(P) type(f32) mask(xyzw) used(xyzw))
  output(semantic(SV_Target) type(f32) mask(xyzw) used(xyzw))
  reflection(creator("Microsoft (R) HLSL Shader Compiler 10.1") flags(0x100))
}
entry func @main() {
  sm4.dcl_input_ps[interpolate(linear)] v0.xyzw
  sm4.dcl_output o0.xyzw
  sm4.mul o0.xyzw, v0.xyzw, (2.5, 2.5, 2.5, 2.5)
  sm4.ret
}`)
	if got, want := hex.EncodeToString(data[len(magic):checksumEnd]), "d4f2b83f2c6d4af7cabae8bc0a96a60e"; got != want {
		t.Errorf("the checksum is %s, want %s", got, want)
	}
}

func TestOnlyDebugShadersHaveTheDebugChecksum(t *testing.T) {
	if !isSigned(assemble(sample("ranges")), true) || !isSigned(assemble(sample("pixel")), false) {
		t.Error("a shader has the wrong kind of checksum")
	}
}

var operandSpellings = map[kind]string{
	destination: "r0.xy", source: "-r1.wzyx", scalarSource: "r2.z", interpolant: "v0.xyxx", texture: "t1.xyzw", view: "u1.xyzw",
	multisampled: "t2.xyzw", sampler: "s3", typedUAV: "u2.xyzw", memory: "g0.xxxx", storeTarget: "u0.xy", atomicTarget: "g1",
	label: "l2", stream: "m1", interfaceSlot: "fp1[2]", number: "7", row: "(1, 2, 3, 4)", newInput: "v1.xy", newOutput: "o1.zw",
	newRange: "o0.x", newResource: "t4", newUAV: "u4", newShared: "g2", newSampler: "s1", newBuffer: "cb1[9]", newArray: "x1[5]",
	functionBody: "fb3", functionTable: "ft2",
}

func TestEveryOpSurvivesEncoding(t *testing.T) {
	for _, op := range slices.DeleteFunc(ir.Ops(), func(op ir.Op) bool { return !isSM4(op) }) {
		list, info := operandsOf(op, ir.Target{}), op.Info()
		if n, repeats := list.count(); info.Args >= 0 && (repeats || n != info.Dsts+info.Args) {
			t.Errorf("%v has the form %q, but %d destinations and %d sources", op, list, info.Dsts, info.Args)
		}
		var operands []string
		for i := range len(list) {
			operands = append(operands, operandSpellings[list.at(i)])
		}
		switch op {
		case ir.SM4DclInterface:
			operands[0] += "[3]"
		case ir.SM4DclHSMaxTessFactor:
			operands[0] += ".0"
		}
		line := strings.TrimSpace(op.String() + " " + strings.Join(operands, ", "))
		data := assemble("hlslir 1\ntarget ps_5_0\nlevel registers\ndxbc {\n}\nentry func @main() {\n" + line + "\n}")
		if text := disassemble(data); !strings.Contains(text, "  "+line+"\n") || strings.Contains(text, "chunk") {
			t.Errorf("%s came back as\n%s", line, text)
		}
	}
}

func TestLongFunctionTable(t *testing.T) {
	line := "sm4.dcl_function_table ft0" + strings.Repeat(", fb0", 2*maxLength)
	text := strings.Replace(sample("classes"), "sm4.dcl_function_table ft0, fb0", line, 1)
	if diff := cmp.Diff(text, disassemble(assemble(text))); diff != "" {
		t.Error(diff)
	}
}

func TestForeignLayoutIsKeptUntilEdited(t *testing.T) {
	chunks := must(Chunks(assemble(sample("pixel"))))
	i := findChunk(chunks, tagReflection)
	chunks[i].Data = append(slices.Clone(chunks[i].Data), "junk"...)
	slices.Reverse(chunks)
	foreign := Container(chunks)

	text := disassemble(foreign)
	if !bytes.Equal(assemble(text), foreign) {
		t.Error("the container changed")
	}
	edited := assemble(strings.Replace(text, "name(gain)", "name(exposure)", 1))
	if bytes.Contains(edited, []byte("junk")) || !bytes.Contains(edited, []byte("exposure")) {
		t.Error("the edit was lost")
	}
}

func TestStatisticsFollowTheCode(t *testing.T) {
	s := count(parse(sample("pixel")))
	want := statistics{statInstructions: 15, statTemps: 2, statConstants: 2, statDeclarations: 4, statFloat: 1, statInt: 2,
		statStaticFlow: 1, statDynamicFlow: 1, statArrayRegisters: 4, statArrayUses: 1, statSample: 1, statLoad: 1,
		statMov: 2, statConvert: 1, statStore: 1}
	if diff := cmp.Diff(want, s); diff != "" {
		t.Error(diff)
	}
}

func TestFeaturesFollowTheCode(t *testing.T) {
	for _, name := range sampleNames() {
		if u := parse(sample(name)); Features(u) != sm4info.Of(u).Features {
			t.Errorf("%s: found %+v, want %+v", name, Features(u), sm4info.Of(u).Features)
		}
	}
}

func TestDamagedContainersAreRefused(t *testing.T) {
	data := assemble(sample("pixel"))
	for n := range data {
		flipped := slices.Clone(data)
		flipped[n] ^= 1
		for _, damaged := range [][]byte{data[:n], flipped} {
			if _, err := Read(damaged); err == nil {
				t.Fatalf("damage at byte %d went unnoticed", n)
			}
		}
	}
}

func TestTypeThatContainsItself(t *testing.T) {
	var err error
	defer func() {
		if !strings.Contains(fmt.Sprint(err), "contains itself") {
			t.Errorf("got %v", err)
		}
	}()
	defer diag.Catch(&err)
	data := wire.Encode([]uint32{uint32(sm4info.Struct), 0, pair(0, 1), 16, 0, 0, 0}) // a type at 0, and its member at 16
	in := chunkReader(chunk{Tag: tagReflection, Data: data})
	reflectionReader{in, reflectionLayoutOf(ir.Target{Major: 4}), map[string]int{}, map[uint32]int{}}.readType(0, 0)
}

// FuzzRead signs what it is given, as damage would else end at the checksum.
func FuzzRead(f *testing.F) {
	for _, name := range sampleNames() {
		f.Add(assemble(sample(name)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if len(data) >= headerSize {
			data = slices.Clone(data)
			le.PutUint32(data[checksumEnd+4:], uint32(len(data)))
			copy(data[len(magic):], checksum(data[checksumEnd:], false))
		}
		u, err := Read(data)
		if err != nil {
			return
		}
		m, err := irtext.Parse("read.ir", irtext.Print(ir.NewModule(u)))
		if err != nil {
			t.Fatalf("what was read does not parse: %v", err)
		}
		u = m.Units[0]
		_, _ = Listing(u, ListingOptions{})
		isValid := Validate(u) == nil
		again, err := Write(u)
		if err != nil && isValid {
			t.Fatalf("valid, but not written: %v", err)
		}
		if err == nil && !slices.EqualFunc(must(Chunks(again))[:len(must(Chunks(data)))], must(Chunks(data)), sameChunk) {
			t.Fatal("the chunks changed")
		}
	})
}

// FuzzWrite checks that any IR is either refused, or encoded such that it can be read.
func FuzzWrite(f *testing.F) {
	for _, name := range sampleNames() {
		f.Add(sample(name))
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := irtext.Parse("fuzz.ir", []byte(text))
		if err != nil {
			return
		}
		u := m.Units[0]
		_, _ = Listing(u, ListingOptions{})
		data, err := Write(u)
		if Validate(u) != nil || sm4info.Of(u) == nil || len(sm4info.Of(u).Chunks) > 0 {
			return
		}
		if err == nil {
			_, err = Read(data)
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}

func BenchmarkAssemble(b *testing.B) {
	u := parse(strings.Replace(sample("pixel"), "  sm4.ret\n", strings.Repeat("  sm4.mad r0.xyz, r0.xyzx, cb0[1].xyzx, v0.xyxx\n", 1000)+"  sm4.ret\n", 1))
	for b.Loop() {
		if err := Validate(u); err != nil {
			b.Fatal(err)
		}
		must(Write(u))
	}
}
