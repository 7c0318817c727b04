// Text in both ways of drawing: as sprites for a layer, and through a SpriteBatch.
#include <weft/font.h>
#include <weft/sprite.h>

#include "batch/batch_state.h"
#include "batch/placing.h"
#include "batch/text_layout.h"

namespace weft {
namespace {

/// Calls `visit(glyph, pen, color)` for every glyph of the shadow, and then of the text. `pen` is from the origin.
void forEachGlyph(GlyphCache& font, GlyphCache::Sheet& sheet, std::string_view utf8, const TextOptions& options,
                  auto visit) {
    const auto coat = [&](Point shift, Rgba8 color) {
        layOutText(font, utf8, options, [&](char32_t character, Point pen) {
            const Glyph& glyph = font.glyph(sheet, character);
            if (glyph.atlas) visit(glyph, pen + shift - Point{options.origin}, color);
        });
    };
    if (options.shadow) coat({1, 1}, *options.shadow);
    coat({}, options.color);
}

Point rounded(Point p) { return {std::floor(p.x + 0.5), std::floor(p.y + 0.5)}; }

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
    const std::shared_ptr<DeviceCore> alive = glyphs_->liveCore();
    const Transform transform = placement({}, {}, {options.scale, options.scale}, options.rotation);
    const std::size_t first = sprites.size();
    forEachGlyph(*glyphs_, glyphs_->baseSheet(), utf8, options, [&](const Glyph& glyph, Point pen, Rgba8 color) {
        // Every glyph has the text's position and its own origin, so they snap and turn as one.
        const Vec2 origin{-(rounded(pen) + glyph.offset)};
        Sprite& sprite =
            sprites.emplace_back(Sprite{.key = options.key ? Key{options.key, sprites.size() - first} : Key{},
                                        .position = options.position,
                                        .z = options.depth,
                                        .atlas = glyph.atlas,
                                        .source = glyph.area,
                                        .tint = color,
                                        .origin = origin,
                                        .pivot = origin});
        if (!transform.isIdentity()) sprite.transform = transform;
    });
}

void SpriteBatch::drawText(const Font& font, std::string_view utf8, const TextOptions& options) {
    SpriteQueue& queue = State::prepared(state_.get());
    checkTextOptions(options);
    GlyphCache& glyphs = *font.glyphs_;
    if (glyphs.liveCore().get() != &queue.core()) throw std::invalid_argument{"the font belongs to another device"};

    const Transform toTarget =
        placement(options.position, {}, {options.scale, options.scale}, options.rotation).then(queue.toTarget());
    const auto& m = toTarget.m;
    const double scale = std::max(std::hypot(m[0], m[3]), std::hypot(m[1], m[4])) / std::abs(m[8]);
    GlyphCache::Sheet& sheet = glyphs.sheetFor(scale);
    const float em = glyphs.metrics().scalableSize;
    // Upright smooth glyphs were rasterised for this very size, and are sharpest laid straight onto the pixels.
    const bool onPixels = em > 0 && em * scale <= GlyphCache::largestEm && toTarget.isAffine() && m[1] == 0 &&
                          m[3] == 0 && m[0] == m[4] && m[0] > 0 && m[8] > 0;
    const SamplerState sampler = em > 0 ? SamplerState::LinearClamp : SamplerState::PointClamp;
    const Transform fromSheet = Transform::scale(1 / double{sheet.density});

    forEachGlyph(glyphs, sheet, utf8, options, [&](const Glyph& glyph, Point pen, Rgba8 color) {
        const Transform place =
            onPixels ? Transform::translation(rounded(toTarget.apply(pen)) + glyph.offset)
                     : Transform::translation(pen * sheet.density + glyph.offset).then(fromSheet).then(toTarget);
        queue.add(
            {queue.core().art().patch(glyph.atlas, {}, glyph.area), IntRect::of(glyph.area.size()), place, sampler},
            {premultiplied(color), options.depth});
    });
    queue.commit();
}

}  // namespace weft
