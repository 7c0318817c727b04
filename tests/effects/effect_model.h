// The formulas of docs/effects.md in plain double-precision C++, one pixel at a time. It shares nothing with the
// shaders.
#pragma once

#include <weft/display_filter.h>
#include <weft/image.h>
#include <weft/region.h>

namespace weft::test {

/// The shaders in tests/effects/shaders.
enum class TestShader : std::uint8_t { None, Lean, Lamp, AuthoredAura, StockAura };

struct ModelEffect {
    Effect effect{};
    TestShader shader = TestShader::None;
    /// `lean`, or `lampColor`.
    Vec3 argument{};
};

struct ModelSite {
    /// Where the site is in the picture; left out, all of it.
    IntRect area{};
    /// A fill paints, and does not just recolour.
    bool paints = true;
    Rgba8 backdrop = colors::transparent;
};

/// `picture`, which is premultiplied, after the effect. `region` gives only its shape, alpha and blend.
Image modelled(const Image& picture, const ModelEffect& effect, const ModelSite& site = {}, const Region& region = {});
/// `top` over `bottom`, both premultiplied.
Image over(const Image& top, const Image& bottom);
/// `to` where `cover` is opaque, `from` where it is transparent, and a mix between.
Image mixed(const Image& from, const Image& to, const Image& cover);
/// `picture` on a transparent one of `size`.
Image placed(const Image& picture, IntPoint at, PixelSize size);

/// Straight alpha: blocks of many colours, with a hole, a translucent band and clipped corners.
Image testArt(PixelSize size);

/// An opaque picture enlarged by a whole `scale`, through a filter with no curvature.
Image modelledDisplay(const Image& picture, int scale, const DisplayFilter& filter);

}  // namespace weft::test
