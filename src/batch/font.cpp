// Text in both ways of drawing: as sprites for a layer, and through a SpriteBatch.
#include <weft/font.h>
#include <weft/sprite.h>

#include "batch/batch_state.h"
#include "batch/glyph_painters.h"
#include "batch/text_layout.h"

namespace weft {
namespace {

void paintText(GlyphCache& font, std::string_view utf8, const TextOptions& options, auto painter) {
    forEachCoat(options, [&](const Coat& coat) {
        layOutText(font, utf8, options, [&](char32_t character, Point pen) {
            painter.paint(character, pen + coat.shift, coat.color.value_or(options.color), coat.spread);
        });
    });
}

}  // namespace

Font::Font(GraphicsDevice& device) : Font{std::make_shared<GlyphCache>(coreOf(device), pixelTypeface())} {}

int Font::lineHeight() const { return glyphs_->metrics().lineHeight; }
int Font::ascent() const { return glyphs_->metrics().ascent; }
bool Font::hasGlyph(char32_t character) const { return glyphs_->has(character); }

Vec2 Font::measure(std::string_view utf8, const TextOptions& options) const {
    checkTextOptions(options);
    LineBreaker breaker{*glyphs_, utf8, options.wrapWidth};
    float width = 0;
    float count = 0;
    while (const std::optional<TextLine> line = breaker.next()) {
        width = std::max(width, line->width);
        ++count;
    }
    const float height = count * static_cast<float>(lineHeight()) + std::max(count - 1, 0.0F) * options.lineSpacing;
    return Vec2{width, height} * std::abs(options.scale);
}

std::vector<std::string_view> Font::lines(std::string_view utf8, float wrapWidth) const {
    checkTextOptions({.wrapWidth = wrapWidth});
    std::vector<std::string_view> found;
    LineBreaker breaker{*glyphs_, utf8, wrapWidth};
    while (const std::optional<TextLine> line = breaker.next()) found.push_back(line->text);
    return found;
}

void Font::addSprites(std::vector<Sprite>& sprites, std::string_view utf8, const TextOptions& options) const {
    checkTextOptions(options);
    paintText(*glyphs_, utf8, options, SpriteGlyphPainter{*glyphs_, sprites, options});
}

void SpriteBatch::drawText(const Font& font, std::string_view utf8, const TextOptions& options) {
    SpriteQueue& queue = State::prepared(state_.get());
    checkTextOptions(options);
    paintText(*font.glyphs_, utf8, options, BatchGlyphPainter{*font.glyphs_, queue, options});
    queue.commit();
}

}  // namespace weft
