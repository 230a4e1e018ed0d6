package cli

import (
	"errors"
	"io/fs"
	"os"
	"sync"

	"github.com/hlslpipe/hlslpipe/internal/front"
)

// diskFiles serves includes from the host's file system.
type diskFiles struct{ env *Env }

// ReadFile refuses devices and pipes, on which a source file could make the compiler wait forever.
func (d diskFiles) ReadFile(name string) ([]byte, error) {
	path := d.env.path(name)
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if info.IsDir() {
		return nil, fs.ErrNotExist
	} else if !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file")
	}
	return readPath(path)
}

func (d diskFiles) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(d.env.path(name)) }

// cachedFiles reads each file and folder once, however many compilations ask at a time.
type cachedFiles struct {
	source  front.FileSystem
	files   memo[[]byte]
	folders memo[[]fs.DirEntry]
}

func (c *cachedFiles) ReadFile(name string) ([]byte, error) {
	return c.files.get(name, c.source.ReadFile)
}

func (c *cachedFiles) ReadDir(name string) ([]fs.DirEntry, error) {
	return c.folders.get(name, c.source.ReadDir)
}

type memo[T any] struct {
	mu    sync.Mutex
	loads map[string]func() (T, error)
}

func (m *memo[T]) get(name string, load func(string) (T, error)) (T, error) {
	m.mu.Lock()
	once := m.loads[name]
	if once == nil {
		if m.loads == nil {
			m.loads = map[string]func() (T, error){}
		}
		once = sync.OnceValues(func() (T, error) { return load(name) })
		m.loads[name] = once
	}
	m.mu.Unlock()
	return once()
}

func (e *Env) includeFiles() front.FileSystem {
	if e.batch != nil {
		return &e.batch.files
	}
	return diskFiles{e}
}
