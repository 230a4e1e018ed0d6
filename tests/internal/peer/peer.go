// Package peer compiles with Microsoft's compiler, many sources in one Wine process, and compares
// its bytecode with ours. See docs/comparing.md.
package peer

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front"
)

// The ways in which fxc gives no bytecode. Any other error means that it cannot be run.
var (
	ErrRefused = errors.New("fxc refuses it")
	ErrCrashed = errors.New("fxc crashes")
	ErrTimeout = errors.New("fxc takes too long")
)

// GivesUp reports whether an error is fxc's answer to one source, so that others may still compile.
func GivesUp(err error) bool {
	return errors.Is(err, ErrRefused) || errors.Is(err, ErrCrashed) || errors.Is(err, ErrTimeout)
}

// Compiler is fxc. Callers that overlap get a process each, and a process that fails is replaced.
type Compiler struct {
	// Timeout bounds one compilation; zero means a minute.
	Timeout time.Duration
	// Cache is a folder that keeps fxc's answers from run to run. It may be empty.
	Cache string

	identity [sha256.Size]byte
	scratch  string
	command  func() (*exec.Cmd, error)

	mu   sync.Mutex
	idle []*process
}

// Open prepares to use a 32-bit d3dcompiler DLL. Wine starts with the first source that is not in the cache.
func Open(dll string) (*Compiler, error) {
	library, err := os.ReadFile(dll)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "hlslpipe-peer")
	if err != nil {
		return nil, err
	}
	install := sync.OnceValue(func() error { return installServer(scratch, library) })
	command := func() (*exec.Cmd, error) { return serverCommand(scratch), install() }
	return &Compiler{identity: sha256.Sum256(library), scratch: scratch, command: command}, nil
}

// Close ends the processes. No compilation may be under way.
func (c *Compiler) Close() error {
	for _, p := range c.idle {
		p.stop()
	}
	c.idle = nil
	return os.RemoveAll(c.scratch)
}

// Compile returns fxc's bytecode. The error for a refusal has fxc's first error message.
func (c *Compiler) Compile(ctx context.Context, req front.Request) ([]byte, error) {
	code, _, err := c.CompileWithWarnings(ctx, req)
	return code, err
}

// Warnings is the text of fxc's messages about a source that it compiles.
type Warnings string

// Has reports whether one of the warnings has a number, or like [diag.NoCode] has none.
func (w Warnings) Has(code diag.Code) bool {
	if code == diag.NoCode {
		return strings.Contains(string(w), "warning:")
	}
	return strings.Contains(string(w), fmt.Sprintf("warning X%04d:", int(code)))
}

// CompileWithWarnings is [Compiler.Compile], and also returns what fxc warns of.
func (c *Compiler) CompileWithWarnings(ctx context.Context, req front.Request) ([]byte, Warnings, error) {
	message, err := encode(req)
	if err != nil {
		return nil, "", err
	}
	answer, err := c.askOnce(ctx, message)
	if err != nil {
		return nil, "", err
	}
	if answer.failed() {
		return nil, "", fmt.Errorf("%w: %s", ErrRefused, firstError(answer))
	}
	return answer.code, Warnings(answer.messages), nil
}

// Listing returns Microsoft's disassembly of anyone's bytecode.
func (c *Compiler) Listing(ctx context.Context, code []byte) (string, error) {
	answer, err := c.askOnce(ctx, encodeListing(code))
	if err != nil {
		return "", err
	}
	if answer.failed() {
		return "", fmt.Errorf("%w: %s", ErrRefused, firstError(answer))
	}
	return strings.TrimRight(string(answer.code), "\x00"), nil
}

func firstError(answer reply) string {
	messages := strings.TrimRight(string(answer.messages), "\x00\n")
	for line := range strings.Lines(messages) {
		if strings.Contains(line, "error") || strings.Contains(line, ": Assignment ") { // an effect's has no such word
			return strings.TrimSpace(line)
		}
	}
	return cmp.Or(messages, fmt.Sprintf("HRESULT %#x", answer.status))
}

// askOnce is ask, through the cache. An entry that was cut short is written again.
func (c *Compiler) askOnce(ctx context.Context, message []byte) (reply, error) {
	if c.Cache == "" {
		return c.ask(ctx, message)
	}
	entry := filepath.Join(c.Cache, fmt.Sprintf("%x", sha256.Sum256(append(c.identity[:], message...))))
	if saved, err := os.ReadFile(entry); err == nil {
		if answer, err := readReply(bytes.NewReader(saved)); err == nil {
			return answer, nil
		}
	}
	answer, err := c.ask(ctx, message)
	if err != nil {
		return answer, err
	}
	if err := os.MkdirAll(c.Cache, 0o755); err != nil {
		return answer, err
	}
	return answer, os.WriteFile(entry, answer.bytes(), 0o644)
}

func (c *Compiler) ask(ctx context.Context, message []byte) (reply, error) {
	p, err := c.take(ctx)
	if err != nil {
		return reply{}, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, cmp.Or(c.Timeout, time.Minute), ErrTimeout)
	defer cancel()
	answer, err := p.exchange(ctx, message)
	if err != nil || answer.status == outOfMemory {
		p.stop()
		return reply{}, cmp.Or(context.Cause(ctx), ErrCrashed)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.idle = append(c.idle, p)
	return answer, nil
}

// take returns an idle process, or else a new one.
func (c *Compiler) take(ctx context.Context) (*process, error) {
	c.mu.Lock()
	if last := len(c.idle) - 1; last >= 0 {
		defer c.mu.Unlock()
		p := c.idle[last]
		c.idle = c.idle[:last]
		return p, nil
	}
	c.mu.Unlock()
	command, err := c.command()
	if err != nil {
		return nil, err
	}
	return start(ctx, command)
}
