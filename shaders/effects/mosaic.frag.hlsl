cbuffer Params : register(b1, space3) {
    float2 center;
    int2 mosaicCell;
};

float4 main(float2 uv : TEXCOORD0) : SV_Target0 {
    float2 corner = floor(center);
    int2 block = int2(floor((floor(uv * weft.size) - corner + 0.5) * (1.0 / mosaicCell)));
    return weftSourcePixel(int2(corner) + block * mosaicCell + mosaicCell / 2);
}
