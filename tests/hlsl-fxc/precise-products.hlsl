// A precise matrix product is the same instructions, however the matrix gets there.
// RUN: hlsl-fxc -T vs_5_0 -E gathered -Fc - %s | FileCheck %s --check-prefix=DOTS --implicit-check-not=mad
// RUN: hlsl-fxc -T vs_5_0 -E returned -Fc - %s | FileCheck %s --check-prefix=DOTS --implicit-check-not=mad
// DOTS-COUNT-2: dp3 [precise
// RUN: hlsl-fxc -T vs_5_0 -E direct -Fc - %s | FileCheck %s --check-prefix=MADS --implicit-check-not=dp3
// RUN: hlsl-fxc -T vs_5_0 -E passed -Fc - %s | FileCheck %s --check-prefix=MADS --implicit-check-not=dp3
// MADS: mul [precise
// MADS-COUNT-2: mad [precise
float3 first, second;
column_major float2x3 across;

float2x3 both() { return float2x3(first, second); }
float2 apply(row_major float2x3 m, float3 v) { return mul(m, v); }

void gathered(float3 v : V, out precise float2 o : O) { o = mul(float2x3(first, second), v); }
void returned(float3 v : V, out precise float2 o : O) { o = mul(both(), v); }
void direct(float3 v : V, out precise float2 o : O) { o = mul(across, v); }
void passed(float3 v : V, out precise float2 o : O) { o = apply(across, v); }
