package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Garbage is collected when the heap reaches lazyHeap, which most runs never do. Once much of that
// is live, the heap grows by growthPercent between collections, and by less near softLimit.
const lazyHeap, growthPercent, softLimit = 280 << 20, 100, 1500 << 20

func collectLazily() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(-1)
		debug.SetMemoryLimit(lazyHeap)
		awaitLargeHeap()
	}
}

// awaitLargeHeap looks at the live heap after the next collection.
func awaitLargeHeap() {
	runtime.AddCleanup(new(*int), func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		if metrics.Read(live); live[0].Value.Uint64()*(100+growthPercent) < lazyHeap*100 {
			awaitLargeHeap()
			return
		}
		debug.SetMemoryLimit(softLimit)
		debug.SetGCPercent(growthPercent)
	}, struct{}{})
}

// expectWork prepares the heap for an input of some size, if the process is ours. A small one
// would leave most of a huge page empty.
func (e *Env) expectWork(inputBytes int) {
	const medium, large = 16 << 10, 128 << 10
	switch {
	case e.interrupts == nil || e.batch != nil:
	case inputBytes >= large:
		reserveHugePages()
	case inputBytes >= medium:
		useHugePages()
	}
}
