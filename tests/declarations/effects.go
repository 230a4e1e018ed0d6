package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/format/states"
	"github.com/hlslpipe/hlslpipe/ir"
)

// effect writes parameters, shaders that read some of them, and techniques.
type effect struct {
	*generator
	isFX2  bool
	states states.Table
	// numbers holds the numeric parameters, and reads the expressions that give a float of any parameter.
	numbers []variable
	reads   []string
	// objects holds, by class, the parameters and their elements that a state can take.
	objects map[ir.ObjectClass][]string
}

// objectTypes names the classes that hold states or shaders.
var objectTypes = map[ir.ObjectClass]string{
	ir.BlendState: "BlendState", ir.DepthStencilState: "DepthStencilState", ir.RasterizerState: "RasterizerState",
	ir.VertexShader: "VertexShader", ir.PixelShader: "PixelShader", ir.GeometryShader: "GeometryShader",
	ir.ComputeShader: "ComputeShader",
}

func (g *generator) effect() {
	e := &effect{generator: g, isFX2: g.target.Major == 2, states: states.For(g.target), objects: map[ir.ObjectClass][]string{}}
	g.text.WriteString("int which;\n")
	if !e.isFX2 {
		g.text.WriteString("Texture2D common;\nSamplerState commonSampler;\n")
	}
	for range g.IntN(8) {
		pick(g, e.parameter, e.parameter, e.buffer, e.texture, e.sampler, e.stateObject, e.strings)()
	}
	for range g.IntN(3) {
		e.shaderVariable()
	}
	for range 1 + g.IntN(2) {
		if g.target.Major < 5 || g.chance(70) {
			g.text.WriteString(e.technique())
			continue
		}
		techniques := e.technique()
		fmt.Fprintf(&g.text, "fxgroup %s%s {\n%s}\n", g.name("G"), e.annotations(), techniques)
	}
}

func (e *effect) annotations() string {
	if !e.chance(25) {
		return ""
	}
	var list []string
	for range e.IntN(3) {
		if e.chance(30) {
			list = append(list, fmt.Sprintf("string %s = %q;", e.name("n"), e.name("text")))
			continue
		}
		v := e.member(0, false)
		list = append(list, fmt.Sprintf("%v = %s;", v, e.initializer(v)))
	}
	return " <" + strings.Join(list, " ") + ">"
}

func (e *effect) semantic() string { return e.sometimes(20, " : "+e.name("MEANING")) }

func (e *effect) shared() string { return e.sometimes(10, "shared ") }

// number returns the declaration of a numeric parameter.
func (e *effect) number(v variable, clause string) string {
	e.numbers = append(e.numbers, v)
	e.reads = append(e.reads, e.readPart("", v))
	return v.String() + e.semantic() + clause + e.annotations() + e.sometimes(50, " = "+e.initializer(v)) + ";"
}

func (e *effect) parameter() {
	v, prefix, clause := e.member(2, false), "", ""
	if e.isFX2 {
		prefix = e.shared()
	}
	if v.t.fields == nil {
		clause = e.register("c", v.rows())
	}
	fmt.Fprintln(&e.text, prefix+e.number(v, clause))
}

func (e *effect) buffer() {
	var lines []string
	isPacked, row := e.chance(25), 0
	for range 1 + e.IntN(3) {
		v, clause := e.member(1, false), ""
		if isPacked {
			clause = e.packOffset(v, &row)
		}
		lines = append(lines, e.number(v, clause))
	}
	keyword, letter := "cbuffer", "b"
	if !e.isFX2 && e.chance(15) {
		keyword, letter = "tbuffer", "t"
	}
	e.block(e.shared()+keyword+" "+e.name("B")+e.register(letter, 1)+e.annotations(), lines)
}

// declare writes an object or an array of them, and returns one element. value may be nil.
func (e *effect) declare(class ir.ObjectClass, t *dataType, mayBeArray bool, value func() string) string {
	v, count := variable{name: e.name("o"), t: t}, 1
	element := v.name
	if mayBeArray && e.chance(30) {
		count = 1 + e.IntN(3)
		v.lengths, element = []int{count}, fmt.Sprintf("%s[%d]", v.name, e.IntN(count))
	}
	line := e.shared() + v.String() + e.semantic()
	if t.letter != "" {
		line += e.register(t.letter, count)
	}
	line += e.annotations()
	if value != nil && e.chance(85) {
		var values []string
		for range count {
			values = append(values, value())
		}
		format := " = %s"
		if strings.HasPrefix(values[0], "{") {
			format = " %s"
		}
		if v.lengths != nil {
			format = strings.Replace(format, "%s", "{\n%s}", 1)
		}
		line += fmt.Sprintf(format, strings.Join(values, ",\n"))
	}
	fmt.Fprintln(&e.text, line+";")
	e.objects[class] = append(e.objects[class], element)
	if v.lengths != nil && states.IsShader(class) {
		e.objects[class] = append(e.objects[class], v.name+"[which]", v.name+"[which * 2 + 1]")
	}
	return element
}

