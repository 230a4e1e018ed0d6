// Every clause, parameter and named value of a root signature. root-flags.grid has the root flags.
// FXC: rootsig_1_0 -E PARAMETERS; same bytes
// FXC: rootsig_1_1 -E PARAMETERS; same bytes
// FXC: rootsig_1_1 -E FLAGS; same bytes
// FXC: rootsig_1_1 -E SAMPLERS; same bytes
// FXC: ps_5_1

#define PARAMETERS \
    "RootConstants(num32BitConstants=3, b1, space=2, visibility=SHADER_VISIBILITY_VERTEX)," \
    "CBV(b2, visibility=SHADER_VISIBILITY_HULL)," \
    "SRV(t3, space=4, visibility=SHADER_VISIBILITY_DOMAIN)," \
    "UAV(u5, visibility=SHADER_VISIBILITY_GEOMETRY)," \
    "DescriptorTable(CBV(b6, numDescriptors=2), SRV(t7, space=1, offset=9), visibility=SHADER_VISIBILITY_PIXEL)," \
    "DescriptorTable(UAV(u8, numDescriptors=unbounded, offset=DESCRIPTOR_RANGE_OFFSET_APPEND))," \
    "DescriptorTable(Sampler(s0, numDescriptors=4), visibility=SHADER_VISIBILITY_ALL)"

#define FLAGS \
    "CBV(b0, flags=DATA_VOLATILE)," \
    "SRV(t0, flags=DATA_STATIC_WHILE_SET_AT_EXECUTE)," \
    "UAV(u0, flags=DATA_STATIC)," \
    "DescriptorTable(CBV(b1, flags=DESCRIPTORS_VOLATILE | DATA_VOLATILE), UAV(u1, flags=DATA_STATIC))," \
    "DescriptorTable(SRV(t1, flags=DATA_STATIC_WHILE_SET_AT_EXECUTE))," \
    "DescriptorTable(Sampler(s0, flags=DESCRIPTORS_VOLATILE))"

#define SAMPLERS \
    "StaticSampler(s4, filter=FILTER_MIN_MAG_MIP_POINT, comparisonFunc=COMPARISON_NEVER)," \
    "StaticSampler(s5, filter=FILTER_COMPARISON_MIN_MAG_POINT_MIP_LINEAR, comparisonFunc=COMPARISON_LESS)," \
    "StaticSampler(s6, filter=FILTER_MINIMUM_MIN_POINT_MAG_LINEAR_MIP_POINT, comparisonFunc=COMPARISON_EQUAL)," \
    "StaticSampler(s7, filter=FILTER_MAXIMUM_MIN_POINT_MAG_MIP_LINEAR, comparisonFunc=COMPARISON_LESS_EQUAL)," \
    "StaticSampler(s8, filter=FILTER_MIN_LINEAR_MAG_MIP_POINT, comparisonFunc=COMPARISON_GREATER)," \
    "StaticSampler(s9, filter=FILTER_COMPARISON_MIN_LINEAR_MAG_POINT_MIP_LINEAR, comparisonFunc=COMPARISON_NOT_EQUAL)," \
    "StaticSampler(s10, filter=FILTER_MINIMUM_MIN_MAG_LINEAR_MIP_POINT, comparisonFunc=COMPARISON_GREATER_EQUAL)," \
    "StaticSampler(s11, filter=FILTER_MAXIMUM_MIN_MAG_MIP_LINEAR, comparisonFunc=COMPARISON_ALWAYS)," \
    "StaticSampler(s12, filter=FILTER_ANISOTROPIC)," \
    "StaticSampler(s13, addressU=TEXTURE_ADDRESS_WRAP, addressV=TEXTURE_ADDRESS_MIRROR)," \
    "StaticSampler(s14, addressU=TEXTURE_ADDRESS_MIRROR, addressV=TEXTURE_ADDRESS_CLAMP)," \
    "StaticSampler(s15, addressU=TEXTURE_ADDRESS_CLAMP, addressV=TEXTURE_ADDRESS_BORDER)," \
    "StaticSampler(s16, addressU=TEXTURE_ADDRESS_BORDER, addressV=TEXTURE_ADDRESS_MIRROR_ONCE)," \
    "StaticSampler(s17, addressU=TEXTURE_ADDRESS_MIRROR_ONCE, addressV=TEXTURE_ADDRESS_WRAP)," \
    "StaticSampler(s18, addressW=TEXTURE_ADDRESS_CLAMP, borderColor=STATIC_BORDER_COLOR_TRANSPARENT_BLACK)," \
    "StaticSampler(s19, borderColor=STATIC_BORDER_COLOR_OPAQUE_BLACK, space=3, visibility=SHADER_VISIBILITY_PIXEL)," \
    "StaticSampler(s20, borderColor=STATIC_BORDER_COLOR_OPAQUE_WHITE)," \
    "StaticSampler(s21, mipLODBias=-1.5, maxAnisotropy=4, minLOD=0.5, maxLOD=7)"

float4 tint;

[RootSignature("RootFlags(ALLOW_STREAM_OUTPUT), CBV(b0, visibility=SHADER_VISIBILITY_PIXEL)")]
float4 main() : SV_Target { return tint; }
