// Each of these takes the value of the effect's own field.
cbuffer Params : register(b1, space3) {
    float2 center;
    float radius;
    float4 fill;
    float intensity;
    uint axis;
    int2 mosaicCell;
};

float4 main(float2 uv : TEXCOORD0) : SV_Target0 {
    int column = int(uv.x * 16);
    if (column == 0) return float4(center, radius, 1);
    if (column == 1) return fill;
    if (column == 2) return float4(intensity, axis / 255.0, mosaicCell.y / 255.0, 1);
    return float4(paramRow(1).x, paramRow(9).x, paramRowAtUv(uv).x, 1);
}
