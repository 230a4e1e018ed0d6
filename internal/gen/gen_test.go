package gen

import (
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe/ir"
)

func TestProgramDependsOnItsSeedAlone(t *testing.T) {
	for name := range strings.FieldsSeq("ps_2_0 vs_3_0 ps_5_1 cs_5_0 hs_5_0 fx_2_0 fx_5_0") {
		target, _ := ir.ParseTarget(name)
		for seed := range uint64(100) {
			program := Program(seed, target, Options{})
			if program != Program(seed, target, Options{}) || program == Program(seed+1, target, Options{}) {
				t.Fatalf("seed %d for %v does not decide the program", seed, target)
			}
			if strings.Contains(program, "%!") {
				t.Fatalf("seed %d for %v has a formatting fault:\n%s", seed, target, program)
			}
		}
	}
}

func TestReduceKeepsWhatFails(t *testing.T) {
	const source = `void main(out float o) {
o = 0; // initializes
if (a) {
o += 1;
o += max((b * bad), c);
}
o += 2;
}
`
	const want = `void main(out float o) {
o = 0; // initializes
o += bad;
}
`
	got := Reduce(source, func(s string) bool { return strings.Contains(s, "main(") && strings.Contains(s, "bad") })
	if got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}
