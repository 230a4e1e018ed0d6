package emit

import (
	"slices"
	"testing"

	pp "github.com/hlslpipe/hlslpipe/internal/front/preprocess"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

var (
	sm3 = ir.Target{Stage: ir.Pixel, Major: 3}
	sm5 = ir.Target{Stage: ir.Pixel, Major: 5}
)

func TestScalarsFold(t *testing.T) {
	literal, float, integer, unsigned := types.Numeric(types.Scalar, types.Number{Scalar: ir.F32, Literal: true}, 1, 1), types.ScalarOf(ir.F32), types.ScalarOf(ir.I32), types.ScalarOf(ir.U32)
	for _, test := range []struct {
		name       string
		target     ir.Target
		t          *types.Type
		op         pp.Kind
		x, y, want float64
	}{
		{"literals keep a double's precision", sm5, literal, pp.Add, 1 << 24, 1, 1<<24 + 1},
		{"floats do too", sm5, float, pp.Add, 1 << 24, 1, 1<<24 + 1},
		{"ints wrap", sm5, integer, pp.Mul, 100000, 100000, 1410065408},
		{"they wrap where the shader has floats for them", sm3, integer, pp.Mul, 100000, 100000, 1410065408},
		{"ints divide towards zero", sm3, integer, pp.Div, -7, 2, -3},
		{"ints have exact remainders", sm3, integer, pp.Rem, 7, 5, 2},
		{"constant bits need no instruction", sm3, integer, pp.And, 7, 2, 2},
		{"a uint is never negative", sm3, unsigned, pp.Sub, 0, 1 << 31, 1 << 31},
		{"a remainder has the dividend's sign", sm5, float, pp.Rem, -5.5, 2, -1.5},
	} {
		b := &Builder{Target: test.target}
		if got := b.Binary(test.op, b.Number(test.t, test.x), b.Number(test.t, test.y)); !got.IsConst() || got.Float(0) != test.want {
			t.Errorf("%s: got %+v, want %v", test.name, got.Vecs[0].Const, test.want)
		}
	}
}

func TestDivisionByZeroIsNoConstant(t *testing.T) {
	b, integer := &Builder{Target: sm5}, types.ScalarOf(ir.I32)
	if b.Binary(pp.Div, b.Number(integer, 1), b.Number(integer, 0)).IsConst() {
		t.Error("1 / 0 folded")
	}
}

// counting returns the matrix with the components 1, 2, 3 and so on.
func counting(b *Builder, rows, cols int, byColumn bool) Value {
	component := func(i int) ir.Operand { return ir.Number(ir.F32.X(1), float64(i+1)) }
	return b.oriented(b.Gather(types.MatrixOf(ir.F32, rows, cols), component), byColumn)
}

func TestProductIgnoresOrientation(t *testing.T) {
	b := &Builder{Target: sm5}
	for n := range 4 * 4 * 4 * 2 * 2 {
		rows, inner, cols := 1+n&3, 1+n>>2&3, 1+n>>4&3
		x, y := counting(b, rows, inner, n&64 != 0), counting(b, inner, cols, n&128 != 0)
		product := b.Product(types.MatrixOf(ir.F32, rows, cols), x, y)
		got, want := make([]float64, rows*cols), make([]float64, rows*cols)
		for i := range want {
			got[i] = product.Float(i)
			for k := range inner {
				want[i] += x.Float(i/cols*inner+k) * y.Float(k*cols+i%cols)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%v by column %v times %v by column %v is %v, want %v", x.Type, x.ByColumn, y.Type, y.ByColumn, got, want)
		}
	}
}

func TestProductReadsStoredVectors(t *testing.T) {
	for _, rowMajor := range []bool{false, true} {
		f := ir.NewFunc("f", ir.Entry)
		b := &Builder{Builder: ir.AtEnd(f.Body, ir.Pos{}), Target: sm5}
		load := func(t *types.Type) Value { return b.Load(f.NewLocal("x", t.IR(), ir.Pos{}).Path(), t) }
		vector := types.VectorOf(ir.F32, 4)
		b.Product(vector, load(vector), load(types.MatrixOf(ir.F32, 4, 4).WithOrder(rowMajor, true)))
		var got []ir.Op
		for in := range f.Body.All() {
			if in.Op != ir.Load {
				got = append(got, in.Op)
			}
		}
		want := []ir.Op{ir.Dot, ir.Dot, ir.Dot, ir.Dot, ir.Vec}
		if rowMajor {
			want = []ir.Op{ir.Mul, ir.Mad, ir.Mad, ir.Mad}
		}
		if !slices.Equal(got, want) {
			t.Errorf("row major %v: got %v, want %v", rowMajor, got, want)
		}
	}
}
