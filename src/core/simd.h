// Include before any Highway header. It trims the instruction sets that each kernel is compiled for to those that
// differ in speed: on x86, AVX-512, AVX2, SSE4 and the SSE2 baseline; on Arm, NEON.
#pragma once

#ifndef HWY_DISABLED_TARGETS
// Named by what is kept, since each version of Highway has other targets.
#define HWY_DISABLED_TARGETS                                                                                 \
    (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_SSE2 | HWY_NEON | HWY_NEON_WITHOUT_AES | HWY_WASM | HWY_EMU128 | \
       HWY_SCALAR))
#endif
