// Class instances are listed buffer by buffer.
// RUN: hlsl-fxc -T ps_5_0 %s | FileCheck %s
// CHECK-LABEL: Available Class Instances
// CHECK:      // late
// CHECK-NEXT: // early
interface Light { float power(); };
class Lamp : Light { float watts; float power() { return watts; } };
cbuffer Scene { Lamp early; };
Lamp late;
Light light;
float4 main() : SV_Target { return light.power(); }
