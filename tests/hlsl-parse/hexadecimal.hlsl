// A hexadecimal or octal number is unsigned, and makes its sum with an int so.
// RUN: hlsl-parse -T ps_5_0 %s | hlsl-run --set i=-2 | FileCheck %s
// CHECK: SV_TARGET0 = 1 0 1 0
int i;
float4 main() : SV_Target { return float4(i + 0x1 > 5, i + 1 > 5, i + 01 > 5, i + 0x1L > 5); }
