package filecheck

import (
	"strings"
	"testing"
)

const sample = "func a\n  %1 = add  %7, %7\n  %2 = mul %1, x[%1]\n\nfunc b\n  ret\n  ret\n"

func TestCheck(t *testing.T) {
	for _, c := range []struct {
		checks string // with | between lines
		o      Options
		passes bool
	}{
		{checks: "CHECK: add %7|CHECK-NEXT: mul|CHECK-SAME: x[|CHECK-EMPTY:|CHECK-NEXT: func b", passes: true},
		{checks: "CHECK: mul|CHECK: add"},
		{checks: "CHECK: func a|CHECK-NEXT: mul"},
		{checks: "CHECK: add|CHECK-NEXT: %7"},
		{checks: "CHECK: add|CHECK-SAME: mul"},
		{checks: "CHECK: add|CHECK-EMPTY:"},
		{checks: "CHECK: add|CHECK-NOT: ret|CHECK: func b", passes: true},
		{checks: "CHECK: func b|CHECK-NOT: ret"},
		{checks: "CHECK-NOT: add|CHECK: mul"},
		{checks: "CHECK-DAG: mul|CHECK-DAG: add|CHECK-DAG: ret|CHECK-DAG: ret", passes: true},
		{checks: "CHECK-DAG: add|CHECK-DAG: add"},
		{checks: "CHECK-DAG: mul|CHECK-NOT: zzz|CHECK-DAG: add"},
		{checks: "CHECK-LABEL: func a|CHECK: ret|CHECK-LABEL: func b"},
		{checks: "CHECK-LABEL: func a|CHECK-NOT: ret|CHECK-LABEL: func b|CHECK-COUNT-2: ret", passes: true},
		{checks: "CHECK-COUNT-3: ret"},
		{checks: "CHECK: [[A:%[0-9]+]] = {{a(d)+}} [[B:%[0-9]]], [[B]]|CHECK: x[[[A]]]", passes: true},
		{checks: "CHECK: [[A:%[0-9]+]] = add [[A]]"},
		{checks: "CHECK: [[UNSET]]"},
		{checks: "|CHECK: %[[@LINE-1]] = add|CHECK: %[[#@LINE-1]] = mul", passes: true},
		{checks: "RUN: echo CHECK: no|MY-CHECK: no|CHECK: ret", passes: true},
		{checks: "OTHER: ret"},
		{checks: "A: add|B: mul|CHECK: no", o: Options{Prefixes: []string{"A", "B"}}, passes: true},
		{checks: "CHECK: ret", o: Options{ImplicitNot: []string{"ret"}}},
		{checks: "CHECK-COUNT-2: ret", o: Options{ImplicitNot: []string{"ret"}}, passes: true},
		{checks: "CHECK: add", o: Options{MatchFullLines: true}},
		{checks: "CHECK: add %7", o: Options{StrictWhitespace: true}},
	} {
		if err := Check(strings.ReplaceAll(c.checks, "|", "\n"), sample, c.o); (err == nil) != c.passes {
			t.Errorf("%s: got %v, want passing to be %v", c.checks, err, c.passes)
		}
	}
}

func TestUpdate(t *testing.T) {
	file := Update("// RUN: tool\n// CHECK: stale\n// OTHER: kept\nbody\n", sample, Options{})
	if strings.Contains(file, "stale") || !strings.HasSuffix(file, "ret\n// OTHER: kept\nbody\n") {
		t.Errorf("the wrong lines were replaced:\n%s", file)
	}
	if err := Check(file, strings.ReplaceAll(sample, "%1", "%41"), Options{}); err != nil {
		t.Errorf("renumbering broke the checks: %v\n%s", err, file)
	}
	if Check(file, strings.Replace(sample, "mul %1", "mul %7", 1), Options{}) == nil {
		t.Errorf("a changed operand went unnoticed:\n%s", file)
	}
}

func TestUpdateKeepsWhatPasses(t *testing.T) {
	const input = "begin\n  %3 = sub %1, 2.0  !4:5\n  %4 = neg %3\n  store %4\nend\n"
	for before, after := range map[string]string{
		"CHECK: b{{.*}}n|CHECK-NOT: mul|CHECK: end":                                 "CHECK: b{{.*}}n|CHECK-NOT: mul|CHECK: end",
		"CHECK: beg|a comment|CHECK: stor %9 neg|CHECK-NOT: x|CHECK: end":           "CHECK: beg|a comment|CHECK: [[V0:%[0-9]+]] = neg [[V1:%[0-9]+]]|CHECK-NOT: x|CHECK: end",
		"CHECK: beg|CHECK-NEXT: [[X:%.]] = add %1|CHECK-NEXT: neg [[X]]|CHECK: end": "CHECK: beg|CHECK-NEXT: [[X:%[0-9]+]] = sub [[V1:%[0-9]+]], 2.0|CHECK-NEXT: neg [[X]]|CHECK: end",
		"CHECK: neg|CHECK-NEXT: end":                                                "CHECK: neg|CHECK-NEXT: store [[V0:%[0-9]+]]|CHECK-NEXT: end",
		"CHECK: store|CHECK-NEXT: gone|CHECK-NEXT: end":                             "CHECK: store|CHECK-NEXT: end",
		"CHECK: beg|CHECK-NOT: neg|CHECK: end":                                      "CHECK: beg|CHECK-NOT: neg|CHECK: end",
	} {
		got := Update(strings.ReplaceAll(before, "|", "\n"), input, Options{})
		if got = strings.ReplaceAll(strings.TrimSpace(got), "\n", "|"); got != after {
			t.Errorf("%s\nbecame %s\nnot    %s", before, got, after)
		}
	}
}
