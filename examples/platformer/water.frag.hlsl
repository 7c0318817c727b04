// A pool seen from the side: waves along its top, the scene above mirrored in it, and what swims in it seen through.
cbuffer Params : register(b1, space3) {
    float2 view;   // the viewport's size
    float2 shore;  // the pool's top left, in viewport pixels
    float seconds;
};

static const float3 shallows = float3(0.20, 0.52, 0.66);
static const float3 deeps = float3(0.08, 0.13, 0.33);
static const float3 foam = float3(0.86, 0.97, 0.95);

float4 main(float2 uv : TEXCOORD0) : SV_Target0 {
    float2 pixel = uv * view;
    float along = pixel.x - shore.x;
    float row = floor(pixel.y - shore.y);
    float depth = row - round(0.7 * sin(along * 0.11 + seconds * 2.2) + 0.6 * sin(along * 0.047 - seconds * 1.3));

    float sway = sin(row * 0.8 - seconds * 3) * (0.7 + row * 0.06);
    float4 behind = sampleSource((pixel + float2(depth < 0 ? 0 : sway * 0.6, 0)) / view);
    if (depth < 0) return behind;

    // The mirror is squashed, so that a shallow pool still reaches the sunset.
    float3 mirrored = sampleSource(float2(pixel.x + sway, shore.y - 1 - row * 2.4) / view).rgb;
    float sunk = saturate(floor(row / 5) / 7);
    float3 color = lerp(behind.rgb, lerp(shallows, deeps, sunk), 0.55) * 0.85 + mirrored * 0.36;

    // Short dashes drift along each row at its own pace.
    float dash = sin(along * 0.13 + row * 2.9 + seconds * sin(row * 1.7)) * sin(along * 0.031 + row * 1.3 - seconds * 0.8);
    float shine = depth < 1 ? 0.85 : depth < 2 ? 0.25 : dash > 0.94 ? 0.4 * (1 - sunk) : 0;
    return float4(lerp(color, foam, shine), 1);
}
