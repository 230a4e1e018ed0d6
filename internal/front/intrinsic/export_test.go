package intrinsic

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

func TestTablesAreSorted(t *testing.T) {
	for _, table := range [][]overload{functions, methods} {
		if !slices.IsSortedFunc(table, func(a, b overload) int { return strings.Compare(a.name, b.name) }) {
			t.Errorf("the table that starts with %s is not sorted", table[0].name)
		}
	}
}

// MethodCalls resolves every form of every method of every texture and buffer. It fails the test
// if a row of the table takes none.
func MethodCalls(t *testing.T) []*Signature {
	var calls []*Signature
	for i := range methods {
		row, before := &methods[i], len(calls)
		for class := ir.Texture1D; class <= ir.OrderedStructuredBuffer; class++ {
			if row.on&(1<<class) != 0 {
				calls = append(calls, formsOf(row, class)...)
			}
		}
		if len(calls) == before && row.on != streams {
			t.Errorf("no call resolves to row %d, of %s", i, row.name)
		}
	}
	return calls
}

func formsOf(row *overload, class ir.ObjectClass) []*Signature {
	object := types.ObjectOf(ir.Object{Kind: class}, types.VectorOf(ir.F32, 4))
	if class.Dim() == ir.DimRaw {
		object = types.ObjectOf(object.Object, nil)
	}
	params := row.params
	if params == nil && row.resolve != nil {
		params = slices.Repeat([]slot{uint1}, 5) // GetDimensions
	}
	args, r := []*types.Type{object}, typer{types.ScalarOf(ir.U32), class.Dim(), object.Elem}
	var forms []*Signature
	try := func() {
		if s, _ := Method(object, row.name).Resolve(Call{Args: args}); s != nil && s.overload == row {
			forms = append(forms, s)
		}
	}
	try()
	for _, p := range params {
		switch {
		case p == offset && 1<<class&cubes != 0:
			continue
		case p == sampler:
			args = append(args, types.ObjectOf(ir.Object{Kind: ir.Sampler}, nil))
		case p == comparer:
			args = append(args, types.ObjectOf(ir.Object{Kind: ir.ComparisonSampler}, nil))
		default:
			args = append(args, r.typeOf(p, types.ScalarOf(ir.F32)))
		}
		try()
	}
	return forms
}

// Source returns a pixel shader whose results depend on a method's result and Out arguments.
func (s *Signature) Source() string {
	var globals, body, sum strings.Builder
	var args []string
	for i, p := range s.Params {
		name := fmt.Sprint("p", i)
		switch {
		case !p.Type.IsNumeric():
			fmt.Fprintf(&globals, "%v %s;\n", p.Type, name)
		case p.slot == status:
			fmt.Fprintf(&body, "uint %s; ", name)
			fmt.Fprintf(&sum, " + CheckAccessFullyMapped(%s)", name)
		case p.Mode == Out:
			fmt.Fprintf(&body, "%v %s; ", p.Type, name)
			fmt.Fprintf(&sum, " + %s * %d.0", name, i)
		case p.slot == offset:
			name = fmt.Sprintf("(%v)%d", p.Type, i-4)
		case p.Type.Scalar.In(ir.Ints):
			fmt.Fprintf(&globals, "%v %s;\n", p.Type, name)
			name = fmt.Sprintf("(%s & 4)", name)
		default:
			fmt.Fprintf(&globals, "%v %s;\n", p.Type, name)
		}
		args = append(args, name)
	}
	call := fmt.Sprintf("p0.%s(%s)", s.Name, strings.Join(args[1:], ", "))
	if s.Result.IsNumeric() {
		call = fmt.Sprintf("%v r = %s", s.Result, call)
		fmt.Fprintf(&sum, " + dot(r, (%v)float4(1, 2, 3, 4))", s.Result.WithScalar(ir.F32))
	}
	return fmt.Sprintf("%sfloat4 main() : SV_Target { %s%s; return 0%s; }\n", &globals, &body, call, &sum)
}
