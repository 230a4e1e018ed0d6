package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe"
)

func TestWithoutReferences(t *testing.T) {
	var out strings.Builder
	totals, err := run([]string{"Inputs/cases.tsv"}, &out)
	if err != nil || !maps.Equal(totals, map[verdict]int{agreed: 2, refused: 1}) {
		t.Errorf("%v\n%s", err, &out)
	}
}

func TestVerdictsOnAReference(t *testing.T) {
	const shader = "%s\nfloat4 main() : SV_Target { return %s; }"
	for _, test := range []struct {
		globals, result string
		want            verdict
	}{
		{"float4 a, b;", "a + b", agreed},
		{"float4 a, b;", "a - b", differs},
		{"float4 b, a;", "a + b", otherInterface},
	} {
		reference, err := hlslpipe.Compile(fmt.Appendf(nil, shader, test.globals, test.result), hlslpipe.Options{Profile: "ps_4_0"})
		if err != nil {
			t.Fatal(err)
		}
		dir := t.TempDir()
		for name, data := range map[string][]byte{
			"a.hlsl":    fmt.Appendf(nil, shader, "float4 a, b;", "b + a"),
			"a.cso":     reference.Bytecode,
			"cases.tsv": []byte("heading\nsum\ta.hlsl\tps_4_0\tmain\t\ta.cso\n"),
		} {
			if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		var out strings.Builder
		totals, err := run([]string{filepath.Join(dir, "cases.tsv")}, &out)
		if err != nil || totals[test.want] != 1 {
			t.Errorf("%v: %v\n%s", test, err, &out)
		}
	}
}
