// Different precisions share a register inside a pinned struct, and in 5.1 throughout its buffer.
// RUN: hlsl-fxc -T ps_5_0 %s | FileCheck %s --check-prefixes=CHECK,APART
// RUN: hlsl-fxc -T ps_5_1 %s | FileCheck %s --check-prefixes=CHECK,MIXED
// CHECK: min16float low; // Offset: 20
// CHECK: } pinned; // Offset: 16 Size: 8
// APART: float after; // Offset: 32
// MIXED: float after; // Offset: 24
// RUN: hlsl-fxc -T ps_5_0 %s -Fo %t
// RUN: hlsl-run --set pinned=2,3 --set after=10 %t | FileCheck %s --check-prefix=VALUE
// RUN: hlsl-parse -T ps_4_0_level_9_3 %s | hlsl-opt | hlsl-lower-sm4 | hlsl-asm -o %t
// RUN: hlsl-run --set pinned=2,3 --set after=10 %t | FileCheck %s --check-prefix=VALUE
// VALUE: = 2 3 10 0{{$}}
struct Pair { float full; min16float low; };
Pair pinned : register(c1);
float after;
float4 main() : SV_Target { return float4(pinned.full, pinned.low, after, 0); }
