#include "lighting/light_kernels.h"

#include <weft/cpu_shader.h>

#include <cmath>
#include <utility>

#include "core/simd.h"
#include "effects/records.h"
#include "effects/tuned.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lighting/light_kernels.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file once for each instruction set.
#include "lighting/tile_light-inl.h"

HWY_BEFORE_NAMESPACE();
namespace weft::detail::lighting::HWY_NAMESPACE {

void sumLight(const CpuShaderJob& job) {
    if (!TileLight{job}.draw()) shaders::lightGrid.cpu(job);
}

/// One channel of the scene, lit.
template <int Channel, bool Glows>
HWY_INLINE Floats litChannel(Ints scene, Ints glow, Ints cell, Floats multiplier, Floats strength) {
    const Floats light = hn::Mul(unitOf<Channel>(cell), multiplier), own = unitOf<Channel>(scene);
    Floats lit = hn::Mul(own, light);
    if constexpr (Glows) {
        const Floats glowing = unitOf<Channel>(glow);
        lit = hn::Add(hn::Mul(hn::Max(hn::Sub(own, glowing), all(0.0F)), light), glowing);
    }
    return hn::Add(own, hn::Mul(hn::Sub(hn::Min(lit, unitOf<3>(scene)), own), strength));
}

/// Writes `count` pixels, which is at most a vector.
template <bool Glows>
HWY_INLINE void relightLanes(const std::int32_t* from, const std::int32_t* glows, const std::int32_t* cells,
                             Floats strength, std::int32_t* to, int count) {
    const Ints scene = hn::LoadN(di, from, count), cell = hn::LoadN(di, cells, count);
    const Ints glow = Glows ? hn::LoadN(di, glows, count) : scene;
    const Floats multiplier = hn::Mul(unitOf<3>(cell), all(255.0F / WEFT_LIGHT_UNIT));
    const Ints color = packed(litChannel<0, Glows>(scene, glow, cell, multiplier, strength),
                              litChannel<1, Glows>(scene, glow, cell, multiplier, strength),
                              litChannel<2, Glows>(scene, glow, cell, multiplier, strength));
    hn::StoreN(hn::OrAnd(color, scene, all(~0xffffff)), di, to, count);
}

template <bool Glows>
void relightRow(const std::int32_t* from, const std::int32_t* glows, const std::int32_t* cells, float strength,
                std::int32_t* to, int width) {
    int x = 0;
    for (; x + lanes <= width; x += lanes)
        relightLanes<Glows>(from + x, glows + x, cells + x, all(strength), to + x, lanes);
    if (x < width) relightLanes<Glows>(from + x, glows + x, cells + x, all(strength), to + x, width - x);
}

/// Where the layer is not turned, a column of pixels reads one column of the grid, and a row one row.
void relight(const CpuShaderJob& job) {
    const auto record = recordAt<RelightRecord>(job, job.record);
    const auto projection = recordAt<LightProjection>(job, job.record + wordsIn<RelightRecord>);
    if (projection.divides != 0 || projection.toX.y != 0 || projection.toY.x != 0 || job.target.plane != 0)
        return shaders::relight.cpu(job);
    const auto centreOf = [&](int pixel) {
        return (std::floor((static_cast<float>(pixel) + 0.5F) * record.perBlock) + 0.5F) * record.block;
    };
    constexpr int piece = 512;
    std::int32_t columns[piece], cells[piece];
    for (int left = job.left; left < job.right; left += piece) {
        const int width = std::min(job.right - left, piece);
        for (int x = 0; x < width; ++x) columns[x] = projected(projection, centreOf(left + x), 0).x;
        int held = -1;
        for (int y = job.top; y < job.bottom; ++y) {
            if (const int row = projected(projection, 0, centreOf(y)).y; std::exchange(held, row) != row) {
                const std::int32_t* grid = rowOf(job.inputs[1], row);
                for (int x = 0; x < width; ++x) cells[x] = grid[columns[x]];
            }
            const std::int32_t* from = rowOf(job.inputs[0], y) + left;
            std::int32_t* to = rowOf(job.target, y) + left;
            if (record.glows != 0) {
                relightRow<true>(from, rowOf(job.inputs[2], y) + left, cells, record.strength, to, width);
            } else {
                relightRow<false>(from, from, cells, record.strength, to, width);
            }
        }
    }
}

}  // namespace weft::detail::lighting::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::detail::lighting {
namespace {

HWY_EXPORT(sumLight);
HWY_EXPORT(relight);

void sumLightKernel(const CpuShaderJob& job) { HWY_DYNAMIC_DISPATCH(sumLight)(job); }
void relightKernel(const CpuShaderJob& job) { HWY_DYNAMIC_DISPATCH(relight)(job); }

}  // namespace
}  // namespace weft::detail::lighting

namespace weft::detail {

const ShaderVariants& tunedLightGrid() {
    static const ShaderVariants shader = withKernel(shaders::lightGrid, lighting::sumLightKernel);
    return shader;
}

const ShaderVariants& tunedRelight() {
    static const ShaderVariants shader = withKernel(shaders::relight, lighting::relightKernel);
    return shader;
}

}  // namespace weft::detail
#endif
