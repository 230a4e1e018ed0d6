package states

import "github.com/hlslpipe/hlslpipe/ir"

const (
	renderTargets = 8
	// statesOfDirect3D11 counts the last rows, which Direct3D 10 lacks.
	statesOfDirect3D11 = 3
)

var direct3D11 = [...]State{
	{Name: "RasterizerState", Object: ir.RasterizerState},
	{Name: "DepthStencilState", Object: ir.DepthStencilState},
	{Name: "BlendState", Object: ir.BlendState},
	{Name: "RenderTargetView", Object: ir.RenderTargetView, Indices: renderTargets},
	{Name: "DepthStencilView", Object: ir.DepthStencilView},
	{Name: "GenerateMips", Object: ir.UntypedTexture},
	{Name: "VertexShader", Object: ir.VertexShader},
	{Name: "PixelShader", Object: ir.PixelShader},
	{Name: "GeometryShader", Object: ir.GeometryShader},
	{Name: "DS_StencilRef", Scalar: ir.U32},
	{Name: "AB_BlendFactor", Scalar: ir.F32, Shape: Vector},
	{Name: "AB_SampleMask", Scalar: ir.U32},

	{Name: "FillMode", Block: ir.RasterizerState, Scalar: ir.U32, Values: fills},
	{Name: "CullMode", Block: ir.RasterizerState, Scalar: ir.U32, Values: culls},
	{Name: "FrontCounterClockwise", Block: ir.RasterizerState, Scalar: ir.Bool, Values: booleans},
	{Name: "DepthBias", Block: ir.RasterizerState, Scalar: ir.U32},
	{Name: "DepthBiasClamp", Block: ir.RasterizerState, Scalar: ir.F32},
	{Name: "SlopeScaledDepthBias", Block: ir.RasterizerState, Scalar: ir.F32},
	{Name: "DepthClipEnable", Block: ir.RasterizerState, Scalar: ir.Bool, Values: booleans},
	{Name: "ScissorEnable", Block: ir.RasterizerState, Scalar: ir.Bool, Values: booleans},
	{Name: "MultisampleEnable", Block: ir.RasterizerState, Scalar: ir.Bool, Values: booleans},
	{Name: "AntialiasedLineEnable", Block: ir.RasterizerState, Scalar: ir.Bool, Values: booleans},

	{Name: "DepthEnable", Block: ir.DepthStencilState, Scalar: ir.Bool, Values: booleans},
	{Name: "DepthWriteMask", Block: ir.DepthStencilState, Scalar: ir.U32, Values: depthMasks},
	{Name: "DepthFunc", Block: ir.DepthStencilState, Scalar: ir.U32, Values: comparisons},
	{Name: "StencilEnable", Block: ir.DepthStencilState, Scalar: ir.Bool, Values: booleans},
	{Name: "StencilReadMask", Block: ir.DepthStencilState, Scalar: ir.U32},
	{Name: "StencilWriteMask", Block: ir.DepthStencilState, Scalar: ir.U32},
	{Name: "FrontFaceStencilFail", Block: ir.DepthStencilState, Scalar: ir.U32, Values: stencilOps},
	{Name: "FrontFaceStencilDepthFail", Block: ir.DepthStencilState, Scalar: ir.U32, Values: stencilOps},
	{Name: "FrontFaceStencilPass", Block: ir.DepthStencilState, Scalar: ir.U32, Values: stencilOps},
	{Name: "FrontFaceStencilFunc", Block: ir.DepthStencilState, Scalar: ir.U32, Values: comparisons},
	{Name: "BackFaceStencilFail", Block: ir.DepthStencilState, Scalar: ir.U32, Values: stencilOps},
	{Name: "BackFaceStencilDepthFail", Block: ir.DepthStencilState, Scalar: ir.U32, Values: stencilOps},
	{Name: "BackFaceStencilPass", Block: ir.DepthStencilState, Scalar: ir.U32, Values: stencilOps},
	{Name: "BackFaceStencilFunc", Block: ir.DepthStencilState, Scalar: ir.U32, Values: comparisons},

	{Name: "AlphaToCoverageEnable", Block: ir.BlendState, Scalar: ir.Bool, Values: booleans},
	{Name: "BlendEnable", Block: ir.BlendState, Scalar: ir.Bool, Indices: renderTargets, Values: booleans},
	{Name: "SrcBlend", Block: ir.BlendState, Scalar: ir.U32, Indices: renderTargets, PerTarget: true, Values: blends},
	{Name: "DestBlend", Block: ir.BlendState, Scalar: ir.U32, Indices: renderTargets, PerTarget: true, Values: blends},
	{Name: "BlendOp", Block: ir.BlendState, Scalar: ir.U32, Indices: renderTargets, PerTarget: true, Values: blendOps},
	{Name: "SrcBlendAlpha", Block: ir.BlendState, Scalar: ir.U32, Indices: renderTargets, PerTarget: true, Values: blends},
	{Name: "DestBlendAlpha", Block: ir.BlendState, Scalar: ir.U32, Indices: renderTargets, PerTarget: true, Values: blends},
	{Name: "BlendOpAlpha", Block: ir.BlendState, Scalar: ir.U32, Indices: renderTargets, PerTarget: true, Values: blendOps},
	{Name: "RenderTargetWriteMask", Block: ir.BlendState, Scalar: ir.U32, Indices: renderTargets},

	{Name: "Filter", Block: ir.Sampler, Scalar: ir.U32, Values: filters},
	{Name: "AddressU", Block: ir.Sampler, Scalar: ir.U32, Values: addresses},
	{Name: "AddressV", Block: ir.Sampler, Scalar: ir.U32, Values: addresses},
	{Name: "AddressW", Block: ir.Sampler, Scalar: ir.U32, Values: addresses},
	{Name: "MipLODBias", Block: ir.Sampler, Scalar: ir.F32},
	{Name: "MaxAnisotropy", Block: ir.Sampler, Scalar: ir.U32},
	{Name: "ComparisonFunc", Block: ir.Sampler, Scalar: ir.U32, Values: comparisons},
	{Name: "BorderColor", Block: ir.Sampler, Scalar: ir.F32, Shape: Vector},
	{Name: "MinLOD", Block: ir.Sampler, Scalar: ir.F32},
	{Name: "MaxLOD", Block: ir.Sampler, Scalar: ir.F32},
	{Name: "Texture", Block: ir.Sampler, Object: ir.UntypedTexture},

	{Name: "HullShader", Object: ir.HullShader},
	{Name: "DomainShader", Object: ir.DomainShader},
	{Name: "ComputeShader", Object: ir.ComputeShader},
}

