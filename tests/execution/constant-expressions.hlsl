// Constant expressions are computed in doubles and real integers, whatever the shader computes in.
// RUN: split-file %s %t
// RUN: hlsl-fxc -T ps_5_0 -Fo %t/a %t/floats.hlsl && hlsl-run %t/a | FileCheck %s --check-prefix=FLOATS
// RUN: hlsl-fxc -T ps_3_0 -Fo %t/a %t/floats.hlsl && hlsl-run %t/a | FileCheck %s --check-prefix=FLOATS
// RUN: hlsl-fxc -T ps_3_0 -Fo %t/a %t/integers.hlsl && hlsl-run %t/a | FileCheck %s --check-prefix=INTEGERS
// RUN: hlsl-fxc -T ps_2_0 -Od -Fo %t/a %t/integers.hlsl && hlsl-run %t/a | FileCheck %s --check-prefix=INTEGERS
// RUN: hlsl-fxc -T ps_3_0 -Fo %t/a %t/round.hlsl && hlsl-run %t/a | FileCheck %s --check-prefix=UP
// RUN: hlsl-fxc -T ps_4_0 -Fo %t/a %t/round.hlsl && hlsl-run %t/a | FileCheck %s --check-prefix=EVEN
// RUN: hlsl-fxc -T ps_5_0 -Fo %t/a %t/bits.hlsl && hlsl-run %t/a | FileCheck %s --check-prefix=BITS

//--- floats.hlsl
// FLOATS: 0 = 0.25 0.5 0.25 0.5
// FLOATS: 1 = 29 100 5 29
// FLOATS: 2 = 0 0 0 0
static const float Far = 1e8 + 0.25;
static const float2 Pair = float2(Far, 1e8 + 0.5);
static const int Percent = 0.29 * 100;
void main(out float4 digits : SV_Target0, out float4 whole : SV_Target1, out float4 lost : SV_Target2) {
  digits = float4(Pair - 1e8, abs(Far) - 1e8, frac(16777216.5f));
  float table[Percent];
  whole = float4((int)(0.29 * 100), (int)pow(10, 2), (int)exp(log(5)), table.Length);
  float variable = Far;
  lost = float4(variable - 1e8, normalize(float3(0, 0, 0)));
}

//--- integers.hlsl
// INTEGERS: COLOR0 = 7 3 9 1
// INTEGERS: COLOR1 = 7 0 1 1e+10
static const int Seed = 30000007;
static const uint Large = 4294967295u;
void main(out float4 folded : COLOR0, out float4 variables : COLOR1) {
  folded = float4(Seed % 10, Seed & 3, Large + 10u, max(Seed, 0) - 30000006);
  int seed = Seed;
  int2 pair = int2(16777217, 2);
  int side = 100000;
  variables = float4(seed % 10, seed == 30000008, pair.x % 2, side * side);
}

//--- round.hlsl
// UP: = 3 3 -2 3
// EVEN: = 3 2 -2 2
static float unchanged = 2.5;
float4 main() : SV_Target {
  float x = 2.5;
  return float4(round(2.5), round(x), round(-x), round(unchanged));
}

//--- bits.hlsl
// BITS: = 4290789568 4290772993 2147483648 15360
static const float Packed = asfloat(0xffc040c0);
uint4 main() : SV_Target { return uint4(asuint(Packed), asuint(asfloat(0xffc00001)), asuint(-0.0), f32tof16(0.5 * 2)); }

//--- differences.hlsl
// RUN: hlsl-fxc -T ps_3_0 %t/differences.hlsl -Fo %t/a
// RUN: hlsl-run %t/a | FileCheck %s --check-prefix=DIFFERENCES
// RUN: hlsl-fxc -T ps_2_0 %t/differences.hlsl -Fo %t/a
// RUN: hlsl-run %t/a | FileCheck %s --check-prefix=DIFFERENCES
// DIFFERENCES: = 1 647 1 5{{$}}
float4 main() : COLOR { return float4(16777217 - 16777216, 2147483647 % 1000, 100000001 / 10 - 9999999, (1 << 30 | 5) & 7); }

//--- wraps.hlsl
// RUN: hlsl-fxc -T vs_3_0 %t/wraps.hlsl -Fo %t/a
// RUN: hlsl-run %t/a | FileCheck %s --check-prefix=WRAPS
// RUN: hlsl-fxc -T vs_1_1 %t/wraps.hlsl -Fo %t/a
// RUN: hlsl-run %t/a | FileCheck %s --check-prefix=WRAPS
// WRAPS: = 87 9 1 1{{$}}
static const uint Hash = 2654435761u;
float4 main() : POSITION { return float4(Hash * 3u % 100u, Hash >> 28, Hash + Hash < Hash, Hash % 2u); }
