package main

import (
	"fmt"
	"regexp"
	"strings"
)

// gridRows has expressions of four lanes for each first shader model and type of result.
// An operand is $ and its type's letter: float, int, uint or double.
var gridRows = []struct {
	model       int
	result      string
	expressions string
}{
	{40, "float", `$f; $f + $f; $f * $f; $f / $f; $f * $f + $f; min($f, $f); max($f, $f); exp2($f); log2($f); frac($f);
		round($f); floor($f); ceil($f); trunc($f); rsqrt($f); sqrt($f); sin($f); cos($f); both($f); dot($f, $f);
		dot($f.xyz, $f.xyz); dot($f.xy, $f.xy); ddx($f); ddy($f); $i; $u; $i ? $f : $f;
		t2.Sample(s, $f.xy); t2.SampleLevel(s, $f.xy, $f.x); t2.SampleBias(s, $f.xy, $f.x); t2.SampleGrad(s, $f.xy, $f.xy, $f.xy);
		t1.Sample(s, $f.x); t1.SampleLevel(s, $f.x, $f.x); t1.SampleBias(s, $f.x, $f.x); t1.SampleGrad(s, $f.x, $f.x, $f.x);
		t2.SampleCmp(sc, $f.xy, $f.x); t2.SampleCmpLevelZero(sc, $f.xy, $f.x); t1.SampleCmp(sc, $f.x, $f.x);
		t1.SampleCmpLevelZero(sc, $f.x, $f.x); t3.Load($i); tb.Load($i.x); tm.Load($i.xy, 1); size($u.x);
		ta.Sample(s, $f.xyz); t3.SampleGrad(s, $f.xyz, $f.xyz, $f.xyz)`},
	{40, "int", `$i; $i + $i; $i * $i; $i * $i + $i; min($i, $i); max($i, $i); $i << $i; $i >> $i; $i << $i.x; $i >> $i.x; $f;
		$i / $i; $f == $f ? -1 : 0; $f != $f ? -1 : 0; $f < $f ? -1 : 0; $f >= $f ? -1 : 0;
		$i == $i ? -1 : 0; $i != $i ? -1 : 0; $i < $i ? -1 : 0; $i >= $i ? -1 : 0; $u < $u ? -1 : 0; $u >= $u ? -1 : 0`},
	{40, "uint", `$u & $u; $u | $u; $u ^ $u; ~$u; $u / $u; $u % $u; divide($u, $u); $u >> $u; $u >> $u.x; min($u, $u);
		max($u, $u); $f; $u * $u; $u * $u + $u; mad($u, $u, $u)`},
	{41, "float", `t2.Gather(s, $f.xy); t2.CalculateLevelOfDetail(s, $f.xy); t1.CalculateLevelOfDetailUnclamped(s, $f.x);
		tm.GetSamplePosition($i.x).xyxy; GetRenderTargetSamplePosition($i.x).xyxy;
		GetRenderTargetSampleCount(); tca.Sample(s, $f); tca.SampleLevel(s, $f, $f.x); tca.SampleBias(s, $f, $f.x);
		tca.Gather(s, $f); tca.SampleCmp(sc, $f, $f.x); tca.SampleCmpLevelZero(sc, $f, $f.x)`},
	{50, "float", `rcp($f); ddx_fine($f); ddy_fine($f); f16tof32($u); t2.GatherCmp(sc, $f.xy, $f.x);
		t2.Gather(s, $f.xy, $i.xy); t2.GatherCmp(sc, $f.xy, $f.x, $i.xy); tca.GatherCmp(sc, $f, $f.x); ts[$u.x].a;
		ts[$u.x].b[$u.x & 7]; ut[$u.xy]; ub[$u.x]; EvaluateAttributeAtSample(vf[0], $u.x); EvaluateAttributeSnapped(vf[0], $i.xy);
		EvaluateAttributeCentroid(vf[0]); t2.Sample(s, $f.xy, 0, $f.x); t2.SampleBias(s, $f.xy, $f.x, 0, $f.x);
		t2.SampleGrad(s, $f.xy, $f.xy, $f.xy, 0, $f.x); t2.SampleCmp(sc, $f.xy, $f.x, 0, $f.x);
		$d; $d + $d; $d * $d; $d / $d; min($d, $d); max($d, $d); fma($d, $d, $d); rcp($d); $i ? $d : $d;
		saturate($d); saturate($d + $d); saturate($d * $d); (double4)$f + $d; (double4)$i + $d; (double4)$u + $d`},
	{50, "int", `$d; $d == $d ? -1 : 0; $d != $d ? -1 : 0; $d < $d ? -1 : 0; $d >= $d ? -1 : 0; firstbithigh($i); $i << 3 >> 7`},
	{50, "uint", `$d; countbits($u); firstbithigh($u); firstbitlow($u); reversebits($u); f32tof16($f); $u >> 3 & 15;
		$u >> $u & 15; $u & 0xff00ffff | $u << 16 & 0xff0000; $u << 4 & 255; msad4($u.x, $u.xy, $u); tr.Load4($u.x);
		store($u.x, $u); storeField($u.x, $u.x & 7, $f); storeTexel($u.xy, $f); atomics($u.x, $u.x, $u.x, $i.x);
		texelAtomics($u.xy, $u.x, $u.x, $i.x)`},
	{40, "float", `branch($i.x, $f); leave($i.x); choose($i.x); kill($i.x)`},
}

