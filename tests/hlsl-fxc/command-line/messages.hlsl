// RUN: hlsl-fxc /T ps_4_0 %s /Fo %t.cso /Fe %t.log 2> %t.err && cmp %t.log %t.err
// RUN: FileCheck %s --check-prefix=WARN < %t.err
// RUN: echo old > %t.cso; not hlsl-fxc /T ps_4_0 /WX %s /Fo %t.cso 2>&1 | FileCheck %s --check-prefix=WX
// RUN: grep old %t.cso
// RUN: not hlsl-fxc /T ps_4_0 /D BROKEN %s 2>&1 | FileCheck %s --check-prefix=PLAIN
// RUN: not hlsl-fxc /T ps_4_0 /D BROKEN --color=always %s 2>&1 | FileCheck %s --check-prefix=RICH

float4 main(float4 v : COLOR) : SV_Target {
#ifdef BROKEN
  // PLAIN:      messages.hlsl([[@LINE+7]],8-12): error X3004:
  // PLAIN-NEXT: messages.hlsl([[@LINE+7]],8-13): error X3004:
  // PLAIN:      compilation failed; no code produced
  // RICH:       [1;31merror X3004:
  // RICH-NEXT:  [[@LINE+3]] | v += first;
  // RICH-NEXT:  [1;32m^~~~~

  v += first;
  v += second;
#endif
  // WARN:    messages.hlsl([[@LINE+4]],{{.*}}): warning X3206:
  // WX:      messages.hlsl([[@LINE+3]],{{.*}}): error X3129: warning treated as error
  // WX-NEXT: messages.hlsl([[@LINE+2]],{{.*}}): error X3206:
  // WX-NEXT: compilation failed; no code produced
  float3 rgb = v;
  return rgb.rgbb;
}
