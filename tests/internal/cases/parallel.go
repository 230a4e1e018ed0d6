package cases

import (
	"cmp"
	"sync"
)

// InParallel calls do for each number below count, on several goroutines, and stops at the first error.
func InParallel(jobs, count int, do func(i int) error) error {
	var mu sync.Mutex
	var failure error
	next := 0
	take := func(last error) (i int, ok bool) {
		mu.Lock()
		defer mu.Unlock()
		failure = cmp.Or(failure, last)
		next++
		return next - 1, next <= count && failure == nil
	}
	var workers sync.WaitGroup
	for range max(jobs, 1) {
		workers.Go(func() {
			for i, ok := take(nil); ok; {
				i, ok = take(do(i))
			}
		})
	}
	workers.Wait()
	return failure
}
