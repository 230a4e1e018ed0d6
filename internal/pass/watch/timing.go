package watch

import "time"

type timing struct {
	pass                    string
	took                    time.Duration
	before, after, rewrites int
}

func (w *Watcher) printTimings() {
	row := func(t timing) {
		w.printf("%-22s %9.3f %8d %8d %9d\n", t.pass, t.took.Seconds()*1000, t.before, t.after, t.rewrites)
	}
	w.printf("%-22s %9s %8s %8s %9s\n", "pass", "ms", "before", "after", "rewrites")
	total := timing{pass: "total"}
	for i, t := range w.timings {
		row(t)
		if i == 0 {
			total.before = t.before
		}
		total.took, total.after, total.rewrites = total.took+t.took, t.after, total.rewrites+t.rewrites
	}
	row(total)
}
