// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: hlsl-fxc /T ps_5_1 %s /Fo plain.cso

// Private data of any length goes in, comes out, and is stripped without a trace.
// RUN: printf 'seven b' > private
// RUN: hlsl-fxc /T ps_5_1 %s /setprivate private /Fo private.cso
// RUN: hlsl-fxc /dumpbin private.cso /getprivate - | cmp private -
// RUN: hlsl-fxc /dumpbin private.cso /Qstrip_priv /Qstrip_debug /Fo - | cmp plain.cso -
// RUN: not hlsl-fxc /dumpbin plain.cso /getprivate none 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: plain.cso: error: the bytecode has no private data

// So does a root signature, if it covers the shader.
// RUN: hlsl-fxc /T rootsig_1_1 /E FITS %s /Fo fits.rs
// RUN: hlsl-fxc /T rootsig_1_1 /E LACKS %s /Fo lacks.rs
// RUN: hlsl-fxc /dumpbin plain.cso /verifyrootsignature fits.rs | count 0
// RUN: not hlsl-fxc /dumpbin plain.cso /verifyrootsignature lacks.rs
// RUN: not hlsl-fxc /dumpbin plain.cso /setrootsignature lacks.rs /Fo signed.cso
// RUN: hlsl-fxc /dumpbin private.cso /setrootsignature fits.rs /Fo signed.cso
// RUN: hlsl-fxc /dumpbin signed.cso /extractrootsignature /Fo - | cmp fits.rs -
// RUN: hlsl-fxc /dumpbin /extractrootsignature again.rs signed.cso && cmp fits.rs again.rs
// RUN: hlsl-fxc /dumpbin signed.cso /Qstrip_rootsignature /Fo - | cmp private.cso -

// A listing still shows what was stripped from the bytecode.
// RUN: hlsl-fxc /T ps_5_1 %s /Qstrip_reflect /Fo bare.cso /Fc - | FileCheck %s --check-prefix=LISTED
// RUN: hlsl-dis --listing bare.cso | FileCheck %s --check-prefix=BARE --implicit-check-not=tint
// LISTED: float4 tint;
// BARE:   dcl_constantbuffer

// Direct3D 9 bytecode has nothing to strip, and no room for more.
// RUN: hlsl-fxc /T ps_2_0 %s /Fo old.cso && hlsl-fxc /T ps_2_0 %s /Qstrip_reflect /Fo - | cmp old.cso -
// RUN: not hlsl-fxc /dumpbin old.cso /setprivate private /Fo - 2>&1 | FileCheck %s --check-prefix=D3D9
// D3D9: old.cso: error: not a DXBC container

#define FITS "CBV(b0)"
#define LACKS "CBV(b1)"

float4 tint;
float4 main() : SV_Target { return tint; }
