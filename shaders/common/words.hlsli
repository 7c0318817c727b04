// Reading the words of a pass's data.
#ifndef WEFT_WORDS
#define WEFT_WORDS

float weftFloat(uint at) { return asfloat(WeftData[at]); }
float2 weftFloat2(uint at) { return float2(weftFloat(at), weftFloat(at + 1)); }
float3 weftFloat3(uint at) { return float3(weftFloat2(at), weftFloat(at + 2)); }
float4 weftFloat4(uint at) { return float4(weftFloat2(at), weftFloat2(at + 2)); }
int2 weftInt2(uint at) { return int2(asint(WeftData[at]), asint(WeftData[at + 1])); }

#endif
