// Put glyphs that have been laid out where a text's options say, in each of the two ways of drawing. A `pen` is on the
// baseline, in the font's pixels from the text's top left. The options have been checked, and outlast the painter.
#pragma once

#include <weft/font.h>
#include <weft/sprite.h>

#include "batch/glyph_cache.h"
#include "batch/sprite_queue.h"

namespace weft::detail {

/// One time over all of a text.
struct Coat {
    /// Left out, each glyph's own.
    std::optional<Rgba8> color{};
    Point shift{};
    /// As `GlyphCache::glyph` takes it.
    int spread = 0;
};

/// Calls `visit(coat)` for the shadow, the outline and then the letters, so that no rim covers a neighbour.
void forEachCoat(const TextOptions& options, const auto& visit) {
    const int spread = options.outline ? options.outlineWidth : 0;
    if (options.shadow) visit(Coat{options.shadow, {1, 1}, spread});
    if (options.outline) visit(Coat{options.outline, {}, spread});
    visit(Coat{});
}

class SpriteGlyphPainter {
public:
    SpriteGlyphPainter(GlyphCache& font, std::vector<Sprite>& sprites, const TextOptions& options);

    void paint(char32_t character, Point pen, Rgba8 color, int spread);
    /// Adds any art, with its top left at `offset` from the pen.
    void place(Sprite art, Point pen, IntPoint offset = {});

private:
    GlyphCache& font_;
    std::shared_ptr<DeviceCore> alive_;
    std::vector<Sprite>& sprites_;
    const TextOptions& options_;
    Transform transform_;
    std::size_t first_;
};

/// The caller commits the queue afterwards.
class BatchGlyphPainter {
public:
    /// Throws std::invalid_argument if the font is not of the queue's device.
    BatchGlyphPainter(GlyphCache& font, SpriteQueue& queue, const TextOptions& options);

    void paint(char32_t character, Point pen, Rgba8 color, int spread);

private:
    GlyphCache& font_;
    SpriteQueue& queue_;
    const TextOptions& options_;
    Transform toTarget_;
    GlyphCache::Sheet* sheet_;
    /// Upright smooth glyphs were rasterised for this very size, and are sharpest laid straight onto the pixels.
    bool onPixels_;
};

}  // namespace weft::detail