// The places from which an operand is read, with its letter, its position and its type.
var gridSources = []string{"v%[1]s[%[2]d]", "c%[1]s[%[2]d]", "k%[1]s[n + %[2]d]", "x%[1]s[n + %[2]d]", "t%[1]s%[2]d"}

var (
	gridTypes    = map[string]string{"f": "float", "i": "int", "u": "uint", "d": "double"}
	gridOperand  = regexp.MustCompile(`\$[fiud]`)
	gridLiterals = []string{"(3, 5, 6, 7)", "(9, 11, 13, 14)", "(15, 17, 19, 21)", "(6, 3, 7, 5)"}
	gridLanes    = []string{"x", "y", "xy", "yzw", "xz", "wzyx"}
)

// grid returns a pixel shader for each expression, which computes it from each kind of operand, into each kind of result.
func grid() (sources []source) {
	header, err := probeFiles.ReadFile("testdata/grid.hlsl")
	if err != nil {
		panic(err)
	}
	for _, row := range gridRows {
		for expression := range strings.SplitSeq(row.expressions, ";") {
			expression = strings.TrimSpace(expression)
			for _, model := range []int{row.model, 50}[:min(50-row.model, 1)+1] {
				for _, mode := range []string{"PLAIN", "PRECISE", "MINIMUM"} {
					text := fmt.Sprintf("#define MODEL %d\n#define %s\n#define T %s\n#define HAS_DOUBLES %d\n%s%s}\n",
						model, mode, row.result, strings.Count(expression, "$d"), header, gridBody(expression, row.result))
					profile := fmt.Sprintf("ps_%d_%d", model/10, model%10)
					s := newSource(fmt.Sprintf("grid %s %s(%s)", mode, row.result, expression), profile, text)
					s.isProbe = mode != "MINIMUM" // which some operations lack
					sources = append(sources, s)
				}
			}
		}
	}
	return sources
}

// gridBody returns the statements that use an expression, with the macros of grid.hlsl.
func gridBody(expression, result string) string {
	var body strings.Builder
	serial := 0 // keeps the statements from sharing their work
	use := func(macro, lanes string, operand func(letter string, position int) string) {
		position := -1
		serial++
		text := gridOperand.ReplaceAllStringFunc(expression, func(name string) string {
			position++
			return "(" + operand(name[1:], position) + ")"
		})
		fmt.Fprintf(&body, "%s(%s, %d, (%s));\n", macro, lanes, serial, text)
	}
	from := func(format string) func(string, int) string {
		return func(letter string, position int) string { return fmt.Sprintf(format, letter, position) }
	}
	fresh := func(letter string, position int) string { return fmt.Sprintf("c%s[%d]", letter, 4*serial+position) }
	for _, format := range gridSources {
		use("KEEP", "xyzw", from(format))
	}
	for _, lanes := range gridLanes {
		use("KEEP", lanes, fresh)
		use("KEEP", lanes, func(letter string, position int) string { return fresh(letter, position) + ".wzxy" })
	}
	for i, lanes := range []string{"xyzw", "x", "xy", "yz", "w"} {
		use(fmt.Sprint("OUT", i+1), lanes, fresh)
	}
	use("ARRAY", "xyzw", fresh)
	if result == "float" {
		use("SATURATE", "xyzw", fresh)
	}
	for special := range len(gridOperand.FindAllString(expression, -1)) {
		for _, lanes := range []string{"xyzw", "x"} {
			for _, format := range []string{"-%[1]s", "abs(%[1]s)", "%[2]s4%[3]s"} {
				use("KEEP", lanes, func(letter string, position int) string {
					if position != special {
						return fresh(letter, position)
					}
					return fmt.Sprintf(format, fresh(letter, position), gridTypes[letter], gridLiterals[position])
				})
			}
		}
	}
	return body.String()
}
