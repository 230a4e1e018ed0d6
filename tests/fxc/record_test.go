package fxc

import (
	"encoding/binary"
	"errors"
	"flag"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe/tests/internal/cases"
	"github.com/hlslpipe/hlslpipe/tests/internal/peer"
)

var dll = flag.String("peer", "", "rewrite "+outputDir+" with this 32-bit d3dcompiler_47.dll, under Wine")

// TestRecord asks Microsoft's compiler for the files that the other tests read. They wait for it, as they are parallel.
func TestRecord(t *testing.T) {
	if *dll == "" {
		t.Skip("only -peer DLL rewrites fxc's output")
	}
	fxc, err := peer.Open(*dll)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = fxc.Close() }() // a leftover fails no test
	for _, b := range builds(t) {
		t.Run(b.name(), func(t *testing.T) { recordBuild(t, fxc, b) })
	}
	for _, g := range grids(t) {
		t.Run(g.name, func(t *testing.T) { recordGrid(t, fxc, g) })
	}
}

func recordBuild(t *testing.T, fxc *peer.Compiler, b build) {
	var code []byte
	var err error
	if b.isAssembled() {
		code = []byte(b.ours(t))
	} else if code, err = compileWith(t, fxc, b); err != nil {
		t.Fatal(err)
	}
	write(t, b.bytesPath(), string(code))
	if !b.isRootSignature() {
		write(t, b.listingPath(), listWith(t, fxc, b.profile, code))
	}
}

// listWith returns Microsoft's listing. Its disassembler takes no effect of fx_2_0, so that has those of its shaders.
func listWith(t *testing.T, fxc *peer.Compiler, profile string, code []byte) string {
	parts := [][]byte{code}
	if profile == "fx_2_0" {
		parts = direct3D9Shaders(code)
	}
	var listings []string
	for _, part := range parts {
		listing, err := fxc.Listing(t.Context(), part)
		if err != nil {
			t.Fatal(err)
		}
		listings = append(listings, listing)
	}
	return strings.Join(listings, "\n")
}

// recordGrid writes a line for each row: its cells, and then the row itself for the reader.
func recordGrid(t *testing.T, fxc *peer.Compiler, g grid) {
	var results strings.Builder
	seen := sightings{}
	source := filepath.Join(t.TempDir(), "cell.hlsl")
	for _, row := range g.rows {
		for _, column := range g.columns {
			profile, text := g.source(row, column)
			write(t, source, text)
			code, err := compileWith(t, fxc, build{source: source, profile: profile})
			cell := refused
			if err == nil {
				cell = g.cell(string(code), func() string { return listWith(t, fxc, profile, code) })
			} else if !errors.Is(err, peer.ErrRefused) {
				t.Fatalf("%q in %q: %v", row, column, err)
			}
			if err == nil && g.instructions {
				seen.add(parse(t, disassemble(t, string(code))))
			}
			results.WriteString(cell + " ")
		}
		results.WriteString("// " + row + "\n")
	}
	write(t, g.resultsPath(), results.String())
	if g.instructions {
		write(t, g.seenPath(), seen.String())
	}
}

func compileWith(t *testing.T, fxc *peer.Compiler, b build) ([]byte, error) {
	flags := strings.Join(b.flags, " ")
	c := cases.Case{Name: b.name(), Source: b.source, Profile: b.profile, Entry: b.entry(), Flags: flags}
	request, err := c.Request()
	if err != nil {
		t.Fatal(err)
	}
	return fxc.Compile(t.Context(), request)
}

// direct3D9Shaders finds the shaders in an effect without our reader: each follows its size in bytes,
// starts with a version token and ends with the end token.
func direct3D9Shaders(effect []byte) (shaders [][]byte) {
	const vertexVersion, endToken = 0xfffe, 0xffff
	word := func(at int) int { return int(binary.LittleEndian.Uint32(effect[at:])) }
	for at := 4; at+4 <= len(effect); at += 4 {
		size := word(at - 4)
		fits := size > 4 && size%4 == 0 && size <= len(effect)-at
		if fits && word(at)>>16 >= vertexVersion && word(at+size-4) == endToken {
			shaders = append(shaders, effect[at:at+size])
		}
	}
	return shaders
}
