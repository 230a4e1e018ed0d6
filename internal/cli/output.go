package cli

import (
	"cmp"
	"io"
	"math/rand/v2"
	"os"
	"strconv"
)

// output is a whole file to write. The name "-", or none, means standard output.
type output struct {
	name   string
	data   []byte
	binary bool
	// editsSource marks an output in the format of the main input, which it may therefore replace.
	editsSource bool
}

func isStdout(name string) bool { return name == "" || name == "-" }

func outputOption(name *string) *option {
	return &option{name: "o", aliases: []string{"output"}, value: "FILE", usage: "write here, not to standard output", set: store(name)}
}

// writeOutput writes text to a file, as a whole or not at all, or to standard output.
func (e *Env) writeOutput(name string, text []byte) error {
	return e.writeOutputs(output{name: name, data: text})
}

// writeOutputs replaces no file until all are written in full.
func (e *Env) writeOutputs(outputs ...output) error {
	var streams, files []destination
	for _, o := range outputs {
		d := destination{output: o, file: file{name: "standard output", descriptor: stdoutDescriptor}}
		if !isStdout(o.name) {
			d.file = e.locate(o.name)
		}
		if d.file.isReplaceable() {
			if err := e.claim(o, d.file); err != nil {
				return err
			}
		}
		if d.file.isReplaceable() && e.streamFor(d.file) == nil {
			files = append(files, d)
		} else {
			streams = append(streams, d)
		}
	}
	// Streams go first: a closed pipe ends the process, and must find no temporary file.
	for _, d := range streams {
		if err := e.writeStream(d); err != nil {
			return err
		}
	}
	if len(files) == 0 {
		return nil
	}
	defer e.interrupts.hold()()
	defer func() {
		for _, d := range files {
			if d.temporary != "" {
				_ = os.Remove(d.temporary) // the error that brought us here says more
			}
		}
	}()
	for _, step := range []func(*destination) error{(*destination).prepare, (*destination).commit} {
		for i := range files {
			if err := step(&files[i]); err != nil {
				return fileError("write", files[i].name, err)
			}
		}
	}
	return nil
}

// streamFor returns the stream of the Env that a file stands for, or nil.
func (e *Env) streamFor(f file) io.Writer {
	switch {
	case f.descriptor == stdoutDescriptor:
		return e.Stdout
	case f.descriptor == stderrDescriptor:
		return e.Stderr
	case f.isOpenAs(e.Stdout):
		return e.Stdout
	case f.isOpenAs(e.Stderr):
		return e.Stderr
	}
	return nil
}

// writeStream appends to a standard stream, a descriptor, a device or a pipe, none of which can be replaced.
func (e *Env) writeStream(d destination) error {
	var err error
	switch stream := e.streamFor(d.file); {
	case stream == nil:
		err = writeTo(d.file.path, os.O_APPEND, d.data)
	case d.binary && isTerminal(stream):
		return usagef("bytecode is not written to a terminal: name an output file, or redirect it")
	default:
		_, err = stream.Write(d.data)
	}
	if err != nil {
		return fileError("write", d.file.name, err)
	}
	return nil
}

// writeTo writes to a file that exists.
func writeTo(path string, mode int, data []byte) error {
	f, err := os.OpenFile(path, os.O_WRONLY|mode, 0)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	return cmp.Or(err, f.Close())
}

// destination is an output with its file. A regular file gets its new content by a rename of temporary.
type destination struct {
	output
	file      file
	temporary string
}

func (d *destination) prepare() error {
	// Unlike os.CreateTemp, this leaves the permissions to the umask.
	name := folderOf(d.file.path) + ".hlslpipe-" + strconv.FormatUint(rand.Uint64(), 36)
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	d.temporary = name
	if d.file.info != nil {
		_ = f.Chmod(d.file.info.Mode().Perm()) // some file systems have no permissions
	}
	_, err = f.Write(d.data)
	return cmp.Or(err, f.Close())
}

// commit writes in place where a rename is refused: on Windows, for a file that another process holds open.
func (d *destination) commit() error {
	err := os.Rename(d.temporary, d.file.path)
	switch {
	case err == nil:
		d.temporary = ""
	case d.file.info != nil:
		err = writeTo(d.file.path, os.O_TRUNC, d.data)
	}
	return err
}
