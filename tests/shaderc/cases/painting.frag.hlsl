// @weft:raw
cbuffer Params : register(b1, space3) { float4 paint; };

float4 main(float4 position : SV_Position, nointerpolation uint record : TEXCOORD0) : SV_Target0 {
    weftLoadParameters(record);
    return paint;
}
