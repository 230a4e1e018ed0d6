package main

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/front"
	"github.com/hlslpipe/hlslpipe/internal/gen"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/tests/internal/cases"
)

// source is one compilation.
type source struct {
	name    string
	request front.Request
	// reference is fxc's bytecode, if a list of cases has it.
	reference []byte
	// isProbe says that both compilers must accept it.
	isProbe bool
}

const generatedTargets = "vs_4_0 gs_4_0 ps_4_0 cs_4_0 ps_4_1 vs_5_0 hs_5_0 ds_5_0 gs_5_0 ps_5_0 cs_5_0 ps_5_1 cs_5_1"

// gather returns all the sources of a run.
func gather(probePattern string, seed uint64, count int, lists []string) ([]source, error) {
	only, err := regexp.Compile(probePattern)
	if err != nil {
		return nil, err
	}
	sources, err := probes()
	if err != nil {
		return nil, err
	}
	sources = slices.DeleteFunc(append(sources, grid()...), func(s source) bool { return !only.MatchString(s.name) })
	for n := seed; n < seed+uint64(count); n++ {
		for profile := range strings.FieldsSeq(generatedTargets) {
			s := newSource(fmt.Sprint("seed ", n), profile, "")
			s.request.Source = []byte(gen.Program(n, s.request.Target, gen.Options{ForFXC: true}))
			sources = append(sources, s)
		}
	}
	for _, list := range lists {
		listed, err := listedSources(list)
		if err != nil {
			return nil, err
		}
		sources = append(sources, listed...)
	}
	return sources, nil
}

// withOd adds each source again, under -Od.
func withOd(sources []source) []source {
	for _, s := range sources {
		if s.request.Options.Optimize != ir.Od {
			s.name, s.reference, s.request.Options.Optimize = s.name+" -Od", nil, ir.Od
			sources = append(sources, s)
		}
	}
	return sources
}

func newSource(name, profile, text string) source {
	t, _ := target.Lookup(profile)
	input := front.Input{Name: "census.hlsl", Source: []byte(text)}
	return source{name: name + " -T " + profile, request: front.Request{Input: input, Target: t}}
}

func listedSources(file string) (sources []source, err error) {
	list, err := cases.Read([]string{file})
	if err != nil {
		return nil, err
	}
	for _, c := range list {
		s := source{name: c.Name}
		if s.request, err = c.Request(); err != nil {
			return nil, err
		}
		if s.request.Target.Major < 4 {
			continue
		}
		if c.Reference != "" {
			if s.reference, err = os.ReadFile(filepath.Join(c.Dir, c.Reference)); err != nil {
				return nil, err
			}
		}
		sources = append(sources, s)
	}
	return sources, nil
}

//go:embed testdata/*.hlsl
var probeFiles embed.FS

// entryPoint finds a line such as "// ENTRY: name ps_4_0 ps_5_0".
var entryPoint = regexp.MustCompile(`(?m)^// ENTRY: (\w+) (.*)`)

// probes returns the sources that were written to draw rare forms from fxc.
func probes() (sources []source, err error) {
	files, err := fs.Glob(probeFiles, "testdata/*.hlsl")
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		text, err := probeFiles.ReadFile(file)
		if err != nil {
			return nil, err
		}
		for _, match := range entryPoint.FindAllStringSubmatch(string(text), -1) {
			for profile := range strings.FieldsSeq(match[2]) {
				s := newSource(path.Base(file)+" -E "+match[1], profile, string(text))
				s.request.Entry, s.isProbe = match[1], true
				sources = append(sources, s)
			}
		}
	}
	return sources, nil
}
