// Command release builds static archives of the tools. Run it from the repository's root:
//
//	go run ./internal/release [-o DIR] [OS/ARCH...]
//
// The same source and Go version give the same bytes.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// file is a member of an archive.
type file struct {
	name string
	mode fs.FileMode
	data []byte
}

func main() {
	log.SetFlags(0)
	dir := flag.String("o", "dist", "the folder for the archives")
	flag.Parse()
	platforms := flag.Args()
	if len(platforms) == 0 {
		platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}
	}
	if err := release(*dir, platforms); err != nil {
		log.Fatal(err)
	}
}

func release(dir string, platforms []string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	var sums []byte
	for _, platform := range platforms {
		name, archive, err := build(platform)
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, name), archive, 0o666)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(dir, name))
	}
	return os.WriteFile(filepath.Join(dir, "SHA256SUMS"), sums, 0o666)
}

func build(platform string) (name string, archive []byte, err error) {
	goos, goarch, ok := strings.Cut(platform, "/")
	if !ok {
		return "", nil, errors.New("a platform is written as linux/amd64 is")
	}
	staging, err := os.MkdirTemp("", "hlslpipe-release")
	if err != nil {
		return "", nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(staging)) }()

	env := []string{"GOOS=" + goos, "GOARCH=" + goarch, "CGO_ENABLED=0"}
	if _, err := goCommand(env, "build", "-trimpath", "-buildvcs=false", "-tags="+tags, "-ldflags=-s -w", "-o", filepath.Join(staging, "bin")+"/", "./cmd/..."); err != nil {
		return "", nil, err
	}
	tools, toolsErr := collect(staging, 0o755, "bin/*")
	manual, manualErr := collect(".", 0o644, "README.md", "LICENSE", "docs/*.md", "examples/*.hlsl", "examples/cmake/*.*")
	notices, noticesErr := licenses(env)
	if err := errors.Join(toolsErr, manualErr, noticesErr); err != nil {
		return "", nil, err
	}
	name = "hlslpipe-" + goos + "-" + goarch
	pack, suffix := packTar, ".tar.gz"
	if goos == "windows" {
		pack, suffix = packZip, ".zip"
	}
	archive, err = pack(name, slices.Concat(tools, manual, notices))
	return name + suffix, archive, err
}

// tags leaves out the library's man page writer, whose start-up every run would pay for.
const tags = "urfave_cli_no_docs"

func goCommand(env []string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := cmd.Output()
	return string(out), err
}

func collect(dir string, mode fs.FileMode, patterns ...string) ([]file, error) {
	var files []file
	for _, pattern := range patterns {
		names, err := fs.Glob(os.DirFS(dir), pattern)
		if err != nil || len(names) == 0 {
			return nil, errors.Join(err, fmt.Errorf("no file matches %s in %s", pattern, dir))
		}
		for _, name := range names {
			data, err := os.ReadFile(filepath.Join(dir, name))
			if err != nil {
				return nil, err
			}
			files = append(files, file{name, mode, data})
		}
	}
	return files, nil
}

// licenses gathers those of Go and of the modules that are linked in, which must travel with the binaries.
func licenses(env []string) ([]file, error) {
	const format = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{else}}go {{context.GOROOT}}{{end}}`
	list, err := goCommand(env, "list", "-deps", "-tags="+tags, "-f", format, "./cmd/...")
	if err != nil {
		return nil, err
	}
	var files []file
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(list))) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		found, err := collect(dir, 0o644, "LICENSE*")
		if err != nil {
			found, err = collect(dir, 0o644, "COPYING")
		}
		if err != nil {
			return nil, err
		}
		found[0].name = "licenses/" + strings.ReplaceAll(module, "/", "_") + ".txt"
		files = append(files, found[0])
	}
	return files, nil
}

// stamp is the time of every member: the earliest that a zip file can hold.
func stamp() time.Time { return time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC) }

func packTar(folder string, files []file) ([]byte, error) {
	var archive bytes.Buffer
	compressor := gzip.NewWriter(&archive)
	w := tar.NewWriter(compressor)
	for _, f := range files {
		if err := w.WriteHeader(&tar.Header{Name: folder + "/" + f.name, Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: stamp()}); err != nil {
			return nil, err
		}
		if _, err := w.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(w.Close(), compressor.Close())
	return archive.Bytes(), err
}

func packZip(folder string, files []file) ([]byte, error) {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, f := range files {
		header := &zip.FileHeader{Name: folder + "/" + f.name, Method: zip.Deflate, Modified: stamp()}
		header.SetMode(f.mode)
		member, err := w.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := member.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return archive.Bytes(), err
}
