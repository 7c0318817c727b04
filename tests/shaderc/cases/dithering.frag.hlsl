// @weft:raw
#include "case.hlsli"

static const float4x4 bayer = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
static const int small[2][2] = {{0, 2}, {3, 1}};
static int total;

void count(int n) { total += n; }

float4 shade() {
    float3x3 grid = 7;
    grid[x % 3][y % 3] = 200;
    int first[3] = {0, 1, x};
    int second[3] = first;
    second[x & 1] = 100;
    total = second[2];
    count(second[y & 1]);
    return bytes(bayer[y & 3][x & 3] * 16, small[y & 1][x & 1] * 60, grid[1][2], total);
}
