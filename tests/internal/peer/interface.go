package peer

import (
	"fmt"
	"maps"
	"reflect"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/fxinfo"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// InterfaceDifference is the first place where an application would see two bytecodes differ. It is an error.
type InterfaceDifference struct {
	Place, Theirs, Ours string
}

func (d *InterfaceDifference) Error() string {
	return fmt.Sprintf("%s is %s, but fxc has %s", d.Place, d.Ours, d.Theirs)
}

// CompareInterfaces compares the signatures, bindings, layouts, constant tables and default values
// of two disassembled modules, and the parameters, techniques and states of effects.
// The error wraps an [*InterfaceDifference].
func CompareInterfaces(theirs, ours *ir.Module) error {
	if fxinfo.Of(theirs.Units[0]) != nil {
		if err := firstDifference(interfaceOf(theirs.Units[0]), interfaceOf(ours.Units[0])); err != nil {
			return err
		}
	}
	counterparts := maps.Collect(shadersOf(ours))
	for label, their := range shadersOf(theirs) {
		our := counterparts[label]
		// Which uniforms these read from registers is the compiler's choice.
		if our == nil || their.Preshader != nil || our.Preshader != nil || their.Target.Stage == ir.Expression {
			continue
		}
		if err := firstDifference(interfaceOf(their), interfaceOf(our)); err != nil {
			return inShader(label, err)
		}
	}
	return nil
}

type unitInterface struct {
	Profile                         string
	Inputs, Outputs, PatchConstants []sm4info.Element
	Bindings                        []sm4info.Binding
	Buffers                         []sm4info.Buffer
	Classes                         *sm4info.Classes
	Constants                       []sm1info.Constant
	Parameters                      []parameter
	Effect                          *fxinfo.Info
}

type parameter struct {
	Name, Type, Semantic string
	Default              []uint64
}

func interfaceOf(u *ir.Unit) unitInterface {
	face := unitInterface{Profile: u.Target.String(), Effect: fxinfo.Of(u)}
	if info := sm4info.Of(u); info != nil {
		face.Inputs, face.Outputs, face.PatchConstants = info.Inputs, info.Outputs, info.PatchConstants
		face.Classes = info.Classes
		if info.Reflection != nil {
			face.Bindings, face.Buffers = info.Reflection.Bindings, info.Reflection.Buffers
		}
	}
	face.Constants = sm1info.ConstantsOf(u)
	if face.Effect != nil {
		for _, v := range u.Vars {
			face.Parameters = append(face.Parameters, parameter{v.Name, v.Type.String(), v.Semantic, v.Init})
		}
	}
	return face
}

// unseen leaves out what depends on the instructions that were chosen, or on how a table is stored.
var unseen = cmp.Options{
	cmpopts.EquateEmpty(),
	cmpopts.EquateNaNs(),
	cmpopts.IgnoreFields(sm4info.Element{}, "Used"),
	cmpopts.IgnoreFields(sm4info.Variable{}, "Used"),
	cmpopts.IgnoreFields(sm4info.Type{}, "Copy"),
	cmpopts.IgnoreFields(sm4info.InterfaceSlot{}, "Tables"),
	cmpopts.IgnoreFields(sm1info.Constant{}, "Skipped"),
	cmpopts.IgnoreFields(sm1info.Type{}, "Copy"),
	cmp.Transformer("Name", (*ir.Type).String),
}

func firstDifference(theirs, ours unitInterface) error {
	var r reporter
	if cmp.Equal(theirs, ours, unseen, cmp.Reporter(&r)) {
		return nil
	}
	return r.first
}

// reporter follows a comparison, and describes its first difference.
type reporter struct {
	path  cmp.Path
	first *InterfaceDifference
}

func (r *reporter) PushStep(step cmp.PathStep) { r.path = append(r.path, step) }
func (r *reporter) PopStep()                   { r.path = r.path[:len(r.path)-1] }

func (r *reporter) Report(result cmp.Result) {
	if result.Equal() || r.first != nil {
		return
	}
	var place strings.Builder
	for _, step := range r.path {
		switch step := step.(type) {
		case cmp.StructField:
			place.WriteString(step.String())
		case cmp.SliceIndex:
			theirs, ours := step.Values()
			theirIndex, ourIndex := step.SplitKeys()
			if theirIndex < 0 {
				theirs, theirIndex = ours, ourIndex
			}
			fmt.Fprintf(&place, "[%s]", nameOr(theirs, theirIndex))
		}
	}
	theirs, ours := r.path.Last().Values()
	r.first = &InterfaceDifference{strings.TrimPrefix(place.String(), "."), describe(theirs), describe(ours)}
}

// nameOr returns the name of a list's entry, or its index if it has none.
func nameOr(entry reflect.Value, index int) string {
	if entry.Kind() == reflect.Struct && entry.FieldByName("Name").IsValid() {
		return entry.FieldByName("Name").String()
	}
	return fmt.Sprint(index)
}

func describe(v reflect.Value) string {
	if !v.IsValid() {
		return "nothing"
	}
	return fmt.Sprintf("%.120s", fmt.Sprintf("%+v", v))
}
