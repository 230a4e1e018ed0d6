// A shader whose meaning a careless rewrite would change.
#pragma pack_matrix(row_major)
#define STEPS 3

struct Light {
    float3 colour;
    float reach;
    float3 dimmed(float by) { reach -= by; return colour * reach; }
};

Light lights[2];
float2x2 turn;
uint mask;
Texture2D noise;
SamplerState smooth;
static int i = 5;

namespace Tone {
    static const float gain = 1.5;
    float map(float x, const float bias = 0.25) { return (x + bias) * gain; }
}

int ticket() {
    static int next = 0;
    next += 2;
    return next++;
}

void split(float4 v, out float2 low, inout float2 high) {
    low = v.xy;
    if (v.z > v.w) return;
    high *= (v.z + 1) * (v.w);
}

float4 main(float4 v : VALUE) : SV_Target {
    float4 sum = noise.Sample(smooth, v.xy, int2(1, -1));
    float weights[STEPS] = { 0.5, v.y, 2 };
    [unroll] for (int i = 0; i < STEPS; i++) {
        if (v[i] < 0.25) continue;
        else if (v[i] > 3) break;
        sum[i] += weights[i] * ticket();
    }
    sum.w += i; // the loop's variable outlives it
    int left = mask & 3, twice = 2;
    while (left-- > 0) sum.xy = mul(turn, sum.xy) / twice;
    do {
        if (++left == 1) continue;
        sum.z -= Tone::map(v.x) + Tone::map(v.y, 2);
    } while (left < 2);
    switch (mask >> 1 & 1) {
    case 0: sum.x = -sum.x; break;
    default: sum.y /= 7 / 2; break;
    }
    Light near = lights[1];
    float2 low;
    split(v, low, sum.zw);
    sum.xyz += near.dimmed(low.x) + near.reach + (v.x > v.y ? 1 : 0.5);
    return sum + ticket();
}
