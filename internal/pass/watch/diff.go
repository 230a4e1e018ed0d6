package watch

import (
	"slices"
	"sort"
	"strings"
)

// edit is a line of a diff.
type edit struct {
	mark byte // ' ', '-' or '+'
	text string
}

// diff is a patience diff. Nearly every line of SSA is unique, so it is good, and never quadratic.
func diff(before, after []string) (edits []edit) {
	add := func(mark byte, lines []string) {
		for _, line := range lines {
			edits = append(edits, edit{mark, line})
		}
	}
	var done pair
	for _, anchor := range append(anchors(before, after), pair{len(before), len(after)}) {
		a, b := before[done.before:anchor.before], after[done.after:anchor.after]
		head, tail := 0, 0
		for head < min(len(a), len(b)) && a[head] == b[head] {
			head++
		}
		for tail < min(len(a), len(b))-head && a[len(a)-1-tail] == b[len(b)-1-tail] {
			tail++
		}
		add(' ', a[:head])
		add('-', a[head:len(a)-tail])
		add('+', b[head:len(b)-tail])
		add(' ', a[len(a)-tail:])
		done = anchor // which the next stretch starts with
	}
	return edits
}

// pair is where a line is in both texts.
type pair struct{ before, after int }

// anchors returns the longest run of lines that each text has once, and in the same order.
func anchors(before, after []string) []pair {
	const repeated = -1
	positions := func(lines []string) map[string]int {
		at := make(map[string]int, len(lines))
		for i, line := range lines {
			if _, seen := at[line]; seen {
				i = repeated
			}
			at[line] = i
		}
		return at
	}
	type link struct {
		pair
		previous *link
	}
	inBefore, inAfter := positions(before), positions(after)
	var ends []*link // of the best run of each length
	for i, line := range before {
		if j, ok := inAfter[line]; ok && j != repeated && inBefore[line] != repeated {
			n, l := sort.Search(len(ends), func(n int) bool { return ends[n].after > j }), &link{pair: pair{i, j}}
			if n > 0 {
				l.previous = ends[n-1]
			}
			ends = slices.Replace(ends, n, min(n+1, len(ends)), l)
		}
	}
	run := make([]pair, len(ends))
	for i, l := len(run)-1, (*link)(nil); i >= 0; i, l = i-1, l.previous {
		if l == nil {
			l = ends[i]
		}
		run[i] = l.pair
	}
	return run
}

// unified spells the changed lines with a few around them.
func unified(edits []edit, colour bool) string {
	const context = 2
	var b strings.Builder
	skipped := false
	for i, e := range edits {
		near := edits[max(i-context, 0):min(i+context+1, len(edits))]
		if !slices.ContainsFunc(near, func(e edit) bool { return e.mark != ' ' }) {
			skipped = b.Len() > 0
			continue
		}
		if skipped {
			b.WriteString("...\n")
		}
		line := string(e.mark) + e.text
		if colour && e.mark == '-' {
			line = "\x1b[31m" + line + "\x1b[0m"
		} else if colour && e.mark == '+' {
			line = "\x1b[32m" + line + "\x1b[0m"
		}
		b.WriteString(line + "\n")
		skipped = false
	}
	return b.String()
}
