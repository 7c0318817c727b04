// Shows each component in a pixel of its own. Its functions, too, have names that the preamble must leave free.
cbuffer Params : register(b1, space3) {
    float strength;
    float4 color;
    float time, scale, speed, amount, alpha, opacity, progress, angle, seed;
    float2 offset, size, texelSize, resolution, direction, position;
    float3 tint;
    float ambient, light, mask, palette, tex, textures, noiseTexture, blend, frame, iTime, iResolution;
};

static const float PI = 3.14159;
float fract(float x) { return x - floor(x); }
float mod(float x, float y) { return x - y * floor(x / y); }
float mix(float a, float b, float t) { return lerp(a, b, t); }
float hash(float2 p) { return fract(p.x * PI); }
float random(float2 p) { return hash(p); }
float luminance(float3 c) { return c.g; }
float2 rotate(float2 p, float turns) { return p.yx; }

float4 main(float2 uv : TEXCOORD0) : SV_Target0 {
    float values[40] = {
        strength, color.x, color.y, color.z, color.w, time, scale, speed, amount, alpha, opacity, progress, angle, seed,
        offset.x, offset.y, size.x, size.y, texelSize.x, texelSize.y, resolution.x, resolution.y, direction.x,
        direction.y, position.x, position.y, tint.x, tint.y, tint.z, ambient, light, mask, palette, tex, textures,
        noiseTexture, blend, frame, iTime, iResolution};
    int place = min(int(uv.x * 16) + 16 * int(uv.y * 12), 39);
    return float4(values[place] * 5 / 255, mix(0, random(rotate(uv, 1)), mod(3, 2)), luminance(tint), 1);
}
