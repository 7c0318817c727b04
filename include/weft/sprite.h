// Library: weft::render
#pragma once

#include <weft/atlas.h>
#include <weft/containers.h>
#include <weft/key.h>
#include <weft/region.h>
#include <weft/transform.h>

namespace weft {

/// A rectangle of an atlas, in eight bytes: `{x, y, width, height}`, or a slot such as `sheet[3]`.
struct AtlasRect {
    std::int16_t x = 0, y = 0, width = 0, height = 0;

    constexpr AtlasRect() = default;
    constexpr AtlasRect(int left, int top, int w, int h) : x{fit(left)}, y{fit(top)}, width{fit(w)}, height{fit(h)} {}
    constexpr AtlasRect(IntRect area) : AtlasRect{area.x, area.y, area.width, area.height} {}
    constexpr operator IntRect() const { return {x, y, width, height}; }

private:
    // Saturating keeps a wild value outside every atlas, so that it is reported and not wrapped.
    static constexpr std::int16_t fit(int v) { return static_cast<std::int16_t>(std::clamp(v, -32768, 32767)); }
};

extern template struct detail::Box<std::vector<Effect>>;
extern template struct detail::Box<std::vector<Region>>;

/// One picture in a sprite layer. `origin` and `pivot` are in pixels from the top left of the art as it shows, after
/// its flips and turn.
struct Sprite {
    /// Matches it with itself on the last tick. Without one it is not interpolated.
    Key key{};
    /// Where `origin` lands, in the layer's pixels.
    Point position{};
    /// Higher is in front; equal ones keep their order.
    float z = 0;
    AtlasId atlas{};
    /// The whole atlas if left out.
    AtlasRect source{};
    /// For indexed art; the atlas's own if left out.
    PaletteId palette{};
    /// Straight alpha; multiplies the art.
    Rgba8 tint = colors::white;
    float alpha = 1;
    BlendMode blend = BlendMode::Normal;
    bool flipX = false;
    bool flipY = false;
    QuarterTurn turn = QuarterTurn::None;
    Vec2 origin{};
    /// The point that `transform` works about.
    Vec2 pivot{};
    /// It jumped here on this tick: draw it here, and do not sweep it across. A slow frame may never draw that tick;
    /// `Renderer::markTeleported` holds until one is drawn.
    bool teleported = false;
    /// Applied before its layer's.
    Rare<Transform> transform{};
    RareList<Effect> effects{};
    RareList<Region> regions{};
};

}  // namespace weft
