// Shaders are compiled for AVX-512, AVX2 and the baseline, for NEON, or for WebAssembly. More targets would only slow a
// game's build.
#pragma once

#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS \
    (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE2 | HWY_NEON_WITHOUT_AES | HWY_WASM | HWY_EMU128 | HWY_SCALAR))
