// A clause holds a b or i register only if the shader reads the variable there.
// RUN: hlsl-fxc -T ps_3_0 %s | FileCheck %s
// CHECK-DAG: // flag b0 1
// CHECK-DAG: // count i0 1
bool unusedFlag : register(b0);
int unusedCount : register(i0);
bool flag;
int count;
float4 main(float x : TEXCOORD) : COLOR
{
    [branch] if (flag)
        x = x * x + 2;
    for (int i = 0; i < count; i++)
        x = x * x + 1;
    return x;
}
