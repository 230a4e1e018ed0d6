package cli

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/hlslpipe/hlslpipe/internal/compat"
)

// Main runs a command as the whole process, and exits.
func Main(tool Tool) {
	collectLazily()
	env := Env{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv, interrupts: &interrupts{}}
	os.Exit(env.Run(context.Background(), tool, os.Args[1:]))
}

// warmUp does on another core what a short compilation would otherwise wait for, if the process is ours.
func (e *Env) warmUp() {
	if e.interrupts == nil {
		return
	}
	go func() {
		compat.PrepareAlgebra()
		e.interrupts.watching.Do(e.interrupts.watch)
	}()
}

// interrupts makes a signal wait until no temporary file is left.
type interrupts struct {
	watching sync.Once
	writing  sync.RWMutex
}

// hold keeps the process alive until release is called.
func (i *interrupts) hold() (release func()) {
	if i == nil {
		return func() {}
	}
	i.watching.Do(i.watch)
	i.writing.RLock()
	return i.writing.RUnlock
}

func (i *interrupts) watch() {
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		if !signal.Ignored(s) {
			signal.Notify(signals, s)
		}
	}
	go func() {
		s := <-signals
		i.writing.Lock()
		signal.Reset()
		// Dying of the signal itself tells a calling shell to stop too. Windows cannot send one.
		if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s) == nil {
			time.Sleep(time.Second)
		}
		const statusInterrupted = 130
		os.Exit(statusInterrupted)
	}()
}
