package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// file is what a name leads to, so that two spellings of one file can be told to be the same.
type file struct {
	name string // as the user wrote it
	path string // at the end of any symbolic links
	// info is nil for a file that does not exist yet, and folder if its folder does not either.
	info, folder fs.FileInfo
	// descriptor is the N of a name that leads to /dev/fd/N, or else negative.
	descriptor int
}

// The descriptors that an Env stands in for.
const (
	noDescriptor     = -1
	stdoutDescriptor = 1
	stderrDescriptor = 2
)

// locate follows the links at the end of a name one at a time, as the last may lead nowhere yet,
// and as what lies behind /dev/fd belongs to whoever opened it.
func (e *Env) locate(name string) file {
	const mostLinks = 40
	f := file{name: name, path: e.path(name)}
	for range mostLinks {
		f.descriptor = descriptorAt(f.path)
		target, err := os.Readlink(f.path)
		if err != nil || f.descriptor != noDescriptor {
			break
		}
		if !filepath.IsAbs(target) {
			target = folderOf(f.path) + target
		}
		f.path = target
	}
	f.info, _ = os.Stat(f.path) // whoever reads or writes the file reports what is wrong with it
	f.folder, _ = os.Stat(folderOf(f.path) + ".")
	return f
}

// folderOf is empty or ends in a separator. It is not cleaned, as ".." may follow a link.
func folderOf(path string) string {
	folder, _ := filepath.Split(path)
	return folder
}

func descriptorAt(path string) int {
	switch path {
	case "/dev/stdout":
		return stdoutDescriptor
	case "/dev/stderr":
		return stderrDescriptor
	}
	n, err := strconv.Atoi(filepath.Base(path))
	if err != nil || n < 0 {
		return noDescriptor
	}
	folder, _ := filepath.EvalSymlinks(folderOf(path) + ".") // one that is missing matches nothing
	if folder == "/dev/fd" || folder == "/proc/"+strconv.Itoa(os.Getpid())+"/fd" {
		return n
	}
	return noDescriptor
}

// isReplaceable reports whether writing f puts new content in the place of the old.
func (f file) isReplaceable() bool {
	return f.descriptor == noDescriptor && (f.info == nil || f.info.Mode().IsRegular())
}

// entry is the file's name in its folder, as the host's usual file system compares it.
func (f file) entry() string {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return strings.ToLower(filepath.Base(f.path))
	}
	return filepath.Base(f.path)
}

func (f file) is(other file) bool {
	return os.SameFile(f.info, other.info) || (f.entry() == other.entry() && os.SameFile(f.folder, other.folder))
}

// isOpenAs reports whether a stream of an Env has been redirected to f.
func (f file) isOpenAs(stream any) bool {
	open, ok := stream.(*os.File)
	if !ok || f.info == nil || !f.info.Mode().IsRegular() {
		return false
	}
	info, err := open.Stat()
	return err == nil && os.SameFile(info, f.info)
}

// fileTable finds a file among the many of a batch, without comparing it with each.
type fileTable map[fileKey][]fileEntry

// fileKey is equal for two names of one file, though not only for them.
type fileKey struct {
	entry          string
	size, modified int64
}

// fileEntry is a file with the row that names it.
type fileEntry struct {
	file file
	row  int
}

// keys has one key for the file's place in its folder, and one for its content, which hard links share.
func (f file) keys() []fileKey {
	var keys []fileKey
	if f.folder != nil {
		keys = append(keys, fileKey{entry: f.entry()})
	}
	if f.info != nil {
		keys = append(keys, fileKey{size: f.info.Size(), modified: f.info.ModTime().UnixNano()})
	}
	return keys
}

func (t fileTable) add(f file, row int) {
	for _, key := range f.keys() {
		t[key] = append(t[key], fileEntry{f, row})
	}
}

// find returns the row that was added for f.
func (t fileTable) find(f file) (row int, ok bool) {
	for _, key := range f.keys() {
		at := slices.IndexFunc(t[key], func(e fileEntry) bool { return e.file.is(f) })
		if at >= 0 {
			return t[key][at].row, true
		}
	}
	return 0, false
}
