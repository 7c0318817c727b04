// What the effect shaders read from a pass's data. Each struct is a run of 32-bit words that its shader reads by
// offset.
#pragma once

#include <weft/color.h>
#include <weft/geometry.h>

#include <cstring>
#include <span>
#include <vector>

namespace weft::detail {

using Words = std::span<const std::uint32_t>;

/// A rectangle as its first corner, and the one just past its last.
struct Corners {
    IntPoint low{}, high{};

    static Corners of(IntRect area) { return {area.position(), {area.right(), area.bottom()}}; }
};

/// shaders/include/preamble.hlsli. The shader's own parameters follow it.
struct StageRecord {
    enum Flag : std::uint32_t {
        Stretches = 1,
        /// The source reads as zero, and the pass adds the result to the target.
        Adds = 2,
        /// The result meets its input by `alpha`, and with `Blends` by `blend` too.
        Mixes = 4,
        Blends = 8,
    };

    /// The pixel of the target, and of the source, at the site's (0, 0).
    IntPoint origin{}, sourceOrigin{};
    /// What may be read, in site pixels.
    Corners readable{};
    PixelSize size{};
    /// Texture pixels to a site pixel, and to a cell of the evaluation grid. `block` is 1 or `scale`.
    int scale = 1, block = 1;
    std::uint32_t flags = 0;
    /// Where the mask is in the data, or 0 for none.
    std::uint32_t mask = 0;
    float alpha = 1;
    Vec3 blend{};
    Vec4 backdrop{};
    std::uint32_t table = 0, rows = 0;
    /// The texel of the field's texture at the site's (0, 0), and the texels about it that were filled.
    IntPoint fieldOrigin{};
    Corners field{};
    /// Site pixels to a texel of the field, and how many along each axis are averaged into it.
    PixelSize fieldCell{1, 1};
    int fieldTaps = 1;
};
static_assert(sizeof(StageRecord) == 33 * 4);

/// shaders/effects/fold.frag.hlsl. A rectangle's record is where its site is, a count, and where each fill is.
struct FoldSite {
    IntPoint origin, sourceOrigin;
    float cellsPerPixel, sitePixelsPerCell;
    Vec4 backdrop;
};

/// A FoldPaint follows it.
struct FoldFill {
    Vec2 low, high;
    std::uint32_t mask;
    float alpha;
};

struct FoldPaint {
    /// Transparency, which reads nothing else.
    std::uint32_t clears = 0;
    Vec4 color{};
    Vec3 blend{};
    /// 1 to paint over transparent pixels too, 0 to recolour only what is there.
    float coverage = 0;
};

/// shaders/effects/blur.frag.hlsl. The weights follow it, from the middle outwards.
struct BlurRecord {
    IntPoint stride;
    /// Texels outside this count as zero.
    Corners filled;
    int taps;
};

/// shaders/effects/lens.frag.hlsl.
struct LensRecord {
    IntPoint sceneToCell;
    float strength;
    std::uint32_t blends;
    Vec3 blend;
};

/// The cbuffer of shaders/effects/crt.frag.hlsl, which documents it.
struct CrtRecord {
    Vec2 corner, extent, texels;
    float rows;
    Vec2 ramp;
    float scanlines, maskStrength;
    std::uint32_t slotted;
    float curvature, vignette;
};

/// Sa Da B(dst, src) is x Sa D + y Da S + z S D, for premultiplied S and D.
constexpr Vec3 blendWeights(BlendMode mode) {
    constexpr Vec3 weights[]{{0, 1, 0}, {1, 1, 0}, {1, -1, 0}, {0, 0, 1}, {1, 1, -1}, {.5F, .5F, 0}, {.5F, -.5F, 0}};
    return weights[static_cast<int>(mode)];
}

constexpr Vec4 unitColor(Rgba8 c) { return {c.r / 255.F, c.g / 255.F, c.b / 255.F, c.a / 255.F}; }

/// Builds a pass's data. Each `append` returns where it wrote.
class WordList {
public:
    void clear() { words_.clear(); }
    std::uint32_t size() const { return static_cast<std::uint32_t>(words_.size()); }
    Words words() const { return words_; }

    template <class T>
    std::uint32_t append(std::span<const T> items) {
        static_assert(sizeof(T) % 4 == 0 && alignof(T) == 4);
        const std::uint32_t at = size();
        words_.resize(at + items.size_bytes() / 4);
        if (!items.empty()) std::memcpy(&words_[at], items.data(), items.size_bytes());
        return at;
    }
    template <class T>
    std::uint32_t append(const T& record) {
        return append(std::span<const T>{&record, 1});
    }

private:
    std::vector<std::uint32_t> words_;
};

}  // namespace weft::detail
