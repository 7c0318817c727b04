cbuffer Params : register(b1, space3) {
    float amplitude;
    float phase;
    float2 center;
    float radius;
    bool weftFromMiddle;
};

float4 main(float2 uv : TEXCOORD0) : SV_Target0 {
    float2 offset = uv * weft.size - (center + (weftFromMiddle ? 0.5 : 0) * weft.size);
    float turn = radians(amplitude + phase) * smoothstep(0, 1, 1 - length(offset) * (1 / radius));
    float sine = sin(turn);
    float cosine = cos(turn);
    float2 turnedBack = float2(offset.x * cosine + offset.y * sine, offset.y * cosine - offset.x * sine);
    return sampleSource(uv + (turnedBack - offset) * (1.0 / weft.size));
}
