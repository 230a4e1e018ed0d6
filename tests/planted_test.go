package tests

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/reduce"
	"github.com/hlslpipe/hlslpipe/irtext"
)

func plantedWorkspace(t *testing.T) workspace {
	return newWorkspace(t, files{"a.ir": readFile(t, "testdata/planted/shader.ir")})
}

// command runs a line in which no argument has a space.
func (w workspace) command(line string) outcome {
	words := strings.Fields(line)
	return w.feed("", words[0], words[1:]...)
}

func (w workspace) expect(o outcome, status int, parts ...string) {
	w.Helper()
	for _, part := range parts {
		if !strings.Contains(o.stderr, part) {
			w.Errorf("%q is missing from:\n%s", part, o.stderr)
		}
	}
	if o.status != status {
		w.Fatalf("exit status %d, want %d\n%s", o.status, status, o.stderr)
	}
}

// after returns the rest of the line that has a text in it.
func after(text, start string) string {
	_, rest, _ := strings.Cut(text, start)
	line, _, _ := strings.Cut(rest, "\n")
	return line
}

func TestCheckEachNamesPlantedFaults(t *testing.T) {
	for name, rewrite := range map[string]string{
		"commute":        `"commute-sub" at shader.hlsl(11,1)`,
		"lose-stores":    `"dead-store" at shader.hlsl(20,1)`,
		"hoist-loads":    `"hoist-load" at shader.hlsl(33,1)`,
		"shift-division": `"halve-by-shift" at shader.hlsl(41,1)`,
		"invert-tests":   `"swap-arms" at shader.hlsl(51,1)`,
		"sink-gradients": `"sink" at shader.hlsl(61,1)`,
		"skip-round":     `"early-exit" at shader.hlsl(70,1)`,
	} {
		t.Run(name, func(t *testing.T) {
			w := plantedWorkspace(t)
			check := "faulty-opt a.ir --check-each --save-to bug --passes=cse," + name + ",dce,scalarize"
			o := w.command(check)
			w.expect(o, 3, "pass "+name+" changed what the shader computes", "the rewrite is "+rewrite)
			if o.stdout != "" || !strings.Contains(w.read("bug/inputs.txt"), "\n; u = ") {
				t.Errorf("output:\n%s\ninputs:\n%s", o.stdout, w.read("bug/inputs.txt"))
			}
			w.expect(w.command(after(o.stderr, "to see it again: ")), 1, "but should be")

			var number int
			if _, err := fmt.Sscan(after(o.stderr, ", number "), &number); err != nil {
				t.Fatal(err)
			}
			w.expect(w.command(fmt.Sprint(check, " --bisect-limit=", number)), 3, rewrite)
			w.expect(w.command(fmt.Sprint(check, " --bisect-limit=", number-1)), 0)
		})
	}
}

func TestVerifyEachNamesPlantedFaults(t *testing.T) {
	for name, text := range map[string]string{
		"sink-anything": "left invalid IR",
		"keep-quiet":    "changed the IR without calling Allow or Did",
	} {
		w := plantedWorkspace(t)
		w.expect(w.command("faulty-opt a.ir --verify-each --save-to bug --passes=cse,"+name+",dce"), 3, "pass "+name+" "+text)
		w.expect(w.command("faulty-opt bug/before.ir --verify-each --save-to again --passes="+name), 3, text)
	}
}

func TestCrashSavesThePassInput(t *testing.T) {
	w := plantedWorkspace(t)
	w.expect(w.command("faulty-opt a.ir --save-to bug --passes=scalarize,crash"), 3,
		"internal error: pass crash crashed: runtime error: index out of range", "its input is saved as bug")
	if want := w.must(w.command("hlsl-opt a.ir --passes=scalarize")); w.read("bug/before.ir") != want {
		t.Errorf("saved:\n%swant:\n%s", w.read("bug/before.ir"), want)
	}
	if stack := w.read("bug/stack.txt"); !strings.Contains(stack, "planted.crash") {
		t.Errorf("stack:\n%s", stack)
	}
}

// longShader has one max with zero, in the middle of many stages that all reach the output.
func longShader() string {
	var b strings.Builder
	b.WriteString(`hlslir 1
target ps_5_0
@u = uniform [4 x f32x4]
@uv = input f32x4 semantic(TEXCOORD0)
@color = output f32x4 semantic(SV_Target0)
func @blend(%a: f32x4, $total: f32x4) {
  %old = load f32x4 $total
  %new = mad f32x4 %a, 0.25, %old
  store $total, %new
}
entry func @main() {
  $sum = local f32x4
  %x0 = load f32x4 @uv
  store $sum, %x0
`)
	const stages = 20
	for i := range stages {
		floor := -1
		if i == stages/2 {
			floor = 0
		}
		b.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "NEXT", fmt.Sprint(i+1), "ROW", fmt.Sprint(i%4), "FLOOR", fmt.Sprint(floor)).Replace(`
  %u# = load f32x4 @u[ROW]
  %c# = lt f32 %u#.x, %x#.y
  %p# = if %c# -> f32x4 {
    %s# = add f32x4 %x#.yzwx, %u#
    yield %s#
  } else {
    yield %u#
  }
  %l# = loop (%i# = 0, %a# = %p#) -> f32x4 {
    %d# = ge i32 %i#, 2
    if %d# {
      break %a#
    }
    %j# = add i32 %i#, 1
    %b# = mad f32x4 %a#, 0.5, %u#
    continue %j#, %b#
  }
  %xNEXT = max f32x4 %l#, FLOOR
  call @blend(%xNEXT, $sum)
`))
	}
	return b.String() + "  %all = load f32x4 $sum\n  store @color, %all\n}\n"
}

func TestReducePlantedFault(t *testing.T) {
	w := newWorkspace(t, files{"long.ir": longShader()})
	size := func(name string) int {
		m, err := irtext.Parse(name, []byte(w.read(name)))
		if err != nil {
			t.Fatal(err)
		}
		return reduce.Instrs(m)
	}
	o := w.command("hlsl-reduce long.ir -o small.ir --match max-to-sat -- faulty-opt --passes=fold --check-each")
	w.expect(o, 0, fmt.Sprintf("from %d instructions to %d", size("long.ir"), size("small.ir")))
	t.Log(o.stderr)
	if size("long.ir") <= 200 || size("small.ir") >= 15 || !strings.Contains(w.read("small.ir"), "= max f32") {
		t.Errorf("%s%s", o.stderr, w.read("small.ir"))
	}
	w.expect(w.command("faulty-opt small.ir --passes=fold --check-each --save-to bug"), 3, "max-to-sat")
	w.must(w.command("hlsl-opt small.ir --passes=fold --check-each"))
}
