// A matrix lies beside what came before it, a later element fills the gap that it left, and nothing
// but a system value follows SV_InstanceID.
// RUN: hlsl-parse -T vs_5_0 %s | hlsl-opt | hlsl-lower-sm4 | FileCheck %s
// CHECK:      output(semantic(A) type(u32) mask(xy)
// CHECK-NEXT: output(semantic(M) type(u32) mask(zw)
// CHECK-NEXT: output(semantic(B) type(u32) register(1) mask(x)
// CHECK-NEXT: output(semantic(C) type(u32) register(1) mask(y)
// CHECK-NEXT: output(semantic(M) index(1) type(u32) register(1) mask(zw)
// CHECK-NEXT: output(semantic(SV_InstanceID) type(u32) register(2) mask(x)
// CHECK-NEXT: output(semantic(D) type(u32) register(3) mask(x)
struct Out {
  uint2 a : A;
  uint b[1] : B;
  uint2x2 m : M;
  uint c : C;
  uint instance : SV_InstanceID;
  uint d : D;
};
Out main() { return (Out)0; }
