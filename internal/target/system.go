package target

import (
	"cmp"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// SystemValue is what a semantic that starts with SV_ stands for.
type SystemValue uint8

// The system values.
const (
	NoSystemValue SystemValue = iota
	Position
	ClipDistance
	CullDistance
	RenderTargetArrayIndex
	ViewportArrayIndex
	VertexID
	InstanceID
	PrimitiveID
	IsFrontFace
	SampleIndex
	Coverage
	InnerCoverage
	RenderTarget
	Depth
	DepthGreaterEqual
	DepthLessEqual
	StencilRef
	GSInstanceID
	OutputControlPointID
	DomainLocation
	TessFactor
	InsideTessFactor
	DispatchThreadID
	GroupID
	GroupThreadID
	GroupIndex
	// UnknownSystemValue is any other name that starts with SV_.
	UnknownSystemValue
)

// Points is a set of the places where a shader meets the pipeline.
type Points uint16

// The points.
const (
	VertexIn  Points = 1 << iota
	VertexOut        // of a vertex or domain shader
	PixelIn
	PixelOut
	GeometryVertexIn
	GeometryIn
	GeometryOut
	ControlPointIn // of a hull or domain shader
	ControlPointOut
	HullIn
	PatchIn
	PatchOut
	DomainIn
	ComputeIn

	ControlPoints = ControlPointIn | ControlPointOut
	PatchData     = PatchOut | DomainIn
	// VertexData is what travels from stage to stage with each vertex.
	VertexData    = VertexOut | PixelIn | GeometryVertexIn | GeometryOut | ControlPoints
	notRasterized = VertexIn | PatchData
)

// SystemType is what the type of a system value must be.
type SystemType struct {
	Scalars            ir.ScalarSet
	MinLanes, MaxLanes int
	// Text says it for a message.
	Text string
}

var (
	float4    = &SystemType{ir.Singles, 4, 4, "float32 and mask must be xyzw"}
	floats    = &SystemType{ir.Singles, 1, 4, "float32"}
	oneFloat  = &SystemType{ir.Singles, 1, 1, "a scalar float32"}
	oneUint   = &SystemType{ir.Unsigned, 1, 1, "a scalar uint"}
	oneInt    = &SystemType{ir.Ints, 1, 1, "a scalar integer"}
	intsXYZ   = &SystemType{ir.Ints, 1, 3, "up to three integers"}
	floatsXYZ = &SystemType{ir.Singles, 1, 3, "up to three floats"}
)

// System is what a system value is at some points. A value that differs between points has several.
type System struct {
	Value SystemValue
	name  string
	// At is where the pipeline interprets it, and plainAt where it is a name like any other.
	At, plainAt Points
	// Type is nil where any will do.
	Type *SystemType
	// Code is what a signature records.
	Code sm4info.SystemValue
	// File is set for one that has a register of its own, which a signature lists only at ListedAt.
	File      ir.RegisterFile
	ListedAt  Points
	LastIndex int
	since     int // the first shader model, times ten
}

const anyIndex = 1 << 30

var systems = [...]System{
	{Value: Position, name: "SV_Position", At: VertexData, plainAt: notRasterized, Type: float4,
		Code: sm4info.SystemPosition},
	{Value: ClipDistance, name: "SV_ClipDistance", At: VertexData, plainAt: notRasterized, Type: floats,
		Code: sm4info.SystemClipDistance, LastIndex: 1},
	{Value: CullDistance, name: "SV_CullDistance", At: VertexData, plainAt: notRasterized, Type: floats,
		Code: sm4info.SystemCullDistance, LastIndex: 1},
	{Value: RenderTargetArrayIndex, name: "SV_RenderTargetArrayIndex", At: VertexData, plainAt: notRasterized,
		Type: oneUint, Code: sm4info.SystemRenderTargetIndex},
	{Value: ViewportArrayIndex, name: "SV_ViewportArrayIndex", At: VertexData, plainAt: notRasterized, Type: oneUint,
		Code: sm4info.SystemViewportIndex},
	{Value: VertexID, name: "SV_VertexID", At: VertexIn, Type: oneUint, Code: sm4info.SystemVertexID},
	{Value: InstanceID, name: "SV_InstanceID", At: VertexIn, plainAt: VertexData, Type: oneUint,
		Code: sm4info.SystemInstanceID},
	{Value: PrimitiveID, name: "SV_PrimitiveID", At: PixelIn | GeometryOut, Type: oneUint,
		Code: sm4info.SystemPrimitiveID},
	{Value: PrimitiveID, name: "SV_PrimitiveID", At: GeometryIn | HullIn | PatchIn | DomainIn | ControlPointIn,
		Type: oneInt, Code: sm4info.SystemPrimitiveID, File: ir.SM4PrimitiveID, ListedAt: GeometryIn},
	{Value: IsFrontFace, name: "SV_IsFrontFace", At: PixelIn | GeometryOut, Type: oneUint,
		Code: sm4info.SystemIsFrontFace},
	{Value: SampleIndex, name: "SV_SampleIndex", At: PixelIn, Type: oneUint, Code: sm4info.SystemSampleIndex,
		since: 41},
	{Value: Coverage, name: "SV_Coverage", At: PixelIn, Type: oneInt, File: ir.SM4InputCoverage, since: 50},
	{Value: InnerCoverage, name: "SV_InnerCoverage", At: PixelIn, Type: oneInt, File: ir.SM4InnerCoverage, since: 50},
	{Value: RenderTarget, name: "SV_Target", At: PixelOut, LastIndex: SM4RenderTargets - 1},
	{Value: Coverage, name: "SV_Coverage", At: PixelOut, Type: oneUint, File: ir.SM4OutputCoverage,
		ListedAt: PixelOut, since: 41},
	{Value: Depth, name: "SV_Depth", At: PixelOut, Type: oneFloat, File: ir.SM4Depth, ListedAt: PixelOut},
	{Value: DepthGreaterEqual, name: "SV_DepthGreaterEqual", At: PixelOut, Type: oneFloat, File: ir.SM4DepthGE,
		ListedAt: PixelOut, since: 50},
	{Value: DepthLessEqual, name: "SV_DepthLessEqual", At: PixelOut, Type: oneFloat, File: ir.SM4DepthLE,
		ListedAt: PixelOut, since: 50},
	{Value: StencilRef, name: "SV_StencilRef", At: PixelOut, Type: oneUint, File: ir.SM4StencilRef,
		ListedAt: PixelOut, since: 50},
	{Value: GSInstanceID, name: "SV_GSInstanceID", At: GeometryIn, Type: oneInt, File: ir.SM4GSInstanceID},
	{Value: OutputControlPointID, name: "SV_OutputControlPointID", At: HullIn | ControlPointIn, Type: oneInt,
		File: ir.SM4OutputPointID},
	{Value: DomainLocation, name: "SV_DomainLocation", At: DomainIn, Type: floatsXYZ, File: ir.SM4DomainPoint},
	{Value: TessFactor, name: "SV_TessFactor", At: PatchData, Type: oneFloat, LastIndex: anyIndex},
	{Value: InsideTessFactor, name: "SV_InsideTessFactor", At: PatchData, Type: oneFloat, LastIndex: anyIndex},
	{Value: DispatchThreadID, name: "SV_DispatchThreadID", At: ComputeIn, Type: intsXYZ, File: ir.SM4ThreadID},
	{Value: GroupID, name: "SV_GroupID", At: ComputeIn, Type: intsXYZ, File: ir.SM4GroupID},
	{Value: GroupThreadID, name: "SV_GroupThreadID", At: ComputeIn, Type: intsXYZ, File: ir.SM4ThreadInGroup},
	{Value: GroupIndex, name: "SV_GroupIndex", At: ComputeIn, Type: oneInt, File: ir.SM4ThreadIndex},
}

// Plain stands for every semantic that the pipeline does not interpret.
var Plain = System{LastIndex: anyIndex}

// legacyNames are Direct3D 9's names for system values.
var legacyNames = [...]struct {
	name  string
	value SystemValue
	at    Points
}{
	{"POSITION", Position, VertexData},
	{"VPOS", Position, PixelIn},
	{"VFACE", IsFrontFace, PixelIn},
	{"COLOR", RenderTarget, PixelOut},
	{"DEPTH", Depth, PixelOut},
}

// String returns the semantic as Microsoft spells it.
func (v SystemValue) String() string {
	for i := range systems {
		if systems[i].Value == v {
			return systems[i].name
		}
	}
	return ""
}

// SystemValueOf returns what a semantic without its index names, in any letter case.
func SystemValueOf(semantic string) SystemValue {
	const prefix = "SV_"
	if len(semantic) < len(prefix) || !strings.EqualFold(semantic[:len(prefix)], prefix) {
		return NoSystemValue
	}
	for i := range systems {
		if strings.EqualFold(systems[i].name, semantic) {
			return systems[i].Value
		}
	}
	return UnknownSystemValue
}

// LegacyValue returns what a semantic of Direct3D 9 names at a point. Only a pixel shader's outputs have indices.
func LegacyValue(semantic string, index int, at Points) SystemValue {
	for _, l := range legacyNames {
		if l.at&at != 0 && strings.EqualFold(l.name, semantic) && (index == 0 || at == PixelOut) {
			return l.value
		}
	}
	return NoSystemValue
}

// PixelOutput returns what an output of a pixel shader is, by either generation's name.
func PixelOutput(semantic string) SystemValue {
	return cmp.Or(SystemValueOf(semantic), LegacyValue(semantic, 0, PixelOut))
}

// SystemAt finds what a semantic means at a point of a profile. It is nil where the semantic is invalid.
func SystemAt(semantic string, at Points, t ir.Target) *System {
	value := SystemValueOf(semantic)
	if value == NoSystemValue && at&(VertexIn|VertexData|PatchData) != 0 {
		return &Plain
	}
	for i := range systems {
		switch s := &systems[i]; {
		case s.Value != value:
		case s.At&at != 0 && t.Model() >= s.since:
			return s
		case s.plainAt&at != 0:
			return &Plain
		}
	}
	return nil
}

// SystemIn returns the system value that has a register file to itself, or nil.
func SystemIn(file ir.RegisterFile) *System {
	for i := range systems {
		if systems[i].File == file {
			return &systems[i]
		}
	}
	return nil
}
