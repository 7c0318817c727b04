// Drawing by calls, as in XNA: begin, draw, end.
// Library: weft::render
#pragma once

#include <weft/batch_states.h>
#include <weft/containers.h>
#include <weft/effect.h>
#include <weft/font.h>
#include <weft/graphics_device.h>
#include <weft/texture.h>
#include <weft/transform.h>

namespace weft {

/// The order in which a batch's sprites are drawn. Sprites that tie keep the order of their calls.
enum class SpriteSortMode : std::uint8_t {
    /// In the order of the calls, at `end`.
    Deferred,
    /// Each during its call.
    Immediate,
    /// Grouped by texture, in the order in which the textures were first drawn.
    Texture,
    /// The greatest depth first.
    BackToFront,
    FrontToBack,
};

/// Flips. They change which texels show, and not where the sprite lies.
enum class SpriteEffects : std::uint8_t { None, FlipHorizontally, FlipVertically, FlipBoth };

constexpr SpriteEffects operator|(SpriteEffects a, SpriteEffects b) {
    return static_cast<SpriteEffects>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}

struct BatchOptions {
    SpriteSortMode sort = SpriteSortMode::Deferred;
    BlendState blend = BlendState::AlphaBlend;
    SamplerState sampler = SamplerState::LinearClamp;
    /// Applied after each sprite's own, relative to the viewport: a camera.
    Transform transform{};
    /// Shaders, a game's own or built in, run in order over each sprite's art before it is tinted and placed. Text,
    /// shapes, panels and triangles are left as they are. What they borrow must last until `end`.
    std::vector<Effect> effects{};
};

/// What a sprite is cut from: a texture, or an atlas that a Renderer on the same device uploaded.
struct SpriteArt {
    const Texture2D* texture = nullptr;
    AtlasId atlas{};
    /// For indexed art; the atlas's own if left out.
    PaletteId palette{};

    SpriteArt(const Texture2D& from) : texture{&from} {}
    SpriteArt(AtlasId from, PaletteId colors = {}) : atlas{from}, palette{colors} {}
    SpriteArt(const AtlasManifest& from, PaletteId colors = {}) : atlas{from.atlasId}, palette{colors} {}
};

struct SpriteOptions {
    /// Where `origin` lands. It is never snapped.
    Point position{};
    /// All of the art if left out. In a texture it may pass the edges; in an atlas it must lie inside, and sampling
    /// never leaves it. A negative size samples backwards.
    std::optional<IntRect> source{};
    /// The size to stretch `source` to, before `scale`.
    std::optional<Vec2> size{};
    /// Each channel multiplies the same channel of the premultiplied texel, so {255, 255, 255, 0} adds light.
    Rgba8 tint = colors::white;
    /// Fades the sprite: it multiplies all four channels of `tint`. From 0 to 1.
    float opacity = 1;
    /// About `origin`, in radians, clockwise.
    float rotation = 0;
    /// In texels, from the top left of `source`.
    Vec2 origin{};
    /// A negative one mirrors about `origin`.
    Vec2 scale{1, 1};
    SpriteEffects flip = SpriteEffects::None;
    /// For the two sort modes that use it.
    float depth = 0;
};

/// The widths of a panel's four edges, in texels.
struct Insets {
    int left = 0, top = 0, right = 0, bottom = 0;
};

struct NineSliceOptions {
    Rect area{};
    /// All of the art if left out; it must lie inside.
    std::optional<IntRect> source{};
    /// Corners keep their size, unless `area` is too small for them.
    Insets border{};
    /// Repeats the edges and the middle in place of stretching them.
    bool tile = false;
    /// As a sprite's.
    Rgba8 tint = colors::white;
    float depth = 0;
};

struct ShapeOptions {
    /// Straight alpha.
    Rgba8 color = colors::white;
    /// The width of a line, or of an outline, which lies inside its shape. 0 fills a shape and gives the thinnest line.
    int strokeWidth = 0;
    float depth = 0;
};

/// How a polyline turns a corner.
enum class PolylineJoin : std::uint8_t {
    /// To a point; bevelled if that would lie more than two widths from the corner.
    Miter,
    Bevel,
    Round,
};

/// How a polyline ends: at its last point, or half its width past it.
enum class PolylineCap : std::uint8_t { Butt, Square, Round };

struct PolylineOptions {
    /// Straight alpha.
    Rgba8 color = colors::white;
    /// Half of it lies on each side. Up to 1, the line is the units that `drawLine` gives, with no joins or caps.
    double strokeWidth = 0;
    PolylineJoin join = PolylineJoin::Miter;
    PolylineCap cap = PolylineCap::Butt;
    /// Joins the last point to the first.
    bool closed = false;
    float depth = 0;
};

/// A corner of a triangle.
struct BatchVertex {
    Point position{};
    /// In texels from the top left of the source, so the first texel's centre is {0.5, 0.5}. Within 2^21.
    Vec2 texel{};
    /// As a sprite's: premultiplied. With no art, it is the colour itself.
    Rgba8 tint = colors::white;
};

struct BatchTriangles {
    /// They are read during the call, and not kept.
    Items<BatchVertex> vertices{};
    /// Three for each triangle, in either winding. If left out, the vertices are taken three at a time.
    Items<std::uint32_t> indices{};
    /// All of the art if left out; it must lie inside. The sampler's address modes apply at its edges.
    std::optional<IntRect> source{};
    /// Applied before the batch's own.
    Transform transform{};
    /// A sort moves the triangles together, and keeps their order.
    float depth = 0;
};

/// Each sprite goes to the target, viewport and scissor that the device has when it is drawn.
///
/// A wrong argument throws std::invalid_argument and changes nothing. Drawing or ending outside a batch, beginning
/// inside one and sampling the bound target throw std::logic_error. What the back end cannot draw exactly throws
/// NotSupported.
class SpriteBatch {
public:
    explicit SpriteBatch(GraphicsDevice& device);
    /// Drops the sprites of a batch that was not ended.
    ~SpriteBatch();
    SpriteBatch(SpriteBatch&&) noexcept;
    SpriteBatch& operator=(SpriteBatch&&) noexcept;

