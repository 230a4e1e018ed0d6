package states

import "github.com/hlslpipe/hlslpipe/ir"

const (
	stages    = 8
	unlimited = 1 << 30
)

// Samplers is the [State.Indices] of a sampler's states. The samplers of vertex shaders start at 257.
const Samplers = 261

var direct3D9 = [...]State{
	{Name: "ZEnable", Scalar: ir.I32, Values: depthBuffers},
	{Name: "FillMode", Scalar: ir.I32, Values: fills9},
	{Name: "ShadeMode", Scalar: ir.I32, Values: shades},
	{Name: "ZWriteEnable", Scalar: ir.I32, Values: booleans},
	{Name: "AlphaTestEnable", Scalar: ir.I32, Values: booleans},
	{Name: "LastPixel", Scalar: ir.I32, Values: booleans},
	{Name: "SrcBlend", Scalar: ir.I32, Values: blends9},
	{Name: "DestBlend", Scalar: ir.I32, Values: blends9},
	{Name: "CullMode", Scalar: ir.I32, Values: culls9},
	{Name: "ZFunc", Scalar: ir.I32, Values: comparisons9},
	{Name: "AlphaRef", Scalar: ir.I32},
	{Name: "AlphaFunc", Scalar: ir.I32, Values: comparisons9},
	{Name: "DitherEnable", Scalar: ir.I32, Values: booleans},
	{Name: "AlphaBlendEnable", Scalar: ir.I32, Values: booleans},
	{Name: "FogEnable", Scalar: ir.I32, Values: booleans},
	{Name: "SpecularEnable", Scalar: ir.I32, Values: booleans},
	{Name: "FogColor", Scalar: ir.I32},
	{Name: "FogTableMode", Scalar: ir.I32, Values: fogs},
	{Name: "FogStart", Scalar: ir.F32},
	{Name: "FogEnd", Scalar: ir.F32},
	{Name: "FogDensity", Scalar: ir.F32},
	{Name: "RangeFogEnable", Scalar: ir.I32, Values: booleans},
	{Name: "StencilEnable", Scalar: ir.I32, Values: booleans},
	{Name: "StencilFail", Scalar: ir.I32, Values: stencilOps9},
	{Name: "StencilZFail", Scalar: ir.I32, Values: stencilOps9},
	{Name: "StencilPass", Scalar: ir.I32, Values: stencilOps9},
	{Name: "StencilFunc", Scalar: ir.I32, Values: comparisons9},
	{Name: "StencilRef", Scalar: ir.I32},
	{Name: "StencilMask", Scalar: ir.I32},
	{Name: "StencilWriteMask", Scalar: ir.I32},
	{Name: "TextureFactor", Scalar: ir.I32},
	{Name: "Wrap0", Scalar: ir.I32, Values: wraps},
	{Name: "Wrap1", Scalar: ir.I32, Values: wraps},
	{Name: "Wrap2", Scalar: ir.I32, Values: wraps},
	{Name: "Wrap3", Scalar: ir.I32, Values: wraps},
	{Name: "Wrap4", Scalar: ir.I32, Values: wraps},
	{Name: "Wrap5", Scalar: ir.I32, Values: wraps},
	{Name: "Wrap6", Scalar: ir.I32, Values: wraps},
	{Name: "Wrap7", Scalar: ir.I32, Values: wraps},
	{Name: "Wrap8", Scalar: ir.I32, Values: wraps},
	{Name: "Wrap9", Scalar: ir.I32, Values: wraps},
	{Name: "Wrap10", Scalar: ir.I32, Values: wraps},
	{Name: "Wrap11", Scalar: ir.I32, Values: wraps},
	{Name: "Wrap12", Scalar: ir.I32, Values: wraps},
	{Name: "Wrap13", Scalar: ir.I32, Values: wraps},
	{Name: "Wrap14", Scalar: ir.I32, Values: wraps},
	{Name: "Wrap15", Scalar: ir.I32, Values: wraps},
	{Name: "Clipping", Scalar: ir.I32, Values: booleans},
	{Name: "Lighting", Scalar: ir.I32, Values: booleans},
	{Name: "Ambient", Scalar: ir.I32},
	{Name: "FogVertexMode", Scalar: ir.I32, Values: fogs},
	{Name: "ColorVertex", Scalar: ir.I32, Values: booleans},
	{Name: "LocalViewer", Scalar: ir.I32, Values: booleans},
	{Name: "NormalizeNormals", Scalar: ir.I32, Values: booleans},
	{Name: "DiffuseMaterialSource", Scalar: ir.I32, Values: colorSources},
	{Name: "SpecularMaterialSource", Scalar: ir.I32, Values: colorSources},
	{Name: "AmbientMaterialSource", Scalar: ir.I32, Values: colorSources},
	{Name: "EmissiveMaterialSource", Scalar: ir.I32, Values: colorSources},
	{Name: "VertexBlend", Scalar: ir.I32, Values: vertexBlends},
	{Name: "ClipPlaneEnable", Scalar: ir.I32, Values: clipPlanes},
	{Name: "PointSize", Scalar: ir.F32},
	{Name: "PointSize_Min", Scalar: ir.F32},
	{Name: "PointSize_Max", Scalar: ir.F32},
	{Name: "PointSpriteEnable", Scalar: ir.I32, Values: booleans},
	{Name: "PointScaleEnable", Scalar: ir.I32, Values: booleans},
	{Name: "PointScale_A", Scalar: ir.F32},
	{Name: "PointScale_B", Scalar: ir.F32},
	{Name: "PointScale_C", Scalar: ir.F32},
	{Name: "MultiSampleAntialias", Scalar: ir.I32, Values: booleans},
	{Name: "MultiSampleMask", Scalar: ir.I32},
	{Name: "PatchEdgeStyle", Scalar: ir.I32, Values: patchEdges},
	{Name: "DebugMonitorToken", Scalar: ir.I32},
	{Name: "IndexedVertexBlendEnable", Scalar: ir.I32, Values: booleans},
	{Name: "ColorWriteEnable", Scalar: ir.I32, Values: channels},
	{Name: "TweenFactor", Scalar: ir.F32},
	{Name: "BlendOp", Scalar: ir.I32, Values: blendOps9},
	{Name: "PositionDegree", Scalar: ir.I32, Values: degrees},
	{Name: "NormalDegree", Scalar: ir.I32, Values: degrees},
	{Name: "ScissorTestEnable", Scalar: ir.I32, Values: booleans},
	{Name: "SlopeScaleDepthBias", Scalar: ir.F32},
	{Name: "AntialiasedLineEnable", Scalar: ir.I32, Values: booleans},
	{Name: "MinTessellationLevel", Scalar: ir.F32},
	{Name: "MaxTessellationLevel", Scalar: ir.F32},
	{Name: "AdaptiveTess_X", Scalar: ir.F32},
	{Name: "AdaptiveTess_Y", Scalar: ir.F32},
	{Name: "AdaptiveTess_Z", Scalar: ir.F32},
	{Name: "AdaptiveTess_W", Scalar: ir.F32},
	{Name: "EnableAdaptiveTessellation", Scalar: ir.I32, Values: booleans},
	{Name: "TwoSidedStencilMode", Scalar: ir.I32, Values: booleans},
	{Name: "CCW_StencilFail", Scalar: ir.I32, Values: stencilOps9},
	{Name: "CCW_StencilZFail", Scalar: ir.I32, Values: stencilOps9},
	{Name: "CCW_StencilPass", Scalar: ir.I32, Values: stencilOps9},
	{Name: "CCW_StencilFunc", Scalar: ir.I32, Values: comparisons9},
	{Name: "ColorWriteEnable1", Scalar: ir.I32, Values: channels},
	{Name: "ColorWriteEnable2", Scalar: ir.I32, Values: channels},
	{Name: "ColorWriteEnable3", Scalar: ir.I32, Values: channels},
	{Name: "BlendFactor", Scalar: ir.I32},
	{Name: "SRGBWriteEnable", Scalar: ir.I32, Values: booleans},
	{Name: "DepthBias", Scalar: ir.F32},
	{Name: "SeparateAlphaBlendEnable", Scalar: ir.I32, Values: booleans},
	{Name: "SrcBlendAlpha", Scalar: ir.I32, Values: alphaBlends9},
	{Name: "DestBlendAlpha", Scalar: ir.I32, Values: alphaBlends9},
	{Name: "BlendOpAlpha", Scalar: ir.I32, Values: blendOps9},

	{Name: "ColorOp", Scalar: ir.I32, Indices: stages, Values: textureOps},
	{Name: "ColorArg0", Scalar: ir.I32, Indices: stages, Values: textureArgs},
	{Name: "ColorArg1", Scalar: ir.I32, Indices: stages, Values: textureArgs},
	{Name: "ColorArg2", Scalar: ir.I32, Indices: stages, Values: textureArgs},
	{Name: "AlphaOp", Scalar: ir.I32, Indices: stages, Values: textureOps},
	{Name: "AlphaArg0", Scalar: ir.I32, Indices: stages, Values: textureArgs},
	{Name: "AlphaArg1", Scalar: ir.I32, Indices: stages, Values: textureArgs},
	{Name: "AlphaArg2", Scalar: ir.I32, Indices: stages, Values: textureArgs},
	{Name: "ResultArg", Scalar: ir.I32, Indices: stages, Values: textureArgs},
	{Name: "BumpEnvMat00", Scalar: ir.F32, Indices: stages},
	{Name: "BumpEnvMat01", Scalar: ir.F32, Indices: stages},
	{Name: "BumpEnvMat10", Scalar: ir.F32, Indices: stages},
	{Name: "BumpEnvMat11", Scalar: ir.F32, Indices: stages},
	{Name: "TexCoordIndex", Scalar: ir.I32, Indices: stages, Values: coordinateSources},
	{Name: "BumpEnvLScale", Scalar: ir.F32, Indices: stages},
	{Name: "BumpEnvLOffset", Scalar: ir.F32, Indices: stages},
	{Name: "TextureTransformFlags", Scalar: ir.I32, Indices: stages, Values: transformFlags},
	{Name: "Constant", Scalar: ir.I32, Indices: stages},

	{Name: "PatchSegments", Scalar: ir.F32},
	{Name: "FVF", Scalar: ir.I32, Values: vertexFormats},
	{Name: "ProjectionTransform", Scalar: ir.F32, Shape: Matrix},
	{Name: "ViewTransform", Scalar: ir.F32, Shape: Matrix},
	{Name: "WorldTransform", Scalar: ir.F32, Shape: Matrix, Indices: 256},
	{Name: "TextureTransform", Scalar: ir.F32, Shape: Matrix, Indices: stages},
	{Name: "MaterialDiffuse", Scalar: ir.F32, Shape: Vector},
	{Name: "MaterialAmbient", Scalar: ir.F32, Shape: Vector},
	{Name: "MaterialSpecular", Scalar: ir.F32, Shape: Vector},
	{Name: "MaterialEmissive", Scalar: ir.F32, Shape: Vector},
	{Name: "MaterialPower", Scalar: ir.F32},
	{Name: "LightType", Scalar: ir.I32, Indices: unlimited, Values: lights},
	{Name: "LightDiffuse", Scalar: ir.F32, Shape: Vector, Indices: unlimited},
	{Name: "LightSpecular", Scalar: ir.F32, Shape: Vector, Indices: unlimited},
	{Name: "LightAmbient", Scalar: ir.F32, Shape: Vector, Indices: unlimited},
	{Name: "LightPosition", Scalar: ir.F32, Shape: Vector, Indices: unlimited},
	{Name: "LightDirection", Scalar: ir.F32, Shape: Vector, Indices: unlimited},
	{Name: "LightRange", Scalar: ir.F32, Indices: unlimited},
	{Name: "LightFalloff", Scalar: ir.F32, Indices: unlimited},
	{Name: "LightAttenuation0", Scalar: ir.F32, Indices: unlimited},
	{Name: "LightAttenuation1", Scalar: ir.F32, Indices: unlimited},
	{Name: "LightAttenuation2", Scalar: ir.F32, Indices: unlimited},
	{Name: "LightTheta", Scalar: ir.F32, Indices: unlimited},
	{Name: "LightPhi", Scalar: ir.F32, Indices: unlimited},
	{Name: "LightEnable", Scalar: ir.I32, Indices: unlimited, Values: booleans},

	{Name: "VertexShader", Object: ir.VertexShader},
	{Name: "PixelShader", Object: ir.PixelShader},
	{Name: "VertexShaderConstantF", Scalar: ir.F32, Shape: Registers, Indices: unlimited},
	{Name: "VertexShaderConstantB", Scalar: ir.Bool, Shape: Registers, Indices: unlimited, Values: booleans},
	{Name: "VertexShaderConstantI", Scalar: ir.I32, Shape: Registers, Indices: unlimited},
	{Name: "VertexShaderConstant", Scalar: ir.F32, Shape: Registers, Indices: unlimited},
	{Name: "VertexShaderConstant1", Scalar: ir.F32, Shape: Registers, Indices: unlimited},
	{Name: "VertexShaderConstant2", Scalar: ir.F32, Shape: Registers, Indices: unlimited},
	{Name: "VertexShaderConstant3", Scalar: ir.F32, Shape: Registers, Indices: unlimited},
	{Name: "VertexShaderConstant4", Scalar: ir.F32, Shape: Registers, Indices: unlimited},
	{Name: "PixelShaderConstantF", Scalar: ir.F32, Shape: Registers, Indices: unlimited},
	{Name: "PixelShaderConstantB", Scalar: ir.Bool, Shape: Registers, Indices: unlimited, Values: booleans},
	{Name: "PixelShaderConstantI", Scalar: ir.I32, Shape: Registers, Indices: unlimited},
	{Name: "PixelShaderConstant", Scalar: ir.F32, Shape: Registers, Indices: unlimited},
	{Name: "PixelShaderConstant1", Scalar: ir.F32, Shape: Registers, Indices: unlimited},
	{Name: "PixelShaderConstant2", Scalar: ir.F32, Shape: Registers, Indices: unlimited},
	{Name: "PixelShaderConstant3", Scalar: ir.F32, Shape: Registers, Indices: unlimited},
	{Name: "PixelShaderConstant4", Scalar: ir.F32, Shape: Registers, Indices: unlimited},

	// A pass assigns these too, by index.
	{Name: "Texture", Block: ir.Sampler, Object: ir.UntypedTexture, Indices: Samplers},
	{Name: "AddressU", Block: ir.Sampler, Scalar: ir.I32, Indices: Samplers, Values: addresses9},
	{Name: "AddressV", Block: ir.Sampler, Scalar: ir.I32, Indices: Samplers, Values: addresses9},
	{Name: "AddressW", Block: ir.Sampler, Scalar: ir.I32, Indices: Samplers, Values: addresses9},
	{Name: "BorderColor", Block: ir.Sampler, Scalar: ir.I32, Indices: Samplers},
	{Name: "MagFilter", Block: ir.Sampler, Scalar: ir.I32, Indices: Samplers, Values: filters9},
	{Name: "MinFilter", Block: ir.Sampler, Scalar: ir.I32, Indices: Samplers, Values: filters9},
	{Name: "MipFilter", Block: ir.Sampler, Scalar: ir.I32, Indices: Samplers, Values: filters9},
	{Name: "MipMapLodBias", Block: ir.Sampler, Scalar: ir.F32, Indices: Samplers},
	{Name: "MaxMipLevel", Block: ir.Sampler, Scalar: ir.I32, Indices: Samplers},
	{Name: "MaxAnisotropy", Block: ir.Sampler, Scalar: ir.I32, Indices: Samplers},
	{Name: "SRGBTexture", Block: ir.Sampler, Scalar: ir.I32, Indices: Samplers, Values: booleans},
	{Name: "ElementIndex", Block: ir.Sampler, Scalar: ir.I32, Indices: Samplers},
	{Name: "DMapOffset", Block: ir.Sampler, Scalar: ir.I32, Indices: Samplers},

	{Name: "Sampler", Object: ir.Sampler, Indices: Samplers},
}

