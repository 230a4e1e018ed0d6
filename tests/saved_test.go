package tests

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"
)

func utf16Text(text string, bigEndian bool) string {
	var order binary.AppendByteOrder = binary.LittleEndian
	if bigEndian {
		order = binary.BigEndian
	}
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func crlf(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

// savedForms are the ways in which editors save one text.
var savedForms = map[string]func(string) string{
	"byte order mark": func(s string) string { return "\ufeff" + s },
	"CRLF":            crlf,
	"UTF-16":          func(s string) string { return utf16Text(crlf(s), false) },
	"UTF-16BE":        func(s string) string { return utf16Text(s, true) },
	"no last newline": func(s string) string { return strings.TrimRight(s, "\n") },
	"Windows-1252":    func(s string) string { return strings.ReplaceAll(s, "é", "\xe9") },
	"Shift JIS":       func(s string) string { return strings.ReplaceAll(s, "é", "\x93\xfa\x96\x7b") },
}

const (
	savedInclude = "/* café */\n#define SCALE(v) \\\n  ((v) * gain)\nfloat gain; // réglage\n"
	savedSource  = "#include \"lib/scale.h\"\n// thé\nfloat4 main(float4 v : TEXCOORD) : SV_Target {\n  return SCALE(v);\n}\n"
)

func TestSavedForms(t *testing.T) {
	clean := newWorkspace(t, files{"a.hlsl": savedSource, "lib/scale.h": savedInclude})
	want := clean.must(clean.fxc("-T ps_4_0 a.hlsl -Fo -"))
	parsed := "; café\n" + clean.must(clean.feed("", "hlsl-parse", "-Tps_4_0", "a.hlsl"))
	config := "# café\n" + clean.must(clean.feed("", "hlsl-opt", "--print-config"))
	optimized := clean.must(clean.feed(parsed, "hlsl-opt"))
	for name, save := range savedForms {
		t.Run(name, func(t *testing.T) {
			w := newWorkspace(t, files{
				"a.hlsl": save(savedSource), "lib/scale.h": save(savedInclude), "a.ir": save(parsed), "passes.toml": save(config),
				"flags": save("# café\n-T ps_4_0\n-Fo -\n"), "batch": save("# café\n@flags a.hlsl\n"),
			})
			if w.must(w.fxc("-T ps_4_0 a.hlsl -Fo -")) != want {
				t.Error("HLSL gives other bytes")
			}
			if w.must(w.fxc("--batch batch")) != want {
				t.Error("a batch and a response file give other bytes")
			}
			if w.must(w.feed("", "hlsl-opt", "a.ir")) != optimized {
				t.Error("IR gives other text")
			}
			if w.must(w.feed(parsed, "hlsl-opt", "--config=passes.toml")) != optimized {
				t.Error("passes.toml gives other text")
			}
		})
	}
}

func TestSavedPaths(t *testing.T) {
	clean := newWorkspace(t, files{"a.hlsl": savedSource, "lib/scale.h": savedInclude})
	want := clean.must(clean.fxc("-T ps_4_0 a.hlsl -Fo -"))
	for _, c := range []struct{ name, source, written, include string }{
		{"spaces and accents", "Mes créations/l'été.hlsl", "à part/é.h", "Mes créations/à part/é.h"},
		{"backslashes", "src/a.hlsl", `..\new\table.h`, "new/table.h"},
		{"doubled backslashes", "a.hlsl", `lib\\scale.h`, "lib/scale.h"},
		{"letter case", "a.hlsl", "LIB/scale.H", "Lib/Scale.h"},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := newWorkspace(t, files{c.source: strings.Replace(savedSource, "lib/scale.h", c.written, 1), c.include: savedInclude})
			if w.must(w.feed("", "hlsl-fxc", "-Tps_4_0", c.source, "-Fo-")) != want {
				t.Error("hlsl-fxc gives other bytes")
			}
			if w.must(w.pipe("", "ps_4_0", w.path(c.source))) != want {
				t.Error("the pipe gives other bytes")
			}
		})
	}
}
