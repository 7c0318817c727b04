cbuffer Params : register(b1, space3) {
    float amplitude;
    float frequency;
    float phase;
    bool axis;
};

float shiftAt(float along, float lines) {
    int row = int(floor(along * lines));
    float tabled = row >= 0 && row < weft.rows ? paramRow(row).x : 0;
    return amplitude * sin(6.2831853 * frac(frequency * along + frac(phase))) + tabled;
}

// Two calls, so that the CPU finds a row's shift once for the row.
float4 main(float2 uv : TEXCOORD0) : SV_Target0 {
    if (axis) {
        uv.y -= shiftAt(uv.x, weft.size.x) / weft.size.y;
    } else {
        uv.x -= shiftAt(uv.y, weft.size.y) / weft.size.x;
    }
    return sampleSource(uv);
}
