// Only a dividend that may be large is still divided.
// RUN: hlsl-parse -T ps_5_0 %s | hlsl-opt --check-each | FileCheck %s --implicit-check-not=rem --implicit-check-not=' div '
// CHECK: div u32
// RUN: hlsl-fxc -T ps_5_0 %s -Fo %t.bin
// RUN: hlsl-run --set x=1019,65535,4294967295 %t.bin | FileCheck %s --check-prefix=VALUES
// VALUES: = 101 9 21845 613566756{{$}}
uint3 x;
uint4 main() : SV_Target {
  return uint4((x.x & 1023) / 10, (x.x & 1023) % 10, (x.y & 0xffff) / 3, x.z / 7);
}
