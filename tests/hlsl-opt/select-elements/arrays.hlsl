// No array is left. Each arm's store to last[k] is forwarded, and the index of sums may miss.
// RUN: hlsl-parse -T ps_5_0 %s | hlsl-opt --check-each | FileCheck %s --implicit-check-not=local
// CHECK: loop
// RUN: hlsl-fxc -T ps_5_0 %s -Fo %t.bin
// RUN: hlsl-run --set bins=2,0,2,1 --set count=3 --set pick=2 %t.bin | FileCheck %s --check-prefix=INSIDE
// INSIDE: = 5 0 2 2{{$}}
// RUN: hlsl-run --set bins=2,3,2,1 --set count=3 --set pick=3 %t.bin | FileCheck %s --check-prefix=OUTSIDE
// OUTSIDE: = 0 0 2 0{{$}}
uint4 bins;
uint count, pick;
uint4 main() : SV_Target {
  uint2 sums[3] = {0, 0, 0, 0, 0, 0};
  uint last[16];
  for (uint k = 0; k < count; k++) {
    uint weight = 0;
    [branch] if (bins[k] == 2) {
      last[k] = k * k;
      weight = min(count, 1);
    } else
      last[k] = k + 4;
    sums[bins[k]] += uint2(last[k], weight);
  }
  return uint4(sums[0].x, sums[1].x, sums[2].y, sums[pick].y);
}
