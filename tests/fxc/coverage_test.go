package fxc

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/hlslpipe/hlslpipe/internal/format/states"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/fxinfo"
)

// rows has the names of the rows of our tables, and whether some bytecode uses each.
type rows map[string]bool

// note adds a row, or marks it as used.
func (r rows) note(name string, used bool) { r[name] = r[name] || used }

func (r rows) unused() (names []string) {
	for _, name := range slices.Sorted(maps.Keys(r)) {
		if !r[name] {
			names = append(names, name)
		}
	}
	return names
}

// tableRows lists the ops, register files and states. The rows of records turn up as [rows.record] meets them.
func tableRows() rows {
	r := rows{}
	for _, op := range ir.Ops() {
		if !op.IsNeutral() {
			r.note(op.String(), false)
		}
	}
	for _, file := range registerFiles() {
		r.note(fileName(file), false)
	}
	for _, effect := range []ir.Target{{Stage: ir.Effect, Major: 2}, {Stage: ir.Effect, Major: 5}} {
		for _, name := range states.For(effect).Names() {
			r.note(stateName(effect, name), false)
		}
	}
	return r
}

func registerFiles() (all []ir.RegisterFile) {
	for _, span := range [][2]ir.RegisterFile{
		{ir.SM1Temp, ir.SM1Predicate}, {ir.SM4Temp, ir.SM4InnerCoverage}, {ir.FXLCLiteral, ir.FXLCIntOutput},
	} {
		for file := span[0]; file <= span[1]; file++ {
			if file.Info().Name != "" {
				all = append(all, file)
			}
		}
	}
	return all
}

func fileName(file ir.RegisterFile) string {
	set := "sm1"
	if file >= ir.FXLCLiteral {
		set = "fxlc"
	} else if file >= ir.SM4Temp {
		set = "sm4"
	}
	return set + ":" + file.Info().Name
}

func stateName(effect ir.Target, name string) string {
	return fmt.Sprintf("fx%d:%s", min(effect.Major, 4), name)
}

func (r rows) unit(u *ir.Unit) {
	r.record("", reflect.ValueOf(u.Container))
	if effect := fxinfo.Of(u); effect != nil {
		for state := range effect.States {
			r.note(stateName(u.Target, state.Name), true)
		}
	}
	for _, v := range u.Vars {
		r.record("", reflect.ValueOf(v.Type.Innermost().Object.Kind))
	}
	for _, f := range u.Funcs {
		for in := range f.Body.All() {
			r.note(in.Op.String(), true)
			r.record("", reflect.ValueOf(in.Attr().SM1Attrs))
			r.record("", reflect.ValueOf(in.Attr().SM4Attrs))
			r.record("", reflect.ValueOf(in.Attr().Dim))
			for _, o := range in.Args {
				r.operand(o)
			}
		}
	}
}

func (r rows) operand(o ir.Operand) {
	if o.Path == nil {
		return
	}
	r.note(fileName(o.Path.File), true)
	r.record("", reflect.ValueOf(o.Path.Notes))
	for _, index := range o.Path.Index {
		r.operand(index.Dynamic)
	}
}

// record notes a row for each flag of a record, and for each value of its enumerations but the zero.
func (r rows) record(field string, v reflect.Value) {
	if !v.IsValid() || v.Type() == reflect.TypeFor[*ir.Type]() || v.Type() == reflect.TypeFor[ir.Scalar]() {
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		r.record(field, v.Elem())
	case reflect.Struct:
		for f, value := range v.Fields() {
			r.record(v.Type().String()+":"+f.Name, value)
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			r.record(field, v.Index(i))
		}
	case reflect.Bool:
		r.note(field, v.Bool())
	case reflect.Uint8:
		if enum, ok := v.Interface().(ir.Enum); ok && v.Type() != reflect.TypeFor[ir.Mask]() {
			for i, name := range enum.Names()[1:] {
				r.note(v.Type().String()+":"+name, uint64(i+1) == v.Uint())
			}
		}
	}
}

// TestCoverage fails for a row that no kept bytecode uses, as nothing would notice a mistake in it.
func TestCoverage(t *testing.T) {
	t.Parallel()
	r := tableRows()
	for _, isAssembled := range []bool{false, true} {
		for b, m := range keptModules(t) {
			if b.isAssembled() == isAssembled {
				for _, u := range m.Units {
					r.unit(u)
				}
			}
		}
		want := strings.Fields(unpinned)
		if !isAssembled {
			want = append(want, strings.Fields(assembledOnly)...)
		}
		slices.Sort(want)
		got := slices.DeleteFunc(r.unused(), absentObject.MatchString)
		got = slices.DeleteFunc(got, betweenPasses.MatchString)
		if !slices.Equal(got, want) {
			t.Errorf("the rows that nothing uses (-listed +found):\n%s", cmp.Diff(want, got))
		}
	}
}

// assembledOnly has the rows that we have not seen fxc write. Microsoft's disassembler names them in bytes of ours.
const assembledOnly = `
	sm4.callc sm4.continuec sm4.debug_break sm4.emit_then_cut sm4.emit_then_cut_stream sm4.nop sm4.retc sm4.umad sm4.umul
	sm4.usubb sm4:vCycleCounter ir.SM4InfoType:rcpFloat sm4info.Binding:Unused sm4info.Class:object fxlc.btof fxlc.btoi
	fxlc.cmp fxlc.itob
`

// unpinned has the rows that nothing of Microsoft's confirms.
const unpinned = `
	sm4.customdata fxlc:oi fx4:GenerateMips sm4info.Buffer:UserPacked sm4info.Variable:UserPacked
	sm4info.Info:NoStatistics
`

// betweenPasses matches the attributes that one pass leaves for another, and that no bytecode holds.
var betweenPasses = regexp.MustCompile(`^ir.SM1Attrs:(ComparesCount|NoBoolRegister|TestsLast|Whole)$`)

// absentObject matches the types of objects that fxc puts in no constant table, reflection or effect.
// Microsoft's disassembler names those in unwritten-sm4.ir.
var absentObject = regexp.MustCompile(`^(sm1info.Base:(string|texture|sampler|\w+_shader)|` +
	`sm4info.Base:([A-Z]\w+|string|texture|sampler\w+|\w+fragment|[ct]buffer|uint8|min8float)|` +
	`ir.ObjectClass:(ordered_\w+|state_block))$`)
