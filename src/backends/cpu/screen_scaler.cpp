// Stretching is separable. Tables give each screen column and row its two texels and a weight; a picture row is
// stretched across once, and each screen row is then a copy of one such row or a mix of two.
#include "backends/cpu/screen_scaler.h"

#include <array>
#include <utility>

#include "core/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backends/cpu/screen_scaler.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "backends/cpu/pixel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace weft::detail::cpu::HWY_NAMESPACE {

/// The texels of `row` at rising columns. When enlarging they all lie within one vector, so no gather is needed.
HWY_INLINE V pickColumns(std::span<const Rgba8> row, const std::int32_t* columns) {
    const auto* texels = reinterpret_cast<const std::uint32_t*>(row.data());
    const VI at = hn::LoadU(di, columns);
    if (columns[lanes - 1] - columns[0] >= lanes) return hn::GatherIndex(du, texels, at);
    const V near = hn::LoadN(du, texels + columns[0], row.size() - columns[0]);
    return hn::TableLookupLanes(near, hn::IndicesFromVec(du, hn::Sub(at, hn::Set(di, columns[0]))));
}

void stretchRow(std::span<const Rgba8> row, const Taps& across, std::span<Rgba8> out) {
    for (std::size_t x = 0; x < out.size(); x += lanes) {
        V pixels = pickColumns(row, &across.first[x]);
        const VI weight = hn::LoadU(di, &across.weight[x]);
        if (!hn::AllTrue(di, hn::Eq(weight, hn::Zero(di)))) {
            pixels = WidePixels::of(pixels)
                         .mixed(WidePixels::of(pickColumns(row, &across.second[x])), spread(weight))
                         .packed();
        }
        hn::StoreN(hn::Or(pixels, hn::Set(du, alphaBits)), du, reinterpret_cast<std::uint32_t*>(&out[x]),
                   out.size() - x);
    }
}

void copyOpaque(const Rgba8* row, std::span<Rgba8> out) {
    const auto* from = reinterpret_cast<const std::uint32_t*>(row);
    auto* to = reinterpret_cast<std::uint32_t*>(out.data());
    const V alpha = hn::Set(du, alphaBits);
    std::size_t x = 0;
    for (; x + lanes <= out.size(); x += lanes) hn::StoreU(hn::Or(hn::LoadU(du, from + x), alpha), du, to + x);
    for (; x < out.size(); ++x) to[x] = from[x] | alphaBits;
}

void mixRows(const Rgba8* first, const Rgba8* second, int weight, std::span<Rgba8> out) {
    for (std::size_t x = 0; x < out.size(); x += lanes) {
        const auto load = [x](const Rgba8* row) HWY_ATTR {
            return WidePixels::of(hn::LoadU(du, reinterpret_cast<const std::uint32_t*>(row + x)));
        };
        hn::StoreN(load(first).mixed(load(second), spread(hn::Set(di, weight))).packed(), du,
                   reinterpret_cast<std::uint32_t*>(&out[x]), out.size() - x);
    }
}

}  // namespace weft::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::detail::cpu {
namespace {

HWY_EXPORT(stretchRow);
HWY_EXPORT(copyOpaque);
HWY_EXPORT(mixRows);

constexpr int padding = 16;
constexpr int rowsToAJob = 64;

/// Taps for `count` pixels from `start`, along an axis on which `texels` are stretched over `pixels`.
Taps tapsAlong(Arena& arena, int texels, int pixels, int start, int count, seam::Scaling scaling) {
    const auto list = [&] { return arena.allocate<std::int32_t>(count + padding); };
    const Taps taps{list(), list(), list()};
    const double steepness = scaling == seam::Scaling::Sharp ? std::max(1.0, 1.0 * pixels / texels) : 1;
    for (int i = 0; i < count + padding; ++i) {
        const double at =
            (start + std::min(i, count - 1) + 0.5) * texels / pixels - (scaling == seam::Scaling::Nearest ? 0 : 0.5);
        int first = static_cast<int>(std::floor(at));
        const double ramp =
            scaling == seam::Scaling::Nearest ? 0 : std::clamp((at - first - 0.5) * steepness + 0.5, 0.0, 1.0);
        const auto weight = static_cast<int>(std::lround(ramp * 256));
        first += weight / 256;
        taps.first[i] = std::clamp(first, 0, texels - 1);
        taps.second[i] = std::clamp(first + 1, 0, texels - 1);
        taps.weight[i] = weight % 256;
    }
    return taps;
}

}  // namespace

ImageView ScreenScaler::scale(ImageView image, PixelSize screen, IntRect area, seam::Scaling scaling,
                              ThreadPool& pool) {
    const IntRect lit = area.intersected(IntRect::of(screen));
    if (screen_.size() != screen) {
        screen_ = Image{screen, colors::black};
    } else if (lit != lit_) {
        std::ranges::fill(screen_.pixels(), colors::black);
    }
    lit_ = lit;
    if (lit.empty()) return screen_;

    const ImageSpan out = screen_.span().cropped(lit);
    const int jobs = (lit.height + rowsToAJob - 1) / rowsToAJob;
    // A picture with a transition or an overlay on it has been stretched already.
    if (area.size() == image.size()) {
        const ImageView seen = image.cropped(lit.moved(-area.position()));
        pool.forEach(jobs, [&](int job, int /*worker*/) {
            for (int y = job * rowsToAJob; y < std::min(lit.height, (job + 1) * rowsToAJob); ++y)
                HWY_DYNAMIC_DISPATCH(copyOpaque)(seen.row(y).data(), out.row(y));
        });
        return screen_;
    }

    arena_.reset();
    const Taps across = tapsAlong(arena_, image.width, area.width, lit.x - area.x, lit.width, scaling);
    const Taps down = tapsAlong(arena_, image.height, area.height, lit.y - area.y, lit.height, scaling);
    const std::size_t rowLength = lit.width + padding;
    const auto rows = arena_.allocate<Rgba8>(2 * rowLength * pool.threads());
    pool.forEach(jobs, [&](int job, int worker) {
        // Two neighbouring rows of the picture are kept stretched, the even one and the odd one.
        std::array<int, 2> held{-1, -1};
        const auto stretched = [&](int row) {
            const auto kept = rows.subspan((2 * worker + row % 2) * rowLength, lit.width);
            if (std::exchange(held[row % 2], row) != row)
                HWY_DYNAMIC_DISPATCH(stretchRow)(image.row(row), across, kept);
            return kept.data();
        };
        for (int y = job * rowsToAJob; y < std::min(lit.height, (job + 1) * rowsToAJob); ++y) {
            const Rgba8* first = stretched(down.first[y]);
            if (down.weight[y] == 0) {
                std::copy_n(first, lit.width, out.row(y).data());
            } else {
                HWY_DYNAMIC_DISPATCH(mixRows)(first, stretched(down.second[y]), down.weight[y], out.row(y));
            }
        }
    });
    return screen_;
}

}  // namespace weft::detail::cpu
#endif
