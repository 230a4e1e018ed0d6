// Writable resources, shared memory, atomics and barriers.
// FXC: cs_5_0 -E views
// FXC: cs_5_0 -E atomics
// FXC: cs_4_0 -E threads
// FXC: ps_5_0 -E ordered
// FXC: vs_5_0 -E vertex
// FXC: ps_4_0 -E buffers

struct Item { float3 position; uint id; };
StructuredBuffer<Item> items;
ByteAddressBuffer bytes;
RWBuffer<int> numbers;
RWTexture1D<unorm float> row;
RWTexture1DArray<snorm float4> rows;
globallycoherent RWTexture2D<uint> image;
RWTexture2DArray<float2> layers;
RWTexture3D<float> volume;
globallycoherent RWByteAddressBuffer words;
RWStructuredBuffer<Item> counted;
globallycoherent RWStructuredBuffer<int> signs;
AppendStructuredBuffer<float2> appended;
ConsumeStructuredBuffer<float2> consumed;
uint4 k;

[numthreads(1, 1, 1)]
void views()
{
    Item item = items[k.x & 3];
    uint length, stride;
    items.GetDimensions(length, stride);
    numbers[1] = numbers[2] + length;
    row[0] = 0.5;
    rows[uint2(1, 0)] = rows[uint2(0, 1)].wzyx;
    image.GetDimensions(length, stride);
    image[uint2(1, 2)] = item.id + length;
    layers[uint3(0, 1, 1)] = item.position.xy;
    volume[uint3(1, 0, 1)] = item.position.z;
    words.Store3(16, bytes.Load3(4) + words.Load(0));
    counted[counted.IncrementCounter() & 3] = item;
    signs[0] = signs[1];
    counted.GetDimensions(length, stride);
    numbers[3] = length;
    appended.Append(consumed.Consume());
}

groupshared uint total;
groupshared int4 lanes[4];

[numthreads(1, 1, 1)]
void atomics()
{
    int i = k.y;
    InterlockedAnd(image[uint2(0, 0)], k.x);
    InterlockedOr(image[uint2(1, 0)], k.x);
    InterlockedXor(image[uint2(0, 1)], k.x);
    InterlockedAdd(signs[0], i);
    InterlockedMax(signs[1], i);
    InterlockedMin(signs[2], i);
    words.InterlockedMax(0, k.x);
    words.InterlockedMin(4, k.x);
    words.InterlockedCompareStore(8, k.z, 20);
    AllMemoryBarrier();
    uint old[10];
    words.InterlockedAnd(12, k.x, old[0]);
    words.InterlockedOr(16, k.x, old[1]);
    words.InterlockedXor(20, k.x, old[2]);
    words.InterlockedAdd(24, 3, old[3]);
    words.InterlockedMax(28, k.x, old[4]);
    words.InterlockedMin(32, k.x, old[5]);
    words.InterlockedExchange(36, 5, old[6]);
    words.InterlockedCompareExchange(40, k.z, 21, old[7]);
    InterlockedMax(signs[3], i, old[8]);
    InterlockedMin(signs[4], i, old[9]);
    total = 1;
    GroupMemoryBarrier();
    InterlockedAdd(total, k.w);
    DeviceMemoryBarrierWithGroupSync();
    [unroll] for (int n = 0; n < 10; n++)
        numbers[n] = old[n];
    numbers[10] = total;
}

RWStructuredBuffer<int4> sums;

[numthreads(2, 2, 1)]
void threads(uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID, uint3 local : SV_GroupThreadID, uint flat : SV_GroupIndex)
{
    lanes[flat] = int4(id.xy, group.x, local.y);
    GroupMemoryBarrierWithGroupSync();
    sums[flat] = lanes[3 - flat];
    AllMemoryBarrierWithGroupSync();
}

RasterizerOrderedTexture2D<float> orderedImage;
RasterizerOrderedByteAddressBuffer orderedWords;
RasterizerOrderedStructuredBuffer<uint> orderedItems;

[earlydepthstencil]
void ordered()
{
    orderedImage[k.xy & 1] = 2;
    orderedWords.Store(0, k.z);
    orderedItems[1] = k.w;
}

float4 vertex(float4 p : POSITION) : SV_Position
{
    sums[0] = k;
    DeviceMemoryBarrier();
    return p;
}

float4 buffers() : SV_Target
{
    return float4(items[1].position, bytes.Load(4) & 15);
}
