package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/tests/internal/peer"
)

// outside is another build of hlsl-fxc.
type outside struct {
	path, scratch string
	// ready holds the bytecode of the last batch, by source.
	ready map[string][]byte
}

// row writes a trial's source, and returns the arguments that compile it to the file name.bin.
func (c *outside) row(t trial) (string, error) {
	source := filepath.Join(c.scratch, t.name()+".hlsl")
	return fmt.Sprintf("%s %[2]s.hlsl -Fo %[2]s.bin", t.arguments(), t.name()), os.WriteFile(source, []byte(t.source), 0o644)
}

// collect returns what the compiler wrote for a trial, and removes the trial's files.
func (c *outside) collect(t trial) ([]byte, error) {
	stem := filepath.Join(c.scratch, t.name())
	code, err := os.ReadFile(stem + ".bin")
	return code, errors.Join(err, os.Remove(stem+".hlsl"), os.Remove(stem+".bin"))
}

// execute returns the compiler's exit status and messages. An error means that it cannot be run.
func (c *outside) execute(args ...string) (status int, messages string, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), longestCompilation)
	defer cancel()
	command := exec.CommandContext(ctx, c.path, args...)
	command.Dir = c.scratch
	output, err := command.CombinedOutput()
	if errors.As(err, new(*exec.ExitError)) {
		err = nil
	}
	return command.ProcessState.ExitCode(), string(output), err
}

// prepare compiles trials in one process. Those that give no bytecode are compiled again alone, for their messages.
func (c *outside) prepare(trials []trial) error {
	var rows []string
	for _, t := range trials {
		row, err := c.row(t)
		if err != nil {
			return err
		}
		rows = append(rows, row)
	}
	if err := os.WriteFile(filepath.Join(c.scratch, "batch"), []byte(strings.Join(rows, "\n")), 0o644); err != nil {
		return err
	}
	_, _, err := c.execute("--batch", "batch")
	c.ready = map[string][]byte{}
	for _, t := range trials {
		if code, err := c.collect(t); err == nil {
			c.ready[t.source] = code
		}
	}
	return err
}

// compile returns the bytecode of a trial, or else the outcome of getting none.
func (c *outside) compile(t trial) ([]byte, outcome, error) {
	if code := c.ready[t.source]; code != nil {
		return code, outcome{}, nil
	}
	row, err := c.row(t)
	if err != nil {
		return nil, outcome{}, err
	}
	status, messages, err := c.execute(strings.Fields(row)...)
	code, missing := c.collect(t)
	if err != nil || status == 0 {
		return code, outcome{}, errors.Join(err, missing)
	}
	said := fmt.Sprint("exit status ", status)
	for line := range strings.Lines(messages) {
		if strings.Contains(line, "error") {
			said = strings.TrimSpace(line)
			break
		}
	}
	o := judged("outside", errors.New(said))
	if status == 1 {
		o.Verdict = refusedByOther
	}
	return nil, o, nil
}

// check compares the compiler's bytecode with our unoptimised IR, and its interface with that of our bytecode.
func (c *outside) check(t trial, ours compiled) (outcome, []byte, error) {
	if ours.meaning == nil {
		return ours.outcome, nil, nil
	}
	theirs, o, err := c.compile(t)
	if theirs == nil || err != nil {
		return o, nil, err
	}
	return differences("outside", compareOutside(theirs, ours)), theirs, nil
}

// compareOutside is [peer.Compare], but with special floats among the inputs, as for our own stages.
func compareOutside(code []byte, ours compiled) (v peer.Verdict) {
	theirs, err := driver.Disassemble("outside.bin", code)
	if err != nil {
		return peer.Verdict{Values: err}
	}
	v.Agreed, v.Values = ours.meaning.Check(theirs)
	v.Values = cmp.Or(v.Values, checkDivergent(theirs))
	if ours.err != nil {
		return v
	}
	m, err := driver.Disassemble("random.bin", ours.code)
	if err != nil {
		return peer.Verdict{Values: err}
	}
	v.Interface = peer.CompareInterfaces(theirs, m)
	return v
}
