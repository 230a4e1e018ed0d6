package types

import (
	"fmt"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/ir"
)

func named(name string) *Type {
	switch scalar, rows, cols, _ := syntax.NumericName(name); {
	case name == "1":
		return Numeric(Scalar, Number{ir.I32, true}, 1, 1)
	case name == "1.0":
		return Numeric(Scalar, Number{ir.F32, true}, 1, 1)
	case rows > 0:
		return MatrixOf(scalar, rows, cols)
	case cols > 0:
		return VectorOf(scalar, cols)
	default:
		return ScalarOf(scalar)
	}
}

func record(fields ...*Type) *Type {
	t := StructOf("S")
	for _, f := range fields {
		t.AddField(Field{Type: f})
	}
	return t
}

func TestCommon(t *testing.T) {
	for _, c := range [][3]string{
		{"int", "uint2", "uint2"},
		{"half3", "1.0", "half3"},
		{"half3", "float", "float3"},
		{"int", "1.0", "float"},
		{"min16int", "1", "min16int"},
		{"min16float", "int", "float"},
		{"float4", "double2", "double2"},
		{"float3x3", "float2x3", "float2x3"},
		{"float2x2", "float4", "float2x2"},
		{"float1x4", "float3", "float3"},
		{"float3x2", "float2x3", "<nil>"},
		{"float3x3", "float3", "<nil>"},
	} {
		if got := fmt.Sprint(Common(named(c[0]), named(c[1]))); got != c[2] {
			t.Errorf("%s and %s combine to %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestConversions(t *testing.T) {
	texture := ObjectOf(ir.Object{Kind: ir.Texture2D}, named("float4"))
	for i, c := range []struct {
		from, to        *Type
		converts, casts bool
	}{
		{named("float"), named("int3x2"), true, true},
		{named("float4"), named("float2x2"), true, true},
		{named("float2"), named("float3"), false, false},
		{named("float4"), named("float3x1"), false, false},
		{named("1"), record(named("float2")), false, true},
		{record(named("float3"), named("float")), ArrayOf(named("float2"), 2), true, true},
		{record(named("float3"), named("int")), ArrayOf(named("float2"), 2), false, true},
		{ArrayOf(named("float"), 5), named("float4"), false, true},
		{ArrayOf(named("float"), 5), named("float2x2"), false, false},
		{record(texture, named("int")), record(texture, named("float")), false, true},
		{record(named("int"), texture), record(texture, named("int")), false, false},
		{named("1"), record(texture), false, false},
	} {
		if converts, casts := Converts(c.from, c.to), Casts(c.from, c.to); converts != c.converts || casts != c.casts {
			t.Errorf("case %d, %v to %v: converts is %v and casts is %v", i, c.from, c.to, converts, casts)
		}
	}
}
