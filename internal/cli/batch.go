package cli

import (
	"context"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/hlslpipe/hlslpipe/internal/diag"
)

// batch is what the rows of --batch share.
type batch struct {
	files cachedFiles
	// common holds the flags that stood beside --batch. A row's own come later, and so override them.
	common []string
	plan   *batchPlan
	// isPlanning makes each row enter its files in the plan, and do no more.
	isPlanning bool
}

// rowResult is a finished row. What it printed is held back, to come out in the rows' order.
type rowResult struct {
	index, status  int
	stdout, stderr []byte
}

// runBatch compiles each row of a file, and fails with the worst status among them.
func (e *Env) runBatch(ctx context.Context, name string, operands []string) error {
	if e.batch != nil {
		return usagef("a row of --batch cannot use --batch")
	}
	if len(operands) > 0 {
		return usagef("with --batch, the rows name the input files; %s is not one of them", operands[0])
	}
	in, err := e.readInput([]string{name})
	if err != nil {
		return err
	}
	rows, err := splitRows(in)
	if err != nil {
		return err
	}
	e.expectWork(math.MaxInt)
	b := &batch{files: cachedFiles{source: diskFiles{e}}}
	b.common = slices.DeleteFunc(slices.Clone(e.args.flags), func(flag string) bool { return strings.HasPrefix(flag, "--batch=") })
	if e.color == "" && isTerminal(e.Stderr) && !e.colour(e.Stderr) {
		b.common = append(b.common, "--color=never")
	}

	e.planRows(ctx, b, rows)

	finished := make(chan rowResult, len(rows))
	var next atomic.Int64
	for range min(runtime.GOMAXPROCS(0), len(rows)) {
		go func() {
			for i := int(next.Add(1)) - 1; i < len(rows); i = int(next.Add(1)) - 1 {
				finished <- e.runRow(ctx, b, i, rows[i])
			}
		}()
	}
	return e.collectRows(len(rows), finished)
}

func (e *Env) planRows(ctx context.Context, b *batch, rows []row) {
	b.plan = &batchPlan{rows: rows, writers: fileTable{}, refusals: map[int]error{}}
	b.isPlanning = true
	for i, r := range rows {
		env := e.forRow(b, i, io.Discard, io.Discard)
		env.Run(ctx, Fxc, slices.Concat(b.common, r.words)) // a faulty row says so when it runs in earnest
	}
	b.isPlanning = false
	b.plan.spareSources()
	for _, name := range e.uses.read {
		if writer, ok := b.plan.writers.find(e.locate(name)); ok {
			b.plan.refuse(writer, usagef("an output is the input %s", name))
		}
	}
}

func (e *Env) forRow(b *batch, index int, stdout, stderr io.Writer) *Env {
	env := *e
	env.batch, env.rowIndex, env.Stdin, env.Stdout, env.Stderr = b, index, nil, stdout, stderr
	return &env
}

func (e *Env) runRow(ctx context.Context, b *batch, index int, r row) rowResult {
	var stdout, stderr terminalBuffer
	// A buffer stands for a terminal exactly if the stream that it is bound for is one.
	standIn := func(buffer *terminalBuffer, stream io.Writer) io.Writer {
		if isTerminal(stream) {
			return buffer
		}
		return &buffer.Buffer
	}
	env := e.forRow(b, index, standIn(&stdout, e.Stdout), standIn(&stderr, e.Stderr))
	status := env.finish(b.plan.refusals[index])
	if status == statusDone {
		status = env.Run(ctx, Fxc, slices.Concat(b.common, r.words))
	}
	if status != statusDone {
		p := messagePrinter{env: env, coloured: env.colour(env.Stderr)}
		stderr.Write(p.print([]*diag.Message{diag.Errorf(diag.NoCode, r.pos, "this row failed")}))
	}
	return rowResult{index, status, stdout.Bytes(), stderr.Bytes()}
}

func (e *Env) collectRows(count int, finished <-chan rowResult) error {
	results := make([]*rowResult, count)
	bar := progressBar{env: e, total: count, visible: isTerminal(e.Stderr) && e.Getenv("TERM") != "dumb"}
	printed, failed, worst := 0, 0, statusDone
	for done := 1; done <= count; done++ {
		r := <-finished
		results[r.index] = &r
		for ; printed < count && results[printed] != nil; printed++ {
			r := results[printed]
			if len(r.stdout)+len(r.stderr) > 0 {
				bar.erase()
				e.eprintf("%s", r.stderr)
				r.status = max(r.status, e.finish(e.writeOutput("", r.stdout)))
			}
			if r.status != statusDone {
				failed, worst = failed+1, max(worst, r.status)
			}
			results[printed] = nil
		}
		bar.draw(done)
	}
	bar.erase()
	if failed > 0 {
		e.eprintf("%s: %d of %d rows failed\n", e.name, failed, count)
		return exitStatus(worst)
	}
	return nil
}

// progressBar is one line on a terminal that is drawn over itself.
type progressBar struct {
	env     *Env
	total   int
	visible bool
	drawn   int // the width on the screen
}

func (p *progressBar) draw(done int) {
	const width = 30
	if p.visible {
		line := fmt.Sprintf("[%-*s] %d/%d", width, strings.Repeat("=", width*done/p.total), done, p.total)
		p.env.eprintf("\r%s", line)
		p.drawn = len(line)
	}
}

func (p *progressBar) erase() {
	if p.drawn > 0 {
		p.env.eprintf("\r%*s\r", p.drawn, "")
		p.drawn = 0
	}
}
