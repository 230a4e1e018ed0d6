// RUN: hlsl-fxc -nologo -T fx_2_0 -Fo %t %s
// RUN: hlsl-run --set which=2 --set indices=0,0,1 --set fog=4.5 --set view=1,2,3,4,5,6 %t | FileCheck %s
// RUN: hlsl-dis %t | FileCheck %s --check-prefix=CODE
// RUN: hlsl-parse -T fx_2_0 %s -o %t.ir && hlsl-run --compare %t %t.ir --seeds 12
// RUN: not hlsl-run --unit Main.P.FogEnt %t 2>&1 | FileCheck %s --check-prefix=UNIT
// UNIT: did you mean "Main.P.FogEnd"?
int which, indices[3];
float fog;
row_major float2x3 view;
static const float steps[] = {1, 10, 100};

float4 Flat(uniform float grey) : COLOR0 { return grey; }
PixelShader shaders[] = {compile ps_2_0 Flat(0.25), compile ps_2_0 Flat(0.75)};
float twice(float x) { return x > 0 ? 2 * x : 0; }

technique Main {
    pass P {
        // MojoShader knows this selector only as one move with an index.
        // CODE: name("Main.P.PixelShader")
        // CODE: entry func
        // CODE-NEXT: fxlc.mov oc0.x, c[c{{[0-9]}}.x{{.*}}].x
        // CODE-NEXT: }
        // CHECK: ; Main.P.PixelShader
        // CHECK-NEXT: OC0 = 1{{$}}
        PixelShader = (shaders[indices[which]]);
        // CHECK: OC0 = 109{{$}}
        FogEnd = (twice(fog) + steps[clamp(which, 0, 2)]);
        // CHECK: OC0 = 1{{$}}
        FogEnable = (fog > 4 && which != 1);
        // CHECK: OC0 = 1{{$}}
        AlphaRef = ((int)fog % 3);
        // CHECK: OC0 = 1 4{{$}}
        // CHECK-NEXT: OC1 = 2 5{{$}}
        // CHECK-NEXT: OC2 = 3 6{{$}}
        VertexShaderConstant[4] = <view>;
    }
}
