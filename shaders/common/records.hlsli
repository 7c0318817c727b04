// Makes each record NAME of records.inc into a struct WeftNAME and a function `weftReadNAME(at)`, which reads one from
// the pass's data and moves `at` on to whatever follows it. Fields that a shader leaves unused cost nothing.
#ifndef WEFT_RECORDS
#define WEFT_RECORDS

typedef uint Weftuint;
typedef int Weftint;
typedef float Weftfloat;
typedef int2 WeftIntPoint;
typedef int2 WeftPixelSize;
typedef float2 WeftVec2;
typedef float3 WeftVec3;
typedef float4 WeftVec4;

uint weftReaduint(inout uint at) { return WeftData[at++]; }
int weftReadint(inout uint at) { return asint(WeftData[at++]); }
float weftReadfloat(inout uint at) { return asfloat(WeftData[at++]); }

int2 weftReadIntPoint(inout uint at) {
    int x = weftReadint(at);
    return int2(x, weftReadint(at));
}

int2 weftReadPixelSize(inout uint at) { return weftReadIntPoint(at); }

float2 weftReadVec2(inout uint at) {
    float x = weftReadfloat(at);
    return float2(x, weftReadfloat(at));
}

float3 weftReadVec3(inout uint at) {
    float2 xy = weftReadVec2(at);
    return float3(xy, weftReadfloat(at));
}

float4 weftReadVec4(inout uint at) {
    float3 xyz = weftReadVec3(at);
    return float4(xyz, weftReadfloat(at));
}

#define WEFT_PRESET_FIELD(type, name, value) WEFT_FIELD(type, name)

#define WEFT_RECORD(name) struct Weft##name {
#define WEFT_FIELD(type, name) Weft##type name;
#define WEFT_FLAG(name, bit) bool name;
#define WEFT_END };
#include "records.inc"
#undef WEFT_RECORD
#undef WEFT_FIELD
#undef WEFT_FLAG
#undef WEFT_END

#define WEFT_RECORD(name) Weft##name weftRead##name(inout uint at) { Weft##name record;
#define WEFT_FIELD(type, name) record.name = weftRead##type(at);
#define WEFT_FLAG(name, bit) record.name = (record.flags & (1u << bit)) != 0;
#define WEFT_END return record; }
#include "records.inc"

#endif