func (e *effect) strings() {
	e.declare(ir.String, &dataType{name: "string"}, true, func() string { return fmt.Sprintf("%q", e.name("text")) })
}

func (e *effect) texture() {
	if e.isFX2 {
		e.declare(ir.UntypedTexture, &dataType{name: pick(e.generator, "texture", "texture2D", "Texture3D", "textureCUBE")}, false, nil)
		return
	}
	t, class := e.object(), ir.NoObject
	if t.name == "Texture2D" {
		class = ir.UntypedTexture
	}
	e.reads = append(e.reads, e.read(e.declare(class, t, true, nil), t))
}

func (e *effect) sampler() {
	t := &dataType{name: "SamplerState", read: "common." + e.sample("%s"), letter: "s"}
	if e.isFX2 {
		t.name, t.read = pick(e.generator, "sampler", "sampler2D"), "tex2D(%s, sum.xx).x"
	}
	element := e.declare(ir.NoObject, t, true, func() string { return "sampler_state " + e.stateBlock(ir.Sampler) })
	e.reads = append(e.reads, e.read(element, t))
}

func (e *effect) stateObject() {
	if e.isFX2 {
		return
	}
	class := pick(e.generator, ir.BlendState, ir.DepthStencilState, ir.RasterizerState)
	e.declare(class, &dataType{name: objectTypes[class]}, true, func() string { return e.stateBlock(class) })
}

func (e *effect) stateBlock(owner ir.ObjectClass) string {
	return "{\n" + strings.Join(e.assignments(owner), "") + "}"
}

// assignments returns lines that assign the states of a pass, or of the block of an object.
func (e *effect) assignments(owner ir.ObjectClass) (lines []string) {
	rows := slices.DeleteFunc(slices.Clone(e.states), func(s states.State) bool {
		belongs := s.Block == owner || (e.isFX2 && owner == ir.NoObject)
		return !belongs || s.Name == "DMapOffset" || (s.Object != ir.NoObject && s.Object != ir.UntypedTexture)
	})
	for range e.IntN(4) {
		row := pick(e.generator, rows...)
		name := pick(e.generator, row.Name, row.Name, strings.ToUpper(row.Name))
		isShared := (e.isFX2 && owner == ir.Sampler) || (row.PerTarget && e.target.Model() == 40)
		if row.Indices > 0 && !isShared {
			name += fmt.Sprintf("[%d]", e.IntN(min(row.Indices, 8)))
		}
		lines = append(lines, fmt.Sprintf("    %s = %s;\n", name, e.value(&row, e.isFX2)))
	}
	return lines
}

func (e *effect) value(row *states.State, mayCompute bool) string {
	switch {
	case row.Object != ir.NoObject && e.isFX2:
		return e.parenthesized(e.objectOf(row.Object))
	case row.Object != ir.NoObject:
		return e.objectOf(row.Object)
	case row.Values != nil && e.chance(75):
		return pick(e.generator, row.Values...).Name
	case row.Shape == states.Matrix:
		return e.literals(16)
	case row.Shape != states.Scalar && mayCompute && e.chance(30):
		return "(" + e.computed() + ".xxxx)"
	case row.Shape != states.Scalar:
		return e.literals(4)
	case mayCompute && e.chance(30):
		return e.computed()
	}
	return e.literal()
}

func (e *effect) parenthesized(value string) string {
	if value == "NULL" {
		return value
	}
	return "(" + value + ")"
}

// computed returns a scalar that depends on a parameter.
func (e *effect) computed() string {
	value := "which"
	if len(e.numbers) > 0 && e.chance(70) {
		value = e.readPart("", pick(e.generator, e.numbers...))
	}
	return fmt.Sprintf(pick(e.generator, "(%s)", "(%s * 2)", "(%s + 0.5)"), value)
}

func (e *effect) objectOf(class ir.ObjectClass) string {
	if len(e.objects[class]) == 0 || e.chance(10) {
		return "NULL"
	}
	return pick(e.generator, e.objects[class]...)
}

func (e *effect) stage() ir.Stage {
	switch {
	case e.target.Major == 5 && e.chance(15):
		return ir.Compute
	case !e.isFX2 && e.chance(15):
		return ir.Geometry
	}
	return pick(e.generator, ir.Vertex, ir.Pixel)
}

func (e *effect) shaderVariable() {
	stage := e.stage()
	class, shader := states.ShaderClass(stage), e.shader(stage)
	e.declare(class, &dataType{name: objectTypes[class]}, true, shader)
}

