// #pragma warning silences a warning, or makes it an error.
// RUN: hlsl-fxc -T ps_4_0 -Fo %t %s 2>&1 | FileCheck %s
// RUN: hlsl-fxc -T ps_4_0 -WX -DDISABLE -Fo %t %s 2>&1 | count 0
// RUN: not hlsl-fxc -T ps_4_0 -DPROMOTE -Fo %t %s 2>&1 | FileCheck %s --check-prefix=PROMOTED

#if defined(DISABLE)
#pragma warning(disable : 3206)
#elif defined(PROMOTE)
#pragma warning(error : 3206)
#endif

// CHECK: warning X3206: implicit truncation of vector type
// PROMOTED: error X3206: implicit truncation of vector type
float2 main(float4 v : V) : SV_Target { return v; }
