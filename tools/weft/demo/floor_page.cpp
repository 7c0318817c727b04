#include <weft/renderer.h>

#include "assets.h"
#include "islands.h"
#include "page.h"
#include "paint.h"
#include "valley.h"

namespace weft::demo {
namespace {

constexpr std::string_view floorVariations[]{"Cruising", "High up", "Skimming"};
constexpr double altitudes[]{58, 130, 24};

/// The row of the horizon, and the distance at which a pixel of the map is a pixel on screen.
constexpr double horizon = 66;
constexpr double focalLength = 170;
constexpr double farthest = 900;
constexpr Rgba8 hazeColor = rgb(0xF0A088);

/// An eye that flies over the map. At heading 0 it looks up the map.
struct Eye {
    Point position;
    double heading;
    double altitude;

    /// From the map, less `position`, to the viewport. The weight is the distance ahead.
    Transform projection() const {
        const Transform ahead{{focalLength, -screen.width / 2, 0, 0, -horizon, focalLength * altitude, 0, -1, 0}};
        return Transform::rotation(-heading).then(ahead);
    }
};

struct Billboard {
    Point place;
    double height;
    AtlasId atlas;
    PixelSize size;
    /// Pixels of the map to a pixel of its art.
    double scale;
};

class FloorPage : public Page {
public:
    explicit FloorPage(Renderer& renderer)
        : renderer_{renderer}, islands_{renderer}, fox_{assetSheet(renderer, "fox.aseprite")} {
        const std::array props{load("oak.png"), load("oak.png"), load("maple.png"), load("bush.png"),
                               load("cottage.png")};
        for (int i = 0; i < 2400; ++i) {
            const Point place = Point{scatter(i, 31), scatter(i, 32)} * Islands::span;
            if (!Islands::isGrass(place) || hills(place.x / 64, place.y / 64, 33, Islands::span / 64) < 0.4) continue;
            const AtlasManifest& prop = props[i % 23 == 0 ? 4 : i % 4];
            billboards_.push_back({place, 0, prop.atlasId, prop.size, 0.17 + 0.07 * scatter(i, 34)});
        }
        const std::array balloons{keep(renderer.uploadAtlas(drawBalloon(1))),
                                  keep(renderer.uploadAtlas(drawBalloon(2)))};
        for (int i = 0; i < 14; ++i) {
            const AtlasManifest& art = balloons[i % 2];
            billboards_.push_back({Point{scatter(i, 35), scatter(i, 36)} * Islands::span, 50 + 60 * scatter(i, 37),
                                   art.atlasId, art.size, 0.7});
        }
    }

    void draw(FrameDrawState& frame, int tick, int variation) override {
        const double swing = tick / 190.0;
        const Eye eye{{420 - 80 * std::cos(swing), -0.9 * tick}, 24 * std::sin(swing), altitudes[variation]};
        addSky(frame, eye);
        frame.layers.push_back({.key = "floor",
                                .z = 3,
                                .scroll = eye.position,
                                .content = islands_.content(frame, tick),
                                .transform = eye.projection()});
        frame.layers.push_back({.key = "haze",
                                .z = 4,
                                .scroll = {0, -horizon},
                                .content = ImageContent{.atlas = haze_, .wrapX = Wrap::Repeat}});
        std::vector<Sprite>& sprites = frame.addSprites({.key = "billboards", .z = 5});
        for (const Billboard& billboard : billboards_) addBillboard(sprites, billboard, eye);
        addRider(sprites, tick, eye);
    }

private:
    AtlasManifest keep(const AtlasManifest& art) {
        art_.push_back(renderer_.own(art.atlasId));
        return art;
    }
    AtlasManifest load(const char* name) { return keep(renderer_.loadAtlasFromMemory(assets().read(name))); }

    static Image drawHaze() {
        return painted({16, 48}, [](int, int y) {
            return Rgba8{hazeColor.r, hazeColor.g, hazeColor.b,
                         static_cast<std::uint8_t>(255 * std::min(1.0, 1.4 * std::exp(-y / 14.0)) * (1 - y / 48.0))};
        });
    }

    void addSky(FrameDrawState& frame, const Eye& eye) const {
        const double pan = focalLength * eye.heading * turn / 360;
        frame.layers.push_back(
            {.key = "sky", .z = 0, .scroll = {pan, 38}, .content = ImageContent{.atlas = sky_, .wrapX = Wrap::Clamp}});
        frame.layers.push_back({.key = "clouds",
                                .z = 1,
                                .scroll = {pan - eye.position.y / 20, 26},
                                .content = ImageContent{.atlas = clouds_, .wrapX = Wrap::Repeat}});
    }

    void addBillboard(std::vector<Sprite>& sprites, const Billboard& billboard, const Eye& eye) {
        // Its copy that is nearest to the middle of the view.
        const Point middle = eye.position + Transform::rotation(eye.heading).apply({0, -farthest / 2});
        const Point from = billboard.place - middle;
        const Point offset =
            middle - eye.position + Point{std::remainder(from.x, Islands::span), std::remainder(from.y, Islands::span)};
        const Transform projection = eye.projection();
        const double distance = projection.weight(offset);
        if (distance < 24 || distance > farthest) return;
        const double nearness = focalLength / distance;
        const double clear =
            std::min({1.0, (farthest - distance) / (billboard.height > 0 ? 160 : 640), (distance - 24) / 24});
        const Vec2 foot{billboard.size.width / 2, billboard.size.height};
        sprites.push_back({.position = projection.apply(offset) - Point{0, billboard.height * nearness},
                           .z = static_cast<float>(-distance),
                           .atlas = billboard.atlas,
                           .alpha = static_cast<float>(clear),
                           .origin = foot,
                           .pivot = foot,
                           .transform = Transform::scale(billboard.scale * nearness)});
    }

    void addRider(std::vector<Sprite>& sprites, int tick, const Eye& eye) {
        const Point basket{std::round(84 + 0.9 * eye.heading), std::round(128 + 3 * std::sin(tick / 45.0))};
        sprites.push_back(posed(fox_, "idle", tick, basket - Point{1, 2}));
        sprites.push_back(
            {.position = basket, .atlas = balloon_.atlasId, .origin = {balloon_.size.width / 2, balloon_.size.height}});
    }

    Renderer& renderer_;
    Islands islands_;
    SpriteSheet fox_;
    std::vector<ArtOwner> art_;
    AtlasId sky_ = load("sky.png").atlasId;
    AtlasId clouds_ = load("clouds.png").atlasId;
    AtlasId haze_ = keep(renderer_.uploadAtlas(drawHaze())).atlasId;
    AtlasManifest balloon_ = keep(renderer_.uploadAtlas(drawBalloon(0)));
    std::vector<Billboard> billboards_;
};

}  // namespace

const PageInfo floorPage{.name = "floor",
                         .title = "A perspective floor",
                         .summary = "One tile layer under a projective transform, with palette-cycled surf",
                         .variations = floorVariations,
                         .stillTick = 200,
                         .open = openPage<FloorPage>};

}  // namespace weft::demo
