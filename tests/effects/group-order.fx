// The techniques outside any group are one group, which stands where the first of them does.
// RUN: hlsl-fxc -nologo -T fx_5_0 -Fo %t %s && hlsl-dis %t | FileCheck %s
// CHECK: name(First)
// CHECK: name(Loose)
// CHECK: name(Later)
// CHECK: name(Second)
fxgroup First { technique11 A {} }
technique11 Loose {}
fxgroup Second { technique11 A {} }
technique10 Later { pass { SetRasterizerState(0); } }
