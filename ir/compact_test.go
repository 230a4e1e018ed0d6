package ir

import "testing"

// scatteredLoops returns a function whose loop bodies were all made after the loops, last to first.
func scatteredLoops(count int) *Func {
	f := NewFunc("f", Helper)
	b, x := AtEnd(f.Body, Pos{}), Number(F32.X(1), 1)
	var loops []*Instr
	for range count {
		loops = append(loops, b.Loop(x))
		x = f.AddResult(loops[len(loops)-1], x.Type()).Use()
	}
	b.Do(Return, x)
	for i := range loops {
		body := AtEnd(loops[count-1-i].Blocks[0], Pos{})
		param := body.Block.Params[0].Use()
		body.Do(Break, body.Op(Add, param, param))
	}
	f.Renumber()
	return f
}

func TestCompactKeepsTheFunction(t *testing.T) {
	const count = 1000
	f := scatteredLoops(count)
	before := f.Body.First()
	f.Compact()
	if f.Renumber(); f.Body.First() == before || f.leaps > 0 || f.NumInstrs() != 3*count+1 {
		t.Fatalf("%d leaps are left among %d instructions", f.leaps, f.NumInstrs())
	}
	for loop := f.Body.First(); loop.Op == Loop; loop = loop.Next() {
		body := loop.Blocks[0]
		sum, exit := body.First(), body.Last()
		if body.Owner != loop || sum.Args[0].Def() != loop || exit.Args[0].Def() != sum || exit.Destination() != loop ||
			loop.Next().Args[0].Def() != loop || loop.Next().Prev() != loop {
			t.Fatalf("instruction %d is linked to the old copy", loop.ID)
		}
	}
}

func TestCompactLeavesShortFunctions(t *testing.T) {
	f := scatteredLoops(10)
	before := f.Body.First()
	if f.Compact(); f.Body.First() != before {
		t.Error("a function that fits in the cache was moved")
	}
}

func TestHas(t *testing.T) {
	if f := scatteredLoops(1); !f.Has(If, Loop) || f.Has(If, Mul) {
		t.Errorf("Has(If, Loop) = %v, Has(If, Mul) = %v; want only the first", f.Has(If, Loop), f.Has(If, Mul))
	}
}
