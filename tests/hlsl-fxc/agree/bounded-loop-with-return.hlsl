// A loop that its unroll attribute ends has not returned.
// RUN: hlsl-parse -T ps_5_0 %s -o %t.ir
// RUN: hlsl-fxc -T ps_5_0 --check-each %s -Fo %t.bin
// RUN: hlsl-run --compare %t.ir %t.bin | grep '^same'

float4 main(float4 v : TEXCOORD0) : SV_Target {
    [unroll(2)] for (int i = 0; i < 2; i++) {
        if (v[i] > 1) return 0;
    }
    return v;
}
