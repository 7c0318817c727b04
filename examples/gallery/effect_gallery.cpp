// Draws each built-in effect on a corner of the platformer, and saves the pictures that docs/effects.md shows.
//
//     effect_gallery examples/platformer/assets docs/images/effects
#include <weft/weft.h>

#include <cstdio>

using namespace weft;

namespace {

constexpr ViewportResolution viewport{160, 96};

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
        save("plain", village());
        post("row-displacement", effects::rowDisplacement({.edge = Edge::Stretch}));
        post("ripple", effects::ripple({.decay = 1, .edge = Edge::Stretch}));
        post("swirl", effects::swirl({.degrees = 160}));
        post("gleam", effects::gleam({.width = 0.15, .gain = 1.5, .slant = 0.3}));
        post("color-saturation", effects::colorSaturation({.saturation = 0.15}));
        post("bloom", effects::bloom({.radius = 14, .threshold = 0.67}));
        post("mosaic", effects::mosaic());
        post("palette-quantize",
             effects::paletteQuantize(
                 {.palette = {rgb(0x0f380f), rgb(0x306230), rgb(0x8bac0f), rgb(0xe0f8d0)}, .dither = 1}));
        post("ascii", effects::ascii());

        FrameDrawState frame = village();
        frame.regions = {{.shape = ShapePoints::roundedRectangle({6, 6, 60, 20}, 6),
                          .effects = {effects::colorFill({.color = colors::black})},
                          .alpha = 0.6F},
                         {.shape = ShapePoints::circle({112, 56}, 28),
                          .effects = {effects::colorFill({.color = {255, 220, 150}, .intensity = 2})},
                          .blend = BlendMode::Multiply},
                         {.shape = ShapePoints::fromCurve(Curve::cubic({10, 80}, {30, 20}, {50, 100}, {72, 36}), 1),
                          .effects = {effects::colorFill()}}};
        save("color-fill", frame);
        frame.regions = {stencil(ShapePoints::circle({80, 52}, 38), StencilMode::TransparentOutside, 16)};
        save("transparency", frame);

        foxes("glow", {effects::glow({.color = {220, 110, 0}, .radius = 6}),
                       effects::glow({.color = {0, 90, 255}, .radius = 12}),
                       effects::glow({.color = {255, 0, 120}, .radius = 22})});
        foxes("outline", {effects::outline(), effects::outline({.color = {255, 220, 60}, .radius = 1.5}),
                          effects::outline({.color = {90, 200, 255}, .radius = 3})});

        Sprite lens = fox({96, 52});
        lens.transform = Transform::scale(3);
        lens.effects = {effects::mosaic({.cell = {3, 3}, .scope = EffectScope::Below}),
                        effects::colorFill({.color = {160, 255, 255, 80}, .scope = EffectScope::Below})};
        frame = village();
        frame.addSprites({.key = "lens"}).push_back(lens);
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
        FrameDrawState frame{.background = rgb(0x14122b)};
        std::vector<Sprite>& sprites = frame.addSprites({.key = "foxes"});
        for (const Effect& effect : effects)
            sprites.emplace_back(fox({26 + 50 * sprites.size(), 48})).effects = {effect};
        save(name, frame);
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
