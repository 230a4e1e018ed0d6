package fxc

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe/ir"
)

// sightings has the profiles in which fxc wrote each SM4 instruction and register file.
type sightings map[string][]string

func (s sightings) note(name, profile string) {
	if !slices.Contains(s[name], profile) {
		s[name] = append(s[name], profile)
	}
}

func (s sightings) add(m *ir.Module) {
	for _, u := range m.Units {
		if u.Target.Major < 4 || u.Target.Stage > ir.Compute {
			continue
		}
		profile := fmt.Sprintf("%v_%d_%d", u.Target.Stage, u.Target.Major, u.Target.Minor)
		for in := range u.Entry().Body.All() {
			s.note(in.Op.String(), profile)
			for _, o := range in.Args {
				if o.Path != nil {
					s.note(fileName(o.Path.File), profile)
				}
			}
		}
	}
}

func (s sightings) String() string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(s)) {
		fmt.Fprintln(&text, name, strings.Join(s[name], " "))
	}
	return text.String()
}

// twins has, for each op that we have not seen fxc write, one that exists in the same profiles.
var twins = map[ir.Op]ir.Op{
	ir.SM4CallC: ir.SM4Call, ir.SM4ContinueC: ir.SM4Continue, ir.SM4RetC: ir.SM4Ret, ir.SM4Nop: ir.SM4Ret,
	ir.SM4DebugBreak: ir.SM4Abort, ir.SM4Message: ir.SM4Abort, ir.SM4CustomData: ir.SM4DclImmediateConstantBuffer,
	ir.SM4EmitThenCut: ir.SM4Emit, ir.SM4EmitThenCutStream: ir.SM4EmitStream,
	ir.SM4UMad: ir.SM4IMad, ir.SM4UMul: ir.SM4IMul, ir.SM4USubB: ir.SM4UAddC,
}

// An op exists from the first model in which fxc writes it, and in the stages in which fxc writes it.
func TestProfiles(t *testing.T) {
	t.Parallel()
	seen := sightings{}
	for line := range strings.Lines(read(t, grid{name: "profiles"}.seenPath())) {
		words := strings.Fields(line)
		seen[words[0]] = words[1:]
	}
	for b, m := range keptModules(t) {
		if !b.isAssembled() {
			seen.add(m)
		}
	}
	for _, op := range targetOps() {
		info := op.Info()
		if !is(op, `sm4.*`) {
			if info.Since != 0 || info.Stages != 0 {
				t.Errorf("%v has the profiles of an SM4 op", op)
			}
			continue
		}
		first, stages := 51, ir.StageSet(0)
		for _, profile := range seen[cmp.Or(twins[op], op).String()] {
			target, _ := ir.ParseTarget(profile)
			first = min(first, target.Model())
			stages |= 1 << target.Stage
		}
		if since := max(int(info.Since), 40); since != first {
			t.Errorf("%v exists since model %d, and fxc writes it since %d", op, since, first)
		}
		const allStages = 1<<(ir.Compute+1) - 1
		if is(op, `sm4.dcl_(indexrange|input_s[gi]v|output(_s[gi]v)?)`) {
			stages = allStages // the register files and system values of a stage decide where these occur
		}
		if cmp.Or(info.Stages, allStages) != stages {
			t.Errorf("%v exists in the stages %06b, and fxc writes it in %06b", op, info.Stages, stages)
		}
	}
}
