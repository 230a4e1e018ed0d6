// Five swaps reverse a word, and three its lowest byte. Three leave each byte of the rest in its place.
// RUN: hlsl-parse -T ps_5_0 %s | hlsl-opt --check-each | FileCheck %s
// CHECK:     reverse_bits u32x2
// CHECK-NOT: reverse_bits
// RUN: hlsl-fxc -T ps_5_0 %s -Fo %t.bin
// RUN: hlsl-run --set x=1,769,769 %t.bin | FileCheck %s --check-prefix=VALUES
// RUN: hlsl-fxc -T ps_4_0 %s -Fo %t.bin
// RUN: hlsl-run --set x=1,769,769 %t.bin | FileCheck %s --check-prefix=VALUES
// VALUES: = 2147483648 128 49280{{$}}
uint3 x;
uint swap(uint v, uint mask, uint n) { return (v & mask) << n | (v & ~mask) >> n; }
uint inBytes(uint v) { return swap(swap(swap(v, 0x55555555, 1), 0x33333333, 2), 0x0f0f0f0f, 4); }
uint3 main() : SV_Target {
  return uint3(swap(inBytes(x.x << 16 | x.x >> 16), 0x00ff00ff, 8), inBytes(x.y) & 255, inBytes(x.z));
}
