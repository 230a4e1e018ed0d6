// Lowering records where each parameter lies, and hlsl-asm writes what the record says.
// RUN: hlsl-parse -T fx_4_0 %s | hlsl-opt | hlsl-lower-sm4 -o %t.ir
// RUN: FileCheck %s < %t.ir
// CHECK:      layout {
// CHECK-NEXT:   size(64)
// CHECK-NEXT:   member(name(loose) offset(48))
// CHECK-NEXT:   member(name(fixed) offset(32) pinned)
// CHECK:      layout {
// CHECK-NEXT:   size(32)
// CHECK-NEXT:   member(name(a))
// CHECK-NEXT:   member(name(b) offset(16))

// RUN: sed 's/size(64)/size(80)/; s/offset(48)/offset(64)/' %t.ir | hlsl-asm | hlsl-dis | FileCheck %s --check-prefix=MOVED
// MOVED:      size(80)
// MOVED-NEXT: member(name(loose) offset(64))

// A layout that an edit has outdated is refused. Without any, it is made anew.
// RUN: sed 's/@a = uniform f32x2/@a = uniform [2 x f32x2]/' %t.ir > %t.grown.ir
// RUN: not hlsl-asm %t.grown.ir 2>&1 | FileCheck %s --check-prefix=TIGHT
// TIGHT: parameter "b" does not fit its place
// RUN: sed '/name(b)/d' %t.ir | not hlsl-asm 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: parameter "b" is in no layout
// RUN: sed -E 's/(@(loose|fixed) = uniform [a-z0-9]*)/\1 in @Block/' %t.ir | not hlsl-asm 2>&1 | FileCheck %s --check-prefix=TWICE
// TWICE: parameter "a" does not belong in this layout
// RUN: sed '/layout {/,/}/d' %t.grown.ir | hlsl-asm | hlsl-dis | FileCheck %s --check-prefix=ANEW
// ANEW: member(name(b) offset(32))

float loose;
float4 fixed : register(c2);
cbuffer Block { float2 a; float3 b; }

technique10 T { pass P {} }