var entryPoints = map[ir.Stage]struct{ prefix, head, parameters, semantic, last string }{
	ir.Vertex:   {"vs", "float4", "float4 p : POSITION", " : SV_Position", "return p * sum;"},
	ir.Pixel:    {"ps", "float4", "float4 p : SV_Position", " : SV_Target", "return sum;"},
	ir.Compute:  {"cs", "[numthreads(1, 1, 1)] void", "uniform RWBuffer<float> target", "", "target[0] = sum;"},
	ir.Geometry: {"gs", "[maxvertexcount(1)] void", "point Vertex p[1], inout PointStream<Vertex> stream", "", "stream.Append((Vertex)sum);"},
}

// shader writes a function, and returns what compiles it with fresh arguments.
func (e *effect) shader(stage ir.Stage) func() string {
	entry, name := entryPoints[stage], e.name("shade")
	parameters, body := []string{entry.parameters}, []string{"float sum = 0.5;"}
	var fixed []string
	switch stage {
	case ir.Pixel:
		if e.isFX2 || e.chance(10) { // which no stage writes
			parameters[0] = "float4 p : TEXCOORD"
		}
	case ir.Geometry:
		vertex := e.name("Vertex")
		fmt.Fprintf(&e.text, "struct %s { float4 p : SV_Position; };\n", vertex)
		parameters[0], entry.last = strings.ReplaceAll(entry.parameters, "Vertex", vertex), strings.ReplaceAll(entry.last, "Vertex", vertex)
	case ir.Compute:
		fixed = []string{e.name("results")}
		fmt.Fprintf(&e.text, "RWBuffer<float> %s;\n", fixed[0])
	}
	uniforms := e.IntN(3)
	for range uniforms {
		uniform := e.name("u")
		parameters = append(parameters, fmt.Sprintf("uniform %s %s", pick(e.generator, "float", "int", "bool", "float2"), uniform))
		body = append(body, fmt.Sprintf("sum += %s.x;", uniform))
	}
	for _, read := range e.reads {
		isAllowed := stage == ir.Pixel || !strings.HasPrefix(read, "tex2D")
		if isAllowed && e.chance(40) {
			body = append(body, fmt.Sprintf("sum += (float)%s;", read))
		}
	}
	e.block(fmt.Sprintf("%s %s(%s)%s", entry.head, name, strings.Join(parameters, ", "), entry.semantic), append(body, entry.last))
	return func() string {
		arguments := slices.Clone(fixed)
		for range uniforms {
			arguments = append(arguments, pick(e.generator, e.literal, e.literal, e.computed)())
		}
		return e.compile(stage, fmt.Sprintf("%s(%s)", name, strings.Join(arguments, ", ")))
	}
}

func (e *effect) compile(stage ir.Stage, call string) string {
	prefix := entryPoints[stage].prefix
	if e.isFX2 {
		return fmt.Sprintf("compile %s_%d_0 %s", prefix, 2+e.IntN(2), call)
	}
	model := fmt.Sprintf("%d_%d", e.target.Major, e.target.Minor)
	if stage != ir.Compute && e.chance(30) {
		model = "4_0"
	}
	shader := fmt.Sprintf("CompileShader(%s_%s, %s)", prefix, model, call)
	if stage == ir.Geometry && e.chance(40) {
		return fmt.Sprintf("ConstructGSWithSO(%s, %q)", shader, "SV_Position.xy")
	}
	return shader
}

// technique returns a technique, whose shaders it has written.
func (e *effect) technique() string {
	keyword := map[uint8]string{2: "technique", 4: "technique10", 5: pick(e.generator, "technique10", "technique11")}[e.target.Major]
	text := fmt.Sprintf("%s %s%s {\n", keyword, e.sometimes(90, e.name("T")), e.annotations())
	for range 1 + e.IntN(2) {
		lines := e.passStates()
		e.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
		text += fmt.Sprintf("pass %s%s {\n%s}\n", e.sometimes(70, e.name("P")), e.annotations(), strings.Join(lines, ""))
	}
	return text + "}\n"
}

func (e *effect) passStates() (lines []string) {
	for range e.IntN(3) {
		stage := e.stage()
		class := states.ShaderClass(stage)
		value := e.objectOf(class)
		if value == "NULL" && e.chance(85) {
			value = e.shader(stage)()
		} else if e.isFX2 {
			value = e.parenthesized(value)
		}
		format := "    Set%s(%s);\n"
		if e.isFX2 {
			format = "    %s = %s;\n"
		}
		lines = append(lines, fmt.Sprintf(format, objectTypes[class], value))
	}
	if e.isFX2 {
		return append(lines, e.assignments(ir.NoObject)...)
	}
	scalar := pick(e.generator, e.literal, e.computed)
	return append(lines,
		e.sometimes(30, fmt.Sprintf("    SetRasterizerState(%s);\n", e.objectOf(ir.RasterizerState))),
		e.sometimes(30, fmt.Sprintf("    SetDepthStencilState(%s, %s);\n", e.objectOf(ir.DepthStencilState), scalar())),
		e.sometimes(30, fmt.Sprintf("    SetBlendState(%s, float4(%s, 0, 1, 0.5), 0xffffffff);\n", e.objectOf(ir.BlendState), scalar())))
}
