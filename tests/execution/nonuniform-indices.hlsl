// NonUniformResourceIndex reaches every index that depends on it, and no other, and changes no value.
// RUN: hlsl-fxc -T ps_5_1 -Fc %t %s && FileCheck %s < %t
// RUN: hlsl-fxc -T ps_5_1 -Od -Fc %t %s && FileCheck %s < %t
// RUN: hlsl-fxc -T ps_5_1 -E values -Fo %t %s && hlsl-run --set scale=-2.5 %t | FileCheck %s --check-prefix=VALUES

Texture2D<float> maps[64] : register(t0);
Buffer<uint> remap : register(t64);
RWBuffer<float> results : register(u1);
RWBuffer<uint> memory : register(u2);
struct Material { float gain; };
ConstantBuffer<Material> materials[8] : register(b1);
uint base;
float scale;

void copy(uint to, Texture2D<float> from) { results[to] = from.Load(to); }
uint twice(uint x) { return 2 * x; }

void main(uint plain : PLAIN, uint id : ID) {
  uint n = NonUniformResourceIndex(id);

  // CHECK-DAG: l(1, 1, 1, 1), T0[{{.*}} { nonuniform }
  copy(1, maps[min(((twice(n) >> 8) & 255) * 3 + base, 63)]);
  // CHECK-DAG: l(2, 2, 2, 2), T0[{{.*}}].x{{[xyzw]* *$}}
  copy(2, maps[twice(plain)]);
  // CHECK-DAG: l(3, 3, 3, 3), T0[{{.*}} { nonuniform }
  copy(3, maps[remap[n]]);

  uint list[2] = {n, 1};
  // CHECK-DAG: l(4, 4, 4, 4), T0[{{.*}} { nonuniform }
  copy(4, maps[list[base]]);

  uint chosen = 0;
  [branch] if (n > 3) chosen = base;
  // CHECK-DAG: l(5, 5, 5, 5), T0[{{.*}} { nonuniform }
  copy(5, maps[chosen]);

  uint sum = 0;
  for (uint i = 0; i < n; i++) sum += base;
  // CHECK-DAG: l(6, 6, 6, 6), T0[{{.*}} { nonuniform }
  copy(6, maps[sum]);

  // CHECK-DAG: l(7, 7, 7, 7), T0[{{.*}} { nonuniform }
  copy(7, maps[NonUniformResourceIndex(0) + plain]);
  // CHECK-DAG: l(8, 8, 8, 8), T0[{{.*}} { nonuniform }
  copy(8, maps[NonUniformResourceIndex(plain * scale) + 0.5]);

  // CHECK-DAG: CB{{[0-9]}}[r{{.*}} { nonuniform }
  results[9] = materials[remap[n + 1]].gain;

  memory[0] = n;
  // CHECK-DAG: l(10, 10, 10, 10), T0[{{.*}} { nonuniform }
  copy(10, maps[memory[base]]);
}

// VALUES: = -2.5 1 -2.5 -2
float4 values() : SV_Target {
  return float4(NonUniformResourceIndex(scale), NonUniformResourceIndex(scale < 0),
                NonUniformResourceIndex((double)scale), NonUniformResourceIndex((int)scale));
}
