// `strength` keeps the place that the shader before this one gave it.
cbuffer Params : register(b1, space3) {
    int steps;
    uint bits;
    bool enabled;
    int2 cell;
    float weights[3];
    float2x2 turn;
    float strength;
};

float4 main(float2 uv : TEXCOORD0) : SV_Target0 {
    if (!enabled || steps != -3 || bits != 0x80000001u || cell.y != 5) return float4(0, 0, 0, 1);
    return float4(strength, weights[1], turn[0][1], 1);
}
