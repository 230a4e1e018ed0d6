// -T ps_5_1
Texture2D images[2] : register(t0, space1);
uint pick;

[RootSignature("RootConstants(num32BitConstants = 4, b0), DescriptorTable(SRV(t0, space = 1, numDescriptors = 2))")]
float4 main(float4 p : SV_Position) : SV_Target { return images[pick & 1].Load(int3(p.xy, 0)); }
