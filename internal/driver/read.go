package driver

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
)

const largestInput = 128 << 20

// ReadAll stops at a limit, as a device or a pipe may never end.
func ReadAll(r io.Reader) ([]byte, error) {
	var size int64
	if f, ok := r.(fs.File); ok {
		if info, err := f.Stat(); err == nil {
			size = max(info.Size(), 0)
		}
	}
	if size <= largestInput {
		b := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		if _, err := b.ReadFrom(io.LimitReader(r, largestInput+1)); err != nil || b.Len() <= largestInput {
			return b.Bytes(), err
		}
	}
	return nil, fmt.Errorf("it is larger than the limit of %d MiB", largestInput>>20)
}

// ReadFile is [fs.ReadFile] under the limit of [ReadAll].
func ReadFile(files fs.FS, name string) ([]byte, error) {
	f, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // nothing was written
	return ReadAll(f)
}

// ReadInclude refuses devices and pipes, on which a source file could make the compiler wait forever.
func ReadInclude(files fs.FS, name string) ([]byte, error) {
	switch info, err := fs.Stat(files, name); {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fs.ErrNotExist
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	}
	return ReadFile(files, name)
}
