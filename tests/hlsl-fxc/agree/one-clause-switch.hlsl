// A switch of one clause runs it when it matches, and a lone default always. fxc gets both wrong.
// RUN: hlsl-parse -T ps_4_0 %s -o %t.ir
// RUN: hlsl-fxc -T ps_4_0 --check-each %s -Fo %t.bin
// RUN: hlsl-run --compare %t.ir %t.bin | grep '^same'

uint n;
float4 main(float4 v : TEXCOORD0) : SV_Target {
    switch (int(n & 15u)) { case 2: v = v.wzyx; break; }
    switch (n) { default: v += 1; break; }
    return v;
}
