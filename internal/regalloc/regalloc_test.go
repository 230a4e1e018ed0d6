package regalloc

import (
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/irtext"
)

func parseBody(t *testing.T, body string) *ir.Func {
	t.Helper()
	m, err := irtext.Parse("test.ir", []byte("hlslir 1\ntarget ps_5_0\nlevel offsets\nentry func @main() {"+body+"\n}\n"))
	if err != nil {
		t.Fatal(err)
	}
	m.Units[0].Renumber()
	return m.Units[0].Entry()
}

// sizes lists functions with the fewest moves and temporaries that they can have.
var sizes = []struct {
	name         string
	pixel20      bool
	moves, temps int
	body         string
}{
	{"parts go straight to the output", false, 1, 0, `
		%a = add f32x2 v0.xy, v1.xy
		%b = dot f32x3 v0.xyz, v1.xyz
		%v = vec f32x4 %b, 1.0, %a
		store o0.xyzw, %v`},
	{"a value that is read stays out of the output", false, 1, 1, `
		%a = add f32x4 v0.xyzw, v1.xyzw
		%b = add f32x4 %a, %a
		store o0.xyzw, %a
		store o1.xyzw, %b`},
	{"both arms write the output", false, 0, 0, `
		%r = if v0.x -> f32x4 {
			%a = add f32x4 v0.xyzw, v1.xyzw
			yield %a
		} else {
			%b = add f32x4 v0.wzyx, v1.xyzw
			yield %b
		}
		store o0.xyzw, %r`},
	{"an arm updates lanes in place", false, 0, 1, `
		%a = add f32x4 v0.xyzw, v1.xyzw
		%r = if v0.x -> f32x4 {
			%s = add f32x2 %a.yw, %a.xx
			%v = vec f32x4 %a.x, %s.x, %a.z, %s.y
			yield %v
		} else {
			yield %a
		}
		%o = add f32x4 %r, %r
		store o0.xyzw, %o`},
	{"a loop's parameters start with one move", false, 1, 1, `
		%r = loop (%i = 0, %sum = (0.0, 1.0)) -> f32x2 {
			%done = lt i32 %i, v0.x
			if %done {
				break %sum
			}
			%more = add f32x2 %sum, v1.xy
			%next = add i32 %i, 1
			continue %next, %more
		}
		%o = add f32x2 %r, %r
		store o0.xy, %o`},
	{"a swap of registers takes three moves", false, 5, 3, `
		loop (%a = (1.0, 2.0, 3.0, 4.0), %b = (5.0, 6.0, 7.0, 8.0)) {
			store x0[0].xyzw, %a
			store x0[1].xyzw, %b
			continue %b, %a
		}`},
	{"neighbouring stores share a move", false, 1, 0, `
		store o0.xy, v0.zw
		store o0.zw, v0.xy`},
	{"narrow values share a register", false, 0, 1, `
		%a = add f32 v0.x, v1.x
		%b = add f32x2 v0.yz, v1.yz
		%c = add f32 v0.w, v1.w
		%d = add f32x2 %b, %a.xx
		%e = add f32x2 %d, %c.xx
		store o0.xy, %e`},
	{"lanes are chosen to suit the swizzles", true, 0, 1, `
		%a = add f32x2 v0.zw, v1.zw
		%b = add f32x2 %a, v2.zw
		store o0.zw, %b`},
	{"a swizzle that does not exist takes moves", true, 2, 1, `
		%a = add f32x4 v0.xyzw, v1.xyzz
		store o0.xyzw, %a`},
}

func TestFewestMovesAndTemps(t *testing.T) {
	for _, c := range sizes {
		t.Run(c.name, func(t *testing.T) {
			f, machine := parseBody(t, c.body), testMachine(nil)
			if c.pixel20 {
				machine.Swizzles = pixel20Swizzles()
			}
			a, moves := allocate(t, f, machine), 0
			for in := range f.Body.Walk() {
				moves += len(a.Moves(in))
			}
			if moves != c.moves || a.Temps() != c.temps {
				t.Errorf("%d moves and %d temporaries, want %d and %d", moves, a.Temps(), c.moves, c.temps)
			}
		})
	}
}

func TestMovesLeaveAnArmThatHasNothingElse(t *testing.T) {
	f := parseBody(t, `
		%r = if v0.x -> f32 {
			%a = add f32 v0.y, v0.z
			yield %a
		} else {
			yield 0.0
		}
		store o0.x, %r`)
	a, branch := allocate(t, f, testMachine(nil)), f.Body.First()
	if len(a.Moves(branch)) != 1 || !a.IsEmpty(branch.Blocks[1]) {
		t.Errorf("the if has %d moves, and its else is empty: %v", len(a.Moves(branch)), a.IsEmpty(branch.Blocks[1]))
	}
}

func TestScheduleSavesRegisters(t *testing.T) {
	const body = `
		%a = add f32x4 v0.xyzw, 1
		%b = add f32x4 v1.xyzw, 1
		%c = add f32x4 v2.xyzw, 1
		%d = add f32x4 v3.xyzw, 1
		%e = add f32x4 %a, %b
		%f = add f32x4 %e, %c
		%g = add f32x4 %f, %d
		store o0.xyzw, %g`
	scheduled := parseBody(t, body)
	Schedule(testContext(), scheduled)
	before, after := allocate(t, parseBody(t, body), testMachine(nil)).Temps(), allocate(t, scheduled, testMachine(nil)).Temps()
	if before != 4 || after != 2 {
		t.Errorf("%d temporaries before and %d after, want 4 and 2", before, after)
	}
}

func TestWideDoublesAreRefused(t *testing.T) {
	c := testContext()
	if Allocate(c, parseBody(t, "\n%a = convert f64x3 v0.xyz"), testMachine(nil)) != nil || !strings.Contains(c.Messages[0].Text, "two doubles") {
		t.Errorf("the messages are %v", c.Messages)
	}
}
