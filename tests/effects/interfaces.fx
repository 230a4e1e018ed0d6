// RUN: hlsl-fxc -nologo -T fx_5_0 -Fo %t %s && hlsl-dis %t | FileCheck %s
// RUN: hlsl-dis %t | hlsl-asm -o %t.again && cmp %t %t.again
// RUN: not hlsl-fxc -nologo -T fx_5_0 -DWRONG -Fo %t %s 2>&1 | FileCheck %s --check-prefix=WRONG
interface Light { float4 Colour(); };
class Lamp : Light { float4 glow; float4 Colour() { return glow; } };
class Dark : Light { float4 Colour() { return 0; } };

Lamp lamps[2];
Dark dark;
Light chosen = dark, pair[2] = {dark, lamps[0]};
float4 Shade(Light first, Light second) : SV_Target { return first.Colour() + second.Colour() + chosen.Colour(); }

// CHECK: class(name(Lamp) implements(Light))
// CHECK: interface {
// CHECK-NEXT: name(chosen)
// CHECK-NEXT: type(Light)
// CHECK-NEXT: instance(name(dark))
// CHECK: name(pair)
// CHECK: instance(name(lamps) element(0))
// CHECK: state(name(PixelShader) shader({{.*}}) instance(name(lamps) element(1)) instance(name(chosen)))
technique11 Main { pass { SetPixelShader(BindInterfaces(CompileShader(ps_5_0, Shade()), lamps[1], chosen)); } }

#ifdef WRONG
// WRONG: interfaces.fx([[@LINE+1]],{{.*}} has 1 instances, but the shader takes 2 interfaces
PixelShader bound = BindInterfaces(CompileShader(ps_5_0, Shade()), dark);
#endif
