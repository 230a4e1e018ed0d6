// RUN: hlsl-parse -T ps_5_0 -E main %s | hlsl-opt --passes=prepare,optimize,freeze-interface,optimize,reduce-counters,dce --verify-each --check-each | FileCheck %s

float4 table[32];

float4 main(float4 v : TEXCOORD) : SV_Target {
    int i;
    // CHECK: loop{{.*}} = 4)
    // CHECK-NEXT: {{eq|ne}} i32 {{.*}}, 0
    [loop] for (i = 1; i <= 10; i += 3)
        v = frac(v * 1.5);
    // CHECK: loop{{.*}} = 15)
    // CHECK-NOT: mul i32
    // CHECK: add i32 {{.*}}, -5
    [loop] for (i = 3; i >= 0; i--)
        v += table[i * 5];
    // CHECK: loop
    // CHECK-NOT: convert
    [loop] for (i = 0; i < 5; i++)
        v = max(v, i * v.wzyx);
    // The counter itself is needed too.
    // CHECK: loop
    // CHECK: mul i32 {{.*}}, 5
    [loop] for (i = 0; i < 5; i++)
        v += table[i * 5] * table[i];
    return v;
}
