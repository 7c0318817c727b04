// One pixel for each cell of the source: its mean.
// @weft:raw
#include "ascii.hlsli"
#include "records.hlsli"

float4 main(float4 position : SV_Position, nointerpolation uint record : TEXCOORD0) : SV_Target0 {
    WeftAsciiCellsRecord sizes = weftReadAsciiCellsRecord(record);
    int2 size = sizes.source, cell = sizes.cell;
    int2 first = int2(position.xy) * cell;
    int2 pixels = min(size - first, cell);
    float3 sum = 0;
    for (int y = 0; y < cell.y; ++y) {
        for (int x = 0; x < cell.x; ++x) {
            float3 bytes = round(WeftInput0.Load(int3(min(first + int2(x, y), size - 1), 0)).rgb * 255);
            if (x < pixels.x && y < pixels.y) sum += bytes;
        }
    }
    return float4(asciiMean(uint3(sum), max(pixels.x * pixels.y, 1)) * (1.0 / 255), 1);
}
