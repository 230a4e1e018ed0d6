package signature

import (
	"strings"

	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// point is a set of the places where a shader meets the pipeline.
type point uint16

const (
	vertexIn  point = 1 << iota
	vertexOut       // of a vertex or domain shader
	pixelIn
	pixelOut
	geometryVertexIn
	geometryIn
	geometryOut
	controlPointIn // of a hull or domain shader
	controlPointOut
	hullIn
	patchIn
	patchOut
	domainIn
	computeIn

	controlPoints = controlPointIn | controlPointOut
	patchData     = patchOut | domainIn
	// vertexData is what travels from stage to stage with each vertex.
	vertexData = vertexOut | pixelIn | geometryVertexIn | geometryOut | controlPoints
	// takesAnyName are the points that have semantics of the user's own.
	takesAnyName = vertexIn | vertexData | patchData
)

// pointOf tells where an input or output belongs.
func pointOf(stage ir.Stage, v *ir.Var) point {
	isOutput := v.Storage == ir.Output
	choose := func(input, output point) point {
		if isOutput {
			return output
		}
		return input
	}
	switch {
	case stage == ir.Vertex:
		return choose(vertexIn, vertexOut)
	case stage == ir.Pixel:
		return choose(pixelIn, pixelOut)
	case stage == ir.Compute:
		return choose(computeIn, 0)
	case stage == ir.Geometry && v.Rate.IsArrayed():
		return geometryVertexIn
	case stage == ir.Geometry:
		return choose(geometryIn, geometryOut)
	case stage == ir.Hull && v.Rate == ir.PerOutputPoint:
		return controlPointOut
	case v.Rate.IsArrayed():
		return controlPointIn
	case stage == ir.Domain:
		return choose(domainIn, vertexOut)
	case v.Rate == ir.PerPatch:
		return choose(patchIn, patchOut)
	}
	return choose(hullIn, controlPointOut)
}

// valueRule is what a system value's type must be.
type valueRule uint8

const (
	anyValue valueRule = iota
	float4Value
	floatValues
	oneFloat
	oneUint
	oneInt  // signed or not
	intsXYZ // up to three
	floatsXYZ
)

// system is a row of the table of system values.
type system struct {
	name string
	// at is where the system interprets it, and plainAt where it is a name like any other.
	at, plainAt point
	rule        valueRule
	value       sm4info.SystemValue
	// file is set for one that has a register of its own, which a signature lists only at listedAt.
	file      ir.RegisterFile
	listedAt  point
	lastIndex int
	model     int
}

const (
	lastTarget    = 7
	anyIndex      = 1 << 30
	notRasterized = vertexIn | patchData
)

var systems = [...]system{
	{name: "SV_Position", at: vertexData, plainAt: notRasterized, rule: float4Value, value: sm4info.SystemPosition},
	{name: "SV_ClipDistance", at: vertexData, plainAt: notRasterized, rule: floatValues, value: sm4info.SystemClipDistance, lastIndex: 1},
	{name: "SV_CullDistance", at: vertexData, plainAt: notRasterized, rule: floatValues, value: sm4info.SystemCullDistance, lastIndex: 1},
	{name: "SV_RenderTargetArrayIndex", at: vertexData, plainAt: notRasterized, rule: oneUint, value: sm4info.SystemRenderTargetIndex},
	{name: "SV_ViewportArrayIndex", at: vertexData, plainAt: notRasterized, rule: oneUint, value: sm4info.SystemViewportIndex},
	{name: "SV_VertexID", at: vertexIn, rule: oneUint, value: sm4info.SystemVertexID},
	{name: "SV_InstanceID", at: vertexIn, plainAt: vertexData, rule: oneUint, value: sm4info.SystemInstanceID},
	{name: "SV_PrimitiveID", at: pixelIn | geometryOut, rule: oneUint, value: sm4info.SystemPrimitiveID},
	{name: "SV_PrimitiveID", at: geometryIn | hullIn | patchIn | domainIn | controlPointIn, rule: oneInt, value: sm4info.SystemPrimitiveID,
		file: ir.SM4PrimitiveID, listedAt: geometryIn},
	{name: "SV_IsFrontFace", at: pixelIn | geometryOut, rule: oneUint, value: sm4info.SystemIsFrontFace},
	{name: "SV_SampleIndex", at: pixelIn, rule: oneUint, value: sm4info.SystemSampleIndex, model: 41},
	{name: "SV_Coverage", at: pixelIn, rule: oneInt, file: ir.SM4InputCoverage, model: 50},
	{name: "SV_InnerCoverage", at: pixelIn, rule: oneInt, file: ir.SM4InnerCoverage, model: 50},
	{name: "SV_Target", at: pixelOut, lastIndex: lastTarget},
	{name: "SV_Coverage", at: pixelOut, rule: oneUint, file: ir.SM4OutputCoverage, listedAt: pixelOut, model: 41},
	{name: "SV_Depth", at: pixelOut, rule: oneFloat, file: ir.SM4Depth, listedAt: pixelOut},
	{name: "SV_DepthGreaterEqual", at: pixelOut, rule: oneFloat, file: ir.SM4DepthGE, listedAt: pixelOut, model: 50},
	{name: "SV_DepthLessEqual", at: pixelOut, rule: oneFloat, file: ir.SM4DepthLE, listedAt: pixelOut, model: 50},
	{name: "SV_StencilRef", at: pixelOut, rule: oneUint, file: ir.SM4StencilRef, listedAt: pixelOut, model: 50},
	{name: "SV_GSInstanceID", at: geometryIn, rule: oneInt, file: ir.SM4GSInstanceID},
	{name: "SV_OutputControlPointID", at: hullIn | controlPointIn, rule: oneInt, file: ir.SM4OutputPointID},
	{name: "SV_DomainLocation", at: domainIn, rule: floatsXYZ, file: ir.SM4DomainPoint},
	{name: edgeFactors, at: patchData, rule: oneFloat, lastIndex: anyIndex},
	{name: insideFactors, at: patchData, rule: oneFloat, lastIndex: anyIndex},
	{name: "SV_DispatchThreadID", at: computeIn, rule: intsXYZ, file: ir.SM4ThreadID},
	{name: "SV_GroupID", at: computeIn, rule: intsXYZ, file: ir.SM4GroupID},
	{name: "SV_GroupThreadID", at: computeIn, rule: intsXYZ, file: ir.SM4ThreadInGroup},
	{name: "SV_GroupIndex", at: computeIn, rule: oneInt, file: ir.SM4ThreadIndex},
}

const (
	edgeFactors   = "SV_TessFactor"
	insideFactors = "SV_InsideTessFactor"
)

// plain stands for every semantic that the system does not interpret.
var plain = system{lastIndex: anyIndex}

// lookUp finds what a semantic means at a point. It is nil where the semantic is invalid.
func lookUp(name string, at point, model int) *system {
	if len(name) < len("SV_") || !strings.EqualFold(name[:len("SV_")], "SV_") {
		if at&takesAnyName == 0 {
			return nil
		}
		return &plain
	}
	for i := range systems {
		switch s := &systems[i]; {
		case !strings.EqualFold(s.name, name):
		case s.at&at != 0 && model >= s.model:
			return s
		case s.plainAt&at != 0:
			return &plain
		}
	}
	return nil
}

// legacyNames are the Direct3D 9 semantics that -Gec translates.
var legacyNames = [...]struct {
	old, name string
	at        point
}{
	{"POSITION", "SV_Position", vertexData},
	{"VPOS", "SV_Position", pixelIn},
	{"VFACE", "SV_IsFrontFace", pixelIn},
	{"COLOR", "SV_Target", pixelOut},
	{"DEPTH", "SV_Depth", pixelOut},
}

func modernName(x ir.Varying, at point) string {
	for _, l := range legacyNames {
		if l.at&at != 0 && strings.EqualFold(l.old, x.Semantic) && (x.Index == 0 || at == pixelOut) {
			return l.name
		}
	}
	return x.Semantic
}

// tessellation gives each domain's factors: how many, and the first one's names.
var tessellation = [...]struct{ edges, inside factors }{
	ir.Isoline:    {edges: factors{2, sm4info.SystemLineDensity, ir.NameLineDensity}},
	ir.TriDomain:  {factors{3, sm4info.SystemTriEdge, ir.NameTriEdge}, factors{1, sm4info.SystemTriInside, ir.NameTriInside}},
	ir.QuadDomain: {factors{4, sm4info.SystemQuadEdge, ir.NameQuadEdge}, factors{2, sm4info.SystemQuadInside, ir.NameQuadInside}},
}

type factors struct {
	count int
	value sm4info.SystemValue
	name  ir.SM4Name
}

func (f factors) at(index int) (sm4info.SystemValue, ir.SM4Name) {
	if f.value == sm4info.SystemLineDensity && index == 1 {
		return sm4info.SystemLineDetail, ir.NameLineDetail
	}
	return f.value, f.name + ir.SM4Name(index)
}
