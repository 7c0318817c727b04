// The display filter: the composed picture as a tube would show it, at the window's resolution.
// @weft:raw
#include "records.hlsli"

static WeftCrtRecord crt;

float3 texel(float2 at) { return WeftInput0.Load(int3(clamp(at, 0, crt.texels - 1), 0)).rgb; }

float3 picture(float2 uv) {
    float2 at = uv * crt.texels - 0.5;
    float2 first = floor(at);
    float2 part = saturate((at - first - 0.5) * (1 / crt.ramp) + 0.5);
    return lerp(lerp(texel(first), texel(first + float2(1, 0)), part.x),
                lerp(texel(first + float2(0, 1)), texel(first + 1), part.x), part.y);
}

// The gap is centred on a row's last window pixel, so that even two pixels to a row show one. Fewer would only alias.
float beam(float v) {
    float height = crt.extent.y / crt.rows;
    float gap = 0.5 + 0.5 * cos(6.2831853 * frac(v * crt.rows + 0.5 / height));
    float strength = crt.scanlines * saturate(2 * height - 3);
    // The beam makes up most of the light that the gaps lose.
    return (1 - strength * gap * gap) * (1 + strength / 3);
}

float3 phosphors(float2 pixel) {
    float triad = floor((pixel.x + 0.5) / 3);
    float3 lit = pixel.x - 3 * triad == float3(0, 1, 2) ? 1.0 : 0.0;
    if (crt.slotted != 0 && frac((pixel.y + 2 * triad) / 4) == 0) lit = 0;
    // The lit phosphor makes up part of what the other two lose.
    return 1 + crt.maskStrength * (2 * lit - 1);
}

float4 main(float4 position : SV_Position, nointerpolation uint record : TEXCOORD0) : SV_Target0 {
    crt = weftReadCrtRecord(record);
    float2 straight = (position.xy - crt.corner) * (2 / crt.extent) - 1;
    float2 bent = straight * (1 + 0.25 * crt.curvature * straight.yx * straight.yx);
    float2 glass = saturate((1 - abs(bent)) * crt.extent / 2 + 0.5);
    float2 uv = bent / 2 + 0.5;
    float light = glass.x * glass.y * beam(uv.y) * (1 - crt.vignette * dot(straight, straight) / 2);
    return float4(picture(uv) * phosphors(floor(position.xy - crt.corner)) * light, 1);
}
