// The instructions, registers and modifiers of Direct3D 9, many of which only an asm block reaches.
// FXC: fx_2_0; same bytes

technique Vertex
{
    pass Model1 { VertexShader = asm {
        vs_1_1
        def c9, 1, -0.5, 1e10, 0.1
        dcl_position v0
        dcl_positiont1 v1
        nop
        mov a0.x, v1.x
        sub r0, c[a0.x + 2], -v0.wzyx
        exp r1.x, r0.x
        log r1.y, r0.y
        expp r2, r0.z
        logp r3, r0.w
        frc r2.xy, r0
        lit r4, r2
        dst oT1, r4, r3
        m4x4 oPos, v0, c0
        mov oD1.xy, r1
        mov oFog, r0.x
        mov oPts, r0.y
    }; }

    pass Matrices { VertexShader = asm {
        vs_2_0
        def c0, 1, 2, 3, 4
        def c1, 0, -1, 5, 2
        def c2, 7, 0, 1, -3
        def c3, 2, 2, -4, 1
        dcl_position v0
        m4x4 oPos, v0, c0
        m4x3 oT0.xyz, v0, c0
        m3x4 oT1, v0, c0
        m3x3 oT2.xyz, v0, c0
        m3x2 oT3.xy, v0, c0
    }; }

    pass Macros { VertexShader = asm {
        vs_3_0
        def c0, 1, 2, 3, 4
        def c1, 0.5, -1, 5, 2
        dcl_position v0
        dcl_position o0
        dcl_texcoord0 o1
        dcl_texcoord1 o2
        dcl_texcoord2 o3
        dcl_texcoord3 o4
        dcl_texcoord4 o5
        dcl_texcoord5 o6
        dcl_texcoord6 o7
        dcl_texcoord7 o8
        dcl_texcoord8 o9
        mov r0, c0
        sub o0, v0, r0
        lrp r1, v0, r0, c1
        mov o1, r1
        mov r3, c0
        crs r3.xyz, v0, r0
        mov o2, r3
        sgn o3, v0, r1, r2
        abs o4, v0
        nrm r3, v0
        mov o5, r3
        lit o6, r0
        dst o7, v0, c1
        expp o8.x, v0.x
        logp o8.y, v0.y
        pow r3.x, v0.y, c0.z
        mov o8.z, r3.x
        mov_sat o8.w, -v0_abs.z
        mova a0.y, c0.x
        mov o9, c0[a0.y]
    }; }

    pass Flow { VertexShader = asm {
        vs_3_0
        def c0, 1, 2, 3, 4
        def c1, 10, 20, 30, 40
        def c2, 100, 200, 300, 400
        defi i0, 2, 0, 2, 0
        defi i15, 5, 0, 0, 0
        defb b0, true
        defb b15, false
        dcl_position v0
        dcl_position o0
        dcl_texcoord0 o1
        dcl_texcoord1 o2
        dcl_texcoord2 o3
        mov r0, v0
        call l0
        callnz l1, b0
        callnz l1, b15
        callnz l1, !b15
        loop aL, i0
            add r0, r0, c0[aL]
        endloop
        mov o0, r0
        mov r1, c0
        setp_gt p0, v0, c0
        (p0) add r1, r1, c1
        (!p0.x) add r1, r1, c2
        setp_le p0.y, v0, c0
        callnz l0, p0.y
        if !p0.y
            mov r1.w, c0.x
        else
            mov r1.w, c0.y
        endif
        mov o1, r1
        mov r2, c0.x
        rep i15
            add r2.y, r2.y, c0.x
            break_ge r2.y, c0.w
        endrep
        rep i15
            add r2.z, r2.z, c0.x
            if b0
                break
            endif
        endrep
        if_lt v0.x, c0.x
            mov r2.w, c1.x
        endif
        if_ne v0.x, c0.x
            add r2.w, r2.w, c2.x
        endif
        mov o2, r2
        mov o3, r0
        ret
        label l0
        add r0, r0, r0
        ret
        label l1
        add r0, r0, c0.x
        ret
    }; }

    pass Extended { VertexShader = asm {
        vs_2_x
        dcl_position v0
        setp_ge p0, v0, c0
        sincos r0.xy, v0.x, c1, c2
        mov oPos, v0
        (p0) mov oPos.xy, r0
    }; }

    pass Software { VertexShader = asm {
        vs_2_sw
        dcl_position v0
        mov r0, c2047
        add r0, r0, c2048
        add r0, r0, c4096
        add oPos, r0, c8191
    }; }

    pass Fetch { VertexShader = asm {
        vs_3_0
        defi i0, 2, 0, 1, 0
        dcl_texcoord0 v0
        dcl_texcoord1 v1
        dcl_2d s3
        dcl_position o0
        dcl_texcoord0 o1
        dcl_texcoord1 o2
        texldl r0, v0, s3.wzyx
        mov o0, r0
        loop aL, i0
            mov o1[aL], v0[aL]
        endloop
    }; }
}

