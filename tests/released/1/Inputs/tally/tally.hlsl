// -T cs_5_0
struct Item { float3 place; uint kind; };
StructuredBuffer<Item> items;
RWByteAddressBuffer counts;
RWStructuredBuffer<double> sums;
groupshared float heights[4];

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    heights[i] = items[i].place.y;
    GroupMemoryBarrierWithGroupSync();
    counts.InterlockedAdd(4 * (items[i].kind & 3), 1);
    sums[i] = (double)heights[3 - i] + sums[i];
}
