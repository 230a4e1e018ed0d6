// A pragma holds from its line for a warning of the parser. For one of the optimiser, the last one holds.
// RUN: hlsl-fxc -T ps_4_0 -Fo %t %s 2> %t.log && FileCheck %s < %t.log && not grep -e X3571 -e '(12,' %t.log
// RUN: not hlsl-fxc -T ps_4_0 -DPROMOTE -Fo %t %s 2>&1 | FileCheck %s --check-prefix=PROMOTED
#pragma warning(disable : 3568)
#pragma region 12" tiles
float4 a;

// CHECK: (9,{{.*}}warning X3206
float3 before() { return a; }
#pragma warning(disable : 3206)

float3 between() { return a; }
#pragma warning(default : 3206)
// CHECK: (15,{{.*}}warning X3206
float3 after() { return a; }
#pragma warning(error : 3206)

// PROMOTED: error X3571
float4 main() : SV_Target { return pow(a, a); }
#ifdef PROMOTE
#pragma warning(error : 3571)
#else
#pragma warning(disable : 3571)
#endif
