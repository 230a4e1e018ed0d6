// With no output flag, the listing goes to standard output. hlsl-dis and /dumpbin give the same one.
// RUN: hlsl-fxc /T ps_4_0 %s /Fo %t.cso /Fc %t.asm /Fx %t.hex /Fh %t.h
// RUN: hlsl-fxc /T ps_4_0 %s | cmp %t.asm -
// RUN: hlsl-dis --listing %t.cso | cmp %t.asm -
// RUN: hlsl-fxc /dumpbin %t.cso | cmp %t.asm -
// RUN: FileCheck %s --check-prefixes=LIST,HEX < %t.hex
// RUN: FileCheck %s --check-prefixes=LIST,HEADER < %t.h
// HEADER:      #if 0
// LIST:        float4 tint;
// LIST:        Resource Bindings:
// LIST:        Input signature:
// LIST:        ps_4_0
// HEX:         // 0000: 43425844 {{.*}} DXBC
// HEADER:      #endif
// HEADER:      const BYTE g_main[] =
// HEADER-NEXT: {
// HEADER-NEXT: 68, 88, 66, 67,

// RUN: hlsl-fxc /T ps_2_0 %s /Fh - | FileCheck %s --check-prefix=D3D9
// D3D9: const BYTE g_ps20_main[] =
// D3D9: 0, 2, 255, 255,

// RUN: hlsl-dis --reflect %t.cso | tr -d ' \n' | FileCheck %s --check-prefix=JSON
// JSON: {"profile":"ps_4_0","inputs":[{"semantic":"COLOR","index":0,"register":0,"lanes":"xyzw","type":"float"}]
// JSON: "bindings":[{"name":"$Globals","kind":"cbuffer","set":"b","register":0,"count":1}]
// JSON: {"name":"tint","offset":0,"size":16,"used":true,"type":{"class":"vector","base":"float","rows":1,"columns":4

float4 tint;
float4 main(float4 v : COLOR) : SV_Target { return v * tint; }
