// Branches, loops, subroutines and indexed memory.
// FXC: ps_4_0
// FXC: ps_5_0 -Od

float4 table[8];
int count;
bool enabled;
static const float4 weights[3] = {{1, 2, 3, 4}, {0.5, 0.25, -1, 0}, {7, 8, 9, 1e20}};

float4 main(float4 v[3] : TEXCOORD, nointerpolation int4 k : INDEX) : SV_Target
{
    float4 sum = weights[(uint)k.x % 3] + v[(uint)k.y % 3];
    float4 local[4] = {v[0], v[1], v[2], sum};
    local[k.z & 3] += 1;
    [loop] for (int i = 0; i < (count & 7); i++) {
        if (table[i].x < 1) continue;
        [branch] if (table[i].y > sum.y) { sum += local[i & 3]; continue; }
        [branch] if (table[i].z > 6) { sum.x = 0; break; }
        if (!k.w) break;
        sum += table[(i & 3) + 2];
    }
    [branch] if (enabled) sum *= 2; else sum -= 3;
    [forcecase] switch (k.x) {
    case 1: case 2: sum.x += 5; break;
    case -3: sum.y *= 7; break;
    default: sum.z = 1; break;
    }
    [call] switch (k.y) {
    case 0: sum = sum.yzwx; break;
    case 3: sum += v[1]; break;
    default: sum = -sum; break;
    }
    clip(v[0].x + 2);
    [branch] if (k.z == 2) return v[2];
    return sum;
}

// FXC: cs_4_0 -E early
RWByteAddressBuffer words;

[numthreads(4, 1, 1)]
void early(uint id : SV_GroupIndex)
{
    if (id == (uint)count) return;
    words.Store(4 * id, id + 1);
}

// We write no instruction for a message, and so do not bind what it prints.
// FXC: ps_4_0 -E messages; except values, interface
float4 messages(float4 v : TEXCOORD) : SV_Target
{
    printf("v is %f and %d", v.x, count);
    if (v.y < 0) errorf("negative");
    if (v.z < 0) abort();
    return v;
}
