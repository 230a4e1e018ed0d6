package fxc

import (
	"regexp"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/format/states"
	"github.com/hlslpipe/hlslpipe/ir"
)

var (
	direct3D9States  = states.For(ir.Target{Stage: ir.Effect, Major: 2})
	direct3D11States = states.For(ir.Target{Stage: ir.Effect, Major: 5})
)

// From fx_4_0 on, a constant is stored in its own type, and only Microsoft's listing shows that of the state.
func TestStateTypes(t *testing.T) {
	t.Parallel()
	scalars := map[string]ir.Scalar{"bool": ir.Bool, "byte": ir.U32, "uint": ir.U32, "float": ir.F32}
	listing := read(t, outputDir+"/states-fx4.fx_5_0.lst")
	for _, state := range direct3D11States {
		want := ir.NoScalar
		match := regexp.MustCompile(`\b` + state.Name + `(?:\[\d\])? += ([a-z]+)4?\(`).FindStringSubmatch(listing)
		if match != nil {
			want = scalars[match[1]]
		}
		if state.Scalar != want {
			t.Errorf("%s takes %v, and Microsoft's listing says %v", state.Name, state.Scalar, want)
		}
	}
}

// The grids give numbers to each state. This checks the columns of those that take an object instead.
func TestStatesOfObjects(t *testing.T) {
	t.Parallel()
	indices := map[string]int{"Texture": states.Samplers, "Sampler": states.Samplers}
	checkStatesOfObjects(t, direct3D9States, indices)
	checkStatesOfObjects(t, direct3D11States, map[string]int{"RenderTargetView": 8})
}

func checkStatesOfObjects(t *testing.T, table states.Table, indices map[string]int) {
	for _, state := range table {
		takesObject := state.Object != ir.NoObject
		switch {
		case takesObject == (state.Scalar != ir.NoScalar):
			t.Errorf("%s must take either numbers or an object", state.Name)
		case !takesObject:
		case state.Shape != states.Scalar, state.Values != nil, state.PerTarget:
			t.Errorf("%s takes an object, but describes numbers", state.Name)
		case state.Indices != indices[state.Name]:
			t.Errorf("%s takes %d indices, and should take %d", state.Name, state.Indices, indices[state.Name])
		}
	}
}

// A state's named values leave no trace in bytecode, so the source must spell each.
func TestCoverageOfStateValues(t *testing.T) {
	t.Parallel()
	assignment := regexp.MustCompile(`(\w+)(?:\[\d+\]| TARGET)? = (\w+);`)
	for source, table := range map[string]states.Table{
		"testdata/states-fx2.fx": direct3D9States,
		"testdata/states-fx4.fx": direct3D11States,
	} {
		// States that share a list of values share its rows, which go by their address.
		spelled := map[*states.Value]bool{}
		for _, match := range assignment.FindAllStringSubmatch(read(t, source), -1) {
			if number := table.Find(match[1]); number >= 0 {
				values := table[number].Values
				for i := range values {
					spelled[&values[i]] = spelled[&values[i]] || values[i].Name == match[2]
				}
			}
		}
		for _, state := range table {
			for i := range state.Values {
				if !spelled[&state.Values[i]] {
					t.Errorf("%s never assigns the value %s of %s", source, state.Values[i].Name, state.Name)
				}
			}
		}
	}
}
