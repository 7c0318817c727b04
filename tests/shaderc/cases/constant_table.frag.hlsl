// @weft:raw
#include "case.hlsli"

static const int primes[8] = {2, 3, 5, 7, 11, 13, 17, 19};
static const float2 pairs[3] = {float2(0.1, 0.2), float2(0.4, 0.5), float2(0.7, 0.9)};

float4 shade() { return float4(primes[(x + y) & 7] / 20.0, primes[five] / 20.0, pairs[x % 3].y, pairs[y % 3].x); }
