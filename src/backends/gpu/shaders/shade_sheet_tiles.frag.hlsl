// @weft:gpu-only
// A plain tile layer whose tiles lie ready in a sheet; see tile_sheets.h.

Texture2D<float4> Sheet : register(t0, space2);
StructuredBuffer<uint> Cells : register(t1, space2);
#include "plain_tiles.hlsli"

float4 main(float4 position : SV_Position, nointerpolation uint record : TEXCOORD0) : SV_Target0 {
    uint2 at = mapPixelAt(position.xy);
    uint cell = cellAt(at, record);
    if (cell == 0) discard;
    uint2 slot = uint2(cell & map.sheetColumnMask, cell >> map.sheetRowShift);
    return Sheet.Load(int3((slot << uint2(map.tileShifts)) | (at & uint2(map.tileMasks)), 0));
}
