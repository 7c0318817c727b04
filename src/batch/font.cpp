// Text in both ways of drawing: as sprites for a layer, and through a SpriteBatch.
#include <weft/font.h>
#include <weft/sprite.h>

#include "batch/batch_state.h"
#include "batch/glyph_painters.h"
#include "batch/text_layout.h"

namespace weft {
namespace {

void paintText(Typesetter& setter, std::string_view utf8, const TextOptions& options, auto painter) {
    const std::span<const TextLine> lines = setter.set(utf8, options.wrapWidth);
    const Typeface::Metrics metrics = setter.faces().metrics();
    forEachCoat(options, [&](const Coat& coat) {
        double baseline = metrics.ascent;
        for (const TextLine& line : lines) {
            const Point start = Point{indentOf(line, options), baseline} + coat.shift;
            for (const ShapedGlyph& glyph : setter.glyphsOf(line)) {
                painter.paint(glyph, start + glyph.pen, coat.color.value_or(options.color), coat.form);
            }
            baseline += metrics.lineHeight + double{options.lineSpacing};
        }
    });
}

}  // namespace

Font::Font(GraphicsDevice& device) : Font{builtInTypesetter(coreOf(device))} {}

Font Font::withFallback(const Font& fallback) const {
    return Font{std::make_shared<Typesetter>(setter_->faces().followedBy(fallback.setter_->faces()))};
}

int Font::lineHeight() const { return setter_->faces().metrics().lineHeight; }
int Font::ascent() const { return setter_->faces().metrics().ascent; }
bool Font::hasGlyph(char32_t character) const { return setter_->faces().has(character); }

Vec2 Font::measure(std::string_view utf8, const TextOptions& options) const {
    checkTextOptions(options);
    float width = 0;
    float count = 0;
    for (const TextLine& line : setter_->set(utf8, options.wrapWidth)) {
        width = std::max(width, line.width);
        ++count;
    }
    const float height = count * static_cast<float>(lineHeight()) + std::max(count - 1, 0.0F) * options.lineSpacing;
    return Vec2{width, height} * std::abs(options.scale);
}

std::vector<std::string_view> Font::lines(std::string_view utf8, float wrapWidth) const {
    checkTextOptions({.wrapWidth = wrapWidth});
    std::vector<std::string_view> found;
    for (const TextLine& line : setter_->set(utf8, wrapWidth)) found.push_back(line.text);
    return found;
}

void Font::addSprites(std::vector<Sprite>& sprites, std::string_view utf8, const TextOptions& options) const {
    checkTextOptions(options);
    paintText(*setter_, utf8, options, SpriteGlyphPainter{setter_->faces(), sprites, options});
}

void SpriteBatch::drawText(const Font& font, std::string_view utf8, const TextOptions& options) {
    SpriteQueue& queue = State::prepared(state_.get());
    checkTextOptions(options);
    paintText(*font.setter_, utf8, options, BatchGlyphPainter{font.setter_->faces(), queue, options});
    queue.commit();
}

}  // namespace weft
