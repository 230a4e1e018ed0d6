// RUN: hlsl-fxc -nologo -T fx_2_0 -Fo %t %s && hlsl-dis --listing %t | FileCheck %s
// RUN: hlsl-parse -T fx_2_0 %s | hlsl-opt | hlsl-lower-sm1 | hlsl-asm -o %t.pipe && cmp %t %t.pipe

// CHECK: ps_1_1
// CHECK-NEXT: def c0, 0.5, -1, 0.25, 100
// CHECK-NEXT: tex t0
// CHECK-NEXT: mul_x2_sat r0.xyz, t0_bx2, 1-v0
// CHECK-NEXT: + mov r0.w, c0.w
PixelShader old = asm {
    ps.1.1
    def c0, 0.5f, -1, .25, 1e+2
    tex t0 ; a comment
    mul_x2_sat r0.rgb, t0_bx2, 1 - v0
  + mov r0.a, c0.a
};

// CHECK: vs_3_0
// CHECK: dcl_texcoord1 v1
// CHECK: mov r0, -c5[a0.y].xyzz
// CHECK-NEXT: setp_lt p0, r0, v0_abs
// CHECK-NEXT: (!p0.x) add r0, r0, c2
// CHECK-NEXT: if_ge r0.x, c2.y
technique Main {
    pass {
        VertexShader = asm {
            vs_3_0
            dcl_position v0
            dcl_texcoord1 v1
            dcl_position o0
            defi i0, 3, 0, 1, 0
            mova a0.y, v1.x
            mov r0, -c[a0.y + 5].xyz
            setp_lt p0, r0, v0_abs
            (!p0.x) add r0, r0, c2
            if_ge r0.x, c2.y
                loop aL, i0
                    add r0, r0, c4[aL]
                endloop
            endif
            mov o0, r0
        };
        PixelShader = (old);
    }
}
