// An index is refused when all its values are out of range, unless the access cannot be reached.
// RUN: not hlsl-fxc -T ps_5_0 -E folded -Fo %t %s 2>&1 | FileCheck %s --check-prefix=FOLDED
// RUN: not hlsl-fxc -T ps_5_0 -E ranged -Fo %t %s 2>&1 | FileCheck %s --check-prefix=RANGED
// RUN: not hlsl-fxc -T ps_3_0 -E stored -Fo %t %s 2>&1 | FileCheck %s --check-prefix=STORED
// RUN: hlsl-fxc -T ps_5_0 -E guarded -WX -Fo %t %s
// RUN: hlsl-fxc -T ps_5_0 -E stored -WX -Fo %t %s

float4 four[4];
int pick;

float4 folded() : SV_Target {
    int i = 4;
    // FOLDED: indices.hlsl([[@LINE+1]],{{.*}} error X3504
    return four[i];
}

float4 ranged() : SV_Target {
    // RANGED: indices.hlsl([[@LINE+1]],{{.*}} error X3504
    return four[(pick & 3) + 4];
}

float4 guarded() : SV_Target {
    int i = 4;
    if (i < 4)
        return four[i];
    return four[(pick & 3) + 3];
}

float4 stored() : SV_Target {
    float4 two[2] = {four[0], four[1]};
    // STORED: indices.hlsl([[@LINE+1]],{{.*}} error X3500
    two[pick] = 1;
    return two[0];
}
