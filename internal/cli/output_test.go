package cli

import (
	"os"
	"path/filepath"
	"testing"
)

func expectOnlyFile(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	if err != nil || string(got) != want {
		t.Errorf("the file holds %q (%v)", got, err)
	}
	if entries, err := os.ReadDir(filepath.Dir(path)); err != nil || len(entries) != 1 {
		t.Errorf("the folder holds %v (%v)", entries, err)
	}
}

func oldFile(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.cso")
	if err := os.WriteFile(path, []byte("old and long"), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// On Windows, os.Open shares a file for reading and writing, but does not let a rename replace it.
func TestOutputThatIsHeldOpen(t *testing.T) {
	path := oldFile(t)
	held, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = held.Close() }() // nothing was written
	if err := new(Env).writeOutput(path, []byte("new")); err != nil {
		t.Fatal(err)
	}
	expectOnlyFile(t, path, "new")
}

func TestFailedRenameWritesInPlace(t *testing.T) {
	path := oldFile(t)
	d := destination{output: output{data: []byte("new")}, file: new(Env).locate(path), temporary: path + ".missing"}
	if err := d.commit(); err != nil {
		t.Fatal(err)
	}
	expectOnlyFile(t, path, "new")
}
