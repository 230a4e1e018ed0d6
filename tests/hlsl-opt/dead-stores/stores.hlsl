// What comes from dropped is stored where nothing can see it, and what comes from kept where something may.
// RUN: hlsl-parse -T cs_5_0 %s | hlsl-opt --check-each | FileCheck %s
// RUN: hlsl-parse -T cs_5_0 -Od %s | hlsl-opt | FileCheck %s
// CHECK-NOT: {{@dropped = .* used}}
// CHECK:     {{@kept = .* used}}
// CHECK:     entry func
// CHECK-NOT: @dropped
// CHECK-COUNT-6: @kept[
// CHECK-NOT: @dropped

StructuredBuffer<uint> dropped, kept;
RWStructuredBuffer<uint2> pairs;
RWByteAddressBuffer words;
RWTexture2D<uint> image;
groupshared uint unread[8], total;

[numthreads(8, 1, 1)]
void main(uint t : SV_GroupIndex) {
    unread[t] = dropped[0];
    InterlockedAdd(total, dropped[1]);

    image[t.xx] = dropped[2];
    words.Store(t * 8, dropped[3]);
    pairs[t] = dropped[4];
    image[t.xx] = t;
    words.Store2(t * 8, t);
    pairs[t].x = t;
    [branch] if (t > 2)
        pairs[t].y = 1;
    else
        pairs[t].y = 2;

    pairs[t + 8] = kept[0]; // one lane stays
    pairs[t + 8].x = t;

    pairs[t + 16] = kept[1]; // one path keeps it
    [branch] if (t > 3)
        pairs[t + 16] = t;

    pairs[t + 24] = kept[2]; // another thread may read it
    DeviceMemoryBarrierWithGroupSync();
    pairs[t + 24] = t;

    pairs[t + 32] = kept[3]; // this thread reads it
    pairs[t + 32] = pairs[(t & 7) + 32] + 1;

    words.Store2(t * 8 + 64, kept[4]); // one word stays
    words.Store(t * 8 + 64, t);

    pairs[t + 40] = kept[5]; // the thread may end first
    [branch] if (t > 4)
        return;
    pairs[t + 40] = t;
}
