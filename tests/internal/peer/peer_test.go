package peer

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/hlslpipe/hlslpipe"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front"
	"github.com/hlslpipe/hlslpipe/internal/interp"
	"github.com/hlslpipe/hlslpipe/internal/target"
)

const serveVariable = "HLSLPIPE_TEST_SERVER"

func TestMain(m *testing.M) {
	if os.Getenv(serveVariable) == "" {
		os.Exit(m.Run())
	}
	fmt.Print("\x00")
	for {
		if err := serve(os.Stdin, os.Stdout); err != nil {
			os.Exit(1)
		}
	}
}

// serve stands in for fxc. It is our compiler, with the macro PEER defined as 1, or under -Od as 2.
func serve(in io.Reader, out io.Writer) error {
	var flags [2]uint32
	var emptyLists [2]uint32
	var texts [4][]byte
	err := binary.Read(in, binary.LittleEndian, &flags)
	for i := 0; i < len(texts) && err == nil; i++ {
		texts[i], err = readText(in)
	}
	if err := errors.Join(err, binary.Read(in, binary.LittleEndian, &emptyLists)); err != nil {
		return err
	}
	source, profile := texts[1], string(texts[3])
	switch string(source) {
	case "crash":
		return ErrCrashed
	case "hang":
		_, err := io.Copy(io.Discard, in)
		return err
	}
	defines := map[string]string{"PEER": fmt.Sprint(1 + flags[0]>>2&1)}
	var answer reply
	if result, err := hlslpipe.Compile(source, hlslpipe.Options{Profile: profile, Defines: defines}); err != nil {
		answer = reply{status: 0x80004005, messages: []byte(err.Error())}
	} else {
		answer.code = result.Bytecode
	}
	_, err = out.Write(answer.bytes())
	return err
}

// standIn returns a compiler, and the number of processes that it has started.
func standIn(t *testing.T) (*Compiler, *int) {
	started := 0
	c := &Compiler{command: func() (*exec.Cmd, error) {
		started++
		command := exec.Command(os.Args[0])
		command.Env = append(os.Environ(), serveVariable+"=1")
		return command, nil
	}}
	t.Cleanup(func() {
		if err := c.Close(); err != nil {
			t.Error(err)
		}
	})
	return c, &started
}

func request(profile, source string) front.Request {
	t, _ := target.Lookup(profile)
	return front.Request{Input: front.Input{Name: "a.hlsl", Source: []byte(source)}, Target: t, Entry: "main"}
}

const sound = "float4 main() : SV_Target { return 1; }"

func TestOnlyAFailedProcessIsReplaced(t *testing.T) {
	c, started := standIn(t)
	for _, step := range []struct {
		source    string
		want      error
		processes int
	}{
		{sound, nil, 1}, {"float4 main(", ErrRefused, 1}, {sound, nil, 1},
		{"crash", ErrCrashed, 1}, {sound, nil, 2}, {"hang", ErrTimeout, 2}, {sound, nil, 3},
	} {
		c.Timeout = 0
		if step.want == ErrTimeout {
			c.Timeout = time.Millisecond
		}
		_, err := c.Compile(t.Context(), request("ps_4_0", step.source))
		if !errors.Is(err, step.want) || *started != step.processes {
			t.Fatalf("%q: %v after %d processes, want %v after %d", step.source, err, *started, step.want, step.processes)
		}
	}
}

func TestCacheAnswersOnlyTheSameRequest(t *testing.T) {
	cache, rowMajor := t.TempDir(), request("ps_4_0", sound)
	rowMajor.Options.RowMajor = true
	for i, step := range []struct {
		request   front.Request
		processes int
	}{{request("ps_4_0", sound), 1}, {request("ps_4_0", sound), 0}, {request("ps_5_0", sound), 1}, {rowMajor, 1}} {
		c, started := standIn(t)
		c.Cache = cache
		code, err := c.Compile(t.Context(), step.request)
		if err != nil || len(code) == 0 || *started != step.processes {
			t.Errorf("step %d: %d bytes and %v after %d processes", i, len(code), err, *started)
		}
	}
}

func TestJudge(t *testing.T) {
	const shader = "#ifndef PEER\n#define PEER 0\n#endif\n%s\nfloat4 main() : SV_Target { return %s; }"
	c, _ := standIn(t)
	for _, test := range []struct{ profile, globals, result, values, face string }{
		{"ps_4_0_level_9_3", "float4 a;", "a * 2", "", ""},
		{"ps_4_0", "float4 a;", "a + PEER", "with seed", ""},
		{"ps_4_0", "float4 a;", "a + (PEER == 1)", ErrInconsistent.Error(), ""},
		{"ps_4_0", "float pad[1 + PEER]; float4 a;", "a", "", "Buffers[$Globals].Size is 32, but fxc has 48"},
		{"ps_4_0", "float4 a = PEER;", "a", "", "Buffers[$Globals].Variables[a].Default[0] is 0"},
		{"ps_3_0", "float4 a = PEER;", "a", "", "Constants[a].Default[0] is 0, but fxc has 1"},
	} {
		req := request(test.profile, fmt.Sprintf(shader, test.globals, test.result))
		ours, err := hlslpipe.Compile(req.Source, hlslpipe.Options{Profile: test.profile})
		if err != nil {
			t.Fatal(err)
		}
		meaning, err := MeaningOf(front.Compile(req, &diag.Log{}), interp.Comparison{})
		if err != nil {
			t.Fatal(err)
		}
		v, err := c.Judge(t.Context(), req, meaning, ours.Bytecode)
		if err != nil || !begins(v.Values, test.values) || !begins(v.Interface, test.face) {
			t.Errorf("%v: error %v, values %v, interface %v", test, err, v.Values, v.Interface)
		}
		if v.Values == nil && v.Agreed == 0 {
			t.Errorf("%v: nothing was compared", test)
		}
	}
}

// begins reports whether an error has a prefix, or is nil where that is empty.
func begins(err error, prefix string) bool {
	if err == nil || prefix == "" {
		return err == nil && prefix == ""
	}
	return strings.HasPrefix(err.Error(), prefix)
}
