#define WARPED
#include "place_quads.hlsli"
