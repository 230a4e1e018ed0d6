package reduce

import (
	"bytes"
	"errors"
	"testing"

	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/irtext"
)

const nested = `hlslir 1
target ps_5_0
cbuffer @Constants
@n = uniform i32 in @Constants
@u = uniform [4 x f32x2]
@color = output f32x2 semantic(SV_Target)
entry func @main() {
  $t = local f32x2
  %n = load i32 @n
  %u = load f32x2 @u[%n]
  store $t, %u
  %last, %sum = loop (%i = 0, %acc = %u) -> i32, f32x2 {
    %done = ge i32 %i, %n
    if %done {
      break %i, %acc
    }
    %next = add i32 %i, 1
    %more = switch %i -> f32x2 {
      case 1 {
        continue %next, %acc
      }
      case 2 {
        %t = load f32x2 $t
        %root = sqrt f32x2 %t
        %wave = sin f32x2 %root.yx
        break %wave
      }
      default {
        return
      }
    }
    continue %next, %more
  }
  store @color, %sum
}
target vs_5_0
entry func @other() {
}
`

func parse(t *testing.T, text []byte) *ir.Module {
	t.Helper()
	m, err := irtext.Parse("test.ir", text)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return m
}

// Whichever op is to stay, every candidate is valid and new, and little else is left.
func TestReduce(t *testing.T) {
	for _, op := range []string{"= sqrt", "= sin", "= ge", "switch", "loop", "store $t", "@u[%"} {
		seen := map[string]bool{}
		r := Reducer{Fails: func(text []byte) (bool, error) {
			if parse(t, text); seen[string(text)] {
				t.Errorf("tried twice:\n%s", text)
			}
			seen[string(text)] = true
			return bytes.Contains(text, []byte(op)), nil
		}}
		text, err := r.Reduce(parse(t, []byte(nested)))
		if m := parse(t, text); err != nil || !bytes.Contains(text, []byte(op)) || Instrs(m) > 3 || len(m.Units) != 1 {
			t.Errorf("for %q: %v\n%s", op, err, text)
		}
	}
}

func TestErrorEndsTheReduction(t *testing.T) {
	stop, runs := errors.New("stop"), 0
	r := Reducer{Fails: func([]byte) (bool, error) {
		runs++
		return true, stop
	}}
	m := parse(t, []byte(nested))
	if text, err := r.Reduce(m); !errors.Is(err, stop) || runs != 1 || !bytes.Equal(text, irtext.Print(m)) {
		t.Errorf("%v after %d runs:\n%s", err, runs, text)
	}
}
