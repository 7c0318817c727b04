#include "backends/gpu/occlusion.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/prefetch.h"

namespace weft::detail::gpu {
namespace {

using namespace seam;

constexpr std::size_t leastQuads = 2048;
/// How many times over the quads must cover their clip. They hide most of it by half this depth, if they ever will.
constexpr int leastOverdraw = 32;
constexpr int blockShift = 4, blockSide = 1 << blockShift, blocksInWord = 64 / blockSide;
constexpr std::size_t quadsAhead = 64;
constexpr int stencilBits = 11;
constexpr std::uint64_t allBits = UINT64_MAX;

/// Calls `visit(strip, mask)` for each strip that `area` crosses.
void forEachStrip(IntRect area, const auto& visit) {
    const int last = (area.right() - 1) >> 6;
    std::uint64_t mask = allBits << (area.x & 63);
    for (int strip = area.x >> 6; strip < last; ++strip) visit(strip, std::exchange(mask, allBits));
    visit(last, mask & allBits >> (-area.right() & 63));
}

inline std::uint64_t unionOf(const std::uint64_t* words, int count) {
    std::uint64_t bits = 0;
    int i = 0;
    for (; i + 4 <= count; i += 4) bits |= (words[i] | words[i + 1]) | (words[i + 2] | words[i + 3]);
    for (; i < count; ++i) bits |= words[i];
    return bits;
}

/// The pixels that an unwarped quad covers, measured from the corner of the clip and kept within it.
inline IntRect pixelsOf(const Quad& quad, IntRect clip, int scale) {
    const PixelSize size = quad.patch.size();
    const int left = quad.x - clip.x, top = quad.y - clip.y, x = std::max(left, 0), y = std::max(top, 0);
    return {x, y, std::min(left + size.width * scale, clip.width) - x,
            std::min(top + size.height * scale, clip.height) - y};
}

}  // namespace

void OpenPixels::openAll(PixelSize size) {
    const std::size_t bands = (size.height + blockSide - 1) / blockSide;
    strips_ = (size.width + 63) / 64;
    rows_ = bands * blockSide;
    words_.assign(strips_ * rows_, 0);
    forEachStrip(IntRect::of(size),
                 [&](int strip, std::uint64_t mask) { std::fill_n(&words_[strip * rows_], size.height, mask); });
    sumsInRow_ = strips_ * blocksInWord + 1;
    sums_.assign(sumsInRow_ * (bands + 1), 0);
    countBlocks();
}

inline bool OpenPixels::anyIn(IntRect area) const {
    const std::uint32_t* above = &sums_[(area.y >> blockShift) * sumsInRow_];
    const std::uint32_t* below = &sums_[((area.bottom() + blockSide - 1) >> blockShift) * sumsInRow_];
    const int left = area.x >> blockShift, right = (area.right() + blockSide - 1) >> blockShift;
    if (below[right] - below[left] == above[right] - above[left]) return false;

    std::uint64_t found = 0;
    forEachStrip(area, [&](int strip, std::uint64_t mask) {
        found |= unionOf(&words_[strip * rows_ + area.y], area.height) & mask;
    });
    return found != 0;
}

inline void OpenPixels::close(const Stencil& stencil, IntPoint corner) {
    const IntRect area = stencil.area.moved(corner);
    const int top = std::max(area.y, 0), count = std::min(area.bottom(), static_cast<int>(rows_)) - top;
    if (count <= 0) return;
    const std::uint64_t* bits = &stencil.rows[top - area.y];
    const auto closeIn = [&](int strip, const auto& shifted) {
        if (strip < 0 || std::size_t(strip) >= strips_) return;
        std::uint64_t* words = &words_[strip * rows_ + top];
        for (int row = 0; row < count; ++row) words[row] &= ~shifted(bits[row]);
    };
    const int shift = area.x & 63;
    closeIn(area.x >> 6, [=](std::uint64_t row) { return row << shift; });
    if (shift + area.width > 64) closeIn((area.x >> 6) + 1, [=](std::uint64_t row) { return row >> (64 - shift); });
}

bool OpenPixels::countBlocks() {
    for (std::size_t band = 0; band < rows_ / blockSide; ++band) {
        const std::uint32_t* above = &sums_[band * sumsInRow_ + 1];
        std::uint32_t* sum = &sums_[(band + 1) * sumsInRow_ + 1];
        std::uint32_t inBand = 0;
        for (std::size_t first = band * blockSide; first < words_.size(); first += rows_) {
            std::uint64_t bits = unionOf(&words_[first], blockSide);
            for (int block = 0; block < blocksInWord; ++block, bits >>= blockSide) {
                inBand += (bits & ((1U << blockSide) - 1)) != 0 ? 1 : 0;
                *sum++ = *above++ + inBand;
            }
        }
    }
    return sums_.back() != 0;
}

Stencil Occlusion::makeStencil(const Patch& patch, int scale) const {
    const Source source = sourceOf(patch, textures_);
    if (source.storage == AsTexture) return {};
    const PixelSize size = patch.size();
    const int width = std::min(size.width, Stencil::side / scale),
              height = std::min(size.height, Stencil::side / scale);
    const IntPoint first{(size.width - width) / 2, (size.height - height) / 2};
    Stencil stencil{{first.x * scale, first.y * scale, width * scale, height * scale}};
    for (int y = 0; y < height; ++y) {
        std::uint64_t bits = 0;
        for (int x = 0; x < width; ++x) {
            const bool opaque = colorAt(source, first + IntPoint{x, y}, textures_.heapWords()).a == 255;
            if (opaque) bits |= allBits >> (64 - scale) << x * scale;
        }
        std::fill_n(stencil.rows.begin() + std::ptrdiff_t{y} * scale, scale, bits);
        stencil.opaquePixels += std::popcount(bits) * scale;
    }
    return stencil;
}

inline const Stencil* Occlusion::stencilOf(const Patch& patch, int scale) {
    using Words = std::array<std::uint64_t, 2>;
    constexpr std::uint64_t mixer = 0x9e3779b97f4a7c15;
    const auto words = std::bit_cast<Words>(patch);
    Cached& cached = stencils_[(std::rotl(words[0] * mixer, 32) ^ words[1]) * mixer >> (64 - stencilBits)];
    const auto held = std::bit_cast<Words>(cached.patch);
    if (held[0] != words[0] || held[1] != words[1] || cached.scale != scale ||
        cached.artVersion != textures_.artVersion()) {
        // Two patches that share a slot must not take turns at it.
        const bool taken =
            cached.lastSearch + 1 >= search_ && cached.scale == scale && cached.artVersion == textures_.artVersion();
        if (taken || budget_ <= 0) return nullptr;
        cached = {patch, scale, textures_.artVersion(), search_, makeStencil(patch, scale)};
        budget_ -= Stencil::side + cached.stencil.area.size().area() / scale / scale;
    }
    cached.lastSearch = search_;
    return &cached.stencil;
}

bool Occlusion::isWorthwhile(const QuadBatch& batch) {
    if (batch.count < leastQuads || batch.blending != Blending{}) return false;
    // A list that has stopped changing is better sent once and kept.
    const Retained<Quad>& quads = batch.quads;
    if (quads.buffer != BufferId::None && std::exchange(versions_[quads.buffer], quads.version) == quads.version) {
        return false;
    }
    constexpr std::size_t samples = 64;
    double pixels = 0;
    for (std::size_t i = 0; i < samples; ++i) {
        const Quad& quad = quads.items[batch.first + i * batch.count / samples];
        if (quad.warp != 0 || quad.tint.a != 255) continue;
        const IntRect area = pixelsOf(quad, batch.clip, batch.scale);
        if (!area.empty()) pixels += static_cast<double>(area.size().area());
    }
    return pixels / samples * static_cast<double>(batch.count) >=
           static_cast<double>(leastOverdraw * batch.clip.size().area());
}

std::optional<std::span<const Quad>> Occlusion::visibleQuads(const QuadBatch& batch) {
    if (!isWorthwhile(batch)) return std::nullopt;
    open_.openAll(batch.clip.size());
    stencils_.resize(std::size_t{1} << stencilBits);
    if (visible_.size() < batch.count) visible_.resize(batch.count);
    ++search_;
    budget_ = static_cast<std::int64_t>(batch.count);

    const std::span<const Quad> quads = batch.quads.items.subspan(batch.first, batch.count);
    const IntRect clip = batch.clip;
    const int scale = batch.scale;
    const std::size_t roundLength = std::max<std::size_t>(1024, open_.blocks());
    std::size_t left = quads.size(), firstVisible = quads.size();
    std::int64_t shownPixels = 0, opaquePixels = 0;
    do {
        const std::size_t tested = std::min(left, roundLength), visibleBefore = firstVisible;
        for (const std::size_t stop = left - tested; left > stop;) {
            const Quad& quad = quads[--left];
            prefetch(quads, left - quadsAhead);
            if (quad.warp == 0) {
                const IntRect area = pixelsOf(quad, clip, scale);
                if (area.empty() || !open_.anyIn(area)) continue;
                shownPixels += area.size().area();
                if (const Stencil* stencil = quad.tint.a == 255 ? stencilOf(quad.patch, scale) : nullptr) {
                    open_.close(*stencil, {quad.x - clip.x, quad.y - clip.y});
                    opaquePixels += stencil->opaquePixels;
                }
            }
            visible_[--firstVisible] = quad;
        }
        const bool mostShow = 2 * (visibleBefore - firstVisible) > tested;
        const bool hopeless = 8 * opaquePixels <= shownPixels || 2 * shownPixels > leastOverdraw * clip.size().area();
        if (mostShow && hopeless) return std::nullopt;
    } while (left > 0 && open_.countBlocks());
    return std::span{visible_}.subspan(firstVisible, quads.size() - firstVisible);
}

}  // namespace weft::detail::gpu
