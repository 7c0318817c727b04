cbuffer Params : register(b1, space3) {
    float amplitude;
    float frequency;
    float phase;
    float2 center;
    float decay;
    bool weftFromMiddle;
};

float4 main(float2 uv : TEXCOORD0) : SV_Target0 {
    float2 offset = uv * weft.size - (center + (weftFromMiddle ? 0.5 : 0) * weft.size);
    float away = length(offset);
    float heights = away * (1.0 / weft.size.y);
    float wave = sin(6.2831853 * (frequency * heights - frac(phase)));
    if (decay != 0) wave *= exp(-decay * heights);
    // The centre has no direction; the floor under `away` keeps rounding from giving it one.
    return sampleSource(uv + offset * (amplitude / float2(weft.size)) * (wave / max(away, 0.25)));
}
