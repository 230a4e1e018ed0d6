// Every spelling of one command line gives the same bytes.
// RUN: hlsl-fxc -T ps_4_0 -E paint -D GAIN=2 -Fo %t.want %s
// RUN: hlsl-fxc %s /Tps_4_0 /Epaint /DGAIN=2 /Fo%t.got && cmp %t.want %t.got
// RUN: hlsl-fxc /T:ps_4_0 %s /E:paint /D GAIN=2 /NOLOGO /fo - | cmp %t.want -
// RUN: hlsl-fxc /Od /O1 /Tps_4_0 /Epaint /DGAIN=1+1 /Fo - < %s | cmp %t.want -
// RUN: printf '%%s\n' '# the target' '/T ps_4_0' '/E"paint" "/DGAIN=1 + 1"' > %t.flags
// RUN: hlsl-fxc @%t.flags /Fo - -- %s | cmp %t.want -

// A path that starts like a flag is still a path.
// RUN: not hlsl-fxc /T ps_4_0 /Data/missing.hlsl 2>&1 | FileCheck %s --check-prefix=PATH
// PATH: cannot read /Data/missing.hlsl

// RUN: hlsl-fxc /T ps_4_0 /Qstrip_reflection %s 2> %t.err; test $? = 2
// RUN: hlsl-fxc /T ps_4_0 /Cc %s 2>> %t.err; test $? = 2
// RUN: hlsl-fxc %s 2>> %t.err; test $? = 2
// RUN: hlsl-fxc /T ps_5_O %s 2>> %t.err; test $? = 2
// RUN: hlsl-fxc /T ps_4_0 /Zpr /Zpc %s 2>> %t.err; test $? = 2
// RUN: hlsl-fxc /T ps_4_0 /Vn 'a[1];' /Fh - %s 2>> %t.err; test $? = 2
// RUN: cp %s %t.hlsl; hlsl-fxc /T ps_4_0 /E paint /D GAIN %t.hlsl /Fo %t.hlsl 2>> %t.err; test $? = 2 && cmp %s %t.hlsl
// RUN: FileCheck %s < %t.err
// CHECK: unknown flag /Qstrip_reflection; did you mean /Qstrip_reflect?
// CHECK: unknown flag /Cc
// CHECK: no target
// CHECK: error X3506: unrecognized compiler target 'ps_5_O'; did you mean ps_5_0?
// CHECK: /Zpr and /Zpc exclude each other
// CHECK: /Vn needs a C identifier
// CHECK: is the source file

float4 paint(float4 v : COLOR) : SV_Target { return v * (GAIN); }
