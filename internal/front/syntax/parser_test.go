package syntax

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/preprocess"
)

func parse(source string) ([]Decl, *diag.Log) {
	log := &diag.Log{}
	return Parse(preprocess.Run(preprocess.Input{Name: "a.hlsl", Source: []byte(source)}, log).Tokens, 51, nil, log), log
}

// bracketed spells an expression with all its grouping.
func bracketed(x Expr) string {
	switch x := x.(type) {
	case *Name:
		return x.Text
	case *Number:
		return fmt.Sprint(x.Value)
	case *Unary:
		if x.Postfix {
			return fmt.Sprintf("(%s%v)", bracketed(x.X), x.Op)
		}
		return fmt.Sprintf("(%v%s)", x.Op, bracketed(x.X))
	case *Binary:
		return fmt.Sprintf("(%s%v%s)", bracketed(x.X), x.Op, bracketed(x.Y))
	case *Assign:
		return fmt.Sprintf("(%s<-%s)", bracketed(x.X), bracketed(x.Y))
	case *Conditional:
		return fmt.Sprintf("(%s?%s:%s)", bracketed(x.Cond), bracketed(x.Then), bracketed(x.Else))
	case *Cast:
		return fmt.Sprintf("%s{%s}", x.Type.Text, bracketed(x.X))
	case *Member:
		return bracketed(x.X) + "." + x.Name.Text
	}
	return fmt.Sprintf("%T", x)
}

var groupings = []struct{ source, want string }{
	{"a - b - c * d", "((a-b)-(c*d))"},
	{"a << b < c == d & e ^ f | g && h || i", "((((((((a<<b)<c)==d)&e)^f)|g)&&h)||i)"},
	{"a = b += c ? d : e ? f : g", "(a<-(b<-(c?d:(e?f:g))))"},
	{"-a++ + !~b.x", "((-(a++))+(!(~b.x)))"},
	{"(T) - a", "T{(-a)}"},
	{"(a) - b", "(a-b)"},
	{"(float2)a.x * 0x10", "(float2{a.x}*16)"},
	{"010 + 'a' + 1.5.xx", "((8+97)+1.5.xx)"},
}

func TestGrouping(t *testing.T) {
	for _, c := range groupings {
		decls, log := parse("typedef int T; int x = " + c.source + ";")
		if log.Failed() {
			t.Fatalf("%s: %v", c.source, log.Messages)
		}
		if got := bracketed(decls[1].(*Variables).Names[0].Init); got != c.want {
			t.Errorf("%s parsed as %s, want %s", c.source, got, c.want)
		}
	}
}

const faulty = `int a = ;
struct S { int b c; int d; };
void f() {
	if (a +) { a = 1; }
	a = 2;
	a = (3;
}
}
int e
`

func TestRecovery(t *testing.T) {
	_, log := parse(faulty)
	var lines []uint32
	for _, m := range log.Messages {
		lines = append(lines, m.Pos.Line)
	}
	if want := []uint32{1, 2, 4, 6, 8, 10}; !slices.Equal(lines, want) {
		t.Errorf("got %v, want errors on lines %v", log.Messages, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(faulty)
	f.Add("cbuffer C : register(b0) { row_major matrix<int, 2, 2> m : packoffset(c1.x) <int a = 1;>; }")
	f.Add("class C : I { [a(1)] void f(in out float p[2] : P) { switch (1) { case 1: do ; while (0); default: break; } } };")
	f.Add("technique T { pass { A[0] = <b>; C = compile vs_2_0 f(1); D(asm { e }); } } sampler s { { F = G; } };")
	for _, c := range groupings {
		f.Add("int x = " + c.source + ";")
	}
	f.Fuzz(func(t *testing.T, source string) {
		decls, log := parse(source)
		if !log.Failed() && slices.Contains(decls, nil) {
			t.Fatal("a declaration is missing without a message")
		}
		for _, m := range log.Messages {
			if m.Pos.File == nil {
				t.Fatalf("%v has no position", m)
			}
		}
	})
}

func TestSingleBuffer(t *testing.T) {
	decls, log := parse("single cbuffer A { float single; } cbuffer B { float b; }")
	if log.Failed() || !decls[0].(*Buffer).Modifiers.Has(Single) || decls[1].(*Buffer).Modifiers.Has(Single) {
		t.Errorf("only A should be single: got %+v with %v", decls, log.Messages)
	}
}
