// Include before any Highway header. It trims the instruction sets that each kernel is compiled for to those that
// differ in speed: on x86, AVX-512, AVX2, SSE4 and the SSE2 baseline; on Arm, NEON.
#pragma once

#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS \
    (HWY_SSSE3 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2 | HWY_ALL_SVE | HWY_NEON_BF16 | HWY_RVV)
#endif
