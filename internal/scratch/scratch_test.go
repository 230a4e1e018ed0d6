package scratch

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTablesAreZeroAndApart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var space Space
	for range 200 {
		tables := make([][]int, random.IntN(6))
		for i := range tables {
			n := random.IntN(100)
			if random.IntN(2) == 0 {
				tables[i] = append(List[int](&space, n), make([]int, n+random.IntN(2))...)
			} else if tables[i] = Table[int](&space, n); !slices.Equal(tables[i], make([]int, n)) {
				t.Fatalf("a new table of %d holds %v", n, tables[i])
			}
			for j := range tables[i] {
				tables[i][j] = i + 1
			}
		}
		for i, table := range tables {
			if slices.ContainsFunc(table, func(x int) bool { return x != i+1 }) {
				t.Fatalf("table %d was overwritten: %v", i, table)
			}
		}
		space.Release()
	}
}

func TestReleasedMemoryIsUsedAgain(t *testing.T) {
	var space Space
	allocations := testing.AllocsPerRun(10, func() {
		Table[int32](&space, 1000)
		List[bool](&space, 1000)
		space.Release()
	})
	if allocations != 0 {
		t.Errorf("each round allocates %v times", allocations)
	}
}
