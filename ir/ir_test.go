package ir

import (
	"math"
	"slices"
	"testing"
)

func TestSwizzles(t *testing.T) {
	s := Pick(3, 1, 1)
	for _, c := range []struct {
		got  Swizzle
		want string
	}{{Identity(3), "xyz"}, {s, "wyy"}, {s.Then(Pick(2, 0)), "yw"}, {s.Mask().Swizzle(), "yw"}, {s.Append(0), "wyyx"}} {
		if c.got.String() != c.want {
			t.Errorf("got %v, want %s", c.got, c.want)
		}
	}
}

func TestEncodeSaturates(t *testing.T) {
	for _, c := range []struct {
		s       Scalar
		x, want float64
	}{
		{I32, -1.9, -1}, {I32, 3e9, math.MaxInt32}, {I32, math.NaN(), 0}, {U32, -1, 0}, {U32, math.Inf(1), math.MaxUint32},
		{Bool, -0.25, 1}, {Half, 0.1, float64(float32(0.1))}, {F64, 0.1, 0.1},
	} {
		if got := Decode(c.s, Encode(c.s, c.x)); got != c.want {
			t.Errorf("%v as %v is %v, want %v", c.x, c.s, got, c.want)
		}
	}
}

func TestEval(t *testing.T) {
	nan := math.NaN()
	for _, c := range []struct {
		op     Op
		on, to Scalar
		args   []float64
		want   float64
	}{
		{Add, I32, I32, []float64{math.MaxInt32, 1}, math.MinInt32},
		{Div, I32, I32, []float64{-7, 2}, -3},
		{Div, I32, I32, []float64{math.MinInt32, -1}, math.MinInt32},
		{Rem, I32, I32, []float64{-7, 2}, -1},
		{Div, U32, U32, []float64{7, 0}, math.MaxUint32},
		{Shl, U32, U32, []float64{1, 33}, 2},
		{Shr, I32, I32, []float64{-8, 1}, -4},
		{MulHigh, U32, U32, []float64{1 << 31, 6}, 3},
		{FirstBitHigh, I32, I32, []float64{-2}, 31},
		{ExtractBits, I32, I32, []float64{4, 4, 0xf0}, -1},
		{InsertBits, U32, U32, []float64{4, 8, 0xab, 0xffff}, 0xfbff},
		{Min, F32, F32, []float64{nan, 2}, 2},
		{Sat, F32, F32, []float64{nan}, 0},
		{Ne, F32, Bool, []float64{nan, nan}, 1},
		{Ge, F32, Bool, []float64{nan, 0}, 0},
		{Round, F32, F32, []float64{2.5}, 2},
		{Frac, F32, F32, []float64{-0.25}, 0.75},
		{Mad, F32, F32, []float64{4097, 4097, -16785408}, 0}, // fused, it would be 1
		{Pow, F32, F32, []float64{-2, 3}, -8},
		{F32ToF16, F32, U32, []float64{1e6}, 0x7bff},
		{F16ToF32, U32, F32, []float64{1}, 0x1p-24},
		{Convert, Bool, F32, []float64{1}, 1},
		{Convert, I32, U32, []float64{-1}, math.MaxUint32},
	} {
		args := make([]Lanes, len(c.args))
		for i, x := range c.args {
			args[i][0] = Encode(c.on, x)
		}
		if got := Decode(c.to, c.op.Eval(c.on, c.to, 1, args)[0]); got != c.want {
			t.Errorf("%v %v %v is %v, want %v", c.op, c.on, c.args, got, c.want)
		}
	}
}

func TestSeriesAgreeWithPackageMath(t *testing.T) {
	for op, reference := range map[Op]func(float64) float64{Exp2: math.Exp2, Log2: math.Log2, Sin: math.Sin, Cos: math.Cos} {
		for x := 1.0 / 64; x < 100; x += 37.0 / 64 {
			got, want := Decode(F32, op.Eval(F32, F32, 1, []Lanes{{Encode(F32, x)}})[0]), reference(x)
			if math.Abs(got-want) > 1e-7*max(math.Abs(want), 1) {
				t.Errorf("%v(%v) is %v, want %v", op, x, got, want)
			}
		}
	}
}

func TestOpNamesAreUnique(t *testing.T) {
	for _, op := range Ops() {
		if found, _ := OpNamed(op.String()); found != op {
			t.Errorf("%v names ops %d and %d", op, op, found)
		}
	}
}

