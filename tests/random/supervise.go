package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
)

// shareVariable makes the process a worker, and holds the number of its first trial. Workers are
// processes because a stack overflow or a lack of memory cannot be recovered from.
const shareVariable = "HLSLPIPE_RANDOM_SHARE"

// cannotWork is the exit status of a worker whose failure is no program's fault. The runtime uses 2.
const cannotWork = 4

// serve is the main function of a worker.
func (c *campaign) serve(share string) int {
	first, err := strconv.Atoi(share)
	if err == nil {
		encoder := json.NewEncoder(os.Stdout)
		err = c.work(first, func(o outcome) error { return encoder.Encode(o) })
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return cannotWork
	}
	return 0
}

// supervise runs the share that starts at trial number n. Where a worker dies, that is the
// outcome of its trial, and another takes over the rest.
func (c *campaign) supervise(n int, send func(outcome) error) error {
	for n < c.total() {
		lastWords, err := c.runWorker(n, func(o outcome) error {
			n = c.after(n)
			return send(o)
		})
		if err != nil || n >= c.total() {
			return err
		}
		o, err := c.record(c.trial(n), finding{outcome: judged("crash", errors.New(lastWords))})
		if err := errors.Join(err, send(o)); err != nil {
			return err
		}
		n = c.after(n)
	}
	return nil
}

// runWorker returns what the worker said as it ended.
func (c *campaign) runWorker(first int, send func(outcome) error) (lastWords string, err error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	var messages strings.Builder
	command := exec.Command(self, c.args...)
	command.Env = append(os.Environ(), fmt.Sprint(shareVariable, "=", first), "GOMAXPROCS=1")
	command.Stderr = &messages
	outcomes, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return "", err
	}
	for decoder := json.NewDecoder(outcomes); err == nil; {
		var o outcome
		if decoder.Decode(&o) != nil {
			break
		}
		err = send(o)
	}
	if err != nil {
		_ = command.Process.Kill() // it may have ended already
	}
	ended := command.Wait()
	lastWords, _, _ = strings.Cut(strings.TrimSpace(messages.String()), "\n\n") // which leaves out the stacks
	if command.ProcessState.ExitCode() == cannotWork {
		return "", errors.New(lastWords)
	}
	return fmt.Sprintf("%s (%v)", lastWords, ended), err
}
