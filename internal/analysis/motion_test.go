package analysis

import "testing"

func TestCommute(t *testing.T) {
	for _, c := range []struct {
		first, second string
		want          bool
	}{
		{"%a = add u32 %k, 1", "barrier[shared sync]", true},
		{"store $t[0], %k", "%a = load u32 $t[1]", true},
		{"store $t[0], %k", "%a = load u32 $t[0]", false},
		{"store $t[%k], %k", "%a = load u32 $t[1]", false},
		{"%b = load u32 $t[%k]", "%a = load u32 $t[1]", true},
		{"store $t[0], %k", "barrier[shared sync]", true},
		{"%a = load u32 @memory[0]", "barrier[shared sync]", false},
		{"store @memory[0], %k", "store @memory[1], %k", true},
		{"store @memory[0], %k", "atomic_add @memory[1], _, 1u", false},
		{"store $t[0], %k", "if %same {\nstore $t[1], 1u\n}", true},
		{"store $t[0], %k", "if %same {\nstore $t[0], 1u\n}", false},
		{"store $t[0], %k", "if %same {\nreturn\n}", false},
		{"store $t[0], %k", "loop {\nbreak\n}", true},
	} {
		_, v := probe(t, "%probe = mov u32 %k\n"+c.first+"\n"+c.second)
		first := v.Def.Next()
		if got, back := Commute(first, first.Next()), Commute(first.Next(), first); got != c.want || back != c.want {
			t.Errorf("%q and %q commute: %v and %v, want %v", c.first, c.second, got, back, c.want)
		}
	}
}
