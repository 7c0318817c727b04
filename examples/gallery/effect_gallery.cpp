// Draws each built-in effect on a corner of the platformer, and saves the pictures that docs/effects.md shows.
//
//     effect_gallery examples/platformer/assets docs/images/effects
#include <weft/weft.h>

#include <cstdio>

using namespace weft;
using Kind = ScreenSpaceEffectKind;

namespace {

constexpr ViewportResolution viewport{160, 96};
constexpr Rgba8 gameBoy[]{rgb(0x0f380f), rgb(0x306230), rgb(0x8bac0f), rgb(0xe0f8d0)};

class Gallery {
public:
    Gallery(const std::filesystem::path& assets, std::filesystem::path folder)
        : folder_{std::move(folder)},
          level_{loadMap(renderer_, assets / "level.tmx")},
          fox_{loadSpriteSheet(renderer_, assets / "fox.aseprite")} {
        std::filesystem::create_directories(folder_);
        renderer_.composeScale(1);
    }

    void drawAll() {
        post("plain", {});
        post("row-displacement", {.amplitude = 3, .frequency = 4, .edge = Edge::Stretch});
        post("ripple", {.kind = Kind::Ripple,
                        .amplitude = 3,
                        .frequency = 6,
                        .edge = Edge::Stretch,
                        .center = {80, 48},
                        .decay = 1});
        post("swirl", {.kind = Kind::Swirl, .amplitude = 160, .center = {80, 48}, .radius = 48});
        post("gleam", {.kind = Kind::Gleam, .sweep = 0.5F, .width = 0.15F, .gain = 1.5F, .slant = 0.3F});
        post("color-saturation", {.kind = Kind::ColorSaturation, .saturation = 40});
        post("bloom", {.kind = Kind::Bloom, .radius = 14, .threshold = 170, .intensity = 200});
        post("mosaic", {.kind = Kind::Mosaic, .mosaicCell = {4, 4}});
        post("palette-quantize", {.kind = Kind::PaletteQuantize, .quantizePalette = gameBoy, .quantizeDither = 1});
        post("ascii", {.kind = Kind::Ascii});

        FrameDrawState frame = village();
        frame.regions = {{.shape = ShapePoints::roundedRectangle({6, 6, 60, 20}, 6),
                          .effects = {{.kind = Kind::ColorFill}},
                          .alpha = 0.6F},
                         {.shape = ShapePoints::circle({112, 56}, 28),
                          .effects = {{.kind = Kind::ColorFill, .fill = {255, 220, 150}, .fillIntensity = 2}},
                          .blend = BlendMode::Multiply},
                         {.shape = ShapePoints::fromCurve(Curve::cubic({10, 80}, {30, 20}, {50, 100}, {72, 36}), 1),
                          .effects = {{.kind = Kind::ColorFill, .fill = colors::white}}}};
        save("color-fill", frame);
        frame.regions = {stencil(ShapePoints::circle({80, 52}, 38), StencilMode::TransparentOutside, 16)};
        save("transparency", frame);

        const auto glow = [](Rgba8 color, float radius) {
            return Effect{.kind = Kind::Glow, .fill = color, .radius = radius, .intensity = 200};
        };
        foxes("glow", {glow({220, 110, 0}, 6), glow({0, 90, 255}, 12), glow({255, 0, 120}, 22)});
        foxes("outline", {{.kind = Kind::Outline, .fill = colors::white, .radius = 1},
                          {.kind = Kind::Outline, .fill = {255, 220, 60}, .radius = 1.5F},
                          {.kind = Kind::Outline, .fill = {90, 200, 255}, .radius = 3}});

        Sprite lens = fox({96, 52});
        lens.transform = Transform::scale(3);
        lens.effects = {{.kind = Kind::Mosaic, .scope = EffectScope::Below, .mosaicCell = {3, 3}},
                        {.kind = Kind::ColorFill, .scope = EffectScope::Below, .fill = {160, 255, 255, 80}}};
        frame = village();
        frame.layers.push_back({.key = "lens", .content = SpriteContent{{lens}}});
        save("lens", frame);

        renderer_.displayFilter(DisplayFilter::crt());
        save("crt", village(), 4);
    }

private:
    FrameDrawState village() {
        Camera camera{{.viewport = viewport}};
        camera.moveTo({20, 190});
        FrameDrawState frame;
        level_.addLayers(frame, camera);
        return frame;
    }

    Sprite fox(Point middle) const {
        const Vec2 half{fox_.frameSize().width / 2, fox_.frameSize().height / 2};
        Sprite sprite{.position = middle, .origin = half, .pivot = half};
        fox_.apply(sprite);
        return sprite;
    }

    void post(const std::string& name, const Effect& effect) {
        FrameDrawState frame = village();
        frame.postEffects = {effect};
        save(name, frame);
    }

    void foxes(const std::string& name, const std::vector<Effect>& effects) {
        std::vector<Sprite> sprites;
        for (const Effect& effect : effects)
            sprites.emplace_back(fox({26 + 50 * sprites.size(), 48})).effects = {effect};
        save(name, {.layers = {{.key = "foxes", .content = SpriteContent{sprites}}}, .background = rgb(0x14122b)});
    }

    void save(const std::string& name, const FrameDrawState& frame, int scale = 2) {
        savePng(folder_ / (name + ".png"),
                renderer_.captureDisplay(frame, {viewport.width * scale, viewport.height * scale}));
    }

    std::filesystem::path folder_;
    GraphicsDevice device_{BackendKind::Cpu};
    Renderer renderer_{device_, viewport};
    Map level_;
    SpriteSheet fox_;
};

}  // namespace

int main(int count, char** arguments) try {
    if (count != 3) throw std::invalid_argument{"usage: effect_gallery ASSETS_FOLDER OUTPUT_FOLDER"};
    Gallery{arguments[1], arguments[2]}.drawAll();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
