// Put glyphs that have been laid out where a text's options say, in each of the two ways of drawing. A `pen` is on the
// baseline, in the font's pixels from the text's top left. The options have been checked, and outlast the painter.
#pragma once

#include <weft/font.h>
#include <weft/sprite.h>

#include "batch/face_stack.h"
#include "batch/sprite_queue.h"

namespace weft::detail {

/// One time over all of a text.
struct Coat {
    /// Left out, each glyph's own.
    std::optional<Rgba8> color{};
    Point shift{};
    GlyphForm form{};
};

/// Calls `visit(coat)` for the shadow, the outline and then the letters, so that no rim covers a neighbour.
void forEachCoat(const TextOptions& options, const auto& visit) {
    const GlyphForm rim{.silhouette = true, .spread = options.outline ? options.outlineWidth : 0};
    if (options.shadow) visit(Coat{options.shadow, {1, 1}, rim});
    if (options.outline) visit(Coat{options.outline, {}, rim});
    visit(Coat{});
}

class SpriteGlyphPainter {
public:
    SpriteGlyphPainter(const FaceStack& font, std::vector<Sprite>& sprites, const TextOptions& options);

    void paint(const ShapedGlyph& shaped, Point pen, Rgba8 color, GlyphForm form);
    /// Adds any art, with its top left at `offset` from the pen.
    void place(Sprite art, Point pen, IntPoint offset = {});

private:
    const FaceStack& font_;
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
    BatchGlyphPainter(const FaceStack& font, SpriteQueue& queue, const TextOptions& options);

    void paint(const ShapedGlyph& shaped, Point pen, Rgba8 color, GlyphForm form);

private:
    void useFace(GlyphCache& face);

    const FaceStack& font_;
    SpriteQueue& queue_;
    const TextOptions& options_;
    Transform toTarget_;
    GlyphCache* face_ = nullptr;
    GlyphCache::Sheet* sheet_ = nullptr;
    /// Upright smooth glyphs were rasterised for this very size, and are sharpest laid straight onto the pixels.
    bool onPixels_ = false;
};

}  // namespace weft::detail
