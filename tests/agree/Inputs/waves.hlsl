float4 waves[WAVES];
float height;

float4 main(float4 position : POSITION) : SV_Position {
    for (int i = 0; i < WAVES; i++) {
        position.y += waves[i].z * dot(position.xz, waves[i].xy);
    }
    if (position.y > height) {
        position.y = height;
    }
    return position;
}
