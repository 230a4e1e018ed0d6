package work

import (
	"math"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/diag"
)

func outcome(work func()) (err error) {
	defer diag.Catch(&err)
	work()
	return nil
}

func TestForksShareMemoryButNotSteps(t *testing.T) {
	stage := New(t.Context())
	for range 3 {
		if err := outcome(func() { stage.Fork().Spend(maxSteps, diag.Pos{}) }); err != nil {
			t.Fatal(err)
		}
	}
	for i := range 3 {
		err := outcome(func() { stage.Fork().Keep(maxBytes/2, diag.Pos{}) })
		if (err != nil) != (i == 2) {
			t.Errorf("half of the memory, %d times: %v", i+1, err)
		}
	}
}

func TestLimits(t *testing.T) {
	for want, work := range map[string]func(*Meter){
		"steps": func(m *Meter) { m.Spend(maxSteps+1, diag.Pos{}) },
		"MiB":   func(m *Meter) { m.KeepEach(math.MaxInt, VarBytes, diag.Pos{}) },
	} {
		if err := outcome(func() { work(New(t.Context())) }); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