technique Pixel
{
    pass Modifiers { PixelShader = asm {
        ps_1_1
        def c7, 0, 0.5, 1, -1
        tex t0
        texcoord t1
        texkill t2
        add_x2 r0, t0_bias, -t1_bias
        mad_x4_sat r1, t0_bx2, -t1_bx2, 1-v0
        lrp_d2 r0, v1, r0, r1
        sub r1, r0, r1
        cnd r0.rgb, r0.a, r1, c7
        +mov r0.a, r1.b
    }; }

    pass Bumps { PixelShader = asm {
        ps_1_1
        tex t0
        texbem t1, t0
        tex t2
        texbeml t3, t2
        add r0, t1, t3
    }; }

    pass Lookups { PixelShader = asm {
        ps_1_2
        tex t0
        texreg2ar t1, t0
        texreg2gb t2, t0
        texreg2rgb t3, t0
        cmp r0, t1, t2, t3
    }; }

    pass Dots { PixelShader = asm {
        ps_1_2
        tex t0
        texdp3 t1, t0
        texdp3tex t2, t0
        dp4 r0, t1, t2
    }; }

    pass Plane { PixelShader = asm {
        ps_1_1
        tex t0
        texm3x2pad t1, t0
        texm3x2tex t2, t0
        mov r0, t2
    }; }

    pass PlaneDepth { PixelShader = asm {
        ps_1_3
        tex t0
        texm3x2pad t1, t0
        texm3x2depth t2, t0
        mov r0, t0
    }; }

    pass Space { PixelShader = asm {
        ps_1_1
        tex t0
        texm3x3pad t1, t0
        texm3x3pad t2, t0
        texm3x3tex t3, t0
        mov r0, t3
    }; }

    pass Reflection { PixelShader = asm {
        ps_1_1
        tex t0
        texm3x3pad t1, t0
        texm3x3pad t2, t0
        texm3x3spec t3, t0, c0
        mov r0, t3
    }; }

    pass VaryingEye { PixelShader = asm {
        ps_1_1
        tex t0
        texm3x3pad t1, t0
        texm3x3pad t2, t0
        texm3x3vspec t3, t0
        mov r0, t3
    }; }

    pass Product { PixelShader = asm {
        ps_1_2
        tex t0
        texm3x3pad t1, t0
        texm3x3pad t2, t0
        texm3x3 t3, t0
        mov r0, t3
    }; }

    pass Phases { PixelShader = asm {
        ps_1_4
        texcrd r0.xyz, t0
        texcrd r1.xy, t1_dw.xyw
        texld r2, t2
        bem r1.xy, r1, r2
        mul_x8 r5, r2_x2, -r2_x2
        add_d4 r2, r2, c0
        add_d8 r2, r2, c1
        phase
        texld r3, r0_dz
        texld r4, t3
        texdepth r5
        add r0, r3, r4
    }; }

    pass Model2 { PixelShader = asm {
        ps_2_0
        dcl_pp t0
        dcl_centroid t7.xy
        dcl v1
        dcl_2d s0
        dcl_cube s1
        dcl_volume s15
        texldp r0, t0, s0
        texldb_pp r1, t0, s1
        texld r2, t0, s15
        texkill r2
        crs r3.xyz, r0, r1
        m3x2 r4.xy, r3, c0
        dp2add_sat r4.zw, r4, t7, r3.z
        lrp r0, v1, r4, r2
        mov oC0, r0
        mov oDepth, r0.w
    }; }

    pass Model3 { PixelShader = asm {
        ps_3_0
        dcl_texcoord2_centroid v0.xy
        dcl_color1_pp v9
        dcl vPos.xy
        dcl vFace
        cmp r0, vFace, v9, -v9_abs
        dsx r1.xy, v0
        dsy r1.zw, vPos.xyxy
        add oC0, r0, r1
    }; }
}
