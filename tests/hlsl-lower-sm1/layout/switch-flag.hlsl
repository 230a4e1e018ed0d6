// A switch on a bool reads it as a number.
// RUN: hlsl-fxc -T ps_3_0 -Fc %t %s && FileCheck %s < %t
// CHECK: // plain c0 1

bool plain;
sampler2D picture;

float4 main(float4 v : TEXCOORD) : COLOR {
    switch (plain) {
    case 0:
        v = tex2Dlod(picture, v);
        break;
    }
    return v;
}
