package tests

import (
	"fmt"
	"strings"
	"testing"
)

func TestBatchGivesTheBytesOfSingleRuns(t *testing.T) {
	var rows []string
	for lights := 2; lights <= 4; lights++ {
		for _, profile := range []string{"ps_2_b", "ps_3_0", "ps_4_0", "ps_5_0"} {
			rows = append(rows, fmt.Sprintf("-T %s -D LIGHTS=%d a.hlsl -Fo %d.cso", profile, lights, len(rows)))
		}
	}
	w := newWorkspace(t, files{"a.hlsl": `#include "all.h"`, "inc/all.h": lighting(t), "rows": strings.Join(rows, "\n")})
	w.must(w.fxc("-I inc -Zpr --batch rows"))
	for i, row := range rows {
		if w.read(fmt.Sprint(i, ".cso")) != w.must(w.fxc("-I inc -Zpr "+row+" -Fo -")) {
			t.Errorf("%s: the batch wrote other bytes", row)
		}
	}
}
