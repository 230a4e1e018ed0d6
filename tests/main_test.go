// Package tests tests the commands from outside: the lit files in the folders below, and what those cannot say.
package tests

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/cli"
	"github.com/hlslpipe/hlslpipe/tests/internal/planted"
)

var tools = map[string]cli.Tool{
	"hlsl-parse":     cli.Parse,
	"hlsl-opt":       cli.Opt,
	"hlsl-lower-sm1": cli.LowerSM1,
	"hlsl-lower-sm4": cli.LowerSM4,
	"hlsl-asm":       cli.Asm,
	"hlsl-dis":       cli.Dis,
	"hlsl-run":       cli.Run,
	"hlsl-reduce":    cli.Reduce,
	"hlsl-fxc":       cli.Fxc,
	"faulty-opt":     planted.Opt,
}

// TestMain puts this binary on the PATH under the name of each tool, for the tests that need a
// real process. Started under such a name, it is that tool.
func TestMain(m *testing.M) {
	if tool := tools[strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")]; tool != nil {
		cli.Main(tool)
	}
	bin, err := os.MkdirTemp("", "hlslpipe-bin")
	if err == nil {
		defer func() { _ = os.RemoveAll(bin) }() // a leftover fails no test
		err = installTools(bin)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	m.Run()
}

func installTools(bin string) error {
	self, err := os.Executable()
	link, suffix := os.Symlink, ""
	if runtime.GOOS == "windows" {
		link, suffix = os.Link, ".exe"
	}
	for name := range tools {
		err = errors.Join(err, link(self, filepath.Join(bin, name+suffix)))
	}
	return errors.Join(err, os.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH")))
}