var (
	fills       = []Value{{"WIREFRAME", 2}, {"SOLID", 3}}
	culls       = []Value{{"NONE", 1}, {"FRONT", 2}, {"BACK", 3}}
	depthMasks  = []Value{{"ZERO", 0}, {"ALL", 1}}
	comparisons = []Value{
		{"NEVER", 1}, {"LESS", 2}, {"EQUAL", 3}, {"LESS_EQUAL", 4}, {"GREATER", 5}, {"NOT_EQUAL", 6}, {"GREATER_EQUAL", 7},
		{"ALWAYS", 8},
	}
	stencilOps = []Value{{"KEEP", 1}, {"ZERO", 2}, {"REPLACE", 3}, {"INCR_SAT", 4}, {"DECR_SAT", 5}, {"INVERT", 6}, {"INCR", 7}, {"DECR", 8}}
	blends     = []Value{
		{"ZERO", 1}, {"ONE", 2}, {"SRC_COLOR", 3}, {"INV_SRC_COLOR", 4}, {"SRC_ALPHA", 5}, {"INV_SRC_ALPHA", 6},
		{"DEST_ALPHA", 7}, {"INV_DEST_ALPHA", 8}, {"DEST_COLOR", 9}, {"INV_DEST_COLOR", 10}, {"SRC_ALPHA_SAT", 11},
		{"BLEND_FACTOR", 14}, {"INV_BLEND_FACTOR", 15}, {"SRC1_COLOR", 16}, {"INV_SRC1_COLOR", 17}, {"SRC1_ALPHA", 18},
		{"INV_SRC1_ALPHA", 19},
	}
	blendOps  = []Value{{"ADD", 1}, {"SUBTRACT", 2}, {"REV_SUBTRACT", 3}, {"MIN", 4}, {"MAX", 5}}
	addresses = []Value{{"WRAP", 1}, {"MIRROR", 2}, {"CLAMP", 3}, {"BORDER", 4}, {"MIRROR_ONCE", 5}}
	filters   = []Value{
		{"MIN_MAG_MIP_POINT", 0x0}, {"MIN_MAG_POINT_MIP_LINEAR", 0x1}, {"MIN_POINT_MAG_LINEAR_MIP_POINT", 0x4},
		{"MIN_POINT_MAG_MIP_LINEAR", 0x5}, {"MIN_LINEAR_MAG_MIP_POINT", 0x10}, {"MIN_LINEAR_MAG_POINT_MIP_LINEAR", 0x11},
		{"MIN_MAG_LINEAR_MIP_POINT", 0x14}, {"MIN_MAG_MIP_LINEAR", 0x15}, {"ANISOTROPIC", 0x55},
		{"COMPARISON_MIN_MAG_MIP_POINT", 0x80}, {"COMPARISON_MIN_MAG_POINT_MIP_LINEAR", 0x81},
		{"COMPARISON_MIN_POINT_MAG_LINEAR_MIP_POINT", 0x84}, {"COMPARISON_MIN_POINT_MAG_MIP_LINEAR", 0x85},
		{"COMPARISON_MIN_LINEAR_MAG_MIP_POINT", 0x90}, {"COMPARISON_MIN_LINEAR_MAG_POINT_MIP_LINEAR", 0x91},
		{"COMPARISON_MIN_MAG_LINEAR_MIP_POINT", 0x94}, {"COMPARISON_MIN_MAG_MIP_LINEAR", 0x95},
		{"COMPARISON_ANISOTROPIC", 0xd5}, {"TEXT_1BIT", 0x80000000},
	}
)
