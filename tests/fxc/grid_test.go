package fxc

import (
	"fmt"
	"hash/crc32"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/cli"
)

// grid is a family of tiny sources, one for each row and column. It shows what fxc refuses,
// which no bytecode can.
type grid struct {
	name string
	// template has the profile on its first line, and then the source.
	template      string
	rows, columns []string
	// sameBytes is set where there is no code to choose, so that a cell can hold a checksum of the bytes.
	sameBytes bool
	// slots adds the numbers from the last line of a Direct3D 9 shader's listing.
	slots bool
	// instructions also keeps the names of the instructions that fxc writes for each profile.
	instructions bool
}

var (
	sectionLine   = regexp.MustCompile(`(?m)^--- .*\n`)
	itemSeparator = regexp.MustCompile(`\s*\n\s*|  +`)
)

func grids(t *testing.T) (all []grid) {
	for _, path := range filesIn(t, sourceDir, "*.grid") {
		text := read(t, path)
		sections := sectionLine.Split(text, -1)
		if len(sections) != 4 {
			t.Fatalf("%s needs a comment, a template, rows and columns", path)
		}
		all = append(all, grid{
			name:         stem(path),
			template:     sections[1],
			rows:         itemSeparator.Split(strings.TrimSpace(sections[2]), -1),
			columns:      itemSeparator.Split(strings.TrimSpace(sections[3]), -1),
			sameBytes:    strings.Contains(text, "--- template; same bytes"),
			slots:        strings.Contains(text, "--- template; same bytes, slots"),
			instructions: strings.Contains(text, "--- template; instructions"),
		})
	}
	return all
}

func (g grid) resultsPath() string { return filepath.Join(outputDir, g.name+".cells") }

func (g grid) seenPath() string { return filepath.Join(outputDir, g.name+".seen") }

// source fills in the template. A column may place the row itself, and " / " breaks a line.
func (g grid) source(row, column string) (profile, text string) {
	text = strings.ReplaceAll(g.template, "$COLUMN", strings.ReplaceAll(column, " / ", "\n"))
	text = strings.ReplaceAll(text, "$ROW", strings.ReplaceAll(row, " / ", "\n"))
	profile, text, _ = strings.Cut(text, "\n")
	return profile, text
}

// refused is the cell of a source that does not compile.
const refused = "-"

var (
	slotsLine = regexp.MustCompile(`// approximately (.*)`)
	number    = regexp.MustCompile(`(\d+)`)
)

// cell describes the bytes of a source that compiles.
func (g grid) cell(code string, listing func() string) string {
	if !g.sameBytes {
		return "+"
	}
	parts := []string{fmt.Sprintf("%04x", uint16(crc32.ChecksumIEEE([]byte(code))))}
	if g.slots {
		parts = append(parts, matches(number, matches(slotsLine, listing())[0])...)
	}
	return strings.Join(parts, ":")
}

// compile returns our bytes for a source, or else our messages.
func compile(t *testing.T, profile, text string) outcome {
	args := []string{"-nologo", "-T", profile, "-Fo", "-", "-"}
	o := run(t, cli.Fxc, text, args...)
	if o.status > 1 {
		t.Fatalf("exit status %d\n%s\n%s", o.status, o.stderr, text)
	}
	return o
}

func TestGrids(t *testing.T) {
	t.Parallel()
	for _, g := range grids(t) {
		t.Run(g.name, func(t *testing.T) {
			t.Parallel()
			results := lines(strings.TrimSpace(read(t, g.resultsPath())))
			if len(results) != len(g.rows) {
				t.Fatalf("%s has %d rows, and the grid %d", g.resultsPath(), len(results), len(g.rows))
			}
			for i, row := range g.rows {
				g.checkRow(t, row, strings.Fields(results[i]))
			}
		})
	}
}

func (g grid) checkRow(t *testing.T, row string, theirs []string) {
	for i, column := range g.columns {
		profile, text := g.source(row, column)
		o := compile(t, profile, text)
		ours := refused
		if o.status == 0 {
			ours = g.cell(o.stdout, func() string { return must(t, run(t, cli.Dis, o.stdout, "--listing")) })
		}
		if ours != theirs[i] {
			t.Errorf("%q in %q: fxc has %s, and we have %s\n%s", row, column, theirs[i], ours, o.stderr)
		}
	}
}
