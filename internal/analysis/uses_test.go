package analysis

import (
	"slices"
	"testing"

	"github.com/hlslpipe/hlslpipe/ir"
)

func TestUsesListsEachOperandAndIndex(t *testing.T) {
	u, v := probe(t, `
  %probe = add u32 %k, 1
  %square = mul u32 %probe, %probe
  store @memory[%probe], %square
  return`)
	square := v.Def.Next()
	if users := NewUses(nil, u.Entry()).Of(v); !slices.Equal(users, []*ir.Instr{square, square, square.Next()}) {
		t.Errorf("the value has %d readers, want the product twice and then the store", len(users))
	}
}