    void begin(const BatchOptions& options = {});
    /// Draws what is waiting. The batch is over even if this throws.
    void end();
    /// Between `begin` and `end`.
    bool active() const;

    /// A texture may be destroyed before `end`; one whose pixels change before then shows the new ones.
    void draw(SpriteArt art, const SpriteOptions& options = {});
    /// A panel of any size: four corners, four edges and a middle.
    void drawNineSlice(SpriteArt art, const NineSliceOptions& options);

    /// UTF-8 text. It ignores the batch's sampler: a crisp font stays crisp.
    void drawText(const Font& font, std::string_view utf8, const TextOptions& options = {});
    /// The same in the built-in font.
    void drawText(std::string_view utf8, const TextOptions& options = {}) { drawText(font(), utf8, options); }
    /// The built-in font, to measure with.
    const Font& font();

    /// Shapes have hard edges and cover each pixel once. Lines and circles are made of whole units, as pixel art is.
    void drawRectangle(const Rect& area, const ShapeOptions& options = {});
    /// From the unit that holds `from` to the one that holds `to`, both included.
    void drawLine(Point from, Point to, const ShapeOptions& options = {});
    /// The units whose centres are within `radius` of `center`.
    void drawCircle(Point center, double radius, const ShapeOptions& options = {});
    /// The units whose centres the outline winds round. It may be concave, and may cross itself.
    void drawPolygon(const Items<Point>& corners, const ShapeOptions& options = {});
    /// One line through `points`.
    void drawPolyline(const Items<Point>& points, const PolylineOptions& options = {});

    /// Triangles that share an edge leave no gap along it, and draw no pixel twice. Direct2D refuses them.
    void drawTriangles(SpriteArt art, const BatchTriangles& triangles);
    /// The same with no art: only their tints.
    void drawTriangles(const BatchTriangles& triangles);

private:
    friend class StyledText;

    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace weft
