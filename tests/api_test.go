package tests

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/hlslpipe/hlslpipe"

// TestReleasedAPIRemains checks that no line of a release's api.txt has gone or changed.
// With -update it records the present API for a release whose file is empty.
func TestReleasedAPIRemains(t *testing.T) {
	present := exportedAPI(t, module, module+"/ir", module+"/irtext")
	files, err := filepath.Glob("released/*/api.txt")
	if err != nil || len(files) == 0 {
		t.Fatal("no release has an api.txt", err)
	}
	for _, file := range files {
		released, err := os.ReadFile(file)
		if err == nil && len(released) == 0 && *update {
			err = os.WriteFile(file, []byte(strings.Join(present, "\n")+"\n"), 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(released)) {
			if _, found := slices.BinarySearch(present, strings.TrimSpace(line)); !found {
				t.Errorf("%s promises %s", file, line)
			}
		}
	}
}

// exportedAPI returns a sorted line for each exported name, field and method.
func exportedAPI(t *testing.T, paths ...string) (api []string) {
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		file, err := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", "{{.Export}}", path).Output()
		if err != nil {
			return nil, err
		}
		return os.Open(strings.TrimSpace(string(file)))
	})
	for _, path := range paths {
		p, err := compiled.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range p.Scope().Names() {
			api = append(api, describe(p.Name(), p.Scope().Lookup(name))...)
		}
	}
	slices.Sort(api)
	return api
}

func describe(owner string, object types.Object) (api []string) {
	if !object.Exported() {
		return nil
	}
	name := owner + "." + object.Name()
	if _, isType := object.(*types.TypeName); !isType {
		return []string{name + " " + spell(object.Type())}
	}
	if record, isStruct := object.Type().Underlying().(*types.Struct); isStruct {
		api = append(api, name+" struct")
		for field := range record.Fields() {
			api = append(api, describe(name, field)...)
		}
	} else {
		api = append(api, name+" "+spell(object.Type().Underlying()))
	}
	for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
		api = append(api, describe(name, method.Obj())...)
	}
	return api
}

// spell leaves out the names of parameters, which no caller depends on.
func spell(t types.Type) string {
	f, isFunc := t.(*types.Signature)
	if !isFunc {
		return types.TypeString(t, (*types.Package).Name)
	}
	list := func(tuple *types.Tuple) string {
		var spelled []string
		for v := range tuple.Variables() {
			spelled = append(spelled, spell(v.Type()))
		}
		return strings.Join(spelled, ", ")
	}
	params := list(f.Params())
	if f.Variadic() {
		params += "..."
	}
	return fmt.Sprintf("func(%s) (%s)", params, list(f.Results()))
}
