package ir

import (
	"strings"
	"testing"
)

func TestVerifyRefuses(t *testing.T) {
	one, yes := Number(F32.X(1), 1), Literal(Bool, True)
	uniform := &Var{Name: "k", Storage: Uniform, Type: TypeOf(F32.X(1))}
	for name, c := range map[string]struct {
		build func(*Builder)
		want  string
	}{
		"nothing":              {func(b *Builder) { b.Op(Add, b.Load(uniform.Path()), one) }, ""},
		"mixed types":          {func(b *Builder) { b.Op(Add, Number(I32.X(1), 1), one) }, "add: expected an operand of type"},
		"bits of a float":      {func(b *Builder) { b.Op(And, one, one) }, "not defined on f32"},
		"a missing operand":    {func(b *Builder) { b.Op(Mul, one) }, "expected 2 operands"},
		"a write to a uniform": {func(b *Builder) { b.Store(uniform.Path(), one) }, "read-only"},
		"a foreign variable":   {func(b *Builder) { b.Load((&Var{Name: "x", Type: uniform.Type}).Path()) }, "not visible"},
		"another target's op":  {func(b *Builder) { b.Op(SM1Add, one, one) }, "does not belong"},
		"a break without a loop": {func(b *Builder) {
			br := b.If(yes)
			AtEnd(br.Blocks[0], Pos{}).Do(Break)
			AtEnd(br.Blocks[1], Pos{}).Do(Yield)
		}, "nothing that it could end"},
		"a value outside its block": {func(b *Builder) {
			br := b.If(yes)
			inner := AtEnd(br.Blocks[0], Pos{}).Op(Neg, one)
			AtEnd(br.Blocks[0], Pos{}).Do(Yield)
			AtEnd(br.Blocks[1], Pos{}).Do(Yield)
			b.Op(Neg, inner)
		}, "neg: "},
		"a continue that drops a value": {func(b *Builder) { AtEnd(b.Loop(one).Blocks[0], Pos{}).Do(Continue) }, "expected 1 operands"},
	} {
		f := NewFunc("main", Entry)
		b := AtEnd(f.Body, Pos{})
		c.build(b)
		b.Do(Return)
		err := Verify(&Unit{Target: Target{Stage: Pixel, Major: 5}, Vars: []*Var{uniform}, Funcs: []*Func{f}})
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}
