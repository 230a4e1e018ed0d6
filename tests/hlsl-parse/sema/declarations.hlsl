// Storage orders, default values, qualified names and reservations, as the IR records them.
// RUN: hlsl-parse -T ps_5_0 %s | FileCheck %s --check-prefixes=CHECK,COLUMNS
// RUN: hlsl-parse -T ps_5_0 -Zpr %s | FileCheck %s --check-prefixes=CHECK,ROWS

typedef float2x2 Open;
typedef Open Pair[2];
static const int count = min(3, 8) - 1;

// COLUMNS: @plain = uniform column_major f32x2x2
// ROWS: @plain = uniform row_major f32x2x2
Open plain;
#pragma pack_matrix(row_major)
// CHECK: @packed = uniform row_major f32x2x2
Open packed;
// CHECK: @forced = uniform column_major f32x2x2
column_major Open forced;
// COLUMNS: @pair = uniform [2 x column_major f32x2x2]
Pair pair;

// CHECK: @sized = uniform [2 x i32x2] = (1, 2, 3, -4)
int2 sized[] = {1, float2(2.5, 3), -2 * count};
namespace Scene {
// CHECK: Scene::sky{{.*}} = uniform texture2d<f32x4> register({{.*}}5
Texture2D sky : register(vs, t1) : register(ps, t3[count]);
}

float4 main() : SV_Target { return 0; }
