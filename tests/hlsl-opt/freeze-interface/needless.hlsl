// What cannot change the result is not bound.
// RUN: hlsl-parse -T ps_5_0 %s | hlsl-opt | FileCheck %s
// CHECK-NOT: {{@sameEverywhere = .* used}}
// CHECK:     {{@differs = .* used}}
// CHECK-NOT: {{@(flat|whole) = .* used}}
// CHECK:     entry func
// A stream that only dead code appends to is no output.
// RUN: hlsl-parse -T gs_5_0 -E geometry %s | hlsl-opt | hlsl-lower-sm4 | FileCheck %s --check-prefix=STREAM
// STREAM-NOT: dcl_output
// STREAM:     dcl_maxout

uint sameEverywhere, differs;
float flat;
uint whole;
static const float ones[3] = { 1, 1, 1 }, table[3] = { 1, 1, 4 };

float4 main() : SV_Target {
    precise uint rest = whole % 1;
    return float4(ones[sameEverywhere], table[differs], ddx(floor((flat + 256) * 3 / 256) + 1), rest);
}

static const bool drawsShadows = false;
struct Vertex { float4 position : SV_Position; };

[maxvertexcount(1)]
void geometry(point Vertex points[1], inout PointStream<Vertex> stream) {
    stream.RestartStrip();
    if (!drawsShadows)
        return;
    stream.Append(points[0]);
}
