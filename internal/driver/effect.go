package driver

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/work"
	"github.com/hlslpipe/hlslpipe/ir"
)

// effectJob is the outcome for a shader of an effect, with its parts, or for an expression.
type effectJob struct {
	log   diag.Log
	err   error
	crash any
}

// runEffect works on all cores. Each job has a log of its own, and they are put together in order,
// so the result is that of a serial run. The first of the units is the effect's own.
func (c *Compilation) runEffect(meter *work.Meter, units []*ir.Unit, steps func(*ir.Unit) []string) error {
	jobs := make([]effectJob, len(units)-1)
	run := func(job *effectJob, u *ir.Unit) {
		defer func() { job.crash = recover() }() // for the caller's goroutine, where it can be handled
		job.err = c.runWithParts(meter.Fork(), u, &job.log, func(u *ir.Unit) []string {
			if u.Level == ir.Registers { // an asm block is there from the start
				return nil
			}
			return steps(u)
		})
	}
	workers := min(runtime.GOMAXPROCS(0), len(jobs))
	if c.Passes.Observer != nil {
		workers = 1
	}
	var next atomic.Int64
	var failed atomic.Bool
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			for !failed.Load() { // every earlier job has started, so the first failure is always found
				i := int(next.Add(1)) - 1
				if i >= len(jobs) {
					return
				}
				run(&jobs[i], units[i+1])
				if jobs[i].err != nil || jobs[i].crash != nil {
					failed.Store(true)
				}
			}
		})
	}
	group.Wait()
	// Which job met the limit that all share is a matter of timing, so the message names none.
	if err := meter.OutOfMemory(units[len(units)-1].Pos); err != nil {
		return err
	}
	for _, job := range jobs {
		for _, message := range job.log.Messages {
			c.Log.Add(message)
		}
		if job.crash != nil {
			panic(job.crash)
		} else if job.err != nil {
			return job.err
		}
	}
	return nil
}
