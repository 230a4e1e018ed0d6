package fxc

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/hlslpipe/hlslpipe/internal/cli"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/tests/internal/peer"
)

func expectSame(t *testing.T, what string, theirs, ours []string) {
	t.Helper()
	if !slices.Equal(theirs, ours) {
		t.Errorf("%s (-fxc +ours):\n%s", what, cmp.Diff(theirs, ours))
	}
}

func lines(text string) []string { return strings.Split(text, "\n") }

// matches returns the first group of each match.
func matches(pattern *regexp.Regexp, text string) (found []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func TestListing(t *testing.T) {
	forEachBuild(t, "listing", func(t *testing.T, b build, theirs string) {
		if b.isRootSignature() {
			t.Skip("Microsoft lists no root signature")
		}
		want, got := read(t, b.listingPath()), must(t, run(t, cli.Dis, theirs, "--listing"))
		if !b.isEffect() {
			expectSame(t, "the listing", lines(want), lines(got))
			return
		}
		// We list an effect in a layout of our own, around the same shaders.
		expectSame(t, "the code of the shaders", shaderCode(want), shaderCode(got))
		decoded := parse(t, disassemble(t, theirs))
		expectSame(t, "the instructions of the expressions", listedExpressions(want), expressions(decoded))
	})
}

var (
	expressionListing = regexp.MustCompile(`(?s)(?:eval\(|    preshader\n)(.*?)(?:;\n|\n\n)`)
	mnemonic          = regexp.MustCompile(`(?m)^ *(\w+) `)
)

// listedExpressions returns the mnemonics of each expression and preshader in Microsoft's listing, in sorted order.
func listedExpressions(listing string) (all []string) {
	for _, code := range matches(expressionListing, listing) {
		code = strings.ReplaceAll(code, "d3ds_dotswiz", "dotswiz")
		all = append(all, strings.Join(matches(mnemonic, code), " "))
	}
	slices.Sort(all)
	return all
}

// expressions is [listedExpressions] for a disassembly. Of fx_2_0, Microsoft lists only the preshaders.
func expressions(m *ir.Module) (all []string) {
	for _, u := range m.Units {
		isPreshader := u.Target.Model() == 21
		if u.Target.Stage != ir.Expression || (u.Target.IsSM1() && !isPreshader) {
			continue
		}
		var names []string
		for in := range u.Entry().Body.All() {
			if in.Op != ir.FXLCDef {
				names = append(names, strings.TrimPrefix(in.Op.String(), "fxlc."))
			}
		}
		all = append(all, strings.Join(names, " "))
	}
	slices.Sort(all)
	return all
}

var shaderListing = regexp.MustCompile(`(?ms)^ *([vpghdc]s_[1-5]_\w+\n.*?// [Aa]pproximately.*?)$`)

// shaderCode returns the instructions of each shader in a listing, without indentation, in sorted order.
func shaderCode(listing string) []string {
	shaders := matches(shaderListing, listing)
	for i, shader := range shaders {
		shaders[i] = strings.Join(strings.Fields(shader), " ")
	}
	slices.Sort(shaders)
	return shaders
}

func TestReassembly(t *testing.T) {
	forEachBuild(t, "reassembly", func(t *testing.T, _ build, theirs string) {
		again := must(t, run(t, cli.Asm, disassemble(t, theirs)))
		if again != theirs {
			t.Errorf("hlsl-dis | hlsl-asm changes the bytes at offset %d", firstDifference(theirs, again))
		}
	})
}

func firstDifference(a, b string) int {
	at := 0
	for at < min(len(a), len(b)) && a[at] == b[at] {
		at++
	}
	return at
}

// escapeHatch matches the records that carry what we did not understand, or would have written otherwise.
var escapeHatch = regexp.MustCompile(`(?m)^ *((?:chunk|miscount|order|comment)\(.{0,60})`)

// miscounts has the builds whose statistics are not a count of their code by our categories, as "word:difference".
// fxc counts before its last rewrites, such as those that merge two divisions and turn a negation into a mov (words 4
// to 6, and 19). It also leaves out abort (0), some declarations of a hull shader (3) and the moves to a geometry
// shader's outputs (19). It counts a switch as flow (8), and rounding as a conversion too (21).
var miscounts = map[string]string{
	"double.cs_5_0":              "4:1",
	"double.cs_5_0.folded":       "4:1",
	"float.cs_4_0":               "4:-1 21:6",
	"float.cs_5_0":               "4:-1 21:6",
	"flow.ps_4_0":                "8:2",
	"flow.ps_4_0.messages":       "0:-1",
	"flow.ps_5_0":                "4:2 5:-2 8:2 19:-2 21:2",
	"integer.cs_4_0":             "6:-2",
	"integer.cs_5_0":             "6:-1",
	"shaders-fx4.fx_4_0":         "19:-1 19:-1",
	"shaders-fx4.fx_5_0":         "19:-1 19:-1",
	"stages.gs_4_0.edge":         "19:-1",
	"stages.gs_4_0.geometry":     "19:-11",
	"stages.gs_4_1.geometry":     "19:-11",
	"stages.gs_4_0.instanced":    "19:-1",
	"stages.gs_5_0.geometry":     "19:-11",
	"stages.gs_5_0.patch":        "19:-1",
	"stages.gs_5_0.streams":      "19:-5",
	"tessellation.hs_5_0.lines":  "3:-2",
	"tessellation.hs_5_0.points": "3:-2",
	"tessellation.hs_5_0.quads":  "3:-17",
}

// With an escape hatch, the same bytes would come back even from a wrong table.
func TestDecoding(t *testing.T) {
	shorten := strings.NewReplacer("miscount(word(", "", ") by(", ":", "miscount(by(", "0:", "))", "")
	forEachBuild(t, "decoding", func(t *testing.T, b build, theirs string) {
		records := shorten.Replace(strings.Join(matches(escapeHatch, disassemble(t, theirs)), " "))
		if records != miscounts[b.name()] {
			t.Errorf("the disassembly needs %q, and should need %q", records, miscounts[b.name()])
		}
	})
}

// fxc's code must compute what our unoptimised IR of the source does, and so must our own.
func TestValues(t *testing.T) {
	forEachBuild(t, "values", func(t *testing.T, b build, theirs string) {
		if b.sameBytes {
			t.Skip("there is no compiled code")
		}
		meaning := filepath.Join(t.TempDir(), "meaning.ir")
		must(t, run(t, cli.Parse, "", append(b.arguments(), "-o", meaning)...))
		for whose, code := range map[string]string{"fxc's": theirs, "our": b.ours(t)} {
			o := run(t, cli.Run, code, "--compare", meaning, "--finite", "--seeds", "24")
			if o.status != 0 || strings.Contains(o.stdout, "unknown") {
				t.Errorf("%s bytecode: %s%s", whose, o.stdout, o.stderr)
			}
		}
	})
}

// interfaceLine matches the records and declarations of a disassembly that do not depend on the choice of instructions,
// and that [peer.CompareInterfaces] leaves out.
var interfaceLine = regexp.MustCompile(`(?m)^ *((?:(?:stage|features|class|instance|slot)\(|` +
	`sm4\.dcl_(?:globalFlags|resource|sampler|uav|inputprimitive|outputtopology|maxout|gsinstances|thread_group|` +
	`tessellator|hs_max|\w+_control_point_count)).*)$`)

func TestInterface(t *testing.T) {
	forEachBuild(t, "interface", func(t *testing.T, b build, theirs string) {
		ours := b.ours(t)
		theirText, ourText := disassemble(t, theirs), disassemble(t, ours)
		if b.sameBytes {
			expectSame(t, "the disassembly", lines(theirText), lines(ourText))
			if ours != theirs {
				t.Errorf("the bytes differ at offset %d", firstDifference(theirs, ours))
			}
			return
		}
		if err := peer.CompareInterfaces(parse(t, theirText), parse(t, ourText)); err != nil {
			t.Error(err)
		}
		expectSame(t, "the declarations", matches(interfaceLine, theirText), matches(interfaceLine, ourText))
	})
}