func TestComponentsAndSlotsCorrespond(t *testing.T) {
	columns := MatrixOf(F32, 2, 3, false)
	record := StructOf("S", []Field{{Name: "a", Type: TypeOf(I32.X(3))}, {Name: "m", Type: columns}, {Name: "r", Type: MatrixOf(F32, 3, 2, true)}})
	array := ArrayOf(record, 2)
	if array.Slots() != 14 || array.Components() != 30 {
		t.Fatalf("%v has %d slots and %d components", array, array.Slots(), array.Components())
	}
	if slot, lane := columns.Component(4); slot != 1 || lane != 1 {
		t.Errorf("row 1, column 1 is in slot %d, lane %d", slot, lane)
	}
	v := &Var{Type: array}
	for n := range array.Components() {
		slot, lane := array.Component(n)
		steps, _ := array.Slot(slot)
		if back, inRange := v.Path(steps...).Slot(); back != slot || !inRange || array.ComponentAt(slot, lane) != n {
			t.Errorf("component %d, in slot %d and lane %d, does not lead back", n, slot, lane)
		}
	}
	if _, inRange := v.Path(2, 0).Slot(); inRange {
		t.Error("element 2 of 2 is in range")
	}
}

func TestReplacementsCompose(t *testing.T) {
	f := NewFunc("f", Helper)
	b, table := AtEnd(f.Body, Pos{}), &Var{Type: ArrayOf(TypeOf(F32.X(1)), 4)}
	source := f.NewValue(I32.X(4), nil).Use()
	first := b.Op(Mov, source.Pick(Pick(3, 2, 1)))
	second := b.Op(Mov, first.Pick(Pick(2, 0)))
	index := b.Op(Mov, Number(I32.X(1), 3))
	user := b.Op(Add, second.Lane(0), second.Lane(1)).Def()
	load := b.Load(table.Path().With(IndexOf(index))).Def()
	for _, o := range []Operand{second, first, index} {
		o.Def().Replace(o.Def().Args[0])
	}
	f.Renumber()
	if !user.Args[0].Equal(source.Lane(1)) || !user.Args[1].Equal(source.Lane(3)) {
		t.Errorf("the user reads lanes %v and %v, want y and w", user.Args[0].Swizzle, user.Args[1].Swizzle)
	}
	if !load.Args[0].Path.Equal(table.Path(3)) || f.NumInstrs() != 2 {
		t.Errorf("the path is %v, among %d instructions", load.Args[0].Path.Index, f.NumInstrs())
	}
}

func TestThenPicksEachLane(t *testing.T) {
	for inner := range Swizzle(1 << swizzleLenShift) {
		for outer := Swizzle(0); outer < (MaxLanes+1)<<swizzleLenShift; outer++ {
			var want Swizzle
			for i := range outer.Len() {
				want = want.Append(inner.At(outer.At(i)))
			}
			if got := (inner | MaxLanes<<swizzleLenShift).Then(outer); got != want {
				t.Fatalf("%#x then %v is %v, want %v", int(inner), outer, got, want)
			}
		}
	}
}

func TestVecAddsNothingForOneSource(t *testing.T) {
	f := NewFunc("f", Helper)
	b, v := AtEnd(f.Body, Pos{}), f.NewValue(F32.X(4), nil).Use()
	lanes, literals := b.Vec(v.Lane(2), v.Pick(Pick(0, 0))), b.Vec(Number(F32.X(1), 2), Undef(F32.X(1)))
	if !lanes.Equal(v.Pick(Pick(2, 0, 0))) || literals.Float(0) != 2 || !literals.IsUndef(1) || f.Body.First() != nil {
		t.Errorf("got %v and %v", lanes, literals)
	}
	if mixed := b.Vec(v.Lane(0), v.Lane(1), literals); len(mixed.Def().Args) != 2 || mixed.Len() != 4 {
		t.Errorf("the vec has %d parts and %d lanes", len(mixed.Def().Args), mixed.Len())
	}
}

func TestVaryingsCountThroughASemantic(t *testing.T) {
	field := func(semantic string, t *Type) Field { return Field{Type: t, Linkage: Linkage{Semantic: semantic}} }
	v := &Var{Type: StructOf("S", []Field{field("COLOR1", TypeOf(F32.X(4))), field("UV", ArrayOf(TypeOf(F32.X(2)), 2))})}
	for semantic, want := range map[string][]int{"": {1, 0, 1}, "TEXCOORD3": {3, 4, 5}} {
		v.Semantic = semantic
		var got []int
		for _, x := range v.Varyings() {
			got = append(got, x.Index)
		}
		if !slices.Equal(got, want) {
			t.Errorf("under %q the indices are %v, want %v", semantic, got, want)
		}
	}
}

func TestTargetNamesRoundTrip(t *testing.T) {
	for name, valid := range map[string]bool{"ps_2_b": true, "vs_4_0_level_9_3": true, "cs_5_1": true, "ps_5": false, "xs_5_0": false, "ps_2_c": false} {
		if target, ok := ParseTarget(name); ok != valid || ok && target.String() != name {
			t.Errorf("%s gives %v, %v", name, target, ok)
		}
	}
}
