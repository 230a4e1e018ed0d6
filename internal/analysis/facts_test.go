package analysis

import (
	"math"
	"testing"

	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/irtext"
)

const factsHeader = `hlslir 1
target cs_5_0
stage(numthreads(8, 2, 1))
@k = uniform u32
@x = uniform f32
@thread = input u32 semantic(SV_GroupIndex)
@group = input u32x3 semantic(SV_GroupID)
@memory = shared [4 x u32]
entry func @main() {
  $t = local [2 x u32]
  %k = load u32 @k
  %x = load f32 @x
  %thread = load u32 @thread
  %same = eq u32 %k, 0
  %differs = eq u32 %thread, 0
`

// probe parses a function's body, and returns the value named %probe.
func probe(t *testing.T, body string) (*ir.Unit, *ir.Value) {
	t.Helper()
	m, err := irtext.Parse("facts.ir", []byte(factsHeader+body+"\n}\n"))
	if err != nil {
		t.Fatal(err)
	}
	u := m.Units[0]
	u.Renumber()
	for in := range u.Entry().Body.Walk() {
		if len(in.Results) > 0 && in.Results[0].Name == "probe" {
			return u, in.Results[0]
		}
	}
	t.Fatal("no value is named probe")
	return nil, nil
}

func TestUniformity(t *testing.T) {
	for _, c := range []struct {
		name, body  string
		value, flow bool
	}{
		{"group id", "%probe = load u32 @group.x", true, true},
		{"shared memory", "%probe = load u32 @memory[0]", false, true},
		{"one lane of a vector", "%v = vec u32x2 %thread, %k\n%probe = add u32 %v.y, 1", true, true},
		{"in a varying arm", "if %differs {\n%probe = add u32 %k, 1\n}", true, false},
		{"join of a varying branch", "%probe = if %differs -> u32 {\nyield 1u\n} else {\nyield 2u\n}", false, true},
		{"after a varying return", "if %differs {\nreturn\n}\n%probe = add u32 %k, 1", true, false},
		{"after a uniform return", "if %same {\nreturn\n}\n%probe = add u32 %k, 1", true, true},
		{"before a varying break", "loop {\n%probe = add u32 %k, 1\nif %differs {\nbreak\n}\n}", true, false},
		{"after a varying loop", "loop {\nif %differs {\nbreak\n}\n}\n%probe = add u32 %k, 1", true, true},
		{"carried around a loop", "loop (%i = 0u) {\n%probe = add u32 %i, 1\nif %same {\nbreak\n}\ncontinue %thread\n}", false, true},
		{"array set in a varying arm", "if %differs {\nstore $t[0], %k\n}\n%probe = load u32 $t[%k]", false, true},
		{"array of uniforms", "store $t[0], %k\n%probe = load u32 $t[%k]", true, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			u, v := probe(t, c.body)
			facts := NewUniformity(u.Entry())
			if value, flow := facts.IsUniform(v.Use()), facts.FlowIsUniform(v.Def); value != c.value || flow != c.flow {
				t.Errorf("value and flow are uniform: %v, %v; want %v, %v", value, flow, c.value, c.flow)
			}
		})
	}
}

func TestRanges(t *testing.T) {
	for _, c := range []struct {
		body string
		want Range
	}{
		{"%probe = add u32 %thread, 4", between(4, 19)},
		{"%probe = sub u32 %thread, 4", between(0, math.MaxUint32)},
		{"%probe = add u32 %k, 4", between(0, math.MaxUint32)},
		{"%probe = and u32 %k, 6", between(0, 6)},
		{"%probe = shr u32 %thread, 2u", between(0, 3)},
		{"%probe = lt u32 %thread, 16", between(1, 1)},
		{"%probe = le u32 %thread, 14", between(0, 1)},
		{"%probe = le u32 %thread, 15", between(1, 1)},
		{"%probe = gt u32 %thread, 15", between(0, 0)},
		{"%probe = ge u32 %thread, 15", between(0, 1)},
		{"%probe = ne u32 %thread, 16", between(1, 1)},
		{"%probe = mad f32 %x, %x, 1", between(1, math.Inf(1))},
		{"%s = sat f32 %x\n%probe = sub f32 1, %s", between(0, 1)},
		{"%s = sin f32 %x\n%probe = rcp f32 %s", Anything(ir.F32)},
		{"%probe = if %same -> f32 {\nyield 2.0\n} else {\nyield -1.0\n}", between(-1, 2)},
		{"%m = load u32 @memory[0]\n%probe = min u32 %m, 3", Range{Hi: 3, Marks: Marks{Rough: true}}},
	} {
		u, v := probe(t, c.body)
		if got := NewRanges(nil, u, u.Entry()).Of(v.Use(), 0); got.Lo != c.want.Lo || got.Hi != c.want.Hi || got.Rough != c.want.Rough {
			t.Errorf("%s: got %v, want %v", c.body, got, c.want)
		}
	}
}