var (
	depthBuffers = []Value{{"FALSE", 0}, {"TRUE", 1}, {"USEW", 2}}
	fills9       = []Value{{"POINT", 1}, {"WIREFRAME", 2}, {"SOLID", 3}}
	shades       = []Value{{"FLAT", 1}, {"GOURAUD", 2}, {"PHONG", 3}}
	blends9      = []Value{
		{"ZERO", 1}, {"ONE", 2}, {"SRCCOLOR", 3}, {"INVSRCCOLOR", 4}, {"SRCALPHA", 5}, {"INVSRCALPHA", 6}, {"DESTALPHA", 7},
		{"INVDESTALPHA", 8}, {"DESTCOLOR", 9}, {"INVDESTCOLOR", 10}, {"SRCALPHASAT", 11}, {"BOTHSRCALPHA", 12},
		{"BOTHINVSRCALPHA", 13}, {"BLENDFACTOR", 14}, {"INVBLENDFACTOR", 15},
	}
	alphaBlends9 = []Value{
		{"ZERO", 1}, {"ONE", 2}, {"SRCALPHA", 5}, {"INVSRCALPHA", 6}, {"DESTALPHA", 7}, {"INVDESTALPHA", 8},
		{"SRCALPHASAT", 11}, {"BLENDFACTOR", 14}, {"INVBLENDFACTOR", 15},
	}
	culls9       = []Value{{"NONE", 1}, {"CW", 2}, {"CCW", 3}}
	comparisons9 = []Value{
		{"NEVER", 1}, {"LESS", 2}, {"EQUAL", 3}, {"LESSEQUAL", 4}, {"GREATER", 5}, {"NOTEQUAL", 6}, {"GREATEREQUAL", 7},
		{"ALWAYS", 8},
	}
	fogs         = []Value{{"NONE", 0}, {"EXP", 1}, {"EXP2", 2}, {"LINEAR", 3}}
	stencilOps9  = []Value{{"KEEP", 1}, {"ZERO", 2}, {"REPLACE", 3}, {"INCRSAT", 4}, {"DECRSAT", 5}, {"INVERT", 6}, {"INCR", 7}, {"DECR", 8}}
	wraps        = []Value{{"COORD0", 1}, {"COORD1", 2}, {"COORD2", 4}, {"COORD3", 8}, {"U", 1}, {"V", 2}, {"W", 4}}
	colorSources = []Value{{"MATERIAL", 0}, {"COLOR1", 1}, {"COLOR2", 2}}
	vertexBlends = []Value{{"DISABLE", 0}, {"1WEIGHTS", 1}, {"2WEIGHTS", 2}, {"3WEIGHTS", 3}, {"TWEENING", 255}, {"0WEIGHTS", 256}}
	clipPlanes   = []Value{{"CLIPPLANE0", 1}, {"CLIPPLANE1", 2}, {"CLIPPLANE2", 4}, {"CLIPPLANE3", 8}, {"CLIPPLANE4", 16}, {"CLIPPLANE5", 32}}
	patchEdges   = []Value{{"DISCRETE", 0}, {"CONTINUOUS", 1}}
	channels     = []Value{{"RED", 1}, {"GREEN", 2}, {"BLUE", 4}, {"ALPHA", 8}}
	blendOps9    = []Value{{"ADD", 1}, {"SUBTRACT", 2}, {"REVSUBTRACT", 3}, {"MIN", 4}, {"MAX", 5}}
	degrees      = []Value{{"LINEAR", 1}, {"QUADRATIC", 2}, {"CUBIC", 3}, {"QUINTIC", 5}}
	textureOps   = []Value{
		{"DISABLE", 1}, {"SELECTARG1", 2}, {"SELECTARG2", 3}, {"MODULATE", 4}, {"MODULATE2X", 5}, {"MODULATE4X", 6},
		{"ADD", 7}, {"ADDSIGNED", 8}, {"ADDSIGNED2X", 9}, {"SUBTRACT", 10}, {"ADDSMOOTH", 11}, {"BLENDDIFFUSEALPHA", 12},
		{"BLENDTEXTUREALPHA", 13}, {"BLENDFACTORALPHA", 14}, {"BLENDTEXTUREALPHAPM", 15}, {"BLENDCURRENTALPHA", 16},
		{"PREMODULATE", 17}, {"MODULATEALPHA_ADDCOLOR", 18}, {"MODULATECOLOR_ADDALPHA", 19},
		{"MODULATEINVALPHA_ADDCOLOR", 20}, {"MODULATEINVCOLOR_ADDALPHA", 21}, {"BUMPENVMAP", 22},
		{"BUMPENVMAPLUMINANCE", 23}, {"DOTPRODUCT3", 24}, {"MULTIPLYADD", 25}, {"LERP", 26},
	}
	textureArgs = []Value{
		{"DIFFUSE", 0}, {"CURRENT", 1}, {"TEXTURE", 2}, {"TFACTOR", 3}, {"SPECULAR", 4}, {"TEMP", 5}, {"CONSTANT", 6},
		{"COMPLEMENT", 0x10}, {"ALPHAREPLICATE", 0x20},
	}
	coordinateSources = []Value{
		{"PASSTHRU", 0}, {"CAMERASPACENORMAL", 0x10000}, {"CAMERASPACEPOSITION", 0x20000},
		{"CAMERASPACEREFLECTIONVECTOR", 0x30000}, {"SPHEREMAP", 0x40000},
	}
	transformFlags = []Value{{"DISABLE", 0}, {"COUNT1", 1}, {"COUNT2", 2}, {"COUNT3", 3}, {"COUNT4", 4}, {"PROJECTED", 0x100}}
	lights         = []Value{{"POINT", 1}, {"SPOT", 2}, {"DIRECTIONAL", 3}}
	addresses9     = []Value{{"WRAP", 1}, {"MIRROR", 2}, {"CLAMP", 3}, {"BORDER", 4}, {"MIRRORONCE", 5}}
	filters9       = []Value{{"NONE", 0}, {"POINT", 1}, {"LINEAR", 2}, {"ANISOTROPIC", 3}, {"PYRAMIDALQUAD", 6}, {"GAUSSIANQUAD", 7}}
	vertexFormats  = []Value{
		{"XYZ", 0x2}, {"XYZRHW", 0x4}, {"XYZB1", 0x6}, {"XYZB2", 0x8}, {"XYZB3", 0xa}, {"XYZB4", 0xc}, {"XYZB5", 0xe},
		{"XYZW", 0x4002}, {"NORMAL", 0x10}, {"PSIZE", 0x20}, {"DIFFUSE", 0x40}, {"SPECULAR", 0x80},
		{"LASTBETA_UBYTE4", 0x1000}, {"LASTBETA_D3DCOLOR", 0x8000}, {"TEX0", 0x0}, {"TEX1", 0x100}, {"TEX2", 0x200},
		{"TEX3", 0x300}, {"TEX4", 0x400}, {"TEX5", 0x500}, {"TEX6", 0x600}, {"TEX7", 0x700}, {"TEX8", 0x800},
		{"TEXCOORDSIZE1_0", 0x30000}, {"TEXCOORDSIZE2_0", 0x0}, {"TEXCOORDSIZE3_0", 0x10000}, {"TEXCOORDSIZE4_0", 0x20000},
		{"TEXCOORDSIZE1_1", 0xc0000}, {"TEXCOORDSIZE2_1", 0x0}, {"TEXCOORDSIZE3_1", 0x40000}, {"TEXCOORDSIZE4_1", 0x80000},
		{"TEXCOORDSIZE1_2", 0x300000}, {"TEXCOORDSIZE2_2", 0x0}, {"TEXCOORDSIZE3_2", 0x100000},
		{"TEXCOORDSIZE4_2", 0x200000}, {"TEXCOORDSIZE1_3", 0xc00000}, {"TEXCOORDSIZE2_3", 0x0},
		{"TEXCOORDSIZE3_3", 0x400000}, {"TEXCOORDSIZE4_3", 0x800000}, {"TEXCOORDSIZE1_4", 0x3000000},
		{"TEXCOORDSIZE2_4", 0x0}, {"TEXCOORDSIZE3_4", 0x1000000}, {"TEXCOORDSIZE4_4", 0x2000000},
		{"TEXCOORDSIZE1_5", 0xc000000}, {"TEXCOORDSIZE2_5", 0x0}, {"TEXCOORDSIZE3_5", 0x4000000},
		{"TEXCOORDSIZE4_5", 0x8000000}, {"TEXCOORDSIZE1_6", 0x30000000}, {"TEXCOORDSIZE2_6", 0x0},
		{"TEXCOORDSIZE3_6", 0x10000000}, {"TEXCOORDSIZE4_6", 0x20000000}, {"TEXCOORDSIZE1_7", 0xc0000000},
		{"TEXCOORDSIZE2_7", 0x0}, {"TEXCOORDSIZE3_7", 0x40000000}, {"TEXCOORDSIZE4_7", 0x80000000},
	}
)
