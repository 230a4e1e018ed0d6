package driver

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/work"
	"github.com/hlslpipe/hlslpipe/ir"
)

// effectJob is a shader of an effect, with the units that belong to it, or an expression.
type effectJob struct {
	ir.Module
	log   diag.Log
	err   error
	crash any
}

// runEffect works on all cores. Each job has a module and a log of its own, and they are put
// together in order, so the result is that of a serial run.
func (c *Compilation) runEffect(meter *work.Meter, m *ir.Module, steps func(*ir.Unit) []string) error {
	var jobs []*effectJob
	for i, u := range m.Units[1:] {
		if before := m.Units[i]; i == 0 || !u.Level9 && (u.Name == "" || u.Name != before.Preshader) {
			jobs = append(jobs, &effectJob{})
		}
		jobs[len(jobs)-1].Units = append(jobs[len(jobs)-1].Units, u)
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
				if c.runJob(meter.Fork(), jobs[i], steps); jobs[i].err != nil || jobs[i].crash != nil {
					failed.Store(true)
				}
			}
		})
	}
	group.Wait()
	// Which job met the limit that all share is a matter of timing, so the message names none.
	if err := meter.OutOfMemory(m.Units[len(m.Units)-1].Pos); err != nil {
		return err
	}
	m.Units = slices.Clip(m.Units[:1])
	for _, job := range jobs {
		m.Units = append(m.Units, job.Units...)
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

func (c *Compilation) runJob(meter *work.Meter, job *effectJob, steps func(*ir.Unit) []string) {
	defer func() { job.crash = recover() }() // for the caller's goroutine, where it can be handled
	for i := 0; i < len(job.Units) && job.err == nil; i++ {
		if u := job.Units[i]; u.Level != ir.Registers { // an asm block is there from the start
			job.err = c.Passes.Run(meter, &job.Module, u, &job.log, steps(u)...)
		}
	}
}
