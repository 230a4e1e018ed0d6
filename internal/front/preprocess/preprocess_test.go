package preprocess

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hlslpipe/hlslpipe/internal/diag"
)

var includes = fstest.MapFS{
	"one.h":       {Data: []byte("one")},
	"once.h":      {Data: []byte("#pragma once\nonce\n")},
	"lib/outer.h": {Data: []byte("#include \"inner.h\"\n")},
	"lib/inner.h": {Data: []byte("inner __LINE__\n")},
}

func run(source string) (*Result, *diag.Log) {
	log := &diag.Log{}
	return Run(Input{Name: "a.hlsl", Source: []byte(source), Files: includes, Defines: []Define{{"SQ(x)", "x*x"}}}, log), log
}

func texts(tokens []Token) []string {
	var list []string
	for _, t := range tokens[:len(tokens)-1] {
		list = append(list, t.Text)
	}
	return list
}

var expansions = []struct{ source, want string }{
	{"a/* */b // c\nd", "a b d"},
	{"a \\\r\n b", "a b"},
	{"a<<=b>>c::d...", "a <<= b >> c :: d ..."},
	{"1.5e-3f 1.xx .5h 0x1Fu", "1.5e-3f 1. xx .5h 0x1Fu"},
	{"#if defined DIRECT3D\nHLSL_VERSION\n#endif", "2"},
	{"SQ(a)", "a * a"},
	{"#define A B\n#define B A 1\n#define C 2 A\nA C\n#undef B\nC", "A C 2 B"},
	{"#define F(x) F(x + 1)\nF(2)\n#ifdef F\nno\n#endif", "F ( 2 )"},
	{"#define P(a,b) a##b\n#define S(a) #a\n#define N 3\nP(t,N) P(P(x,y),z) S(N)", `t3 xyz "3"`},
	{"#define F(a,b) a|b\n#define BOTH 1,2\nF(BOTH) F({1,2},[3,4])", "1 | 2 { 1 , 2 } | [ 3 , 4 ]"},
	{"#define F(a) a\nF(F)(2)", "2"},
	{"#if defined(__LINE__)\nno\n#endif", ""},
	{"#define F(x) [x]\nF F(F(1)) F((a,b))", "F [ [ 1 ] ] [ ( a , b ) ]"},
	{"#define F() 1\nF\n()", "1"},
	{"#define S(x) #x\nS(a  +b)", `"a +b"`},
	{"#define P(a,b) a##b\nP(float,4) P(,x) P(tex,2D)", "float4 x tex2D"},
	{"#define N 4\n#define R V##N##N\n#define F(a) a\nF(R) F(x##N)", "V44 x4"},
	{"#define A 1\n#undef A\nA", "A"},
	{"#if 0\ndon't\n#elif defined SQ && !defined(B)\nyes\n#else\nno\n#endif", "yes"},
	{"#if (1 << 4) - 6 == 10 ? 1 : 0\nyes\n#endif", "yes"},
	{"#if -1 > 0 && 0xffffffff == -1 && 65536 * 65536 == 0 && -6 / 2 > 100\nyes\n#endif", "yes"},
	{"#define C(x) #@x\nC(a)", "'a'"},
	{"#ifndef SQ\n#if 1\nno\n#else\nno\n#endif\n#endif", ""},
	{"#line 40 \"b.hlsl\"\n__LINE__ __FILE__", `40 "b.hlsl"`},
	{"#include \"one.h\"\n#include <one.h>\n", "one one"},
	{"#include \"once.h\"\n#include \"once.h\"\n", "once"},
	{"#include \"LIB\\outer.h\"\n", "inner 1"},
}

func TestExpansion(t *testing.T) {
	for _, c := range expansions {
		result, log := run(c.source)
		if got := strings.Join(texts(result.Tokens), " "); got != c.want || log.Failed() {
			t.Errorf("%q gave %q %v, want %q", c.source, got, log.Messages, c.want)
		}
	}
}

func TestMessages(t *testing.T) {
	for source, want := range map[string]diag.Code{
		"/* a":                          diag.UnterminatedComment,
		"\"a\n":                         diag.UnterminatedString,
		"#if 1/0\n#endif":               diag.DivisionByZeroInCondition,
		"#foo":                          diag.BadDirective,
		"#include \"none.h\"":           diag.FileNotFound,
		"#elif 1":                       diag.StrayElif,
		"#else":                         diag.StrayElse,
		"#endif":                        diag.StrayEndif,
		"#if 1":                         diag.UnexpectedEndOfFile,
		"#define F(a,a)":                diag.DuplicateParam,
		"#if 1\n#else\n#else\n#endif":   diag.ElseAfterElse,
		"#if 1\n#else\n#elif 1\n#endif": diag.ElifAfterElse,
		"SQ(1":                          diag.EndInMacro,
		"SQ(1,2)":                       diag.WrongMacroArgumentCount,
		"#define A 1\n#define A 2":      diag.MacroRedefined,
	} {
		if _, log := run(source); len(log.Messages) == 0 || log.Messages[0].Code != want {
			t.Errorf("%q gave %v, want X%d", source, log.Messages, want)
		}
	}
}

func TestPragmas(t *testing.T) {
	result, _ := run("a\n#pragma pack_matrix(row_major)\n#pragma pack_matrix(column_major);\nb\n#pragma warning(disable: 3206 3205; error: 3078)\n")
	got := fmt.Sprint(result.Tokens[0].Packing, result.Tokens[1].Packing,
		result.TreatmentAt(3206, 1), result.TreatmentAt(3206, 2), result.TreatmentAt(3205, 2), result.TreatmentAt(3078, 2))
	if want := fmt.Sprint(NoPacking, RowMajor, Shown, Silenced, Silenced, Promoted); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// FuzzRun also checks that the text for /P reads back as the same tokens.
func FuzzRun(f *testing.F) {
	for _, c := range expansions {
		f.Add(c.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		result, log := run(source)
		if last := result.Tokens[len(result.Tokens)-1]; last.Kind != EOF {
			t.Fatalf("the tokens end in %v", last)
		}
		isOdd := func(t Token) bool {
			return t.Kind == Other || t.Kind == Hash || t.Kind == Paste || strings.ContainsAny(t.Text, "\r\n")
		}
		if log.Failed() || slices.ContainsFunc(result.Tokens, isOdd) {
			return
		}
		text := result.Text()
		if again := Run(Input{Name: "a.hlsl", Source: text}, log); !slices.Equal(texts(again.Tokens), texts(result.Tokens)) {
			t.Fatalf("%q became %q, which reads as %q", texts(result.Tokens), text, texts(again.Tokens))
		}
	})
}
