// -T rootsig_1_1 -E ROOT
#define ROOT "RootFlags(DENY_HULL_SHADER_ROOT_ACCESS), CBV(b0, flags = DATA_STATIC), StaticSampler(s1, addressU = TEXTURE_ADDRESS_CLAMP)"
