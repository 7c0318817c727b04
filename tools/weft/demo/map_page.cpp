#include <weft/renderer.h>

#include "hud.h"
#include "page.h"
#include "paint.h"
#include "valley.h"

namespace weft::demo {
namespace {

enum MapVariation : std::uint8_t { Dusk, Night, Planes };
constexpr std::string_view mapVariations[]{"Dusk", "Night", "Layers pulled apart"};

constexpr int titleTicks = 170;

/// The name, woven: each mark is one crossing, where the weft lies over the warp and under it by turns.
Image drawLogo() {
    // clang-format off
    static constexpr std::string_view marks[]{
        "##......##............###......",
        "##......##...........##.....##.",
        "##......##...####...#####..####",
        "##..##..##..##..##...##.....##.",
        "##..##..##..######...##.....##.",
        "##########..##.......##.....##.",
        ".###..###....####....##......##"};
    // clang-format on
    constexpr int stitch = 4;
    static constexpr Ramp weftThread{0xB8483C, 0xE87C44, 0xFFB454, 0xFFE08C, 0xFFF8D8};
    static constexpr Ramp warpThread{0x8C3850, 0xC85850, 0xF08C58, 0xFFC078, 0xFFE8B0};
    const PixelSize size{stitch * static_cast<int>(marks[0].size()), stitch * static_cast<int>(std::size(marks))};
    return painted(size, [](int x, int y) {
        if (marks[y / stitch][x / stitch] != '#') return colors::transparent;
        const bool over = (x / stitch + y / stitch) % 2 == 0;
        const int across = (over ? y : x) % stitch;
        return tone(over ? weftThread : warpThread, 4.9 - y / 14.0 -
                                                        (across == stitch - 1 ? 2
                                                         : across == 0        ? 0
                                                                              : 0.6));
    });
}

Image drawPane() {
    return painted(viewport.size(), [](int x, int y) {
        const bool rim = x < 3 || x >= viewport.width - 2 || y < 2 || y >= viewport.height - 2;
        return premultiplied({200, 190, 255, static_cast<std::uint8_t>(rim ? 110 : 8)});
    });
}

class MapPage : public Page {
public:
    explicit MapPage(Renderer& renderer)
        : valley_{renderer}, logo_{renderer.uploadAtlas(drawLogo())}, art_{renderer.own(logo_.atlasId)} {}

    void draw(FrameDrawState& frame, int tick, int variation) override {
        valley_.addLayers(frame, tick);
        if (variation == Night) valley_.addNight(frame);
        if (variation == Planes) pullApart(frame);
        titleAlpha_ = variation == Planes ? 0 : std::clamp(static_cast<float>(titleTicks - tick) / 20, 0.0F, 1.0F);
        if (titleAlpha_ > 0) addTitle(frame, tick);
    }

    void drawUi(Hud& hud, int /*variation*/) override {
        if (titleAlpha_ > 0) hud.label("A renderer for pixel-art games", {160, 64}, titleAlpha_);
    }

private:
    /// Stands each layer a step in front of the last, as panes of glass seen from the side.
    void pullApart(FrameDrawState& frame) const {
        std::erase_if(frame.layers, [](const DrawLayer& layer) {
            return !std::holds_alternative<TileContent>(layer.content) &&
                   !std::holds_alternative<ImageContent>(layer.content);
        });
        const int count = static_cast<int>(frame.layers.size());
        for (int place = 0; place < count; ++place) {
            const double along = place / (count - 1.0);
            const Transform side = Transform::scale(0.4, 0.5).then(Transform::skew(0, -0.2));
            DrawLayer& layer = frame.layers[place];
            layer.size = viewport.size();
            layer.transform = side.then(Transform::translation(8 + 176 * along, 46 + 28 * along));
            frame.layers.push_back({.key = {"pane", place},
                                    .z = layer.z + 1,
                                    .content = ImageContent{.pixels = pane_, .version = 0},
                                    .transform = layer.transform});
        }
    }

    void addTitle(FrameDrawState& frame, int tick) const {
        const Sprite logo{.position = {160, 30},
                          .atlas = logo_.atlasId,
                          .origin = {logo_.size.width / 2, 0},
                          .effects = {effects::gleam({.sweep = tick / 60.0 - 0.6, .gain = 0.6, .slant = 0.1}),
                                      effects::outline({.color = rgb(0x2A1638), .radius = 2})}};
        frame.addSprites({.key = "title", .z = 0, .alpha = titleAlpha_}).push_back(logo);
    }

    Valley valley_;
    AtlasManifest logo_;
    ArtOwner art_;
    Image pane_ = drawPane();
    float titleAlpha_ = 0;
};

}  // namespace

const PageInfo mapPage{.name = "map",
                       .title = "A Tiled map",
                       .summary = "Parallax, animated tiles, Aseprite figures and a custom water shader",
                       .variations = mapVariations,
                       .stillTick = 590,
                       .smooth = true,
                       .open = openPage<MapPage>};

}  // namespace weft::demo
