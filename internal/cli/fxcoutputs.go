package cli

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"path"
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v2"

	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/ir"
)

// fxcOutputs are the flags that say in which forms hlsl-fxc writes the bytecode.
type fxcOutputs struct {
	object, header, listing, hexListing string
	// dumpBin says that the input is bytecode too.
	dumpBin bool
	// namesListing is set by a /Fc without a name.
	namesListing bool
	arrayName    string
	layout       driver.ListingOptions
}

func (f *fxcOutputs) flags() []urfave.Flag {
	return []urfave.Flag{
		fxcPath("Fo", &f.object, "write the bytecode"),
		fxcPath("Fh", &f.header, "write a C header"),
		&option{name: "Vn", value: "NAME", usage: "name the header's array (default: g_ and the entry point)", fxc: true, set: store(&f.arrayName)},
		&option{name: "Fc", value: "FILE", optional: true, fxc: true,
			usage: "write a listing: without a name beside the source as .cod, and with no output flag to standard output",
			set:   func(path string) { f.listing, f.namesListing = slashed(path), path == "" }},
		fxcPath("Fx", &f.hexListing, "write a listing and the bytes in hexadecimal"),
		fxcSwitch("Ni", &f.layout.Numbers, "number the instructions in listings"),
		fxcSwitch("No", &f.layout.Offsets, "show each instruction's offset in listings"),
		fxcSwitch("Lx", &f.layout.Hex, "show literals in hexadecimal in listings"),
		fxcIgnored("Fd", "PDB", "accepted; no PDB is written"),
		fxcIgnored("Zss", "", "accepted; there is no debug name"),
		fxcIgnored("Zsb", "", "accepted; there is no debug name"),
	}
}

// nameListing gives a /Fc without a name that of the source.
func (f *fxcOutputs) nameListing(operands []string) error {
	if !f.namesListing {
		return nil
	}
	if len(operands) == 0 || operands[0] == "-" {
		return usagef("/Fc needs a file name when the source has none")
	}
	source := slashed(operands[0])
	f.listing = strings.TrimSuffix(source, path.Ext(source)) + ".cod"
	return nil
}

func (f *fxcOutputs) check() error {
	if f.arrayName != "" && (identifier(f.arrayName) != f.arrayName || f.arrayName[0] <= '9') {
		return usagef("/Vn needs a C identifier, not %q", f.arrayName)
	}
	return nil
}

// outputs puts the bytecode in each form that was asked for. Listings are made from listed, which
// is the bytecode before anything was stripped.
func (f *fxcOutputs) outputs(code []byte, listed input, entry string) ([]output, error) {
	var outputs []output
	if f.object != "" {
		outputs = append(outputs, output{name: f.object, data: code, binary: true, editsSource: f.dumpBin})
	}
	if f.header == "" && f.listing == "" && f.hexListing == "" {
		return outputs, nil
	}
	m, err := driver.Disassemble(listed.name, listed.data)
	if err != nil {
		return nil, err
	}
	listing, err := driver.Listing(m, f.layout)
	if err != nil {
		return nil, err
	}
	if f.header != "" {
		name := cmp.Or(f.arrayName, defaultArrayName(m.Units[0].Target, entry))
		outputs = append(outputs, output{name: f.header, data: header(listing, name, code)})
	}
	if f.hexListing != "" {
		outputs = append(outputs, output{name: f.hexListing, data: appendHex(slices.Clip(listing), code)})
	}
	if f.listing != "" {
		outputs = append(outputs, output{name: f.listing, data: listing})
	}
	return outputs, nil
}

// defaultArrayName is g_main, or for a Direct3D 9 shader g_ps20_main, after its version token.
func defaultArrayName(t ir.Target, entry string) string {
	name := identifier(cmp.Or(entry, "main"))
	if !t.IsSM1() || t.Stage == ir.Effect {
		return "g_" + name
	}
	minor := int(t.Minor)
	if t.Variant == ir.Software {
		minor = 255
	} else if t.Variant != ir.Plain {
		minor = 1
	}
	return fmt.Sprintf("g_%v%d%d_%s", t.Stage, t.Major, minor, name)
}

// identifier replaces what C does not allow in a name.
func identifier(name string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, name)
}

// header writes fxc's layout. Build scripts cut the array out of it, so nothing may follow that.
func header(listing []byte, name string, code []byte) []byte {
	const bytesInRow = 6
	text := []byte("#if 0\n")
	for line := range strings.Lines(string(listing)) {
		text = append(text, inert(line)+"\n"...)
	}
	text = append(text, "#endif\n\nconst BYTE "+name+"[] =\n{"...)
	for i, b := range code {
		if i > 0 {
			text = append(text, ", "...)
		}
		if i%bytesInRow == 0 {
			text = append(text, "\n    "...)
		}
		text = fmt.Appendf(text, "%3d", b)
	}
	return append(text, "\n};\n"...)
}

// inert keeps a line of a listing, which may quote any name or string of the user's, from meaning
// something to the C preprocessor: a directive, a comment that stays open, a continued line.
func inert(line string) string {
	line = strings.ReplaceAll(printable(strings.TrimRight(line, "\r\n")), "/*", "/ *")
	line = strings.ReplaceAll(line, `R"`, `R "`)
	text := strings.TrimSpace(line)
	if strings.IndexAny(text, "#%?") == 0 {
		line = "// " + line
	}
	if strings.HasSuffix(text, `\`) || strings.HasSuffix(text, "??/") {
		line += " //"
	}
	return line
}

// appendHex adds the bytecode as comments: an offset, four words, and their characters.
func appendHex(text, code []byte) []byte {
	const rowBytes, wordBytes = 16, 4
	text = append(text, '\n')
	for at := 0; at < len(code); at += rowBytes {
		row := code[at:min(at+rowBytes, len(code))]
		var words string
		for part := range slices.Chunk(row, wordBytes) {
			var word [wordBytes]byte
			copy(word[:], part)
			words += fmt.Sprintf("%08x  ", binary.LittleEndian.Uint32(word[:]))
		}
		text = fmt.Appendf(text, "// %04x:  %-40s", at, words)
		for _, c := range row {
			if c < ' ' || c > '~' {
				c = '.'
			}
			text = append(text, c)
		}
		text = append(text, '\n')
	}
	return text
}
