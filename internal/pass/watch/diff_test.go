package watch

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestDiffGivesBackBothTexts(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	text := func() (lines []string) {
		for range r.IntN(12) {
			lines = append(lines, strconv.Itoa(r.IntN(10)))
		}
		return lines
	}
	for range 2000 {
		before, after := text(), text()
		var left, right []string
		for _, e := range diff(before, after) {
			if e.mark != '+' {
				left = append(left, e.text)
			}
			if e.mark != '-' {
				right = append(right, e.text)
			}
		}
		if !slices.Equal(left, before) || !slices.Equal(right, after) {
			t.Fatalf("the diff of %v and %v gives %v and %v", before, after, left, right)
		}
	}
}

func TestUnifiedShowsOnlyWhatIsNearAChange(t *testing.T) {
	got := unified(diff(strings.Split("abcdefghijkl", ""), strings.Split("aBcdefghijk", "")), false)
	if want := " a\n-b\n+B\n c\n d\n...\n j\n k\n-l\n"; got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}
