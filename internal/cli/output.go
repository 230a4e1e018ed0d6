package cli

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
)

// output is a whole file to write. The name "-", or none, means standard output.
type output struct {
	name   string
	data   []byte
	binary bool
}

func (o output) isStdout() bool { return o.name == "" || o.name == "-" }

func outputOption(name *string) *option {
	return &option{name: "o", aliases: []string{"output"}, value: "FILE", usage: "write here, not to standard output", set: store(name)}
}

// writeOutput writes text to a file, as a whole or not at all, or to standard output.
func (e *Env) writeOutput(name string, text []byte) error {
	return e.writeOutputs(output{name: name, data: text})
}

// writeOutputs replaces no file until all are written in full.
func (e *Env) writeOutputs(outputs ...output) error {
	var files []replacement
	// Streams go first: a closed pipe ends the process, and must find no temporary file.
	for _, o := range outputs {
		if r, ok := e.replacementFor(o); ok {
			files = append(files, r)
		} else if err := e.writeStream(o); err != nil {
			return err
		}
	}
	if len(files) == 0 {
		return nil
	}
	defer e.interrupts.hold()()
	defer func() {
		for _, r := range files {
			if r.temporary != "" {
				_ = os.Remove(r.temporary) // the error that brought us here says more
			}
		}
	}()
	for _, step := range []func(*replacement) error{(*replacement).prepare, (*replacement).commit} {
		for i := range files {
			if err := step(&files[i]); err != nil {
				return fileError("write", files[i].name, err)
			}
		}
	}
	return nil
}

// writeStream writes to standard output, a device or a pipe, none of which can be replaced.
func (e *Env) writeStream(o output) error {
	if !o.isStdout() {
		if err := os.WriteFile(e.path(o.name), o.data, 0o666); err != nil {
			return fileError("write", o.name, err)
		}
		return nil
	}
	if o.binary && isTerminal(e.Stdout) {
		return usagef("bytecode is not written to a terminal: name an output file, or redirect it")
	}
	if _, err := e.Stdout.Write(o.data); err != nil {
		return fileError("write", "standard output", err)
	}
	return nil
}

// replacement is a regular file that gets its new content by a rename.
type replacement struct {
	output
	path, temporary string
	old             fs.FileInfo // nil for a new file
}

func (e *Env) replacementFor(o output) (replacement, bool) {
	if o.isStdout() || o.name == "/dev/stdout" || o.name == "/dev/stderr" {
		return replacement{}, false
	}
	r := replacement{output: o, path: e.path(o.name)}
	info, err := os.Lstat(r.path)
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if r.path, err = filepath.EvalSymlinks(r.path); err != nil {
			return r, false // it leads to a pipe, or to nothing that could be damaged
		}
		info, err = os.Stat(r.path)
	}
	r.old = info
	return r, err != nil || info.Mode().IsRegular()
}

func (r *replacement) prepare() error {
	// Unlike os.CreateTemp, this leaves the permissions to the umask.
	name := filepath.Join(filepath.Dir(r.path), ".hlslpipe-"+strconv.FormatUint(rand.Uint64(), 36))
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	r.temporary = name
	if r.old != nil {
		_ = f.Chmod(r.old.Mode().Perm()) // some file systems have no permissions
	}
	_, err = f.Write(r.data)
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	return err
}

func (r *replacement) commit() error {
	err := os.Rename(r.temporary, r.path)
	if err == nil {
		r.temporary = ""
	}
	return err
}
