package peer

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed server/server.c
var serverSource string

const (
	crossCompiler = "i686-w64-mingw32-gcc"
	serverName    = "server.exe"
	// Under its own name, Wine would load its replacement for the library.
	libraryName = "peer.dll"
)

func installServer(dir string, library []byte) error {
	const largeStack = "-Wl,--stack,16777216" // fxc recurses over the whole program
	build := exec.Command(crossCompiler, "-O1", largeStack, "-x", "c", "-", "-o", filepath.Join(dir, serverName))
	build.Stdin = strings.NewReader(serverSource)
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build the server for fxc: %w\n%s", err, output)
	}
	return os.WriteFile(filepath.Join(dir, libraryName), library, 0o644)
}

func serverCommand(dir string) *exec.Cmd {
	command := exec.Command(cmp.Or(os.Getenv("WINE"), "wine"), filepath.Join(dir, serverName), libraryName)
	// Wine would otherwise offer to install Mono and Gecko in a new prefix.
	command.Env = append(os.Environ(), "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml=")
	return command
}

// process is a running server.
type process struct {
	requests io.Writer
	replies  io.Reader
	kill     func()
	ended    chan struct{}
}

// start returns once the server has loaded the library.
func start(ctx context.Context, command *exec.Cmd) (*process, error) {
	requests, inErr := command.StdinPipe()
	replies, outErr := command.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	kill := func() { _ = command.Process.Kill() } // it may have ended already
	p := &process{requests, replies, kill, make(chan struct{})}
	// Wine's services inherit the pipes and outlive the server. Wait closes our ends, which ends a read.
	go func() {
		_ = command.Wait() // the exchange that fails reports it
		close(p.ended)
	}()
	defer context.AfterFunc(ctx, kill)()
	var ready [1]byte
	if _, err := io.ReadFull(replies, ready[:]); err != nil {
		p.stop()
		return nil, fmt.Errorf("fxc does not start (%v): it needs a 32-bit d3dcompiler DLL and 32-bit Wine",
			command.ProcessState)
	}
	return p, nil
}

func (p *process) exchange(ctx context.Context, message []byte) (reply, error) {
	spare := context.AfterFunc(ctx, p.kill)
	if _, err := p.requests.Write(message); err != nil {
		return reply{}, err
	}
	answer, err := readReply(p.replies)
	if spared := spare(); !spared {
		return reply{}, ctx.Err()
	}
	return answer, err
}

func (p *process) stop() {
	p.kill()
	<-p.ended
}
