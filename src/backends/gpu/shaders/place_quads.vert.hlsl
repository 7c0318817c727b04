#include "place_quads.hlsli"
