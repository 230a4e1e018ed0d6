// breakp is apart from the other instructions, because Microsoft's listing takes its operand for a destination.
// FXC: fx_2_0; same bytes; except listing

technique Vertex
{
    pass Counted { VertexShader = asm {
        vs_3_0
        def c0, 1, 2, 3, 4
        defi i0, 5, 0, 0, 0
        dcl_position o0
        mov r0, c0
        rep i0
            add r0.x, r0.x, c0.x
            setp_eq p0.z, r0.x, c0.z
            breakp p0.z
        endrep
        mov o0, r0
    }; }
}
