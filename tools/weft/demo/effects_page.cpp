#include <weft/renderer.h>

#include "assets.h"
#include "hud.h"
#include "page.h"
#include "paint.h"
#include "valley.h"

namespace weft::demo {
namespace {

constexpr std::string_view effectsVariations[]{"All twelve", "Wave",   "Ripple", "Swirl", "Gleam", "Bloom",  "Glow",
                                               "Outline",    "Mosaic", "Dither", "Drain", "Tint",  "Stencil"};
enum Exhibit : std::uint8_t {
    All,
    Wave,
    Rings,
    Twist,
    Shine,
    Light,
    Halo,
    Border,
    Blocks,
    Dither,
    Drain,
    Tint,
    Stencil
};

constexpr PixelSize cardSize{74, 42};
constexpr Point foxFeet{36, 33};
constexpr Rgba8 backdrop = rgb(0x14102A);
constexpr std::array fourGreens{rgb(0x0C2418), rgb(0x34644C), rgb(0x88B068), rgb(0xE0F0C0)};

/// These need a silhouette, so they go on the fox and not on the picture.
bool isForFigures(int exhibit) { return exhibit == Halo || exhibit == Border; }

/// One exhibit, animated, for a site of this size.
Region exhibitFor(FrameDrawState& frame, int exhibit, PixelSize size, int tick) {
    const float seconds = static_cast<float>(tick) / ticksPerSecond;
    const float pulse = 0.5F + 0.5F * std::sin(2 * seconds);
    const Vec2 middle{size.width / 2, size.height / 2};
    const float unit = std::sqrt(static_cast<float>(size.height) / cardSize.height);
    const auto everywhere = [](const Effect& effect) { return Region{.effects = {effect}}; };
    switch (exhibit) {
    case Wave:
        return everywhere(effects::rowDisplacement(
            {.amplitude = 2.5 * unit, .frequency = 2 * unit, .phase = seconds, .edge = Edge::Stretch}));
    case Rings:
        return everywhere(effects::ripple(
            {.amplitude = 2 * unit, .frequency = 3 * unit, .phase = seconds, .decay = 1, .edge = Edge::Stretch}));
    case Twist:
        return everywhere(
            effects::swirl({.radius = 1.2 * middle.y, .degrees = 200 * std::sin(seconds), .edge = Edge::Stretch}));
    case Shine:
        return everywhere(
            effects::gleam({.sweep = std::fmod(0.6 * seconds, 1.8) - 0.4, .width = 0.16, .gain = 1.2, .slant = 0.3}));
    case Light:
        return everywhere(effects::bloom({.radius = 6 * unit, .threshold = 0.69, .intensity = 0.35 + 0.5 * pulse}));
    case Halo: return everywhere(effects::glow({.color = rgb(0xFFA030), .radius = 7 + 5 * pulse}));
    case Border: return everywhere(effects::outline({.radius = pulse > 0.5F ? 2.0 : 1.0}));
    case Blocks: {
        const int cell = 2 + static_cast<int>(3 * unit * pulse);
        return everywhere(effects::mosaic({.cell = {cell, cell}, .corner = middle}));
    }
    case Dither: return everywhere(effects::paletteQuantize({.palette = frame.keep(fourGreens), .dither = 0.8}));
    case Drain: return everywhere(effects::colorSaturation({.saturation = 0.8 * (1 - pulse)}));
    case Tint:
        return {.shape = ShapePoints::regularPolygon(middle, middle.y * 1.1F, 6)
                             .transformed(Transform::rotation(30 * seconds).about(middle))
                             .inverted(),
                .effects = {effects::colorFill({.color = rgb(0x3878F0)})},
                .blend = BlendMode::Multiply};
    default:
        return stencil(ShapePoints::circle(middle + Vec2{0.4 * middle.x * std::cos(seconds), 0}, 0.9F * middle.y),
                       StencilMode::TransparentOutside, 8 * unit);
    }
}

Point cardCorner(int exhibit) {
    return {6 + (exhibit - 1) % 4 * (cardSize.width + 4), 26 + (exhibit - 1) / 4 * (cardSize.height + 4)};
}

class EffectsPage : public Page {
public:
    explicit EffectsPage(Renderer& renderer) : valley_{renderer}, fox_{assetSheet(renderer, "fox.aseprite")} {
        const SpriteSheet sky = assetSheet(renderer, "sky.png");
        const SpriteSheet mountains = assetSheet(renderer, "mountains.png");
        const SpriteSheet tiles = assetSheet(renderer, "tiles.png");
        FrameDrawState postcard;
        std::vector<Sprite>& parts = postcard.addSprites({.key = "postcard"});
        parts = {{.position = {-178, -76}, .atlas = sky.atlas()}, {.position = {-34, 4}, .atlas = mountains.atlas()}};
        for (int x = 0; x < cardSize.width; x += 16) {
            parts.push_back({.position = {x, foxFeet.y}, .atlas = tiles.atlas(), .source = {16, 0, 16, 16}});
        }
        parts.push_back(posed(fox_, "idle", 0, foxFeet));
        const Image view{viewport.size(), renderer.captureViewport(postcard)};
        postcard_ = renderer.uploadAtlas(view.view().cropped(IntRect::of(cardSize))).atlasId;
        art_ = renderer.own(postcard_);
    }

    void draw(FrameDrawState& frame, int tick, int variation) override {
        if (variation == All) return drawCards(frame, tick);
        const Region exhibit = exhibitFor(frame, variation, viewport.size(), tick);
        if (isForFigures(variation)) return valley_.addLayers(frame, tick, exhibit.effects);
        valley_.addLayers(frame, tick);
        frame.regions.push_back(exhibit);
    }

    void drawUi(Hud& hud, int variation) override {
        for (int exhibit = Wave; variation == All && exhibit <= Stencil; ++exhibit) {
            hud.tag(effectsVariations[exhibit], cardCorner(exhibit) + Point{0, cardSize.height});
        }
    }

private:
    void drawCards(FrameDrawState& frame, int tick) const {
        std::vector<Sprite>& sprites = frame.addSprites({.key = "cards"});
        for (int exhibit = Wave; exhibit <= Stencil; ++exhibit) {
            const Region region = exhibitFor(frame, exhibit, cardSize, tick);
            Sprite card{.position = cardCorner(exhibit), .atlas = postcard_};
            if (isForFigures(exhibit)) {
                card.tint = rgb(0x505080);
                Sprite fox = posed(fox_, "idle", 0, card.position + foxFeet);
                fox.z = 1;
                fox.effects = region.effects;
                sprites.push_back(std::move(fox));
            } else {
                card.regions = {region};
            }
            sprites.push_back(std::move(card));
        }
        frame.background = backdrop;
    }

    Valley valley_;
    SpriteSheet fox_;
    AtlasId postcard_;
    ArtOwner art_;
};

}  // namespace

const PageInfo effectsPage{.name = "effects",
                           .title = "Effects",
                           .summary = "Each is written once, and runs on a sprite, a layer, a shape or the frame",
                           .variations = effectsVariations,
                           .stillTick = 88,
                           .open = openPage<EffectsPage>};

}  // namespace weft::demo
