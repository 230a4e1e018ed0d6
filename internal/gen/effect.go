package gen

import (
	"fmt"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir"
)

// effectProfiles lists, by the model of an effect, the sets of profiles that its shaders come from.
var effectProfiles = map[int][]string{
	20: {"vs_1_1 ps_2_0", "vs_2_0 ps_2_0", "vs_2_a ps_2_b", "vs_3_0 ps_3_0", "vs_3_0 ps_3_0"},
	40: {"vs_4_0 gs_4_0 ps_4_0", "vs_4_0 gs_4_0 ps_4_0", "vs_4_0_level_9_3 ps_4_0_level_9_3"},
	41: {"vs_4_1 gs_4_1 ps_4_1", "vs_4_0 ps_4_0"},
	50: {"vs_5_0 hs_5_0 ds_5_0 gs_5_0 ps_5_0 cs_5_0", "vs_5_0 ps_5_0", "vs_4_0 ps_4_0"},
}

var stageNames = [...]string{
	ir.Vertex: "Vertex", ir.Pixel: "Pixel", ir.Geometry: "Geometry", ir.Hull: "Hull", ir.Domain: "Domain", ir.Compute: "Compute",
}

// effect writes one or two shaders over the same uniforms, and passes that set them.
func (g *generator) effect(t ir.Target) {
	profiles := strings.Fields(pick(g, effectProfiles[t.Model()]...))
	var states []string
	for n, i := range g.Perm(len(profiles))[:pick(g, 1, 1, 2)] {
		shader, _ := ir.ParseTarget(profiles[i])
		g.aimAt(shader)
		if n == 0 {
			g.uniforms()
		}
		if n == 0 && t.IsSM1() && g.oneIn(3) {
			states = append(states, fmt.Sprintf("FogEnd = (params.x + %s);", g.stateExpression()))
		}
		stage := stageNames[shader.Stage]
		g.shader("main" + stage)
		g.seen = nil
		call := fmt.Sprintf("%s(%s)", g.entryName, strings.Join(g.entryArguments, ", "))
		if t.IsSM1() {
			states = append(states, fmt.Sprintf("%sShader = compile %v %s;", stage, shader, call))
		} else {
			states = append(states, fmt.Sprintf("Set%sShader(CompileShader(%v, %s));", stage, shader, call))
		}
	}
	g.line("%s Main {", map[uint8]string{2: "technique", 4: "technique10", 5: "technique11"}[t.Major])
	for i, state := range states { // the shaders of one pass would have to link
		g.line("pass P%d { %s }", i, state)
	}
	g.line("}")
}

// stateExpression returns a float that the runtime computes from uniforms.
func (g *generator) stateExpression() expr {
	shader := g.shaderState
	defer func() { g.shaderState = shader }()
	g.aimAt(ir.Target{Stage: ir.Pixel, Major: 2})
	return g.expr(floatKind, 1, 2)
}
