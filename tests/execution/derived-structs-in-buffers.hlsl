// The base of a struct is a member of its own, with its own padding.
// RUN: hlsl-fxc -T ps_5_0 -Fo %t %s && hlsl-run --set turned=1,2,3,4,5,6,7,8,9 %t | FileCheck %s

// CHECK: = 2 5 7 24
struct Frame { float2x2 first; float size; };
struct Turned : Frame { float2x2 second; };
struct Wide { double big; float small; };
struct Wider : Wide { float more; };
StructuredBuffer<Turned> turned;
StructuredBuffer<Wider> wider;

float4 main() : SV_Target {
  Turned t = turned.Load(0);
  uint count, stride;
  wider.GetDimensions(count, stride);
  return float4(t.first._12, t.size, t.second._12, stride);
}
