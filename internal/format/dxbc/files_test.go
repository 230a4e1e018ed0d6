package dxbc

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe/ir"
)

const fxcOutput = "../../../tests/fxc/testdata/fxc-output"

// observedForms has what the bytecode in [fxcOutput] shows of each register file.
type observedForms map[ir.RegisterFile]*fileForm

func (forms observedForms) profile(file ir.RegisterFile, t ir.Target) *fileForm {
	if forms[file] == nil {
		forms[file] = &fileForm{since: uint8(t.Model())}
	}
	f := forms[file]
	f.since = min(f.since, uint8(t.Model()))
	f.stages |= 1 << t.Stage
	return f
}

func (forms observedForms) operand(o ir.Operand, k kind, t ir.Target) {
	if o.Path == nil {
		return
	}
	uses := map[kind]access{
		destination: writable, source: readable, scalarSource: readable, newInput: declaredIn, newOutput: declaredOut,
	}
	f := forms.profile(o.Path.File, t)
	f.access |= uses[k]
	if !t.HasRanges() && (o.Path.File != ir.SM4Input || t.Stage == ir.Vertex) {
		f.indices = uint8(len(o.Path.Index))
	}
	if k.in(newInput, newOutput) && o.Len() == 0 {
		f.scalar = true
	}
	for _, index := range o.Path.Index {
		forms.operand(index.Dynamic, scalarSource, t)
	}
}

// The validator must allow a register file just where fxc uses it, and only as fxc uses it.
func TestRegisterFilesAreUsedAsByFxc(t *testing.T) {
	seen := observedForms{}
	for _, path := range must(filepath.Glob(fxcOutput + "/*.?s_[45]_*.bin")) {
		u := must(Read(must(os.ReadFile(path))))
		for in := range u.Entry().Body.All() {
			for i, o := range in.Args {
				seen.operand(o, operandsOf(in.Op, u.Target).at(i), u.Target)
			}
		}
	}
	for line := range strings.Lines(string(must(os.ReadFile(fxcOutput + "/profiles.seen")))) {
		words := strings.Fields(line)
		name, isFile := strings.CutPrefix(words[0], "sm4:")
		if !isFile {
			continue
		}
		for _, profile := range words[1:] {
			target, _ := ir.ParseTarget(profile)
			file, _ := ir.RegisterFileNamed(target, name)
			seen.profile(file, target)
		}
	}
	const allStages = vertex | pixel | geometry | hull | domain | compute
	seen[ir.SM4CycleCounter].stages = allStages // fxc never writes it, so only one shader of ours has it
	for file, want := range seen {
		got := *fileFormOf(file)
		got.stages = cmp.Or(got.stages, allStages)
		if got.stages&^(hull|domain) == 0 { // those stages begin with model 5
			got.since = max(got.since, 50)
		}
		got.since = max(got.since, 40)
		// For a scalar, these two decide the bytes, which the tests in tests/fxc compare.
		if want.scalar {
			want.bare, want.sized = got.bare, got.sized
		}
		if got != *want {
			t.Errorf("%s is %+v, but fxc uses it as %+v", file.Info().Name, got, *want)
		}
	}
}
