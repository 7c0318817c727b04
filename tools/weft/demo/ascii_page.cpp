#include <weft/ascii.h>
#include <weft/graphics_device.h>
#include <weft/texture.h>

#include "hud.h"
#include "page.h"
#include "paint.h"
#include "valley.h"

namespace weft::demo {
namespace {

enum AsciiVariation : std::uint8_t { Wipe, Color, BlackWhite };
constexpr std::string_view asciiVariations[]{"Side by side", "Colour", "Black and white"};

/// The valley is composed into a texture, which is shown twice: as a layer, and as glyphs at the window's resolution.
class AsciiPage : public Page {
public:
    explicit AsciiPage(Renderer& renderer)
        : device_{renderer.device()},
          composer_{device_, viewport},
          valley_{composer_},
          picture_{device_, viewport.size()},
          brightened_{device_, viewport.size()},
          ascii_{device_} {}

    void draw(FrameDrawState& frame, int tick, int /*variation*/) override {
        inner_.clear();
        valley_.addLayers(inner_, tick);
        composer_.renderInto(inner_, picture_);
        const ImageContent picture{.texture = &picture_};
        frame.layers.push_back({.key = "picture", .content = picture});

        // Glyphs cover little of their cells, so they are made from a brighter copy.
        inner_.clear();
        for (int z = 0; z < 2; ++z)
            inner_.layers.push_back({.key = z, .z = z, .blend = BlendMode::Add, .content = picture});
        composer_.renderInto(inner_, brightened_);
        divide_ = 0.3 + 0.2 * std::sin(tick / 80.0);
    }

    void drawUi(Hud& hud, int variation) override {
        const IntRect area = hud.picture();
        // A glyph needs eight pixels of the window to be read.
        const int cell = (8 * viewport.height + area.height - 1) / area.height;
        ascii_.setCellSize(cell, cell);
        ascii_.setQuantizeMode(variation == BlackWhite ? AsciiQuantizeMode::BlackWhite : AsciiQuantizeMode::Color);
        const int left = area.x + (variation == Wipe ? static_cast<int>(divide_ * area.width) : 0);
        device_.setScissor(IntRect::fromEdges(left, area.y, area.right(), area.bottom()));
        ascii_.draw(variation == BlackWhite ? picture_ : brightened_, area);
        device_.setScissor({});
        if (variation == Wipe) hud.fill({left, area.y, 2, area.height}, rgb(0xFFE08C));
    }

private:
    GraphicsDevice& device_;
    Renderer composer_;
    Valley valley_;
    RenderTarget2D picture_, brightened_;
    AsciiPostProcessEffect ascii_;
    FrameDrawState inner_;
    double divide_ = 0;
};

}  // namespace

const PageInfo asciiPage{.name = "ascii",
                         .title = "ASCII",
                         .summary = "Any picture as a grid of glyphs, drawn by a shader",
                         .variations = asciiVariations,
                         .stillTick = 20,
                         .open = openPage<AsciiPage>};

}  // namespace weft::demo
