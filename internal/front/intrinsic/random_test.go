package intrinsic_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe"
	"github.com/hlslpipe/hlslpipe/internal/front/intrinsic"
)

// Whatever the types of its arguments, a call either compiles or gets one of fxc's errors.
func TestOddCallsCompileOrAreRefused(t *testing.T) {
	const callsPerFunction = 24
	profiles := []string{"vs_1_1", "vs_2_0", "vs_3_0", "ps_2_0", "ps_3_0", "ps_4_0_level_9_1", "vs_4_0", "ps_4_1", "ps_5_0", "ps_5_1"}
	scalars := []string{"float", "float", "half", "int", "uint", "bool", "double", "min16float", "min16int", "min16uint"}
	shapes := []string{"", "", "1", "2", "3", "4", "4", "1x1", "1x3", "3x1", "2x2", "3x4"}
	literals := []string{"2", "0.5", "-1", "true", "3u", "(n > 0 ? 1 : 2)", "(n > 0 ? 1.5 : 2)", "float2(1, 2)", "s"}
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(list []string) string { return list[random.IntN(len(list))] }
	for _, name := range intrinsic.Names() {
		for range callsPerFunction {
			var globals, locals strings.Builder
			args, shape := make([]string, 1+random.IntN(3)), pick(shapes)
			for i := range args {
				if random.IntN(4) == 0 {
					shape = pick(shapes)
				}
				typeName := pick(scalars) + shape
				if args[i] = pick(literals); random.IntN(4) > 0 {
					args[i] = fmt.Sprint("x", i)
					fmt.Fprintf(&globals, "%s u%d; ", typeName, i)
					fmt.Fprintf(&locals, "%s x%d = u%[2]d; ", typeName, i)
				}
			}
			profile := pick(profiles)
			semantic := map[byte]string{'v': "SV_Position", 'p': "SV_Target"}[profile[0]]
			source := fmt.Sprintf("sampler s; float n; %sfloat4 main() : %s { %sreturn (float)%s(%s); }",
				&globals, semantic, &locals, name, strings.Join(args, ", "))
			_, err := hlslpipe.Compile([]byte(source), hlslpipe.Options{Profile: profile, Entry: "main"})
			if err != nil && (errors.Is(err, hlslpipe.ErrInternal) || !strings.Contains(err.Error(), "error X")) {
				t.Errorf("%s: %v\n%s", profile, err, source)
			}
		}
	}
}
