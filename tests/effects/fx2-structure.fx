// What fx_2_0 keeps of each kind of declaration, read back from the binary.
// RUN: hlsl-fxc -nologo -T fx_2_0 -Fo %t %s
// RUN: hlsl-dis %t | FileCheck %s --implicit-check-not=Ignored --implicit-check-not=hidden
// RUN: hlsl-parse -T fx_2_0 %s | hlsl-opt | hlsl-lower-sm1 | hlsl-asm -o %t.pipe && cmp %t %t.pipe
// RUN: hlsl-dis %t | hlsl-asm -o %t.again && cmp %t %t.again

// CHECK: @tint = uniform f32x4 semantic(DIFFUSE) = (1.0, 0.5, 0.0, 1.0)
// CHECK: @colour = uniform i32 = (-14671743)
// CHECK: @lights = uniform [2 x S0] = (1.0, 2.0, true, 3.0, 4.0, false)
// CHECK: @skew = uniform column_major f32x2x3 = (1.0, 2.0, 3.0, 4.0, 5.0, 6.0)
float4 tint : DIFFUSE < string Widget = "Colour"; float2 Range = {0, 1}; > = {1, 0.5, 0, 1};
int colour = 0xff202081;
struct Light { float2 at; bool on; } lights[2] = {1, 2, true, 3, 4, false};
row_major float2x3 skew = {1, 2, 3, 4, 5, 6};
static float hidden = 3;
BlendState IgnoredState;

// CHECK: annotation(name(Widget) type(string) strings(Colour))
// CHECK-NEXT: annotation(name(Range) type(f32x2) floats(0, 1))
// CHECK: name(titles)
// CHECK: text(one)
// CHECK: text("and two")
// CHECK: name(image)
// CHECK-NEXT: shared
string titles[] = {"one", "and two"};
shared texture image;

// CHECK: state(name(Texture) parameter(image))
// CHECK-NEXT: state(name(MagFilter) ints(1))
// CHECK-NEXT: state(name(MinFilter) ints(2))
// CHECK-NEXT: state(name(MipFilter) ints(1))
// CHECK-NEXT: state(name(MipMapLodBias) floats(-1))
sampler2D filtered = sampler_state { Texture = <image>; Filter = MIN_LINEAR_MAG_MIP_POINT; mipmaplodbias = -1; };

float4 Shade(float2 uv : TEXCOORD0, uniform float scale) : COLOR0 { return tex2D(filtered, uv * scale) * tint; }
PixelShader shaders[] = {compile ps_2_0 Shade(1), compile ps_3_0 Shade(2)};
stateblock opaque = stateblock_state { AlphaBlendEnable = FALSE; ZFunc = LessEqual; };

// CHECK: name(Main)
// CHECK-NEXT: annotation(name(Cost) type(i32) ints(3))
// CHECK: state(name(AlphaBlendEnable) ints(0))
// CHECK-NEXT: state(name(ColorWriteEnable) ints(9))
// CHECK-NEXT: state(name(ColorArg1) index(2) ints(18))
// CHECK-NEXT: state(name(VertexBlend) ints(2))
// CHECK-NEXT: state(name(PointSize) floats(2))
// CHECK-NEXT: state(name(MaterialDiffuse) floats(1, 2, 3, 4))
// CHECK-NEXT: state(name(Sampler) index(1) parameter(filtered))
// CHECK-NEXT: state(name(ZFunc) ints(8))
// CHECK-NEXT: state(name(VertexShader) ints(0))
// CHECK-NEXT: state(name(PixelShader) parameter(shaders) element(1))
technique Main < int Cost = 1 + 2; > {
    pass First {
        StateBlock = <opaque>;
        ColorWriteEnable = Red | Alpha;
        ColorArg1[2] = Texture | Complement;
        VertexBlend = 2WEIGHTS;
        PointSize = 2;
        MaterialDiffuse = float4(1, 2, 3, 4);
        Sampler[1] = (filtered);
        ZFunc = Always;
        VertexShader = NULL;
        PixelShader = shaders[1];
    }
}
technique10 IgnoredTechnique {}

// CHECK: target ps_2_0
// CHECK: name("shaders[0]")
// CHECK: constant(name(tint) {{.*}} default(1, 0.5, 0, 1))
// CHECK: target ps_3_0
