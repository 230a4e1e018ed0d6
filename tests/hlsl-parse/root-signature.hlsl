// The front end parses a root signature, and the later stages see only its record.
// RUN: hlsl-parse -T ps_5_1 -DSIGNATURE='"CBV(b1), StaticSampler(s0, mipLODBias=-0)"' %s -o %t.ir
// RUN: FileCheck %s < %t.ir
// CHECK-NOT:  rootsignature
// CHECK:      root_signature {
// CHECK-NEXT:   parameter(kind(cbv) register(1))
// CHECK-NEXT:   sampler(filter(0x55) address_u(1) address_v(1) address_w(1) mip_bias(-0) anisotropy(16)

// RUN: not hlsl-parse -T ps_5_1 -DSIGNATURE='"CBV(t0)"' %s 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: (13,8-11): error X4617: root signature: CBV takes a b register, not t0

[RootSignature(SIGNATURE)]
float4 main() : SV_Target { return 1; }
