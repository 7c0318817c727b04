// The one translation unit that is compiled for every instruction set. The rounds are in the -inl.h files.
#include "core/simd.h"
#include "depth/job.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "depth/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

// Each of these uses the ones before it.
// clang-format off
#include "depth/lanes-inl.h"
#include "depth/rasterize-inl.h"
#include "depth/shade-inl.h"
#include "depth/reflect-inl.h"
#include "depth/resolve-inl.h"
// clang-format on

#if HWY_ONCE
namespace weft::detail::depth {

HWY_EXPORT(rasterizeBand);
HWY_EXPORT(shadeBand);
HWY_EXPORT(resolveBand);

float rasterize(const Job& job, int top) { return HWY_DYNAMIC_DISPATCH(rasterizeBand)(job, top); }
void shade(const Job& job, int top) { HWY_DYNAMIC_DISPATCH(shadeBand)(job, top); }
void resolve(const Job& job, int top, Scratch& scratch) { HWY_DYNAMIC_DISPATCH(resolveBand)(job, top, scratch); }

}  // namespace weft::detail::depth
#endif
