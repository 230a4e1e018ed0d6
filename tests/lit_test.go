package tests

import (
	"context"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"mvdan.cc/sh/v3/interp"

	"github.com/hlslpipe/hlslpipe/internal/cli"
	"github.com/hlslpipe/hlslpipe/tests/internal/lit"
)

var update = flag.Bool("update", false, "rewrite the CHECK lines that fail, from what the tools print now")

// lit.cfg.py has the same two lists.
var (
	testSuffixes   = []string{".ir", ".hlsl", ".fx", ".test"}
	skippedFolders = []string{"Inputs", "internal", "testdata"}
)

// TestLit has a subtest for each file, so -run Lit/hlsl-opt/fold picks some.
func TestLit(t *testing.T) {
	suite := &lit.Suite{
		Commands: map[string]lit.Command{},
		Environ:  []string{"PATH=" + os.Getenv("PATH"), "GOTRACEBACK=single"},
		Update:   *update,
	}
	for name, tool := range tools {
		suite.Commands[name] = func(ctx context.Context, call interp.HandlerContext, args []string) int {
			env := cli.Env{
				Stdin: call.Stdin, Stdout: call.Stdout, Stderr: call.Stderr, Dir: call.Dir,
				Getenv: func(name string) string { return call.Env.Get(name).String() },
			}
			return env.Run(ctx, tool, args)
		}
	}
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains(skippedFolders, entry.Name()):
			return fs.SkipDir
		case !entry.IsDir() && slices.Contains(testSuffixes, filepath.Ext(path)):
			t.Run(filepath.ToSlash(path), func(t *testing.T) {
				t.Parallel()
				if err := suite.Run(t.Context(), path, t.TempDir()); err != nil {
					t.Error(err)
				}
			})
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
