package cli

import (
	"io/fs"
	"os"
	"sync"

	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/internal/front"
)

// diskFiles is the host's file system, by the names that a command line or an #include has.
type diskFiles struct{ env *Env }

func (d diskFiles) Open(name string) (fs.File, error)          { return os.Open(d.env.path(name)) }
func (d diskFiles) Stat(name string) (fs.FileInfo, error)      { return os.Stat(d.env.path(name)) }
func (d diskFiles) ReadFile(name string) ([]byte, error)       { return driver.ReadInclude(d, name) }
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

// memo maps a name to the func() (T, error) that loads it once.
type memo[T any] struct{ loads sync.Map }

func (m *memo[T]) get(name string, load func(string) (T, error)) (T, error) {
	once, _ := m.loads.LoadOrStore(name, sync.OnceValues(func() (T, error) { return load(name) }))
	return once.(func() (T, error))()
}

// notedFiles records the includes among the inputs of a run.
type notedFiles struct {
	front.FileSystem
	uses *fileUses
}

func (n notedFiles) ReadFile(name string) ([]byte, error) {
	data, err := n.FileSystem.ReadFile(name)
	if err == nil {
		n.uses.read = append(n.uses.read, name)
	}
	return data, err
}

func (e *Env) includeFiles() front.FileSystem {
	if e.batch != nil {
		return notedFiles{&e.batch.files, &e.uses}
	}
	return notedFiles{diskFiles{e}, &e.uses}
}
